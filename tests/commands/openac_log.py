"""Writes the diagnostic lines that a correct OpenAC would print in the sample world (docs/model/ecosystem.md 5)."""
import functools
import json
import math
import subprocess

from harness import BIN, HAMLET

RADIUS = 0.48
FOOT = 0.475
TYPES = {"bsp": "BSP", "cylsphere": "Cylinder", "sphere": "Sphere"}
KIND_BITS = {"static": 0xC0000000, "interior": 0x40000000, "scenery": 0x80000000}


def output_lines(*command):
    return [json.loads(line) for line in subprocess.run(command, capture_output=True, check=True).stdout.splitlines()]


@functools.cache
def records():
    return {record["id"]: record for record in output_lines(BIN / "datdump", "--records", "--dats", HAMLET)}


@functools.cache
def objects():
    """Every object, with its `landblock` and, but for a building, its `number` among those of its kind."""
    found = []
    for block in output_lines(BIN / "datdump", "--all", "--no-geometry", "--dats", HAMLET):
        counts = dict.fromkeys(KIND_BITS, 0)
        for placed in block["objects"]:
            found.append(placed | {"landblock": block["landblock"], "number": counts.get(placed["kind"])})
            if placed["kind"] in counts:
                counts[placed["kind"]] += 1
    return found


def find(**wanted):
    """The first object with those values; a function tests the value."""
    return next(placed for placed in objects()
                if all(value(placed[key]) if callable(value) else placed[key] == value for key, value in wanted.items()))


@functools.cache
def landmark(name):
    return next(mark for mark in json.loads((HAMLET / "landmarks.json").read_text())["landmarks"] if mark["name"] == name)


@functools.cache
def walks():
    """The player's walks among the expected answers whose offsets are each one step of the resolver."""
    cases = output_lines("zstd", "-dc", HAMLET / "queries.jsonl.zst")
    return [(case["query"]["offsets"], case["expect"]) for case in cases
            if case["query"]["op"] == "walk" and case["query"]["mover"] == {"setup": "0x02000001"} and case["expect"]["start"]
            and all(math.hypot(*offset) <= RADIUS for offset in case["query"]["offsets"])]


def plus(a, b, times=1):
    return [x + times * y for x, y in zip(a, b)]


def cross(a, b):
    return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]


def turned(rotation, vector, sign=1):
    axis = [sign * rotation[name] for name in "xyz"]
    twice = plus([0, 0, 0], cross(axis, vector), 2)
    return plus(plus(vector, twice, rotation["w"]), cross(axis, twice))


def corner(place, center):
    """Of the landblock of a cell or landblock, in the frame of a centre."""
    return [192 * (int(place[at:at + 2], 16) - int(center[at:at + 2], 16)) for at in (2, 4)] + [0]


def vector(values, digits):
    return "(" + ",".join(f"{value:.{digits}f}" for value in values) + ")"


def origin_of(shape):
    return shape["frame"]["origin"] if shape["type"] == "bsp" else shape.get("base") or shape["center"]


def cylinder(base, radius, height):
    return {"type": "cylsphere", "base": base, "radius": radius, "height": height}


def as_cylinders(spheres):
    return [cylinder(plus(ball["center"], [0, 0, -ball["radius"]]), ball["radius"], 2 * ball["radius"]) for ball in spheres]


def fireplace():
    """Furniture that only its own room lists, in a room without a door to the street."""
    return find(kind="interior", shape_source="bsp", cells=[landmark("inn_strongroom")["cell"]])


def is_indoor(cell):
    return int(cell[-4:], 16) >= 0x100


def structure(cell):
    room = records()[cell]
    return next(part for part in records()[room["environment"]]["cell_structs"] if part["id"] == room["cell_struct"])


def leaf_references(node):
    children = [node[side] for side in ("positive", "negative") if node.get(side)]
    return len(node.get("polygons", [])) + sum(map(leaf_references, children))


class Log:
    """Each method adds the lines of one event. Positions are given in their own landblock."""

    def __init__(self, center="0x7F7F", june=False):
        self.center = center
        self.june = june
        self.cell = "0x00000000"
        self.lines = []

    def text(self):
        return "".join(line + "\n" for line in self.lines)

    def entity(self, placed):
        block = int(placed["landblock"], 16)
        number = (block << 8) + (placed["kind"] == "static") if self.june else block << 12
        return f"0x{KIND_BITS[placed['kind']] + number + placed['number']:08X}"

    def world(self, place, point, center=None):
        return plus(point, corner(place, center or self.center))

    def register(self, placed, shapes=None, entity=None):
        entity = entity or self.entity(placed)
        for number, shape in enumerate(placed["shapes"] if shapes is None else shapes):
            note = f"multipart-part{number} hasPhys=true" if shape["type"] == "bsp" else f"setup-part{number}"
            self.lines.append(f"[entity-source] id={entity} entityId={entity} src={placed['model']} "
                              f"gfxObj={shape.get('gfxobj', placed['model'])} lb={placed['landblock']}FFFF "
                              f"type={TYPES[shape['type']]} note={note} state=0x00000000 flags=None")

    def spawn(self, entity="0x000F4251"):
        self.lines.append(f"[entity-source] id={entity} entityId={entity} src=0x0200000D gfxObj=0x0200000D lb=0x7F7FFFFF "
                          "shapes=cyl0+bsp1 note=server-spawn-root state=0x00010008 flags=HasWeenie, IsCreature")

    def load(self, landblock, without=lambda placed: False):
        for placed in objects():
            if placed["landblock"] == landblock and placed["kind"] != "building" and not without(placed):
                self.register(placed)

    def test_shape(self, placed, shape, distance=1.0, center=None, entity=None):
        entity = entity or self.entity(placed)
        place = f"pos={vector(self.world(placed['landblock'], origin_of(shape), center), 2)} distXY={distance:.3f}"
        if shape["type"] == "bsp":
            radius = records()[shape["gfxobj"]]["physics_bsp"]["sphere"]["radius"] * shape["scale"]
            self.lines.append(f"[bsp-test] obj={entity} gfx={shape['gfxobj']} state=0x00000000 radius={radius:.3f} {place} "
                              "cacheHit=True")
        elif shape["type"] == "cylsphere":
            self.lines.append(f"[cyl-test] obj={entity} state=0x00000000 radius={shape['radius']:.3f} "
                              f"height={shape['height']:.3f} {place} result=OK")

    def hit(self, placed, shape, polygon=True):
        entity = self.entity(placed)
        is_bsp = shape["type"] == "bsp"
        more = [f"gfxObj={shape.get('gfxobj', placed['model'])} hasPhys={is_bsp} bspR=2.45 vAabbR=2.60",
                f"entOrigin_lb={vector(origin_of(shape), 1)}"]
        if is_bsp and polygon:
            more.append("hitPoly: numVerts=6 plane=(1.000,0.000,0.000,-1.000)")
            more += [f"{'':9}v{n}_local=( 1.00,-1.00, 0.00)  v{n}_world=( 61.00, 35.50, 20.00)" for n in range(4)]
            more.append(f"{'':9}... (2 more verts elided)")
        else:
            more.append(f"hitPoly: n/a ({'BSP path — no polygon' if is_bsp else TYPES[shape['type']].lower()})")
        self.lines.append(f"[resolve-bldg] obj={entity} entityId=0x00{entity[2:8]} partIdx={int(entity[8:], 16)}")
        self.lines += [" " * 15 + line for line in more]

    def cache(self, cell, center=None, lost_polygons=0, shift=(0, 0, 0)):
        room, shape = records()[cell], structure(cell)
        count = len(shape["physics_polygons"])
        targets = ",".join(f"(cell=0x{(portal['other_cell'] or 'FFFF')[-4:]},poly=0x{portal['polygon']:04X},"
                           f"flags=0x{portal['flags'][-4:]})" for portal in room["portals"])
        sphere = shape["physics_bsp"]["sphere"]
        bounds = f"{vector(sphere['center'], 2)} r={sphere['radius']:.2f}" if count else "n/a"
        origin = self.world(cell, plus(room["frame"]["origin"], shift), center)
        self.lines.append(f"[cell-cache] envCellId={cell} physicsPolyCount={count} resolvedCount={count - lost_polygons} "
                          f"bspTotalLeafPolys={leaf_references(shape['physics_bsp'])} bspUnmatchedIds={lost_polygons} "
                          f"bsphere={bounds} portalCount={len(room['portals'])} visibleCells={len(room['visible_cells'])} "
                          f"cellBspRoot=ok worldOrigin={vector(origin, 2)} portalTargets=[{targets}]")

    def test_walls(self, cell, accepted, trial, result="OK", stored_at=None):
        """The two places are those of the feet. `stored_at` is the centre under which the cell's transform was made."""
        frame = records()[cell]["frame"]
        stored = self.world(cell, frame["origin"], stored_at)
        wpos, wprev = (self.world(cell, plus(feet, [0, 0, FOOT])) for feet in (trial, accepted))
        lpos, lprev = (vector(turned(frame["rotation"], plus(point, stored, -1), -1), 3) for point in (wpos, wprev))
        ending = "poly=n/a" if result == "OK" else "n=(1.000,0.000,0.000) sides=Landblock"
        self.lines.append(f"[indoor-bsp] cell={cell} wpos={vector(wpos, 3)} lpos={lpos} lprev={lprev} r={RADIUS:.3f} "
                          f"result={result} {ending}")

    def enter(self, cell, position, reason="resolver"):
        self.lines.append(f"[cell-transit] {self.cell} -> {cell} pos={vector(self.world(cell, position), 3)} reason={reason}")
        self.cell = cell

    def stride(self, cell, start, end, step=0.2):
        """A straight walk in which the cell id does not change and nothing stops the mover."""
        count = math.ceil(math.dist(start, end) / step)
        places = [plus(start, plus(end, start, -1), index / count) for index in range(count + 1)]
        for accepted, trial in zip(places, places[1:]):
            self.test_walls(cell, accepted, trial)

    def walk(self, offsets, answer):
        """With the trials of a real client: the wanted place, even past a wall, the probe below it, and the outcome."""
        at = answer["start"]
        self.enter(at["cell"], at["position"], "teleport")
        for offset, step in zip(offsets, answer["steps"]):
            if step["result"] == "lost":
                return
            if is_indoor(at["cell"]):
                self.test_walls(at["cell"], at["position"], plus(at["position"], offset))
                self.lines.append(f"[other-cells] primary={at['cell']} result=OK")
            if is_indoor(step["cell"]):
                before = plus(at["position"], corner(at["cell"], step["cell"]))
                self.test_walls(step["cell"], before, plus(step["position"], [0, 0, -1.5]), "Adjusted")
                self.test_walls(step["cell"], before, step["position"])
            if step["cell"] != at["cell"]:
                self.enter(step["cell"], step["position"])
            at = step
