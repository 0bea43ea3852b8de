"""The stories must hold what the other tests count on."""

from tests.zztick.replay.stories import STORIES, course, step


def test_the_theatre_has_a_window_drums_a_save_a_passage_and_an_end(core):
    game, screens, boards = STORIES["theatre"].open(core), "", set()
    machine = game.system.machine
    machine.speaker_writes = []
    while step(game):
        screens += "\n".join(game.screen)
        boards.add(game.read("CurrentBoard"))
    assert "and time goes on." in screens
    assert len({time for time, _, _ in machine.speaker_writes}) > game.interrupt
    assert boards == {0, 1, 2}
    assert "SAVED.SAV" in game.files
    assert (game.interrupt, game.has_ended, game.runner.failure) == (80, True, None)


def test_the_others_race_and_crash(core):
    assert course("speed 0", core)[-1][0].tick > 100
    assert "stack overflow" in course("crash", core)[-1][-1]
