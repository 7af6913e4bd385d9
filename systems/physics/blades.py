"""A propeller's thrust and torque at every advance angle, by blade elements and momentum."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from components.base.tables import Floats, Table
from components.power import BladeRow, Propeller

REFERENCE_RADIUS = 0.7
ADVANCES_RAD = np.radians(np.arange(-90.0, 91.0))
_RADII = np.linspace(0.2, 1.0, 11)[:-1] + 0.04  # the middles of ten rings, over the tip's radius
_RING_WIDTH = 0.08


class Style(NamedTuple):
    chords: tuple[float, float, float, float]
    """Over the tip's radius, at 0.2, 0.45, 0.75 and 1 of it."""
    camber_rad: float
    """How far the zero-lift line lies above the pitch that the label gives."""
    max_lift: float
    drag: float


STYLES = {
    "electric": Style((0.15, 0.20, 0.13, 0.04), 0.08, 1.2, 0.025),
    "slow-fly": Style((0.13, 0.215, 0.20, 0.05), 0.08, 1.2, 0.03),
    "sport": Style((0.16, 0.157, 0.154, 0.04), 0.08, 1.2, 0.025),
}
_LIFT_SLOPE_PER_RAD = 5.7


@lru_cache(64)
def blade_table(propeller: Propeller) -> Table[BladeRow]:
    return solve_blades(
        propeller.pitch_in / propeller.diameter_in, propeller.blades, STYLES[propeller.style]
    )


def solve_blades(pitch_ratio: float, count: int, style: Style) -> Table[BladeRow]:
    """Speeds are over that of the air past the reference radius, and lengths over the tip's."""
    axial = np.sin(ADVANCES_RAD)[:, None]
    turning = np.cos(ADVANCES_RAD)[:, None] * _RADII / REFERENCE_RADIUS
    chords = count * np.interp(_RADII, (0.2, 0.45, 0.75, 1.0), style.chords)
    setting_rad = np.arctan(pitch_ratio / (math.pi * _RADII)) + style.camber_rad

    def blade_forces(induced: Floats) -> tuple[Floats, Floats]:
        """Along the axis and against the turning, for each unit of radius and of ½ρ."""
        through = axial + induced
        inflow_rad = np.arctan2(through, turning)
        lift, drag = _section(setting_rad - inflow_rad, style)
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
    return Table(BladeRow, rings * _RING_WIDTH / math.pi)


def _section(alpha_rad: Floats, style: Style) -> tuple[Floats, Floats]:
    """Lift and drag, from the zero-lift line. A cambered blade stalls early on its back."""
    linear = _LIFT_SLOPE_PER_RAD * alpha_rad
    held = np.clip(linear, -0.4, style.max_lift)
    past_rad = (linear - held) / _LIFT_SLOPE_PER_RAD
    lift = held * np.cos(past_rad) ** 2 + 0.3 * np.sin(2 * past_rad)
    drag = style.drag * (1 + 1.5 * (held - 0.5) ** 2) + 1.3 * np.sin(past_rad) ** 2
    return lift, drag + 0.25 * np.abs(np.sin(2 * past_rad))
