"""Lifting panels that are each placed on their own, as a bundle's surfaces and mirrored pairs."""

import math
import re
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from aircraft.airfoils.library import resolve_airfoil
from aircraft.importing.result import Json, unused_id
from components.base.math.scalars import lerp
from components.base.math.vectors import Vec

_SAME = 2e-3
_NEGLIGIBLE_DEG = 0.05
_SIDE = re.compile(r"(?i:^(?:left|right)|[-_ ]?(?:left|right)\b)|(?<=[a-z])[LR]\b")


@dataclass(frozen=True)
class LoosePanel:
    name: str
    root_m: Vec
    """Its root leading edge."""
    outward: Vec
    lifting: Vec
    """The side toward which its camber, its incidence and a positive mix make lift."""
    surface: Json
    """All but the dihedral."""
    paint: Json | None = None

    def reflected(self) -> Self:
        root_m, outward, lifting = (
            Vec(x, -y, z) for x, y, z in (self.root_m, self.outward, self.lifting)
        )
        return replace(self, root_m=root_m, outward=outward, lifting=lifting)

    @property
    def middle_y_m(self) -> float:
        return float(self.root_m.y + self.outward.y * self.surface["span_m"] / 2)

    def entity(self) -> Json:
        _, right, down = self.outward
        is_upright = self.lifting.y * down - self.lifting.z * right > 0
        surface = self.surface if is_upright else _turned_over(self.surface)
        dihedral = {"dihedral_deg": round(math.degrees(math.atan2(-down, right)), 6)}
        return {"position_m": self.root_m, "surface": surface | dihedral, "paint": self.paint}


def add_panels(entities: list[Json], panels: list[LoosePanel]) -> None:
    """In the order given, with each left panel that reflects a right one as its twin."""
    lefts = [panel for panel in panels if panel.middle_y_m < -1e-6]
    mirrors: dict[int, Json | bool] = {}
    twins = set()
    for panel in (panel for panel in panels if panel.middle_y_m > 1e-6):
        entity = panel.entity()
        for left in (left for left in lefts if id(left) not in twins):
            image = left.reflected().entity()
            is_reversed = _alike(_with_mixes(image["surface"], ("roll", "yaw")), entity["surface"])
            is_same = is_reversed or _alike(image["surface"], entity["surface"])
            if is_same and _alike(image["position_m"], entity["position_m"], 1e-4):
                mirrors[id(panel)] = is_reversed or {"reverse_mix": False}
                twins.add(id(left))
                break
    for panel in (panel for panel in panels if id(panel) not in twins):
        mirror = mirrors.get(id(panel))
        name = _SIDE.sub("", panel.name).strip("-_ ") if mirror else panel.name
        entities.append({"id": unused_id(name, entities), "mirror": mirror} | panel.entity())


def _alike(one: Any, other: Any, tolerance: float = _SAME) -> bool:
    if isinstance(one, dict) and isinstance(other, dict):
        return all(_alike(one.get(key, 0), other.get(key, 0)) for key in {*one, *other})
    if isinstance(one, list | tuple) and isinstance(other, list | tuple):
        return len(one) == len(other) and all(_alike(a, b, tolerance) for a, b in zip(one, other))
    if isinstance(one, int | float) and isinstance(other, int | float):
        return abs(one - other) <= tolerance
    return bool(one == other)


def _with_mixes(surface: Json, reversed_channels: tuple[str, ...] | None = None) -> Json:
    """With the gains of those channels negated, or of all."""

    def negated(mix: Json) -> Json:
        return mix | {name: -mix[name] for name in reversed_channels or mix if name in mix}

    controls = [control | {"mix": negated(control["mix"])} for control in surface["controls"] or ()]
    return surface | {"controls": controls or None}


def _turned_over(surface: Json) -> Json:
    """The same panel, described from its other side."""
    angles = {key: -surface[key] for key in ("incidence_deg", "twist_deg") if key in surface}
    return _with_mixes(surface) | angles | {"airfoil": inverted(surface["airfoil"])}


def inverted(given: Json | str) -> Json | str:
    """The same airfoil upside down. A symmetric one keeps its name."""
    if isinstance(given, str):
        known = resolve_airfoil(given)
        return inverted(known.model_dump()) if known.camber else given
    airfoil = dict(given)
    if "polars" in airfoil:
        airfoil["polars"] = [
            polar | {"points": [[-a, -cl, cd, -cm] for a, cl, cd, cm in reversed(polar["points"])]}
            for polar in airfoil["polars"]
        ]
    else:
        airfoil["stall_deg"] = max(airfoil["stall_deg"] - 2 * airfoil["zero_lift_deg"], 3)
    return airfoil | {k: -airfoil[k] for k in ("camber", "zero_lift_deg", "cm") if k in airfoil}


def hinge_point(surface: Json, span: float, chord: float) -> tuple[float, float]:
    """One of the two points of a `hinge`, from fractions of the span and of the chord there."""
    setback_m = math.tan(math.radians(surface["sweep_deg"])) * surface["span_m"] * span
    chord_m = lerp(surface["root_chord_m"], surface["tip_chord_m"], span)
    return span, (setback_m + chord * chord_m) / surface["root_chord_m"]


def even_twist_deg(
    chords: tuple[float, float], ends_deg: tuple[float, float]
) -> tuple[float, float]:
    """At the root and the tip. Design programs join the edges with straight lines, which weights
    each angle by its chord."""
    shares = np.linspace(0.025, 0.975, 20)
    weights = np.array([(1 - shares) * chords[0], shares * chords[1]])
    if (between := weights.sum(axis=0)).min() <= 0:
        return ends_deg
    twist_deg, root_deg = np.polyfit(shares, ends_deg @ weights / between, 1, w=np.sqrt(between))
    fitted_deg = (float(root_deg), float(root_deg + twist_deg))
    return ends_deg if math.dist(fitted_deg, ends_deg) < _NEGLIGIBLE_DEG else fitted_deg
