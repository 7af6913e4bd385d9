"""Going on after an error: all that was under way is closed and dropped, and the player is told.

Nothing that the error may have left half changed is used again, and nothing begins again until
the player says so.
"""

from collections.abc import Callable
from typing import NamedTuple

from components.base.errors import CannotFlyError, InputError, InternalError, complain
from engine.game.shell.error_page import ErrorPage
from engine.game.shell.error_report import report_of, save_report
from engine.game.shell.loop import Loop
from engine.game.shell.settings import Settings
from systems.render.menu.card import Facts
from systems.render.menu.rows import Button, Row, Text

_OURS = "Propwash met an error of its own, and had to stop what it was doing."
_KEPT = "Your recordings and your hangar drafts are as they were."
_UNDRAWABLE = "The window can't be drawn, so it has closed. Updating the graphics driver may help."
_SHARE = "Please send this file, which names none of your files or folders:"
_USUAL_PARTS = ("flight", "views", "instruments")


class WayBack(NamedTuple):
    label: str
    play: Callable[[], None]


class Recovery:
    """A timed run is a measurement that nobody watches, so an error ends it."""

    def __init__(self, loop: Loop, is_timed: bool) -> None:
        self._loop, self._is_timed = loop, is_timed
        self.way_back: WayBack
        self.account: list[str] = []
        """What became of the player's work, in sentences, as whatever was closed last has said."""
        self.set_draft_aside: Callable[[], None] | None = None
        """For an error in the hangar, which the draft may bring on each time that it is opened."""

    def keep_open(self, play: Callable[[], None], way_back: WayBack | None = None) -> None:
        """Calls `play`, and after each error the way back, until one returns or the player quits.

        They must close whatever they open. Bad input that stops the start is raised as usual.
        """
        loop, self.way_back = self._loop, way_back or WayBack("Start again", play)
        while not loop.window.is_closing:
            self.account, self.set_draft_aside = [], None
            try:
                play()
                return
            except Exception as error:
                if _is_worded(error) and (self._is_timed or not loop.has_started):
                    raise
                self._tell(error)
            play, loop.has_started = self.way_back.play, True

    def _tell(self, error: Exception) -> None:
        loop, report = self._loop, report_of(error, self._facts())
        news = [str(error) if _is_worded(error) else _OURS, *(self.account or [_KEPT])]
        try:
            path = save_report(report)
            where, shown = f"The details are in {path}", f"{_SHARE} {path}"
        except InputError as failure:
            where = f"The details could not be saved. {failure} Here they are:\n{report}"
            shown = "The details could not be saved, and are on the terminal."
        message = "\n".join([*news, where])
        if self._is_timed or loop.window.is_closing:
            raise InternalError(message)
        page = ErrorPage(loop)
        try:
            loop.fall_silent()
            page.open(self._rows(page, news), Facts("For a bug report", shown))
            complain(message)
            page.wait()
            loop.start_afresh()
        except Exception:
            raise InternalError(f"{_UNDRAWABLE}\n{message}") from None

    def _rows(self, page: ErrorPage, news: list[str]) -> Callable[[], list[Row]]:
        said: list[Row] = []

        def go_on_as_usual() -> None:
            settings, usual = self._loop.settings, Settings()
            for part in _USUAL_PARTS:
                settings.override(part, getattr(usual, part))
            settings.override("graphics.quality", "low")
            settings.override("graphics.megapixels", None)
            page.menu.close()

        def set_aside(act: Callable[[], None]) -> None:
            try:
                act()
                page.menu.close()
            except InputError as error:
                said[:] = [Text(str(error), is_warning=True)]

        rows: list[Row] = [
            Text(news[0], is_warning=True),
            *map(Text, news[1:]),
            Button(self.way_back.label, page.menu.close, help="With the choices that you had."),
            Button(
                "Try the usual choices",
                go_on_as_usual,
                help="If the error comes back: the first aircraft, field, weather and view, at "
                "low quality. For this sitting only.",
            ),
        ]
        if act := self.set_draft_aside:
            help = "If the hangar fails each time. The draft stays in the aircraft's History."
            rows.append(Button("Set the draft aside", lambda: set_aside(act), help=help))
        return lambda: [*rows, Button("Quit", self._loop.window.close), *said]

    def _facts(self) -> dict[str, str]:
        window, now = self._loop.window, self._loop.settings.now
        return {
            "Window": window.title,
            "Aircraft": now.flight.aircraft,
            "Field": now.flight.field,
            "View": f"{now.views.view}, at {window.preset.name} quality",
            "Driver": window.driver,
        }


def _is_worded(error: Exception) -> bool:
    """For the player, with its cause and its cure."""
    return isinstance(error, InputError | CannotFlyError)
