import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from systems.input.radio.protocols import PROTOCOLS
from tests.systems.input.wires import ENCODERS, crsf, crsf_frame, ibus, rcf1, sbus

CENTRED = "E0031FF8C0073EF0810F7C" * 2
WIDTHS_US = (1500, 1230, 1000, 1775, 990, 2010)
widths = st.lists(st.integers(198, 402).map(lambda n: 5 * n), min_size=4, max_size=8)
every_protocol = pytest.mark.parametrize("protocol", PROTOCOLS)


def decode(protocol, *chunks):
    decoder = PROTOCOLS[protocol].decoder()
    frames = []
    for chunk in chunks:
        frames += decoder.feed(chunk)
        assert len(decoder.pending) <= 161
    return frames


def stream(protocol, widths_us, count, first=0):
    return b"".join(ENCODERS[protocol](widths_us, first + number) for number in range(count))


@pytest.mark.parametrize(
    ("protocol", "data", "widths_us"),
    [
        (
            "rcf1",
            b"RCF1,1234,1,PWM,6,1750,1400,1620,1500,2000,2000*bbe1\n",
            (1750, 1400, 1620, 1500, 2000, 2000),
        ),
        ("ibus", bytes.fromhex("2040" + "DC05" * 14 + "51F3"), (1500,) * 14),
        ("ibus", bytes.fromhex("55" + "DC05" * 14 + "0852"), (1500,) * 14),
        ("sbus", bytes.fromhex(f"0F{CENTRED}0000") * 3, (1500,) * 16),
        ("crsf", bytes.fromhex(f"C81816{CENTRED}AD"), (1500,) * 16),
    ],
)
def test_worked_examples(protocol, data, widths_us):
    assert decode(protocol, data)[-1] == (widths_us, False)


def test_failsafe_flags():
    line = b"RCF1,65535,0,PPM,6,1500,1500,1000,1500,1500,1000*640E\r\n"
    assert decode("rcf1", line)[0].is_failsafe
    frames = decode("sbus", *(sbus(WIDTHS_US, flags=flags, footer=0x14) for flags in (0, 4, 12)))
    assert [frame.is_failsafe for frame in frames] == [False, False, True]


@pytest.mark.parametrize(
    "line",
    [
        rcf1([1500] * 3),
        rcf1([1500] * 9),
        rcf1([1500, 799, 1500, 1500]),
        rcf1([1500, 2201, 1500, 1500]),
        rcf1(WIDTHS_US, 65536),
        rcf1(WIDTHS_US, valid=2),
        b"x" * 500 + rcf1(WIDTHS_US),
    ],
)
def test_rcf1_drops_a_line_that_breaks_a_rule(line):
    assert decode("rcf1", line[:500], line[500:]) == []


def test_rcf1_drops_old_lines_but_follows_a_wrap_and_a_reboot():
    sequences = [65534, 65535, 0, 0, 0, 0, 0, 65533, 900, 0, 1, 2, 3]
    lines = [rcf1([1000 + place] * 4, sequence) for place, sequence in enumerate(sequences)]
    taken = [frame.widths_us[0] - 1000 for frame in decode("rcf1", *lines)]
    assert taken == [0, 1, 2, 8, 11, 12]


def test_ibus_ignores_the_channels_in_the_top_nibbles():
    assert decode("ibus", ibus([0xA000 + 1234] * 14))[0].widths_us == (1234,) * 14


def test_crsf_skips_other_types_and_takes_a_longer_payload():
    longer = crsf_frame(crsf(WIDTHS_US)[2:-1] + b"\x01")
    frames = decode("crsf", crsf_frame(b"\x14" + bytes(10)), crsf_frame(b"\x16\x01"), longer)
    assert [frame.widths_us[:6] for frame in frames] == [WIDTHS_US]


def test_sbus_is_not_fooled_by_a_header_in_the_data():
    frame = bytearray(sbus(WIDTHS_US))
    frame[14:17] = b"\x00\x00\x0f"
    for cut in range(25):
        frames = decode("sbus", (bytes(frame) * 6)[cut:])
        assert {frame.widths_us[:6] for frame in frames} == {WIDTHS_US}


@every_protocol
@given(widths_us=widths, cuts=st.lists(st.integers(0, 300), max_size=20))
def test_where_the_reads_fall_makes_no_difference(protocol, widths_us, cuts):
    data, cuts = stream(protocol, widths_us, 6), sorted(cuts)
    frames = decode(protocol, *(data[a:b] for a, b in zip([0, *cuts], [*cuts, None])))
    assert [frame.widths_us[: len(widths_us)] for frame in frames] == [tuple(widths_us)] * 6


@every_protocol
@given(noise=st.binary(max_size=400), cut=st.integers(0, 60), widths_us=widths)
def test_it_locks_on_again_after_noise_and_half_a_frame(protocol, noise, cut, widths_us):
    before = stream(protocol, WIDTHS_US, 4) + ENCODERS[protocol](WIDTHS_US, 4)[:cut]
    frames = decode(protocol, before, noise, stream(protocol, widths_us, 8, first=5))
    assert [frame.widths_us[: len(widths_us)] for frame in frames[-4:]] == [tuple(widths_us)] * 4


@every_protocol
def test_endless_noise_gives_no_frame_and_no_growth(protocol):
    chance = random.Random(6)
    floods = [bytes([byte]) * 2000 for byte in (0x00, 0x0F, 0x20, 0x55, 0xC8, 0xFF, ord("R"))]
    assert decode(protocol, *floods, *(chance.randbytes(1000) for _ in range(100))) == []


@pytest.mark.parametrize("protocol", ["rcf1", "ibus", "crsf"])
def test_no_flipped_bit_changes_a_width(protocol):
    (good,) = decode(protocol, frame := ENCODERS[protocol](WIDTHS_US, 0))
    for bit in range(8 * len(frame)):
        flipped = (int.from_bytes(frame) ^ 1 << bit).to_bytes(len(frame))
        frames = decode(protocol, flipped, stream(protocol, WIDTHS_US, 5, first=1))
        assert set(frames) == {good}


@every_protocol
@given(bits=st.sets(st.integers(0, 8 * 25 * 4 - 1), min_size=1, max_size=12))
def test_it_locks_on_again_after_flipped_bits(protocol, bits):
    data = stream(protocol, WIDTHS_US, 4)
    flipped = (int.from_bytes(data) ^ sum(1 << bit for bit in bits)).to_bytes(len(data))
    frames = decode(protocol, flipped, stream(protocol, WIDTHS_US, 6, first=4))
    assert [frame.widths_us[:6] for frame in frames[-4:]] == [WIDTHS_US] * 4
