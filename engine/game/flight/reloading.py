"""A flight begins again when its aircraft's file is changed, as in a text editor."""

from typing import TYPE_CHECKING

from aircraft.bundle import Bundle
from components.base.errors import InputError

if TYPE_CHECKING:
    from engine.game.game import Game


class Reloader:
    """It belongs to one flight, of `bundle`."""

    def __init__(self, game: "Game", bundle: Bundle) -> None:
        self._game, self._bundle = game, bundle
        self._problem = ""
        self._is_due = False

    def look(self) -> None:
        """In each frame. A change ends the flight's turn in the loop, for `reload` to follow."""
        game = self._game
        name = game.settings.now.flight.aircraft
        try:
            bundle = game.library.bundle(name)
        except InputError:
            return
        if (problem := game.library.problem_with(name)) != self._problem:
            self._problem = problem
            game.flight.complain(problem and f"Not reloaded. {problem}")
        if bundle is not self._bundle and not game.flight.wants_switch:
            self._bundle, self._is_due = bundle, True
            game.flight.wants_switch = True

    def reload(self) -> bool:
        """Returns whether that is why the flight's turn ended."""
        was_due, self._is_due = self._is_due, False
        if was_due:
            game = self._game
            has_begun = game.leave_menu()
            game.flight.complain("Reloaded from its file." if has_begun else game.problem)
            game.problem = ""
        return was_due
