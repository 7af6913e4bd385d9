"""What a recording holds, shared by its writer and its reader."""

from enum import StrEnum
from typing import Annotated

from pydantic import Field

from aircraft.bundle import Bundle
from components.base.definition import Definition, Flag, Name, Number, Seed, Whole, format_up_to
from components.field import FlyingField
from components.frame import Layout
from components.weather import Wind

RECORDING_FORMAT = 1
SUFFIX = ".mcap"


class Topic(StrEnum):
    HEADER = "/header"
    CONTROLS = "/controls"
    TRACK = "/track"
    EVENTS = "/events"
    SNAPSHOT = "/snapshot"


class Header(Definition):
    format: Annotated[Whole, format_up_to(RECORDING_FORMAT)]
    program: Name
    physics: Whole
    step_s: Annotated[Number, Field(ge=1e-5, le=1)]
    bundles: Annotated[tuple[Bundle, ...], Field(min_length=1)]
    field: FlyingField
    wind: Wind
    seed: Seed
    damage: Flag
    layout: Layout
