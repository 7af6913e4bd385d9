"""From a mesh's own axes and units to the aircraft's."""

from collections.abc import Sequence

import numpy as np

from components.base.math.vectors import from_euler, radians, rotation
from components.base.tables import Floats
from components.structure.skin import Axis, Skin
from systems.skins.facets import NODE, Facets, middle_m, numbers_of, transformed
from systems.skins.model import Model
from systems.skins.roles import role_of


def direction(axis: Axis) -> Floats:
    return np.asarray(np.eye(3)["xyz".index(axis[1])] * (1 if axis[0] == "+" else -1))


def axes_of(forward: Axis, up: Axis) -> Floats:
    ahead, down = direction(forward), -direction(up)
    return np.array([ahead, np.cross(down, ahead), down])


def turn_of(rotation_deg: Sequence[float] | None) -> Floats:
    roll_deg, pitch_deg, yaw_deg = rotation_deg or (0, 0, 0)
    return np.array(rotation(from_euler(*radians((roll_deg, pitch_deg, yaw_deg)))))


def placed(model: Model, skin: Skin) -> Facets:
    """All of it but its hidden nodes. The skin has been `fitted`."""
    assert skin.forward and skin.up and skin.scale and skin.position_m
    sizing = np.diag(skin.stretch) * skin.scale
    matrix = turn_of(skin.rotation_deg) @ sizing @ axes_of(skin.forward, skin.up)
    facets = transformed(model.facets, matrix, skin.position_m - matrix @ middle_m(model.facets))
    nodes = numbers_of(facets, NODE)
    for number, name in enumerate(model.nodes):
        node = (skin.nodes or {}).get(name)
        if node and any(node.shift_m + node.rotation_deg) and (is_own := nodes == number).any():
            turn, pivot_m = turn_of(node.rotation_deg), middle_m(facets[is_own])
            shift_m = pivot_m + node.shift_m - turn @ pivot_m
            facets[is_own] = transformed(facets[is_own], turn, shift_m)
    is_shown = np.array([role_of(skin, name) != "hidden" for name in model.nodes])
    return np.asarray(facets[is_shown[nodes]])
