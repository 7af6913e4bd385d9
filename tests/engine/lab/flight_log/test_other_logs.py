import numpy as np
import pytest
from pytest import approx

from components.base.errors import InputError
from engine.lab.flight_log.reader import read_log
from tests.engine.lab.flight_log.support import TIMES_S, WAVE, cured, table, warning, written

STEPS = np.arange(11)


@pytest.mark.parametrize(
    ("header", "times", "is_doubted"),
    [
        ("time", STEPS / 10, False),
        ("Time [ms]", STEPS * 100, False),
        ("TimeUS", STEPS * 100_000, False),
        ("timestamp", 1_900_000_000 + STEPS / 10, False),
        ("timestamp", 1_900_000_000_000 + STEPS * 100, False),
        ("timestamp", 1_900_000_000_000_000 + STEPS * 100_000, False),
        ("time", STEPS * 100, True),
        ("time", STEPS * 100_000, True),
        ("time (us)", (2**32 - 450_000 + STEPS * 100_000) % 2**32, False),
        ("Time", [f"59:59.{n}" for n in range(10)] + ["00:00.0"], False),
        ("Time", [f"12:59:59.{n} PM" for n in range(10)] + ["1:00:00.0 PM"], False),
    ],
)
def test_a_second_is_a_second_however_it_is_counted(header, times, is_doubted):
    log = read_log(table({header: times, "alt": 1}))
    assert log.trace["time_s"] == approx(STEPS / 10, abs=1e-5) and len(log.warnings) == is_doubted


def test_a_doubt_about_the_time_names_its_cure():
    assert cured(table({"time": STEPS * 20, "alt": 1}), "no unit").trace["time_s"][-1] == 200
    assert cured(table({"time_s": STEPS * 100, "alt": 1}), "unlikely").trace["time_s"][-1] == 1


def test_the_flights_in_one_file_are_listed():
    log = read_log(table({"time_s": np.r_[STEPS, 100 + np.arange(21)], "alt": 1}))
    assert log.flights == [(0, 10), (100, 120)] and warning(log, "--offset 100 ")


def test_a_clock_that_starts_again_starts_another_flight():
    log = read_log(table({"time_s": np.r_[STEPS, STEPS], "alt": 1}))
    assert [end - start for start, end in log.flights] == [10, 10] and warning(log, "line 13")


def test_a_stray_time_costs_one_row():
    log = read_log(table({"time_s": np.where(STEPS == 5, 900, STEPS), "alt": STEPS}))
    assert log.trace["height_m"].tolist() == [0, 1, 2, 3, 4, 6, 7, 8, 9, 10]
    assert warning(log, "line 7")


def test_rows_from_last_to_first_are_refused():
    with pytest.raises(InputError, match="Sort the rows"):
        read_log(table({"time_s": STEPS[::-1], "alt": 1}))


@pytest.mark.parametrize(
    ("roll", "throttle"),
    [
        ([0, 0.5], [0, 0.75]),
        ([0, 50], [0, 75]),
        ([0, 50], [-100, 50]),
        ([0, 512], [-1024, 512]),
        ([1500, 1750], [1000, 1750]),
    ],
)
def test_the_travel_of_plain_sticks_is_judged_from_their_values(roll, throttle):
    trace = read_log(table({"time": [0, 1], "aileron": roll, "throttle": throttle})).trace
    assert (trace["roll"].tolist(), trace["throttle"].tolist()) == ([0, 0.5], [0, 0.75])


@pytest.mark.parametrize(
    ("column", "quantity", "words", "most"),
    [
        ({"aileron": np.rint(128 * WAVE)}, "roll", "out of 1024", 0.125),
        ({"roll": 0.5 * WAVE}, "roll_deg", "radians", 28.6),
        ({"bank": 450 * WAVE}, "roll_deg", "tenths", 45),
        ({"gyro_x": 2 * WAVE}, "p_deg_s", "rad/s", 114.6),
        ({"airspeed": 1500}, "airspeed_m_s", "cm/s", 15),
        ({"alt": 1000 * WAVE}, "height_m", "For cm", 10),
    ],
)
def test_a_size_that_points_to_another_unit_gets_a_cure(column, quantity, words, most):
    log = cured(table({"time": TIMES_S} | column), words)
    assert (log.ranges()[quantity][1], log.warnings) == (approx(most, rel=0.01), [])


def test_a_plain_tables_signs_are_doubted_but_kept():
    columns = {"time": TIMES_S, "pitch_deg": -20 * WAVE, "height_m": 30 - 10 * np.cos(TIMES_S)}
    assert read_log(path := table(columns)).trace["pitch_deg"] == approx(-20 * WAVE)
    assert cured(path, "opposes the climb").trace["pitch_deg"] == approx(20 * WAVE)


def test_a_rate_that_opposes_its_angle_is_doubted():
    path = table({"time": TIMES_S, "roll_deg": 30 * WAVE, "p_deg_s": -30 * np.cos(TIMES_S)})
    assert cured(path, "opposes the change").trace["p_deg_s"][0] == 30


@pytest.mark.parametrize("blank", ["", "NaN"])
def test_a_first_row_with_only_its_time_is_a_row(blank):
    log = read_log(table({"time": [0, 1, 2], "alt": [blank, 5, 6]}))
    assert log.ranges() == {"time_s": approx((0, 2)), "height_m": approx((5, 6))}


def test_a_unit_may_be_in_full_width_brackets():
    assert read_log(table({"time": [0, 1], "alt（ｆｔ）": 100})).trace["height_m"][0] == 30.48


def test_a_mistyped_cell_is_refused_in_the_column_that_stands_in_for_an_empty_one():
    columns = {"time": [0, 1], "speed": 9, "alt": "", "GPS alt": ["50 m", "51"]}
    with pytest.raises(InputError, match="line 2, column 'GPS alt'"):
        read_log(table(columns))


def test_surfaces_forces_and_velocities_are_read_in_their_units():
    header = "time,Elevator (rad),Aileron Left [deg],Acc Z (g),down speed (ft/s),motor0 (us),motor1"
    log = read_log(written(f"{header}\n0,0.1,5,-1,10,1250,0.5\n1,0.1,5,-1,10,1250,0.5\n"))
    assert {name: values[0] for name, values in log.trace.items()} == approx(
        {"time_s": 0, "elevator_deg": 5.72958, "left_aileron_deg": 5, "az_m_s2": -9.80665}
        | {"climb_m_s": -3.048, "motor_1": 0.25, "motor_2": 0.5}
    )


def test_a_bad_cell_in_a_column_that_only_a_fit_needs_is_no_reason_to_refuse():
    log = read_log(written("time,height,ax\n0,1,2\n1,2,oops\n2,3,4\n"))
    assert list(log.trace) == ["time_s", "height_m"] and warning(log, "'oops' is not a number")
