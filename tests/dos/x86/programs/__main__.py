from tests.dos.x86.programs import NAMES, write_assembled

for name in NAMES:
    write_assembled(name)
