"""How far each strip's flow has separated. It lags the angle of attack, and remembers."""

from components.aero.airfoil import Stall
from components.aero.strip import GroupRow, StripRow
from components.aircraft import AircraftRow
from components.base.jit.kernel import kernel
from components.base.jit.stage import system
from components.base.lanes import abreast_on, any_of, pick
from components.base.math.scalars import clamp, lerp, settled_share, smoothstep
from components.structure.body import BodyRow
from components.tables import Tables
from systems.physics.dynamics.airflow import Airflow, flow_at
from systems.physics.wings.lifting_line import feel_stall, spread_flaps
from systems.physics.wings.polars import attached_section
from systems.physics.wings.vortex import LEAST_SWEEP_RAD, steady_vortex

STILL_M_S = 0.01  # air that is slower than this has no angle of attack
_LAG_CHORDS = 2.0  # an estimate: the travel in which separation follows the angle
_SPREADING = 0.5  # an estimate: the share of its hysteresis that comes from its neighbours
_CREEP = 0.15  # the share that separates from the trailing edge, before the burst


@system(StripRow)
def separate(
    tables: Tables, aircraft: AircraftRow, body: BodyRow, airflow: Airflow, step_s: float
) -> None:
    for group in aircraft[GroupRow]:
        strips = tables[StripRow][group.strips]
        for place in abreast_on(strips, body.index):
            spread_flaps(tables, group, place)
            feel_stall(tables, group, place)
        for place in abreast_on(strips, body.index):
            strip = strips[place]
            # Flow along the span has no angle of attack, so only that across it counts.
            travel_m = step_s * max(strip.speed_m_s - STILL_M_S, 0.0)
            share = settled_share(travel_m / (_LAG_CHORDS * strip.chord_m))
            if any_of(strip, strip.edge.sweep_rad > 0.5 * LEAST_SWEEP_RAD):
                flow_m_s = flow_at(airflow, strip.centre_m - body.cg_m) + strip.breeze_m_s
                strip.vortex = _toward(strip.vortex, steady_vortex(strip, flow_m_s), share)
            is_near = (strip.alpha_rad > strip.stall.high) | (strip.alpha_rad < strip.stall.low)
            if any_of(strip, is_near | (strip.contagion > 0.0) | (strip.attachment < 1.0)):
                strip.separation = _toward(strip.separation, _steady_separation(strip), share)
            strip.shortfall_rad = _shortfall_rad(tables, strip)


@kernel
def _shortfall_rad(tables: Tables, strip: StripRow) -> float:
    """The lifting line takes lift as a straight line. Less lift than that makes less downwash."""
    unstalled_rad = clamp(strip.alpha_rad, strip.stall.low, strip.stall.high)
    lift = attached_section(tables, strip, unstalled_rad).lift
    short_rad = unstalled_rad - strip.zero_lift_rad - lift / strip.lift_slope_per_rad
    return short_rad * strip.downwash_share * strip.attachment


@kernel
def _toward(value: float, steady: float, share: float) -> float:
    change = steady - value
    return value + change * pick(abs(change) > 1e-9, share, 1.0)


@kernel
def _steady_separation(strip: StripRow) -> float:
    """A stall brings its neighbours' nearer, and its own. So it spreads at once, and lingers."""
    early_rad = strip.stall.hysteresis * lerp(strip.separation, strip.contagion, _SPREADING)
    # A tip's downwash no longer shelters it once the wing beside it has stalled.
    exposed_rad = (strip.alpha_rad - strip.zero_lift_rad) * strip.shelter * strip.contagion
    separated = _separated(strip.stall, strip.alpha_rad + exposed_rad, early_rad)
    return max(separated * (1.0 - strip.vortex), 1.0 - strip.attachment)


@kernel
def past_burst_rad(stall: Stall, alpha_rad: float) -> float:
    """On whichever side is nearer; negative before it."""
    return max(alpha_rad - stall.high_burst, stall.low_burst - alpha_rad)


@kernel
def _separated(stall: Stall, alpha_rad: float, early_rad: float) -> float:
    creep = max(
        (alpha_rad - stall.high) / (stall.high_burst + stall.width - stall.high),
        (alpha_rad - stall.low) / (stall.low_burst - stall.width - stall.low),
    )
    burst = smoothstep(0.0, 1.0, (past_burst_rad(stall, alpha_rad) + early_rad) / stall.width)
    return burst + (1.0 - burst) * _CREEP * clamp(creep, 0.0, 1.0)
