"""datprobe replay."""
import json
import unittest

from expected_queries import expected_queries
from harness import FAULTS, ROOT, ToolTest

CAPTURE = ROOT / "examples/probe/capture.jsonl"
LINES = CAPTURE.read_text().splitlines()


def in_world(cell, point, center):
    block = int(cell, 16) >> 16
    return {"x": point[0] + 192 * ((block >> 8) - (center >> 8)), "y": point[1] + 192 * ((block & 255) - (center & 255)),
            "z": point[2]}


def record_of(case, center):
    """The first step of an expected walk, as a faithful client with that centre would capture it."""
    start, step, offset = case["expect"]["start"], case["expect"]["steps"][0], case["query"]["offsets"][0]
    target = [at + by for at, by in zip(start["position"], offset)]
    return {"input": {"currentPos": in_world(start["cell"], start["position"], center),
                      "targetPos": in_world(start["cell"], target, center), "cellId": int(start["cell"], 16),
                      "sphereRadius": 0.48, "sphereHeight": 1.2, "stepUpHeight": 0.6, "stepDownHeight": 1.5,
                      "isOnGround": start["contact"], "moverFlags": 768},
            "result": {"position": in_world(step["cell"], step["position"], center), "cellId": int(step["cell"], 16),
                       "isOnGround": step["on_walkable"], "collisionNormalValid": step["collision_normal"] is not None,
                       "collisionNormal": step["collision_normal"]}}


def is_plain_walk(case):
    """A record without a body can tell of no server object, and of no start on ground too steep to stand on."""
    query, start, steps = case["query"], case["expect"].get("start"), case["expect"].get("steps")
    return (steps and query["mover"] == {"setup": "0x02000001"} and "objects" not in query
            and start["contact"] == start["on_walkable"] and steps[0]["result"] == "ok")


class Replay(ToolTest):
    def replay(self, lines, *options, status=(0, 1)):
        text = "".join((line if isinstance(line, str) else json.dumps(line)) + "\n" for line in lines)
        return self.json("datprobe", "replay", "--demo", "--json", "-", *options, stdin=text, status=status)

    def test_the_sample_capture_differs_at_the_post_and_at_the_bush(self):
        report = self.replay(LINES, "--trace", status=1)
        self.check_schema("replay", report)
        for line in LINES:
            self.check_schema("openac-capture", json.loads(line))
        self.assertEqual((report["center"], report["center_inferred"]), ("0x7E7F", True))
        post, bush = report["differences"]
        self.assertEqual((post["line"], bush["line"], report["summary"]["first_different_line"]), (3, 5, 3))
        self.assertEqual(post["retail"]["position"], post["start"]["position"])
        self.assertIn("0x02000006", json.dumps(post["explanation"]))
        self.assertEqual((post["could_be_server_object"], bush["could_be_server_object"]), (False, True))

    def test_a_faithful_client_has_no_differences_wherever_its_centre_moves(self):
        cases = [case for case in expected_queries() if is_plain_walk(case)]
        self.assertGreater(len(cases), 500)
        records = [record_of(case, int(case["expect"]["start"]["cell"][:6], 16) + index % 3) for index, case in enumerate(cases)]
        report = self.replay(records, "--setup", "0x02000001")
        self.assertEqual([cases[found["line"] - 1]["name"] for found in report["differences"]], [])
        self.assertEqual(report["summary"]["records"], len(cases))

        differences = self.replay(records, status=1)["differences"]
        self.assertTrue(differences and all(found["agrees_as_player"] for found in differences))

    def test_each_part_of_a_result_is_compared(self):
        changes = {"position": {"position": {"x": 329.356, "y": 77.92, "z": 98}}, "cell": {"cellId": 0x7F7F002B},
                   "on_ground": {"isOnGround": False},
                   "collision_normal": {"collisionNormalValid": True, "collisionNormal": {"x": 1, "y": 0, "z": 0}}}
        for name, change in changes.items():
            record = json.loads(LINES[0])
            record["result"] |= change
            self.assertEqual(self.replay([record], status=1)["differences"][0]["differs_in"], [name])
            self.replay([record], "--tolerance", "0.05", status=0 if name == "position" else 1)

    def test_the_bodys_sliding_normal_steers_the_move_only_while_it_slides(self):
        record = json.loads(LINES[1])
        record["bodyBefore"]["slidingNormal"] = {"x": 0, "y": -1, "z": 0}
        self.replay([record], status=0)
        record["bodyBefore"]["transientState"] |= 4
        self.assertEqual(self.replay([record], status=1)["differences"][0]["result"], "refused")

    def test_a_given_centre_is_used_and_doubted_once(self):
        self.assertFalse(self.replay(LINES[:2], "--center", "7E7F", status=0)["center_inferred"])
        done = self.tool("datprobe", "replay", "--demo", CAPTURE, "--center", "7F7F", status=1)
        self.assertEqual(done.stderr.count("fits the centre 0x7E7F"), 1)

    def test_bad_lines_are_named_and_the_rest_are_replayed(self):
        bad = [LINES[0].replace('"sphereRadius":0.48', '"sphereRadius":0'), LINES[0].replace("77.5", '"NaN"'), "{",
               LINES[0].replace("2139029548", "2847146009")]
        done = self.tool("datprobe", "replay", "--demo", "--json", "-", stdin="\n".join([*bad, "", LINES[0]]), status=1)
        causes = ("input.sphereRadius", "input.currentPos.y", "not JSON", "no cell 0xA9B40019")
        for number, (complaint, cause) in enumerate(zip(done.stderr.splitlines(), causes, strict=True), 1):
            self.assertIn(f"line {number}", complaint)
            self.assertIn(cause, complaint)
        self.assertEqual(json.loads(done.stdout)["summary"]["records"], 1)

    def test_a_last_line_cut_off_by_a_crash_is_only_a_note(self):
        for cut in (100, LINES[1].index("}") + 1):
            done = self.tool("datprobe", "replay", "--demo", "-", stdin=LINES[0] + "\n" + LINES[1][:cut])
            self.assertIn("line 2 is cut off", done.stderr)

    def test_a_file_of_another_kind_is_refused_briefly(self):
        done = self.tool("datprobe", "replay", "--demo", "-", stdin="hello\n" * 1000, status=2)
        self.assertLess(len(done.stderr.splitlines()), 25)
        self.assertIn("no record to replay", done.stderr)


class ResolveLines(ToolTest):
    """OpenAC's [resolve] lines, which have three decimals."""

    def line_of(self, record, entity=0xF4240):
        def point(at):
            return "({x:.3f},{y:.3f},{z:.3f})".format(**at)

        asked, result = record["input"], record["result"]
        hit = "yes n=({:.2f},{:.2f},{:.2f}) env".format(*result["collisionNormal"]) if result["collisionNormal"] else "no"
        return (f"12:00:01 [resolve] ent=0x{entity:08X} in={point(asked['currentPos'])} cell=0x{asked['cellId']:08X} "
                f"tgt={point(asked['targetPos'])} out={point(result['position'])} cell=0x{result['cellId']:08X} ok=True "
                f"groundedIn={asked['isOnGround']} cp={'valid' if result['isOnGround'] else 'none'} hit={hit} walkable=True\n")

    def replay(self, text, *options, status):
        report = self.json("datprobe", "replay", "--demo", "--json", "-", *options, stdin=text, status=status)
        self.check_schema("replay", report)
        return report

    def test_rounding_makes_no_difference_of_a_faithful_client(self):
        cases = [case for case in expected_queries() if is_plain_walk(case)]
        text = "Loading\n" + "".join(self.line_of(record_of(case, 0x7E7F)) for case in cases)
        report = self.replay(text, status=(0, 1))
        self.assertEqual([cases[found["line"] - 2]["name"] for found in report["differences"]], [])
        self.assertEqual(report["summary"]["records"], len(cases))

    def test_a_wrong_move_has_its_cause_and_its_mover(self):
        records = [json.loads(line) for line in (FAULTS / "no-step-up.jsonl").read_text().splitlines()]
        for record in records:
            record["result"]["collisionNormal"] = list(record["result"]["collisionNormal"].values())
        text = "".join(self.line_of(record, entity) for entity, record in enumerate(records, 1))
        self.assertEqual(self.replay(text, status=1)["summary"]["by_cause"], {"stepped_up": 3})
        self.assertEqual([found["line"] for found in self.replay(text, "--entity", "0x2", status=1)["differences"]], [2])
        cut = text.replace(" env walkable=True", "", 1)
        self.assertEqual(self.replay(cut, status=1)["summary"]["records"], 2)
        self.assertIn("datprobe replay", self.tool("dataudit", "log", "--demo", "-", stdin=text, status=2).stderr)


if __name__ == "__main__":
    unittest.main()
