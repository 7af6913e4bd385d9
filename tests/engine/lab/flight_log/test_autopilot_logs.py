"""ArduPilot's and PX4's own logs, in our units and signs."""

import sys
from pathlib import Path

import numpy as np
import pytest
from pytest import approx
from scipy.spatial.transform import Rotation

from components.base.errors import InputError
from engine.lab.flight_log.reader import read_log
from tests.engine.lab.flight_log.autopilots import dataflash, ulog
from tests.support import shared

FAST, SLOW = {"time_s": np.arange(0, 2, 0.02)}, {"time_s": np.arange(0, 2, 0.1)}


def steady(log):
    """Each quantity's one value."""
    ranges = log.ranges()
    del ranges["time_s"]
    assert all(least == approx(most) for least, most in ranges.values())
    return {name: least for name, (least, _) in ranges.items()}


def plane(path="plane.bin", **more):
    twice = {"time_s": np.repeat(FAST["time_s"], 2), "I": np.tile([0, 1], 100)}
    return dataflash(
        path,
        {
            "IMU": twice | {"GyrX": np.tile([0.5, 9], 100), "GyrY": -0.1, "AccZ": -9.5},
            "ATT": SLOW | {"Roll": 20, "Pitch": -5, "Yaw": 270},
            "XKF1": SLOW | {"C": 0, "VN": 3, "VE": -14, "VD": 2},
            "ARSP": SLOW | {"Airspeed": 15},
            "BARO": SLOW | {"Alt": 40, "Press": 89_875},  # as at 1,000 m
            "RCIN": SLOW | {"C1": 1750, "C2": 1250, "C3": 1250, "C4": 1500},
            "RCOU": SLOW | {"C1": 1700, "C2": 1620, "C3": 1500},
        },
        {"SERVO1_FUNCTION": 4, "SERVO1_MIN": 1100, "SERVO1_MAX": 1900, "SERVO1_REVERSED": 1}
        | {"SERVO2_FUNCTION": 19, "SERVO2_TRIM": 1520, "SERVO3_FUNCTION": 70, "RC2_REVERSED": 1},
        **more,
    )


@pytest.mark.parametrize("is_text", [False, True])
def test_an_ardupilot_log_gives_its_first_sensors_and_what_its_parameters_mean(is_text):
    log = read_log(plane(is_text=is_text))
    assert (log.kind, log.warnings) == ("ardupilot", [])
    assert steady(log) == approx(
        {"p_deg_s": 28.648, "q_deg_s": -5.7296, "az_m_s2": -9.5, "height_m": 40}
        | {"roll_deg": 20, "pitch_deg": -5, "yaw_deg": 270, "north_m_s": 3, "east_m_s": -14}
        | {"climb_m_s": -2, "density_kg_m3": 1.1117, "airspeed_m_s": 15 * (1.225 / 1.1117) ** 0.5}
        | {"roll": 0.5, "pitch": 0.5, "throttle": 0.25, "yaw": 0}
        | {"roll_output": -0.5, "pitch_output": 0.2, "throttle_output": 0.5},
        rel=1e-3,
    )


@pytest.mark.parametrize(
    ("functions", "axis", "wanted"), [((77, 78), "roll", 0.2), ((79, 80), "yaw", -0.2)]
)
def test_ardupilots_elevons_and_v_tail_are_unmixed(functions, axis, wanted):
    parameters = {f"SERVO{n}_FUNCTION": function for n, function in enumerate(functions, 1)}
    log = read_log(dataflash("a.bin", {"RCOU": SLOW | {"C1": 1550, "C2": 1750}}, parameters))
    assert steady(log) == approx({"pitch_output": 0.3, f"{axis}_output": wanted})


def test_ardupilots_motors_go_by_their_functions_and_their_own_limits():
    parameters = {"SERVO1_FUNCTION": 34, "SERVO2_FUNCTION": 33}
    parameters |= {"MOT_PWM_MIN": 1100, "MOT_PWM_MAX": 1900}
    log = read_log(dataflash("a.bin", {"RCOU": SLOW | {"C1": 1300, "C2": 1700}}, parameters))
    assert steady(log) == approx({"motor_1": 0.75, "motor_2": 0.25})


def test_a_field_can_be_named():
    log = read_log(plane(), {"pitch_output": "-rcou.c2", "elevator_deg": "RCOU.C2*0.05-75"})
    assert (steady(log)["pitch_output"], steady(log)["elevator_deg"]) == approx((-0.24, 6))
    with pytest.raises(InputError, match=r"no field 'ARSP\.Speed'"):
        read_log(plane(), {"airspeed_m_s": "ARSP.Speed"})


def test_a_px4_log_gives_its_attitude_sticks_and_surfaces():
    quaternion = Rotation.from_euler("ZYX", [100, -5, 20], degrees=True).as_quat(scalar_first=True)
    topics = {
        "sensor_combined": FAST | {"gyro_rad": np.tile([0.5, -0.1, 0], (100, 1))},
        "vehicle_attitude": FAST | {"q": np.tile(quaternion, (100, 1))},
        "manual_control_setpoint": SLOW | {"roll": 0.5, "pitch": 0.25, "throttle": -0.5},
        "actuator_servos": SLOW | {"control": np.tile([0.1, 0.5, np.nan], (20, 1))},
        "actuator_motors": SLOW | {"control": np.tile([0.6, np.nan], (20, 1))},
    }
    elevons = {"CA_SV_CS0_TRQ_R": -0.5, "CA_SV_CS1_TRQ_R": 0.5}
    elevons |= {"CA_SV_CS0_TRQ_P": 0.5, "CA_SV_CS1_TRQ_P": 0.5}
    log = read_log(ulog("a.ulg", topics, elevons))
    assert (log.kind, log.warnings) == ("px4", [])
    assert steady(log) == approx(
        {"p_deg_s": 28.648, "q_deg_s": -5.7296, "r_deg_s": 0}
        | {"roll_deg": 20, "pitch_deg": -5, "yaw_deg": 100}
        | {"roll": 0.5, "pitch": -0.25, "throttle": 0.25}
        | {"roll_output": 0.2, "pitch_output": 0.3, "motor_1": 0.6},
        rel=1e-4,
    )


def test_a_px4_topics_stale_first_value_is_left_out():
    stale = {"time_s": np.r_[-4, SLOW["time_s"]], "vx": np.r_[9, np.ones(20)]}
    log = read_log(ulog("a.ulg", {"vehicle_local_position": stale}))
    assert log.ranges() == {"time_s": approx((0, 1.9)), "north_m_s": (1, 1)}


def test_a_log_that_is_cut_short_or_damaged_gives_what_is_left():
    whole = plane().read_bytes()
    Path("cut.bin").write_bytes(whole[:-2001])
    assert 1 < read_log(Path("cut.bin")).ranges()["time_s"][1] < 1.9
    Path("holed.bin").write_bytes(whole[:4000] + bytes(300) + whole[4300:])
    log = read_log(Path("holed.bin"))
    assert log.ranges()["time_s"][1] > 1.9 and "damaged" in log.warnings[0]


@pytest.mark.parametrize(
    "start",
    [
        b"\xa3\x95\x80\x80YFMT",
        b"ULog\x01\x12\x35\x01",
        b"\xa3\x95\x80\x01\x00ATT\0Q" + bytes(15) + b"TimeUS" + bytes(58) + b"\xa3\x95\x01" * 99,
    ],
)
def test_a_log_with_nothing_in_it_gets_one_message(command, start):
    Path("a.bin").write_bytes(start + bytes(2000))
    code, out, errors = command("log", "a.bin")
    assert (code, out, errors.count("\n")) == (2, "", 1)
    assert "too damaged" in errors or "nothing of a flight" in errors


def test_a_px4_log_that_ends_in_a_damaged_message_is_not_read_for_ever():
    Path("a.ulg").write_bytes(b"ULog\x01\x12\x35\x01" + bytes(8) + b"\x05\x00\x00" + bytes(4))
    with pytest.raises(InputError, match=r"nothing of a flight|too damaged"):
        read_log(Path("a.ulg"))


def test_without_its_extra_the_message_says_how_to_get_it(command, monkeypatch):
    monkeypatch.setitem(sys.modules, "pymavlink", None)
    code, _, errors = command("log", plane())
    assert code == 2 and "`ardupilot` extra" in errors and "pip install" in errors


def test_real_logs_of_both_are_read(command):
    found = command("log", shared("data/logs/ardupilot-no-imu.bin"), "--json")[1]
    assert (found["kind"], found["seconds"]) == ("ardupilot", approx(48.9, abs=0.1))
    assert found["ranges"]["pitch_deg"] == approx([-13.66, 9.95])
    found = command("log", shared("data/logs/px4-small.ulg"), "--json")[1]
    assert (found["kind"], found["warnings"]) == ("px4", [])
    assert found["ranges"]["az_m_s2"] == approx([-9.7, -9.5], abs=0.1)  # it stands level
