"""Finds the files that belong to a design, in its own folder and below."""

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
    def files(self) -> list[Path]:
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

        namesakes = [path for path in self.files if path.name.lower() == parts[-1].lower()]
        if not namesakes:
            return None
        best = max(namesakes, key=likeness)
        if sum(likeness(path)[0] == likeness(best)[0] for path in namesakes) > 1:
            self._warnings.append(
                f"Several files could be {name!r}, and {best.as_posix()!r} is used. For another, "
                f"put that one beside the {self._geometry.suffix} file."
            )
        return self._root / best
