"""The limits of docs/validation.md for wings and a whole aircraft through the stall."""

import pytest

from benchmarks.validation import plots, whole_aircraft, wings
from tests.support import shared
from tests.validation.test_outside_data import assert_all_pass


@pytest.fixture(scope="module")
def found():
    return wings.wings(shared("data"))


@pytest.fixture(scope="module")
def stick():
    return whole_aircraft.compare(shared("data"))


def test_deltas_plates_wings_and_flaps_match_the_tunnels(found):
    assert_all_pass(wings.figures(shared("data"), found), 15)


def test_the_ultra_stick_matches_nasas_tunnel(stick):
    assert_all_pass(whole_aircraft.figures(stick), 10)


def test_the_plots_are_small_pictures(found, stick, tmp_path):
    for figure in (plots.wings(found), plots.whole_aircraft(stick)):
        plots.save(figure, tmp_path / "plot.png")
        assert 2e3 < (tmp_path / "plot.png").stat().st_size < 60e3
