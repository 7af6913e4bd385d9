"""The ground: the very triangles that aircraft hit, carried on to the horizon."""

import numpy as np
from numpy.typing import NDArray
from panda3d.core import PTA_LVecBase4f

from components.base.tables import Floats
from components.field import FlyingField, Runway, Terrain
from systems.render import gpu
from systems.render.axes import to_ursina
from systems.render.mesh import Mesh, triangulated, units

_SKIRT_M = 1000.0 * 1.7 ** np.arange(10)  # beyond the grid, out to where the haze is complete
_MOWN_M = 12.0
_CHUNKS_A_SIDE = 6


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
    """Runways are painted on the terrain's own triangles, so they never float or flicker."""
    mesh = ground_mesh(terrain)
    runways = [runway for runway in field.runways if runway.length_m and runway.width_m]
    is_paved = int(field.cover == "asphalt")
    is_near = np.zeros(len(mesh.points_m), bool)
    for runway in runways:
        is_near |= _touches(mesh.points_m, runway)
    if is_near.any():
        node = gpu.mesh_node(parent, _chosen(mesh, is_near))
        node.set_shader(gpu.shader("ground", RUNWAYS=len(runways), IS_PAVED=is_paved))
        _describe_runways(node, runways)

    # In chunks, so that what is behind the camera is never sent.
    open_ground = gpu.group(parent, "ground")
    open_ground.set_shader(gpu.shader("ground", RUNWAYS=0, IS_PAVED=is_paved))
    places = mesh.finishes[:, :, :2].mean(axis=1)
    chunks = (places * _CHUNKS_A_SIDE).astype(int) @ (1, _CHUNKS_A_SIDE)
    for chunk in np.unique(chunks[~is_near]):
        gpu.mesh_node(open_ground, _chosen(mesh, (chunks == chunk) & ~is_near))


def _chosen(mesh: Mesh, which: NDArray[np.bool_]) -> Mesh:
    return Mesh(mesh.points_m[which], mesh.normals[which], mesh.finishes[which])


def _touches(triangles_m: Floats, runway: Runway) -> NDArray[np.bool_]:
    north, east, _ = runway.direction
    own_m = (triangles_m[..., :2] - runway.centre_m) @ np.array([(north, -east), (east, north)])
    reach_m = np.array([runway.length_m, runway.width_m]) / 2 + _MOWN_M
    overlaps = (own_m.min(axis=1) <= reach_m) & (own_m.max(axis=1) >= -reach_m)
    return np.asarray(overlaps.all(axis=1))


def _describe_runways(node: gpu.Node, runways: list[Runway]) -> None:
    lines, sizes = PTA_LVecBase4f(), PTA_LVecBase4f()
    for runway in runways:
        x_m, _, z_m = to_ursina(*runway.centre_m, 0.0)
        x, _, z = to_ursina(*runway.direction)
        lines.push_back((x_m, z_m, x, z))
        is_paved = float(runway.cover == "asphalt")
        sizes.push_back((runway.length_m / 2, runway.width_m / 2, is_paved, _MOWN_M))
    node.set_shader_inputs(runway_lines=lines, runway_sizes=sizes)
