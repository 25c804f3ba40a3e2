"""What the commands do with -o X.glb. tests/viewer validates those files and drives the page."""
import json
import struct
import unittest

from harness import HAMLET, ROOT, ToolTest


class SceneTest(ToolTest):
    def scene(self, *command, status=0, stdin=""):
        """The nodes of the scene that a command writes. The last is the root."""
        self.assertEqual(self.tool(*command, "--demo", "-o", "scene.glb", status=status, stdin=stdin).stdout, "")
        data = (self.folder / "scene.glb").read_bytes()
        return json.loads(data[20:20 + struct.unpack_from("<I", data, 12)[0]])["nodes"]

    def refusal(self, *command, name="scene.glb"):
        complaint = self.tool(*command, "--demo", "-o", name, status=2).stderr
        self.assertEqual(list(self.folder.iterdir()), [])
        return complaint

    def test_every_command_with_a_scene_says_so_in_its_help(self):
        audits = [("dataudit", report) for report in ("shapes", "registration", "rebase", "snapshot", "log")]
        for command in [("datdump",), *audits, *(("datprobe", name) for name in ("at", "walk", "run", "jump", "replay"))]:
            self.assertRegex(self.tool(*command, "--help").stdout, r"(?s)X\.html.*X\.glb", command)

    def test_a_scene_has_a_note_for_each_finding_of_the_json(self):
        for command in (("snapshot", HAMLET / "snapshots/everything.jsonl.zst"),
                        ("shapes", "--landblock", "7F7F", "--rules", "acdream-2026-05"),
                        ("registration", "--landblock", "7F7F", "--rules", "acdream-2026-05"),
                        ("rebase", "--landblock", "7F7F", "--stored-at", "7F7F", "--used-at", "807F")):
            with self.subTest(command[0]):
                done = self.tool("dataudit", *command, "--demo", "--json", status=(0, 1))
                report = json.loads(done.stdout)
                findings, closing = report["findings"], [] if report["summary"]["judged"]["whole"] else ["Result"]
                nodes = self.scene("dataudit", *command, status=done.returncode)
                notes = nodes[-1]["extras"]["notes"]
                self.assertEqual([note["kind"] for note in notes], [finding["kind"] for finding in findings] + closing)
                for note, finding in zip(notes, findings):
                    if finding["model"]:
                        self.assertEqual(nodes[note["node"]]["extras"]["model"], finding["model"])

    def test_the_bytes_depend_on_neither_jobs_nor_folders(self):
        audit = ("dataudit", "shapes", "--all", "--rules", "acdream-2026-05")
        self.tool(*audit, "--dats", HAMLET, "-o", "a.glb", "--jobs", "1", status=1)
        self.tool(*audit, f"--dat-dir={HAMLET}", "--output", self.folder / "b.GLB", "-j2", status=1)
        self.assertEqual((self.folder / "a.glb").read_bytes(), (self.folder / "b.GLB").read_bytes())

    def test_one_id_may_be_a_landcell_a_landblock_or_an_entity(self):
        def landcells(nodes):
            return [node["name"] for node in nodes if node["name"].startswith("landcell")]

        self.assertEqual(landcells(self.scene("datdump", "0x7F7F0036")), ["landcell 0x7F7F0036"])
        self.assertEqual(len(landcells(self.scene("datdump", "0x7F7FFFFF"))), 64)
        nodes = self.scene("datdump", "entity:0xC7F7F00C")
        self.assertEqual(nodes[nodes[-1]["extras"]["notes"][0]["node"]]["extras"]["entity"], "0xC7F7F00C")

    def test_a_player_who_does_not_fit_is_shown_with_the_obstacle(self):
        names = [node["name"] for node in self.scene("datprobe", "at", "0x7F7F002C 137.356 79.433 98")]
        self.assertIn("blocker 0x02000006", names)
        self.assertIn("mover that fits", names)

    def test_a_run_shows_its_flight_and_has_a_note_for_each_event(self):
        start, wall = "0x7F7F001A 82.864 30.195 98", "78.89,31.552,98"
        nodes = self.scene("datprobe", "run", start, "--toward", wall, "--do", "jump 0.5 forward; wait")
        self.assertEqual([note["title"].split(": ")[-1] for note in nodes[-1]["extras"]["notes"]],
                         ["Start", "jumped", "hit", "landed", "came to rest", "end"])
        self.assertLessEqual({"blocker 0x01000009", "path of the mover: the run"}, {node["name"] for node in nodes})
        names = {node["name"] for node in self.scene("datprobe", "jump", start, "--to", "75,32.88,98")}
        self.assertLessEqual({"path of the mover: standing, the best miss", "path of the mover: running, with power 0.86"}, names)

    def test_a_file_of_places_has_a_note_for_each_and_lists_the_unreadable(self):
        places = "0x7F7F0016 60 132 98\n0x7F7F002C 137.356 79.433 98\nnear 7\n"
        extras = self.scene("datprobe", "at", "--places", "-", status=1, stdin=places)[-1]["extras"]
        self.assertEqual([note["kind"] for note in extras["notes"]], ["sound", "where a player does not fit"])
        self.assertRegex(extras["left_out"][0], "^line 3: ")

    def test_a_replay_shows_the_client_beside_retail(self):
        capture = ROOT / "examples/probe/capture.jsonl"
        differences = self.json("datprobe", "replay", capture, "--demo", "--json", status=1)["differences"]
        names = [node["name"] for node in self.scene("datprobe", "replay", capture, status=1)]
        self.assertTrue(differences)
        for difference in differences:
            self.assertIn(f"client line {difference['line']}", names)

    def test_what_has_no_scene_is_refused(self):
        self.assertIn("one model or cell id", self.refusal("datdump", "--records"))
        self.assertIn("one model or cell id", self.refusal("datdump", "0x02000001", "0x02000002"))
        self.assertIn("a scene shows", self.refusal("datdump", "0x13000000"))
        self.assertIn("--json", self.refusal("datdump", "0x02000001", "--json"))
        self.assertIn(".glb", self.refusal("datdump", "0x02000001", name="scene.gltf"))


if __name__ == "__main__":
    unittest.main()
