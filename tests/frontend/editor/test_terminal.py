"""`zztick edit` in a real terminal, with an outside text editor."""

from tests.frontend.live.games import run
from zztick.worlds.model import WorldFile


def open_with_editor(terminal, world, script):
    editor = world.with_name("my editor")
    editor.write_text(f"#!/bin/sh\n{script}\n", encoding="utf-8")
    editor.chmod(0o755)
    terminal.type(f"export VISUAL=\"'{editor}'\" TMPDIR={world.parent}; ")
    terminal.open("edit", world)
    terminal.wait_for("Drawing off")


def save_and_quit(terminal, world):
    terminal.press("s", "Enter")
    terminal.wait_until(world.with_name("SHOP.ZZT.BAK").exists)
    terminal.press("C-q")
    terminal.wait_for("status=0")
    assert not list(world.parent.glob("*.oop"))
    return WorldFile.from_bytes(world.read_bytes()).boards[1].stats


def test_the_editor_gets_the_terminal_and_its_text_reaches_bound_stats(terminal, world):
    script = r"""echo "Line?"; read line; printf '%s\r\n' "$line" >> "$1" """
    open_with_editor(terminal, world, script)
    terminal.press("C-e")
    terminal.wait_for("Line?")
    terminal.type("I ♥ you\r")
    terminal.wait_for("ZZT Editor")
    stats = save_and_quit(terminal, world)
    assert (stats[1].code, stats[3].bound_to) == (b"@Clerk\r#end\rI \x03 you\r", 1)


def test_a_refused_text_is_opened_again(terminal, world):
    script = """if grep -q € "$1"; then sed -i s/€/E/ "$1"; else echo 5€ >> "$1"; fi"""
    open_with_editor(terminal, world, script)
    terminal.press("C-e")
    terminal.wait_for("line 3 has")
    terminal.press("C-e", "C-o", "Enter")
    terminal.wait_for("Length           15")
    terminal.press("C-o")
    assert save_and_quit(terminal, world)[1].code == b"@Clerk\r#end\r5E\r"


def test_a_file_that_is_not_a_world_is_refused(tmp_path):
    (tmp_path / "NOTES.ZZT").write_text("notes")
    result = run(tmp_path, "edit", "NOTES.ZZT")
    assert result.returncode == 2
    assert "not a ZZT world" in result.stderr
