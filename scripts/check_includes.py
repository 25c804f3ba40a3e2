#!/usr/bin/env python3
"""Checks that every #include of the libraries and tools keeps to docs/architecture.md, "Who may include what"."""
import re
import sys
from collections.abc import Iterator
from pathlib import Path

# A folder may include itself and those before it. The tools themselves come last, and never include one another.
LAYERS = [
    "libdat",
    "libphysics/geometry", "libphysics/world", "libphysics/movement", "libphysics/places", "libphysics/query",
    "libphysics/audit", "libphysics/openac", "libphysics/check", "libphysics/cut", "libphysics/diff",
    "tools/io", "tools/json", "tools/movement", "tools/ace", "tools/places", "tools/snapshot", "tools/openac",
    "tools/scene", "tools/viewer", "tools/report", "tools/engine", "tools/cli",
]

# The one private header of a library's folder that the tools may include.
ENTRIES = {
    "libdat/support": "text.hpp",
    "libdat/container": "mapped_file.hpp",
    "libdat/records": "id_index.hpp",
    "libphysics/geometry": "center_frame.hpp",
    "libphysics/world": "inspection.hpp",
    "libphysics/query": "primitive_cases.hpp",
    "libphysics/audit": "finding.hpp",
    "libphysics/audit/departures": "departures.hpp",
    "libphysics/audit/engine": "engine_audit.hpp",
    "libphysics/audit/engine/cases": "case_maker.hpp",
    "libphysics/audit/layout": "layout_audit.hpp",
    "libphysics/audit/movement": "replay.hpp",
    "libphysics/audit/rebase": "rebase_audit.hpp",
    "libphysics/audit/registration": "registration_audit.hpp",
    "libphysics/audit/shapes": "shape_audit.hpp",
    "libphysics/audit/snapshot": "snapshot_audit.hpp",
    "libphysics/audit/spawns": "spawn_audit.hpp",
    "libphysics/openac": "entity_ids.hpp",
    "libphysics/openac/log": "log_audit.hpp",
    "libphysics/diff": "collision_diff.hpp",
}

OURS = re.compile(r'^\s*#\s*include\s*(?:"([^"]+)"|<((?:datscope|libdat|libphysics|tools|tests)/[^>]+)>)', re.MULTILINE)


def layer_of(path: str) -> int:
    return next((index for index, layer in enumerate(LAYERS) if path.startswith(layer + "/")), len(LAYERS))


def fault_of(source: str, header: str) -> str | None:
    """Why `source` may not include `header`. Both are given from the root, but an installed header as it is included."""
    folder, _, name = header.rpartition("/")
    if ".." in header or not header.startswith(("datscope/", "libdat/", "libphysics/", "tools/")):
        return "a header of the libraries or tools is included by its path from the root"
    if header.startswith("datscope/"):
        upward = source.startswith("libdat/") and not header.startswith("datscope/dat/")
        return "libdat cannot use libphysics" if upward else None
    if "/include/" in source or source.startswith("examples/"):
        return "only installed headers can be included here"
    if layer_of(source) == len(LAYERS) and not source.startswith("tools/dat"):
        return "this folder has no place in LAYERS"
    if layer_of(header) > layer_of(source) or (layer_of(header) == len(LAYERS) and not source.startswith(folder + "/")):
        return "that folder comes later in LAYERS, or is another tool's"
    if source.startswith("tools/") and not header.startswith("tools/") and ENTRIES.get(folder) != name:
        return f"the tools reach {folder} only through {ENTRIES.get(folder, 'installed headers')}"
    return None


def faults_under(root: Path) -> Iterator[str]:
    for top in ("libdat", "libphysics", "tools", "examples"):
        for file in sorted((root / top).rglob("*.[ch]pp")):
            source = file.relative_to(root).as_posix()
            if "/node_modules/" in source or "/build/" in source:
                continue
            for quoted, bracketed in OURS.findall(file.read_text(encoding="utf-8")):
                if fault := fault_of(source, quoted or bracketed):
                    yield f"{source}: {quoted or bracketed}: {fault}"


if __name__ == "__main__":
    sys.exit("\n".join(faults_under(Path(sys.argv[1] if len(sys.argv) > 1 else "."))) or None)
