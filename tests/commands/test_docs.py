"""The ```console blocks of the manual print what they show.

A line that starts with "$ " is a command, which a backslash continues. The lines after it are its standard output and
error, where a line of "..." stands for any number of lines. Each page runs in a scratch folder that looks like the root of
the repository, with the tools on the path and the sample world as the DAT folder.
"""
import re
import shutil
import tempfile
import unittest
from pathlib import Path

from harness import BIN, HAMLET, ROOT, ToolTest

PAGES = [*ROOT.glob("README.md"), *sorted(ROOT.glob("docs/**/*.md"))]
BLOCK = re.compile(r"^( *)```console\n(.*?)^\1```", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n", re.MULTILINE)
# Ends a command's output with its exit status, which it keeps for a following "echo $?".
REPORT = "report() { printf '\\0%s\\0' $1; return $1; }\n"


def blocks(page):
    """For each block, its commands paired with the output shown for them."""
    for indent, text in BLOCK.findall(page.read_text(encoding="utf-8")):
        _, *pieces = COMMAND.split(re.sub(f"(?m)^{indent}", "", text))
        yield list(zip(pieces[::2], pieces[1::2]))


def lines(text):
    return [line.rstrip() for line in text.strip("\n").splitlines()]


def matches(shown, printed):
    pattern = "".join(r"(?:.*\n)*?" if line.strip() == "..." else re.escape(line) + "\n" for line in lines(shown))
    return re.fullmatch(pattern, "".join(line + "\n" for line in lines(printed))) is not None


def lay_out(folder):
    for name in ("examples", "schemas", "tests/conformance"):
        shutil.copytree(ROOT / name, folder / name)
    (folder / "build").mkdir()
    (folder / "build/bin").symlink_to(BIN)


class Docs(ToolTest):
    def check_block(self, block, folder):
        script = REPORT + "".join(f"{command}\nreport $?\n" for command, _ in block)
        *pieces, rest = self.shell(script, folder, env={"DATSCOPE_DAT_DIR": str(HAMLET)}).stdout.split("\0")
        self.assertEqual(len(pieces), 2 * len(block), f"the block stopped early: {rest}")
        for (command, shown), printed, status in zip(block, pieces[::2], pieces[1::2]):
            with self.subTest(command):
                # What a command says when it cannot run must be shown, not skipped.
                self.assertFalse(int(status) > 1 and shown.strip() == "...", printed)
                self.assertTrue(matches(shown, printed), f"it now prints:\n{printed[:3000]}")

    def test_each_command_prints_what_is_shown(self):
        self.assertTrue(any(block for page in PAGES for block in blocks(page)))
        for page in PAGES:
            if shown := list(blocks(page)):
                with self.subTest(str(page.relative_to(ROOT))), tempfile.TemporaryDirectory() as folder:
                    lay_out(Path(folder))
                    for block in shown:
                        self.check_block(block, folder)

    def test_only_a_line_of_dots_skips_lines(self):
        self.assertTrue(matches("a\n...\nd\n", "a\nb\nc\nd\n"))
        self.assertTrue(matches("a\n...\n", "a\n"))
        self.assertFalse(matches("a\nd\n", "a\nb\nd\n"))
        self.assertFalse(matches("a\n...\nd\n", "a\nd\ne\n"))

    def test_each_link_leads_to_a_file(self):
        for page in PAGES:
            prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
            for target in re.findall(r"\]\(([\w./-]+)(?:#[\w-]*)?\)", prose):
                with self.subTest(page=page.name, link=target):
                    self.assertTrue((page.parent / target).exists())


if __name__ == "__main__":
    unittest.main()
