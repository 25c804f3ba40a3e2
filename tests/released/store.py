#!/usr/bin/env python3
"""Keep what the users of an installed release would have stored, and what it promised them.

    store.py PREFIX FOLDER

PREFIX is where the release is installed. tests/commands/test_released.py holds today's tools to what FOLDER then has.
"""
import argparse
import json
import re
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

SUFFIX = ".schema.json"
# A later release may stop requiring a key of what it reads, but not of what it writes.
INPUT_SCHEMAS = {"accept", "client-rules", "openac-capture", "query", "snapshot"}
# The names, then perhaps that of a value. CLI11 spaces these differently from version 2.5.
OPTION = re.compile(r"^ {2,12}(-[\w-]+(?:, *-[\w-]+)*)( (?:[A-Z][A-Z_,=]*(?![a-z])|\w+\|))?", re.MULTILINE)

CLIENT = {"name": "my client", "profile": "acdream-2026-05", "rules": ["only_bsps", "interior_statics_in_one_cell"],
          "without": ["only_bsps", "interior_statics_outdoors"]}
SNAPSHOT = ("--landblock", "7F7F", "--center", "7E7F")
# Into a crate, then along it into a post that the server has put there.
WALK = ("0x7F7F0036 [159.2 137.8 98]", "--offset", "3,0.7,0", "--offset", "0,-1,0",
        "--object", "0x02000006 state=0x8 guid=0x70000001 0x7F7F0036 159.5 136.5 98")


def section(help_text: str, heading: str) -> str:
    found = re.search(rf"^{heading}:\n((?:[ \t]+.*\n?)+)", help_text, re.MULTILINE | re.IGNORECASE)
    return found[1] if found else ""


def options(help_of: Callable[..., str], *command: str) -> Iterator[str]:
    """A line for the command, for each subcommand, and for each name of their options: "datls --type VALUE"."""
    text = help_of(*command)
    yield " ".join(command)
    for names, value in OPTION.findall(text):
        for name in names.split(","):
            yield " ".join([*command, name.strip()]) + (" VALUE" if value else "")
    for name in re.findall(r"^  (\w[\w-]*)", section(text, "Subcommands"), re.MULTILINE):
        yield from options(help_of, *command, name)


def promises(folder: Path) -> dict[str, set[str]]:
    """For each key, as "cut.files[].name", the values that are listed for it and whether it is "required".

    References are followed, so it makes no difference how the schemas are divided into files and definitions.
    """
    files = {path.name.removesuffix(SUFFIX): json.loads(path.read_bytes()) for path in folder.glob("*" + SUFFIX)}
    found: dict[str, set[str]] = {}

    def visit(node: Any, file: str, path: str, entered: tuple[str, ...], is_input: bool) -> None:
        if not isinstance(node, dict):
            return
        is_input = is_input or file in INPUT_SCHEMAS
        if values := [node["const"]] if "const" in node else node.get("enum"):
            found.setdefault(path, set()).update(map(json.dumps, values))
        for key in [] if is_input else node.get("required", []):
            found.setdefault(f"{path}.{key}", set()).add("required")
        for key, inner in (node.get("properties", {}) | node.get("patternProperties", {})).items():
            found.setdefault(f"{path}.{key}", set())
            visit(inner, file, f"{path}.{key}", entered, is_input)
        visit(node.get("additionalProperties"), file, path + ".*", entered, is_input)
        visit(node.get("items"), file, path + "[]", entered, is_input)
        for inner in [*node.get("allOf", []), *node.get("anyOf", []), *node.get("oneOf", []), node.get("then"), node.get("else")]:
            visit(inner, file, path, entered, is_input)
        if "$ref" in node:
            name, _, pointer = node["$ref"].partition("#")
            name = name.removesuffix(SUFFIX) or file
            target = files[name]
            for key in pointer.split("/")[1:]:
                target = target[key]
            if name + pointer not in entered:
                visit(target, name, path, (*entered, name + pointer), is_input)

    for name, schema in files.items():
        visit(schema, name, name, (name,), False)
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("prefix", type=Path)
    parser.add_argument("folder", type=Path)
    arguments = parser.parse_args()
    prefix, folder = arguments.prefix.resolve(), arguments.folder
    folder.mkdir()  # What an earlier release stored is never replaced.

    def run(tool: str, *words: str, status: int = 0) -> str:
        done = subprocess.run([prefix / "bin" / tool, *words], cwd=folder, capture_output=True, encoding="utf-8")
        if done.returncode != status:
            raise SystemExit(f"{tool} {' '.join(words)}: exit {done.returncode}: {done.stderr}")
        return done.stdout

    def write(name: str, lines: list[str]) -> None:
        (folder / name).write_text("".join(line + "\n" for line in lines), encoding="utf-8")

    write("client.json", [json.dumps(CLIENT)])
    run("datfixture", "dats", "--demo", "--landblock", "017F", "--no-neighbours", "-o", "cut")
    run("datfixture", "walk", "--demo", *WALK, "--no-neighbours", "-o", "walk")
    run("datfixture", "snapshot", "--demo", *SNAPSHOT, "--rules", "client.json", "-o", "snapshot.jsonl")
    run("dataudit", "snapshot", "--demo", "snapshot.jsonl", "--write-accept", "accept.jsonl", "-o", "findings.json", status=1)
    run("dataudit", "rules", "-o", "rules.json")
    write("options.txt", [line for tool in sorted(prefix.glob("bin/dat*"))
                          for line in options(lambda *command: run(*command, "--help"), tool.name)])
    write("keys.tsv", ["\t".join([path, *sorted(facts)])
                       for path, facts in sorted(promises(prefix / "share/datscope/schemas").items())])
    write("headers.txt", sorted(path.relative_to(prefix / "include").as_posix() for path in prefix.glob("include/**/*.hpp")))


if __name__ == "__main__":
    main()
