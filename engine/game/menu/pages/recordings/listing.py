"""The list of recorded flights."""

import time
from functools import partial
from pathlib import Path

from components.base.errors import InputError
from engine.game.menu.context import Playing
from engine.game.menu.pages.file_browser import file_page
from engine.game.menu.pages.recordings.details import (
    FlightPages,
    facts_of,
    setup_of,
    summary_of,
    title_of,
    verdict_of,
    when,
)
from engine.game.menu.preview_page import PreviewPage
from engine.game.shell.flight_setup import FlightSetup
from engine.recording import library
from engine.recording.format import SUFFIX
from engine.recording.library import RecordingFile
from engine.recording.summary import Summary
from systems.render.menu.card import Card, Facts
from systems.render.menu.rows import Button, Heading, Page, Row, Text
from systems.render.units import clock

_READING_S = 0.01  # of each frame, for as long as some flights in the list are still unread
_CAP = (
    f"The oldest flights that aren't kept go when they pass {library.AUTOMATIC_BYTES // 10**6} MB."
)


class _Listing:
    """Files are read a few in each frame, from the top, so that a long list opens at once."""

    def __init__(self, game: Playing) -> None:
        self._game = game
        self.refresh()

    def refresh(self) -> None:
        flight = self._game.flight
        flight.recorder.flush()
        idle = None if flight.is_under_way else flight.recorder.path
        self._rows: list[Row] = []
        self._flights: list[RecordingFile | None] = []
        """For each of those rows."""
        self._unread: list[tuple[int, RecordingFile]] = []
        folders = {"Kept": library.kept_folder(), "Recent": library.automatic_folder()}
        for heading, folder in folders.items():
            flights = [each for each in library.flights_in(folder) if each.path != idle]
            self._rows += [Heading(heading)] * bool(flights)
            self._flights += [None, *flights] * bool(flights)
            for each in flights:
                self._unread.append((len(self._rows), each))
                self._rows.append(self._row(each, "…"))
        self._unread.reverse()
        self.read_on()

    def read_on(self, _elapsed_s: float = 0.0) -> None:
        until_s = time.perf_counter() + _READING_S
        while self._unread and time.perf_counter() < until_s:
            place, flight = self._unread.pop()
            self._rows[place] = self._row(flight, summary_of(flight))

    def rows(self) -> list[Row]:
        game = self._game
        browse = Button("Open a file", self._browse, help="A recording from a friend.")
        ghost = Button("Fly without the ghost", partial(game.fly_beside, None))
        ghost = ghost.unless("" if game.ghost else "No flight has been chosen as a ghost.")
        empty = Text("Every flight is recorded, and will be listed here.")
        return [browse, ghost, *(self._rows or [empty])]

    def facts(self) -> Facts | None:
        flight = self._focused()
        return flight and facts_of(flight, flight.path == self._game.flight.recorder.path)

    def subject(self) -> FlightSetup | None:
        flight = self._focused()
        return flight and setup_of(flight)

    def _focused(self) -> RecordingFile | None:
        menu = self._game.menu
        is_up = menu.page is not None and menu.page.rows == self.rows
        place = menu.focus - (len(menu.rows) - len(self._rows))
        return self._flights[place] if is_up and 0 <= place < len(self._flights) else None

    def _row(self, flight: RecordingFile, summary: Summary | str) -> Row:
        press = partial(self._open, flight)
        if isinstance(summary, str):
            value = summary if summary == "…" else "Can't be read"
            return Button(flight.path.stem, press, value, detail=when(flight), help=_CAP)
        label, last = summary.aircraft, when(flight)
        if title_of(flight, summary) == flight.path.stem:
            label, last = flight.path.stem, summary.aircraft
        detail = "  ·  ".join((clock(summary.seconds, 0), summary.field[:28], last))
        return Button(label, press, verdict_of(summary), detail=detail, help=_CAP)

    def _open(self, flight: RecordingFile) -> None:
        self._game.menu.open(FlightPages(self._game, flight).page(on_close=self.refresh))

    def _browse(self) -> None:
        def choose(path: Path) -> None:
            flight = library.flown(path)
            if isinstance(problem := summary_of(flight), str):
                raise InputError(problem)
            self._game.menu.back()
            self._open(flight)

        self._game.menu.open(file_page("Open a file", [SUFFIX], choose))


def flights_page(game: Playing) -> Page:
    listing = _Listing(game)
    return PreviewPage(
        "Flights",
        listing.rows,
        Card(listing.facts),
        tick=listing.read_on,
        backdrop="aircraft",
        subject=listing.subject,
    )
