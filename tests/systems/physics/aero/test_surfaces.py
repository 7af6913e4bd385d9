import math

import numpy as np
from pytest import approx

from components.aero.strip import GroupRow, StripRow
from components.base.math.vectors import Vec, from_euler, rotation
from components.control.channels import HANDS_OFF, ControlRow
from engine.analysis.bench import Bench
from engine.analysis.derivatives import Condition, coefficients
from systems.bench.tunnel import air_velocity_m_s
from systems.stepping.step import hold
from tests.support import Flight, free, lump, rig

IDEAL = {"lift_slope_per_rad": math.tau, "stall_deg": 15, "cd0": 0}


def wing(*others, position_m=(0.05, 0, 0), **surface):
    surface = {"span_m": 0.8, "root_chord_m": 0.2, "airfoil": IDEAL} | surface
    panel = {"id": "wing", "position_m": position_m, "mirror": True, "surface": surface}
    return Bench(rig(lump(), panel, *others))


def measured(bench, alpha_deg, speed_m_s=15, **channels):
    at = Condition(alpha=math.radians(alpha_deg))
    return coefficients(bench, speed_m_s, HANDS_OFF._replace(**channels), at)


def test_a_tapered_wing_has_nearly_elliptic_lift_and_induced_drag():
    bench = wing(span_m=1.4, tip_chord_m=0.08, sweep_deg=1.2)
    found, aspect_ratio = measured(bench, 3), 20
    helmbold = math.tau * aspect_ratio / (2 + math.hypot(2, aspect_ratio))
    assert found["CL"] == approx(helmbold * math.radians(3), rel=0.02)
    assert found["CD"] == approx(found["CL"] ** 2 / (math.pi * aspect_ratio), rel=0.05)


def test_a_wing_of_two_panels_lifts_as_one():
    outer = {"id": "outer", "surface": {"span_m": 0.3, "continues": "wing"}}
    assert measured(wing(outer, span_m=0.5), 4)["CL"] == approx(
        measured(wing(), 4)["CL"], rel=0.015
    )


def test_lift_carries_over_through_a_hull():
    hull = {"id": "hull", "hull": {"size_m": [0.3, 0.1, 0.1]}}
    joined, apart, whole = (
        bench.tunnel.lift_n(15, 0.07)
        for bench in (
            wing(hull, position_m=(0.05, 0.05, 0), span_m=0.75),
            wing(position_m=(0.05, 0.05, 0), span_m=0.75),
            wing(hull),
        )
    )
    assert joined == approx(whole, rel=0.01) and apart < 0.87 * whole


def test_the_ground_adds_lift_and_takes_away_induced_drag():
    bench = wing()
    high = measured(bench, 6)
    bench.tunnel.position_m = Vec(0, 0, -0.16)  # a tenth of the span
    low = measured(bench, 6)
    assert 1.05 < low["CL"] / high["CL"] < 1.2
    assert (low["CD"] / low["CL"] ** 2) / (high["CD"] / high["CL"] ** 2) == approx(0.52, abs=0.06)


def held(bench, alpha_deg, step_s, passes):
    """The lift, carrying on from whatever the air was doing."""
    tunnel, pilot = bench.tunnel, ControlRow()
    attitude = from_euler(0, math.radians(alpha_deg), 0)
    tunnel.body.motion = (tunnel.position_m, attitude, (15, 0, 0), (0, 0, 0))
    return -(rotation(attitude) @ hold(tunnel.tables, 0, pilot, step_s, passes).force_n).z


def test_a_stall_lasts_longer_on_the_way_back():
    bench, alphas_deg = wing(airfoil="clark-y"), np.arange(5, 30)
    up = np.array([held(bench, alpha, 0.1, 9) for alpha in alphas_deg])
    down = np.array([held(bench, alpha, 0.1, 9) for alpha in alphas_deg[::-1]])[::-1]
    assert 14 <= alphas_deg[up.argmax()] <= 19 and up[-5:].max() < 0.85 * up.max()
    assert (up - down).max() > 0.1 * up.max() and down[:4] == approx(up[:4])


def test_downwash_reaches_the_tail_after_the_time_the_air_takes():
    surface = {"span_m": 0.2, "root_chord_m": 0.1, "airfoil": IDEAL}
    bench = wing(
        {"id": "tail", "position_m": [-0.725, 0, -0.05], "mirror": True, "surface": surface}
    )
    tail = bench.tunnel.tables[StripRow][bench.tunnel.tables[GroupRow][1].strips][0]
    held(bench, 5, 0.75 / 15 / 100, 101)
    early_m_s = tail.wake_m_s
    held(bench, 5, 1, 20)
    assert early_m_s / tail.wake_m_s == approx(1 - 1 / math.e, abs=0.02)
    assert 0.25 < tail.wake_m_s / (15 * math.radians(5)) < 0.45


def test_flaps_add_lift_drag_and_moment_and_fade_at_large_angles():
    bench = wing(controls=[{"mix": {"flaps": 1}, "chord": 0.25, "travel_deg": 60}])
    some, full = measured(bench, 0, flaps=1 / 6), measured(bench, 0, flaps=1)
    assert 2.5 < full["CL"] / some["CL"] < 4.2
    assert full["CD"] > 0.15 and full["Cm"] < some["Cm"] < -0.05
    most = [max(measured(bench, a, flaps=flaps)["CL"] for a in range(25)) for flaps in (0, 0.5)]
    assert 0.3 < most[1] - most[0] < 0.9


def test_spoilers_take_away_lift_and_add_drag():
    bench = wing(spoilers=[{"span": [0.2, 0.5]}])
    clean, spoiled = measured(bench, 6), measured(bench, 6, airbrake=1)
    assert 0.15 < clean["CL"] - spoiled["CL"] < 0.4 and spoiled["CD"] > clean["CD"] + 0.04


def test_controls_work_backwards_in_reverse_flow():
    bench = wing(controls=[{"mix": {"pitch": 1}, "chord": 0.4}])
    forward, backward = (
        bench.tunnel.load(air_velocity_m_s(15, alpha), HANDS_OFF._replace(pitch=1)).force_n.z
        for alpha in (0, math.pi)
    )
    assert forward < 0 < backward


def test_a_bundles_own_curves_blend_in_log_reynolds_and_leaving_them_shows():
    polars = [
        {"reynolds": reynolds, "points": [[-10, -1, drag, 0], [0, 0, drag, 0], [10, 1, drag, 0]]}
        for reynolds, drag in ((1e5, 0.03), (4e5, 0.01))
    ]
    bench = wing(airfoil={"polars": polars})
    assert measured(bench, 0, speed_m_s=14.607)["CD"] == approx(0.02, rel=1e-3)
    for velocity_m_s, share in (((15, 0, 0), 0), ((3, 0, 0), 1), ((10, 0, 10), 1)):
        flight = Flight(bench.simulation.bundles[0], free(velocity_m_s=velocity_m_s)).fly(1 / 60)
        assert flight["off_table_share"] == approx(share, abs=0.05)


def test_a_slender_hull_lifts_and_has_munks_destabilising_moment():
    tube = {"size_m": [1, 0.1, 0.1], "loft": [{"at": 0}, {"at": 1}]}
    tunnel = Bench(rig({"id": "tube", "mass": {"kg": 1}, "hull": tube})).tunnel
    alpha_rad, pressure_pa, area_m2 = 0.01, 0.5 * 1.225 * 20**2, math.pi * 0.05**2
    force_n, moment_n_m = tunnel.load(air_velocity_m_s(20, alpha_rad))
    munk_n_m = 2 * pressure_pa * area_m2 * alpha_rad * 0.94  # with Lamb's factor for its fineness
    assert moment_n_m.y - 0.25 * force_n.z == approx(munk_n_m, rel=0.05)
    assert 0.4 < -force_n.z / (2 * pressure_pa * area_m2 * alpha_rad) < 0.6
    assert tunnel.load(air_velocity_m_s(20, 0, alpha_rad)).moment_n_m.z == approx(-moment_n_m.y)


def test_a_wheel_makes_a_side_force_as_a_round_wing_does():
    wheel = {"id": "wheel", "mass": {"kg": 0.1}, "wheel": {"radius_m": 0.05}}
    force_n = Bench(rig(wheel)).tunnel.load(air_velocity_m_s(20, 0, 0.01)).force_n
    per_rad = -force_n.y / (0.01 * 0.5 * 1.225 * 20**2 * math.pi * 0.05**2)
    assert 0.5 * 1.79 < per_rad < 1.79  # Kinner's, for a thin disc
