"""One aircraft's wounds as entities, shown or hidden to suit a frame."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from components.base.math.vectors import ZERO, Quat, Vec, rotation, turn_by
from systems.render.graphics.axes import vector
from systems.render.graphics.entity import Entity
from systems.render.graphics.meshes import move_corners
from systems.render.models.rig import Rig, Slack
from systems.render.models.wreck.crumple import Crumpler, Nose
from systems.render.models.wreck.damage import Harm
from systems.render.models.wreck.soot import char, singe
from systems.render.models.wreck.survey import Survey
from systems.render.models.wreck.wounds import Shape, Wound

_SLACK_RAD = (0.4, -0.25, 0.3, -0.45, 0.2)  # by piece, so that no two neighbours hang alike
_CRASH_S = 1.0  # what left longer than this before a fireball escapes it
_SHADES, _BLOTCHES = 32, 9.0  # of soot, and along an aircraft
_LEAST_PIXELS, _FINE_PIXELS = 1.5, 10.0  # of a wound's teeth, for it to be drawn, and drawn in full


class Offset(NamedTuple):
    """Of a piece from where it was built: it is turned, and then shifted."""

    turn: Quat
    shift_m: Vec


class WoundEntity(Entity):
    """`nose` is given if it is on one."""

    def __init__(self, holder: Entity, shape: Shape, nose: Nose | None) -> None:
        super().__init__(holder, "wound", visible=False)
        self._crumpler = Crumpler(nose, shape.mesh) if nose and shape.mesh else None
        self._crushed_m = 0.0
        if shape.mesh:
            self.model = self._crumpler.mesh.model() if self._crumpler else shape.model()

    def crush(self, crushed_m: float) -> None:
        if self._crumpler and crushed_m != self._crushed_m:
            if self._crumpler.is_reached(max(crushed_m, self._crushed_m)):
                move_corners(self.model, self._crumpler.corners(crushed_m))
            self._crushed_m = crushed_m


class Wreck:
    def __init__(
        self,
        rig: Rig,
        pieces: Sequence[Entity],
        skins: Sequence[Entity | None],
        survey: Callable[[], Survey],
    ) -> None:
        self._rig, self._pieces, self._skins, self._get_survey = rig, pieces, skins, survey
        self._bodies = [0] * len(pieces)
        self._harm = Harm()
        self._open: list[Wound] = []
        self._entities: dict[Shape, WoundEntity] = {}
        self._shown: set[Shape] = set()
        self._soot = np.zeros(len(pieces))
        self.offsets: dict[int, Offset] = {}

    @cached_property
    def _survey(self) -> Survey:
        return self._get_survey()

    @property
    def is_sound(self) -> bool:
        return not (
            any(self._bodies) or self._harm.crushed_m or self._harm.bends or self._soot.any()
        )

    def preparations(self) -> Iterator[Entity]:
        """Each step makes one entity ahead of need, so that a crash has only to show it.

        What shows from farthest away comes first.
        """
        sections = (wound for hull in self._survey.hulls for wound in hull.sections)
        jobs = [
            (wound.size_m / pixels, wound, shape)
            for wound in (*sections, *self._survey.wounds)
            for shape, pixels in (
                (wound.rough or wound.fine, _LEAST_PIXELS),
                (wound.rough and wound.fine, _FINE_PIXELS),
            )
            if shape
        ]
        for _, wound, shape in sorted(jobs, key=lambda job: -job[0]):
            yield self._entity(wound, shape)

    def set_damage(self, bodies: list[int], harm: Harm) -> None:
        """`bodies` is equal for pieces that are joined."""
        if bodies == self._bodies and harm == self._harm:
            return
        self._bodies, self._harm = bodies, harm.copy()
        hulls = self._survey.hulls
        self._open = []
        for piece, crush in self._rig.crumples:
            crush(harm.crushed_m.get(piece, 0.0))
        for hull in (hull for hull in hulls if hull.sections):
            is_whole = not (hull.front in self._harm.crushed_m or self._is_open(hull.sections[0]))
            if skin := self._skins[hull.root]:
                skin.visible = is_whole
            self._open += [] if is_whole else hull.sections
        self._open += filter(self._is_open, self._survey.wounds)
        self.offsets = dict(self._offsets())
        self._rig.slack = list(self._slack())
        for wheeled in self._rig.gears:
            wheeled.gear.bend(harm.bends.get(wheeled.piece))

    def show(self, pixels_m: Sequence[float], most_new: float) -> None:
        """Given how wide a pixel is at each piece. Ends beyond `most_new` wait for their turn."""
        shown = set()
        for wound in self._open:
            pixel_m = pixels_m[wound.piece]
            if wound.size_m < _LEAST_PIXELS * pixel_m:
                continue
            is_small = wound.size_m < _FINE_PIXELS * pixel_m
            shape = wound.rough if wound.rough and is_small else wound.fine
            if shape not in self._entities:
                if most_new < 1 and not wound.is_section:
                    continue
                most_new -= 1
                self._entity(wound, shape)
            self._entities[shape].crush(self._harm.crushed_m.get(wound.piece, 0.0))
            shown.add(shape)
        for shape in shown ^ self._shown:
            self._entities[shape].visible = shape in shown
        self._shown = shown

    def blacken(self, harm: Harm, time_s: float) -> None:
        """Once its pieces are in their places."""
        if not (harm.fireballs or harm.pools or self._soot.any()):
            return
        balls, soot = self._rig.balls, np.zeros(len(self._pieces))
        size_m = 2 * max(ball.radius_m for ball in balls)
        for fireball in harm.fireballs:
            before_s = fireball.at_s - _CRASH_S
            gone = {
                body
                for at, body in enumerate(self._bodies)
                if harm.broken_s.get(at, math.inf) < before_s
            }
            was_there = np.array([body not in gone for body in self._bodies])
            soot = np.maximum(soot, was_there * singe(fireball, size_m, time_s))
        if harm.pools:
            scene = self._rig.parent
            east_m, up_m, north_m = np.array(
                [scene.get_relative_point(ball.entity, ball.centre_m) for ball in balls]
            ).T
            radii_m = np.array([ball.radius_m for ball in balls])
            middles_m = np.column_stack([north_m, east_m, -up_m])
            # Pieces that are joined share theirs, or their seams would show.
            chars = np.bincount(self._bodies, char(harm.pools, middles_m, radii_m, time_s))
            soot += (1 - soot) * chars[self._bodies] / np.bincount(self._bodies)[self._bodies]
        soot = np.round(soot * _SHADES) / _SHADES
        for piece in np.flatnonzero(soot != self._soot).tolist():
            self._pieces[piece].set_shader_input("soot", (soot[piece], _BLOTCHES / size_m))
        self._soot = soot

    def _is_open(self, wound: Wound) -> bool:
        return any(seam.has_parted(self._bodies) for seam in wound.seams)

    def _entity(self, wound: Wound, shape: Shape) -> Entity:
        if shape not in self._entities:
            holder, origin_m = self._pieces[wound.piece], ZERO
            if wound.hinge is not None:
                hinge = self._rig.surfaces[wound.hinge].hinge
                holder, origin_m = hinge, -hinge.pivot_m
            noses = (hull.nose for hull in self._survey.hulls if hull.front == wound.piece)
            self._entities[shape] = entity = WoundEntity(holder, shape, next(noses, None))
            entity.position, entity.double_sided = vector(origin_m), not wound.is_section
            entity.unlit = shape is wound.rough  # so that it casts no shadow
        return self._entities[shape]

    def _offsets(self) -> Iterator[tuple[int, Offset]]:
        shifts_m = {
            piece: hull.nose.shift_m(seat_m, self._harm.crushed_m[hull.front])
            for hull in self._survey.hulls
            if hull.front in self._harm.crushed_m
            for piece, seat_m in hull.riders
            if self._bodies[piece] == self._bodies[hull.front]
        }
        legs = {wheeled.piece for wheeled in self._rig.gears}  # which kink instead
        for piece in range(len(self._pieces)):
            shift_m = shifts_m.get(piece, ZERO)
            if (bend := self._harm.bends.get(piece)) and piece not in legs:
                turn = turn_by(bend.turn_rad)
                yield piece, Offset(turn, shift_m + bend.pivot_m - rotation(turn) @ bend.pivot_m)
            elif any(shift_m):
                yield piece, Offset(turn_by(ZERO), shift_m)

    def _slack(self) -> Iterator[Slack]:
        """A servo is on the innermost piece of its surface, and can't move what has left that."""
        seats: dict[int | None, int] = {}
        for piece, servo, hinge in self._rig.surfaces:
            seat = seats.setdefault(servo, piece)
            if servo is not None and self._bodies[seat] != self._bodies[piece]:
                times_s = (at_s for at, at_s in self._harm.broken_s.items() if seat < at <= piece)
                angle_rad = _SLACK_RAD[piece % len(_SLACK_RAD)] * hinge.swings_freely
                yield Slack(servo, hinge, angle_rad, min(times_s, default=-math.inf))
