import math

import numpy as np
import pytest
from pytest import approx

from aircraft.bundle import Bundle
from aircraft.spawn import load_bundle
from components.base.math.scalars import GRAVITY_M_S2
from engine.analysis.report import inspect_aircraft
from tests.support import Flight, entity_of, lump, rig, source_of


def changed(name, change):
    source = source_of(name)
    change(source)
    return Bundle.parse(source, name)


def control_of(source, name):
    return entity_of(source, name)["surface"]["controls"][0]


def reversal_warnings(bundle, **where):
    return [text for text in inspect_aircraft(bundle, **where).warnings if "reversed" in text]


@pytest.fixture(scope="module")
def trainer():
    return inspect_aircraft(load_bundle("trainer"))


def test_the_fast_modes_agree_with_their_textbook_approximations():
    report = inspect_aircraft(load_bundle("sport"), 19)
    slopes, (area_m2, span_m, chord_m) = report.derivatives, report.reference.values()
    xx, yy, zz = np.diag(report.inertia_kg_m2)
    force_n = 0.5 * 1.225 * 19**2 * area_m2
    heave_per_s = force_n * slopes["CL_alpha"] / (report.mass_kg * 19)
    pitch_per_s = -force_n * chord_m**2 * slopes["Cm_q"] / (2 * 19 * yy)
    expected_rad_s = {
        "short_period": math.sqrt(
            heave_per_s * pitch_per_s - force_n * chord_m * slopes["Cm_alpha"] / yy
        ),
        "roll": -force_n * span_m**2 * slopes["Cl_p"] / (2 * 19 * xx),
        "dutch_roll": math.sqrt(force_n * span_m * slopes["Cn_beta"] / zz),
    }
    found_rad_s = {name: report.modes[name].frequency_rad_s for name in expected_rad_s}
    assert found_rad_s == approx(expected_rad_s, rel=0.1)


def test_the_phugoid_is_the_one_that_the_glider_flies():
    phugoid = inspect_aircraft(load_bundle("glider")).modes["phugoid"]
    flight = Flight("glider", {"height_m": 100}).fly(0.3, pitch=0.03).fly(30, pitch=0)
    times_s, speeds_m_s = (flight.history(name)[90:] for name in ("time_s", "airspeed_m_s"))
    peaks = np.flatnonzero(np.diff(np.sign(np.diff(speeds_m_s))) < 0)
    assert len(peaks) >= 3
    assert np.diff(times_s[peaks]).mean() == approx(math.tau / phugoid.imaginary_rad_s, rel=0.03)


def test_a_glider_is_trimmed_in_its_glide():
    report = inspect_aircraft(load_bundle("glider"))
    lift, drag, moment = (report.derivatives[name] for name in ("CL", "CD", "Cm"))
    force_n = 0.5 * 1.225 * report.speed_m_s**2 * report.reference["area_m2"]
    assert math.hypot(lift, drag) * force_n == approx(report.mass_kg * GRAVITY_M_S2, rel=1e-3)
    assert moment == approx(0, abs=1e-4) and 10 < lift / drag < 1.02 * report.best_glide.ratio
    assert len(report.modes) == 5 and report.warnings == []
    assert (report.climb_m_s, report.endurance_s, report.thrust_to_weight) == (None, None, 0)


def test_the_static_margin_is_the_same_at_any_speed_and_among_the_local_ones(trainer):
    reports = [inspect_aircraft(load_bundle("trainer"), speed) for speed in (8, 11, 14, 18)]
    assert [report.static_margin for report in reports] == approx([trainer.static_margin] * 4)
    local = [report.derivatives["static_margin"] for report in reports]
    assert min(local) < trainer.static_margin < max(local)


def test_the_neutral_point_stays_when_the_balance_moves(trainer):
    balance = {"cg_x_m": trainer.cg_m.x + 0.02}
    moved = inspect_aircraft(changed("trainer", lambda source: source.update(balance=balance)))
    assert moved.neutral_point_x_m == approx(trainer.neutral_point_x_m, abs=0.002)


def test_at_a_given_angle_the_margin_is_local_and_a_stall_raises_no_warning():
    report = inspect_aircraft(load_bundle("trainer"), alpha_deg=170)
    slopes = report.derivatives
    assert report.static_margin == approx(-slopes["Cm_alpha"] / slopes["CL_alpha"])
    assert report.alpha_deg == approx(170) and report.warnings == []


def test_a_tail_heavy_aircraft_is_cured_by_the_advice(trainer):
    def warnings_at(x_m):
        bundle = changed("trainer", lambda source: source.update(balance={"cg_x_m": x_m}))
        return [text for text in inspect_aircraft(bundle).warnings if "-heavy" in text]

    behind_m = trainer.neutral_point_x_m - 0.01
    (warning,) = warnings_at(behind_m)
    assert "tail-heavy" in warning
    assert warnings_at(behind_m + float(warning.split()[-3]) / 1000) == []


@pytest.mark.parametrize(
    ("part", "stick"), [("wing", "roll"), ("tailplane", "pitch"), ("fin", "yaw")]
)
def test_a_reversed_surface_is_named(part, stick):
    def reverse(source):
        control_of(source, part)["mix"][stick] *= -1

    (warning,) = reversal_warnings(changed("trainer", reverse))
    assert f"{stick} works backwards on {part}" in warning and "against" not in warning


@pytest.mark.parametrize(
    ("name", "part", "stick"),
    [("trainer", "wing", "roll"), ("flying-wing", "wing", "roll"), ("glider", "tail", "yaw")],
)
def test_one_reversed_half_is_named(name, part, stick):
    def reverse(source):
        entity_of(source, part)["mirror"] = {"reverse_mix": False}

    (warning,) = reversal_warnings(changed(name, reverse))
    assert f"{stick} works backwards on {part}.left, against" in warning


def test_one_reversed_elevator_of_two_is_named():
    def split(source):
        right = entity_of(source, "tailplane")
        del right["mirror"], source["provenance"]
        # Turned over to the left, a panel's trailing edge goes the other way for the same mix.
        source["entities"].append(right | {"id": "left", "rotation_deg": [180, 0, 0]})

    (warning,) = reversal_warnings(changed("trainer", split))
    assert "pitch works backwards on left, against" in warning


def test_reversed_differential_thrust_is_noticed():
    def reverse(source):
        for entity in source["entities"]:
            if "motor" in entity:
                entity["motor"]["mix"] = {"throttle": 1, "yaw": 1}

    assert "motors' mix" in reversal_warnings(changed("twin", reverse))[0]


def test_motors_that_do_not_steer_are_not_blamed_for_a_rudder_that_lies_flat():
    flat = changed(
        "trainer", lambda source: entity_of(source, "fin")["surface"].pop("dihedral_deg")
    )
    warnings = inspect_aircraft(flat).warnings
    assert "Only one side has 'fin'" in warnings[0]
    assert not any("motors" in warning for warning in warnings)


def test_deliberate_mixes_are_not_reversals():
    def rudder_only(source):
        del entity_of(source, "wing")["surface"]["controls"]
        control_of(source, "fin")["mix"]["roll"] = 1

    def snap_flaps(source):
        control_of(source, "wing")["mix"]["pitch"] = 0.4

    assert reversal_warnings(changed("trainer", rudder_only)) == []
    assert reversal_warnings(changed("aerobat", snap_flaps)) == []


def test_an_underpowered_aircraft_cannot_climb(trainer):
    def weaken(source):
        entity_of(source, "motor")["motor"]["kv"] = 300

    assert trainer.climb_m_s > 3 and trainer.warnings == []
    assert any("can't climb" in w for w in inspect_aircraft(changed("trainer", weaken)).warnings)


def test_a_thing_with_no_wing_is_only_weighed():
    report = inspect_aircraft(rig(lump(2)), alpha_deg=3)
    assert (report.mass_kg, report.static_margin, report.modes) == (2, None, {})
    assert "no wing" in report.warnings[0]


@pytest.mark.parametrize(
    ("root_m", "tip_m"), [((0, 0.06), (0.695, -0.161)), ((0, -0.076), (0.26, 0.074))]
)
def test_struts_are_not_wing_area(trainer, root_m, tip_m):
    def brace(source):
        out_m, down_m = np.subtract(tip_m, root_m).tolist()
        surface = {"span_m": math.hypot(out_m, down_m), "root_chord_m": 0.02}
        surface["dihedral_deg"] = -math.degrees(math.atan2(down_m, out_m))
        strut = {"id": "strut", "position_m": [-0.08, *root_m], "mirror": True, "surface": surface}
        source["entities"].append(strut | {"parent": "fuselage"})

    assert inspect_aircraft(changed("trainer", brace)).reference == approx(trainer.reference, 1e-3)


@pytest.mark.parametrize(
    ("mix", "is_stuck"), [({"flaps": -1}, True), ({"flaps": 1}, False), ({"aux4": -1}, False)]
)
def test_a_one_way_flap_that_can_never_move_is_named(mix, is_stuck):
    def fit(source):
        flap = {"mix": mix, "span": [0.05, 0.3], "fowler": True}
        entity_of(source, "wing")["surface"]["controls"].append(flap)

    report = inspect_aircraft(changed("trainer", fit), controls=dict.fromkeys(mix, 1.0))
    assert sum("on 'wing' never moves" in text for text in report.warnings) == is_stuck
    assert len(report.notes) == is_stuck
