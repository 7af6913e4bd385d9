"""`Debris` follows the frame that is shown, and the models follow `Debris`."""

import esper
import pytest

from aircraft.spawn import load_bundle
from components.debris import Debris
from components.flight.frame import Frame
from components.flight.start import Start
from components.structure.part import Part
from engine.sim.simulation import Simulation
from scenery.spawn import load_field
from systems.render.debris import mark_debris
from systems.render.graphics.entity import Entity
from systems.render.models.fleet import Models


@pytest.fixture
def trainer():
    simulation = Simulation([load_bundle("trainer")], load_field("flat"))
    simulation.launch(Start(mode="air"))
    with simulation.world:
        yield simulation


def without_a_wing_tip(simulation):
    """The frame, and the piece that is 5 m north of the rest in it."""
    names, record = simulation.piece_names, simulation.frame().record.copy()
    tip = max(piece for piece, name in enumerate(names) if name == "wing.left")
    record["poses"][tip, 0] += 5
    return Frame(simulation.layout, record), tip


def marked():
    return {part.name: debris.pieces for _, (part, debris) in esper.get_components(Part, Debris)}


def test_a_part_is_debris_only_while_the_frame_has_it_apart(trainer):
    broken, tip = without_a_wing_tip(trainer)
    mark_debris(broken)
    assert marked() == {"wing.left": (tip,)}
    mark_debris(trainer.frame())
    assert marked() == {}


def test_debris_is_drawn_by_itself_until_it_is_cleared_away(trainer):
    broken, tip = without_a_wing_tip(trainer)
    models = Models(Entity(), trainer.layout)

    def north_of_the_rest_m(frame):
        mark_debris(frame)
        models.pose(frame)
        return (models.pieces[tip].world_position - models.pieces[0].world_position).z

    assert north_of_the_rest_m(broken) == pytest.approx(5, abs=1e-3)
    assert north_of_the_rest_m(trainer.frame()) == pytest.approx(0, abs=1e-3)
    assert models.pieces[tip].parent is models.rigs[0].datum
