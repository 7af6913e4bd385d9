"""An aircraft whose values can be changed together, and written as an ordinary bundle."""

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from aircraft.assembly import assemble
from aircraft.bundle import Balance, Bundle
from aircraft.edits.values import Json
from aircraft.spawn import masses_of_kg
from aircraft.value_paths import Steps, json_of, written
from components.aero.drag import Drag
from components.base.errors import InputError
from components.base.tables import Floats
from components.structure.inertia import Inertia
from engine.analysis.bench import Bench
from engine.lab.fit.roles import AXES
from engine.lab.fit.values import (
    Place,
    Value,
    control_values,
    factors,
    frictions,
    pitch_values,
    plain_drags,
    thrust_values,
)
from systems.bench.tunnel import air_velocity_m_s
from systems.packing.solids import centre_of_mass_m

CORRECTIONS = "corrections"
"""The id of a part with no mass, at the centre of gravity, for what no other part can carry."""
BALANCE, MASS, INERTIAS, TILT, DROP, DRAG, HULLS = 0, 1, slice(2, 5), 5, 6, 7, 8
"""Their places among the values."""
_FLATNESS = 0.1


class Edit(NamedTuple):
    steps: Steps
    content: Any
    values: tuple[int, ...]
    """Those that it is for."""


class Adjustable:
    def __init__(
        self, bundle: Bundle, altitude_m: float, speed_m_s: float, angled_roles: set[str]
    ) -> None:
        self.altitude_m, self._speed_m_s, self._given = altitude_m, speed_m_s, json_of(bundle)
        bench = Bench(bundle, altitude_m)
        self.bundle = bundle = _with_corrections(bundle, bench)
        self._inertia_kg_m2 = np.diag(bench.tunnel.body.inertia_kg_m2)
        self._balanced_kg_m2 = lru_cache(8)(self._inertia_if_balanced)
        self._frictions, self._drags = list(frictions(bundle)), list(plain_drags(bundle))
        self._drag_m2 = self._drag_area_m2([])
        self._friction_m2, self._plain_m2 = (
            self._drag_m2 - self._drag_area_m2(_scaled(places, 0, ())) if places else 0.0
            for places in (self._frictions, self._drags)
        )
        least = max(1 - (self._friction_m2 + self._plain_m2) / self._drag_m2, 0.3)
        drag_bounds, has_hull = factors(least, 3), self._friction_m2 > 0
        balance, inertia = _balance(bundle, bench), bundle.get(Inertia) or Inertia()
        dry_kg = sum(masses_of_kg(assemble(bundle, slot=0), bundle.balance))
        self.values = [
            balance,
            Value("mass", "kg", dry_kg, 0.03, factors(0.8, 1.25), is_minor=True),
            *(
                Value(f"{axis} inertia", "kg m²", float(moment), 0.3, factors(0.5, 2), error=0.02)
                for axis, moment in zip(AXES, self._inertia_kg_m2)
            ),
            Value(
                "inertia's tilt", "°", inertia.tilt_deg, 0.1, (-0.3, 0.3), scale=20, is_minor=True
            ),
            Value(
                "drop of the centre of gravity",
                "m",
                inertia.drop_m,
                0.03,
                (-0.12, 0.12),
                scale=balance.scale,
                is_minor=True,
            ),
            Value("drag area", "m²", self._drag_m2, 0.4, drag_bounds, is_force=True),
            # A rough hull also slows the air at the tail, which other drag doesn't.
            Value(
                "hull's share of added drag", "", 0.0, 0.5, (0, has_hull), scale=1, is_minor=True
            ),
            *control_values(bundle, angled_roles),
            *thrust_values(bundle),
            *(pitch_values(bundle) if bench.tunnel.stall else ()),  # a hover doesn't show it
        ]

    def plausibility(self) -> Floats:
        """Lines which, times the changes, give how many standard deviations out they are."""
        # An aircraft is nearly flat, so its inertia in yaw is nearly the sum of the other two.
        roll_share = self._inertia_kg_m2[0] / self._inertia_kg_m2[:2].sum()
        flatness = np.zeros(len(self.values))
        flatness[INERTIAS] = np.array([roll_share, 1 - roll_share, -1]) / _FLATNESS
        return np.vstack([np.diag([1 / value.doubt for value in self.values]), flatness])

    def most(self, changes: Floats) -> Floats:
        """Each one's upper bound. No body has one moment above the sum of the other two."""
        most = np.array([value.bounds[1] for value in self.values], float)
        moments, yaw = self._inertia_kg_m2 * np.exp(changes[INERTIAS]), INERTIAS.stop - 1
        flat = math.log(moments[:2].sum() / self._inertia_kg_m2[2])
        most[yaw] = np.clip(flat, self.values[yaw].bounds[0] + 0.01, most[yaw])
        return most

    def edits(self, changes: Floats) -> Iterator[Edit]:
        for index, (value, change) in enumerate(zip(self.values, changes.tolist())):
            yield from _scaled(value.places if change else [], math.exp(change), (index,))
        yield from self._balance_edits(changes.tolist())
        yield from self._inertia_edits(changes)
        yield from self._drag_edits(
            self._drag_m2 * math.expm1(changes[DRAG]), float(changes[HULLS])
        )

    def source(self, edits: Iterable[Edit]) -> Json:
        data = json_of(self.bundle)
        for steps, content, _ in edits:
            data = written(data, self.bundle, steps, content)
        is_added = len(data["entities"]) > len(self._given["entities"])
        if is_added and not data["entities"][-1].keys() & {Inertia.key, Drag.key}:
            data["entities"] = data["entities"][:-1]
        return data

    def bench(self, edits: Iterable[Edit]) -> Bench:
        return Bench(Bundle.parse(self.source(edits), self.bundle.name), self.altitude_m)

    def _balance_edits(self, changes: Sequence[float]) -> Iterator[Edit]:
        for index, key in ((BALANCE, "cg_x_m"), (MASS, "total_kg")):
            if changes[index]:
                yield Edit(("balance", key), self.values[index].after(changes[index]), (index,))

    def _inertia_if_balanced(self, *changes: float) -> Floats:
        if not any(changes):
            return self._inertia_kg_m2
        return np.diag(self.bench(self._balance_edits(changes)).tunnel.body.inertia_kg_m2)

    def _inertia_edits(self, changes: Floats) -> Iterator[Edit]:
        """A new balance changes the parts' masses, and so the inertia. That is undone here."""
        entities = self.bundle.entities
        owner = next((i for i, e in enumerate(entities) if e.get(Inertia)), self._corrections)
        if owners := tuple(np.flatnonzero(changes[: INERTIAS.stop]).tolist()):
            wanted_kg_m2 = self._inertia_kg_m2 * np.exp(changes[INERTIAS])
            found = wanted_kg_m2 / self._balanced_kg_m2(*changes[: INERTIAS.start].tolist())
            found = (found * (entities[owner].get(Inertia) or Inertia()).factors).clip(0.25, 4)
            yield Edit(("entities", owner, Inertia.key, "factors"), found.tolist(), owners)
        for index, key, most in ((TILT, "tilt_deg", 20), (DROP, "drop_m", 1)):
            if changes[index]:
                after = min(max(self.values[index].after(float(changes[index])), -most), most)
                yield Edit(("entities", owner, Inertia.key, key), after, (index,))

    def _drag_edits(self, added_m2: float, hulls_share: float) -> Iterator[Edit]:
        if added_m2 < 0:
            left = 1 + added_m2 / (self._friction_m2 + self._plain_m2)
            yield from _scaled(self._frictions + self._drags, left, (DRAG,))
            return
        if added_m2 and hulls_share:
            factor = 1 + added_m2 * hulls_share / self._friction_m2
            yield from _scaled(self._frictions, factor, (DRAG, HULLS))
        if area_m2 := added_m2 * (1 - hulls_share):
            area_m2 += (
                self.bundle.entities[self._corrections].get(Drag) or Drag(area_m2=0)
            ).area_m2
            yield Edit(("entities", self._corrections, Drag.key, "area_m2"), area_m2, (DRAG,))

    @property
    def _corrections(self) -> int:
        return [entity.id for entity in self.bundle.entities].index(_corrections_id(self.bundle))

    def _drag_area_m2(self, edits: Iterable[Edit]) -> float:
        """The whole airframe's least, at the log's speed and with no propeller."""
        tunnel, speed_m_s = self.bench(edits).tunnel, max(self._speed_m_s, 5.0)
        tunnel.remove_propulsion()
        flows_m_s = [air_velocity_m_s(speed_m_s, math.radians(deg)) for deg in range(-4, 5, 2)]
        least_w = min(-np.dot(tunnel.load(flow).force_n, flow) for flow in flows_m_s)
        return max(float(least_w) / (0.5 * tunnel.density_kg_m3 * speed_m_s**3), 1e-6)


def _scaled(places: list[Place], factor: float, values: tuple[int, ...]) -> Iterator[Edit]:
    return (Edit(steps, scaled(factor), values) for steps, scaled in places)


def _corrections_id(bundle: Bundle) -> str:
    """One of the builder's own parts may have the name."""
    taken = {entity.id for entity in bundle.entities if entity.mirror or entity.mass_kg}
    return next(name for n in range(300) if (name := CORRECTIONS + f"-{n}" * (n > 0)) not in taken)


def _with_corrections(bundle: Bundle, bench: Bench) -> Bundle:
    name, data = _corrections_id(bundle), json_of(bundle)
    if name in (entity.id for entity in bundle.entities):
        return bundle
    part = {"id": name, "position_m": [round(each, 4) + 0.0 for each in bench.tunnel.body.cg_m]}
    return Bundle.parse(data | {"entities": [*data["entities"], part]}, bundle.name)


def _balance(bundle: Bundle, bench: Bench) -> Value:
    """Without fuel. It is shifted in mean chords, or for want of a wing, in half its reach."""
    parts = assemble(bundle, slot=0)
    places_m = [centre_of_mass_m(placed.part, placed.panel).x for placed in parts]
    cg_x_m = float(np.average(places_m, weights=masses_of_kg(parts, bundle.balance)))
    length_m = bench.chord_m if bench.tunnel.stall else bench.tunnel.body.reach_m / 2

    def furthest(way: float) -> float:
        for shift in way * np.linspace(0.25, 0.01, 25):
            with suppress(InputError):
                masses_of_kg(parts, Balance(cg_x_m=cg_x_m + (shift + way * 0.01) * length_m))
                return float(shift)
        return 0.0

    bounds = furthest(-1), furthest(1)
    return Value("centre of gravity", "m", cg_x_m, 0.08, bounds, scale=length_m, error=0.004)
