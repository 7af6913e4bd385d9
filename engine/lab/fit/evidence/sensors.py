"""The wind and the sensors' errors, from how a log's own quantities must agree.

No aircraft comes into it, so the same figures serve before a fit and after. The method is called
flight path reconstruction, or a check of data compatibility.
"""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import least_squares

from components.base.math.scalars import GRAVITY_M_S2
from components.base.tables import Floats
from engine.lab.fit.evidence.measured import Measured, smoothed

_GENTLE_RAD_S = 1.5  # any faster, and differences between samples miss too much
_SMOOTHING_S = 0.3
_STEADY_S = 0.5  # about how long a gust lasts
# How far each may be out, as one standard deviation. They are estimates.
_GUST_M_S, _SIDESLIP_M_S, _SPEED_CHANGE_M_S, _ROTOR_DRAG_M_S2 = 1.0, 2.0, 3.0, 0.5
_WIND_M_S, _PITOT_SCALE = 15.0, 0.05
_USUAL_DRAG_PER_S = 0.4  # of a multirotor


@dataclass(frozen=True)
class Calibration:
    """Each is None where the log has too little to tell it."""

    wind_m_s: Floats | None = None
    """North, east and down."""
    airspeed_scale: float | None = None
    """What the pitot reads for each true m/s."""
    gyro_bias_rad_s: Floats | None = None
    accelerometer_bias_m_s2: Floats | None = None


def calibrate(measured: Measured, is_flying: NDArray[np.bool_], has_wings: bool) -> Calibration:
    is_gentle = is_flying & (np.linalg.norm(measured.rates_rad_s, axis=1) < _GENTLE_RAD_S)
    wind_m_s, scale = _wind(measured, is_flying, has_wings)
    return Calibration(
        wind_m_s, scale, _gyro_bias(measured, is_gentle), _accelerometer_bias(measured, is_flying)
    )


def corrected(measured: Measured, errors: Calibration) -> Measured:
    if errors.gyro_bias_rad_s is not None:
        measured = replace(measured, rates_rad_s=measured.rates_rad_s - errors.gyro_bias_rad_s)
    if errors.accelerometer_bias_m_s2 is not None and measured.force_m_s2 is not None:
        force_m_s2 = measured.force_m_s2 - errors.accelerometer_bias_m_s2
        measured = replace(measured, force_m_s2=force_m_s2)
    if errors.airspeed_scale and measured.airspeed_m_s is not None:
        measured = replace(measured, airspeed_m_s=measured.airspeed_m_s / errors.airspeed_scale)
    return measured


def air_velocity_m_s(measured: Measured, wind_m_s: Floats | None, has_wings: bool) -> Floats:
    """In body axes. With no heading or no GPS it is straight ahead, or for rotors, nothing."""
    velocity_m_s = np.zeros_like(measured.rates_rad_s)
    if measured.ground_m_s is not None:
        through_m_s = measured.ground_m_s - (0 if wind_m_s is None else wind_m_s)
        if measured.has_heading:
            velocity_m_s = measured.attitude.apply(through_m_s, inverse=True)
        elif has_wings:
            velocity_m_s[:, 0] = np.linalg.norm(through_m_s, axis=1)
    if has_wings and measured.airspeed_m_s is not None:
        velocity_m_s[~np.isfinite(velocity_m_s)] = 0  # a pitot bridges a GPS's gaps
        speed_m_s = smoothed(measured.airspeed_m_s, _SMOOTHING_S, measured.step_s).clip(0)
        velocity_m_s[:, 1:] = velocity_m_s[:, 1:].clip(
            -speed_m_s[:, None] / 2, speed_m_s[:, None] / 2
        )
        velocity_m_s[:, 0] = np.sqrt(speed_m_s**2 - (velocity_m_s[:, 1:] ** 2).sum(axis=1))
    return velocity_m_s


def _gyro_bias(measured: Measured, is_used: NDArray[np.bool_]) -> Floats | None:
    """As the aircraft turns at ω, a fixed direction d seems to move at d × ω."""
    if not measured.has_attitude or is_used.sum() * measured.step_s < 5:
        return None
    axes, crossings, gaps = measured.attitude.as_matrix(), [], []
    for direction in axes.transpose(1, 0, 2)[0 if measured.has_heading else 2 :]:
        moving = np.gradient(direction, measured.step_s, axis=0)
        gaps.append((np.cross(direction, measured.rates_rad_s) - moving)[is_used].ravel())
        crossed = np.cross(direction[is_used, None], np.eye(3))
        crossings.append(crossed.transpose(0, 2, 1).reshape(-1, 3))
    # With no heading, what is about the vertical can't be seen, and is left at nothing.
    bias: Floats = np.linalg.lstsq(np.concatenate(crossings), np.concatenate(gaps), rcond=0.2)[0]
    return bias


def _accelerometer_bias(measured: Measured, is_used: NDArray[np.bool_]) -> Floats | None:
    if measured.force_m_s2 is None or measured.ground_m_s is None or not measured.has_heading:
        return None
    force_m_s2 = np.gradient(measured.ground_m_s, measured.step_s, axis=0) - (0, 0, GRAVITY_M_S2)
    gaps = (measured.force_m_s2 - measured.attitude.apply(force_m_s2, inverse=True))[is_used]
    gaps = gaps[np.isfinite(gaps).all(axis=1)]
    return gaps.mean(axis=0) if len(gaps) else None


def _wind(
    measured: Measured, is_used: NDArray[np.bool_], has_wings: bool
) -> tuple[Floats | None, float | None]:
    """What makes the speed through the air the pitot's, and leaves the least sideslip.

    With neither a pitot nor a heading, it makes that speed steadiest. A multirotor's drag shows it.
    """
    ground_m_s, force_m_s2 = measured.ground_m_s, measured.force_m_s2
    pitot_m_s = measured.airspeed_m_s if has_wings else None
    if ground_m_s is None or not (has_wings or (measured.has_heading and force_m_s2 is not None)):
        return None, None
    for each in (ground_m_s, pitot_m_s, None if has_wings else force_m_s2):
        if each is not None:
            is_used = is_used & np.isfinite(each).reshape(len(each), -1).all(axis=1)
    if not is_used.any():
        return None, None
    attitude, weight = measured.attitude[is_used], np.sqrt(measured.step_s / _STEADY_S)

    def gaps(unknowns: Floats) -> Floats:
        north_m_s, east_m_s, factor = unknowns
        through_m_s = ground_m_s[is_used] - (north_m_s, east_m_s, 0)
        body_m_s = attitude.apply(through_m_s, inverse=True)
        speed_m_s, found = np.linalg.norm(through_m_s, axis=1), []
        if pitot_m_s is not None:
            found.append((speed_m_s * factor - pitot_m_s[is_used]) / _GUST_M_S)
        if not has_wings and force_m_s2 is not None:
            drag_m_s2 = factor * _USUAL_DRAG_PER_S * body_m_s[:, :2]
            found.append((force_m_s2[is_used, :2] + drag_m_s2).ravel() / _ROTOR_DRAG_M_S2)
        elif measured.has_heading:
            found.append(body_m_s[:, 1] / _SIDESLIP_M_S)
        found = found or [(speed_m_s - speed_m_s.mean()) / _SPEED_CHANGE_M_S]
        doubt = _PITOT_SCALE if has_wings else 1.0
        priors = north_m_s / _WIND_M_S, east_m_s / _WIND_M_S, (factor - 1) / doubt
        return np.append(np.concatenate(found) * weight, priors)

    north_m_s, east_m_s, factor = least_squares(gaps, [0.0, 0.0, 1.0]).x
    return np.array([north_m_s, east_m_s, 0.0]), None if pitot_m_s is None else float(factor)
