"""Whether any copy of the game is writing a file. The system ends a claim when its process dies."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import IO

if sys.platform == "win32":

    def claim(file: IO[bytes]) -> None:
        """Windows lets nobody rename a file that is open."""

    def is_claimed(path: Path) -> bool:
        try:
            path.rename(path)
        except OSError as error:
            return isinstance(error, PermissionError)
        return False

else:
    import fcntl

    def claim(file: IO[bytes]) -> None:
        """Until it is closed."""
        with suppress(OSError):  # some file systems have no locks
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)

    def is_claimed(path: Path) -> bool:
        try:
            with path.open("rb") as file:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            return isinstance(error, BlockingIOError)
        return False
