"""No run loses a file, leaves half of one, or dies without a word."""
import os
import shutil
import signal
import stat
import subprocess
import time
import unittest

from harness import BIN, FAULTS, HAMLET, ROOT, SANITIZED, ToolTest, environment

LOG = ROOT / "examples/client/faulty-log.txt"
QUERY = '{"op":"place","cell":"0x%04X0009","position":[30,12,98.5]}\n'


class FileTest(ToolTest):
    def names(self):
        return sorted(path.name for path in self.folder.iterdir())

    def start(self, name, *args):
        process = subprocess.Popen([BIN / name, *map(str, args)], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                   stderr=subprocess.PIPE, encoding="utf-8", cwd=self.folder, env=environment())
        self.enterContext(process)
        self.addCleanup(process.kill)
        return process

    def wait_for_files(self, count):
        deadline = time.monotonic() + 60
        while len(self.names()) < count:
            self.assertLess(time.monotonic(), deadline, self.names())
            time.sleep(0.01)


class Outputs(FileTest):
    def test_an_output_is_never_an_input_or_another_output(self):
        shutil.copy(LOG, self.folder / "x")
        (self.folder / "link").symlink_to("x")
        shutil.copytree(HAMLET, self.folder / "dats")
        for command in ("dataudit log --demo x -o x", "dataudit log --demo x -o ./link",
                        "dataudit log --demo x --write-accept x", "dataudit log --demo - -o x < x",
                        "dataudit log --demo x -o new --write-accept new", "dataudit log --demo x >> x",
                        "datprobe batch --demo x -o x", "datprobe replay --demo x -o x", "datprobe at --demo --places x -o x",
                        "datdump --dats dats --all -o dats/client_cell_1.dat"):
            with self.subTest(command):
                done = self.shell(command, self.folder)
                self.assertEqual(done.returncode, 2)
                self.assertIn("same file", done.stdout)
        self.assertEqual((self.folder / "x").read_bytes(), LOG.read_bytes())
        self.assertEqual(self.names(), ["dats", "link", "x"])

    def test_standard_output_by_its_name_appends(self):
        done = self.shell("echo first > log; datcheck --demo -o /dev/stdout >> log; cat log", self.folder)
        self.assertRegex(done.stdout, "(?s)^first\nFile.*Verdict")

    def test_a_link_to_a_file_that_is_not_there_yet_stays_a_link(self):
        (self.folder / "link").symlink_to("report")
        self.tool("datcheck", "--demo", "-o", "link")
        self.assertIn("Verdict", (self.folder / "report").read_text())

    def test_a_private_file_stays_private_and_a_read_only_one_is_refused(self):
        path = self.folder / "report.txt"
        path.touch(0o600)
        self.tool("datcheck", "--demo", "-o", path)
        self.assertEqual(stat.S_IMODE(path.stat().st_mode), 0o600)
        before = path.read_text()
        path.chmod(0o444)
        self.assertIn("read-only", self.tool("datls", "--demo", "-o", path, status=2).stderr)
        self.assertEqual(path.read_text(), before)

    def test_the_ending_of_a_format_that_we_do_not_write_is_refused(self):
        for name in ("x.png", "x.obj", "x.CSV", "x.json.gz"):
            self.assertIn(name, self.tool("datdump", "--demo", "--all", "-o", name, status=2).stderr)
        self.assertEqual(self.names(), [])

    def test_two_runs_with_one_output_each_make_their_own(self):
        runs = [self.start("datprobe", "batch", "--demo", "-", "-o", "answers") for _ in range(2)]
        self.wait_for_files(2)
        for run, count in zip(runs, (5, 2)):
            run.communicate(QUERY % 0x7F7F * count)
            self.assertEqual(len((self.folder / "answers").read_text().splitlines()), count)
        self.assertEqual(self.names(), ["answers"])

    def test_an_interrupt_leaves_no_part_of_any_output(self):
        for interrupt, command in ((signal.SIGTERM, ("dataudit", "snapshot", "--write-accept", "known")),
                                   (signal.SIGHUP, ("datprobe", "batch"))):
            run = self.start(*command, "--demo", "-", "-o", "report")
            self.wait_for_files(1)
            run.send_signal(interrupt)
            self.assertEqual((run.wait(), self.names()), (-interrupt, []))


class LastResorts(FileTest):
    def test_a_dat_that_is_overwritten_under_a_run_is_named(self):
        shutil.copytree(HAMLET, self.folder / "dats")
        run = self.start("datprobe", "batch", "--dats", "dats", "-")
        run.stdin.write(QUERY % 0x017F)
        run.stdin.flush()
        run.stdout.readline()
        os.truncate(self.folder / "dats/client_cell_1.dat", 0)
        _, complaint = run.communicate(QUERY % 0x7F7F)
        self.assertEqual(run.returncode, 2)
        self.assertIn("client_cell_1.dat", complaint.splitlines()[-1])

    @unittest.skipIf(SANITIZED, "the sanitizers cannot run under a cap on memory")
    def test_running_out_of_memory_is_said_and_leaves_no_file(self):
        complaints = []
        for cap_kb in range(12_000, 60_000, 500):
            done = self.shell(f"ulimit -v {cap_kb}; exec datdump --demo --all -j 1 -o x.glb", self.folder)
            if done.returncode == 0:
                break
            if done.returncode != 127:  # The loader's own status, under a cap at which no program starts.
                self.assertEqual((done.returncode, self.names()), (2, []), done.stdout)
                complaints.append(done.stdout.lower())
        self.assertIn("out of memory", "".join(complaints))

    def test_a_radius_too_small_to_walk_with_is_refused(self):
        [answer] = self.json_lines("datprobe", "batch", "--demo", FAULTS / "tiny-radius.jsonl", status=1)
        self.assertIn("least radius is 0.001", answer["error"])


class Folders(FileTest):
    def test_the_current_folder_is_looked_in(self):
        for name in ("client_portal.dat", "client_cell_1.dat"):
            shutil.copy(HAMLET / name, self.folder / name.upper())
        self.assertIn("Verdict: partial", self.tool("datcheck", env={"HOME": str(self.folder)}).stdout)

    def test_a_wine_prefix_is_searched_whatever_the_letter_case(self):
        shutil.copytree(HAMLET, self.folder / ".wine/drive_c/TURBINE/asheron's call")
        self.assertIn("Verdict: partial", self.tool("datcheck", env={"HOME": str(self.folder)}).stdout)

    def test_a_folder_that_may_not_be_entered_is_not_called_absent(self):
        self.folder.chmod(0o755)
        shutil.copy(BIN / "datcheck", self.folder)
        (self.folder / "shut").mkdir(0)
        nobody = 65534 if os.getuid() == 0 else None
        done = subprocess.run(["./datcheck", "--dats", "shut"], capture_output=True, encoding="utf-8", cwd=self.folder,
                              user=nobody)
        self.assertEqual(done.returncode, 2)
        self.assertIn("permission denied", done.stderr.lower())
        self.assertNotIn("not_found", done.stdout + done.stderr)


if __name__ == "__main__":
    unittest.main()
