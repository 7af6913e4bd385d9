"""Turning a flight's events into sounds, each of which is heard when it has reached the ear."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import esper

from components.base.math.scalars import clamp
from components.base.math.vectors import ZERO, Vec
from components.debris import Debris
from components.flight.event import Event
from components.structure.part import Part
from systems.audio.history import SOUND_M_S, History, Moment
from systems.audio.listener import Listener
from systems.audio.synthesis.one_shots import one_shots
from systems.audio.synthesis.waves import Sample
from systems.audio.voice import Voice

_GROUNDS = {"asphalt": "smack", "dirt": "thud", "grass": "thud", "rough": "thud"}
_OTHERS = {"water": "splash", "tree": "rustle", "pole": "clang", "car": "clang", "fence": "rattle"}
_GLANCING = 0.2  # how much of the speed along the ground counts
_HARD_M_S = 10.0
_DEBRIS_SHARE = 0.1  # of its aircraft's mass
_FARTHEST_S = 10.0


class _Wave(NamedTuple):
    at_s: float
    position_m: Vec
    sample: Sample
    rate: float
    gain: float


def survey_debris() -> dict[int, list[int]]:
    """By slot, the pieces that have come off in the current world."""
    found: dict[int, list[int]] = {}
    for _, (part, debris) in esper.get_components(Part, Debris):
        found.setdefault(part.slot, []).extend(debris.pieces)
    return found


def _is_debris(position_m: Vec, slot: int, debris: Sequence[int], now: Moment) -> bool:
    """An impact names no part, so it is put down to whichever body is nearest."""
    aircraft_m = math.dist(position_m, now.positions_m[slot])
    places_m = (now.frame.pose(piece).position_m for piece in debris)
    return any(math.dist(position_m, place_m) < aircraft_m for place_m in places_m)


def _kind_and_gain(event: Event, sink_m_s: float) -> tuple[str, float] | None:
    north_m_s, east_m_s, down_m_s = event.velocity_m_s or ZERO
    speed_m_s = math.hypot(north_m_s, east_m_s, down_m_s)
    match event.kind:
        case "impact" if event.stuff in _GROUNDS:
            blow_m_s = math.hypot(down_m_s, _GLANCING * speed_m_s)
            return _GROUNDS[event.stuff], blow_m_s / _HARD_M_S
        case "impact":
            return _OTHERS.get(event.stuff or "", "smack"), speed_m_s / _HARD_M_S
        case "break" if (event.part or "").endswith(".propeller"):
            return "snap", 0.7
        case "break":
            return "crack", 0.3 + 0.4 * speed_m_s / _HARD_M_S
        case "touchdown":
            return "bump", 0.06 + 0.25 * max(sink_m_s, 0.0)
        case "hit":
            return "tick", 1.2
        case "release":
            return "latch", 0.2
    return None


class Impacts:
    def __init__(self) -> None:
        self._samples = one_shots()
        self._waves: list[_Wave] = []
        self.down: set[int] = set()
        """The slots that have come down, and not taken off since."""

    def start_after(self, events: Sequence[Event]) -> None:
        """Takes these as over and done with."""
        self._waves, self.down = [], set()
        for event in events:
            self._follow(event)

    def add(self, event: Event, history: History) -> None:
        self._follow(event)
        moment = history.before(event.at_s - 1e-3)
        if event.slot >= len(moment.positions_m):
            return
        readings, aircraft_m = moment.frame.readings(event.slot), moment.positions_m[event.slot]
        if found := _kind_and_gain(event, -readings.get("climb_m_s", 0.0)):
            kind, gain = found
            position_m = Vec(*(event.position_m or aircraft_m))
            mass_kg = clamp(readings.get("mass_kg", 1.0), 0.05, 50.0)
            if _is_debris(position_m, event.slot, moment.debris.get(event.slot, ()), history.now):
                mass_kg *= _DEBRIS_SHARE
            # Heavier things sound lower, and no two impacts are quite alike.
            rate = mass_kg**-0.12 * (1 + 0.08 * math.sin(977 * event.at_s + 31 * position_m.x))
            gain = min(gain, 4.0) * mass_kg**0.25
            self._waves.append(_Wave(event.at_s, position_m, self._samples[kind], rate, gain))

    def arrived(self, listener: Listener, time_s: float) -> list[Voice]:
        voices, waves, self._waves = [], self._waves, []
        for wave in waves:
            if math.dist(wave.position_m, listener.position_m) <= SOUND_M_S * (time_s - wave.at_s):
                path = listener.path_from(wave.position_m, ZERO)
                voices.append(path.carry(wave.sample, wave.rate, wave.gain))
            elif time_s - wave.at_s < _FARTHEST_S:
                self._waves.append(wave)
        return voices

    def _follow(self, event: Event) -> None:
        if event.kind == "touchdown":
            self.down.add(event.slot)
        elif event.kind == "takeoff":
            self.down.discard(event.slot)
