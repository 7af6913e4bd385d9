"""What is slow to make and can be made again: machine code and painted pictures.

Each file carries a checksum, so a damaged one counts as missing. The folder may be one that holds
the user's own files too, so only names that this module gives are ever removed.
"""

import hashlib
import os
import re
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import zstandard

from components.base.errors import InputError
from components.base.storage.files import write_atomically
from components.base.storage.folders import cache_folder, stand_in

_OWN_NAME = re.compile(r"propwash-[0-9a-f]{32}\.zst")


class Cache(NamedTuple):
    """A `key` must say all that its contents depend on."""

    subfolder: str
    most_files: int

    def load(self, key: str) -> bytes | None:
        path = self._path(key)
        try:
            data = zstandard.decompress(path.read_bytes())
        except (OSError, MemoryError, zstandard.ZstdError):  # damage may be in the stated size
            return None
        with suppress(OSError):
            os.utime(path)
        return data

    def store(self, key: str, data: bytes) -> None:
        """A disk that is full only costs time."""
        path = self._path(key)
        with suppress(InputError), write_atomically(path) as file:
            file.write(zstandard.ZstdCompressor(level=1, write_checksum=True).compress(data))
        with suppress(OSError):  # another copy of the program may be tidying too
            own = (each for each in path.parent.iterdir() if _OWN_NAME.fullmatch(each.name))
            for old in sorted(own, key=lambda each: each.stat().st_mtime)[: -self.most_files]:
                old.unlink()

    def open(self) -> None:
        """If it can't be written, it moves to a place that this process's children share."""
        folder = cache_folder() / self.subfolder
        try:
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
        except OSError as error:
            cause = f"{cache_folder()}: can't be written: {error.strerror}."
            stand_in("PROPWASH_CACHE", f"{cause} Each start will be slow")

    def _path(self, key: str) -> Path:
        name = f"propwash-{hashlib.sha256(key.encode()).hexdigest()[:32]}.zst"
        return cache_folder() / self.subfolder / name
