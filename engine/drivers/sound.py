"""The sound queue, and the timer handler that plays it through the speaker's ports."""

from typing import Final, final

from mypy_extensions import i64

from dos.kernel.native_cpu import NativeCpu
from engine.drivers.music import FIRST_DRUM, REST, pitch_offset
from engine.drivers.sound_effects import Effect
from engine.layout import limits, tasks
from engine.layout import offsets as at
from engine.pascal.image import Image
from hw import pit
from hw.machine import Machine
from hw.speaker import SOUNDING, SPEAKER_PORT

_MUSIC: Final = -1
_QUEUE_COPIES: Final = 3
"""How often the original copies the queue to add to it."""
_FOOTSTEP_HERTZ: Final = 110
# Turbo Pascal's idea of the PIT's clock, and the pitch at which the count would overflow.
_COUNTS_PER_SECOND: Final = 0x1234DD
_TOO_LOW_HERTZ: Final = 18
_TONE_CONTROL: Final = pit.control_word(2, pit.LOW_THEN_HIGH, pit.SQUARE_WAVE)


@final
class Sound:
    def __init__(self, image: Image, machine: Machine, host: NativeCpu) -> None:
        self._image: Final = image
        self._machine: Final = machine
        self._host: Final = host

    def play(self, effect: Effect) -> None:
        """Quirk 105: music is never interrupted."""
        image = self._image
        image.work.add(tasks.SOUND)
        if image.flag(at.SOUND_BLOCKED):
            return
        if image.flag(at.SOUND_PLAYING):
            playing = image.integer(at.SOUND_PRIORITY)
            if playing == _MUSIC or playing > effect.priority:
                return
        self._start(effect.priority, effect.tune)

    def play_music(self, tune: bytes) -> None:
        """Joins what is playing, if it all fits in one string."""
        image = self._image
        image.work.add(tasks.TUNE)
        image.work.add(tasks.COPIED_BYTE, image.byte(at.SOUND_QUEUE) * _QUEUE_COPIES)
        if image.flag(at.SOUND_BLOCKED):
            return
        if not image.flag(at.SOUND_PLAYING):
            self._start(_MUSIC, tune)
            return
        played = image.integer(at.SOUND_POSITION) - 1
        if played > 0:
            image.set_text(at.SOUND_QUEUE, limits.LONG_TEXT, image.text(at.SOUND_QUEUE)[played:])
        image.set_word(at.SOUND_POSITION, 1)
        if image.byte(at.SOUND_QUEUE) + len(tune) < limits.LONG_TEXT:
            image.set_text(at.SOUND_QUEUE, limits.LONG_TEXT, image.text(at.SOUND_QUEUE) + tune)
        image.set_flag(at.SOUND_PLAYING, True)

    def stop(self) -> None:
        self._image.set_byte(at.SOUND_QUEUE, 0)
        self._fall_silent()

    def footstep(self) -> None:
        """Quirk 109: on and straight off, so only a slow processor makes it audible."""
        if self._image.flag(at.SOUND_ON) and not self._image.flag(at.SOUND_PLAYING):
            self._tone(_FOOTSTEP_HERTZ)
            self._silence()

    def on_timer(self) -> None:
        image = self._image
        if not image.flag(at.SOUND_ON):
            self._fall_silent()
        elif image.flag(at.SOUND_PLAYING):
            # Quirk 106: a length of 0 wraps, and lasts 256 interrupts.
            image.set_byte(at.NOTE_TICKS_LEFT, image.byte(at.NOTE_TICKS_LEFT) - 1)
            if not image.flag(at.NOTE_TICKS_LEFT):
                self._silence()
                self._next_note()

    def _start(self, priority: i64, tune: bytes) -> None:
        image = self._image
        image.set_word(at.SOUND_PRIORITY, priority)
        image.set_text(at.SOUND_QUEUE, limits.LONG_TEXT, tune)
        image.set_word(at.SOUND_POSITION, 1)
        image.set_byte(at.NOTE_TICKS_LEFT, 1)
        image.set_flag(at.SOUND_PLAYING, True)

    def _next_note(self) -> None:
        image = self._image
        position = image.integer(at.SOUND_POSITION)
        if position >= image.byte(at.SOUND_QUEUE):
            self._fall_silent()
            return
        note = image.byte(at.SOUND_QUEUE + position)
        if note == REST:
            self._silence()
        elif note < FIRST_DRUM:
            self._tone(image.word(pitch_offset(note)))
        else:
            self._drum(at.DRUMS + (note - FIRST_DRUM) * at.DRUM_BYTES)
        length = image.byte(at.SOUND_QUEUE + position + 1)
        image.set_byte(at.NOTE_TICKS_LEFT, image.byte(at.TEMPO) * length)
        image.set_word(at.SOUND_POSITION, position + 2)

    def _drum(self, drum: i64) -> None:
        """Quirk 108: the whole drum plays inside the timer interrupt, and holds up the game."""
        for stroke in range(self._image.integer(drum)):
            self._tone(self._image.word(drum + 2 + stroke * 2))
            self._host.delay(1)
        self._silence()

    def _fall_silent(self) -> None:
        self._image.set_flag(at.SOUND_PLAYING, False)
        self._silence()

    def _tone(self, hertz: i64) -> None:
        if hertz <= _TOO_LOW_HERTZ:
            return
        machine = self._machine
        bits = machine.read_port(SPEAKER_PORT)
        if not bits & SOUNDING:
            machine.write_port(SPEAKER_PORT, bits | SOUNDING)
            machine.write_port(pit.CONTROL_PORT, _TONE_CONTROL)
        count = _COUNTS_PER_SECOND // hertz
        machine.write_port(pit.COUNTER_2_PORT, count & 0xFF)
        machine.write_port(pit.COUNTER_2_PORT, count >> 8)

    def _silence(self) -> None:
        self._machine.write_port(SPEAKER_PORT, self._machine.read_port(SPEAKER_PORT) & ~SOUNDING)
