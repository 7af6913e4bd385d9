"""What shows the air: windsocks, and birds that circle in thermals. Both read the real wind."""

import math

import numpy as np

from components.base.math.scalars import clamp, smoothstep
from components.base.math.vectors import DOWN, RIGHT, ZERO, Vec, norm
from components.world.ground import Ground
from components.world.obstacle import WINDSOCK_M
from components.world.weather import Weather
from systems.render.graphics.axes import turn_about, vector
from systems.render.graphics.entity import Entity
from systems.render.graphics.instancing import instance, live_input, never_cull
from systems.render.graphics.meshes import model_of
from systems.render.graphics.shaders import load_shader
from systems.render.mesh import Mesh, lathe
from systems.world.ground import surface_m
from systems.world.thermals import from_core_m, vigour
from systems.world.wind import warmth, wind_at

_SOCK_BANDS = 5
_BAND_M = 0.42
_FULL_SOCK_M_S = 7.7  # 15 knots, as at an airfield
_ORANGE, _WHITE = (1.0, 0.36, 0.08, 0.05), (0.95, 0.95, 0.92, 0.05)
_SAMPLE_S = 0.3
_BIRDS = 7


class Windsock:
    """Each band stands out as the wind gains another three knots."""

    def __init__(
        self, parent: Entity, spot_m: tuple[float, float], ground: Ground, weather: Weather
    ) -> None:
        self._ground, self._weather = ground, weather
        self._top_m = Vec(*spot_m, surface_m(ground, *spot_m) - WINDSOCK_M)
        self._swivel = Entity(parent, "windsock", position=vector(self._top_m), double_sided=True)
        self._swivel.shader = load_shader("paint")
        self._bands, holder = [], self._swivel
        for band in range(_SOCK_BANDS):
            profile_m = [(-0.06, 0.27 - 0.034 * band), (_BAND_M, 0.24 - 0.034 * band)]
            model = model_of(lathe(profile_m, (_ORANGE, _WHITE)[band % 2], sides=10))
            holder = Entity(holder, "band", model=model, z=_BAND_M if band else 0.25)
            self._bands.append(holder)
        self._time_s = self._sampled_s = -math.inf
        self._wind_m_s = self._wanted_m_s = ZERO

    def show(self, time_s: float, eye_m: Vec) -> None:
        passed_s, self._time_s = abs(time_s - self._time_s), time_s
        if passed_s == 0 or (math.isfinite(passed_s) and norm(eye_m - self._top_m) > 600):
            return
        if abs(time_s - self._sampled_s) > _SAMPLE_S:
            self._sampled_s = time_s
            self._wanted_m_s, _ = wind_at(
                self._weather, self._ground, self._top_m, WINDSOCK_M, DOWN, time_s
            )
        self._wind_m_s += (self._wanted_m_s - self._wind_m_s) * min(passed_s / 0.5, 1.0)
        north, east, _ = self._wind_m_s
        filled = math.hypot(north, east) / _FULL_SOCK_M_S * _SOCK_BANDS
        self._swivel.quaternion = turn_about(DOWN, math.atan2(east, north))
        droop_rad = 0.0
        for band, entity in enumerate(self._bands):
            wanted_rad = 1.5 * smoothstep(-1.5, 2.0, band - filled + 0.6)
            flutter_rad = 0.03 * min(filled, 2) * math.sin(9 * time_s - 1.3 * band)
            bend_rad = clamp(wanted_rad - droop_rad, 0.0, 0.75)
            entity.quaternion = turn_about(RIGHT, -bend_rad) * turn_about(DOWN, flutter_rad)
            droop_rad += bend_rad


class Birds:
    def __init__(self, parent: Entity, ground: Ground, weather: Weather) -> None:
        self._ground, self._weather = ground, weather
        count = len(weather.thermals)
        luck = np.random.default_rng(1).random((count * _BIRDS, 3))
        shader = load_shader("bird", THERMALS=count)
        entity = Entity(parent, "birds", model=model_of(_bird()), shader=shader, double_sided=True)
        instance(entity, np.column_stack([np.repeat(np.arange(count), _BIRDS), luck]))
        never_cull(entity)
        self._cores = live_input(entity, "cores", count)
        self._clock = live_input(entity, "clock")
        self._turn = 0
        self._time_s = -math.inf

    def show(self, time_s: float, eye_m: Vec) -> None:
        """One thermal is looked at in each frame, or all of them after a jump in time."""
        weather, count = self._weather, len(self._weather.thermals)
        drift_m = weather.wind_m_s * time_s
        self._clock[0] = (*vector(drift_m), time_s)
        self._turn = (self._turn + 1) % count
        for index in [self._turn] if abs(time_s - self._time_s) < 1 else range(count):
            thermal = weather.thermals[index]
            core_m = eye_m - from_core_m(weather, thermal, eye_m, time_s)
            core_m = core_m._replace(z=surface_m(self._ground, core_m.x, core_m.y))
            life = vigour(thermal, time_s) * warmth(self._ground, core_m)
            self._cores[index] = (*vector(core_m - drift_m), smoothstep(0.4, 0.6, life))
        self._time_s = time_s


def _bird() -> Mesh:
    """An eagle of 2 m, with its wings a little raised."""
    nose, shoulder, hip, tail = (0.36, 0, 0), (0.16, 0.07, 0), (-0.2, 0.05, 0), (-0.5, 0.13, 0)
    wrist, elbow, tip = (0.26, 0.55, -0.13), (-0.17, 0.6, -0.13), (-0.04, 1.0, -0.15)
    rump, belly = (-0.52, 0, 0), (0, 0, 0.14)
    side_m = np.array(
        [
            (nose, shoulder, rump),
            (shoulder, tail, rump),
            (shoulder, wrist, elbow),
            (shoulder, elbow, hip),
            (wrist, tip, elbow),
            (nose, belly, rump),
        ]
    )
    points_m = np.concatenate([side_m, side_m * (1, -1, 1)])
    return Mesh(points_m, np.broadcast_to(-DOWN, points_m.shape), np.zeros((len(points_m), 3, 4)))
