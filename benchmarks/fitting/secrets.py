"""The trainer, altered as a builder might alter it, with the truth of each value."""

import numpy as np

from aircraft.bundle import Bundle
from aircraft.edits.values import Json, change_value
from aircraft.spawn import load_bundle
from aircraft.value_paths import json_of
from engine.lab.fit.adjustable import Adjustable
from engine.lab.fit.findings import Finding

_SPEED_M_S = 12.0
_CHORD_M = 0.22
# Each path, with the least and the most factor on it.
_FACTORS = {
    "battery.position_m.x": (0.5, 1.9),
    "wing.mass.kg": (0.8, 1.4),
    "fuselage.hull.skin_friction": (0.5, 4.0),
    "wing.controls[0].travel_deg": (0.6, 1.4),
    "tailplane.controls[0].travel_deg": (0.6, 1.3),
    "fin.controls[0].travel_deg": (0.6, 1.3),
    "wing.controls[0].servo.seconds_per_60_deg": (1.0, 4.0),
    "motor.motor.kv": (0.8, 1.2),
}


def altered_trainer(seed: int) -> Json:
    """About half of those values are changed. It weighs what it did, since a builder can weigh."""
    random, trainer = np.random.default_rng(seed), load_bundle("trainer")
    source = json_of(trainer)
    for path, (least, most) in _FACTORS.items():
        factor = random.uniform(least, most)
        if random.random() < 0.5:
            source = change_value(source, path, lambda old, by=factor: old * by)  # type: ignore[misc]
    total_kg = sum(each.mass_kg * (2 if each.mirror else 1) for each in trainer.entities)
    return source | {"balance": {"total_kg": total_kg}}


def truths(source: Json) -> dict[str, float]:
    values = Adjustable(Bundle.parse(source, "secret"), 150, _SPEED_M_S, set()).values
    return {value.name: value.before for value in values}


def miss(finding: Finding, figure: float, truth: float) -> float:
    """As a share of the truth, or for the balance, of a quarter of the chord."""
    scale = _CHORD_M / 4 if finding.unit == "m" else truth
    return abs((figure - truth) / scale)
