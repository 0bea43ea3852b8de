import pygame
import pytest
from pygame import KMOD_CAPS, KMOD_LALT, KMOD_LCTRL, KMOD_LSHIFT, KMOD_NUM, KMOD_RALT

from frontend.window.keymap import stroke_of

CASES = {
    "US question mark": ("SLASH", "/", "?", KMOD_LSHIFT, "shift+/"),
    "caps lock": ("P", "p", "P", KMOD_CAPS, "shift+p"),
    "French A": ("Q", "a", "a", 0, "a"),
    "French digit": ("1", "1", "1", KMOD_LSHIFT, "1"),
    "French accent": ("2", "2", "é", 0, "e"),
    "German hash": ("NONUSHASH", "#", "#", 0, "shift+3"),
    "German AltGr": ("Q", "q", "@", KMOD_RALT | KMOD_LCTRL, "shift+2"),
    "German Ctrl+Y": ("Z", "y", "\x19", KMOD_LCTRL, "ctrl+y"),
    "dead key": ("EQUALS", "\xb4", "", 0, None),
    "Russian": ("P", "\u0437", "\u0437", 0, "p"),
    "Alt+P": ("P", "p", "p", KMOD_LALT, "alt+p"),
    "right Alt+P": ("P", "p", "p", KMOD_RALT, "alt+p"),
    "keypad": ("KP_8", pygame.K_KP8, "", 0, "kp8"),
    "keypad digit": ("KP_8", pygame.K_KP8, "8", KMOD_NUM, "8"),
    "keypad shot": ("KP_8", pygame.K_KP8, "", KMOD_NUM | KMOD_LSHIFT, "shift+kp8"),
    "Ctrl alone": ("LCTRL", pygame.K_LCTRL, "", KMOD_LCTRL, None),
}


@pytest.mark.parametrize(("place", "key", "text", "mod", "chord"), CASES.values(), ids=CASES)
def test_a_key_means_what_it_says(place, key, text, mod, chord):
    event = pygame.Event(
        pygame.KEYDOWN,
        scancode=getattr(pygame, f"KSCAN_{place}"),
        key=ord(key) if isinstance(key, str) else key,
        unicode=text,
        mod=mod,
    )
    stroke = stroke_of(event)
    assert (stroke and stroke.chord) == chord
