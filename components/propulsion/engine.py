"""Piston engines."""

from typing import Annotated

from pydantic import Field

from components.base.component import Component, Siblings
from components.base.definition import Definition, Fraction, Number, mistake
from components.base.tables import Row
from components.control.channels import Mix
from components.propulsion.motor import Motor
from components.propulsion.propeller import Propeller


class Supercharger(Definition):
    """A geared blower, with a regulator that holds its boost for as long as it can."""

    boost_kpa: Annotated[Number, Field(ge=0, le=500)]
    """Above the standard pressure at sea level."""
    full_throttle_m: Annotated[Number, Field(ge=0, le=20_000)]
    """The greatest altitude at which it gives that, at the engine's `rpm` and with no ram."""
    ram: Fraction = 0.75
    """The share of the dynamic pressure that its intake recovers."""


class Engine(
    Component, key="engine", example={"power_w": 900, "rpm": 14000}, needs=Propeller, propels=True
):
    """It turns the propeller of the same entity, and is running when a flight begins."""

    power_w: Annotated[Number, Field(ge=1, le=1e7)]
    """Its greatest, at sea level."""
    rpm: Annotated[Number, Field(ge=100, le=1e5)]
    """At that power."""
    idle: Annotated[Number, Field(ge=0.1, le=0.6)] = 0.17
    """Its speed at closed throttle, as a share of `rpm`, with a propeller that suits it."""
    gearing: Annotated[Number, Field(ge=0.05, le=2)] = 1
    """The propeller's speed over the engine's."""
    firings: Annotated[Number, Field(ge=0.5, le=18)] = 1
    """In each of its turns, for its sound: the cylinders, or half of them in a four-stroke."""
    fuel_kg_kwh: Annotated[Number, Field(gt=0, le=10)] = 0.6
    """What it draws from the aircraft's tanks, if it has any, at full power."""
    supercharger: Supercharger | None = None
    mix: Mix = Mix(throttle=1)

    def check_beside(self, siblings: Siblings) -> None:
        if siblings.get(Motor):
            raise mistake("shares its propeller with a motor. Remove one of them.", self.key)


class EngineRow(Row):
    rotor: int
    command: int
    rated_n_m: float
    rated_rad_s: float
    idle_charge: float
    """The share of a full charge of mixture that gets past the closed throttle."""
    rated_kg_s: float
    manifold_pa: float
    """The most that its supercharger is allowed to give; 0 if it has none."""
    blower_work: float
    """What the supercharger does at the rated speed, over the heat of the air that it takes in."""
    ram: float
    fuel_kg_s: float = 0.0
