"""Anything with axes and buttons, and the two kinds that SDL doesn't see."""

import time
from collections.abc import Callable
from pathlib import PurePath
from typing import Annotated

from pydantic import Field

from components.base.definition import Definition, Whole, one_of
from systems.input.devices import default_profiles
from systems.input.profile import Profile, Raw
from systems.input.radio.protocols import PROTOCOLS
from systems.input.radio.reader import SerialReader

_MOUSE_TRAVEL = 0.7  # of the way from the window's middle to its top
_WIDEST = 1.4  # a pulse of 2200 us


class Device:
    def __init__(self, identity: str, name: str, guess: Profile) -> None:
        self.identity, self.name, self.guess = identity, name, guess
        self.raw = Raw()
        """The last that was good."""
        self.tapped: set[int] = set()
        """The buttons that went down in this frame, by their numbers."""
        self.problem = ""
        """Why it can't be flown with now, and the cure."""
        self.has_reported = True

    def axis_words(self, level: float) -> str:
        return f"{level:+z.2f}"


class Mouse(Device):
    """The pointer is a stick, which stays put if it leaves the window. The wheel is two buttons."""

    def __init__(self) -> None:
        super().__init__("mouse", "Mouse", default_profiles.MOUSE)
        self.raw = Raw((0.0, 0.0), (False, False))

    def update(self, pointer: tuple[float, float] | None, wheel_notches: int) -> None:
        axes = self.raw.axes
        if pointer is not None:
            axes = tuple(min(max(way / _MOUSE_TRAVEL, -1.0), 1.0) for way in pointer)
        self.raw = Raw(axes, (wheel_notches > 0, wheel_notches < 0))
        self.tapped = {number for number, is_down in enumerate(self.raw.buttons, 1) if is_down}


class Link(Definition):
    """What is on a serial port."""

    protocol: Annotated[str, one_of(*PROTOCOLS)]
    baud: Annotated[Whole, Field(ge=1200, le=4_000_000)] | None = None
    """The protocol's own by default."""
    guard_channel: Annotated[Whole, Field(ge=0, le=16)] = 0
    """Unless it is above 1700 µs, the input is in failsafe. 0 is none."""


class SerialRadio(Device):
    def __init__(self, port: str, link: Link, clock: Callable[[], float] = time.monotonic) -> None:
        super().__init__(f"serial:{port}", "", default_profiles.RADIO)
        self.link = link
        self.reader = SerialReader(port, link.protocol, link.baud, link.guard_channel, clock)
        self.update()

    def update(self) -> None:
        widths_us, self.problem, _ = self.reader.take()
        self.name = f"{PROTOCOLS[self.link.protocol].title} on {PurePath(self.reader.path).name}"
        self.raw = Raw(tuple(min(max((us - 1500) / 500, -_WIDEST), _WIDEST) for us in widths_us))

    def axis_words(self, level: float) -> str:
        return f"{1500 + 500 * level:.0f} µs"
