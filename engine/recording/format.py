"""What a recording holds, shared by its writer and its reader."""

import re
from collections.abc import Iterable
from enum import StrEnum
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any

import orjson
from pydantic import Field

from aircraft.assembly import Placed, assemble
from aircraft.bundle import Bundle
from components.base.definition import Definition, Flag, Name, Number, Seed, Whole, format_up_to
from components.base.errors import InputError
from components.flight.frame import Frame, Index, Layout, PartRef
from components.gear.wheel import Wheel
from components.propulsion.tilt import TILT, Tilt
from components.world.field import FlyingField
from components.world.weather import Wind

RECORDING_FORMAT = 2
SUFFIX = ".mcap"

MOST_AIRCRAFT = 500
MOST_PARTS = 20_000
"""Of all the aircraft together, and the most of anything in the layout."""
MOST_STEPS = 25_000_000
_MOST_ENTRIES = 500_000
"""Blocks and snapshots together."""
MOST_BYTES = 64 * 2**20
"""Of one record, or of what it unpacks to."""
MOST_SEATS = 32
"""Slots in a match, and so headers in its file."""
AWAY_M = 1e6
"""An aircraft that is not in the match is at least this far north."""
_MOST_READINGS = 256
_MOST_PANEL_PAIRS = 200_000  # the lifting line keeps what each strip does to each other one
_MOST_HEADER_BYTES = 16 * 2**20
_MOST_HEADER_VALUES = 600_000
_READING = re.compile(r"[a-z][a-z0-9_]*")  # they head the columns of CSV files


class Topic(StrEnum):
    HEADER = "/header"
    CONTROLS = "/controls"
    TRACK = "/track"
    EVENTS = "/events"
    SNAPSHOT = "/snapshot"


ATTACHMENT = "attachment"
"""In place of a topic, for MCAP's records of that kind, which hold skins and pictures."""
TELEMETRY_TOPICS = ("/telemetry", *(f"/telemetry/{slot}" for slot in range(1, 8)))
"""For other programs to chart, by slot."""


class DamageError(Exception):
    """From here on, the file is not what a recorder wrote."""


class Header(Definition):
    format: Annotated[Whole, format_up_to(RECORDING_FORMAT)]
    program: Name
    physics: Whole
    step_s: Annotated[Number, Field(ge=1e-5, le=1)]
    designs: Annotated[tuple[Bundle, ...], Field(min_length=1, max_length=MOST_AIRCRAFT)]
    roster: Annotated[tuple[Index, ...], Field(min_length=1, max_length=MOST_AIRCRAFT)]
    """Which design flies in each slot."""
    field: FlyingField
    wind: Wind
    seed: Seed
    damage: Flag
    layout: Layout
    pilots: Annotated[tuple[Name, ...], Field(max_length=MOST_SEATS)] = ()
    """In a match, who flies in each slot."""
    own_slot: Index = 0
    """Whose recording it is."""

    @property
    def rate_hz(self) -> int:
        return round(1 / self.step_s)

    @cached_property
    def bundles(self) -> tuple[Bundle, ...]:
        return tuple(self.designs[design] for design in self.roster)

    def extends(self, earlier: "Header") -> bool:
        """It is of the same match, after more pilots have joined."""
        count, ours, theirs = len(earlier.roster), self.layout, earlier.layout
        parts = ("pieces", "servos", "rotors", "wheels")
        return (
            len(self.pilots) > count
            and (self.step_s, ours.readings) == (earlier.step_s, theirs.readings)
            and all(
                tuple(ref for ref in getattr(ours, key) if ref.slot < count) == getattr(theirs, key)
                for key in parts
            )
        )


def has_room(entry_count: int, steps: range) -> bool:
    """For one more block or snapshot. The writer stops where the reader would."""
    return entry_count < _MOST_ENTRIES and steps[-1] <= MOST_STEPS


def is_away(frame: Frame, slot: int) -> bool:
    """It has left the match, or has yet to join it."""
    return bool(frame.record["poses"][frame.layout.flown_piece(slot), 0] > AWAY_M / 2)


def encode_header(header: Header, path: Path) -> bytes:
    """In the newest format, whichever it was read from. Refuses what could not be read back."""
    data = orjson.dumps(header.model_dump() | {"format": RECORDING_FORMAT})
    _limit_size(data, path)
    _limit_layout(dict(header.layout), path)
    try:
        _check(Header.parse(orjson.loads(data), "its header"))
    except InputError as error:
        raise InputError(f"{path}: this flight can't be recorded: {error}") from None
    return data


def decode_header(data: bytes, path: Path) -> Header:
    _limit_size(data, path)
    try:
        source = orjson.loads(data)
    except orjson.JSONDecodeError:
        raise DamageError from None
    if not isinstance(source, dict) or not isinstance(source.get("layout"), dict):
        raise DamageError
    if isinstance(source.get("format"), int) and source["format"] > RECORDING_FORMAT:
        source = {"format": source["format"]}  # so that this is the complaint, and not a new key
    _limit_layout(source.get("layout", {}), path)
    header = Header.parse(source, str(path))
    try:
        _check(header)
    except InputError as error:
        raise InputError(f"{path}: is damaged: {error}") from None
    return header


def _limit_size(data: bytes, path: Path) -> None:
    if len(data) > _MOST_HEADER_BYTES or sum(map(data.count, b",[{")) > _MOST_HEADER_VALUES:
        raise InputError(f"{path}: its aircraft and field are more than a recording can hold.")


def _limit_layout(layout: dict[str, Any], path: Path) -> None:
    for key, items in layout.items():
        most = _MOST_READINGS if key == "readings" else MOST_PARTS
        if isinstance(items, list | tuple) and len(items) > most:
            raise InputError(f"{path}: a recording can hold at most {most} {key[:20]}.")


def _check(header: Header) -> None:
    layout, height_map = header.layout, header.field.height_map
    if height_map and not height_map.data:
        raise InputError("its field names a height map that is not inside it.")
    names = layout.readings
    if len(set(names)) < len(names) or not all(map(_READING.fullmatch, names)):
        raise InputError("its readings have impossible names.")
    if max(header.roster) >= len(header.designs):
        raise InputError("it lacks one of its aircraft.")
    if len(header.pilots) not in (0, len(header.roster)) or header.own_slot >= len(header.roster):
        raise InputError("its pilots are not those of its aircraft.")
    if sum(len(bundle.entities) for bundle in header.bundles) > MOST_PARTS:
        raise InputError(f"its aircraft have more than {MOST_PARTS} parts.")
    designs = {design: assemble(header.designs[design], slot=0) for design in set(header.roster)}
    fleet = [designs[design] for design in header.roster]
    if sum(sum(bool(part.panel) for part in parts) ** 2 for parts in fleet) > _MOST_PANEL_PAIRS:
        raise InputError("its aircraft have too many wing panels.")
    if not _fits(layout, fleet):
        raise InputError("its track is not of its own aircraft.")


def _fits(layout: Layout, fleet: list[list[Placed]]) -> bool:
    """It names no part that isn't there, and leaves out none that is drawn moving."""
    parts = {(slot, p.part.index): p.entity for slot, placed in enumerate(fleet) for p in placed}

    def keys(refs: Iterable[PartRef]) -> set[tuple[int, int]]:
        return {(ref.slot, ref.part) for ref in refs}

    tilting = keys(ref for ref in layout.servos if ref.control == TILT)
    return (
        keys((*layout.pieces, *layout.servos)) <= parts.keys()
        and layout.aircraft_count == len(fleet)
        and list(layout.pieces) == sorted(layout.pieces, key=lambda piece: piece.slot)
        and keys(layout.rotors) == {key for key, part in parts.items() if part.spins}
        and keys(layout.wheels) == {key for key, part in parts.items() if part.get(Wheel)}
        and tilting == {key for key, part in parts.items() if part.get(Tilt)}
    )
