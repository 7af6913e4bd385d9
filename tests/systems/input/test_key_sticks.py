from itertools import pairwise

import pytest

from components.control.channels import HANDS_OFF
from systems.input.actions import Action
from systems.input.key_sticks import KeySticks
from systems.input.keys import BINDINGS, Keys

STEP_S = 1 / 120


@pytest.fixture
def sticks():
    return KeySticks(STEP_S, HANDS_OFF)


def hold(sticks, seconds, *actions):
    return [sticks.step(actions) for _ in range(round(seconds / STEP_S))]


@pytest.mark.parametrize(
    ("key", "channel", "end"),
    [
        ("arrow_right", "roll", 1),
        ("arrow_left", "roll", -1),
        ("arrow_down", "pitch", 1),
        ("arrow_up", "pitch", -1),
        ("d", "yaw", 1),
        ("a", "yaw", -1),
        ("b", "brakes", 1),
    ],
)
def test_a_key_eases_out_and_springs_back(sticks, key, channel, end):
    keys = Keys()
    keys.press(key)
    out = [getattr(channels, channel) for channels in hold(sticks, 0.5, *keys.held)]
    assert out[-1] == end
    assert max(abs(after - before) for before, after in pairwise([0, *out])) < 0.05
    assert hold(sticks, 0.25)[-1] == HANDS_OFF


def test_opposite_keys_cancel(sticks):
    assert hold(sticks, 1, Action.LEFT, Action.RIGHT)[-1] == HANDS_OFF


def test_the_throttle_stays_where_it_is_left_until_it_is_cut(sticks):
    opened = hold(sticks, 1, Action.THROTTLE_UP)[-1].throttle
    assert 0.3 < opened < 1
    assert hold(sticks, 2)[-1].throttle == opened
    assert hold(sticks, 2, Action.THROTTLE_UP)[-1].throttle == 1
    assert sticks.step([Action.THROTTLE_CUT, Action.THROTTLE_UP]).throttle == 0


@pytest.mark.parametrize(("key", "channel"), [("f", "flaps"), ("c", "airbrake")])
def test_flaps_and_the_airbrake_toggle_and_outlast_a_pause(sticks, key, channel):
    for expected in (1, 0):
        sticks.press(BINDINGS[key])
        sticks.let_go()
        assert hold(sticks, 1.5)[-1] == HANDS_OFF._replace(**{channel: expected})


def test_a_tap_between_two_frames_still_counts(sticks):
    keys = Keys()
    keys.press("arrow_down")
    keys.release("arrow_down")
    for action in keys.take_presses():
        sticks.press(action)
    pitches = [channels.pitch for channels in hold(sticks, 0.5, *keys.held)]
    assert max(pitches) > 0.05
    assert pitches[-1] == 0


def test_losing_the_focus_leaves_no_key_down():
    keys = Keys()
    keys.press("w")
    keys.lose_focus()
    assert keys.held == set()
    assert [keys.take_focus_loss(), keys.take_focus_loss()] == [True, False]


def test_a_repeating_or_unbound_key_is_no_new_press():
    keys = Keys()
    for key in ("space", "space", "f13"):
        keys.press(key)
    assert keys.take_presses() == [Action.PAUSE]
