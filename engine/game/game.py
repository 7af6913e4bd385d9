"""A session: one flight at a time, and the screens that take turns with it."""

from contextlib import ExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING

from aircraft.bundle import Bundle
from aircraft.dolly import ready_for
from components.base.errors import CannotFlyError, InputError, complain
from components.flight.start import Start
from engine.game.flight.components import FirstFlight, Moment, UnderWay
from engine.game.flight.ghost import Ghost
from engine.game.flight.reloading import WatchedFile
from engine.game.flight.screen import Flight, course_flight, free_flight
from engine.game.hangar.availability import check_installed
from engine.game.match.plan import Plan
from engine.game.menu.screen import MenuScreen
from engine.game.replay.clipping import Clipper
from engine.game.replay.screen import Replay
from engine.game.shell.assets import Assets
from engine.game.shell.flight_setup import FlightSetup
from engine.game.shell.loop import Loop
from engine.game.shell.worlds import recorded_world
from engine.lessons.course import Course
from engine.net.protocol.join_code import JoinCode
from engine.recording.reader import Recording
from engine.recording.resimulation.resume import seek, simulation_for
from engine.sim.simulation import Simulation
from engine.sim.world import World
from systems.input.pilot_input import PilotInput
from systems.render.menu.state import Menu
from systems.render.picture import Picture

if TYPE_CHECKING:
    from engine.game.hangar.screen import Hangar
    from engine.net.client.recorder import ClientRecorder

_LEAD_IN_S = 1.0  # a replay skips the wait on the ground, but for this much


class Game:
    """To the menu's pages it is a `Playing`. With `seconds`, its flight is timed.

    With `moment` it begins by taking a recording over, or raises `InputError` if it can't.
    """

    def __init__(
        self,
        loop: Loop,
        assets: Assets,
        record: Path | None = None,
        seconds: float | None = None,
        moment: Moment | None = None,
    ) -> None:
        self.loop, self.settings, self.window = loop, loop.settings, loop.window
        self.assets, self.menu, self.problem = assets, Menu(), ""
        self.preview: dict[str, str] = {}
        self.ghost: Ghost | None = None
        self.menu_screen: MenuScreen | None = None
        self.to_watch: Recording | None = None
        self.hangar: Hangar | None = None
        """While it is open it takes the menu's place, so a flight comes back to it."""
        self.edited = ""
        """The aircraft that the hangar was asked to open, until it is left."""
        self.plan: Plan | None = None
        """A match to go to from the menu."""
        self.last_code: JoinCode | None = None
        self.match_recorder: ClientRecorder | None = None
        """The last match's."""
        self._course: FlightSetup | None = None
        self._own_view = self.settings.now.views.view
        self._seconds = seconds
        self._flown: FlightSetup | None = None
        if moment:
            self._fly(_simulation_at(moment), moment, record)
            self._flown = self.setup()
        else:
            self._begin(self.setup(), record)

    # What the pages and the hangar ask for.

    def setup(self) -> FlightSetup:
        choices = self.settings.now.flight
        return self._course or self.assets.setup(choices.model_copy(update=self.preview))

    def chosen_world(self) -> World:
        if self.menu_screen is None:
            return self.flight.world
        self.menu_screen.settle()
        return self.menu_screen.backdrop.world

    @property
    def is_flying_the_choices(self) -> bool:
        return self.setup() == self._flown

    def start_again(self) -> None:
        """From the menu, which it closes. A flight that was taken over gives way to the choices."""
        if self.flight.get(Moment):
            self._flown = None
        else:
            self.flight.reset()
        self.menu.close()

    def fly_beside(self, recording: Recording | None) -> None:
        """Choosing a ghost also chooses its field, if the player has that."""
        self.ghost = Ghost(recording) if recording else None
        self.flight.set_ghost(self.ghost)
        if recording and (field := self.assets.field_called(recording.field.name)):
            self.settings.change("flight.field", field)

    def enter_course(self, course: Course | None) -> None:
        """A lesson or a challenge stands in for the choices, and the view, until it is left."""
        if self._course is None:
            self._own_view = self.settings.now.views.view
        self._course = FlightSetup.of(course) if course else None
        self.settings.override("views.view", (course and course.challenge.view) or self._own_view)
        if course and self.flight.get(Course) == course:
            self.flight.reset()

    def enter_hangar(self) -> None:
        try:
            self.edit()
            self._step_out_of_menu()
        except InputError as error:
            self.problem, self.edited = str(error), ""

    def edit(self, aircraft: str = "") -> None:
        """Opens the hangar on the chosen aircraft, unless another is named."""
        self.edited = aircraft or self.settings.now.flight.aircraft
        check_installed()
        from engine.game.hangar.screen import Hangar  # only now is ImGui loaded

        self.hangar = Hangar(self.loop, self, self.edited)

    def watch(self, recording: Recording) -> None:
        """From the menu, which it comes back to unless the player takes the flight over."""
        self.to_watch = recording
        self._step_out_of_menu()

    def attend(self, plan: Plan) -> None:
        self.plan, self.last_code = plan, plan.code or self.last_code
        self.menu.close()

    def _step_out_of_menu(self) -> None:
        """Ends the menu's turn, for a screen that comes back to it."""
        if self.menu_screen:
            self.menu_screen.requests.wants_switch = True

    # The screens' turns.

    def play(self, from_the_menu: bool = False) -> None:
        """Until the player quits, or the time is up."""
        if (from_the_menu or self.hangar or self.plan) and not self._show_menu():
            return
        while self.loop.run(self.flight):
            if self.reload():
                continue
            is_back = self.flight.requests.wants_menu or self._watch_replay()
            if not is_back or (self.flight.requests.wants_menu and not self._show_menu()):
                return
            self.loop.keys.take_focus_loss()  # the flight is paused already, or has not begun

    def close(self) -> None:
        """Each part is closed, even if another fails to."""
        with ExitStack() as stack:
            stack.callback(self._remember)
            stack.callback(self.menu.close)
            if self.hangar:
                stack.callback(self.hangar.close)
            self.flight.close()

    def open_menu(self) -> MenuScreen:
        from engine.game.menu.pages.main import main_page  # not at the start, which it would slow

        self._remember()
        if self.flight.is_under_way:
            self._interrupt()
        self.assets.forget_failures()
        screen = self._new_menu_screen()
        self.menu.open(main_page(self))
        return screen

    def _new_menu_screen(self) -> MenuScreen:
        self.menu_screen = MenuScreen(self.loop, self, self.drawing)
        return self.menu_screen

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
                screen = self._new_menu_screen()
        self.menu.close()
        return False

    def _run_menu(self, screen: MenuScreen) -> bool:
        """And the hangar or a match, in turn. Returns whether the player only switched away."""
        while True:
            if plan := self.plan:
                from engine.game.menu.pages.multiplayer import multiplayer_page

                self.plan = None
                self.menu.close()
                if not self._run_match(plan):
                    return False
                screen = self.open_menu()
                self.menu.open(multiplayer_page(self))
            if self.hangar:
                is_back = self.hangar.visit()
                if self.hangar.requests.wants_to_fly or not is_back:
                    return is_back
                self.hangar.close()
                self.hangar, self.edited = None, ""
                screen = self._new_menu_screen()
            is_back = self.loop.run(screen)
            if not (is_back and (self.hangar or self.plan)):
                return is_back

    def _run_match(self, plan: Plan) -> bool:
        """Returns whether to go back to the menu, which says why it ended."""
        from engine.game.match.screen import MatchScreen  # only now is the network loaded
        from engine.game.match.session import MatchSession

        with closing(MatchSession(plan, self.setup(), self.settings.now.together)) as session:
            screen = MatchScreen(self.loop, session)
            try:
                is_back, ending = self.loop.run(screen), session.ending
            finally:
                screen.world.abandon()
                if session.client:
                    self.match_recorder = session.recorder
        recorder = session.recorder
        if ending and plan.seconds is not None and not recorder:
            raise InputError(ending)
        saved = " Your recording is on the Flights page." if recorder and recorder.has_begun else ""
        self.problem = ending and ending + saved * (plan.record is None)
        if ending:
            complain(ending)
        return is_back and plan.seconds is None

    def _watch_replay(self) -> bool:
        """Of the flight so far. Returns whether the player went back to it, or on to the menu."""
        try:
            recording = self.flight.recorder.so_far()
        except InputError as error:
            self.flight.complain(f"There is no replay. {error}")
            return True
        self._interrupt()
        live, keys = self.flight.picture, self.loop.keys
        picture = Picture(live.name, live.view, overspeed_m_s=live.overspeed_m_s)
        picture.course_marks, picture.sighted_m = live.course_marks, live.sighted_m
        replay = Replay(World(), picture, keys, recording)
        picture.legend = ((keys.worded("{REPLAY}"), "back to the flight"), *picture.legend)
        picture.notice = replay[Clipper].problem  # and not that the unfinished file is cut short
        under_way = self.flight.get(UnderWay)
        replay.playhead.seek((under_way.since_s if under_way else 0.0) - _LEAD_IN_S)
        replay.draw_with(self.drawing)
        is_back = self._run_replay(replay)
        self.flight.requests.wants_menu = replay.requests.wants_menu
        return is_back

    def _watch_another(self, recording: Recording) -> bool:
        """Returns whether the player took it over."""
        world = recorded_world(recording.header)
        replay = Replay(world, self._picture_of(recording.bundles[0]), self.loop.keys, recording)
        replay.draw_with(self.loop.drawing(world))
        return self._run_replay(replay) and replay.requests.wants_to_fly

    def _run_replay(self, replay: Replay) -> bool:
        """Returns whether the player only switched away."""
        while (is_back := self.loop.run(replay)) and replay.requests.wants_to_fly:
            replay.picture.notice = self.take_over(Moment(replay.recording, replay.playhead.time_s))
            if not replay.picture.notice:
                break
        replay.close()
        replay.world.abandon()
        return is_back

    def _interrupt(self) -> None:
        if self.flight.picture.is_wrecked:
            self.flight[PilotInput].let_go()
        else:
            self.flight.pause()

    def _remember(self) -> None:
        if self._seconds is not None:
            return  # a timed flight is a measurement, and leaves no trace in the settings
        if self.flight.get(FirstFlight) is None:
            self.settings.change("has_flown", True)
        self.settings.change("graphics.window_pixels", self.window.windowed_pixels)
        self.settings.save()

    # From one flight to the next.

    def leave_menu(self) -> bool:
        """Begins a new flight if the choices call for one. Returns whether there is one to fly."""
        self.menu.close()
        self.menu_screen, self.problem = None, ""
        self._remember()
        setup, last = self.setup(), self.flight
        if setup == self._flown:
            last.check_throttle()
            return True
        last.close()
        try:
            self._begin(setup, last.recorder.chosen)
            last.world.abandon()
        except (CannotFlyError, InputError) as error:
            self.problem = f"{error} Choose another start or aircraft."
            last.reset()
            if setup.course:
                self.problem = f"{setup.course.challenge.name} can't be flown. {error}"
                self.enter_course(None)
        return not self.problem

    def reload(self) -> bool:
        """Begins again if the aircraft's file has changed, and returns whether it had."""
        file = self.flight.get(WatchedFile)
        if not (file and file.has_changed):
            return False
        file.has_changed = False
        has_begun = self.leave_menu()
        self.flight.complain("Reloaded from its file." if has_begun else self.problem)
        self.problem = ""
        return True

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
            self.enter_course(None)
        self._fly(simulation, moment, None)
        self._flown = self.setup()
        last.world.abandon()
        return ""

    def _begin(self, setup: FlightSetup, record: Path | None) -> None:
        if setup.course:
            picture = self._picture_of(setup.bundle)
            self._show(course_flight(setup.course, picture, self.loop.controllers, self._seconds))
        else:
            bundle = ready_for(setup.start, setup.bundle)
            simulation = Simulation(
                [bundle], setup.field, setup.field.wind, setup.seed, has_damage=setup.has_damage
            )
            self._fly(simulation, setup.start, record)
        self._flown = setup

    def _fly(self, simulation: Simulation, start: Start | Moment, record: Path | None) -> None:
        simulation.tune()  # now, and not in the middle of a panic
        picture, controllers = self._picture_of(simulation.bundles[0]), self.loop.controllers
        flight = free_flight(simulation, picture, controllers, start, record, self._seconds)
        if self._seconds is None:
            flight.add(WatchedFile(self.assets, self.settings, self.setup().bundle))
        flight.set_ghost(self.ghost)
        self._show(flight)

    def _show(self, flight: Flight) -> None:
        self.flight, self.drawing = flight, self.loop.drawing(flight.world)
        if not self.settings.now.has_flown:
            flight.add(FirstFlight())
        flight.draw_with(self.drawing)

    def _picture_of(self, bundle: Bundle) -> Picture:
        return Picture(bundle.name, self.settings.now.views.view)


def _simulation_at(moment: Moment) -> Simulation:
    simulation = simulation_for(moment.recording)
    seek(simulation, moment.recording, moment.step)
    return simulation
