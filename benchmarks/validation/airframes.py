"""Stability derivatives against AVL's."""

import json
import math
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from aircraft.bundle import Bundle
from aircraft.spawn import load_bundle
from benchmarks.validation.figure import Figure
from benchmarks.validation.layouts import airframe
from components.control.channels import HANDS_OFF
from engine.analysis.bench import Bench
from engine.analysis.derivatives import derivatives

ALPHA_DEG = 3.0
_SPEED_M_S = 15.0  # any will do, since these sections are the same at every Reynolds number
SAVED = Path(__file__).with_name("layouts-avl.json")
_CLOSE = ("CL", "CL_alpha", "Cl_p")
_POWERS = ("Cl_roll", "Cm_pitch", "Cn_yaw")
_OTHERS = ("Cm_q", "CY_beta", "Cl_beta", "Cn_beta", "Cl_r", "Cn_r")


class Comparison(NamedTuple):
    name: str
    ours: dict[str, float]
    avl: dict[str, float]

    def ratio(self, key: str) -> float:
        return self.ours[key] / self.avl[key]

    def used(self, key: str) -> float:
        """The signed error, as a share of what is allowed."""
        error, size = self.ours[key] - self.avl[key], abs(self.avl[key])
        if key in _POWERS:
            return (self.ratio(key) - 0.9) / 0.2
        if key == "static_margin":
            return error / 0.03
        return error / (0.07 * size if key in _CLOSE else max(0.2 * size, 0.01))

    @property
    def judged(self) -> list[str]:
        return [key for key in (*_CLOSE, "static_margin", *_OTHERS, *_POWERS) if key in self.avl]

    @property
    def misses(self) -> list[str]:
        return [key for key in self.judged if not abs(self.used(key)) <= 1]


def compare(name: str, bundle: Bundle, avl: dict[str, float]) -> Comparison:
    ours = derivatives(Bench(bundle), _SPEED_M_S, HANDS_OFF, math.radians(ALPHA_DEG))
    return Comparison(name, ours, avl)


def reference_airframes(data: Path) -> list[Comparison]:
    expected = json.loads((data / "airframes/expected.json").read_text())
    return [
        compare(name, load_bundle(data / f"airframes/{name}.json"), avl)
        for name, avl in expected.items()
    ]


def generated_airframes(solved: dict[str, dict[str, float]] | None = None) -> list[Comparison]:
    """From AVL's derivatives by name, which are the saved ones by default."""
    if solved is None:
        solved = json.loads(SAVED.read_text())
    return [compare(name, Bundle.parse(airframe(name), name), avl) for name, avl in solved.items()]


def figures(label: str, comparisons: list[Comparison]) -> Iterator[Figure]:
    def among(keys: tuple[str, ...]) -> list[tuple[Comparison, str]]:
        return [(found, key) for found in comparisons for key in keys if key in found.avl]

    def figure(what: str, limit: str, measured: str, keys: tuple[str, ...]) -> Figure:
        missed = {found.name for found, key in among(keys) if key in found.misses}
        measured += f" ({len(missed)} outside)" if missed else ""
        return Figure(f"{label}: {what}", limit, measured, not missed)

    close = max(abs(found.ratio(key) - 1) for found, key in among(_CLOSE))
    yield figure("CL, CL_alpha, Cl_p", "7%", f"{close:.1%}", _CLOSE)
    margin = max(abs(c.ours["static_margin"] - c.avl["static_margin"]) for c in comparisons)
    yield figure("static margin", "0.03", f"{margin:.3f}", ("static_margin",))
    other = max(abs(found.used(key)) for found, key in among(_OTHERS))
    yield figure("other derivatives", "20% or 0.01", f"{other:.2f} of the limit", _OTHERS)
    powers = [found.ratio(key) for found, key in among(_POWERS)]
    yield figure("control powers", "0.7 to 1.1", f"{min(powers):.2f} to {max(powers):.2f}", _POWERS)


def misses(comparisons: list[Comparison]) -> Iterator[str]:
    for found in comparisons:
        for key in found.misses:
            yield f"{found.name}: {key} is {found.ours[key]:.4f}, and AVL's {found.avl[key]:.4f}"
    passed = sum(not found.misses for found in comparisons)
    yield f"{passed} of {len(comparisons)} airframes are within every limit."
