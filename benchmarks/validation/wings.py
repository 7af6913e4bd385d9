"""Deltas, plates, wings and flaps through the stall, against wind tunnels."""

import csv
import math
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from aircraft.bundle import Bundle
from benchmarks.validation.figure import Figure, for_information, under
from components.base.tables import Floats
from components.control.channels import HANDS_OFF
from engine.analysis.bench import Bench
from engine.analysis.derivatives import Condition, coefficients
from systems.world.atmosphere import SEA_LEVEL

_LIFT_LIMIT = 0.1
_SIXTY_DEGREES = 4 / math.sqrt(3)  # the aspect ratio of a delta with that sweep
_SLIP_RAD = math.radians(4)


class Model(NamedTuple):
    """A bundle in the tunnel."""

    bench: Bench
    speed_m_s: float

    def curve(self, key: str, alphas_deg: Floats, beta: float = 0, **channels: float) -> Floats:
        controls = HANDS_OFF._replace(**channels)
        conditions = (Condition(alpha, beta) for alpha in np.radians(alphas_deg).tolist())
        return np.array(
            [coefficients(self.bench, self.speed_m_s, controls, at)[key] for at in conditions]
        )

    def per_sideslip(self, key: str, alphas_deg: Floats) -> Floats:
        right, left = (self.curve(key, alphas_deg, beta) for beta in (_SLIP_RAD, -_SLIP_RAD))
        return (right - left) / (2 * _SLIP_RAD)


class Wing(NamedTuple):
    name: str
    model: Model
    measured: dict[str, Floats]

    def ours(self, key: str) -> Floats:
        return self.model.curve(key, self.measured["alpha_deg"])

    @property
    def lift_error(self) -> float:
        return math.sqrt(np.mean((self.ours("CL") - self.measured["CL"]) ** 2))


def trapezium(
    aspect_ratio: float, taper: float, quarter_sweep_deg: float, reynolds: float, **surface: Any
) -> Model:
    """A bare wing of 1 m mean chord, balanced at a quarter of its mean aerodynamic chord."""
    half_m, root_m = aspect_ratio / 2, 2 / (1 + taper)
    rake = math.tan(math.radians(quarter_sweep_deg))
    mean_m = 2 / 3 * root_m * (1 + taper + taper**2) / (1 + taper)
    mean_out_m = half_m * (1 + 2 * taper) / (3 + 3 * taper)
    shape = {
        "span_m": half_m,
        "root_chord_m": root_m,
        "tip_chord_m": taper * root_m,
        "sweep_deg": math.degrees(math.atan(rake + root_m * (1 - taper) / (4 * half_m))),
    }
    # Weighted to cruise at the tunnel's speed.
    speed_m_s = reynolds * SEA_LEVEL.viscosity_m2_s / mean_m
    pivot = {
        "id": "pivot",
        "position_m": [-root_m / 4 - rake * mean_out_m, 0, 0],
        "mass": {"kg": 0.03 * aspect_ratio * speed_m_s**2, "size_m": [1, 1, 0.1]},
    }
    wing = {"id": "wing", "mirror": True, "surface": shape | surface}
    source = {"format": 1, "name": "Model", "entities": [pivot, wing]}
    return Model(Bench(Bundle.parse(source, "model")), speed_m_s)


def delta(aspect_ratio: float, reynolds: float, **surface: Any) -> Model:
    return trapezium(
        aspect_ratio, 0, math.degrees(math.atan(3 / aspect_ratio)), reynolds, **surface
    )


def read(data: Path, name: str, **wanted: str) -> dict[str, Floats]:
    """The columns of the rows that have the wanted values."""
    rows = csv.DictReader((data / f"stall/{name}.csv").read_text().splitlines())
    chosen = [row for row in rows if wanted.items() <= row.items()]
    keys = [key for key in chosen[0] if key not in wanted]
    return {key: np.array([float(row[key] or "nan") for row in chosen]) for key in keys}


def wings(data: Path) -> dict[str, Wing]:
    """Where a section isn't known, or isn't in the library, the nearest stands for it."""
    swept = read(data, "plate_swept45")
    # A symmetric plate has no lift at no angle, so the tunnel's angles are out by this much.
    swept["alpha_deg"] -= np.interp(0, swept["CL"][:4], swept["alpha_deg"][:4])
    found = [
        *(
            Wing(
                f"Sharp delta, AR {ratio}",
                delta(float(ratio), 1e6),
                read(data, "delta_polhamus", aspect_ratio=ratio),
            )
            for ratio in ("0.5", "1", "1.5", "2")
        ),
        Wing(
            "Round-nosed 60° delta",
            delta(_SIXTY_DEGREES, 6e6, airfoil="naca0009"),
            read(data, "delta60_l51a26"),
        ),
        *(
            Wing(
                f"Plate, AR {ratio}",
                trapezium(float(ratio), 1, 0, 1.4e5),
                read(data, "plates_pelletier", aspect_ratio=ratio),
            )
            for ratio in ("1", "2")
        ),
        Wing("Plate, AR 4", trapezium(4, 0.6, 0, 7e5), read(data, "plate_unswept")),
        Wing("Plate swept 45°", trapezium(4, 0.6, 45, 7e5), swept),
        Wing(
            "Delft wing",
            trapezium(5.33, 1, 0, 7.3e5, airfoil="naca0015"),
            read(data, "wing_delft", sweep="up"),
        ),
        Wing(
            "NACA TN 1270 wing",
            trapezium(8, 0.4, 0, 4.32e6, airfoil="naca4414", twist_deg=-4.5),
            read(data, "wing_tn1270"),
        ),
    ]
    return {wing.name: wing for wing in found}


def _pitch_up(alphas_deg: Floats, moments: Floats) -> float:
    """From 10° to the most nose-up moment beyond."""
    return float(moments[alphas_deg > 10].max() - np.interp(10, alphas_deg, moments))


def flapped_wing(data: Path) -> tuple[Floats, Floats, Floats]:
    """The flap's angles, and the lift that it adds here and in the tunnel."""
    measured = read(data, "flap_tn2080")
    flap = {"mix": {"flaps": 1}, "span": [0, 0.484], "travel_deg": 60}
    model = trapezium(3.1, 1, 0, 4.8e6, airfoil="naca0009", controls=[flap])
    angles_deg = measured["flap_deg"][1:]
    ours = [model.curve("CL", np.zeros(1), flaps=angle / 60)[0] for angle in angles_deg]
    return angles_deg, np.array(ours), measured["delta_CL"][1:]


def greatest_lift(**surface: Any) -> float:
    """Of a NACA 2412 section at full size, with the flaps down."""
    model = trapezium(400, 1, 0, 3e6, airfoil="naca2412", **surface)
    return float(model.curve("CL", np.arange(0, 26, 0.5), flaps=1).max())


def _roskam(data: Path, chart: str, curve: str, x: float) -> float:
    rows = csv.DictReader((data / "stall/roskam_flaps.csv").read_text().splitlines())
    chosen = (row for row in rows if (row["chart"], row["curve"]) == (chart, curve))
    xs, ys = np.array([(row["x"], row["y"]) for row in chosen], float).T
    return float(np.interp(x, xs, ys))


def _flap_peaks(data: Path) -> Iterator[Figure]:
    clean = greatest_lift()
    for label, curve, angles_deg in (
        ("Plain", "plain_flap", (10, 20, 40, 60)),
        ("Slotted", "single_slot", (30, 40)),
    ):
        errors = []
        for chord, angle_deg in product((0.1, 0.2, 0.3), angles_deg):
            flap = {"mix": {"flaps": 1}, "chord": chord, "travel_deg": angle_deg}
            charted = _roskam(data, "base_dclmax", curve, 12) * _roskam(
                data, "k2", curve, angle_deg
            )
            charted *= _roskam(data, "k1", "plain_single_split", 100 * chord)
            if is_slotted := curve == "single_slot":
                charted *= _roskam(data, "k3", curve, angle_deg / 45)
            added = greatest_lift(controls=[flap | {"slotted": is_slotted}]) - clean
            errors.append(added / charted - 1)
        check = f"{label} flaps of 10 to 30%: added maximum lift, against Roskam, RMS"
        yield under(check, math.sqrt(np.mean(np.square(errors))), 0.2)


def figures(data: Path, found: dict[str, Wing]) -> Iterator[Figure]:
    for wing in found.values():
        error = wing.lift_error
        yield Figure(f"{wing.name}: CL, RMS", f"{_LIFT_LIMIT}", f"{error:.3f}", error < _LIFT_LIMIT)
    swept = found["Plate swept 45°"]
    ours, measured = (
        _pitch_up(swept.measured["alpha_deg"], moments)
        for moments in (swept.ours("Cm"), swept.measured["Cm"])
    )
    result = f"{ours:+.3f} for {measured:+.3f}"
    yield Figure("Plate swept 45°: pitch-up in Cm", "Half", result, ours > measured / 2)
    _, added, measured_added = flapped_wing(data)
    worst = float(max(added / measured_added - 1, key=abs))
    yield under("NACA TN 2080 flap: added lift, 10° to 60°", worst, 0.2)
    yield from _flap_peaks(data)


def information(data: Path, found: dict[str, Wing]) -> Iterator[Figure]:
    for aspect_ratio in (2, 4, 8):
        model, alphas_deg = trapezium(aspect_ratio, 1, 0, 1e6, airfoil="naca0012"), np.arange(21.0)
        lifts = model.curve("CL", alphas_deg)
        at_deg = np.interp([0.8], np.maximum.accumulate(lifts), alphas_deg)
        chart = read(data, "roskam_cl_beta", taper="1", aspect_ratio=str(aspect_ratio))
        result = (
            f"{model.per_sideslip('Cl', at_deg)[0]:.3f} for {0.8 * chart['Cl_beta_per_CL'][0]:.3f}"
        )
        yield for_information(
            f"Rectangular wing, AR {aspect_ratio}: Cl_beta at a CL of 0.8", result
        )
    for name in ("Plate, AR 4", "Plate swept 45°"):
        wing = found[name]
        rolls = wing.measured["Cl_beta"]
        is_stalled = (wing.measured["alpha_deg"] > 12) & ~np.isnan(rolls)
        ours = wing.model.per_sideslip("Cl", wing.measured["alpha_deg"][is_stalled])
        result = f"{ours.mean():+.2f} for {rolls[is_stalled].mean():+.2f}"
        yield for_information(f"{name}: mean Cl_beta past 12°", result)
    blunt = found["Round-nosed 60° delta"]
    sharp = blunt._replace(model=delta(_SIXTY_DEGREES, 6e6))
    yield for_information(f"{blunt.name} taken as a plate: CL, RMS", f"{sharp.lift_error:.2f}")
