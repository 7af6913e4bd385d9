"""The motion that a log measured, at even steps of time and in SI units."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.integrate import cumulative_trapezoid
from scipy.ndimage import median_filter, uniform_filter1d
from scipy.spatial.transform import Rotation, Slerp

from components.base.errors import InputError
from components.base.tables import Floats
from engine.lab.flight_log.checks.timestamps import usual_step
from engine.lab.flight_log.reader import FlightLog

RATES = ("p_deg_s", "q_deg_s", "r_deg_s")
FORCES = ("ax_m_s2", "ay_m_s2", "az_m_s2")
ANGLES = ("roll_deg", "pitch_deg")
_SHORTEST_STEP_S, _LONGEST_STEP_S = 0.02, 0.21
_LONGEST_S = 4 * 3600
_GLITCH_DEG_S = 200
_BRIDGED_STEPS, _BRIDGED_S = 3.5, 0.15


@dataclass(frozen=True)
class Measured:
    """Each array has a line for each time, which is NaN where the log has a gap."""

    times_s: Floats
    rates_rad_s: Floats
    attitude: Rotation
    """Level where it wasn't logged, and to the north if there is no heading."""
    is_sound: NDArray[np.bool_]
    """It has its rates and its attitude."""
    has_attitude: bool
    has_heading: bool
    force_m_s2: Floats | None
    airspeed_m_s: Floats | None
    climb_m_s: Floats | None
    ground_m_s: Floats | None
    """North, east and down."""

    @property
    def step_s(self) -> float:
        return float(self.times_s[1] - self.times_s[0])


def measure(log: FlightLog) -> Measured:
    """With no gyro, the rates are worked out from the attitude."""
    has_attitude = log.trace.keys() >= set(ANGLES)
    has_heading, has_gyro = has_attitude and "yaw_deg" in log.trace, log.trace.keys() >= set(RATES)
    if not (has_gyro or has_heading):
        raise InputError(
            f"{log.name}: has neither the three rates nor roll, pitch and heading, so it doesn't "
            "show how the aircraft moved. Name them, as in --column p_deg_s=NAME."
        )
    times_s = _even_times(log, RATES[0] if has_gyro else ANGLES[0])
    attitude, is_sound = Rotation.identity(len(times_s)), np.full(len(times_s), True)
    if has_attitude:
        attitude, is_sound = _attitude(log, times_s, has_heading)
    rates = _together(log, RATES, times_s)
    rates_rad_s = _turning(attitude, times_s) if rates is None else np.radians(rates)
    climb_m_s = resampled(log, "climb_m_s", times_s)
    return Measured(
        times_s=times_s,
        rates_rad_s=rates_rad_s,
        attitude=attitude,
        is_sound=is_sound & np.isfinite(rates_rad_s).all(axis=1),
        has_attitude=has_attitude,
        has_heading=has_heading,
        force_m_s2=_together(log, FORCES, times_s),
        airspeed_m_s=resampled(log, "airspeed_m_s", times_s),
        climb_m_s=climb_m_s,
        ground_m_s=_ground_m_s(log, times_s, climb_m_s),
    )


def samples(log: FlightLog, name: str) -> tuple[Floats, Floats]:
    """The times and the values of those that it has, with one for each time."""
    is_known = np.isfinite(log.trace[name])
    times_s, firsts = np.unique(log.trace["time_s"][is_known], return_index=True)
    values = log.trace[name][is_known][firsts]
    if name in RATES:  # a glitch is one sample, far from its neighbours
        middles = median_filter(values, 3)
        values = np.where(np.abs(values - middles) > _GLITCH_DEG_S, middles, values)
    return times_s, values


def resampled(log: FlightLog, name: str, times_s: Floats) -> Floats | None:
    """None if the log lacks it, or if its sensor never stirs from zero."""
    if name not in log.trace or not (own := samples(log, name))[1].any():
        return None
    return on_times(*own, times_s)


def on_times(own_s: Floats, values: Floats, times_s: Floats) -> Floats:
    """Faster samples are averaged, or their vibration would come back as slow waves."""
    step_s = times_s[1] - times_s[0]
    found = np.interp(times_s, own_s, values)
    if 0 < usual_step(own_s) < 0.6 * step_s:
        totals = cumulative_trapezoid(values, own_s, initial=0)
        early, late = (np.interp(times_s + way * step_s / 2, own_s, totals) for way in (-1, 1))
        found = (late - early) / step_s
    return np.where(_is_covered(own_s, times_s), found, np.nan)


def smoothed(values: Floats, seconds: float, step_s: float) -> Floats:
    """The mean over so long, which is NaN near a gap."""
    width = 2 * round(seconds / step_s / 2) + 1
    gaps = uniform_filter1d(np.isnan(values).astype(float), width, axis=0)
    return np.where(gaps > 1e-6, np.nan, uniform_filter1d(np.nan_to_num(values), width, axis=0))


def _even_times(log: FlightLog, name: str) -> Floats:
    """The log's own, unless they are closer than is of any use."""
    own_s, _ = samples(log, name)
    steps_s, usual_s = np.diff(own_s), usual_step(own_s)
    if len(own_s) < 20 or usual_s > _LONGEST_STEP_S:
        raise InputError(
            f"{log.name}: has {len(own_s):,} samples of {name}, {usual_s:.2g} s apart. A fit needs "
            "five or more in each second, and is best with 25 or more."
        )
    if own_s[-1] - own_s[0] > _LONGEST_S:
        raise InputError(f"{log.name}: lasts over {_LONGEST_S // 3600} hours, the limit of a fit.")
    step_s = float(steps_s[steps_s < 1.5 * usual_s].mean())  # times may have been rounded
    step_s = _SHORTEST_STEP_S if step_s < 0.6 * _SHORTEST_STEP_S else step_s
    return float(own_s[0]) + step_s * np.arange(max(round(float(np.ptp(own_s)) / step_s), 2))


def _is_covered(own_s: Floats, times_s: Floats) -> NDArray[np.bool_]:
    padded_s = np.r_[-np.inf, own_s, np.inf]
    after = np.searchsorted(padded_s, times_s + 1e-9)
    longest_s = max(_BRIDGED_STEPS * usual_step(own_s), _BRIDGED_S)
    is_covered: NDArray[np.bool_] = padded_s[after] - padded_s[after - 1] < longest_s
    return is_covered


def _together(log: FlightLog, names: tuple[str, ...], times_s: Floats) -> Floats | None:
    if log.trace.keys() >= set(names):
        return np.column_stack([on_times(*samples(log, name), times_s) for name in names])
    return None


def _angle_rad(log: FlightLog, name: str, times_s: Floats) -> Floats:
    own_s, degrees = samples(log, name)
    return np.interp(times_s, own_s, np.unwrap(np.radians(degrees)))


def _attitude(
    log: FlightLog, times_s: Floats, has_heading: bool
) -> tuple[Rotation, NDArray[np.bool_]]:
    """Turned between samples as a whole, since the three angles jump at the top of a loop."""
    own_s, _ = samples(log, "roll_deg")
    if len(own_s) < 2:
        return Rotation.identity(len(times_s)), np.full(len(times_s), False)
    yaw_rad = _angle_rad(log, "yaw_deg", own_s) if has_heading else 0 * own_s
    angles_rad = [yaw_rad, *(_angle_rad(log, name, own_s) for name in ("pitch_deg", "roll_deg"))]
    between = Slerp(own_s, Rotation.from_euler("ZYX", np.column_stack(angles_rad)))
    return between(times_s.clip(own_s[0], own_s[-1])), _is_covered(own_s, times_s)


def _turning(attitude: Rotation, times_s: Floats) -> Floats:
    turns_rad = (attitude[:-2].inv() * attitude[2:]).as_rotvec()
    return np.pad(turns_rad / (2 * (times_s[1] - times_s[0])), ((1, 1), (0, 0)), "edge")


def _ground_m_s(log: FlightLog, times_s: Floats, climb_m_s: Floats | None) -> Floats | None:
    level_m_s = _together(log, ("north_m_s", "east_m_s"), times_s)
    speed_m_s = resampled(log, "ground_speed_m_s", times_s)
    if level_m_s is None and speed_m_s is not None and "track_deg" in log.trace:
        track_rad = _angle_rad(log, "track_deg", times_s)
        level_m_s = np.column_stack([np.cos(track_rad), np.sin(track_rad)]) * speed_m_s[:, None]
    if level_m_s is None:
        return None
    if climb_m_s is None and (height_m := resampled(log, "height_m", times_s)) is not None:
        climb_m_s = np.gradient(smoothed(height_m, 1.0, times_s[1] - times_s[0]), times_s)
    return np.column_stack([level_m_s, 0 * times_s if climb_m_s is None else -climb_m_s])
