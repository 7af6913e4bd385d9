"""At and past the stall, with the sticks alone."""

import json

import numpy as np
import pytest
from pytest import approx

from components.base.math.scalars import clamp
from tests.flying.pilot import Pilot
from tests.support import entity_of, source_of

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


def wing_drop_deg(tmp_path, twist_deg, way):
    """Eases into a stall with the ailerons centred and a touch of rudder, and holds it there."""
    source = source_of("aerobat")
    wing = entity_of(source, "wing")["surface"]
    wing |= {"span_m": 0.7, "root_chord_m": 0.3, "tip_chord_m": 0.1, "twist_deg": twist_deg}
    entity_of(source, "motor")["propeller"]["folding"] = True
    path = tmp_path / f"twisted-{-twist_deg}.json"
    path.write_text(json.dumps(source))
    pilot, pitch_deg = Pilot(path, ALOFT), -5.0
    for _ in pilot.until(lambda sees: sees.stalled_share > 0.03, 30):
        pitch_deg += 0.05
        pilot.steer(0, pitch_deg, throttle=0, yaw=0.03 * way)
    pilot.new_page()
    held = pilot.sees.pitch + 0.03
    for _ in pilot.during(1.5):
        pilot.move(roll=0, pitch=held)
    return np.abs(pilot.flight.history("roll_deg")).max()


@pytest.mark.parametrize("way", [-1, 1], ids=["left", "right"])
def test_a_tapered_wing_drops_a_tip_and_washout_cures_it(tmp_path, way):
    assert wing_drop_deg(tmp_path, 0, way) > 45 and wing_drop_deg(tmp_path, -5, way) < 15
