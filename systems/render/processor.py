"""The processor that puts a `Picture` on the screen."""

from contextlib import AbstractContextManager

import esper

from components.flight.frame import Frame, Layout
from components.world.field import FlyingField
from components.world.landform import Terrain
from components.world.weather import Luck, Wind
from systems.render.airframe import aircraft_size_m
from systems.render.graphics.axes import vector
from systems.render.graphics.entity import Entity
from systems.render.graphics.window import Window
from systems.render.hud.view import Hud
from systems.render.menu.state import WIDTH as MENU_WIDTH
from systems.render.menu.view import MenuView
from systems.render.models.fleet import Models
from systems.render.models.ghost import GhostView
from systems.render.models.shadow import Shadow
from systems.render.picture import Picture
from systems.render.scene.course_marks import CourseMarks
from systems.render.scene.effects.bursts import Bursts
from systems.render.scene.effects.smoke import Smoke
from systems.render.scene.effects.towline import Towline
from systems.render.scene.effects.tracers import Tracers
from systems.render.scene.memory import release_memory
from systems.render.scene.scenery.landscape import Landscape
from systems.render.ui.text import plain
from systems.world.ground import pack_ground

type World = AbstractContextManager[object]


class Stage:
    """The current world's field as it is drawn, and whichever aircraft is put on it."""

    def __init__(self, window: Window) -> None:
        preset = window.preset
        self._root = scene = Entity(window.scene, "stage")
        self._landscape = Landscape(scene, preset.detail)
        self._shadow = Shadow(scene, preset.shadow_pixels, self._landscape.sun)
        _, (field, terrain) = esper.get_components(FlyingField, Terrain)[0]
        self._bursts = Bursts(scene, pack_ground(field, terrain))
        self._models: Models | None = None
        self._ghost, self._course_marks = GhostView(scene), CourseMarks(scene)
        self._effects = Entity(scene, "effects")
        self._layout: Layout | None = None
        self._size_m, self._slot = 1.0, 0

    @property
    def models(self) -> Models | None:
        return self._models

    def close(self) -> None:
        self._shadow.close()
        self._root.destroy()

    def clear(self) -> None:
        """Takes the aircraft away."""
        if self._models:
            self._models.destroy()
        self._effects.destroy_children()
        self._models = self._layout = None

    def show(self, picture: Picture, world: World) -> None:
        time_s = picture.frame.time_s if picture.frame else 0.0
        if picture.frame:
            self._show_aircraft(picture.frame, world, picture.slot)
        self._ghost.show(picture.ghost)
        self._course_marks.show(picture.course_marks, picture.next_mark)
        self._bursts.show(picture.events, time_s)
        if picture.shot:
            self._landscape.show(time_s, picture.shot.eye_m)
            self._landscape.woodland.fade(picture.shot.faded_trees)
            self._root.set_shader_input("eye_m", vector(picture.shot.eye_m))

    def _show_aircraft(self, frame: Frame, world: World, slot: int) -> None:
        if frame.layout is not self._layout and frame.layout != self._layout:
            self.clear()
        if self._models is None:
            with world:
                self._models = Models(self._shadow.casters, frame.layout)
                self._size_m = aircraft_size_m(slot)
                self._tracers = Tracers(self._effects, frame)
            self._smoke, self._towline = Smoke(self._effects, self._size_m), Towline(self._effects)
        elif slot != self._slot:
            with world:
                self._size_m = aircraft_size_m(slot)
        self._layout, self._slot = frame.layout, slot
        self._models.pose(frame, slot)
        self._smoke.show(frame)
        self._tracers.show(frame, slot)
        self._towline.show(frame, slot)
        self._shadow.follow(self._models.balls, self._size_m)


class RenderProcessor(esper.Processor):
    """There is one for each window. It draws the world that it was last told to `watch`."""

    def __init__(self, window: Window) -> None:
        self._window = window
        self._hud = Hud(window)
        self._menu = MenuView(window.screen)
        self._world: World | None = None
        self._stage: Stage | None = None
        self._staged: object = None
        self._quality = ""

    @property
    def models(self) -> Models | None:
        """The aircraft, as they were last drawn."""
        return self._stage.models if self._stage else None

    def watch(self, world: World) -> None:
        """The scenery is only built again if it differs."""
        self._world, self._quality = world, self._window.preset.name
        with world:
            self._hud.fit_lamps()
            kinds = (FlyingField, Wind, Luck)
            wanted = (self._quality, *(esper.get_component(kind)[0][1] for kind in kinds))
            if self._stage is None or wanted != self._staged:
                is_replacing = self._stage is not None
                if self._stage:
                    self._stage.close()
                    self._stage = None
                    release_memory()
                self._stage, self._staged = Stage(self._window), wanted
                self._hud.survey()
                if is_replacing:
                    release_memory()
        self._stage.clear()

    def process(self, elapsed_s: float) -> None:
        window = self._window
        if self._world and window.preset.name != self._quality:
            self.watch(self._world)
        for _, picture in esper.get_component(Picture):
            if self._stage and self._world:
                self._stage.show(picture, self._world)
            if picture.shot:
                shift = MENU_WIDTH / 2 / window.size[1] if picture.menu else 0.0
                window.target.aim(picture.shot, window.aspect, shift)
            self._hud.show(picture, elapsed_s)
            self._menu.show(picture.menu, elapsed_s)
            window.title = plain(f"Propwash - {picture.name} - {picture.state}")
