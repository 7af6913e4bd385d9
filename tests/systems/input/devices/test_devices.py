"""Known devices as they come, stick modes, the mouse, the buddy box and driving the menus."""

import subprocess
import sys

import pytest

from systems.input.actions import Action
from systems.input.devices.default_profiles import guess_profile
from tests.systems.input.virtual import GAMEPAD, PAD_BUTTONS, RADIO


def test_a_known_radio_flies_at_once_direct_and_with_no_dead_zone(rig):
    radio = rig.plug(**RADIO)
    for axis, level in enumerate((0.01, 0.5, 0.5, -1)):
        radio.move(axis, level)
    assert rig.run()[:4] == pytest.approx((0.01, -0.5, -1, 0.75), abs=1e-4)


@pytest.mark.parametrize(
    ("name", "buttons", "hats", "channels"),
    [
        pytest.param("ExpressLRS Joystick", 0, 0, (1, 2, 3, 4, 6, 5), id="2.0 to 3.2"),
        pytest.param("ExpressLRS Joystick", 16, 1, (1, 2, 5, 3, 4, 6), id="3.3 to 3.6"),
        pytest.param("ELRS Joystick", 8, 1, (1, 2, 5, 6, 3, 4), id="4.0"),
        pytest.param("ELRS Joystick", 8, 0, (1, 2, 5, 6, 3, 4), id="4.1"),
    ],
)
def test_expresslrs_over_bluetooth_flies_by_its_sticks_and_not_its_arm_switch(
    rig, name, buttons, hats, channels
):
    at_rest = [0 if channel in (1, 2, 4) else -1 for channel in channels]
    radio = rig.plug(name=name, axes=at_rest, buttons=buttons, hats=hats)
    assert rig.move(radio, channels.index(5), 1)[:4] == (0, 0, 0, 0)
    for channel, level in enumerate((0.25, 0.5, 0.5, -1), 1):
        radio.move(channels.index(channel), level)
    assert rig.run()[:4] == pytest.approx((0.25, -0.5, -1, 0.75), abs=1e-4)


@pytest.mark.parametrize("name", ["ExpressLRS Joystick", "ELRS Joystick"])
def test_an_expresslrs_of_an_unknown_layout_waits_to_be_calibrated(name):
    assert not guess_profile(name, "e502:bbab", {"lefty": "a2"}, button_count=24).channels


def test_a_flight_stick_has_a_guess_and_its_hat_is_four_buttons(rig):
    stick = rig.plug(name="Logitech Extreme 3D", axes=[0, 0, 0, 1], buttons=12, hats=1)
    assert rig.run().throttle == 0
    assert rig.move(stick, 3, -1).throttle == 1
    stick.tilt_hat(2)
    rig.run()
    assert rig.controllers.pilot.device.raw.buttons[12:] == (False, True, False, False)


def test_a_gamepads_guess_follows_sdls_mapping():
    mapping = {"lefty": "a4~", "rightx": "a2", "dpleft": "h0.8", "lefttrigger": "-a5", "a": "b3"}
    profile = guess_profile("Pad", "0000:0000", mapping, button_count=10)
    assert (profile.channels["throttle"].axis, profile.channels["throttle"].reversed) == (5, False)
    names = [profile.actions[action].name for action in ("trim_left", "brakes", "pause")]
    assert names == ["Button 14", "Axis 6 low", "Button 4"]
    assert guess_profile("FrSky Taranis Joystick", "0483:5710", mapping, 24).kind == "radio"


def test_a_gamepad_has_a_dead_zone_and_nudges_its_throttle(rig):
    pad = rig.plug(**GAMEPAD)
    assert rig.move(pad, 2, 0.07, 1)[:4] == (0, 0, 0, 0)
    assert 0 < rig.move(pad, 2, 0.09, 1).roll < 0.01
    opened = rig.move(pad, 1, -1, 0.5).throttle
    assert 0.2 < opened == rig.move(pad, 1, 0.1, 1).throttle
    rig.click(pad, PAD_BUTTONS["b"])
    assert rig.run(1).throttle == 0
    rig.open("Pad", "Throttle stick")
    assert [rig.move(pad, 1, level).throttle for level in (1, 0, -1)] == [0, 0, 1]


@pytest.mark.parametrize(
    ("mode", "channels"),
    [
        (1, ("yaw", "pitch", "roll", "throttle")),
        (2, ("yaw", "throttle", "roll", "pitch")),
        (3, ("roll", "pitch", "yaw", "throttle")),
        (4, ("roll", "throttle", "yaw", "pitch")),
    ],
)
def test_the_mode_moves_the_sticks_of_keys_and_gamepads(rig, mode, channels):
    def moved():
        values = rig.run(0.5)._asdict()
        return {name: values[name] > 0 for name in channels if values[name]}

    pad = rig.plug(**GAMEPAD)
    rig.controllers.change(stick_mode=mode)
    for axis, key in enumerate(("d", "w", "arrow_right", "arrow_up")):
        expected = {channels[axis]: channels[axis] != "pitch"}
        rig.keys.press(key)
        assert moved() == expected
        rig.keys.release(key)
        rig.tap("x"), rig.run(1)
        pad.move(axis, -1 if axis % 2 else 1)
        assert moved() == expected
        pad.move(axis, 0)
        rig.tap("x"), rig.run(1)


def test_a_device_that_has_not_reported_or_has_gone_is_not_at_half_throttle(rig):
    radio = rig.plug(**RADIO | {"axes": [0] * 8})
    assert (rig.pilot, rig.run().throttle) == ("Pocket", 0)
    assert rig.move(radio, 2, 1).throttle == 1
    radio.unplug()
    assert {rig.run().throttle for _ in range(30)} == {0}


def test_a_second_device_waits_to_be_chosen(rig):
    rig.plug(**RADIO)
    rig.plug(**GAMEPAD)
    assert rig.pilot == "Pocket"
    for choice, pilot in (("Pad", "Pad"), ("Keyboard", None)):
        rig.open("Fly with", choice)
        rig.restart()
        assert rig.pilot == pilot


def test_the_mouse_is_a_stick_only_when_chosen(rig):
    rig.pointer = (0.7, 0.9)
    assert rig.run(1)[:2] == (0, 0)
    rig.open("Fly with", "Mouse")
    rig.menu.close()
    assert rig.run(1)[:2] == (0.8, 0.75)
    rig.pointer = None
    for _ in range(5):
        channels = rig.tap("wheel_up")
    assert channels[:2] == (0.8, 0.75)
    assert 0.1 < channels.throttle < 0.3


def test_the_buddy_flies_only_while_the_switch_is_held(rig):
    pupil, teacher = rig.plug(**RADIO), rig.plug(**RADIO)
    rig.open("Buddy box", "Pocket #2", "Take over (buddy box)")
    rig.move(teacher, 7, 1, 0.3)
    rig.menu.close()
    for stick, level in ((pupil, -0.5), (teacher, 0.5)):
        stick.move(0, level)
        stick.move(2, level)
    assert rig.move(teacher, 7, -1, 0.5)[:4] == (-0.5, 0, 0, 0.25)
    assert rig.move(teacher, 7, 1)[:4] == (0.5, 0, 0, 0.75)
    assert rig.pilot_input.notice == "Pocket #2 has taken over."
    assert rig.move(teacher, 7, -1)[:4] == (-0.5, 0, 0, 0.25)


def test_a_radios_sticks_drive_the_menu(rig):
    def flick(axis, level, seconds=0.2):
        rig.move(radio, axis, level, seconds)
        rig.move(radio, axis, 0, 0.1)

    radio = rig.plug(**RADIO)
    rig.open()
    flick(1, -1), flick(1, -1), flick(0, 1)
    assert rig.controllers.setup.stick_mode == 3
    flick(1, -1), flick(3, 1, seconds=2)
    assert [page.title for page in rig.menu.pages] == ["Controls", "Keys"]
    flick(1, -1, seconds=1.1)
    assert rig.menu.focus > 5
    flick(3, -1)
    assert rig.menu.page.title == "Controls"

    rig.open("Pocket", "Test")
    flick(3, -1), flick(3, 1)
    assert rig.menu.page.title == "Test"
    flick(3, -1, seconds=3)
    assert rig.menu.page.title == "Device"


def test_a_gamepad_opens_and_drives_the_menu(rig):
    pad = rig.plug(**GAMEPAD)
    rig.click(pad, PAD_BUTTONS["start"])
    assert rig.given == [Action.MENU]
    rig.open()
    rig.move(pad, 1, 1, 0.1), rig.move(pad, 1, 0)
    for button in ("down", "down", "a"):
        rig.click(pad, PAD_BUTTONS[button])
    assert rig.menu.page.title == "Keys"
    rig.click(pad, PAD_BUTTONS["b"])
    assert rig.menu.page.title == "Controls"


def test_pygame_waits_for_the_first_poll_and_prints_nothing():
    script = """
import sys
from systems.input.devices.joysticks import Joysticks
joysticks = Joysticks()
before = "pygame" in sys.modules
joysticks.poll()
print(before, "pygame" in sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", script], env={}, capture_output=True, text=True)
    assert done.stdout == "False True\n"
