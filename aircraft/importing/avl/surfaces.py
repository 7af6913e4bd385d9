"""AVL's surfaces as panels."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from aircraft.importing.airframe.panels import LoosePanel, even_twist_deg
from aircraft.importing.airframe.roles import Stretch
from aircraft.importing.avl.airfoils import Airfoils
from aircraft.importing.avl.geometry import Geometry, Shape, in_body_m
from aircraft.importing.avl.hinges import (
    close_xflr5_flaps,
    hinges_between,
    list_strays,
    part_placeholders,
)
from components.aero.surface import MOST_SWEEP_DEG
from components.base.math.scalars import clamp
from components.base.math.vectors import FORWARD, Vec, across, cross, norm, unit

_FIN = re.compile(r"^fin\b|^vert(ical)?[ _-]?(tail|stab)|^v[ _-]?stab", re.I)


class Surfaces:
    def __init__(self, airfoils: Airfoils, unit_m: float, warnings: list[str]) -> None:
        self._airfoils, self._unit_m, self._warnings = airfoils, unit_m, warnings

    def stretches(self, geometry: Geometry) -> list[Stretch]:
        """One that is mirrored onto another, or onto itself as a central fin is, is kept once."""
        part_placeholders(geometry.shapes, self._warnings)
        found: dict[tuple[float, ...], Stretch] = {}
        images = []
        for shape in (shape for shape in geometry.shapes if not shape.is_body):
            pairs = list(self._pairs(shape))
            whole_m2 = sum(own.area_m2 for own, _ in pairs) * (1 if shape.twin_y is None else 2)
            for pair in pairs:
                own, twin = (each._replace(whole_m2=whole_m2) for each in pair)
                if found.setdefault(own.key, own) is not own:
                    self._warnings.append(f"{own.panel.name!r} lies on another, and is dropped.")
                images.append(twin)
                if shape.twin_y is not None:
                    twin = _shifted(twin, 2 * shape.twin_y * self._unit_m)
                    if found.setdefault(twin.key, twin) is not twin:
                        self._warnings.append(
                            f"The YDUPLICATE of {shape.name!r} is dropped where it lies on another."
                        )
                    images.append(_shifted(own, -2 * shape.twin_y * self._unit_m))
        for image in images if geometry.is_half else ():
            found.setdefault(image.key, image)
        return list(found.values())

    def _pairs(self, shape: Shape) -> Iterator[tuple[Stretch, Stretch]]:
        """Each with its image, from the fuselage outward, so that each root holds its panel."""
        noses = [shape.place(section.nose) for section in shape.sections]
        hub = min(range(len(noses)), key=lambda i: (round(abs(noses[i].y), 6), abs(noses[i].z)))
        steps = [*pairwise(range(hub, len(noses))), *pairwise(range(hub, -1, -1))]
        # Two sections at one place are a step in the chord.
        pairs = {
            number: (root, tip)
            for number, (root, tip) in enumerate(steps, 1)
            if norm(across(noses[tip] - noses[root], FORWARD)) * self._unit_m > 1e-4
        }
        if bridge := _bridge(shape, noses, pairs):
            del pairs[bridge]
            self._warnings.append(
                f"{shape.name!r} lists a fin on each side, so the jump between them is no panel."
            )
        if not pairs:
            self._warnings.append(f"The surface {shape.name!r} is dropped: it has no span.")
        close_xflr5_flaps(shape, self._warnings)
        list_strays(shape, list(pairs.values()), self._warnings)
        for number, (root, tip) in pairs.items():
            name = f"{shape.name} {number}" if len(steps) > 1 else shape.name
            panel = self._panel(name, shape, root, tip)
            hinges = hinges_between(shape, root, tip, panel.lifting, self._warnings)
            if len({places for _, places in hinges}) > 1:
                self._warnings.append(f"The controls of {name!r} share the first's hinge.")
            places = hinges[0][1] if hinges else None
            gains = {hinge.name: hinge.gain for hinge, _ in hinges}
            twin_gains = {hinge.name: hinge.gain * hinge.twin_sign for hinge, _ in hinges}
            yield Stretch(panel, gains, places), Stretch(panel.reflected(), twin_gains, places)

    def _panel(self, name: str, shape: Shape, root: int, tip: int) -> LoosePanel:
        inner, outer = shape.sections[root], shape.sections[tip]
        root_m, tip_m = (in_body_m(shape.place(s.nose), self._unit_m) for s in (inner, outer))
        span_m = norm(across(tip_m - root_m, FORWARD))
        outward = unit(across(tip_m - root_m, FORWARD))
        # The order of its sections says which side is up.
        lifting = cross(outward, FORWARD) * (1.0 if tip > root else -1.0)
        if lifting.z > 0.7:
            self._warnings.append(
                f"The sections of {shape.name!r} run from right to left, so as in AVL its camber "
                "and incidence act downward."
            )
        if _FIN.search(shape.name) and abs(lifting.y) < 0.05:
            self._warnings.append(
                f"{shape.name!r} lies flat. If it is a fin, give its height as Zle, and not as Yle."
            )
        sweep_deg = math.degrees(math.atan2(root_m.x - tip_m.x, span_m))
        if abs(sweep_deg) > MOST_SWEEP_DEG:
            self._warnings.append(f"The sweep of {name!r} is limited to {MOST_SWEEP_DEG}°.")
        at_root, at_tip = self._airfoils.of(inner), self._airfoils.of(outer)
        if at_root != at_tip:
            self._warnings.append(
                "Airfoils are not blended: a panel has its root's, or its tip's if that is flat."
            )
        flat = {
            "thickness": 0.09,  # AVL gives every leading edge its full suction, as a round one has
            "lift_slope_per_rad": clamp(
                math.pi * (inner.slope_factor + outer.slope_factor), 0.5, 10
            ),
            "zero_lift_deg": 0.0,
            "stall_deg": 12.0,
            "cd0": 0.012,
        }
        airfoil = at_root or at_tip
        if not airfoil:
            self._warnings.append(
                "Flat sections are guessed to be 9% thick and to stall at 12°, with a cd0 of 0.012."
            )
        elif (inner.slope_factor, outer.slope_factor) != (1, 1):
            self._warnings.append("CLAF is dropped where there is an airfoil, which has its slope.")
        ends_deg = (inner.incidence_deg, outer.incidence_deg)
        root_deg, tip_deg = even_twist_deg((inner.chord, outer.chord), ends_deg)
        if (root_deg, tip_deg) != ends_deg:
            self._warnings.append(
                "A tapered panel's twist gathers toward its tip in AVL, and is even here. So its "
                "angles are fitted to give the same lift."
            )
        surface = {
            "span_m": span_m,
            "root_chord_m": max(inner.chord * shape.scale.x * self._unit_m, 1e-4),
            "tip_chord_m": outer.chord * shape.scale.x * self._unit_m,
            "sweep_deg": clamp(sweep_deg, -MOST_SWEEP_DEG, MOST_SWEEP_DEG),
            "incidence_deg": shape.incidence_deg + root_deg,
            "twist_deg": tip_deg - root_deg,
            "controls": None,
            "airfoil": airfoil or flat,
        }
        return LoosePanel(name, root_m, outward, lifting, surface)


def _bridge(shape: Shape, noses: list[Vec], pairs: dict[int, tuple[int, int]]) -> int | None:
    """XFLR5 writes twin fins as one SURFACE, which leaps from one's foot to the other's."""
    runs = {number: noses[tip] - noses[root] for number, (root, tip) in pairs.items()}
    level = [number for number, run in runs.items() if abs(run.y) > abs(run.z)]
    if shape.twin_y is None or len(level) != 1 or len(pairs) < 3:
        return None
    root_y, tip_y = (noses[end].y - shape.twin_y for end in pairs[level[0]])
    return level[0] if root_y * tip_y < 0 else None


def _shifted(stretch: Stretch, right_m: float) -> Stretch:
    root_m = stretch.panel.root_m + Vec(0.0, right_m, 0.0)
    return stretch._replace(panel=replace(stretch.panel, root_m=root_m))
