"""Everything that stands still, drawn from the field's entity."""

import math
from dataclasses import replace

import esper
import numpy as np
from panda3d.core import OmniBoundingVolume

from components.base.vectors import DOWN, ZERO
from components.field import FlyingField, Solid, Terrain, Trees
from systems.render import gpu
from systems.render.land.ground import draw_ground, draw_water
from systems.render.land.obstacles import draw_obstacles
from systems.render.land.pictures import make_clouds, make_land, make_noise
from systems.render.land.trees import draw_trees
from systems.render.light import SUN
from systems.render.mesh import Mesh, axes_along, card, lathe

_GLARE_RAD = 0.22


def draw_field(parent: gpu.Node, is_fine: bool) -> None:
    """`is_fine` turns on the texture filtering that only a graphics card can afford."""
    for _, (field, terrain, trees) in esper.get_components(FlyingField, Terrain, Trees):
        root = gpu.group(parent, "field")
        root.set_shader_input("noise", gpu.texture(make_noise(field.seed), is_fine))
        root.set_shader_input(
            "clouds", gpu.texture(make_clouds(field.seed), is_fine, shrinks=False)
        )
        if field.cover != "asphalt":
            land = make_land(field, terrain, trees)
            root.set_shader_input("land", gpu.texture(land, is_fine))
        draw_ground(root, field, terrain)
        draw_water(root, field, terrain)
        draw_trees(root, trees)
        draw_obstacles(root, (solid for _, solid in esper.get_component(Solid)))
        _draw_sky(root)


def _draw_sky(parent: gpu.Node) -> None:
    # The colour is worked out at the corners, so the rings crowd toward the horizon.
    above_rad = np.linspace(0, 1, 25) ** 1.7 * math.pi / 2
    profile = [(math.sin(at), math.cos(at)) for at in (-math.pi / 2, -0.5, *above_rad)]
    dome = lathe(profile, (0, 0, 0, 0), sides=48).placed(ZERO, axes_along(-DOWN))
    _draw_at_infinity(parent, dome, "sky", order=0)
    glare = card(_GLARE_RAD).placed(SUN, axes_along(SUN))
    _draw_at_infinity(parent, glare, "sun", order=1).set_transparency(True)


def _draw_at_infinity(parent: gpu.Node, mesh: Mesh, shader: str, order: int) -> gpu.Node:
    node = gpu.mesh_node(parent, replace(mesh, normals=-mesh.points_m))
    node.set_shader(gpu.shader(shader))
    node.set_bin("fixed", order)  # after all that is solid, and before propeller discs
    node.set_depth_write(False)
    node.node().set_bounds(OmniBoundingVolume())
    node.node().set_final(True)
    return node
