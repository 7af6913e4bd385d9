"""A file of the user's choices, which several copies of the game may have open at once."""

import os
from contextlib import suppress
from itertools import count
from typing import Any

import orjson

from components.base.definition import Definition
from components.base.errors import InputError
from components.base.storage.files import write_json
from components.base.storage.folders import user_folder
from components.base.storage.locks import turn_at

_ABSENT = object()


class KeptFile[D: Definition]:
    """A file that can't be used is renamed, and one that can't be renamed is never written."""

    def __init__(self, model: type[D], noun: str) -> None:
        self.path = user_folder() / f"{noun}.json"
        self.problem = ""
        """For the player to read."""
        self._model, self._noun = model, noun
        self._may_write = True
        self._saved = self._read() or model()

    def _as_json(self, value: D) -> dict[str, Any]:
        return value.model_dump(mode="json", exclude_none=True)

    def _store(self, value: D) -> None:
        """Only what this copy has changed, on top of what the file holds by now."""
        if value == self._saved or not self._may_write:
            return
        with turn_at(self.path.parent):
            whole, theirs = value, self._read()
            if not self._may_write:
                return
            if theirs:
                versions = (each.model_dump(mode="json") for each in (self._saved, value, theirs))
                with suppress(InputError):  # if the two sets of changes clash, the later stands
                    whole = self._model.parse(_merged(*versions), str(self.path))
            try:
                data = orjson.dumps(self._as_json(whole), option=orjson.OPT_INDENT_2)
                write_json(self.path, data + b"\n")
                self._saved = value
            except InputError as error:
                self.problem = f"Your {self._noun} won't be remembered. {error}"

    def _read(self) -> D | None:
        if not os.path.lexists(self.path):
            return None
        try:
            return self._model.read(self.path)
        except InputError as error:
            self.problem = f"{error} {self._set_aside()}"
            return None

    def _set_aside(self) -> str:
        names = (self.path.with_name(f"{self._noun}.bad-{number}.json") for number in count(1))
        aside = next(name for name in names if not os.path.lexists(name))
        try:
            self.path.rename(aside)
        except OSError:
            self._may_write = False
            return f"The usual {self._noun} are in use, and changes won't be saved."
        return f"It is kept as {aside.name}, and the usual {self._noun} are in use."


def _merged(before: Any, mine: Any, theirs: Any) -> Any:
    if mine == before:
        return theirs
    if not all(isinstance(each, dict) for each in (before, mine, theirs)):
        return mine
    members = {
        key: _merged(*(each.get(key, _ABSENT) for each in (before, mine, theirs)))
        for key in theirs | mine
    }
    return {key: member for key, member in members.items() if member is not _ABSENT}
