"""`warbird` against trials of the Spitfire, and `jet` against Stevens and Lewis's F-16."""

import csv
import math
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import brentq

from aircraft.bundle import Bundle
from aircraft.spawn import load_bundle
from benchmarks.validation.figure import Figure, for_information
from benchmarks.validation.wings import Model
from components.control.channels import HANDS_OFF, Channels
from engine.analysis.bench import Bench
from systems.bench.trim import Trim, find_trim
from systems.bench.tunnel import Tunnel, air_velocity_m_s

FOOT_M, MPH_M_S, POUND_KG = 0.3048, 0.44704, 0.45359237
_NACA_KG = 6184 * POUND_KG


class Pair(NamedTuple):
    at: float
    ours: float
    theirs: float

    @property
    def error(self) -> float:
        return self.ours / self.theirs - 1


def _rows(path: Path) -> list[dict[str, str]]:
    return list(csv.DictReader(path.read_text().splitlines()))


def level_speed_mph(bundle: Bundle, altitude_ft: float) -> float:
    """The greatest at which it trims."""
    tunnel = Bench(bundle, altitude_ft * FOOT_M).tunnel
    slow_mph, fast_mph = 260.0, 420.0
    while fast_mph - slow_mph > 0.4:
        middle_mph = (slow_mph + fast_mph) / 2
        is_too_fast = find_trim(tunnel, middle_mph * MPH_M_S).reason
        slow_mph, fast_mph = (slow_mph, middle_mph) if is_too_fast else (middle_mph, fast_mph)
    return slow_mph


def level_speeds(warbird: Bundle, data: Path) -> list[Pair]:
    rows = _rows(data / "spitfire/n3171_level_speed.csv")
    trials = [(float(row["altitude_ft"]), float(row["tas_mph"])) for row in rows]
    return [Pair(feet, level_speed_mph(warbird, feet), mph) for feet, mph in trials]


def _trimmed_lift_n(tunnel: Tunnel, speed_m_s: float, alpha_rad: float, rest: Channels) -> float:
    velocity_m_s = air_velocity_m_s(speed_m_s, alpha_rad)

    def moment_n_m(pitch: float) -> float:
        return tunnel.load(velocity_m_s, rest._replace(pitch=pitch)).moment_n_m.y

    if moment_n_m(-0.6) * moment_n_m(0.9) > 0:
        return 0.0
    pitch = brentq(moment_n_m, -0.6, 0.9, xtol=1e-3)
    force_n = tunnel.load(velocity_m_s, rest._replace(pitch=pitch)).force_n
    return force_n.x * math.sin(alpha_rad) - force_n.z * math.cos(alpha_rad)


def stall_mph(warbird: Bundle, *, is_landing: bool) -> float:
    """In a glide at NACA's weight, with the elevator holding it there."""
    tunnel, speed_m_s = Bench(warbird).tunnel, 38.0
    rest = HANDS_OFF._replace(flaps=float(is_landing), gear=float(is_landing))
    alphas_rad = np.radians(np.arange(8, 20, 0.25)).tolist()
    lift_n = max(_trimmed_lift_n(tunnel, speed_m_s, alpha_rad, rest) for alpha_rad in alphas_rad)
    weight_n = tunnel.weight_n * _NACA_KG / tunnel.body.mass_kg
    return speed_m_s * math.sqrt(weight_n / lift_n) / MPH_M_S


def _signed(pair: Pair) -> str:
    return f"{pair.error:+.1%} ({pair.ours:.0f} for {pair.theirs:.0f} mph)"


def warbird_figures(warbird: Bundle, data: Path) -> Iterator[Figure]:
    speeds = level_speeds(warbird, data)
    worst = max(speeds, key=lambda pair: abs(pair.error))
    measured = f"{_signed(worst)} at {worst.at:,.0f} ft"
    yield Figure(
        "Warbird: level speed, 10,000 to 30,000 ft", "5%", measured, abs(worst.error) < 0.05
    )
    best = max(speeds, key=lambda pair: pair.ours)
    measured = f"{best.at:,.0f} ft ({best.ours:.0f} mph)"
    yield Figure("Warbird: fastest at", "15,000 to 22,000 ft", measured, 15e3 <= best.at <= 22e3)
    lead_mph = best.ours - max(speeds[0].ours, speeds[-1].ours)
    yield Figure(
        "Warbird: its lead over either end", "10 mph", f"{lead_mph:.0f} mph", lead_mph >= 10
    )

    flown = {
        row["condition"]: float(row["indicated_mph"])
        for row in _rows(data / "spitfire/naca_va_stalls.csv")
        if row["gun_ports"] == "covered"
    }
    clean = Pair(0, stall_mph(warbird, is_landing=False), flown["glide"])
    landing = Pair(1, stall_mph(warbird, is_landing=True), flown["landing"])
    yield Figure("Warbird: clean stall (fitted)", "2%", _signed(clean), abs(clean.error) < 0.02)
    yield Figure("Warbird: stall with flaps", "8%", _signed(landing), abs(landing.error) < 0.08)
    gain_mph = clean.ours - landing.ours
    yield Figure("Warbird: flaps lower it by", "6 mph", f"{gain_mph:.1f} mph", gain_mph >= 6)


def jet_trims(jet: Bundle, data: Path) -> list[tuple[dict[str, str], Trim]]:
    tunnel = Bench(jet).tunnel
    rows = _rows(data / "f16/stevens_lewis_level_trim.csv")
    usual = [row for row in rows if float(row["tas_ft_s"]) >= 300]
    return [(row, find_trim(tunnel, float(row["tas_ft_s"]) * FOOT_M)) for row in usual]


def jet_figures(trims: list[tuple[dict[str, str], Trim]]) -> Iterator[Figure]:
    errors_deg = {
        row["tas_ft_s"]: math.degrees(trim.balance.alpha_rad) - float(row["alpha_deg"])
        for row, trim in trims
    }
    speed, error_deg = max(errors_deg.items(), key=lambda item: abs(item[1]))
    passes = abs(error_deg) < 1 and not any(trim.reason for _, trim in trims)
    measured = f"{error_deg:+.2f}° at {speed} ft/s"
    yield Figure("Jet: trimmed angle of attack, 300 to 800 ft/s", "1°", measured, passes)


def jet_information(trims: list[tuple[dict[str, str], Trim]]) -> Iterator[Figure]:
    errors = [trim.balance.throttle - float(row["throttle"]) for row, trim in trims]
    measured = f"{min(errors):+.3f} to {max(errors):+.3f} of its travel"
    yield for_information("Jet: trimmed throttle, with drop tanks that the book lacks", measured)


def jet_shape_information(data: Path) -> Iterator[Figure]:
    """The jet with its tables taken away, so that its strakes and wings fly as strips."""
    jet = load_bundle("jet")
    entities = tuple(entity.model_copy(update={"coefficients": None}) for entity in jet.entities)
    model = Model(Bench(jet.model_copy(update={"entities": entities})), 60.0)
    table = np.genfromtxt(data / "f16/tp1538_alpha_sweep.csv", delimiter=",", names=True)
    table = table[(table["alpha_deg"] >= 0) & (table["alpha_deg"] <= 60)]
    alphas_rad = np.radians(table["alpha_deg"])
    measured = table["Cx"] * np.sin(alphas_rad) - table["Cz"] * np.cos(alphas_rad)
    ours = model.curve("CL", table["alpha_deg"])
    error = np.sqrt(np.mean((ours - measured) ** 2))
    result = f"{error:.2f} RMS; {ours.max():.2f} for {measured.max():.2f} at most"
    yield for_information("Jet with no tables: CL from 0° to 60°", result)
