"""Lets go of stores, each of which becomes a body of its own."""

from components.aircraft import AircraftRow
from components.base.jit.kernel import kernel
from components.base.jit.stage import system
from components.base.math.vectors import DOWN, ZERO, unit
from components.contact import Stuff
from components.control.channels import ReceiverRow
from components.flight.event import EventKind
from components.structure.joint import JointRow
from components.tables import Tables
from components.weapons.store import Store, StoreRow
from systems.packing.airframe import Airframe, packer
from systems.physics.dynamics.bodies import reshape
from systems.physics.dynamics.events import emit_event
from systems.physics.dynamics.rigid_body import kick, mobility_per_kg
from systems.physics.dynamics.sleep import wake


@packer(StoreRow)
def pack_stores(airframe: Airframe) -> None:
    for part, store in sorted(airframe.having(Store), key=lambda pair: pair[1].order):
        if part.parents:
            eject_m_s = part.axes @ DOWN * store.eject_m_s
            row = StoreRow(piece=airframe.piece(part), order=store.order, eject_m_s=eject_m_s)
            airframe.add(row)


@system(StoreRow)
def drop_stores(tables: Tables, aircraft: AircraftRow, step_s: float) -> None:
    is_pressed, order = aircraft[ReceiverRow].channels.drop > 0.5, 0
    for store in aircraft[StoreRow]:
        is_aboard = tables.pieces[store.piece].body == aircraft.pieces.start
        if is_pressed and not store.is_pressed and is_aboard and order in (0, store.order):
            order = store.order
            _release(tables, aircraft, store)
        store.is_pressed = is_pressed


@kernel
def _release(tables: Tables, aircraft: AircraftRow, store: StoreRow) -> None:
    carrier, dropped = tables.bodies[aircraft.pieces.start], tables.bodies[store.piece]
    wake(tables, carrier)
    for joint in aircraft[JointRow]:
        joint.is_broken |= joint.outer == store.piece
    store.is_released = True
    emit_event(tables, EventKind.RELEASE, store.piece, carrier, ZERO, Stuff.AIR)
    reshape(tables, aircraft, carrier)
    arm_m = dropped.cg_m - carrier.cg_m
    mobility = 1.0 / dropped.mass_kg + mobility_per_kg(carrier, arm_m, unit(store.eject_m_s))
    kick(dropped, ZERO, store.eject_m_s / mobility)
    kick(carrier, arm_m, -store.eject_m_s / mobility)
