"""Every tool on damaged pairs and on pairs whose values are absurd: each run ends soon, in bounded memory, and says why."""
import json
import re
import resource
import shutil
import subprocess
import sys
import unittest
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from edited_pairs import CylSphere, EditedPair, Frame, Sphere, damage, model, records, shapes
from harness import BIN, HAMLET, SANITIZED, ToolTest, environment

MAX_SECONDS = 10  # of processor time, which a busy machine does not stretch
MAX_HEAP = 1 << 30
MOST_ITEMS = 1024  # parts of a Setup and objects of a Scene, by docs/limits.md
VILLAGE, CRATE, POST = 0x7F7F, 0x01000005, 0x02000006
INN_FRONT = "0x7F7F002A [141.014 39.899 98]"
INTO_THE_INN = [INN_FRONT, "--offset=-3,-1.1,0", "--offset=-4,-1.4,0"]

# These pass on what is stored without judging it, and so are right to differ where the stored bytes do.
LISTING_ENTRIES = [["datls"], ["datls", "--entries", "--crc32"]]
COPYING_RECORDS = [
    ["datdump", "--records"],
    ["datfixture", "dats", "--landblock", "0x7F7F", "-o", "cut"],
    ["datfixture", "walk", *INTO_THE_INN, "-o", "walk"],
]
COMMANDS = LISTING_ENTRIES + COPYING_RECORDS + [
    ["datcheck"],
    ["datdump", "--all"],
    ["datdump", "--landblock", "0x7F7F", "--summary"],
    ["datdump", "--landblock", "0x7F7F", "-o", "scene.glb"],
    ["dataudit", "shapes", "--all"],
    ["dataudit", "registration", "--all"],
    ["dataudit", "registration", "--all", "--rules", "openac"],
    ["dataudit", "rebase", "--all", "--stored-at", "0x7F7F", "--used-at", "0x807F"],
    ["dataudit", "snapshot", HAMLET / "snapshots/faithful.jsonl.zst"],
    ["datfixture", "openac", "0x7F7F0105", "0x01000005", "-o", "fixtures"],
    ["datfixture", "snapshot", "--landblock", "0x7F7F"],
    ["datprobe", "at", INN_FRONT],
    ["datprobe", "walk", *INTO_THE_INN],
    ["datprobe", "reach", INN_FRONT, "--radius", "4", "--budget", "20000"],
    ["dataudit", "layout", "--all"],
    ["datdiff", HAMLET],
]


class Run(NamedTuple):
    status: int
    output: str
    complaints: str
    files: dict


def cap(process):
    if SANITIZED:
        return
    resource.prlimit(process.pid, resource.RLIMIT_CPU, (MAX_SECONDS, MAX_SECONDS))
    resource.prlimit(process.pid, resource.RLIMIT_DATA, (MAX_HEAP, MAX_HEAP))


def run_all(dats):
    """Run each command in an empty folder that holds a link to the pair, so that no output depends on the pair's path."""
    runs = []
    for tool, *arguments in COMMANDS:
        folder = dats.with_name(dats.name + ".run")
        folder.mkdir()
        (folder / "pair").symlink_to(dats)
        command = [BIN / tool, *arguments, *(["pair"] if tool == "datdiff" else ["--dats", "pair"])]
        with subprocess.Popen(command, cwd=folder, env=environment(), stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                              stderr=subprocess.PIPE, encoding="utf-8") as process:
            cap(process)
            output, complaints = process.communicate()
        (folder / "pair").unlink()
        files = {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}
        runs.append(Run(process.returncode, output, complaints, files))
        shutil.rmtree(folder)
    return runs


def with_statics(pair, statics, buildings=()):
    """The village keeps its rooms, and has these instead of its buildings and statics."""
    rooms = sum(0x7F7F0100 <= id < 0x7F7FFFFE for id in pair.cell)
    pair.cell[0x7F7FFFFE] = records.landblock_info(VILLAGE, rooms, statics, buildings, {})


def model_a_million_metres_wide(pair, width=1e6):
    slab = shapes.block(width, width, 1)
    pair.portal[CRATE] = records.gfx_obj(CRATE, model.GfxObj(slab, slab))


def many_models_500_metres_wide(pair):
    model_a_million_metres_wide(pair, 500)
    with_statics(pair, [model.Static(CRATE, Frame((140, 40, 98)))] * 10_000)


def a_thousand_buildings_of_the_most_parts(pair):
    setup_with_the_most_parts(pair)
    with_statics(pair, [], [model.Building(POST, Frame((140, 40, 98)), 1, [])] * 1000)


def model_as_wide_as_a_float(pair):
    slab = shapes.block(123456, 123456, 1)
    small = records.gfx_obj(CRATE, model.GfxObj(slab, slab))
    pair.portal[CRATE] = small.replace(records.f32(61728), records.f32(3e38)).replace(records.f32(-61728), records.f32(-3e38))


def shapes_without_a_size(pair):
    odd = [float("nan"), float("inf"), -1, 3e38]
    pair.portal[POST] = records.setup(POST, model.Setup(
        [0x0100000E], {0: [Frame((odd[0], 3e38, 0))]}, cylspheres=[CylSphere((r, 0, 0), r, r) for r in odd],
        sorting_sphere=Sphere((0, 0, 0), odd[1])))


def scene_with_too_many_objects(pair, count=100_000):
    for id in range(0x12000001, 0x12000005):
        one = records.scene(id, [model.SceneObject(POST, 1.0, displace=(24, 24))])[8:]
        pair.portal[id] = records.u32(id, count) + one * count


def scene_with_the_most_objects(pair):
    scene_with_too_many_objects(pair, MOST_ITEMS)


def setup_with_too_many_parts(pair, count=100_000):
    pair.portal[POST] = records.setup(POST, model.Setup([CRATE] * count, {0: [Frame()] * count}))
    with_statics(pair, [model.Static(POST, Frame((140, 40, 98)))] * 1000)


def setup_with_the_most_parts(pair):
    setup_with_too_many_parts(pair, MOST_ITEMS)


def setup_with_the_most_cylspheres(pair):
    post = model.Setup([0x0100000E], {0: [Frame()]}, cylspheres=[CylSphere((0, 0, 0), 0.1, 1)] * MOST_ITEMS)
    pair.portal[POST] = records.setup(POST, post)
    with_statics(pair, [model.Static(POST, Frame((140, 40, 98)))] * 1000)


def a_million_statics(pair):
    with_statics(pair, [])
    info = pair.cell[0x7F7FFFFE]
    crate = records.u32(CRATE) + records.f32(140, 40, 98, 1, 0, 0, 0)
    pair.cell[0x7F7FFFFE] = info[:8] + records.u32(10**6) + crate * 10**6 + info[12:]


def rooms_all_linked_to_each_other(pair):
    """1,000 rooms in one spot, each with 255 portals and furniture that reaches through them all."""
    rooms = range(0x100, 0x100 + 1000)
    hall = shapes.block(4, 4, 3)
    pair.portal[0x0D000099] = records.environment(0x0D000099, [model.CellStruct(hall[1:], hall[:1], hull=[])])
    here = Frame((140, 40, 98))
    for room in rooms:
        portals = [model.CellPortal(model.FACES_OWNER, 5, rooms[(room + 4 * step + 1) % len(rooms)], 0) for step in range(255)]
        statics = [model.Static(id, Frame((138, 40, 98))) for id in (CRATE, POST) * 5]
        cell = model.EnvCell(0x0D000099, 0, here, portals, list(rooms), statics)
        pair.cell[VILLAGE << 16 | room] = records.env_cell(VILLAGE << 16 | room, cell)
    with_statics(pair, [])


def four_billion_counted_rooms(pair):
    info = pair.cell[0x7F7FFFFE]
    pair.cell[0x7F7FFFFE] = info[:4] + records.u32(0xFFFFFFFF) + info[8:]


def heights_that_are_no_numbers(pair):
    region = pair.portal[0x13000000]
    start = region.index(records.f32(0, 2, 4, 6))
    heights = records.f32(*[float("nan"), 3e38, float("-inf"), -3e38] * 64)
    pair.portal[0x13000000] = damage.put(region, start, heights)


PAST_A_LIMIT = [model_a_million_metres_wide, many_models_500_metres_wide, model_as_wide_as_a_float,
                scene_with_too_many_objects, setup_with_too_many_parts, setup_with_the_most_parts,
                setup_with_the_most_cylspheres, a_thousand_buildings_of_the_most_parts, a_million_statics,
                rooms_all_linked_to_each_other]
ABSURDITIES = PAST_A_LIMIT + [shapes_without_a_size, scene_with_the_most_objects, four_billion_counted_rooms,
                              heights_that_are_no_numbers]


class BadPairsTest(ToolTest):
    def each_run(self, names):
        with ThreadPoolExecutor(2) as pool:
            for name, runs in zip(names, pool.map(run_all, [self.folder / name for name in names])):
                for command, run in zip(COMMANDS, runs):
                    yield name, command, run

    def assert_ended_well(self, run):
        self.assertIn(run.status, (0, 1, 2), run.complaints[:500])
        self.assertNotRegex(run.complaints[:100_000], "bad_alloc|out of memory|internal error")
        if run.status == 2:
            self.assertTrue(run.complaints.strip())

    def test_damage_gives_the_right_answer_or_names_its_cause(self):
        subprocess.run([sys.executable, damage.__file__, HAMLET, self.folder], check=True, capture_output=True)
        cases = {case["case"]: case for case in json.loads((self.folder / "manifest.json").read_text())["cases"]}
        self.assertGreater(len(cases), 40)
        sound = run_all(self.folder / "undamaged")
        for command, run in zip(COMMANDS, sound):
            self.assertIn(run.status, (0, 1), f"{command}: {run.complaints}")

        for name, command, run in self.each_run(list(cases)):
            case = cases[name]
            with self.subTest(case=name, command=command):
                self.assert_ended_well(run)
                if run == sound[COMMANDS.index(command)]:
                    continue
                if case["cause"] and re.search(rf"\b{case['cause']}\b", run.complaints + run.output):
                    self.assertNotEqual(run.status, 0)
                    continue
                if name == "missing_file" and command[0] == "datdiff":
                    self.assertIn("has only one of the two files", run.complaints)
                    continue
                # What is left is a right answer about bytes that did change.
                self.assertNotEqual(case["expect"], "refuse_file")
                self.assertIn(run.status, (0, 1), run.complaints)
                if command[0] == "datdiff":
                    self.assertIn(case["record"], run.output)
                elif name == "trailing_bytes_in_file" and command == ["datcheck"]:
                    self.assertRegex(run.output, "note in .*stale_file_size")
                else:
                    self.assertIn(command, LISTING_ENTRIES + (COPYING_RECORDS if case["readable"] else []))

    def test_absurd_values_get_a_quick_report(self):
        for edit in ABSURDITIES:
            pair = EditedPair(HAMLET)
            edit(pair)
            pair.write(self.folder / edit.__name__)
        for name, command, run in self.each_run([edit.__name__ for edit in ABSURDITIES]):
            with self.subTest(case=name, command=command):
                self.assert_ended_well(run)
                if command == ["datdump", "--all"]:
                    self.assertEqual("over_limit" in run.complaints, name in {edit.__name__ for edit in PAST_A_LIMIT})
                if command[:2] == ["dataudit", "layout"] and name == "setup_with_the_most_parts":
                    self.assertRegex(run.output, r"Not judged: .*holes and passages in 1 room\b")


if __name__ == "__main__":
    unittest.main()
