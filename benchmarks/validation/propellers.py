"""Propellers from their label alone, against the UIUC Propeller Database."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np

from benchmarks.validation.figure import Figure, for_information, under
from components.base.tables import Floats
from components.propulsion.propeller import Propeller
from systems.physics.fitted import FITTED_BLADE, BladeSection
from systems.physics.propulsion.blades import axial_load
from systems.world.atmosphere import SEA_LEVEL

_STYLES = {"apce": "electric", "apcsf": "slow-fly", "apcsp": "sport", "apcff": "sport"}
# Textbook figures for a thin, cambered section, and how far each might be wrong. A fit is drawn
# faintly toward them.
_PRIOR = BladeSection(0.12, 0.01, 0.95, 5.7, 1.2, 0.025, 0.03, 0.1, 0.15)
_SPREAD = BladeSection(0.05, 0.02, 0.02, 0.3, 0.2, 0.02, 0.03, 0.2, 0.05)
_PULL = 0.01


@dataclass(frozen=True, eq=False)
class Sweeps:
    """All that was measured of one propeller with positive thrust."""

    name: str
    propeller: Propeller
    rpm: Floats
    advance_ratio: Floats
    measured: Floats
    """Rows of CT and CP."""
    static: Floats
    """Those two at rest, averaged over its speeds of rotation."""

    def predicted(self, section: BladeSection = FITTED_BLADE) -> Floats:
        points = zip(self.rpm.tolist(), self.advance_ratio.tolist())
        return np.array([coefficients(self.propeller, *point, section) for point in points])

    def errors(self, section: BladeSection = FITTED_BLADE) -> Floats:
        return (self.predicted(section) - self.measured) / self.static


def coefficients(
    propeller: Propeller, rpm: float, advance_ratio: float, section: BladeSection = FITTED_BLADE
) -> tuple[float, float]:
    turns_per_s, diameter_m = rpm / 60, 2 * propeller.radius_m
    speed_m_s = advance_ratio * turns_per_s * diameter_m
    thrust_n, torque_n_m = axial_load(propeller, math.tau * turns_per_s, speed_m_s, section)
    scale_n = SEA_LEVEL.density_kg_m3 * turns_per_s**2 * diameter_m**4
    return thrust_n / scale_n, math.tau * torque_n_m / (scale_n * diameter_m)


def labelled(name: str) -> Propeller:
    """From its name in the database, such as `apce_10x7`."""
    family, size = name.split("_")
    diameter_in, pitch_in = map(float, size.split("x"))
    label = {"diameter_in": diameter_in, "pitch_in": pitch_in}
    return Propeller.parse(label | {"style": _STYLES.get(family, "electric")}, name)


def read_sweeps(folder: Path) -> Sweeps:
    static = np.loadtxt(next(folder.glob("*_static_*")), skiprows=1)[:, 1:3].mean(axis=0)
    runs = (path for path in sorted(folder.glob("*.txt")) if path.stem.split("_")[-1].isdigit())
    rows = np.array(
        [
            (float(path.stem.split("_")[-1]), *row[:3])
            for path in runs
            for row in np.loadtxt(path, skiprows=1)
            if row[1] > 0 and "static" not in path.stem
        ]
    )
    return Sweeps(folder.name, labelled(folder.name), rows[:, 0], rows[:, 1], rows[:, 2:], static)


def apc_sweeps(data: Path) -> list[Sweeps]:
    return [read_sweeps(folder) for folder in sorted((data / "props/uiuc").glob("apc*"))]


@lru_cache(512)
def _residuals(sweeps: Sweeps, section: BladeSection) -> Floats:
    """Scaled so that each set counts the same, however many points it has."""
    return sweeps.errors(section).ravel() / math.sqrt(len(sweeps.rpm))


def fit(propellers: list[Sweeps], start: BladeSection = _PRIOR, rounds: int = 5) -> BladeSection:
    """Least squares, by Gauss and Newton's method."""
    prior, spread = np.array(_PRIOR), np.array(_SPREAD)

    def residuals(values: Floats) -> Floats:
        own = (_residuals(sweeps, BladeSection(*values.tolist())) for sweeps in propellers)
        return np.concatenate([*own, _PULL * (values - prior) / spread])

    values, nudges = np.array(start), np.diag(0.02 * spread)
    for _ in range(rounds):
        here = residuals(values)
        slopes = np.column_stack([residuals(values + by) - here for by in nudges])
        values = values - nudges @ np.linalg.lstsq(slopes, here)[0]
    return BladeSection(*values.tolist())


def held_out(propellers: list[Sweeps], rounds: int = 3) -> dict[str, BladeSection]:
    """For each propeller's name, the fit to all the others. It starts from the fit to all."""
    return {
        name: fit([other for other in propellers if other.name != name], FITTED_BLADE, rounds)
        for name in dict.fromkeys(sweeps.name for sweeps in propellers)
    }


def rms(errors: Floats) -> Floats:
    roots: Floats = np.sqrt(np.mean(errors**2, axis=0))
    return roots


def figures(propellers: list[Sweeps], sections: dict[str, BladeSection]) -> Iterator[Figure]:
    errors = [sweeps.errors(sections[sweeps.name]) for sweeps in propellers]
    pooled, each = rms(np.vstack(errors)), np.array([rms(found) for found in errors])
    for column, (name, limit, own_limit) in enumerate((("CT", 0.13, 0.2), ("CP", 0.2, 0.3))):
        yield under(f"Propellers: {name}, pooled RMS", pooled[column], limit)
        worst = int(each[:, column].argmax())
        check = f"Propellers: {name}, worst ({propellers[worst].name})"
        yield under(check, each[worst, column], own_limit)


def describe(sweeps: Sweeps, check: str) -> Figure:
    thrust, power = rms(sweeps.errors())
    return for_information(check, f"CT {thrust:.1%}, CP {power:.1%}")
