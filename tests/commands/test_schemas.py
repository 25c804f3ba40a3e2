"""The schemas themselves, and the check that the other tests make with them."""
import json
import unittest

import schemas

FRAME = {"origin": [1, 2.5, "NaN"], "rotation": {"w": 1, "x": 0, "y": 0, "z": 0}}
CONDITIONS = {"if", "not", "const", "enum", "examples", "default"}


def nodes(node):
    """Every object of a schema, but for those that only state a condition or a value."""
    if isinstance(node, dict):
        yield node
        for key, inner in node.items():
            if key not in CONDITIONS:
                yield from nodes(inner)
    elif isinstance(node, list):
        for inner in node:
            yield from nodes(inner)


def is_described(schema):
    if not isinstance(schema, dict) or schema.keys() & {"description", "const"}:
        return True
    return "$ref" in schema and is_described(schemas.follow(schema["$ref"]))


class Schemas(unittest.TestCase):
    def test_each_is_a_valid_schema(self):
        for name in schemas.names():
            with self.subTest(name):
                schemas.Validator.check_schema(json.loads((schemas.FOLDER / (name + schemas.SUFFIX)).read_bytes()))

    def test_each_reference_leads_somewhere(self):
        for node in nodes(schemas.bundle()):
            if "$ref" in node:
                with self.subTest(node["$ref"]):
                    self.assertIsInstance(schemas.follow(node["$ref"]), dict)

    def test_each_key_has_a_description(self):
        for name in schemas.names():
            keys = [item for node in nodes(schemas.load(name)) for item in node.get("properties", {}).items()]
            with self.subTest(name):
                # A branch may narrow a key that is described beside it.
                self.assertEqual({key for key, _ in keys} - {key for key, schema in keys if is_described(schema)}, set())

    def test_the_check_accepts_a_sound_document(self):
        self.assertIsNone(schemas.fault("common#/$defs/frame", FRAME))

    def test_the_check_names_a_wrong_value(self):
        self.assertIn("origin/2", schemas.fault("common#/$defs/frame", FRAME | {"origin": [1, 2, "three"]}))

    def test_the_check_names_a_key_that_is_not_described(self):
        shape = {"type": "bsp", "gfxobj": "0x01000001", "scale": 1, "frame": FRAME | {"heading": 90}}
        self.assertEqual(schemas.fault("common#/$defs/shape", shape), "$.frame.heading is not described")


if __name__ == "__main__":
    unittest.main()
