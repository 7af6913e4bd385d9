"""The ground: the very triangles that aircraft hit, carried on to the horizon."""

import numpy as np
from numpy.typing import NDArray
from panda3d.core import PTA_LVecBase4f

from components.base.tables import Floats
from components.field import FlyingField, Patch, Terrain
from systems.render import gpu
from systems.render.axes import to_ursina
from systems.render.land.pictures import COVER_COLOURS
from systems.render.mesh import Mesh, triangulated, units

_SKIRT_M = 1000.0 * 1.7 ** np.arange(10)  # beyond the grid, out to where the haze is complete
_MOWN_M = 12.0
_CHUNKS_A_SIDE = 6
_MOTTLING = {"asphalt": 0.42, "dirt": 0.7, "grass": 1.0, "rough": 2.0}


def ground_mesh(terrain: Terrain) -> Mesh:
    """In place of a finish, each corner has its place in the land picture."""
    inner_m, rings = terrain.ticks_m, len(_SKIRT_M)
    ticks_m = np.concatenate([inner_m[0] - _SKIRT_M[::-1], inner_m, inner_m[-1] + _SKIRT_M])
    heights_m = np.pad(terrain.heights_m, rings, mode="edge")
    north_m, east_m = np.meshgrid(ticks_m, ticks_m, indexing="ij")
    north_slope, east_slope = np.gradient(heights_m, ticks_m, ticks_m)
    normals = units(-np.stack([north_slope, east_slope, np.ones_like(heights_m)], -1))

    # Past the grid the picture runs back and forth over its own rim.
    beyond = np.where(np.arange(rings) % 2, 0.0, -0.03)
    fractions = np.concatenate([-beyond[::-1], np.linspace(0, 1, len(inner_m)), 1 + beyond])
    north, east = np.meshgrid(fractions, fractions, indexing="ij")
    places = np.stack([east, north, 0 * north, 0 * north], -1)
    points_m = np.stack([north_m, east_m, -heights_m], -1)
    return Mesh(triangulated(points_m), triangulated(normals), triangulated(places))


def draw_ground(parent: gpu.Node, field: FlyingField, terrain: Terrain) -> None:
    """Patches are painted on the terrain's own triangles, so they never float or flicker."""
    mesh = ground_mesh(terrain)
    patches = [*field.patches, *field.runways]
    touched = np.zeros(len(mesh.points_m), np.int64)  # a bit for each patch
    for bit, patch in enumerate(patches):
        if patch.length_m and patch.width_m:
            touched |= _touches(mesh.points_m, patch) * (1 << bit)
    is_paved = int(field.cover == "asphalt")
    for bits in np.unique(touched[touched > 0]):
        near = [patch for bit, patch in enumerate(patches) if bits >> bit & 1]
        node = gpu.mesh_node(parent, _chosen(mesh, touched == bits))
        node.set_shader(gpu.shader("ground", PATCHES=len(near), IS_PAVED=is_paved))
        _describe_patches(node, near, field)

    # In chunks, so that what is behind the camera is never sent.
    open_ground = gpu.group(parent, "ground")
    open_ground.set_shader(gpu.shader("ground", PATCHES=0, IS_PAVED=is_paved))
    places = mesh.finishes[:, :, :2].mean(axis=1)
    chunks = (places * _CHUNKS_A_SIDE).astype(int) @ (1, _CHUNKS_A_SIDE)
    for chunk in np.unique(chunks[touched == 0]):
        gpu.mesh_node(open_ground, _chosen(mesh, (chunks == chunk) & (touched == 0)))


def draw_water(parent: gpu.Node, field: FlyingField, terrain: Terrain) -> None:
    """A level lid over each of the ground's triangles that dips below it."""
    if terrain.heights_m.min() < field.water_m:
        mesh = ground_mesh(terrain)
        lid = _chosen(mesh, mesh.points_m[..., 2].max(axis=1) > -field.water_m)
        lid.points_m[..., 2] = -field.water_m
        gpu.mesh_node(parent, lid).set_shader(gpu.shader("water"))


def _chosen(mesh: Mesh, which: NDArray[np.bool_]) -> Mesh:
    return Mesh(mesh.points_m[which], mesh.normals[which], mesh.finishes[which])


def _touches(triangles_m: Floats, patch: Patch) -> NDArray[np.bool_]:
    north, east, _ = patch.direction
    own_m = (triangles_m[..., :2] - patch.centre_m) @ np.array([(north, -east), (east, north)])
    reach_m = np.array([patch.length_m, patch.width_m]) / 2 + _MOWN_M
    overlaps = (own_m.min(axis=1) <= reach_m) & (own_m.max(axis=1) >= -reach_m)
    return np.asarray(overlaps.all(axis=1))


def _describe_patches(node: gpu.Node, patches: list[Patch], field: FlyingField) -> None:
    lines, sizes, looks = PTA_LVecBase4f(), PTA_LVecBase4f(), PTA_LVecBase4f()
    for patch in patches:
        x_m, _, z_m = to_ursina(*patch.centre_m, 0.0)
        x, _, z = to_ursina(*patch.direction)
        lines.push_back((x_m, z_m, x, z))
        is_paved, is_runway = patch.cover == "asphalt", patch in field.runways
        sizes.push_back((patch.length_m / 2, patch.width_m / 2, is_paved, _MOWN_M * is_runway))
        looks.push_back((*COVER_COLOURS[patch.cover], _MOTTLING[patch.cover]))
    node.set_shader_inputs(patch_lines=lines, patch_sizes=sizes, patch_looks=looks)
