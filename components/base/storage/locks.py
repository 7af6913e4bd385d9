"""Which files some copy of Propwash is writing. The system ends a lock when its process dies."""

import hashlib
import os
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Self

from components.base.errors import InputError

_SAVING_S = 1.0  # a save is over by then, and a recording or a sweep is not
_FOR_EVER = -1.0


class LockedError(InputError):
    pass


class Lock:
    """On a path, which need not exist. Where the system has no locks, it stops nobody."""

    def __init__(self, path: Path, wait_s: float = _SAVING_S) -> None:
        import filelock

        # Names that differ only in case are the same one on Windows and macOS.
        key = os.fsencode(os.path.realpath(path).casefold())
        self.name = f"propwash-{hashlib.sha256(key).hexdigest()[:32]}"
        self._lock: filelock.BaseFileLock | None = None
        try:
            if path.is_char_device():  # any number may write to /dev/null
                return
            # Not beside the file, where a kill would leave it among the user's.
            lock_path = Path(tempfile.gettempdir(), f"{self.name}.lock")
            lock = filelock.FileLock(lock_path, thread_local=False, fallback_to_soft=False)
            lock.acquire(wait_s)
        except filelock.Timeout:
            raise LockedError(
                f"{path}: is still being written, by a flight or a sweep that hasn't ended. "
                "Name another file, or let that one end."
            ) from None
        except OSError:
            return
        self._lock = lock

    def release(self) -> None:
        if lock := self._lock:
            with suppress(OSError):  # while it is held, so that it is nobody else's yet
                Path(lock.lock_file).unlink()
            lock.release()
        self._lock = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.release()


def turn_at(folder: Path) -> Lock:
    """Other copies wait, so that none writes between this one's reading and its writing."""
    return Lock(folder, _FOR_EVER)


def is_locked(path: Path) -> bool:
    try:
        Lock(path, wait_s=0).release()
    except LockedError:
        return True
    return False
