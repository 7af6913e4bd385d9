"""What shows the way round a course: the marks of the goals ahead, and pointers to them."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

import esper
from esper import component_for_entity

from components.flight.frame import Frame
from components.world.ground import Ground
from engine.game.flight.course.marks import mark_for
from engine.lessons.attempt import Attempt
from engine.lessons.course import Course
from engine.lessons.judge import Judge
from engine.lessons.tasks import GateTask, PylonTask, ShootTask, Task, task_for
from engine.sim.simulation import Simulation
from systems.render.picture import CourseMark, Marker, Picture

_GOALS_AHEAD = 6


@dataclass(frozen=True)
class Signposts:
    marks: Sequence[CourseMark | None]
    """For each goal of a lap."""
    foes: Collection[int]
    """Their slots."""

    @classmethod
    def of(cls, course: Course, ground: Ground) -> "Signposts":
        tasks = (task_for(goal.demand, course, ground) for goal in course.challenge.goals)
        return cls([mark_for(task, ground) for task in tasks], course.foes())


class SignpostProcessor(esper.Processor):
    def process(self, elapsed_s: float) -> None:
        flights = esper.get_components(Signposts, Attempt, Picture)
        for flight, (signposts, attempt, picture) in flights:
            judge, task = attempt.judge, attempt.judge.task
            ahead = _marks_ahead(signposts.marks, judge)
            picture.course_marks = tuple(filter(None, dict.fromkeys(ahead)))
            picture.next_mark = None if judge.result else ahead[0]
            picture.markers = ()
            if task and picture.frame:
                picture.markers = tuple(_markers(flight, task, picture.frame, signposts.foes))
            is_aloft = isinstance(task, GateTask | PylonTask) and picture.markers
            picture.framed_m = picture.markers[0].place_m if is_aloft else None


def _marks_ahead(marks: Sequence[CourseMark | None], judge: Judge) -> Sequence[CourseMark | None]:
    """In a flight that is over, all of them are shown, for its replay."""
    if judge.result:
        return marks
    first = len(judge.done)
    stop = min(first + _GOALS_AHEAD, len(judge.goals))
    return [marks[index % len(marks)] for index in range(first, stop)]


def _markers(flight: int, task: Task, frame: Frame, foes: Collection[int]) -> Iterator[Marker]:
    if place_m := task.place_m(frame):
        yield Marker(place_m, is_foe=isinstance(task, ShootTask))
    simulation = component_for_entity(flight, Simulation)
    for slot, other in enumerate(component_for_entity(flight, Course).challenge.others, 1):
        if other.mode and simulation.outcome(slot) != "crashed":
            position_m = frame.pose(frame.layout.flown_piece(slot)).position_m
            yield Marker(position_m, is_foe=slot in foes)
