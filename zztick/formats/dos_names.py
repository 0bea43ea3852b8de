"""File names as the host has them, and as DOS does."""

import re
import unicodedata
import zlib
from typing import Final
from urllib.parse import unquote

from dos.kernel.drive import dos_name, is_legal

WORLD: Final = ".ZZT"
SUPER_WORLD: Final = ".SZT"
SAVE: Final = ".SAV"
BOARD: Final = ".BRD"
ARCHIVE: Final = ".ZIP"
IN_MENUS: Final = (WORLD, SUPER_WORLD, SAVE, BOARD)

_PLAIN: Final = "A-Za-z0-9_~!#$&'(){}@^-"
_DEVICE: Final = r"(?i:CON|PRN|AUX|NUL|COM\d|LPT\d)"
_PLAIN_STEM: Final = re.compile(rf"(?!{_DEVICE}$)[{_PLAIN}]{{1,8}}")
_UNSAFE_ON_HOSTS: Final = re.compile(rf"[^.{_PLAIN}]|^(?={_DEVICE}(\.|$)).|^\.(?!HI$)")
_DIGITS: Final = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"


def base_name(path: str) -> str:
    return path.rpartition("/")[2]


def folder_of(path: str) -> str:
    return path.rpartition("/")[0]


def suffix_of(path: str) -> str:
    """In upper case, with its dot."""
    _, dot, extension = base_name(path).rpartition(".")
    return dot + extension.upper() if dot else ""


def stem_of(path: str) -> str:
    name = base_name(path)
    return name.rpartition(".")[0] if "." in name else name


def folded(name: str) -> str:
    """The same for names that differ only in letter case, or in how accents are encoded."""
    return unicodedata.normalize("NFKD", name).casefold()


def letters_of(name: str) -> str:
    """Only its letters and digits, without accents."""
    return re.sub("[^A-Z0-9]", "", folded(name).upper())


def drive_name(path: str) -> str:
    """A file's name on the drive, which does not depend on the files around it."""
    suffix = suffix_of(path)
    if suffix in IN_MENUS:
        return menu_stem(stem_of(path)) + suffix
    # The game asks for any other file by a name in the world, which DOS cuts short.
    name = dos_name(unquote(base_name(path), "latin-1"))
    if is_legal(name) and max(name) <= "\xff":
        return name
    return f"{alias(stem_of(path))}.{letters_of(suffix)[:3]}".rstrip(".")


def menu_stem(stem: str) -> str:
    return stem.upper() if _PLAIN_STEM.fullmatch(stem) else alias(stem)


def alias(stem: str, salt: str = "") -> str:
    """Up to four letters of the name, a tilde and three characters that stand for all of it."""
    code = zlib.crc32((folded(stem) + salt).encode(errors="replace"))
    tail = "".join(_DIGITS[code // len(_DIGITS) ** place % len(_DIGITS)] for place in range(3))
    return f"{letters_of(stem)[:4]}~{tail}"


def host_name(name: str) -> str:
    """A world chooses the name of its score file, so odd characters are written as %XX.

    So is a leading dot, which hides a file, but for the scores of a world that has no name.
    """
    return _UNSAFE_ON_HOSTS.sub(lambda odd: f"%{ord(odd[0]):02X}", name)
