"""Tanks, and the mass that leaves them."""

from components.aircraft import AircraftRow
from components.base.jit.kernel import kernel
from components.base.jit.stage import system
from components.propulsion.tank import Tank, TankRow
from components.structure.mass import PieceRow
from components.tables import Tables
from components.weapons.store import Store
from systems.packing.airframe import Airframe, packer
from systems.physics.dynamics.bodies import reweigh
from systems.physics.propulsion.fuel_gauge import fuel_flow_kg_s, is_aboard

_SIP = 2e-5  # of the aircraft's mass, which is burnt before it is weighed again


@packer(TankRow, adds_mass=True)
def pack_tanks(airframe: Airframe) -> None:
    """A wing holds its fuel in its root section."""
    for part, tank in airframe.having(Tank):
        piece = airframe.rows(PieceRow)[airframe.piece(part)]
        row = TankRow(
            piece=airframe.piece(part),
            dry_kg=piece.mass_kg,
            full_kg=tank.fuel_kg,
            fuel_kg=tank.fuel_kg,
            is_store=airframe.get(part, Store) is not None,
        )
        airframe.add(row)
        piece.mass_kg += tank.fuel_kg


@system(TankRow)
def burn_fuel(tables: Tables, aircraft: AircraftRow, step_s: float) -> None:
    """Tanks that can be dropped are emptied first."""
    wanted_kg = fuel_flow_kg_s(tables, aircraft) * step_s
    for is_store in (True, False):
        wanted_kg = _draw(tables, aircraft, is_store, wanted_kg)
    body, tanks = tables.bodies[aircraft.pieces.start], aircraft[TankRow]
    unweighed_kg = 0.0
    for tank in tanks:
        if is_aboard(tables, aircraft, tank):
            unweighed_kg += tables.pieces[tank.piece].mass_kg - (tank.dry_kg + tank.fuel_kg)
    if unweighed_kg > _SIP * body.mass_kg:
        for tank in tanks:
            if is_aboard(tables, aircraft, tank):
                tables.pieces[tank.piece].mass_kg = tank.dry_kg + tank.fuel_kg
        reweigh(tables, aircraft)


@kernel
def _draw(tables: Tables, aircraft: AircraftRow, is_store: bool, wanted_kg: float) -> float:
    """The same share of each tank of one kind. Returns what they could not give."""
    tanks, held_kg = aircraft[TankRow], 0.0
    for tank in tanks:
        if tank.is_store == is_store and is_aboard(tables, aircraft, tank):
            held_kg += tank.fuel_kg
    kept = 1.0 - wanted_kg / held_kg if held_kg > wanted_kg else 0.0
    for tank in tanks:
        if tank.is_store == is_store and is_aboard(tables, aircraft, tank):
            tank.fuel_kg *= kept
    return max(wanted_kg - held_kg, 0.0)
