"""The reader's thread, on a pty, with a clock that the test turns."""

import errno
from contextlib import ExitStack, closing
from types import SimpleNamespace

import pytest
import serial

from systems.input.radio import ports
from systems.input.radio.reader import SerialReader
from tests.systems.input.wires import ENCODERS, Cable, ibus, rcf1, wait_until

WIDTHS_US = (1500, 1230, 1000, 1775, 990, 2010)


@pytest.fixture
def cable(tmp_path):
    cable = Cable(tmp_path)
    yield cable
    cable.unplug()


@pytest.fixture
def listen(cable):
    with ExitStack() as stack:
        yield lambda protocol="rcf1", port=cable.path, **options: stack.enter_context(
            closing(SerialReader(port, protocol, clock=cable.clock, **options))
        )


def says(reader, *phrases):
    wait_until(lambda: phrases[0] in reader.take().problem)
    return all(phrase in reader.take().problem for phrase in phrases)


@pytest.mark.parametrize("protocol", ENCODERS)
def test_the_newest_frame_wins_until_it_is_stale(cable, listen, protocol):
    reader = listen(protocol)
    frames = [ENCODERS[protocol]([1000 + 5 * n, *WIDTHS_US[1:]], n) for n in range(41)]
    cable.send(reader, b"".join(frames))
    cable.time_s = 0.25
    reception = reader.take()
    assert (reception.widths_us[:6], reception.problem) == ((1200, *WIDTHS_US[1:]), "")
    cable.time_s = 0.26
    assert "Nothing is arriving" in reader.take().problem


def test_a_stop_and_a_run_in_one_read_is_still_noticed(cable, listen):
    reader = listen()
    cable.send(reader, rcf1(WIDTHS_US, 1) + rcf1(WIDTHS_US, 2, valid=0) + rcf1(WIDTHS_US, 3))
    assert "guard channel is low" in reader.take().problem
    assert reader.take().problem == ""


def test_a_guard_channel_gives_ibus_a_failsafe(cable, listen):
    reader = listen("ibus", guard_channel=6)
    cable.send(reader, ibus(WIDTHS_US))
    assert reader.take().problem == ""
    cable.send(reader, ibus([*WIDTHS_US[:5], 1700]))
    assert "channel 6" in reader.take().problem


def test_the_wrong_protocol_is_told_from_silence(cable, listen):
    reader = listen()
    cable.send(reader, ibus(WIDTHS_US) * 9)
    assert "Check the protocol" in reader.take().problem


def test_a_port_that_is_unplugged_is_opened_again(cable, listen):
    reader = listen()
    cable.send(reader, rcf1(WIDTHS_US, 5000))
    cable.unplug()
    assert says(reader, "is not there", "Plug it in", cable.path)
    cable.plug()
    cable.send(reader, rcf1([1111] * 4, 0))
    assert reader.take()[:2] == ((1111,) * 4, "")


def test_a_busy_port_gets_the_cure_and_is_taken_once_free(cable, listen):
    with serial.Serial(cable.path, exclusive=True):
        reader = listen()
        assert says(reader, "is busy", "Close the program")
    cable.send(reader, rcf1(WIDTHS_US))
    assert reader.take().problem == ""


def test_a_forbidden_port_gets_the_cure(listen, monkeypatch):
    def refuse(path, *_):  # since no file mode stops root, as which CI runs
        raise PermissionError(errno.EACCES, "Permission denied", path)

    monkeypatch.setattr(serial.serialposix.os, "open", refuse)
    assert says(listen(), "You may not open")
    error = serial.SerialException(errno.EACCES, "could not open port")
    assert "usermod -aG dialout" in ports.explain(error, "/dev/ttyUSB0", "linux")


def test_a_file_is_no_port(listen, tmp_path):
    (path := tmp_path / "notes.txt").touch()
    assert says(listen(port=str(path)), "can't be used as a serial port", "Choose another")


@pytest.mark.parametrize(
    ("cause", "phrase"),
    [
        ("PermissionError(13, 'Access is denied.')", "is busy"),
        ("FileNotFoundError(2)", "not there"),
    ],
)
def test_errors_as_pyserial_words_them_on_windows(cause, phrase):
    error = serial.SerialException(f"could not open port 'COM3': {cause}")
    assert phrase in ports.explain(error, "COM3", "win32")


def test_an_adapter_is_followed_by_its_serial_number(cable, listen, monkeypatch):
    usb = {"vid": 0x2341, "pid": 0x43, "serial_number": "A1", "description": "Uno"}
    monkeypatch.setattr(ports, "comports", lambda: [SimpleNamespace(device=cable.path, **usb)])
    (port,) = ports.list_ports()
    assert port.identity == "usb:2341:0043:A1"
    cable.send(reader := listen(port=port.identity), rcf1(WIDTHS_US))
    assert reader.take().widths_us == WIDTHS_US
