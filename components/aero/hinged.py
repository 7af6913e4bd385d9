"""What moves on a surface: controls and flaps, slats and spoilers."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from components.base.definition import Definition, Flag, Fraction, Number, Signed, mistake
from components.control.channels import Mix
from components.control.servo import Servo


class Spanned(Definition):
    span: tuple[Fraction, Fraction] = (0, 1)
    """Where it starts and ends, as fractions of the panel from root to tip."""

    @model_validator(mode="after")
    def _check_span(self) -> Self:
        if self.span[1] - self.span[0] < 0.01:
            raise mistake("should run from a smaller fraction to a larger one.", "span")
        return self


class Hinged(Spanned):
    mix: Mix
    chord: Annotated[Number, Field(ge=0.02, le=1)] = 0.25
    """The fraction of the chord that moves; 1 is all-moving."""
    travel_deg: Annotated[Number, Field(ge=0, le=90)] = 20
    """To each side."""
    differential: Signed = 0
    """The share of travel taken away when it goes down; if negative, when it goes up."""
    split: Flag = False
    """Only the lower skin moves, and only down."""
    servo: Servo = Servo()


class Control(Hinged):
    """A hinged part of a surface. Positive is trailing edge down, turning with the dihedral."""

    slotted: Flag = False
    """Going down opens a slot ahead of it, which keeps the flow on to a larger angle."""
    fowler: Flag = False
    """A slotted flap that also runs aft, by its own chord at full travel. It only goes down."""
    effectiveness: Annotated[Number, Field(ge=0.2, le=2)] = 1
    """The share of its angle that the air feels. Gaps and a flexing linkage lower it. `fit`
    measures it from a log of the surface's angle."""

    @model_validator(mode="after")
    def _check_kind(self) -> Self:
        if self.split and (self.slotted or self.fowler):
            raise mistake("can't go with 'slotted' or 'fowler'. Choose one kind of flap.", "split")
        if (self.slotted or self.fowler) and self.chord > 0.5:
            raise mistake("should be at most 0.5 for a slotted or a Fowler flap.", "chord")
        return self


class Slat(Spanned):
    """A slotted leading edge, which puts off the stall to a higher angle."""

    chord: Annotated[Number, Field(ge=0.05, le=0.3)] = 0.15
    """As a fraction of the panel's."""
    travel_deg: Annotated[Number, Field(ge=1, le=45)] = 25
    """How far it droops when it is out."""
    mix: Mix | None = None
    """What puts it out. With none it is fixed, and always out."""
    servo: Servo = Servo()


class Spoiler(Hinged):
    """A plate that rises from the top of a wing. It takes away lift and adds drag."""

    mix: Mix = Mix(airbrake=1)
    span: tuple[Fraction, Fraction] = (0.2, 0.6)
    """Where it starts and ends, as fractions of the panel from root to tip."""
    chord: Annotated[Number, Field(ge=0.02, le=0.5)] = 0.15
    """Its width, as a fraction of the panel's chord."""
    travel_deg: Annotated[Number, Field(ge=0, le=90)] = 70
    """When it is fully up."""
