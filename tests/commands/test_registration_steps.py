"""dataudit registration --explain."""
import unittest

from edited_pairs import EditedPair
from harness import HAMLET, ToolTest
from served import DOOR, WORLD


class Steps(ToolTest):
    def stories(self, *arguments, status=0):
        report = self.json("dataudit", "registration", "--explain", "--json", *arguments, status=status)
        self.check_schema("registration-audit", report)
        return report["explanations"]

    def test_the_steps_add_up_to_each_objects_cells(self):
        cells = {thing["cell"] for block in self.json_lines("datdump", *WORLD, "--all", "--no-geometry")
                 for thing in block["objects"] if thing["kind"] != "scenery"}
        tests = set()
        for cell in sorted(cells):
            report = self.json("dataudit", "registration", "--explain", "--json", *WORLD, "--cell", cell)
            for story in report["explanations"]:
                taken, dropped = ([step["cell"] for step in story["steps"] if step["outcome"] == outcome and step["cell"]]
                                  for outcome in ("taken", "dropped"))
                self.assertEqual(sorted(taken), sorted(story["object"]["cells"] + dropped), story["object"])
                tests |= {step["test"] for step in story["steps"]}
        self.assertLessEqual({"home", "under_sphere", "near_sphere", "rectangle", "sphere_touches_room", "box_touches_room",
                              "exit_reached", "sphere_short_of_portal", "box_short_of_portal", "box_misses_room",
                              "spheres_miss_room", "not_visible"}, tests)

    def test_a_room_that_the_dats_lack_is_taken_and_then_dropped(self):
        pair = EditedPair(HAMLET)
        del pair.cell[0x7F7F011C]
        [post] = self.stories("--dats", pair.write(self.folder), "--cell", "7F7F011B", "--model", "02000006", status=1)
        self.assertEqual([step["test"] for step in post["steps"] if step["cell"] == "0x7F7F011C"], ["portal_reached", "absent"])

    def test_one_whose_portal_is_not_reached_is_refused(self):
        pair = EditedPair(HAMLET)
        del pair.cell[0x7F7F011D]
        [post] = self.stories("--dats", pair.write(self.folder), "--cell", "7F7F011B", "--model", "02000006", status=1)
        self.assertIn({"cell": "0x7F7F011D", "outcome": "refused", "test": "spheres_miss_plane", "from": "0x7F7F011C",
                       "portal": 1, "volume": None, "because": "no sphere touches the portal's plane"}, post["steps"])

    def test_an_entity_is_explained_without_its_like(self):
        first, second = (self.stories("--demo", "--model", f"entity:0xC7F7F00{number}") for number in (1, 2))
        self.assertEqual((len(first), len(second)), (1, 1))
        self.assertNotEqual(first, second)

    def test_a_door_is_explained_as_it_was_spawned(self):
        door = ("--landblock", "7F7F", "--model", "0200000E", *WORLD)
        self.assertIn(DOOR, [story["object"]["guid"] for story in self.stories(*door)])
        self.assertEqual(self.stories(*door, "--open", "all"), self.stories(*door))

    def test_too_many_objects_or_none_are_refused(self):
        for more, cause in ((("--all",), "more than 200"), (("--model", "02000001"), "no object"),
                            (("--cell", "7F7F011C", "-o", "x.glb"), "not for a scene")):
            self.assertIn(cause, self.tool("dataudit", "registration", "--demo", "--explain", *more, status=2).stderr)


if __name__ == "__main__":
    unittest.main()
