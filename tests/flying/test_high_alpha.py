"""At and past the stall, with the sticks alone."""

import numpy as np
from pytest import approx

from aircraft.bundle import Bundle
from components.base.math.scalars import clamp
from tests.flying.pilot import GLANCE_S, Pilot
from tests.support import Flight, entity_of, source_of

ALOFT = {"mode": "air", "height_m": 300}


def test_the_park_jet_flies_level_at_25_degrees_and_recovers():
    pilot, throttle = Pilot("park-jet", ALOFT), 0.3
    for seconds, kick in ((14, None), (0.3, 0.5), (6, None), (8, None)):
        pilot.new_page()
        for _ in pilot.during(seconds):
            sees = pilot.sees
            throttle = clamp(throttle - 0.002 * sees.climb_m_s, 0, 1)
            channels = {"throttle": clamp(throttle - 0.08 * sees.climb_m_s, 0, 1)}
            pilot.steer(
                0, min(4 + 2.5 * sees.time_s, 25), **channels, **{"yaw": kick} if kick else {}
            )
    flight = pilot.flight
    assert flight.history("alpha_deg") == approx(25, abs=1)
    assert np.ptp(flight.history("height_m")) < 1 and np.abs(flight.history("roll_deg")).max() < 3
    assert flight["pitch"] < 0.9 and flight["throttle"] < 0.9
    for _ in pilot.during(5):
        pilot.steer(0, 3, throttle=0.6)
    assert pilot.sees.alpha_deg < 10 and pilot.sees.stalled_share < 0.05


def test_the_park_jet_settles_at_a_high_angle_with_the_stick_held():
    flight = Flight("park-jet", ALOFT)
    for tenth in range(1, 61):
        flight.fly(0.1, throttle=0, pitch=0.45 * tenth / 60)
    assert flight.fly(25).history("alpha_deg")[-300:] == approx(25, abs=3)


def stalled(twist_deg, rudder):
    """Eases into a stall with a touch of rudder, and then holds the stick with no aileron."""
    source = source_of("trainer")
    wing = entity_of(source, "wing")
    wing["position_m"][0] += 0.03
    wing["surface"] |= {"root_chord_m": 0.34, "tip_chord_m": 0.1, "sweep_deg": 5, "dihedral_deg": 2}
    wing["surface"] |= {"incidence_deg": -0.4 * twist_deg, "twist_deg": twist_deg}
    flight, stick = Flight(Bundle.parse(source, "rig"), ALOFT).fly(GLANCE_S, throttle=0), 0.0
    while flight["stalled_share"] < 0.05:
        stick += 0.08 * GLANCE_S
        assert stick < 1, "it never stalled"
        flight.fly(GLANCE_S, pitch=stick, roll=-0.03 * flight["roll_deg"], yaw=rudder)
    flight.log.clear()
    return flight.fly(1.5, roll=0, pitch=stick + 0.02)


def test_a_tapered_wing_drops_a_tip_and_washout_cures_it():
    """With no rudder at all, both tips may go together."""
    flat, washed_out = (
        [stalled(twist_deg, rudder) for rudder in (-0.1, -0.06, 0.06, 0.1)] for twist_deg in (0, -6)
    )
    assert min(flight.history("stalled_share").max() for flight in washed_out) > 0.1
    dropped_deg, held_deg = (
        np.median([np.ptp(flight.history("roll_deg")) for flight in flights])
        for flights in (flat, washed_out)
    )
    assert dropped_deg > 30 and held_deg < 12
