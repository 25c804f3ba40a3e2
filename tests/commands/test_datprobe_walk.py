"""datprobe walk: its options, and what it says stopped a move."""
import json
import unittest

from harness import FORMATS, ToolTest

OPEN_GROUND = "0x7F7F0009 [30 12 98.005]"
AT_THE_CRATE = ("0x7F7F0036 [159.241 137.826 98.005]", "--to", "161.5,138.35,98.005")
AT_THE_POST = ("0x7F7F002C [137.356 77.5 98.005]", "--offset", "0,4,0")


def decisive(step):
    return step["explanation"]["reasons"][step["explanation"]["decisive"]]


class Walk(ToolTest):
    def walk(self, *args, status=0):
        report = self.json("datprobe", "walk", "--demo", "--json", *args, status=status)
        self.check_schema("walk", report)
        return report

    def text(self, *args, status=0):
        return self.tool("datprobe", "walk", "--demo", *args, status=status).stdout

    def assert_ends_at(self, report, expected):
        for found, wanted in zip(report["end"]["position"], expected):
            self.assertAlmostEqual(found, wanted, delta=0.002)

    def test_a_clear_way_has_no_reasons(self):
        report = self.walk(*OPEN_GROUND.split(), "--offset", "-1,0,0", "--offset", "0,2,0")
        self.assert_ends_at(report, [29, 14, 98.005])
        self.assertEqual([step["explanation"]["reasons"] for step in report["steps"]], [[], []])
        self.assertIn("Nothing was in the way", self.text(OPEN_GROUND, "--to", "29,14,98"))

    def test_a_stop_names_the_channel_cell_object_part_polygon_and_rule(self):
        reason = decisive(self.walk(*AT_THE_CRATE)["steps"][0])
        obstacle = reason["obstacle"]
        self.assertEqual((reason["rule"], obstacle["channel"], obstacle["cell"]), ("step_up_failed", "objects", "0x7F7F0036"))
        self.assertEqual((obstacle["object"]["model"], obstacle["shape"]["index"]), ("0x01000005", 0))
        heights = [sum(n * c for n, c in zip(reason["normal"], corner)) for corner in obstacle["corners"]]
        self.assertAlmostEqual(max(heights), min(heights), delta=0.001)
        self.assertRegex(self.text(*AT_THE_CRATE), rf"static 0x01000005 at \(161.5.*part 0, polygon {obstacle['polygon']}\b")

    def test_each_channel_is_told_apart(self):
        for channel, rule, arguments in (
                ("terrain", "ground_too_steep", ("0x7E80000C 44 84 98", "--offset", "6,0,0")),
                ("terrain", "deep_water", ("0x7F7E003B 190 60 94", "--offset", "4,0,0")),
                ("walls", "step_up_failed", ("0x7F7F0101 36.533 92.666 98.005", "--offset", "6,0,0")),
                ("building", "step_up_failed", ("0x807F0013 63.164 65.082 98", "--to", "59.256,59.275,98")),
                ("objects", "too_high_to_step", AT_THE_POST),
                ("restriction", "entry_unknown", ("0x7F7F0105 132 38.8 98.005", "--to", "129.033,37.694,98"))):
            with self.subTest(channel=channel, rule=rule):
                reason = decisive(self.walk(*arguments)["steps"][0])
                self.assertEqual((reason["obstacle"]["channel"], reason["rule"]), (channel, rule))

    def test_a_post_on_a_ledge_stops_only_a_mover_that_keeps_to_the_half_radius_rule(self):
        ledge = ("0x7F7F001B 87.2 64.07 100.005", "--offset", "-3,-0.3,0")
        reason = decisive(self.walk(*ledge)["steps"][0])
        self.assertEqual((reason["rule"], reason["limit"]), ("half_radius", 0.24))
        self.assertGreater(reason["measured"], 0.24)
        self.assertEqual(decisive(self.walk(*ledge, "--flags", "player")["steps"][0])["rule"], "too_high_to_step")

    def test_a_move_that_ends_over_its_goal_has_not_arrived(self):
        onto_the_crate = self.text("0x7F7F0036 161.5 138.35 101", "--airborne", "--offset", "0,0,-3")
        self.assertIn("ended 1.105 m above its goal", onto_the_crate)

    def test_a_setups_default_motion_table_is_no_cause_for_a_warning(self):
        done = self.tool("datprobe", "walk", "--dats", FORMATS, "0x00000001 12 12 900", "--airborne", "--offset", "1,0,0",
                         "--sphere", "0,0,0,0.5", "--step-up", "0", "--step-down", "0", "--object", "0x0200009D 20,20,900")
        self.assertIn("model 0x0200009D", done.stdout)
        self.assertNotIn("motion table", done.stderr)

    def test_the_trace_has_every_sub_step_and_changes_nothing(self):
        traced = self.walk(*AT_THE_CRATE, "--trace")
        why = traced["steps"][0]["explanation"]
        self.assertEqual([substep["substep"] for substep in why["trace"]], list(range(1, why["substeps"] + 1)))
        self.assertEqual(traced["end"], self.walk(*AT_THE_CRATE)["end"])
        self.assertEqual(self.text(*AT_THE_CRATE, "--trace").count("trace of sub-step"), why["substeps"])

    def test_without_takes_an_object_away_however_it_is_named(self):
        self.assertLess(self.walk(*AT_THE_POST)["end"]["position"][1], 79)
        for name in ("0x02000006", "0x02000006 at (137.356, 79.433, 98)"):
            self.assert_ends_at(self.walk(*AT_THE_POST, "--without", name), [137.356, 81.5])
        self.assertLess(self.walk(*AT_THE_POST, "--without", "0x02000006 24,24,98")["end"]["position"][1], 79)

        post = decisive(self.walk(*AT_THE_POST)["steps"][0])["obstacle"]["object"]
        report = self.walk(*AT_THE_POST, "--without", f"entity:0xC7F7F{post['index']:03X}")
        self.assertEqual(report["query"]["without"], [post])
        self.assert_ends_at(report, [137.356, 81.5])

    def test_a_building_can_be_taken_away(self):
        report = self.walk("0x807F0013 63.164 65.082 98", "--to", "59.256,59.275,98", "--without", "0x01000018")
        self.assert_ends_at(report, [59.256, 59.275])

    def test_an_added_door_blocks_or_not_by_its_state_word(self):
        for state, passes, touched in (("", False, True), ("state=0x10008", False, True), ("state=0x1000C", True, True),
                                       ("state=ethereal,ignore_collisions,has_physics_bsp", True, False)):
            with self.subTest(state=state):
                door = f"0x0200000D {state} heading=90 guid=0x7A9B4001 32,12,98"
                step = self.walk(OPEN_GROUND, "--offset", "4,0,0", "--object", door)["steps"][0]
                self.assertEqual(step["position"][0] > 33.9, passes)
                self.assertEqual(step["hit_objects"], ["0x7A9B4001"] if touched else [])

    def test_the_query_of_a_report_gives_the_same_answer_in_batch(self):
        report = self.walk(*AT_THE_POST, "--without", "0x02000006", "--step-up", "0.2", "--scale", "0.9", "--flags", "player,PK",
                           "--object", "0x02000009 traits=player,pk state=0x400 scale=2 137,82,98", "--admit", "70000001")
        answer = self.json("datprobe", "batch", "--demo", "-", stdin=json.dumps(report["query"] | {"explain": True}))
        self.assertEqual(answer["steps"], report["steps"])
        self.assertEqual(answer["steps"][0]["hit_objects"], ["0x80000001"])

    def test_each_further_goal_is_aimed_at_from_where_the_mover_really_is(self):
        self.assert_ends_at(self.walk(*AT_THE_CRATE, "--to", "158,136,98"), [158, 136])

    def test_points_can_be_in_a_clients_frame(self):
        report = self.walk("0x7F7F0009 222 12 98.005", "--to", "223,13,98", "--center", "7E7F")
        self.assert_ends_at(report, [31, 13])

    def test_the_camera_is_backed_up_to_the_ground(self):
        self.assert_ends_at(self.walk("0x7F7F0009 30 12 100", "--camera", "--offset", "0,0,-5"), [30, 12, 98.3])

    def test_a_start_that_does_not_fit_gets_a_reason_and_a_place_that_does(self):
        for place, misfit in (("0x7F7F0009 24 12 98", "changed_cell"), ("0x7F7F002C 137.356 79.433 98", "no_room")):
            with self.subTest(misfit=misfit):
                report = self.walk(place, "--offset", "1,0,0", status=1)
                self.assertEqual((report["start"], report["misfit"]), (None, misfit))
                self.assertIn(report["would_fit"]["teleloc"], self.text(place, "--offset", "1,0,0", status=1))
                self.assertIsNotNone(self.walk(report["would_fit"]["teleloc"], "--offset", "1,0,0")["start"])
                self.assertIsNotNone(self.walk(place, "--offset", "1,0,0", "--slide")["start"])

    def test_a_start_in_a_house_under_its_landcell_is_given_the_room(self):
        arguments = ("0x7F7F002A 134.217 37.378 98", "--offset", "1,0,0")
        place = self.walk(*arguments, status=1)["would_fit"]["teleloc"]
        self.assertEqual(self.walk(place, "--offset", "1,0,0")["start"]["cell"], "0x7F7F0105")
        run = self.tool("datprobe", "walk", "--demo", *arguments, status=1)
        self.assertIn(place, run.stdout)
        self.assertNotIn("--slide", run.stdout)
        self.assertIn("the stated cell 0x7F7F002A is wrong: the point is in 0x7F7F0105", run.stderr)

    def test_a_wrong_cell_that_the_client_mends_gets_no_warning(self):
        for place in ("0x017F0119 80 -60 0.005", "0x7F7F0001 30 12 98"):
            self.assertEqual(self.tool("datprobe", "walk", "--demo", place, "--offset", "1,0,0").stderr, "")

    def test_an_unknown_house_is_named_with_the_option_that_opens_it(self):
        for place, status in (("0x7F7F0021 108 23.2 98", 0), ("0x7F7F0022 108 36 98", 1)):
            self.assertIn("--admit 0x77F7F002", self.text(place, "--offset", "0,3,0", status=status))
            self.assertNotIn("--admit", self.text(place, "--offset", "0,3,0", "--admit", "0x77F7F002"))

    def test_a_jump_from_the_ground_says_why_it_stayed_down(self):
        self.assertIn("2 m below its goal, since a mover on the ground follows it", self.text(OPEN_GROUND, "--offset", "1,0,2"))

    def test_what_makes_no_sense_gets_one_line_that_names_it(self):
        go = ("--offset", "1,0,0")
        for arguments, named in (((), "--to"), ((*go, "--to", "1,2,3"), "either"), (("--offset", "1,nan,0"), "--offset"),
                                 (("--offset", "1e9,0,0"), "too long"), ((*go, "--flags", "flying"), "flying"),
                                 ((*go, "--sphere", "0,0,1,0"), "radius"), ((*go, "--sphere", "1"), "--sphere"),
                                 ((*go, "--scale", "-1"), "scale"), ((*go, "--setup", "0x0200FFFF"), "0x0200FFFF"),
                                 ((*go, "--camera", "--setup", "0x02000001"), "one of them"),
                                 ((*go, "--object", "0x0200000D"), "give a place"),
                                 ((*go, "--without", "0x02000001"), "0x02000001"),
                                 ((*go, "--object", "0x0200FFFF 1,2,3"), "0x0200FFFF")):
            with self.subTest(arguments=arguments):
                done = self.tool("datprobe", "walk", "--demo", OPEN_GROUND, *arguments, status=2)
                self.assertEqual((done.stdout, done.stderr.count("\n")), ("", 1))
                self.assertIn(named, done.stderr)


if __name__ == "__main__":
    unittest.main()
