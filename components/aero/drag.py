"""Drag that no shape accounts for."""

from typing import Annotated

from pydantic import Field

from components.base.component import Component
from components.base.definition import Number
from components.base.math.vectors import Vec
from components.base.tables import Row


class Drag(Component, key="drag", example={"area_m2": 0.001}):
    """Added drag at the entity's position, the same from every side: wires, a camera, a banner."""

    area_m2: Annotated[Number, Field(ge=0, le=1000)]
    """Its drag coefficient times its frontal area."""


class PlainDragRow(Row):
    piece: int
    centre_m: Vec
    area_m2: float
