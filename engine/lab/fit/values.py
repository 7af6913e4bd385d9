"""The values of an aircraft that a fit may adjust, with how far each is likely to be out."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from aircraft.bundle import Bundle
from aircraft.value_paths import Steps
from components.aero.drag import Drag
from components.aero.hinged import Control
from components.aero.surface import Surface
from components.propulsion.engine import Engine
from components.propulsion.motor import Motor
from components.propulsion.propeller import Propeller
from components.propulsion.turbofan import Turbofan
from components.structure.hull import Hull
from engine.lab.fit.roles import role_of

# A servo that the sticks never outrun gives a search no slope to follow.
_SLOWER = math.log(2.2), math.log(3.8)


class Place(NamedTuple):
    """One key of the bundle."""

    steps: Steps
    scaled: Callable[[float], Any]
    """What it holds, for a factor on what it held."""


@dataclass(frozen=True)
class Value:
    """A fit seeks its change: the logarithm of a factor, or else a shift in units of `scale`."""

    name: str
    unit: str
    before: float
    doubt: float
    """One standard deviation of the change, before any log is seen. It is an estimate."""
    bounds: tuple[float, float]
    places: list[Place] = field(default_factory=list)
    role: str | None = None
    """The surfaces that have to move, for it to be seen."""
    scale: float = 0.0
    is_minor: bool = False
    """It is there so that the others aren't blamed for it, and is reported only if it changes."""
    tries: tuple[float, ...] = ()
    """Other changes that a search may begin with."""
    is_force: bool = False
    """It is a thrust or a drag."""
    error: float = 0.01
    """One standard deviation of the change that is left with even the best of logs."""
    blur_per_s: float = 0.0
    """Its error for each second between a log's commands, as simulated logs show it."""

    def after(self, change: float) -> float:
        return self.before + change * self.scale if self.scale else self.before * math.exp(change)


def factors(least: float, most: float) -> tuple[float, float]:
    return math.log(least), math.log(most)


def control_values(bundle: Bundle, angled_roles: set[str]) -> Iterator[Value]:
    """A role in `angled_roles` is logged by its angle, so its travel says nothing."""
    by_role: dict[str, list[tuple[Steps, Control]]] = defaultdict(list)
    for index, entity in enumerate(bundle.entities):
        for place, control in enumerate(
            surface.controls if (surface := entity.get(Surface)) else ()
        ):
            if (role := role_of(control)) and control.travel_deg:
                by_role[role].append((("entities", index, "surface", "controls", place), control))
    for role, controls in by_role.items():
        first = controls[0][1]
        if role in angled_roles:
            places = [
                _number((*at, "effectiveness"), c.effectiveness, 0.2, 2) for at, c in controls
            ]
            name, unit, before = f"{role} effectiveness", "", first.effectiveness
        else:
            places = [_number((*at, "travel_deg"), c.travel_deg, 0, 90) for at, c in controls]
            name, unit, before = f"{role} travel", "°", first.travel_deg
        yield Value(name, unit, before, 0.35, factors(0.4, 2), places, role)
        speeds = [
            _number((*at, "servo", "seconds_per_60_deg"), c.servo.seconds_per_60_deg, 0, 60)
            for at, c in controls
        ]
        seconds = first.servo.seconds_per_60_deg
        name, bounds = f"{role} servo speed", factors(0.3, 5)
        yield Value(
            name,
            "s/60°",
            seconds,
            0.6,
            bounds,
            speeds,
            role,
            tries=_SLOWER,
            blur_per_s=0.4 / seconds,
        )
    if everything := [each for controls in by_role.values() for each in controls]:
        lags = [_number((*at, "servo", "lag_s"), c.servo.lag_s, 0, 10) for at, c in everything]
        lag_s = everything[0][1].servo.lag_s
        yield Value("servo lag", "s", lag_s, 0.6, factors(0.25, 6), lags, blur_per_s=0.2 / lag_s)


def thrust_values(bundle: Bundle) -> Iterator[Value]:
    """One for each kind of power, since a log has one throttle for all of them."""
    found: dict[tuple[str, str, float], list[tuple[float, list[Place]]]] = defaultdict(list)
    for index, entity in enumerate(bundle.entities):
        if (motor := entity.get(Motor)) and motor.stand:
            points = _column(("entities", index, "motor", "stand", "points"), motor.stand.points, 1)
            found["thrust on the stand", "N", 2].append((motor.stand.points[-1][1], [points]))
        elif motor and motor.kv:
            kv = _number(("entities", index, "motor", "kv"), motor.kv, 1, 1e5)
            found["motor kv", "rpm/V", 1].append((motor.kv, [kv]))  # thrust goes as its square
        if engine := entity.get(Engine):
            at = "entities", index, "engine"
            places = [_number((*at, "power_w"), engine.power_w, 1, 1e7)]
            curves = ((key, getattr(engine, key)) for key in ("torque_curve", "power_curve"))
            places += [_column((*at, key), rows, 1) for key, rows in curves if rows]
            found["engine power", "W", 2].append((engine.power_w, places))
        if (jet := entity.get(Turbofan)) and not jet.tables:
            thrusts = ((key, getattr(jet, key)) for key in ("thrust_n", "afterburner_n"))
            places = [
                _number(("entities", index, "turbofan", k), n, 0, 1e6) for k, n in thrusts if n
            ]
            found["jet thrust", "N", 2].append((jet.thrust_n, places))
    for (name, unit, power), owners in found.items():
        places = [place for _, own in owners for place in own]
        bounds = factors(0.65**power, 1.4**power)
        yield Value(name, unit, owners[0][0], 0.15 * power, bounds, places, is_force=True)


def pitch_values(bundle: Bundle) -> Iterator[Value]:
    """With the power, it gives thrust at rest and at speed a figure each. Labels are often out."""
    free = [
        (index, propeller.pitch_in)
        for index, entity in enumerate(bundle.entities)
        if (propeller := entity.get(Propeller)) and propeller.pitch_in and not propeller.table
        if not ((motor := entity.get(Motor)) and motor.stand)
    ]
    if free:
        places = [
            _number(("entities", i, "propeller", "pitch_in"), old, 0.1, 800) for i, old in free
        ]
        yield Value(
            "propeller pitch", "in", free[0][1], 0.15, factors(0.55, 1.7), places, is_force=True
        )


def frictions(bundle: Bundle) -> Iterator[Place]:
    for index, entity in enumerate(bundle.entities):
        if hull := entity.get(Hull):
            yield _number(("entities", index, "hull", "skin_friction"), hull.skin_friction, 0, 0.05)


def plain_drags(bundle: Bundle) -> Iterator[Place]:
    for index, entity in enumerate(bundle.entities):
        if drag := entity.get(Drag):
            yield _number(("entities", index, "drag", "area_m2"), drag.area_m2, 0, 1000)


def _number(steps: Steps, number: float, least: float, most: float) -> Place:
    return Place(steps, lambda factor: min(max(number * factor, least), most))


def _column(steps: Steps, rows: tuple[tuple[float, ...], ...], column: int) -> Place:
    def scaled(factor: float) -> list[list[float]]:
        return [[*row[:column], row[column] * factor, *row[column + 1 :]] for row in rows]

    return Place(steps, scaled)
