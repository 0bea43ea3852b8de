"""Plays or debugs the open board in a game of its own, and comes back to the editor."""

import random
from dataclasses import replace

from engine.layout import elements
from frontend.editor.undo_and_quit import UndoAndQuit
from frontend.live.extension import Extension, Hotkey
from frontend.live.loop import LiveLoop
from frontend.live.time_controls import TimeControls
from zztick import Game, GameCrash, InputError, Tape
from zztick.media.clip import Clip


class Playtest(Extension):
    def __init__(
        self, player: LiveLoop, desk: UndoAndQuit, settings: Tape, seed: int | None
    ) -> None:
        super().__init__(player)
        self._desk = desk
        self._settings = replace(settings, board=None)
        self._seed = seed
        self._guests: list[Extension] = []
        # Rewinding the editor would go behind the back of undo.
        player.extensions[:] = [
            each for each in player.extensions if type(each) is not TimeControls
        ]

    def hotkeys(self) -> list[Hotkey]:
        if not self._desk.is_editing:
            return [Hotkey("ctrl+e", "Back to the editor", self._come_back)]
        return [
            Hotkey("f5", "Play this board", self._play),
            Hotkey("f8", "Open this board in the debugger", self._debug),
        ]

    def badge(self) -> str:
        return "" if self._desk.is_editing else "Ctrl+E: edit"

    def played(self, passage: Clip) -> None:
        game = self.player.session.game
        if not self._desk.is_editing and game.read("PlayerElement") == elements.MONITOR:
            self._come_back()

    def may_quit(self) -> bool:
        if not self._desk.is_editing:
            self._come_back()
        return True

    def close(self) -> None:
        # A crash in a trial is not the editor's.
        self.player.session.game = self._desk.bench.game

    def _play(self, unpaused: bool = False) -> None:
        self._desk.catch_up()
        seed = random.getrandbits(32) if self._seed is None else self._seed
        try:
            trial = self._desk.bench.start_trial(
                replace(self._settings, seed=seed, unpaused=unpaused)
            )
        except GameCrash as crash:
            raise InputError(f"the game crashes as it starts: {crash}") from None
        trial.keep_history()
        self._show(trial)
        self._invite([TimeControls(self.player)])

    def _debug(self) -> None:
        from frontend.debugger.view import attach

        self._play(unpaused=True)
        self._invite(attach(self.player))

    def _invite(self, guests: list[Extension]) -> None:
        self._guests += guests
        self.player.extensions += guests

    def _come_back(self) -> None:
        while self._guests:
            guest = self._guests.pop()
            self.player.extensions.remove(guest)
            self.player.hold(guest, False)
            guest.close()
        self._show(self._desk.bench.game)

    def _show(self, game: Game) -> None:
        session = self.player.session
        session.game, session.step = game, Game.step
        session.frozen = session.turbo = False
        session.typist.forget()
