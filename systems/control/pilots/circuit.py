"""A left-hand circuit from where the flight began, sized by the aircraft's speed and glide."""

import math
from typing import NamedTuple

from components.base.jit.kernel import kernel, subroutine
from components.base.math.scalars import GRAVITY_M_S2, clamp
from components.base.math.vectors import DOWN, cross, direction_of, dot
from components.control.autopilot import AutopilotRow, HandlingRow, Leg
from components.structure.body import BodyRow
from components.world.ground import Ground
from systems.control.controllers.steering import NavState, wrapped
from systems.world.ground import surface_m

APPROACH_MARGIN = 1.4  # over the stall speed
_TURNING_BANK_RAD = math.radians(28)
_CLEAR_OF_TREES_M = 22.0
_LOOKING_AHEAD_S = 12


class Aim(NamedTuple):
    """Where a guidance wants the aircraft to go."""

    turn_rad: float
    """From its track; to the right."""
    climb_m_s: float
    speed_m_s: float
    bank_limit_rad: float


@kernel
def turn_radius_m(speed_m_s: float) -> float:
    return (speed_m_s + 2.0) ** 2 / (GRAVITY_M_S2 * math.tan(_TURNING_BANK_RAD))


@kernel
def climb_for_m_s(below_m: float, nav: NavState) -> float:
    most_m_s = 0.2 * nav.speed_m_s
    return clamp(below_m * min(0.6, 2.0 / math.sqrt(nav.speed_m_s)), -0.75 * most_m_s, most_m_s)


@kernel
def _onto_line_rad(nav: NavState, course_rad: float, right_m: float, radius_m: float) -> float:
    """The turn onto a line that it is to the right of. A reversal is always made to the left."""
    turn_rad = wrapped(
        course_rad - math.atan(right_m / (0.5 * radius_m + 1.5 * nav.speed_m_s)) - nav.track_rad
    )
    return turn_rad - math.tau if turn_rad > 2.0 else turn_rad


@kernel
def _glide_slope(handling: HandlingRow) -> float:
    """Shallower than its glide if there is a throttle to close, and steeper if there is not."""
    return clamp(0.7 * handling.glide, 0.04, 0.1) if handling.thrust_m_s2 else 1.7 * handling.glide


@subroutine
def _over_terrain_m(ground: Ground, body: BodyRow) -> float:
    """Its height above the highest ground that it is about to cross."""
    least_m = math.inf
    for seconds in range(0, _LOOKING_AHEAD_S + 1, 3):
        soon_m = body.motion.position_m + body.motion.velocity_m_s * float(seconds)
        least_m = min(least_m, surface_m(ground, soon_m.x, soon_m.y) - body.motion.position_m.z)
    return least_m


@subroutine
def fly_circuit(
    ground: Ground,
    handling: HandlingRow,
    memory: AutopilotRow,
    body: BodyRow,
    nav: NavState,
    clearance_m: float,
) -> Aim:
    """`clearance_m` is the height of its gear."""
    ahead = direction_of(memory.runway_rad)
    cruise_m_s = min(handling.cruise_m_s, 1.8 * handling.stall_m_s) * nav.thinness
    approach_m_s = APPROACH_MARGIN * handling.stall_m_s * nav.thinness
    offset_m = body.motion.position_m - memory.home_m
    past_m = dot(offset_m, ahead) - max(3.0 * (approach_m_s - 16.0), -15.0)  # the aiming point
    right_m, above_m = dot(offset_m, cross(DOWN, ahead)), clearance_m - body.height_m - offset_m.z
    radius_m, slope = turn_radius_m(cruise_m_s), _glide_slope(handling)
    final_m = max(0.8 * _CLEAR_OF_TREES_M / slope, 22.0 * approach_m_s, 3.5 * radius_m)
    pattern_m = max(1.3 * _CLEAR_OF_TREES_M, slope * (final_m + radius_m))
    is_glider = handling.thrust_m_s2 == 0.0

    if memory.leg == Leg.CLIMB:
        if above_m > 0.7 * pattern_m or is_glider:
            memory.leg = Leg.DOWNWIND
        turn_rad = _onto_line_rad(nav, memory.runway_rad, right_m, radius_m)
        return Aim(turn_rad, 0.2 * nav.speed_m_s, cruise_m_s, clamp(0.15 * clearance_m, 0.05, 0.5))

    if memory.leg == Leg.DOWNWIND:
        turn_rad = _onto_line_rad(
            nav, memory.runway_rad + math.pi, -right_m - 2.0 * radius_m, radius_m
        )
        way_back_m = math.pi * radius_m - past_m
        is_due = (
            past_m < -2.0 * radius_m and above_m < slope * way_back_m
            if is_glider
            else past_m < -final_m
        )
        if is_due and abs(turn_rad) < 0.8:
            memory.leg = Leg.BASE
        terrain_m = 0.6 * pattern_m - _over_terrain_m(ground, body)
        below_m = (
            slope * (abs(past_m) + math.pi * radius_m + (4.0 * radius_m if past_m > 0.0 else 0.0))
            - above_m
        )
        below_m = below_m if is_glider else max(pattern_m - above_m, terrain_m)
        return Aim(turn_rad, climb_for_m_s(below_m, nav), cruise_m_s, 1.25 * _TURNING_BANK_RAD)

    turn_rad = _onto_line_rad(nav, memory.runway_rad, right_m, radius_m)
    left_m = radius_m * abs(wrapped(nav.track_rad - memory.runway_rad)) * (memory.leg == Leg.BASE)
    if memory.leg == Leg.BASE and left_m < 0.3 * radius_m:
        memory.leg = Leg.FINAL
    wanted_m = slope * (left_m - past_m)
    climb_m_s = climb_for_m_s(wanted_m - above_m, nav) - slope * nav.ground_m_s
    if not is_glider:
        climb_m_s = min(climb_m_s, climb_for_m_s(pattern_m - above_m, nav))
    if not is_glider and memory.leg == Leg.BASE:
        terrain_m = 0.2 * pattern_m - _over_terrain_m(ground, body)
        climb_m_s = max(climb_m_s, climb_for_m_s(terrain_m, nav))
    # The height that is left shrinks by a fixed share in each second, down to a gentle sink.
    flare_m_s = -0.2 - 0.004 * approach_m_s - clearance_m / (1.6 + 0.03 * approach_m_s)
    if (
        memory.leg == Leg.FINAL
        and flare_m_s > -slope * nav.ground_m_s
        and past_m > -8.0 * approach_m_s
    ):
        memory.leg = Leg.FLARE
    climb_m_s = flare_m_s if memory.leg == Leg.FLARE else max(climb_m_s, flare_m_s)
    speed_m_s = 0.5 * (cruise_m_s + approach_m_s) if memory.leg == Leg.BASE else approach_m_s
    bank_rad = clamp(0.6 * clearance_m / body.reach_m, 0.05, 1.25 * _TURNING_BANK_RAD)
    return Aim(turn_rad, climb_m_s, speed_m_s, bank_rad)
