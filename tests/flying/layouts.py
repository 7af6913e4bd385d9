"""Seeded single-engined aeroplanes with wheels, in the proportions that builders use."""

import random

from tests.support import rig


def builders_design(seed, spin="cw"):
    """Its wing is high, mid or low, and its third wheel at the nose or the tail, in turn."""
    pick = random.Random(seed).uniform
    size = pick(0.8, 1.5)  # every length is drawn for a model of 1.3 m, and then scaled

    def metres(*lengths):
        return [size * length for length in lengths]

    def part(name, place, kg, **more):
        on_hull = {"parent": "fuselage"} if name != "fuselage" else {}
        mass = {"kg": kg * size**3}
        return {"id": name, "position_m": metres(*place), "mass": mass} | on_hull | more

    def surface(span, root, taper, mix, **more):
        keys = dict(
            zip(("span_m", "root_chord_m", "tip_chord_m"), metres(span, root, root * taper))
        )
        return keys | {"controls": [{"mix": mix, "chord": 0.3}]} | more

    chord, nose, tail, depth = pick(0.2, 0.28), pick(0.2, 0.3), pick(0.72, 0.9), pick(0.1, 0.15)
    cg, rise, fin_span = -0.28 * chord, pick(-0.3, 0.3), pick(0.14, 0.26)
    loft = [{"at": 0, "width": 0.6, "height": 0.6}, {"at": 0.15}, {"at": 0.45}]
    loft += [{"at": 1, "width": 0.2, "height": 0.25, "drop": -rise}]
    hull = {"size_m": metres(nose + tail, 0.09, depth), "loft": loft}
    wing_z, dihedral_deg = ((-0.45, pick(1, 5)), (0, pick(0, 2)), (0.4, pick(3, 6)))[seed % 3]
    wing = surface(pick(0.58, 0.75), chord, pick(0.65, 1), {"roll": -1}, dihedral_deg=dihedral_deg)
    wing["airfoil"] = ("clark-y", "naca0012", "naca2412")[seed % 3]
    fin = surface(
        fin_span, pick(0.16, 0.2), 0.6, {"yaw": 1}, dihedral_deg=90, sweep_deg=pick(5, 30)
    )
    tailplane = surface(pick(0.22, 0.27), 0.15, 0.8, {"pitch": -1})
    inches = pick(10, 12) * size
    propeller = {"diameter_in": inches, "pitch_in": inches * pick(0.45, 0.7), "spin": spin}
    motor = {"kv": 950 / size**1.5, "resistance_ohm": 0.07 / size}
    motor_place = (nose + 0.02, 0, pick(-0.01, 0.01))
    tilt = {"rotation_deg": [0, -pick(0, 3), 0]}

    def wheel(name, x, y, z, radius, **keys):
        own = {"radius_m": radius * size} | keys
        return part(name, (x, y, z), 0.7 * radius, wheel=own, mirror=bool(y))

    if seed % 2:
        gear = [wheel("main-wheel", cg + pick(0.07, 0.11), 0.16, 0.19, 0.035)]
        gear += [wheel("tail-wheel", 0.03 - tail, 0, 0.04 - rise * depth, 0.014, steering_deg=25)]
    else:
        gear = [wheel("main-wheel", cg - pick(0.04, 0.07), 0.16, 0.19, 0.035)]
        gear += [wheel("nose-wheel", nose - 0.07, 0, 0.195, 0.035, steering_deg=20)]
    pack = {"cells": 3, "capacity_mah": 4000 * size**3}
    return rig(
        part("fuselage", ((nose - tail) / 2, 0, 0), 0.35, hull=hull),
        part("wing", (0, 0, wing_z * depth), 0.15, surface=wing, mirror=True),
        part("tailplane", (0.15 - tail, 0, -rise * depth), 0.02, surface=tailplane, mirror=True),
        part("fin", (0.18 - tail, 0, -rise * depth), 0.02, surface=fin),
        part("motor", motor_place, 0.15, motor=motor, propeller=propeller, **tilt),
        part("battery", (0.1, 0, 0), 0.4, battery=pack),
        *gear,
        balance={"cg_x_m": cg * size},
    )
