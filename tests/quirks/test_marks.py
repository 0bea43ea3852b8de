"""Each quirk that is kept on purpose is marked in the engine with its number."""

import re
from pathlib import Path

import engine

ROOT = Path(__file__).parents[2]
HAVE_NO_CODE = {104, 110}


def test_the_engine_marks_exactly_the_listed_quirks():
    (page,) = ROOT.glob("docs/**/quirks.md")
    listed = re.findall(r"^\| (\d+) \|", page.read_text(encoding="utf-8"), re.M)
    sources = Path(engine.__file__).parent.rglob("*.py")
    code = "".join(path.read_text(encoding="utf-8") for path in sources)
    marks = re.findall(r"Quirks? (\d+)(?: and (\d+))?:", code)
    marked = {int(number) for mark in marks for number in mark if number}
    assert marked == set(map(int, listed)) - HAVE_NO_CODE
