"""What a lesson or a challenge tells the player: its briefing, goals, score and result."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from components.control.channels import Channels
from engine.game.course.props import prop_for
from engine.game.flight.announcer import Announcer
from engine.game.flight.holds import Hold
from engine.lessons.challenge import STICKS
from engine.lessons.judge import Result
from engine.lessons.tasks import Rounding, Shooting, Threading, task_for
from systems.render.picture import Banner, Marker, Objective
from systems.render.units import clock

if TYPE_CHECKING:
    from engine.game.course.flight import CourseFlight

_MISS_S = 4.0
_GOALS_AHEAD = 6
_CONTROLS = {"roll": "ailerons", "pitch": "elevator", "yaw": "rudder", "throttle": "throttle"}
_TO_BEGIN = "{PAUSE} to begin  ·  {COMPUTER} to let the instructor fly  ·  {SLOW} for slow motion"
_AFTERWARDS = "{RESET} to fly again  ·  {REPLAY} for the replay  ·  {MENU} for what next"
_INSTRUCTOR = "The instructor has it: {COMPUTER} takes over"


def _sentence(words: str) -> str:
    return words and f"{words[0].upper()}{words[1:]}."


class Coach(Announcer):
    def __init__(self, flight: "CourseFlight") -> None:
        super().__init__(flight)
        self._lesson, self._challenge = flight, flight.course.challenge
        ground = flight.simulation.tables.ground
        tasks = (task_for(goal.demand, flight.course, ground) for goal in self._challenge.goals)
        self._props = [prop_for(task, ground) for task in tasks]
        self._foes = flight.course.foes()

    def describe(self) -> None:
        super().describe()
        picture, judge = self._lesson.picture, self._lesson.attempt.judge
        # In a flight that is over, all of them are shown, for its replay.
        first = 0 if judge.result else len(judge.done)
        stop = len(self._props) if judge.result else min(first + _GOALS_AHEAD, len(judge.goals))
        ahead = [self._props[index % len(self._props)] for index in range(first, stop)]
        picture.course_marks = tuple(filter(None, dict.fromkeys(ahead)))
        picture.next_mark = None if judge.result else ahead[0]
        picture.markers = tuple(self._markers())
        is_aloft = isinstance(judge.task, Threading | Rounding) and picture.markers
        picture.framed_m = picture.markers[0].place_m if is_aloft else None
        picture.objective = self._objective()

    def _waiting_sticks(self) -> Channels | None:
        sticks = super()._waiting_sticks()
        return sticks and sticks._replace(mode=sticks.mode or self._challenge.mode)

    def _objective(self) -> Objective:
        flight, challenge, judge = self._lesson, self._challenge, self._lesson.attempt.judge
        task, done, count = judge.task, len(judge.done), len(challenge.goals)
        figures = [clock(judge.flown_s)]
        if count > 1 and task:
            figures.insert(0, f"{done % count + 1} of {count}")
        if challenge.laps > 1 and task:
            figures.insert(0, f"lap {done // count + 1} of {challenge.laps}")
        if most := challenge.rules.hits_taken:
            figures.append(f"hit {judge.look.now['hits_taken']:.0f} of {most} times")
        if challenge.repeats and flight.tries:
            figures.append(f"passed {flight.passes} of {flight.tries}")
        if (best := flight.bests.standing.best) is not None:
            figures.append(f"best {challenge.worded(best)}")
        title = flight.keys.worded(_INSTRUCTOR) if flight.is_handed_over else challenge.name[:40]
        heading = title, "  ·  ".join(figures)
        if task is None:
            return Objective(*heading)
        if self._is_briefed_on_the_card:
            return Objective(*heading, challenge.description, self._own_controls())
        miss, missed_s = judge.miss
        is_fresh = judge.look.frame.time_s < missed_s + _MISS_S
        advice = _sentence(f"{miss}: come round again" if is_fresh else task.advice)
        words = flight.keys.worded(judge.goals[done].say or task.wording)
        return Objective(*heading, words, advice, task.share)

    def _markers(self) -> Iterator[Marker]:
        task, frame = self._lesson.attempt.judge.task, self._lesson.picture.frame
        if task is None or frame is None:
            return
        if place_m := task.place_m(frame):
            yield Marker(place_m, is_foe=isinstance(task, Shooting))
        for slot, other in enumerate(self._challenge.others, 1):
            if other.mode and self._lesson.simulation.outcome(slot) != "crashed":
                position_m = frame.pose(frame.layout.flown_piece(slot)).position_m
                yield Marker(position_m, is_foe=slot in self._foes)

    def _state_and_banner(self) -> tuple[str, Banner | None]:
        flight = self._lesson
        if result := flight.attempt.judge.result:
            return "failed" if result.score is None else "passed", self._result_banner(result)
        if flight.stirred_s is None:
            return "flying", self._briefing(_TO_BEGIN.partition("  ·  ")[2])
        return super()._state_and_banner()

    def _hold_banner(self, hold: Hold) -> Banner:
        return self._briefing(_TO_BEGIN) if hold is Hold.LAUNCH else super()._hold_banner(hold)

    def _briefing(self, keys: str) -> Banner:
        challenge, keys = self._challenge, self._lesson.keys.worded(keys)
        if self._is_briefed_on_the_card:
            return Banner(challenge.name, notes=(keys,))
        notes = tuple(filter(None, (self._own_controls(), keys)))
        return Banner(challenge.name, challenge.description, notes)

    @property
    def _is_briefed_on_the_card(self) -> bool:
        """Seen from the ground, an aircraft in the air is just where a tall banner would be."""
        return self._lesson.hold is Hold.LAUNCH and self._lesson.picture.view == "pilot"

    def _own_controls(self) -> str:
        *others, last = (f"the {_CONTROLS[s]}" for s in STICKS if s in self._challenge.sticks)
        if len(others) + 1 == len(STICKS):
            return ""
        return f"You have {', '.join(others)} and {last}." if others else f"You have {last}."

    def _result_banner(self, result: Result) -> Banner:
        flight, challenge = self._lesson, self._challenge
        keys = flight.keys.worded(_AFTERWARDS)
        if result.score is None:
            return Banner("Not this time", _sentence(result.reason), (keys,))
        title = "Passed" if challenge.lesson else "New best" if flight.is_best else "Finished"
        if flight.attempt.was_helped:
            title = "That is how it is done" if flight.is_handed_over else "Finished with help"
        excuse = flight.excuse and f"It doesn't count as a best, since {flight.excuse}."
        notes = tuple(filter(None, (excuse, keys)))
        return Banner(title, _sentence(challenge.worded(result.score)), notes)

    def _hint(self) -> str:
        flight = self._lesson
        return flight.controllers.problem if flight.stirred_s is None else ""
