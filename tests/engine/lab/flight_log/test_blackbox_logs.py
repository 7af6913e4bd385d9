import math

import numpy as np
import pytest
from pytest import approx

from components.base.errors import InputError
from engine.lab.flight_log import loading
from engine.lab.flight_log.reader import read_log
from tests.engine.lab.flight_log.support import SAMPLES, rows_of, table, warning, written

CLOCK = {"loopIteration": [0, 1, 2], "time (us)": [7_000_000, 7_001_000, 7_002_000]}
# Rolling right, pitching down and yawing left, as the firmware counts them.
TURNING = {f"rcCommand[{axis}]": value for axis, value in enumerate((100, 250, 50, 1250))}
TURNING |= {f"gyroADC[{axis}]": value for axis, value in enumerate((30, 20, 10))}
AS_OURS = {"roll": 0.2, "pitch": -0.5, "yaw": -0.1, "throttle": 0.25, "time_s": 0.002}
AS_OURS |= {"p_deg_s": 30, "q_deg_s": -20, "r_deg_s": -10}


def decoded(fields):
    return table(CLOCK | fields, ", ")


def explored(fields, **settings):
    columns = {"loopIteration": [0, 1, 2], "time": CLOCK["time (us)"]} | fields
    settings = {"Product": '"Recorder"', "rollPID": '"45,80,30"', "looptime": 125} | settings
    above = "".join(f'"{name}",{value}\n' for name, value in settings.items())
    header = ",".join(f'"{name}"' for name in columns)
    return written(f"{above}{header}\n{rows_of(columns.values())}".rstrip())


def last(path):
    return {name: values[-1] for name, values in read_log(path).trace.items()}


@pytest.mark.parametrize("saved", [decoded, explored])
def test_sticks_and_rates_come_out_in_our_signs(saved):
    assert last(saved(TURNING)) == approx(AS_OURS)


@pytest.mark.parametrize("mapping", [{}, {"roll": "rcCommand[0]", "throttle": "rcCommand[3]"}])
def test_sticks_have_the_blackboxs_travel_named_or_not(mapping):
    ranges = read_log(SAMPLES / "blackbox-decoded.csv", mapping).ranges()
    assert (ranges["roll"], ranges["throttle"]) == ((0, 0.3), approx((0.6, 0.6)))


@pytest.mark.parametrize(
    ("fields", "quantity", "value"),
    [
        ({"BaroAlt (cm)": 250}, "height_m", 2.5),
        ({"BaroAlt (ft)": 10}, "height_m", 3.048),
        ({"baroAlt": 250}, "height_m", 2.5),
        ({"navPos[2]": 250}, "height_m", 2.5),
        ({"GPS_altitude": 150}, "height_m", 15),
        ({"GPS_fixType": 2, "GPS_altitude": 15}, "height_m", 15),
        ({"GPS_speed": 1500}, "ground_speed_m_s", 15),
        ({"GPS_speed (mi/h)": 10}, "ground_speed_m_s", 4.4704),
        ({"AirSpeed": 1500}, "airspeed_m_s", 15),
        ({"attitude[0]": 150}, "roll_deg", 15),
        ({"attitude[1]": 150}, "pitch_deg", -15),
        ({"heading[1]": math.radians(15)}, "pitch_deg", -15),
        ({"gyroADC[1] (rad/s)": math.radians(15)}, "q_deg_s", -15),
    ],
)
def test_a_field_has_its_formats_unit(fields, quantity, value):
    assert last(decoded(fields))[quantity] == approx(value)


@pytest.mark.parametrize(("axis", "angles_deg"), [(0, (40, 0)), (1, (0, -40)), (2, (0, 0))])
def test_a_logged_quaternion_gives_roll_and_pitch(axis, angles_deg):
    part = round(32_767 * math.sin(math.radians(40 / 2)))
    found = last(decoded({f"imuQuaternion[{n}]": part * (n == axis) for n in range(3)}))
    assert (found["roll_deg"], found["pitch_deg"]) == approx(angles_deg, abs=0.01)


def test_an_attitude_that_the_explorer_estimated_is_said_to_be():
    assert warning(read_log(explored({"heading[0]": 0.1})), "estimated")


def test_high_resolution_is_in_tenths():
    tenths = {name: 10 * value for name, value in TURNING.items()}
    assert last(decoded(tenths)) == approx(AS_OURS)
    assert last(explored(tenths, blackbox_high_resolution=1)) == approx(AS_OURS)


def test_old_firmwares_gyro_counts_are_scaled_as_the_explorer_says():
    path = explored({"gyroADC[0]": 164}, gyroScale=math.radians(1 / 16.4) / 1e6)
    assert last(path)["p_deg_s"] == approx(10, rel=1e-4)


def test_a_throttle_that_the_explorer_wrapped_is_put_back():
    log = read_log(explored({"rcCommand[3]": [2**32 + 1000, 2**32 + 1050, 1500]}))
    assert log.trace["throttle"] == approx([0, 0.05, 0.5])


def test_the_gps_has_no_height_before_its_first_frame():
    gps = {"GPS_numSat": [0, 9, 9], "GPS_altitude": [0, 4000, 4020], "GPS_speed (m/s)": 0.1}
    log = read_log(decoded({"rcCommand[3]": 1000} | gps))
    assert log.trace["height_m"] == approx([math.nan, 0, 2], nan_ok=True)


def test_a_log_over_a_tables_limits_is_thinned(monkeypatch):
    monkeypatch.setattr(loading, "MAX_CELLS", 1000)
    rows = np.arange(1001)
    path = table({"loopIteration": rows, "time (us)": 1000 * rows, "gyroADC[0]": rows}, ", ")
    log = read_log(path)
    assert warning(log, "one row in 3") and log.trace["p_deg_s"].tolist() == rows[::3].tolist()
    assert log.trace["time_s"] == approx(rows[::3] / 1000)
    path.write_text(path.read_text().replace("600000, 600", "600000, 6x0"))
    with pytest.raises(InputError, match="line 602"):
        read_log(path)
