"""What flaps, slats and spoilers do to their strip.

The theory is Glauert's, for thin airfoils. How much of it real flaps reach follows the charts in
Roskam's Airplane Design, Part VI, and their drag is McCormick's.
"""

import math

from components.aero.airfoil import NO_COEFFICIENTS, Coefficients, Range
from components.aero.hinged import Control, Slat
from components.aero.strip import Flap, StripRow, Turn
from components.base.jit.kernel import kernel
from components.base.lanes import any_of, pick
from components.base.math.scalars import clamp, lerp, sine_and_cosine, smoothstep
from components.base.math.vectors import Vec, across, norm, unit
from components.control.servo import ServoRow
from components.tables import Tables
from systems.packing.planform import Cut
from systems.physics.wings.sections import Line

_SLOT_GAIN = 1.3  # on the greatest lift
_SLAT_KNEE_RAD, _SLAT_DRAG = math.radians(30), 0.04
_SPOILED_LIFT, _SPOILER_KNEE, _SPOILER_DRAG = 1.8, 0.1, 1.3


def _hinge_rad(chord: float) -> float:
    """Glauert's angle for a hinge so far from the trailing edge."""
    return math.acos(2 * chord - 1)


def _effect(chord: float) -> float:
    return 1 - (_hinge_rad(chord) - math.sin(_hinge_rad(chord))) / math.pi


def _moment_per_rad(chord: float) -> float:
    return -0.5 * math.sin(_hinge_rad(chord)) * (1 - math.cos(_hinge_rad(chord)))


def pack_flap(cut: Cut, control: Control, line: Line) -> Flap:
    panel = cut.wing.panel
    chord, is_slotted = panel.moving_share(control, cut.middle), control.slotted or control.fowler
    hinge = unit(panel.hinge_point(control, 1) - panel.hinge_point(control, 0))
    streamwise = 1.0 if chord == 1 else norm(across(hinge, panel.forward(0.5)))
    # A thick boundary layer, which a high drag betrays, hides part of the flap.
    efficiency = clamp(0.98 - 12 * line.least_drag, 0.7, 0.86)
    # The upper side stops helping once the flow leaves it. The lower side goes on.
    upper, lower, knee_deg, drag = 0.75, 0.25, 28 - 16 * chord, 1.7
    if control.split:
        upper, lower, drag = 0.25, 0.55, 2.2  # estimates
    if is_slotted:
        upper, lower, knee_deg, drag = 1.1, 0.0, 36, 0.9
    # In theory the stall comes at a given suction on the leading edge. A thick wing does better.
    peak_lift = math.sin(_hinge_rad(chord)) / math.pi * (_SLOT_GAIN if is_slotted else 1.0)
    peak_lift *= 1.2 + 11 * max(panel.airfoil.thickness - 0.115, 0)
    # Tulin's theory of a cavity: the lift is the moment of an airfoil on the root of the chord.
    rooted = 1 - math.sqrt(1 - chord)
    travel_rad = math.radians(max(control.travel_deg, 1))
    return Flap(
        chord=chord / 2 if control.split else chord,
        streamwise=streamwise * control.effectiveness,
        per_knee_rad=1 / math.radians(knee_deg),
        upper=upper * efficiency,
        lower=lower * efficiency,
        lift=_effect(chord),
        peak_lift=min(peak_lift, 0.9 * _effect(chord)),
        stalled_lift=_effect(rooted) - _moment_per_rad(rooted) * 2 / math.pi,
        moment_per_rad=_moment_per_rad(chord),
        drag=drag * chord**1.38 * (1 - chord**2),
        extension_per_rad=chord / travel_rad if control.fowler else 0.0,
    )


def slat_lift_per_rad(slat: Slat) -> float:
    """The greatest lift that it adds: a nose flap's in theory, and more for its slot."""
    return 2 * math.sin(_hinge_rad(slat.chord)) * _SLOT_GAIN


@kernel
def set_devices(tables: Tables, strip: StripRow) -> None:
    """A strip that lacks a device reads the first servo, to no effect."""
    servos = tables[ServoRow]
    strip.extra, strip.flap_rad = NO_COEFFICIENTS, 0.0
    if any_of(strip, strip.servo >= 0):
        _deflect(strip, servos[max(strip.servo, 0)].angle_rad)
    if any_of(strip, strip.spoiler_servo >= 0):
        _spoil(strip, servos[max(strip.spoiler_servo, 0)].angle_rad)
    if any_of(strip, strip.slat_servo >= 0):
        moved_rad = servos[max(strip.slat_servo, 0)].angle_rad
        strip.slat_rad = pick(strip.slat_servo >= 0, moved_rad, strip.slat_rad)
    if any_of(strip, strip.slat_rad > 0.0):
        _droop(strip)


@kernel
def _levelled(angle_rad: float, per_knee_rad: float) -> float:
    knees = angle_rad * per_knee_rad
    return angle_rad / math.sqrt(1.0 + knees * knees)


@kernel
def _deflect(strip: StripRow, hinge_rad: float) -> None:
    flap = strip.flap
    angle_rad = hinge_rad * flap.streamwise
    sine = sine_and_cosine(angle_rad)[0]
    levelled_rad = _levelled(angle_rad, flap.per_knee_rad)
    felt_rad = flap.upper * levelled_rad + flap.lower * sine
    felt_rad = lerp(felt_rad, angle_rad, smoothstep(0.3, 1.0, flap.chord))  # toward all-moving
    strip.felt_rad = felt_rad
    strip.flap_rad = (flap.lift - flap.peak_lift) * felt_rad
    turn_rad = angle_rad * flap.chord
    turn_sine, turn_cosine = sine_and_cosine(turn_rad)
    strip.turn = Turn(turn_rad, turn_sine, turn_cosine)
    strip.stalled_flap_rad = (flap.stalled_lift - flap.chord) * levelled_rad
    strip.extension = flap.extension_per_rad * hinge_rad
    strip.extra = Coefficients(
        strip.lift_slope_per_rad * flap.peak_lift * felt_rad,
        flap.drag * sine * sine,
        flap.moment_per_rad * felt_rad,
    )


@kernel
def _spoil(strip: StripRow, angle_rad: float) -> None:
    """A fence on the upper surface sheds the flow behind it. The figures are estimates."""
    height = strip.spoiler_chord * sine_and_cosine(angle_rad)[0]
    lost_lift = _SPOILED_LIFT * height / (height + _SPOILER_KNEE)
    strip.extra += Coefficients(-lost_lift, _SPOILER_DRAG * height, 0.05 * lost_lift)


@kernel
def _droop(strip: StripRow) -> None:
    """It draws the lift curve out to a higher angle, and leaves its slope as it was."""
    felt_rad = _levelled(strip.slat_rad, 1.0 / _SLAT_KNEE_RAD)
    stall_scale = 1.0 / strip.squeeze.low + strip.slat_gain * felt_rad
    strip.squeeze = Range(strip.squeeze.low, 1.0 / stall_scale)
    strip.extra += Coefficients(0.0, _SLAT_DRAG * felt_rad, 0.0)


@kernel
def on_chord(strip: StripRow, normal: float, axial: float) -> Vec:
    """A force square to its chord line and one aft along it, as its flap has turned that."""
    _, sine, cosine = strip.turn
    upward, aft = normal * cosine - axial * sine, normal * sine + axial * cosine
    return strip.normal * upward - strip.forward * aft
