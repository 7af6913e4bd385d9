"""Firing: the rate, the spread, the recoil, and the mass that leaves."""

import math

from components.aircraft import AircraftRow
from components.base.jit.kernel import kernel, subroutine
from components.base.math.scalars import clamp
from components.base.math.vectors import Vec, across, cross, rotation, unit
from components.base.tables import Table
from components.structure.mass import PieceRow
from components.tables import Tables
from components.weapons.gun import MOST_LAG_STEPS, Gun, GunRow, RoundRow, TrailRow
from systems.packing.airframe import Airframe
from systems.physics.dynamics.bodies import reweigh
from systems.physics.dynamics.rigid_body import kick
from systems.physics.dynamics.sleep import wake
from systems.weapons.ballistics import life_s, prepare_round

_SIP = 2e-4  # of the aircraft's mass, which is fired before it is weighed again


def pack_guns(airframe: Airframe, step_s: float) -> None:
    packing = airframe.packing
    packing.extend(TrailRow, [TrailRow()] * (MOST_LAG_STEPS + 2))
    for part, gun in airframe.having(Gun):
        piece, flying_s = airframe.piece(part), life_s(gun.drag_m2_kg, gun.muzzle_m_s)
        loaded_kg = packing.rows(PieceRow)[piece].mass_kg
        spent_kg = gun.round_kg if gun.spent_kg is None else gun.spent_kg
        room = min(math.ceil(gun.rate_per_s * flying_s) + 2, gun.rounds)
        row = GunRow(
            piece=piece,
            muzzle_m=part.place(Vec(*gun.muzzle_m)),
            aim=part.axes @ gun.aim,
            is_live=gun.live,
            rate_per_s=gun.rate_per_s,
            muzzle_m_s=gun.muzzle_m_s,
            round_kg=gun.round_kg,
            drag_m2_kg=gun.drag_m2_kg,
            spread_rad=math.radians(gun.spread_deg),
            seed=part.index,
            capacity=gun.rounds,
            loaded_kg=loaded_kg,
            spent_kg=min(spent_kg, 0.9 * loaded_kg / gun.rounds) * gun.live,
            rounds=packing.extend(RoundRow, Table.blank(RoundRow, room)),
            life_steps=round(flying_s / step_s),
        )
        packing.add(row)


@kernel
def is_firing(tables: Tables, aircraft: AircraftRow, gun: GunRow) -> bool:
    is_aboard = tables.pieces[gun.piece].body == aircraft.pieces.start
    return (
        aircraft.controls.fire > 0.5
        and is_aboard
        and gun.fired < gun.capacity
        and not aircraft.is_frozen
    )


@subroutine
def fire_guns(tables: Tables, aircraft: AircraftRow) -> None:
    body = tables.bodies[aircraft.pieces.start]
    for gun in tables.guns[aircraft.guns]:
        gun.cycling_s = max(gun.cycling_s, 0.0) - tables.step_s
        if gun.cycling_s < 0.0 and is_firing(tables, aircraft, gun):
            _fire(tables, aircraft, gun)
            piece, left_kg = tables.pieces[gun.piece], gun.loaded_kg - gun.fired * gun.spent_kg
            if gun.is_live and (
                piece.mass_kg - left_kg > _SIP * body.mass_kg or gun.fired == gun.capacity
            ):
                piece.mass_kg = left_kg
                reweigh(tables, aircraft)


@kernel
def _fire(tables: Tables, aircraft: AircraftRow, gun: GunRow) -> None:
    """At the end of a step, so that the round's first is the next."""
    body, ring = tables.bodies[aircraft.pieces.start], tables.rounds[gun.rounds]
    position_m, attitude, velocity_m_s, rate_rad_s = body.motion
    arm_m, to_world = gun.muzzle_m - body.cg_m, rotation(attitude)
    scatter = across(_scatter(gun.seed, tables.step), gun.aim) * gun.spread_rad
    muzzle_m_s = unit(gun.aim + scatter) * gun.muzzle_m_s
    shot = ring[gun.fired % len(ring)]
    shot.origin_m, shot.fired_step = position_m + to_world @ arm_m, tables.step + 1
    shot.velocity_m_s = velocity_m_s + to_world @ (cross(rate_rad_s, arm_m) + muzzle_m_s)
    shot.is_flying = True
    prepare_round(tables, gun, shot)
    gun.fired, gun.busy_until = gun.fired + 1, shot.fired_step + gun.life_steps + 1
    gun.cycling_s += 1.0 / gun.rate_per_s
    lag_steps = clamp(aircraft.controls.fire - 1.0, 0.0, MOST_LAG_STEPS)
    tables.gunneries[aircraft.slot].lag_steps = int(lag_steps)
    if gun.is_live:
        wake(tables, body)
        kick(body, arm_m, muzzle_m_s * -gun.round_kg)


@kernel
def _scatter(seed: int, step: int) -> Vec:
    """It depends on the gun and the step alone, so a burst needs no more to describe it."""
    key = 3 * (step * 1009 + seed)
    return Vec(_deviate(key), _deviate(key + 1), _deviate(key + 2))


@kernel
def _deviate(key: int) -> float:
    """Nearly normal: the sum of three bytes of a hash, which is Thomas Mueller's for 32 bits."""
    bits = key & 0xFFFFFFFF
    for _ in range(2):
        bits = ((bits >> 16) ^ bits) * 0x45D9F3B & 0xFFFFFFFF
    bits ^= bits >> 16
    return ((bits & 255) + (bits >> 8 & 255) + (bits >> 16 & 255) - 382.5) / 128.0
