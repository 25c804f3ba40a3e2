"""A cause is named only as firmly as the input allows, and in words that a client's author would use."""
import json
import unittest

from harness import FAULTS, ToolTest
from openac_log import find
from test_snapshot import SnapshotTest, as_text, object_lines, shape_lines, snapshot


def changed(value, origin=list, rotation=dict):
    """Every point and rotation in it."""
    if isinstance(value, list):
        return [changed(item, origin, rotation) for item in value]
    if not isinstance(value, dict):
        return value
    change = {"origin": origin, "base": origin, "center": origin, "rotation": rotation}
    return {key: change[key](item) if key in change else changed(item, origin, rotation) for key, item in value.items()}


MISTAKES = {
    "rotation_order": {"rotation": lambda q: dict(zip("wxyz", (q["x"], q["y"], q["z"], q["w"])))},
    "rotation_conjugated": {"rotation": lambda q: {"w": q["w"], "x": -q["x"], "y": -q["y"], "z": -q["z"]}},
    "axes_swapped": {"origin": lambda point: [point[0], point[2], point[1]]},
}


class FirstWeek(SnapshotTest):
    def kinds(self, lines):
        return [(finding["kind"], finding["departure"]) for finding in self.findings(lines, status=1)]

    def test_the_samples_each_give_one_finding(self):
        for name, kind in (("xyzw", "rotation_order"), ("furniture-in-room-frame", "furniture_in_room_frame")):
            self.assertEqual(self.kinds((FAULTS / f"{name}.jsonl").read_text().splitlines()), [(kind, None)])

    def test_each_mistake_is_one_finding_from_either_registry_and_under_a_centre(self):
        for kind, change in MISTAKES.items():
            for write in (object_lines, shape_lines):
                for center in (None, "0x807E"):
                    with self.subTest(kind, write=write.__name__, center=center):
                        self.assertEqual(self.kinds(changed(snapshot(write, center=center), **change)), [(kind, None)])

    def test_any_other_order_is_one_finding(self):
        for order in ("zyxw", "wzyx", "wxzy", "xwyz"):
            lines = changed(snapshot(object_lines), rotation=lambda q, order=order: dict(zip("wxyz", map(q.get, order))))
            self.assertEqual(self.kinds(lines), [("rotation_order", None)])

    def test_a_mistake_does_not_hide_another_fault(self):
        lines = snapshot(object_lines, instead_of=find(kind="static", shape_source="bsp"))
        kinds = [kind for kind, _ in self.kinds(changed(lines, **MISTAKES["rotation_conjugated"]))]
        self.assertEqual(sorted(kinds), ["missing_object", "rotation_conjugated"])

    def test_one_object_turned_the_other_way_is_no_general_mistake(self):
        post = find(kind="static", model="0x02000006")
        planted = changed(post, **MISTAKES["rotation_conjugated"])
        self.only_finding(snapshot(object_lines, post, [planted]), "misplaced")


class Departures(SnapshotTest):
    def test_a_departure_is_named_only_while_no_line_speaks_against_it(self):
        dump = ("datfixture", "snapshot", "--demo", "--all")
        faulty, faithful = self.json_lines(*dump, "--rules", "spheres_as_cylinders"), self.json_lines(*dump)
        self.assertEqual({(f["departure"], f.get("like")) for f in self.findings(faulty)}, {("spheres_as_cylinders", None)})

        mended = next(index for index, line in enumerate(faulty) if line != faithful[index])
        faulty[mended] = faithful[mended]
        self.assertEqual({(f["departure"], f["like"]) for f in self.findings(faulty)}, {(None, "spheres_as_cylinders")})
        done = self.tool("dataudit", "snapshot", "--demo", "-", "--write-accept", "known", stdin=as_text(faulty), status=1)
        self.assertIn("only like spheres_as_cylinders", done.stdout)
        self.assertNotIn("spheres_as_cylinders", (self.folder / "known").read_text())

    def test_a_shadow_that_follows_one_sample_behind_lags_and_is_not_stuck(self):
        path = FAULTS / "one-tick-behind.jsonl"
        findings = {finding["id"]: finding for finding in self.findings(path.read_text().splitlines())}
        running = findings["running-one-tick-behind"]
        self.assertEqual((running["kind"], round(running["duration_ms"]), findings["far"]["kind"]),
                         ("shadow_lag", 33, "shadow_stuck"))
        self.assertRegex(self.tool("dataudit", "snapshot", "--demo", path, status=1).stdout, r"body: at .*\n +shadow: at")

    def test_a_wrong_shape_says_what_differs(self):
        [finding] = self.findings((FAULTS / "misspelt-snapshot.jsonl").read_text().splitlines())
        self.assertEqual(finding["differences"], ["cylsphere 0 has radius 0.9 instead of 0.45"])

    def test_a_rule_of_the_other_audit_points_there(self):
        for audit, rule, other in (("shapes", "interior_statics_outdoors", "registration"),
                                   ("registration", "spheres_as_cylinders", "shapes")):
            done = self.tool("dataudit", audit, "--demo", "--landblock", "7F7F", "--rules", rule, status=(0, 1))
            self.assertIn(f"dataudit {other}", done.stdout)


class Replays(ToolTest):
    def test_the_cause_is_why_retail_differs_from_the_client(self):
        report = self.json("datprobe", "replay", "--demo", "--json", FAULTS / "no-step-up.jsonl", status=1)
        self.check_schema("replay", report)
        self.assertEqual([found["cause"] for found in report["differences"]], ["stepped_up"] * 3)
        self.assertEqual(report["summary"]["by_cause"], {"stepped_up": 3})

    def causes(self, record):
        report = self.json("datprobe", "replay", "--demo", "--json", "-", stdin=as_text([record]), status=1)
        return list(report["summary"]["by_cause"])

    def test_a_client_that_stops_in_the_open_met_something_and_one_that_overshoots_did_not(self):
        record = json.loads((FAULTS / "capture-without-normals.jsonl").read_text().splitlines()[0])
        start = {"x": 60, "y": 132, "z": 98.005}
        record["input"] |= {"currentPos": start, "targetPos": start | {"x": 60.4}, "cellId": 0x7F7F0016}
        for x, cause in ((60, "client_obstacle"), (61, "unknown")):
            record["result"] |= {"position": start | {"x": x}, "cellId": 0x7F7F0016}
            self.assertEqual(self.causes(record), [cause])

    def test_a_client_that_is_on_top_of_the_step_did_step_up(self):
        record = json.loads((FAULTS / "no-step-up.jsonl").read_text().splitlines()[0])
        record["result"]["position"] = {"x": 138.31, "y": 127.69, "z": 98.4}
        self.assertEqual(self.causes(record), ["unknown"])


class Unreadable(ToolTest):
    def test_each_is_refused_with_its_real_cause(self):
        for command, name, cause in (("log", "log.gz", "gzip"), ("log", "wrapped.log", "console's width"),
                                     ("snapshot", "cp1252.jsonl", "not UTF-8"), ("snapshot", "pretty.json", "several lines")):
            self.assertIn(cause, self.tool("dataudit", command, "--demo", FAULTS / name, status=2).stderr)

    def test_wrapped_lines_prove_no_absence(self):
        text = (FAULTS / "wrapped.log").read_text() + (FAULTS / "coloured-tags.log").read_text()
        findings = self.json("dataudit", "log", "--demo", "--json", "--complete", "-", stdin=text, status=1)["findings"]
        self.assertEqual({finding["kind"] for finding in findings if finding["severity"] == "error"}, {"phantom_shape"})

    def test_a_second_encoding_is_a_warning_with_its_line(self):
        [finding] = self.json("dataudit", "log", "--demo", "--json", FAULTS / "utf8-then-utf16.log", status=1)["findings"]
        self.assertEqual((finding["severity"], finding["line"]), ("warning", 2))
        self.assertIn("another encoding", finding["message"])

    def test_ids_of_zero_give_a_report_that_fits_the_schema(self):
        report = self.json("dataudit", "snapshot", "--demo", "--json", FAULTS / "zero-ids.jsonl", status=1)
        self.check_schema("snapshot-audit", report)

    def test_no_label_or_file_name_acts_on_the_terminal(self):
        name = "a\x1b[31m\u202e.jsonl"
        (self.folder / name).write_bytes((FAULTS / "control-characters.jsonl").read_bytes())
        for path, options in ((name, []), (name, ["--json"]), (name + "x", [])):
            done = self.tool("dataudit", "snapshot", "--demo", path, *options, status=(1, 2))
            self.assertNotRegex(done.stdout + done.stderr, "[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e]")


if __name__ == "__main__":
    unittest.main()
