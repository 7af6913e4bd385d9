import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from components.control.channels import HANDS_OFF
from systems.input.pilot_input import PilotInput
from systems.input.shaping import MOST_TRIM, PRESETS, Response, Shaper, trimmed
from tests.systems.input.virtual import GAMEPAD, RADIO


@given(trim=st.floats(-MOST_TRIM, MOST_TRIM), expo=st.floats(0, 1))
def test_trim_and_expo_leave_full_travel_and_no_flat_spot(trim, expo):
    response = Response(expo=(expo,) * 3)
    values = [trimmed(response.curve(0, step / 20), trim) for step in range(-20, 21)]
    assert values[::20] == pytest.approx([-1, trim, 1])
    assert values == sorted(set(values))


@pytest.mark.parametrize("step_s", [0.001, 0.01])
def test_smoothing_is_a_lag_of_its_time_that_starts_at_once(step_s):
    shaper = Shaper(step_s)
    rolls = [shaper.step((1, 0, 0), PRESETS["gentle"])[0] for _ in range(round(0.09 / step_s))]
    assert rolls[0] > 0
    assert rolls[-1] == pytest.approx(0.55 * (1 - 1 / math.e))


@pytest.mark.parametrize(
    ("device", "suggested", "preset"),
    [
        (RADIO, "gentle", "direct"),
        (GAMEPAD, "gentle", "gentle"),
        (GAMEPAD, None, "standard"),
        (None, "gentle", "gentle"),
        (None, None, "direct"),
    ],
)
def test_the_first_preset(rig, device, suggested, preset):
    if device:
        rig.plug(**device)
    assert (
        PilotInput(0.01, HANDS_OFF, rig.controllers, "Any", suggested).response == PRESETS[preset]
    )


def test_rates_and_trims_are_kept_for_each_aircraft(rig):
    radio = rig.plug(**RADIO)
    rig.open("Rates and trims", "Preset")
    rig.focus("Rate")
    rig.tap("arrow_right")
    rig.menu.close()
    rig.tap("="), rig.tap("=")
    assert rig.pilot_input.notice == "Pitch trim +2%"
    rig.restart()
    assert rig.move(radio, 0, -1, 2)[:2] == (-0.6, 0.02)
    other = PilotInput(0.01, HANDS_OFF, rig.controllers, "Glider")
    assert other.step(())[:2] == (-1, 0)
