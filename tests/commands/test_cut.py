"""datfixture dats and datfixture walk."""
import json
import resource
import shutil
import signal
import subprocess
import unittest
import zlib
from collections import defaultdict

from edited_pairs import EditedPair, damage
from harness import BIN, FORMATS, HAMLET, ToolTest

DATS = ["client_cell_1.dat", "client_portal.dat"]
TOWARDS_THE_INN = ["0x7F7F002A [141.014 39.899 98]", "--offset=-3,-1.1,0", "--offset=-4,-1.4,0", "--offset=0,-6,0"]


def landblocks_named(value):
    if isinstance(value, list):
        return {block for item in value for block in landblocks_named(item)}
    if not isinstance(value, dict):
        return set()
    return landblocks_named(list(value.values())) | ({value["cell"][:6]} if value.get("cell") else set())


class CutTest(ToolTest):
    def cut(self, *args, into="cut", source=HAMLET, **options):
        return self.tool("datfixture", "dats", *args, "--dats", source, "-o", into, **options)

    def files(self, folder="cut"):
        return {path.name: path.read_bytes() for path in sorted((self.folder / folder).iterdir())}

    def document(self, name, folder="cut"):
        return json.loads((self.folder / folder / name).read_text())

    def ids(self, folder="cut"):
        return {entry["id"] for entry in self.json_lines("datls", "--entries", "--json", "--dats", folder)} - {"0xFFFF0001"}


class Dats(CutTest):
    def test_queries_that_stay_in_a_landblock_get_the_same_answers_from_its_cut(self):
        cases = subprocess.run(["zstd", "-dc", HAMLET / "queries.jsonl.zst"], capture_output=True, check=True).stdout
        queries = defaultdict(str)
        for case in map(json.loads, cases.splitlines()):
            if len(blocks := landblocks_named(case)) == 1:
                queries[blocks.pop()] += json.dumps(case["query"]) + "\n"
        self.assertGreater(len(queries), 8)
        for block, text in queries.items():
            with self.subTest(block):
                models = [word for word in set(text.split('"')) if word.startswith(("0x0100", "0x0200"))]
                self.cut("--landblock", block, *models)
                whole, part = (self.tool("datprobe", "batch", "-", "--dats", dats, stdin=text) for dats in (HAMLET, "cut"))
                self.assertEqual(part.stdout, whole.stdout)

    def test_a_dungeon_without_neighbours_is_sound_and_dumps_the_same(self):
        done = self.cut("--landblock", "017F", "--no-neighbours")
        self.assertEqual(done.stderr.count("game's data"), 1)
        self.assertNotIn("warning", done.stderr)
        self.tool("datcheck", "--dats", "cut")
        whole, part = (self.tool("datdump", "--landblock", "017F", "--dats", dats).stdout for dats in (HAMLET, "cut"))
        self.assertEqual(part, whole)

    def test_leaving_out_neighbours_that_matter_is_a_warning_with_a_place(self):
        done = self.cut("--landblock", "7F7F", "--no-neighbours", status=1)
        self.assertRegex(done.stderr, r"warning: --no-neighbours changes an answer: .* @teleloc 0x")
        self.assertEqual(self.document("manifest.json")["landblocks"], ["0x7F7F"])

    def test_a_record_comes_with_what_it_needs_and_no_more(self):
        setup = next(record for record in self.json_lines("datdump", "--records", "--type", "setup", "--dats", HAMLET)
                     if record["id"] == "0x02000005")
        for spelling in (["0x02000005"], ["--model", "02000005"]):
            self.cut(*spelling)
            self.assertEqual(self.ids(), {"0x02000005", *setup["parts"]})
            self.tool("datcheck", "--dats", "cut")

    def test_a_cell_stands_for_its_landblock(self):
        self.cut("--landblock", "017F")
        for spelling in (["0x017F0105"], ["--cell", "0x017F0105"], ["--cell", "0x017F0001"], ["0x017FFFFE"]):
            self.cut(*spelling, into="other")
            self.assertEqual(self.ids("other"), self.ids())

    def test_everything_adds_surfaces(self):
        self.cut("--landblock", "017F")
        self.cut("--landblock", "017F", "--closure", "everything", into="drawn")
        self.assertFalse({id for id in self.ids() if id.startswith("0x08")})
        self.assertTrue({id for id in self.ids("drawn") if id.startswith("0x08")})
        self.assertLess(self.ids(), self.ids("drawn"))

    def test_records_are_copied_unchanged_and_inflated(self):
        source = self.json_lines("datls", "--entries", "--crc32", "--json", "--dats", FORMATS)
        compressed = [entry["id"] for entry in source if entry["compressed"] and entry["dat"] == "portal"]
        self.assertTrue(compressed)
        self.cut(*compressed, "--dat", "portal", source=FORMATS, status=(0, 1))
        copied = self.json_lines("datls", "--entries", "--crc32", "--json", "--dats", "cut")
        self.assertFalse(any(entry["compressed"] for entry in copied))
        self.assertLessEqual(set(compressed), self.ids())
        checksums = {(entry["dat"], entry["id"]): entry["crc32"] for entry in source}
        for entry in copied:
            if entry["type"] != "iteration":
                self.assertEqual(entry["crc32"], checksums[entry["dat"], entry["id"]])

    def test_the_same_input_gives_the_same_bytes_wherever_it_is_cut(self):
        shutil.copytree(HAMLET, self.folder / "copy")
        self.cut("--landblock", "7F7F", "--jobs", "1")
        self.tool("datfixture", "dats", "--dat-dir=copy", "--landblock", "7F7F", "-j3", "--output", "far/away")
        self.assertEqual(self.files("far/away"), self.files())

    def test_the_manifest_tells_the_selection_the_iterations_and_the_files(self):
        pair = EditedPair(HAMLET)
        pair.set_iterations(2072, 982)
        self.cut("--landblock", "7E7E", "0x02000005", source=pair.write(self.folder / "source"))
        manifest = self.document("manifest.json")
        self.check_schema("cut", manifest)
        self.assertEqual(manifest["command"], ["datfixture", "dats", "--landblock", "7E7E", "0x02000005"])
        self.assertEqual(manifest["selection"], {"landblocks": ["0x7E7E"], "records": ["0x02000005"]})
        self.assertEqual(manifest["source_iterations"], {"portal": 2072, "cell": 982})
        self.assertEqual(manifest["landblocks"], ["0x7E7E", "0x7E7F", "0x7F7E", "0x7F7F"])
        for file in manifest["files"]:
            data = self.files()[file["name"]]
            self.assertEqual((file["size"], int(file["crc32"], 16)), (len(data), zlib.crc32(data)))

    def test_a_dangling_reference_is_told_and_the_rest_is_cut(self):
        pair = EditedPair(HAMLET)
        part = damage.u32(pair.portal[0x02000005], 12)
        del pair.portal[part]
        done = self.cut("0x02000005", source=pair.write(self.folder / "source"), status=1)
        self.assertRegex(done.stderr, f"missing_record.*0x{part:08X}")
        self.assertIn("0x02000005", self.ids())

    def test_a_record_numbered_beside_the_iteration_record_can_be_cut(self):
        pair = EditedPair(HAMLET)
        pair.cell[0xFFFF0002] = b"a tool's own"
        self.cut("0xFFFF0002", source=pair.write(self.folder / "source"))
        self.assertIn("0xFFFF0002", self.ids())

    def test_what_makes_no_sense_is_refused_and_leaves_nothing(self):
        for arguments, complaint in (([], "--landblock"), (["0x02009999"], "0x02009999"), (["--landblock", "1234"], "0x1234"),
                                     (["7F7F"], "--landblock"), (["--all", "--closure", "most"], "everything")):
            with self.subTest(arguments):
                self.assertIn(complaint, self.cut(*arguments, status=2).stderr)
                self.assertEqual(list(self.folder.iterdir()), [])


class Overwriting(CutTest):
    def assert_refused_untouched(self, **options):
        before = self.files()
        self.assertIn("another folder", self.cut("--landblock", "017F", status=2, **options).stderr)
        self.assertEqual(self.files(), before)

    def test_an_earlier_cut_is_replaced(self):
        self.cut("--landblock", "7F7F")
        self.cut("--landblock", "017F")
        self.cut("--landblock", "017F", into="fresh")
        self.assertEqual(self.files(), self.files("fresh"))
        self.assertEqual(list(self.files()), DATS + ["manifest.json"])

    def test_other_dats_are_kept_in_any_letter_case(self):
        for name in (*DATS, "Client_Portal.DAT", "manifest.json"):
            with self.subTest(name):
                (self.folder / "cut").mkdir()
                (self.folder / "cut" / name).write_text("{}")
                self.assert_refused_untouched()
                shutil.rmtree(self.folder / "cut")

    def test_a_cut_that_has_been_edited_is_kept(self):
        self.cut("--landblock", "7F7F")
        with open(self.folder / "cut/client_cell_1.dat", "r+b") as file:
            file.seek(0x420)
            file.write(b"edit")
        self.assert_refused_untouched()

    def test_a_cut_is_not_cut_into_itself(self):
        self.cut("--landblock", "017F")
        self.assert_refused_untouched(source="cut/../cut")

    def test_a_write_that_fails_leaves_the_earlier_pair(self):
        self.cut("--landblock", "7F7F", into="whole")
        limit = min(len(self.files("whole")[name]) for name in DATS) + 1

        def limit_files():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))

        self.cut("0x01000005")
        before = self.files()
        done = subprocess.run([BIN / "datfixture", "dats", "--dats", HAMLET, "--landblock", "7F7F", "-o", self.folder / "cut"],
                              capture_output=True, preexec_fn=limit_files)
        self.assertEqual(done.returncode, 2)
        self.assertEqual(self.files(), before)

    def test_an_earlier_cut_is_put_back_if_a_file_cannot_be_replaced(self):
        walk = ["datfixture", "walk", "--demo", "-o", "cut", *TOWARDS_THE_INN]
        self.tool(*walk)
        (self.folder / "cut/answer.jsonl").unlink()
        earlier = self.files()
        (self.folder / "cut/answer.jsonl").mkdir()
        self.assertIn("answer.jsonl", self.tool(*walk, "--offset=1,0,0", status=2).stderr)
        (self.folder / "cut/answer.jsonl").rmdir()
        self.assertEqual(self.files(), earlier)


class Walk(CutTest):
    def walk(self, *args, **options):
        return self.tool("datfixture", "walk", *args, "--dats", HAMLET, "-o", "cut", **options)

    def assert_replays(self):
        for dats in (HAMLET, "cut"):
            replayed = self.tool("datprobe", "batch", "cut/query.jsonl", "--dats", dats).stdout
            self.assertEqual(replayed, self.files()["answer.jsonl"].decode())

    def test_the_query_gives_the_answer_on_the_cut_and_on_the_whole(self):
        self.walk(*TOWARDS_THE_INN)
        self.assertEqual(list(self.files()), ["answer.jsonl", *DATS, "geometry.json", "manifest.json", "query.jsonl"])
        self.assertEqual(len(self.document("answer.jsonl")["steps"]), 3)
        self.assert_replays()
        self.check_schema("cut", self.document("manifest.json"))

    def test_the_geometry_holds_each_cell_visited_and_all_that_it_names(self):
        self.walk(*TOWARDS_THE_INN)
        geometry = self.document("geometry.json")
        self.check_schema("walk-geometry", geometry)
        cells = {cell["cell"]: cell for cell in geometry["cells"]}
        self.assertLessEqual({step["cell"] for step in self.document("answer.jsonl")["steps"]}, set(cells))
        self.assertNotIn("0x7F7F0001", cells)
        self.assertEqual(geometry["objects"][cells["0x7F7F002A"]["building"]["object"]]["kind"], "building")
        for id, cell in cells.items():
            self.assertTrue(all(id in geometry["objects"][number]["cells"] for number in cell["objects"]))
        self.assertEqual({shape["gfxobj"] for item in geometry["objects"] for shape in item["shapes"] if "gfxobj" in shape},
                         {mesh["id"] for mesh in geometry["gfxobjs"]})
        self.assertEqual({(cell["environment"], cell["cell_struct"]) for cell in cells.values() if "environment" in cell},
                         {(shape["environment"], shape["cell_struct"]) for shape in geometry["cell_structs"]})

    def test_a_server_object_comes_with_its_model_and_shapes(self):
        door = "0x0200000D state=0x10008 0x017F0100 [81.5 -40 0]"
        self.walk("0x017F0100 [80 -40 0]", "--offset", "3,0,0", "--object", door, "--no-neighbours")
        self.assertIn("0x0200000D", self.ids())
        self.assertTrue(self.document("answer.jsonl")["steps"][0]["hit_objects"])
        self.assert_replays()
        geometry = self.document("geometry.json")
        self.check_schema("walk-geometry", geometry)
        self.assertIn(geometry["server_objects"][0]["shapes"][0]["gfxobj"], [mesh["id"] for mesh in geometry["gfxobjs"]])

    def test_only_the_texts_of_an_earlier_walk_are_replaced(self):
        self.cut("--landblock", "017F")
        (self.folder / "cut/query.jsonl").write_text("my own queries")
        before = self.files()
        self.assertRegex(self.walk(*TOWARDS_THE_INN, status=2).stderr, "query.jsonl.*another folder")
        self.assertEqual(self.files(), before)

        (self.folder / "cut/query.jsonl").unlink()
        self.walk(*TOWARDS_THE_INN[:2])
        self.walk(*TOWARDS_THE_INN)
        self.assertEqual(len(self.document("answer.jsonl")["steps"]), 3)

    def test_every_landblock_that_the_walk_crosses_is_selected(self):
        self.walk("0x7F7F0004 [2 80 98]", "--offset=-6,0,0", "--offset=6,0,0", "--no-neighbours")
        self.assertEqual(self.document("manifest.json")["selection"]["landblocks"], ["0x7E7F", "0x7F7F"])
        self.assert_replays()

    def test_no_neighbours_warns_only_if_this_answer_changes(self):
        self.assertNotIn("warning", self.walk(*TOWARDS_THE_INN, "--no-neighbours").stderr)
        at_the_neighbours_wall = ["0x807F0003 [0.495 50.537 98]", "--offset", "0.5,6,0"]
        self.assertIn("--no-neighbours", self.walk(*at_the_neighbours_wall, "--no-neighbours", status=1).stderr)
        self.walk(*at_the_neighbours_wall)
        self.assert_replays()


if __name__ == "__main__":
    unittest.main()
