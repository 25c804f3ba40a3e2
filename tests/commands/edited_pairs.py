"""Pairs of DAT files that a test edits record by record."""
import struct
import sys

from harness import ROOT

sys.path.append(str(ROOT / "tests/conformance"))

import damage  # noqa: E402
import edits  # noqa: E402
from edits import Hamlet  # noqa: E402
from worldgen import container, model, records, shapes  # noqa: E402
from worldgen.geometry import CylSphere, Frame, Sphere  # noqa: E402

__all__ = ["CylSphere", "EditedPair", "Frame", "Hamlet", "Sphere", "damage", "edits", "model", "records", "shapes"]


class EditedPair:
    """`portal` and `cell` map ids to the bytes of records, at first those of the source."""

    def __init__(self, source):
        files = (damage.Dat(source / damage.NAMES[name]) for name in ("portal", "cell"))
        self.portal, self.cell = ({id: file.read(entry) for id, entry in file.entries.items()} for file in files)

    def set_iterations(self, portal, cell):
        for stored, iteration in ((self.portal, portal), (self.cell, cell)):
            stored[container.ITERATION_ID] = struct.pack("<3i", iteration, -iteration, 1)

    def write(self, folder):
        for kind, stored in ((container.PORTAL, self.portal), (container.CELL, self.cell)):
            with container.DatWriter(folder, kind) as dat:
                del dat._entries[container.ITERATION_ID]
                for id, data in stored.items():
                    dat.add(id, data)
        return folder
