"""scripts/check_includes.py refuses each kind of #include that docs/architecture.md forbids."""
import subprocess
import sys
import unittest

from harness import ROOT, ToolTest


class IncludeLint(ToolTest):
    def lint(self, source, header):
        """What the lint says of a tree that has only this one #include."""
        file = self.folder / source
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(f"#include {header}\n")
        done = subprocess.run([sys.executable, ROOT / "scripts/check_includes.py", self.folder], capture_output=True, text=True)
        file.unlink()
        self.assertEqual(done.returncode, 1 if done.stderr else 0)
        return done.stderr

    def test_a_tool_may_use_installed_headers_entries_and_the_shared_folders(self):
        for header in ('"datscope/physics/query.hpp"', '"libphysics/audit/finding.hpp"', '"tools/cli/command.hpp"',
                       '"tools/datls/listing.hpp"', "<vector>"):
            self.assertEqual(self.lint("tools/datls/a.cpp", header), "")

    def test_each_forbidden_include_is_named_with_its_reason(self):
        for source, header, reason in (
            ("tools/datls/a.cpp", '"libphysics/world/scenery.hpp"', "only through inspection.hpp"),
            ("tools/datls/a.cpp", "<libphysics/movement/move.hpp>", "only through installed headers"),
            ("tools/datls/a.cpp", '"../../libphysics/world/scenery.hpp"', "path from the root"),
            ("tools/datls/a.cpp", '"tools/datdump/dump.hpp"', "another tool's"),
            ("tools/json/a.cpp", '"tools/cli/command.hpp"', "comes later"),
            ("tools/new/a.cpp", '"tools/io/output.hpp"', "no place in LAYERS"),
            ("libphysics/world/a.cpp", '"libphysics/movement/move.hpp"', "comes later"),
            ("libphysics/audit/a.cpp", '"tools/io/output.hpp"', "comes later"),
            ("libdat/records/a.cpp", '"datscope/physics/world.hpp"', "cannot use libphysics"),
            ("libphysics/include/datscope/physics/a.hpp", '"libphysics/world/locate.hpp"', "only installed"),
            ("examples/walker/a.cpp", '"libdat/support/text.hpp"', "only installed"),
        ):
            with self.subTest(source=source, header=header):
                self.assertRegex(self.lint(source, header), f"^{source}: {header[1:-1]}: .*{reason}")


if __name__ == "__main__":
    unittest.main()
