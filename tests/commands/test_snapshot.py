"""dataudit snapshot: a faithful snapshot is clean, and each planted fault is found by its name."""
import codecs
import json
import random
import unittest

from harness import ROOT, ToolTest
from openac_log import as_cylinders, corner, cylinder, find, fireplace, landmark, objects, origin_of, plus, records

IDENTITY = {"w": 1, "x": 0, "y": 0, "z": 0}


def frame(origin, rotation=IDENTITY):
    return {"origin": origin, "rotation": rotation}


def moved_shape(shape, shift):
    place = plus(origin_of(shape), shift)
    if shape["type"] == "bsp":
        return shape | {"frame": shape["frame"] | {"origin": place}}
    return shape | {"base" if shape["type"] == "cylsphere" else "center": place}


def moved(placed, shift):
    return placed | {"frame": placed["frame"] | {"origin": plus(placed["frame"]["origin"], shift)},
                     "shapes": [moved_shape(shape, shift) for shape in placed["shapes"]]}


def object_lines(placed, label):
    keys = ("landblock", "kind", "model", "frame", "scale", "shapes", "cells")
    return [{"type": "object", "id": label} | {key: placed[key] for key in keys}]


def shape_lines(placed, label):
    return [{"type": "shape", "id": label, "landblock": placed["landblock"], "shape": shape, "cells": placed["cells"]}
            for shape in placed["shapes"]]


def snapshot(write, instead_of=None, planted=(), center=None):
    """The sample world as `write` gives each object, with the planted objects instead of one of retail's."""
    lines = [{"type": "landblock", "landblock": block} for block in sorted({placed["landblock"] for placed in objects()})]
    labelled = [(placed, f"#{index}") for index, placed in enumerate(objects()) if placed is not instead_of]
    for placed, label in labelled + [(placed, "planted" + "+" * index) for index, placed in enumerate(planted)]:
        lines += write(moved(placed, corner(placed["landblock"], center or placed["landblock"])), label)
    return [{"type": "center", "landblock": center}, *lines]


def as_text(lines):
    return "".join((line if isinstance(line, str) else json.dumps(line)) + "\n" for line in lines)


class SnapshotTest(ToolTest):
    def findings(self, lines, *options, status=(0, 1)):
        report = self.json("dataudit", "snapshot", "--demo", "--json", "-", *options, stdin=as_text(lines), status=status)
        one_of_each_kind = {finding["kind"]: finding for finding in report["findings"]}
        self.check_schema("snapshot-audit", report | {"findings": list(one_of_each_kind.values())})
        return report["findings"]

    def only_finding(self, lines, kind, label="planted", *options, status=1):
        findings = self.findings(lines, *options, status=status)
        self.assertEqual([(finding["kind"], finding["id"]) for finding in findings], [(kind, label)])
        return findings[0]

    def plant(self, original, planted, kind, label="planted", center=None):
        """The finding, which must be the same from a registry of objects and from one of shapes."""
        first, second = (self.only_finding(snapshot(write, original, planted, center), kind, label)
                         for write in (object_lines, shape_lines))
        self.assertEqual(first.get("like"), second.get("like"))
        self.assertEqual(first["departure"], second["departure"])
        self.assertRegex(first["teleloc"], "^@teleloc 0x")
        return first


class Faithful(SnapshotTest):
    def test_no_finding_under_any_centre_from_either_registry(self):
        for center in (None, "0x7F7F", "0x0000", "0xFEFE"):
            for write in (object_lines, shape_lines):
                lines = snapshot(write, center=center)
                lines[1:] = random.Random(1).sample(lines[1:], len(lines) - 1)
                self.assertEqual(self.findings(lines, status=0), [])

    def test_no_finding_in_what_datfixture_writes_under_any_centre(self):
        for center in ([], ["--center", "0000"], ["--center", "FEFE"], ["--center", "807F"]):
            lines = self.json_lines("datfixture", "snapshot", "--demo", "--all", *center)
            self.assertGreater(len(lines), 500)
            self.assertEqual(self.findings(lines, status=0), [])

    def test_the_lines_of_these_tests_are_valid_by_the_schema(self):
        for write in (object_lines, shape_lines):
            for line in snapshot(write)[::25]:
                self.check_schema("snapshot", line)

    def test_absence_is_judged_only_for_the_kinds_said_to_be_loaded(self):
        post = object_lines(find(kind="static", landblock="0x7F7F"), "post")
        self.assertEqual(self.findings(post + [{"type": "object", "kind": "server", "id": "door"}]), [])
        findings = self.findings(post + [{"type": "landblock", "landblock": "0x7F7F", "kinds": ["building"]}])
        self.assertEqual({(finding["kind"], finding["object_kind"]) for finding in findings}, {("missing_object", "building")})


class Profiles(SnapshotTest):
    def test_auditing_a_profiles_own_snapshot_names_the_objects_of_its_rules_audits(self):
        def named(findings):
            return {(finding["landblock"], finding["model"], *(round(axis, 1) for axis in finding["origin"]))
                    for finding in findings if finding["severity"] != "note"}

        profiles = [profile["name"] for profile in self.json("dataudit", "rules", "--json")["profiles"]]
        self.assertGreaterEqual(len(profiles), 5)
        for profile in profiles:
            with self.subTest(profile):
                chosen = ["--demo", "--all", "--rules", profile]
                found = self.findings(self.json_lines("datfixture", "snapshot", *chosen, "--center", "807E"))
                predicted = [finding for command in ("shapes", "registration")
                             for finding in self.json("dataudit", command, "--json", *chosen, status=(0, 1))["findings"]]
                self.assertTrue(found)
                self.assertEqual(named(found), named(predicted))
                self.assertEqual([finding for finding in found if not finding["departure"]][:1], [])


class KnownFaults(SnapshotTest):
    """Each is planted once in a faithful world, which speaks against a rule that would have changed other objects too."""

    def test_a_cylinder_made_from_the_drawn_mesh(self):
        oak = find(kind="scenery", model="0x0200000B")
        planted = oak | {"shapes": oak["shapes"] + [cylinder(oak["frame"]["origin"], 0.8, 7)]}
        finding = self.plant(oak, [planted], "phantom_shape")
        self.assertEqual((finding["departure"], finding["like"]), (None, "mesh_cylinder"))

    def test_a_cylinder_on_an_object_that_has_no_shape(self):
        fern = find(kind="scenery", shape_source="none")
        self.plant(fern, [fern | {"shapes": [cylinder(fern["frame"]["origin"], 0.8, 1)]}], "phantom_shape")

    def test_a_bsp_doubled_by_a_cylinder(self):
        placed = find(kind="static", shape_source="bsp", model=lambda model: records()[model].get("cylspheres"))
        lines = self.json_lines("datfixture", "snapshot", "--demo", "--all", "--rules", "primitives_beside_bsp")
        [doubled] = [line for line in lines if line.get("frame") == placed["frame"] and line.get("model") == placed["model"]]
        self.assertEqual({shape["type"] for shape in doubled["shapes"]}, {"bsp", "cylsphere"})
        finding = self.plant(placed, [placed | {"shapes": doubled["shapes"]}], "phantom_shape")
        self.assertEqual((finding["departure"], finding["like"]), (None, "primitives_beside_bsp"))

    def test_spheres_turned_into_cylinders(self):
        orbs = find(kind="static", shape_source="sphere")
        finding = self.plant(orbs, [orbs | {"shapes": as_cylinders(orbs["shapes"])}], "wrong_shape")
        self.assertEqual((finding["departure"], finding["like"]), (None, "spheres_as_cylinders"))

    def test_a_fireplace_listed_in_the_landcell_outside(self):
        placed = fireplace()
        finding = self.plant(placed, [placed | {"cells": ["0x7F7F002A"]}], "wrong_cells")
        self.assertEqual((finding["missing"], finding["extra"], finding["like"]),
                         (placed["cells"], ["0x7F7F002A"], "interior_statics_outdoors"))

    def test_stairs_listed_in_one_room_only(self):
        stairs = find(kind="interior", shape_source="bsp", cells=lambda cells: len(cells) > 1)
        finding = self.plant(stairs, [stairs | {"cells": [stairs["cell"]]}], "wrong_cells")
        self.assertEqual((len(finding["missing"]), finding["extra"], finding["like"]),
                         (len(stairs["cells"]) - 1, [], "interior_statics_in_one_cell"))

    def test_a_building_skipped_for_having_no_portals(self):
        info = next(record for record in records().values()
                    if any(not building["portals"] for building in record.get("buildings", [])))
        origin = next(building for building in info["buildings"] if not building["portals"])["frame"]["origin"]
        finding = self.plant(find(kind="building", frame=lambda at: at["origin"] == origin), [], "missing_object", None)
        self.assertEqual((finding["origin"], finding["departure"]), (origin, "portalless_buildings_skipped"))

    def test_an_envcell_kept_across_a_change_of_centre(self):
        cell = landmark("inn_hall")["cell"]
        stored = records()[cell]["frame"]
        line = {"type": "cell", "cell": cell, "frame": stored | {"origin": plus(stored["origin"], corner(cell, "0x7E7F"))}}
        self.assertEqual(self.findings([{"type": "center", "landblock": "0x7E7F"}, line]), [])
        finding = self.only_finding([{"type": "center", "landblock": "0x8080"}, line, line], "stale_frame", cell)
        self.assertEqual((finding["shift"], finding["stored_at"], finding["used_at"]), ([384, 192, 0], "0x7E7F", "0x8080"))


class Passes(SnapshotTest):
    def table(self):
        return find(kind="interior", landblock="0x7F7F", shapes=lambda shapes: len(shapes) > 2)

    def test_a_stale_object_names_its_centre(self):
        finding = self.plant(self.table(), [moved(self.table(), [-192, 384, 0])], "stale_frame", center="0x7F7F")
        self.assertEqual((finding["shift"], finding["stored_at"]), ([-192, 384, 0], "0x807D"))

    def test_a_stale_object_is_found_although_its_shapes_are_wrong_too(self):
        orbs = find(kind="static", shape_source="sphere")
        planted = moved(orbs | {"shapes": as_cylinders(orbs["shapes"])}, [192, 0, 0])
        self.assertEqual(self.plant(orbs, [planted], "stale_frame")["shift"], [192, 0, 0])

    def test_a_copy_is_a_duplicate_and_a_stale_copy_a_phantom(self):
        self.plant(None, [self.table()], "duplicate_object")
        self.assertEqual(self.plant(None, [moved(self.table(), [192, 0, 0])], "phantom_object")["shift"], [192, 0, 0])

    def test_of_two_lines_in_one_place_the_right_one_is_paired(self):
        wrong = self.table() | {"shapes": self.table()["shapes"][:1]}
        self.plant(self.table(), [wrong, self.table()], "duplicate_object")

    def test_the_limits_of_same_and_near(self):
        table = self.table()
        self.assertEqual(self.findings(snapshot(object_lines, table, [moved(table, [0, 0, 0.009])])), [])
        for height in (0.012, 4.9):
            self.assertAlmostEqual(self.plant(table, [moved(table, [0, 0, height])], "misplaced")["distance"], height, 3)
        findings = self.findings(snapshot(object_lines, table, [moved(table, [0, 0, 5.1])]))
        self.assertEqual([finding["kind"] for finding in findings], ["phantom_object", "missing_object"])

    def test_another_scale_or_rotation_is_one_finding_whatever_else_differs(self):
        table = self.table()
        for change in ({"scale": 1.02}, {"frame": frame(table["frame"]["origin"], {"w": 0, "x": 1, "y": 0, "z": 0})}):
            self.only_finding(snapshot(object_lines, table, [table | change | {"cells": []}]), "misplaced")

    def test_wrong_cells_stand_beside_a_shape_finding(self):
        table = self.table()
        findings = self.findings(snapshot(object_lines, table, [table | {"shapes": table["shapes"][1:], "cells": []}]))
        self.assertEqual([finding["kind"] for finding in findings], ["missing_shape", "wrong_cells"])


class Shadows(SnapshotTest):
    def poses(self, gaps, viewer=lambda index: 10):
        """One sample each tick, in a shuffled order, with the shadow that far behind."""
        lines = [{"type": "pose", "id": "planted", "time_ms": 1000 + index * 33.3, "viewer_distance": viewer(index),
                  "body": frame([50 + index, 60, 98]), "shadow": frame([50 + index - gap, 60, 98])}
                 for index, gap in enumerate(gaps)]
        self.check_schema("snapshot", lines[0])
        return [{"type": "center", "landblock": "0x7F7F"}, *random.Random(2).sample(lines, len(lines))]

    def test_a_shadow_33_ms_behind(self):
        finding = self.only_finding(self.poses([0, 0.2, 0, 0.3, 0]), "shadow_lag", status=0)
        self.assertEqual([finding[key] for key in ("duration_ms", "healed", "cut_off", "episodes")], [33.3, True, False, 2])
        self.assertAlmostEqual(finding["distance"], 0.3, 3)
        self.assertIn("@teleloc 0x7F7F0013", finding["teleloc"])

    def test_a_shadow_left_behind_beyond_96_m(self):
        gaps = [0, 1, 2, 3, 4, 5, 0]
        finding = self.only_finding(self.poses(gaps, viewer=lambda index: 90 if index == 6 else 130), "shadow_stuck")
        self.assertEqual([finding[key] for key in ("severity", "distance", "healed")], ["warning", 5, True])
        finding = self.only_finding(self.poses(gaps, viewer=lambda index: 90 if index == 3 else 130), "shadow_stuck")
        self.assertEqual(finding["severity"], "error")

    def test_the_limit_is_inclusive_and_can_be_set(self):
        lines = self.poses([0, 0.5, 0.5, 0.5, 0])
        self.only_finding(lines, "shadow_lag", "planted", "--max-lag-ms", "99.9", status=0)
        self.only_finding(lines, "shadow_stuck", "planted", "--max-lag-ms", "99")

    def test_a_short_episode_that_is_cut_off_proves_nothing(self):
        self.assertIn("proves nothing", self.only_finding(self.poses([0, 0, 1]), "shadow_lag", status=0)["message"])


class Input(SnapshotTest):
    def faulty(self):
        return object_lines(find(kind="static", shape_source="bsp") | {"cells": []}, "planted")

    def test_every_way_of_saving_a_snapshot_gives_the_same_report(self):
        text = as_text(self.faulty())
        windows = (text + "\n").replace("\n", "\r\n")
        for content in [codecs.BOM_UTF8 + windows.encode(), codecs.BOM_UTF16_LE + windows.encode("utf-16-le"),
                        text.encode()[:-1]]:
            (self.folder / "saved.jsonl").write_bytes(content)
            report = self.json("dataudit", "snapshot", "--demo", "--json", "saved.jsonl", status=1)
            self.assertEqual(report["findings"], self.findings(self.faulty()))

    def test_a_bad_line_is_reported_by_number_and_the_rest_is_judged(self):
        shape = shape_lines(fireplace(), "same")[:1]
        bad = {"not JSON": "{oops", "\"model\" is missing": {"type": "object", "id": 1, "landblock": "7F7F"},
               "nested more than 64": "[" * 100_000, "finite": as_text(self.faulty()).replace('"scale": 1', '"scale": NaN')[:-1],
               "expected building": self.faulty()[0] | {"kind": "tree"}, "longer than": self.faulty()[0] | {"id": "x" * 2000}}
        for cause, line in bad.items():
            complaint, fault = self.findings(["", line, *self.faulty()], status=1)
            self.assertEqual((complaint["kind"], complaint["line"], fault["kind"]), ("unreadable_line", 2, "wrong_cells"))
            self.assertIn(cause, complaint["message"])
        self.assertIn("more than 1024 shapes", self.findings(shape * 1025)[0]["message"])

    def test_very_many_bad_lines_are_counted_and_not_all_listed(self):
        *complaints, _ = self.findings(["oops"] * 1500 + self.faulty())
        self.assertEqual((len(complaints), sum(complaint["count"] for complaint in complaints)), (1000, 1500))

    def test_unknown_types_give_one_note(self):
        lines = [{"type": "light"}, {"type": "light"}, {"type": "sound"}, *snapshot(object_lines)]
        self.assertIn("light (2), sound (1)", self.only_finding(lines, "unknown_type", None, status=0)["message"])

    def test_a_snapshot_cut_off_by_a_crash_gives_only_notes(self):
        text = as_text(snapshot(object_lines))[:-3000].rstrip()
        findings = self.json("dataudit", "snapshot", "--demo", "--json", "-", stdin=text)["findings"]
        self.assertEqual({finding["kind"] for finding in findings}, {"cut_off_line", "missing_object"})

    def test_a_snapshot_cut_off_between_the_shapes_of_one_object_gives_only_notes(self):
        table = find(kind="interior", shapes=lambda shapes: len(shapes) > 2)
        text = as_text(shape_lines(table, "table"))[:-20]
        findings = self.json("dataudit", "snapshot", "--demo", "--json", "-", stdin=text)["findings"]
        self.assertEqual([(finding["kind"], finding["severity"]) for finding in findings],
                         [("cut_off_line", "note"), ("missing_shape", "note")])

    def test_other_text_at_the_end_does_not_excuse_a_missing_object(self):
        text = as_text(snapshot(object_lines, instead_of=fireplace())) + "done"
        findings = self.json("dataudit", "snapshot", "--demo", "--json", "-", stdin=text, status=1)["findings"]
        self.assertEqual([(finding["kind"], finding["severity"]) for finding in findings],
                         [("unreadable_line", "warning"), ("missing_object", "error")])

    def test_a_wrong_cell_line_survives_more_lines_than_are_held_at_once(self):
        room = self.json("datdump", "--demo", "0x7F7F0105")
        line = json.dumps({"type": "cell", "cell": room["id"], "frame": room["frame"]}) + "\n"
        wrong = line.replace("0x7F7F0105", "0x7F7F0100")
        report = self.json("dataudit", "snapshot", "--demo", "--json", "-", stdin=wrong + line * 60_000, status=1)
        self.assertEqual([(f["kind"], f["id"]) for f in report["findings"]], [("misplaced", "0x7F7F0100")])

    def test_an_unreadable_line_is_not_written_down_as_accepted(self):
        text = '{"type":"object"}\n' + as_text(self.faulty())
        self.tool("dataudit", "snapshot", "--demo", "-", "--write-accept", "known.jsonl", stdin=text, status=1)
        self.assertEqual([json.loads(line)["kind"] for line in (self.folder / "known.jsonl").read_text().splitlines()],
                         ["wrong_cells"])

    def test_a_file_with_nothing_usable_is_refused(self):
        for text in ["", "\n\n", "hello\n", '{"type":"center","landblock":null}\n{"type":"light"}\n', '{"type":"obj',
                     '{"type":"object","kind":"server","id":"door"}\n']:
            done = self.tool("dataudit", "snapshot", "--demo", "--json", "-", stdin=text, status=2)
            self.assertEqual((done.stdout, len(done.stderr.splitlines())), ("", 1))
            self.assertIn("nothing to judge", done.stderr)


class Examples(ToolTest):
    def test_the_reports_beside_the_examples_are_what_they_give(self):
        folder = ROOT / "examples/client"
        for command, name in (("snapshot", "faulty-snapshot.jsonl"), ("log", "faulty-log.txt")):
            done = self.shell(f"dataudit {command} --demo {name}", folder)
            self.assertEqual(done.returncode, 1)
            self.assertEqual(done.stdout, (folder / name).with_suffix(".report.txt").read_text(encoding="utf-8"))


if __name__ == "__main__":
    unittest.main()
