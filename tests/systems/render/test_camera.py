import math

import numpy as np
import pytest

from components.base.vectors import Vec, dot, from_euler, norm, unit
from components.frame import Frame, Layout, PieceRef
from scenery.generate import make_terrain
from scenery.spawn import load_field
from systems.contact.ground import ground_at, pack_ground
from systems.render.preferences import Views
from systems.render.views.base import Moment, Site
from systems.render.views.outside import ChaseView
from systems.render.views.pilot import PilotView

FIELD = load_field("club")
GROUND = pack_ground(FIELD, make_terrain(FIELD))
LAYOUT = Layout(pieces=(PieceRef(slot=0, part=0),), servos=(), rotors=(), wheels=(), readings=())


def frame_at(position_m, roll=0.0, pitch=0.0, yaw=0.0):
    record = np.zeros((), LAYOUT.dtype)
    record["poses"][0] = (*position_m, *from_euler(roll, pitch, yaw), 0, 0, 0)
    return Frame(LAYOUT, record)


@pytest.mark.parametrize("position_m", [(0, -22, 0), (200, 0, -5), (30, 40, -150), (-7, -18, -50)])
def test_the_pilot_keeps_a_small_model_in_sight_and_readable(position_m):
    moment = Moment(frame_at(position_m), views=Views(inset="off"))
    shot = PilotView(Site(FIELD, GROUND, size_m=1.0)).shot(moment)
    sight_m = Vec(*position_m) - shot.eye_m
    assert math.acos(min(dot(unit(sight_m), shot.ahead), 1)) < 0.3 * shot.height_rad
    assert 720 / norm(sight_m) / shot.height_rad > 24


def test_the_chase_view_never_jumps_in_a_loop():
    view = ChaseView(Site(FIELD, GROUND, size_m=1.4))
    eyes_m = [
        view.shot(Moment(frame_at((0, 0, -50), pitch=step / 30), 1 / 60 if step else None)).eye_m
        for step in range(400)
    ]
    assert np.linalg.norm(np.diff(eyes_m, axis=0), axis=1).max() < 0.4


def test_the_chase_view_stays_above_a_hillside():
    view = ChaseView(Site(FIELD, GROUND, size_m=1.4))
    position_m = (900, 700, ground_at(GROUND, 900, 700).down_m - 0.1)
    for yaw in range(7):
        eye_m = view.shot(Moment(frame_at(position_m, pitch=1.3, yaw=yaw), None)).eye_m
        assert eye_m.z < ground_at(GROUND, eye_m.x, eye_m.y).down_m - 0.2


def test_the_chase_view_does_not_follow_a_tumbling_wreck():
    view = ChaseView(Site(FIELD, GROUND, size_m=1.4))
    view.shot(Moment(frame_at((0, 0, -0.2)), None))
    for step in range(100):
        shot = view.shot(
            Moment(frame_at((0, 0, -0.2), step, 0.3 * step, 2), 1 / 60, is_wrecked=True)
        )
        assert shot.eye_m.y == pytest.approx(0, abs=1e-6)
