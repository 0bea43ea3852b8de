from tests.dos.x86.programs import FOLDER, NAMES, assemble

for name in NAMES:
    lines = assemble(name).hex(" ", -32).split()
    (FOLDER / f"{name}.hex").write_text("\n".join(lines) + "\n")
