"""Every tool with a server's objects in the world."""
import json
import shlex
import unittest

from served import (CHEST, CHEST_WEENIE, DATS, DOOR, MILLERS_DOOR, PERSON, SERVED, SERVER, THROUGH_THE_DOOR, WORLD, ServedTest,
                    instance, weenie)

EXPECTED = json.loads((SERVED / "expected.json").read_text(encoding="utf-8"))
SHOT = (THROUGH_THE_DOOR[0], "--toward", "41.5,57.8,98", "--missile", 15, "--do", "wait 0.3")
OUTSIDE_X = 41  # The door stands at 39.9.


class Movers(ServedTest):
    def walk(self, *more):
        report = self.json("datprobe", "walk", *THROUGH_THE_DOOR, *more, "--json")
        self.check_schema("walk", report)
        return report

    def gets_out(self, *more):
        return self.walk(*more)["end"]["position"][0] > OUTSIDE_X

    def test_a_closed_door_stops_a_walk_and_an_open_one_does_not(self):
        self.assertTrue(self.gets_out(*DATS))
        self.assertFalse(self.gets_out(*WORLD))
        self.assertFalse(self.gets_out(*WORLD, "--open", "all", "--close", DOOR))
        for way_out in ("--open", DOOR), ("--open", "ALL"), ("--without", DOOR), ("--open", int(DOOR, 16)):
            self.assertTrue(self.gets_out(*WORLD, *way_out), way_out)
        text = self.tool("datprobe", "walk", *THROUGH_THE_DOOR, *WORLD).stdout
        self.assertRegex(text, f"(?s)met Door .weenie 66355, {DOOR}., closed.*add --open {DOOR}")

    def test_so_with_a_missile(self):
        for more, passes in ((), False), (("--open", DOOR), True):
            end = self.json("datprobe", "run", *SHOT, *WORLD, *more, "--json")["end"]["position"]
            self.assertEqual(end[0] > OUTSIDE_X, passes)

    def test_a_typed_door_with_its_table_is_the_servers(self):
        row = next(row for row in self.json("datdump", *WORLD, "--landblock", "7F7F")["objects"] if row.get("guid") == DOOR)
        place = f"{row['cell']} {row['frame']['origin']} wxyz " + " ".join(str(row["frame"]["rotation"][key]) for key in "wxyz")
        door = f"{row['model']} guid={DOOR} state={row['state']} motion_table=0x09000001 {{}} {place}"
        typed = self.walk(*DATS, "--object", door.format("closed"))
        self.assertEqual(typed["end"], self.walk(*WORLD)["end"])
        self.assertEqual(self.json("datprobe", "batch", *DATS, "-", stdin=json.dumps(typed["query"]))["steps"][0]["position"],
                         typed["end"]["position"])
        self.assertNotEqual(self.walk(*DATS, "--object", door.format("").replace("motion_table=0x09000001", ""))["end"],
                            typed["end"])
        self.assertTrue(self.gets_out(*WORLD, "--object", door.format("open")))

    def test_a_query_leaves_one_out_by_its_guid(self):
        query = self.walk(*WORLD)["query"] | {"without": [{"guid": DOOR}]}
        self.check_schema("query", query)
        self.assertEqual(self.json("datprobe", "batch", *WORLD, "-", stdin=json.dumps(query))["steps"][0]["hit_objects"], [])

    def test_a_printed_command_has_the_same_server(self):
        onto_the_crate = ("0x7F7F0036 159.241 137.826 98", "--to", "161.5,138.35,99.1")
        text = self.tool("datprobe", "jump", *onto_the_crate, *WORLD, "--open", DOOR, "--without", CHEST).stdout
        words = shlex.split(next(line for line in text.splitlines() if "datprobe run" in line))
        for option, value in SERVER, ("--open", DOOR), ("--without", CHEST):
            self.assertEqual(words[words.index(option) + 1], str(value))

    def test_a_fixture_keeps_what_it_meets_and_needs_no_sql(self):
        for arguments, guids in ((THROUGH_THE_DOOR, [DOOR]), (SHOT, [DOOR]), ((*THROUGH_THE_DOOR, "--without", DOOR), []),
                                 ((*THROUGH_THE_DOOR, "--open", DOOR, "--close", MILLERS_DOOR), [DOOR])):
            self.tool("datfixture", "walk", *arguments, *WORLD, "-o", "bug")
            query = json.loads((self.folder / "bug/query.jsonl").read_text())
            self.assertEqual([thing["guid"] for thing in query.get("objects", []) if thing["guid"] not in (CHEST, MILLERS_DOOR)],
                             guids)
            self.assertEqual(self.tool("datprobe", "batch", "bug/query.jsonl", "--dats", "bug").stdout,
                             (self.folder / "bug/answer.jsonl").read_text())
            self.assertNotIn(str(SERVED), (self.folder / "bug/manifest.json").read_text())
        self.check_schema("query", query)
        swung = next(thing for thing in query["objects"] if thing["guid"] == MILLERS_DOOR)
        self.assertEqual((swung["command"], swung["spawn_command"]), ("0x4000000C", "0x4000000B"))

    def test_a_replay_meets_the_door(self):
        point = lambda x, y: {"x": x, "y": y, "z": 98.005}  # noqa: E731
        move = {"cellId": 0x7F7F0124, "currentPos": point(39.3, 58.67), "targetPos": point(39.55, 58.58), "sphereRadius": 0.48,
                "sphereHeight": 1.835, "stepUpHeight": 0.6, "stepDownHeight": 1.5, "isOnGround": True, "moverFlags": 768}
        capture = json.dumps({"input": move, "result": {"position": move["targetPos"], "isOnGround": True}})
        self.tool("datprobe", "replay", "-", *DATS, stdin=capture)
        self.assertIn(f"Door (weenie 66355, {DOOR}), closed",
                      self.tool("datprobe", "replay", "-", *WORLD, stdin=capture, status=1).stdout)

    def test_a_pasted_failure_is_tried_with_that_weenies_body(self):
        line = "12:00:01,5 WARN couldn't spawn {}0x80000123:A [1 - B] c [{} - Creature] at 0x017F0102 [80 -60 0.005] 0 0 0 1{}"
        report = self.json("datprobe", "at", *WORLD, line.format("generator ", 66390, ""), "--json", status=1)
        self.check_schema("at", report)
        self.assertEqual((report["player"]["fits"], report["spawn"]["fits"]), (True, False))
        self.assertEqual([found["kind"] for found in report["spawn"]["findings"]], ["no_room"])
        fitting = line.format("", 66359, " from generator 5 - 0x7017F013:Gen")
        self.assertTrue(self.json("datprobe", "at", *WORLD, *fitting.split(), "--json")["spawn"]["fits"])
        self.assertIn("add --server", self.tool("datprobe", "at", *DATS, fitting).stderr)
        self.assertIn("no weenie 7", self.tool("datprobe", "at", *WORLD, line.format("", 7, ""), status=2).stderr)

    def test_a_list_of_failures_is_tried_with_their_bodies(self):
        line = "couldn't spawn 0x80000123:A [{} - Creature] at 0x017F0102 [80 -60 0.005] 0 0 0 1\n"
        log = "".join(line.format(wcid) for wcid in (66390, 66359, 7))
        for world, statuses, untried in (WORLD, ["spawn_fault", "ok", "ok"], 1), (DATS, ["ok"] * 3, 3):
            report = self.json("datprobe", "at", *world, "--places", "-", "--json", stdin=log, status=int(world == WORLD))
            self.check_schema("places", report)
            self.assertEqual([place["status"] for place in report["places"]], statuses)
            self.assertEqual([(item["what"], item["count"]) for item in report["summary"]["judged"]["left_alone"]],
                             [("spawn_bodies", untried)])
        text = self.tool("datprobe", "at", *WORLD, "--places", "-", stdin=log, status=1).stdout
        self.assertRegex(text, "line 1: .*no_room.*\nline 2: .*may be the cause\nline 3: note: .* not weenie 7\n")

    def test_an_instance_is_not_in_its_own_way(self):
        mine = self.layer(instance(0x77F7F800, CHEST_WEENIE))
        self.tool("datprobe", "at", *WORLD, *mine, "--places", "mine.sql")
        for guid, fits in (0x77F7F800, True), (0x77F7F801, False):
            line = f"couldn't spawn 0x{guid:08X}:A [{CHEST_WEENIE} - Chest] at 0x7F7F0016 [60 132 98.005] 1 0 0 0"
            report = self.json("datprobe", "at", *WORLD, *mine, line, "--json")
            self.assertEqual((report["player"]["fits"], "0x77F7F800" in json.dumps(report["nearby"])), (fits, not fits))

    def test_what_makes_no_sense_is_refused(self):
        for more, cause in (((*DATS, "--open", DOOR), "--server"), ((*DATS, "--without", DOOR), "needs --server"),
                            ((*WORLD, "--open", CHEST), "is no door"), ((*WORLD, "--close", "0x77F7FFFF"), "no instance"),
                            ((*WORLD, "--open", DOOR, "--close", DOOR), "both"),
                            ((*WORLD, "--without", "0x77F7F02E"), "in no cell"),
                            ((*DATS, "--object", "0x0200000E motion_table=0x09000F00 60,132,98"), "no readable MotionTable")):
            with self.subTest(more):
                self.assertIn(cause, self.tool("datprobe", "walk", *THROUGH_THE_DOOR, *more, status=2).stderr)


class Dumps(ServedTest):
    def objects(self, *more):
        blocks = self.json_lines("datdump", "--all", "--no-geometry", *more)
        return [thing for block in blocks for thing in block["objects"]]

    def test_a_dump_gains_the_objects_that_clients_are_sent_and_nothing_else(self):
        served = self.objects(*WORLD)
        self.assertEqual([thing for thing in served if thing["kind"] != "server"], self.objects(*DATS))
        sent = {row["guid"] for row in EXPECTED["instances"]
                if row["spawn"] not in (None, "conditional") and not row.get("server_only")}
        self.assertEqual({thing["guid"] for thing in served if thing["kind"] == "server"}, sent)
        self.check_schema("landblock", self.json("datdump", *WORLD, "--landblock", "017F"))
        without = {thing.get("guid") for thing in self.objects(*WORLD, "--no-creatures")}
        self.assertEqual((CHEST in without, PERSON in without), (True, False))

    def test_doors_of_one_model_have_their_own_poses_and_keep_their_cells(self):
        shut, opened = ({thing.get("guid"): thing for thing in self.objects(*WORLD, *more)} for more in ((), ("--open", DOOR)))
        self.assertEqual([shut[guid]["open"] for guid in (DOOR, MILLERS_DOOR)], [False, True])
        self.assertEqual([guid for guid in shut if shut[guid] != opened[guid]], [DOOR])
        self.assertEqual(shut[DOOR]["cells"], opened[DOOR]["cells"])
        self.assertEqual((shut[DOOR]["solid"], opened[DOOR]["solid"]), (True, False))
        self.assertNotEqual(shut[DOOR]["shapes"], opened[DOOR]["shapes"])

    def test_a_setups_default_motion_table_poses_nothing(self):
        objects = self.objects(*DATS)
        for static in EXPECTED["statics"]:
            thing = next(thing for thing in objects if thing["model"] == static["model"])
            for shape in thing["shapes"]:
                for got, want in zip(shape["frame"]["origin"], static["pose"]["parts"][shape["index"]]["origin"]):
                    self.assertAlmostEqual(got, want, delta=0.002)

    def test_motion_tables_are_printed_only_when_asked_for(self):
        self.assertNotIn("motiontable", {record["type"] for record in self.json_lines("datdump", *DATS, "--records")})
        tables = self.json_lines("datdump", *DATS, "--records", "--type", "motiontable")
        self.assertEqual(len(tables), len(EXPECTED["motion_tables"]))
        for table in tables:
            self.check_schema("record", table)

    def test_an_absent_setup_or_table_is_a_note(self):
        table = "INSERT INTO weenie_properties_d_i_d (object_Id, type, value) VALUES (2, 2, 0x09000F00);"
        mine = self.layer(weenie(1, 0x02000F00, name="Lamp"), weenie(2, 0x0200000E), table, instance(0x77F7F800, 1),
                          instance(0x77F7F801, 2))
        notes = self.tool("datdump", *WORLD, *mine, "--landblock", "7F7F").stderr
        self.assertRegex(notes, r"note: .*0x02000F00.*Lamp \(weenie 1\) has no objects")
        self.assertRegex(notes, r"note: .*0x09000F00.*weenie 2")
        self.assertEqual(self.tool("dataudit", "spawns", *WORLD, *mine, status=1).stderr, "")

    def test_a_model_that_only_the_server_places_has_the_source_of_its_objects(self):
        thing = next(thing for thing in self.objects(*WORLD) if thing["model"] == "0x02000018")
        models = self.json("dataudit", "shapes", *WORLD, "--all", "--json")["models"]
        model = next(model for model in models if model["model"] == thing["model"])
        self.assertEqual((model["shape_source"], thing["shape_source"]), ("cylsphere", "cylsphere"))
        self.assertIn("The server does not say that it has a BSP", model["why"])

    def test_the_census_has_a_fifth_kind(self):
        report = self.json("dataudit", "shapes", *WORLD, "--all", "--json")
        self.check_schema("shapes-audit", report)
        count = sum(thing["kind"] == "server" for thing in self.objects(*WORLD))
        self.assertEqual(sum(report["summary"]["by_kind"]["server"].values()), count)
        self.assertNotIn("server", self.json("dataudit", "shapes", *DATS, "--all", "--json")["summary"]["by_kind"])
        self.check_schema("registration-audit", self.json("dataudit", "registration", *WORLD, "--all", "--list", "--json"))

    def test_a_cut_keeps_what_the_server_needs_and_datdiff_sees_what_one_lacks(self):
        self.tool("datfixture", "dats", *WORLD, "--all", "-o", "with")
        self.assertEqual(self.objects("--dats", "with", *SERVER), self.objects(*WORLD))
        self.tool("datcheck", "--dats", "with")
        self.tool("datfixture", "dats", *DATS, "--all", "0x0200000E", "0x09000001", "-o", "posed")
        self.tool("datfixture", "dats", *DATS, "--all", "0x0200000E", "-o", "ajar")
        self.assertNotIn("server 0x0200000E", self.tool("datdiff", "posed", "ajar", status=1).stdout)
        self.assertIn(f"Door (weenie 66355, {DOOR})", self.tool("datdiff", "posed", "ajar", *SERVER, status=1).stdout)

    def test_datcheck_reads_a_motion_table_to_its_end(self):
        self.tool("datfixture", "dats", *DATS, "--all", "0x09000001", "-o", "cut")
        portal = self.folder / "cut/client_portal.dat"
        head = bytes.fromhex("01000009 3D000080 01000000")
        portal.write_bytes(portal.read_bytes().replace(head, head[:-1] + b"\x01"))
        problems = self.json("datcheck", "--dats", "cut", "--json", status=1)["problems"]
        self.assertIn(("0x09000001", "short_record"), [(problem["record"], problem["cause"]) for problem in problems])


class Snapshots(ServedTest):
    def setUp(self):
        super().setUp()
        self.lines = self.json_lines("datfixture", "snapshot", *WORLD, "--landblock", "7F7F")

    def line(self, guid):
        return next(line for line in self.lines if line.get("id") == guid)

    def findings(self, *world):
        text = "".join(json.dumps(line) + "\n" for line in self.lines)
        self.report = self.json("dataudit", "snapshot", "-", *(world or WORLD), "--json", stdin=text, status=(0, 1))
        self.check_schema("snapshot-audit", self.report)
        return sorted((found["kind"], found["severity"], found.get("guid") or found["id"]) for found in self.report["findings"])

    def move(self, guid, x=0.0, z=0.0):
        line = self.line(guid)
        line.pop("cells")
        points = [shape.get("base") or shape.get("center") or shape["frame"]["origin"] for shape in line["shapes"]]
        for point in [line["frame"]["origin"], *points]:
            point[0] += x
            point[2] += z

    def test_a_faithful_client_has_no_findings_with_the_server_or_without(self):
        self.assertEqual(self.findings(), [])
        self.assertEqual(self.report["summary"]["judged"]["server_objects"], self.report["summary"]["server_lines"])
        self.assertEqual(self.findings(*DATS), [])
        self.assertEqual(self.findings(*WORLD, "--open", "all"), [])
        for number, line in enumerate(self.lines):
            line["id"] = f"mine-{number}"
        self.assertEqual(self.findings(), [])

    def test_each_fault_of_a_servers_object_is_found(self):
        self.move(CHEST, x=1)
        self.line(DOOR)["shapes"][0]["frame"]["rotation"] = {"w": 1, "x": 0, "y": 0, "z": 0}
        self.lines.remove(self.line("0x77F7F013"))
        self.line("0x77F7F012")["cells"] = ["0x7F7F0001"]
        self.lines += [self.line("0x77F7F016"), self.line("0x77F7F016") | {"id": "0x77F7FABC"}]
        self.assertEqual(self.findings(), [("duplicate_object", "error", "0x77F7F016"), ("misplaced", "error", CHEST),
                                           ("missing_object", "error", "0x77F7F013"), ("phantom_object", "error", "0x77F7FABC"),
                                           ("wrong_cells", "error", "0x77F7F012"), ("wrong_shape", "error", DOOR)])

    def test_nothing_falls_through_the_ground_or_changes_its_model(self):
        self.move("0x77F7F03E", z=-30)
        for guid in CHEST, PERSON:
            self.line(guid)["model"] = "0x02000006"
            del self.line(guid)["shapes"]
        self.assertEqual(self.findings(), [("misplaced", "error", "0x77F7F03E"), ("wrong_shape", "error", CHEST)])

    def test_open_doors_are_written_and_a_missing_one_may_be_open(self):
        self.lines = self.json_lines("datfixture", "snapshot", *WORLD, "--landblock", "7F7F", "--open", "all")
        self.assertEqual(self.findings(), [])
        self.lines.remove(self.line(DOOR))
        self.assertEqual(self.findings(), [("missing_object", "error", DOOR)])
        self.assertIn(f"--open {DOOR}", self.report["findings"][0]["why"])
        self.assertEqual(self.findings(*WORLD, "--open", DOOR), [])

    def test_what_a_running_server_changes_is_no_fault(self):
        self.move(PERSON, x=20)
        self.move("0x77F7F03D", z=1.005)  # As ACE lifts it out of the ground.
        self.move("0x77F7F03E", z=-2.995)  # As it falls.
        self.lines.remove(self.line("0x77F7F017"))
        self.lines.append(self.line(CHEST) | {"id": "0x80000123"})
        self.assertEqual(self.findings(), [])
        self.assertEqual({item["what"]: item["count"] for item in self.report["summary"]["judged"]["left_alone"]},
                         {"server_strangers": 1, "moved_creatures": 1})

    def test_a_client_that_gives_none_of_the_servers_objects_misses_none(self):
        extra = self.layer(instance(0x77F7F800, CHEST_WEENIE))
        self.assertEqual(self.findings(*WORLD, *extra), [("missing_object", "error", "0x77F7F800")])
        self.lines = [line for line in self.lines if line.get("kind") != "server"]
        self.assertEqual(self.findings(*WORLD, *extra), [])

    def test_lines_of_shapes_are_judged_too(self):
        door = self.line(DOOR)
        self.lines.remove(door)
        pieces = [{"type": "shape", "id": DOOR, "kind": "server", "landblock": "0x7F7F", "shape": shape}
                  for shape in door["shapes"]]
        self.lines += pieces
        self.assertEqual(self.findings(), [])
        self.lines.pop()
        self.assertEqual(self.findings(), [("missing_shape", "error", DOOR)])


if __name__ == "__main__":
    unittest.main()
