"""How the mass of the finished aircraft was found to lie."""

from typing import Annotated

from pydantic import Field

from components.base.component import Component
from components.base.definition import Number

Factor = Annotated[Number, Field(ge=0.25, le=4)]


class Inertia(Component, key="inertia", example={"factors": [1, 1, 1]}, is_unique=True):
    """Corrects the whole aircraft's inertia, where a swing test or `fit` has measured it."""

    factors: tuple[Factor, Factor, Factor] = (1, 1, 1)
    """Its moments in roll, pitch and yaw, each over what the parts add up to."""
    tilt_deg: Annotated[Number, Field(ge=-20, le=20)] = 0
    """Turns its principal axes nose up, and so changes the product of inertia Ixz."""
    drop_m: Annotated[Number, Field(ge=-1, le=1)] = 0
    """How far its centre of gravity lies below that of the parts."""
