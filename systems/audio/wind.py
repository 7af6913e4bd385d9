"""The air that blows past the listener: a breeze for the pilot, a rush for a camera that flies."""

import math

from components.base.vectors import ZERO, Vec, dot, from_euler, norm, radians, rotation
from components.frame import Frame
from systems.audio.ear import Ear
from systems.audio.noises import noises
from systems.audio.past import velocity_m_s
from systems.audio.voice import Voice, Voices

_GAUGED_EVERY_S = 0.2
_STILL_GAIN = 0.012  # outdoors is never silent


def wind_m_s(readings: dict[str, float]) -> Vec:
    """At the aircraft, gusts included, from how its airspeed and its ground speed differ."""
    alpha_rad, beta_rad, *_ = radians(
        (readings.get("alpha_deg", 0.0), readings.get("beta_deg", 0.0), 0.0)
    )
    roll_deg, pitch_deg, yaw_deg = (readings.get(f"{a}_deg", 0.0) for a in ("roll", "pitch", "yaw"))
    upright = math.cos(beta_rad)
    onward = Vec(math.cos(alpha_rad) * upright, math.sin(beta_rad), math.sin(alpha_rad) * upright)
    axes = rotation(from_euler(*radians((roll_deg, pitch_deg, yaw_deg))))
    return velocity_m_s(readings) - axes @ onward * readings.get("airspeed_m_s", 0.0)


class WindSound:
    def __init__(self) -> None:
        self._sample = noises().wind
        self._wind_m_s, self._gauged_s = ZERO, math.inf

    def add(self, voices: Voices, ear: Ear, frame: Frame, time_s: float) -> None:
        if abs(time_s - self._gauged_s) > _GAUGED_EVERY_S:
            self._wind_m_s, self._gauged_s = wind_m_s(frame.readings()), time_s
        flow_m_s = self._wind_m_s - ear.velocity_m_s
        speed_m_s = norm(flow_m_s)
        rightward = dot(flow_m_s, ear.right) / (speed_m_s + 1)
        strength = speed_m_s / (speed_m_s + 18)
        for side in (-1, 1):
            # Each ear swells by itself, which also hides that the noise is a loop.
            swell = math.sin(time_s * (0.9 + 0.2 * side)) * math.sin(time_s * 0.37 + side)
            rate = (0.6 + 1.3 * strength) * (1 + 0.07 * side + 0.1 * swell) * ear.pitch
            gain = (_STILL_GAIN + 0.2 * strength**1.3) * (1 + 0.3 * swell - 0.4 * side * rightward)
            voices["wind", side] = Voice(self._sample, rate, gain, side)
