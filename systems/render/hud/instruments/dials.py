"""The instruments that are pictures: the horizon, the compass and the sticks."""

import math

from components.base.math.scalars import clamp
from systems.input.stick_modes import stick_places
from systems.render.graphics.entity import Entity
from systems.render.hud.instruments.figures import Readings
from systems.render.hud.instruments.readouts import HEIGHT
from systems.render.ui.inks import AMBER, DARK, FAINT, WHITE
from systems.render.ui.shapes import Plate, quad
from systems.render.ui.text import Label
from systems.render.units import compass_point


class Horizon:
    SIZE = 0.19

    def __init__(self, parent: Entity) -> None:
        self.entity = quad(parent, "horizon")
        self.entity.scale = self.SIZE / 2
        self.entity.visible = False

    def show(self, now: Readings) -> None:
        roll_rad = math.radians(now["roll_deg"])
        attitude = (math.sin(roll_rad), math.cos(roll_rad), now["pitch_deg"])
        self.entity.set_shader_input("attitude", attitude)


class Compass:
    """A tape of the aircraft's heading, hung from its entity."""

    _HALF_WIDTH = 0.2
    _HALF_DEG = 62.0

    def __init__(self, parent: Entity) -> None:
        self.entity = Entity(parent, "compass")
        Plate(self.entity, (-self._HALF_WIDTH - 0.01, -0.046, 2 * self._HALF_WIDTH + 0.02, 0.046))
        self._ticks = quad(self.entity, "tape")
        self._ticks.position = (0, -0.037)
        self._ticks.scale = (self._HALF_WIDTH, 0.005, 1)
        self._points = {
            at_deg: Label(
                self.entity, (0, -0.025), 0.02, compass_point(at_deg), WHITE, "centre", True
            )
            for at_deg in range(0, 360, 45)
        }
        self._points[0].tint = AMBER
        Plate(self.entity, (-0.029, -0.039, 0.058, 0.032), AMBER)
        self._figure = Label(
            self.entity, (0, -0.031), 0.023, ink=DARK, align="centre", is_bold=True
        )
        self._shown_deg: float | None = None

    def show(self, now: Readings) -> None:
        heading_deg = round(now["yaw_deg"], 1)
        if heading_deg == self._shown_deg:
            return
        self._shown_deg = heading_deg
        self._ticks.set_shader_input("tape", (heading_deg, self._HALF_DEG))
        self._figure.say(f"{round(heading_deg) % 360:03}")
        for at_deg, label in self._points.items():
            share = math.remainder(at_deg - heading_deg, 360) / self._HALF_DEG
            label.visible = abs(share) < 1
            if abs(share) < 1:
                # It fades at the ends, and before it goes behind the figure.
                clear = min(4 * (1 - abs(share)), 12 * (abs(share) - 0.19))
                label.x = share * self._HALF_WIDTH
                label.set_alpha_scale(clamp(clear, 0.0, 1.0))


class Sticks:
    """As on a radio of the player's own mode."""

    WIDTH = 2 * HEIGHT + 0.008
    _DOT = 0.016

    def __init__(self, parent: Entity) -> None:
        self.entity = Entity(parent, "sticks")
        self._dots = []
        for left in (-self.WIDTH, -HEIGHT):
            well = Entity(self.entity, "stick", position=(left + HEIGHT / 2, HEIGHT / 2))
            Plate(well, (-HEIGHT / 2, -HEIGHT / 2, HEIGHT, HEIGHT))
            Plate(well, (-0.034, -0.001, 0.068, 0.002), FAINT)
            Plate(well, (-0.001, -0.034, 0.002, 0.068), FAINT)
            self._dots.append(Plate(well, (0, 0, self._DOT, self._DOT), AMBER))

    def show(self, now: Readings, mode: int) -> None:
        for dot, stick in zip(self._dots, stick_places(now, mode)):
            dot.position = [0.032 * clamp(way, -1.0, 1.0) for way in stick]
