"""dataudit spawns. The conformance suite has the findings of each planted instance."""
import json
import shutil
import unittest
from pathlib import Path

from served import (CHEST_WEENIE, CRATE_WEENIE, DATS, DOOR_WEENIE, PERSON_WEENIE, SERVED, SERVER, WORLD, ServedTest, instance,
                    weenie)

NEW = 0x77F7F800
CHEST_SETUP, CRATE_SETUP, HOOK, STORAGE = 0x0200000F, 0x02000017, 56, 57


class Spawns(ServedTest):
    def audit(self, *more, status=1):
        return self.json("dataudit", "spawns", "--json", *more, status=status)

    def kinds_of_new(self, *statements):
        """For each instance that they add."""
        report = self.audit(*WORLD, *self.layer(*statements), "--list")
        return [row["findings"] for row in report["instances"] if NEW <= int(row["guid"], 16) < NEW + 0x100]

    def test_each_finding_has_its_instance_its_row_and_a_place(self):
        report = self.audit(*WORLD, "--list")
        self.check_schema("spawns-audit", report)
        self.assertEqual(len(report["summary"]["by_finding"]), 15)
        for finding in report["findings"]:
            lines = Path(finding["file"]).read_text(encoding="utf-8-sig").splitlines()
            self.assertIn(finding["guid"], lines[finding["line"] - 1])
            self.assertTrue(finding["teleloc"].startswith("@teleloc 0x"))

    def test_the_text_fits_two_screens_and_shows_every_error_and_warning(self):
        text = self.tool("dataudit", "spawns", *WORLD, status=1).stdout
        self.assertLessEqual(text.count("\n"), 100)
        for finding in self.audit(*WORLD)["findings"]:
            self.assertTrue(finding["severity"] == "note" or f"\n{finding['kind']}: " in text, finding["kind"])

    def test_the_number_of_jobs_changes_no_byte(self):
        self.assertEqual(self.audit(*WORLD, "--list", "-j", 1), self.audit(*WORLD, "--list", "-j", 3))

    def test_without_dats_only_the_rows_are_judged(self):
        report = self.audit(*SERVER, "--no-dats", "--strict", "--list")
        self.check_schema("spawns-audit", report)
        self.assertEqual(set(report["summary"]["by_finding"]), {"duplicate_key", "missing_weenie", "orphan", "dangling_link",
                                                                "guid_range", "bad_rotation", "duplicate"})
        self.assertEqual(report["summary"]["judged"]["places"], 0)

    def test_a_landblock_that_the_dats_lack_is_not_held_against_its_instances(self):
        elsewhere = self.layer(instance(0x7A9B4000, CHEST_WEENIE, 0xA9B40100),
                               instance(0x77E7E000, CHEST_WEENIE, 0x7E7E0000, (-20, 5, 98)))
        report = self.audit(*WORLD, *elsewhere, "--landblock", "A9B4", "--landblock", "7E7E", status=0)
        self.assertEqual(report["findings"], [])
        self.assertEqual([(item["what"], item["count"]) for item in report["summary"]["judged"]["left_alone"]],
                         [("absent_landblocks", 2)])

    def test_a_thing_on_another_of_the_servers_does_not_float(self):
        box = weenie(1, CRATE_SETUP, state=0x18)
        on_top = instance(NEW + 1, CHEST_WEENIE, origin=(60, 132, 101))
        self.assertEqual(self.kinds_of_new(on_top), [["floating"]])
        below = self.json("datprobe", "at", *WORLD, *self.layer(box, instance(NEW, 1)), "0x7F7F0016 60 132 110",
                          "--json")["below"]
        on_top = instance(NEW + 1, CHEST_WEENIE, origin=(60, 132, below[0]["point"][2] + 0.01))
        self.assertGreater(below[0]["point"][2], 98.6)
        self.assertEqual(self.kinds_of_new(box, instance(NEW, 1), on_top), [[], []])

    def test_things_that_float_do_not_hold_each_other_up(self):
        crates = [instance(NEW + number, 1, origin=(60 + number / 10, 132, 103)) for number in range(3)]
        self.assertEqual(self.kinds_of_new(weenie(1, CRATE_SETUP), *crates), [["floating"]] * 3)

    def test_a_parent_without_room_names_the_children_that_it_loses(self):
        link = "INSERT INTO landblock_instance_link (parent_GUID, child_GUID) VALUES (0x7017F019, 0x7017F800);"
        mine = self.layer(instance(0x7017F800, CHEST_WEENIE, 0x017F0102, (80, -60, 0.005), child=True), link)
        giant = next(found for found in self.audit(*WORLD, *mine)["findings"] if found["kind"] == "no_room")
        self.assertIn("its linked child 0x7017F800 is lost with it", giant["why"])

    def test_stray_apostrophes_in_a_skipped_table_hide_no_row_silently(self):
        row = "INSERT INTO quest (a, b) VALUES (1, '{}');\n"
        for statement, found in ((row.format("Ulf's chest"), [("unreadable_line", 1)]),
                                 (row.format("the guards' room"), [("unreadable_line", 1)]),
                                 ("UPDATE quest SET message='x'WHERE name='a';\n", [])):
            report = self.audit(*SERVER, *self.layer(statement, instance(NEW, CHEST_WEENIE), statement), "--no-dats")
            self.assertEqual([(each["kind"], each["line"]) for each in report["findings"] if each["file"] == "mine.sql"], found)

    def test_hooks_and_storage_are_not_placed(self):
        buried = [weenie(kind, CHEST_SETUP, kind) + instance(NEW + kind, kind, origin=(60, 132, 97.6))
                  for kind in (1, HOOK, STORAGE)]
        self.assertEqual(self.kinds_of_new(*buried), [["displaced"], [], []])

    def test_a_conditional_instance_is_tried_too(self):
        link = f"INSERT INTO landblock_instance_link (parent_GUID, child_GUID) VALUES (0x77F7F02D, {NEW});"
        self.assertEqual(self.kinds_of_new(instance(NEW, PERSON_WEENIE, origin=(60, 132, 97), child=True), link), [["displaced"]])

    def test_a_thing_that_a_player_can_pass_blocks_no_doorway(self):
        crate = next(row for row in self.audit(*WORLD, "--list")["instances"] if row["wcid"] == CRATE_WEENIE)
        place = (int(crate["stated_cell"], 16), crate["frame"]["origin"], [crate["frame"]["rotation"][key] for key in "wxyz"])
        gone = f"DELETE FROM landblock_instance WHERE guid = {crate['guid']};"
        for shape, kinds in ({}, ["blocks_doorway"]), ({"scale": 0.2}, []), ({"state": 0x41C}, []):
            self.assertEqual(self.kinds_of_new(gone, weenie(1, CRATE_SETUP, **shape), instance(NEW, 1, *place)), [kinds])

    def test_absurd_values_are_counted_or_found_and_never_fatal(self):
        rows = [weenie(wcid, CHEST_SETUP, scale=scale) + instance(NEW + wcid, wcid)
                for wcid, scale in ((1, -1), (2, 1e30), (3, 0.002))]
        rows += [instance(NEW + 4, CHEST_WEENIE, origin=(3e38, 0, 0)), instance(NEW + 5, CHEST_WEENIE, 0x7F7F0050),
                 instance(NEW + 6, CHEST_WEENIE, origin=(60, 132, 3e38)), instance(0xFFFFFFFF, CHEST_WEENIE, 0xFFFFFFFF)]
        self.assertEqual(self.kinds_of_new(*rows), [[], [], [], ["no_cell"], ["no_cell"], []])
        left = self.audit(*WORLD, *self.layer(*rows))["summary"]["judged"]["left_alone"]
        self.assertEqual([(item["what"], item["count"]) for item in left], [("refused_bodies", 4)])
        self.tool("datdump", *WORLD, *self.layer(*rows), "--all")

    def test_a_statement_that_is_not_followed_is_named_and_the_rest_is_read(self):
        mine = self.layer("UPDATE landblock_instance SET origin_Z = 0;\n", instance(NEW, CHEST_WEENIE),
                          "\nINSERT INTO weenie VALUES (5, 'cut")
        report = self.audit(*SERVER, *mine, "--no-dats")
        self.check_schema("spawns-audit", report)
        self.assertEqual([(found["kind"], found["line"]) for found in report["findings"] if found["file"] == "mine.sql"],
                         [("unsupported", 1), ("unreadable_line", 4)])
        self.assertEqual(report["summary"]["rows"]["landblock_instance"], 62)
        self.assertFalse(report["summary"]["judged"]["whole"])
        self.assertRegex(self.tool("datdump", *WORLD, *mine, "--landblock", "017F", status=1).stderr,
                         "mine.sql line 1.*\n.*mine.sql line 4")

    def test_data_without_weenies_or_instances_says_what_to_add(self):
        for statements, lack in ((instance(NEW, 1), "no weenies, so"), (weenie(1, CHEST_SETUP), "no instances, so"),
                                 ("", "and no")):
            complaint = self.tool("dataudit", "spawns", "--no-dats", *self.layer(statements), status=2).stderr
            self.assertRegex(complaint, lack + ".*--server ACE-World.sql --server MINE")
        mine = self.layer(weenie(1, CHEST_SETUP), instance(NEW, DOOR_WEENIE))
        self.assertIn("give the world's dump", self.tool("dataudit", "spawns", "--no-dats", *mine, status=1).stderr)

    def test_the_repairs_mend_what_they_claim_and_keep_the_links(self):
        name = r"x\n; DROP TABLE weenie; */ --"
        link = f"INSERT INTO landblock_instance_link (parent_GUID, child_GUID) VALUES ({NEW}, {NEW + 1});"
        mine = self.layer(weenie(1, CHEST_SETUP, name=name), instance(NEW, 1, angles=(0, 0, 0, 0)),
                          instance(NEW + 1, CHEST_WEENIE, origin=(64, 132, 98.005), child=True), link)
        before = self.audit(*WORLD, *mine, "--list", "--write-repairs", "mend.sql")
        after = self.audit(*WORLD, *mine, "--list", "--server", "mend.sql")
        mended = {"wrong_cell": 2, "bad_rotation": 2}
        self.assertEqual(before["summary"]["by_finding"], after["summary"]["by_finding"] | mended)
        self.assertFalse(mended.keys() & after["summary"]["by_finding"].keys())
        self.assertEqual(before["summary"]["rows"], after["summary"]["rows"])
        for old, new in zip(before["instances"], after["instances"], strict=True):
            self.assertEqual([old.get(key) for key in ("spawn", "cell", "children")],
                             [new.get(key) for key in ("spawn", "cell", "children")])
            self.assertEqual(old["frame"]["origin"], new["frame"]["origin"])
        self.assertTrue(all(line.startswith("-- ") for line in (self.folder / "mend.sql").read_text().splitlines()
                            if "DROP" in line))

    def test_no_output_replaces_a_file_that_is_read(self):
        shutil.copytree(SERVED / "sql", self.folder / "sql")
        inside = self.folder / "sql/3-custom/changes.sql"
        for server in "sql", inside:
            for option in "--write-repairs", "-o", "--write-accept":
                done = self.tool("dataudit", "spawns", *DATS, *SERVER, "--server", server, option, inside, status=2)
                self.assertIn("the same file", done.stderr)
        self.assertEqual(inside.read_bytes(), (SERVED / "sql/3-custom/changes.sql").read_bytes())

    def test_accepted_findings_pass_and_a_new_one_does_not(self):
        self.audit(*WORLD, "--write-accept", "known.jsonl")
        self.audit(*WORLD, "--accept", "known.jsonl", status=0)
        taken = "INSERT INTO weenie VALUES (66355, 'again', 1, 0);\n"
        for statement in instance(NEW, CHEST_WEENIE, origin=(60, 132, 110)), taken, "UPDATE weenie SET type = 1;":
            report = self.audit(*WORLD, *self.layer(statement), "--accept", "known.jsonl")
            self.assertEqual(report["summary"]["errors"] + report["summary"]["warnings"], 1)

    def test_accepting_one_statement_accepts_no_other(self):
        first = self.layer("UPDATE weenie SET type = 1;\n", "INSERT INTO weenie VALUES (66355, 'again', 1, 0);\n")
        self.audit(*WORLD, *first, "--write-accept", "known.jsonl")
        self.audit(*WORLD, *first, "--accept", "known.jsonl", status=0)
        second = self.layer("UPDATE weenie SET type = 2;\n", "INSERT INTO weenie VALUES (66356, 'again', 1, 0);\n",
                            name="more.sql")
        summary = self.audit(*WORLD, *first, *second, "--accept", "known.jsonl")["summary"]
        self.assertEqual((summary["errors"], summary["warnings"]), (1, 1))

    def test_a_scene_has_each_body_that_was_tried_and_no_folder(self):
        self.tool("dataudit", "spawns", *WORLD, "--landblock", "017F", "-o", "spawns.glb", status=1)
        scene = (self.folder / "spawns.glb").read_bytes()
        document = json.loads(scene[20:20 + int.from_bytes(scene[12:16], "little")])
        self.assertEqual(sum(node["name"].startswith("mover where its row") for node in document["nodes"]
                             if "kind" in node["extras"]), 2)
        self.assertNotIn(str(SERVED).encode(), scene)

    def test_what_makes_no_sense_is_refused(self):
        for arguments in (DATS, (*WORLD, "--no-dats"), (*SERVER, "--no-dats", "-o", "x.glb"), (*WORLD, "--landblock", "0101"),
                          (*DATS, "--server", "nowhere"), (*WORLD, "--write-repairs", "-")):
            with self.subTest(arguments):
                self.assertEqual(self.tool("dataudit", "spawns", *arguments, status=2).stderr.count("\n"), 1)


if __name__ == "__main__":
    unittest.main()
