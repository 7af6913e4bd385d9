"""Notes what happens in a step, for Python to collect afterwards."""

from components.base.kernel import kernel
from components.event import Happening
from components.part import AircraftRow
from systems.physics.tables import Tables

_BOUNCE_S = 0.5  # shorter hops are not flights


@kernel
def note(tables: Tables, kind: Happening, piece: int) -> None:
    if tables.event_count < len(tables.events):
        event = tables.events[tables.event_count]
        event.step, event.kind, event.piece = tables.step + 1, kind.value, piece
        tables.event_count += 1


@kernel
def note_crash(tables: Tables, aircraft: AircraftRow) -> None:
    if not aircraft.is_crashed:
        aircraft.is_crashed = True
        note(tables, Happening.CRASH, aircraft.pieces.start)


@kernel
def is_flying(aircraft: AircraftRow) -> bool:
    return aircraft.airborne_s >= _BOUNCE_S


@kernel
def note_ground(tables: Tables, aircraft: AircraftRow, is_touching: bool) -> None:
    was_flying = is_flying(aircraft)
    aircraft.airborne_s = 0.0 if is_touching else aircraft.airborne_s + tables.step_s
    if was_flying != is_flying(aircraft) and not aircraft.is_crashed:
        note(
            tables, Happening.TOUCHDOWN if was_flying else Happening.TAKEOFF, aircraft.pieces.start
        )
