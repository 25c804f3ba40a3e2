"""datprobe at, and the spellings of a PLACE."""
import json
import unittest

from expected_queries import expected_queries
from harness import FAULTS, HAMLET, ROOT, ToolTest

HALL = "0x7F7F0105"
HALL_POINT = [134.25, 37.5, 98.005]
UNTURNED = {"w": 1, "x": 0, "y": 0, "z": 0}
SPAWNS = ROOT / "examples/probe/spawns.txt"
SPELLINGS = json.loads((ROOT / "tests/spellings.json").read_bytes())


class AtTest(ToolTest):
    def at(self, *words, status=0):
        return self.json("datprobe", "at", "--demo", "--json", *words, status=status)

    def check_point(self, actual, expected):
        for got, wanted in zip(actual, expected, strict=True):
            self.assertAlmostEqual(got, wanted, delta=0.002)

    def places(self, lines, *options, status=(0, 1)):
        return self.json("datprobe", "at", "--demo", "--json", "--places", "-", *options, stdin="\n".join(lines), status=status)


class Spellings(AtTest):
    def test_every_spelling_gives_the_same_place_quoted_or_not(self):
        for place in SPELLINGS["places"]:
            for text in place["texts"]:
                for words in ([text], [word for word in text.split(" ") if word != "->"]):
                    with self.subTest(words):
                        stands_in_hall = (place["cell"], place["position"]) == (HALL, HALL_POINT)
                        report = self.at(*words, status=0 if stands_in_hall else (0, 1))
                        self.assertEqual((report["cell"], report["position"]), (place["cell"], place["position"]))
                        self.assertEqual(report["rotation"], dict(zip("wxyz", place["rotation"])))
                        if stands_in_hall:
                            self.assertEqual(report["notes"], [])

    def test_what_the_table_calls_no_place_is_refused(self):
        for text in SPELLINGS["not_places"]:
            with self.subTest(text):
                self.tool("datprobe", "at", "--demo", text, status=2)

    def test_every_spelling_of_an_id_gives_the_same_record(self):
        for record in SPELLINGS["ids"]:
            for text in record["texts"]:
                self.assertEqual(self.json("datdump", "--demo", text)["id"], record["id"])

    def test_a_bracket_without_spaces_and_negative_numbers_are_arguments(self):
        for words in (["0x017F0102", "[80,-60,0]"], ["0x017F0102,80,-60,0"], ["0x017F0102 [80,0 -60,0 0]"],
                      ["0x017F0102", "80", "-60", "-0"], ["0x017F0102", "[80", "-60", "0]"]):
            self.assertEqual(self.at(*words)["position"], [80, -60, 0])

    def test_map_coordinates_are_written_back(self):
        self.assertEqual(self.at("0,2N, 0,1W")["map_coordinates"]["text"], "0.2N, 0.1W")

    def test_map_coordinates_are_those_that_ace_computes(self):
        rows = {"42.1N, 33.6E": "0xA9B40019 [84.000000 12.000000", "33.5S, 72.8E": "0xDA55001D [84.000000 108.000000",
                "21.6S, 1.8W": "0x7D64000C [36.000000 84.000000", "0.0N, 0.0E": "0x7F7F001C [84.000000 84.000000",
                "101.9S, 101.9W": "0x00000001 [12.000000 12.000000", "102.0N, 102.0E": "0xFEFE0040 [180.000000 180.000000"}
        places = self.places([f"{text}, 0Z" for text in rows])["places"]
        for place, expected in zip(places, rows.values(), strict=True):
            self.assertIn(expected, place["teleloc"])

    def test_coordinates_that_ace_may_have_printed_get_a_note(self):
        self.assertIn("0.3N, 0.1W", self.at("0.2N, 0.1W")["notes"][0])
        self.assertEqual(self.at("0.3S, 0.1W")["notes"], [])

    def test_a_rotation_that_reads_both_ways_gets_a_note_that_settles_it(self):
        doubtful = self.at("0x7F7F0016 [60 132 98] 0 0 0 1")
        self.assertEqual(doubtful["rotation"]["z"], 1)
        self.assertIn('"xyzw"', doubtful["notes"][0])
        settled = self.at("0x7F7F0016 [60 132 98] xyzw 0 0 0 1")
        self.assertEqual((settled["rotation"], settled["notes"]), (UNTURNED, []))

    def test_eight_digits_are_read_as_the_cell_that_exists(self):
        self.assertEqual(self.at(f"{0x017F0102} 80 -60 0")["stated_cell"], "0x017F0102")

    def test_a_point_from_a_log_needs_its_centre_and_is_told_so(self):
        line = "[indoor-bsp] cell=0x7F7F0105 wpos=(326.250,-154.500,98.005) lpos=(1.500,0.000,0.480) r=0.480"
        self.assertIn("--center 0x7E80", self.at(line, status=1)["notes"][0])
        for words in (line, "326.25 -154.5 98.005"):
            report = self.at(words, "--center", "7E80")
            self.assertEqual((report["cell"], report["position"]), (HALL, HALL_POINT))
            self.assertEqual(report["frames"]["center"], [326.25, -154.5, 98.005])

    def test_a_cell_alone_is_its_middle(self):
        self.assertEqual(self.at("0x7F7F0016")["position"], [60, 132, 98])
        self.assertEqual(self.at(HALL)["cell"], HALL)

    def test_what_is_no_place_is_refused_in_one_line_with_the_cause(self):
        causes = {"hello": "not a place", "0x7F7F0016 60 132": "three finite numbers", "0x7F7F0016 nan 1 2": "finite",
                  "0x7F7F0016 1e30 1 2": "within the map", "0x7F7F0050 1 2 3": "not a cell", "103.0N, 0.0E": "off the map",
                  "0xFF7F0001 1 2 3": "off the map", "1 2 3": "--center", "42.1N, 33.6E": "0xA9B4",
                  "0xA9B40019 84 7 94": "no landblock 0xA9B4", "@telexyz 7F7F0016 1 2 3": "decimal", "1 " * 3000: "4096"}
        for text, cause in causes.items():
            done = self.tool("datprobe", "at", "--demo", text, status=2)
            self.assertIn(cause, done.stderr)
            self.assertEqual((done.stdout, done.stderr.count("\n")), ("", 1))


class OnePlace(AtTest):
    def test_a_wrong_cell_is_corrected_and_is_a_finding(self):
        for stated, point, cell, client in (("0x017F0119", "80 -60 0.005", "0x017F0102", "0x017F0102"),
                                            ("0x7F7F002A", "134.25 37.5 98.005", HALL, "0x7F7F002A"),
                                            ("0x7F7F0001", "60 132 98", "0x7F7F0016", "0x7F7F0016"),
                                            ("0x017F0FFF", "80 -60 0.005", "0x017F0102", None),
                                            ("0x017F0102", "80 -60 50", None, None)):
            report = self.at(stated, point, status=1)
            self.check_schema("at", report)
            self.assertEqual((report["cell"], report["client_cell"], report["stated_cell_wrong"]), (cell, client, True))

    def test_a_point_past_its_landblock_is_given_in_the_next(self):
        report = self.at("0x7F7F0039 200 -5 120", status=1)
        self.assertEqual((report["cell"], report["position"]), ("0x807E0008", [8, 187, 120]))

    def test_a_room_has_its_floor_ceiling_furniture_and_portals(self):
        report = self.at("0x7F7F0111 134.5 35.6 101.605")
        self.check_schema("at", report)
        self.check_point(report["below"][0]["point"], [134.5, 35.6, 101.6])
        self.assertEqual(report["below"][0]["obstacle"]["cell"], "0x7F7F0111")
        self.assertEqual(report["above"][0]["normal"], [0, 0, -1])
        table = report["nearby"][0]
        self.assertEqual((table["model"], table["shape_source"], table["listed"]), ("0x02000002", "bsp", True))
        self.assertIn("0x0100000E", [listed["model"] for listed in report["objects"]])
        self.assertNotIn("0x0100000E", [near["model"] for near in report["nearby"]])
        self.assertEqual([portal["other_cell"] for portal in report["portals"]], ["0x7F7F0110"])
        self.assertTrue(report["player"]["fits"])

    def test_a_player_in_a_post_is_told_why_and_where_there_is_room(self):
        report = self.at("0x7F7F002C 137.356 79.333 98.5")
        self.check_schema("at", report)
        self.assertLess(report["nearby"][0]["distance"], 0)
        self.assertFalse(report["player"]["fits"])
        self.assertIn("0x02000006", json.dumps(report["player"]["explanation"]))
        self.assertTrue(self.at(report["player"]["would_fit"]["teleloc"])["player"]["fits"])

    def test_a_restricted_cell_is_named_and_does_not_decide_the_fit(self):
        report = self.at("0x7F7F0022 108 36 98")
        self.assertIsNotNone(report["restriction"])
        self.assertTrue(report["player"]["fits"])

    def test_the_surface_below_the_sky_is_the_expected_ground(self):
        cases = [case for case in expected_queries() if case["query"]["op"] == "ground" and case["expect"]["cell"]]
        for case in cases[::20]:
            x, y, _ = case["query"]["position"]
            report = self.at(case["query"]["cell"][:6], x, y, 900)
            terrain = next(surface for surface in report["below"] if surface["obstacle"]["channel"] == "terrain")
            self.assertEqual((report["cell"], terrain["walkable"]), (case["expect"]["cell"], case["expect"]["walkable"]))
            self.assertAlmostEqual(terrain["point"][2], case["expect"]["height"], delta=0.002)


class Doubts(ToolTest):
    def test_a_line_is_read_as_meant_or_refused_with_the_doubt(self):
        meant = [[60.5, 132.25, 98.005]] * 2 + ["decimal commas", [60, 132, 98.005], "two numbers", [60, 132, 98.005]]
        for line, place in zip((FAULTS / "places.txt").read_text().splitlines(), meant, strict=True):
            with self.subTest(line):
                if isinstance(place, str):
                    self.assertIn(place, self.tool("datprobe", "at", "--demo", line, status=2).stderr)
                else:
                    self.assertEqual(self.json("datprobe", "at", "--demo", "--json", line)["position"], place)

    def test_the_nearest_wall_is_one_that_a_player_there_could_meet(self):
        self.assertRegex(self.tool("datprobe", "at", "--demo", HALL, 134.217, 37.378, 98.005).stdout,
                         f"Wall +3.251 m: a wall of room {HALL}")

    def test_at_a_rim_it_names_what_carries_the_player(self):
        report = self.json("datprobe", "at", "--demo", "--json", "0x7F7F001B 84.894173 63.902905 100.004997")
        self.assertEqual(report["below"][0]["obstacle"]["channel"], "terrain")
        self.assertEqual(report["stands_on"]["object"]["model"], "0x01000017")


class ManyPlaces(AtTest):
    def test_each_line_gets_its_status(self):
        report = self.json("datprobe", "at", "--demo", "--places", SPAWNS, "--json", status=1)
        self.check_schema("places", report)
        self.assertEqual([(place["line"], place["status"]) for place in report["places"]],
                         [(2, "ok"), (3, "ok"), (4, "wrong_cell"), (5, "does_not_fit"), (6, "ok")])

    def test_a_bad_line_does_not_end_the_check(self):
        report = self.places(["obj_Cell_Id,origin_X,origin_Y,origin_Z", "0x7F7F0016 60", "", "0x017F0102,80,-60,50",
                              "INSERT INTO spawns (cell, x, y, z)", "+---+", "by the well", "0x7F7F0016,60,132,98"], status=1)
        self.check_schema("places", report)
        self.assertEqual([place["status"] for place in report["places"]], ["unreadable", "no_cell", "unreadable", "ok"])

    def test_the_landmarks_of_rooms_are_in_their_rooms_with_or_without_the_id(self):
        marks = [mark for mark in json.loads((HAMLET / "landmarks.json").read_text())["landmarks"]
                 if int(mark["cell"][6:], 16) >= 0x100 and not mark["object"]]
        self.assertGreater(len(marks), 50)
        for digits in (10, 6):
            report = self.places(["{} {} {} {}".format(mark["cell"][:digits], *mark["position"]) for mark in marks])
            self.assertEqual([place["cell"] for place in report["places"]], [mark["cell"] for mark in marks])

    def test_a_file_as_powershell_saves_it_gives_the_same_report(self):
        (self.folder / "spawns.txt").write_text(SPAWNS.read_text(), encoding="utf-16", newline="\r\n")
        clean, saved = (self.tool("datprobe", "at", "--demo", "--places", path, status=1) for path in (SPAWNS, "spawns.txt"))
        self.assertEqual(saved.stdout, clean.stdout)

    def test_of_an_sql_export_only_the_rows_of_places_count(self):
        export = ["DELETE FROM `landblock_instance` WHERE `landblock` = 0x7F7F;",
                  "INSERT INTO `landblock_instance` (`guid`, `weenie`, `obj_Cell_Id`, `origin_X`, `origin_Y`, `origin_Z`)",
                  "VALUES (0x77F7F001, 412, 0x7F7F0016, 60, 132, 98); /* Door */",
                  "/* @teleloc 0x7F7F0016 [60.000000 132.000000 98.000000] 1.000000 0.000000 0.000000 0.000000 */",
                  "/* Generator (7924) */",
                  "INSERT INTO `landblock_instance_link` (`parent_GUID`, `child_GUID`, `last_Modified`)",
                  "VALUES (0x77F7F001, 0x77F7F002, '2005-02-09 10:00:00') /* Lever (286) */",
                  "     , (0x77F7F001, 0x77F7F003, '2005-02-09 10:00:00') /* Lever (286) */;"]
        self.assertEqual(self.places(export, status=0)["summary"]["places"], 1)
        broken = [export[1], "VALUES (0x77F7F004, 412, 0x7F7F0016, 60, NULL, 98);", "/* @teleloc 0x7F7F0016 [60] */"]
        self.assertEqual(self.places(export + broken, status=1)["summary"]["unreadable"], 1)

    def test_a_statement_without_its_semicolon_does_not_swallow_a_list_unseen(self):
        report = self.places(["0x7F7F0016 60 132 98", "DELETE FROM spawns", "0x7F7F0016 60 132 98"], status=1)
        self.assertEqual([(place["line"], place["status"]) for place in report["places"]], [(1, "ok"), (2, "unreadable")])

    def test_a_sound_file_exits_with_0_and_an_empty_or_absent_one_with_2(self):
        self.assertEqual(self.places(["0x7F7F0016 60 132 98"], status=0)["summary"]["ok"], 1)
        self.assertIn("no places", self.tool("datprobe", "at", "--demo", "--places", "-", status=2).stderr)
        self.assertIn("nothing to judge", self.tool("datprobe", "at", "--demo", "--places", "-", stdin="1 2", status=2).stderr)
        self.assertIn("absent.txt", self.tool("datprobe", "at", "--demo", "--places", "absent.txt", status=2).stderr)


if __name__ == "__main__":
    unittest.main()
