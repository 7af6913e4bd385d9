"""What the tests ask of an imported aircraft."""

import math

from aircraft.assembly import assemble
from aircraft.bundle import Bundle
from components.control.channels import HANDS_OFF
from engine.analysis.bench import Bench
from engine.analysis.derivatives import derivatives


def bundle_of(found):
    return Bundle.parse(found.content, "imported")


def slopes(found, alpha_deg=3):
    return derivatives(Bench(bundle_of(found)), 15, HANDS_OFF, math.radians(alpha_deg))


def said(found):
    return " ".join(found.warnings)


def entities(found):
    return {entity["id"]: entity for entity in found.content["entities"]}


def point_m(found, name, span, chord):
    """On a panel, in the file's axes: aft, right and up."""
    placed = next(each for each in assemble(bundle_of(found), 0) if each.part.name == name)
    x, y, z = placed.part.place(placed.panel.point(span, chord))
    return -x, y, -z
