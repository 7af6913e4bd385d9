"""Where on a field an aircraft begins."""

from typing import NamedTuple

from components.world.field import FlyingField

HEAVIEST_MODEL_KG = 150.0
_THRESHOLD_M = 30.0  # from the runway's end
FULL_SIZE_RUNWAY_M = 1000.0


class Place(NamedTuple):
    spot_m: tuple[float, float]
    heading_deg: float
    air_height_m: float
    """For an air start."""
    spacing_m: float
    """From one aircraft to the next."""


def starting_place(field: FlyingField, mass_kg: float) -> Place:
    """A model has the field's own start. Anything heavier gets the whole of the longest runway."""
    if mass_kg <= HEAVIEST_MODEL_KG:
        return Place(field.start_m, field.heading_deg, air_height_m=50.0, spacing_m=3.0)
    air_height_m = 600.0 + field.hills.height_m
    place = Place(field.start_m, field.heading_deg, air_height_m, spacing_m=25.0)
    if not field.runways:
        return place
    runway = max(field.runways, key=lambda runway: runway.length_m)
    north_m, east_m, _ = runway.direction * min(_THRESHOLD_M - runway.length_m / 2, 0.0)
    spot_m = (runway.centre_m[0] + north_m, runway.centre_m[1] + east_m)
    return place._replace(spot_m=spot_m, heading_deg=runway.heading_deg)


def has_room_to_take_off(field: FlyingField, mass_kg: float) -> bool:
    is_endless = field.cover == "asphalt" and not field.hills.height_m
    is_long = any(runway.length_m >= FULL_SIZE_RUNWAY_M for runway in field.runways)
    return mass_kg <= HEAVIEST_MODEL_KG or is_endless or is_long
