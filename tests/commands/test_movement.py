"""dataudit movement and datfixture cases."""
import json
import math
import os
import shlex
import signal
import subprocess
import sys
import time
import unittest
from pathlib import Path

from harness import BIN, HAMLET, ROOT, ToolTest, environment

ENGINES = ROOT / "tests/conformance/engines"
ON_PATH = {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"}
WALK = {"op": "walk", "cell": "0x7F7F0016", "position": [60, 132, 98.05], "offsets": [[0.4, 0, 0]] * 3}


def mock(fault):
    return shlex.join([sys.executable, str(Path(__file__).with_name("mock_engine.py")), fault])


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


class MovementTest(ToolTest):
    def write(self, name, lines):
        (self.folder / name).write_text("".join((line if isinstance(line, str) else json.dumps(line)) + "\n" for line in lines))
        return name

    def audit(self, *args, status=0):
        return self.tool("dataudit", "movement", "--demo", *args, status=status, env=ON_PATH)

    def grade(self, *args, status=0):
        report = json.loads(self.audit("--json", *args, status=status).stdout)
        self.check_schema("movement-audit", report | {"findings": report["findings"][:40]})
        return report

    def answer_to(self, query):
        return self.json("datprobe", "batch", "--demo", "-", stdin=json.dumps(query))


class Engine(MovementTest):
    def setUp(self):
        super().setUp()
        self.cases = self.write("cases.jsonl", [{"name": f"green/{number}", "query": WALK} for number in range(1, 21)])

    def of_mock(self, fault, *args, status=0):
        return self.grade(self.cases, "--engine", mock(fault), *args, status=status)

    def failure(self, report):
        return next(finding for finding in report["findings"] if finding["kind"] == "engine_failed")

    def test_our_own_model_passes_every_tier_whole(self):
        summary = self.grade("--engine", "datprobe batch --strict -", "--strict")["summary"]
        self.assertEqual((summary["cases"], summary["passed"], summary["keys_not_given"]), (3848, 3848, []))
        for tier in summary["tiers"]:
            self.assertGreater(tier["trivial"]["passed"], 1)
            self.assertEqual(tier["passed"], tier["cases"])

    def test_a_query_has_what_spares_an_adapter_work(self):
        door = {"guid": "0x5FFF0001", "model": "0x0200000D", "cell": "0x7F7F0016", "frame": {"origin": [64, 132, 98]},
                "state": ["ethereal", "has_physics_bsp"]}
        self.grade(self.write("one.jsonl", [WALK | {"objects": [door], "explain": True}]), "--engine", mock("records"))
        asked = [json.loads(line) for line in (self.folder / "asked.jsonl").read_text().splitlines()]
        self.assertEqual([query["id"] for query in asked], [1, 2, 3, 4])
        self.check_schema("query", asked[-1])
        self.assertEqual((asked[-1]["mover"]["guid"], asked[-1]["mover"]["object_info"], asked[-1]["objects"][0]["state_word"]),
                         ("0x5FFF0002", 0x300, 0x10004))

    def test_only_the_keys_that_the_engine_gives_are_judged_and_it_says_which(self):
        summary = self.grade("--level", "player", "--engine", mock("positions"), "--strict")["summary"]
        self.assertEqual((summary["cases"], summary["passed"], summary["keys"]), (965, 965, ["position"]))
        self.assertIn("cell", summary["keys_not_given"])
        self.assertIn("without a position", self.audit(self.cases, "--engine", mock("results"), status=2).stderr)

    def test_unsupported_is_counted_and_is_no_pass(self):
        cases = self.write("two.jsonl", [WALK, {"op": "ground", "cell": "0x7F7F0001", "position": [1, 2, 0]}])
        summary = self.grade(cases, "--engine", mock("unsupported"))["summary"]
        self.assertEqual((summary["passed"], summary["unsupported"], summary["judged"]["whole"]), (1, 1, False))
        self.audit(cases, "--engine", mock("unsupported"), "--strict", status=1)

    def test_failing_the_trivial_cases_points_at_the_adapter(self):
        self.assertTrue(self.audit(self.cases, "--engine", mock("centre"), status=1).stdout.startswith("Check the adapter first"))

    def test_other_output_is_skipped_and_counted_and_a_large_query_cannot_deadlock(self):
        large = WALK | {"offsets": [[0.0123456, 0.0123456, 0], [-0.0123456, -0.0123456, 0]] * 15_000}
        summary = self.grade(self.write("large.jsonl", [large]), "--engine", mock("chatty"), "--timeout", "100")["summary"]
        self.assertEqual((summary["passed"], summary["judged"]["skipped_lines"]), (1, 1 + 4))

    def test_an_error_or_a_number_that_is_not_finite_fails_that_case_alone(self):
        for fault, words in (("error", "null reference"), ("nan", "cannot be read"), ("blank", "none of the keys")):
            report = self.of_mock(fault, status=1)
            self.assertEqual((report["summary"]["passed"], report["findings"][0]["case"]), (19, "green/7"))
            self.assertIn(words, report["failures"][0]["example"]["message"])

    def test_a_log_in_json_is_skipped_too(self):
        summary = self.of_mock("logs", "--strict")["summary"]
        self.assertEqual((summary["passed"], summary["judged"]["skipped_lines"]), (20, 2 * 23))

    def test_differences_that_are_all_in_one_key_are_said_to_be(self):
        self.assertIn('it is "contact" that differs first', self.audit(self.cases, "--engine", mock("contact"), status=1).stdout)

    def test_an_engine_that_lacks_a_feature_is_blamed_for_no_slip_in_it(self):
        report = self.grade("--level", "4", "--engine", mock("no_clip"), status=1)
        self.assertEqual((report["slips"], report["leads"][0]["rule"]), ([], "path_clipped"))

    def test_an_engine_that_dies_is_reported_with_its_case_and_what_was_judged_is_kept(self):
        report = self.of_mock("dies", status=1)
        self.assertEqual((self.failure(report)["case"], report["summary"]["passed"]), ("green/7", 6))
        self.assertIn("exit status 3", self.failure(report)["message"])
        self.assertEqual([(item["what"], item["count"]) for item in report["summary"]["judged"]["left_alone"]],
                         [("unanswered", 14)])

    def test_an_engine_that_cannot_start_is_refused(self):
        self.assertRegex(self.audit(self.cases, "--engine", "no-such-engine", status=2).stderr,
                         "could not start.*exit status 127")

    def test_too_many_lines_are_noticed_at_once(self):
        for fault, words in (("twice", "answered id 10 when it was asked id 11"), ("twice_unnumbered", "too many lines")):
            failure = self.failure(self.of_mock(fault, status=1))
            self.assertEqual(failure["case"], "green/8")
            self.assertIn(words, failure["message"])

    def check_nothing_is_left_running(self):
        pids = (self.folder / "pids").read_text().split()
        self.assertEqual(len(pids), 3)
        deadline = time.monotonic() + 10
        while any(map(is_running, pids)) and time.monotonic() < deadline:
            time.sleep(0.05)
        self.assertEqual(list(filter(is_running, pids)), [])

    def test_a_silent_engine_is_reported_and_ended_with_all_that_it_started(self):
        failure = self.failure(self.of_mock("hangs", "--timeout", "6", status=1))
        self.assertEqual(failure["case"], "green/7")
        self.assertIn("no answer within 6 s", failure["message"])
        self.check_nothing_is_left_running()

    def test_an_interrupt_ends_the_engine_too(self):
        with subprocess.Popen([BIN / "dataudit", "movement", "--demo", self.cases, "--engine", mock("hangs")], cwd=self.folder,
                              env=environment(ON_PATH), stdout=subprocess.DEVNULL) as audit:
            pids = self.folder / "pids"
            while audit.poll() is None and not (pids.exists() and pids.read_text()):
                time.sleep(0.05)
            audit.terminate()
        self.assertEqual(audit.returncode, -signal.SIGTERM)
        self.check_nothing_is_left_running()

    def test_the_naive_example_teaches_and_is_blamed_for_no_slip_of_aces(self):
        report = self.grade("--level", "1", "--engine", shlex.join([sys.executable, str(ROOT / "examples/engines/naive.py")]),
                            status=1)
        self.assertEqual((report["summary"]["check_adapter"], report["slips"]), (False, []))
        self.assertLessEqual({"foot_struck", "bent_by_slope", "wading"}, {lead["rule"] for lead in report["leads"]})


class Answers(MovementTest):
    def of_files(self, cases, answers, *args, status=0):
        return self.grade(self.write("cases.jsonl", cases), "--answers", self.write("answers.jsonl", answers), *args,
                          status=status)

    def drifting(self, by=0.1):
        answer = self.answer_to(WALK)
        for step in answer["steps"][1:]:
            step["position"][0] += by
        return answer

    def test_one_wrong_move_is_one_difference(self):
        report = self.of_files([WALK], [self.drifting()], status=1)
        self.assertEqual([(f["kind"], f["case"], f["move"], f["key"]) for f in report["findings"]],
                         [("different_answer", "line 1", 2, "position")])
        self.assertEqual(report["leads"][0]["example"]["query"]["offsets"], WALK["offsets"][:2])

    def test_an_answer_that_ends_early_or_late_differs(self):
        steps = self.answer_to(WALK)["steps"]
        report = self.of_files([WALK] * 2, [{"steps": steps[:2]}, {"steps": steps + steps[-1:]}], status=1)
        self.assertEqual([finding["move"] for finding in report["findings"]], [3, 4])

    def test_a_position_without_a_cell_may_stay_in_the_landblock_of_the_start(self):
        over_the_border = {"op": "walk", "cell": "0x7F7F0007", "position": [0.1, 154.3, 98.05], "offsets": [[-0.4, 0, 0]]}
        x, y, z = self.answer_to(over_the_border)["steps"][0]["position"]
        self.of_files([over_the_border] * 2, [{"steps": [[x, y, z]]}, {"steps": [[x - 192, y, z]]}])

    def test_an_expected_answer_wins_over_the_model_with_a_doubt(self):
        cases = [{"query": WALK, "expect": self.drifting()}] * 2
        report = self.of_files(cases, [self.drifting(), self.answer_to(WALK)], status=1)
        self.assertEqual(([f["case"] for f in report["findings"]], report["summary"]["judged"]["unexpected"]), (["line 2"], 2))

    def test_a_bad_case_costs_only_itself(self):
        right = self.answer_to(WALK)
        report = self.of_files(["{oops", WALK | {"cell": "0x12340100"}, WALK], [{"error": "?"}, {"error": "?"}, right], status=1)
        self.assertEqual(([f["kind"] for f in report["findings"]], report["summary"]["passed"]), (["unreadable_line"] * 2, 1))

    def test_a_remark_among_the_cases_takes_no_answer_but_an_error(self):
        walks = [WALK | {"position": [60, 130 + number, 98.05]} for number in range(2)]
        for errors in ([], [{"error": "not JSON"}]):
            report = self.of_files(["// mine", *walks, "```"], [*errors, *map(self.answer_to, walks), *errors], status=1)
            self.assertEqual((report["summary"]["by_finding"], report["summary"]["passed"]), ({"unreadable_line": 2}, 2))

    def test_a_file_that_is_spread_over_lines_is_said_to_be(self):
        for cases, answers in (([json.dumps([WALK], indent=1)], [{}]), ([WALK], [json.dumps(self.answer_to(WALK), indent=1)])):
            done = self.audit(self.write("cases.jsonl", cases), "--answers", self.write("answers.jsonl", answers), status=2)
            self.assertIn("on one line", done.stderr)

    def test_too_few_or_too_many_answers_are_a_failure(self):
        right = self.answer_to(WALK)
        for cases, answers, words in (([WALK] * 3, [right] * 2, "too few"), ([WALK] * 2, [right] * 3, "more answers"),
                                      ([WALK | {"id": n} for n in (1, 2, 3)], [right | {"id": n} for n in (1, 3)],
                                       "answered id 3")):
            report = self.of_files(cases, answers, status=1)
            self.assertEqual([finding["kind"] for finding in report["findings"]], ["engine_failed"])
            self.assertIn(words, report["findings"][0]["message"])

    def test_answers_that_are_out_of_step_get_no_causes(self):
        walks = [WALK | {"position": [60, 130 + number, 98.05]} for number in range(8)]
        answers = list(map(self.answer_to, walks))
        self.assertEqual(self.of_files(walks, answers[:2] + answers[3:], status=1)["leads"], [])
        self.assertRegex(self.audit("cases.jsonl", "--answers", "answers.jsonl", status=1).stdout,
                         "^The engine has too few.*\nEvery case from line 3 on differs")
        cut_short = self.of_files(walks, [*answers[:2], json.dumps(answers[2])[:50], *answers[3:]], status=1)
        self.assertEqual([finding["case"] for finding in cut_short["findings"]], ["line 3"])

    def test_a_command_names_the_dats_unless_a_shell_would_act_on_their_name(self):
        self.of_files([WALK], [self.drifting()], status=1)
        for name, option in (("Asheron's Call", '--dats "Asheron\'s Call"'), ("$(date)", "--dats FOLDER")):
            (self.folder / name).symlink_to(HAMLET)
            report = self.tool("dataudit", "movement", "cases.jsonl", "--answers", "answers.jsonl", "--dats", name, status=1)
            self.assertIn(f"datprobe walk {option} ", report.stdout)

    def test_a_misspelt_key_is_named(self):
        answer = {"steps": [{"position": step["position"], "on_walkabel": False} for step in self.answer_to(WALK)["steps"]]}
        key, = self.of_files([WALK], [answer], "--strict", status=1)["summary"]["judged"]["unknown_keys"]
        self.assertEqual((key["key"], key["nearest"]), ("steps[].on_walkabel", "on_walkable"))

    def test_an_accepted_difference_is_pinned(self):
        self.of_files([WALK], [self.drifting()], "--write-accept", "known.jsonl", status=1)
        self.assertEqual(self.of_files([WALK], [self.drifting()], "--accept", "known.jsonl")["leads"], [])
        self.of_files([WALK], [self.drifting(0.2)], "--accept", "known.jsonl", status=1)

    def test_what_makes_no_sense_is_refused(self):
        empty = self.write("empty.jsonl", [])
        for words, arguments in (("--engine COMMAND or --answers", ()), ("no tier", ("--answers", empty, "--level", "9")),
                                 ("no cases", (empty, "--answers", empty)), ("too few answers", ("--answers", empty)),
                                 ("--timeout", ("--engine", "true", "--timeout", "0"))):
            self.assertIn(words, self.audit(*arguments, status=2).stderr)
        self.assertIn("datfixture cases",
                      self.tool("dataudit", "movement", "--dats", HAMLET, "--engine", "true", status=2).stderr)


class StockAce(MovementTest):
    def test_each_cause_has_a_command_that_repeats_retails_side(self):
        report = self.grade("--answers", ENGINES / "stock-ace.jsonl.zst", status=1)
        self.assertEqual([slip["name"] for slip in report["slips"] if slip["inferred"]],
                         ["clip_side", "cyl_clip", "sphere_clip_offset"])
        for cause in report["slips"] + report["leads"]:
            example = cause["example"]
            command = example["command"] + (" --json" if example["command"].startswith("datprobe") else "")
            again, wanted = json.loads(self.shell(command + " 2>/dev/null", self.folder).stdout), self.answer_to(example["query"])
            last = example["move"]
            self.assertEqual(*([place and place["position"] for place in (one.get("start"), *one.get("steps", ())[:last])]
                               for one in (again, wanted)), command)
            self.assertEqual(again.get("fits"), wanted.get("fits"))

    def test_positions_alone_show_the_slips(self):
        def stripped(line):
            answer = json.loads(line)
            if "steps" not in answer:
                return answer
            return {"start": answer["start"] and answer["start"]["position"],
                    "steps": [step["position"] for step in answer["steps"]]}

        text = subprocess.run(["zstd", "-dc", ENGINES / "slips-1.jsonl.zst"], capture_output=True, check=True).stdout
        report = self.grade("--answers", self.write("answers.jsonl", map(stripped, text.splitlines())), status=1)
        self.assertEqual({slip["name"] for slip in report["slips"]}, {"support_corner", "steep_terrain_ok", "missile_two_way"})

    def test_a_tie_is_a_note_and_walk_says_so_too(self):
        report = self.grade(ENGINES / "fresh.jsonl.zst", "--answers", ENGINES / "fresh-sound.jsonl.zst")
        self.assertEqual(report["summary"]["by_finding"], {"too_close": 60})
        at_the_limit = ("0x7F7F0016 60 132 98", "--forward", "1", "--object", "0x02000006 60,133,98", "--step-up")
        self.assertRegex(self.tool("datprobe", "walk", "--demo", *at_the_limit, "2.4").stdout, "Tie +move 1 is too close to call")
        self.assertIsNone(self.json("datprobe", "walk", "--demo", "--json", *at_the_limit, "2.39")["too_close"])
        tied = self.json("datprobe", "walk", "--demo", "--json", *at_the_limit, "2.4")
        self.assertEqual((tied["too_close"]["move"], tied["steps"][0]["explanation"]["decisive"]), (1, None))

    def test_a_tie_in_the_normal_alone_leaves_the_cause_standing(self):
        cornered = self.json("datprobe", "walk", "--demo", "--json", "0x7F7F0116 129.837 31.257 94.605", "--offset", "0.3,0.2")
        self.assertEqual(cornered["too_close"], {"move": 1, "metres": 0, "only_normal": True})
        self.assertIsNotNone(cornered["steps"][0]["explanation"]["decisive"])

    def test_a_tie_excuses_no_other_fault_in_its_move(self):
        cases, answers = ([json.loads(line) for line in subprocess.check_output(["zstd", "-dc", ENGINES / name]).splitlines()]
                          for name in ("fresh.jsonl.zst", "fresh-sound.jsonl.zst"))
        ties = [(finding["line"] - 1, finding["move"] - 1) for finding in self.grade(
            ENGINES / "fresh.jsonl.zst", "--answers", ENGINES / "fresh-sound.jsonl.zst")["findings"]]
        for case, move in ties:
            answers[case]["steps"][move]["cell"] = "0x7F7F0FFF"
        summary = self.grade(self.write("ties.jsonl", [cases[case] for case, _ in ties]),
                             "--answers", self.write("answers.jsonl", [answers[case] for case, _ in ties]), status=1)["summary"]
        self.assertEqual((summary["differing"], summary["too_close"]), (60, 0))

    def test_a_scene_has_both_paths(self):
        self.audit("--answers", ENGINES / "slips-1.jsonl.zst", "-o", "scene.glb", status=1)
        self.assertIn(b"path of the engine, ledge/", (self.folder / "scene.glb").read_bytes())


class Cases(MovementTest):
    def make(self, *args):
        return self.tool("datfixture", "cases", "--demo", *args)

    def test_they_are_short_varied_and_the_same_for_the_same_seed(self):
        made = self.make("--all", "--count", "400")
        cases = [json.loads(line) for line in made.stdout.splitlines()]
        self.assertEqual(len({case["name"] for case in cases}), 400)
        self.assertLessEqual({"wall", "corner", "doorway", "step", "ledge", "slope", "object", "fall", "viewer", "time"},
                             {case["name"].split("/")[0] for case in cases})
        self.assertRegex(made.stderr, "meet 3[4-9] of the model's 41 rules")
        for case in cases:
            self.assertLessEqual(len(case["query"].get("offsets", ())), 6)
        for case in cases[::10]:
            self.check_schema("query", case["query"])
            self.check_schema("answer", case["expect"])
        self.assertTrue(made.stdout.startswith(self.make("--all", "--count", "50", "--seed", "1").stdout))
        self.assertFalse(made.stdout.startswith(self.make("--all", "--count", "50", "--seed", "2").stdout))

    def test_with_a_cut_they_are_a_suite(self):
        for block in ("7E80", "017F"):
            self.make("--landblock", block, "--count", "150", "-o", "cases.jsonl.zst")
            self.tool("datfixture", "dats", "--demo", "--landblock", block, "-o", block)
            summary = self.json("dataudit", "movement", "cases.jsonl.zst", "--dats", block, "--engine", "datprobe batch -",
                                "--json",
                                env=ON_PATH)["summary"]
            self.assertEqual((summary["passed"], summary["judged"]["unexpected"]), (150, 0))

    def test_they_keep_to_the_level_and_the_selection(self):
        crates = self.json("datdump", "--demo", "--landblock", "7F7F", "--model", "0x01000005", "--no-geometry")["objects"]
        for line in self.make("--landblock", "7F7F", "--model", "0x01000005", "--level", "1", "--count",
                              "30").stdout.splitlines():
            query = json.loads(line)["query"]
            self.assertEqual(set(query), {"op", "cell", "position", "mover", "offsets"})
            self.assertLess(min(math.dist(query["position"], crate["frame"]["origin"]) for crate in crates), 5)


if __name__ == "__main__":
    unittest.main()
