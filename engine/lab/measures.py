"""What is measured of a setup: its trim, and its flight."""

import math
from typing import NamedTuple

import numpy as np

from components.base.tables import Floats
from components.flight.frame import Frame
from engine.analysis import performance
from engine.analysis.bench import Bench
from engine.analysis.margin import static_margin
from engine.analysis.rotorcraft.figures import head_figures, rotor_climb_m_s
from engine.lab.setups import Setup
from engine.scripted import fly_scenario
from systems.bench.trim import find_trim

type Figures = dict[str, float | str | None]
type Trace = dict[str, Floats]
"""Telemetry by column, with `time_s`."""

TRACED = (
    *("north_m", "east_m", "height_m", "airspeed_m_s", "ground_speed_m_s", "alpha_deg"),
    *("roll_deg", "pitch_deg", "p_deg_s", "q_deg_s", "r_deg_s", "load_g"),
    *("ax_m_s2", "ay_m_s2", "az_m_s2"),
)
TRIM_FIGURES = (
    *("mass_kg", "cg_x_m", "static_margin", "stall_speed_m_s", "trim_speed_m_s", "alpha_deg"),
    *("path_deg", "roll", "pitch", "yaw", "throttle", "climb_m_s", "endurance_s"),
)
ROTOR_FIGURES = ("head_rpm", "collective_deg")
FLIGHT_FIGURES = (
    *("outcome", "verdict", "end_height_m", "min_height_m", "max_height_m", "min_airspeed_m_s"),
    *("max_airspeed_m_s", "max_roll_deg", "max_pitch_deg", "max_load_g", "distance_m"),
    "state_hash",
)


class Trimmed(NamedTuple):
    figures: Figures
    reason: str | None
    """Why it has no trim. It is still weighed, and its stall is still found."""


def measure_trim(setup: Setup) -> Trimmed:
    """At the speed and height of an air start, or else cruising at the field's elevation."""
    start = setup.scenario.start
    height_m, speed_m_s = (start.height_m, start.speed_m_s) if start.mode == "air" else (0, None)
    bench = Bench(setup.bundle, setup.field.elevation_m + (height_m or 0), setup.warming_k)
    tunnel = bench.tunnel
    figures: Figures = dict.fromkeys(TRIM_FIGURES)
    figures |= {"mass_kg": tunnel.body.mass_kg, "cg_x_m": tunnel.body.cg_m.x}
    if (stall := tunnel.stall) and not tunnel.lifting_heads:
        figures |= {
            "stall_speed_m_s": stall.speed_m_s,
            "static_margin": static_margin(bench, stall),
        }
    trim = find_trim(tunnel, speed_m_s)
    if trim.reason is None:
        figures |= dict(zip(("roll", "pitch", "yaw", "throttle"), trim.controls))
        figures |= {
            "trim_speed_m_s": trim.speed_m_s,
            "alpha_deg": math.degrees(trim.balance.alpha_rad),
            "path_deg": math.degrees(trim.balance.path_rad),
        }
        figures |= head_figures(tunnel, trim)
        if tunnel.is_powered:
            figures["endurance_s"] = performance.endurance_s(tunnel, trim)
            if trim.is_converted or not tunnel.has_lift_rotors:
                figures["climb_m_s"] = performance.climb_m_s(tunnel, trim)
            elif tunnel.lifting_heads:
                figures["climb_m_s"] = rotor_climb_m_s(tunnel, trim)
    return Trimmed(_finite(figures), trim.reason)


def measure_flight(setup: Setup) -> tuple[Figures, Trace]:
    blocks: list[Floats] = []

    def keep(frames: list[Frame]) -> None:
        if frames:
            columns = [frames[0].layout.readings.index(name) for name in TRACED]
            readings = np.array([frame.record["readings"][0] for frame in frames])[:, columns]
            blocks.append(np.column_stack([[frame.time_s for frame in frames], readings]))

    result = fly_scenario(setup.bundle, setup.scenario, setup.field, watch=keep)
    trace = dict(zip(("time_s", *TRACED), np.concatenate(blocks).T))
    verdict = next((event for event in reversed(result.events) if event.verdict), None)
    north_m, east_m = trace["north_m"], trace["east_m"]
    figures: Figures = {
        "outcome": result.simulation.outcome(),
        "verdict": f"{verdict.cause} at {verdict.at_s:.1f} s" if verdict else None,
        "end_height_m": trace["height_m"][-1],
        "min_height_m": trace["height_m"].min(),
        "max_height_m": trace["height_m"].max(),
        "min_airspeed_m_s": trace["airspeed_m_s"].min(),
        "max_airspeed_m_s": trace["airspeed_m_s"].max(),
        "max_roll_deg": np.abs(trace["roll_deg"]).max(),
        "max_pitch_deg": np.abs(trace["pitch_deg"]).max(),
        "max_load_g": np.abs(trace["load_g"]).max(),
        "distance_m": math.hypot(north_m[-1] - north_m[0], east_m[-1] - east_m[0]),
        "state_hash": result.simulation.state_hash(),
    }
    return _finite(figures), trace


def _finite(figures: Figures) -> Figures:
    """With plain floats, which JSON can hold."""
    return {
        name: (float(value) if math.isfinite(value) else None)
        if isinstance(value, float)
        else value
        for name, value in figures.items()
    }
