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
        while True:
            try:
                game = Game(loop, library, record, seconds)
                break
            except CannotFlyError as error:
                problems.append(replace_what_cannot_fly(settings, options, error))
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


def replace_what_cannot_fly(
    settings: SettingsFile, options: Mapping[str, object], error: CannotFlyError
) -> str:
    """The remembered start, or failing that the aircraft. What an option named is never replaced.

    Returns what to tell the player, or raises `error` if nothing is left to try.
    """
    now, usual = settings.now.flight, Choices()
    if now.start != usual.start and not options.get("flight.start"):
        settings.override("flight.start", usual.start)
        return f"{error} This flight starts in the usual way."
    if now.aircraft != usual.aircraft and not options.get("flight.aircraft"):
        settings.override("flight.aircraft", usual.aircraft)
        return f"{now.aircraft} can't start here. {error} The aircraft is the usual one instead."
    raise error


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
