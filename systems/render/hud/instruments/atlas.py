"""Maps of a field at a few scales, each drawn when it is first wanted. North is up."""

from typing import Any

import esper
from panda3d.core import SamplerState

from components.field import FlyingField, Terrain, Trees
from systems.render import gpu
from systems.render.scene.scenery.map import map_picture


class Atlas:
    """Of the current world's field."""

    def __init__(self) -> None:
        _, (self.field, self._terrain, self._trees) = esper.get_components(
            FlyingField, Terrain, Trees
        )[0]
        self._sheets: dict[tuple[tuple[float, float], float, int], Any] = {}

    def sheet(self, centre_m: tuple[float, float], half_width_m: float, pixels: int) -> Any:
        key = (centre_m, half_width_m, pixels)
        if key not in self._sheets:
            picture = map_picture(self.field, self._terrain, self._trees, *key)
            texture = self._sheets[key] = gpu.texture(picture, is_fine=False, shrinks=False)
            texture.wrap_u = texture.wrap_v = SamplerState.WM_clamp
        return self._sheets[key]
