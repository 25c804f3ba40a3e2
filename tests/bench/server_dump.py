"""A made-up dump of an ACE world, as `mysqldump` writes one, with the public world's size and numbers of rows."""
import random
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TextIO

WEENIES, INSTANCES, LINKS = 43_911, 365_183, 304_351
# Rows for each weenie.
PROPERTIES = {"int": 11, "bool": 4, "float": 6, "d_i_d": 5}
# The tables that are skipped come to about 70 MB.
EMOTE_ACTIONS = 330_000
STATEMENT_BYTES = 1 << 20
DATE = "'2021-11-01 00:00:00'"
PLAYER_SETUP = 0x02000001


def write_rows(out: TextIO, table: str, rows: Iterable[str]) -> None:
    out.write(f"DROP TABLE IF EXISTS `{table}`;\n")
    size = 0
    for row in rows:
        out.write(f",({row})" if size else f"INSERT INTO `{table}` VALUES ({row})")
        size += len(row) + 3
        if size > STATEMENT_BYTES:
            out.write(";\n")
            size = 0
    out.write(";\n")


def guid_of(number: int) -> int:
    """Eighty to a landblock, over the middle of the map."""
    block, index = divmod(number, 80)
    return 0x70000000 | (0x5050 + (block // 68 << 8) + block % 68) << 12 | index


def instances(dice: random.Random) -> Iterator[str]:
    for number in range(INSTANCES):
        block = guid_of(number) >> 12 & 0xFFFF
        x, y, z = dice.uniform(0, 191), dice.uniform(0, 191), dice.uniform(0, 200)
        w = dice.uniform(-1, 1)
        is_child = "\x01" if number < LINKS * 80 // 79 and number % 80 else "\\0"
        yield (f"{guid_of(number)},{block},{dice.randrange(WEENIES)},{block << 16},{x:.6g},{y:.6g},{z:.6g},"
               f"{w:.6g},0,0,{(1 - w * w) ** 0.5:.6g},_binary '{is_child}',{DATE}")


def properties(table: str, dice: random.Random) -> Iterator[str]:
    count = PROPERTIES[table]
    for row in range(WEENIES * count):
        wcid, kind = divmod(row, count)
        values = {"int": dice.randrange(1000), "bool": "_binary '\x01'", "float": f"{dice.random():.4g}",
                  "d_i_d": PLAYER_SETUP if kind == 0 else 0x06000000 + dice.randrange(9999)}
        yield f"{row + 1},{wcid},{1 + 2 * kind},{values[table]}"


def write_dump(path: Path) -> None:
    dice = random.Random(1)
    speech = "Greetings, traveller; it\\'s a long road (and a dark one) from here to the coast. "
    children = (number for number in range(LINKS * 80 // 79) if number % 80)
    with path.open("w", encoding="utf-8") as out:
        write_rows(out, "landblock_instance", instances(dice))
        write_rows(out, "landblock_instance_link",
                   (f"{number},{guid_of(number - number % 80)},{guid_of(number)},{DATE}" for number in children))
        write_rows(out, "weenie", (f"{wcid},'ace{wcid}-somecreature',10,{DATE}" for wcid in range(WEENIES)))
        for table in PROPERTIES:
            write_rows(out, f"weenie_properties_{table}", properties(table, dice))
        write_rows(out, "weenie_properties_string",
                   (f"{row + 1},{row // 2},{1 + 15 * (row % 2)},'{speech if row % 2 else 'Some Creature'}'"
                    for row in range(2 * WEENIES)))
        write_rows(out, "weenie_properties_emote_action",
                   (f"{row},{row // 3},0,10,0,1,NULL,'{speech[:row % 80].rstrip(chr(92))}'" + ",NULL" * 32
                    for row in range(EMOTE_ACTIONS)))
