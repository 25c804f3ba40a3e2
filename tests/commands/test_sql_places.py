"""datprobe at --places takes the rows of ACE's SQL by column."""
import unittest

from harness import FAULTS, ToolTest

HEAD = "INSERT INTO `landblock_instance` (`guid`, `obj_Cell_Id`, `origin_X`, `origin_Y`, `origin_Z`) VALUES "
ROW = "(1, 0x7F7F0016, 60, 132, 98)"


class SqlPlaces(ToolTest):
    def report(self, path, *options, status):
        report = self.json("datprobe", "at", "--demo", "--json", "--places", path, *options, status=status)
        self.check_schema("places", report)
        return report

    def places(self, text, status=0):
        (self.folder / "world.sql").write_bytes(text.encode("latin-1"))
        return [(place["line"], place["status"]) for place in self.report("world.sql", status=status)["places"]]

    def test_an_export_has_each_row_once_and_those_far_from_a_floor_are_faults(self):
        places = self.report(FAULTS / "spawns.sql", status=1)["places"]
        self.assertEqual(len(places), 9)
        self.assertEqual([round(place["off_floor"]) for place in places if place["status"] == "off_floor"], [32, -38])

    def test_a_dump_has_several_rows_on_a_line(self):
        places = self.report(FAULTS / "one-line-dump.sql", status=1)["places"]
        self.assertEqual(sorted(place["status"] for place in places), ["does_not_fit", "does_not_fit", "ok"])

    def test_every_form_of_one_row_is_that_place(self):
        forms = [
            HEAD + ROW,
            "\xef\xbb\xbf" + HEAD.lower().replace("insert", "replace") + "(1, 2139029526, '60', 1.32E2, +98);;",
            "INSERT IGNORE INTO ace_world.`Landblock_Instance` (origin_z, origin_y, origin_x, obj_cell_id) "
            "VALUES (98, 132, /* it's; 1 2 3 */ 60, 0x7F7F0016) ON DUPLICATE KEY UPDATE origin_x = 1;",
            "INSERT INTO landblock_instance VALUES (1, 32639, 7, 0x7F7F0016, 60, 132, 98, 1, 0, 0, 0, _binary '\x01', NOW());",
            "INSERT INTO weenie_properties_position (object_Id, position_Type, obj_Cell_Id, origin_X, origin_Y, origin_Z) "
            "VALUES (7, 2, 0x7F7F0016, 60, 132, 98) /* Destination */ /* @teleloc 0x7F7F0016 [60 132 98] 1 0 0 0 */;",
            "INSERT INTO weenie_properties_string VALUES (1, 'T\xfcr''s; /* 0x7F7F0016 60 132 98 \\''); /*!40000 x */; "
            + HEAD + ROW + "; -- " + HEAD + ROW,
        ]
        for form in forms:
            with self.subTest(form):
                self.assertEqual(self.places(form), [(1, "ok")])

    def test_a_bad_row_costs_only_itself_and_a_cut_off_file_says_so(self):
        text = f"{HEAD}\r\n{ROW},\r\n(1, 2),\r\n(1, NULL, 1, 2, 3),\r\n{ROW},\r\n(1, 0x7F7F"
        self.assertEqual(self.places(text, status=1),
                         [(2, "ok"), (3, "unreadable"), (4, "unreadable"), (5, "ok"), (6, "unreadable")])

    def test_stray_text_or_a_lost_semicolon_is_named_and_hides_no_row(self):
        for before in ("mysqldump: [Warning] Using a password", "DELETE FROM landblock_instance", "-- a\n\x1b[0m"):
            statuses = [status for _, status in self.places(f"{before}\n{HEAD}{ROW};", status=1)]
            self.assertEqual(statuses, ["unreadable", "ok"])
        self.assertEqual(self.places(f"{HEAD}{ROW}\n{HEAD}{ROW};", status=1), [(1, "ok"), (2, "unreadable"), (2, "ok")])

    def test_a_line_may_be_longer_than_any_other_input_allows(self):
        self.assertEqual(len(self.places(HEAD + (" " * 500_000 + ",").join([ROW] * 10))), 10)

    def test_an_update_is_not_judged_and_the_report_says_so(self):
        for update in (";UPDATE landblock_instance SET origin_Z = 500;", " ON DUPLICATE KEY UPDATE origin_Z = 500;",
                       ";UPDATE weenie w JOIN landblock_instance i ON 1 SET i.origin_Z = 500;"):
            self.places(HEAD + ROW + update)
            [left] = self.report("world.sql", "--strict", status=1)["summary"]["judged"]["left_alone"]
            self.assertEqual(left["what"], "unsupported_statements")

    def test_a_second_encoding_is_named(self):
        self.assertEqual(self.places(f"{HEAD}{ROW};\n" + "\0".join(HEAD + ROW), status=1)[-1], (2, "unreadable"))
        self.assertIn("UTF-16", self.tool("datprobe", "at", "--demo", "--places", "world.sql", status=1).stdout)

    def test_an_absent_landblock_is_said_once(self):
        self.places(HEAD + ",".join([ROW] + [ROW.replace("7F7F", "A9B4")] * 3), status=1)
        text = self.tool("datprobe", "at", "--demo", "--places", "world.sql", status=1).stdout
        self.assertEqual((text.count("0xA9B4"), text.count("outside")), (1, 0))


if __name__ == "__main__":
    unittest.main()
