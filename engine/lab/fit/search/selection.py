"""Which stretches are fitted, and which are kept back to judge the fit."""

from dataclasses import dataclass

import numpy as np

from components.base.errors import InputError
from components.base.tables import Floats
from engine.lab.fit.evidence.stretches import Indices, Stretches
from engine.lab.fit.search.solver import Evidence

MOST_SECONDS = 200
"""That are fitted, of all the logs together. The liveliest are taken."""
LEAST_STRETCHES, LEAST_MANOEUVRES = 9, 4
LIVELY = 0.12
"""A manoeuvre moves a control by this share of its travel, within one stretch."""
_LEAST_OF_A_ROLE = 3


@dataclass(frozen=True)
class Selection:
    fitted: list[Evidence]
    held_out: list[Evidence]
    is_checked: bool
    """What is held out is another log. Otherwise each of the fitted logs gives some."""
    moved_roles: set[str]
    warnings: list[str]


def select(flights: list[Stretches], check: Stretches | None) -> Selection:
    """Of several logs, one that has too little is passed over."""
    faults = {each: fault for each in flights if (fault := _fault(each))}
    if len(faults) == len(flights):
        raise InputError(faults[flights[0]])
    if check is not None and len(check) < LEAST_STRETCHES:
        raise InputError(_fault(check))
    flights = [each for each in flights if each not in faults]
    fitted, held_out, moved = [], [], set()
    for each in flights:
        places, most = np.arange(len(each)), round(MOST_SECONDS / each.seconds / len(flights))
        is_held_out = (places % 3 == 1) & (check is None)
        which = _liveliest(each, places[~is_held_out], most)
        fitted.append(Evidence(each, which))
        held_out.append(Evidence(each, _spread(places[is_held_out], most)))
        counts = (each.movements[which] > LIVELY).sum(axis=0)
        moved |= {role for c, role in each.rigging.roles.items() if counts[c] >= _LEAST_OF_A_ROLE}
    if check is not None:
        most = round(MOST_SECONDS / check.seconds)
        held_out = [Evidence(check, _spread(np.arange(len(check)), most))]
    warnings = [f"{fault} It is passed over." for fault in faults.values()]
    return Selection(fitted, held_out, check is not None, moved, warnings)


def _fault(stretches: Stretches) -> str | None:
    name, seconds = stretches.log.name, stretches.seconds
    if len(stretches) < LEAST_STRETCHES:
        lost = f" Most of the rest is lost to {stretches.chief_loss}." * bool(stretches.chief_loss)
        return (
            f"{name}: has {len(stretches) * seconds:g} s of flight in unbroken stretches of "
            f"{seconds:g} s, and a fit needs {LEAST_STRETCHES * seconds:g} s or more.{lost}"
        )
    if (count := (_liveliness(stretches) > LIVELY).sum()) < LEAST_MANOEUVRES:
        found = f"only {count} manoeuvre{'s' * int(count > 1)}" if count else "no manoeuvres"
        return (
            f"{name}: has {found}, so it says nothing of how the aircraft answers its controls. "
            "Log a minute or two of brisk pulses of roll, pitch and yaw, each way."
        )
    return None


def _liveliness(stretches: Stretches) -> Floats:
    steering = [command for command, role in stretches.rigging.roles.items() if role != "flap"]
    shares: Floats = stretches.movements[:, steering].max(axis=1, initial=0)
    return shares


def _liveliest(stretches: Stretches, places: Indices, most: int) -> Indices:
    """Each control has its turn, or hard rolls would crowd out the rudder."""
    ranks = (-stretches.movements[places]).argsort(axis=0).argsort(axis=0)
    is_moved = np.ptp(stretches.movements, axis=0) > 0
    return np.sort(places[np.argsort(ranks[:, is_moved].min(axis=1, initial=len(places)))[:most]])


def _spread(places: Indices, most: int) -> Indices:
    return places[:: len(places) // (most + 1) + 1]
