"""Pieces that many of the small worlds share."""

from itertools import pairwise

FIDGET = ("/i", "/i", "#restart")
"""A program whose stat changes on every turn."""
CROWD = "at 1,15..37,18 object cycle=0"
"""148 stats that do nothing."""
SAVE = "s +1 enter +1"


def robot(*lines, at="5,5", settings="cycle=1", kind="object"):
    return "\n  ".join([f"at {at} {kind} {settings}", *lines])


def counter(item, at):
    """Gives one of `item` on every turn."""
    return robot(f"#give {item} 1", "/i", "#restart", at=at)


def next_seed(seed):
    return (seed * 134775813 + 1) % 2**32


def draws(first_seed, last_seed):
    """How many random numbers lie between two states of the generator."""
    for count in range(2000):
        if first_seed == last_seed:
            return count
        first_seed = next_seed(first_seed)
    raise AssertionError("the states are far apart")


def gaps(values):
    return [later - earlier for earlier, later in pairwise(values)]
