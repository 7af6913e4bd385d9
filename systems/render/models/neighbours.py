"""What the other parts of the current world mean for the look of a hull or a panel."""

import esper

from components.aero.surface import Panel
from components.base.math.vectors import norm, transpose
from components.propulsion.propeller import Propeller
from components.structure.hull import Hull
from components.structure.part import Part
from systems.packing.solids import distance_m
from systems.render.models.hulls import Stretch


def cabin_of(part: Part, hull: Hull) -> Stretch | None:
    """The stretch of hull under a high wing, unless it is as shallow as a glider's pod."""
    panels = (pair for _, pair in esper.get_components(Part, Panel) if pair[0].slot == part.slot)
    joined_on = [pair for pair in panels if part.index in pair[0].parents]
    if not joined_on:
        return None
    wing, panel = max(joined_on, key=lambda pair: pair[1].area_m2())
    root_m = transpose(part.axes) @ (wing.origin_m - part.origin_m)
    front = 0.5 - root_m.x / hull.size_m[0]
    has_headroom = root_m.z < -0.35 * hull.size_m[2] and hull.size_m[2] > 0.4 * panel.root_chord_m
    if not (has_headroom and 0.1 < front < 0.5):
        return None
    return front, front + panel.root_chord_m / hull.size_m[0]


def holds_a_fan(part: Part, hull: Hull) -> bool:
    return any(
        propeller.duct
        and fan.slot == part.slot
        and distance_m(fan.origin_m, part, hull, None) < 1e-6
        for _, (fan, propeller) in esper.get_components(Part, Propeller)
    )


def has_free_tip(part: Part, panel: Panel) -> bool:
    tip_m = part.place(panel.point(1, 0))
    return not any(
        other.slot == part.slot and norm(other.origin_m - tip_m) < 0.05 * panel.tip_chord_m
        for _, (other, _) in esper.get_components(Part, Panel)
    )
