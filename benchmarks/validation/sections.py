"""Wing sections against wind tunnels, through the strips that an aircraft flies on."""

import math
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from aircraft.bundle import Bundle
from benchmarks.validation.figure import Figure, for_information, under
from benchmarks.validation.fit_sections import Misses, held_out, misses
from benchmarks.validation.tunnel_files import Run, sandia_run, uiuc_runs
from components.aero.airfoil import TableAirfoil
from components.base.tables import Floats
from components.control.channels import HANDS_OFF
from engine.analysis.bench import Bench
from systems.bench.tunnel import air_velocity_m_s
from systems.world.atmosphere import SEA_LEVEL

# So slender that its downwash is nothing, and it stands for a model between a tunnel's walls.
_CHORD_M, _HALF_SPAN_M = 0.05, 50.0
# The files don't give the SD7037's flap chord. This is an estimate.
_FLAP_CHORD, _FLAP_TRAVEL_DEG = 0.21, 10.0
SANDIA_REYNOLDS = 3.6e5


class Peak(NamedTuple):
    run: Run
    airfoil: TableAirfoil
    """Made with no knowledge of any run of this section."""
    ours: float

    @property
    def measured(self) -> float:
        return float(self.run.lifts.max())

    @property
    def error(self) -> float:
        return self.ours / self.measured - 1


@lru_cache(1)
def _bench(airfoil: TableAirfoil | str) -> Bench:
    flap = {"mix": {"flaps": 1}, "chord": _FLAP_CHORD, "travel_deg": _FLAP_TRAVEL_DEG}
    surface = {"span_m": 2 * _HALF_SPAN_M, "root_chord_m": _CHORD_M, "airfoil": airfoil}
    wing = {
        "id": "wing",
        "position_m": [0, -_HALF_SPAN_M, 0],
        "mass": {"kg": 50},
        "surface": surface | {"controls": [flap]},
    }
    return Bench(Bundle.parse({"format": 1, "name": "Section", "entities": [wing]}, "section"))


def curves(run: Run, alphas_deg: Floats, airfoil: TableAirfoil | None = None) -> Floats:
    """Our lift and our drag in the conditions of a run; by default, of the library's section."""
    bench = _bench(airfoil or run.airfoil)
    speed_m_s = run.reynolds * SEA_LEVEL.viscosity_m2_s / _CHORD_M
    controls = HANDS_OFF._replace(flaps=run.flap_deg / _FLAP_TRAVEL_DEG)
    scale_n = 0.5 * bench.tunnel.density_kg_m3 * speed_m_s**2 * bench.area_m2
    found = []
    for alpha_rad in np.radians(alphas_deg).tolist():
        x, _, z = bench.tunnel.load(air_velocity_m_s(speed_m_s, alpha_rad), controls).force_n
        sin, cos = math.sin(alpha_rad), math.cos(alpha_rad)
        found.append((x * sin - z * cos, -x * cos - z * sin))
    coefficients: Floats = np.array(found).T / scale_n
    return coefficients


@cache
def peaks(data: Path) -> list[Peak]:
    """The greatest lift over the angles that each run covered."""
    runs = uiuc_runs(data, "LFT")
    airfoils = {name: TableAirfoil.model_validate(table) for name, table in held_out(runs).items()}

    def peak(run: Run, airfoil: TableAirfoil) -> Peak:
        lifts = curves(run, np.arange(0, run.alphas_deg.max(), 0.5), airfoil)[0]
        return Peak(run, airfoil, float(lifts.max()))

    return [peak(run, airfoils[run.airfoil]) for run in runs]


def figures(found: list[Peak]) -> Iterator[Figure]:
    clean = [peak for peak in found if not peak.run.flap_deg]
    mean = float(np.mean([abs(peak.error) for peak in clean]))
    at_stall = float(np.mean([abs(miss.stall_lift_share) for miss in table_misses(found)]))
    yield under(f"Sections: lift at the stall, mean of {len(clean)} runs", at_stall, 0.05)
    yield under(f"Sections: maximum lift, mean of {len(clean)} runs", mean, 0.05)
    worst = max(clean, key=lambda peak: abs(peak.error))
    where = f"{worst.run.airfoil}, Re {round(worst.run.reynolds, -3):,.0f}"
    yield under(f"Sections: maximum lift, worst ({where})", abs(worst.error), 0.3)


def _flap_gains(runs: list[Run]) -> list[float]:
    """The lift that the flap adds below the stall, over what it added in the tunnel."""
    alphas_deg = np.arange(0.0, 6.0)

    def measured(run: Run) -> float:
        rising = slice(int(run.alphas_deg.argmax()))
        return float(np.interp(alphas_deg, run.alphas_deg[rising], run.lifts[rising]).mean())

    gains = []
    for run in (run for run in runs if run.flap_deg):
        unflapped = (other for other in runs if other.model == "7037B")
        clean = min(unflapped, key=lambda other: abs(other.reynolds - run.reynolds))
        ours = curves(run, alphas_deg)[0].mean() - curves(clean, alphas_deg)[0].mean()
        gains.append(float(ours) / (measured(run) - measured(clean)))
    return gains


def _drag_ratios(runs: list[Run]) -> Floats:
    return np.concatenate([curves(run, run.alphas_deg)[1] / run.drags for run in runs])


def table_misses(found: list[Peak]) -> list[Misses]:
    return [misses(peak.airfoil.model_dump(), peak.run) for peak in found if not peak.run.flap_deg]


def information(data: Path, found: list[Peak]) -> Iterator[Figure]:
    _, angles_deg, _, slopes = np.array(table_misses(found)).T
    yield for_information("Sections: stall angle, mean error", f"{np.abs(angles_deg).mean():.1f}°")
    yield for_information("Sections: lift slope at zero lift, median", f"{np.median(slopes):+.0%}")
    errors = [peak.error for peak in found if peak.run.flap_deg]
    yield for_information(
        "Flapped SD7037: maximum lift", f"{min(errors):+.0%} to {max(errors):+.0%}"
    )
    gains = _flap_gains([peak.run for peak in found])
    spread = f"{np.median(gains):.2f} of measured ({min(gains):.2f} to {max(gains):.2f})"
    yield for_information("Flapped SD7037: lift added", spread)
    runs = uiuc_runs(data, "DRG")
    for label, is_flapped in (("Unflapped sections", False), ("Flapped SD7037", True)):
        ratios = _drag_ratios([run for run in runs if bool(run.flap_deg) == is_flapped])
        low, middle, high = np.percentile(ratios, (10, 50, 90))
        spread = f"{middle:.2f} of measured ({low:.2f} to {high:.2f})"
        yield for_information(f"{label}: drag, median and deciles", spread)
    run = sandia_run(data, SANDIA_REYNOLDS)
    is_deep = np.abs(run.alphas_deg) >= 30
    deep_errors = curves(run, run.alphas_deg[is_deep]) - [run.lifts[is_deep], run.drags[is_deep]]
    lift, drag = np.sqrt(np.mean(deep_errors**2, axis=1))
    yield for_information("NACA 0015 from 30° to 180°, RMS", f"cl {lift:.2f}, cd {drag:.2f}")
