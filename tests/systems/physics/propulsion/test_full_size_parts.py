"""Superchargers, governors, turbofans, compressibility, coefficient tables and fly-by-wire."""

import math

import numpy as np
import pytest
from pytest import approx

from aircraft.bundle import Bundle
from aircraft.spawn import load_bundle
from components.base.errors import InputError
from components.control.channels import HANDS_OFF
from components.control.servo import ServoRow
from components.propulsion.governor import GovernorRow
from components.propulsion.propeller import RotorRow
from components.propulsion.turbofan import TurbofanRow
from components.structure.joint import JointRow
from engine.analysis.bench import Bench
from engine.analysis.derivatives import Condition, coefficients, derivatives
from engine.analysis.report import inspect_aircraft
from systems.bench.tunnel import Tunnel, air_velocity_m_s
from systems.stepping.step import rebuild
from tests.support import GROUND, Flight, entity_of, lump, rig, source_of

CLEAN = HANDS_OFF._replace(gear=0.0)
TURBOFAN = {"thrust_n": 1000, "afterburner_n": 1600, "diameter_m": 0.2, "length_m": 1}


def jet_without(*components):
    """And with no drop tanks, so that the tables are all there is."""
    source = source_of("jet")
    source["entities"].remove(entity_of(source, "drop-tank"))
    for component in components:
        del entity_of(source, "fuselage")[component]
    return Bundle.parse(source | {"balance": {"cg_x_m": 0}}, "jet")


def propeller_at(altitude_m, speed_m_s, throttle=1.0, **governor):
    source = source_of("warbird")
    entity_of(source, "propeller")["governor"] |= governor
    tunnel = Bench(Bundle.parse(source, "warbird"), altitude_m).tunnel
    tunnel.load(air_velocity_m_s(speed_m_s, 0), CLEAN._replace(throttle=throttle))
    rotor = tunnel.tables[RotorRow][0]
    return rotor.speed_rad_s * 30 / math.pi, tunnel.tables[GovernorRow][0].setting


def test_a_governor_holds_its_speed_with_coarser_blades_until_they_reach_their_stop():
    rpms, settings = np.array([propeller_at(3000, speed_m_s) for speed_m_s in (60, 100, 160)]).T
    assert rpms == approx(1431, rel=1e-3) and np.diff(settings).min() > 1
    assert propeller_at(3000, 40, throttle=0.1)[0] < 1100
    assert propeller_at(3000, 160, coarse_deg=35)[0] > 1450


def test_a_supercharger_gains_power_up_to_its_full_throttle_height_and_then_loses_it():
    def power_w(altitude_m):
        source = source_of("warbird")
        entity_of(source, "propeller")["engine"]["supercharger"]["ram"] = 0
        tunnel = Bench(Bundle.parse(source, "warbird"), altitude_m).tunnel
        tunnel.load(air_velocity_m_s(120, 0), CLEAN._replace(throttle=1.0))
        return tunnel.tables[RotorRow][0].drive_n_m * tunnel.tables[RotorRow][0].speed_rad_s

    low_w, under_w, at_w, over_w = map(power_w, (0, 4600, 4846, 5100))
    assert low_w == approx(653e3, rel=1e-3)
    assert low_w < under_w < at_w > over_w


def test_a_split_flap_goes_only_down():
    source = source_of("twin")
    entity_of(source, "wing")["surface"]["controls"][1]["split"] = True
    flight = Flight(Bundle.parse(source, "twin"), GROUND).fly(1, roll=1)
    right, left = (flight.tables[ServoRow][row].angle_rad for row in (1, 3))
    assert right == 0 and left > 0.2


def test_thrust_lags_the_throttle_and_the_afterburner_waits_for_the_fan():
    flight = Flight(rig(lump(5000, (2, 2, 0.5), turbofan=TURBOFAN)), GROUND)
    assert flight["thrust_n"] == approx(50, rel=1e-4)
    flight.fly(1.5, throttle=1)
    assert flight["thrust_n"] == approx(50 + 950 * (1 - 1 / math.e), rel=0.01)
    assert flight["afterburner"] == 0
    assert flight.fly(12)["thrust_n"] == approx(1600, rel=0.01)


def test_thrust_falls_with_pressure_or_follows_its_tables():
    def thrust_n(bundle, altitude_m, speed_m_s):
        tunnel = Bench(bundle, altitude_m).tunnel
        tunnel.load(air_velocity_m_s(speed_m_s, 0), CLEAN._replace(throttle=1.0))
        return tunnel.tables[TurbofanRow][0].thrust_n

    assert thrust_n(rig(lump(turbofan=TURBOFAN)), 5000, 0) == approx(1600 * 0.5334, rel=1e-3)
    mach_06_m_s = 0.6 * 316.06
    assert thrust_n(load_bundle("jet"), 6096, mach_06_m_s) == approx(13760 * 4.448, rel=1e-3)


@pytest.mark.parametrize(("stick", "axis"), [("pitch", 1), ("yaw", 2)])
def test_the_nozzle_turns_the_aircraft_the_sticks_way_only_when_switched_on(stick, axis):
    tunnel = Bench(rig(lump(turbofan=TURBOFAN | {"nozzle": {"travel_deg": 20}}))).tunnel
    off, on = (
        tunnel.load(air_velocity_m_s(0, 0), CLEAN._replace(throttle=1.0, aux1=aux1, **{stick: 1.0}))
        for aux1 in (0.0, 1.0)
    )
    assert off.moment_n_m == approx((0, 0, 0))
    assert on.moment_n_m[axis] == approx(1600 * 0.5 * math.sin(math.radians(20)))


def test_compressibility_adds_lift_then_wave_drag_and_stability():
    def at(bundle, mach):
        return derivatives(Bench(bundle), mach * 340.3, CLEAN, math.radians(2))

    real, ideal = jet_without(), jet_without("transonic")
    assert at(real, 0.1)["CL_alpha"] == approx(at(ideal, 0.1)["CL_alpha"], rel=0.005)
    assert 1.1 < at(real, 0.8)["CL_alpha"] / at(ideal, 0.8)["CL_alpha"] < 1 / math.sqrt(1 - 0.8**2)
    assert at(real, 0.8)["CD"] == approx(at(ideal, 0.8)["CD"], abs=0.002)
    assert at(real, 1.08)["CD"] - at(ideal, 1.08)["CD"] == approx(0.72 / 27.87, abs=0.003)
    assert at(real, 1.2)["static_margin"] - at(ideal, 1.2)["static_margin"] == approx(
        0.15, abs=0.01
    )


def test_a_whole_aircraft_gets_just_what_its_tables_say():
    """Stevens and Lewis's figures at 20°, with the tail at -12°."""
    tunnel = Bench(jet_without("transonic")).tunnel
    load = tunnel.load(air_velocity_m_s(100, math.radians(20)), CLEAN._replace(pitch=0.5))
    scale_n, thrust_n = 0.5 * 1.225 * 100**2 * 27.87, tunnel.tables[TurbofanRow][0].thrust_n
    assert (load.force_n.x - thrust_n) / scale_n == approx(0.127, abs=1e-3)
    assert load.force_n.z / scale_n == approx(-1.366 + 0.19 * 12 / 25, abs=1e-3)
    assert load.moment_n_m.y / (scale_n * 3.45) == approx(0.127, abs=5e-3)


def bench_without(*parts):
    bench = Bench(jet_without())
    tables, names = bench.simulation.tables, bench.simulation.piece_names
    for joint in tables[JointRow]:
        joint.is_broken = names[joint.outer] in parts
    rebuild(tables)
    bench.tunnel = Tunnel(tables, 0, bench.tunnel.position_m)
    return bench


def test_lost_parts_change_an_aircraft_that_flies_by_tables():
    whole, half_tail, finless, one_winged = (
        derivatives(bench_without(*parts), 150, CLEAN, math.radians(4))
        for parts in ((), ("tailplane.left",), ("fin",), ("wing.right",))
    )
    assert half_tail["Cm_pitch"] == approx(whole["Cm_pitch"] / 2, rel=0.1)
    assert half_tail["static_margin"] < whole["static_margin"] - 0.02
    assert whole["Cn_beta"] > 0.2 and finless["Cn_beta"] < 0.05 and finless["Cn_yaw"] == approx(0)
    assert one_winged["CL_alpha"] < 0.7 * whole["CL_alpha"]
    assert coefficients(bench_without("wing.right"), 150, CLEAN, Condition(0.1))["Cl"] > 0.02


def test_fly_by_wire_holds_a_tail_heavy_model_with_no_tuning():
    source = source_of("trainer")
    report = inspect_aircraft(Bundle.parse(source, "trainer"))
    source["balance"] = {"cg_x_m": report.neutral_point_x_m - 0.1 * report.reference["chord_m"]}
    source["entities"][0]["fly_by_wire"] = {"max_g": 4, "max_alpha_deg": 8, "response_s": 0.15}
    on, off = (
        Flight(Bundle.parse(source, "rig"), {"mode": "air", "height_m": 150})
        .fly(0.2, pitch=-0.05, aux2=aux2)
        .fly(8, pitch=0)
        for aux2 in (0, 1)
    )
    assert np.ptp(on.history("pitch_deg")) < 5 and np.ptp(off.history("pitch_deg")) > 45


@pytest.mark.parametrize(
    ("component", "message"),
    [
        ({"governor": {"rpm": 900, "fine_deg": 10, "coarse_deg": 40}}, "needs a 'propeller'"),
        ({"governor": {"rpm": 900, "fine_deg": 40, "coarse_deg": 10}}, "greater than fine_deg"),
        ({"turbofan": TURBOFAN | {"afterburner_n": 600}}, "the whole thrust"),
        ({"fly_by_wire": {}, "mirror": True}, "for the whole aircraft"),
    ],
)
def test_mistakes_are_explained(component, message):
    with pytest.raises(InputError, match=message):
        rig(lump() | component)


@pytest.mark.parametrize(
    ("term", "message"),
    [
        ({"by": ["alpha_deg"], "values": [1, 2]}, "one list of places"),
        ({"by": ["alpha_deg"], "at": [[0, 5, 9]], "values": [1, 2]}, "1 by 3"),
        ({"by": ["alpha_deg"], "at": [[5, 0]], "values": [1, 2]}, "should rise"),
        ({"times": "alfa_deg", "values": 1}, "alpha_deg"),
    ],
)
def test_a_misshapen_table_is_explained(term, message):
    reference = {"area_m2": 1, "span_m": 1, "chord_m": 1, "about_m": (0, 0, 0)}
    with pytest.raises(InputError, match=message):
        rig(lump(coefficients=reference | {"terms": [{"adds_to": "CZ"} | term]}))
