"""datdiff, on the sample world and edited copies of it."""
import struct
import subprocess
import sys
import unittest

from edited_pairs import EditedPair, damage, model, records, shapes
from harness import FORMATS, HAMLET, ToolTest

CRATE, INFO, TERRAIN = 0x01000005, 0x7F7FFFFE, 0x7F7FFFFF
FIRST_STATIC, STATIC_SIZE, HEIGHTS = 12, 32, 170  # offsets in a LandBlockInfo and a LandBlock


class Datdiff(ToolTest):
    def setUp(self):
        super().setUp()
        self.pair = EditedPair(HAMLET)

    def diff(self, folder=None):
        report = self.json("datdiff", HAMLET, folder or self.pair.write(self.folder / "edited"), "--json", status=1)
        self.check_schema("diff", report)
        return report

    def text(self, *options):
        return self.tool("datdiff", HAMLET, "edited", *options, status=1).stdout

    def damaged(self, case):
        subprocess.run([sys.executable, damage.__file__, HAMLET, self.folder, "--only", case], check=True, capture_output=True)
        return case

    def objects(self):
        return [item for block in self.json_lines("datdump", "--all", "--dats", HAMLET) for item in block["objects"]]

    def test_records_stored_differently_are_equal(self):
        self.assertIn("No difference", self.tool("datdiff", HAMLET, self.damaged("compressed_record")).stdout)
        report = self.json("datdiff", FORMATS, EditedPair(FORMATS).write(self.folder / "rewritten"), "--json")
        self.check_schema("diff", report)
        self.assertEqual((report["records"], report["collision"]), ([], []))
        self.assertEqual(report["summary"]["equal"], len(self.json_lines("datls", "--entries", "--json", "--dats", FORMATS)))

    def test_a_moved_static_is_one_field_and_one_object(self):
        info, at = self.pair.cell[INFO], FIRST_STATIC + 2 * STATIC_SIZE + 12
        (z,) = struct.unpack_from("<f", info, at)
        self.pair.cell[INFO] = damage.put(info, at, records.f32(z + 1.5))
        report = self.diff()
        (record,), (change,) = report["records"], report["collision"]
        (field,) = record["fields"]
        self.assertEqual((record["id"], field["field"]), ("0x7F7FFFFE", "static_objects[2].frame.origin"))
        self.assertEqual([field["before"], field["after"]], [change[side]["frame"]["origin"] for side in ("before", "after")])
        self.assertEqual((change["effects"], change["position"]), (["moves"], field["after"]))
        self.assertIn(f"moves by (0, 0, 1.5)\n    {change['teleloc']}\n", self.text())

    def test_a_static_taken_from_the_front_of_its_list_is_one_change(self):
        info = self.pair.cell[INFO]
        self.pair.cell[INFO] = info[:8] + records.u32(damage.u32(info, 8) - 1) + info[FIRST_STATIC + STATIC_SIZE:]
        report = self.diff()
        self.assertEqual([(field["field"], field["change"]) for field in report["records"][0]["fields"]],
                         [("static_objects[0]", "removed")])
        self.assertEqual([(change["effects"], change["after"]) for change in report["collision"]], [(["vanishes"], None)])

    def test_a_changed_model_is_traced_to_every_object_and_landblock(self):
        block = shapes.block(3, 3, 3)
        self.pair.portal[CRATE] = records.gfx_obj(CRATE, model.GfxObj(block, block))
        using = [item for item in self.objects() if any(shape.get("gfxobj") == "0x01000005" for shape in item["shapes"])]
        report = self.diff()
        self.assertEqual(report["records"][0]["used_by"], sorted({item["cell"][:6] for item in using}))
        reshaped = [change["before"] for change in report["collision"] if "shape" in change["effects"]]
        gone = [change["before"] for change in report["collision"] if change["effects"] == ["vanishes"]]
        self.assertCountEqual([(item["cell"], item["frame"]) for item in reshaped + gone],
                              [(item["cell"], item["frame"]) for item in using])
        self.assertEqual(report["summary"]["by_subject"]["object"]["shape"], len(reshaped))
        self.assertIn("physics_bsp", [field["field"] for field in report["records"][0]["fields"]])

    def test_terrain_that_moves_has_its_heights_and_a_place(self):
        land, at = self.pair.cell[TERRAIN], HEIGHTS + 9 * 2 + 5
        self.pair.cell[TERRAIN] = damage.put(land, at, bytes([land[at] - 2]))
        terrain = [change for change in self.diff()["collision"] if change["subject"] == "terrain"]
        self.assertEqual([change["cell"] for change in terrain], ["0x7F7F000D", "0x7F7F000E", "0x7F7F0015", "0x7F7F0016"])
        self.assertEqual(terrain[3]["after"]["heights"][0], terrain[3]["before"]["heights"][0] - 4)
        self.assertIn("terrain 0x7F7F0016 sinks by up to 4 m", self.text())

    def test_records_that_physics_does_not_read_are_compared_as_bytes(self):
        surface = min(id for id in self.pair.portal if id >> 24 == 0x08)
        self.pair.portal[surface] += b"more"
        self.pair.portal[0x06000777] = b"new"
        self.pair.set_iterations(7, 7)
        report = self.diff()
        added, changed, iteration = report["records"][:3]
        self.assertEqual((added["id"], added["change"]), ("0x06000777", "added"))
        self.assertEqual((changed["fields"], changed["first_difference"]), (None, changed["size_after"] - 4))
        self.assertEqual(iteration["fields"][0]["after"], 7)
        self.assertEqual(report["collision"], [])
        self.assertIn("Collision: no change", self.text())

    def test_much_is_summed_up_in_text_and_is_the_same_for_any_jobs(self):
        for id in [id for id in self.pair.cell if id >> 16 == 0x017F] + [0x7F7F0105, 0x7F7EFFFF]:
            del self.pair.cell[id]
        report = self.diff()
        self.assertEqual({change["subject"] for change in report["collision"]}, {"landblock", "terrain", "room", "object"})
        self.assertEqual(sum(change["landblock"] == "0x017F" for change in report["collision"]), 1)
        self.assertEqual(self.text("--show", 2).count("@teleloc"), 2)
        self.assertIn(f"and {len(report['collision']) - 2} more", self.text("--show", 2))
        self.assertRegex(self.text("--show", 0), r"terrain +vanishes +64\n")
        for form in ([], ["--json"]):
            self.assertEqual(self.text(*form, "--jobs", 1), self.text(*form, "--jobs", 5))

    def test_damage_is_told_with_its_folder(self):
        for case, cause, change in (("chain_loop", "bad_chain", "unreadable"), ("huge_part_count", "short_record", "changed")):
            report = self.diff(self.damaged(case))
            self.assertEqual([record["change"] for record in report["records"]], [change])
            self.assertEqual(report["a"]["problems"], [])
            self.assertIn(cause, [problem["cause"] for problem in report["b"]["problems"]])
            self.assertRegex(self.tool("datdiff", HAMLET, case, status=1).stderr, f"{case}: .*{cause}")

    def test_a_pair_that_cannot_be_used_is_refused_by_name(self):
        for folder, cause in (("nowhere", "not_found"), (self.damaged("btree_cycle"), "bad_directory")):
            done = self.tool("datdiff", HAMLET, folder, "--json", status=2)
            self.assertEqual(done.stdout, "")
            self.assertIn(cause, done.stderr)
            self.assertIn(folder, done.stderr)


if __name__ == "__main__":
    unittest.main()
