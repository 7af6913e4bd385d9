"""The first page of the menu, and the list of settings. A new page is one line in either."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from engine.game.pages.controls.overview import controls_page, controls_summary
from engine.game.pages.sound import sound_page
from systems.render.menu.rows import Button, Page, Row, Text

if TYPE_CHECKING:
    from engine.game.game import Game


class Entry(NamedTuple):
    label: str
    page: Callable[["Game"], Page]
    help: str = ""
    summary: Callable[["Game"], str] = lambda _: ""
    """Shown at the right of its row."""

    def row(self, game: "Game") -> Row:
        return Button(
            self.label, lambda: game.menu.open(self.page(game)), self.summary(game), help=self.help
        )


def settings_page(game: "Game") -> Page:
    return Page("Settings", lambda: [entry.row(game) for entry in SETTINGS])


SETTINGS = [
    Entry("Sound", sound_page, "The volume and the variometer."),
]
MAIN = [
    Entry("Controls", controls_page, "Radios, gamepads, keys and rates.", controls_summary),
    Entry("Settings", settings_page, "Views, instruments, graphics and sound."),
]


def main_page(game: "Game") -> Page:
    def rows() -> list[Row]:
        return [
            Button("Fly", game.menu.close, help="Back to the field."),
            *(entry.row(game) for entry in MAIN),
            Button("Quit", game.quit, help="The flight's recording and your choices are kept."),
            *([Text(game.settings.problem, is_warning=True)] if game.settings.problem else []),
        ]

    return Page("Propwash", rows)
