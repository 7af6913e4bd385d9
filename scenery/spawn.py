"""Loading a field, and turning it into an entity of the current esper world."""

from pathlib import Path

import esper

from components.field import FlyingField
from scenery.generate import make_terrain, make_trees
from scenery.obstacles import make_solids
from scenery.shelf import FIELDS


def load_field(name_or_path: str | Path) -> FlyingField:
    return FlyingField.read(FIELDS.find(name_or_path))


def spawn_field(field: FlyingField) -> None:
    terrain = make_terrain(field)
    esper.create_entity(field, terrain, make_trees(field, terrain))
    for solid in make_solids(field, terrain):
        esper.create_entity(solid)
