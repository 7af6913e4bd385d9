"""Everything that stands still, drawn from the field's entity."""

import math
from dataclasses import replace

import esper
import numpy as np
from panda3d.core import OmniBoundingVolume

from components.base.vectors import DOWN, ZERO
from components.field import FlyingField, Terrain, Trees
from systems.render import gpu
from systems.render.land.ground import draw_ground
from systems.render.land.pictures import make_land, make_noise
from systems.render.land.trees import draw_trees
from systems.render.mesh import axes_along, lathe

# The sky comes after all that is solid and before all that is see-through.
_SKY_BIN = ("fixed", 0)


def draw_field(parent: gpu.Node, is_fine: bool) -> None:
    """`is_fine` turns on the texture filtering that only a graphics card can afford."""
    for _, (field, terrain, trees) in esper.get_components(FlyingField, Terrain, Trees):
        root = gpu.group(parent, "field")
        root.set_shader_input("noise", gpu.texture(make_noise(field.seed), is_fine))
        if field.cover == "grass":
            land = make_land(field, terrain, trees)
            root.set_shader_input("land", gpu.texture(land, is_fine))
        draw_ground(root, field, terrain)
        draw_trees(root, trees)
        _draw_sky(root)


def _draw_sky(parent: gpu.Node) -> None:
    # The colour is worked out at the corners, so the rings crowd toward the horizon.
    above_rad = np.linspace(0, 1, 17) ** 2 * math.pi / 2
    profile = [(math.sin(at), math.cos(at)) for at in (-math.pi / 2, -0.5, *above_rad)]
    dome = lathe(profile, (0, 0, 0, 0), sides=32).placed(ZERO, axes_along(-DOWN))
    sky = gpu.mesh_node(parent, replace(dome, normals=-dome.points_m))
    sky.set_shader(gpu.shader("sky"))
    sky.set_bin(*_SKY_BIN)
    sky.set_depth_write(False)
    sky.node().set_bounds(OmniBoundingVolume())
    sky.node().set_final(True)
