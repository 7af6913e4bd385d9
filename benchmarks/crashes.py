"""Seeded crashes of every aircraft, into every kind of thing, at up to 1.5 times its top speed."""

import argparse
import math
from collections import Counter
from collections.abc import Iterator
from functools import cache
from random import Random
from typing import NamedTuple

import numpy as np

from aircraft.registry import AIRCRAFT
from aircraft.spawn import load_bundle
from components.base.math.vectors import DOWN, FORWARD, Quat, Vec, from_euler, norm, rotation
from components.base.tables import Floats
from components.contact import CornerRow, ProbeRow, ShapeRow
from components.control.channels import HANDS_OFF
from components.flight.rate import DEFAULT_RATE_HZ, RATES_HZ
from components.flight.start import Start
from components.structure.body import BodyRow, Motion
from components.world.field import FlyingField
from engine.cli.output import load_physics_visibly
from engine.sim.simulation import Simulation
from scenery.spawn import load_field
from systems.bench.trim import find_trim
from systems.bench.tunnel import Tunnel
from systems.contact.geometry.sweep import attitude_at
from systems.world.ground import ground_at

LONGEST_S = 30.0
_MODEL_M_S = 60.0  # what is faster flies and slides for longer, in proportion
_HEAVY_WHEEL_KG = 5.0
DEEPEST_M = 0.003
_WATCHED_S = 0.75  # in which each step is checked; after it, one step in as long
_POLE_M = (4.0, 0.0)
_TARGETS: dict[str, dict[str, object]] = {
    "asphalt": {"cover": "asphalt"},
    "grass": {"cover": "grass"},
    "rough slope": {"cover": "rough", "slope": {"deg": 15, "down_toward_deg": 140}},
    "pole": {"poles": [{"at_m": _POLE_M, "height_m": 200, "diameter_m": 0.02}]},
    "dirt": {"cover": "dirt"},
    "water": {"water_level_m": 4},
    "building": {"buildings": [{"centre_m": (7, 0), "size_m": (6, 8, 2.2), "heading_deg": 20}]},
    "fence": {"fences": [{"from_m": (4, -9), "to_m": (5, 9), "height_m": 2.5}]},
}
_STANDING = ("pole", "building", "fence")


class Crash(NamedTuple):
    aircraft: str
    target: str
    speed_m_s: float
    pieces: int
    resting_s: float
    problem: str | None


@cache
def top_speed_m_s(aircraft: str) -> float:
    """In level flight; for a glider, in a 20° dive."""
    tables = Simulation([load_bundle(aircraft)], load_field("flat")).tables
    tunnel = Tunnel(tables, 0, DOWN * -100)
    speed_m_s = find_trim(tunnel).speed_m_s or 15.0
    while True:
        trim = find_trim(tunnel, speed_m_s * 1.08)
        if trim.reason or trim.balance.path_rad < -math.radians(20):
            return speed_m_s * 1.08
        speed_m_s = trim.speed_m_s


@cache
def _stage(aircraft: str, target: str, rate_hz: int) -> tuple[Simulation, bytes]:
    field = FlyingField.parse({"format": 1, "name": target} | _TARGETS[target], target)
    simulation = Simulation([load_bundle(aircraft)], field, rate_hz=rate_hz)
    return simulation, simulation.snapshot()


def _start(dice: Random, simulation: Simulation, target: str, speed_m_s: float) -> Start:
    """Half of them nose first, and half tumbling."""
    is_standing = target in _STANDING
    down_rad = dice.uniform(0, 0.15) if is_standing else dice.uniform(0.15, math.pi / 2)
    heading_rad = dice.uniform(-0.12, 0.12) if is_standing else dice.uniform(0, math.tau)
    angles_deg = (dice.uniform(-180, 180), -math.degrees(down_rad), math.degrees(heading_rad))
    rates_deg_s = (0.0, 0.0, 0.0)
    if dice.random() < 0.5:
        angles_deg = (angles_deg[0], dice.uniform(-90, 90), dice.uniform(-180, 180))
        rates_deg_s = (dice.gauss(0, 300), dice.gauss(0, 300), dice.gauss(0, 300))
    return Start(
        mode="free",
        height_m=max(simulation.field.water_m, 0) + simulation.tables.bodies[0].reach_m + 0.5,
        velocity_m_s=rotation(from_euler(0, -down_rad, heading_rad)) @ FORWARD * speed_m_s,
        attitude_deg=angles_deg,
        rates_deg_s=rates_deg_s,
    )


def crash(seed: int, rate_hz: int = DEFAULT_RATE_HZ) -> Crash:
    dice, names = Random(seed), AIRCRAFT.names()
    aircraft, target = names[seed % len(names)], dice.choice(list(_TARGETS))
    simulation, fresh = _stage(aircraft, target, rate_hz)
    speed_m_s = 1.5 * top_speed_m_s(aircraft) * min(dice.uniform(0.3, 1.1), 1)
    simulation.restore(fresh)
    simulation.launch(_start(dice, simulation, target, speed_m_s))
    _stand_back(simulation.tables.bodies[0])
    longest_s = LONGEST_S * max(speed_m_s / _MODEL_M_S, 1)
    problem = next(_watch(simulation, target == "pole", longest_s), None)
    pieces = len(_bodies(simulation))
    return Crash(aircraft, target, speed_m_s, pieces, simulation.time_s, problem)


def _stand_back(body: BodyRow) -> None:
    """A large aircraft would otherwise begin with the pole already inside it."""
    back_m = FORWARD * max(body.reach_m + 0.5 - _POLE_M[0], 0)
    body.motion = body.motion._replace(position_m=body.motion.position_m - back_m)


def _bodies(simulation: Simulation) -> list[BodyRow]:
    return [body for body in simulation.tables.bodies if body.is_used]


def _watch(simulation: Simulation, has_pole: bool, longest_s: float) -> Iterator[str]:
    """Flies until all is at rest, and tells what goes wrong."""
    controls = HANDS_OFF._replace(brakes=1.0)
    while not all(_is_resting(simulation, body) for body in _bodies(simulation)):
        if simulation.time_s >= longest_s:
            moving = (body for body in _bodies(simulation) if not _is_resting(simulation, body))
            if not all(_is_rolling_away(simulation, body) for body in moving):
                yield "still moving"
            return
        steps = 1 if simulation.time_s < _WATCHED_S else round(_WATCHED_S * simulation.rate_hz)
        simulation.run(np.tile(controls, (steps, 1)), track=False)
        for body in _bodies(simulation):
            if not np.isfinite(np.concatenate(body.motion)).all():
                yield "not a number"
            if _depth_m(simulation, body) > DEEPEST_M:
                yield "under the ground"
            if has_pole and _meets_pole(simulation, body):
                yield "through the pole"


def _is_resting(simulation: Simulation, body: BodyRow) -> bool:
    """One that has got away with it stands on the ground, awake."""
    has_landed = body.index == 0 and simulation.outcome() == "landed"
    return body.is_asleep or (has_landed and norm(body.motion.velocity_m_s) < 1e-3)


def _is_rolling_away(simulation: Simulation, body: BodyRow) -> bool:
    """A heavy wheel that stays on its rim has nothing to stop it on an endless slope."""
    is_wheel = any(p.is_wheel and p.piece == body.index for p in simulation.tables[ProbeRow])
    return is_wheel and simulation.field.slope.deg > 0 and body.mass_kg > _HEAVY_WHEEL_KG


def _solids_m(simulation: Simulation, body: BodyRow, has_gear: bool) -> Iterator[Floats]:
    """The corners of each of its shapes, from its centre of gravity, in its own axes."""
    tables = simulation.tables
    geared = {probe.piece for probe in tables[ProbeRow] if probe.spring_n_m and not has_gear}
    corners_m = tables[CornerRow].column("at_m") - body.cg_m
    for shape in tables[ShapeRow]:
        is_here = tables.pieces[shape.piece].body == body.index
        if is_here and shape.rotor < 0 and shape.piece not in geared:
            yield corners_m[shape.corners.start : shape.corners.stop]


def _placed_m(points_m: Floats, position_m: Vec, attitude: Quat) -> Floats:
    placed_m: Floats = points_m @ np.array(rotation(attitude)).T + position_m
    return placed_m


def _depth_m(simulation: Simulation, body: BodyRow) -> float:
    """These fields are planes. Wheels are left out, since their springs lift them."""
    position_m, attitude, _, _ = body.motion
    ground = ground_at(simulation.tables.ground, position_m.x, position_m.y)
    own_m = np.vstack([np.zeros(3), *_solids_m(simulation, body, has_gear=False)])
    offsets_m = _placed_m(own_m, DOWN * (position_m.z - ground.down_m), attitude)
    return float((offsets_m @ np.array(ground.inward)).max())


def _meets_pole(simulation: Simulation, body: BodyRow) -> bool:
    """Whether, seen from above, a shape surrounded the pole's axis in the last step or substep."""
    start: Motion = body.start
    travel_m = body.motion.position_m - start.position_m
    if math.dist(start.position_m[:2], _POLE_M) > body.reach_m + norm(travel_m):
        return False
    solids_m = list(_solids_m(simulation, body, has_gear=True))
    for fraction in np.linspace(0, 1, 2 + int(norm(travel_m) / 0.02)).tolist():
        attitude = attitude_at(start.attitude, body.motion.attitude, fraction)
        from_pole_m = start.position_m + travel_m * fraction - Vec(*_POLE_M, 0)
        for own_m in solids_m:
            north_m, east_m, _ = _placed_m(own_m, from_pole_m, attitude).T
            bearings_rad = np.sort(np.arctan2(east_m, north_m))
            if np.diff(bearings_rad, append=bearings_rad[0] + math.tau).max() < math.pi:
                return True
    return False


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("count", type=int, nargs="?", default=1000)
    parser.add_argument("--rate-hz", type=int, choices=RATES_HZ, default=DEFAULT_RATE_HZ)
    options = parser.parse_args()
    count = options.count
    load_physics_visibly()
    crashes = []
    for seed in range(count):
        crashes.append(crash(seed, options.rate_hz))
        if crashes[-1].problem:
            print(f"Seed {seed}: {crashes[-1]}", flush=True)
    problems = Counter(crash.problem for crash in crashes if crash.problem)
    resting_s = [crash.resting_s for crash in crashes]
    print(f"{count} crashes, up to {max(crash.speed_m_s for crash in crashes):.0f} m/s")
    print(f"Pieces: {np.median([crash.pieces for crash in crashes]):.0f} at the median")
    print(
        f"At rest after {np.median(resting_s):.1f} s at the median, {max(resting_s):.1f} s at most"
    )
    print(f"Problems: {dict(problems) or 'none'}")
    raise SystemExit(bool(problems))


if __name__ == "__main__":
    main()
