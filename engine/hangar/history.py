"""An aircraft's revisions. Each is a file that is written once, so games can share the folder."""

import secrets
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Any, Literal

import orjson
from pydantic import AfterValidator, AwareDatetime, Field

from aircraft.edits.values import Json
from components.base.definition import Definition, Name, Text, Whole, format_up_to, mistake
from components.base.errors import InputError
from components.base.storage import attachments
from components.base.storage.files import read_json, write_json
from components.base.storage.folders import json_files
from components.base.storage.relaxed_json import json_excess
from engine.redaction import bundle_text_without_folders, bundle_without_folders

HISTORY_FORMAT = 1
_MOST_EXPORTED = 10_000

type Kind = Literal["apply", "checkpoint", "draft", "file"]


def _check_id(text: str) -> str:
    if len(text) != 16 or text.strip("0123456789abcdef"):
        raise mistake("should be 16 hexadecimal digits in lower case.")
    return text


class Revision(Definition):
    format: Annotated[Whole, format_up_to(HISTORY_FORMAT)] = HISTORY_FORMAT
    id: Annotated[str, AfterValidator(_check_id)]
    made: AwareDatetime
    kind: Kind
    """`draft` and `file` are what would otherwise have been written over. They may be invalid."""
    label: Text
    source: dict[str, Any]
    text: str | None = None
    """A file as it was written by hand, with its comments."""

    def without_paths(self) -> "Revision":
        label = "$schema" if self.label.lower().startswith("$schema") else self.label
        text = self.text and bundle_text_without_folders(self.text)
        shared = {"label": label, "source": bundle_without_folders(self.source), "text": text}
        return self.model_copy(update=shared)


class _Export(Definition):
    format: Annotated[Whole, format_up_to(HISTORY_FORMAT)]
    aircraft: Name
    revisions: Annotated[tuple[Revision, ...], Field(max_length=_MOST_EXPORTED)]


class History:
    def __init__(self, name: str, folder: Path) -> None:
        self._name = name
        self.folder = folder
        self.problems: list[str] = []
        """A message for each file that `revisions` couldn't read. It is left where it is."""
        self._read: dict[Path, Revision] = {}

    def revisions(self) -> list[Revision]:
        """The newest first. It looks in the folder, but reads each file only once."""
        found, self.problems = [], []
        for path in json_files(self.folder).values():
            try:
                if path not in self._read:
                    self._read[path] = Revision.read(path)
                found.append(self._read[path])
            except InputError as error:
                self.problems.append(str(error))
        return sorted(found, key=lambda revision: (revision.made, revision.id), reverse=True)

    def add(self, source: Json, kind: Kind, label: str, text: str | None = None) -> Revision:
        values = {"id": secrets.token_hex(8), "made": datetime.now(UTC), "kind": kind}
        values |= {"label": label, "source": source, "text": text}
        revision = Revision.parse(values, "the revision")
        self._write(revision)
        return revision

    def keep(self, source: Json, kind: Kind, label: str, text: str | None = None) -> None:
        """Adds it, unless a revision holds the same already."""
        same = (each for each in self.revisions() if each.source == source)
        if not any(text in (None, each.text) for each in same):
            self.add(source, kind, label, text)

    def export(self, path: Path) -> int:
        """All of it in one file, with none of the user's paths. Gives the number of revisions."""
        revisions = [_json(each.without_paths()) for each in reversed(self.revisions())]
        if self.problems:
            raise InputError(f"{self.problems[0]} Mend that revision, or move it away.")
        whole = {"format": HISTORY_FORMAT, "aircraft": self._name[:120], "revisions": revisions}
        data = b""
        with suppress(InputError):
            data = orjson.dumps(attachments.embedded(whole))
        if not data or json_excess(data) or len(revisions) > _MOST_EXPORTED:
            raise InputError(f"This history is too large for one file. Copy {self.folder} instead.")
        write_json(path, data)
        return len(revisions)

    def merge(self, path: Path) -> int:
        """Imports an exported history, and gives the number of revisions that were new.

        If any has the id of another but not its contents, none is taken.
        """
        known, new = {revision.id: revision for revision in self.revisions()}, []
        for revision in _Export.parse(attachments.unembedded(read_json(path)), str(path)).revisions:
            if revision.id not in known and not self._path(revision).exists():
                new.append(known.setdefault(revision.id, revision))
            elif not _is_same(known.get(revision.id), revision):
                raise InputError(
                    f"{path}: revision {revision.id} differs from another with that id, so one "
                    "of them was altered. Nothing was imported."
                )
        for revision in new:
            self._write(revision)
        return len(new)

    def _path(self, revision: Revision) -> Path:
        return self.folder / f"{revision.id}.json"

    def _write(self, revision: Revision) -> None:
        data = orjson.dumps(_json(revision))
        if json_excess(data):
            raise InputError("This aircraft is too large to keep as a revision.")
        attachments.keep(data)
        write_json(self._path(revision), data)


def _is_same(own: Revision | None, other: Revision) -> bool:
    return own is not None and own.without_paths() == other.without_paths()


def _json(revision: Revision) -> Json:
    return revision.model_dump(mode="json", exclude={"text"} if revision.text is None else None)
