"""datprobe reach."""
import json
import math
import unittest

from edited_pairs import Hamlet, edits
from harness import HAMLET, ToolTest
from served import DATS, DOOR, WORLD

FACTS = json.loads((HAMLET / "landmarks.json").read_text())
MARKS = {mark["name"]: mark for mark in FACTS["landmarks"]}


def place(name):
    return f"{MARKS[name]['cell']} {MARKS[name]['position']}".replace(",", "")


class ReachTest(ToolTest):
    def reach(self, start, *options, world=("--demo",), status=0):
        report = self.json("datprobe", "reach", *world, start, *options, "--json", status=status)
        self.check_schema("reach", report)
        return report

    def check_arrival(self, report, world=("--demo",)):
        self.assertTrue(report["reached"])
        [answer] = self.json_lines("datprobe", "batch", *world, "-", stdin=json.dumps(report["route"]))
        end = answer["steps" if report["route"]["op"] == "walk" else "frames"][-1]
        self.assertLessEqual(math.dist(end["position"], report["goal"]["position"]), report["within"])
        return end

    def edited(self, edit):
        world = Hamlet(HAMLET, 1)
        cell = edit(world)
        world.write(self.folder / "edited")
        return ("--dats", "edited"), f"0x{cell:08X}"


class Routes(ReachTest):
    def test_each_route_of_the_sample_is_found_and_arrives(self):
        self.assertEqual(len(FACTS["routes"]), 8)
        for route in FACTS["routes"]:
            with self.subTest(route["name"]):
                first, *_, last = route["stops"]
                report = self.reach(place(first), "--to", place(last))
                self.assertEqual(report["route"]["op"], "walk")
                self.assertEqual(self.check_arrival(report)["cell"], MARKS[last]["cell"])

    def test_the_printed_command_arrives(self):
        text = self.tool("datprobe", "reach", "--demo", place("inn_hall"), "--to", place("inn_loft")).stdout
        [command] = [line for line in text.splitlines() if line.startswith("  datprobe walk")]
        end = json.loads(self.shell(command + " --json", self.folder).stdout)["end"]
        self.assertLess(math.dist(end["position"], MARKS["inn_loft"]["position"]), 0.25)

    def test_a_walled_doorway_is_named_and_not_the_wall_nearest_to_the_goal(self):
        world, door = self.edited(edits.doorway_walled)
        arguments = (place("cottage_front"), "--to", place("cottage_room_2"), "--radius", 15)
        report = self.reach(*arguments, world=world, status=1)
        self.assertEqual((report["reached"], report["route"]), (False, None))
        self.assertEqual(report["miss"]["obstacle"]["object"]["model"], FACTS["objects"]["wall"])
        self.assertEqual(report["miss"]["portal"], {"from": None, "to": door})
        text = self.tool("datprobe", "reach", *world, *arguments, status=1).stdout
        self.assertIn("is stopped at static " + FACTS["objects"]["wall"], text)

    def test_the_top_of_a_crate_takes_a_jump(self):
        arguments = ("0x7F7F0036 [159.241 137.826 98]", "--to", "161.5,138.35,99.1", "--radius", 4)
        self.assertEqual(self.reach(*arguments, status=1)["miss"]["obstacle"]["object"]["model"], FACTS["objects"]["crate"])
        report = self.reach(*arguments, "--jump", 200)
        self.assertEqual((report["route"]["op"], len(report["jumps"])), ("run", 1))
        self.check_arrival(report)

    def test_a_route_crosses_into_another_landblock(self):
        report = self.reach("0x7F7F0007 [3 150 98]", "--to", "0x7E7F003F [188 150 98]", "--within", 3)
        self.assertEqual(self.check_arrival(report)["cell"][:6], "0x7E7F")

    def test_a_servers_door_is_opened_unless_it_is_said_to_be_closed(self):
        arguments = (place("cottage_front"), "--to", place("cottage_room_1"), "--within", 1, "--radius", 12)
        report = self.reach(*arguments, world=WORLD)
        for world in (WORLD, DATS):
            self.check_arrival(report, world)
        self.assertIn(f"{DOOR}), taken as open", self.tool("datprobe", "reach", *WORLD, *arguments).stdout)
        self.assertEqual(self.reach(*arguments, "--close", DOOR, world=WORLD, status=1)["miss"]["obstacle"]["guid"], DOOR)


class Verdicts(ReachTest):
    def test_a_player_behind_a_shut_door_is_trapped(self):
        report = self.reach(place("shut_room_2"), status=1)
        self.assertEqual((report["trapped"], report["rooms"]), (True, [MARKS["shut_room_2"]["cell"]]))
        [group] = report["unreached"]
        self.assertTrue(group["leads_outdoors"])
        self.assertEqual(group["portals"][0]["obstacle"]["object"]["model"], FACTS["objects"]["door"])
        self.assertFalse(self.reach(place("shut_room_2"), "--without", FACTS["objects"]["door"], "--radius", 12)["trapped"])

    def test_a_pinch_that_only_a_whole_stride_passes_is_no_trap(self):
        world, _ = self.edited(lambda world: world.add_static("pine", [40.03, 58.83, 98]) or 1)
        self.assertFalse(self.reach(place("cottage_room_1"), "--radius", 8, world=world)["trapped"])

    def test_a_restricted_room_is_reached_once_its_house_admits_the_player(self):
        room = MARKS["inn_strongroom"]["cell"]
        [group] = self.reach(place("inn_hall"), "--radius", 10)["unreached"]
        self.assertIn(room, group["rooms"])
        house = group["portals"][0]["obstacle"]["guid"]
        self.assertIn(room, self.reach(place("inn_hall"), "--radius", 10, "--admit", house)["rooms"])

    def test_a_moved_room_leaves_a_hole_and_the_answer_is_the_same_for_any_jobs(self):
        world, room = self.edited(edits.room_moved((3, 3, 0)))
        one, three = (self.tool("datprobe", "reach", *world, place("dungeon_0"), "--json", "-j", jobs, status=1).stdout
                      for jobs in (1, 3))
        self.assertEqual(one, three)
        report = json.loads(one)
        self.check_schema("reach", report)
        self.assertEqual([hole["lost"]["leads_to"] for hole in report["holes"]], [room])
        self.assertIn(room, report["unreached"][0]["rooms"])

    def test_a_search_says_when_it_stopped_early(self):
        report = self.reach(place("dungeon_0"), "--budget", 1000)
        self.assertEqual((report["trapped"], report["search"]["stopped_early"], report["unreached"]), (None, True, []))
        self.assertIn("It stopped early", self.tool("datprobe", "reach", "--demo", place("dungeon_0"), "--budget", 1000).stdout)

    def test_a_start_inside_something_is_told_as_such(self):
        report = self.reach(place("crate"), "--to", place("green"), status=1)
        self.assertEqual((report["start"], report["search"], report["reached"]), (None, None, False))

    def test_what_makes_no_sense_is_refused(self):
        for options, words in ((("--spacing", 2), "the spacing is 2 m"), (("--radius", 0), "the radius is 0 m"),
                               (("--jump", -1), "--jump"), (("--budget", 0), "--budget"), (("--within", 1), "add --to"),
                               (("--burden", 50), "add --jump"), (("--jump", 200, "--burden", 200), "allows no jump"),
                               (("--flags", "player"), "gravity"),
                               (("--to", "0x017F0100 [500 500 0]"), "no cell holds the goal")):
            with self.subTest(options):
                self.assertIn(words, self.tool("datprobe", "reach", "--demo", place("green"), *options, status=2).stderr)


class Scenes(ReachTest):
    def materials(self, *arguments, status=0):
        self.tool("datprobe", "reach", *arguments, "-o", "reach.glb", status=status)
        data = (self.folder / "reach.glb").read_bytes()
        return {material["name"] for material in json.loads(data[20:20 + int.from_bytes(data[12:16], "little")])["materials"]}

    def test_the_floor_the_route_the_drops_and_the_holes_are_drawn(self):
        self.assertLessEqual({"reached", "path"}, self.materials("--demo", place("inn_hall"), "--to", place("inn_kitchen")))
        for by, layer, status in (((3, 3, 0), "hole", 1), ((0, 0, -1), "one_way", 0)):
            world, _ = self.edited(edits.room_moved(by))
            self.assertIn(layer, self.materials(*world, place("dungeon_0"), status=status))


if __name__ == "__main__":
    unittest.main()
