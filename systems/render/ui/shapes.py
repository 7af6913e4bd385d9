"""Plates, marks and pictures on the screen. Sizes are fractions of the window's height."""

from systems.render.graphics.entity import Entity
from systems.render.graphics.meshes import square
from systems.render.graphics.shaders import load_shader
from systems.render.graphics.textures import Texture
from systems.render.ui.inks import PANEL, WHITE, Ink

PLATE_RADIUS = 0.012


def quad(parent: Entity, shader: str, ink: Ink = WHITE, **constants: int) -> Entity:
    """A square from -1 to 1, for a shader to make something of."""
    return Entity(parent, shader, model=square(), shader=load_shader(shader, **constants), tint=ink)


def mark(parent: Entity, shape: str, size: float, ink: Ink = WHITE) -> Entity:
    """A disc, a ring or an arrow that points up, with a dark rim to set it off from anything."""
    entity = quad(parent, "mark", ink, SHAPE=("disc", "ring", "arrow").index(shape))
    entity.scale = size / 2
    return entity


class Inlay(Entity):
    """A square picture with rounded corners and a rim, centred on its origin."""

    def __init__(self, parent: Entity, size: float) -> None:
        shader = load_shader("inlay")
        super().__init__(parent, model=square(), shader=shader, scale=size / 2, visible=False)
        self.set_shader_input("corner", (0.024 / size, 0.005 / size))

    def display(self, texture: Texture, share: float = 1) -> None:
        """The middle of `texture`, that is `share` of its width."""
        self.texture, self.visible = texture, True
        self.set_shader_input("crop", (0.5, 0.5, share / 2))


class Plate(Entity):
    """A rectangle with rounded corners."""

    def __init__(
        self, parent: Entity, box: tuple[float, float, float, float], ink: Ink = PANEL
    ) -> None:
        super().__init__(parent, "plate", model=square(), shader=load_shader("plate"), tint=ink)
        self._box = (0.0, 0.0, -1.0, -1.0)
        self.fill(*box)

    def fill(self, left: float, bottom: float, width: float, height: float) -> None:
        if (left, bottom, width, height) != self._box:
            self._box = (left, bottom, width, height)
            self.position = left + width / 2, bottom + height / 2
            radius = min(width / 2, height / 2, PLATE_RADIUS)
            self.set_shader_input("plate", (width / 2, height / 2, radius))
            self.visible = width > 0
