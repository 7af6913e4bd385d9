import math

import numpy as np
import pytest
from pytest import approx

from aircraft.bundle import Bundle
from aircraft.catalogue.items import load_catalogue
from aircraft.catalogue.swapping import swap
from aircraft.spawn import load_bundle
from engine.analysis.hinge_moments import hinge_coefficient
from engine.analysis.report import inspect_aircraft
from tests.engine.analysis.test_report import changed, control_of
from tests.flying.pilot import report_of
from tests.support import lump, rig, source_of


@pytest.mark.parametrize("share", [0.1, 0.25, 0.6])
@pytest.mark.parametrize(("alpha", "camber", "angle"), [(0.1, 0, 0), (0, 0.04, 0), (0.03, 0, -0.2)])
def test_the_hinge_moment_is_that_of_a_row_of_vortices(share, alpha, camber, angle):
    vortices, checks = ((np.arange(1000) + at) / 1000 for at in (0.25, 0.75))
    slopes = 4 * camber * (1 - 2 * checks) - angle * (checks > 1 - share)
    lifts = 2 * np.linalg.solve(1 / (math.tau * (checks[:, None] - vortices)), alpha - slopes)
    moment = lifts @ np.maximum(vortices - (1 - share), 0)
    assert hinge_coefficient(share, lifts.sum(), -2 * camber, angle) == approx(moment, rel=0.01)


def servo_of(report, part):
    return next(servo for servo in report.servos if servo.part == part)


def test_a_long_wings_aileron_has_the_textbooks_moment():
    control = {"mix": {"roll": -1}, "chord": 0.25, "travel_deg": 8}
    surface = {"span_m": 4, "root_chord_m": 0.2, "airfoil": "naca0012", "controls": [control]}
    wing = {"id": "wing", "position_m": [0.05, 0, 0], "mirror": True, "surface": surface}
    servo = servo_of(inspect_aircraft(rig(lump(), wing), 30), "wing.right")
    per_rad = servo.hinge_moment_n_m / (0.5 * 1.225 * 30**2 * 4 * 0.05**2 * math.radians(8))
    assert 0.85 < per_rad < 0.95  # thin-airfoil theory has 0.94 with no downwash
    assert servo.torque_n_m == approx(servo.hinge_moment_n_m * 8 / 45)
    assert servo.rating_n_m is None


def test_torque_grows_with_the_square_of_speed_and_with_the_linkage():
    slow, fast = (
        servo_of(inspect_aircraft(load_bundle("glider"), v), "tail.left") for v in (15, 30)
    )
    assert (slow.speed_m_s, fast.torque_n_m / slow.torque_n_m) == (15, approx(4, rel=0.1))

    def lengthen_arm(source):
        control_of(source, "tail")["servo"]["horn_ratio"] = 1

    direct = servo_of(inspect_aircraft(changed("glider", lengthen_arm), 15), "tail.left")
    assert direct.torque_n_m == approx(slow.hinge_moment_n_m) == slow.torque_n_m * 45 / 22


def test_each_surface_is_loaded_at_top_speed_but_flaps_when_slower():
    report = report_of("twin")
    assert len(report.servos) == 7
    for servo in report.servos:
        is_flap = servo.channels == ["flaps"]
        speed_m_s = 2 * report.stall_speed_m_s if is_flap else report.top_speed_m_s
        assert servo.speed_m_s == speed_m_s and 0 < servo.torque_n_m < servo.rating_n_m
        assert not is_flap or servo.deflection_deg == approx(30)
    right, left = (servo_of(report, f"tailplane.{side}") for side in ("right", "left"))
    assert right.torque_n_m == approx(left.torque_n_m, rel=0.01)


@pytest.mark.parametrize("is_written", [True, False])
def test_a_weak_servo_from_the_catalogue_is_warned_of(is_written):
    source = swap(source_of("aerobat"), "fin", load_catalogue().find("servo", "9 g micro"))
    if not is_written:  # as when it was fitted before servos had a torque
        del control_of(source, "fin")["servo"]["torque_kg_cm"]
    report = inspect_aircraft(Bundle.parse(source, "aerobat"))
    assert servo_of(report, "fin").rating_n_m == approx(1.6 * 0.0981, rel=1e-3)
    assert [text for text in report.warnings if "servo of fin (yaw)" in text]
