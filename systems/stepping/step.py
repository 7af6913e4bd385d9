"""The step, which runs the schedule's stages, and the other doors into compiled code."""

from components.aircraft import AircraftRow
from components.base.jit.entry import entry
from components.base.jit.kernel import kernel
from components.base.math.vectors import NO_LOAD, ZERO, Wrench
from components.base.tables import Span, Table
from components.control.channels import ControlRow, ReceiverRow
from components.flight.level_of_detail import LevelOfDetailRow
from components.flight.telemetry import ReadingRow
from components.structure.body import BodyRow
from components.tables import Tables
from systems.physics.lod.linear_model import fly_linear_model
from systems.schedule import (
    ACTUATE,
    COLLIDE_TOGETHER,
    COMMAND,
    CONSUME,
    JUDGE,
    OBEY,
    POWER,
    REBUILD,
    RELEASE,
    SENSE,
    SHOOT,
    TRAIL,
)
from systems.stepping.collide import collide_with_world
from systems.stepping.faults import stop_runaways
from systems.stepping.integrate import integrate, meet_air
from systems.stepping.level_of_detail import bridge, choose_detail, settle_full_model

PHYSICS_VERSION = 2
"""Goes up with each release whose flights differ, so that older recordings aren't called wrong."""


@kernel
def step(tables: Tables, pilots: Table[ControlRow], is_direct: bool) -> None:
    fleet, step_s = tables.aircraft[tables.active], tables.step_s
    for aircraft, pilot in zip(fleet, pilots):
        if not aircraft.is_frozen:
            aircraft[ReceiverRow].sticks = pilot.channels
            if is_direct:
                OBEY(tables, aircraft, step_s)
            else:
                COMMAND(tables, aircraft, step_s)
            ACTUATE(tables, aircraft, step_s)
            if not aircraft[LevelOfDetailRow].is_on:
                POWER(tables, aircraft, step_s)
            for body in aircraft[BodyRow]:
                if body.is_used:
                    _move(tables, aircraft, body)
    COLLIDE_TOGETHER(tables)
    for aircraft in fleet:
        if not aircraft.is_frozen:
            collide_with_world(tables, aircraft)
            stop_runaways(tables, aircraft)
            JUDGE(tables, aircraft, step_s)
            powered_s = choose_detail(tables, aircraft)
            if powered_s > 0.0:
                CONSUME(tables, aircraft, powered_s)
            RELEASE(tables, aircraft, step_s)
    TRAIL(tables)
    for aircraft in fleet:
        SHOOT(tables, aircraft)
    tables.step += 1


@kernel
def _move(tables: Tables, aircraft: AircraftRow, body: BodyRow) -> None:
    body.start, body.has_met_air, lod = body.motion, False, aircraft[LevelOfDetailRow]
    is_flown = body.index == aircraft.pieces.start
    if is_flown and lod.is_on:
        fly_linear_model(tables, aircraft, lod, body)
    elif not body.is_asleep:
        meet_air(tables, aircraft, body)
        if is_flown and lod.bridging > 0.0:
            bridge(tables, aircraft, lod, body)
        integrate(tables, aircraft, body, tables.step_s)


@entry
def run(tables: Tables, controls: Table[ControlRow], is_direct: bool) -> int:
    """Take a step for each aircraft's worth of rows, but stop after an event. Returns how many.

    If `is_direct`, no computer stands between the sticks and the controls.
    """
    count, taken = tables.active.stop - tables.active.start, 0
    tables.event_count = 0
    while taken * count < len(controls) and tables.event_count == 0:
        step(tables, controls[Span(taken * count, (taken + 1) * count)], is_direct)
        taken += 1
    return taken


@entry
def rebuild(tables: Tables) -> None:
    """Work out everything that follows from the state, after packing or restoring."""
    for aircraft in tables.aircraft:
        REBUILD(tables, aircraft)


@entry
def observe(tables: Tables) -> None:
    """Fills the tables that frames are copied from."""
    for aircraft in tables.aircraft:
        SENSE(tables, aircraft, aircraft[ReadingRow])


@entry
def hold(tables: Tables, slot: int, pilot: ControlRow, step_s: float, passes: int) -> Wrench:
    """The air's load on an aircraft held in its motion through calm air, as in a wind tunnel.

    Servos, rotors, wakes and separation take `passes` steps of `step_s`; long ones settle them.
    """
    aircraft = tables.aircraft[slot]
    body = tables.bodies[aircraft.pieces.start]
    body.wind_m_s, load = ZERO, NO_LOAD
    aircraft[ReceiverRow].sticks = pilot.channels
    for _ in range(passes):
        OBEY(tables, aircraft, step_s)
        ACTUATE(tables, aircraft, step_s)
        load = settle_full_model(tables, aircraft, body, step_s)
    return load
