"""Each limit is tried from both sides."""

import pytest
from pytest import approx

from engine.analysis.report import inspect_aircraft
from tests.engine.analysis.test_report import changed, control_of
from tests.flying.pilot import report_of
from tests.support import GROUND, Flight, entity_of


def balanced(name, x_m, change=lambda source: None):
    def move(source):
        source["balance"] = {"cg_x_m": x_m}
        change(source)

    return changed(name, move)


def limit_m(report, end, cause):
    (found,) = (limit for limit in report.cg_limits if (limit.end, limit.cause) == (end, cause))
    return found.x_m


def test_the_range_belongs_to_the_airframe_not_to_where_it_balances_now():
    report = report_of("trainer")
    aft_m, forward_m = report.cg_range_x_m
    assert report.neutral_point_x_m < aft_m < report.cg_m.x < forward_m
    moved = inspect_aircraft(balanced("trainer", forward_m + 0.02))
    assert moved.cg_range_x_m == approx(report.cg_range_x_m, abs=0.003)


def test_behind_its_aft_limit_a_wing_no_longer_returns_from_a_nudge():
    def strayed_deg(x_m):
        flight = Flight(balanced("flying-wing", x_m), {"height_m": 200})
        flight.fly(0.1, pitch=0.03).fly(4, pitch=0)
        return abs(flight.history("alpha_deg") - flight.log[0]["alpha_deg"])[30:].max()

    aft_m = report_of("flying-wing").cg_range_x_m[0]
    assert strayed_deg(aft_m + 0.005) < 1 and strayed_deg(aft_m - 0.02) > 3


def weak_elevator(source):
    control_of(source, "tailplane")["travel_deg"] = 6


def test_ahead_of_its_flare_limit_it_lands_too_fast():
    def touchdown_m_s(x_m):
        """Held off just over the ground, with the throttle closed."""
        start = {"mode": "free", "height_m": 0.4, "velocity_m_s": [12, 0, 0]}
        flight, nose_deg = Flight(balanced("trainer", x_m, weak_elevator), start).fly(1 / 30), 2
        while not flight.events:
            sees = flight.log[-1]
            sinking_m_s = 0.4 - sees["height_m"] - sees["climb_m_s"]
            nose_deg += 0.8 * sinking_m_s
            stick = 0.4 * (nose_deg + 4 * sinking_m_s - sees["pitch_deg"]) - 0.03 * sees["q_deg_s"]
            flight.fly(1 / 30, pitch=min(max(stick, -1), 1), throttle=0)
        return flight["airspeed_m_s"]

    report = inspect_aircraft(changed("trainer", weak_elevator))
    flare_m = limit_m(report, "forward", "flare")
    assert flare_m == report.cg_range_x_m[1] < limit_m(report_of("trainer"), "forward", "flare")
    assert touchdown_m_s(flare_m) == approx(1.15 * report.stall_speed_m_s, rel=0.1)
    assert touchdown_m_s(flare_m + 0.03) > 1.25 * report.stall_speed_m_s


@pytest.mark.parametrize(
    ("name", "wheels_x_m", "end", "beyond_m"),
    [("trainer", -0.135, "aft", -0.04), ("sport", -0.26, "forward", 0.06)],
)
def test_past_its_tipping_limit_it_falls_over(name, wheels_x_m, end, beyond_m):
    def move_wheels(source):
        entity_of(source, "main-wheel")["position_m"][0] = wheels_x_m

    at_m = limit_m(inspect_aircraft(changed(name, move_wheels)), end, "tipping")
    within, beyond = (
        Flight(balanced(name, x_m, move_wheels), GROUND).fly(2)["pitch_deg"]
        for x_m in (at_m, at_m + beyond_m)
    )
    assert within == approx(Flight(name, GROUND)["pitch_deg"], abs=4)
    assert abs(within - beyond) > 8


def test_where_the_limits_cross_there_is_no_range():
    def move_wheels(source):
        entity_of(source, "main-wheel")["position_m"][0] = -0.02

    report = inspect_aircraft(changed("trainer", move_wheels))
    assert report.cg_range_x_m is None and "tips onto its tail" in report.reasons["cg_range_x_m"]
    assert any("no safe balance" in text for text in report.warnings)


def test_a_warning_never_quotes_another_margin_than_the_one_shown():
    bundle = balanced("trainer", report_of("trainer").neutral_point_x_m - 0.002)
    report = inspect_aircraft(bundle)
    assert f"margin is {report.static_margin:.1%}" in report.warnings[0]
    warning = inspect_aircraft(bundle, alpha_deg=2).warnings[0]
    assert "tail-heavy" in warning and "%" not in warning


@pytest.mark.parametrize("airfoil", ["naca0006", "naca0009", "flat-plate"])
def test_a_thin_wing_has_no_more_margin_than_it_cruises_with(airfoil):
    def thin(source):
        entity_of(source, "wing")["surface"]["airfoil"] = airfoil

    report = inspect_aircraft(changed("aerobat", thin))
    cruise = inspect_aircraft(changed("aerobat", thin), 1.7 * report.stall_speed_m_s)
    assert report.static_margin < cruise.derivatives["static_margin"] + 0.02


def test_outside_its_range_it_is_warned_and_the_advice_cures_it():
    def warnings_at(x_m):
        return inspect_aircraft(balanced("trainer", x_m, weak_elevator)).warnings

    ahead_m = inspect_aircraft(changed("trainer", weak_elevator)).cg_range_x_m[1] + 0.005
    (warning,) = (text for text in warnings_at(ahead_m) if "safe range" in text)
    assert "can't flare" in warning and warning.endswith("mm aft.")
    assert warnings_at(ahead_m - (float(warning.split()[-3]) + 1) / 1000) == []
