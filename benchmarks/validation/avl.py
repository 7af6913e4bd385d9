"""A bundle's derivatives from the vortex-lattice program AVL (Drela and Youngren), through OptVL.

Sections are flat and inviscid, and hulls are left out.
"""

import math
import tempfile
from collections.abc import Iterator
from pathlib import Path

from aircraft.assembly import assemble
from aircraft.bundle import Bundle
from components.aero.surface import Panel
from components.base.math.scalars import clamp
from components.base.math.vectors import Vec, dot
from components.structure.part import Part
from engine.analysis.bench import Bench
from systems.packing.planform import Wing, cluster

_CHORDWISE, SPANWISE = 12, 24  # vortices on each panel, as for the reference airframes
_SYMMETRY = {"roll": -1, "pitch": 1, "yaw": -1}
_SLOPES = {
    "CL_alpha": "dCL/dalpha",
    "Cm_alpha": "dCm/dalpha",
    "Cm_q": "dCm/dq'",
    "CY_beta": "dCY/dbeta",
    "Cl_beta": "dCl'/dbeta",
    "Cn_beta": "dCn'/dbeta",
    "Cl_p": "dCl'/dp'",
    "Cl_r": "dCl'/dr'",
    "Cn_r": "dCn'/dr'",
}
_POWERS = {"Cl_roll": "dCl'/droll", "Cm_pitch": "dCm/dpitch", "Cn_yaw": "dCn'/dyaw"}


def avl_derivatives(bundle: Bundle, alpha_deg: float, spanwise: int = SPANWISE) -> dict[str, float]:
    from optvl import OVLSolver  # not a dependency of the project

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "airframe.avl")
        path.write_text("\n".join(_geometry(bundle, spanwise)) + "\n")
        solver = OVLSolver(geo_file=str(path))
    solver.set_variable("alpha", alpha_deg)
    solver.execute_run()
    slopes = solver.get_stab_derivs() | solver.get_control_stab_derivs()
    found = {"CL": solver.get_total_forces()["CL"]}
    found |= {name: slopes[key] for name, key in (_SLOPES | _POWERS).items() if key in slopes}
    found["static_margin"] = -found["Cm_alpha"] / found["CL_alpha"]
    return {name: round(float(value), 5) for name, value in found.items()}


def _place(at_m: Vec) -> str:
    """AVL's axes point aft, right and up."""
    return f"{-at_m.x:.6f} {at_m.y:.6f} {-at_m.z:.6f}"


def _geometry(bundle: Bundle, spanwise: int) -> Iterator[str]:
    bench = Bench(bundle)
    yield from (bundle.name, "0", "0 0 0", f"{bench.area_m2} {bench.chord_m} {bench.span_m}")
    yield _place(bench.tunnel.body.cg_m)
    wings = [Wing(p.part, p.panel) for p in assemble(bundle, slot=0) if p.panel]
    # Panels that touch are one component, within which AVL's vortices have no core.
    components = cluster(wings, lambda a, b: bool(_junctions(a, b) or _junctions(b, a)))
    for number, component in enumerate(components, start=1):
        for wing in component:
            name = wing.part.name
            if name.endswith(".left"):
                continue
            has_twin = name.endswith(".right")
            # Sine spacing for half of a wing, and cosine for a panel with two ends.
            spacing = -2.0 if has_twin and abs(wing.point(0, 0).y) < 1e-6 else 1.0
            yield from ("SURFACE", name, f"{_CHORDWISE} 1.0 {spanwise} {spacing}")
            yield from ("COMPONENT", str(number))
            yield from ("YDUPLICATE", "0") if has_twin else ()
            joints = [at for other in component for at in _junctions(wing, other)]
            yield from _sections(wing.part, wing.panel, joints)


def _junctions(wing: Wing, other: Wing) -> list[float]:
    """The fractions of its span at which an end of `other` stands on it."""
    root_m, outward = wing.point(0, 0), wing.part.axes @ wing.panel.outward
    found = []
    for end in (0, 1) if other is not wing else ():
        nose_m, tail_m = other.point(end, 0), other.point(end, 1)
        span = clamp(dot(nose_m - root_m, outward) / wing.panel.span_m, 0.0, 1.0)
        gap_m = nose_m - wing.point(span, 0)
        overlaps = nose_m.x > wing.point(span, 1).x and tail_m.x < wing.point(span, 0).x
        if overlaps and math.hypot(gap_m.y, gap_m.z) < 1e-3:
            found.append(span)
    return found


def _sections(part: Part, panel: Panel, joints: list[float]) -> Iterator[str]:
    edges = sorted({0.0, 1.0, *(end for control in panel.controls for end in control.span)})
    for span in joints:
        if min(abs(span - edge) for edge in edges) > 0.01:
            edges = sorted([*edges, span])
    for span in edges:
        incidence_deg = math.degrees(panel.incidence_rad(span))
        yield "SECTION"
        yield f"{_place(part.place(panel.point(span, 0)))} {panel.chord_m(span)} {incidence_deg}"
        for control in panel.controls:
            for stick, symmetry in _SYMMETRY.items():
                gain_deg = getattr(control.mix, stick) * control.travel_deg
                if gain_deg and control.span[0] <= span <= control.span[1]:
                    axis = "0 0 0" if control.chord < 1 else _place(part.axes @ panel.outward)
                    yield "CONTROL"
                    yield f"{stick} {gain_deg} {1 - control.chord} {axis} {symmetry}"
