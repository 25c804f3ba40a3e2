"""Where a record is used: datls --uses, and datdump --model."""
import re
import unittest

from edited_pairs import EditedPair
from harness import HAMLET, ToolTest
from served import DATS, DOOR, WORLD

POST, HOUSE, INN = "0x02000006", "0x01000015", "0x0D000002"


class Uses(ToolTest):
    def uses(self, record, *dats, status=0):
        lines = self.json_lines("datls", "--uses", record, "--json", *(dats or ["--demo"]), status=status)
        for line in lines[:3]:
            self.check_schema("use", line)
        return lines

    def ids(self, kind, *dats):
        return [entry["id"] for entry in self.json_lines("datls", "--entries", "--type", kind, "--json", *(dats or ["--demo"]))]

    def test_every_placement_of_every_model_is_found_and_each_line_leads_there(self):
        blocks = self.json_lines("datdump", "--demo", "--all", "--no-geometry")
        placed = {}
        for block in blocks:
            for thing in block["objects"]:
                own = {"interior": thing["cell"], "scenery": block["landblock"] + "FFFF"}
                record = own.get(thing["kind"], block["landblock"] + "FFFE")
                for model in {thing["model"], *(shape["gfxobj"] for shape in thing["shapes"] if "gfxobj" in shape)}:
                    placed.setdefault(model.replace("0x00", "0x02"), set()).add(record)
        self.assertGreater(len(placed), 20)
        for model, records in placed.items():
            through = {line["id"]: line["through"] for line in self.uses(model)}
            self.assertLessEqual(records, through.keys(), model)
            self.assertLessEqual(set(through.values()), through.keys() | {model})

    def test_nothing_else_is_listed(self):
        self.assertEqual([(line["id"], line["through"], line["role"]) for line in self.uses(HOUSE)],
                         [("0x7F7EFFFE", HOUSE, "building's model"), ("0x7F7FFFFE", HOUSE, "building's model")])
        rooms = self.json_lines("datdump", "--demo", "--records", "--type", "envcell")
        self.assertEqual([line["id"] for line in self.uses(INN)], [room["id"] for room in rooms if room["environment"] == INN])
        self.assertEqual({line["type"] for scene in self.ids("scene") for line in self.uses(scene)}, {"landblock"})

    def test_an_animation_leads_from_its_motion_table(self):
        self.assertIn("0x09000001", [line["id"] for line in self.uses("0x03000001", *DATS)])

    def test_the_text_has_the_same_lines_for_any_number_of_jobs(self):
        for jobs in 1, 3:
            rows = [line.split("\t") for line in self.tool("datls", "--demo", "--uses", POST, "-j", jobs).stdout.splitlines()]
            self.assertEqual(rows, [list(line.values()) for line in self.uses(POST)])

    def test_an_unreadable_record_is_reported_and_the_rest_is_listed(self):
        pair = EditedPair(HAMLET)
        pair.cell[0x7F7EFFFE] = pair.cell[0x7F7EFFFE][:20]
        done = self.tool("datls", "--uses", HOUSE, "--dats", pair.write(self.folder), status=1)
        self.assertEqual((done.stdout.count("\n"), "0x7F7EFFFE: short_record" in done.stderr), (1, True))

    def test_an_unused_record_gets_a_note_and_a_wrong_one_is_refused(self):
        done = self.tool("datls", "--demo", "--uses", "0x02000001")
        self.assertEqual((done.stdout, "no readable record needs 0x02000001" in done.stderr), ("", True))
        for arguments, cause in ((["0x7F7F0105"], "is envcell"), (["0x02000F00"], "0x02000F00"), ([POST, "--entries"], "one id")):
            self.assertIn(cause, self.tool("datls", "--demo", "--uses", *arguments, status=2).stderr)


class Placements(ToolTest):
    def test_a_search_by_references_finds_what_building_every_landblock_does(self):
        blocks = self.json_lines("datdump", *WORLD, "--all", "--no-geometry")
        self.assertGreater(len(blocks), 9)  # Fewer are simply built.
        things = [thing for block in blocks for thing in block["objects"]]
        self.assertIn(DOOR, [thing.get("guid") for thing in things])
        for model in sorted({thing["model"] for thing in things if not thing["model"].startswith("0x00")}):
            found = [thing for block in self.json_lines("datdump", *WORLD, "--model", model, "--no-geometry")
                     for thing in block["objects"]]
            self.assertEqual(*([thing for thing in some if thing["model"] == model] for some in (found, things)))

    def test_a_landblock_that_cannot_hold_the_model_is_not_built(self):
        pair = EditedPair(HAMLET)
        del pair.portal[0x0D000005]  # The dungeon's Environment.
        dats = pair.write(self.folder)
        self.tool("datdump", "--dats", dats, "--all", status=1)
        self.assertEqual(self.tool("datdump", "--dats", dats, "--model", HOUSE).stderr, "")

    def test_a_models_summary_has_its_placements_and_nothing_else(self):
        lines = self.tool("datdump", "--demo", "--model", HOUSE, "--summary").stdout.split("\n")
        self.assertEqual([line.split()[0] for line in lines if line],
                         ["Landblock", "kind", "building", "Landblock", "kind"] + ["building"] * 4)

    def test_a_landblocks_summary_has_the_extent_of_its_rooms(self):
        text = self.tool("datdump", "--demo", "--landblock", "017F", "--summary").stdout
        low, high, outside = re.search(r"rooms span \((.*)\) to \((.*)\), up to (.*) m outside", text).groups()
        low, high = ([float(number) for number in corner.split(",")] for corner in (low, high))
        origins = [room["frame"]["origin"] for room in self.json("datdump", "--demo", "--landblock", "017F")["envcells"]]
        for axis in 0, 1:  # Its rooms are 10 m squares around their origins.
            self.assertAlmostEqual(low[axis], min(origin[axis] for origin in origins) - 5, delta=0.01)
            self.assertAlmostEqual(high[axis], max(origin[axis] for origin in origins) + 5, delta=0.01)
        self.assertEqual(float(outside), -low[1])
        self.assertNotIn("outside the", self.tool("datdump", "--demo", "--landblock", "7F7F", "--summary").stdout)


if __name__ == "__main__":
    unittest.main()
