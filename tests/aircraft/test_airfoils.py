"""The library's polars, and NACA sections by name."""

import json
import math
import sys

import numpy as np
import pytest
from pytest import approx

from aircraft.airfoils.curves import table_airfoil
from aircraft.airfoils.generate import SECTIONS, predicted
from aircraft.airfoils.library import airfoil_names, resolve_airfoil
from aircraft.airfoils.naca_grid import naca_airfoil
from aircraft.naca import COMMON_NAMES, THICKEST, THINNEST, Digits
from aircraft.registry import AIRFOILS
from aircraft.spawn import load_bundle
from components.aero.airfoil import TableAirfoil
from components.aero.surface import Surface
from components.base.errors import InputError
from tests.support import rig


def wing(airfoil):
    surface = {"span_m": 1, "root_chord_m": 0.2, "airfoil": airfoil}
    return rig({"id": "wing", "mass": {"kg": 1}, "surface": surface})


def curves(airfoil):
    return {polar.reynolds: np.array(polar.points) for polar in airfoil.polars}


def from_neuralfoil(name):
    return TableAirfoil.model_validate(table_airfoil(*predicted(name)))


@pytest.mark.parametrize("name", [*SECTIONS, *COMMON_NAMES])
def test_lift_rises_from_stall_to_stall_and_never_faster_than_theory(name):
    for points in curves(resolve_airfoil(name)).values():
        slopes = np.diff(points[:, 1]) / np.radians(np.diff(points[:, 0]))
        assert slopes.min() > 0 and slopes.max() < 1.01 * 2 * math.pi


@pytest.mark.parametrize("name", SECTIONS)
def test_the_library_is_current(name):
    for kept, made in zip(*(curves(f(name)).values() for f in (resolve_airfoil, from_neuralfoil))):
        assert kept == approx(made, abs=0.011), "Run `uv run python -m aircraft.airfoils.generate`."


def test_a_symmetric_section_is_the_same_upside_down():
    for thickness in range(THINNEST, THICKEST + 1):
        for points in curves(resolve_airfoil(f"naca00{thickness:02}")).values():
            assert np.array_equal(points[::-1] * [-1, -1, 1, -1], points)


def test_every_corner_of_the_naca_family_has_valid_curves():
    for digits in np.ndindex(4, 3, 4):
        camber, crest, thickness = 3 * digits[0], 1 + 4 * digits[1], 1 + 13 * digits[2]
        airfoil = TableAirfoil.model_validate(naca_airfoil(Digits(camber, crest, thickness)))
        assert (airfoil.thickness, airfoil.camber) == (thickness / 100, camber / 100)
        assert all((np.diff(points[:, 1]) >= 0).all() for points in curves(airfoil).values())


@pytest.mark.parametrize(
    "digits", ["0009", "0014", "1408", "2412", "3311", "3613", "5409", "7407", "2517", "4423"]
)
def test_a_naca_section_is_as_neuralfoil_makes_it_directly(digits):
    ours, direct = (curves(make(f"naca{digits}")) for make in (resolve_airfoil, from_neuralfoil))
    for reynolds in (1e5, 2e5, 4e5, 1e6, 3e6):
        assert ours[reynolds][-1, 0] == approx(direct[reynolds][-1, 0], abs=1)
        assert ours[reynolds][-1, 1] == approx(direct[reynolds][-1, 1], rel=0.04)
        (lift, drag), (true_lift, true_drag) = (
            [np.interp(3, each[reynolds][:, 0], each[reynolds][:, column]) for column in (1, 2)]
            for each in (ours, direct)
        )
        assert lift == approx(true_lift, abs=0.04) and drag == approx(true_drag, rel=0.12)


@pytest.mark.parametrize(("name", "lift"), {"0012": 1.55, "2412": 1.65, "4412": 1.6}.items())
def test_full_size_sections_stall_near_abbott_and_von_doenhoffs_figures(name, lift):
    found = curves(resolve_airfoil(f"naca{name}"))
    assert (found[3e6][-1, 1] + found[10e6][-1, 1]) / 2 == approx(lift, rel=0.1)


@pytest.mark.parametrize("name", ["naca3317", "NACA 3317", "naca-3317", "Naca_3317"])
def test_a_naca_name_needs_no_extra_and_is_written_out_whole(name, monkeypatch):
    monkeypatch.setitem(sys.modules, "neuralfoil", None)
    monkeypatch.setitem(sys.modules, "aerosandbox", None)
    airfoil = wing(name).self_contained().entities[0].get(Surface).airfoil
    assert airfoil == TableAirfoil.model_validate(naca_airfoil(Digits(3, 3, 17)))


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("naca2012", "as in 'naca2412'"),
        ("naca0000", "01 to 40. For a plate, use 'flat-plate'"),
        ("NACA 2441", "is 41% thick"),
        ("naca23012", "import its coordinates"),
        ("2412", "'naca' and four digits"),
        ("nacca2412", "Did you mean 'naca2412'"),
    ],
)
def test_a_bad_naca_name_says_what_is_wrong(name, advice):
    with pytest.raises(InputError, match=advice):
        wing(name)


def test_the_users_own_naca_file_serves_their_aircraft_and_no_bundled_one(tmp_path, monkeypatch):
    monkeypatch.setenv("PROPWASH_HOME", str(tmp_path))
    before = load_bundle("aerobat").self_contained()
    AIRFOILS.users_folder().mkdir()
    for name in ("naca0012", "NACA23012"):
        (AIRFOILS.users_folder() / f"{name}.json").write_text(json.dumps({"stall_deg": 7}))
    for name in ("naca0012", "NACA 0012", "naca23012"):
        assert wing(name).self_contained().entities[0].get(Surface).airfoil.stall_deg == 7
    assert AIRFOILS.hidden_names() == ["naca0012"]
    assert airfoil_names().count("naca0012") == 1
    assert load_bundle("aerobat").self_contained() == before
