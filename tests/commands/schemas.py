"""Checks documents against the JSON Schemas in schemas/.

The schemas allow keys that they do not know, because later versions may add some. Our own output is held to more: each of
its keys must be described.
"""
import functools
import json
import re
from pathlib import Path

import jsonschema

FOLDER = Path(__file__).resolve().parents[2] / "schemas"
SUFFIX = ".schema.json"
Validator = jsonschema.Draft202012Validator


def load(name):
    """One schema, with its references rewritten to point into the bundle."""
    def relink(node):
        if isinstance(node.get("$ref"), str):
            file, _, pointer = node["$ref"].partition("#")
            node["$ref"] = f"#/$defs/{file.removesuffix(SUFFIX) or name}{pointer}"
        node.pop("$schema", None)
        return node

    return json.loads((FOLDER / (name + SUFFIX)).read_text(encoding="utf-8"), object_hook=relink)


def names():
    return sorted(path.name.removesuffix(SUFFIX) for path in FOLDER.glob("*" + SUFFIX))


@functools.cache
def bundle():
    """All the schemas as one document. Versions of jsonschema disagree on how a reference to another file is resolved."""
    return {"$defs": {name: load(name) for name in names()}}


def follow(reference):
    return functools.reduce(lambda node, key: node[key], reference.split("/")[1:], bundle())


def validator(schema):
    return Validator(bundle() | {"allOf": [schema]})


def applicable(schema, value):
    """`schema` and those of its subschemas that hold for the same value."""
    if not isinstance(schema, dict):
        return
    yield schema
    inner = list(schema.get("allOf", []))
    if "$ref" in schema:
        inner.append(follow(schema["$ref"]))
    inner += [branch for branch in schema.get("anyOf", []) + schema.get("oneOf", []) if validator(branch).is_valid(value)]
    if "if" in schema:
        inner.append(schema.get("then" if validator(schema["if"]).is_valid(value) else "else"))
    for subschema in inner:
        yield from applicable(subschema, value)


def schemas_of_key(schema, key):
    found = [inner for pattern, inner in schema.get("patternProperties", {}).items() if re.search(pattern, key)]
    if key in schema.get("properties", {}):
        found.append(schema["properties"][key])
    return found or ([schema["additionalProperties"]] if "additionalProperties" in schema else [])


def schema_of_item(schema, index):
    prefix = schema.get("prefixItems", [])
    return prefix[index] if index < len(prefix) else schema.get("items")


def undescribed_keys(schemas, value, path):
    """The paths of the keys in `value` that none of `schemas` describes. The schema `true` describes anything."""
    if not isinstance(value, (dict, list)) or True in schemas:
        return
    held = [inner for schema in schemas for inner in applicable(schema, value)]
    if isinstance(value, list):
        for index, item in enumerate(value):
            yield from undescribed_keys([schema_of_item(schema, index) for schema in held], item, f"{path}[{index}]")
        return
    for key, item in value.items():
        if describing := [inner for schema in held for inner in schemas_of_key(schema, key)]:
            yield from undescribed_keys(describing, item, f"{path}.{key}")
        else:
            yield f"{path}.{key}"


def fault(name, document):
    """What is wrong with the document, or None. `name` is a schema, or a piece of one: "common#/$defs/frame"."""
    file, _, pointer = name.partition("#")
    schema = follow(f"#/$defs/{file}{pointer}")
    if error := jsonschema.exceptions.best_match(validator(schema).iter_errors(document)):
        return f"{'/'.join(map(str, error.absolute_path))}: {error.message[:300]}"
    if key := next(undescribed_keys([schema], document, "$"), None):
        return f"{key} is not described"
    return None
