"""The dust, grass, spray and splinters that mark impacts and breaks. They are only pictures."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from components.flight.event import Event, events_between
from components.world.ground import Ground
from systems.render.graphics.axes import to_ursina
from systems.render.graphics.entity import Entity
from systems.render.graphics.instancing import instance, live_input, never_cull
from systems.render.graphics.meshes import model_of
from systems.render.graphics.shaders import load_shader
from systems.render.mesh import card
from systems.world.ground import ground_at

_BURSTS = 32
_PARTICLES = 36
_LIFE_S = 6
_NICK_S = 0.6


class _Look(NamedTuple):
    chips: tuple[float, float, float, float]
    """Their colour, and how many there are, from 0 to 1."""
    puffs: tuple[float, float, float, float]
    """Their colour and density."""


_SPLINTERS = _Look((0.93, 0.88, 0.76, 0.7), (0.92, 0.90, 0.85, 0.08))
_NICK = _Look((0.95, 0.85, 0.45, 0.1), (0.95, 0.93, 0.85, 0.2))
_NICK_M_S = 0.5  # a round's own speed is no measure of what it throws up
_GRIT = _Look((0.30, 0.30, 0.30, 0.4), (0.74, 0.73, 0.70, 0.3))
_LOOKS = {
    None: _SPLINTERS,
    "grass": _Look((0.40, 0.58, 0.20, 1.0), (0.62, 0.58, 0.40, 0.25)),
    "rough": _Look((0.55, 0.55, 0.25, 1.0), (0.62, 0.56, 0.38, 0.3)),
    "dirt": _Look((0.36, 0.27, 0.18, 0.8), (0.72, 0.61, 0.45, 0.55)),
    "water": _Look((0.85, 0.93, 1.0, 1.0), (0.95, 0.98, 1.0, 0.7)),
    "tree": _Look((0.25, 0.45, 0.15, 1.0), (0.0, 0.0, 0.0, 0.0)),
}


class Bursts:
    """One burst is always drawn, if empty, so that no crash waits for its shader."""

    def __init__(self, parent: Entity, ground: Ground) -> None:
        self._ground = ground
        luck = np.random.default_rng(0).random((_BURSTS * _PARTICLES, 3))
        instances = np.column_stack([np.repeat(np.arange(_BURSTS), _PARTICLES), luck])
        shader = load_shader("burst", BURSTS=_BURSTS, LIFE_S=_LIFE_S)
        self._entity = entity = Entity(parent, "bursts", model=model_of(card(1.0)), shader=shader)
        instance(entity, instances)
        entity.make_translucent(order=9)
        never_cull(entity)
        names = ("origins", "blows", "chips", "puffs")
        self._inputs = [live_input(entity, name, _BURSTS) for name in names]
        self._floors_m: dict[tuple[float, float, float], float] = {}

    def show(self, events: Sequence[Event], time_s: float) -> None:
        origins, blows, chips, puffs = self._inputs
        origins[0], count, floors_m = (0, 0, 0, _LIFE_S), 0, {}
        for event in events_between(events, time_s - _LIFE_S, time_s):
            if event.kind == "hit" and event.at_s < time_s - _NICK_S:
                continue  # or a burst of fire would leave no room for a crash
            if event.position_m and event.velocity_m_s and count < _BURSTS:
                at_m = event.position_m
                floors_m[at_m] = self._floors_m.get(at_m) or self._floor_m(*at_m[:2])
                origins[count] = (*to_ursina(*at_m), time_s - event.at_s)
                is_hit = event.kind == "hit"
                blow_m_s = (0.0, 0.0, _NICK_M_S) if is_hit else event.velocity_m_s
                blows[count] = (*to_ursina(*blow_m_s), floors_m[at_m])
                chips[count], puffs[count] = _NICK if is_hit else _LOOKS.get(event.stuff, _GRIT)
                count += 1
        self._floors_m = floors_m
        self._entity.set_instance_count(max(count, 1) * _PARTICLES)

    def _floor_m(self, north_m: float, east_m: float) -> float:
        return 1e-4 - ground_at(self._ground, north_m, east_m).down_m
