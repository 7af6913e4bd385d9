"""Pulses in at the pins, and widths out of the product's own reader."""

import random
from contextlib import closing

import pytest

from systems.input.radio.reader import SerialReader
from tests.firmware.bench import Board, build

WIDTHS_US = [1500, 1234, 1000, 1777, 988, 2012, 1100, 1900]


def listen(board):
    board.connect(SerialReader(board.cable.path, "rcf1", clock=board.cable.clock))
    return closing(board.reader)


@pytest.fixture(autouse=True)
def reader(board):
    with listen(board) as reader:
        yield reader


def settled(board, ms=160):
    board.run(ms)
    board.reader.take()
    return board.reader.take()


@pytest.mark.parametrize("is_inverted", [False, True])
def test_ppm_of_four_to_eight_channels(board, is_inverted):
    for count in range(4, 9):
        board.ppm(WIDTHS_US[:count], is_inverted)
        reception = settled(board)
        assert reception.problem == ""
        assert reception.widths_us == pytest.approx(WIDTHS_US[:count], abs=1)


def test_longer_ppm_gives_its_first_eight_channels(board):
    board.ppm([*WIDTHS_US, 1500, 1500, 1500, 1500])
    assert settled(board).widths_us == pytest.approx(WIDTHS_US, abs=1)


@pytest.mark.parametrize("is_staggered", [False, True])
def test_pwm_is_within_4_us_even_when_pulses_end_almost_together(board, is_staggered):
    chance = random.Random(1)
    for spread_us in [250, 250, *[1, 2, 4, 8] * 5]:
        widths_us = [1950 - chance.randrange(spread_us * 8) / 8 for _ in range(6)]
        board.pwm(widths_us, is_staggered)
        reception = settled(board, 80)
        assert reception.problem == ""
        assert reception.widths_us == pytest.approx(widths_us, abs=4)


@pytest.mark.parametrize(
    ("signal", "widths_us"),
    [
        ("ppm", [1500, 1500, 1500]),
        ("ppm", [1500, 700, 1500, 1500, 1500, 2000]),
        ("ppm", [1500, 1500, 1500, 1500, 1500, 1700]),
        ("pwm", [1500, 1500, 1500, 1500, 1500]),
        ("pwm", [1500, 2300, 1500, 1500, 1500, 2000]),
        ("pwm", [1500, 1500, 1500, 1500, 1500, 1000]),
    ],
)
def test_too_few_channels_a_bad_pulse_or_a_low_guard_is_failsafe(board, signal, widths_us):
    getattr(board, signal)(widths_us)
    reception = settled(board)
    assert "guard channel is low" in reception.problem
    assert reception.widths_us == ()


def test_one_frame_cut_short_does_not_get_past_a_low_guard(board):
    for count, ms in ((6, 100), (5, 20), (6, 100)):
        board.ppm([1500] * count)
        board.run(ms)
    assert board.reader.take().widths_us == ()


def test_a_board_that_reboots_is_accepted_again_within_a_second(board):
    board.ppm(WIDTHS_US)
    board.run(1500)
    board.tell("reset")
    board.ppm([1111, *WIDTHS_US[1:]])
    reception = settled(board, 200)
    assert (reception.problem, reception.widths_us[0]) == ("", pytest.approx(1111, abs=1))


def test_the_guard_can_be_built_out(tmp_path_factory):
    folder = tmp_path_factory.mktemp("unguarded")
    with closing(Board(build(folder, "GUARD_CHANNEL=0"), folder)) as board, listen(board):
        board.ppm([1000] * 6)
        assert settled(board).problem == ""
