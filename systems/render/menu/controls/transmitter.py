"""A radio or a gamepad, with sticks that move."""

from systems.input.stick_modes import LAYOUTS, stick_places
from systems.render.graphics.entity import Entity
from systems.render.ui.inks import AMBER, BLUE, FAINT, GREEN, MUTED, RED, Ink
from systems.render.ui.shapes import PLATE_RADIUS, Plate
from systems.render.ui.text import Label

BACKING = (0.03, 0.05, 0.09, 0.97)
_SHELL = (0.23, 0.28, 0.36, 1.0)
_TRIM = (0.42, 0.48, 0.57, 1.0)
_WELL = (0.05, 0.07, 0.11, 1.0)
_CUE = (0.45, 0.87, 0.52, 0.45)
_DEAD = (1.0, 0.36, 0.30, 0.4)
_THROW = 0.052
_WORDS = {"roll": "Aileron", "pitch": "Elevator", "yaw": "Rudder", "throttle": "Throttle"}


def blob(
    parent: Entity, at: tuple[float, float], size: tuple[float, float], radius: float, ink: Ink
) -> Entity:
    """A centred plate, scaled so that its corners have any radius."""
    entity, scale = Entity(parent, "blob"), radius / PLATE_RADIUS
    entity.position = at
    entity.scale = scale
    width, height = size[0] / scale, size[1] / scale
    Plate(entity, (-width / 2, -height / 2, width, height), ink)
    return entity


def disc(parent: Entity, at: tuple[float, float], diameter: float, ink: Ink) -> Entity:
    return blob(parent, at, (diameter, diameter), diameter / 2, ink)


class Transmitter:
    """It is about 0.6 wide and 0.32 tall."""

    def __init__(self, parent: Entity, kind: str, mode: int, dead_zone: float) -> None:
        self.entity, self._mode = Entity(parent, "transmitter"), mode
        {"radio": _draw_radio, "gamepad": _draw_gamepad}.get(kind, _draw_box)(self.entity)
        self._knobs, self._cues = [], []
        for side, (sideways, upward) in zip((-1, 1), LAYOUTS[mode]):
            well = Entity(self.entity, "gimbal", position=(side * 0.135, 0))
            radius = 0.045 if kind == "gamepad" else 0.02
            blob(well, (0, 0), (0.156, 0.156), radius + 0.004, _TRIM)
            blob(well, (0, 0), (0.148, 0.148), radius, _WELL)
            Plate(well, (-_THROW, -0.001, 2 * _THROW, 0.002), FAINT)
            Plate(well, (-0.001, -_THROW, 0.002, 2 * _THROW), FAINT)
            dead = dead_zone * _THROW
            for name, size in ((sideways, (dead, _THROW)), (upward, (_THROW, dead))):
                if dead and name != "throttle":
                    Plate(well, (-size[0], -size[1], 2 * size[0], 2 * size[1]), _DEAD)
            self._cues.append(disc(well, (0, 0), 0.046, _CUE))
            self._knobs.append(disc(well, (0, 0), 0.026, AMBER))
            align = "left" if side > 0 else "right"
            for y, way, name in ((0.028, "up, down", upward), (-0.032, "sideways", sideways)):
                Label(self.entity, (side * 0.32, y), 0.024, _WORDS[name], align=align)
                Label(self.entity, (side * 0.32, y - 0.021), 0.017, way, MUTED, align)

    def show(self, channels: dict[str, float], cue: dict[str, float]) -> None:
        """`cue` is where the pilot should put them."""
        cue_places = stick_places({"throttle": 0.5} | cue, self._mode)
        for knob, (x, y) in zip(self._knobs, stick_places(channels, self._mode)):
            knob.position = (_THROW * x, _THROW * y)
        for mark, (x, y), names in zip(self._cues, cue_places, LAYOUTS[self._mode]):
            mark.position = (_THROW * x, _THROW * y)
            mark.visible = any(name in cue for name in names)


def _draw_radio(entity: Entity) -> None:
    blob(entity, (0, 0.135), (0.022, 0.08), 0.011, _TRIM)
    for x, height in ((-0.215, 0.05), (-0.165, 0.036), (0.165, 0.036), (0.215, 0.05)):
        blob(entity, (x, 0.12 + height / 3), (0.011, height), 0.0055, MUTED)
    blob(entity, (0, -0.02), (0.52, 0.28), 0.045, _SHELL)
    for x in (-0.035, 0.035):
        disc(entity, (x, 0.09), 0.026, _TRIM)
    disc(entity, (0, 0), 0.014, GREEN)
    blob(entity, (0, -0.12), (0.16, 0.05), 0.008, _WELL)
    for x in (-0.16, 0.16):
        blob(entity, (x, -0.103), (0.06, 0.012), 0.006, _TRIM)


def _draw_gamepad(entity: Entity) -> None:
    for side in (-1, 1):
        blob(entity, (side * 0.17, 0.155), (0.12, 0.04), 0.016, _TRIM)
        blob(entity, (side * 0.225, -0.035), (0.14, 0.25), 0.07, _SHELL)
    blob(entity, (0, 0.03), (0.57, 0.25), 0.08, _SHELL)
    for size in ((0.056, 0.018), (0.018, 0.056)):
        blob(entity, (-0.205, 0.112), size, 0.004, _WELL)
    for (right, up), ink in zip(((0, -1), (1, 0), (-1, 0), (0, 1)), (GREEN, RED, BLUE, AMBER)):
        disc(entity, (0.205 + 0.02 * right, 0.112 + 0.02 * up), 0.018, ink)
    for x in (-0.035, 0.035):
        blob(entity, (x, 0.11), (0.032, 0.014), 0.007, _WELL)


def _draw_box(entity: Entity) -> None:
    blob(entity, (0, 0), (0.5, 0.22), 0.03, _SHELL)
