"""The errors a caller can expect. Each message is one line that names the cause."""


class InputError(Exception):
    """A file, option or name that cannot be used."""


class GameCrash(Exception):
    """The game crashed or hung, as the original does."""
