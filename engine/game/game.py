"""A sitting: one flight at a time, its replay, and the menu that changes what is flown."""

from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from aircraft.dolly import ready_for
from components.base.errors import CannotFlyError, InputError
from components.flight.start import Start
from engine.game.course.flight import CourseFlight
from engine.game.flight.flight import Flight
from engine.game.flight.ghost import Ghost
from engine.game.flight.holds import Hold
from engine.game.flight.processors import schedule_flight
from engine.game.flight.rewind import Moment
from engine.game.hangar.availability import open_hangar
from engine.game.menu.screen import MenuScreen
from engine.game.reloading import Reloader
from engine.game.replay.replay import Replay
from engine.game.shell.flight_setup import FlightSetup, Library
from engine.game.shell.loop import Loop
from engine.game.shell.schedule import Schedule
from engine.game.shell.screen import recorded_world
from engine.lessons.course import Course
from engine.recording.reader import Recording
from engine.recording.resimulation.resume import seek, simulation_for
from engine.sim.simulation import Simulation
from engine.sim.world import World
from systems.render.menu.state import Menu
from systems.render.picture import Picture

if TYPE_CHECKING:
    from engine.game.hangar.screen import Hangar
    from engine.game.match.session import Plan
    from engine.net.client.recorder import ClientRecorder
    from engine.net.protocol.join_code import JoinCode

_LEAD_IN_S = 1.0  # a replay skips the wait on the ground, but for this much


def _simulation_at(moment: Moment) -> Simulation:
    simulation = simulation_for(moment.recording)
    seek(simulation, moment.recording, moment.step)
    return simulation


class Game:
    """The menu's pages read and change it. With `seconds`, its flight is timed.

    With `moment` it begins by taking a recording over, or raises `InputError` if it can't.
    """

    def __init__(
        self,
        loop: Loop,
        library: Library,
        record: Path | None = None,
        seconds: float | None = None,
        moment: Moment | None = None,
    ) -> None:
        self.loop, self.settings, self.library = loop, loop.settings, library
        self.menu = Menu()
        self.menu_screen: MenuScreen | None = None
        self.problem = ""
        """Why the last thing that the player asked for could not be done."""
        self.preview: dict[str, str] = {}
        """Choices that are shown behind the menu, though they are not yet made."""
        self.to_watch: Recording | None = None
        self.hangar: Hangar | None = None
        """While it is open it takes the menu's place, so a flight comes back to it."""
        self.edited = ""
        """The aircraft that the hangar was asked to open, until it is left."""
        self.plan: Plan | None = None
        """A match to go to from the menu."""
        self.last_code: JoinCode | None = None
        self.match_recorder: ClientRecorder | None = None
        """The player's recording of the last match."""
        self._ghost: Ghost | None = None
        self._course: FlightSetup | None = None
        self._own_view = self.settings.now.views.view
        self._seconds = seconds
        self._flown: FlightSetup | None = None
        if moment:
            self._fly(_simulation_at(moment), moment, record)
            self._flown = self.setup()
        else:
            self._begin(self.setup(), record)

    def setup(self) -> FlightSetup:
        """What the present choices come to."""
        choices = self.settings.now.flight
        return self._course or self.library.setup(choices.model_copy(update=self.preview))

    def enter(self, course: Course | None) -> None:
        """A lesson or a challenge stands in for the choices, and the view, until it is left."""
        if self._course is None:
            self._own_view = self.settings.now.views.view
        self._course = FlightSetup.of(course) if course else None
        self.settings.override("views.view", (course and course.challenge.view) or self._own_view)
        if isinstance(self.flight, CourseFlight) and self.flight.course == course:
            self.flight.reset()

    def is_flying(self, setup: FlightSetup) -> bool:
        return setup == self._flown

    def start_again(self) -> None:
        """From the menu, which it closes. A flight that was taken over gives way to the choices."""
        if self.flight.is_taken_over:
            self._flown = None
        else:
            self.flight.reset()
        self.menu.close()

    def chosen_world(self) -> World:
        """The chosen field and aircraft, as they are behind the menu."""
        if self.menu_screen is None:
            return self.flight.world
        self.menu_screen.settle()
        return self.menu_screen.backdrop.world

    def watch(self, recording: Recording) -> None:
        """From the menu, which it comes back to unless the player takes the flight over."""
        self.to_watch = recording

    def edit(self, aircraft: str = "") -> None:
        """Opens the hangar on the chosen aircraft, unless another is named."""
        self.edited = aircraft or self.settings.now.flight.aircraft
        self.hangar = open_hangar(self, self.edited)

    def enter_hangar(self) -> None:
        try:
            self.edit()
        except InputError as error:
            self.problem, self.edited = str(error), ""

    @property
    def ghost(self) -> Recording | None:
        """Choosing one also chooses its field, if the player has that."""
        return self._ghost.recording if self._ghost else None

    @ghost.setter
    def ghost(self, recording: Recording | None) -> None:
        self._ghost = self.flight.ghost = Ghost(recording) if recording else None
        if recording and (field := self.library.field_called(recording.field.name)):
            self.settings.change("flight.field", field)

    def quit(self) -> None:
        self.loop.window.close()

    def close(self) -> None:
        """Each part is closed, even if another fails to."""
        with ExitStack() as stack:
            stack.callback(self._remember)
            stack.callback(self.menu.close)
            if self.hangar:
                stack.callback(self.hangar.close)
            self.flight.close()

    def play(self, from_the_menu: bool = False) -> None:
        """Until the player quits, or the time is up."""
        if (from_the_menu or self.hangar or self.plan) and not self._show_menu():
            return
        while self.loop.run(self.flight):
            if self.reloader.reload():
                continue
            is_back = self.flight.wants_menu or self._watch_replay()
            if not is_back or (self.flight.wants_menu and not self._show_menu()):
                return
            self.loop.keys.take_focus_loss()  # the flight is paused already, or has not begun

    def draw_flight(self) -> Schedule:
        self.loop.renderer.watch(self.flight.world)
        return self.drawing

    def open_menu(self) -> MenuScreen:
        from engine.game.menu.pages.main import main_page  # not at the start, which it would slow

        self._remember()
        if self.flight.stirred_s is not None:
            self._interrupt()
        self.library.forget_failures()
        self.menu_screen = MenuScreen(self)
        self.menu.open(main_page(self))
        return self.menu_screen

    def leave_menu(self) -> bool:
        """Begins a new flight if the choices call for one. Returns whether there is one to fly."""
        self.menu.close()
        self.menu_screen, self.problem = None, ""
        self._remember()
        setup = self.setup()
        if self.is_flying(setup):
            self.flight.check_throttle()
            self.draw_flight()
            return True
        last = self.flight
        last.close()
        try:
            self._begin(setup, last.logbook.chosen)
            last.world.abandon()
        except (CannotFlyError, InputError) as error:
            self.problem = f"{error} Choose another start or aircraft."
            last.reset()
            if setup.course:
                self.problem = f"{setup.course.challenge.name} can't be flown. {error}"
                self.enter(None)
        return not self.problem

    def _begin(self, setup: FlightSetup, record: Path | None) -> None:
        if setup.course:
            picture = Picture(setup.bundle.name, self.settings.now.views.view)
            keys, controllers = self.loop.keys, self.loop.controllers
            self._show(CourseFlight(setup.course, picture, keys, controllers, self._seconds))
            self._flown = setup
            return
        bundle = ready_for(setup.start, setup.bundle)
        simulation = Simulation(
            [bundle], setup.field, setup.field.wind, setup.seed, has_damage=setup.has_damage
        )
        self._fly(simulation, setup.start, record)
        self._flown = setup

    def take_over(self, moment: Moment) -> str:
        """The flight then counts as that of the present choices. Returns why it can't be done."""
        if moment.recording.header.pilots:
            return "A match can be watched, but not taken over."
        last = self.flight
        try:
            simulation = _simulation_at(moment)
        except InputError as error:
            return str(error)
        self._remember()
        last.close()
        if self._course:
            self.enter(None)
        self._fly(simulation, moment, None)
        self._flown = self.setup()
        last.world.abandon()
        return ""

    def _fly(self, simulation: Simulation, start: Start | Moment, record: Path | None) -> None:
        simulation.tune()  # now, and not in the middle of a panic
        picture = Picture(simulation.bundles[0].name, self.settings.now.views.view)
        flight = Flight(
            simulation,
            picture,
            self.loop.keys,
            start,
            record,
            self._seconds,
            self.loop.controllers,
        )
        self.reloader = Reloader(self, self.setup().bundle)
        flight.after_frame = self.reloader.look if self._seconds is None else None
        flight.ghost = self._ghost
        self._show(flight)

    def _show(self, flight: Flight) -> None:
        self.flight, self.drawing = flight, self.loop.drawing(flight.world)
        flight.is_first = not self.settings.now.has_flown
        schedule_flight(flight, self.drawing)

    def _remember(self) -> None:
        if self._seconds is not None:
            return  # a timed flight is a measurement, and leaves no trace in the settings
        settings, window = self.settings, self.loop.window
        if not self.flight.is_first:
            settings.change("has_flown", True)
        settings.change("graphics.window_pixels", window.windowed_pixels)
        settings.save()

    def _interrupt(self) -> None:
        if self.flight.picture.is_wrecked:
            self.flight.sticks.let_go()
        else:
            self.flight.pause(Hold.PLAYER)

    def _show_menu(self) -> bool:
        """Returns whether the player went back to flying."""
        screen = self.open_menu()
        while self._run_menu(screen):
            recording, self.to_watch = self.to_watch, None
            if recording is None and self.leave_menu():
                return True
            if recording is None:
                screen = self.open_menu()
            elif self._watch_another(recording):
                self.menu.close()
                self.menu_screen = None
                return True
            else:
                screen = self.menu_screen = MenuScreen(self)
        self.menu.close()
        return False

    def _run_menu(self, screen: MenuScreen) -> bool:
        """And the hangar or a match, in turn. Returns whether the player only switched away."""
        while True:
            if plan := self.plan:
                from engine.game.match.session import attend
                from engine.game.menu.pages.multiplayer import together_page

                self.plan = None
                self.menu.close()
                if not attend(self, plan):
                    return False
                screen = self.open_menu()
                self.menu.open(together_page(self))
            if self.hangar:
                is_back = self.hangar.visit()
                if self.hangar.wants_to_fly or not is_back:
                    return is_back
                self.hangar.close()
                self.hangar, self.edited = None, ""
                screen = self.menu_screen = MenuScreen(self)
            is_back = self.loop.run(screen)
            if not (is_back and (self.hangar or self.plan)):
                return is_back

    def _watch_another(self, recording: Recording) -> bool:
        """Returns whether the player took it over."""
        world = recorded_world(recording.header)
        picture = Picture(recording.bundles[0].name, self.settings.now.views.view)
        replay = Replay(world, picture, self.loop.keys, recording)
        replay.schedule(self.loop.drawing(world))
        return self._run_replay(replay, recording) and replay.wants_to_fly

    def _run_replay(self, replay: Replay, recording: Recording) -> bool:
        """Returns whether the player only switched away."""
        while (is_back := self.loop.run(replay)) and replay.wants_to_fly:
            replay.picture.notice = self.take_over(Moment(recording, replay.time_s))
            if not replay.picture.notice:
                break
        replay.close()
        replay.world.abandon()
        return is_back

    def _watch_replay(self) -> bool:
        """Returns whether the player went back to the flight, or on to the menu."""
        flight = self.flight
        try:
            recording = flight.logbook.so_far()
        except InputError as error:
            flight.complain(f"There is no replay. {error}")
            return True
        self._interrupt()
        live = flight.picture
        picture = Picture(live.name, live.view, overspeed_m_s=live.overspeed_m_s)
        picture.course_marks, picture.sighted_m = live.course_marks, live.sighted_m
        replay = Replay(World(), picture, self.loop.keys, recording)
        picture.legend = (
            (self.loop.keys.worded("{REPLAY}"), "back to the flight"),
            *picture.legend,
        )
        picture.notice = replay.clipper.problem  # and not that the unfinished file is cut short
        replay.seek((flight.stirred_s or 0.0) - _LEAD_IN_S)
        replay.schedule(self.drawing)
        is_back = self._run_replay(replay, recording)
        self.flight.wants_menu = replay.wants_menu
        return is_back
