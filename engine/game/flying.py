"""Starting the game, with whatever of the player's last choices can still be had."""

from collections.abc import Mapping
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

from aircraft.shelf import AIRCRAFT
from components.base.errors import CannotFlyError, InputError, complain
from engine.game.game import Game
from engine.game.hangar import open_hangar
from engine.game.loading import Loading
from engine.game.loop import open_loop
from engine.game.outing import Library
from engine.game.screen import still_world
from engine.game.settings import Choices, SettingsFile, open_settings
from scenery.shelf import FIELDS

if TYPE_CHECKING:
    from engine.game.gathering import Plan


def fly(
    options: Mapping[str, object],
    record: Path | None,
    seconds: float | None,
    screenshot: Path | None,
    to_edit: str | None = None,
    plan: "Plan | None" = None,
) -> dict[str, float] | None:
    settings, library = open_settings(options), Library()
    problems = replace_what_is_broken(settings, library)
    outing = library.outing(settings.now.flight)
    with open_loop(settings, is_timed=seconds is not None) as loop:
        loading = Loading()
        drawing = loop.silent_drawing(still_world([outing.bundle], outing.field, seed=outing.seed))
        loading.wait(loop, drawing, outing.bundle.name)
        try:
            game = Game(loop, library, record, seconds)
        except CannotFlyError as error:
            if options.get("flight.start"):
                raise
            problems.append(f"{error} This flight starts in the usual way.")
            settings.override("flight.start", "auto")
            game = Game(loop, library, record, seconds)
        for problem in problems:
            complain(problem)
        game.problem = " ".join(problems)
        game.flight.complain(f"{settings.problem} {game.problem}".strip())
        with closing(game):
            if to_edit is not None:
                game.hangar = open_hangar(game, to_edit)
            game.plan, game.last_code = plan, plan.code if plan else None
            game.play()
        if screenshot:
            loop.window.save_screenshot(screenshot)
        return None if seconds is None else loop.pace()


def replace_what_is_broken(settings: SettingsFile, library: Library) -> list[str]:
    """For this sitting only, since the file may yet be mended. Returns what was wrong."""
    problems = []
    for key, shelf, load in (
        ("aircraft", AIRCRAFT, library.bundle),
        ("field", FIELDS, library.field),
    ):
        # The user's own file may have the usual one's name, so any other will do after that.
        names = [getattr(settings.now.flight, key), getattr(Choices(), key), *shelf.names()]
        errors = []
        for name in names:
            try:
                found = load(name)
            except InputError as error:
                errors.append(error)
                continue
            if errors:
                settings.override(f"flight.{key}", name)
                problems.append(f"{errors[0]} The {key} is {found.name} instead.")
            break
    return problems
