"""One aircraft being edited: its draft, undo and redo, and applying it."""

import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Concatenate, Self

from aircraft.bundle import Bundle
from aircraft.edits.values import Json, checked
from aircraft.value_paths import json_of
from components.base.errors import InputError
from components.base.storage import attachments
from components.structure.skin import Skin
from engine.hangar import storage
from engine.hangar.differences import differences
from engine.hangar.drafts import (
    Problem,
    Version,
    digest,
    plain,
    read_source,
    spelt,
    version_after,
    write_draft,
)
from engine.hangar.history import History, Revision
from engine.hangar.storage import Draft, Home, Stamp, stamp

_MOST_UNDOS = 500
_RETRY_S = 2.0
_REWRITTEN = (
    "Applied. {} is written afresh, with no comments or links. "
    'The old text is in History, under "As the file was".'
)


class Workbench:
    """Every change is in the draft on disk at once, so there is nothing to save before switching.

    Methods raise `InputError` for what they can't do, and then leave the draft as it was.
    """

    def __init__(self, name_or_path: str | Path) -> None:
        """Opens one of `storage.hangar_names()`, or a file, at its draft if it has one."""
        self._home: Home = storage.home_of(name_or_path)
        self.history = History(Path(self.name).name, self._home.folder / "history")
        self.save_error: str | None = None
        """Why the draft is in memory alone, as on a full disk. `poll` keeps trying."""
        self._undos: deque[Version] = deque(maxlen=_MOST_UNDOS)
        self._redos: list[Version] = []
        self._retry_at_s: float | None = None
        self._notices: list[str] = []
        self._file_stamp: Stamp = stamp(self._home.flown())
        self._draft_stamp: Stamp = None
        self._applied: Json | None = None
        self._now = self._opened()
        if self._applied and self._is_draft_outdated():
            with suppress(InputError):
                self._take_up(self._applied, has_draft=self.is_changed)
        try:
            for skin in self.bundle.having(Skin):
                attachments.content(skin.file)
        except InputError as error:
            self._notices.append(f"It is drawn without its skin. {error}")

    @classmethod
    def create(cls, source: Json, name: str | None = None) -> Self:
        """A new aircraft, as a draft, under a safe and unused name like `name` or its own."""
        bundle = checked(source)
        home = storage.named_home(storage.free_name(name or bundle.name))
        write_draft(home, {"source": spelt(source)})
        return cls(home.name)

    @property
    def name(self) -> str:
        """What to fly it by, once it has been applied."""
        return self._home.name

    @property
    def path(self) -> Path:
        """The file that `apply` writes, and that a text editor may change."""
        return self._home.file

    @property
    def source(self) -> Json:
        """The draft, valid or not. Never change it in place: each edit makes a new one."""
        return self._now.source

    @property
    def problem(self) -> Problem | None:
        return self._now.problem

    @property
    def bundle(self) -> Bundle:
        """The draft as it last was valid. It is the same object until that changes."""
        return self._now.bundle

    @property
    def is_changed(self) -> bool:
        """The draft differs from what a flight would use."""
        return self.source != self._applied

    @property
    def is_bundled(self) -> bool:
        """There is an original for `restore_bundled` to go back to."""
        return self._home.bundled is not None

    @property
    def can_undo(self) -> bool:
        return bool(self._undos)

    @property
    def can_redo(self) -> bool:
        return bool(self._redos)

    def edit[**P](
        self, change: Callable[Concatenate[Json, P], Json], *args: P.args, **kwargs: P.kwargs
    ) -> None:
        """One step to undo, such as `edit(edits.set_span, 1.6)`. It may leave a `problem`."""
        try:
            source = change(self.source, *args, **kwargs)
        except (InputError, LookupError, TypeError, AttributeError):
            if self.problem:  # an invalid draft may have any shape
                raise InputError(f"Mend this first: {self.problem.message}") from None
            raise
        self.replace(source)

    def replace(self, source: Json) -> None:
        """A whole new draft, as one step to undo."""
        source = plain(source)
        if source != self.source:
            self._undos.append(self._now)
            self._redos.clear()
            self._now = version_after(source, self._now)
            self._save()

    def undo(self) -> None:
        if self._undos:
            self._redos.append(self._now)
            self._now = self._undos.pop()
            self._save()

    def redo(self) -> None:
        if self._redos:
            self._undos.append(self._now)
            self._now = self._redos.pop()
            self._save()

    def apply(self, label: str = "") -> Revision:
        """Makes the draft the aircraft that is flown, and a revision, named for what changed."""
        draft = self.source
        self._require_valid()
        with suppress(InputError):  # a file that can't be used is kept as a revision
            self._reload()  # `poll` doesn't see a change to a linked file
        if self.source is not draft:
            raise InputError(f"Nothing was applied. {self._notices.pop()}")
        was_by_hand = self._keep_file()
        label = label or _in_short(self._applied, self.source)
        revision = self.history.add(self.source, "apply", label)
        storage.write_bundle(self.path, self.source)
        self._applied, self._file_stamp = self.source, stamp(self.path)
        self._save()
        if was_by_hand:
            self._notices.append(_REWRITTEN.format(self.path.name))
        return revision

    def checkpoint(self, label: str) -> Revision:
        """A named revision of the draft. What is flown stays as it is."""
        self._require_valid()
        return self.history.add(self.source, "checkpoint", label.strip() or "Checkpoint")

    def restore(self, revision: Revision) -> None:
        """Makes it the draft, to be applied. The draft that it replaces becomes a revision."""
        if not revision.source:
            raise InputError("That file wasn't valid JSON, so the revision holds only its text.")
        self._keep_draft("Draft before a restore")
        self.replace(revision.source)

    def revert(self) -> None:
        """Back to what is flown. The draft becomes a revision."""
        if self._applied is None:
            raise InputError("It has no valid file to go back to.")
        self._keep_draft("Draft before going back")
        self.replace(self._applied)

    def restore_bundled(self) -> None:
        """The original is flown again. The user's version and the draft stay as revisions."""
        if self._home.bundled is None:
            raise InputError(f"{self.name} isn't one of the bundled aircraft.")
        original = read_source(self._home.bundled)
        self._keep_file()
        self._keep_draft("Draft before restoring the original")
        storage.remove(self.path)
        self._applied, self._file_stamp = original, stamp(self._home.bundled)
        self.replace(original)
        self._save()

    def export(self, path: Path) -> None:
        """The draft as one file that needs no other, with its airfoils and attachments in it."""
        self._require_valid()
        storage.write_bundle(path, json_of(self.bundle.self_contained()))

    def poll(self) -> str | None:
        """Call it in every frame. It follows the aircraft's file, and gives any news for the user.

        A draft that differs from a changed file becomes a revision, and undo brings it back.
        """
        if self._retry_at_s is not None and time.monotonic() >= self._retry_at_s:
            self._save()
        if (now := stamp(self._home.flown())) != self._file_stamp:
            self._file_stamp = now
            try:
                self._reload()
            except InputError as error:
                self._notices.append(f"Not reloaded: {error}")
        return self._notices.pop(0) if self._notices else None

    def close(self) -> None:
        """Tries again to write a draft that isn't saved. It can still be used afterwards."""
        if self._retry_at_s is not None:
            self._save()

    def _opened(self) -> Version:
        sources, failure = [], None
        try:
            self._applied = read_source(self._home.flown())
        except InputError as error:
            failure = error
        with suppress(InputError):  # `_save` sets a damaged draft aside
            draft = Draft.read(self._home.draft)
            sources, self._draft_stamp = [draft.source, draft.valid], stamp(self._home.draft)
        if self._home.draft.exists() and not sources:
            self._notices.append(f"{self._home.draft} is damaged, so the saved aircraft is open.")
        original = self._home.bundled and read_source(self._home.bundled)
        candidates = [source for source in (*sources, self._applied, original) if source]
        if not candidates:
            raise failure or InputError(f"{self._home.flown()}: holds no aircraft.")
        if failure and self._file_stamp:
            self._notices.append(str(failure))
        for source in (*candidates, *(each.source for each in self.history.revisions())):
            with suppress(InputError):
                return version_after(candidates[0], Version(source, None, source, checked(source)))
        return Version(candidates[0], None, {}, checked(candidates[0], str(self._home.flown())))

    def _is_draft_outdated(self) -> bool:
        """Whether the user's file was changed while the draft lay waiting."""
        if not (self._draft_stamp and self._file_stamp) or self._home.flown() != self.path:
            return False
        if (draft := Draft.read(self._home.draft)).format > 1:
            return draft.base != digest(self._applied)
        applied = (each.source for each in self.history.revisions() if each.kind == "apply")
        is_newer = self._file_stamp.changed_ns > self._draft_stamp.changed_ns
        return is_newer and next(applied, None) != self._applied

    def _reload(self) -> None:
        source = read_source(self._home.flown())
        if source != self._applied:
            self._take_up(source, has_draft=self.is_changed and self.source != source)

    def _take_up(self, source: Json, has_draft: bool) -> None:
        path = self._home.flown()
        checked(source, str(path))
        if has_draft:
            self.history.keep(self.source, "draft", "Draft before the file changed")
        self._applied = source
        self.replace(source)
        self._save()
        kept = " Your draft is in the history, and undo brings it back." if has_draft else ""
        self._notices.append(f"Reloaded {path.name}.{kept}")

    def _require_valid(self) -> None:
        if self.problem:
            raise InputError(self.problem.message)

    def _keep_draft(self, label: str) -> None:
        if self.is_changed:
            self.history.keep(self.source, "draft", label)

    def _keep_file(self) -> bool:
        """What is flown now, before it is written over. Returns whether that loses its text."""
        path = self._home.flown()
        if path == self._home.bundled:
            self.history.keep(read_source(path), "file", "As bundled")
        elif path.exists():
            source: Json = {}
            with suppress(InputError):
                source = read_source(path)
            text = storage.verbatim(path)
            is_ours = storage.is_as_written(text, source, path)
            self.history.keep(source, "file", "As the file was", None if is_ours else text)
            return not is_ours
        return False

    def _save(self) -> None:
        home, now = self._home, self._now
        try:
            if stamp(home.draft) not in (None, self._draft_stamp):
                self._keep_stranger()
            if self.is_changed:
                valid = {"valid": now.valid} if now.problem else {}
                write_draft(home, {"source": now.source, "base": digest(self._applied)} | valid)
            else:
                storage.remove(home.draft)
        except InputError as error:
            self.save_error = f"The draft isn't saved: {error}"
            self._retry_at_s = time.monotonic() + _RETRY_S
        else:
            self._draft_stamp, self.save_error, self._retry_at_s = stamp(home.draft), None, None

    def _keep_stranger(self) -> None:
        """A draft that another copy of the game wrote, or one that can't be read."""
        try:
            source = Draft.read(self._home.draft).source
        except InputError:
            text = storage.verbatim(self._home.draft)
            self.history.keep({}, "draft", "A damaged draft", text)
        else:
            self.history.keep(source, "draft", "Draft from another window")


def _in_short(old: Json | None, new: Json) -> str:
    if old is None:
        return "First version"
    lines = differences(old, new)
    lines = [line for line in lines if not line.startswith("provenance")] or lines or ["No change"]
    return lines[0][:200] + (f", and {len(lines) - 1} more" if len(lines) > 1 else "")
