"""Thrust stands' logs and polars, under the headings that other programs give them."""

from pathlib import Path

import pytest
from pytest import approx

from aircraft.importing.importer import import_file
from components.base.errors import InputError

FILES = Path(__file__).with_name("files")
STEPS = [(share, 11 * share**2, 16.0, 25 * share**3) for share in (0.25, 0.5, 0.75, 1.0)]
POLAR = [(alpha, 0.2 + 0.1 * alpha, 0.01 + alpha**2 / 1e4) for alpha in range(-6, 11, 2)]


def table(header, rows):
    return "\n".join([header, *(",".join(map(str, row)) for row in rows)])


def at_full_throttle(found):
    stand = found.content["stand"]
    return stand["volts"], *stand["points"][-1]


@pytest.mark.parametrize("name", ["flight-stand", "esc-column"])
def test_other_stands_logs_are_motors(name):
    found = import_file(FILES / f"{name}.csv")
    assert at_full_throttle(found) == approx((15.9, 1, 11.0, 25.1))
    assert "These columns are dropped: Time (s)." in found.warnings


@pytest.mark.parametrize(
    ("header", "restate"),
    [
        ("Throttle (%),Thrust (g),Volts,Amps", lambda t, n, v, a: (100 * t, n / 0.00980665, v, a)),
        (
            "PWM,Thrust [N],Voltage (mV),Power (W)",
            lambda t, n, v, a: (1e3 + 1e3 * t, n, 16e3, v * a),
        ),
        ("DShot,Force (N),Voltage (V),Current (A)", lambda t, n, v, a: (48 + 1999 * t, -n, v, a)),
    ],
)
def test_a_stands_units_and_signs_come_from_its_headings_and_its_data(imported, header, restate):
    found = imported(table(header, [restate(*step) for step in STEPS]))
    expected = [approx([share, thrust_n, amps]) for share, thrust_n, _, amps in STEPS]
    assert found.content["stand"] == {"volts": 16, "points": expected}


def test_a_thrust_that_the_power_could_not_make_is_doubted(imported):
    header = "Throttle (%),Thrust (kg),Voltage (V),Current (A)"
    found = imported(table(header, [(100 * t, 100 * n, v, a) for t, n, v, a in STEPS]))
    assert any("is unlikely. Check the units" in warning for warning in found.warnings)


@pytest.mark.parametrize("place", range(len(STEPS)))
def test_a_voltage_that_is_given_once_holds_for_every_row(imported, place):
    rows = [(100 * t, n, v if row == place else "", a) for row, (t, n, v, a) in enumerate(STEPS)]
    stand = imported(table("Throttle (%),Thrust (N),Voltage (V),Current (A)", rows)).content[
        "stand"
    ]
    assert (stand["volts"], len(stand["points"])) == (16, len(STEPS))


def test_a_whole_aircrafts_polar_is_refused():
    with pytest.raises(InputError, match=r"whole aircraft.*'CDi'.*'Plane name'"):
        import_file(FILES / "whole-plane.txt")


def test_a_polar_with_a_wings_slope_is_doubted(imported):
    found = imported(table("alpha,CL,CD", [(a, cl / 2, cd) for a, cl, cd in POLAR]))
    assert any("whole wing's" in warning for warning in found.warnings)


def test_a_polars_columns_come_in_any_order():
    [polar] = import_file(FILES / "alpha-last.csv").content["polars"]
    assert (len(polar["points"]), polar["points"][4]) == (9, [2, 0.4, 0.0108, -0.05])


def test_angles_in_radians_are_told_by_the_slope(imported):
    found = imported(table("AoA,Cl,Cd", [(a * 0.017453293, cl, cd) for a, cl, cd in POLAR]))
    assert found.content["polars"][0]["points"] == [approx([*row, 0], abs=1e-6) for row in POLAR]


def test_a_column_of_reynolds_numbers_parts_the_polars(imported):
    rows = [(reynolds, *row) for reynolds in (100_000, 300_000) for row in POLAR]
    polars = imported(table("Re,alpha,CL,CD", rows)).content["polars"]
    assert [(each["reynolds"], len(each["points"])) for each in polars] == [(1e5, 9), (3e5, 9)]


def test_a_motor_that_cuts_out_at_the_top_keeps_its_good_steps(imported):
    rows = [(60 * t, n, v, a) for t, n, v, a in STEPS] + [(t, -0.01, 16, 0.1) for t in (95, 100)]
    found = imported(table("Throttle (%),Thrust (N),Voltage (V),Current (A)", rows))
    assert at_full_throttle(found)[:3] == approx((0.6 * 16, 1, 11))
    assert any("ends at 60% throttle" in warning for warning in found.warnings)


@pytest.mark.parametrize("is_merged", [False, True])
def test_a_makers_table_of_several_propellers_gives_the_first(imported, is_merged):
    rows = [
        (*(("", "") if is_merged and t > 0.25 else (v, name)), 100 * t, size * a, size * n)
        for name, size in (("11x4", 1), ("13x4", 1.5))
        for t, n, v, a in STEPS
    ]
    found = imported(table("Voltage (V),Prop,Throttle (%),Current (A),Thrust (N)", rows))
    assert len(found.content["stand"]["points"]) == 4
    assert at_full_throttle(found) == approx((16, 1, 11, 25))
    assert any("'11x4' is kept, and not 13x4" in warning for warning in found.warnings)


@pytest.mark.parametrize(
    "line", ["REYNOLDS  7.5000E+05  - a list", "  0.75   Re   ! Reynolds number in millions"]
)
def test_wind_turbine_programs_reynolds_numbers_are_read(imported, line):
    assert imported(table(f"{line}\nalpha,CL,CD", POLAR)).content["polars"][0]["reynolds"] == 7.5e5


def test_a_polar_of_induced_drag_is_refused_or_doubted(imported):
    rows = [(alpha, cl, cl**2 / 30) for alpha, cl, _ in POLAR]
    assert any("inviscid" in warning for warning in imported(table("AoA,CL,CD", rows)).warnings)
    with pytest.raises(InputError, match="whole aircraft"):
        imported(table("AoA,CL,CD,Oswald", [(*row, 0.88) for row in rows]))
