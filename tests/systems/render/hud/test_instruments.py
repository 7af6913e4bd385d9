import numpy as np
import pytest

from components.base.math.vectors import DOWN, FORWARD, ZERO, Vec
from components.flight.frame import Frame, Layout, PartRef, PieceRef
from systems.render.hud.instruments.figures import figures, readings_of, warning
from systems.render.hud.instruments.finder import sight
from systems.render.hud.instruments.minimap import Trail
from systems.render.picture import Picture
from systems.render.preferences import Graphics, Instruments
from systems.render.quality import preset_for, scene_pixels
from systems.render.shot import Shot

SWITCHES = Instruments.model_fields.keys() - {"units"}


def picture_of(instruments, **readings):
    pieces = (PieceRef(slot=0, part=0),)
    layout = Layout(pieces=pieces, servos=(), rotors=(), wheels=(), readings=tuple(readings))
    record = np.zeros((), layout.dtype)
    record["readings"][0] = list(readings.values())
    return Picture("Model", "pilot", frame=Frame(layout, record), instruments=instruments)


def said(picture):
    return {f.title: f"{f.value} {f.unit}" for f in figures(picture, readings_of(picture))}


@pytest.mark.parametrize(
    ("units", "expected"),
    [
        ("metric", ("20.0 m/s", "30.5 m", "−1.5 m/s", "5.0 m/s", "2 km")),
        ("imperial", ("45 mph", "100 ft", "−4.9 ft/s", "11 mph", "1.2 mi")),
    ],
)
def test_figures_are_in_the_chosen_units(units, expected):
    everything = Instruments(units=units, **dict.fromkeys(SWITCHES, True))
    readings = {"airspeed_m_s": 20, "height_m": 30.48, "climb_m_s": -1.5, "wind_east_m_s": 5}
    words = said(picture_of(everything, north_m=-2000, load_g=np.nan, **readings))
    titles = ("AIRSPEED", "HEIGHT", "CLIMB", "WIND W", "S OF PILOT")
    assert tuple(words[title] for title in titles) == expected
    assert words["LOAD"] == "0.0 g"
    assert "BATTERY" not in words  # a glider has none


def test_every_figure_can_be_switched_off():
    picture = picture_of(Instruments(**dict.fromkeys(SWITCHES, False)), voltage_v=12)
    assert said(picture) == {}


@pytest.mark.parametrize(
    ("readings", "expected"),
    [
        ({"airspeed_m_s": 15}, ""),
        ({"stalled_share": 0.4}, "STALL"),
        ({"stalled_share": 0.9, "height_m": 0.2}, ""),
        ({"airspeed_m_s": 31}, "OVERSPEED"),
        ({"airspeed_m_s": 31, "stress": 0.9}, "OVERLOAD"),
    ],
)
def test_warnings(readings, expected):
    picture = picture_of(Instruments(), **{"height_m": 20} | readings)
    picture.overspeed_m_s = 30
    assert warning(picture, readings_of(picture)) == expected


@pytest.mark.parametrize(("slot", "expected"), [(0, ""), (1, "STALL")])
def test_only_its_own_wheels_on_the_ground_spare_an_aircraft_the_stall_warning(slot, expected):
    layout = Layout(
        pieces=(PieceRef(slot=0, part=0), PieceRef(slot=1, part=0)),
        servos=(),
        rotors=(),
        wheels=(PartRef(slot=0, part=1), PartRef(slot=1, part=1)),
        readings=("height_m", "stalled_share"),
    )
    record = np.zeros((), layout.dtype)
    record["readings"], record["wheels_m"] = (2.0, 0.5), (0.01, 0.0)
    picture = Picture("Model", "pilot", frame=Frame(layout, record), slot=slot)
    assert warning(picture, readings_of(picture)) == expected


def test_the_finder_points_the_right_way_even_when_rolled_or_facing_away():
    shot = Shot(ZERO, FORWARD, np.pi / 2, 0.1)
    assert sight(shot, Vec(10, 4, -2), 16 / 9) == pytest.approx((0.2, 0.1, True))
    assert sight(shot._replace(up=DOWN), Vec(10, 4, -2), 16 / 9) == pytest.approx(
        (-0.2, -0.1, True)
    )
    behind = sight(shot, Vec(-10, -4, 0), 16 / 9)
    assert behind.x < 0
    assert not behind.is_in_sight


def test_the_trail_forgets_what_a_reset_or_a_seek_skips():
    trail = Trail()
    for time_s in range(10):
        trail.follow(time_s, time_s, 0)
    trail.follow(3.1, 3.1, 0)
    assert [point[0] for point in trail.points] == [3, 2, 1, 0]
    trail.follow(60, 60, 0)
    assert list(trail.points) == [(60, 60, 0)]


def test_software_gets_low_and_the_scene_keeps_to_its_budget():
    assert [preset_for(Graphics(), has_card).name for has_card in (False, True)] == ["low", "high"]
    width, height = scene_pixels((3840, 2160), preset_for(Graphics(megapixels=1), True).megapixels)
    assert 0.99e6 < width * height <= 1e6
    assert width / height == pytest.approx(16 / 9, rel=0.01)
    assert scene_pixels((640, 480), 8.3) == (640, 480)
