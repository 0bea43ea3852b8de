"""The memory map as Markdown, which reads well in a terminal too."""

from collections.abc import Iterator

from engine.layout.fields import ALIASES, DATA_SEGMENT, NOT_COMPARED, RECORDS
from engine.layout.shapes import Record


def memory_map() -> str:
    return "\n".join(line for record in (DATA_SEGMENT, *RECORDS) for line in _table(record))


def _table(record: Record) -> Iterator[str]:
    rows = [("Offset", "Bytes", "Name", "Shape")]
    for name, offset, shape in record.fields:
        note = " (alias)" if name in ALIASES else " (not compared)" if name in NOT_COMPARED else ""
        rows.append((f"{offset:04X}", str(shape.size), name, shape.name + note))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["| " + " | ".join(map(str.ljust, row, widths)) + " |" for row in rows]
    rule = "|" + "|".join("-" * (width + 2) for width in widths) + "|"
    yield from (f"## {record.name} ({record.size} bytes)", "", lines[0], rule, *lines[1:], "")
