"""datprobe run and jump, the run query, and what the other commands make of a run."""
import json
import math
import unittest

from harness import ToolTest

GREEN = "0x7F7F0016 [60 132 98]"
BY_THE_WALL, WALL, BEHIND_THE_WALL = "0x7F7F001A [82.864 30.195 98]", "78.89,31.552,98", "75,32.88,98"
BY_THE_CRATE, ON_THE_CRATE = "0x7F7F0036 [159.241 137.826 98]", "161.5,138.35,99.1"
DOOR = "0x0200000D {} 60,136,98"
RUNS = (
    (GREEN, "--do", "run 1; turn 180; run 1; jump 0.8; wait"),
    (GREEN, "--do", "walk back right 1 turning left; jump 0.3 left; wait", "--fps", "144", "--burden", "150", "--scale", "1.3"),
    (GREEN, "--missile", "15", "--object", DOOR.format(""), "--friction", "0.5"),
    (BY_THE_WALL, "--toward", WALL, "--missile", "9", "--gravity", "--trace"),
    (BY_THE_WALL, "--toward", WALL, "--do", "run 2", "--without", "0x01000009", "--fps", "17.3"),
    ("0x7E800014 [60 84 120]", "--flags", "gravity,sledding", "--elasticity", "0.1"),
    ("0x7E7E0001 [5 5 200]", "--heading", "225", "--missile", "50"),
)


class MotionTest(ToolTest):
    def report(self, command, *args, status=0):
        report = self.json("datprobe", command, "--demo", "--json", *args, status=status)
        self.check_schema(command, report)
        return report

    def text(self, command, *args, status=0):
        return self.tool("datprobe", command, "--demo", *args, status=status).stdout

    def refusal(self, command, *args):
        return self.tool("datprobe", command, "--demo", *args, status=2).stderr

    def batch(self, query, status=0):
        return self.json("datprobe", "batch", "--demo", "--strict", "-", stdin=json.dumps(query), status=status)


class Run(MotionTest):
    def kinds(self, *args):
        return [event["kind"] for event in self.report("run", *args)["events"]]

    def test_its_query_gives_the_same_path_in_batch(self):
        for arguments in RUNS:
            with self.subTest(arguments):
                report = self.report("run", *arguments)
                self.assertGreater(len(report["frames"]), 3)
                answer = self.batch(report["query"])
                self.check_schema("query", report["query"])
                self.check_schema("answer", answer)
                self.assertEqual(answer, {"start": report["start"], "frames": report["frames"]})
                self.assertEqual(self.batch(report["query"] | {"explain": True})["events"], report["events"])

    def test_it_faces_as_the_line_says_or_as_it_is_told(self):
        two_places = f"failed transition from {GREEN} 1 0 0 0 to 0x7F7F0016 [50 132 98] 1 0 0 0"
        for arguments in ([f"Your location is: {GREEN} 0.707107 0 0 0.707107"], [GREEN, "--toward", "50,132,98"],
                          [GREEN, "--heading", "-90"], [two_places]):
            end = self.report("run", *arguments, "--do", "run 1")["end"]["position"]
            self.assertLess(math.dist(end, [50.5, 132, 98.005]), 0.002, arguments)

    def test_the_report_is_a_short_story_with_its_assumptions(self):
        text = self.text("run", BY_THE_WALL, "--toward", WALL, "--do", "run 30; jump up; wait")
        self.assertRegex(text, r"(?s)Run skill 200, Jump skill 200, burden 0%.*30 frames a second.*"
                               r"0\.37 s ran into static 0x01000009.*polygon 2.*until 30\.00 s.*step_up_failed.*"
                               r"jumped.*fell 3\.01 m")
        self.assertIn("good only to about a metre", text)
        self.assertLess(len(text.splitlines()), 30)
        self.assertNotIn("run-up", self.text("run", GREEN, "--do", "jump forward; wait"))

    def test_a_trace_has_every_step(self):
        self.assertEqual(self.text("run", GREEN, "--do", "run 1; wait 1", "--fps", "20", "--trace").count("\nStep "), 40)

    def test_a_long_story_is_cut_and_says_so(self):
        text = self.text("run", GREEN, "--do", "jump 0.1; wait;" * 30)
        self.assertIn("(50 events left out here", text)
        self.assertEqual(text.count("landed at"), 13)

    def test_steep_ground_is_slid_down_or_hung_on(self):
        self.assertEqual(self.kinds("0x7E800014 [60 84 120]"), ["slid_down", "landed", "came_to_rest"])
        self.assertEqual(self.kinds("0x7E80001C [84 84 134]", "--heading", "270", "--do", "run 2"), ["held_at_edge"])
        at_the_foot = ("0x7E80000C [44 84 98]", "--heading", "90", "--do")
        self.assertEqual(self.kinds(*at_the_foot, "run 2"), ["ran_into"])
        report = self.report("run", *at_the_foot, "jump forward; wait")
        self.assertEqual((report["events"][-1]["kind"], report["end"]["ending"]), ("hung", "hanging"))

    def test_a_jump_that_is_stopped_at_once_is_no_landing(self):
        story = self.report("run", "0x7F7F0021 [108 23.2 98]", "--do", "run 1; jump; wait")["story"]
        self.assertEqual([words.split()[0] for words in story[:3]], ["ran", "jumped", "hit"])
        self.assertIn("the restriction", story[2])

    def test_stairs_are_one_event_and_one_tread_is_no_other_outcome(self):
        foot = "0x7F7F010C [134.657 42.66 98]"
        self.assertIn("went up, step by step, 1.8 m onto the floor of room",
                      self.text("run", foot, "--toward", "0x7F7F010F [127.156 39.878 101.6]", "--do", "run 1"))
        self.assertTrue(self.report("run", foot, "--heading", "131", "--do", "back 1; wait")["same_at_all_rates"])

    def test_it_says_when_the_frame_rate_matters(self):
        onto_the_rim = (BY_THE_CRATE, "--heading", "76.94", "--do", "jump 0.31 walking; wait")
        self.assertEqual([rate["agrees"] for rate in self.report("run", *onto_the_rim)["rates"]], [False, True, True])
        self.assertRegex(self.text("run", *onto_the_rim), r"not the same at 15, 20 and 30.*\n +at 15: it ends .* 98\.005\)")
        self.assertIn("the same at 15, 20 and 30 steps a second, to within 1.",
                      self.text("run", GREEN, "--do", "run 0.5; jump 0.8; wait"))
        self.assertTrue(self.report("run", *RUNS[0])["same_at_all_rates"])

    def test_it_says_when_the_body_is_not_at_rest(self):
        self.assertIn("ends before the body is at rest", self.text("run", GREEN, "--do", "jump"))
        self.assertIn("limit of 60 s", self.text("run", GREEN, "--missile", "1", "--pitch", "90"))

    def test_a_bolt_hits_a_shut_door_and_not_an_ethereal_one(self):
        def first_hits(state):
            events = self.report("run", GREEN, "--missile", "15", "--do", "wait 0.5", "--object", DOOR.format(state))["events"]
            return [event["obstacle"]["guid"] for event in events if event["first_hit"]]

        self.assertEqual((first_hits(""), first_hits("state=0x1000C")), (["0x80000001"], []))
        self.assertRegex(self.text("run", GREEN, "--missile", "15", "--do", "wait 1", "--object", DOOR.format("state=0x8")),
                         r"(?s)state lacks has_physics_bsp.*ran into no shape of an object")

    def test_a_start_that_does_not_fit_is_a_finding(self):
        inside = "0x7F7F001A [78.89 31.552 98]"
        self.assertIsNone(self.report("run", inside, status=1)["end"])
        self.assertIn("does not fit", self.text("run", inside, status=1))
        self.assertIsNone(self.report("jump", inside, "--to", BEHIND_THE_WALL, status=1)["goal"])

    def test_what_makes_no_sense_is_refused_by_name(self):
        for complaint, arguments in (
                ('--do: at character 8, "fly"', ("--do", "run 3; fly")), ("limit is 600", ("--do", "run 400; wait 400")),
                ("--fps", ("--fps", "0")), ("--missile", ("--missile", "51")), ("--missile", ("--missile", "-1")),
                ("--missile", ("--missile", "nan")), ("--run-skill", ("--run-skill", "-1")), ("--missile", ("--gravity",)),
                ("200%", ("--burden", "200", "--do", "jump")), ("--heading", ("--heading", "1", "--toward", WALL)),
                ("no pitch reaches", ("--missile", "5", "--gravity", "--toward", WALL)), ("align_path", ("--flags", "wings"))):
            self.assertIn(complaint, self.refusal("run", GREEN, *arguments))

    def test_a_bad_query_names_its_frame(self):
        query = {"op": "run", "cell": "0x7F7F0016", "position": [60, 132, 98]}
        for frame in ({"dt": -1}, {"dt": 1e9}, {}, {"dt": 0, "jump": 0}, {"dt": 0, "own": [1e9, 0, 0]}, {"dt": 0, "turn": 1e9}):
            self.assertIn("frames[1]", self.batch(query | {"frames": [{"dt": 0.04}, frame]}, status=1)["error"])
        self.assertIn("friction", self.batch(query | {"frames": [], "mover": {"friction": 2}}, status=1)["error"])

    def test_a_lost_body_is_the_last_frame(self):
        report = self.report("run", *RUNS[-1])
        self.assertEqual(set(report["frames"][-1]), {"lost", "cell", "position"})
        self.assertEqual((report["end"]["cell"], report["lost"]["leads_to"]), ("0x7E7E0001", "0x7D7D0040"))

    def test_a_fixture_holds_the_run_and_answers_it_alike(self):
        for number, arguments in enumerate((RUNS[0], RUNS[2], RUNS[-1])):
            cut = self.folder / str(number)
            self.tool("datfixture", "walk", "--demo", *arguments, "-o", cut)
            self.assertEqual(json.loads((cut / "query.jsonl").read_text()), self.report("run", *arguments)["query"])
            self.assertEqual(self.tool("datprobe", "batch", cut / "query.jsonl", "--dats", cut).stdout,
                             (cut / "answer.jsonl").read_text())
            self.check_schema("walk-geometry", json.loads((cut / "geometry.json").read_text()))
        self.tool("datfixture", "walk", "--demo", *RUNS[0], "--offset", "1,0", "-o", "both", status=2)


class Jump(MotionTest):
    def check_each_answer_lands(self, *arguments, status=0, is_level=True):
        """Runs each printed command, and looks where it comes down. Gives the number of answers."""
        report = self.report("jump", *arguments, status=status)
        goal = report["goal"]["position"]
        answers = [report[way][key] for way in ("standing", "running") for key in ("least_power", "least_skill")]
        for answer in filter(None, answers):
            again = json.loads(self.shell(answer["command"] + " --json 2>/dev/null", self.folder).stdout)
            self.assertEqual(again["frames"], answer["run"]["frames"], answer["command"])
            flight = again["frames"][["jump" in frame for frame in again["query"]["frames"]].index(True):]
            touchdown = next(frame for frame in flight if frame["on_walkable"])
            self.assertLessEqual(min(math.dist(frame["position"], goal) for frame in (touchdown, flight[-1])), report["within"])
            self.assertEqual(again["end"]["ending"], "at_rest")
            if is_level:
                self.assertAlmostEqual(again["end"]["position"][2], goal[2], delta=0.05)
            else:
                walk = self.report("walk", again["end"]["teleloc"], "--slide", *["--to", report["goal"]["teleloc"]] * 4)
                self.assertLess(math.dist(walk["end"]["position"], goal), 0.1)
        return len(list(filter(None, answers)))

    def test_each_answer_lands_when_it_is_run_again(self):
        self.assertEqual(self.check_each_answer_lands(BY_THE_CRATE, "--to", ON_THE_CRATE), 4)
        self.assertEqual(self.check_each_answer_lands(BY_THE_WALL, "--to", BEHIND_THE_WALL), 3)

    def test_a_jump_that_wedges_lands_only_if_its_own_script_gets_it_there(self):
        for start in ("66.4 58.8 98", "66.608 60 98"):
            self.assertGreater(self.check_each_answer_lands(f"0x7F7F0013 [{start}]", "--to", "70.608,60,98.6", is_level=False), 1)
        self.assertIn("imaginary floor", self.text("jump", BY_THE_CRATE, "--to", ON_THE_CRATE))

    def test_a_goal_is_never_moved_to_another_storey_or_out_of_a_restricted_room(self):
        self.assertIn("restricted by house",
                      self.refusal("jump", "0x7F7F0105 [134.217 37.378 98]", "--to", "0x7F7F010A [127.954 37.294 98]"))
        self.assertIn("cannot stand",
                      self.refusal("jump", "0x7F7F0118 [129.979 40.605 94.6]", "--to", "0x7F7F0118 [129.11 42.949 94.6]"))

    def test_the_command_carries_every_option(self):
        options = ("--object", DOOR.format("heading=10 scale=0.7 traits=creature"), "--without", f"0x01000009 {WALL}",
                   "--fps", "75", "--slide", "--run-skill", "120", "--jump-skill", "333", "--burden", "110", "--step-up", "0.3",
                   "--scale", "0.9", "--admit", "0x77", "--friction", "0.9", "--flags", "gravity,inelastic", "--within", "2")
        self.assertEqual(self.check_each_answer_lands(GREEN, "--to", "60,140,98", *options), 4)

    def test_a_miss_says_what_was_in_the_way_and_which_skill_would_do(self):
        arguments = (BY_THE_WALL, "--to", BEHIND_THE_WALL, "--jump-skill", "50")
        self.assertRegex(self.text("jump", *arguments, status=1),
                         r"(?s)best miss.*hit static 0x01000009.*lands with Jump skill 167")
        self.assertEqual(self.check_each_answer_lands(*arguments, status=1), 2)

    def test_the_origin_of_an_object_means_its_top(self):
        self.assertAlmostEqual(self.report("jump", BY_THE_CRATE, "--to", "161.5,138.35,98")["goal"]["position"][2], 99.105,
                               delta=0.002)

    def test_it_says_when_no_jump_is_needed(self):
        self.assertIn("No jump is needed", self.text("jump", GREEN, "--to", "60,136,98"))
        self.assertNotIn("No jump is needed", self.text("jump", BY_THE_CRATE, "--to", ON_THE_CRATE))
        round_a_corner = ("0x017F012A [90 -60 -1.5]", "--to", "0x017F0119 [80 -50 0]")
        self.assertFalse(self.report("jump", *round_a_corner, status=(0, 1))["can_walk"])

    def test_what_makes_no_sense_is_refused(self):
        for complaint, arguments in (("--to", (GREEN,)), ("cannot stand at the goal", (GREEN, "--to", "60,136,110")),
                                     ("at the start", ("0x7F7F0016 [60 132 110]", "--to", "60,136,98")),
                                     ("limit is 100", (GREEN, "--to", "180,10,98")),
                                     ("200%", (GREEN, "--to", "60,136,98", "--burden", "250"))):
            self.assertIn(complaint, self.refusal("jump", *arguments))


class WalkAsPasted(MotionTest):
    def offsets(self, *arguments):
        return self.report("walk", *arguments)["query"]["offsets"]

    def test_forward_follows_the_pasted_rotation_which_the_walk_keeps(self):
        report = self.report("walk", f"{GREEN} 0.707107 0 0 -0.707107", "--forward", "2", "--forward", "-0.5")
        self.assertLess(math.dist(report["end"]["position"], [61.5, 132, 98.005]), 0.002)
        self.assertRegex(report["end"]["teleloc"], r"\] 0.70710\d 0.000000 0.000000 -0.70710\d$")
        self.assertEqual(self.batch(report["query"])["steps"][-1]["position"], report["end"]["position"])

    def test_a_rotation_of_the_callers_own_is_still_only_an_unknown_key(self):
        query = {"op": "place", "cell": "0x7F7F0016", "position": [60, 132, 98], "rotation": [0, 0, 0, 1]}
        done = self.tool("datprobe", "batch", "--demo", "-", stdin=json.dumps(query))
        self.assertIn('"fits":true', done.stdout)
        self.assertIn("rotation", done.stderr)

    def test_an_offset_needs_no_z(self):
        for text, expected in (("3,4", [3, 4, 0]), ("(-1.5, 2)", [-1.5, 2, 0]), ("3 4", [3, 4, 0]), ("1,5 2,5", [1.5, 2.5, 0]),
                               ("0.5,0", [0.5, 0, 0]), ("3,4,0", [3, 4, 0])):
            self.assertEqual(self.offsets(GREEN, f"--offset={text}"), [expected], text)
        for text in ("3", "1,2,3,4", "3,north"):
            self.assertIn("--offset", self.refusal("walk", GREEN, "--offset", text))

    def test_a_line_with_two_places_is_a_start_and_a_goal(self):
        upright = "1.000000 0.000000 0.000000 0.000000"
        for line in ("Drudge (80001234).UpdateObjectInternal(0.03) - failed transition from "
                     f"0x7F7F0016 [60.000000 132.000000 98.005000] {upright} to "
                     f"0x7F7F0016 [62.000000 131.000000 98.005000] {upright}",
                     "failed transition from 0x7F7F0016 [60,132,98.005] to 0x7F7F0016 [62,131,98.005]"):
            self.assertLess(math.dist(self.offsets(line)[0], [2, -1, 0]), 0.002)
            self.assertEqual(self.offsets(line, "--offset", "1,0"), [[1, 0, 0]])
        self.assertIn("say where to go", self.refusal("walk", f"{GREEN} /* @teleloc {GREEN} */"))

    def test_it_points_to_run_when_time_would_matter(self):
        self.assertIn("`datprobe run`", self.text("walk", "0x7F7F0016 [60 132 105]", "--offset", "1,0"))
        self.assertIn("swallows the z", self.text("walk", GREEN, "--offset", "1,0,2"))
        self.assertIn("swallows the z", self.text("walk", GREEN, "--offset", "0,0,2"))
        self.assertNotIn("datprobe run", self.text("walk", GREEN, "--to", "61,132,98"))
        self.assertNotIn("datprobe run", self.text("walk", "0x7F7F0016 [60 132 105]", "--offset", "1,0", "--camera"))


if __name__ == "__main__":
    unittest.main()
