"""Propellers that touch something. Slow blades are only stopped; fast ones break."""

from components.aircraft import AircraftRow
from components.base.jit.kernel import kernel, subroutine
from components.base.math.vectors import rotation
from components.contact import Stuff
from components.flight.arrival import ArrivalRow
from components.flight.event import EventKind
from components.propulsion.propeller import RotorRow
from components.tables import Tables
from systems.physics.dynamics.events import emit_event

# Estimates of what a plastic blade survives.
_TIP_M_S = 45.0
_BLOW_M_S = 4.0


@kernel
def free_propellers(tables: Tables, aircraft: AircraftRow) -> None:
    for rotor in aircraft[RotorRow]:
        if not tables.bodies[tables.pieces[rotor.piece].body].is_asleep:
            rotor.is_jammed = False


@kernel
def touch_propeller(tables: Tables, index: int, blow_m_s: float) -> None:
    """Nothing comes of it until `strike_propellers`, since the step may yet be taken again."""
    rotor = tables[RotorRow][index]
    rotor.blow_m_s = max(rotor.blow_m_s, blow_m_s) if rotor.is_touched else blow_m_s
    rotor.is_touched = True


@kernel
def forget_touches(aircraft: AircraftRow) -> None:
    for rotor in aircraft[RotorRow]:
        rotor.is_touched = False


@kernel
def strike_propellers(tables: Tables, aircraft: AircraftRow) -> None:
    for rotor in aircraft[RotorRow]:
        if rotor.is_touched and not rotor.is_broken:
            _strike(tables, aircraft, rotor)
    forget_touches(aircraft)


@subroutine
def _strike(tables: Tables, aircraft: AircraftRow, rotor: RotorRow) -> None:
    rotor.is_jammed = True
    is_too_hard = rotor.speed_rad_s * rotor.disc.radius_m > _TIP_M_S
    is_too_hard |= rotor.blow_m_s > _BLOW_M_S and rotor.disc.opening_rad_s == 0.0
    if is_too_hard and tables.has_damage:
        body = tables.bodies[tables.pieces[rotor.piece].body]
        rotor.is_broken = aircraft[ArrivalRow].has_struck = True
        arm_m = rotation(body.start.attitude) @ (rotor.centre_m - body.cg_m)
        emit_event(tables, EventKind.STRIKE, rotor.piece, body, arm_m, Stuff.AIR)
