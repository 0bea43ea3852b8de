"""Thins out key repeats, which pygame makes by a timer of its own.

That timer runs on until the release is read, so a mere tap repeats for as long as the window is
busy with it.
"""

from collections.abc import Iterable

import pygame


def without_stale_repeats(events: list[pygame.Event], held: Iterable[int]) -> list[pygame.Event]:
    """Keeps one repeat of each key that is still down. `held` were down before these events."""
    down = set(held)
    latest: dict[int, int] = {}
    repeats = set()
    for position, event in enumerate(events):
        if event.type == pygame.KEYUP:
            down.discard(event.scancode)
            latest.pop(event.scancode, None)
        elif event.type == pygame.KEYDOWN:
            if event.scancode in down:
                repeats.add(position)
                latest[event.scancode] = position
            down.add(event.scancode)
    stale = repeats.difference(latest.values())
    return [event for position, event in enumerate(events) if position not in stale]
