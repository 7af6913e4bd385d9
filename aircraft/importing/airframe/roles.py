"""What a panel or a control is for, as its place or its name shows."""

import math
import re
from typing import NamedTuple

from aircraft.importing.airframe.panels import LoosePanel
from components.base.math.vectors import FORWARD, Vec

TRAVEL_DEG, ALL_MOVING_TRAVEL_DEG = 20.0, 12.0
STICKS = ("roll", "pitch", "yaw")
# A second channel is the one that it works when its halves move the other way.
_NAMES = {
    r"(?<!cont)roll": ("roll",),
    r"pitch": ("pitch",),
    r"yaw": ("yaw",),
    r"flaperon": ("flaps", "roll"),
    r"elevon|taileron": ("pitch", "roll"),
    r"rudd?er_?vat|v_?tail": ("pitch", "yaw"),
    r"spoil|brake|crow": ("airbrake",),
    r"(?<!t)(?<!tr)ail": ("roll",),
    r"elev": ("pitch",),
    r"rud": ("yaw",),
}
FLAP = re.compile(r"flap|camber")
_FIN, _V_TAIL = math.sin(math.radians(65)), math.sin(math.radians(20))


class Stretch(NamedTuple):
    """A panel whose controls have no channels yet."""

    panel: LoosePanel
    gains: dict[str, float]
    """For each control, by name, toward the side that lifts."""
    hinges: tuple[float, float] | None
    whole_m2: float = 0.0
    """The area of the whole wing or tail that it is part of."""

    @property
    def chord_m(self) -> float:
        return float(self.panel.surface["root_chord_m"] + self.panel.surface["tip_chord_m"]) / 2

    @property
    def area_m2(self) -> float:
        return float(self.chord_m * self.panel.surface["span_m"])

    @property
    def middle_m(self) -> Vec:
        panel, half_m = self.panel, self.panel.surface["span_m"] / 2
        aft_m = math.tan(math.radians(panel.surface["sweep_deg"])) * half_m + self.chord_m / 2
        middle_m: Vec = panel.root_m + panel.outward * half_m - FORWARD * aft_m
        return middle_m

    @property
    def tilt(self) -> float:
        """0 if it is level, and 1 if upright."""
        return abs(self.panel.lifting.y)

    @property
    def key(self) -> tuple[float, ...]:
        """Its place, size and slope, whichever end is its root."""
        _, right, down = self.panel.outward
        shape = (self.panel.surface["span_m"], self.chord_m, abs(right), right * down)
        return tuple(round(each, 5) for each in (*self.middle_m, *shape))

    def is_tail_of(self, wing: "Stretch") -> bool:
        """Or its canard: it is the narrower, and lies well behind it or ahead."""
        apart_m = self.middle_m - wing.middle_m
        reach_m = (self.panel.surface["span_m"] + wing.panel.surface["span_m"]) / 2
        return (
            wing.tilt < _FIN
            and wing.whole_m2 > self.whole_m2
            and wing.chord_m > self.chord_m
            and abs(apart_m.y) < 0.9 * reach_m
            and abs(apart_m.x) > 0.75 * wing.chord_m + 0.5 * self.chord_m
        )


def channels_named(name: str) -> tuple[str, ...]:
    return next((jobs for pattern, jobs in _NAMES.items() if re.search(pattern, name.lower())), ())


def place_of(stretch: Stretch, stretches: list[Stretch]) -> str:
    """Wing, tail, v-tail or fin. A canard is a tail."""
    if stretch.tilt > _FIN:
        return "fin"
    if not any(map(stretch.is_tail_of, stretches)):
        return "wing"
    return "v-tail" if stretch.tilt > _V_TAIL else "tail"
