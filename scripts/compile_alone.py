#!/usr/bin/env python3
"""Checks that each file compiles alone, so that none relies on a neighbour's #include.

    compile_alone.py FILE... -- CLANG OPTION...

Headers take most of the time, so files that have many in common start from a precompiled copy of those, and smaller groups
add to it. A file is given only headers that it includes anyway. It gets them sooner than it asks for them, which would hide
that one header relies on another; so name the headers as files too.
"""
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

# Each file, and the headers that it includes, directly or not.
Includes = dict[str, set[str]]

# The others are parts of a library, which may not be included by themselves.
LIBRARY_HEADER = re.compile(r".*/(c\+\+/\d+/\w+|fmt/core\.h|tl/expected\.hpp)")
# What one more precompiled header must save, counted in headers that are not parsed again.
LEAST_SAVING = 16


def scan(files: list[str], clang: list[str], scratch: Path) -> Includes:
    here = Path.cwd()
    commands = scratch / "commands.json"
    commands.write_text(json.dumps([{"directory": str(here), "file": file, "arguments": [*clang, "-c", file]}
                                    for file in files]))
    scanner = [clang[0].replace("clang++", "clang-scan-deps"), "-format=experimental-full", f"-compilation-database={commands}"]
    found = {}
    for unit in json.loads(subprocess.check_output(scanner))["translation-units"]:
        command = unit["commands"][0]
        paths = {os.path.normpath(here / path) for path in command["file-deps"]} - {str(here / command["input-file"])}
        found[command["input-file"]] = {path for path in paths if path.startswith(f"{here}/") or LIBRARY_HEADER.fullmatch(path)}
    return {file: found[file] for file in files}


def groups(files: Includes) -> Iterator[tuple[set[str], Includes]]:
    """Splits the files by the headers that they share. Each group comes with those, and with what its files need besides."""
    def saving(group: list[str]) -> int:
        return (len(group) - 1) * len(set.intersection(*(files[file] for file in group)))

    while files:
        users = [[file for file in files if header in files[file]] for header in sorted(set().union(*files.values()))]
        best = max(users, key=saving, default=None)
        if best is None or saving(best) < LEAST_SAVING:
            yield set(), files
            return
        shared = set.intersection(*(files[file] for file in best))
        yield shared, {file: files[file] - shared for file in best}
        files = {file: headers for file, headers in files.items() if file not in best}


def main() -> int:
    split = sys.argv.index("--")
    names, (compiler, *flags) = sys.argv[1:split], sys.argv[split + 1:]
    # The scanner finds Clang's own headers by this path.
    clang = [shutil.which(compiler) or compiler, *flags]
    jobs: list[Future[bool]] = []

    def compile_after(start: "Future[bool] | None", *arguments: str) -> bool:
        # Jobs are taken in order, so the one waited for is already running.
        return (start is None or start.result()) and subprocess.run([*clang, *arguments]).returncode == 0

    def plan(files: Includes, start: "Future[bool] | None", options: list[str]) -> None:
        inner = []
        for shared, group in groups(files):
            if shared:
                header = Path(scratch, f"{len(jobs)}.hpp")
                header.write_text("".join(f'#include "{path}"\n' for path in sorted(shared)))
                jobs.append(pool.submit(compile_after, start, *options, "-fpch-instantiate-templates", "-x", "c++-header",
                                        str(header), "-o", f"{header}.pch"))
                inner.append((group, jobs[-1], ["-include-pch", f"{header}.pch"]))
            else:
                jobs.extend(pool.submit(compile_after, start, *options, "-fsyntax-only", file) for file in group)
        for arguments in inner:
            plan(*arguments)

    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        plan(scan(names, clang, Path(scratch)), None, [])
    return 0 if all(job.result() for job in jobs) else 1


if __name__ == "__main__":
    sys.exit(main())
