"""What a new aircraft, a new part and a new component start as."""

from aircraft.edits.values import Json
from aircraft.links import with_linked_files
from aircraft.registry import AIRCRAFT
from components.base.errors import InputError, suggest
from components.base.storage.files import read_json

TEMPLATES = {
    "trainer": "trainer",
    "glider": "glider",
    "wing": "flying-wing",
    "multirotor": "camera-quad",
}
"""The bundled aircraft that each kind starts from."""

COMPONENTS: dict[str, Json] = {
    "mass": {"kg": 0.02},
    "hull": {"size_m": [0.3, 0.05, 0.05]},
    "surface": {"span_m": 0.25, "root_chord_m": 0.15},
    "motor": {"kv": 1000},
    "engine": {"power_w": 900, "rpm": 14000},
    "propeller": {"diameter_in": 9, "pitch_in": 5},
    "battery": {"cells": 3, "capacity_mah": 2200},
    "tilt": {},
    "flight_controller": {},
    "gun": {},
    "wheel": {"radius_m": 0.03},
    "skid": {},
    "camera": {},
    "governor": {"rpm": 8000, "fine_deg": 10, "coarse_deg": 40},
    "turbofan": {"thrust_n": 60, "diameter_m": 0.09, "length_m": 0.25},
    "tank": {"fuel_kg": 0.2},
    "store": {},
    "coefficients": {
        "area_m2": 0.3,
        "span_m": 1.4,
        "chord_m": 0.22,
        "about_m": [0, 0, 0],
        "terms": [{"adds_to": "CZ", "by": ["alpha_deg"], "at": [[-10, 10]], "values": [0.8, -0.8]}],
    },
    "transonic": {"wave_drag_m2": 0.005},
    "fly_by_wire": {},
    "joint": {},
    "paint": {},
}
"""By its key in an entity."""

NEEDS = {
    "motor": "propeller",
    "engine": "propeller",
    "tilt": "propeller",
    "governor": "propeller",
    "tank": "mass",
    "store": "mass",
}
"""The component that each can't do without."""


def _part(kg: float, *keys: str, **others: object) -> Json:
    return {"mass": {"kg": kg}} | {key: COMPONENTS[key] for key in keys} | others


PART_KINDS: dict[str, Json] = {
    "wing": _part(0.04, "surface", mirror=True),
    "fin": _part(0.015, surface={"span_m": 0.18, "root_chord_m": 0.15, "dihedral_deg": 90}),
    "hull": _part(0.05, "hull"),
    "motor": _part(0.07, "motor", "propeller"),
    "battery": _part(0.18, "battery"),
    "wheel": _part(0.02, "wheel"),
    "skid": _part(0.01, "skid"),
    "camera": _part(0.012, "camera"),
    "weight": _part(0.02),
}


def from_template(kind: str, name: str | None = None) -> Json:
    """A whole aircraft that flies, of a kind in `TEMPLATES`. `name` is the one it is shown by."""
    if kind not in TEMPLATES:
        raise InputError(f"there is no template {kind!r}. {suggest(kind, TEMPLATES)}")
    path = AIRCRAFT.bundled_paths()[TEMPLATES[kind]]
    data: Json = with_linked_files(read_json(path), path)
    return data | {"name": name or f"My {kind}", "description": f"From the {kind} template."}
