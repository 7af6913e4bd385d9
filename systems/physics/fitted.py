"""Figures that were chosen to match something, and what that was.

A result that rests on one is no check against what it was fitted to.
"""

from typing import NamedTuple


class BladeSection(NamedTuple):
    """What a label doesn't say about a propeller's blade."""

    camber_rad: float
    """How far the zero-lift line lies above the pitch, at a high Reynolds number."""
    wide_camber_rad: float
    """What the wide or thick section of a slow-fly or sport blade adds to that."""
    pitch_share: float
    """Of the label's pitch, which takes in swirl and the blade's twisting under load."""
    lift_slope_per_rad: float
    max_lift: float
    drag: float
    """At a Reynolds number of 100,000."""
    decambering_rad: float
    """What the boundary layer takes off the camber there."""


FITTED_BLADE = BladeSection(
    camber_rad=0.154,
    wide_camber_rad=0.0178,
    pitch_share=0.811,
    lift_slope_per_rad=6.81,
    max_lift=1.12,
    drag=0.0254,
    decambering_rad=0.0411,
)
"""By least squares, to UIUC's tunnel sweeps of nine APC propellers.

`python -m benchmarks.validation.fit_blades` repeats the fit.
"""

FITTED_INFLOW_GAIN = 1.5
"""Multiplies any change of a rotor's inflow, since its blade table's own induced flow takes part of
that back. Fitted roughly, to Glauert's momentum theory and to no measured rotor."""

FITTED_GROUND_EFFECT_GAIN = 3.0
"""Fitted so that a 10 × 4.5 inch propeller at a fixed speed, one radius above the ground, gains the
thrust that Cheeseman and Bennett's formula gives, within a quarter."""

FITTED_ROTOR_DRAG = 0.2
"""The share of the crossflow's momentum that flapping blades turn into drag. Fitted roughly, to a
Crazyflie's published drag."""

FITTED_SLENDERNESS_POWER = -1.15
"""Of a hull's fineness. Fitted to Lamb's k₂ - k₁ for spheroids."""
