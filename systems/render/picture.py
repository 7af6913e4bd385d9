"""What the game wants on the screen. The camera and render processors read nothing else."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from components.base.vectors import Vec
from components.channels import Channels
from components.event import Event
from components.frame import Frame
from systems.render.menu.state import Menu

type Legend = tuple[tuple[str, str], ...]
"""Keys, each with what it does."""


class Banner(NamedTuple):
    title: str
    detail: str = ""
    notes: tuple[str, ...] = ()


class Timeline(NamedTuple):
    time_s: float
    length_s: float
    speed: float
    events: tuple[Event, ...]


class Shot(NamedTuple):
    eye_m: Vec
    ahead: Vec
    height_rad: float
    """The field of view, from bottom to top."""


@dataclass
class Picture:
    """A component, of which a world that is drawn has one."""

    name: str
    view: str
    state: str = ""
    """In a word or two, for the caption and the window's title."""
    frame: Frame | None = None
    events: Sequence[Event] = ()
    """The flight's, in order. Those up to the frame's time are shown."""
    is_wrecked: bool = False
    sticks: Channels | None = None
    """Shown in place of the frame's."""
    banner: Banner | None = None
    notice: str = ""
    legend: Legend = ()
    shows_keys: bool = True
    timeline: Timeline | None = None
    menu: Menu | None = None
    shot: Shot | None = None
    """Written by the camera."""
