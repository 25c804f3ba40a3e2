"""datprobe batch: its place in a pipe, its answers to bad lines, and what it adds to docs/model/queries.md."""
import json
import subprocess
import unittest

from edited_pairs import EditedPair
from harness import BIN, HAMLET, ToolTest, environment

GROUND = {"op": "ground", "cell": "0x7F7F0001", "position": [30.5, 12, 0]}
CELLS = {"op": "cells", "cell": "0x7F7F0100", "spheres": [{"center": [37, 90.5, 98.5], "radius": 0.48}]}
PLACE = {"op": "place", "cell": "0x7F7F0009", "position": [30, 12, 98.5]}
WALK = PLACE | {"op": "walk", "offsets": [[0.5, 0, 0]]}
POST = {"guid": "0x80000001", "model": "0x02000006", "cell": "0x7F7F0009", "frame": {"origin": [31, 12, 98]}}
BALL = {"spheres": [{"center": [0, 0, 0], "radius": 0.3}], "step_up": 0, "step_down": 0}


def lines(*queries):
    return "".join((query if isinstance(query, str) else json.dumps(query)) + "\n" for query in queries)


class Batch(ToolTest):
    def ask(self, *queries, status=0):
        answers = self.json_lines("datprobe", "batch", "--demo", "-", stdin=lines(*queries), status=status)
        self.assertEqual(len(answers), len(queries))
        return answers

    def test_each_line_is_answered_before_the_next_is_sent(self):
        with subprocess.Popen([BIN / "datprobe", "batch", "--demo", "-"], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                              stderr=subprocess.DEVNULL, env=environment(), encoding="utf-8") as probe:
            for query, key in ((GROUND, "height"), ("nonsense", "error"), (lines(WALK), "steps"), (PLACE, "fits")):
                probe.stdin.write(lines(query))
                probe.stdin.flush()
                self.assertIn(key, json.loads(probe.stdout.readline()))
            probe.stdin.close()
            self.assertEqual(probe.wait(), 1)

    def test_a_bad_line_is_refused_by_name_and_the_rest_are_answered(self):
        cases = [
            ("{", "JSON"),
            ("[]", "object"),
            ({"op": "fly"}, "op"),
            ({"op": "walk", "cell": "0x7F7F0009"}, "position"),
            (json.dumps(WALK).replace("0.5", "1e39"), "offsets[0]"),
            (json.dumps(PLACE).replace("30", '"NaN"'), "position"),
            (PLACE | {"position": [1e30, 0, 0]}, "position"),
            (PLACE | {"mover": BALL | {"spheres": [{"center": [0, 0, 0], "radius": 0}]}}, "radius"),
            (CELLS | {"spheres": [{"center": [0, 0, 0], "radius": -1}]}, "radius"),
            (CELLS | {"spheres": []}, "sphere"),
            (PLACE | {"mover": {"scale": 0}}, "scale"),
            (PLACE | {"mover": {"flags": ["flying"]}}, "flying"),
            (PLACE | {"mover": {"setup": "0x0200FFFF"}}, "0x0200FFFF"),
            (PLACE | {"mover": {"setup": "0x01000005"}}, "0x01000005"),
            (PLACE | {"mover": BALL | {"setup": "0x02000001"}}, "not both"),
            (PLACE | {"objects": [POST | {"model": "0x0200FFFF"}]}, "0x0200FFFF"),
            (PLACE | {"objects": [POST | {"cell": "0x7F7F0FFF"}]}, "0x7F7F0FFF"),
            (PLACE | {"objects": [POST | {"state": ["solid"]}]}, "solid"),
            (PLACE | {"objects": [POST | {"traits": ["friendly"]}]}, "friendly"),
            (PLACE | {"objects": [POST, POST]}, "same GUID"),
            (PLACE | {"cell": "0x7F7F0FFF"}, "0x7F7F0FFF"),
            (WALK | {"cell": "0x10100001"}, "0x10100001"),
            (CELLS | {"cell": "0x7F7F0041"}, "0x7F7F0041"),
            (WALK | {"offsets": [[1, 0, 0], [1e9, 0, 0]]}, "move 2: the move is too long"),
            (WALK | {"mover": {"scale": 1e-9}}, "least radius"),
            (" " * (5 << 20) + "{}", "long"),
        ]
        good = self.ask(WALK)[0]
        answers = self.ask(*(query for bad, _ in cases for query in (bad, WALK)), status=1)
        for i, (_, named) in enumerate(cases):
            with self.subTest(i=i, named=named):
                self.assertIn(named, answers[2 * i]["error"])
                self.assertEqual(answers[2 * i]["line"], 2 * i + 1)
                self.check_schema("answer", answers[2 * i])
                self.assertEqual(answers[2 * i + 1], good)

    def test_there_is_no_ground_off_the_map_or_in_an_absent_landblock(self):
        for position in ([1e30, 0, 0], [-40000, 0, 0], [1000, 0, 0]):
            self.assertEqual(self.ask(GROUND | {"position": position}), [{"cell": None}])

    def test_a_move_may_have_thousands_of_sub_steps(self):
        flight = WALK | {"position": [30, 12, 300], "airborne": True, "offsets": [[0, 0, 900]], "mover": BALL, "explain": True}
        step = self.ask(flight)[0]["steps"][0]
        self.assertEqual(step["explanation"]["substeps"], 3000)
        self.assertAlmostEqual(step["position"][2], 1200, delta=0.1)

    def test_a_camera_placed_in_the_ground_does_not_fit(self):
        # The model divides by zero here.
        answer = self.ask(PLACE | {"position": [30, 12, 97], "mover": BALL | {"flags": ["viewer"]}})[0]
        self.assertEqual(answer, {"fits": False, "misfit": "in_wall"})

    def test_the_caller_says_who_is_admitted(self):
        inside = {"op": "place", "cell": "0x7F7F010A", "position": [129.033, 37.694, 98.005], "explain": True}
        reason = self.ask(inside)[0]["explanation"]["reasons"][0]
        house = reason["obstacle"]["guid"]
        refused, admitted, again = self.ask(inside | {"refused": [house]}, inside | {"admitted": [house]}, inside)
        self.assertEqual((reason["rule"], refused["explanation"]["reasons"][0]["rule"]), ("entry_unknown", "entry_refused"))
        self.assertEqual((refused["fits"], admitted["fits"], again["fits"]), (False, True, False))

    def test_an_answer_names_the_damage_around_it_if_asked(self):
        asking = [query | {"damage": True} for query in (GROUND, CELLS, PLACE, WALK)]
        self.assertEqual(self.ask(*asking), [answer | {"damage": []} for answer in self.ask(GROUND, CELLS, PLACE, WALK)])

        pair = EditedPair(HAMLET)
        pair.cell[0x7F7F0105] = pair.cell[0x7F7F0105][:20]
        answers = self.json_lines("datprobe", "batch", "--dats", pair.write(self.folder), "-", stdin=lines(WALK, *asking),
                                  status=1)
        self.assertNotIn("damage", answers[0])
        for query, answer in zip(asking, answers[1:], strict=True):
            self.check_schema("query", query)
            self.check_schema("answer", answer)
            self.assertIn(("0x7F7F0105", "short_record"), [(fault["record"], fault["cause"]) for fault in answer["damage"]])

    def test_a_query_that_damage_refuses_says_so_if_asked(self):
        pair = EditedPair(HAMLET)
        pair.cell[0x7F7FFFFF] = pair.cell[0x7F7FFFFF][:20]
        asked, plain, unreadable = self.json_lines("datprobe", "batch", "--dats", pair.write(self.folder), "-", status=1,
                                                   stdin=lines(WALK | {"damage": True}, WALK, "{"))
        self.check_schema("answer", asked)
        self.assertEqual(asked["cause"], "missing_record")
        self.assertIn(("0x7F7FFFFF", "short_record"), [(fault["record"], fault["cause"]) for fault in asked["damage"]])
        self.assertEqual((set(plain), set(unreadable)), ({"error", "cause", "line"},) * 2)

    def test_a_key_named_damage_may_still_be_the_callers_own(self):
        self.assertEqual(self.ask(*(GROUND | {"damage": own} for own in (12, "true", [], None))), self.ask(GROUND) * 4)

    def test_the_encoding_and_blank_lines_change_nothing(self):
        text = "\n" + lines(GROUND, "", WALK).rstrip()
        for encoding in ("utf-8-sig", "utf-16"):
            (self.folder / "queries.jsonl").write_text(text, encoding=encoding, newline="\r\n")
            self.assertEqual(self.json_lines("datprobe", "batch", "--demo", "queries.jsonl"), self.ask(GROUND, WALK))

    def test_a_file_of_expected_cases_can_be_given_as_it_is(self):
        answers = self.tool("datprobe", "batch", "--demo", HAMLET / "queries.jsonl.zst").stdout.splitlines()
        self.assertEqual(len(answers), 3410)
        for answer in answers[::40]:
            self.check_schema("answer", json.loads(answer))

    def test_queries_and_answers_fit_their_schemas(self):
        queries = [GROUND, CELLS, PLACE, PLACE | {"position": [24, 12, 98], "explain": "trace"},
                   WALK | {"objects": [POST | {"frame": {"origin": [31, 12, 98], "rotation": {"w": 1, "x": 0, "y": 0, "z": 0}}}],
                           "explain": "trace"}]
        for query, answer in zip(queries, self.ask(*queries)):
            self.check_schema("query", query)
            self.check_schema("answer", answer)


if __name__ == "__main__":
    unittest.main()
