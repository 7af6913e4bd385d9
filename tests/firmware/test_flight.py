"""From pulses on the board's pins to the trainer's elevator, in the board's own time."""

from contextlib import closing

import pytest

from engine.game.flight.components import Hold, Steps
from tests.systems.input.rig import Rig

CENTRED_US = [1500, 1500, 1000, 1500, 1000, 2000]


def play(board, rig, ms):
    for _ in range(ms // 10):
        board.run(10)
        rig.controllers.poll(0.01)
        rig.flight.process(0.01)


@pytest.mark.parametrize("signal", ["ppm", "pwm"])
@pytest.mark.parametrize("loss", ["pulses", "guard"])
def test_the_elevator_moves_and_a_loss_pauses_within_300_ms(board, home, signal, loss):
    send = getattr(board, signal)
    with closing(Rig(clock=board.cable.clock)) as rig:
        rig.controllers.change(ports={board.cable.path: {"protocol": "rcf1"}})
        rig.run()
        board.connect(rig.controllers.plugged[f"serial:{board.cable.path}"].device.reader)
        flight = rig.fly()
        send(CENTRED_US)
        play(board, rig, 200)
        centred_rad = rig.elevator_rad
        send([1500, 1000, *CENTRED_US[2:]])
        play(board, rig, 300)
        assert flight[Steps].controls[-1].pitch == pytest.approx(1, abs=0.01)
        assert rig.elevator_rad < centred_rad - 0.1

        board.silence() if loss == "pulses" else send([*CENTRED_US[:5], 1000])
        play(board, rig, 300)
        assert flight.get(Hold) is Hold.LOST
        assert "no pulses, or its guard channel is low" in flight.picture.banner.detail

        steps = flight.simulation.step_count
        send(CENTRED_US)
        play(board, rig, 200)
        assert flight.simulation.step_count == steps
        rig.tap("space")
        assert flight.simulation.step_count > steps
