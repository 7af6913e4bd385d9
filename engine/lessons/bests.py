"""What the player has passed, and each personal best with its ghost.

They have a folder of their own, which the cap on recordings never touches.
"""

import hashlib
import os
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Annotated

import orjson
from pydantic import Field

from components.base.definition import Definition, Flag, Number, Whole, format_up_to
from components.base.errors import InputError
from components.base.storage.files import write_atomically
from components.base.storage.folders import safe_name, user_folder
from components.base.storage.locks import turn_at
from engine.lessons.challenge import Challenge
from engine.recording.format import SUFFIX
from engine.recording.reader import Recording
from engine.recording.writer import Recorder
from engine.sim.simulation import Simulation

BEST_FORMAT = 1
_ONLY_WORDS = {"name", "description", "lesson", "order", "view", "repeats"}


class Standing(Definition):
    format: Annotated[Whole, format_up_to(BEST_FORMAT)] = BEST_FORMAT
    passed: Flag = False
    best: Number | None = None
    ghost: Annotated[Whole, Field(ge=0, le=10**9)] = 0
    """The number of its recording. The next best gets another, so the two always agree."""


class Bests:
    """Of one course. A file whose goals or rules have changed is another course."""

    def __init__(self, name: str, challenge: Challenge) -> None:
        self._challenge = challenge
        terms = challenge.model_dump(mode="json", exclude=_ONLY_WORDS, exclude_defaults=True)
        terms["goals"] = [goal | {"say": ""} for goal in terms["goals"]]
        digest = hashlib.sha256(orjson.dumps(terms, option=orjson.OPT_SORT_KEYS)).hexdigest()[:8]
        self._path = user_folder() / "bests" / f"{safe_name(name, 'course')}-{digest}.json"
        self.standing, self.problem = Standing(), ""
        self._read()

    @property
    def ghost_path(self) -> Path | None:
        return None if self.standing.best is None else self._ghost_path(self.standing.ghost)

    def note_pass(self) -> None:
        """Raises `InputError` if it can't be stored, as does `offer`."""
        with turn_at(self._path.parent):
            self._read()
            self._write(self.standing.model_copy(update={"passed": True}))

    def offer(self, score: float, simulation: Simulation, flight: Recording) -> bool:
        """Returns whether it is a new best. `flight` has led up to the simulation's state."""
        with turn_at(self._path.parent):
            self._read()  # another copy of the game may have done better
            return self._replace(score, simulation, flight)

    def _replace(self, score: float, simulation: Simulation, flight: Recording) -> bool:
        old, old_ghost = self.standing, self.ghost_path
        if old.best is not None and not self._challenge.is_better(score, than=old.best):
            return False
        number = next(n for n in count(old.ghost + 1) if not os.path.lexists(self._ghost_path(n)))
        recorder = Recorder(self._ghost_path(number), simulation, flight)
        recorder.close()
        if recorder.problem:
            raise InputError(recorder.problem)
        self._write(Standing(passed=True, best=score, ghost=number))
        if old_ghost:
            with suppress(OSError):
                old_ghost.unlink()
        return True

    def _ghost_path(self, number: int) -> Path:
        return self._path.with_name(f"{self._path.stem}-{number}{SUFFIX}")

    def _read(self) -> None:
        try:
            self.standing = Standing.read(self._path) if os.path.lexists(self._path) else Standing()
            self.problem = ""
        except InputError as error:
            self.problem = f"{error} Mend or remove it to keep scores again."

    def _write(self, standing: Standing) -> None:
        if self.problem:
            raise InputError(self.problem)  # it may be a newer program's, and is not replaced
        with write_atomically(self._path) as file:
            file.write(standing.model_dump_json(indent=2).encode() + b"\n")
        self.standing = standing
