"""Inertia that was measured on the finished aircraft."""

from typing import Annotated

from pydantic import Field

from components.base.component import Component
from components.base.definition import Number

Factor = Annotated[Number, Field(ge=0.25, le=4)]


class Inertia(Component, key="inertia", example={"factors": [1, 1, 1]}, is_unique=True):
    """Corrects the whole aircraft's inertia, where a swing test or `fit` has measured it."""

    factors: tuple[Factor, Factor, Factor]
    """Its moments in roll, pitch and yaw, each over what the parts add up to."""
