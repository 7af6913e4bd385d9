"""What the way from a source to the listener does to a sound."""

import math
from typing import NamedTuple

from components.base.math.scalars import clamp
from components.base.math.vectors import Vec, dot, norm
from systems.audio.history import SOUND_M_S
from systems.audio.synthesis.waves import Sample
from systems.audio.voice import Voice

NEAR_M = 4.0
# In free air it would be 1, but loudspeakers in a room can't span the range that that asks for.
SPREADING = 0.7
_ABSORPTION_PER_M_HZ = 2.3e-6  # 2 dB in 100 m at 1 kHz: an estimate for air and grass together
_FASTEST_M_S = 0.6 * SOUND_M_S  # the Doppler shift has no bound at the speed of sound


class SoundPath(NamedTuple):
    shift: float
    gain: float
    pan: float
    length_m: float

    def carry(self, sample: Sample, rate: float, gain: float) -> Voice:
        shift, spread, pan, length_m = self
        kept = math.exp(-_ABSORPTION_PER_M_HZ * length_m * sample.centre_hz * rate)
        return Voice(sample, rate * shift, gain * spread * kept, pan)


class Listener(NamedTuple):
    position_m: Vec
    velocity_m_s: Vec
    right: Vec
    pitch: float = 1.0
    """Below 1 in slow motion."""

    def path_from(self, source_m: Vec, velocity_m_s: Vec) -> SoundPath:
        line_m = source_m - self.position_m
        length_m = max(norm(line_m), 1e-6)
        closing_m_s = clamp(dot(self.velocity_m_s, line_m) / length_m, -_FASTEST_M_S, _FASTEST_M_S)
        leaving_m_s = max(dot(velocity_m_s, line_m) / length_m, -_FASTEST_M_S)
        return SoundPath(
            self.pitch * (SOUND_M_S + closing_m_s) / (SOUND_M_S + leaving_m_s),
            math.hypot(1, length_m / NEAR_M) ** -SPREADING,
            dot(self.right, line_m) / max(length_m, 1.0),
            length_m,
        )
