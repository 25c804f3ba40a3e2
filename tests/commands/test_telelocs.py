"""Every @teleloc line that a command prints for the sample world is one that datprobe at accepts, where any is."""
import json
import re
import struct
import unittest

from edited_pairs import EditedPair
from harness import FAULTS, HAMLET, ROOT, ToolTest

TELELOC = re.compile(r"@teleloc 0x[0-9A-F]{8} \[[^]]*\](?: -?\d+\.\d+){4}")
MARKS = json.loads((HAMLET / "landmarks.json").read_text())["landmarks"]


class Telelocs(ToolTest):
    def lines_of(self, *command, **options):
        found = set(TELELOC.findall(self.tool(*command, status=(0, 1), **options).stdout))
        self.assertTrue(found, command)
        return found

    def reports(self):
        client = ROOT / "examples/client"
        yield from (("dataudit", "shapes", "--all"), ("dataudit", "registration", "--all", "--list", "--vestibules"),
                    ("dataudit", "layout", "--all"), ("datprobe", "reach", "0x7F7F0105", "--radius", 30),
                    ("dataudit", "rebase", "--all", "--stored-at", "7F7E", "--used-at", "807E"),
                    ("dataudit", "snapshot", client / "faulty-snapshot.jsonl"), ("dataudit", "log", client / "faulty-log.txt"),
                    ("datprobe", "replay", ROOT / "examples/probe/capture.jsonl"),
                    ("datprobe", "replay", FAULTS / "no-step-up.jsonl"))
        for name in ("xyzw", "furniture-in-room-frame", "one-tick-behind", "pascal", "control-characters"):
            yield "dataudit", "snapshot", FAULTS / f"{name}.jsonl"
        for profile in self.json("dataudit", "rules", "--json")["profiles"]:
            self.tool("datfixture", "snapshot", "--demo", "--all", "--rules", profile["name"], "-o", "client.jsonl")
            yield "dataudit", "snapshot", "client.jsonl"
        yield from (("dataudit", audit, "--all", "--rules", "openac") for audit in ("shapes", "registration"))
        for mark in MARKS[::10]:
            yield "datprobe", "at", mark["cell"][:6], *mark["position"]
            yield "datprobe", "walk", mark["cell"], *mark["position"], "--airborne", "--offset", "2,1,0"
        yield from (("datprobe", "run", mark["cell"], *mark["position"], "--airborne", "--do", "wait; run 1")
                    for mark in MARKS[::10])

    def printed(self):
        found = set()
        for report in self.reports():
            found |= self.lines_of(*report, "--demo") | self.lines_of(*report, "--demo", "--json")
        found |= self.lines_of("datdump", "--demo", "--all", "--rejected")
        rooms = [room["cell"] for room in self.json("datdump", "--demo", "--landblock", "7F7F")["envcells"]]
        entities = [f"entity:0x{kind}7F7F{number:03X}" for kind in "4C" for number in range(9)]
        for form in ([], ["--summary"]):
            found |= self.lines_of("datdump", "--demo", *rooms, *entities, *form)

        pair = EditedPair(HAMLET)
        for id, stored in pair.cell.items():
            if id & 0xFFFF == 0xFFFE:  # No statics and no buildings, so that each has a change.
                pair.cell[id] = stored[:8] + struct.pack("<2I", 0, 0)
        return found | self.lines_of("datdiff", HAMLET, pair.write(self.folder / "edited"), "--json")

    def test_each_states_the_cell_that_holds_its_point(self):
        lines = sorted(self.printed())
        self.assertGreater(len(lines), 700)
        places = self.json("datprobe", "at", "--demo", "--json", "--places", "-", stdin="\n".join(lines), status=1)["places"]
        self.assertEqual(len(places), len(lines))
        self.assertEqual([lines[place["line"] - 1] for place in places if place["status"] in ("wrong_cell", "unreadable")], [])


if __name__ == "__main__":
    unittest.main()
