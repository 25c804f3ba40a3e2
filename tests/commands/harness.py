"""Runs the built tools for the tests in this folder. DATSCOPE_BIN names the folder that holds them."""
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

import schemas

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ.get("DATSCOPE_BIN", ROOT / "build/bin")).resolve()
HAMLET = ROOT / "examples/hamlet"
FORMATS = ROOT / "tests/conformance/formats"
FAULTS = ROOT / "tests/commands/faults"
# The sanitizers reserve terabytes and take many times as long, so a tool's own time and memory cannot be capped under them.
SANITIZED = "DATSCOPE_TEST_SANITIZED" in os.environ
DAT_VARIABLES = ("DATSCOPE_DAT_DIR", "OPENAC_DAT_DIR", "ACDREAM_DAT_DIR", "EOR_DAT_DIR")


def environment(extra=None):
    """Ours, without any DAT folder that the user has set."""
    return {k: v for k, v in os.environ.items() if k not in DAT_VARIABLES} | (extra or {})


class ToolTest(unittest.TestCase):
    """Each test runs its tools in an empty folder of its own, `self.folder`."""

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def tool(self, name, *args, status=0, stdin="", env=None):
        """Run a tool and check its exit status: a number, or a tuple of those allowed."""
        done = subprocess.run([BIN / name, *map(str, args)], input=stdin, capture_output=True, encoding="utf-8",
                              cwd=self.folder, env=environment(env), timeout=120)
        self.assertIn(done.returncode, status if isinstance(status, tuple) else (status,), done.stderr)
        return done

    def shell(self, script, folder, env=None):
        """Run bash with the tools on the path. Standard error is merged into standard output."""
        variables = environment(env) | {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"}
        return subprocess.run(["bash", "-o", "pipefail", "-c", script], stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                              stderr=subprocess.STDOUT, encoding="utf-8", cwd=folder, env=variables, timeout=120)

    def json(self, name, *args, **options):
        return json.loads(self.tool(name, *args, **options).stdout)

    def json_lines(self, name, *args, **options):
        return [json.loads(line) for line in self.tool(name, *args, **options).stdout.splitlines()]

    def check_schema(self, name, document):
        """The document is valid by schemas/NAME.schema.json, which describes every key that it has."""
        if fault := schemas.fault(name, document):
            self.fail(f"{name}.schema.json: {fault}")
