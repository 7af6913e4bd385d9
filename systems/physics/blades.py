"""A propeller's thrust and torque at every advance angle, by blade elements and momentum."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from components.base.kernel import kernel
from components.base.scalars import clamp
from components.base.tables import Floats, Table
from components.power import BladeRow, Propeller

REFERENCE_RADIUS = 0.7
ADVANCES_RAD = np.radians(np.arange(-90.0, 91.0))
_RADII = np.linspace(0.2, 1.0, 11)[:-1] + 0.04  # the middles of ten rings, over the tip's radius
_RING_WIDTH = 0.08


# Chord over the tip's radius, at these fractions of it, for a 10 inch propeller of each style.
_CHORD_STATIONS = (0.2, 0.45, 0.75, 1.0)
_CHORDS = {
    "electric": (0.15, 0.20, 0.13, 0.04),
    "slow-fly": (0.13, 0.215, 0.20, 0.05),
    "sport": (0.16, 0.16, 0.155, 0.04),
}
_SLIMMING = 0.4  # the power of diameter by which larger propellers have narrower blades
# Boundary layers, by their thickness over that at a Reynolds number of 100,000.
_THIN, _THICK = 0.5, 2.5


class Section(NamedTuple):
    """What a label doesn't say about a blade. These are fitted to wind-tunnel sweeps."""

    camber_rad: float = 0.16
    """How far the zero-lift line lies above the pitch, at a high Reynolds number."""
    wide_camber_rad: float = 0.018
    """What the wide or thick section of a slow-fly or sport blade adds to that."""
    pitch_share: float = 0.81
    """Of the label's pitch, which takes in swirl and the blade's twisting under load."""
    lift_slope_per_rad: float = 6.5
    max_lift: float = 1.09
    drag: float = 0.027
    """At a Reynolds number of 100,000."""
    decambering_rad: float = 0.041
    """What the boundary layer takes off the camber there."""


FITTED = Section()


def _chords(propeller: Propeller, radii: Floats) -> Floats:
    size = clamp(propeller.diameter_in / 10, 0.6, 1.8)
    chords: Floats = np.interp(radii, _CHORD_STATIONS, _CHORDS[propeller.style]) * size**-_SLIMMING
    return chords


def reference_chord_m(propeller: Propeller) -> float:
    return float(_chords(propeller, np.array(REFERENCE_RADIUS))) * propeller.radius_m


@kernel
def viscous_share(reynolds: float) -> float:
    """Where a blade lies from the table's `clean` column (0) to its `viscous` one (1)."""
    return clamp((math.sqrt(100e3 / max(reynolds, 1.0)) - _THIN) / (_THICK - _THIN), 0.0, 1.0)


@lru_cache(64)
def blade_table(propeller: Propeller, section: Section = FITTED) -> Table[BladeRow]:
    return Table(BladeRow, np.hstack([_solve(propeller, section, bl) for bl in (_THIN, _THICK)]))


def _solve(propeller: Propeller, section: Section, boundary_layer: float) -> Floats:
    """Speeds are over that of the air past the reference radius, and lengths over the tip's."""
    count = propeller.blades
    axial = np.sin(ADVANCES_RAD)[:, None]
    turning = np.cos(ADVANCES_RAD)[:, None] * _RADII / REFERENCE_RADIUS
    chords = count * _chords(propeller, _RADII)
    section = section._replace(drag=section.drag * boundary_layer)
    pitch_ratio = section.pitch_share * propeller.pitch_in / propeller.diameter_in
    setting_rad = np.arctan(pitch_ratio / (math.pi * _RADII)) + section.camber_rad
    setting_rad += section.wide_camber_rad * (propeller.style != "electric")
    setting_rad -= section.decambering_rad * boundary_layer

    def blade_forces(induced: Floats) -> tuple[Floats, Floats]:
        """Along the axis and against the turning, for each unit of radius and of ½ρ."""
        through = axial + induced
        inflow_rad = np.arctan2(through, turning)
        lift, drag = _lift_and_drag(setting_rad - inflow_rad, section)
        loading = (through**2 + turning**2) * chords
        sin, cos = np.sin(inflow_rad), np.cos(inflow_rad)
        return loading * (lift * cos - drag * sin), loading * (lift * sin + drag * cos)

    def momentum_thrust(induced: Floats) -> Floats:
        through = axial + induced
        # Against the stream the flow through the disc never really stops: the turbulent wake.
        mass_flow = np.sqrt(through**2 + 0.7 * np.maximum(-axial * induced, 0))
        sin = np.abs(through) / np.hypot(through, turning + 1e-9) + 1e-3
        tip_loss = np.arccos(np.exp(-count * (1 - _RADII) / (2 * _RADII * sin))) * 2 / math.pi
        thrust: Floats = 8 * math.pi * _RADII * tip_loss * mass_flow * induced  # after Prandtl
        return thrust

    low, high = np.full(turning.shape, -1.0), np.full(turning.shape, 1.5)
    for _ in range(22):
        middle = (low + high) / 2
        is_short = momentum_thrust(middle) < blade_forces(middle)[0]
        low, high = np.where(is_short, middle, low), np.where(is_short, high, middle)
    thrust, resistance = blade_forces(low)
    rings = np.column_stack([thrust.sum(axis=1), (resistance * _RADII).sum(axis=1)])
    return rings * _RING_WIDTH / math.pi


def _lift_and_drag(alpha_rad: Floats, section: Section) -> tuple[Floats, Floats]:
    """Lift and drag, from the zero-lift line. A cambered blade stalls early on its back."""
    linear = section.lift_slope_per_rad * alpha_rad
    held = np.clip(linear, -0.4, section.max_lift)
    past_rad = (linear - held) / section.lift_slope_per_rad
    lift = held * np.cos(past_rad) ** 2 + 0.3 * np.sin(2 * past_rad)
    drag = section.drag * (1 + 1.5 * (held - 0.5) ** 2) + 1.3 * np.sin(past_rad) ** 2
    return lift, drag + 0.25 * np.abs(np.sin(2 * past_rad))
