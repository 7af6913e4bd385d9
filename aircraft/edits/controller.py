"""Fitting a flight controller, and taking it out."""

from aircraft.edits.parts import add_component
from aircraft.edits.values import Json, without

_KEY = "flight_controller"


def fit_controller(data: Json, is_fitted: bool) -> Json:
    """A new one goes on the first part."""
    entities = data["entities"]
    if not is_fitted:
        return data | {"entities": [without(entity, _KEY) for entity in entities]}
    holder = next((entity for entity in entities if entity.get(_KEY) is not None), entities[0])
    return add_component(data, holder["id"], _KEY)
