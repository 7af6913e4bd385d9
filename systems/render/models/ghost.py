"""A ghost's aircraft, as pale glass that casts no shadow."""

from systems.render.graphics.entity import Entity
from systems.render.graphics.shaders import load_shader
from systems.render.models.fleet import Models
from systems.render.picture import GhostFrame

_TINT, _SHADE = (0.55, 0.95, 1.0, 0.52), (0.05, 0.35, 0.75)
_CLEAR_M = 2.5  # so that it hides nothing from a camera that it passes


class GhostView:
    def __init__(self, parent: Entity) -> None:
        self._parent = parent
        self._models: Models | None = None
        self._world: object = None

    def show(self, ghost: GhostFrame | None) -> None:
        if self._models and (ghost is None or ghost.world is not self._world):
            self._models.destroy()
            self._models = None
        if ghost is None:
            return
        with ghost.world:
            if self._models is None:
                self._models, self._world = self._build(ghost), ghost.world
            self._models.pose(ghost.frame)

    def _build(self, ghost: GhostFrame) -> Models:
        models = Models(self._parent, ghost.frame.layout, is_plain=True)
        models.shader = load_shader("glass")
        models.shader_input = {"tint": _TINT, "shade": _SHADE, "clear_m": _CLEAR_M}
        models.set_transparency(True)
        for rig in models.rigs[1:] if ghost.is_alone else ():
            rig.enabled = False
        return models
