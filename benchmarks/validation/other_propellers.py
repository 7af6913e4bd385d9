"""Propellers of other makes and sizes, which no fit has seen."""

import csv
import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.validation.figure import Figure, for_information
from benchmarks.validation.propellers import Sweeps, describe, read_sweeps
from components.base.math.scalars import GRAVITY_M_S2
from components.base.tables import Floats
from components.propulsion.propeller import Propeller
from systems.physics.propulsion.blades import axial_load

_COMPUTED = {
    "10x7E": Propeller(diameter_in=10, pitch_in=7),
    "10x47SF": Propeller(diameter_in=10, pitch_in=4.7, style="slow-fly"),
}
_COMPUTED_RPM = (4000, 10_000)
_ON_THE_KDE = {
    "motor_10inch_prop.txt": Propeller(diameter_in=10, pitch_in=3.3),
    "motor_14inch_prop.txt": Propeller(diameter_in=14, pitch_in=4.8),
}


def computed_by_apc(data: Path, name: str) -> Sweeps:
    rows, rpm = [], 0.0
    for line in (data / f"props/apc/PER3_{name}.dat").read_text().splitlines():
        if "PROP RPM" in line:
            rpm = float(line.split()[-1])
        elif _COMPUTED_RPM[0] <= rpm <= _COMPUTED_RPM[1] and re.fullmatch(
            r"(\s+[\d.]+){8}\s*", line
        ):
            _, advance_ratio, _, thrust, power = map(float, line.split()[:5])
            rows.append((rpm, advance_ratio, thrust, power))
    table = np.array(rows)
    static = table[table[:, 1] == 0, 2:].mean(axis=0)
    return Sweeps(name, _COMPUTED[name], table[:, 0], table[:, 1], table[:, 2:], static)


def _ratios(propeller: Propeller, rpm: Floats, measured: Floats) -> Floats:
    """Our static thrust, and torque if it was measured, over a stand's, in its faster half."""
    is_fast = rpm > rpm.max() / 2
    ours = np.array([axial_load(propeller, turns * np.pi / 30, 0.0) for turns in rpm[is_fast]])
    ratios: Floats = np.median(ours[:, : measured.shape[1]] / measured[is_fast], axis=0)
    return ratios


def stand_ratios(data: Path) -> dict[str, Floats]:
    found = {}
    for path in sorted((data / "motors/rcbenchmark_1520").glob("*_11V.csv")):
        maker, size, blades = path.stem.split("_")[-4:-1]
        diameter_in, pitch_in = map(float, size.split("x"))
        propeller = Propeller(diameter_in=diameter_in, pitch_in=pitch_in, blades=int(blades[0]))
        rows = list(csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines()))
        rpm = np.array([float(row["Motor Electrical Speed (RPM)"]) for row in rows])
        thrust_n = np.array([[float(row["Thrust (gf)"]) * GRAVITY_M_S2 / 1000] for row in rows])
        found[f"{maker.title()} {size}, {blades[0]} blades"] = _ratios(propeller, rpm, thrust_n)
    for name, propeller in _ON_THE_KDE.items():
        table = np.loadtxt(data / "motors/kde2814xf_775" / name)
        size = f"Carbon {propeller.diameter_in:g}x{propeller.pitch_in:g}"
        found[size] = _ratios(propeller, table[:, 3], table[:, [2, 1]])
    return found


def figures(data: Path) -> Iterator[Figure]:
    yield describe(read_sweeps(data / "props/uiuc/gwsdd_5x3"), "GWS 5x3 in the UIUC tunnel, RMS")
    for name in _COMPUTED:
        yield describe(computed_by_apc(data, name), f"APC's computed {name}, RMS")
    for name, ratios in stand_ratios(data).items():
        parts = (f"{what} {ratio - 1:+.0%}" for what, ratio in zip(("thrust", "torque"), ratios))
        yield for_information(f"{name}, on a stand", ", ".join(parts))
