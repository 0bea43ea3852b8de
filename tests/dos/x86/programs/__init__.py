"""Small DOS programs. Each NAME.hex is NAME.asm assembled: `python -m tests.dos.x86.programs`."""

import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

FOLDER = Path(__file__).parent
NAMES = sorted(path.stem for path in FOLDER.glob("*.asm"))


def program(name):
    return bytes.fromhex((FOLDER / f"{name}.hex").read_text())


def assemble(name):
    with TemporaryDirectory() as folder:
        output = Path(folder) / "out.com"
        subprocess.run(["nasm", "-f", "bin", "-o", output, f"{name}.asm"], cwd=FOLDER, check=True)
        return output.read_bytes()
