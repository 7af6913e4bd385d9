"""Things that happen at an instant of a flight."""

from enum import IntEnum

from components.base.definition import Definition, Name, Number
from components.base.tables import Row
from components.frame import Index


class Happening(IntEnum):
    TAKEOFF = 0
    TOUCHDOWN = 1
    CRASH = 2
    BREAK = 3


class EventRow(Row):
    step: int
    kind: int
    piece: int


class Event(Definition):
    at_s: Number
    kind: Name
    """`takeoff`, `touchdown`, `crash` or `break`."""
    slot: Index = 0
    part: str | None = None
    """For a break, the name of what came off."""
