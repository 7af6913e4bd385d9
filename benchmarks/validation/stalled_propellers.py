"""Propellers of high pitch at rest and at low speed, where their blades are stalled."""

import csv
import math
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure as Plot

from benchmarks.validation.figure import Figure, for_information, under
from benchmarks.validation.propellers import Sweeps, apc_sweeps, coefficients, labelled, rms
from components.base.tables import Floats
from components.propulsion.propeller import Propeller
from systems.physics.fitted import BladeSection

_OURS, _THEIRS = "#1f6fb5", "#8a8a8a"
_NACA_DIAMETER_IN, _NACA_RPM = 120, 1000  # estimates, which only set the Reynolds number


def _at_rest(name: str, rows: Floats) -> Sweeps:
    """From rows of rpm, CT and CP."""
    measured = rows[:, 1:3]
    return Sweeps(name, labelled(name), rows[:, 0], 0 * rows[:, 0], measured, measured.mean(axis=0))


def high_pitched(data: Path) -> list[Sweeps]:
    rows = csv.DictReader((data / "stall/props_static.csv").read_text().splitlines())
    return [
        _at_rest(name, np.array([(row["rpm"], row["CT"], row["CP"]) for row in own], dtype=float))
        for name, own in groupby(rows, lambda row: row["propeller"])
    ]


def fitted_sets(data: Path) -> list[Sweeps]:
    """All that `FITTED_BLADE` is fitted to."""
    resting = [
        _at_rest(path.parent.name, np.loadtxt(path, skiprows=1))
        for path in sorted(data.glob("props/uiuc/apc*/*_static_*"))
    ]
    return apc_sweeps(data) + resting + high_pitched(data)


def figures(data: Path, sections: dict[str, BladeSection]) -> Iterator[Figure]:
    errors = [one.predicted(sections[one.name]) / one.measured - 1 for one in high_pitched(data)]
    for name, error in zip(("CT", "CP"), rms(np.vstack(errors))):
        yield under(f"High-pitched propellers at rest: {name}, pooled RMS", error, 0.15)


def three_bladed(data: Path) -> dict[float, Floats]:
    """For each of NACA's blade angles, rows of J, their CP and ours. Nothing is fitted to these."""
    table = np.loadtxt(data / "stall/prop_naca_3blade.csv", delimiter=",", skiprows=1)
    found = {}
    for angle_deg in np.unique(table[:, 0]).tolist():
        pitch_in = 0.75 * math.pi * _NACA_DIAMETER_IN * math.tan(math.radians(angle_deg))
        label = Propeller(diameter_in=_NACA_DIAMETER_IN, pitch_in=pitch_in, blades=3, style="sport")
        rows = table[table[:, 0] == angle_deg, 1:]
        ours = [coefficients(label, _NACA_RPM, advance)[1] for advance in rows[:, 0].tolist()]
        found[angle_deg] = np.column_stack([rows, ours])
    return found


def information(data: Path) -> Iterator[Figure]:
    curves = np.array(list(three_bladed(data).values()))
    theirs, ours = curves[:, :, 1], curves[:, :, 2]
    static = ours[:, 0] / theirs[:, 0] - 1
    trend = rms((ours / ours[:, :1] - theirs / theirs[:, :1]).ravel())
    name = "NACA's three blades at 15° to 60°"
    yield for_information(f"{name}: CP at rest", f"{static.min():+.0%} to {static.max():+.0%}")
    yield for_information(f"{name}: CP over that at rest, to J = 0.8", f"{trend:.2f} RMS")


def plot(data: Path, sections: dict[str, BladeSection]) -> Plot:
    figure = Plot((10, 3.8), layout="constrained")
    *resting, moving = figure.subplots(1, 3)
    propellers = high_pitched(data)
    places = np.arange(len(propellers))
    for column, (axes, name) in enumerate(zip(resting, ("CT", "CP"))):
        for place, one in zip(places, propellers):
            across = place + np.linspace(-0.35, 0.35, len(one.rpm))
            axes.plot(across, one.measured[:, column], ".", color=_THEIRS, markersize=3)
            axes.plot(across, one.predicted(sections[one.name])[:, column], color=_OURS)
        axes.set_xticks(places, [one.name for one in propellers], rotation=90)
        axes.set(title=f"{name} at rest, as the rpm rises", ylim=(0, 0.2))
    for angle_deg, rows in three_bladed(data).items():
        if angle_deg % 15 == 0 or angle_deg == 20:
            moving.plot(rows[:, 0], rows[:, 1], ".:", color=_THEIRS)
            moving.plot(rows[:, 0], rows[:, 2], color=_OURS)
            for power, colour, shift in ((rows[0, 1], _THEIRS, -0.1), (rows[-1, 2], _OURS, 0.82)):
                moving.text(shift, power, f"{angle_deg:.0f}°", color=colour, va="center", size=8)
    moving.set(title="CP of NACA's three blades", xlabel="J", xlim=(-0.12, 0.92), ylim=(0, 0.6))
    return figure
