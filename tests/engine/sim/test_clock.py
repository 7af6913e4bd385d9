import pytest

from engine.sim.clock import STALL_S, Clock

STEP_S = 1 / 120


@pytest.mark.parametrize("frames_per_s", [5, 15, 60, 144, 1000])
def test_a_minute_has_the_same_steps_at_any_frame_rate(frames_per_s):
    clock = Clock(STEP_S)
    assert sum(clock.advance(1 / frames_per_s) for _ in range(60 * frames_per_s)) == 7200


def test_the_fraction_is_the_time_left_over():
    clock = Clock(STEP_S)
    assert clock.advance(2.25 * STEP_S) == 2
    assert clock.fraction == pytest.approx(0.25)
    assert clock.advance(0.5 * STEP_S) == 0
    assert clock.fraction == pytest.approx(0.75)


def test_a_stall_is_reported_and_never_made_up():
    clock = Clock(STEP_S)
    assert clock.advance(STALL_S) == 30
    assert clock.advance(STALL_S + 0.01) is None
    assert clock.advance(STEP_S) == 1
