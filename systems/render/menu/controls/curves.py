"""What each stick's travel becomes, with a dot where the stick stands."""

import math
from itertools import pairwise

from systems.input.pilot_input import PilotInput
from systems.input.shaping import AXES, trimmed
from systems.render.graphics.entity import Entity
from systems.render.menu.controls.transmitter import BACKING, disc
from systems.render.menu.rows import Panel
from systems.render.ui.inks import AMBER, FAINT, MUTED, WHITE
from systems.render.ui.shapes import Plate
from systems.render.ui.text import Label

_HALF = 0.125
_POINTS = 12  # on each side of the centre
_GROUND = (1.0, 1.0, 1.0, 0.06)


class Curves(Panel):
    def __init__(self, pilot_input: PilotInput) -> None:
        self._pilot_input = pilot_input

    def build(self, root: Entity) -> None:
        self._root = root
        self._look: object = None

    def show(self, elapsed_s: float) -> None:
        look = (self._pilot_input.response, self._pilot_input.feel.trims)
        if look != self._look:
            self._look = look
            self._draw()
        for axis, (dot, words) in enumerate(self._marks):
            stick = self._pilot_input.channels[axis]
            dot.position = self._point(axis, stick)
            given = self._point(axis, stick)[1] / _HALF
            words.say(f"Stick {round(100 * stick)}% gives {round(100 * given)}%")

    def _point(self, axis: int, stick: float) -> tuple[float, float]:
        value = trimmed(
            self._pilot_input.response.curve(axis, stick), self._pilot_input.feel.trims[axis]
        )
        return _HALF * stick, _HALF * value

    def _draw(self) -> None:
        self._root.destroy_children()
        Plate(self._root, (-0.5, -0.22, 1, 0.44), BACKING)
        self._marks = []
        for axis, name in enumerate(AXES):
            plot = Entity(self._root, name, x=0.315 * (axis - 1))
            Label(plot, (0, 0.162), 0.027, name.capitalize(), align="centre", is_bold=True)
            edge = _HALF + 0.012
            Plate(plot, (-edge, -edge, 2 * edge, 2 * edge), _GROUND)
            Plate(plot, (-_HALF, -0.0008, 2 * _HALF, 0.0016), FAINT)
            Plate(plot, (-0.0008, -_HALF, 0.0016, 2 * _HALF), FAINT)
            points = [self._point(axis, step / _POINTS) for step in range(-_POINTS, _POINTS + 1)]
            for start, end in pairwise(points):
                _line(plot, start, end)
            words = Label(plot, (0, -0.178), 0.02, ink=MUTED, align="centre")
            self._marks.append((disc(plot, (0, 0), 0.018, WHITE), words))


def _line(parent: Entity, start: tuple[float, float], end: tuple[float, float]) -> None:
    entity = Entity(parent, "line", position=start)
    entity.rotation_z = -math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))
    Plate(entity, (-0.002, -0.002, math.dist(start, end) + 0.004, 0.004), AMBER)
