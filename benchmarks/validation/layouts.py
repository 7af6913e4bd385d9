"""Seeded airframes of many layouts, made only of flat surfaces so that AVL can judge them."""

import math
import random
from collections.abc import Callable
from typing import Any

type Json = dict[str, Any]

_THIN_AIRFOIL = {"lift_slope_per_rad": 6.2832, "stall_deg": 15, "cd0": 0.01}


def _panel(name: str, x_m: float, z_m: float, y_m: float = 0.0, **surface: Any) -> Json:
    is_on_the_middle = abs(surface.get("dihedral_deg", 0)) == 90 and y_m == 0
    return {
        "id": name,
        "position_m": [x_m, y_m, z_m],
        "mirror": not is_on_the_middle,
        "surface": surface | {"airfoil": _THIN_AIRFOIL},
    }


def _outer(name: str, inner: Json, **surface: Any) -> Json:
    return {"id": name, "surface": surface | {"continues": inner["id"]}}


class Draft:
    """The proportions of one airframe. Its layout picks among them."""

    def __init__(self, seed: str) -> None:
        self._random = random.Random(seed)
        self.chord_m = self.between(0.18, 0.28)
        self.half_span_m = self.chord_m * self.between(2.3, 4.5)
        self.tail_x_m = -self.chord_m * self.between(2.8, 4.0)

    def between(self, low: float, high: float) -> float:
        return self._random.uniform(low, high)

    def hinged(self, start: float = 0.0, stop: float = 1.0, **mix: float) -> list[Json]:
        chord = self.between(0.2, 0.4)
        return [{"mix": mix, "span": [start, stop], "chord": chord, "travel_deg": 10}]

    def _shape(self, span_m: float, chord_m: float, sweep_deg: float) -> Json:
        return {
            "span_m": span_m,
            "root_chord_m": chord_m,
            "tip_chord_m": chord_m * self.between(0.55, 1),
            "sweep_deg": self.between(0, sweep_deg),
        }

    def wing(self, name: str = "wing", x_m: float = 0.0, z_m: float = 0.0, **given: Any) -> Json:
        usual: Json = self._shape(self.half_span_m, self.chord_m, 8) | {
            "dihedral_deg": self.between(0, 6),
            "incidence_deg": self.between(0, 2),
            "twist_deg": self.between(-2, 0),
            "controls": self.hinged(self.between(0.3, 0.6), roll=-1),
        }
        return _panel(name, x_m, z_m, **usual | given)

    def tail(self, x_m: float | None = None, z_m: float | None = None, **given: Any) -> Json:
        span_m = self.half_span_m * self.between(0.28, 0.38)
        usual = self._shape(span_m, self.chord_m * self.between(0.5, 0.7), 15)
        usual["controls"] = self.hinged(pitch=-1)
        z_m = self.between(-0.08, 0.08) if z_m is None else z_m
        return _panel("tail", self.tail_x_m if x_m is None else x_m, z_m, **usual | given)

    def fin(self, x_m: float, z_m: float, y_m: float = 0.0, **given: Any) -> Json:
        span_m = self.half_span_m * self.between(0.22, 0.34)
        usual = self._shape(span_m, self.chord_m * self.between(0.6, 0.85), 35)
        usual |= {"dihedral_deg": 90, "controls": self.hinged(yaw=1)}
        return _panel("fin", x_m, z_m, y_m, **usual | given)

    def empennage(self, **tail: Any) -> list[Json]:
        level = self.tail(**tail)
        x_m, _, z_m = level["position_m"]
        return [level, self.fin(x_m + self.between(0, 0.04), z_m)]


def _along(panel: Json, share: float) -> tuple[float, float, float]:
    """The leading edge at a share of the span."""
    (x_m, y_m, z_m), surface = panel["position_m"], panel["surface"]
    out_m, dihedral_rad = share * surface["span_m"], math.radians(surface.get("dihedral_deg", 0))
    return (
        x_m - out_m * math.tan(math.radians(surface["sweep_deg"])),
        y_m + out_m * math.cos(dihedral_rad),
        z_m - out_m * math.sin(dihedral_rad),
    )


def _tail_on_fin(draft: Draft, share: float) -> list[Json]:
    fin = draft.fin(draft.tail_x_m, 0.0)
    x_m, _, z_m = _along(fin, share)
    return [draft.wing(), fin, draft.tail(x_m, z_m)]


def _twin_fins(draft: Draft) -> list[Json]:
    tail = draft.tail()
    x_m, y_m, z_m = _along(tail, 1)
    return [draft.wing(), tail, draft.fin(x_m, z_m, y_m, span_m=0.2 * draft.half_span_m)]


def _winglets(draft: Draft) -> list[Json]:
    elevons = draft.hinged(0.3, 0.9, pitch=-1, roll=-1)
    wing = draft.wing(sweep_deg=draft.between(20, 32), dihedral_deg=0, controls=elevons)
    height_m, cant_deg = draft.half_span_m * draft.between(0.15, 0.25), draft.between(75, 90)
    shape = {"span_m": height_m, "tip_chord_m": 0.07, "sweep_deg": 30, "dihedral_deg": cant_deg}
    return [wing, _outer("winglet", wing, incidence_deg=0, **shape)]


def _polyhedral(draft: Draft) -> list[Json]:
    inner = draft.wing(span_m=0.7 * draft.half_span_m, tip_chord_m=draft.chord_m, controls=[])
    outer = _outer(
        "outer",
        inner,
        span_m=0.6 * draft.half_span_m,
        tip_chord_m=0.6 * draft.chord_m,
        sweep_deg=draft.between(3, 10),
        dihedral_deg=draft.between(10, 20),
        controls=draft.hinged(roll=-1),
    )
    return [inner, outer, *draft.empennage()]


def _inverted_v(draft: Draft) -> list[Json]:
    controls, droop_deg = draft.hinged(pitch=-1, yaw=-1), draft.between(-45, -33)
    return [draft.wing(), draft.tail(z_m=-0.12, dihedral_deg=droop_deg, controls=controls)]


def _delta(draft: Draft) -> list[Json]:
    root_m, sweep_deg, taper = 0.6, draft.between(48, 62), draft.between(0.05, 0.2)
    wing = draft.wing(
        span_m=root_m * (1 - taper) / math.tan(math.radians(sweep_deg)),
        root_chord_m=root_m,
        tip_chord_m=root_m * taper,
        sweep_deg=sweep_deg,
        dihedral_deg=0,
        controls=draft.hinged(0.2, pitch=-1, roll=-1),
    )
    return [wing, draft.fin(-0.42, 0.0, span_m=0.18)]


def _stubby(draft: Draft) -> list[Json]:
    chord_m = draft.half_span_m * draft.between(0.7, 1)
    return [draft.wing(root_chord_m=chord_m, tip_chord_m=0.8 * chord_m), *_behind(draft, chord_m)]


def _behind(draft: Draft, chord_m: float) -> list[Json]:
    return draft.empennage(x_m=-chord_m - draft.between(0.25, 0.45))


def _tandem(draft: Draft) -> list[Json]:
    front = draft.wing("front", incidence_deg=3, controls=draft.hinged(0.1, 0.9, pitch=1))
    rear = draft.wing(x_m=0.8 * draft.tail_x_m, z_m=-draft.between(0.05, 0.15))
    return [front, rear, draft.fin(1.2 * draft.tail_x_m, -0.05)]


def _biplane(draft: Draft) -> list[Json]:
    gap_m, stagger_m = (draft.chord_m * draft.between(*limits) for limits in ((0.8, 1.2), (0, 0.4)))
    upper = draft.wing("upper", stagger_m, -gap_m, controls=[])
    return [draft.wing(), upper, *draft.empennage(z_m=-0.4 * gap_m)]


def _close_canard(draft: Draft) -> list[Json]:
    x_m, z_m = draft.chord_m * draft.between(0.7, 1.1), -draft.between(0.02, 0.06)
    canard = draft.tail(x_m, z_m, incidence_deg=2, controls=draft.hinged(pitch=1))
    wing = draft.wing(sweep_deg=draft.between(15, 35))
    return [wing, canard, draft.fin(-1.8 * draft.chord_m, 0.0)]


def _all_moving(draft: Draft) -> list[Json]:
    controls = [{"mix": {"pitch": -1}, "chord": 1, "travel_deg": 6}]
    return [draft.wing(), *draft.empennage(controls=controls)]


def _partial_span(draft: Draft) -> list[Json]:
    ailerons = draft.hinged(draft.between(0.2, 0.6), draft.between(0.72, 0.9), roll=-1)
    tail = draft.tail(controls=draft.hinged(draft.between(0.1, 0.3), 0.85, pitch=-1))
    fin = draft.fin(draft.tail_x_m, tail["position_m"][2], controls=draft.hinged(0.2, 0.8, yaw=1))
    return [draft.wing(controls=ailerons), tail, fin]


def _v_tail(draft: Draft) -> list[Json]:
    controls = draft.hinged(pitch=-1, yaw=1)
    return [draft.wing(), draft.tail(dihedral_deg=draft.between(30, 45), controls=controls)]


def _three_surface(draft: Draft) -> list[Json]:
    canard = draft.tail(draft.chord_m * draft.between(1.6, 2.4), controls=[], incidence_deg=2)
    return [draft.wing(), canard | {"id": "canard"}, *draft.empennage()]


def _gull(draft: Draft) -> list[Json]:
    root: Json = {"span_m": 0.35 * draft.half_span_m, "tip_chord_m": draft.chord_m, "controls": []}
    inner = draft.wing(dihedral_deg=draft.between(-20, 20), **root)
    tip = {"span_m": 0.7 * draft.half_span_m, "tip_chord_m": 0.55 * draft.chord_m}
    outer = _outer("outer", inner, dihedral_deg=4, controls=draft.hinged(0.3, roll=-1), **tip)
    return [inner, outer, *draft.empennage()]


def _tailless(draft: Draft) -> list[Json]:
    elevons = draft.hinged(draft.between(0.3, 0.5), pitch=-1, roll=-1)
    return [draft.wing(sweep_deg=draft.between(15, 35), incidence_deg=2, controls=elevons)]


LAYOUTS: dict[str, Callable[[Draft], list[Json]]] = {
    "t-tail": lambda draft: _tail_on_fin(draft, 1),
    "cruciform": lambda draft: _tail_on_fin(draft, draft.between(0.3, 0.6)),
    "twin-fins": _twin_fins,
    "winglets": _winglets,
    "polyhedral": _polyhedral,
    "inverted-v": _inverted_v,
    "delta": _delta,
    "stubby": _stubby,
    "forward-sweep": lambda d: [d.wing(sweep_deg=d.between(-28, -12)), *d.empennage()],
    "tandem": _tandem,
    "biplane": _biplane,
    "tail-in-wake": lambda draft: [draft.wing(dihedral_deg=0), *draft.empennage(z_m=0.0)],
    "close-canard": _close_canard,
    "all-moving": _all_moving,
    "partial-span": _partial_span,
    "v-tail": _v_tail,
    "three-surface": _three_surface,
    "gull": _gull,
    "tailless": _tailless,
}


def airframe(name: str) -> Json:
    """The bundle for a layout and a seed, such as "delta-3", balanced a little nose-heavy."""
    draft = Draft(name)
    panels = LAYOUTS[name.rpartition("-")[0]](draft)
    level = [p for p in panels if "position_m" in p and p["surface"].get("dihedral_deg") != 90]
    areas_m2 = [p["surface"]["span_m"] * p["surface"]["root_chord_m"] for p in level]
    quarters_m = [_along(p, 0.42)[0] - 0.2 * p["surface"]["root_chord_m"] for p in level]
    centre_m = sum(a * x for a, x in zip(areas_m2, quarters_m)) / sum(areas_m2)
    ballast = {
        "id": "ballast",
        "position_m": [centre_m + draft.chord_m * draft.between(0.2, 0.35), 0, 0],
        "mass": {"kg": 1.2, "size_m": [0.7, 0.7, 0.1]},
    }
    bundle: Json = _rounded({"format": 1, "name": name, "entities": [ballast, *panels]})
    return bundle


def _rounded(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _rounded(member) for key, member in value.items()}
    if isinstance(value, list):
        return [_rounded(member) for member in value]
    return round(value, 4) if isinstance(value, float) else value
