"""PX4's ULog, through pyulog. The meanings are from PX4's definitions of its messages."""

import io
from collections.abc import Collection, Iterator
from pathlib import Path

import numpy as np

from engine.lab.flight_log.formats.attitude import euler_deg
from engine.lab.flight_log.formats.messages import (
    DAMAGED,
    Messages,
    Series,
    joined,
    mean_of,
    reading,
)
from engine.lab.flight_log.headers import MOTORS, RADIAN_DEG

_STICK, _PLACE = "manual_control_setpoint", "vehicle_local_position"
_GYRO = "sensor_combined.gyro_rad[{0}] vehicle_angular_velocity.xyz[{0}]"
_ACCELEROMETER = "sensor_combined.accelerometer_m_s2[{0}] vehicle_acceleration.xyz[{0}]"
_RECIPES = {
    "airspeed_m_s": ("airspeed.true_airspeed_m_s airspeed_validated.true_airspeed_m_s", 1.0),
    **{f"{axis}_deg_s": (_GYRO.format(i), RADIAN_DEG) for i, axis in enumerate("pqr")},
    **{f"a{axis}_m_s2": (_ACCELEROMETER.format(i), 1.0) for i, axis in enumerate("xyz")},
    "north_m_s": (f"{_PLACE}.vx", 1.0),
    "east_m_s": (f"{_PLACE}.vy", 1.0),
    "climb_m_s": (f"{_PLACE}.vz", -1.0),
    "voltage_v": ("battery_status.voltage_v", 1.0),
    "density_kg_m3": ("vehicle_air_data.rho", 1.0),
    "roll": (f"{_STICK}.roll {_STICK}.y", 1.0),
    "pitch": (f"{_STICK}.pitch {_STICK}.x", -1.0),
    "yaw": (f"{_STICK}.yaw {_STICK}.r", 1.0),
    "throttle": (f"{_STICK}.z", 1.0),
}
_TOPICS = {name.partition(".")[0] for names, _ in _RECIPES.values() for name in names.split()} | {
    "vehicle_attitude",
    *(f"actuator_{kind}" for kind in ("motors", "servos", "outputs", "controls_0", "controls_1")),
}
_OUTPUTS = ("roll_output", "pitch_output", "yaw_output", "throttle_output")
_AEROPLANE, _ROTORS, _VTOLS = 1, {2: 4, 13: 6, 14: 8}, range(19, 26)  # by MAV_TYPE
_STALE_US = 1_000_000
_FLAPS = (9, 10)  # by CA_SV_CSn_TYPE


class _Onward(io.BufferedReader):
    """At a damaged end pyulog steps back by more than it could read, and so goes round for ever."""

    _lacking = 0

    def read(self, size: int | None = -1) -> bytes:
        data = super().read(size)
        self._lacking = max((size or 0) - len(data), 0)
        return data

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        is_back = whence == io.SEEK_CUR and offset < 0
        return super().seek(offset + self._lacking * is_back, whence)


def read(path: Path, wanted: Collection[str]) -> tuple[Messages, dict[str, Series]]:
    """`wanted` are more topics to keep."""
    log = Messages()
    with reading(path, "a PX4 log", "px4", log.warnings):
        from pyulog import ULog

        with _Onward(io.FileIO(path)) as file:
            ulog = ULog(file, [*_TOPICS, *wanted])
    numbers = ((k, v) for k, v in ulog.initial_parameters.items() if isinstance(v, int | float))
    log.parameters = {name: value for name, value in numbers if np.isfinite(value)}
    if ulog.file_corruption and not log.warnings:
        log.warnings.append(DAMAGED)
    for topic in ulog.data_list:
        if not topic.multi_id and "timestamp" in topic.data:
            # A topic starts with its last value, however old that is.
            is_fresh = topic.data["timestamp"] > max(ulog.start_timestamp - _STALE_US, 0)
            times_s = topic.data["timestamp"][is_fresh] / 1e6
            for name, values in topic.data.items():
                with np.errstate(invalid="ignore"):
                    log.add(f"{topic.name}.{name}", times_s, values[is_fresh].astype(float))
    found = dict(_motion(log)) | log.found(_RECIPES) | dict(_mixed(log)) | dict(_allocated(log))
    if throttle := log.first(f"{_STICK}.throttle"):
        found["throttle"] = throttle.scaled(0.5, 0.5)
    return log, found


def _motion(log: Messages) -> Iterator[tuple[str, Series]]:
    if down := log.first(f"{_PLACE}.z"):
        yield "height_m", down.scaled(-1, round(float(down.values[0]), 2))
    if (north := log.first(f"{_PLACE}.vx")) and (east := log.first(f"{_PLACE}.vy")):
        yield "ground_speed_m_s", joined(np.hypot, north, east)
    parts = list(filter(None, (log.first(f"vehicle_attitude.q[{i}]") for i in range(4))))
    if len(parts) == 4:
        times_s = parts[0].times_s
        angles_deg = euler_deg(*(part.at(times_s) for part in parts))
        for name, values in zip(("roll_deg", "pitch_deg", "yaw_deg"), angles_deg):
            yield name, Series(times_s, values, "vehicle_attitude.q")


def _mixed(log: Messages) -> Iterator[tuple[str, Series]]:
    """Up to version 1.13, a mixer took a group of controls, and gave pulses."""
    vehicle = int(log.parameters.get("MAV_TYPE", 0))
    if vehicle == _AEROPLANE or vehicle in _VTOLS:
        group = f"actuator_controls_{int(vehicle != _AEROPLANE)}"
        recipes = {name: (f"{group}.control[{i}]", 1.0) for i, name in enumerate(_OUTPUTS)}
        yield from log.found(recipes).items()
    for index, motor in enumerate(MOTORS[: _ROTORS.get(vehicle, 0)]):
        if pulses := log.first(f"actuator_outputs.output[{index}]"):
            is_dshot = log.parameters.get("DSHOT_CONFIG", 0) > 0
            yield motor, pulses.scaled(1 / 2000) if is_dshot else pulses.scaled(0.001, -1)


def _allocated(log: Messages) -> Iterator[tuple[str, Series]]:
    """Since then, each surface and motor is logged, and parameters say what it does."""
    servos = {i: each for i in range(8) if (each := log.first(f"actuator_servos.control[{i}]"))}
    for quantity, axis in zip(_OUTPUTS, "RPY"):
        ways = {i: int(np.sign(log.parameters.get(f"CA_SV_CS{i}_TRQ_{axis}", 0))) for i in servos}
        if parts := [servos[i].scaled(way) for i, way in ways.items() if way]:
            yield quantity, mean_of(parts)
    if parts := [servos[i] for i in servos if log.parameters.get(f"CA_SV_CS{i}_TYPE") in _FLAPS]:
        yield "flaps", mean_of(parts).scaled(0.5, 0.5)
    for index, motor in enumerate(MOTORS):
        if share := log.first(f"actuator_motors.control[{index}]"):
            yield motor, share
