from tests.dos.x86.programs import write_assembled
from tests.support.fork import FOLDER

for source in FOLDER.glob("*.asm"):
    write_assembled(source.stem, FOLDER)
