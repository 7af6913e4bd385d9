"""Engines' torque curves, and the lever of a governor."""

import math

import numpy as np
import pytest
from pytest import approx

import engine
from aircraft.spawn import load_bundle
from components.base.errors import InputError
from components.control.channels import HANDS_OFF
from components.propulsion.engine import Engine
from components.propulsion.propeller import Propeller, RotorRow
from engine.analysis.bench import Bench
from engine.game.hud.legend import legend_for
from systems.bench.tunnel import air_velocity_m_s
from systems.physics.propulsion.blades import axial_load
from systems.physics.propulsion.torque_curves import full_torque
from tests.support import lump, rig

GLOW = {"power_w": 900, "rpm": 14000}
LIGHT = {"power_w": 119e3, "rpm": 2700}
GOVERNOR = {"rpm": 2400, "fine_deg": 10, "coarse_deg": 45}
SPEEDS = np.linspace(0, 2, 201)


def sport(diameter_in, pitch_in):
    return {"diameter_in": diameter_in, "pitch_in": pitch_in, "style": "sport"}


def run(speed_m_s=0, channels=None, **parts):
    """The propeller's rpm and torque."""
    tunnel = Bench(rig(lump(1000, (2, 2, 2), **parts))).tunnel
    controls = HANDS_OFF._replace(**{"throttle": 1.0} | (channels or {}))
    tunnel.load(air_velocity_m_s(speed_m_s, 0), controls)
    rotor = tunnel.tables[RotorRow][0]
    return rotor.speed_rad_s * 30 / math.pi, rotor.drive_n_m


def test_a_light_aircrafts_propeller_takes_most_power_at_rest():
    propeller = Propeller(**sport(75, 57))
    torques_n_m = [axial_load(propeller, 80 * math.pi, speed).torque for speed in (0, 19, 38, 57)]
    assert np.diff(torques_n_m).max() < 0 and torques_n_m[0] > 1.05 * torques_n_m[2]


@pytest.mark.parametrize(
    ("label", "propeller", "top_m_s"),
    [(LIGHT, sport(75, 57), 60), (GLOW, sport(11, 6), 30), (GLOW, sport(10, 8), 36)],
)
def test_an_engine_speeds_up_on_its_take_off_run_and_unloads_in_the_air(label, propeller, top_m_s):
    rpms = [run(v, engine=label, propeller=propeller)[0] for v in np.linspace(0, top_m_s, 5)]
    assert rpms[1] > 0.999 * rpms[0]  # at first a model's propeller takes much the same power
    assert np.diff(rpms[1:]).min() > 0 and rpms[2] > rpms[0] and 1.05 < rpms[-1] / rpms[0] < 1.2


@pytest.mark.parametrize("power_w", [100, 9e3, 1e6])
def test_the_usual_curve_has_the_labels_power_at_the_labels_speed(power_w):
    torques = full_torque(Engine(power_w=power_w, rpm=5000), SPEEDS)
    assert SPEEDS[(torques * SPEEDS).argmax()] == approx(1) and torques[100] == approx(1)
    assert 0.55 < SPEEDS[torques.argmax()] < 0.9 and 1.05 < torques.max() < 1.25


def test_the_usual_curve_is_near_those_of_the_rotax_912():
    """The maker's charts for the UL and the ULS, as FAST-OAD_CS23-HE reads them."""
    speeds = np.array([2500, 3500, 4500, 5000, 5500, 5800]) / 5800
    for kilowatts in ([21.2, 34.8, 48, 54.2, 58.8, 60.1], [26, 42.1, 59.1, 67.7, 72.4, 74.5]):
        torques = full_torque(Engine(power_w=1e3 * kilowatts[-1], rpm=5800), speeds)
        assert torques * speeds * kilowatts[-1] == approx(kilowatts, rel=0.05)


def test_an_engine_follows_its_own_curve_in_either_form_and_still_idles():
    rpms, torques_n_m = [8000, 12000, 16000], [0.4, 0.5, 0.45]
    watts = [(rpm, n_m * rpm * math.pi / 30) for rpm, n_m in zip(rpms, torques_n_m)]
    for curve in ({"torque_curve": list(zip(rpms, torques_n_m))}, {"power_curve": watts}):
        for propeller in (sport(11, 6), sport(9, 6)):
            rpm, torque_n_m = run(engine=GLOW | curve, propeller=propeller)
            assert 8000 < rpm < 16000
            assert torque_n_m == approx(np.interp(rpm, rpms, torques_n_m), rel=2e-3)
        idle_rpm, _ = run(channels={"throttle": 0.0}, engine=GLOW | curve, propeller=sport(11, 6))
        assert 1500 < idle_rpm < 3200


@pytest.mark.parametrize("curve", [[[9000, 0.7]], [[27000, 0.3]], [[50, 0.1], [14000, 0.6]]])
def test_a_curve_carries_on_smoothly_past_its_ends(curve):
    torques = full_torque(Engine(**GLOW, torque_curve=curve), SPEEDS)
    assert np.abs(np.diff(torques)).max() < 0.06
    assert torques[:100].min() > 0 and torques[-1] < curve[-1][1] / 0.61


def test_an_engine_settles_where_its_torque_falls_off_a_cliff():
    limited = GLOW | {"torque_curve": [[11000, 0.7], [11500, 0.1]]}
    rpm, torque_n_m = run(engine=limited, propeller=sport(10, 6))
    assert 11000 < rpm < 11500
    air = axial_load(Propeller(**sport(10, 6)), rpm * math.pi / 30, 0)
    assert torque_n_m == approx(air.torque, rel=0.01)


@pytest.mark.parametrize(
    ("lever", "channels", "rpm"),
    [
        (None, {"aux3": -1.0}, 2400),
        ({"low_rpm": 2000}, {}, 2400),
        ({"low_rpm": 2000}, {"aux3": 1.0}, 2400),
        ({"low_rpm": 2000}, {"aux3": -0.5}, 2200),
        ({"low_rpm": 2000, "high_rpm": 2700}, {"aux3": 1.0}, 2700),
        ({"low_rpm": 2000, "mix": {"flaps": -3}}, {"flaps": 1.0}, 2000),
    ],
)
def test_a_lever_moves_the_governed_speed(lever, channels, rpm):
    governor = GOVERNOR | {"lever": lever}
    found, _ = run(50, channels, engine=LIGHT, propeller=sport(75, 57), governor=governor)
    assert found == approx(rpm, rel=2e-3)


def test_the_warbirds_lever_works_in_flight_and_has_its_key_listed():
    simulator = engine.Simulator()
    warbird = simulator.spawn(engine.load_aircraft("warbird"), mode="air", speed_m_s=110)
    for aux3, rpm in ((0, 1431), (-1, 954), (0, 1431)):
        warbird.control(aux3=aux3)
        simulator.step(600)
        assert warbird.read()["rpm"] == approx(rpm, rel=0.02)
    assert ("{AUX3}", "aux3") in legend_for(load_bundle("warbird"))
    assert ("{AUX3}", "aux3") not in legend_for(load_bundle("trainer"))


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ({"engine": GLOW | {"torque_curve": [[9000, 95]]}}, "Give it in N m"),
        ({"engine": GLOW | {"torque_curve": [[8000, 1.5], [14000, 1.5]]}}, "worth 2,199 W"),
        ({"engine": GLOW | {"power_curve": [[9000, 0.8]]}}, "Give it in W"),
        ({"engine": GLOW | {"power_curve": [[30000, 800]]}}, "no more than 28000 rpm"),
        ({"engine": GLOW | {"power_curve": [[9000, 700], [8000, 600]]}}, "should rise"),
        (
            {"engine": GLOW | {"power_curve": [[9000, 700]], "torque_curve": [[9000, 0.7]]}},
            "Remove one",
        ),
        ({"governor": GOVERNOR | {"lever": {"low_rpm": 2500}}}, "at most the governor's"),
        ({"governor": GOVERNOR | {"lever": {"low_rpm": 900, "high_rpm": 999}}}, "at least the"),
    ],
)
def test_mistakes_are_explained(parts, message):
    with pytest.raises(InputError, match=message):
        rig(lump(propeller=sport(11, 6), **parts))
