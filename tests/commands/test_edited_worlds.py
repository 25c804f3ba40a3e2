"""What the client reads of an editor's output, the tools read too."""
import json
import struct
import unittest

from edited_pairs import EditedPair, damage
from harness import HAMLET, ToolTest

MARKS = {mark["name"]: mark for mark in json.loads((HAMLET / "landmarks.json").read_text())["landmarks"]}
INFO, FURNISHED, CRATE = 0x7F7FFFFE, 0x7F7F011B, 0x01000005
EXIT_FLAG, HEADER_FILE_SIZE = 4, 0x148


def portal_offsets(room):
    first = 48 + 2 * room[12]
    return range(first, first + 8 * room[13], 8)


def first_static(room):
    return portal_offsets(room).stop + 2 * struct.unpack_from("<H", room, 14)[0] + 4


def without_buildings(info):
    statics_end = 12 + 32 * struct.unpack_from("<I", info, 8)[0]
    return info[:statics_end] + bytes(4)


class EditTest(ToolTest):
    def setUp(self):
        super().setUp()
        self.pair = EditedPair(HAMLET)

    def record(self, id):
        self.pair.cell[id] = bytearray(self.pair.cell[id])
        return self.pair.cell[id]

    def report(self, *command, status=0):
        return self.json(*command, "--json", "--dats", self.pair.write(self.folder), status=status)

    def walk(self, start, goal, status=0):
        report = self.report("datprobe", "walk", MARKS[start]["cell"], *MARKS[start]["position"], "--to",
                             ",".join(map(str, MARKS[goal]["position"])), status=status)
        self.check_schema("walk", report)
        return report

    def unflag_the_exit(self):
        room = self.record(int(MARKS["cottage_door_1"]["cell"], 16))
        for at in portal_offsets(room):
            room[at] &= ~EXIT_FLAG


class Tolerance(EditTest):
    def test_blocks_past_the_size_in_the_header_are_sound_with_a_note(self):
        with (self.pair.write(self.folder) / damage.NAMES["portal"]).open("r+b") as file:
            size = file.seek(0, 2)
            file.seek(HEADER_FILE_SIZE)
            file.write(struct.pack("<I", size - 16 * 1024))
        problems = self.json("datcheck", "--json", "--dats", self.folder)["problems"]
        self.assertIn(("stale_file_size", "note"), [(problem["cause"], problem["severity"]) for problem in problems])
        self.assertEqual(*(self.tool("datdump", "--records", "--dats", dats).stdout for dats in (self.folder, HAMLET)))

    def test_a_portal_without_the_flag_is_no_exit_and_no_damage(self):
        self.assertEqual(self.walk("cottage_door_1", "cottage_front")["steps"][-1]["result"], "ok")
        self.unflag_the_exit()
        self.assertEqual(self.walk("cottage_door_1", "cottage_front")["steps"][-1]["result"], "lost")
        self.assertIn("dead_end_portal", [problem["cause"] for problem in self.report("datcheck")["problems"]])

    def test_a_lost_walk_ends_at_its_last_good_point_and_names_the_portal(self):
        self.unflag_the_exit()
        report = self.walk("cottage_door_1", "cottage_front")
        lost = report["lost"]
        self.assertEqual((report["end"]["cell"], lost["leads_to_present"]), (MARKS["cottage_door_1"]["cell"], False))
        self.assertIsInstance(lost["portal"], int)
        self.assertRegex(lost["held_by"], "^0x7F7F00")
        self.tool("datprobe", "at", "--dats", self.folder, report["end"]["teleloc"])

    def test_a_run_names_the_portal_through_which_it_is_lost(self):
        self.unflag_the_exit()
        door = MARKS["cottage_door_1"]
        report = self.report("datprobe", "run", door["cell"], *door["position"], "--do", "run 1", "--toward",
                             ",".join(map(str, MARKS["cottage_front"]["position"])))
        self.assertRegex(report["story"][-1], rf"^was lost: it passes portal \d .* of room {door['cell']}, which leads nowhere")

    def test_a_bad_frame_or_an_absent_model_costs_the_furniture_and_not_the_room(self):
        for reason, offset, value in (("not_finite", 4, struct.pack("<f", float("nan"))),
                                      ("missing_model", 0, struct.pack("<I", 0x02007777))):
            self.pair = EditedPair(HAMLET)
            room = self.record(FURNISHED)
            room[first_static(room) + offset:first_static(room) + offset + 4] = value
            block = self.json("datdump", "--cell", hex(FURNISHED), "--dats", self.pair.write(self.folder), status=1)
            self.assertEqual(([item["reason"] for item in block["not_created"]], len(block["envcells"])), ([reason], 1))

    def test_the_rooms_of_a_building_that_was_taken_away_are_not_offered(self):
        x, y, z = MARKS["cottage_room_1"]["position"]
        landcell = f"0x{0x7F7F0001 + int(x // 24) * 8 + int(y // 24):08X}"
        at = ("datprobe", "at", landcell, x, y, z + 0.005)
        self.assertEqual(self.report(*at, status=1)["cell"], MARKS["cottage_room_1"]["cell"])
        self.pair.cell[INFO] = without_buildings(self.pair.cell[INFO])
        self.assertEqual(self.report(*at)["cell"], landcell)

    def test_on_files_like_retails_an_absent_model_is_a_note_that_asks_for_a_report(self):
        del self.pair.portal[CRATE]
        self.pair.set_iterations(2072, 982)
        self.assertEqual(self.report("datcheck", status=1)["verdict"], "damaged")
        self.pair.portal |= {0x0A000000 + index: b"wave" for index in range(79_694 - len(self.pair.portal))}
        report = self.report("datcheck")
        about_crate = [problem for problem in report["problems"] if "0x01000005" in problem["message"]]
        self.assertEqual({(problem["severity"], "please report" in problem["message"]) for problem in about_crate},
                         {("note", True)})
        self.assertNotIn("fresh copy", self.tool("datcheck", "--dats", self.folder).stdout)
        self.tool("datdump", "--all", "--dats", self.folder)


class Differences(EditTest):
    def diff_text(self):
        return self.tool("datdiff", HAMLET, self.pair.write(self.folder), status=1).stdout

    def test_a_changed_portal_is_named(self):
        room = self.record(0x7F7F0105)
        struct.pack_into("<H", room, portal_offsets(room)[1] + 4, 0x011B)
        self.assertRegex(self.diff_text(), r"portal 1 is 0x7F7F011B \(was 0x7F7F0106")

    def test_an_object_that_vanishes_has_its_reason(self):
        struct.pack_into("<f", self.record(INFO), 16, -50)
        self.assertRegex(self.diff_text(), "vanishes: the client does not create it, since .*landblock")


if __name__ == "__main__":
    unittest.main()
