"""One line of the table of results."""

from collections.abc import Iterable
from typing import NamedTuple


class Figure(NamedTuple):
    check: str
    limit: str
    measured: str
    passes: bool | None = None
    """None if it is only for information."""


def under(check: str, share: float, limit: float) -> Figure:
    return Figure(check, f"{limit:.0%}", f"{share:.1%}", bool(abs(share) < limit))


def for_information(check: str, measured: str) -> Figure:
    return Figure(check, "", measured)


def markdown(figures: Iterable[Figure]) -> str:
    verdicts = {True: "pass", False: "**miss**", None: ""}
    rows = [("Check", "Limit", "Measured", "Result")]
    rows += [(*figure[:3], verdicts[figure.passes]) for figure in figures]
    columns = [column for column in zip(*rows) if any(column[1:])]
    widths = [max(map(len, column)) for column in columns]
    lines = [[text.ljust(width) for text, width in zip(row, widths)] for row in zip(*columns)]
    lines.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)
