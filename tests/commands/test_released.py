"""What users stored with each release still opens, and its options and JSON keys are still there (tests/released)."""
import json
import re
import shutil
import sys
import unittest
import zlib

import schemas
from harness import HAMLET, ROOT, ToolTest

RELEASED = ROOT / "tests/released"
sys.path += [str(RELEASED), str(ROOT / "tests/conformance")]

import conform  # noqa: E402
import store  # noqa: E402

# Words for people, which may improve.
PROSE = {"message", "does", "effect", "program", "leaves_out"}


def without_prose(node):
    return {key: value for key, value in node.items() if key not in PROSE}


class Release:
    """The tests of one folder. Each works on a copy of it."""

    def setUp(self):
        super().setUp()
        shutil.copytree(self.stored, self.folder, dirs_exist_ok=True)

    def lines(self, name):
        lines = (self.stored / name).read_text(encoding="utf-8").splitlines()
        self.assertTrue(lines, name)
        return lines

    def document(self, name):
        return json.loads("\n".join(self.lines(name)), object_hook=without_prose)

    def documents(self, name):
        return [json.loads(line) for line in self.lines(name)]

    def assert_holds(self, stored, today):
        """Today's has every key of the stored, with the same value. It may have more."""
        self.assertIsNone(conform.difference(stored, today, conform.same_f32))

    def test_each_cut_opens_whole_and_has_the_records_of_its_source(self):
        def entries(dats):
            listed = self.json_lines("datls", "--entries", "--crc32", "--json", "--dats", dats)
            return {(entry["dat"], entry["id"], entry["crc32"]) for entry in listed}

        source, records = entries(HAMLET), self.tool("datdump", "--records", "--dats", HAMLET).stdout.splitlines()
        for cut in ("cut", "walk"):
            with self.subTest(cut):
                manifest, kept = self.document(f"{cut}/manifest.json"), entries(cut)
                self.check_schema("cut", manifest)
                for file in manifest["files"]:
                    self.assertEqual(zlib.crc32((self.folder / cut / file["name"]).read_bytes()), int(file["crc32"], 16))
                self.assertEqual(len(kept), sum(file["records"] for file in manifest["files"]))
                self.assertEqual(kept - source, set())
                self.assertEqual(self.json("datcheck", "--json", "--dats", cut)["verdict"], "partial")
                read = self.tool("datdump", "--records", "--dats", cut).stdout.splitlines()
                self.assertEqual(len(read), len(kept) - 2)  # The iteration records are no physics records.
                self.assertLessEqual(set(read), set(records))

    def test_the_cut_builds_its_landblock_as_another_program_did(self):
        [name] = self.document("cut/manifest.json")["selection"]["landblocks"]
        [expected] = [block for block in conform.read_lines(HAMLET / "landblocks.jsonl.zst") if block["landblock"] == name]
        self.assertTrue(expected["objects"])
        built = self.json("datdump", "--landblock", name, "--dats", "cut")
        self.assertEqual([(case, wrong) for case, wrong in conform.compare_landblock(expected, built) if wrong], [])

    def test_the_command_in_a_manifest_still_runs_and_may_replace_its_cut(self):
        for cut in ("cut", "walk"):
            with self.subTest(cut):
                stored = self.document(f"{cut}/manifest.json")
                self.tool(*stored["command"], "-o", cut)
                for file in stored["files"]:  # A later writer may lay the records out differently.
                    del file["size"], file["crc32"]
                self.assert_holds(stored, json.loads((self.folder / cut / "manifest.json").read_bytes()))
        for name in ("walk/query.jsonl", "walk/answer.jsonl", "walk/geometry.json"):
            self.assert_holds(self.document(name), json.loads((self.folder / name).read_bytes()))

    def test_the_walk_gets_its_stored_answer(self):
        done = self.tool("datprobe", "batch", "walk/query.jsonl", "--dats", "walk")
        self.assertEqual(done.stderr, "")
        self.assert_holds(self.document("walk/answer.jsonl"), json.loads(done.stdout))

    def test_the_snapshot_gives_its_stored_findings(self):
        report = self.json("dataudit", "snapshot", "--demo", "--json", "snapshot.jsonl", status=1)
        self.assertEqual(report["summary"]["lines"], len(self.lines("snapshot.jsonl")))
        self.assert_holds(self.document("findings.json"), report)

    def test_each_entry_of_the_accept_file_accepts_its_finding(self):
        report = self.json("dataudit", "snapshot", "--demo", "--json", "snapshot.jsonl", "--accept", "accept.jsonl")
        self.assertEqual([(finding["accepted"], finding["kind"], finding["model"]) for finding in report["findings"]],
                         [(entry["label"], entry["kind"], entry["model"]) for entry in self.documents("accept.jsonl")])

    def test_the_rule_file_describes_the_same_client(self):
        snapshot = self.json_lines("datfixture", "snapshot", "--demo", *store.SNAPSHOT, "--rules", "client.json")
        self.assert_holds(self.documents("snapshot.jsonl"), snapshot)

    def test_each_rule_and_profile_is_still_known(self):
        stored, today = self.document("rules.json"), self.json("dataudit", "rules", "--json")
        for table in ("rules", "profiles"):
            named = {row["name"]: row for row in today[table]}
            for row in stored[table]:
                with self.subTest(row["name"]):
                    self.assert_holds(row, named.get(row["name"]))

    def test_each_stored_input_fits_todays_schema(self):
        self.check_schema("client-rules", self.document("client.json"))
        for schema, name in (("accept", "accept.jsonl"), ("query", "walk/query.jsonl"), ("snapshot", "snapshot.jsonl")):
            for line in self.documents(name):
                self.check_schema(schema, line)

    def test_each_subcommand_and_option_is_still_there(self):
        stored = self.lines("options.txt")
        today = {line for tool in stored if " " not in tool
                 for line in store.options(lambda *command: self.tool(*command, "--help").stdout, tool)}
        self.assertEqual([line for line in stored if line not in today], [])

    def test_the_dats_may_still_be_named_before_a_subcommand(self):
        """No --help lists these."""
        for command in (("dataudit", "shapes", "--landblock", "017F"), ("datfixture", "snapshot", "--landblock", "017F"),
                        ("datprobe", "at", "0x017F0102")):
            after = self.tool(*command, "--demo").stdout
            for dats in (["--demo"], ["--dats", HAMLET], ["--dat-dir", HAMLET]):
                self.assertEqual(self.tool(command[0], *dats, *command[1:]).stdout, after)

    def test_the_schemas_still_promise_each_key_and_value(self):
        today = store.promises(schemas.FOLDER)
        stored = {path: set(facts) for path, *facts in (line.split("\t") for line in self.lines("keys.tsv"))}
        self.assertEqual([path for path in stored if path not in today], [])
        self.assertEqual({path: facts - today[path] for path, facts in stored.items() if facts - today[path]}, {})

    def test_the_program_includes_each_header_that_was_installed(self):
        included = re.findall(r"^#include <(datscope/.*)>", "\n".join(self.lines("program.cpp")), re.MULTILINE)
        self.assertEqual(sorted(included), self.lines("headers.txt"))


def load_tests(loader, tests, _pattern):
    folders = sorted(RELEASED.glob("[0-9]*"))
    if not folders:
        raise FileNotFoundError(f"{RELEASED} holds no release")
    for folder in folders:
        tests.addTests(loader.loadTestsFromTestCase(type(f"Release {folder.name}", (Release, ToolTest), {"stored": folder})))
    return tests


if __name__ == "__main__":
    unittest.main()
