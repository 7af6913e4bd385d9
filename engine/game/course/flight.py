"""A live flight of a lesson or a challenge: its attempts, their scores and the best one's ghost."""

from collections.abc import Sequence

from components.base.errors import InputError
from components.control.channels import Channels
from engine.game.course.coach import Coach
from engine.game.flight.flight import Flight
from engine.game.flight.ghost import Ghost
from engine.game.flight.holds import Hold
from engine.lessons.attempt import Attempt, simulation_of
from engine.lessons.bests import Bests
from engine.lessons.course import Course
from engine.lessons.judge import Result
from engine.recording.reader import Recording
from engine.sim.simulation import Stretch
from systems.input.controllers import Controllers
from systems.input.keys import Keys
from systems.render.picture import Picture

_AGAIN_S = 4.0


class CourseFlight(Flight):
    def __init__(
        self,
        course: Course,
        picture: Picture,
        keys: Keys,
        controllers: Controllers | None = None,
        seconds: float | None = None,
    ) -> None:
        self.course, self.bests = course, Bests(course.name, course.challenge)
        self.tries = self.passes = 0
        self._was_saving = False
        simulation, self._other_sticks = simulation_of(course)
        super().__init__(simulation, picture, keys, course.starts[0], None, seconds, controllers)
        self.announcer = Coach(self)
        self._best_ghost: Ghost | None = None
        self._call_up_the_ghost()

    def _begin(self, controls: Channels, past: Recording | None = None) -> None:
        if not self.course.challenge.rules.motor:
            controls = controls._replace(throttle=0.0)
        super()._begin(controls, past)
        was_helped: bool = past is not None and self.attempt.was_helped
        self.attempt: Attempt = Attempt(self.course, self.simulation, self._other_sticks, past)
        self.attempt.was_helped = was_helped  # a rewind doesn't take help back
        self.excuse = "it was rewound" if past else ""
        """Why its score won't count."""
        self.is_best, self._is_settled = False, self.attempt.judge.result is not None

    def reset(self) -> None:
        super().reset()
        self._call_up_the_ghost()

    def pause(self, why: Hold) -> None:
        """Saving a long ghost may take longer than a frame should, which is no cause to stop."""
        if not (why is Hold.STALL and self._was_saving):
            super().pause(why)

    def demonstrate(self) -> None:
        self.reset()
        self.sticks.channels = self.starting_controls
        self.hand_over()

    @property
    def is_spent(self) -> bool:
        """An instructor who flies on after the result can still be relieved."""
        is_over = self.attempt.judge.result is not None and not self.is_handed_over
        return is_over or super().is_spent

    @property
    def computer_has_throttle(self) -> bool:
        return self.is_handed_over or super().computer_has_throttle

    def run(self, sticks: Sequence[Channels]) -> Stretch:
        stretch = self.attempt.run(sticks)
        if not self._is_settled:
            if self.attempt.was_helped:
                self.excuse = "the computer flew"
            elif self.picture.speed < 1:
                self.excuse = self.excuse or "it was slowed down"
        return stretch

    def describe(self) -> None:
        """It is called once the frame's steps are recorded, as a new best's ghost needs."""
        result = self.attempt.judge.result
        self._was_saving = result is not None and not self._is_settled
        if result and self._was_saving:
            self._is_settled = True
            self._settle(result)
        is_due = result and self.simulation.time_s > result.at_s + _AGAIN_S
        if is_due and self.course.challenge.repeats and not (self.hold or self.is_handed_over):
            self.reset()
            self.hold = None if self.hold is Hold.LAUNCH else self.hold
        super().describe()

    def _settle(self, result: Result) -> None:
        """A lesson is passed at any speed, but only by the pupil."""
        if self.attempt.was_helped:
            return
        self.tries += 1
        if result.score is None:
            return
        self.passes += 1
        try:
            if not self.excuse:
                flown = self.logbook.so_far()
                self.is_best = self.bests.offer(result.score, self.simulation, flown)
            elif self.course.challenge.lesson:
                self.bests.note_pass()
        except InputError as error:
            self.complain(f"The score was not saved. {error}")

    def _call_up_the_ghost(self) -> None:
        """A beginner has enough to watch without one."""
        path = None if self.course.challenge.lesson else self.bests.ghost_path
        if path and (self._best_ghost is None or self._best_ghost.recording.path != path):
            try:
                self._best_ghost = Ghost(Recording.open(path), is_alone=True)
            except InputError as error:
                self.complain(f"Your best flight can't be shown. {error}")
        self.ghost = self._best_ghost
