"""Pictures and lettering on a part."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from components.base.component import Component
from components.base.definition import (
    Angle,
    Colour,
    Definition,
    Flag,
    Number,
    Offset,
    mistake,
    one_of,
)
from components.base.math.vectors import DOWN, FORWARD, RIGHT, Vec
from components.base.storage.attachments import Attachment

MOST_DECALS = 16
MOST_LETTERS = 120
SIDES: dict[str, Vec] = {
    "top": -DOWN,
    "bottom": DOWN,
    "left": -RIGHT,
    "right": RIGHT,
    "front": FORWARD,
    "back": -FORWARD,
}
"""The way that each faces, in the aircraft's axes."""


class Decal(Definition):
    """One picture or piece of lettering. It lies on whatever the part is drawn with."""

    text: Annotated[str, Field(min_length=1, max_length=MOST_LETTERS)] | None = None
    """Lettering, in place of a picture."""
    picture: Attachment | None = None
    """A picture's file, such as a PNG or a JPEG. Where it is clear, the paint shows."""
    colour: Colour = "#16181d"
    """Of the lettering."""
    outline: Colour | None = None
    """A border round each letter."""
    side: Annotated[Literal["top", "bottom", "left", "right", "front", "back"], one_of(*SIDES)] = (
        "top"
    )
    """The side of the aircraft that it is seen from."""
    at_m: tuple[Offset, Offset, Offset] = (0, 0, 0)
    """Its middle, from the entity's position, along the aircraft's axes. It settles on the nearest
    skin that faces its side."""
    height_m: Annotated[Number, Field(ge=0.001, le=50)] = 0.05
    """Of the picture, or of a capital letter. The width follows."""
    turn_deg: Angle = 0
    """Clockwise. At 0 it is upright or, on the top or the bottom, has its head forward."""
    both_sides: Flag = False
    """It is repeated on the other side of the centreline, and reads the right way there too."""
    mirror_copy: Flag = False
    """That copy of a picture is its mirror image, so that a shark's mouth faces forward on both."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        if (self.text is None) == (self.picture is None):
            raise mistake("should have a 'text' or a 'picture', and not both.")
        if self.text is not None and self.text.isspace():
            raise mistake("is blank. Type some lettering.", "text")
        return self


class Decals(Component, key="decals", example={"items": [{"text": "G-ABCD"}]}, listed="last"):
    """Pictures and lettering, which change no physics. The list alone may stand for the whole."""

    items: Annotated[tuple[Decal, ...], Field(max_length=MOST_DECALS)] = ()
    """Later ones lie over earlier ones."""

    @model_validator(mode="before")
    @classmethod
    def _from_list(cls, data: Any) -> Any:
        return {"items": data} if isinstance(data, list) else data
