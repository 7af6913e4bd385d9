"""Which of a log's columns moves which of an aircraft's servos and motors."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from aircraft.assembly import assemble
from components.aero.hinged import Control
from components.base.errors import InputError
from components.base.tables import Floats
from components.control.channels import Channels, CommandRow
from components.control.flight_controller import ControllerRow
from components.control.fly_by_wire import FlyByWireRow
from components.control.servo import ServoRow
from components.propulsion.engine import EngineRow
from components.propulsion.motor import MotorRow
from components.propulsion.rotor import HeadRow
from components.propulsion.tilt import TiltRow
from components.propulsion.turbofan import TurbofanRow
from engine.analysis.bench import Bench
from engine.lab.fit.evidence.measured import Measured, samples
from engine.lab.fit.evidence.motors import Match, logged_motors, match_motors
from engine.lab.fit.roles import AXES, main_axes, role_of
from engine.lab.flight_log.headers import OUTPUTS
from engine.lab.flight_log.reader import FlightLog

type Sum = dict[str, float]
"""Of a log's quantities, each times its gain."""

_DEGREE_RAD = np.pi / 180
# Each turn's angle of a surface, from the first recipe whose quantities are logged. A positive one
# has the left trailing edge down for roll, the elevator's down, and the rudder's to the left.
_ANGLES: dict[str, tuple[Sum, ...]] = {
    "roll": (
        {"left_aileron_deg": 0.5, "right_aileron_deg": -0.5},
        {"left_elevon_deg": 0.5, "right_elevon_deg": -0.5},
        {"left_aileron_deg": 1},
        {"right_aileron_deg": -1},
        {"aileron_deg": -1},
    ),
    "pitch": (
        {"elevator_deg": 1},
        {"left_elevon_deg": 0.5, "right_elevon_deg": 0.5},
        {"left_ruddervator_deg": 0.5, "right_ruddervator_deg": 0.5},
    ),
    "yaw": ({"rudder_deg": 1}, {"left_ruddervator_deg": 0.5, "right_ruddervator_deg": -0.5}),
    "droop": ({"left_aileron_deg": 0.5, "right_aileron_deg": 0.5},),
    "flaps": ({"flap_deg": 1},),
}
_STICK_WAYS = {"roll": 1, "pitch": -1, "yaw": -1}  # of the stick that gives a positive angle
_AUTOPILOTS = ("ardupilot", "px4", "blackbox")
_FOLLOWS = 0.92  # a correlation, which a stabiliser between them would spoil
_STEERING = 0.25  # of a motor's throttle, which is about what a whole stick moves it


@dataclass
class Rigging:
    sums: list[Sum]
    """For each of the aircraft's commands."""
    biases: Floats
    trims: Floats
    """What a whole stick of roll, pitch and yaw adds to each command."""
    travels: Floats
    """Each command at its full travel."""
    throttles: list[int]
    """The commands of the motors and engines."""
    roles: dict[int, str] = field(default_factory=dict)
    """By command."""
    by_angle: dict[int, int] = field(default_factory=dict)
    """The command of each servo that is told its angle in radians, not a share of its travel."""
    axes: dict[str, Sum] = field(default_factory=dict)
    """What stands for each stick."""
    motors: dict[str, str] = field(default_factory=dict)
    """The part that each logged motor was found to be."""
    warnings: list[str] = field(default_factory=list)

    @property
    def quantities(self) -> list[str]:
        return list(dict.fromkeys(name for each in self.sums for name in each))

    def commands_of(self, role: str) -> list[int]:
        return [command for command, own in self.roles.items() if own == role]

    def gains(self) -> Floats:
        """A line for each of `quantities`, and a column for each command."""
        return np.array([[each.get(name, 0.0) for each in self.sums] for name in self.quantities])

    def reverse(self, axis: str) -> None:
        """For a pair of surfaces, that swaps their sides or turns both over, as the axis needs."""
        wrong = self.axes[axis]
        size = sum(gain**2 for gain in wrong.values())
        for index, each in enumerate(self.sums):
            along = sum(each.get(name, 0) * gain for name, gain in wrong.items()) / size
            self.sums[index] = _added((each, 1), (wrong, -2 * along))


def rig(bench: Bench, log: FlightLog, measured: Measured) -> Rigging:
    """By an autopilot's outputs or the sticks, unless logged angles don't follow those."""
    aircraft, name = bench.tunnel.aircraft, bench.simulation.bundles[0].name
    if len(aircraft[HeadRow]) or (len(aircraft[ControllerRow]) and len(aircraft[TiltRow])):
        raise InputError(
            f"{name} has a swashplate or tilting motors, which no log's columns stand for. Only "
            "aeroplanes and multirotors can be fitted."
        )
    commands = list(aircraft[CommandRow])
    powers: list[MotorRow | EngineRow | TurbofanRow]
    powers = [*aircraft[MotorRow], *aircraft[EngineRow], *aircraft[TurbofanRow]]
    channels = _channels(log)
    mixes = np.array([command.mix for command in commands]).reshape(-1, len(Channels._fields))
    rigging = Rigging(
        sums=[
            _added(*((channels.get(c, {}), gain) for c, gain in zip(Channels._fields, mix)))
            for mix in mixes
        ],
        biases=np.array([command.bias + command.mix.gear for command in commands]),
        trims=mixes[:, : len(AXES)].T.copy(),
        travels=np.ones(len(commands)),
        throttles=[row.command for row in powers],
        axes={axis: channels[axis] for axis in AXES if axis in channels},
    )
    if bench.tunnel.stall and not (logged_motors(log) and len(aircraft[ControllerRow])):
        _rig_surfaces(rigging, bench, log, measured.times_s)
        _check_surfaces(rigging, bench, log, "throttle" in channels)
    else:
        _rig_motors(rigging, match_motors(bench, log, measured))
    return rigging


def _added(*terms: tuple[Sum, float]) -> Sum:
    total: Sum = defaultdict(float)
    for each, factor in terms:
        for name, gain in each.items() if factor else ():
            total[name] += gain * factor
    return dict(total)


def _channels(log: FlightLog) -> dict[str, Sum]:
    channels: dict[str, Sum] = {n: {n: 1.0} for n in Channels._fields if n in log.trace}
    if motors := logged_motors(log):
        channels["throttle"] = dict.fromkeys(motors, 1 / len(motors))
    if "gear_up" in log.trace:
        channels["gear"] = {"gear_up": -1.0}
    outputs = (name for name in OUTPUTS if name in log.trace)
    return channels | {name.removesuffix("_output"): {name: 1.0} for name in outputs}


def _rig_surfaces(rigging: Rigging, bench: Bench, log: FlightLog, times_s: Floats) -> None:
    simulation = bench.simulation
    parts = assemble(simulation.bundles[0], slot=0)
    recipes = {
        axis: [each for each in choices if log.trace.keys() >= each.keys()]
        for axis, choices in _ANGLES.items()
    }
    angles = {axis: found[0] for axis, found in recipes.items() if found}
    for axis, stick in rigging.axes.items():
        if (
            axis in angles
            and not _has_computer(bench)
            and _follows(log, angles[axis], stick, times_s)
        ):
            del angles[axis]
    for ref, servo in zip(simulation.layout.servos, simulation.tables[ServoRow]):
        controls = panel.controls if (panel := parts[ref.part].panel) else ()
        control = dict(enumerate(controls)).get(-1 if ref.control is None else ref.control)
        if not (control and (role := role_of(control))):
            continue
        command, ways = servo.command, main_axes(control)
        rigging.roles[command] = role
        if terms := _angle_terms(control, role, angles):
            rigging.by_angle[servo.index] = command
            rigging.sums[command] = _added((_added(*terms), _DEGREE_RAD))
            rigging.biases[command] = 0.0
            rigging.travels[command] = max(servo.positive_rad, servo.negative_rad, _DEGREE_RAD)
            rigging.trims[:, command] = [ways.get(a, 0) * rigging.travels[command] for a in AXES]
            rigging.axes |= {axis: angles[axis] for axis in ways if axis in angles}
        elif ways and all(f"{axis}_output" in log.trace for axis in ways):
            # The autopilot has done the mixing, so the aircraft's own gains don't come into it.
            sums = {
                name: gain for name, gain in rigging.sums[command].items() if name not in OUTPUTS
            }
            rigging.sums[command] = sums | {f"{axis}_output": way for axis, way in ways.items()}


def _has_computer(bench: Bench) -> bool:
    return any(len(bench.tunnel.aircraft[kind]) for kind in (FlyByWireRow, ControllerRow))


def _follows(log: FlightLog, angle: Sum, stick: Sum, times_s: Floats) -> bool:
    """If so the stick is the better one to fly, since it also shows the travel and the servo."""

    def total(each: Sum, delay_s: float) -> Floats:
        terms = (np.interp(times_s - delay_s, *samples(log, n)) * gain for n, gain in each.items())
        values = sum(terms, 0 * times_s)
        return (values - values.mean()) / (values.std() + 1e-12)

    moved = total(angle, 0)
    return any(abs(np.mean(moved * total(stick, s))) > _FOLLOWS for s in np.arange(0, 0.3, 0.03))


def _angle_terms(control: Control, role: str, angles: dict[str, Sum]) -> list[tuple[Sum, float]]:
    ways = {axis: way * _STICK_WAYS[axis] for axis, way in main_axes(control).items()}
    if role == "elevator":
        ways = {"pitch": 1}  # a canard's goes the other way, but is logged as it is
    elif role == "flap":
        ways = {"flaps": 1}
    elif role == "rudder":
        ways = {"yaw": ways["yaw"]}
    if not angles.keys() >= ways.keys():
        return []
    ways |= {"droop": 1} if role == "aileron" and "droop" in angles else {}
    return [(angles[axis], way) for axis, way in ways.items()]


def _check_surfaces(rigging: Rigging, bench: Bench, log: FlightLog, has_throttle: bool) -> None:
    missing = [a for a, trim in zip(AXES, rigging.trims) if trim.any() and a not in rigging.axes]
    if "pitch" in missing or missing == ["roll", "yaw"] or not rigging.quantities:
        raise InputError(
            f"{log.name}: doesn't have the {' or the '.join(missing) or 'aircraft’s'} control, as "
            "a stick, an output or a surface's angle. Name it, as in --column "
            f"{[*missing, 'pitch'][0]}=NAME."
        )
    if bench.tunnel.is_powered and not has_throttle:
        raise InputError(f"{log.name}: has no throttle. Name it, as in --column throttle=NAME.")
    rigging.warnings += [
        f"It has no {axis} control, which is taken as centred." for axis in missing
    ]
    if sticks := [axis for axis, each in rigging.axes.items() if axis in each]:
        if _has_computer(bench):
            raise InputError(
                f"{log.name}: has only the sticks, and a computer stands between those and this "
                "aircraft's surfaces. A fit needs the surfaces' angles or the computer's outputs."
            )
        if log.kind in _AUTOPILOTS:
            rigging.warnings.append(
                f"It has the {sticks[0]} stick but not the autopilot's output, so the fit holds "
                "only if the flight was in a manual mode. Or give --column "
                f"{sticks[0]}_output=NAME."
            )


def _rig_motors(rigging: Rigging, motors: Iterable[Match]) -> None:
    rigging.axes, rigging.trims = {}, 0 * rigging.trims
    for name, part, command, turns in motors:
        rigging.sums[command], rigging.roles[command] = {name: 1.0}, "motor"
        rigging.trims[:, command], rigging.travels[command] = _STEERING * turns, _STEERING
        rigging.motors[name] = part
