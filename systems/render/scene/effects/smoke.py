"""Smoke trails, which hang in the air and drift with the wind that they were laid in."""

import numpy as np

from components.base.math.vectors import FORWARD, Vec, norm, rotation
from components.flight.frame import Frame
from systems.render.graphics.axes import vector, vectors
from systems.render.graphics.entity import Entity
from systems.render.graphics.instancing import live_input
from systems.render.graphics.shaders import load_shader
from systems.render.scene.effects.readings import slots_with
from systems.render.scene.sprites import Sprites

_PUFFS = 1200
_LIFE_S = 9
_SPACING = 0.2  # in sizes of the aircraft
_MOST_A_FRAME = 30


class Smoke:
    def __init__(self, parent: Entity, size_m: float) -> None:
        self._sprites = Sprites(parent, _PUFFS, load_shader("smoke", LIFE_S=_LIFE_S), order=8)
        self._now = live_input(self._sprites, "now")
        self._size_m, self._births_s, self._next = size_m, np.full(_PUFFS, -np.inf), 0
        self._last: dict[int, tuple[float, Vec]] = {}
        self._time_s = 0.0

    def show(self, frame: Frame) -> None:
        time_s = frame.time_s
        self._now[0] = (time_s, self._size_m, 0, 0)
        if not 0 <= time_s - self._time_s < 0.5:  # a seek or a reset
            self._last.clear()
            self._births_s[self._births_s > time_s] = -np.inf
        was_clear = (
            self._births_s[self._next - 1] < self._time_s - _LIFE_S and time_s >= self._time_s
        )
        self._time_s = time_s
        for slot in slots_with(frame, "smoke") | self._last.keys():
            self._lay(frame, slot)
        if not was_clear:
            self._sprites.draw(np.flatnonzero(self._births_s > time_s - _LIFE_S))

    def _lay(self, frame: Frame, slot: int) -> None:
        readings = frame.readings(slot)
        if not readings.get("smoke", 0.0) > 0.5:
            self._last.pop(slot, None)
            return
        pose, time_s = frame.pose(frame.layout.flown_piece(slot)), frame.time_s
        at_m = pose.position_m - rotation(pose.attitude) @ FORWARD * (0.4 * self._size_m)
        since_s, from_m = self._last.setdefault(slot, (time_s, at_m))
        wanted = max(norm(at_m - from_m) / (_SPACING * self._size_m), 15 * (time_s - since_s))
        if not wanted >= 1:
            return
        count = int(min(wanted, _MOST_A_FRAME, _PUFFS - self._next))
        shares = np.linspace(0, 1, count + 1)[1:]
        births_s = since_s + (time_s - since_s) * shares
        north, east, up = (
            readings.get(n, 0.0) for n in ("wind_north_m_s", "wind_east_m_s", "updraft_m_s")
        )
        winds_m_s = np.tile(vector(Vec(north, east, -up)), (count, 1))
        places_m = vectors(np.outer(shares, at_m - from_m) + from_m)
        self._sprites.write(self._next, places_m, np.column_stack([winds_m_s, births_s]))
        self._births_s[self._next : self._next + count] = births_s
        self._next, self._last[slot] = (self._next + count) % _PUFFS, (time_s, at_m)
