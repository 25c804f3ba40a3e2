import json
import shutil
import subprocess
import unittest
from collections import Counter

from edited_pairs import EditedPair, Frame, damage, model, records, shapes
from harness import FORMATS, HAMLET, ToolTest

CRATE = 0x01000005
ALL_LANDBLOCKS = {x << 8 | y for x in range(255) for y in range(255)}


def landblocks_of(rectangles):
    found = []
    for rectangle in rectangles:
        corners = [int(corner, 16) for corner in rectangle.split("-")]
        (west, south), (east, north) = divmod(corners[0], 256), divmod(corners[-1], 256)
        found += [x << 8 | y for x in range(west, east + 1) for y in range(south, north + 1)]
    return sorted(found)


def whole_world(source):
    """The source with flat land wherever it has none."""
    pair = EditedPair(source)
    flat = records.landblock(0, False, [0] * 81, bytes(81))[4:]
    for block in ALL_LANDBLOCKS:
        pair.cell.setdefault(block << 16 | 0xFFFF, records.u32(block << 16 | 0xFFFF) + flat)
    return pair


def leaves(node):
    return [] if not node else [node] if node["tag"] == "LEAF" else leaves(node["positive"]) + leaves(node["negative"])


def expected_census():
    """Of the formats pair, from the values that other readers found in it."""
    lines = subprocess.run(["zstd", "-dc", FORMATS / "records.jsonl.zst"], capture_output=True, check=True).stdout
    stored = [json.loads(line) for line in lines.splitlines()]
    gfxobjs, setups, environments, infos, cells, landblocks = (
        [r for r in stored if r["type"] == kind]
        for kind in ("gfxobj", "setup", "environment", "landblockinfo", "envcell", "landblock"))
    structs = [struct for environment in environments for struct in environment["cell_structs"]]
    statics = Counter(static["model"][:4] for info in infos for static in info["static_objects"])
    types = Counter(r["type"] for r in stored)
    return {
        "gfxobjs": len(gfxobjs), "setups": len(setups), "animations": types["animation"], "scenes": types["scene"],
        "environments": len(environments), "landblock_infos": len(infos), "envcells": len(cells), "portal_entries": 327,
        "gfxobjs_with_physics": sum(bool(g["physics_bsp"]) for g in gfxobjs),
        "gfxobj_physics_polygons": sum(len(g["physics_polygons"] or []) for g in gfxobjs),
        "gfxobj_physics_leaves": sum(len(leaves(g["physics_bsp"])) for g in gfxobjs),
        "gfxobj_solid_leaves": sum(leaf["solid"] for g in gfxobjs for leaf in leaves(g["physics_bsp"])),
        "gfxobj_drawing_polygons": sum(g["drawing_polygon_count"] for g in gfxobjs),
        "setups_with_cylspheres": sum(bool(s["cylspheres"]) for s in setups),
        "cell_structs": len(structs),
        "cell_struct_physics_polygons": sum(len(s["physics_polygons"]) for s in structs),
        "cell_struct_physics_leaves": sum(len(leaves(s["physics_bsp"])) for s in structs),
        "landblocks_with_info": sum(b["has_info"] for b in landblocks),
        "infos_with_restrictions": sum(bool(i["restrictions"]) for i in infos),
        "buildings": sum(len(i["buildings"]) for i in infos),
        "building_portals": sum(len(b["portals"]) for i in infos for b in i["buildings"]),
        "gfxobj_statics": statics["0x01"], "setup_statics": statics["0x02"],
        "envcell_statics": sum(len(c["static_objects"] or []) for c in cells),
        "envcell_portals": sum(len(c["portals"]) for c in cells),
        "portals_between_envcells": sum(bool(p["other_cell"]) for c in cells for p in c["portals"]),
    }


class DatcheckTest(ToolTest):
    def report(self, dats, *args, status=0):
        report = self.json("datcheck", "--dats", dats, "--json", *args, status=status)
        self.check_schema("check", report)
        return report

    def test_a_small_world_is_partial_and_says_what_it_lacks(self):
        report = self.report(HAMLET)
        present = {id >> 16 for id in EditedPair(HAMLET).cell} - {0xFFFF}
        self.assertEqual((report["verdict"], report["self_check"]), ("partial", None))
        self.assertEqual(landblocks_of(report["summary"]["missing_landblocks"]), sorted(ALL_LANDBLOCKS - present))
        self.assertLess(len(report["problems"]), 10)
        text = self.tool("datcheck", "--demo").stdout
        self.assertIn("are not those of the end of retail", text)
        self.assertIn("Verdict: partial", text)

    def test_a_whole_world_is_sound_until_a_landblock_goes(self):
        pair = whole_world(HAMLET)
        report = self.report(pair.write(self.folder))
        self.assertEqual((report["verdict"], report["problems"], report["self_check"]), ("sound", [], None))

        pair.set_iterations(2072, 982)
        del pair.cell[0x1234FFFF]
        report = self.report(pair.write(self.folder))
        self.assertEqual((report["verdict"], report["self_check"]), ("partial", None))
        self.assertTrue(report["summary"]["end_of_retail"])
        self.assertEqual([(p["record"], p["severity"]) for p in report["problems"] if p["cause"] != "census_mismatch"],
                         [("0x1234FFFF", "note")])
        self.assertIn("lacks 1 landblock (0x1234)", self.tool("datcheck", "--dats", self.folder).stdout)

    def test_the_self_check_counts_what_other_readers_count_and_notes_each_mismatch(self):
        pair = whole_world(FORMATS)
        pair.set_iterations(2072, 982)
        report = self.report(pair.write(self.folder))
        counted = {row["figure"]: row["counted"] for row in report["self_check"]}
        expected = expected_census() | {"landblocks": 65025, "cell_entries": len(pair.cell)}
        self.assertEqual({figure: counted[figure] for figure in expected}, expected)
        by_source = [counted[f"setups_colliding_by_{source}"] for source in ("bsp", "cylsphere", "sphere")]
        self.assertEqual(sum(by_source) + counted["setups_without_shape"], expected["setups"])

        notes = [p for p in report["problems"] if p["cause"] == "census_mismatch"]
        miscounted = sum(row["counted"] != row["published"] for row in report["self_check"])
        misderived = sum(row["derived"] not in (None, row["published"]) for row in report["derived_figures"])
        self.assertEqual(len(notes), miscounted + misderived)
        self.assertEqual({p["severity"] for p in notes}, {"note"})
        text = self.tool("datcheck", "--dats", self.folder).stdout
        self.assertRegex(text, f"setups: counted {expected['setups']}, published 5935 .*please report")
        self.assertIn(f"Self-check: {len(counted) - miscounted} of {len(counted)}", text)
        self.assertIn("Verdict: sound", text)

    def test_derived_figures_are_what_the_other_tools_find_and_end_in_a_block_to_paste(self):
        pair = whole_world(HAMLET)
        pair.set_iterations(2072, 982)
        for x in (-1, 0, 1):  # The sample's land, where the published figures are.
            for y in (-1, 0, 1):
                id = (0xA9B3 + (x << 8) + y) << 16 | 0xFFFF
                pair.cell[id] = records.u32(id, 0) + pair.cell[0x7F80FFFF][8:]
        dats = ("--dats", pair.write(self.folder))

        def derived(*options):
            report = self.json("datcheck", "--json", *dats, *options)
            self.check_schema("check", report)
            return {(row["subject"], row["fact"]): row["derived"] for row in report["derived_figures"]}

        def scenery_in(*selection):
            blocks = self.json_lines("datdump", "--no-geometry", *dats, *selection)
            return sum(placed["kind"] == "scenery" for block in blocks for placed in block["objects"])

        usual, thorough = derived(), derived("--thorough")
        self.assertEqual(len(usual), 28)
        self.assertEqual({subject for (subject, _), value in usual.items() if value is None}, {"scenery_of:*", "room:*"})
        self.assertNotIn(None, thorough.values())
        self.assertGreater(scenery_in("--landblock", "A9B3"), 0)
        self.assertEqual(int(usual["scenery_of:0xA9B3", "placed"]), scenery_in("--landblock", "A9B3"))
        self.assertEqual(int(usual["objects_of:0xA9B4", "outdoors_in_3_by_3"]), scenery_in("--landblock", "A8B3-AAB5"))
        self.assertGreaterEqual(int(thorough["scenery_of:*", "placed"]),
                                scenery_in("--landblock", "A8B2-AAB4", "--landblock", "7E7E-8080"))
        self.assertRegex(self.tool("datcheck", *dats).stdout,
                         r"(?s)bug report.*```\ndatcheck .*scenery_of:0xA9B3 placed: \d+, published 136\n.*```\n$")

    def test_the_self_check_counts_as_its_sources_do(self):
        pair = whole_world(HAMLET)
        pair.set_iterations(2072, 982)

        def counts():
            return Counter({row["figure"]: row["counted"] for row in self.report(pair.write(self.folder))["self_check"]})

        before = counts()
        pair.cell[0x1234FFFE] = records.u32(0x1234FFFE, 0, 0) + records.u16(0, 1, 0, 8)  # an empty restriction table
        drawn, table, setup = 0x01007000, 0x11007000, 0x02007000
        stored = records.gfx_obj(drawn, model.GfxObj(shapes.block(1, 1, 1)))
        pair.portal[drawn] = damage.put(stored, 4, records.u32(0xA)) + records.u32(table)
        pair.portal[table] = records.u32(table, 1, CRATE, 1) + records.f32(0, 10, 20)
        pair.portal[setup] = records.setup(setup, model.Setup([drawn], {0: [Frame()]}))
        added = counts() - before
        self.assertEqual([added[figure] for figure in ("landblock_infos", "infos_with_restrictions")], [1, 0])
        self.assertEqual([added[figure] for figure in ("setups_without_shape", "setups_colliding_by_bsp")], [1, 0])

    def notes(self, pair, cause):
        problems = self.report(pair.write(self.folder))["problems"]
        return {p["record"]: p["message"] for p in problems if p["cause"] == cause and not p["record"].endswith("FFFF")}

    def test_a_reference_to_the_wrong_type_of_record_is_noted(self):
        pair = EditedPair(HAMLET)
        pair.cell[0x7F7FFFFE] = damage.put(pair.cell[0x7F7FFFFE], 12, records.u32(0x13000000))
        pair.portal[0x02000005] = damage.put(pair.portal[0x02000005], 12, records.u32(0x02000002))
        notes = self.notes(pair, "missing_record")
        self.assertEqual(sorted(notes), ["0x02000005", "0x7F7FFFFE"])
        self.assertRegex(notes["0x02000005"], "part 0x02000002 .*wrong type .setup")
        self.assertRegex(notes["0x7F7FFFFE"], "model 0x13000000 is neither a GfxObj nor a Setup")

    def test_absurd_values_are_noted(self):
        pair = EditedPair(HAMLET)
        wide = shapes.block(1e6, 1e6, 3)
        pair.portal[CRATE] = records.gfx_obj(CRATE, model.GfxObj(wide, wide))
        first_object = pair.portal[0x12000001][8:84]
        for scene, count in ((0x12000001, 1025), (0x12000002, 1024)):
            pair.portal[scene] = records.u32(scene, count) + first_object * count
        pair.portal[0x02000005] = records.setup(0x02000005, model.Setup([CRATE] * 1025, {}))
        self.assertEqual(sorted(self.notes(pair, "over_limit")), ["0x01000005", "0x02000005", "0x12000001"])

    def test_the_report_does_not_depend_on_the_number_of_jobs(self):
        pair = EditedPair(FORMATS)
        for stored in (pair.portal, pair.cell):
            for id in sorted(stored)[::7]:
                stored[id] = stored[id][:-1]
            for id in sorted(stored)[::11]:
                del stored[id]
        pair.write(self.folder)
        for form in ("--json", "--verbose"):
            outputs = {self.tool("datcheck", "--dats", self.folder, form, "--jobs", jobs, status=1).stdout for jobs in (1, 2, 7)}
            self.assertEqual(len(outputs), 1)
        self.assertEqual(self.report(self.folder, status=1)["verdict"], "damaged")
        self.assertLess(len(self.tool("datcheck", "--dats", self.folder, status=1).stdout.splitlines()), 100)

    def test_damage_is_placed_in_its_landblock(self):
        pair = EditedPair(HAMLET)
        room = min(pair.cell)
        pair.cell[room] += b"more"
        report = self.report(pair.write(self.folder), status=1)
        self.assertEqual(landblocks_of(report["summary"]["damaged_landblocks"]), [room >> 16])
        self.assertRegex(self.tool("datcheck", "--dats", self.folder, status=1).stdout,
                         f"Verdict: damaged.*\n.*faults in 1 landblock \\(0x{room >> 16:04X}\\)")

    def test_a_refused_file_is_one_problem_and_still_reaches_the_output_file(self):
        shutil.copy(HAMLET / "client_portal.dat", self.folder)
        done = self.tool("datcheck", "--dats", self.folder, "-o", "health.json", status=2)
        self.assertRegex(done.stderr, r"\A.*client_cell_1.dat.*not_found.*\n\Z")
        report = json.loads((self.folder / "health.json").read_text())
        self.check_schema("check", report)
        self.assertEqual([(p["dat"], p["record"], p["cause"]) for p in report["problems"]], [("cell", None, "not_found")])

    def test_a_cut_has_no_fault(self):
        for block in sorted({id >> 16 for id in EditedPair(HAMLET).cell} - {0xFFFF})[:3]:
            for options in ([], ["--no-neighbours"], ["--closure", "everything"]):
                self.tool("datfixture", "dats", "--demo", "--landblock", f"0x{block:04X}", *options, "-o", "cut", status=(0, 1))
                self.assertEqual(self.report(self.folder / "cut")["verdict"], "partial")


if __name__ == "__main__":
    unittest.main()
