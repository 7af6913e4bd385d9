"""A camera on board, for the first-person view."""

from typing import Annotated

from pydantic import Field

from components.base.component import Component
from components.base.definition import Number


class Camera(Component, key="camera"):
    """It looks along its entity's X."""

    field_of_view_deg: Annotated[Number, Field(ge=10, le=150)] = 100
    """From side to side of a 16:9 picture."""
