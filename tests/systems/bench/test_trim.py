import math

import pytest
from pytest import approx

from components.base.errors import CannotFlyError
from components.world.weather import Wind
from engine.analysis.bench import Bench
from systems.bench.trim import find_trim
from tests.support import GROUND, Flight, entity_of, lump, rig, source_of


def trainer(change=lambda source: None):
    source = source_of("trainer")
    change(source)
    return rig(*source["entities"])


def without_motor(source):
    motor = entity_of(source, "motor")
    del motor["motor"], motor["propeller"]


@pytest.mark.parametrize("speed_m_s", [8.5, 13, 19])
def test_a_trimmed_start_holds_its_height_speed_and_heading(speed_m_s):
    flight = Flight("trainer", {"height_m": 60, "speed_m_s": speed_m_s, "heading_deg": 40})
    assert (flight["height_m"], flight["load_g"]) == approx((60, 1), abs=0.02)
    flight.fly(5)
    assert flight["height_m"] == approx(60, abs=0.1)
    assert flight["airspeed_m_s"] == approx(speed_m_s, abs=0.03)
    assert flight["track_deg"] == approx(40, abs=0.5)


def test_with_no_motor_it_trims_in_a_steady_glide():
    flight = Flight(trainer(without_motor), {"height_m": 100})
    sink_m_s = -flight["climb_m_s"]
    assert 0.5 < sink_m_s < 2
    assert flight.fly(10)["height_m"] == approx(100 - 10 * sink_m_s, abs=0.1)


def test_thinner_air_needs_more_angle_of_attack():
    low, high = (find_trim(Bench(trainer(), altitude_m).tunnel, 12) for altitude_m in (0, 3000))
    assert high.balance.alpha_rad > low.balance.alpha_rad + 0.02


@pytest.mark.parametrize(
    ("change", "speed_m_s", "reason"),
    [
        (lambda s: None, 4, "below the stall speed"),
        (lambda s: None, 40, "full throttle"),
        (lambda s: None, 60, "full throttle"),
        (lambda s: entity_of(s, "motor").update(rotation_deg=[0, 0, 180]), 12, "no forward thrust"),
        (lambda s: entity_of(s, "battery").update(position_m=[1.3, 0, 0]), 10, "full up elevator"),
        (lambda s: entity_of(s, "tailplane")["surface"].pop("controls"), 9, "no pitch control"),
        (lambda s: entity_of(s, "battery").update(position_m=[0.15, 2, 0]), 12, "full roll"),
        (without_motor, 90, "vertical dive"),
    ],
)
def test_a_failed_trim_names_its_limit(change, speed_m_s, reason):
    assert reason in find_trim(Bench(trainer(change)).tunnel, speed_m_s).reason


def test_an_air_start_with_no_trim_says_why():
    with pytest.raises(CannotFlyError, match="no wing"):
        Flight(rig(lump()))


def test_a_ground_start_is_at_rest_and_can_take_off_and_land():
    flight = Flight("trainer", GROUND)
    assert (flight.controls.throttle, flight.simulation.time_s, flight["charge"]) == (0, 0, 1)
    assert abs(flight.fly(1).history("climb_m_s")).max() < 1e-3
    assert flight.fly(3, throttle=0.8).fly(2, throttle=0.5).outcome == "flying"
    flight.fly(30, throttle=0.35, pitch=0.1).fly(10, throttle=0, pitch=0, brakes=1)
    assert (flight.outcome, flight.events[-1].kind) == ("landed", "verdict")


def test_a_hand_throw_climbs_away_from_head_height():
    flight = Flight("trainer", {"mode": "hand"})
    assert flight["height_m"] == approx(1.9)
    assert flight.fly(8).history("height_m").min() > 1.5


@pytest.mark.parametrize("from_deg", [0, 180])
def test_a_throw_is_over_the_ground(from_deg):
    wind = Wind(speed_m_s=4, from_deg=from_deg)
    flight = Flight("trainer", {"mode": "hand", "speed_m_s": 9}, wind=wind)
    assert math.dist(flight.body.motion.velocity_m_s, (0, 0, 0)) == approx(9, abs=0.1)
