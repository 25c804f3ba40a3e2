"""dataudit shapes, registration and rules, their report, and datfixture snapshot."""
import json
import unittest
from collections import Counter

from harness import ToolTest

ALL = ("--demo", "--all")
FAULTY = ("shapes", *ALL, "--rules", "static_primitives_skipped")
TWO_SCREENS = 100


class AuditTest(ToolTest):
    def audit(self, *args, **options):
        return self.json("dataudit", *args, "--json", **options)

    def refusal(self, *args):
        done = self.tool("dataudit", *args, status=2)
        self.assertEqual((done.stdout, len(done.stderr.splitlines())), ("", 1))
        return done.stderr

    def objects(self):
        return [item for block in self.json_lines("datdump", *ALL, "--no-geometry") for item in block["objects"]]

    def write(self, name, text, encoding="utf-8"):
        (self.folder / name).write_bytes(text.encode(encoding))
        return name

    def profiles(self):
        return [profile["name"] for profile in self.audit("rules")["profiles"]]


class Shapes(AuditTest):
    def test_each_model_has_the_count_and_source_of_its_objects(self):
        report = self.audit("shapes", *ALL)
        self.check_schema("shapes-audit", report)
        self.assertEqual({(m["model"], m["shape_source"]): m["count"] for m in report["models"]},
                         Counter((o["model"], o["shape_source"]) for o in self.objects()))

    def test_notes_are_grouped_by_model_and_leave_the_status_at_0(self):
        notes = {n["model"]: n["count"] for n in self.audit("shapes", *ALL)["findings"] if n["kind"] == "drawn_without_shape"}
        self.assertEqual(notes, Counter(o["model"] for o in self.objects() if o["shape_source"] == "none"))

    def test_models_counts_every_record_and_needs_no_selection(self):
        report = self.audit("shapes", "--demo", "--models")
        self.check_schema("shapes-audit", report)
        types = Counter(entry["type"] for entry in self.json_lines("datls", "--demo", "--entries", "--json"))
        census = report["summary"]["all_models"]
        self.assertEqual((sum(census["setups"].values()), sum(census["gfxobjs"].values())), (types["setup"], types["gfxobj"]))
        self.assertEqual(census["with_cylspheres"] + census["with_spheres_only"] + census["without_primitives"], types["setup"])
        self.assertEqual(len(report["models"]), types["setup"] + types["gfxobj"])

    def test_a_model_narrows_the_census(self):
        report = self.audit("shapes", "--demo", "--model", "02000009")
        self.assertEqual([m["model"] for m in report["models"]], ["0x02000009"])
        self.assertEqual(report["summary"]["objects"], sum(o["model"] == "0x02000009" for o in self.objects()))

    def test_a_model_that_is_placed_nowhere_is_explained_too(self):
        report = self.audit("shapes", "--demo", "--model", "02000001")
        self.check_schema("shapes-audit", report)
        self.assertEqual([(m["model"], m["count"], m["shape_source"]) for m in report["models"]], [("0x02000001", 0, "sphere")])
        self.assertEqual(self.audit("shapes", "--demo", "--model", "02000001", "--landblock", "7F7F")["models"], [])

    def test_the_text_of_one_landblock_explains_each_of_its_models(self):
        village = ("shapes", "--demo", "--landblock", "7F7F")
        models = self.audit(*village)["models"]
        self.assertGreater(len(models), 10)
        text = self.tool("dataudit", *village).stdout
        for model in models:
            self.assertRegex(text, rf"{model['model']} +{model['count']} +{model['shape_source']} ")

    def test_findings_are_split_by_where_the_object_is_solid(self):
        report = self.audit("shapes", *ALL, "--rules", "acdream-2026-05", status=1)
        self.check_schema("shapes-audit", report)
        sides = {(f["kind"], bool(f["retail"]["shapes"]), bool(f["client"]["shapes"]))
                 for f in report["findings"] if f["severity"] == "warning"}
        self.assertEqual(sides, {("solid_only_in_client", False, True), ("solid_only_in_retail", True, False),
                                 ("different_shape", True, True)})


class Registration(AuditTest):
    def test_an_overhang_names_only_cells_that_do_not_list_the_object(self):
        report = self.audit("registration", *ALL)
        self.check_schema("registration-audit", report)
        self.assertEqual(set(report["summary"]["by_finding"]), {"building_overhang", "scaled_overhang", "shape_overhang"})
        for note in report["findings"]:
            self.assertFalse(set(note["unlisted_cells"]) & set(note["retail"]["cells"]))

    def test_the_list_gives_every_object_its_cells(self):
        report = self.audit("registration", *ALL, "--list")
        self.check_schema("registration-audit", report | {"findings": report["findings"][:20]})
        listed = [(note["model"], note["retail"]["cells"]) for note in report["findings"] if note["kind"] == "listed"]
        self.assertEqual(sorted(listed), sorted((item["model"], item["cells"]) for item in self.objects()))

    def test_the_place_to_stand_in_a_vestibule_is_in_that_room(self):
        report = self.audit("registration", *ALL, "--vestibules")
        self.check_schema("registration-audit", report)
        notes = [note for note in report["findings"] if note["kind"].startswith("vestibule")]
        self.assertIn(("0x7F7F0104", "0x7F7F0105"), [(note["cell"], note["neighbour"]) for note in notes])
        self.assertEqual([note["cell"] for note in notes if note["kind"] == "vestibule" and note["landblock"] == "0x7F7F"],
                         ["0x7F7F010C", "0x7F7F010D"])
        spheres = [{"center": [*note["origin"][:2], note["origin"][2] + 0.48], "radius": 0.48} for note in notes]
        queries = "".join(json.dumps({"op": "cells", "cell": note["cell"], "spheres": [sphere]}) + "\n"
                          for note, sphere in zip(notes, spheres))
        for note, answer in zip(notes, self.json_lines("datprobe", "batch", "-", "--demo", stdin=queries), strict=True):
            self.assertEqual(answer["cell"], note["cell"])
            self.assertIn(note["neighbour"], answer["cells"])

    def test_a_rule_gives_each_object_its_missing_and_extra_cells(self):
        report = self.audit("registration", *ALL, "--rules", "interior_statics_in_one_cell", status=1)
        self.check_schema("registration-audit", report)
        found = [(f["missing"], f["extra"]) for f in report["findings"] if f["kind"] == "wrong_cells"]
        self.assertEqual(found, [([cell for cell in o["cells"] if cell != o["cell"]], []) for o in self.objects()
                                 if o["kind"] == "interior" and o["shapes"] and len(o["cells"]) > 1])


class Rules(AuditTest):
    def rules_of(self, value):
        return set(self.audit("shapes", "--demo", "--landblock", "017F", "--rules", value, status=(0, 1))["summary"]["by_rule"])

    def test_the_text_names_every_rule_with_its_effect(self):
        listing, text = self.audit("rules"), self.tool("dataudit", "rules").stdout
        self.check_schema("rules", listing)
        self.assertEqual(len(listing["rules"]), 25)
        for rule in listing["rules"]:
            self.assertIn(rule["name"], text)
            self.assertIn(rule["effect"], text)

    def test_a_list_is_taken_as_people_type_it(self):
        self.assertEqual(self.rules_of("Only-BSPs, ACE,"),
                         {"only_bsps", "last_building_wins", "building_part_unposed", "boxes_stop_at_border"})

    def test_a_file_adds_to_a_profile_and_takes_from_it(self):
        client = {"name": "mine", "profile": "ace", "rules": ["only_bsps"], "without": ["last_building_wins"]}
        self.check_schema("client-rules", client)
        for encoding in ("utf-8", "utf-8-sig", "utf-16"):
            name = self.write("mine.json", json.dumps(client, indent=2).replace("\n", "\r\n"), encoding)
            self.assertEqual(self.rules_of(name), {"only_bsps", "building_part_unposed", "boxes_stop_at_border"})

    def test_what_cannot_be_used_is_refused_by_name(self):
        for value, named in (("only_bsp", "only_bsp"), (",", "--rules"), ("absent.json", "absent.json"),
                             (self.write("key.json", '{"rule": []}'), "rule"), (self.write("cut.json", "{"), "cut.json"),
                             (self.write("name.json", '{"rules": ["S1"]}'), "S1")):
            with self.subTest(value):
                self.assertIn(named, self.refusal("shapes", *ALL, "--rules", value))

    def test_a_report_owns_up_to_estimates_and_to_what_a_profile_is(self):
        text = self.tool("dataudit", "shapes", *ALL, "--rules", "acdream-2026-06", status=1).stdout
        self.assertIn("mesh_cylinder (an estimate)", text)
        self.assertIn("not a run of it", text)


class Report(AuditTest):
    def test_the_text_fits_two_screens_under_any_profile(self):
        for audit in ("shapes", "registration"):
            for profile in self.profiles():
                with self.subTest(audit=audit, profile=profile):
                    text = self.tool("dataudit", audit, *ALL, "--rules", profile, status=(0, 1)).stdout
                    self.assertLessEqual(len(text.splitlines()), TWO_SCREENS)

    def test_worst_sets_how_many_are_shown(self):
        for worst in (0, 5):
            self.assertEqual(self.tool("dataudit", *FAULTY, "--worst", worst, status=1).stdout.count("client: no shape"), worst)
        self.assertIn("--worst", self.refusal(*FAULTY, "--worst", "1.5"))

    def test_a_written_accept_file_makes_the_run_pass(self):
        faults = self.audit(*FAULTY, "--write-accept", "known.jsonl", status=1)["summary"]["warnings"]
        for line in (self.folder / "known.jsonl").read_text().splitlines():
            self.check_schema("accept", json.loads(line))
        report = self.audit(*FAULTY, "--accept", "known.jsonl")
        self.assertEqual((report["summary"]["accepted"], report["summary"]["warnings"]), (faults, 0))
        self.assertNotIn("unused_acceptance", report["summary"]["by_finding"])

    def test_a_fault_that_is_not_listed_still_fails_and_labels_survive_rewriting(self):
        self.tool("dataudit", *FAULTY, "--write-accept", "known.jsonl", status=1)
        lines = (self.folder / "known.jsonl").read_text().replace("static_primitives_skipped", "bug 12").splitlines()
        self.write("known.jsonl", "\r\n\r\n".join(lines[1:]), "utf-16")
        report = self.audit(*FAULTY, "--accept", "known.jsonl", "--write-accept", "known.jsonl", status=1)
        self.assertEqual(report["summary"]["warnings"], 1)
        self.assertEqual((self.folder / "known.jsonl").read_text().splitlines()[:-1], lines[1:])

    def test_an_entry_may_cover_a_whole_departure_and_a_stale_one_is_pointed_out(self):
        self.write("known.jsonl", '{"label":"bug 12","departure":"static_primitives_skipped"}\n'
                                  '{"label":"fixed <now>","kind":"wrong_cells","landblock":"7f7f"}\n')
        report = self.audit(*FAULTY, "--accept", "known.jsonl")
        self.check_schema("shapes-audit", report)
        self.assertEqual({f["accepted"] for f in report["findings"] if f["severity"] == "warning"}, {"bug 12"})
        self.assertEqual([(f["label"], f["line"]) for f in report["findings"] if f["kind"] == "unused_acceptance"],
                         [("fixed <now>", 2)])
        text = self.tool("dataudit", *FAULTY, "--accept", "known.jsonl").stdout
        self.assertIn("bug 12", text)
        self.assertIn("fixed <now>", text)

    def test_an_entry_that_would_accept_too_much_is_refused(self):
        for line, named in (('{"label":"x","modle":"0x02000009"}', "modle"), ('{"label":"x"}', "every finding"),
                            ('{"kind":"wrong_cells"}', "label"), ("[1]", "object")):
            with self.subTest(line):
                complaint = self.refusal(*FAULTY, "--accept", self.write("known.jsonl", "\n" + line))
                self.assertIn("known.jsonl line 2", complaint)
                self.assertIn(named, complaint)

    def test_a_refused_run_leaves_no_file(self):
        self.refusal("shapes", "--demo", "--landblock", "0101", "-o", "out.json", "--write-accept", "known.jsonl")
        self.assertEqual(list(self.folder.iterdir()), [])


class Snapshot(AuditTest):
    def snapshot(self, *args):
        return self.json_lines("datfixture", "snapshot", "--demo", *args)

    def test_a_faithful_snapshot_has_the_solid_objects_of_the_dump(self):
        keys = ("kind", "model", "frame", "scale", "shapes", "cells")
        lines = [line for line in self.snapshot("--all") if line["type"] == "object"]
        self.assertEqual([[line[key] for key in keys] for line in lines],
                         [[item[key] for key in keys] for item in self.objects() if item["solid"]])
        self.assertEqual(len({line["id"] for line in lines}), len(lines))

    def test_a_centre_shifts_every_position_by_whole_landblocks(self):
        plain, centred = self.snapshot("--landblock", "7F7F"), self.snapshot("--landblock", "7F7F", "--center", "00FE")
        self.assertEqual((plain[0]["landblock"], centred[0]["landblock"]), (None, "0x00FE"))
        for own, shifted in zip(plain[2:], centred[2:], strict=True):
            for a, b, shift in zip(own["frame"]["origin"], shifted["frame"]["origin"], (192 * 127, -192 * 127, 0)):
                self.assertAlmostEqual(a + shift, b, delta=0.003)

    def test_every_line_is_as_the_schema_has_it(self):
        for line in self.snapshot("--landblock", "7F7F", "--center", "7E7E", "--rules", "acdream-2026-05"):
            self.check_schema("snapshot", line)

    def test_a_narrowed_snapshot_does_not_claim_a_whole_landblock(self):
        self.assertEqual({line["type"] for line in self.snapshot("--model", "02000009")}, {"center", "object"})


if __name__ == "__main__":
    unittest.main()
