"""An aircraft, a scenario and a field together, and changes to any value in them."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, Literal, NamedTuple, Self

import orjson
from scipy.optimize import brentq

from aircraft.bundle import Bundle
from aircraft.edits.geometry import move_part, set_span, span_m
from aircraft.edits.values import Json, change_value, checked
from aircraft.edits.weights import set_total_mass, settle_balance
from aircraft.spawn import load_bundle, loaded_kg
from aircraft.value_paths import json_of, resolve, written
from components.aero.surface import Surface
from components.base.definition import Definition
from components.base.errors import InputError, suggest
from components.base.math.vectors import FORWARD
from components.propulsion.battery import Battery
from components.structure.hull import Hull
from components.world.field import FlyingField
from engine.sim.scenario import SCENARIO_FORMAT, Scenario, load_scenario
from scenery.spawn import load_field
from systems.world.atmosphere import SEA_LEVEL, atmosphere

type Operator = Literal["=", "+=", "*="]
type Update = Callable[[Any], Any]

ZERO_CELSIUS_K = 273.15
_HIGHEST_FIELD_M = 9000.0
_DENSITIES_KG_M3 = (0.47, 1.7)
_ALIASES = {
    "speed_m_s": "scenario.start.speed_m_s",
    "charge": "*.battery.charge",
    "motor_kv": "*.motor.kv",
}


@dataclass(frozen=True)
class Setup:
    bundle: Bundle
    scenario: Scenario
    field: FlyingField

    @classmethod
    def load(cls, aircraft: str | Path, scenario: str | Path | None) -> Self:
        if scenario is None:
            return cls(load_bundle(aircraft), Scenario(format=SCENARIO_FORMAT), load_field("flat"))
        return cls(load_bundle(aircraft), *load_scenario(scenario))

    @property
    def warming_k(self) -> float:
        """How much warmer than standard its day is."""
        if self.field.temperature_c is None:
            return 0.0
        standard_k = atmosphere(self.field.elevation_m).temperature_k
        return self.field.temperature_c + ZERO_CELSIUS_K - standard_k


class Change(NamedTuple):
    path: str
    operator: Operator
    value: Any

    @classmethod
    def parse(cls, text: str) -> Self:
        """Such as `wing.surface.span_m=0.8`, `battery.position_m.x+=0.02` or `mass_kg*=1.1`."""
        path, operator, value = split_assignment(text)
        return cls(path, operator, parse_value(value))

    def __str__(self) -> str:
        value = f"{self.value:.6g}" if isinstance(self.value, float) else self.value
        return f"{self.path}{self.operator}{value}"

    def update(self, old: Any) -> Any:
        if self.operator == "=":
            return self.value
        if not is_number(self.value):
            raise InputError(
                f"{self.value!r} should be a number, with a decimal point and no unit."
            )
        if not is_number(old):
            raise InputError("it has no number to start from. Set it with '='.")
        return old + self.value if self.operator == "+=" else old * self.value


def split_assignment(text: str) -> tuple[str, Operator, str]:
    if not (match := re.fullmatch(r"\s*(.+?)\s*([+*]?)=(.*)", text)):
        raise InputError(f"{text[:80]!r} should be a path, '=' and a value, as in span_m=1.6.")
    operators: dict[str, Operator] = {"": "=", "+": "+=", "*": "*="}
    return match[1], operators[match[2]], match[3].strip()


def parse_value(text: str) -> Any:
    """JSON, a number such as +.5, or else a word."""
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError:
        return float(text) if re.fullmatch(r"[-+]?(\d+\.?\d*|\.\d+)", text) else text


def is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def changed(setup: Setup, changes: Iterable[Change]) -> Setup:
    for change in changes:
        try:
            setup = _changed(setup, change.path, change.update)
        except InputError as error:
            raise InputError(f"{change}: {error}") from None
    return setup


def value_at(setup: Setup, path: str, operator: Operator) -> Any:
    """What a change would start from, or an `InputError` if no such change could be made."""

    class FoundError(Exception):
        pass

    def stop(old: Any) -> Any:
        Change(path, operator, 1).update(old)
        raise FoundError(old)

    try:
        _changed(setup, path, stop)
    except FoundError as found:
        return found.args[0]
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def _changed(setup: Setup, path: str, update: Update) -> Setup:
    path = _ALIASES.get(path, path)
    root, _, rest = path.partition(".")
    if path in _QUANTITIES:
        return _QUANTITIES[path](setup, partial(_numeric, update))
    if root == "scenario" and rest:
        scenario = _with_value(setup.scenario, rest, update, "the scenario")
        field = load_field(scenario.field) if rest == "field" else setup.field
        waypoints = scenario.waypoints or field.waypoints
        return Setup(setup.bundle, scenario, field.model_copy(update={"waypoints": waypoints}))
    if root == "field" and rest:
        field = _with_value(setup.field, rest, update, "the field")
        return replace(setup, field=field)
    ids = [entity.id for entity in setup.bundle.entities]
    roots = {"*", "scenario", "field", "balance", "reference", "name", *ids}
    if root not in roots and not any(path.startswith(f"{name}.") for name in ids):
        known = roots - {"*"} if rest else {*_QUANTITIES, *_ALIASES}
        raise InputError(f"{root!r} is not known. {suggest(root, known)}")
    data = json_of(setup.bundle)
    data = data if root == "balance" else settle_balance(data)
    return _with_aircraft(setup, change_value(data, path, update))


def _with_value[T: Definition](model: T, path: str, update: Update, source: str) -> T:
    steps, value = resolve(model, path)
    if isinstance(model, FlyingField) and steps[0] == "wind":
        raise InputError("that is only the game's wind. Change scenario.wind instead.")
    new = model.parse(written(json_of(model), model, steps, update(value)), source)
    height_map = new.height_map if isinstance(new, FlyingField) else None
    if height_map and (not height_map.data or tuple(steps) == ("height_map", "file")):
        raise InputError("a height map is read with its field. Change scenario.field instead.")
    return new


def _with_aircraft(setup: Setup, data: Json) -> Setup:
    return replace(setup, bundle=checked(data))


def _numeric(update: Update, old: float) -> float:
    if not is_number(new := update(old)):
        raise InputError(f"{new!r} should be a number, with a decimal point and no unit.")
    return float(new)


def _mass(setup: Setup, update: Update) -> Setup:
    total_kg = update(loaded_kg(setup.bundle))
    return _with_aircraft(setup, set_total_mass(json_of(setup.bundle), total_kg))


def _span(setup: Setup, update: Update) -> Setup:
    data = json_of(setup.bundle)
    return _with_aircraft(setup, set_span(data, update(span_m(data))))


def _battery(setup: Setup, update: Update) -> Setup:
    """Every pack moves as far as the first."""
    packs = [entity for entity in setup.bundle.entities if entity.get(Battery)]
    if not packs:
        raise InputError(f"{setup.bundle.name} has no battery. Move a part by its position_m.x.")
    by_m = FORWARD * (update(packs[0].position_m[0]) - packs[0].position_m[0])
    data = json_of(setup.bundle)
    for pack in packs:
        if pack.get(Hull) or pack.get(Surface):
            raise InputError(
                f"the battery is built into {pack.id!r}. Give it an entity of its own."
            )
        data = move_part(data, pack.id, by_m)
    return _with_aircraft(setup, data)


def _density(setup: Setup, update: Update) -> Setup:
    """Thin air is a standard day on a higher field, and thick air a cold one at sea level."""
    wanted = update(atmosphere(setup.field.elevation_m, setup.warming_k).density_kg_m3)
    low, high = _DENSITIES_KG_M3
    if not low <= wanted <= high:
        raise InputError(f"the density should be from {low} to {high} kg/m³.")
    elevation_m, celsius = 0.0, None
    if wanted >= SEA_LEVEL.density_kg_m3:
        celsius = SEA_LEVEL.temperature_k * SEA_LEVEL.density_kg_m3 / wanted - ZERO_CELSIUS_K
    else:
        elevation_m = brentq(lambda at_m: atmosphere(at_m)[0] - wanted, 0, _HIGHEST_FIELD_M)
    air = {"elevation_m": elevation_m, "temperature_c": celsius}
    return replace(setup, field=setup.field.model_copy(update=air))


_QUANTITIES = {
    "mass_kg": _mass,
    "span_m": _span,
    "battery_x_m": _battery,
    "density_kg_m3": _density,
}
