"""Ways in which a running program ends other than by exiting."""


class Crash(Exception):
    """The program failed or hung as it would on a real PC."""


class Unsupported(Exception):
    """The program needs something that this PC lacks."""
