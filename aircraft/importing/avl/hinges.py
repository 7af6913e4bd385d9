"""Which of AVL's CONTROL lines act between two sections, and how."""

import re
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import pairwise

from aircraft.importing.avl.geometry import Hinge, Shape, in_body_m
from components.base.math.vectors import FORWARD, Vec, cross, dot, norm

XFLR5_FLAP = re.compile(r"_flap_\d+$")
"""XFLR5 names every hinge so, after its surface."""
_EVERY_HINGE = "all_deflections"  # AeroSandbox's one control, whose gains are the deflections


def part_placeholders(shapes: list[Shape], warnings: list[str]) -> None:
    """A control that only marks where the hinges are becomes one for each surface."""
    largest: defaultdict[str, float] = defaultdict(float)
    for hinge in (hinge for shape in shapes for each in shape.sections for hinge in each.hinges):
        largest[hinge.name] = max(largest[hinge.name], abs(hinge.gain))
    marks = [name for name, gain in largest.items() if not gain or name == _EVERY_HINGE]
    for name in marks:
        cause = "stands for every hinge" if largest[name] else "has a gain of 0 everywhere"
        warnings.append(f"The control {name!r} {cause}, so each hinge is given a gain of 1.")
    for number, shape in enumerate(shapes, 1):
        is_unique = sum(other.name == shape.name for other in shapes) == 1
        for section in shape.sections:
            for index, hinge in enumerate(section.hinges):
                if hinge.name in marks:
                    name = f"{hinge.name} on {shape.name}" + ("" if is_unique else f" {number}")
                    name += " (opposed)" if hinge.twin_sign < 0 and shape.twin_y is not None else ""
                    section.hinges[index] = replace(hinge, name=name, gain=1.0)


def close_xflr5_flaps(shape: Shape, warnings: list[str]) -> None:
    """Some versions of XFLR5 write a flap only on the section at which it starts."""
    counts = Counter(hinge.name for section in shape.sections for hinge in section.hinges)
    for section, following in reversed(list(pairwise(shape.sections))):
        for hinge in section.hinges:
            if counts[hinge.name] == 1 and XFLR5_FLAP.search(hinge.name):
                following.hinges.append(hinge)
                warnings.append(
                    f"The control {hinge.name!r} is on one section only, where AVL would ignore "
                    "it. As XFLR5 means it, it runs to the next section."
                )


def list_strays(shape: Shape, pairs: list[tuple[int, int]], warnings: list[str]) -> None:
    """`pairs` are the sections that have a panel between them."""
    names = [{hinge.name for hinge in section.hinges} for section in shape.sections]
    acting = {name for root, tip in pairs for name in names[root] & names[tip]}
    for index, own in enumerate(names):
        beside = set().union(*names[max(index - 1, 0) : index], *names[index + 1 : index + 2])
        for name in sorted(own - (acting & beside)):
            warnings.append(
                f"The control {name!r} is on one section only, number {index + 1} of "
                f"{shape.name!r}, so as in AVL it does nothing there. Put the same CONTROL on the "
                "section at its other end."
            )


def hinges_between(
    shape: Shape, root: int, tip: int, lifting: Vec, warnings: list[str]
) -> list[tuple[Hinge, tuple[float, float]]]:
    """Each with its mean gain, toward the side that lifts, and its place at the root and tip."""
    found = []
    at_root, at_tip = ({h.name: h for h in shape.sections[end].hinges} for end in (root, tip))
    for name in (name for name in at_root if name in at_tip):
        inner, outer = at_root[name], at_tip[name]
        first = inner if root < tip else outer  # whose axis and SgnDup AVL takes
        gain, places = (inner.gain + outer.gain) / 2, (inner.at, outer.at)
        places = (0.0, 0.0) if max(places) <= -1 else places  # a nose that is the whole chord
        axis = in_body_m(Vec(*(a * b for a, b in zip(first.axis, shape.scale))), 1.0)
        turn = dot(axis, cross(FORWARD, lifting))
        if min(places) < 0:
            warnings.append(f"The leading-edge control {name!r} is dropped.")
        elif min(places) >= 1:
            warnings.append(
                f"The control {name!r} does nothing on {shape.name!r}, as in AVL. Give its Xhinge "
                "as a fraction of the chord, under 1."
            )
        elif gain:
            if inner.gain != outer.gain:
                warnings.append(f"The gain of {name!r} varies, and each panel has its mean.")
            if abs(turn) < 0.5 * norm(axis):
                warnings.append(f"The axis of {name!r} is dropped: it turns about its hinge line.")
            found.append((replace(first, gain=-gain if turn < 0 else gain), places))
    return found
