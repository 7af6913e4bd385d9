"""The step: everything that decides a flight, in order, in compiled code."""

from components.aircraft import AircraftRow
from components.base.jit.entry import entry
from components.base.jit.kernel import kernel, subroutine
from components.base.math.scalars import GRAVITY_M_S2
from components.base.math.vectors import NO_LOAD, NULL, ZERO, Wrench, norm
from components.base.tables import Span, Table, has_rows
from components.control.channels import ControlRow
from components.flight.level_of_detail import LevelOfDetailRow
from components.structure.body import BodyRow
from components.tables import Tables
from systems.contact.detection.propeller_strikes import free_propellers
from systems.contact.solver.arrivals import track_arrival
from systems.contact.solver.collisions import collide_bodies, collide_with_world
from systems.control.actuators.servos import move_servos, receive
from systems.control.controllers.flight_controller import control_flight
from systems.control.controllers.fly_by_wire import fly_by_wire
from systems.control.pilots.autopilot import pilot_automatically
from systems.physics.aero.lifting_line import resolve_wings, shed_wakes
from systems.physics.aero.slipstream import blow_on_strips
from systems.physics.aero.strip_loads import prepare_strips
from systems.physics.dynamics.airflow import airflow_of, sample_air, sample_wind
from systems.physics.dynamics.bodies import regroup
from systems.physics.dynamics.external_force import pull_on_hook
from systems.physics.dynamics.sleep import wake_if_driven
from systems.physics.lod.linear_model import fly_linear_model
from systems.physics.lod.switching import REVIEW_STEPS, alert, flew_linear_model, is_due, review
from systems.physics.propulsion.batteries import drain_batteries
from systems.physics.propulsion.engines import fire_engines
from systems.physics.propulsion.fuel import burn_fuel
from systems.physics.propulsion.governors import govern
from systems.physics.propulsion.motors import supply_motors
from systems.physics.propulsion.rotors import turn_rotors
from systems.physics.propulsion.tilts import aim_rotors
from systems.physics.propulsion.turbofans import run_turbofans
from systems.stepping.faults import freeze, has_run_away
from systems.stepping.integrate import air_load, integrate
from systems.stepping.level_of_detail import bridge
from systems.structure.joint_loads import most_loaded_joint
from systems.weapons.ballistics import prepare_round
from systems.weapons.guns import fire_guns
from systems.weapons.hits import leave_trail, sweep_rounds
from systems.weapons.stores import drop_stores

STEP_S = 1 / 120
PHYSICS_VERSION = 1
"""Goes up with each release whose flights differ, so that older recordings aren't called wrong."""


@kernel
def step(tables: Tables, pilots: Table[ControlRow]) -> None:
    fleet = tables.aircraft[tables.active]
    for aircraft, pilot in zip(fleet, pilots):
        if aircraft.is_frozen:
            continue
        receive(aircraft, pilot_automatically(tables, aircraft, pilot.channels))
        if has_rows(aircraft.computers):
            fly_by_wire(tables, aircraft)
        _actuate(tables, aircraft, tables.step_s)
        pull_on_hook(tables, aircraft)
        if not tables.cheaps[aircraft.slot].is_on:
            _power(tables, aircraft, tables.step_s)
            wake_if_driven(tables, aircraft)
        for body in tables.bodies[aircraft.pieces]:
            if body.is_used:
                _fly(tables, aircraft, body)

    # Contact comes after all have flown, and the ground has the last word.
    collide_bodies(tables)
    for aircraft in fleet:
        if aircraft.is_frozen:
            continue
        free_propellers(tables, aircraft)
        for body in tables.bodies[aircraft.pieces]:
            if body.is_used and not (body.is_asleep or flew_linear_model(tables, body)):
                collide_with_world(tables, aircraft, body)
            if body.is_used and has_run_away(body):
                freeze(tables, aircraft, body)
        track_arrival(tables, aircraft)
        _keep_up(tables, aircraft, tables.cheaps[aircraft.slot])
    if len(tables.guns):
        _shoot(tables, fleet)
    tables.step += 1


@kernel
def _shoot(tables: Tables, fleet: Table[AircraftRow]) -> None:
    for aircraft in fleet:
        leave_trail(tables, aircraft)
    for aircraft in fleet:
        sweep_rounds(tables, aircraft)
        fire_guns(tables, aircraft)


@kernel
def _fly(tables: Tables, aircraft: AircraftRow, body: BodyRow) -> None:
    body.start, lod = body.motion, tables.cheaps[aircraft.slot]
    is_flown = body.index == aircraft.pieces.start
    if is_flown and lod.is_on:
        fly_linear_model(tables, aircraft, lod, body)
    elif not body.is_asleep:
        sample_air(tables, body)
        sample_wind(tables, body)
        _follow_air(tables, aircraft, body, tables.step_s)
        if is_flown and lod.bridging > 0.0:
            bridge(tables, aircraft, lod, body)
        integrate(tables, aircraft, body)


@kernel
def _keep_up(tables: Tables, aircraft: AircraftRow, lod: LevelOfDetailRow) -> None:
    """What it uses up and lets go of, and which model flies it next."""
    body = tables.bodies[aircraft.pieces.start]
    elapsed_s = 0.0 if flew_linear_model(tables, body) else tables.step_s
    if is_due(tables, aircraft, lod):
        if flew_linear_model(tables, body):
            elapsed_s = REVIEW_STEPS * tables.step_s
            _ask_full_model(tables, aircraft, body, elapsed_s)
            body.load_g = lod.load.force_n / (body.mass_kg * GRAVITY_M_S2)
        review(tables, aircraft, lod, body)
    if elapsed_s > 0.0:
        drain_batteries(tables, aircraft, elapsed_s)
        if has_rows(aircraft.tanks):
            burn_fuel(tables, aircraft, elapsed_s)
    if has_rows(aircraft.stores):
        drop_stores(tables, aircraft)
    if aircraft.is_reshaped:
        alert(lod)
        resolve_wings(tables, aircraft)


@subroutine
def _ask_full_model(tables: Tables, aircraft: AircraftRow, body: BodyRow, step_s: float) -> Wrench:
    """One long step of all that lags, with the body held in its motion and its wind."""
    sample_air(tables, body)
    body.wind_gradient = NULL
    _power(tables, aircraft, step_s)
    _follow_air(tables, aircraft, body, step_s)
    for piece in tables.pieces[aircraft.pieces]:
        piece.contact = NO_LOAD
    load = air_load(tables, aircraft, body, airflow_of(body, body.motion))
    most_loaded_joint(tables, aircraft, body)
    return load


@kernel
def _actuate(tables: Tables, aircraft: AircraftRow, step_s: float) -> None:
    for controller in tables.controllers[aircraft.controllers]:
        control_flight(tables, aircraft, controller, step_s)
    move_servos(tables, aircraft, step_s)
    aim_rotors(tables, aircraft)


@subroutine
def _power(tables: Tables, aircraft: AircraftRow, step_s: float) -> None:
    supply_motors(tables, aircraft)
    fire_engines(tables, aircraft)
    if has_rows(aircraft.turbofans):
        run_turbofans(tables, aircraft, step_s)


@subroutine
def _follow_air(tables: Tables, aircraft: AircraftRow, body: BodyRow, step_s: float) -> None:
    """Advance what lags behind the body's motion, each from what is upstream of it."""
    airflow = airflow_of(body, body.motion)
    if has_rows(aircraft.governors):
        govern(tables, aircraft, body, airflow, step_s)
    turn_rotors(tables, aircraft, body, airflow, step_s)
    blow_on_strips(tables, aircraft, body)
    shed_wakes(tables, aircraft, body, norm(airflow.velocity_m_s), step_s)
    prepare_strips(tables, aircraft, body, airflow, step_s)


@entry
def run(tables: Tables, controls: Table[ControlRow]) -> int:
    """Take a step for each aircraft's worth of rows, but stop after an event. Returns how many."""
    count, taken = tables.active.stop - tables.active.start, 0
    tables.event_count = 0
    while taken * count < len(controls) and tables.event_count == 0:
        step(tables, controls[Span(taken * count, (taken + 1) * count)])
        taken += 1
    return taken


@entry
def rebuild(tables: Tables) -> None:
    """Work out everything that follows from the state, after packing or restoring."""
    for aircraft in tables.aircraft:
        regroup(tables, aircraft)
        aim_rotors(tables, aircraft)
        resolve_wings(tables, aircraft)
        for gun in tables.guns[aircraft.guns]:
            for shot in tables.rounds[gun.rounds]:
                prepare_round(tables, gun, shot)


@entry
def hold(tables: Tables, slot: int, pilot: ControlRow, step_s: float, passes: int) -> Wrench:
    """The air's load on an aircraft held in its motion through calm air, as in a wind tunnel.

    Servos, rotors, wakes and separation take `passes` steps of `step_s`; long ones settle them.
    """
    aircraft = tables.aircraft[slot]
    body = tables.bodies[aircraft.pieces.start]
    body.wind_m_s = ZERO
    load = aircraft.outside = NO_LOAD
    aim_rotors(tables, aircraft)
    for controller in tables.controllers[aircraft.controllers]:
        controller.is_direct = True
    for _ in range(passes):
        receive(aircraft, pilot.channels)
        _actuate(tables, aircraft, step_s)
        load = _ask_full_model(tables, aircraft, body, step_s)
    for controller in tables.controllers[aircraft.controllers]:
        controller.is_direct = False
    return load
