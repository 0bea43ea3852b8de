import sys

from tests.dos.x86.probes import COMMANDS, FOLDER, SOURCES, in_dosbox
from tests.dos.x86.programs import write_assembled

for name in SOURCES:
    write_assembled(name, FOLDER)
for name in sys.argv[1:] or COMMANDS:
    (FOLDER / f"{name}.txt").write_text(in_dosbox(name))
