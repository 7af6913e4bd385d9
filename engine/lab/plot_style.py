"""The look that the plots share, which is the menu's, and saving them."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib import font_manager
from matplotlib.figure import Figure

from components.base.storage.files import write_atomically

GROUND, PLOT, GRID = "#0b111c", "#141c2b", "#2a3447"
WHITE, MUTED, AMBER, BLUE, RED = "#ffffff", "#c2d4e6", "#ffb838", "#6bbdff", "#ff5c4d"
GREEN = "#73de85"


@cache
def _font() -> str:
    for weight in ("Regular", "Bold"):
        path = files("font_source_sans_pro") / "files" / f"SourceSansPro-{weight}.ttf"
        font_manager.fontManager.addfont(str(path))
    return "Source Sans Pro"


@contextmanager
def styled(size_pt: float = 11) -> Iterator[None]:
    style: Any = {
        "font.family": [_font(), "DejaVu Sans"],
        "font.size": size_pt,
        "text.parse_math": False,  # a name with dollars in it stays text
        "figure.facecolor": GROUND,
        "axes.facecolor": PLOT,
        "axes.edgecolor": PLOT,
        "axes.titlesize": "medium",
        "axes.titlelocation": "left",
        "axes.formatter.useoffset": False,
        "axes.axisbelow": True,
        "grid.color": GRID,
        "legend.frameon": False,
        "xtick.major.size": 0,
        "ytick.major.size": 0,
        **dict.fromkeys(("text.color", "axes.labelcolor", "xtick.color", "ytick.color"), MUTED),
    }
    with matplotlib.rc_context(style), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        yield


def save(figure: Figure, path: Path, creator: str = "Propwash") -> None:
    with write_atomically(path) as file:
        kind = path.suffix[1:].lower()
        figure.savefig(file, format=kind, dpi=120, metadata={"Creator": creator})


def shortened(text: str, most: int) -> str:
    text = "".join(letter if letter.isprintable() else " " for letter in text)
    return text if len(text) <= most else f"{text[: most - 1]}…"
