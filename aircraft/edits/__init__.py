"""Changes to an aircraft. Each takes a bundle's JSON and gives new JSON, leaving the old alone.

The JSON that goes in must be a valid bundle, unless the function says otherwise. What comes out
may not be, as with a negative span: `checked` says so. A change that can't be made at all raises
`InputError`.
"""

from aircraft.edits.balance import balance_with_battery, balance_with_weight, centre_of_gravity_m
from aircraft.edits.controller import fit_controller
from aircraft.edits.geometry import move_part, scale_span, set_span, span_m
from aircraft.edits.mixers import MIXERS, set_mixer
from aircraft.edits.parts import (
    add_component,
    add_part,
    copy_part,
    family,
    free_id,
    mirror_part,
    remove_component,
    remove_part,
    rename_part,
)
from aircraft.edits.templates import COMPONENTS, PART_KINDS, TEMPLATES, from_template
from aircraft.edits.values import (
    Json,
    change_value,
    checked,
    entity_of,
    index_of,
    places_of,
    set_at,
    set_value,
)
from aircraft.edits.weights import set_total_mass, settle_balance

__all__ = [
    "COMPONENTS", "MIXERS", "PART_KINDS", "TEMPLATES", "Json", "add_component", "add_part",
    "balance_with_battery", "balance_with_weight", "centre_of_gravity_m", "change_value", "checked",
    "copy_part", "entity_of", "family", "fit_controller", "free_id", "from_template", "index_of",
    "mirror_part", "move_part", "places_of", "remove_component", "remove_part", "rename_part",
    "scale_span", "set_at", "set_mixer", "set_span", "set_total_mass", "set_value",
    "settle_balance", "span_m",
]  # fmt: skip
