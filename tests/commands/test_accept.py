"""An accept file takes a known fault and nothing worse, and loses no entry to a run that could not judge it."""
import json
import unittest

from harness import FAULTS, ROOT, ToolTest
from test_snapshot import as_text

SNAPSHOT = ROOT / "examples/client/faulty-snapshot.jsonl"


class Accept(ToolTest):
    def setUp(self):
        super().setUp()
        self.lines = [json.loads(line) for line in SNAPSHOT.read_text().splitlines()]
        self.known = self.folder / "known.jsonl"
        self.known.write_bytes((FAULTS / "known.jsonl").read_bytes())

    def audit(self, *options, status, text=None):
        self.tool("dataudit", "snapshot", "--demo", "-", *options, stdin=text or as_text(self.lines), status=status)

    def make_cells_worse(self):
        next(line for line in self.lines if line.get("cells") == ["0x7F7F002A"] and line["kind"] == "interior")["cells"] = []

    def test_a_written_entry_does_not_accept_a_worse_value(self):
        self.audit("--write-accept", self.known, status=1)
        for line in self.known.read_text().splitlines():
            self.check_schema("accept", json.loads(line))
        self.audit("--accept", self.known, status=0)
        self.make_cells_worse()
        self.audit("--accept", self.known, status=1)

    def test_an_entry_that_pins_nothing_accepts_any_value_until_it_is_written_again(self):
        sound = as_text(self.lines)
        self.make_cells_worse()
        self.audit("--accept", self.known, status=0)
        self.audit("--accept", self.known, "--write-accept", self.known, status=0, text=sound)
        self.assertEqual(self.known.read_text().count("bug 12"), 5)
        self.audit("--accept", self.known, status=1)

    def test_a_shadow_that_is_stuck_for_longer_is_a_new_finding(self):
        poses = (FAULTS / "one-tick-behind.jsonl").read_text().splitlines()
        far = [json.loads(line) for line in poses if '"far"' in line]
        self.audit("--write-accept", self.known, status=1, text=as_text(far[:-3]))
        self.audit("--accept", self.known, status=0, text=as_text(far[:-5]))
        self.audit("--accept", self.known, status=1, text=as_text(far))

    def test_incomplete_input_prunes_nothing(self):
        before = self.known.read_text()
        without_cells = as_text({key: value for key, value in line.items() if key != "cells"} for line in self.lines)
        for text in ((FAULTS / "cut-off.jsonl").read_text(), without_cells):
            self.known.write_text(before)
            self.audit("--accept", self.known, "--write-accept", self.known, status=0, text=text)
            self.assertEqual(self.known.read_text().count("bug 12"), 5)

    def test_a_run_that_could_not_have_found_it_prunes_no_entry(self):
        self.lines += [json.loads(line) for line in (FAULTS / "one-tick-behind.jsonl").read_text().splitlines()]
        self.audit("--write-accept", self.known, status=1)
        before, rewrite = self.known.read_text(), ("--accept", self.known, "--write-accept", self.known)
        for audit in ("shapes", "registration"):
            self.tool("dataudit", audit, "--demo", "--all", *rewrite)
            self.assertEqual(self.known.read_text(), before)

        faithful = self.json_lines("datfixture", "snapshot", "--demo", "--landblock", "7F7F")
        indoors = [line | ({"kinds": ["interior"]} if line["type"] == "landblock" else {}) for line in faithful
                   if line["type"] == "landblock" or line.get("kind") == "interior"]
        self.audit(*rewrite, status=0, text=as_text(indoors))
        self.assertEqual(sorted(json.loads(line)["kind"] for line in self.known.read_text().splitlines()),
                         ["missing_object", "shadow_stuck", "stale_frame"])

    def test_a_misspelt_kind_is_named_and_kept(self):
        self.known.write_text('{"label":"x","kind":"wrong_cels"}\n')
        done = self.tool("dataudit", "snapshot", "--demo", SNAPSHOT, "--accept", self.known, "--write-accept", self.known,
                         status=1)
        self.assertIn("no finding has its kind", done.stdout)
        self.assertIn('"wrong_cels"', self.known.read_text())

    def test_a_whole_input_prunes_what_is_mended(self):
        faithful = self.tool("datfixture", "snapshot", "--demo", "--all").stdout
        self.audit("--accept", self.known, "--write-accept", self.known, status=0, text=faithful)
        self.assertEqual(self.known.read_text(), "")


if __name__ == "__main__":
    unittest.main()
