"""Glow and petrol engines."""

from typing import Annotated

from pydantic import Field

from components.base.definition import Definition, Number
from components.base.tables import Row
from components.channels import Channels, Mix


class Engine(Definition):
    """It turns the propeller of the same entity, and is running when a flight begins."""

    power_w: Annotated[Number, Field(ge=1, le=1e7)]
    """Its greatest, at sea level."""
    rpm: Annotated[Number, Field(ge=100, le=1e5)]
    """At that power."""
    idle: Annotated[Number, Field(ge=0.1, le=0.6)] = 0.17
    """Its speed at closed throttle, as a share of `rpm`, with a propeller that suits it."""
    mix: Mix = Mix(throttle=1)


class EngineRow(Row):
    rotor: int
    mix: Channels
    rated_n_m: float
    rated_rad_s: float
    idle_charge: float
    """The share of a full charge of mixture that gets past the closed throttle."""
