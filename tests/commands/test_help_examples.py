"""Every --help ends with examples, and they run as typed in an empty folder."""
import re
import tempfile
import unittest

from harness import ROOT, ToolTest

TOOLS = sorted(main.parent.name for main in ROOT.glob("tools/*/main.cpp"))


def section(help_text, heading):
    """The indented lines under a heading. CLI11 writes its own headings in capitals from version 2.5."""
    found = re.search(rf"^{heading}:\n((?:[ \t]+.*\n?)+)", help_text, re.MULTILINE | re.IGNORECASE)
    return found[1].splitlines() if found else []


class HelpExamples(ToolTest):
    def check_command(self, *words):
        text = self.tool(*words, "--help").stdout
        examples = [line.strip() for line in section(text, "Examples?")]
        with self.subTest(" ".join(words)), tempfile.TemporaryDirectory() as folder:
            self.assertTrue(examples, "no examples")
            self.assertTrue(text.rstrip().endswith(examples[-1]), "the examples are not at the end")
            for example in examples:
                done = self.shell(example, folder)
                self.assertIn(done.returncode, (0, 1), f"{example}\n{done.stdout[-500:]}")
        for line in section(text, "Subcommands"):
            if name := re.match(r"  (\w[\w-]*)", line):
                self.check_command(*words, name[1])

    def test_the_examples_of_every_tool_and_subcommand_run(self):
        self.assertTrue(TOOLS)
        for tool in TOOLS:
            self.check_command(tool)


if __name__ == "__main__":
    unittest.main()
