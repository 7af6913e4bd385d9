"""A propeller's thrust and torque at every advance angle, by blade elements and momentum."""

import math
from functools import lru_cache

import numpy as np

from components.base.jit.kernel import kernel
from components.base.math.scalars import angle_of, clamp, locate
from components.base.tables import Floats, Table
from components.propulsion.propeller import BladeLoad, BladeRow, Disc, Propeller
from components.world.weather import Atmosphere
from systems.physics.fitted import FITTED_BLADE, BladeSection
from systems.physics.propulsion.blade_sections import lift_and_drag, sections_of
from systems.world.atmosphere import SEA_LEVEL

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
# Estimates. A full-size blade works at a Reynolds number beyond the thin layer's, and its maximum
# lift goes on growing by this power of it, as a Clark Y's does.
_WORKING_M_S, _LIFT_GROWTH = 150.0, 0.13
_FADE_RAD = math.radians(25)
# Estimates. A fan's hub and the sum of its chords are over the tip's radius.
_OPENING_TIP_M_S = 15.0
_FAN_HUB, _FAN_CHORDS, _DUCT_LOSS = 0.44, 3.0, 1.1


def _chords(propeller: Propeller, radii: Floats) -> Floats:
    if propeller.duct:
        return np.full_like(radii, min(_FAN_CHORDS / propeller.blades, 0.4))
    size = clamp(propeller.diameter_in / 10, 0.6, 1.8)
    chords: Floats = np.interp(radii, _CHORD_STATIONS, _CHORDS[propeller.style]) * size**-_SLIMMING
    return chords


def disc_of(propeller: Propeller) -> Disc:
    chord_m = float(_chords(propeller, np.array(REFERENCE_RADIUS))) * propeller.radius_m
    opening_rad_s = _OPENING_TIP_M_S / propeller.radius_m if propeller.folding else 0.0
    return Disc(propeller.radius_m, chord_m, opening_rad_s)


@kernel
def blade_load(
    blades: Table[BladeRow], disc: Disc, air: Atmosphere, axial_m_s: float, blade_m_s: float
) -> BladeLoad:
    """In N and N m, if all the blades met the air at `blade_m_s` at the reference radius."""
    speed_m_s = math.sqrt(axial_m_s**2 + blade_m_s**2)
    advance_rad = angle_of(axial_m_s, blade_m_s)
    index, fraction = locate((advance_rad / math.pi + 0.5) * (len(blades) - 1), len(blades))
    below, above = blades[index], blades[index + 1]
    reynolds = max(speed_m_s * disc.chord_m / air.viscosity_m2_s, 1.0)
    viscous = clamp((math.sqrt(100e3 / reynolds) - _THIN) / (_THICK - _THIN), 0.0, 1.0)
    load = (below.clean * (1.0 - fraction) + above.clean * fraction) * (1.0 - viscous)
    load += (below.viscous * (1.0 - fraction) + above.viscous * fraction) * viscous
    force_n = 0.5 * air.density_kg_m3 * speed_m_s**2 * math.pi * disc.radius_m**2
    return BladeLoad(load.thrust * force_n, load.torque * force_n * disc.radius_m)


def axial_load(
    propeller: Propeller, speed_rad_s: float, axial_m_s: float, section: BladeSection = FITTED_BLADE
) -> BladeLoad:
    """In N and N m, at sea level, with the air coming straight along the shaft."""
    blade_m_s = speed_rad_s * REFERENCE_RADIUS * propeller.radius_m
    return blade_load(
        blade_table(propeller, section), disc_of(propeller), SEA_LEVEL, axial_m_s, blade_m_s
    )


@lru_cache(64)
def blade_table(propeller: Propeller, section: BladeSection = FITTED_BLADE) -> Table[BladeRow]:
    reynolds = _WORKING_M_S * disc_of(propeller).chord_m / SEA_LEVEL.viscosity_m2_s
    growth = max(reynolds * _THIN**2 / 100e3, 1.0) ** _LIFT_GROWTH
    clean = section._replace(max_lift=section.max_lift * growth)
    columns = [_solve(propeller, clean, _THIN), _solve(propeller, section, _THICK)]
    if propeller.table:
        columns = [_with_measured(np.array(propeller.table), np.mean(columns, axis=0))] * 2
    return Table(BladeRow, np.hstack(columns))


def _with_measured(table: Floats, calculated: Floats) -> Floats:
    """The measurements, whose difference from the calculation fades out past their ends."""
    blade = REFERENCE_RADIUS * math.pi  # its speed there over n·D, as J is the air's
    inside = np.clip(blade * np.tan(ADVANCES_RAD), table[0, 0], table[-1, 0])
    inside_rad = np.arctan2(inside, blade)
    fade = np.maximum(1 - np.abs(ADVANCES_RAD - inside_rad) / _FADE_RAD, 0)
    scale = (inside**2 + blade**2) * math.pi / 8
    differences = [
        np.interp(inside, table[:, 0], measured) / scale - np.interp(inside_rad, ADVANCES_RAD, own)
        for measured, own in zip((table[:, 1], table[:, 2] / math.pi), calculated.T)
    ]
    merged: Floats = calculated + np.column_stack(differences) * fade[:, None]
    return merged


def _solve(propeller: Propeller, section: BladeSection, boundary_layer: float) -> Floats:
    """Speeds are over that of the air past the reference radius, and lengths over the tip's."""
    count = propeller.blades
    axial = np.sin(ADVANCES_RAD)[:, None]
    turning = np.cos(ADVANCES_RAD)[:, None] * _RADII / REFERENCE_RADIUS
    chords = count * _chords(propeller, _RADII)
    widths = chords / (count * _RADII)
    sections = sections_of(section, boundary_layer, widths, is_thick=propeller.style == "sport")
    spinning = turning**2 / (turning**2 + axial**2)
    pitch_ratio = section.pitch_share * propeller.pitch_m / (2 * propeller.radius_m)
    setting_rad = np.arctan(pitch_ratio / (math.pi * _RADII)) + section.camber_rad
    setting_rad += section.wide_camber_rad * (propeller.style != "electric")
    setting_rad -= section.decambering_rad * boundary_layer

    def blade_forces(induced: Floats) -> tuple[Floats, Floats]:
        """Along the axis and against the turning, for each unit of radius and of ½ρ."""
        through = axial + induced
        inflow_rad = np.arctan2(through, turning)
        lift, drag = lift_and_drag(sections, setting_rad - inflow_rad, spinning)
        loading = (through**2 + turning**2) * chords
        sin, cos = np.sin(inflow_rad), np.cos(inflow_rad)
        return loading * (lift * cos - drag * sin), loading * (lift * sin + drag * cos)

    def momentum_thrust(induced: Floats) -> Floats:
        through = axial + induced
        if propeller.duct:  # the rise in pressure that drives the jet out of its nozzle
            jet = through / propeller.duct.exit_area
            rise: Floats = _DUCT_LOSS * jet * np.abs(jet) - axial * np.abs(axial)
            return math.tau * _RADII * rise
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
    if propeller.duct:  # its lip carries part of the thrust, and its hub has no blades
        through, is_bladed = axial + low, _RADII > _FAN_HUB
        thrust = (
            2 * math.tau * _RADII * np.abs(through) * (through / propeller.duct.exit_area - axial)
        )
        thrust, resistance = thrust * is_bladed, resistance * is_bladed
    rings = np.column_stack([thrust.sum(axis=1), (resistance * _RADII).sum(axis=1)])
    return rings * _RING_WIDTH / math.pi
