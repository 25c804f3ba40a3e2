"""Every report says what it judged, and none turns clean without saying what it no longer judges."""
import json
import random
import re
import unittest

from harness import FAULTS, HAMLET, ROOT, ToolTest
from test_snapshot import as_text

SNAPSHOT = ROOT / "examples/client/faulty-snapshot.jsonl"
LOG = ROOT / "examples/client/faulty-log.txt"
CAPTURE = ROOT / "examples/probe/capture.jsonl"


def parsed(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def left_alone(report):
    return {item["what"]: item["count"] for item in report["summary"]["judged"]["left_alone"]}


def pascal_case(key):
    return "".join(word[:1].upper() + word[1:] for word in key.split("_"))


def renamed(value, rename):
    if isinstance(value, dict):
        return {rename(key): renamed(item, rename) for key, item in value.items()}
    return [renamed(item, rename) for item in value] if isinstance(value, list) else value


def keys_in(value):
    """Each object in it, with each of its keys."""
    if isinstance(value, dict):
        yield from ((value, key) for key in value)
    if isinstance(value, (dict, list)):
        for item in value.values() if isinstance(value, dict) else value:
            yield from keys_in(item)


class Reports(ToolTest):
    def test_each_report_says_what_it_judged_in_text_and_json(self):
        commands = [("dataudit", "shapes", "--all"), ("dataudit", "registration", "--all"),
                    ("dataudit", "shapes", "--all", "--rules", "openac"), ("dataudit", "snapshot", SNAPSHOT),
                    ("dataudit", "rebase", "--landblock", "7F7E", "--stored-at", "7F7E", "--used-at", "807E"),
                    ("dataudit", "log", LOG), ("datprobe", "replay", CAPTURE), ("datcheck",),
                    ("datprobe", "at", "--places", ROOT / "examples/probe/spawns.txt")]
        for command in [(*command, "--demo") for command in commands] + [("datdiff", HAMLET, HAMLET)]:
            with self.subTest(command[:2]):
                self.assertRegex(self.tool(*command, status=(0, 1)).stdout, r"(?m)^Judged: .*\d")
                judged = self.json(*command, "--json", status=(0, 1))["summary"]["judged"]
                self.assertTrue(any(type(count) is int and count > 0 for count in judged.values()))

    def test_a_key_in_another_case_is_read_and_an_unknown_one_is_named(self):
        report = self.json("dataudit", "snapshot", "--demo", "--json", FAULTS / "misspelt-snapshot.jsonl", status=1)
        self.check_schema("snapshot-audit", report)
        self.assertEqual([finding["kind"] for finding in report["findings"]], ["wrong_shape"])
        judged = report["summary"]["judged"]
        self.assertEqual((judged["shapes"], judged["cells"], left_alone(report)["cells"]), (2, 0, 2))
        self.assertEqual(judged["unknown_keys"], [{"key": "cell_ids", "count": 2, "nearest": "cells"}])

    def test_a_snapshot_as_c_sharp_writes_it_is_read(self):
        report = self.json("dataudit", "snapshot", "--demo", "--json", FAULTS / "pascal.jsonl", status=1)
        self.assertEqual((report["summary"]["judged"]["shapes"], report["summary"]["judged"]["whole"]), (1, True))

    def test_a_query_is_read_whatever_the_case_of_its_keys(self):
        first, second = self.json_lines("datprobe", "batch", "--demo", "--strict", FAULTS / "misspelt-queries.jsonl")
        self.assertEqual(first, second)
        self.assertTrue(first["steps"][0]["hit_objects"])

    def test_an_unknown_key_of_a_query_is_named_once_and_fails_a_strict_run(self):
        queries = as_text([{"op": "place", "cell": "0x7F7F0009", "position": [30, 12, 98.5], "objcts": []}] * 3)
        self.assertEqual(self.tool("datprobe", "batch", "--demo", "-", stdin=queries).stderr.count("objcts"), 1)
        done = self.tool("datprobe", "batch", "--demo", "--strict", "-", stdin=queries, status=1)
        self.assertIn('"objcts" (3 times); the nearest known one is "objects"', done.stderr)

    def test_nothing_to_judge_is_status_2(self):
        for text in ('{"type":"landblock","landblock":"0x1234"}\n', '{"type":"landblock","landblock":"0x7F7F"}\n{"type":"obj',
                     as_text([{"type": "object", "id": 1, "landblock": "0x7F7F", "model": 7, "shapes": [],
                               "frame": {"origin": [1, 2, 3], "rotation": {"w": 1, "x": 0, "y": 0, "z": 0}}}])):
            self.assertIn("nothing to judge", self.tool("dataudit", "snapshot", "--demo", "-", stdin=text, status=2).stderr)
        self.tool("dataudit", "log", "--demo", "-", status=2,
                  stdin="[cell-transit] 0x00000000 -> 0x12340002 pos=(10.0,30.0,97.565) reason=teleport\n")
        self.tool("datprobe", "batch", "--demo", "--strict", "-", status=1)

    def test_a_misplaced_object_and_a_narrowed_landblock_say_what_they_hide(self):
        lines = self.json_lines("datfixture", "snapshot", "--demo", "--landblock", "7F7F")
        lines = [line for line in lines if line.get("kind") != "building"]
        next(line for line in lines if line["type"] == "landblock")["kinds"] = ["static", "interior", "scenery"]
        next(line for line in lines if line.get("cells"))["frame"]["origin"][0] += 1
        report = self.json("dataudit", "snapshot", "--demo", "--json", "-", stdin=as_text(lines), status=1)
        self.assertEqual(left_alone(report), {"misplaced_shapes": 1, "misplaced_cells": 1})
        self.assertEqual(report["summary"]["judged"]["expected_objects"], 42)

    def test_two_records_on_one_line_of_a_log_are_not_taken_for_one(self):
        first, second = [line for line in LOG.read_text().splitlines() if "[entity-source]" in line][:2]
        report = self.json("dataudit", "log", "--demo", "--json", "-", stdin=f"{first}\n{first}{second}\n", status=1)
        self.assertEqual(left_alone(report)["unreadable_lines"], 1)

    def test_strict_fails_only_a_run_that_left_something_unjudged(self):
        lines = self.json_lines("datfixture", "snapshot", "--demo", "--all")
        self.tool("dataudit", "snapshot", "--demo", "--strict", "-", stdin=as_text(lines))
        del next(line for line in lines if line.get("cells"))["cells"]
        self.tool("dataudit", "snapshot", "--demo", "-", stdin=as_text(lines))
        self.assertIn("--strict", self.tool("dataudit", "snapshot", "--demo", "--strict", "-", stdin=as_text(lines),
                                            status=1).stderr)

    def test_what_a_capture_leaves_out_is_not_judged(self):
        command = ("datprobe", "replay", "--demo", FAULTS / "capture-without-normals.jsonl")
        report = self.json(*command, "--json")
        self.assertEqual((report["differences"], list(left_alone(report).values())), ([], [14]))
        self.tool(*command, "--strict", status=1)

    def test_a_census_of_models_claims_no_place_that_it_did_not_look_for(self):
        self.assertNotIn("not placed", self.tool("dataudit", "shapes", "--demo", "--models").stdout)


class Mangled(ToolTest):
    """Seeded. A finding that goes must be paid for by something that the report now says it did not judge."""

    def verdict(self, command, lines):
        done = self.tool(*command, "--demo", "--json", "-", stdin=as_text(lines), status=(0, 1, 2))
        if done.returncode == 2:
            return None
        report = json.loads(done.stdout)
        faults = report.get("differences") or [item for item in report.get("findings", []) if item["severity"] != "note"]
        return len(faults), report["summary"]["judged"]

    def check_mangled(self, command, sound, mangled):
        faults, judged = sound
        if (after := self.verdict(command, mangled)) is None or after[0] >= faults:
            return
        unsaid = {key: judged[key] for key in ("left_alone", "unknown_keys")}
        self.assertNotEqual({key: after[1][key] for key in unsaid}, unsaid, as_text(mangled))
        self.assertFalse(after[1]["whole"])

    def inputs(self):
        return [(("dataudit", "snapshot"), SNAPSHOT), (("dataudit", "snapshot"), FAULTS / "misspelt-snapshot.jsonl"),
                (("datprobe", "replay"), CAPTURE), (("datprobe", "replay"), FAULTS / "no-step-up.jsonl")]

    def test_the_case_of_keys_changes_nothing(self):
        for command, path in self.inputs():
            sound = self.verdict(command, parsed(path))
            self.assertGreater(sound[0], 0)
            for rename in (pascal_case, str.upper, str.lower, lambda key: re.sub("([a-z])([A-Z])", r"\1_\2", key)):
                faults, judged = self.verdict(command, renamed(parsed(path), rename))
                self.assertEqual((faults, judged | {"unknown_keys": []}), (sound[0], sound[1] | {"unknown_keys": []}))

    def test_keys_misspelt_or_dropped_in_one_place_or_in_all(self):
        chance = random.Random(12)
        for command, path in self.inputs():
            sound = self.verdict(command, parsed(path))
            for key in sorted({key for _, key in keys_in(parsed(path))}):
                for everywhere in (False, True):
                    lines = parsed(path)
                    holders = [holder for holder, name in keys_in(lines) if name == key]
                    at = chance.randrange(len(key))
                    misspelt = chance.choice([None, key[:at] + "q" + key[at + 1:], key + "_list"])
                    for holder in holders if everywhere else [chance.choice(holders)]:
                        value = holder.pop(key)
                        if misspelt:
                            holder[misspelt] = value
                    with self.subTest(path=path.name, key=key, misspelt=misspelt, everywhere=everywhere):
                        self.check_mangled(command, sound, lines)

    def test_lines_cut_short(self):
        chance = random.Random(13)
        for command, path in [*self.inputs(), (("dataudit", "log"), LOG)]:
            whole = path.read_text().splitlines()
            sound = self.verdict(command, whole)
            for index, line in enumerate(whole):
                cut = line[:chance.randrange(1, max(len(line), 2))]
                with self.subTest(path=path.name, line=index + 1, cut=cut):
                    self.check_mangled(command, sound, [*whole[:index], cut, *whole[index + 1:]])


if __name__ == "__main__":
    unittest.main()
