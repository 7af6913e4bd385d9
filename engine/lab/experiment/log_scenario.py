"""A scenario that flies a log's sticks."""

from dataclasses import replace

import numpy as np

from components.base.errors import InputError
from engine.lab.flight_log.headers import STICKS
from engine.lab.flight_log.reader import FlightLog
from engine.lab.setups import Setup
from engine.sim.scenario import Cue

MAX_FLOWN_S = 1800
_CUES_PER_S = 30


def following(setup: Setup, log: FlightLog) -> Setup:
    """With the log's sticks for controls, until that flight ends.

    An air start takes the log's speed and height.
    """
    sticks = [name for name in STICKS if name in log.trace]
    if not sticks:
        raise InputError(f"{log.name}: has no sticks. Name them, as in --column pitch=NAME.")
    seconds = min(next(end_s for _, end_s in log.flights if end_s > 0), MAX_FLOWN_S)
    times_s = np.arange(0, seconds, 1 / _CUES_PER_S)
    start = setup.scenario.start
    if start.mode == "air":
        for key, name in (("speed_m_s", "airspeed_m_s"), ("height_m", "height_m")):
            if name in log.trace and 1 < (first := float(log.at(name, times_s[:1])[0])) <= 1000:
                start = start.model_copy(update={key: first})
    moves = {}
    for name in sticks:
        # Each cue holds, so it takes the value in the middle of its time.
        values = log.at(name, times_s + 0.5 / _CUES_PER_S)
        trim = 0.0 if name == "throttle" else log.at(name, times_s[:1])[0]
        # A stick's whole throw covers what its trim leaves of the travel on that side.
        left = np.maximum(1 - trim * np.sign(values - trim), 0.1)
        moves[name] = ((values - trim) / left).clip(0 if name == "throttle" else -1, 1).tolist()
    cues = tuple(
        Cue.model_validate({"at_s": at_s, **dict(zip(sticks, values))})
        for at_s, *values in zip(times_s.tolist(), *moves.values())
    )
    changes = {"controls": cues, "seconds": seconds, "start": start}
    return replace(setup, scenario=setup.scenario.model_copy(update=changes))
