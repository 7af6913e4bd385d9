"""The step: everything that decides a flight, in order, in compiled code."""

from components.base.kernel import entry, kernel
from components.base.tables import Span, Table
from components.base.vectors import NULL, ZERO, Wrench, norm
from components.channels import ControlRow
from components.mass import BodyRow
from components.part import AircraftRow
from systems.contact.resolve import meet_ground
from systems.control.servos import move_servos, receive
from systems.physics.air import sample_air, sample_wind
from systems.physics.airflow import airflow_of
from systems.physics.batteries import drain_batteries
from systems.physics.bodies import regroup, resolve_wings
from systems.physics.engines import fire_engines
from systems.physics.integrate import air_load, fly_freely
from systems.physics.lifting_line import shed_wakes
from systems.physics.motors import supply_motors
from systems.physics.rotors import turn_rotors
from systems.physics.slipstream import blow_on_strips
from systems.physics.surfaces import prepare_strips
from systems.physics.tables import Tables

STEP_S = 1 / 120
PHYSICS_VERSION = 1
"""Goes up with each release whose flights differ, so that older recordings aren't called wrong."""


@kernel
def step_aircraft(tables: Tables, aircraft: AircraftRow, pilot: ControlRow) -> None:
    bodies = tables.bodies[aircraft.pieces]
    receive(aircraft, pilot.channels)
    move_servos(tables, aircraft, tables.step_s)
    supply_motors(tables, aircraft)
    fire_engines(tables, aircraft)
    drain_batteries(tables, aircraft)
    _wake_if_driven(tables, aircraft)

    for body in bodies:
        if body.is_used and not body.is_asleep:
            sample_air(tables, body)
            sample_wind(tables, body)
            _follow_air(tables, aircraft, body, tables.step_s)
            fly_freely(tables, aircraft, body)

    # After all have flown, because a break gives a body to a piece that has had its flight.
    has_broken = False
    for body in bodies:
        if body.is_used and not body.is_asleep:
            has_broken |= meet_ground(tables, aircraft, body)
    if has_broken:
        resolve_wings(tables, aircraft)


@kernel
def _follow_air(tables: Tables, aircraft: AircraftRow, body: BodyRow, step_s: float) -> None:
    """Advance what lags behind the body's motion, each from what is upstream of it."""
    airflow = airflow_of(body, body.motion)
    turn_rotors(tables, aircraft, body, airflow, step_s)
    blow_on_strips(tables, aircraft, body)
    shed_wakes(tables, aircraft, body, norm(airflow.velocity_m_s), step_s)
    prepare_strips(tables, aircraft, body, airflow, step_s)


@kernel
def _wake_if_driven(tables: Tables, aircraft: AircraftRow) -> None:
    flown = tables.bodies[aircraft.pieces.start]
    for rotor in tables.rotors[aircraft.rotors]:
        if rotor.is_driven and not rotor.is_jammed:
            flown.is_asleep, flown.still_s = False, 0.0


@entry
def run(tables: Tables, controls: Table[ControlRow]) -> None:
    """Take as many steps as `controls` has rows for each aircraft."""
    count = len(tables.aircraft)
    for first in range(0, len(controls), count):
        for aircraft, pilot in zip(tables.aircraft, controls[Span(first, first + count)]):
            step_aircraft(tables, aircraft, pilot)
        tables.step += 1


@entry
def rebuild(tables: Tables) -> None:
    """Work out everything that follows from the state, after packing or restoring."""
    for aircraft in tables.aircraft:
        regroup(tables, aircraft)
        resolve_wings(tables, aircraft)


@entry
def hold(tables: Tables, slot: int, pilot: ControlRow, step_s: float, passes: int) -> Wrench:
    """The air's load on an aircraft held in its motion through calm air, as in a wind tunnel.

    Servos, rotors, wakes and separation take `passes` steps of `step_s`; long ones settle them.
    """
    aircraft = tables.aircraft[slot]
    body = tables.bodies[aircraft.pieces.start]
    sample_air(tables, body)
    body.wind_m_s, body.wind_gradient = ZERO, NULL
    receive(aircraft, pilot.channels)
    load = Wrench(ZERO, ZERO)
    for _ in range(passes):
        move_servos(tables, aircraft, step_s)
        supply_motors(tables, aircraft)
        fire_engines(tables, aircraft)
        _follow_air(tables, aircraft, body, step_s)
        load = air_load(tables, aircraft, body, airflow_of(body, body.motion))
    return load
