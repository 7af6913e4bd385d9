"""The processor that puts a `Picture` on the screen."""

import math

import esper

from components.base.vectors import DOWN
from components.field import FlyingField, Terrain
from components.frame import Frame
from systems.contact.ground import pack_ground
from systems.render import gpu
from systems.render.bursts import Bursts
from systems.render.camera import aircraft_size_m
from systems.render.hud import Hud
from systems.render.land.scene import Landscape
from systems.render.menu.view import MenuView
from systems.render.model.aircraft import Models
from systems.render.overlay import plain
from systems.render.picture import Picture, Shot
from systems.render.shadow import Shadow
from systems.render.smoke import Smoke
from systems.render.window import Window

_FAR_M = 150_000.0


class RenderProcessor(esper.Processor):
    """Made in the world whose field it is to draw. Aircraft are built for their first frame."""

    def __init__(self, window: Window) -> None:
        self._window = window
        self._landscape = Landscape(window.scene, 2 * window.is_fine)
        size = 2048 if window.is_fine else 512
        self._shadow = Shadow(window.app.win, window.scene, size, self._landscape.sun)
        _, (field, terrain) = esper.get_components(FlyingField, Terrain)[0]
        self._bursts = Bursts(window.scene, pack_ground(field, terrain))
        self._models: Models | None = None
        self._hud = Hud(window.screen)
        self._menu = MenuView(window.screen)
        self._size_m = aircraft_size_m(0)
        self._smoke = Smoke(window.scene, self._size_m)

    def process(self, elapsed_s: float) -> None:
        for _, picture in esper.get_component(Picture):
            if picture.frame:
                self._show_aircraft(picture.frame)
            time_s = picture.frame.time_s if picture.frame else 0.0
            self._bursts.show(picture.events, time_s)
            if picture.shot:
                self._landscape.show(time_s, picture.shot.eye_m)
                self._aim(picture.shot)
            self._hud.show(picture, self._window.aspect)
            self._menu.show(picture.menu, elapsed_s)
            self._window.set_title(plain(f"Propwash - {picture.name} - {picture.state}"))

    def _show_aircraft(self, frame: Frame) -> None:
        self._models = self._models or Models(self._shadow.casters, frame.layout)
        self._models.show(frame)
        self._smoke.show(frame)
        self._shadow.follow(self._models.balls, self._size_m)

    def _aim(self, shot: Shot) -> None:
        window, eye_m = self._window, gpu.vector(shot.eye_m)
        window.camera.set_pos(eye_m)
        window.camera.set_quat(gpu.facing(shot.ahead, -DOWN))
        window.scene.set_shader_input("eye_m", eye_m)
        # Through a long lens nothing near is in sight, and depth is needed far away.
        near_m = min(0.15 * self._size_m, 0.3) / shot.height_rad
        window.lens.set_near_far(near_m, _FAR_M)
        window.lens.set_film_size(window.aspect, 1)
        window.lens.set_focal_length(0.5 / math.tan(shot.height_rad / 2))
