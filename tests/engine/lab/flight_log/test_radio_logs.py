import numpy as np
import pytest
from pytest import approx

from engine.lab.flight_log.reader import read_log
from tests.engine.lab.flight_log.support import (
    SAMPLES,
    TIMES_S,
    WAVE,
    cured,
    radio_log,
    table,
    warning,
    written,
)

HEIGHTS_M = np.round(30 - 10 * np.cos(TIMES_S), 1)  # which climb as WAVE
OPENING = np.minimum(-1024 + 100 * TIMES_S, 600 + 300 * np.cos(TIMES_S / 3))


@pytest.mark.parametrize(
    "names",
    [
        b"Rud,Ele,Thr,Ail",
        b"Rudder,Elevator,Throttle,Aileron",
        b"RUD,ELE,THR,AIL",
        b"\xc2\x89Rud,\xc2\x89Ele,\xc2\x89Thr,\xc2\x89Ail",
        b"\x8dRud,\x8dEle,\x8dThr,\x8dAil",
        b"SR,HR,Gas,QR",
        "Sei,Höh,Gas,Que".encode(),
        b"Dir,Prf,Gaz,Ail",
    ],
)
def test_sticks_are_found_in_any_radios_words(names):
    rows = b"".join(b"2030-05-04,10:20:1%d.000,5,32,-64,0,-128,1,\n" % n for n in range(3))
    log = read_log(written(b"Date,Time,Altitude(m)," + names + b",SA,\n" + rows))
    last = {name: values[-1] for name, values in log.trace.items()}
    sticks = {"yaw": 1 / 32, "pitch": 1 / 16, "throttle": 0.5, "roll": -1 / 8}
    assert (last, log.warnings) == ({"time_s": 2, "height_m": 5} | sticks, [])


def test_a_renamed_stick_is_found_by_its_place():
    log = read_log(radio_log({}, thr=512, names=("Rud", "Ele", "Brk", "Ail")))
    assert log.ranges()["throttle"] == (0.75, 0.75) and warning(log, "'Brk' is taken as the thr")


def test_gentle_sticks_are_still_out_of_1024():
    ranges = read_log(SAMPLES / "gentle-sticks.csv").ranges()
    assert (ranges["pitch"][1], ranges["throttle"][0]) == approx((140 / 1024, 924 / 2048))


def test_a_named_stick_keeps_the_sign_that_it_is_given():
    log = read_log(SAMPLES / "usual-case-stick.csv", {"pitch": "Ele"})
    assert log.ranges()["pitch"] == approx((-140 / 1024, 0)) and warning(log, '"pitch=-Ele"')


@pytest.mark.parametrize(
    ("header", "quantity", "value"),
    [
        ("GSpd(kts)", "ground_speed_m_s", 5.144),
        ("GSpd(km/)", "ground_speed_m_s", 2.778),
        ("GPS speed(knots)", "ground_speed_m_s", 5.144),
        ("GPS-Geschw.(km/h)", "ground_speed_m_s", 2.778),
        ("Air speed(mph)", "airspeed_m_s", 4.470),
        ("ASpd(f/s)", "airspeed_m_s", 3.048),
        ("GAlt(ft)", "height_m", 3.048),
        ("R.angle(°)", "roll_deg", 10),
        ("R.angle(Â°)", "roll_deg", 10),
        ("Roll(@)", "roll_deg", 10),
    ],
)
def test_a_sensor_has_the_unit_in_its_header(header, quantity, value):
    log = read_log(radio_log({header: 10}))
    assert (log.trace[quantity][0], log.warnings) == (approx(value, abs=1e-3), [])


def test_an_empty_sensor_gives_way_to_the_next():
    log = read_log(SAMPLES / "long-stick-names.csv")
    assert (log.sources["height_m"], log.ranges()["height_m"]) == ("GPS alt(m)", (50, 64.9))


def test_a_height_above_the_sea_is_counted_from_where_the_model_is_parked():
    path = radio_log({"GAlt(m)": HEIGHTS_M + 400, "GSpd(kmh)": TIMES_S}, thr=OPENING)
    assert read_log(path).ranges()["height_m"] == approx((0, 20))
    assert cured(path, "parked").ranges()["height_m"] == (420, 440)


def test_a_height_that_may_be_above_the_sea_is_left_with_a_warning():
    path = radio_log({"GAlt(m)": HEIGHTS_M + 400, "GSpd(kmh)": 50})
    assert read_log(path).ranges()["height_m"] == (420, 440)
    assert cured(path, "sea level").ranges()["height_m"] == (0, 20)


def test_zeros_while_the_link_is_lost_are_not_heights():
    has_link = np.abs(TIMES_S - 30) > 2
    log = read_log(radio_log({"RQly(%)": 100 * has_link, "Alt(m)": HEIGHTS_M * has_link}))
    assert log.ranges()["height_m"] == (20, 40) and warning(log, "No telemetry")


def test_a_pitch_that_opposes_a_steady_climb_is_reversed():
    path = SAMPLES / "pitch-nose-down-positive.csv"
    assert read_log(path).ranges()["pitch_deg"] == approx((0, 15), abs=0.2)
    assert cured(path, "opposes the climb").ranges()["pitch_deg"] == approx((-15, 0), abs=0.2)


@pytest.mark.parametrize("mode", ['"ANGL"', '"FBWA"'])
@pytest.mark.parametrize("sign", [1, -1])
def test_pitch_goes_with_the_climb_whatever_the_firmware(sign, mode):
    log = read_log(radio_log({"Ptch(rad)": sign * 0.3 * WAVE, "FM": mode, "Alt(m)": HEIGHTS_M}))
    assert log.trace["pitch_deg"] == approx(np.degrees(0.3 * WAVE))
    assert len(log.warnings) == (sign < 0)


@pytest.mark.parametrize(
    ("mode", "sign", "words"), [('"AIR*"', -1, "by the modes"), ('"ACRO"', 1, "Nothing in this")]
)
def test_with_nothing_to_check_it_by_pitch_goes_by_the_firmware(mode, sign, words):
    log = read_log(radio_log({"Ptch(rad)": 0.3 * WAVE, "FM": mode}))
    assert log.trace["pitch_deg"] == approx(sign * np.degrees(0.3 * WAVE)) and warning(log, words)


def test_a_roll_that_opposes_the_turn_is_reversed():
    log = read_log(radio_log({"Roll(rad)": -0.5 * WAVE, "Hdg(@)": -40 * np.cos(TIMES_S) % 360}))
    assert log.trace["roll_deg"] == approx(np.degrees(0.5 * WAVE)) and warning(log, "the turn")


def test_sticks_under_each_others_names_are_swapped():
    path = SAMPLES / "sticks-under-wrong-names.csv"
    ranges = read_log(path).ranges()
    assert ranges["throttle"][0] == 0 and ranges["pitch"] == approx((-0.1, 0.1), abs=0.01)
    assert cured(path, "read as the throttle").ranges()["pitch"][1] == 1


@pytest.mark.parametrize("is_crossed", [True, False])
def test_the_stick_that_starts_closed_is_the_throttle(is_crossed):
    ele, thr = (OPENING, 100 * WAVE) if is_crossed else (100 * WAVE, OPENING)
    log = read_log(radio_log({}, ele=ele, thr=thr))
    assert log.trace["throttle"] == approx(0.5 + OPENING / 2048, abs=1e-3)
    assert len(log.warnings) == is_crossed


def test_channels_alone_only_raise_the_doubt():
    ele, thr = 400 * np.cos(TIMES_S / 7), 300 * WAVE
    channels = {"CH2(us)": 1500 + thr // 2, "CH3(us)": 1500 + ele // 2}
    path = radio_log({}, ele=ele, thr=thr, after=channels)
    assert read_log(path).sources["throttle"].startswith("Thr")
    assert cured(path, "each other's names").sources["throttle"].startswith("Ele")


def test_rows_after_a_new_sensor_are_left_out():
    log = read_log(SAMPLES / "extra-cell-midway.csv")
    assert log.trace["time_s"][-1] == approx(5) and "5 of 31" in warning(log, "Line 28")


def test_a_last_line_that_the_radio_left_unfinished_is_left_out():
    path = radio_log({"Alt(m)": 123})
    path.write_text(path.read_text() + "2030-05-04,10:21:00.000,12")
    log = read_log(path)
    assert log.ranges()["height_m"] == (123, 123) and warning(log, "cut short")


def test_a_second_header_may_have_other_sensors():
    first = "Date,Time,Alt(m),Rud,Ele,Thr,Ail\n2030-05-04,10:20:10.000,1,0,0,0,0\n"
    second = "Date,Time,RxBt(V),Alt(m),Rud,Ele,Thr,Ail\n2030-05-04,10:20:11.000,5,2,0,0,0,512\n"
    trace = read_log(written(first + second + first.replace(":10.", ":12."))).trace
    assert (trace["height_m"].tolist(), trace["roll"].tolist()) == ([1, 2, 1], [0, 0.5, 0])


def test_a_radio_with_no_clock_counts_hundredths():
    sticks = dict.fromkeys(("Rud", "Ele", "Thr", "Ail"), 0)
    log = read_log(table({"Time": [900, 950, 1000]} | sticks | {"TxBat(V)": 8}))
    assert log.trace["time_s"].tolist() == [0, 0.5, 1]


def test_bare_commas_in_a_name_and_a_position_move_no_column():
    header = "Date,Time,RSSI 2,4G(dB),GPS,Altitude(m),Rudder,Elevator,Throttle,Aileron,\n"
    rows = "".join(f"2030-05-04,10:20:1{n},90,47.100000,8.200000,7,0,0,0,512,\n" for n in range(3))
    ranges = read_log(written(header + rows)).ranges()
    assert (ranges["height_m"], ranges["roll"]) == ((7, 7), (0.5, 0.5))
