"""datfixture predicate and datfixture primitives, against what docs/model/movement.md says of them."""
import math
import unittest

from harness import ToolTest

PLAYER = ["creature", "player"]


class Predicate(ToolTest):
    def setUp(self):
        super().setUp()
        self.table = self.json("datfixture", "predicate", "--json")

    def case(self, mover, state, traits):
        return next(case for case in self.table["cases"] if case["mover"]["name"] == mover
                    and (case["target"]["state"], case["target"]["traits"]) == (state, traits))

    def test_the_table_fits_its_schema_and_takes_all_twelve_branches(self):
        self.check_schema("predicate", self.table | {"cases": self.table["cases"][::19]})
        taken = {answer["branch"] for case in self.table["cases"] for answer in (case, case["probing_down"])}
        self.assertEqual(taken, {branch["branch"] for branch in self.table["branches"]})
        self.assertEqual(len(taken), 12)

    def test_the_verdicts_that_ports_get_wrong(self):
        for mover, state, traits, verdict in (
                ("player", ["ethereal"], [], "reported"),
                ("player", ["static", "ethereal"], None, "blocks_as_environment"),
                ("player", ["ethereal", "ignore_collisions"], [], "ignored"),
                ("player", ["ignore_collisions"], [], "blocks"),
                ("player", ["missile"], [], "ignored"),
                ("ignores_creatures", [], ["creature"], "reported"),
                ("player", [], PLAYER, "ignored"),
                ("player", [], PLAYER + ["impenetrable"], "blocks"),
                ("impenetrable", [], PLAYER, "blocks"),
                ("pk", [], PLAYER + ["pklite"], "ignored"),
                ("camera", [], ["creature"], "ignored"),
                ("missile_aimed_at_it", [], ["creature"], "blocks"),
                ("missile_aimed_elsewhere", [], ["creature"], "ignored")):
            self.assertEqual(self.case(mover, state, traits)["verdict"], verdict, (mover, state, traits))

    def test_the_text_has_a_row_for_each_case(self):
        _legend, rows = self.tool("datfixture", "predicate").stdout.split("\n\n")
        self.assertEqual(len(rows.splitlines()), 1 + len(self.table["cases"]))


class Primitives(ToolTest):
    def setUp(self):
        super().setUp()
        self.table = self.json("datfixture", "primitives", "--json")
        self.cases = {case["name"]: case for case in self.table["cases"]}

    def test_the_cases_fit_their_schema_and_cover_each_side_of_each_primitive(self):
        self.check_schema("primitives", self.table | {"cases": self.table["cases"][::7]})
        self.assertEqual(len(self.cases), len(self.table["cases"]))
        for primitive in ("sphere", "cylsphere", "polygon"):
            for side in ("east", "west", "north", "south", "above", "below"):
                for depth in ("outside", "inside"):
                    self.assertIn(f"{primitive}/airborne/{side}/straight/{depth}", self.cases)

    def test_a_move_that_ends_just_outside_arrives_untouched(self):
        for name, case in self.cases.items():
            if case["gap"] > 0:
                target = [at + by for at, by in zip(case["start"]["position"], case["offset"])]
                self.assertLess(math.dist(case["expect"]["position"], target), 1e-4, name)
                self.assertIsNone(case["expect"]["collision_normal"], name)

    def test_a_walk_that_ends_just_inside_is_undone_not_shortened(self):
        for name in ("sphere/walking/south", "cylsphere/walking/south", "polygon/walking/south", "polygon/walking/north"):
            case = self.cases[name + "/straight/inside"]
            self.assertEqual(case["expect"]["position"], case["start"]["position"], name)
            self.assertEqual(case["expect"]["collision_normal"], [0, -1 if "south" in name else 1, 0], name)

    def test_a_slanted_walk_slides_along_the_polygon(self):
        case = self.cases["polygon/walking/south/slanted/deep"]
        x, y, z = case["start"]["position"]
        self.assertLess(math.dist(case["expect"]["position"], [x + 0.3, y, z]), 1e-4)

    def test_a_fall_ends_on_the_cylspheres_flat_top(self):
        end = self.cases["cylsphere/airborne/above/straight/deep"]["expect"]
        self.assertTrue(end["contact"])
        self.assertAlmostEqual(end["position"][2], 1.48 + 0.005, delta=1e-4)


if __name__ == "__main__":
    unittest.main()
