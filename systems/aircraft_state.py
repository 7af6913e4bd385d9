"""One aircraft's share of a snapshot, which fits the same aircraft in any slot of any tables."""

from components.base.tables import Span
from components.part import AircraftRow
from systems.physics.tables import Tables
from systems.snapshots import StateCopier, tables_by_name


class AircraftState(StateCopier):
    """The tables have to be rebuilt after it is loaded."""

    def __init__(self, tables: Tables, slot: int) -> None:
        aircraft, named = tables.aircraft[slot], tables_by_name(tables)
        super().__init__(table[own_rows(aircraft, name)] for name, table in named.items())


def own_rows(aircraft: AircraftRow, table: str) -> Span:
    """Bodies go with pieces. A table that an aircraft has no span of has one row for each."""
    only_row = Span(aircraft.slot, aircraft.slot + 1)
    span: Span = getattr(aircraft, "pieces" if table == "bodies" else table, only_row)
    return span
