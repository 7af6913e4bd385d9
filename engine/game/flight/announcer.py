"""What a live flight tells the player: its banners, notices and hints. It needs no display."""

from typing import TYPE_CHECKING

from components.control.channels import Channels
from engine.game.flight.holds import Hold
from engine.game.flight.rewind import countdown_banner
from engine.game.hud.gunsight import sighted_m
from engine.game.hud.legend import legend_for
from engine.game.hud.verdicts import verdict_banner
from systems.render.picture import Banner
from systems.stepping.step import STEP_S

if TYPE_CHECKING:
    from engine.game.flight.flight import Flight

_COMPLAINT_S = 20.0
_OPEN = 0.95
_RESUME = "Press {PAUSE} to fly on."
_AFTER_A_CRASH = "{RESET} to fly again  ·  {REWIND} to rewind  ·  {REPLAY} to watch the replay"
_WITHOUT_IT = "{RESET} to start again without it  ·  {MENU} to choose another"
_HANDED_OVER = "The computer pilot has it. Press {COMPUTER} to take it back."
_ONCE_ALOFT = "The computer pilot takes over once it is in the air. Press {COMPUTER} to keep it."
_NO_MOTOR = "It has no motor to take off with. Press {MENU}, and choose another start."
_BANNERS = {
    Hold.LAUNCH: Banner("Ready", "Press {PAUSE} to launch."),
    Hold.THROTTLE: Banner("Close the throttle", "Press {THROTTLE_CUT}, or hold {THROTTLE_DOWN}."),
    Hold.PLAYER: Banner("Paused", _RESUME),
    Hold.FOCUS: Banner("Paused", f"The window lost the focus. {_RESUME}"),
    Hold.STALL: Banner("Paused", f"The computer fell behind. {_RESUME}"),
    Hold.LOST: Banner("Controller lost", notes=(_WITHOUT_IT,)),
    Hold.CONTROLLER: Banner("Paused", notes=(_RESUME,)),
}


class Announcer:
    def __init__(self, flight: "Flight") -> None:
        self._flight, slot = flight, flight.picture.slot
        bundle = flight.simulation.bundles[slot]
        self._legend = legend_for(bundle)
        self._has_thrust = any(entity.propeller or entity.turbofan for entity in bundle.entities)
        self._complaint = ("", 0.0)
        with flight.world:
            flight.picture.sighted_m = sighted_m(slot)

    def complain(self, text: str) -> None:
        self._complaint = (text, self._flight.simulation.time_s + _COMPLAINT_S)

    def describe(self) -> None:
        """Writes it all into the flight's picture."""
        flight, picture = self._flight, self._flight.picture
        picture.legend = flight.keys.legend(self._legend)
        picture.state, picture.banner = self._state_and_banner()
        if flight.hold:
            picture.state, picture.banner = flight.hold.value, self._hold_banner(flight.hold)
        picture.notice = self._notice()
        if flight.stirred_s is None:
            picture.flown_s = 0.0
        elif not picture.is_wrecked:  # the timer stops with a crash
            picture.flown_s = flight.simulation.time_s - flight.stirred_s
        picture.sticks = self._waiting_sticks()

    def _waiting_sticks(self) -> Channels | None:
        """While it waits, the gauges show the sticks that it will go on with, as its banners do."""
        flight = self._flight
        if flight.hold is Hold.COUNTDOWN:
            return flight.old_sticks
        if flight.hold in (None, Hold.REWIND) or flight.computer_has_throttle:
            return None
        return flight.sticks.channels

    def _state_and_banner(self) -> tuple[str, Banner | None]:
        flight, picture = self._flight, self._flight.picture
        now_s = flight.simulation.time_s + STEP_S
        verdict = verdict_banner(flight.events, now_s, picture.is_wrecked, picture.slot)
        if picture.is_wrecked and verdict:
            notes = (*verdict.notes, flight.keys.worded(_AFTER_A_CRASH))
            return "crashed", verdict._replace(notes=notes)
        return "flying", verdict

    def _hold_banner(self, hold: Hold) -> Banner:
        flight = self._flight
        if flight.rewind:
            return Banner("Rewinding", f"{flight.rewind.gone_back_s:.1f} s")
        title, detail, notes = _BANNERS.get(hold) or countdown_banner(
            flight.countdown_s, flight.old_sticks
        )
        detail = flight.keys.worded(detail) or flight.controller_news
        if hold is Hold.THROTTLE and flight.sticks.has_throttle_stick:
            detail = "Pull its stick all the way back."
        if flight.picture.is_wrecked and hold in (Hold.PLAYER, Hold.FOCUS):
            notes = (_AFTER_A_CRASH,)
        return Banner(title, detail, tuple(map(flight.keys.worded, notes)))

    def _notice(self) -> str:
        flight, (complaint, until_s) = self._flight, self._complaint
        if complaint and flight.simulation.time_s < until_s:
            return complaint
        if problem := flight.logbook.problem:
            return f"Not recording. {problem}"
        # What the pilot's own sticks do is of no account while the computer flies.
        return ("" if flight.computer_has_throttle else flight.sticks.notice) or self._hint()

    def _hint(self) -> str:
        flight, controllers = self._flight, self._flight.controllers
        is_waiting = flight.stirred_s is None
        if flight.is_handed_over and not flight.picture.banner:
            words = _HANDED_OVER if flight.computer_has_throttle else _ONCE_ALOFT
            return flight.keys.worded(words)
        if is_waiting and controllers.problem:
            return controllers.problem
        if flight.starts_on_ground and not (self._has_thrust or flight.picture.banner):
            return flight.keys.worded(_NO_MOTOR) if flight.simulation.time_s < _COMPLAINT_S else ""
        if pilot := controllers.pilot:
            return f"Flying with {pilot.device.name}." * (is_waiting and not pilot.problem)
        if not (flight.is_first and flight.starts_on_ground) or flight.picture.banner:
            return ""
        if flight.computer_has_throttle:
            return ""
        if flight.hovers:
            return flight.keys.worded("Hold {THROTTLE_UP} until it lifts off.")
        if flight.sticks.channels.throttle >= _OPEN:
            return flight.keys.worded("Tap {PULL} to lift off.")
        words = "Hold {THROTTLE_UP} to open the throttle, then tap {PULL} to lift off."
        return flight.keys.worded(words)
