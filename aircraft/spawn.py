"""Loading a bundle, and turning it into entities of the current esper world."""

from pathlib import Path

import esper
import numpy as np

from aircraft.assembly import Placed, assemble, named
from aircraft.bundle import Balance, Bundle
from aircraft.registry import AIRCRAFT
from components.aircraft import Aircraft
from components.base.errors import InputError
from components.base.math.vectors import norm
from components.propulsion.battery import Battery
from components.propulsion.motor import Motor
from components.propulsion.tank import Tank
from components.structure.mass import Mass
from systems.packing.solids import centre_of_mass_m


def load_bundle(name_or_path: str | Path) -> Bundle:
    path = AIRCRAFT.find(name_or_path)
    bundle = Bundle.read(path)
    try:
        check_assembly(bundle)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    return bundle


def check_assembly(bundle: Bundle) -> None:
    """Refuses what only putting it together shows, such as a balance that is out of reach."""
    masses_of_kg(assemble(bundle, slot=0), bundle.balance)


def spawn_aircraft(bundle: Bundle, slot: int) -> None:
    parts = assemble(bundle, slot)
    esper.create_entity(Aircraft(slot, bundle.name))
    for placed, mass_kg in zip(parts, masses_of_kg(parts, bundle.balance)):
        entity = esper.create_entity(placed.part, *placed.entity.components())
        mass = placed.entity.get(Mass) or Mass(kg=0)
        esper.add_component(entity, _scaled(mass, mass_kg))
        if placed.panel:
            esper.add_component(entity, placed.panel)
        if motor := placed.entity.get(Motor):
            esper.add_component(entity, _wired(placed, motor, parts))


def loaded_kg(bundle: Bundle) -> float:
    """With its fuel."""
    parts = assemble(bundle, slot=0)
    fuel_kg = sum(tank.fuel_kg for placed in parts if (tank := placed.entity.get(Tank)))
    return sum(masses_of_kg(parts, bundle.balance)) + fuel_kg


def _scaled(mass: Mass, kg: float) -> Mass:
    inertia = mass.inertia_kg_m2
    if inertia and mass.kg:
        x, y, z = (moment * (kg / mass.kg) for moment in inertia)
        inertia = (x, y, z)
    return mass.model_copy(update={"kg": kg, "inertia_kg_m2": inertia})


def _wired(placed: Placed, motor: Motor, parts: list[Placed]) -> Motor:
    """The motor with the name of the one part that feeds it."""
    packs = (
        named(motor.battery, parts)
        if motor.battery
        else [p for p in parts if p.entity.get(Battery)]
    )
    pack = min(packs, key=lambda other: norm(other.part.origin_m - placed.part.origin_m))
    return motor.model_copy(update={"battery": pack.part.name})


def masses_of_kg(parts: list[Placed], balance: Balance | None) -> list[float]:
    """Each part's mass, changed as little as it takes to agree with the model as weighed."""
    masses_kg = np.array([placed.entity.mass_kg for placed in parts])
    if balance and balance.total_kg:
        masses_kg *= balance.total_kg / masses_kg.sum()
    if balance and balance.cg_x_m is not None:
        x_m = np.array([centre_of_mass_m(p.part, p.panel).x for p in parts])
        cg_x_m = np.average(x_m, weights=masses_kg)
        shift_m = balance.cg_x_m - cg_x_m
        spread_m2 = np.average((x_m - cg_x_m) ** 2, weights=masses_kg)
        # The least-squares change tilts the masses in proportion to their distance from the CG.
        factors = 1 + (x_m - cg_x_m) * shift_m / max(spread_m2, 1e-12)
        if factors[masses_kg > 0].min() < 0.1 or (spread_m2 < 1e-12 and abs(shift_m) > 1e-9):
            raise InputError(
                f"key 'balance.cg_x_m': the parts balance at {cg_x_m:.3f} m, too far from "
                f"{balance.cg_x_m:.3f} m to adjust. Check the datum, or move the battery."
            )
        masses_kg *= factors
    return [float(kg) for kg in masses_kg]
