"""Small DOS programs. Each NAME.hex is NAME.asm assembled: `python -m tests.dos.x86.programs`."""

import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

FOLDER = Path(__file__).parent
NAMES = sorted(path.stem for path in FOLDER.glob("*.asm"))


def program(name):
    return bytes.fromhex((FOLDER / f"{name}.hex").read_text())


def assemble(name, folder=FOLDER):
    with TemporaryDirectory() as temporary:
        output = Path(temporary) / "out.com"
        subprocess.run(["nasm", "-f", "bin", "-o", output, f"{name}.asm"], cwd=folder, check=True)
        return output.read_bytes()


def write_assembled(name, folder=FOLDER):
    lines = assemble(name, folder).hex(" ", -32).split()
    (folder / f"{name}.hex").write_text("\n".join(lines) + "\n")
