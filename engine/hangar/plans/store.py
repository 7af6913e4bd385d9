"""An aircraft's plans. They lie beside its draft but are no part of it, so are never shared."""

import hashlib
from collections import deque
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import Annotated, Literal

from PIL import Image

from components.base.definition import Definition, Whole, format_up_to
from components.base.errors import InputError, printable
from components.base.storage.files import write_atomically, write_json
from engine.hangar.plans.placing import LEAST_M, MOST_M, Placing
from engine.hangar.plans.scans import read_scan
from engine.hangar.storage import home_of, remove

PLANS_FORMAT = 1
VIEWS = ("Top", "Side", "Front")
_MOST_UNDOS = 100

type _Views = dict[str, Placing]


class _Stored(Definition):
    format: Annotated[Whole, format_up_to(PLANS_FORMAT)]
    views: dict[Literal["Top", "Side", "Front"], Placing]


class Plans:
    """Each change is on disk at once. One that can't be raises `InputError`, and is not made."""

    def __init__(self, aircraft: str) -> None:
        self._folder = home_of(aircraft).folder / "plans"
        self._path = self._folder / "plans.json"
        self.views: _Views = {}
        self.problem = ""
        """Why what was stored can't be used."""
        self._undos: deque[_Views] = deque(maxlen=_MOST_UNDOS)
        self._own_files: set[str] = set()
        try:
            if self._path.exists():
                self.views = {str(k): v for k, v in _Stored.read(self._path).views.items()}
        except InputError as error:
            self.problem = str(error)

    def choose(self, view: str, path: Path, middle_m: complex, size_m: float) -> None:
        """Until it is scaled, it is about as large as the aircraft."""
        picture, paper_m = read_scan(path)
        picture.save(copy := BytesIO(), "PNG", compress_level=1)
        file = f"{hashlib.sha256(copy.getbuffer()).hexdigest()[:16]}.png"
        with write_atomically(self._folder / file) as written:
            written.write(copy.getbuffer())
        placing = Placing(
            file=file,
            name=printable(path.name),
            width_m=min(max(1.3 * size_m * picture.width / max(picture.size), LEAST_M), MOST_M),
            paper_m=paper_m if paper_m and LEAST_M <= paper_m <= MOST_M else None,
            at_m=(middle_m.real, middle_m.imag),
        )
        self.put(view, placing)

    def picture(self, placing: Placing) -> Image.Image:
        try:
            return read_scan(self._folder / placing.file).picture
        except InputError:
            message = f"The copy of {placing.name} is missing or damaged. Choose the picture again."
            raise InputError(message) from None

    def put(self, view: str, placing: Placing | None) -> None:
        """Views that share a sheet and a scale go on sharing them."""
        was, views = self.views.get(view), dict(self.views)
        views.pop(view, None)
        if was and placing and was.file == placing.file and placing.is_scaled:
            for name, other in views.items():
                if (other.file, other.width_m) == (was.file, was.width_m):
                    views[name] = other.sized(placing.width_m)
        views |= {view: placing} if placing else {}
        if views != (before := self.views):
            self._write(views)
            self._undos.append(before)

    @property
    def can_undo(self) -> bool:
        return bool(self._undos)

    def undo(self) -> None:
        self._write(self._undos[-1])
        self._undos.pop()

    def close(self) -> None:
        """Removes the copies of pictures that were taken away, which were kept for `undo`."""
        self._undos.clear()
        with suppress(InputError):
            stored = _Stored.read(self._path).views  # which another window may have written
            for file in self._own_files - {placing.file for placing in stored.values()}:
                remove(self._folder / file)

    def _write(self, views: _Views) -> None:
        if self.problem:  # it may be a newer release's
            self._set_aside()
        stored = _Stored.parse({"format": PLANS_FORMAT, "views": views}, str(self._path))
        write_json(self._path, stored.model_dump_json(indent=2).encode())
        self._own_files |= {placing.file for placing in (*self.views.values(), *views.values())}
        self.views, self.problem = views, ""

    def _set_aside(self) -> None:
        try:
            stamp = self._path.stat().st_mtime_ns
            self._path.rename(self._path.with_name(f"plans.{stamp}.unread.json"))
        except FileNotFoundError:
            return
        except OSError as error:
            raise InputError(f"{self._path}: can't be set aside: {error.strerror}.") from None
