"""A piston engine's torque at full throttle. Speeds and torques are over the rated ones."""

import numpy as np

from components.base.tables import Floats
from components.propulsion.engine import Engine
from systems.physics.fitted import FITTED_TORQUE_DROOP, FITTED_TORQUE_PEAKS


def full_torque(engine: Engine, speeds: Floats) -> Floats:
    """Its own curve, if it has one, carried on past each end in the usual shape."""
    usual = _usual(engine.power_w, speeds)
    if not engine.curve:
        return usual
    own_speeds, own_torques = np.array(engine.curve).T
    inside = np.clip(speeds, own_speeds[0], own_speeds[-1])
    own, there = np.interp(inside, own_speeds, own_torques), _usual(engine.power_w, inside)
    # A share keeps it turning down to idle, and a difference lets it run out of breath.
    least = 1 - FITTED_TORQUE_DROOP
    slower = own * np.maximum(usual, least) / np.maximum(there, least)
    return np.where(speeds < inside, slower, own + usual - there)


def _usual(power_w: float, speeds: Floats) -> Floats:
    """Below its peak the cylinder fills badly. Above, it is a parabola along which the power is
    greatest at the rated speed. A large engine is rated nearer its peak than a model's is."""
    powers_w, peaks = np.array(FITTED_TORQUE_PEAKS).T
    peak = float(np.interp(np.log(power_w), np.log(powers_w), peaks))
    most = 1 + (1 - peak) / 2
    below = most * (1 - FITTED_TORQUE_DROOP * np.maximum(1 - speeds / peak, 0.0) ** 1.5)
    return np.where(speeds < peak, below, most - (speeds - peak) ** 2 / (2 * (1 - peak)))
