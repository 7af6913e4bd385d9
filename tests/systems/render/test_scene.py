"""What is drawn agrees with what is simulated. None of this needs a display."""

import math
import re
from pathlib import Path

import esper
import numpy as np
import pytest

from aircraft.spawn import load_bundle
from components.base.math.vectors import Vec, from_euler, rotation
from components.control.channels import HANDS_OFF
from components.flight.start import Start
from components.structure.part import Part
from engine.sim.simulation import Simulation
from scenery.generate import make_terrain
from scenery.spawn import load_field
from systems.render.graphics.axes import quaternion, vector
from systems.render.graphics.entity import Entity
from systems.render.graphics.shaders import load_shader
from systems.render.models.fleet import Models
from systems.render.scene.scenery.ground import ground_mesh
from systems.world.ground import ground_at, pack_ground
from tests.support import aeroplanes


def test_a_turn_converts_with_its_vectors():
    attitude, arm_m = from_euler(0.4, -1.1, 2.3), Vec(0.3, -0.7, 0.2)
    drawn_m = quaternion(attitude).xform(vector(arm_m))
    assert drawn_m.almost_equal(vector(rotation(attitude) @ arm_m), 1e-5)


def test_the_ground_that_is_drawn_is_the_ground_that_is_hit():
    field = load_field("club")
    terrain = make_terrain(field)
    ground = pack_ground(field, terrain)
    triangles_m = ground_mesh(terrain).points_m
    assert np.abs(triangles_m[..., :2]).max() > 150_000
    dice = np.random.default_rng(0)
    for corners_m in dice.choice(triangles_m, 500):
        north_m, east_m, down_m = dice.dirichlet((1, 1, 1)) @ corners_m
        assert down_m == pytest.approx(ground_at(ground, north_m, east_m).down_m, abs=1e-6)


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


def test_a_shader_input_is_zero_until_any_entity_gives_it():
    entity = Entity(above := Entity())
    above.set_shader_input("sun", (1, 2, 3))
    entity.set_shader_input("eye_m", (4, 5, 6))
    entity.shader = load_shader("blur")
    (seen := Entity()).set_state(entity.get_net_state())
    sun, eye, blur = map(seen.getShaderInput, ("sun", "eye_m", "blur"))
    assert [tuple(given.get_vector().xy) for given in (sun, eye)] == [(1, 2), (4, 5)]
    assert blur and blur.get_vector() == (0, 0, 0, 0)


def test_no_shader_is_set_but_by_the_setter_that_gives_it_its_inputs():
    root = Path(__file__).parents[3]
    sources = [path for folder in ("systems", "engine") for path in (root / folder).rglob("*.py")]
    setting = re.compile(r"set_shader\(|setShader\(")
    assert [path.name for path in sources if setting.search(path.read_text("utf-8"))] == [
        "entity.py"
    ]
