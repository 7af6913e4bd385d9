"""What is drawn agrees with what is simulated. None of this needs a display."""

import math

import esper
import pytest

from aircraft.bundle import Bundle
from aircraft.spawn import load_bundle
from components.base.math.vectors import Vec
from components.control.channels import HANDS_OFF
from components.flight.start import Start
from components.structure.part import Part
from engine.sim.simulation import Simulation
from scenery.spawn import load_field
from systems.render.graphics.axes import vector
from systems.render.graphics.entity import Entity
from systems.render.models.fleet import Models
from tests.support import aeroplanes, entity_of, source_of


def trailing_edge_shifts_m(name="trainer", **sticks):
    """By part: how far right and up a point behind each hinge moves when the sticks do."""
    simulation = Simulation([load_bundle(name)], load_field("flat"))
    simulation.launch(Start(mode="ground"))
    with simulation.world:
        models = Models(Entity(), simulation.layout)
        names = {part.index: part.name for _, part in esper.get_component(Part)}
    simulation.run([HANDS_OFF._replace(**sticks)] * 60)
    models.pose(simulation.frame())
    aft_m = vector(Vec(-0.05, 0, 0))
    return {
        names[simulation.layout.servos[servo].part]: hinge.quaternion.xform(aft_m) - aft_m
        for servo, hinge in models.rigs[0].hinges
    }


def test_right_stick_raises_the_right_aileron_and_lowers_the_left():
    shifts_m = trailing_edge_shifts_m(roll=1)
    assert shifts_m["wing.right"].y > 0.005
    assert shifts_m["wing.left"].y < -0.005


def test_pulling_raises_both_elevators_and_right_rudder_goes_right():
    shifts_m = trailing_edge_shifts_m(pitch=1, yaw=1)
    assert min(shifts_m["tailplane.right"].y, shifts_m["tailplane.left"].y) > 0.005
    assert shifts_m["fin"].x == pytest.approx(0.05 * math.sin(math.radians(25)), rel=0.2)


@pytest.mark.parametrize("name", aeroplanes())
def test_every_aircraft_is_drawn_with_its_pitch_control_rising_to_a_pull(name):
    assert max(shift_m.y for shift_m in trailing_edge_shifts_m(name, pitch=1).values()) > 0.005


def test_the_airbrake_raises_both_spoilers():
    shifts_m = trailing_edge_shifts_m("glider", airbrake=1)
    assert min(shifts_m["wing.right"].y, shifts_m["wing.left"].y) > 0.04


def test_a_far_aircraft_is_posed_in_its_first_frame():
    simulation = Simulation([load_bundle("trainer")] * 3, load_field("flat"))
    for slot in range(3):
        simulation.launch(Start(mode="air", spot_m=(500 * slot, 0)), slot)
    with simulation.world:
        models = Models(Entity(), simulation.layout)
    models.pose(simulation.frame())
    shown = [
        sum(each.visible for _, rotor in rig.rotors for each in rotor.children)
        for rig in models.rigs
    ]
    assert shown == [1, 1, 1]  # the blur, but not the blades or their stubs


def test_a_fairing_is_drawn_round_its_wheel_and_clear_of_the_ground():
    source = source_of("trainer")
    entity_of(source, "nose-wheel")["wheel"]["fairing"] = True
    simulation = Simulation([Bundle.parse(source, "trainer")], load_field("flat"))
    with simulation.world:
        Models(scene := Entity(), simulation.layout)
    (fairing,) = scene.find_all_matches("**/fairing")
    (_, foot_m, back_m), (_, top_m, front_m) = fairing.get_tight_bounds()
    assert back_m < -0.035 < foot_m < 0 < 0.035 < top_m < front_m
