"""dataudit log: a correct client's log is clean, and each planted fault is found by its name."""
import codecs
import json
import math
import unittest

from harness import ToolTest
from openac_log import (FOOT, Log, as_cylinders, cylinder, find, fireplace, is_indoor, landmark, objects, origin_of, plus,
                        records, walks)

HALL = landmark("inn_hall")
VESTIBULE = landmark("inn_vestibule")
KITCHEN = landmark("inn_kitchen")


def correct_log(**options):
    """Every form of line, under three centres, with a landblock loaded twice."""
    log = Log(**options)
    log.lines += ["acdream starting", "", "enabling the [indoor-bsp] probe", "[net] connected"]
    log.spawn()
    for landblock in [*sorted({placed["landblock"] for placed in objects()}), "0x7F7F"]:
        log.load(landblock)
    for center in (log.center, "0x017F", "0x8080"):
        log.center = center
        log.enter(HALL["cell"], HALL["position"], "teleport")
        for cell, record in records().items():
            if record["type"] == "envcell":
                log.cache(cell)
        for placed in objects():
            for shape in placed["shapes"] if placed["kind"] != "building" else []:
                log.test_shape(placed, shape)
    log.lines.append("[cyl-test] obj=0x000F4251 state=0x00010008 radius=0.500 height=2.000 pos=(1.00,2.00,3.00) "
                     "distXY=0.900 result=Slid")
    return log


class LogTest(ToolTest):
    def audit(self, log, *options, status=(0, 1)):
        report = self.json("dataudit", "log", "--demo", "--json", "-", *options, stdin=log.text(), status=status)
        self.check_schema("log-audit", report)
        return report

    def assert_clean(self, log, *options):
        report = self.audit(log, *options)
        self.assertEqual(report["findings"][:3], [])
        return report

    def only_finding(self, log, kind, label, *options, status=1):
        findings = self.audit(log, *options, status=status)["findings"]
        self.assertEqual([(finding["kind"], finding["id"]) for finding in findings], [(kind, label)])
        self.assertRegex(findings[0]["teleloc"], "^@teleloc 0x")
        return findings[0]


class CorrectClient(LogTest):
    def test_every_form_of_line_is_clean_under_either_numbering(self):
        for june in (False, True):
            report = self.assert_clean(correct_log(june=june), "--complete")
            solid = sum(1 for placed in objects() if placed["shapes"] and placed["kind"] != "building")
            self.assertEqual(report["summary"]["objects"], solid)
            self.assertEqual([change["to"] for change in report["centers"]], ["0x7F7F", "0x017F", "0x8080"])
            self.assertEqual(report["summary"]["unread_tags"], [{"tag": "net", "lines": 1}])

    def test_the_expected_walks_are_clean_with_their_blocked_trials_and_probes(self):
        log = Log(center="0x7E80")
        for offsets, answer in walks():
            log.walk(offsets, answer)
        report = self.assert_clean(log)
        self.assertGreater(sum(cell["wall_tests"] for cell in report["cells"]), 3000)
        self.assertEqual([change["to"] for change in report["centers"]], ["0x7E80"])
        log.lines = [line for line in log.lines if "cell-transit" not in line]
        self.assert_clean(log)

    def test_movers_that_take_turns_are_clean(self):
        logs = [Log() for _ in range(40)]
        for log, walk in zip(logs, [walk for walk in walks() if is_indoor(walk[1]["start"]["cell"])][::3]):
            log.walk(*walk)
        together = Log()
        for turn in range(max(len(log.lines) for log in logs)):
            together.lines += [line for log in logs for line in log.lines[turn:turn + 1] if "indoor-bsp" in line]
        self.assertGreater(len(together.lines), 300)
        self.assert_clean(together)

    def test_a_hit_from_any_cell_that_lists_the_object_is_clean(self):
        log = Log()
        for placed in objects():
            for shape in placed["shapes"][:1] if placed["kind"] != "building" else []:
                log.enter(placed["cells"][0], origin_of(shape), "teleport")
                log.hit(placed, shape, polygon=placed["number"] % 2)
        report = self.assert_clean(log)
        self.assertGreater(sum(cell["object_hits"] for cell in report["cells"]), 400)

    def test_a_numbering_that_we_do_not_know_is_judged_by_model_and_place(self):
        log = Log()
        trees = [placed for placed in objects() if placed["landblock"] == "0x7F80" and placed["kind"] == "scenery"]
        for number, placed in enumerate(reversed(trees)):
            log.register(placed, entity=f"0x87F80{number:03X}")
            for shape in placed["shapes"] if number % 2 else []:
                log.test_shape(placed, shape, entity=f"0x87F80{number:03X}")
        self.assert_clean(log)

    def test_an_excerpt_that_starts_within_an_object_is_clean(self):
        log = Log()
        log.register(find(kind="interior", shapes=lambda shapes: len(shapes) > 2))
        log.lines = log.lines[1:] + ["[cell-transit] 0x00000000 -> 0x7F7F0001 pos=(1,1,98) reason=x"]
        self.assert_clean(log)

    def test_an_excerpt_that_ends_within_an_object_is_a_note_unless_the_log_is_complete(self):
        table = find(kind="interior", shapes=lambda shapes: len(shapes) > 2)
        log = Log()
        log.register(table, table["shapes"][:-1])
        self.assertEqual(self.only_finding(log, "missing_shape", log.entity(table), status=0)["severity"], "note")
        findings = self.audit(log, "--complete", status=1)["findings"]
        self.assertEqual([finding["severity"] for finding in findings if finding["kind"] == "missing_shape"], ["error"])


class ShapeFaults(LogTest):
    def planted(self, placed, shapes, tested=True):
        log = Log()
        log.load(placed["landblock"], without=lambda other: other is placed)
        log.register(placed, shapes)
        for shape in shapes if tested else []:
            log.test_shape(placed, shape)
        log.spawn()
        return log

    def test_a_cylinder_made_from_the_drawn_mesh(self):
        oak = find(kind="scenery", model="0x0200000B")
        log = self.planted(oak, oak["shapes"] + [cylinder(oak["frame"]["origin"], 1.5, 6)])
        finding = self.only_finding(log, "phantom_shape", log.entity(oak))
        self.assertEqual((finding["like"], finding["origin"]), ("mesh_cylinder", oak["frame"]["origin"]))
        self.assertEqual(finding["client"]["shapes"][0]["radius"], 1.5)

    def test_a_bsp_doubled_by_a_cylinder(self):
        placed = find(kind="static", shape_source="bsp", model=lambda model: records()[model].get("cylspheres"))
        extra = [cylinder([0, 0, 0], 1, 1)] * len(records()[placed["model"]]["cylspheres"])
        log = self.planted(placed, placed["shapes"] + extra, tested=False)
        self.assertEqual(self.only_finding(log, "phantom_shape", log.entity(placed))["like"], "primitives_beside_bsp")

    def test_spheres_turned_into_cylinders(self):
        placed = find(kind="static", shape_source="sphere")
        log = self.planted(placed, as_cylinders(placed["shapes"]))
        for lines in (log.lines, [line for line in log.lines if "cyl-test" in line]):
            log.lines = lines
            finding = self.only_finding(log, "wrong_shape", log.entity(placed))
            self.assertEqual(finding["departure"] or finding["like"], "spheres_as_cylinders")

    def test_the_last_object_of_a_log_is_judged_like_any_other(self):
        placed = find(kind="static", shape_source="sphere")
        log = Log()
        log.register(placed, as_cylinders(placed["shapes"]))
        self.assertEqual(self.only_finding(log, "wrong_shape", log.entity(placed))["departure"], "spheres_as_cylinders")

    def test_an_unlisted_object_is_noted_in_a_log_that_ends_with_its_landblock(self):
        post = find(kind="static", landblock="0x7F7F", shape_source="cylsphere")
        log = Log()
        log.load("0x7F7F", without=lambda other: other is post)
        self.assertEqual(self.only_finding(log, "missing_object", None, status=0)["origin"], post["frame"]["origin"])

    def test_a_part_that_is_not_registered(self):
        table = find(kind="interior", shapes=lambda shapes: len(shapes) > 2)
        self.only_finding(self.planted(table, table["shapes"][1:]), "missing_shape", Log().entity(table))

    def test_a_cylinder_of_another_size_or_in_another_place(self):
        post = find(kind="static", shape_source="cylsphere", shapes=lambda shapes: len(shapes) == 1)
        shape = post["shapes"][0]
        for kind, change in [("wrong_shape", {"radius": shape["radius"] + 0.1}), ("wrong_shape", {"height": 9}),
                             ("misplaced", {"base": plus(shape["base"], [1, 0, 0])})]:
            self.only_finding(self.planted(post, [shape | change]), kind, Log().entity(post))

    def test_a_bsp_at_another_scale(self):
        placed = find(kind="scenery", shape_source="bsp", scale=lambda scale: scale > 1.1)
        log = self.planted(placed, [shape | {"scale": 1} for shape in placed["shapes"]])
        self.only_finding(log, "wrong_shape", log.entity(placed))

    def test_a_hit_on_an_object_without_a_shape(self):
        fern = find(kind="scenery", shape_source="none")
        log = Log()
        log.hit(fern, cylinder(fern["frame"]["origin"], 1, 1))
        self.only_finding(log, "phantom_shape", log.entity(fern))

    def test_an_object_that_retail_lacks(self):
        log = Log()
        log.load("0x7F7F")
        log.register(find(kind="static", landblock="0x7F7F", shape_source="bsp"), entity="0xC7F7FF00")
        self.only_finding(log, "phantom_object", "0xC7F7FF00")

    def test_an_object_that_retail_lacks_is_placed_before_any_centre_is_known(self):
        post = find(kind="static", landblock="0x7F7F", shape_source="cylsphere")
        log = Log(center="0x7D80")
        log.test_shape(post, cylinder([100, 100, 98], 1, 2), entity="0xC7F7FF00")
        self.assertEqual(self.only_finding(log, "phantom_object", "0xC7F7FF00")["origin"], [100, 100, 98])

    def test_an_unlisted_object_is_a_note_unless_the_log_is_complete(self):
        post = find(kind="static", landblock="0x7F7F", shape_source="cylsphere")
        log = self.planted(post, [])
        self.assertEqual(self.only_finding(log, "missing_object", None, status=0)["origin"], post["frame"]["origin"])
        self.assertEqual(self.only_finding(log, "missing_object", None, "--complete")["like"], "static_primitives_skipped")


class Hits(LogTest):
    def test_a_fireplace_listed_in_the_landcell_outside(self):
        placed = fireplace()
        log = Log()
        log.spawn()
        log.enter("0x7F7F002A", landmark("inn_back")["position"])
        log.hit(placed, placed["shapes"][0])
        log.hit(placed, placed["shapes"][0])
        finding = self.only_finding(log, "unlisted_hit", log.entity(placed))
        self.assertEqual((finding["extra"], finding["retail"]["cells"]), (["0x7F7F002A"], placed["cells"]))
        self.assertEqual((finding["departure"], finding["times"]), ("interior_statics_outdoors", 2))

    def test_a_hit_from_a_room_that_does_not_list_the_object(self):
        placed = fireplace()
        log = Log()
        log.test_walls(KITCHEN["cell"], KITCHEN["position"], KITCHEN["position"])
        log.hit(placed, placed["shapes"][0])
        self.assertEqual(self.only_finding(log, "unlisted_hit", log.entity(placed))["extra"], [KITCHEN["cell"]])

    def test_furniture_in_a_doorway_can_be_hit_from_outdoors(self):
        post = find(kind="interior", cell="0x7F7F011B")
        log = Log()
        log.enter("0x7F7F0012", landmark("cluttered_front")["position"])
        log.hit(post, post["shapes"][0])
        self.assertEqual(self.assert_clean(log)["summary"]["unplaced_hits"], 0)

    def test_a_distant_hit_is_taken_for_a_creatures_if_there_is_one(self):
        tree = find(kind="scenery", landblock="0x7F80", shape_source="cylsphere")
        log = Log()
        log.enter("0x7F7F002A", landmark("inn_back")["position"])
        log.hit(tree, tree["shapes"][0])
        self.only_finding(log, "unlisted_hit", log.entity(tree))
        log.lines, rest = [], log.lines
        log.spawn()
        log.lines += rest
        self.assertEqual(self.assert_clean(log)["summary"]["unplaced_hits"], 1)


class Movers(LogTest):
    def beside_the_door(self):
        """Before and behind the hall's front wall, on a line that misses the doorway from the vestibule."""
        inward = plus(HALL["position"], VESTIBULE["position"], -1)
        inward = plus([0, 0, 0], inward, 1 / math.hypot(*inward))
        start = plus(VESTIBULE["position"], [-inward[1], inward[0], 0.005], 1.3)
        return plus(start, inward, 0.2), plus(start, inward, 1.2)

    def test_a_stuck_cell_id(self):
        log = Log()
        log.stride(VESTIBULE["cell"], VESTIBULE["position"], HALL["position"])
        finding = self.only_finding(log, "stuck_cell", VESTIBULE["cell"])
        self.assertEqual(finding["retail"]["cell"], HALL["cell"])

    def test_a_stuck_cell_id_of_a_mover_that_stands_still(self):
        # The vestibule ends 0.75 m from its middle, and the hall's middle is 4 m from there.
        for metres, tests, kinds in [(1.1, 50, []), (1.5, 1, []), (1.5, 3, ["stuck_cell"]), (2, 1, ["stuck_cell"])]:
            place = [start + (end - start) * metres / 4 for start, end in zip(VESTIBULE["position"], HALL["position"])]
            log = Log()
            for _ in range(tests):
                log.test_walls(VESTIBULE["cell"], place, place)
            self.assertEqual([finding["kind"] for finding in self.audit(log)["findings"]], kinds, (metres, tests))

    def test_a_stuck_cell_id_is_not_taken_for_a_stale_frame_a_landblock_away(self):
        log = Log()
        front = landmark("inn_front")["position"]
        log.stride(VESTIBULE["cell"], VESTIBULE["position"], front)
        log.stride(VESTIBULE["cell"], front, plus(front, [192, 0, 0]), step=0.4)
        self.assertGreater(self.only_finding(log, "stuck_cell", VESTIBULE["cell"])["distance"], 150)

    def test_a_vestibule_walked_through(self):
        start, end = self.beside_the_door()
        log = Log()
        log.stride(VESTIBULE["cell"], start, end)
        finding = self.only_finding(log, "wall_passed", VESTIBULE["cell"])
        self.assertEqual(finding["retail"]["wall_cell"], HALL["cell"])
        self.assertAlmostEqual(finding["retail"]["position"][2], start[2] + FOOT, 1)

    def test_a_trial_past_the_neighbours_wall_proves_nothing(self):
        start, end = self.beside_the_door()
        log = Log()
        for _ in range(5):
            log.test_walls(VESTIBULE["cell"], start, end)
        self.assert_clean(log)

    def test_the_table_counts_results_by_cell(self):
        log = Log()
        for result in ["OK", "OK", "Slid", "Collided", "OK"]:
            log.test_walls(HALL["cell"], HALL["position"], HALL["position"], result)
        self.assertEqual(self.assert_clean(log)["cells"], [
            {"cell": HALL["cell"], "wall_tests": 5, "ok": 3, "collided": 1, "adjusted": 0, "slid": 1, "object_hits": 0}])


class Cells(LogTest):
    def test_other_polygon_counts(self):
        log = Log()
        log.cache(HALL["cell"], lost_polygons=2)
        log.cache(HALL["cell"], lost_polygons=2)
        finding = self.only_finding(log, "wrong_polygon_count", HALL["cell"])
        self.assertEqual(finding["retail"]["resolved"] - finding["client"]["resolved"], 2)

    def test_a_cell_out_of_place_and_one_that_does_not_exist(self):
        log = Log()
        log.cache(HALL["cell"], shift=(0, 0, 0.05))
        self.only_finding(log, "misplaced", HALL["cell"])
        log.lines = [log.lines[0].replace(HALL["cell"], "0x7F7F0F00")]
        self.only_finding(log, "phantom_cell", "0x7F7F0F00")

    def test_an_envcell_kept_across_a_change_of_centre(self):
        log = Log(center="0x7F7F")
        log.cache(HALL["cell"])
        log.center = "0x8080"
        log.test_walls(HALL["cell"], HALL["position"], HALL["position"], stored_at="0x7F7F")
        finding = self.only_finding(log, "stale_frame", HALL["cell"])
        self.assertEqual((finding["shift"], finding["stored_at"], finding["used_at"]), ([192, 192, 0], "0x7F7F", "0x8080"))

    def test_a_lone_stale_transform_is_printed_as_a_change_unless_the_centre_is_known(self):
        log = Log(center="0x8080")
        log.enter(VESTIBULE["cell"], VESTIBULE["position"])
        log.cache(HALL["cell"], center="0x7F7F")
        self.assertEqual(self.assert_clean(log)["centers"][1], {"line": 2, "from": "0x8080", "to": "0x7F7F", "by_player": False})
        text = self.tool("dataudit", "log", "--demo", "-", stdin=log.text()).stdout
        self.assertIn("line 2: the centre changes from 0x8080 to 0x7F7F", text)
        self.only_finding(log, "stale_frame", HALL["cell"], "--center", "8080")
        log.enter(HALL["cell"], HALL["position"])
        self.only_finding(log, "stale_frame", HALL["cell"])
        self.assertEqual(len(self.audit(log)["centers"]), 1)

    def test_an_object_tested_from_a_landblock_away_is_stale(self):
        post = find(kind="static", landblock="0x7F7F", shape_source="cylsphere")
        log = Log()
        log.enter(post["cell"], post["frame"]["origin"])
        log.test_shape(post, post["shapes"][0], distance=192, center="0x7F7E")
        self.assertEqual(self.only_finding(log, "stale_frame", log.entity(post))["shift"], [0, 192, 0])

    def test_endless_changes_of_centre_are_counted_and_not_all_listed(self):
        log = Log()
        log.cache(HALL["cell"])
        log.cache(HALL["cell"], center="0x8080")
        report = self.json("dataudit", "log", "--demo", "--json", "-", stdin=log.text() * 50_010)
        self.assertEqual((len(report["centers"]), report["summary"]["unlisted_centers"]), (100_000, 20))

    def test_a_given_centre_that_the_player_contradicts_is_noted(self):
        log = Log()
        log.enter(HALL["cell"], HALL["position"])
        [note] = self.audit(log, "--center", "8080", status=0)["findings"]
        self.assertEqual(note["kind"], "other_center")


class Input(LogTest):
    def faulty(self):
        log = Log()
        placed = fireplace()
        log.cache(HALL["cell"], lost_polygons=1)
        log.enter("0x7F7F002A", landmark("inn_back")["position"])
        log.hit(placed, placed["shapes"][0], polygon=False)
        log.test_walls(HALL["cell"], HALL["position"], HALL["position"])
        return log

    def test_every_way_of_saving_a_log_gives_the_same_report(self):
        text = self.faulty().text()
        windows = text.replace("\n", "\r\n")
        stamped = "".join(f"[12:00:01.250 INF] {line}\n" for line in text.splitlines())
        reports = []
        for content in [text.encode(), codecs.BOM_UTF8 + windows.encode(), codecs.BOM_UTF16_LE + windows.encode("utf-16-le"),
                        text.encode("cp1252"), text.encode().rstrip(), stamped.encode()]:
            (self.folder / "launch.log").write_bytes(content)
            reports.append(self.json("dataudit", "log", "--demo", "--json", "launch.log", status=1))
        self.assertEqual(len(reports[0]["findings"]), 2)
        for report in reports:
            self.assertEqual(report, reports[0])

    def test_a_bad_line_is_reported_by_number_and_the_rest_is_judged(self):
        log = self.faulty()
        log.lines[1:1] = [log.lines[-1].replace("lpos=(", "lpos=(NaN"), "x" * (5 << 20)]
        findings = self.audit(log, status=1)["findings"]
        self.assertEqual([(finding["kind"], finding["line"]) for finding in findings],
                         [("wrong_polygon_count", 1), ("unlisted_hit", 5), ("unreadable_line", 2), ("unreadable_line", 3)])
        self.assertIn("expected lpos=(X,Y,Z)", findings[2]["message"])

    def test_a_log_cut_off_anywhere_has_nothing_worse_than_a_note(self):
        log = Log()
        table = find(kind="interior", landblock="0x7F7F", shapes=lambda shapes: len(shapes) > 2)
        log.enter(table["cell"], table["frame"]["origin"])
        first = len(log.text())
        log.register(table)
        log.cache(HALL["cell"])
        log.test_shape(table, table["shapes"][0])
        log.hit(table, table["shapes"][0])
        log.test_walls(HALL["cell"], HALL["position"], HALL["position"])
        kinds = set()
        for size in range(first, len(log.text()), 13):
            done = self.tool("dataudit", "log", "--demo", "--json", "-", stdin=log.text()[:size])
            kinds |= {finding["kind"] for finding in json.loads(done.stdout)["findings"]}
        self.assertEqual(kinds, {"cut_off_line"})

    def test_a_log_of_only_the_servers_objects_is_refused(self):
        line = ("[entity-source] id=0x000F4251 entityId=0x000F4251 src=0x0200000D gfxObj=0x0200000D lb=0x7F7FFFFF "
                "shapes=cyl0+bsp1 note=server-spawn-root state=0x00010008 flags=HasWeenie\n")
        self.assertIn("nothing to judge", self.tool("dataudit", "log", "--demo", "-", stdin=line, status=2).stderr)

    def test_a_file_with_nothing_usable_is_refused_and_names_the_variables_or_its_bad_line(self):
        for text, named in [("", "ACDREAM_PROBE_BUILDING"), ("hello\n[position] x=1\n", "ACDREAM_PROBE_BUILDING"),
                            ("[indoor-bsp] cell=zzz\n", "found 'zzz'")]:
            done = self.tool("dataudit", "log", "--demo", "--json", "-", stdin=text, status=2)
            self.assertEqual((done.stdout, len(done.stderr.splitlines())), ("", 1))
            self.assertIn(named, done.stderr)

    def test_the_text_names_the_variable_for_each_check_that_lacks_its_lines(self):
        log = Log()
        log.enter(HALL["cell"], HALL["position"])
        text = self.tool("dataudit", "log", "--demo", "-", stdin=log.text()).stdout
        for variable in ("BUILDING", "CELL_CACHE", "INDOOR_BSP"):
            self.assertIn(f"set ACDREAM_PROBE_{variable}=1", text)
        self.assertNotIn("ACDREAM_PROBE_CELL=", text)


class EntityIds(ToolTest):
    def test_an_id_from_a_log_selects_its_object(self):
        for kind in ("static", "interior", "scenery"):
            placed = find(kind=kind, number=2)
            for text in (f"entity:{Log().entity(placed)}", f"ENTITY:june:{Log(june=True).entity(placed)}"):
                [block] = self.json_lines("datdump", "--demo", "--model", text)
                self.assertIn(placed["frame"], [found["frame"] for found in block["objects"]])
                self.assertEqual({found["model"] for found in block["objects"]}, {placed["model"]})

    def test_a_bare_id_that_would_fit_gets_the_suggestion(self):
        self.assertIn("write entity:0xC7F7F002", self.tool("datdump", "--demo", "0xC7F7F002", status=2).stderr)
        self.assertNotIn("entity:", self.tool("datdump", "--demo", "0xC7F7FF00", status=2).stderr)

    def test_an_id_of_no_object_is_refused_with_the_cause(self):
        self.assertIn("to no object", self.tool("datdump", "--demo", "entity:0xC7F7FF00", status=2).stderr)
        self.assertIn("server", self.tool("datdump", "--demo", "entity:0x000F4251", status=2).stderr)


if __name__ == "__main__":
    unittest.main()
