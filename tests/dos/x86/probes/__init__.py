"""Probes: small DOS programs that write what they find to RESULT.TXT.

NAME.hex is NAME.asm assembled, and NAME.txt is what the probe wrote in DOSBox 0.74-3.
`python -m tests.dos.x86.probes` makes both again, with nasm and dosbox.
"""

import os
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

FOLDER = Path(__file__).parent
SOURCES = sorted(path.stem for path in FOLDER.glob("*.asm"))
COMMANDS = {
    **{name: f"{name.upper()}.COM" for name in SOURCES if name not in ("child", "resident")},
    "batch": "BATCH.BAT one two",
}

_SETTINGS = "[cpu]\ncore=normal\ncycles=fixed 3000\n[midi]\nmididevice=none\n"


def program(name):
    return bytes.fromhex((FOLDER / f"{name}.hex").read_text())


def recorded(name):
    return (FOLDER / f"{name}.txt").read_text()


def drive():
    """The files that every probe starts with."""
    files = {f"{name.upper()}.COM": program(name) for name in SOURCES}
    for path in FOLDER.glob("*.bat"):
        files[path.name.upper()] = path.read_text().replace("\n", "\r\n").encode()
    return files | {"LIB\\A.OBJ": b"a", "LIB\\DEEP\\B.OBJ": b"b"}


def write_drive(folder):
    for name, data in drive().items():
        path = folder.joinpath(*name.split("\\"))
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)


def in_dosbox(name):
    with TemporaryDirectory() as temporary:
        home = Path(temporary)
        write_drive(home / "c")
        start = f"call {COMMANDS[name]}" if ".BAT" in COMMANDS[name] else COMMANDS[name]
        (home / "conf").write_text(f"{_SETTINGS}[autoexec]\nmount c c\nc:\n{start}\nexit\n")
        quiet = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "HOME": temporary}
        command, env = ["dosbox", "-conf", "conf"], os.environ | quiet
        subprocess.run(command, cwd=home, env=env, timeout=60, check=True, capture_output=True)
        return (home / "c" / "RESULT.TXT").read_text()
