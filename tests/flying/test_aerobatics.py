"""The aerobat, flown with the sticks alone."""

import numpy as np
import pytest
from pytest import approx

from components.base.math.scalars import GRAVITY_M_S2, clamp
from tests.flying.pilot import GLANCE_S, Pilot, attitude

EITHER_WAY = pytest.mark.parametrize("way", [-1, 1], ids=["left", "right"])
CENTRED = {"roll": 0, "pitch": 0, "yaw": 0}


def aerobat(speed_m_s=None):
    return Pilot("aerobat", {"mode": "air", "height_m": 200, "speed_m_s": speed_m_s})


def spread(flight, name):
    return np.ptp(flight.history(name))


def turns(flight):
    """About the direction of flight, which a spin and a snap both roll round."""
    alpha, beta = (np.radians(flight.history(name)) for name in ("alpha_deg", "beta_deg"))
    p, q, r = (flight.history(f"{axis}_deg_s") for axis in "pqr")
    rate_deg_s = (p * np.cos(alpha) + r * np.sin(alpha)) * np.cos(beta) + q * np.sin(beta)
    return rate_deg_s.sum() * GLANCE_S / 360


def pull_out(pilot):
    for _ in pilot.during(5):
        pilot.steer(0, min(pilot.sees.pitch_deg + 20, 4), throttle=0.4)
    sees = pilot.sees
    assert abs(sees.roll_deg) < 5 and abs(sees.path_deg) < 8 and sees.stalled_share < 0.01
    assert (pilot.flight.outcome, pilot.flight.broken) == ("flying", [])


def hang(pilot, seconds, throttle):
    """The nose leans against the drift, and the ailerons stop the torque from rolling it."""
    for _ in pilot.during(seconds):
        nose = np.array([*np.clip(-0.1 * pilot.velocity_m_s[:2], -0.35, 0.35), -1])
        nose /= np.linalg.norm(nose)
        belly = np.cross(nose, pilot.attitude[:, 1])
        belly /= np.linalg.norm(belly)
        climb_m_s = clamp(pilot.sees.climb_m_s, -2, 2)
        throttle -= 0.04 * climb_m_s * GLANCE_S
        wanted = np.column_stack([nose, np.cross(belly, nose), belly])
        pilot.point(wanted, throttle=throttle - 0.06 * climb_m_s)
    return throttle


def test_it_hangs_on_its_propeller():
    pilot = aerobat()
    for _ in pilot.during(1):
        pilot.point(attitude(0, 80, 0), throttle=0.4)
    throttle = hang(pilot, 9, 0.55)
    pilot.new_page()
    hang(pilot, 10, throttle)
    flight = pilot.flight
    assert flight.history("pitch_deg").min() > 80 and flight.history("airspeed_m_s").max() < 1
    assert spread(flight, "height_m") < 1
    assert np.hypot(spread(flight, "north_m"), spread(flight, "east_m")) < 6
    assert flight.history("thrust_n").mean() == approx(flight["mass_kg"] * GRAVITY_M_S2, rel=0.1)
    # A clockwise propeller rolls it left, and only the wash over the ailerons can stop that.
    assert 0.2 < flight.history("roll").mean() < 0.9
    assert np.abs(flight.history("p_deg_s")).max() < 20


@EITHER_WAY
def test_it_holds_a_knife_edge(way):
    pilot, nose_deg = aerobat(22), 18.0
    for seconds in (5, 8):
        pilot.new_page()
        for _ in pilot.during(seconds):
            nose_deg -= 1.5 * pilot.sees.climb_m_s * GLANCE_S
            pilot.point(attitude(90 * way, nose_deg - 3 * pilot.sees.climb_m_s, 0), throttle=0.75)
    flight = pilot.flight
    assert flight.history("roll_deg") == approx(90 * way, abs=5)
    assert spread(flight, "height_m") < 2 and spread(flight, "track_deg") < 10
    # The wing carries nothing: top rudder holds the fuselage and the thrust up to the air.
    assert np.abs(flight.history("load_g")).max() < 0.15
    assert 10 < way * flight["beta_deg"] < 35 and 0.2 < -way * flight["yaw"] < 0.95


def test_it_slides_back_on_its_tail_and_then_swaps_ends():
    pilot = aerobat(20)
    for _ in pilot.during(2):
        pilot.point(attitude(0, 90, 0), throttle=0.6)
    for _ in pilot.until(lambda sees: sees.climb_m_s < 0, 6):
        pilot.point(attitude(0, 90, 0), throttle=0.2)
    pilot.new_page()
    for _ in pilot.until(lambda sees: sees.pitch_deg < 45, 3):
        pilot.move(throttle=0, **CENTRED)
    flight = pilot.flight
    is_backward = np.abs(flight.history("alpha_deg")) > 150
    assert flight.history("airspeed_m_s")[is_backward].max() > 4
    assert np.ptp(flight.history("height_m")[is_backward]) > 2
    for _ in pilot.during(1.5):
        pilot.move()
    assert pilot.sees.pitch_deg < -50 and abs(pilot.sees.alpha_deg) < 10
    pull_out(pilot)


def flick(seconds, **sticks):
    pilot = aerobat(24)
    for _ in pilot.during(seconds):
        pilot.move(**sticks)
    return pilot


@EITHER_WAY
def test_it_snaps_with_no_aileron(way):
    pilot = flick(0, roll=0)
    for _ in pilot.until(lambda _: way * turns(pilot.flight) > 1, 1.8):
        pilot.move(pitch=0.7, yaw=way, throttle=0.4)
    flight = pilot.flight
    assert spread(flight, "roll") == 0 and (way * flight.history("p_deg_s")).max() > 300
    assert flight.history("stalled_share").max() > 0.6
    assert np.median(flight.history("alpha_deg")) > 20
    pull_out(pilot)

    # The same rudder hardly rolls a wing that isn't stalled.
    unstalled = flick(0.8, pitch=0, yaw=way, throttle=0.4).flight
    assert abs(turns(unstalled)) < 0.15


@EITHER_WAY
def test_it_spins_three_turns_and_recovers_within_two(way):
    pilot = aerobat()
    flight = pilot.flight
    for _ in pilot.until(lambda sees: sees.airspeed_m_s < pilot.report.stall_speed_m_s, 6):
        pilot.steer(0, 15, throttle=0)
    for _ in pilot.during(3):
        pilot.move(roll=0, pitch=1, yaw=way)

    pilot.new_page()
    for _ in pilot.until(lambda _: way * turns(flight) > 3, 7):
        pilot.move()
    # In a spiral dive the wing would be flying, and the speed and the load would grow.
    assert flight.history("alpha_deg").min() > 25 and flight.history("stalled_share").min() > 0.5
    speeds_m_s = flight.history("airspeed_m_s")
    assert np.ptp(speeds_m_s) < 1 and speeds_m_s.max() < 1.6 * pilot.report.stall_speed_m_s
    assert flight.history("path_deg").max() < -65
    assert max(spread(flight, "north_m"), spread(flight, "east_m")) < 3

    pilot.new_page()
    for _ in pilot.until(lambda sees: way * sees.r_deg_s < 0, 3):
        pilot.move(pitch=0, yaw=-way)
    for _ in pilot.during(1):
        pilot.move(**CENTRED)
    assert abs(turns(flight)) < 2
    assert pilot.sees.stalled_share < 0.01 and abs(pilot.sees.p_deg_s) < 20
    pull_out(pilot)
