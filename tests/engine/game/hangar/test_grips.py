"""Dragging panels and hulls by the grips that the hangar offers."""

import numpy as np
import pytest

from aircraft.edits.lofting import add_station
from aircraft.edits.tracing import add_tip_panel
from aircraft.edits.values import assembled, checked, entity_of, set_value
from aircraft.registry import AIRCRAFT
from components.base.math.vectors import DOWN, FORWARD, RIGHT, Vec, across
from engine.game.hangar.board.grips import grips_of
from engine.hangar.drafts import read_source

TOP, SIDE, FRONT = DOWN, RIGHT, -FORWARD


def source(name):
    return read_source(AIRCRAFT.find(name))


def grips(data, sight):
    parts = assembled(data)[1]
    return {grip.name: grip for placed in parts for grip in grips_of(placed, parts, sight)}


def drag(data, name, by_m, sight=TOP):
    """The new JSON, and how far each grip was seen to go, if it moved."""
    before = grips(data, sight)
    checked(data := before[name].change(data, Vec(*by_m)))
    moves_m = {n: across(g.at_m - before[n].at_m, sight) for n, g in grips(data, sight).items()}
    return data, {name: by_m for name, by_m in moves_m.items() if max(map(abs, by_m)) > 2e-4}


def near(*by_m):
    return pytest.approx(by_m, abs=2e-4)


@pytest.fixture
def cranked():
    """With a motor half way along its outer panel."""
    wing = {"span_m": 0.4, "root_chord_m": 0.3, "tip_chord_m": 0.2, "dihedral_deg": 5}
    outer = {"continues": "wing", "span_m": 0.2, "root_chord_m": 0.2, "sweep_deg": 10}
    entities = [
        {"id": "wing", "mirror": True, "position_m": [0, 0.02, 0], "surface": wing},
        {"id": "outer", "surface": outer},
        {"id": "pod", "mirror": True, "parent": "outer", "position_m": [-0.1, 0.5185, 0]},
    ]
    return {"format": 1, "name": "Crank", "entities": [e | {"mass": {"kg": 0.1}} for e in entities]}


@pytest.mark.parametrize("side", ["right", "left"])
def test_a_tip_corner_goes_where_it_is_put_and_its_twin_follows(side):
    out_m = 0.1 if side == "right" else -0.1
    data, moves = drag(source("trainer"), f"wing.{side}: tip leading edge", (-0.05, out_m, 0))
    assert moves == {
        "wing.right: tip leading edge": near(-0.05, 0.1, 0),
        "wing.left: tip leading edge": near(-0.05, -0.1, 0),
        "wing.right: tip trailing edge": near(0, 0.1, 0),
        "wing.left: tip trailing edge": near(0, -0.1, 0),
    }
    was, now = (entity_of(each, "wing") for each in (source("trainer"), data))
    assert (now["mass"], now["surface"]["dihedral_deg"]) == (
        was["mass"],
        was["surface"]["dihedral_deg"],
    )


def test_a_root_moves_without_its_tip_and_stops_at_the_centreline(cranked):
    _, moves = drag(cranked, "wing.left: root leading edge", (0.04, 0.1, 0))
    assert moves == {
        "wing.left: root leading edge": near(0.04, 0.02, 0),
        "wing.right: root leading edge": near(0.04, -0.02, 0),
        "wing.left: root trailing edge": near(0, 0.02, 0),
        "wing.right: root trailing edge": near(0, -0.02, 0),
    }


def test_an_outer_panel_and_its_load_follow_the_tip_that_it_continues(cranked):
    data, moves = drag(cranked, "wing.right: tip trailing edge", (0, 0.05, 0))
    assert moves["outer.left: tip leading edge"] == near(0, -0.05, 0)
    assert entity_of(data, "pod")["position_m"][:2] == near(-0.1, 0.5685)
    data, _ = drag(cranked, "wing.right: tip trailing edge", (-0.03, 0, 0))
    assert entity_of(data, "outer")["surface"]["root_chord_m"] == pytest.approx(0.23)


def test_a_crank_is_dragged_by_the_outer_root_and_the_tip_stays(cranked):
    _, moves = drag(cranked, "outer.left: root leading edge", (-0.03, 0.05, 0))
    assert moves["wing.left: tip leading edge"] == near(-0.03, 0.05, 0)
    assert moves["outer.left: root trailing edge"] == near(0, 0.05, 0)
    assert not [name for name in moves if name.startswith("outer") and ": tip" in name]


def test_a_fin_is_traced_from_the_side_and_dihedral_from_the_front():
    _, moves = drag(source("trainer"), "fin: tip trailing edge", (-0.03, 0, -0.04), SIDE)
    assert moves == {
        "fin: tip trailing edge": near(-0.03, 0, -0.04),
        "fin: tip leading edge": near(0, 0, -0.04),
    }
    _, moves = drag(source("trainer"), "wing.left: tip leading edge", (0, 0.1, -0.06), FRONT)
    assert moves["wing.right: tip leading edge"] == near(0, -0.1, -0.06)
    assert len(moves) == 2


def test_a_leading_edge_that_passes_the_trailing_edge_takes_it_along(cranked):
    _, moves = drag(cranked, "outer.right: tip leading edge", (-0.3, 0, 0))
    assert moves["outer.right: tip trailing edge"] == near(-0.3, 0, 0)


def test_each_corner_of_a_traced_outline_can_be_dragged(cranked):
    outline = [[0, 0], [0.5, 0.1], [1, 0.4], [1, 0.8], [0, 1]]
    cranked["entities"][1]["surface"] = {"continues": "wing", "span_m": 0.2, "outline": outline}
    _, moves = drag(cranked, "outer.right: corner 2", (0.01, 0.03, 0))
    assert moves["outer.right: corner 2"] == near(0.01, 0.03, 0)
    assert len(moves) == 2
    _, moves = drag(cranked, "outer.right: corner 3", (0.01, 0.05, 0))
    assert moves["outer.right: corner 4"] == near(0, 0.05, 0)
    assert len(moves) == 4


def test_a_nose_takes_its_motor_and_leaves_the_rest():
    before = source("trainer")
    data, moves = drag(before, "fuselage: nose", (0.06, 0, 0))
    edges = ("nose", "station 1, left", "station 1, right")
    assert moves == {f"fuselage: {edge}": near(0.06, 0, 0) for edge in edges}
    moved = {new["id"] for new, old in zip(data["entities"], before["entities"]) if new != old}
    assert moved == {"fuselage", "motor"}


def test_a_stations_top_moves_alone_and_its_sides_together_beyond_the_hulls_size():
    _, moves = drag(source("trainer"), "fuselage: station 3, top", (0, 0, -0.1), SIDE)
    assert moves == {"fuselage: station 3, top": near(0, 0, -0.1)}
    _, moves = drag(source("trainer"), "fuselage: station 3, left", (0.01, -0.05, 0))
    assert moves == {
        "fuselage: station 3, left": near(0.01, -0.05, 0),
        "fuselage: station 3, right": near(0.01, 0.05, 0),
    }


def test_a_station_changes_no_shape_and_a_tip_panel_carries_on():
    before = set_value(source("trainer"), "fuselage.hull.loft", None)
    old, new = (assembled(each)[1][0].entity.hull for each in (before, add_station(before, 0)))
    assert len(new.stations) == len(old.stations) + 1
    assert all(
        new.station_at(at).width == pytest.approx(old.station_at(at).width) for at in (0.3, 0.8)
    )
    ends = grips(add_tip_panel(before, 1), TOP)
    assert ends["wing-tip.left: root trailing edge"].at_m == near(
        *ends["wing.left: tip trailing edge"].at_m
    )


@pytest.mark.parametrize("name", AIRCRAFT.bundled_paths())
def test_any_grip_of_any_aircraft_follows_a_small_drag_along_its_part(name):
    data, dice = source(name), np.random.default_rng(1)
    for sight in (TOP, SIDE):
        for grip in dice.permutation(list(grips(data, sight)))[:3]:
            part = assembled(data)[1][grips(data, sight)[grip].part].part
            by_m = across(part.axes @ FORWARD, sight) * -0.001
            assert drag(data, grip, by_m, sight)[1][grip] == near(*by_m), grip
