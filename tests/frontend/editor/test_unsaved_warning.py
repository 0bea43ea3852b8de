from types import SimpleNamespace

from frontend.editor.unsaved_warning import EditorGuard
from tests.support.editing import shop, strike
from zztick import open_world


def test_quitting_play_from_the_editor_is_refused_once_after_each_change():
    game, warnings = open_world(shop().to_bytes()), []
    guard = EditorGuard(SimpleNamespace(session=SimpleNamespace(game=game), warn=warnings.append))
    strike(game, "e ~ a enter")
    assert guard.may_quit()
    for _ in range(2):
        strike(game, "up space")
        assert [guard.may_quit(), guard.may_quit()] == [False, True]
    strike(game, "s a enter")
    assert guard.may_quit()
    assert len(warnings) == 2
