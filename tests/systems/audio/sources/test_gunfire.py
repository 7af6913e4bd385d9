import numpy as np
import pytest

from components.flight.event import Event
from tests.support import lump, rig
from tests.systems.audio.studio import Studio, level, pitch_hz


def heard(firing, **gun):
    return Studio(rig(lump(gun=gun))).play(0.4, firing=firing).tape.signal()


@pytest.mark.parametrize("rate_per_s", [8, 15])
def test_reports_come_at_the_guns_rate(rate_per_s):
    loudness = np.abs(heard(1, rate_per_s=rate_per_s))
    assert pitch_hz(loudness - loudness.mean()) == pytest.approx(rate_per_s, abs=0.3)


def test_a_live_gun_is_louder_than_a_tag_and_an_idle_one_is_silent():
    assert level(heard(1, live=True)) > 2 * level(heard(1)) > 0
    assert level(heard(0)) == 0


def test_a_hit_is_heard():
    studio = Studio(rig(lump())).play(0.2)
    studio.picture.events.append(Event(at_s=0.25, kind="hit", position_m=(5, 0, 0)))
    assert len(studio.play(0.3).tape.strikes) == 1
