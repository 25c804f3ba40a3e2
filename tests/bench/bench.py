#!/usr/bin/env python3
"""Time the tools on a world of the retail size, and print Markdown tables.

Without --world, the synthetic continent is made once in the build folder (1.3 GB, about a minute). Each figure is the
median of whole processes, with the files in the page cache and the output thrown away.
"""
import argparse
import contextlib
import json
import os
import platform
import re
import shutil
import statistics
import struct
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from server_dump import write_dump

ROOT = Path(__file__).resolve().parents[2]
DAT_NAMES = ("client_portal.dat", "client_cell_1.dat")
HOLTBURG = "0xA9B4"
ONE_RECORD = "datdump 0x01000015"
USES = "datls --uses 0x01000015"
WHOLE_WORLD = ("datcheck", "datdump --records", "datdump --all --no-geometry", "dataudit shapes --all",
               "dataudit registration --all", USES, "datdump --model 0x01000015 --summary")


@dataclass(frozen=True)
class Cost:
    cpu: float  # Seconds, user and system.
    clock: float  # Seconds.


@dataclass(frozen=True)
class World:
    folder: Path
    town: str  # The landblock that one-landblock commands work on.
    dungeons: Sequence[str]  # A middling one and the largest, where they are known.

    @staticmethod
    def open(folder: Path) -> "World":
        landmarks = folder / "landmarks.json"
        named = json.loads(landmarks.read_bytes()) if landmarks.exists() else {}
        dungeons = [named[name] for name in ("median_dungeon", "largest_dungeon") if name in named]
        return World(folder, named.get("largest_town", HOLTBURG), dungeons)

    @staticmethod
    def continent(folder: Path, scale: float) -> "World":
        if not (folder / "landmarks.json").exists():  # It is written last.
            print(f"Making {folder}", file=sys.stderr)
            subprocess.run([sys.executable, "-B", "-m", "worldgen", "continent", folder, "--seed", "1", "--scale", str(scale)],
                           cwd=ROOT / "tests/conformance", check=True)
        return World.open(folder)


def check_status(words: Sequence[str], status: int) -> None:
    if status not in (0, 1):
        sys.exit(f"bench.py: exit status {status} from: {' '.join(words)}")


def run_once(words: Sequence[str]) -> Cost:
    silence = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2)]
    started = time.perf_counter()
    _, status, usage = os.wait4(os.posix_spawnp(words[0], list(words), os.environ, file_actions=silence), 0)
    clock = time.perf_counter() - started
    check_status(words, os.waitstatus_to_exitcode(status))
    return Cost(usage.ru_utime + usage.ru_stime, clock)


@dataclass(frozen=True)
class Bench:
    build: Path
    runs: int
    dump: Path | None  # Of a server's world.

    def words(self, command: str, world: World) -> list[str]:
        tool, *arguments = command.split()
        dats = [] if "--no-dats" in arguments else ["--dats", str(world.folder)]
        return [str(self.build / "bin" / tool), *arguments, *dats]

    def median(self, words: Sequence[str]) -> Cost:
        costs = [run_once(words) for _ in range(self.runs)]
        return Cost(statistics.median(cost.cpu for cost in costs), statistics.median(cost.clock for cost in costs))

    def cost(self, command: str, world: World) -> Cost:
        return self.median(self.words(command, world))

    def floor(self, world: World) -> Cost:
        words = ["cat", *(str(world.folder / name) for name in DAT_NAMES)]
        run_once(words)  # Fills the page cache.
        return self.median(words)

    def digest_and_heap(self, command: str, world: World) -> tuple[str, int]:
        """The output's SHA-256, and the most anonymous memory seen while it ran, in MiB. Mapped DATs do not count."""
        words = self.words(command, world)
        with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as tool, \
                subprocess.Popen(["sha256sum"], stdin=tool.stdout, stdout=subprocess.PIPE, text=True) as digest:
            peak = 0
            while tool.poll() is None:
                status = Path(f"/proc/{tool.pid}/status").read_text().splitlines()
                peak = max([peak, *(int(line.split()[1]) for line in status if line.startswith("RssAnon:"))])
                time.sleep(0.02)
            check_status(words, tool.returncode)
            return digest.communicate()[0], peak // 1024

    def place_in_town(self, world: World) -> str:
        """On the ground, near the middle."""
        query = {"op": "ground", "cell": f"{world.town}001C", "position": [84, 84, 0]}
        answer = subprocess.run(self.words("datprobe batch -", world), input=json.dumps(query), capture_output=True, text=True)
        return f"{query['cell']} 84 84 {json.loads(answer.stdout)['height']:.1f}"

    def objects(self, world: World) -> int:
        report = subprocess.run(self.words("dataudit shapes --all --json", world), capture_output=True).stdout
        return int(json.loads(report)["summary"]["objects"])


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def table(title: str, *headings: str) -> None:
    print(f"\n## {title}\n")
    row(*headings)
    print("|---|" + "--:|" * (len(headings) - 1))


def local_commands(bench: Bench, world: World) -> dict[str, str]:
    """The commands whose cost should not depend on the size of the world, by name."""
    return {
        "one record": ONE_RECORD,
        "one landblock": f"datdump --landblock {world.town}",
        "one place": f"datprobe at {bench.place_in_town(world)}",
        "one cut": f"datfixture dats --landblock {world.town} -o cut",
    }


def single_commands(bench: Bench, world: World) -> None:
    table("One question", "Command", "CPU s", "Times `cat`")
    floor = bench.floor(world).cpu
    row("`cat` of both files", f"{floor:.4f}", "1.00")
    for command in (*local_commands(bench, world).values(), "datls --entries"):
        cpu = bench.cost(command, world).cpu
        row(f"`{command}`", f"{cpu:.4f}", f"{cpu / floor:.2f}")


def whole_world(bench: Bench, world: World) -> None:
    table("The whole world", "Command", "CPU s, 1 job", "Times `cat`", "Clock s, 1 job", "Clock s, 2 jobs", "Gain",
          "Heap MiB, 2 jobs", "Same bytes")
    floor = bench.floor(world).cpu
    for command in WHOLE_WORLD:
        variants = [f"{command} --jobs {jobs}" for jobs in (1, 2)]
        one, two = (bench.cost(variant, world) for variant in variants)
        (first, _), (second, heap) = (bench.digest_and_heap(variant, world) for variant in variants)
        row(f"`{command}`", f"{one.cpu:.2f}", f"{one.cpu / floor:.1f}", f"{one.clock:.2f}", f"{two.clock:.2f}",
            f"{one.clock / two.clock:.2f}", heap, "yes" if first == second else "NO")


def growth(bench: Bench, world: World) -> None:
    worlds = (World.continent(bench.build / "continent-0.1", 0.1), world)
    bench.floor(worlds[0])
    table("Growth with the size of the world", "Work", "A tenth", "Full size", "Ratio")
    counts = [bench.objects(each) for each in worlds]
    for command in ("dataudit shapes --all", "dataudit registration --all"):
        small, full = (1e6 * bench.cost(f"{command} --jobs 1", each).cpu / count for each, count in zip(worlds, counts))
        row(f"`{command}`, CPU µs for each object", f"{small:.2f}", f"{full:.2f}", f"{full / small:.2f}")
    for name in local_commands(bench, world):
        small, full = (1e3 * bench.cost(local_commands(bench, each)[name], each).cpu for each in worlds)
        row(f"{name}, CPU ms", f"{small:.1f}", f"{full:.1f}", f"{full / small:.2f}")


def transitions(bench: Bench, _: World) -> None:
    print("\n## Transitions in the library, on the sample world's walks\n", flush=True)
    subprocess.run([bench.build / "tests/bench_transitions", ROOT / "examples/hamlet"], check=True)


def running(bench: Bench, _: World) -> None:
    table("Running in the library, in the sample world's village", "Work", "CPU ms, a minute", "Ten minutes", "Ratio")
    sys.stdout.flush()
    subprocess.run([bench.build / "tests/bench_runs", ROOT / "examples/hamlet"], check=True)


def server(bench: Bench, world: World) -> None:
    dump = bench.dump or bench.build / "server-dump.sql"
    if not dump.exists():
        write_dump(Path("dump.sql"))
        shutil.move("dump.sql", dump)
    Path("world.sql").symlink_to(dump)
    table(f"A server's dump of {dump.stat().st_size / 1e6:.0f} MB", "Command", "CPU s", "Times `wc -w`", "Heap MiB")
    floor = min(bench.median(["env", f"LC_ALL={locale}", "wc", "-w", "world.sql"]).cpu for locale in ("C", "C.UTF-8"))
    row("`wc -w`, in the quicker of two locales", f"{floor:.2f}", "1.0", "")
    for command in (f"datdump --landblock {world.town}", "dataudit spawns --no-dats", "dataudit spawns"):
        command += " --server world.sql"
        cpu = bench.cost(command, world).cpu
        row(f"`{command}`", f"{cpu:.2f}", f"{cpu / floor:.1f}", bench.digest_and_heap(command, world)[1])


def with_room_moved(world: World, landblock: str) -> str:
    """Makes a folder with only a cell file, in which the landblock's first room is 2 m higher, and gives its name."""
    data = bytearray((world.folder / DAT_NAMES[1]).read_bytes())
    # An EnvCell has its id at 0 and at 8, and its frame after the surfaces, which end within the record's first block.
    room = struct.pack("<I", int(landblock, 16) << 16 | 0x100)
    start = next(found.start() for found in re.finditer(re.escape(room), data) if data[found.start() + 8:found.end() + 8] == room)
    height = start + 28 + 2 * data[start + 12]
    struct.pack_into("<f", data, height, struct.unpack_from("<f", data, height)[0] + 2)
    folder = Path(f"edited-{landblock}")
    folder.mkdir()
    (folder / DAT_NAMES[1]).write_bytes(data)
    return str(folder)


def playing(bench: Bench, world: World) -> None:
    table("Where a player can get, with one job", "Command", "Square metres", "CPU s", "CPU µs for each", "Heap MiB")
    for dungeon in world.dungeons:
        command = f"datprobe reach {dungeon}0100 --jobs 1 --json"
        area = json.loads(subprocess.run(bench.words(command, world), capture_output=True).stdout)["area"]
        cpu = bench.cost(command, world).cpu
        row(f"`{command}`", f"{area:.0f}", f"{cpu:.2f}", f"{1e6 * cpu / area:.0f}", bench.digest_and_heap(command, world)[1])

    table("After an edit, with one job", "Command", "CPU s", "Times `datcheck`")
    floor = bench.cost("datcheck --jobs 1", world).cpu
    row("`datcheck`", f"{floor:.2f}", "1.0")
    for landblock in (*world.dungeons[-1:], world.town):
        edited = World(Path(with_room_moved(world, landblock)), world.town, ())
        cpu = bench.median([*bench.words("dataudit layout --jobs 1", edited), "--against", str(world.folder)]).cpu
        row(f"`dataudit layout --against`, with a room of {landblock} moved", f"{cpu:.2f}", f"{cpu / floor:.1f}")
    cpu = bench.cost(f"{USES} --jobs 1", world).cpu
    row(f"`{USES}`", f"{cpu:.2f}", f"{cpu / floor:.1f}")


PARTS = {"single": single_commands, "whole": whole_world, "growth": growth, "transitions": transitions, "running": running,
         "server": server, "playing": playing}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="the folder that ./test.sh built into")
    parser.add_argument("--world", type=Path, help="a folder of DAT files to use instead of the continent")
    parser.add_argument("--dump", type=Path, help="a dump of a server's world to use instead of a made-up one")
    parser.add_argument("--runs", type=int, default=5, choices=range(1, 100), metavar="N", help="runs for each median (5)")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS), help="the tables to print")
    options = parser.parse_args()
    bench = Bench(options.build.resolve(), options.runs, options.dump and options.dump.resolve(strict=True))
    if not (bench.build / "bin/datdump").exists():
        parser.error(f"there are no tools in {bench.build / 'bin'}; run ./test.sh first")
    if options.world and not all((options.world / name).exists() for name in DAT_NAMES):
        parser.error(f"{options.world} does not hold {' and '.join(DAT_NAMES)}")
    world = World.open(options.world.resolve()) if options.world else World.continent(bench.build / "continent", 1)
    print(f"{os.cpu_count()} cores, {platform.machine()}; median of {bench.runs}; {world.folder}")
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        for part in options.only:
            PARTS[part](bench, world)


if __name__ == "__main__":
    main()
