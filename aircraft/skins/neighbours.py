"""The files that a mesh names. They are only ever looked for in its own folder and below."""

import os
import re
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from trimesh.resolvers import Resolver

from components.base.errors import InputError
from components.base.storage.files import decode_text, read_bytes

MOST_BYTES = 200 * 2**20
"""Of all the files of one skin."""
_MOST_FOLDERS, _MOST_READS = 200, 1000


class Reads:
    """All that has been read for one skin."""

    def __init__(self) -> None:
        self.data: dict[Path, bytes] = {}
        self._count = 0

    def read(self, path: Path) -> bytes:
        self._count += 1
        if path.exists() and not path.is_file():
            raise InputError(f"{path}: is a pipe or a device. Name a file.")
        if path not in self.data:
            self.data[path] = read_bytes(path, MOST_BYTES)
        if sum(map(len, self.data.values())) > MOST_BYTES or self._count > _MOST_READS:
            del self.data[path]
            limit = f"{MOST_BYTES // 2**20} MB or {_MOST_READS} files"
            raise InputError(f"{path}: takes the skin over {limit}, the limit.")
        return self.data[path]


class Neighbours(Resolver):
    def __init__(self, mesh: Path, reads: Reads) -> None:
        self.missing: list[str] = []
        self._folder, self._reads = Path(os.path.realpath(mesh.parent)), reads

    def get(self, key: str) -> bytes:
        """Exporters often write the path that it had on their own machine, so its name will do."""
        written = key.strip().strip('"').replace("\\", "/").replace("\0", "")
        name = unquote(written).rpartition("/")[2]
        # An OBJ's material may put options before the name.
        names = name, re.sub(r"^(-\w+( +([-\d.]+|on|off))* +)+", "", name)
        places = (self._folder / written, *(self._by_name.get(each.casefold()) for each in names))
        for place in filter(None, places):
            if not Path(os.path.normpath(place)).is_relative_to(self._folder):
                continue
            real = Path(os.path.realpath(place))
            if real.is_relative_to(self._folder) and os.path.isfile(real):  # noqa: PTH113 (never raises)
                try:
                    data = self._reads.read(real)
                    return (
                        decode_text(data, real).encode() if real.suffix.lower() == ".mtl" else data
                    )
                except InputError:
                    break
        self.missing.append(names[1][:100])
        raise FileNotFoundError(name)

    @cached_property
    def _by_name(self) -> dict[str, Path]:
        found: dict[str, Path] = {}
        for folder, inner, names in islice(self._folder.walk(), _MOST_FOLDERS):
            inner.sort()
            for name in sorted(names):
                found.setdefault(name.casefold(), folder / name)
        return found

    def keys(self) -> list[str]:
        return []

    def namespaced(self, namespace: str) -> "Neighbours":
        return self

    def write(self, name: str, data: Any) -> None:
        raise PermissionError(name)
