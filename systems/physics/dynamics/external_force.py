"""The hook for outside forces, and a bungee that uses it."""

from components.aircraft import AircraftRow
from components.base.jit.kernel import kernel
from components.base.math.vectors import NO_LOAD, ZERO, dot, force_at, norm, rotation, transpose
from components.contact import Stuff
from components.flight.event import EventKind
from components.tables import Tables
from systems.physics.dynamics.events import emit_event

_SLIPPING = 0.3  # the ring slips off once the line pulls this much aft, or straight down


@kernel
def pull_on_hook(tables: Tables, aircraft: AircraftRow) -> None:
    outside, body = tables.outsides[aircraft.slot], tables.bodies[aircraft.pieces.start]
    aircraft.outside = NO_LOAD
    if outside.stiffness_n_m == 0.0 and outside.force_n == ZERO:
        return
    to_world, arm_m = rotation(body.motion.attitude), outside.hook_m - body.cg_m
    if outside.stiffness_n_m > 0.0:
        line_m = outside.stake_m - body.motion.position_m - to_world @ arm_m
        stretch_m, along = norm(line_m) - outside.slack_m, line_m / norm(line_m)
        outside.force_n = along * (outside.stiffness_n_m * stretch_m)
        is_behind = dot(along, transpose(to_world).x) < -_SLIPPING or along.z > 0.97
        if not stretch_m > 0.0 or is_behind or aircraft.controls.drop > 0.5:
            outside.stiffness_n_m, outside.force_n = 0.0, ZERO
            emit_event(tables, EventKind.UNHOOK, body.index, body, ZERO, Stuff.AIR)
    aircraft.outside = force_at(arm_m, transpose(to_world) @ outside.force_n)
