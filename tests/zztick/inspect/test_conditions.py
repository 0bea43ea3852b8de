import pytest

from tests.zztick.tools.timing.worlds import playing, robot, world
from zztick import InputError
from zztick.inspect.conditions import parse_condition


@pytest.fixture(scope="module")
def memory():
    header = "world health=50 flags=ONE,DONE start=1"
    return playing(world(header, "board Title", 'board "Two or more"', robot("C"))).memory


@pytest.mark.parametrize(
    ("text", "holds"),
    [
        ("flag done", True),
        ("flag DON", False),
        ("NOT flag two", True),
        ("board 1", True),
        ("board 0", False),
        ("Health<50", False),
        ("health <= 050", True),
        ("Health==0x32", True),
        ("Health>-1", True),
        ("Health>=51", False),
        ("BoardParams[1].X=6", True),
        ("BoardParams[1].X!=6", False),
        ('BoardName="Two or more"', True),
        ("flag one and board 0", False),
        ("flag one or board 1 and board 0", True),
        ("not flag one or flag done", True),
    ],
)
def test_values(memory, text, holds):
    assert parse_condition(text).holds(memory) is holds


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("", "a condition is"),
        ("DONE", "a condition is"),
        ("flag a and", "a condition is"),
        ("Wealth>1", "no field 'Wealth'"),
        ("Health<lots", "Health is a number"),
        ("BoardParams[1]=3", "compare one of its parts"),
        ("not " * 5000 + "flag a", "at most 1000"),
    ],
)
def test_mistakes_are_named(text, problem):
    with pytest.raises(InputError, match=problem):
        parse_condition(text)
