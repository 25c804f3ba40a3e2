"""examples/served, and SQL to lay over it."""
from harness import ROOT, ToolTest

SERVED = ROOT / "examples/served"
DATS = ("--dats", SERVED)
SERVER = ("--server", SERVED / "sql")
WORLD = (*DATS, *SERVER)

DOOR, MILLERS_DOOR, CHEST, PERSON = "0x77F7F010", "0x77F7F011", "0x77F7F014", "0x77F7F015"
DOOR_WEENIE, CHEST_WEENIE, PERSON_WEENIE, CRATE_WEENIE = 66355, 66358, 66359, 66361
# From the cottage's first room out through its door.
THROUGH_THE_DOOR = ("0x7F7F0124 [38.216 59.052 98.005]", "--offset=3.3,-1.17,0")


def instance(guid, wcid, cell=0x7F7F0000, origin=(60, 132, 98.005), angles=(1, 0, 0, 0), child=False):
    values = ", ".join(map(str, (guid, 0, wcid, cell, *origin, *angles, child, 0)))
    return f"INSERT INTO landblock_instance VALUES ({values});\n"


def weenie(wcid, setup, kind=1, name="Thing", state=0x418, scale=1):
    return (f"INSERT INTO weenie VALUES ({wcid}, 'thing{wcid}', {kind}, 0);\n"
            f"INSERT INTO weenie_properties_d_i_d (object_Id, type, value) VALUES ({wcid}, 1, {setup});\n"
            f"INSERT INTO weenie_properties_int (object_Id, type, value) VALUES ({wcid}, 93, {state});\n"
            f"INSERT INTO weenie_properties_float (object_Id, type, value) VALUES ({wcid}, 39, {scale});\n"
            f"INSERT INTO weenie_properties_string (object_Id, type, value) VALUES ({wcid}, 1, '{name}');\n")


class ServedTest(ToolTest):
    def layer(self, *statements, name="mine.sql"):
        """The option that adds them."""
        (self.folder / name).write_text("".join(statements), encoding="utf-8")
        return "--server", name
