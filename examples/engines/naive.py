#!/usr/bin/env python3
"""A first try at a movement engine, with the faults that first tries have. Grade it with

    dataudit movement --demo --level 1 --engine "python3 examples/engines/naive.py"

It keeps the player on the terrain, and stops before a cylinder or a sphere. It needs datdump on the PATH.
"""
import functools
import json
import math
import subprocess
import sys
from typing import Any

RADIUS, ABOVE_GROUND = 0.48, 0.005


@functools.cache
def landblock(x: int, y: int) -> Any:
    dump = subprocess.run(["datdump", "--landblock", f"0x{x:02X}{y:02X}", "--no-geometry"], capture_output=True).stdout
    return json.loads(dump) if dump else {"terrain": [], "objects": []}


def stand(east: float, north: float) -> Any:
    """The player at so many metres from the map's corner; None if that is inside something, or off the terrain."""
    block, x, y = landblock(int(east // 192), int(north // 192)), east % 192, north % 192
    for shape in (shape for thing in block["objects"] for shape in thing["shapes"] if shape["type"] != "bsp"):
        if math.dist((x, y), shape.get("base", shape.get("center"))[:2]) < shape["radius"] + RADIUS:
            return None
    for cell in block["terrain"] or []:
        for (ax, ay, az), (bx, by, bz), (cx, cy, cz) in cell["triangles"]:
            area = (bx - ax) * (cy - ay) - (cx - ax) * (by - ay)
            u, v = ((x - ax) * (cy - ay) - (cx - ax) * (y - ay)) / area, ((bx - ax) * (y - ay) - (x - ax) * (by - ay)) / area
            if min(u, v, 1 - u - v) >= 0:
                return {"cell": cell["cell"], "position": [x, y, az + u * (bz - az) + v * (cz - az) + ABOVE_GROUND]}
    return None


def answer(query: Any) -> dict[str, Any]:
    cell = int(query["cell"], 16)
    if query["op"] != "walk" or query.get("airborne") or cell & 0xFFFF >= 0x100:
        return {"unsupported": True}
    east, north = 192 * (cell >> 24) + query["position"][0], 192 * (cell >> 16 & 0xFF) + query["position"][1]
    places = [stand(east, north)]
    for dx, dy, _ in query["offsets"] if places[0] else []:
        if place := stand(east + dx, north + dy):
            east, north = east + dx, north + dy
        places.append(place or places[-1])
    return {"start": places[0], "steps": places[1:]}


for line in sys.stdin:
    asked = json.loads(line)
    print(json.dumps({"id": asked["id"]} | answer(asked)), flush=True)
