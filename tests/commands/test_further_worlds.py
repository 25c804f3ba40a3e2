"""Cases on the game's own geometry, which the repository does not hold.

They need the folder that DATSCOPE_TEST_WORLDS names. They are the only command tests that can be skipped, and only all
together, so that CTest can say so. If the variable is set, a missing file fails.
"""
import os
import unittest
from pathlib import Path

from harness import ToolTest

WORLDS = os.environ.get("DATSCOPE_TEST_WORLDS")


@unittest.skipUnless(WORLDS, "DATSCOPE_TEST_WORLDS is not set")
class Holtburg(ToolTest):
    def setUp(self):
        super().setUp()
        self.dats = ("--dats", self.further("holtburg"))

    def further(self, name):
        path = Path(WORLDS, name).resolve()
        self.assertTrue(path.exists(), f"{WORLDS}, which DATSCOPE_TEST_WORLDS names, has no {name}")
        return path

    def test_it_has_its_four_one_way_portals(self):
        report = self.json("datcheck", *self.dats, "--json")
        self.check_schema("check", report)
        self.assertEqual([p["record"] for p in report["problems"] if p["cause"] == "one_way_portal"],
                         ["0xA9B40145", "0xA9B40146", "0xA9B40148", "0xA9B40148"])

    def test_the_tight_gap_is_decided_by_the_half_radius_rule(self):
        arguments = ("walk", *self.dats, "0xA9B40032 160.016 33.562 96.005",
                     "--offset", "1.396,1.123,0", "--offset", "0.727,0.584,0")
        report = self.json("datprobe", *arguments, "--json")
        for found, wanted in zip(report["end"]["position"], [160.259, 33.673]):
            self.assertAlmostEqual(found, wanted, delta=0.002)
        explanations = [step["explanation"] for step in report["steps"]]
        self.assertEqual([why["reasons"][why["decisive"]]["rule"] for why in explanations], ["half_radius"] * 2)
        self.assertRegex(self.tool("datprobe", *arguments).stdout, "Why .*\n.*no support within half the foot's radius")

    def test_openacs_own_capture_differs_only_in_its_known_bug(self):
        report = self.json("datprobe", "replay", "--json", self.further("openac/capture-sample.jsonl"), *self.dats, status=1)
        self.assertEqual((report["center"], [found["line"] for found in report["differences"]]), ("0xA9B4", [3]))


if __name__ == "__main__":
    unittest.main()
