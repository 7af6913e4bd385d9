"""Fits a tag gun to an aircraft that has no gun, for games that need one."""

from aircraft.bundle import Bundle
from components.weapons.gun import Gun


def armed(bundle: Bundle) -> Bundle:
    """A tag gun weighs nothing, so it flies just as it did."""
    first, *others = bundle.entities
    if bundle.has(Gun):
        return bundle
    entities = (first.model_copy(update={"gun": Gun()}), *others)
    return bundle.model_copy(update={"entities": entities})
