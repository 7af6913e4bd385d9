"""Controllers in a real flight: latency, loss and handing over."""

from contextlib import closing

import pytest

from components.flight.rate import STEP_S
from engine.game.flight.components import Hold, Steps, UnderWay
from systems.input.profile import Switch
from systems.input.radio.ports import Port
from tests.systems.input.calibration.test_wizard import SHUFFLED, SHUFFLED_AXES
from tests.systems.input.rig import Rig
from tests.systems.input.virtual import GAMEPAD, RADIO
from tests.systems.input.wires import Cable, sbus, wait_until


@pytest.mark.parametrize(("device", "axis"), [(RADIO, 1), (GAMEPAD, 3)])
def test_a_stick_change_reaches_the_next_physics_step(rig, device, axis):
    stick, flight = rig.plug(**device), rig.fly()
    rig.run(0.5)
    steps, before_rad = flight.simulation.step_count, rig.elevator_rad
    stick.move(axis, 1)
    rig.controllers.poll(STEP_S)
    flight.process(STEP_S)
    assert flight.simulation.step_count == steps + 1
    assert abs(rig.elevator_rad - before_rad) > 1e-3


def test_1_percent_of_a_calibrated_stick_moves_the_surface_by_1_percent(rig):
    stick = rig.plug(name="Box", axes=SHUFFLED_AXES)
    rig.calibrate(stick, "Box", SHUFFLED)
    stick.move(9, 0.8)
    rig.run(), rig.fly()
    axis, _, rest, most = SHUFFLED["pitch"]
    angles_rad = []
    for share in (0, 0.01, 1):
        rig.move(stick, axis, rest + share * (most - rest), 0.5)
        angles_rad.append(rig.elevator_rad)
    centre, nudged, full = angles_rad
    assert (nudged - centre) / (full - centre) == pytest.approx(0.01, rel=0.2)


def test_unplugging_pauses_says_why_and_needs_a_deliberate_resume(rig):
    radio, flight = rig.plug(**RADIO), rig.fly()
    rig.move(radio, 2, 1, 1)
    steps = flight.simulation.step_count
    radio.unplug()
    rig.run(), rig.tap("space")
    assert "Pocket was unplugged" in flight.picture.banner.detail
    assert flight.picture.sticks.throttle == 0
    radio.plug()
    rig.run(1)
    assert "is back" in flight.picture.banner.detail
    assert flight.simulation.step_count == steps
    rig.tap("space")
    assert flight.simulation.step_count > steps
    assert flight[Steps].controls[-1].throttle == 1


def test_a_reset_goes_on_without_a_controller_that_is_gone(rig):
    radio, flight = rig.plug(**RADIO), rig.fly()
    rig.move(radio, 2, 1, 1)
    radio.unplug()
    rig.run(), rig.tap("r"), rig.tap("3")
    assert (flight.get(Hold), flight[Steps].controls[-1].throttle) == (None, 0.3)


def test_choosing_another_controller_ends_the_wait_for_a_lost_one(rig):
    radio, _, flight = rig.plug(**RADIO), rig.plug(**GAMEPAD), rig.fly()
    rig.move(radio, 2, 1, 1)
    radio.unplug()
    rig.run(1)
    assert (flight.get(Hold), rig.pilot) == (Hold.LOST, "Pocket")
    rig.controllers.change(pilot="auto")
    rig.run()
    assert flight.picture.banner.detail == "You are now flying with Pad."


def test_a_radio_that_arrives_with_its_throttle_open_starts_nothing(rig):
    flight = rig.fly()
    rig.run(0.2)
    radio = rig.plug(**RADIO | {"axes": [0, 0, 0.5, 0]})
    assert (flight.get(Hold), flight.get(UnderWay)) == (Hold.THROTTLE, None)
    rig.move(radio, 2, -1, 0.2)
    rig.move(radio, 0, 0.01, 0.2)  # jitter is no flight
    assert (flight.get(Hold), flight.get(UnderWay)) == (None, None)
    assert flight.picture.notice == "Flying with Pocket."


def test_a_radio_that_arrives_in_the_air_waits_for_the_pilot(rig):
    flight = rig.fly("air")
    rig.tap("space")
    rig.plug(**RADIO)
    assert flight.picture.banner.detail == "You are now flying with Pocket."
    assert flight[Steps].controls == []


def test_losing_the_buddy_pauses_and_the_pupil_can_fly_on(rig):
    pupil, teacher = rig.plug(**RADIO), rig.plug(**GAMEPAD)
    identity, buddy = next(item for item in rig.controllers.plugged.items() if "Pad" in item[0])
    rig.controllers.set_buddy(identity)
    actions = {"take_over": Switch(button=3)}
    rig.controllers.set_profile(identity, buddy.profile.changed(actions=actions))
    flight = rig.fly()
    rig.move(pupil, 2, 0, 0.5)
    teacher.press(2)
    rig.move(pupil, 2, 1, 0.5)
    assert (flight.get(Hold), flight[Steps].controls[-1].throttle) == (None, 0.5)
    teacher.unplug()
    rig.run()
    assert "buddy box is lost" in flight.picture.banner.detail
    rig.tap("space")
    assert flight[Steps].controls[-1].throttle == 1


def test_a_receiver_from_the_port_chooser_to_its_failsafe(home, tmp_path, monkeypatch):
    cable = Cable(tmp_path)
    ports = [Port(cable.path, cable.path, "Adapter")]
    monkeypatch.setattr("engine.game.menu.pages.controls.ports.list_ports", lambda: ports)
    with closing(Rig(clock=cable.clock)) as rig:
        rig.open("Serial ports")
        wait_until(lambda: rig.run() and cable.path in rig.text)
        rig.choose(cable.path)
        rig.tap("arrow_left"), rig.tap("arrow_left")
        reader = rig.controllers.plugged[f"serial:{cable.path}"].device.reader
        cable.send(reader, sbus([1500, 1500, 1000, 1500]) * 3)
        rig.run()
        assert (rig.pilot, "Receiving 16 channels" in rig.text) == ("SBUS on ttyUSB", True)

        flight = rig.fly()
        cable.send(reader, sbus([1750, 1500, 1500, 1500]))
        rig.run(0.1)
        assert flight[Steps].controls[-1][:4] == (0.5, 0, 0, 0.5)
        cable.send(reader, sbus([1500] * 4, flags=8) + sbus([1500] * 4))
        rig.run()
        assert "failsafe" in flight.picture.banner.detail
        rig.run(0.5)
        assert (flight.get(Hold), flight[Steps].controls) == (Hold.CONTROLLER, [])
    cable.unplug()
