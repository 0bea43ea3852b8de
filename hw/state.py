"""Saving and loading a part's state as plain data that JSON can hold."""

from copy import copy
from typing import Any

from mypy_extensions import mypyc_attr

State = dict[str, Any]


@mypyc_attr(allow_interpreted_subclasses=True)
class Stateful:
    def state_fields(self) -> str:
        """Names the attributes that are saved: numbers, strings, flat lists and other parts."""
        raise NotImplementedError

    def save(self) -> State:
        state: State = {}
        for name in self.state_fields().split():
            value = getattr(self, name)
            state[name] = value.save() if isinstance(value, Stateful) else copy(value)
        return state

    def load(self, state: State) -> None:
        for name in self.state_fields().split():
            part = getattr(self, name)
            if isinstance(part, Stateful):
                part.load(state[name])
            else:
                setattr(self, name, copy(state[name]))
