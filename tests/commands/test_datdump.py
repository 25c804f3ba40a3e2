"""datls, datdump, datfixture openac and dataudit rebase, and what all tools share."""
import json
import math
import os
import shutil
import struct
import subprocess
import unittest
import zlib

from edited_pairs import EditedPair
from harness import BIN, FORMATS, HAMLET, ToolTest

POST, HOUSE, HALL, INN = "0x02000006", "0x01000015", "0x7F7F0105", "0x0D000002"


class Listing(ToolTest):
    def test_the_overview_adds_up_the_entries(self):
        entries = self.json_lines("datls", "--entries", "--crc32", "--json", "--dats", FORMATS)
        self.check_schema("entry", entries[0])
        overview = self.json("datls", "--json", "--dats", FORMATS)
        self.check_schema("overview", overview)
        for file in overview["files"]:
            sizes = [e["size"] for e in entries if e["dat"] == file["dat"]]
            self.assertEqual((file["entries"], sum(t["bytes"] for t in file["types"])), (len(sizes), sum(sizes)))

    def test_the_text_has_the_same_entries_as_the_json(self):
        rows = [line.split("\t") for line in self.tool("datls", "--demo", "--entries", "--type", "SETUP").stdout.splitlines()]
        entries = self.json_lines("datls", "--demo", "--entries", "--type", "setup", "--json")
        self.assertEqual(len(rows), 13)
        self.assertEqual(rows, [[e["dat"], e["id"], e["type"], str(e["size"]), str(e["iteration"])] for e in entries])

    def test_extracted_bytes_are_inflated(self):
        entry = next(e for e in self.json_lines("datls", "--crc32", "--json", "--dats", FORMATS) if e["compressed"])
        self.tool("datls", "--extract", entry["id"], "--dat", entry["dat"], "-o", "a/b", "--dats", FORMATS)
        self.assertEqual(zlib.crc32((self.folder / "a/b" / f"{entry['id'][2:]}.bin").read_bytes()), int(entry["crc32"], 16))


class Dumps(ToolTest):
    def test_every_type_of_record_follows_the_schema_alone_and_by_id(self):
        lines = self.tool("datdump", "--records", "--dats", FORMATS).stdout.splitlines()
        lines += self.tool("datdump", "--records", "--type", "gfxobjdegradeinfo", "--dats", FORMATS).stdout.splitlines()
        samples = {record["type"]: record for record in (json.loads(line) for line in lines if len(line) < 9000)}
        self.assertEqual(len(samples), 10)
        for record in samples.values():
            self.check_schema("record", record)
            explained = self.json("datdump", record["id"], "--dats", FORMATS, status=(0, 1))
            self.check_schema("record", explained)
            self.assertEqual({key: explained[key] for key in record}, record)
            self.assertIn(record["id"], self.tool("datdump", record["id"], "--summary", "--dats", FORMATS, status=(0, 1)).stdout)

    def test_a_model_comes_with_its_shapes(self):
        post = self.json("datdump", "--demo", POST)
        self.assertEqual((post["shape_source"], post["shapes"][0]["radius"]), ("cylsphere", post["cylspheres"][0]["radius"]))

    def test_a_landblock_has_each_mesh_that_it_uses_once(self):
        block = self.json("datdump", "--demo", "--landblock", "7F7E", "--rejected")
        self.check_schema("landblock", block | {"rejected_scenery": block["rejected_scenery"][:20]})
        used = {shape["gfxobj"] for item in block["objects"] for shape in item["shapes"] if shape["type"] == "bsp"}
        self.assertEqual([mesh["id"] for mesh in block["gfxobjs"]], sorted(used))
        self.assertEqual([(s["environment"], s["cell_struct"]) for s in block["cell_structs"]],
                         sorted({(room["environment"], room["cell_struct"]) for room in block["envcells"]}))
        self.assertIn("frequency", {candidate["test"] for candidate in block["rejected_scenery"]})
        self.assertNotIn("gfxobjs", self.json("datdump", "--demo", "--landblock", "7F7E", "--no-geometry"))

    def test_each_rooms_teleloc_line_is_in_that_room(self):
        rooms = [room for block in self.json_lines("datdump", "--demo", "--all") for room in block["envcells"]]
        self.assertEqual(len(rooms), 91)
        queries = [{"op": "cells", "cell": room["cell"], "spheres": [{"radius": 0.1, "center": [
            float(n) for n in room["teleloc"].split("[")[1].split("]")[0].split()]}]} for room in rooms]
        answers = self.json_lines("datprobe", "batch", "-", "--demo", stdin="\n".join(map(json.dumps, queries)))
        self.assertEqual([answer["cell"] for answer in answers], [room["cell"] for room in rooms])

    def test_cell_and_model_narrow_the_selection(self):
        room = self.json("datdump", "--demo", "--cell", "0x7F7F0111")
        self.assertEqual(([r["cell"] for r in room["envcells"]], room["terrain"]), (["0x7F7F0111"], []))
        self.assertIn("0x02000002", [item["model"] for item in room["objects"]])
        blocks = self.json_lines("datdump", "--demo", "--model", HOUSE)
        self.assertEqual({b["landblock"]: len(b["objects"]) for b in blocks}, {"0x7F7E": 1, "0x7F7F": 4})

    def test_what_is_not_created_is_listed_and_reported_once(self):
        pair = EditedPair(HAMLET)
        del pair.portal[int(HOUSE, 16)]
        done = self.tool("datdump", "--landblock", "7F7F", "--dats", pair.write(self.folder), status=1)
        block = json.loads(done.stdout)
        self.check_schema("landblock", block | {"objects": [], "gfxobjs": [], "cell_structs": []})
        self.assertEqual([(d["model"], d["reason"]) for d in block["not_created"]], [(HOUSE, "missing_model")] * 4)
        self.assertEqual(done.stderr.count(f"0x7F7FFFFE: missing_record: the model {HOUSE}"), 1)

    def test_scenery_that_only_lacks_a_part_keeps_its_entity_number(self):
        def placed(dats, status):
            return [self.json("datdump", f"entity:0x87F80{n:03X}", "--dats", dats, status=status)["object"] for n in numbers]

        scenery = [item for item in self.json("datdump", "--demo", "--landblock", "7F80")["objects"] if item["kind"] == "scenery"]
        numbers = [n for n, item in enumerate(scenery) if item["model"] == "0x01000008"][-2:]
        self.assertIn("0x02000003", [item["model"] for item in scenery[:numbers[0]]])
        pair = EditedPair(HAMLET)
        del pair.portal[0x01000010]  # One of that Setup's three parts.
        self.assertEqual(placed(pair.write(self.folder), 1), placed(HAMLET, 0))

    def test_the_gaps_of_a_partial_cell_file_take_one_line(self):
        pair = EditedPair(HAMLET)
        pair.cell = {id: data for id, data in pair.cell.items() if id & 0xFFFF != 0xFFFE}
        done = self.tool("datdump", "--all", "--dats", pair.write(self.folder), status=1)
        self.assertEqual((len(done.stdout.splitlines()), len(done.stderr.splitlines())), (10, 1))
        self.assertIn("partial", done.stderr)

    def test_a_record_that_the_portal_file_lacks_takes_one_line_and_is_no_gap_of_the_cell_file(self):
        pair = EditedPair(HAMLET)
        for id in (INN, POST):
            del pair.portal[int(id, 16)]
        done = self.tool("datdump", "--all", "--dats", pair.write(self.folder), status=1)
        self.assertEqual([done.stderr.count(word) for word in ("\n", INN, POST, "partial")], [2, 1, 1, 0])
        self.assertIn("21 records name it", done.stderr)

    def test_a_damaged_environment_is_not_reported_again_by_each_of_its_rooms(self):
        pair = EditedPair(HAMLET)
        pair.portal[int(INN, 16)] = pair.portal[int(INN, 16)][:500]
        done = self.tool("datdump", "--all", "--dats", pair.write(self.folder), status=1)
        self.assertEqual((len(done.stdout.splitlines()), len(done.stderr.splitlines())), (10, 1))
        self.assertIn(f"{INN}: short_record", done.stderr)

    def test_a_cell_struct_that_a_sound_environment_lacks_is_reported(self):
        pair = EditedPair(HAMLET)
        pair.portal[int(INN, 16)] = struct.pack("<2I", int(INN, 16), 0)
        done = self.tool("datdump", "--all", "--dats", pair.write(self.folder), status=1)
        self.assertIn(f"{HALL}: missing_cell_struct: CellStruct 1 of {INN} is absent", done.stderr)

    def test_the_bytes_do_not_depend_on_the_number_of_jobs(self):
        for what in ("--records", "--all"):
            one, three = (self.tool("datdump", what, "--jobs", n, "--dats", FORMATS, status=(0, 1)) for n in (1, 3))
            self.assertTrue(one.stdout and (one.stdout, one.stderr) == (three.stdout, three.stderr))

    def test_an_id_in_both_files_needs_dat(self):
        pair = EditedPair(HAMLET)
        pair.cell[0x01000123] = struct.pack("<I", 0x01000123) + pair.cell[int(HALL, 16)][4:]
        pair.portal[0x01000123] = struct.pack("<I", 0x01000123) + pair.portal[int(HOUSE, 16)][4:]
        pair.write(self.folder)
        self.assertIn("--dat portal", self.tool("datdump", "01000123", "--dats", ".", status=2).stderr)
        self.assertEqual(self.json("datdump", "01000123", "--dat", "portal", "--dats", ".")["type"], "gfxobj")


class Fixtures(ToolTest):
    def test_a_landblock_gives_a_file_for_each_mesh_and_room(self):
        self.tool("datfixture", "openac", "--demo", "--landblock", "7F7E", "-o", "out")
        block = self.json("datdump", "--demo", "--landblock", "7F7E")
        names = [f"{mesh['id']}.gfxobj.json" for mesh in block["gfxobjs"]] + [f"{r['cell']}.json" for r in block["envcells"]]
        self.assertEqual(sorted(os.listdir(self.folder / "out")), names)
        for name in (names[0], names[-1]):
            self.check_schema("openac-fixture", json.loads((self.folder / "out" / name).read_text()))

    def test_the_centre_moves_only_the_origin_and_the_inverse_undoes_it(self):
        def matrices(*centre):
            self.tool("datfixture", "openac", "--demo", HALL, "-o", ".", *centre)
            fixture = json.loads((self.folder / f"{HALL}.json").read_text())
            return fixture["WorldTransform"], fixture["InverseWorldTransform"]

        home, _ = matrices()
        moved, inverse = matrices("--center", "7E81")
        self.assertEqual({k: round(moved[k] - home[k], 3) for k in home if moved[k] != home[k]}, {"M41": 192, "M42": -384})
        for row in "1234":
            for column in "1234":
                product = sum(moved[f"M{row}{k}"] * inverse[f"M{k}{column}"] for k in "1234")
                self.assertTrue(math.isclose(product, row == column, abs_tol=1e-4), (row, column, product))

    def test_a_model_without_a_bsp_is_refused_before_anything_is_written(self):
        self.assertIn("no physics BSP", self.tool("datfixture", "openac", "--demo", HOUSE, POST, "-o", "out", status=2).stderr)
        self.assertEqual(os.listdir(self.folder), [])


class Rebase(ToolTest):
    def audit(self, stored_at, used_at, status):
        return self.json("dataudit", "rebase", "--demo", "--landblock", "7F7E", "--stored-at", stored_at, "--used-at", used_at,
                         "--json", status=status)

    def test_every_room_and_solid_object_has_a_ghost(self):
        report = self.audit("7F7E", "807C", 1)
        self.check_schema("rebase-audit", report)
        solid = [item for item in self.json("datdump", "--demo", "--landblock", "7F7E")["objects"] if item["solid"]]
        summary = report["summary"]
        self.assertEqual([summary[k] for k in ("shift", "envcells", "buildings", "objects")],
                         [[192, -384, 0], 4, 1, len(solid) - 1])
        farm = next(f for f in report["findings"] if f["kind"] == "stale_building")
        self.assertEqual((farm["cell"], farm["client"]["ghost"][0]["cell"]), ("0x7F7E0016", "0x807C0016"))

    def test_a_ghost_off_the_map_has_no_place(self):
        self.assertEqual(self.audit("FEFE", "0000", 1)["findings"][0]["client"]["ghost"], [])

    def test_nothing_goes_stale_under_one_centre(self):
        self.assertEqual(self.audit("A9B4", "A9B4", 0)["findings"], [])


class BadInput(ToolTest):
    def test_each_mistake_gets_one_line_that_names_it(self):
        for expected, *args in (
            ("no folder nowhere", "--all", "--dats", "nowhere"),
            ("--dats is empty", "--all", "--dats", ""),
            ("--landblock before each", "--demo", "--landblock", "7F7F", "7F7E"),
            ("is a file", "--all", "--dats", HAMLET / "client_portal.dat"),
            ("no landblock 0xA9B4", "--demo", "--landblock", "A9B4"),
            ("not a landblock", "--demo", "--landblock", "Holtburg"),
            ("0x01000F69: missing_record", "--demo", "0x01000F69"),
            ("--landblock 7F7F", "--demo", "7F7F"),
            ("entity:0xC7F7F001", "--demo", "0xC7F7F001"),
            ("no cell 0x7F7F0999", "--demo", "--cell", "7F7F0999"),
            ("--landblok", "--demo", "--landblok", "7F7F"),
            ("no record type 'mesh'", "--demo", "--records", "--type", "mesh"),
            ("--jobs", "--demo", "--all", "--jobs", "0"),
            ("cannot write no/such.json", "--demo", "--all", "-o", "no/such.json"),
        ):
            with self.subTest(expected):
                done = self.tool("datdump", *args, status=2)
                self.assertEqual((done.stdout, len(done.stderr.splitlines())), ("", 1))
                self.assertIn(expected, done.stderr)

    def test_a_folder_without_its_option_is_pointed_to_it(self):
        for command in (["datls"], ["datcheck"], ["dataudit", "shapes", "--all"]):
            self.assertIn("goes after --dats", self.tool(*command, HAMLET, status=2).stderr)
        self.assertNotIn("--dats", self.tool("datcheck", "nowhere", status=2).stderr)

    def test_the_dats_are_looked_for_in_variables_and_then_in_the_usual_folders(self):
        home = {"HOME": str(self.folder), "WINEPREFIX": "", "USERPROFILE": ""}
        self.assertIn("Documents/Asheron's Call", self.tool("datls", env=home, status=2).stderr)
        shutil.copytree(HAMLET, self.folder / ".wine/drive_c/Turbine/Asheron's Call")
        self.assertIn(".wine", self.tool("datls", env=home).stdout)
        self.assertIn("formats", self.tool("datls", env=home | {"EOR_DAT_DIR": str(FORMATS)}).stdout)
        self.assertIn("OPENAC_DAT_DIR", self.tool("datls", env=home | {"OPENAC_DAT_DIR": "nowhere"}, status=2).stderr)

    def test_a_full_disk_leaves_the_old_file_and_no_other(self):
        (self.folder / "old.jsonl").write_text("old")
        done = self.shell("ulimit -f 8; datdump --demo --all -o old.jsonl", self.folder)
        self.assertEqual((done.returncode, len(done.stdout.splitlines())), (2, 1))
        self.assertEqual({p.name: p.read_text() for p in self.folder.iterdir()}, {"old.jsonl": "old"})
        self.assertIn("No space left", self.shell("datls --demo > /dev/full", self.folder).stdout)

    def test_a_command_without_a_scene_does_not_write_text_under_a_scenes_name(self):
        self.assertIn("no scene", self.tool("datls", "--demo", "-o", "files.HTML", status=2).stderr)
        self.assertEqual(os.listdir(self.folder), [])

    def test_a_tool_that_is_stopped_leaves_no_file(self):
        with subprocess.Popen([BIN / "datprobe", "batch", "-", "--demo", "-o", "answers.jsonl"], stdin=subprocess.PIPE,
                              cwd=self.folder) as tool:
            # More than a pipe holds, so the tool is at work, with its file open, once this has been taken.
            tool.stdin.write(b'{"op":"ground","cell":"0x7F7F0001","position":[1,1,0]}\n' * 10_000)
            tool.stdin.flush()
            self.assertEqual(len(os.listdir(self.folder)), 1)
            tool.terminate()
            tool.wait()
        self.assertEqual(os.listdir(self.folder), [])

    def test_a_closed_pipe_ends_quietly(self):
        done = self.shell("datdump --demo --all | head -c 1", self.folder)
        self.assertEqual((done.returncode, done.stdout), (0, "{"))

    def test_a_dat_is_never_written_to(self):
        for name in ("client_cell_1.dat", "backup.bin"):
            shutil.copy(HAMLET / "client_cell_1.dat", self.folder / name)
            self.assertIn("is a DAT", self.tool("datdump", "--demo", "--all", "-o", name, status=2).stderr)
            self.assertEqual((self.folder / name).read_bytes(), (HAMLET / "client_cell_1.dat").read_bytes())

    def test_zst_output_is_the_same_text_compressed(self):
        self.tool("datdump", "--demo", "--all", "-o", "all.jsonl.ZST")
        unpacked = subprocess.check_output(["zstd", "-dc", self.folder / "all.jsonl.ZST"])
        self.assertEqual(unpacked, subprocess.check_output([BIN / "datdump", "--demo", "--all"]))


if __name__ == "__main__":
    unittest.main()
