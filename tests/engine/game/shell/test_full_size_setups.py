"""How the game starts a full-size aircraft, and what it shows of its systems."""

import math
from collections import defaultdict

import pytest
from pytest import approx

from components.control.channels import HANDS_OFF
from components.world.weather import Wind
from engine.game.shell.assets import Assets
from engine.game.shell.settings import Choices, Places
from engine.sim.simulation import Simulation
from systems.input.actions import Action
from systems.input.key_sticks import KeySticks
from systems.render.hud.instruments.figures import figures, readings_of, warning
from systems.render.hud.instruments.lamps import Equipment, lamps
from systems.render.picture import Picture
from tests.support import GROUND, Flight, entity_of, rig, source_of


def begin(**choices):
    setup = Assets().setup(Choices(**choices))
    simulation = Simulation([setup.bundle], setup.field)
    simulation.launch(setup.start)
    return setup, simulation.frame().readings()


@pytest.mark.parametrize("field", ["club", "alpine"])
def test_where_the_runway_is_too_short_it_starts_in_the_air_above_the_hills(field):
    setup, now = begin(aircraft="warbird", field=field)
    assert setup.start.mode == "air" and now["gear_up"] == 1
    assert now["height_m"] > setup.field.hills.height_m + 500


def test_on_a_long_runway_it_starts_at_the_end_with_its_pilot_beside_it():
    setup, now = begin(aircraft="jet", field="mesa")
    assert setup.start.mode == "ground"
    assert (now["north_m"], now["east_m"]) == approx((-220, -1270), abs=1)
    assert math.dist(setup.field.pilot_m, (-220, -1270)) < 100


def test_the_player_can_move_it():
    places = {"mesa": Places(start_m=(-220, 1200), heading_deg=270)}
    _, now = begin(aircraft="jet", field="mesa", places=places)
    assert (now["east_m"], now["yaw_deg"]) == approx((1200, -90), abs=1)


def test_keys_switch_the_nozzle_and_the_fly_by_wire_and_lamps_show_it():
    flight, sticks = Flight("jet"), KeySticks(1 / 120, HANDS_OFF._replace(throttle=1.0))

    def lit(*actions):
        for action in actions:
            sticks.press(action)
        now = defaultdict(float, flight.fly(0.2, **sticks.channels._asdict()).log[-1])
        return lamps(now, Equipment())

    flight.fly(5, throttle=1, gear=1).fly(1)
    assert lit(Action.AUX1, Action.AUX2) == ("AFTERBURNER", "VECTORING", "FBW OFF")
    assert lit(Action.AUX1, Action.AUX2) == ("AFTERBURNER",)
    assert "VECTORING" in lit(Action.AUX1)


def test_the_fuel_gauge_stays_in_sight_when_the_tank_is_dry():
    source = source_of("warbird")
    entity_of(source, "tank")["tank"]["fuel_kg"] = 0.001
    now = defaultdict(float, Flight(rig(*source["entities"]), GROUND).fly(3).log[-1])
    gauge = next(one for one in figures(Picture("rig", "pilot"), now) if one.title == "FUEL")
    assert gauge.value == "0" and gauge.is_alarming


def test_a_parked_warbird_is_not_warned_of_a_stall():
    frame = (
        Flight("warbird", GROUND, wind=Wind(speed_m_s=3, from_deg=150)).fly(2).simulation.frame()
    )
    picture = Picture("rig", "pilot", frame=frame)
    now = readings_of(picture)
    assert now["stalled_share"] > 0.3 and warning(picture, now) == ""
