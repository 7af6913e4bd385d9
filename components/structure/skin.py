"""A builder's own mesh, which is drawn in place of the parts' shapes."""

from typing import Annotated, Any, Literal, Self, get_args

from pydantic import Field, model_validator

from components.base.component import Component
from components.base.definition import (
    Angle,
    Definition,
    Name,
    Number,
    Offset,
    mistake,
    one_of,
)
from components.base.storage.attachments import Attachment

MOST_NODES = 500

Axis = Literal["+x", "-x", "+y", "-y", "+z", "-z"]
Role = Literal[
    "fixed",
    "hidden",
    "aileron",
    "elevator",
    "rudder",
    "flap",
    "elevon",
    "spoiler",
    "propeller",
    "wheel",
]
AXES: tuple[Axis, ...] = get_args(Axis)
ROLES: tuple[Role, ...] = get_args(Role)
Stretch = Annotated[Number, Field(ge=0.1, le=10)]


class SkinNode(Definition):
    """One named part of a mesh, or one of its files."""

    role: Annotated[Role, one_of(*ROLES)] | None = None
    """What it is. By default its name says."""
    shift_m: tuple[Offset, Offset, Offset] = (0, 0, 0)
    """From where its file has it: forward, right and down."""
    rotation_deg: tuple[Angle, Angle, Angle] = (0, 0, 0)
    """Roll, pitch and yaw, about its own middle."""


class Skin(Component, key="skin", example={"file": "plane.glb"}, is_unique=True, listed="last"):
    """A mesh that the whole aircraft is drawn with. It changes no physics.

    What is left out is fitted to the parts. A file's name alone stands for `{"file": ...}`.
    """

    file: Attachment
    """A glTF, GLB, OBJ, STL, PLY or Collada file, a list of them, or a folder of them."""
    forward: Annotated[Axis, one_of(*AXES)] | None = None
    """The mesh's axis that points to its nose."""
    up: Annotated[Axis, one_of(*AXES)] | None = None
    """The mesh's axis that points up."""
    scale: Annotated[Number, Field(ge=1e-9, le=1e6)] | None = None
    """Metres for each of the mesh's units, so 0.001 for millimetres."""
    stretch: tuple[Stretch, Stretch, Stretch] = (1, 1, 1)
    """A further factor on its length, its width and its height."""
    rotation_deg: tuple[Angle, Angle, Angle] | None = None
    """A further roll, pitch and yaw, about its middle."""
    position_m: tuple[Offset, Offset, Offset] | None = None
    """Of the middle of the box round the mesh, in the aircraft's axes."""
    nodes: Annotated[dict[Name, SkinNode], Field(max_length=MOST_NODES)] | None = None
    """By name. If it is left out, files that lie as they were printed are put in their places."""
    keep: Annotated[tuple[Name, ...], Field(max_length=200)] = ()
    """The ids of parts that are still drawn in their own shape."""

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, data: Any) -> Any:
        return {"file": data} if isinstance(data, str) else data

    @model_validator(mode="after")
    def _check_axes(self) -> Self:
        if self.forward and self.up and self.forward[1] == self.up[1]:
            raise mistake("lies along 'forward'. Choose one of the other two axes.", "up")
        return self

    def __hash__(self) -> int:
        return hash(self.model_dump_json())
