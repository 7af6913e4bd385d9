"""Finds the files that belong to an AVL geometry, in its own folder and below."""

import os
import re
from collections import deque
from contextlib import suppress
from functools import cached_property
from itertools import islice, takewhile
from pathlib import Path

MOST_ENTRIES = 20_000


class Folder:
    def __init__(self, geometry: Path, warnings: list[str]) -> None:
        self._geometry, self._root, self._warnings = geometry, geometry.parent, warnings

    @cached_property
    def _files(self) -> list[Path]:
        """From the root, nearest first. Hidden folders and links to folders are not entered."""
        files: list[Path] = []
        waiting, left = deque([Path()]), MOST_ENTRIES
        while waiting and left:
            folder = waiting.popleft()
            with suppress(OSError), os.scandir(self._root / folder) as listing:
                for entry in sorted(islice(listing, left), key=lambda entry: entry.name):
                    left -= 1
                    if entry.is_dir(follow_symlinks=False):
                        waiting += [] if entry.name[0] == "." else [folder / entry.name]
                    else:
                        files.append(folder / entry.name)
        if not left:
            self._warnings.append(f"Only {MOST_ENTRIES:,} files of its folder are searched.")
        return files

    def find(self, name: str) -> Path | None:
        """In any letter case. Of several, it is the one whose path ends most like `name`."""
        parts = [part for part in re.split(r"[\\/]", name) if part not in ("", ".")]
        if not parts:
            return None
        exact = self._root.joinpath(*parts)
        if ".." not in parts and ":" not in name and os.path.isfile(exact):  # noqa: PTH113
            return exact

        def likeness(path: Path) -> tuple[int, int]:
            pairs = zip(reversed(path.parts), reversed(parts))
            shared = takewhile(lambda pair: pair[0].lower() == pair[1].lower(), pairs)
            return len(list(shared)), -len(path.parts)

        namesakes = [path for path in self._files if path.name.lower() == parts[-1].lower()]
        if not namesakes:
            return None
        best = max(namesakes, key=likeness)
        if sum(likeness(path)[0] == likeness(best)[0] for path in namesakes) > 1:
            self._warnings.append(
                f"Several files could be {name!r}, and {best.as_posix()!r} is used. For another, "
                "put that one beside the .avl file."
            )
        return self._root / best

    def masses(self) -> Path | None:
        """That of the same name, or else the folder's only one, unless it is another aircraft's."""
        stem = self._geometry.stem
        if own := self.find(f"{stem}.mass"):
            return own
        near = [path for path in self._files if len(path.parts) == 1]
        others = [path for path in near if path.suffix.lower() == ".mass"]
        cure = f"give it after the .avl file, or name it {stem}.mass"
        if len(others) == 1:
            its_stem = others[0].stem.lower()
            is_taken = any(path.name.lower() == f"{its_stem}.avl" for path in near)
            if not is_taken or stem.lower().startswith(its_stem):
                self._warnings.append(
                    f"The masses are from {others[0]}, the folder's only .mass file. For another, "
                    f"{cure}."
                )
                return self._root / others[0]
        if others:
            listed = ", ".join(map(str, others[:10]))
            self._warnings.append(f"Not used: {listed}. If one is this aircraft's, {cure}.")
        return None
