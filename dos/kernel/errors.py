"""The error codes of DOS.

Reference: Ralf Brown's Interrupt List, INT 21h function 59h.
"""

from typing import Final

FILE_NOT_FOUND: Final = 2
PATH_NOT_FOUND: Final = 3
TOO_MANY_OPEN_FILES: Final = 4
ACCESS_DENIED: Final = 5
INVALID_HANDLE: Final = 6
NOT_ENOUGH_MEMORY: Final = 8
INVALID_BLOCK: Final = 9
INVALID_FORMAT: Final = 11
IS_CURRENT_FOLDER: Final = 16
NO_MORE_FILES: Final = 18
FILE_EXISTS: Final = 80


class DosError(Exception):
    def __init__(self, code: int) -> None:
        super().__init__(code)
        self.code = code
