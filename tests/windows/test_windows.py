"""The Windows tools under Wine. run.sh sets this up: DATSCOPE_BIN holds a launcher for each tool."""
import json
import os
import shutil
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from harness import BIN, FORMATS, HAMLET, ROOT, ToolTest, environment

NATIVE_BIN = ROOT / "build/bin"
DRIVE_C = Path(os.environ["WINEPREFIX"], "drive_c")
AWKWARD = "Asheron's Call – Zoë 日本"


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


def copy_dats(folder):
    folder.mkdir(parents=True)
    for dat in HAMLET.glob("*.dat"):
        shutil.copy(dat, folder)
    return folder


def sample_queries():
    cases = subprocess.run(["zstd", "-dc", HAMLET / "queries.jsonl.zst"], capture_output=True, check=True).stdout
    return "".join(json.dumps(json.loads(case)["query"]) + "\n" for case in cases.splitlines()).encode()


class SameBytes(ToolTest):
    def results(self, tools, words, stdin):
        """The exit status, the output and each file written, untouched by any handling of line ends."""
        folder = Path(tempfile.mkdtemp(dir=self.folder))
        done = subprocess.run([tools / words[0], *words[1:]], input=stdin, capture_output=True, cwd=folder, env=environment())
        self.assertIn(done.returncode, (0, 1), done.stderr)
        files = {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}
        self.assertTrue(done.stdout or files, done)
        # A command that writes files may list their paths, as the system spells them.
        return {"status": done.returncode, "output": done.stdout.replace(b"\\", b"/") if files else done.stdout} | files

    def check(self, command, *more, stdin=b""):
        words = [*command.split(), *more]
        with self.subTest(command):
            want, got = (self.results(tools, words, stdin) for tools in (NATIVE_BIN, BIN))
            self.assertEqual([name for name in want | got if want.get(name) != got.get(name)], [])

    def test_dumps(self):
        self.check("datls --entries --crc32 --dats", FORMATS)
        self.check("datdump --records --dats", FORMATS)
        self.check("datdump --demo --all")
        self.check("datdump --demo --landblock 7F7F --summary")
        self.check("datdump --demo --landblock 7F7F -o scene.glb")
        self.check("datdump --demo --landblock 7F7F -o scene.html")

    def test_audits(self):
        self.check("dataudit shapes --demo --all --json")
        self.check("dataudit registration --demo --all --json")
        self.check("dataudit layout --demo --all --json")
        self.check("datcheck --json --dats", FORMATS)

    def test_answers(self):
        self.check("datprobe batch - --demo", stdin=sample_queries())

    def test_fixtures(self):
        self.check("datfixture openac --demo --landblock 7F7F -o out")
        self.check("datfixture dats --demo --landblock 7F7F -o out")
        self.check("datfixture snapshot --demo --all")
        self.check("datfixture predicate")
        self.check("datfixture primitives")
        self.check("datfixture cases --demo --all --count 100")

    def test_motion(self):
        self.check("datprobe batch --demo", HAMLET / "runs.jsonl.zst")
        self.check("datprobe jump --demo 0x7F7F001A 82.864 30.195 98 --to 75,32.88,98 --json")
        self.check("datprobe reach --demo 0x7F7F001A 82.864 30.195 98 --to 75,32.88,98 --jump 200 --json")


class Engines(ToolTest):
    """Wine's own cmd.exe runs these."""

    def grade(self, engine, *args, status=0):
        probe = next(BIN.parent.glob("*/bin/datprobe.exe"))
        (self.folder / "probe.bat").write_text('@"%PROBE%" %*\n', newline="\r\n")
        return self.tool("dataudit", "movement", "--demo", "--json", "--engine", engine, *args, status=status,
                         env={"PROBE": windows_path(probe)})

    def test_our_own_model_passes(self):
        self.assertEqual(json.loads(self.grade("probe.bat batch -").stdout)["summary"]["passed"], 3848)

    def test_a_large_query_cannot_deadlock(self):
        walk = {"op": "walk", "cell": "0x7F7F0016", "position": [60, 132, 98],
                "offsets": [[0.0123, 0, 0], [-0.0123, 0, 0]] * 10_000}
        (self.folder / "large.jsonl").write_text(json.dumps(walk))
        (self.folder / "noise.txt").write_text("loading\n" * 50_000)
        summary = json.loads(self.grade("type noise.txt & probe.bat batch -", "large.jsonl").stdout)["summary"]
        self.assertEqual((summary["passed"], summary["judged"]["skipped_lines"]), (1, 50_000))

    def test_an_engine_that_ends_or_is_silent_is_reported_and_not_left_running(self):
        self.assertIn("exit status 3", self.grade("exit 3", status=2).stderr)
        mark = f"silent-{os.getpid()}.jsonl"
        self.assertIn("no answer within 3 s", self.grade(f"probe.bat batch - -o {mark}", "--timeout", "3", status=2).stderr)
        deadline = time.monotonic() + 10
        while (left := subprocess.run(["pgrep", "-f", mark], capture_output=True).stdout) and time.monotonic() < deadline:
            time.sleep(0.1)
        self.assertEqual(left, b"")


class Paths(ToolTest):
    def dump(self, *args, **options):
        return self.tool("datdump", "0x02000001", *args, **options).stdout

    def command_line(self, text):
        """Run a tool from cmd.exe, which hands it the text as it stands."""
        tools = next(BIN.parent.glob("*/bin/datdump.exe")).parent
        (self.folder / "line.bat").write_text(f"@{text}\n", newline="\r\n")
        return subprocess.run(["wine", "cmd", "/c", "line.bat"], capture_output=True, encoding="utf-8", cwd=self.folder,
                              env=environment({"WINEPATH": windows_path(tools)}))

    def test_a_folder_may_have_any_name(self):
        folder = windows_path(copy_dats(self.folder / AWKWARD))
        sample = self.dump("--demo")
        self.assertEqual(self.dump("--dats", folder), sample)
        self.assertEqual(self.dump(env={"DATSCOPE_DAT_DIR": folder}), sample)

    def test_a_file_of_any_name_is_written_replaced_and_read(self):
        name = f"{AWKWARD}.jsonl.zst"
        for _ in range(2):
            self.tool("datfixture", "snapshot", "--demo", "--landblock", "7F7F", "-o", name)
        self.assertEqual([path.name for path in self.folder.iterdir()], [name])
        self.assertEqual(self.json("dataudit", "snapshot", name, "--demo", "--json")["findings"], [])

    def test_a_complaint_spells_the_name_right(self):
        self.assertIn(AWKWARD, self.tool("datls", "--dats", AWKWARD, status=2).stderr)

    def test_a_quoted_folder_may_end_in_a_backslash(self):
        copy_dats(self.folder / "My Game")
        done = self.command_line(r'datdump --dats ".\My Game\" 0x02000001')
        self.assertEqual(done.stdout, self.dump("--demo"), done.stderr)

    def test_the_usual_install_folder_is_found(self):
        self.assertIn("Turbine", self.tool("datls", status=2).stderr)
        copy_dats(DRIVE_C / "Turbine/Asheron's Call")
        self.addCleanup(shutil.rmtree, DRIVE_C / "Turbine")
        self.assertEqual(self.dump(), self.dump("--demo"))

    def test_a_dat_may_be_open_for_writing(self):
        copy_dats(self.folder / "game")
        holder = self.folder / "hold.exe"
        subprocess.run(["x86_64-w64-mingw32-gcc-posix", Path(__file__).with_name("hold.c"), "-o", holder], check=True)
        with subprocess.Popen(["wine", holder, "game/client_cell_1.dat"], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                              cwd=self.folder) as game:
            self.assertEqual(game.stdout.readline().strip(), b"held")
            self.assertEqual(self.dump("--dats", "game"), self.dump("--demo"))

    def test_a_dat_is_never_replaced(self):
        dat = copy_dats(self.folder / "game") / "client_portal.dat"
        self.dump("--dats", "game", "-o", r"GAME\Client_Portal.DAT", status=2)
        self.assertEqual(dat.read_bytes(), (HAMLET / dat.name).read_bytes())

    def test_a_closed_pipe_ends_quietly(self):
        done = self.shell("datdump --demo --all | head -c 1", self.folder)
        self.assertEqual(done.stdout, "{")


if __name__ == "__main__":
    unittest.main()
