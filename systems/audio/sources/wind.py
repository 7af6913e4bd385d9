"""The air that blows past the listener: a breeze for the pilot, a rush for a camera that flies."""

import math

from components.base.math.vectors import Vec, dot, norm
from systems.audio.listener import Listener
from systems.audio.synthesis.noises import noises
from systems.audio.voice import Voice, Voices

_STILL_GAIN = 0.012  # outdoors is never silent


def add_wind(voices: Voices, listener: Listener, readings: dict[str, float], time_s: float) -> None:
    """The wind is that at the aircraft, since a frame holds no other."""
    wind_m_s = Vec(readings.get("wind_north_m_s", 0.0), readings.get("wind_east_m_s", 0.0), 0.0)
    flow_m_s = wind_m_s - listener.velocity_m_s
    speed_m_s = norm(flow_m_s)
    rightward = dot(flow_m_s, listener.right) / (speed_m_s + 1)
    strength = speed_m_s / (speed_m_s + 18)
    for side in (-1, 1):
        # Each ear swells by itself, which also hides that the noise is a loop.
        swell = math.sin(time_s * (0.9 + 0.2 * side)) * math.sin(time_s * 0.37 + side)
        rate = (0.6 + 1.3 * strength) * (1 + 0.07 * side + 0.1 * swell) * listener.pitch
        gain = (_STILL_GAIN + 0.2 * strength**1.3) * (1 + 0.3 * swell - 0.4 * side * rightward)
        voices["wind", side] = Voice(noises().wind, rate, gain, side)
