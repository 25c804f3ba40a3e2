"""datscope itself wrote tests/conformance/openac. Here its values are checked against the sample world's generator."""
import json
import math
import struct
import tempfile
import unittest
from pathlib import Path
from unittest import mock

from edited_pairs import records
from harness import HAMLET, ROOT
from worldgen import bsp, hamlet

GOLDEN = ROOT / "tests/conformance/openac"


def f32(number):
    return struct.unpack("f", struct.pack("f", number))[0]


def bits(numbers):
    """Unlike ==, this tells -0 from 0."""
    return [struct.pack(">f", number).hex() for number in numbers]


def dot(a, b):
    x, y, z = (f32(p * q) for p, q in zip(a, b))
    return f32(f32(x + y) + z)


def plane(corners):
    """By docs/model/world.md 3, in which every operation is rounded to 32 bits."""
    edges = [[f32(p - q) for p, q in zip(corner, corners[0])] for corner in corners[1:]]
    normal, total = [0.0] * 3, 0.0
    for a, b in zip(edges, edges[1:]):
        cross = [f32(f32(a[i] * b[j]) - f32(a[j] * b[i])) for i, j in ((1, 2), (2, 0), (0, 1))]
        normal = [f32(n + c) for n, c in zip(normal, cross)]
    length = f32(math.sqrt(dot(normal, normal)))
    normal = [f32(n / length) for n in normal]
    for corner in corners:
        total = f32(total + dot(normal, corner))
    return [*normal, -f32(total / len(corners))]


def vector(value):
    return [f32(value[axis]) for axis in "XYZ"]


def through(matrix, point):
    return [sum(p * matrix[f"M{row}{column}"] for row, p in enumerate([*point, 1], 1)) for column in "1234"]


class Golden(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        """`cls.source` has what the generator packs into each GfxObj, Environment and EnvCell."""
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        packers = [cls.enterClassContext(mock.patch.object(records, name, wraps=getattr(records, name)))
                   for name in ("gfx_obj", "environment", "env_cell")]
        hamlet.generate(cls.folder, seed=1)
        cls.source = dict(call.args for packer in packers for call in packer.call_args_list)

    def fixtures(self, key):
        every = [json.loads(path.read_bytes(), parse_int=float) for path in sorted(GOLDEN.glob("0x*.json"))]
        found = [(int(fixture[key]), fixture) for fixture in every if key in fixture]
        self.assertTrue(found)
        return found

    def check_polygons(self, written, polygons):
        self.assertEqual([(p["Id"], p["NumPoints"], p["SidesType"]) for p in written],
                         [(id, len(corners), 0) for id, corners in enumerate(polygons)])
        for polygon, corners in zip(written, polygons):
            stored = [vector(corner) for corner in polygon["Vertices"]]
            self.assertEqual(stored, [[f32(round(number, 9)) for number in corner] for corner in corners])
            self.assertEqual(bits([*vector(polygon["Plane"]["Normal"]), polygon["Plane"]["D"]]), bits(plane(stored)))

    def test_the_generator_makes_the_sample_world(self):
        for name in ("client_portal.dat", "client_cell_1.dat"):
            self.assertTrue((self.folder / name).read_bytes() == (HAMLET / name).read_bytes(), name)

    def test_a_mesh_has_the_generators_polygons_and_sphere(self):
        for id, fixture in self.fixtures("GfxObjId"):
            with self.subTest(f"{id:08X}"):
                self.check_polygons(fixture["ResolvedPolygons"], self.source[id].physics)
                center, radius = bsp.physics_tree(self.source[id].physics).sphere
                written = [*vector(fixture["BoundingSphereOrigin"]), fixture["BoundingSphereRadius"]]
                self.assertLess(math.dist(written, [*center, radius]), 1e-6)

    def test_a_room_has_the_generators_polygons_and_portals(self):
        for id, fixture in self.fixtures("CellId"):
            with self.subTest(f"{id:08X}"):
                room = self.source[id]
                shape = self.source[room.environment][room.struct]
                self.check_polygons(fixture["ResolvedPolygons"], shape.polygons if shape.physics is None else shape.physics)
                self.check_polygons(fixture["PortalPolygons"], [*shape.polygons, *shape.portals])
                self.assertEqual(fixture["Portals"], [{"OtherCellId": p.other_cell, "PolygonId": p.polygon, "Flags": p.flags}
                                                      for p in room.portals])
                self.assertEqual(fixture["VisibleCellIds"], [id & 0xFFFF0000 | cell for cell in dict.fromkeys(room.visible)])

    def test_a_rooms_matrices_are_its_frame_and_the_inverse(self):
        for id, fixture in self.fixtures("CellId"):
            for point in ((0, 0, 0), (10, 0, 0), (0, 10, 0), (0, 0, 10)):
                with self.subTest(f"{id:08X}", point=point):
                    placed = self.source[id].frame.apply(point)
                    self.assertLess(math.dist(through(fixture["WorldTransform"], point), [*placed, 1]), 1e-4)
                    self.assertLess(math.dist(through(fixture["InverseWorldTransform"], placed), [*point, 1]), 1e-4)


if __name__ == "__main__":
    unittest.main()
