"""The shapes that Turbo Pascal gives to data, and the fields that they break down into."""

import re
import struct
from collections.abc import Iterator
from functools import cached_property
from typing import Final, NamedTuple, Union

Value = int | bytes
Shape = Union["Number", "Text", "Raw", "Array", "Record"]


class Number(NamedTuple):
    name: str
    code: str

    @property
    def size(self) -> int:
        return struct.calcsize(self.code)


class Text(NamedTuple):
    capacity: int

    @property
    def name(self) -> str:
        return f"string[{self.capacity}]"

    @property
    def size(self) -> int:
        return self.capacity + 1


class Raw(NamedTuple):
    size: int

    @property
    def name(self) -> str:
        return f"{self.size} bytes"


class Array(NamedTuple):
    item: Shape
    length: int
    first: int = 0

    @property
    def name(self) -> str:
        return f"{self.length} x {self.item.name}"

    @property
    def size(self) -> int:
        return self.item.size * self.length


class Field(NamedTuple):
    name: str
    offset: int
    shape: Shape

    @property
    def end(self) -> int:
        return self.offset + self.shape.size

    def parts(self) -> Iterator["Field"]:
        """The items of an array or the fields of a record, with whole names and offsets."""
        if isinstance(self.shape, Array):
            for place in range(self.shape.length):
                yield self._item(self.shape, place + self.shape.first)
        elif isinstance(self.shape, Record):
            for name, offset, shape in self.shape.fields:
                yield Field(f"{self.name}.{name}".lstrip("."), self.offset + offset, shape)

    def leaf_at(self, offset: int) -> "Field | None":
        """The innermost field that holds a byte."""
        if not self.offset <= offset < self.end:
            return None
        if isinstance(self.shape, Array):
            place = (offset - self.offset) // self.shape.item.size
            return self._item(self.shape, place + self.shape.first).leaf_at(offset)
        if isinstance(self.shape, Record):
            return next(filter(None, (part.leaf_at(offset) for part in self.parts())), None)
        return self

    def find(self, path: str) -> "Field | None":
        """The field that a name such as `BoardParams[7].Param2` leads to, in any letter case."""
        step = _STEP.match(path)
        if step is None:
            return None if path else self
        part = None
        if step["index"] and isinstance(self.shape, Array):
            if int(step["index"]) - self.shape.first in range(self.shape.length):
                part = self._item(self.shape, int(step["index"]))
        elif step["name"] and isinstance(self.shape, Record):
            member = self.shape.by_name.get(step["name"].lower())
            if member is not None:
                name = f"{self.name}.{member.name}".lstrip(".")
                part = Field(name, self.offset + member.offset, member.shape)
        return part and part.find(path[step.end() :])

    def read(self, segment: bytes | memoryview) -> Value:
        raw = bytes(segment[self.offset : self.end])
        if isinstance(self.shape, Number):
            return int(struct.unpack(self.shape.code, raw)[0])
        return raw[1 : 1 + raw[0]] if isinstance(self.shape, Text) else raw

    def _item(self, array: Array, index: int) -> "Field":
        offset = self.offset + (index - array.first) * array.item.size
        return Field(f"{self.name}[{index}]", offset, array.item)


class Record:
    def __init__(self, name: str, size: int, *fields: tuple[str, int, Shape]) -> None:
        self.name = name
        self.size = size
        self.fields = [Field(*field) for field in fields]

    @cached_property
    def by_name(self) -> dict[str, Field]:
        return {field.name.lower(): field for field in self.fields}

    def packing(self, *names: str) -> struct.Struct:
        """Packs the named numbers, or all of them, in the record's order, and skips the rest."""
        codes, end = "<", 0
        for field in self.fields:
            if isinstance(field.shape, Number) and (field.name in names or not names):
                codes += f"{field.offset - end}x{field.shape.code.lstrip('<')}"
                end = field.end
        return struct.Struct(f"{codes}{self.size - end}x")


_STEP: Final = re.compile(r"\.?(?P<name>[A-Za-z]\w*)|\[(?P<index>[0-9]{1,5})\]")

UINT8: Final = Number("uint8", "<B")
INT16: Final = Number("int16", "<h")
UINT16: Final = Number("uint16", "<H")
UINT32: Final = Number("uint32", "<I")
POINTER: Final = Number("far pointer", "<I")
