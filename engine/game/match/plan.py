"""What it takes to go to a match. Importing it loads nothing of the network."""

from pathlib import Path
from typing import NamedTuple

from engine.net.protocol.join_code import JoinCode

NO_CLIPBOARD = "There is no clipboard. On Linux, install xclip or wl-clipboard."
"""For copying a join code, or pasting one."""


class Plan(NamedTuple):
    code: JoinCode | None = None
    """With none, this game hosts."""
    record: Path | None = None
    seconds: float | None = None
    """Of flying, after which the game ends."""
