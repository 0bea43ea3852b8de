"""What a comparison found, as lines to print."""

from collections.abc import Iterator

from zztick.tools.compare.verdict import Verdict


def detail_lines(verdict: Verdict) -> Iterator[str]:
    """A cause that several differences in a row share is named once, after the last of them."""
    differences = verdict.differences
    for place, difference in enumerate(differences, 1):
        yield f"  {difference.describe(verdict.sides)}"
        is_shared = place < len(differences) and differences[place].set_by == difference.set_by
        if difference.set_by and not is_shared:
            yield f"    {difference.set_by}"
    if verdict.stat is not None and not any(each.set_by for each in differences):
        line = f", from line {verdict.line[0]}: {verdict.line[1]}" if verdict.line else ""
        yield f"  in the turn of stat {verdict.stat}{line}"
    yield from (f"  note: {note}" for note in verdict.notes)
