"""What an aircraft lets go of in flight."""

from typing import Annotated

from pydantic import Field

from components.base.component import Component, Siblings
from components.base.definition import Number, Whole, mistake
from components.base.math.vectors import Vec
from components.base.tables import Row, State
from components.structure.mass import Mass


class Store(Component, key="store", needs=Mass):
    """It leaves, with all that is joined to it, when the `drop` channel goes on."""

    order: Annotated[Whole, Field(ge=1, le=200)] = 1
    """Each press lets go of all those with the lowest number that is left."""
    eject_m_s: Annotated[Number, Field(ge=0, le=30)] = 0
    """How fast its rack pushes it away, along its own Z."""

    def check_beside(self, siblings: Siblings) -> None:
        if (mass := siblings.get(Mass)) and not mass.kg:
            raise mistake("needs a 'mass' on this entity: its own, with no fuel.", self.key)


class StoreRow(Row):
    piece: int
    order: int
    eject_m_s: Vec
    is_released: State[bool] = False
    is_pressed: State[bool] = False
    """The `drop` channel, as it was in the last step."""
