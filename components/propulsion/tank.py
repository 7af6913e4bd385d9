"""Fuel."""

from typing import Annotated

from pydantic import Field

from components.base.definition import Definition, Number
from components.base.tables import Row, State


class Tank(Definition):
    """It feeds every engine. The fuel has the shape of the entity's `mass`, and adds to it."""

    fuel_kg: Annotated[Number, Field(ge=0, le=1e6)]
    """At the start of a flight."""


class TankRow(Row):
    piece: int
    dry_kg: float
    full_kg: float
    is_store: bool
    fuel_kg: State[float]
