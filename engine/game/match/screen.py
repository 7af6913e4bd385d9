"""The screen of a match. Its time never stops, not even for its menu."""

import time
from bisect import insort
from typing import TYPE_CHECKING

import esper

from components.control.channels import HANDS_OFF
from components.flight.event import Event
from engine.game.hud.gunsight import sighted_m
from engine.game.hud.legend import legend_for
from engine.game.hud.verdicts import verdict_banner
from engine.game.menu.pages.multiplayer import match_page
from engine.game.shell.screen import Screen, still_world
from engine.net.client.client import Client
from engine.recording.format import Header, is_away
from systems.input.actions import Action
from systems.input.keys import PART_LEGENDS
from systems.input.pilot_input import LOW_THROTTLE, PilotInput
from systems.render.menu.state import Menu
from systems.render.picture import Banner, Picture, Standing
from systems.stepping.step import STEP_S

if TYPE_CHECKING:
    from engine.game.match.session import MatchSession

_NOT_IN_A_MATCH = ("pause, slow down", "replay, rewind")
_KEPT_EVENTS = 1000
_NEWS_S = 4.0
_NEWS = {"join": "{} has joined.", "leave": "{} has left.", "crash": "{} is down."}
_FATES = {"crash": True, "fault": True, "takeoff": False, "launch": False}


class MatchScreen(Screen):
    """It gets a new world whenever the roster grows."""

    def __init__(self, session: "MatchSession") -> None:
        setup, self._loop = session.setup, session.game.loop
        world = still_world([setup.bundle], setup.field, seed=setup.seed)
        super().__init__(world, Picture(setup.bundle.name, "pilot", "joining"))
        self.session, self.menu = session, Menu()
        rows = dict.fromkeys((PART_LEGENDS["gun"], *legend_for(setup.bundle)))
        legend = tuple(row for row in rows if row[1] not in _NOT_IN_A_MATCH)
        self.picture.legend = self._loop.keys.legend(legend)
        self._header: Header | None = None
        self._events: list[Event] = []
        self._verdicts: list[Event] = []
        self._life, self._flown_s, self._flying_s = 0, 0.0, 0.0
        self._news, self._news_s = "", 0.0
        self._wants_launch = session.plan.seconds is not None
        self._pilot_input = PilotInput(STEP_S, HANDS_OFF, self._loop.controllers, setup.bundle.name)
        self._draw()

    def launch(self) -> None:
        self._wants_launch = True

    def leave(self) -> None:
        self.wants_switch = True

    def process(self, elapsed_s: float) -> None:
        session, self.picture.speed = self.session, 1.0  # whatever slow motion is set to
        session.connect()
        self._heed_player(elapsed_s)
        if client := session.client:
            events = client.listen()
            if client.header and client.header is not self._header:
                self._enrol(client.header, client.slot)
            self._fly(client, elapsed_s)
            self._note(events, client)
        self._describe(client, elapsed_s)
        self.wants_switch |= bool(session.ending)
        super().process(elapsed_s)

    def obey(self, action: Action) -> None:
        client = self.session.client
        is_waiting = self.picture.is_wrecked or not (client and client.life)
        if action is Action.MENU:
            self._pilot_input.let_go()
            self.menu.open(match_page(self))
        elif action is Action.RESET or (action is Action.PAUSE and is_waiting):
            self.launch()
        elif action in (Action.PAUSE, Action.REPLAY, Action.REWIND, Action.SLOW):
            self._say("A match can't be paused. Its replay will be on the Flights page.")
        else:
            super().obey(action)
            self._pilot_input.press(action)

    def _heed_player(self, elapsed_s: float) -> None:
        loop = self._loop
        presses = loop.keys.take_presses()
        if loop.keys.take_focus_loss():
            self._pilot_input.let_go()
        if self.menu.page:
            self.menu.size = loop.window.size
            self.menu.update(loop.menu_input, elapsed_s)
        else:
            for action in presses:
                self.obey(action)
        self.picture.menu = self.menu if self.menu.page else None

    def _draw(self) -> None:
        with self.world:
            self._loop.drawing(self.world).install()

    def _enrol(self, header: Header, slot: int) -> None:
        self._header, last = header, self.world
        self.world = still_world(header.bundles, header.field, header.wind, header.seed)
        with self.world:
            esper.create_entity(self.picture)
            self.picture.sighted_m = sighted_m(slot)
        self._draw()
        last.abandon()

    @property
    def _is_throttle_open(self) -> bool:
        """A start on the ground waits for a radio's stick to be closed."""
        hands = self._pilot_input
        is_open = hands.has_throttle_stick and hands.channels.throttle > LOW_THROTTLE
        return is_open and self.session.setup.start.mode == "ground"

    def _fly(self, client: Client, elapsed_s: float) -> None:
        if self._wants_launch and client.header and not self._is_throttle_open:
            self._wants_launch = False
            client.launch()
        if client.life != self._life:
            bundle, controllers = self.session.setup.bundle, self._loop.controllers
            controls, self._life, self._flown_s = client.starting_controls, client.life, 0.0
            self._pilot_input = PilotInput(
                STEP_S, controls, controllers, bundle.name, bundle.response
            )
        held = () if self.menu.page else self._loop.keys.held
        client.fly(time.monotonic(), lambda: self._pilot_input.step(held))
        if client.is_flying:
            self._flown_s += elapsed_s * (not self.picture.is_wrecked)
            self._flying_s += elapsed_s
            seconds = self.session.plan.seconds
            self.is_over |= seconds is not None and self._flying_s >= seconds

    def _note(self, events: list[Event], client: Client) -> None:
        """Each is shown when its aircraft is seen to get there, or now if that is past."""
        now_s = client.pacing.flown_step * STEP_S
        for event in events:
            is_own = event.slot == client.slot
            at_s = max(event.at_s + client.pacing.lag_steps * STEP_S * (not is_own), now_s)
            shown = event.model_copy(update={"at_s": at_s})
            insort(self._events, shown, key=lambda each: each.at_s)
            if is_own and event.kind in _FATES:
                self.picture.is_wrecked, self._verdicts = _FATES[event.kind], []
            elif is_own and event.verdict:
                self._verdicts = [shown]
            elif client.header and not is_own and event.kind in _NEWS:
                self._say(_NEWS[event.kind].format(client.header.pilots[event.slot]))
        del self._events[:-_KEPT_EVENTS]

    def _say(self, news: str) -> None:
        self._news, self._news_s = news, _NEWS_S

    def _describe(self, client: Client | None, elapsed_s: float) -> None:
        picture, worded = self.picture, self._loop.keys.worded
        self._news_s -= elapsed_s
        if not (client and client.header):
            title = "Joining" if client else "Starting the host"
            picture.banner = Banner(title, notes=(worded("{MENU} to give up"),))
            return
        frame, picture.events = client.frame, self._events
        picture.pilots, picture.own_slot = client.header.pilots, client.slot
        picture.standings = tuple(Standing(**dict(score)) for score in client.scores)
        # Until the pilot has launched, the camera follows whoever has.
        slots = (client.slot, *range(len(picture.pilots))) if frame else ()
        followed = next((slot for slot in slots if frame and not is_away(frame, slot)), None)
        picture.frame, picture.slot = None if followed is None else frame, followed or 0
        is_own = followed in (None, client.slot)
        picture.name = self.session.setup.bundle.name if is_own else picture.pilots[picture.slot]
        picture.flown_s = self._flown_s
        picture.state, picture.banner = self._state(client)
        is_waiting = self._wants_launch and self._is_throttle_open
        picture.sticks = self._pilot_input.channels if is_waiting else None
        picture.state = "match menu" if picture.menu else picture.state
        problem = client.recorder and client.recorder.problem
        picture.notice = (
            "The host is not answering…" * client.is_quiet(time.monotonic())
            or self._pilot_input.loss
            or self._news * (self._news_s > 0)
            or self._pilot_input.notice
            or (f"Not recording. {problem}" if problem else "")
        )

    def _state(self, client: Client) -> tuple[str, Banner | None]:
        worded, host = self._loop.keys.worded, self.session.host
        if self._wants_launch and self._is_throttle_open:
            return "close the throttle", Banner("Close the throttle", "Pull its stick back.")
        if not client.life:
            notes: tuple[str, ...] = (worded("{MENU} shows the join code"),) if host else ()
            if self.picture.frame and self.picture.slot != client.slot:
                notes = (f"Until then you are watching {self.picture.name}", *notes)
            return "ready", Banner("Ready", worded("Press {PAUSE} to launch."), notes)
        now_s, is_wrecked = client.pacing.flown_step * STEP_S, self.picture.is_wrecked
        banner = verdict_banner(self._verdicts, now_s, is_wrecked, client.slot)
        if is_wrecked and banner:
            again = worded("{RESET} for a new aircraft")
            return "crashed", banner._replace(notes=(*banner.notes, again))
        return "flying together", banner
