"""esper keeps one current world in module state. This is the only place that switches it."""

import weakref
from itertools import count
from typing import Self

import esper

_numbers = count()
_abandoned: list[str] = []


class World:
    """`with world:` makes it the current one. Blocks may nest, but only on one thread."""

    def __init__(self) -> None:
        # Deleted here, since a finalizer may run on any thread and in the middle of anything.
        while _abandoned:
            esper.delete_world(_abandoned.pop())
        self._name = f"propwash-{next(_numbers)}"
        self._outer: list[str] = []
        with self:  # esper makes a world when it first switches to it
            self._finalizer = weakref.finalize(self, _abandoned.append, self._name)

    def abandon(self) -> None:
        """For one whose own processors lead back to it, so that it would never be collected."""
        self._finalizer()

    def __enter__(self) -> Self:
        self._outer.append(esper.current_world)
        esper.switch_world(self._name)
        return self

    def __exit__(self, *_: object) -> None:
        esper.switch_world(self._outer.pop())
