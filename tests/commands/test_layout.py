"""dataudit layout, and datdiff on the same edits. tests/conformance/edits.py tries each kind of finding."""
import json
import struct
import unittest

from edited_pairs import Hamlet, edits
from harness import HAMLET, ToolTest
from served import DATS, DOOR, WORLD

SHUT_DOOR, DUNGEON = "0x7F7F0121", "0x017F"
HEIGHTS = 170  # Where a LandBlock has them.


def notes_of(scene):
    return scene["nodes"][scene["scenes"][0]["nodes"][0]]["extras"]["notes"]


class LayoutTest(ToolTest):
    def edit(self, *changes, folder="edited"):
        world = Hamlet(HAMLET, 1)
        cells = [change(world) for change in changes]
        world.write(self.folder / folder)
        return [f"0x{cell:08X}" for cell in cells if cell]

    def layout(self, *options, status=0):
        report = self.json("dataudit", "layout", *options, "--json", status=status)
        self.check_schema("layout-audit", report)
        return report

    def gltf(self, name):
        data = (self.folder / name).read_bytes()
        return json.loads(data[20:20 + int.from_bytes(data[12:16], "little")])


class Layout(LayoutTest):
    def test_the_sample_has_only_its_shut_door_and_that_is_a_note(self):
        report = self.layout("--demo", "--all")
        self.assertEqual([(finding["kind"], finding["severity"], SHUT_DOOR in (finding["cell"], finding["other_cell"]))
                          for finding in report["findings"]], [("blocked_passage", "note", True)] * 2)
        self.assertEqual(report["summary"]["judged"]["rooms_walked"], 91)

    def test_every_kind_fits_the_schema_has_a_place_and_is_drawn(self):
        def seal_a_room(world):
            room = world.cell[world.mark("farm_room_2") - 1]
            room[edits.portals_at(room):edits.visible_at(room)] = room[edits.portals_at(room):][:8] * 2
        self.edit(seal_a_room, *(edit for name, (edit, _) in edits.LAYOUT.items() if name != "building_removed"))
        against = ("--dats", "edited", "--against", HAMLET)
        findings = self.layout(*against, status=1)["findings"]
        kinds = {kind for _, kind in edits.LAYOUT.values() if kind} | {"hole"}
        self.assertEqual({finding["kind"] for finding in findings}, kinds)
        self.assertTrue(all(finding["teleloc"] and finding["why"] for finding in findings))
        self.tool("dataudit", "layout", *against, "-o", "layout.glb", status=1)
        scene = self.gltf("layout.glb")
        self.assertEqual(len(notes_of(scene)), len(findings))
        self.assertNotIn(str(HAMLET.parent), json.dumps(scene))

    def test_against_looks_only_where_the_edit_is_and_leaves_out_what_was_there(self):
        self.edit(edits.furniture_astray)
        summary = self.layout("--dats", "edited", "--against", HAMLET, status=1)["summary"]
        self.assertEqual((summary["against"]["landblocks"], summary["judged"]["landblocks"]), ([DUNGEON], 1))
        self.assertLess(summary["judged"]["rooms_walked"], summary["judged"]["rooms"] / 2)
        self.assertEqual(self.layout("--dats", "edited", "--against", HAMLET, "--landblock", "7F7F")["findings"], [])

        self.edit(edits.furniture_astray, edits.room_moved((0, 0, 0.001)), folder="again")
        summary = self.layout("--dats", "again", "--against", "edited")["summary"]
        self.assertEqual((summary["findings"], summary["against"]["found_there_too"]), (0, 1))

    def test_a_changed_model_is_traced_to_the_doorway_that_it_now_blocks(self):
        def widen_the_post(world):
            post = int(world.facts["objects"]["post"], 16)
            [cylsphere] = self.json("datdump", "--demo", hex(post))["cylspheres"]
            size = struct.pack("<2f", cylsphere["radius"], cylsphere["height"])
            world.portal[post] = world.portal[post].replace(size, struct.pack("<2f", 1.2, cylsphere["height"]))
        self.edit(widen_the_post)
        findings = self.layout("--dats", "edited", "--against", HAMLET, status=1)["findings"]
        self.assertIn(("blocked_passage", "0x7F7F011B"), [(finding["kind"], finding["cell"]) for finding in findings])

    def test_damage_that_both_pairs_have_does_not_fail_an_edit(self):
        def lose_a_room(world):
            del world.cell[world.mark("inn_cellar")]
        self.edit(lose_a_room, folder="partial")
        self.edit(lose_a_room, edits.post_added)
        done = self.tool("dataudit", "layout", "--dats", "edited", "--against", "partial")
        self.assertEqual(done.stderr, "")
        self.tool("dataudit", "layout", "--dats", "edited", "--against", HAMLET, status=1)

    def test_a_folder_with_only_the_edited_file_borrows_the_other(self):
        self.edit(edits.portal_padded)
        whole = self.layout("--dats", "edited", "--against", HAMLET, status=1)["findings"]
        (self.folder / "edited/client_portal.dat").unlink()
        self.assertEqual(self.layout("--dats", "edited", "--against", HAMLET, status=1)["findings"], whole)
        self.assertIn("has only one of the two files", self.tool("dataudit", "layout", "--demo", "--against", "edited").stderr)
        for lender in ("edited", "absent"):
            self.assertIn("not_found", self.tool("dataudit", "layout", "--dats", "edited", "--against", lender, status=2).stderr)

    def test_accepted_findings_do_not_fail_a_run(self):
        self.edit(edits.room_moved((3, 3, 0)), edits.doorway_walled, edits.static_beyond_landblock)
        against = ("--dats", "edited", "--against", HAMLET)
        found = self.layout(*against, "--write-accept", "known.jsonl", status=1)["summary"]["findings"]
        self.assertEqual(self.layout(*against, "--accept", "known.jsonl")["summary"]["accepted"], found)

    def findings_after(self, edit):
        self.edit(edit)
        findings = self.layout("--dats", "edited", "--against", HAMLET, status=1)["findings"]
        return {(finding["kind"], cell) for finding in findings for cell in (finding["cell"], finding["other_cell"])}

    def test_a_crate_on_stairs_is_not_passed_by_way_of_the_storey_above(self):
        def furnish_the_stairs(world):
            crate = struct.pack("<2I7f", 1, int(world.facts["objects"]["crate"], 16), 129.61, 40.59, 100.7, 1, 0, 0, 0)
            room = world.cell[world.mark("inn_stairs_upper")]
            room[4] |= 2
            room += crate
        self.assertIn(("blocked_passage", "0x7F7F010E"), self.findings_after(furnish_the_stairs))

    def test_the_foot_of_stairs_that_lead_to_nothing_is_a_hole(self):
        self.assertIn(("hole", "0x017F012D"), self.findings_after(lambda world: world.cell.pop(0x017F0115) and None))

    def test_a_door_that_the_terrain_has_buried_is_told(self):
        def raise_the_ground(world):
            for column, row in (1, 2), (1, 3), (2, 2), (2, 3):
                world.cell[0x7F7FFFFF][HEIGHTS + 9 * column + row] += 2
        self.assertLessEqual({("blocked_passage", "0x7F7F0123"), ("hole", "0x7F7F0124")}, self.findings_after(raise_the_ground))

    def test_a_servers_door_blocks_only_if_it_is_said_to_be_closed(self):
        cell = ("--cell", "0x7F7F0123")
        self.assertEqual(self.layout(*WORLD, *cell)["findings"], self.layout(*DATS, *cell)["findings"])
        self.assertIn(DOOR, self.layout(*WORLD, *cell, "--close", DOOR)["findings"][0]["why"])


class Diff(LayoutTest):
    def test_it_takes_the_edited_file_alone_and_prints_a_command_that_finds_the_fault(self):
        self.edit(edits.room_moved((0, 0, -1)))
        (self.folder / "edited/client_portal.dat").unlink()
        text = self.tool("datdiff", HAMLET, "edited", status=1).stdout
        self.assertIn("Records: 1 changed", text)
        self.assertIn("portal_gap", self.shell(text.splitlines()[-1].split(": ")[1], self.folder).stdout)

    def test_its_scene_has_each_change_before_and_after(self):
        def sink_a_corner(world):
            world.cell[0x7F7FFFFF][HEIGHTS + 80] -= 1
        [room] = self.edit(edits.room_moved((3, 3, 0)), edits.post_added, sink_a_corner)
        changes = self.json("datdiff", HAMLET, "edited", "--json", status=1)["collision"]
        self.tool("datdiff", HAMLET, "edited", "-o", "diff.glb", status=1)
        scene = self.gltf("diff.glb")
        self.assertEqual(len(notes_of(scene)), len(changes))
        self.assertLessEqual({f"before {room}", f"room {room}", "before 0x7F7F0040"}, {node["name"] for node in scene["nodes"]})
        self.assertLessEqual({"terrain 0x7F7F0040", "terrain 0x7F7F0040 before"}, {mesh["name"] for mesh in scene["meshes"]})
        self.tool("datdiff", HAMLET, HAMLET, "-o", "same.glb")


if __name__ == "__main__":
    unittest.main()
