"""A page that shows something of its own behind the menu."""

from collections.abc import Callable
from dataclasses import dataclass

from engine.game.shell.flight_setup import FlightSetup
from systems.render.menu.rows import Page


@dataclass(frozen=True, eq=False, kw_only=True)
class PreviewPage(Page):
    """Behind it, and the pages that it leads to, is its own subject in place of the choices."""

    subject: Callable[[], FlightSetup | None]
