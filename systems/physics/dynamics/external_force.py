"""The hook for outside forces, and a bungee that uses it."""

from components.aircraft import AircraftRow
from components.base.jit.stage import system
from components.base.math.vectors import NO_LOAD, ZERO, dot, force_at, norm, rotation, transpose
from components.contact import Stuff
from components.control.channels import ReceiverRow
from components.flight.event import EventKind
from components.flight.external_force import ExternalForceRow
from components.structure.body import BodyRow
from components.tables import Tables
from systems.physics.dynamics.airflow import Airflow
from systems.physics.dynamics.events import emit_event

_SLIPPING = 0.3  # the ring slips off once the line pulls this much aft, or straight down


@system()
def pull_on_hook(tables: Tables, aircraft: AircraftRow, step_s: float) -> None:
    pull, body = aircraft[ExternalForceRow], tables.bodies[aircraft.pieces.start]
    pull.load = NO_LOAD
    if pull.stiffness_n_m == 0.0 and pull.force_n == ZERO:
        return
    to_world, arm_m = rotation(body.motion.attitude), pull.hook_m - body.cg_m
    if pull.stiffness_n_m > 0.0:
        line_m = pull.stake_m - body.motion.position_m - to_world @ arm_m
        stretch_m, along = norm(line_m) - pull.slack_m, line_m / norm(line_m)
        pull.force_n = along * (pull.stiffness_n_m * stretch_m)
        is_behind = dot(along, transpose(to_world).x) < -_SLIPPING or along.z > 0.97
        if not stretch_m > 0.0 or is_behind or aircraft[ReceiverRow].channels.drop > 0.5:
            pull.stiffness_n_m, pull.force_n = 0.0, ZERO
            emit_event(tables, EventKind.UNHOOK, body.index, body, ZERO, Stuff.AIR)
    pull.load = force_at(arm_m, transpose(to_world) @ pull.force_n)


@system()
def load_hook(tables: Tables, aircraft: AircraftRow, body: BodyRow, airflow: Airflow) -> None:
    if body.index == aircraft.pieces.start:
        tables.pieces[body.index].load += aircraft[ExternalForceRow].load
