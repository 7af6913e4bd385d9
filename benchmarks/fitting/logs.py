"""Flights of an aircraft whose truth is known, logged as noisy sensors would log them."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from aircraft.bundle import Bundle
from aircraft.edits.values import Json
from components.base.tables import Floats
from components.control.channels import CommandRow
from components.flight.start import Start
from components.propulsion.motor import MotorRow
from components.world.field import FIELD_FORMAT, FlyingField
from components.world.weather import Wind
from engine.lab.flight_log.headers import STICKS
from engine.sim.simulation import Simulation

type Columns = dict[str, Floats]

NOISE = dict.fromkeys(("p_deg_s", "q_deg_s", "r_deg_s"), 1.5)
NOISE |= dict.fromkeys(("ax_m_s2", "ay_m_s2", "az_m_s2"), 0.3)
NOISE |= dict.fromkeys(("roll_deg", "pitch_deg", "yaw_deg", "track_deg"), 0.5)
NOISE |= {"airspeed_m_s": 0.4, "ground_speed_m_s": 0.15, "climb_m_s": 0.15, "height_m": 0.5}
BIAS = {"p_deg_s": 1.2, "q_deg_s": -0.8, "r_deg_s": 0.5, "ax_m_s2": 0.25, "az_m_s2": -0.3}
WIND_M_S, WIND_FROM_DEG = 4.0, 250.0
PULSES = (0.7, 0.25, 0.6)
_THUMB_PER_S = 12.0


def flown(
    source: Json,
    seconds: float,
    seed: int = 0,
    turbulence: str = "light",
    pulses: Sequence[float] = PULSES,
    rows_per_s: int = 40,
) -> Columns:
    """A pilot holds it roughly level and turning, and adds pulses, climbs and glides."""
    random, steps = np.random.default_rng(seed), 120 // rows_per_s
    weather = {"speed_m_s": WIND_M_S, "from_deg": WIND_FROM_DEG, "turbulence": turbulence}
    wind, field = Wind.parse(weather, "wind"), FlyingField(format=FIELD_FORMAT, name="Flat")
    simulation = Simulation([Bundle.parse(source, "secret")], field, wind, seed, has_damage=False)
    trim, tables = simulation.launch(Start(mode="air", height_m=150)), simulation.tables
    rows, pulse, held = [], np.zeros(3), np.zeros(3)
    until_s = power = bank_deg = 0.0
    for _ in range(round(seconds * rows_per_s)):
        frame = simulation.frame()
        now = frame.readings(0) | {"time_s": simulation.time_s}
        for number, motor in enumerate(tables[MotorRow], 1):
            now[f"motor_{number}"] = tables[CommandRow][motor.command].value
        rows.append(now)
        if simulation.time_s >= until_s:
            until_s = simulation.time_s + random.uniform(0.2, 0.7)
            pulse = random.choice([-1, 0, 0, 1], 3) * random.uniform(0.4, 1, 3) * pulses
            if random.random() < 0.12 and any(pulses):
                power, bank_deg = random.uniform(-0.8, 0.6), random.uniform(-10, 30)
        level = (bank_deg - now["roll_deg"]) / 60, (1 + 12 * power - now["pitch_deg"]) / 120, 0
        held += (pulse + level - held).clip(-_THUMB_PER_S / rows_per_s, _THUMB_PER_S / rows_per_s)
        throttle = np.clip(trim.throttle * (1 + 1.5 * power), 0, 1)
        sticks = trim._replace(**dict(zip(STICKS, [*held.clip(-1, 1), throttle])))
        simulation.run([sticks] * steps, track=False)
    return {name: np.array([row[name] for row in rows[1:]]) for name in rows[0]}


def noisy(
    flight: Columns, seed: int = 0, delay_rows: int = 2, controls: Sequence[str] = STICKS
) -> Columns:
    """The motion is logged that many rows late."""
    random, count = np.random.default_rng(seed), len(flight["time_s"]) - delay_rows
    log = {name: flight[name][delay_rows:] for name in ("time_s", *controls)}
    for name, size in NOISE.items():
        log[name] = flight[name][:count] + BIAS.get(name, 0) + random.normal(0, size, count)
    return log


def save(log: Columns, path: Path) -> Path:
    numbers = np.column_stack(list(log.values()))
    np.savetxt(path, numbers, "%.6g", ",", header=",".join(log), comments="")
    return path
