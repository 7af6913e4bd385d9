"""An aircraft with every high-lift device, which no bundled one has."""

from tests.support import entity_of, source_of

FLAPS = {"flaps": 1}


def high_lift_source(**surface):
    """The trainer. Its wing's devices are a Fowler flap, a slotted flaperon, a spoiler, a fixed
    slat and a moving one, in that order."""
    source = source_of("trainer")
    entity_of(source, "wing")["surface"] |= {
        "controls": [
            {"mix": FLAPS, "span": [0.1, 0.5], "fowler": True, "travel_deg": 30},
            {"mix": FLAPS | {"roll": -1}, "span": [0.5, 0.9], "slotted": True, "travel_deg": 30},
        ],
        "spoilers": [{}],
        "slats": [{"span": [0.1, 0.5]}, {"span": [0.5, 0.9], "mix": FLAPS}],
    } | surface
    return source
