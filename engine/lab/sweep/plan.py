"""The sweep format: what to vary, and the cases that it comes to."""

import math
import re
from itertools import product
from pathlib import Path
from typing import Annotated, Any, Self

import numpy as np
from pydantic import Field, model_validator

from components.base.definition import (
    Definition,
    Flag,
    Name,
    Number,
    Seed,
    Text,
    Whole,
    format_up_to,
    mistake,
    one_of,
)
from components.base.errors import InputError
from components.base.storage.folders import Registry
from engine.lab.setups import Change, Operator, is_number, parse_value, split_assignment

SWEEP_FORMAT = 1
MAX_CASES = 200_000
SWEEPS = Registry("sweep", Path(__file__).parents[2] / "sweeps", "sweeps")

Count = Annotated[Whole, Field(ge=1, le=MAX_CASES)]
Figure = Annotated[Number, Field(ge=-1e15, le=1e15)]
_OPERATORS: dict[str, Operator] = {"set": "=", "add": "+=", "scale": "*="}
_SUFFIXES = {"set": "", "add": " (added)", "scale": " (factor)"}


class Axis(Definition):
    """One thing to vary: by a list of `values`, over a `range`, or by a `normal` distribution."""

    path: Name
    how: Annotated[str, one_of(*_OPERATORS)] = "set"
    values: Annotated[tuple[Any, ...], Field(min_length=1, max_length=10_000)] | None = None
    range: tuple[Figure, Figure] | None = None
    steps: Count | None = None
    """Even steps over the range, with both ends. With none, Monte Carlo draws from it all."""
    normal: tuple[Figure, Annotated[Figure, Field(ge=0)]] | None = None
    """The mean and the standard deviation."""
    optional: Flag = False
    """It is left out for an aircraft that lacks the value, as a glider lacks a charge."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        if sum(given is not None for given in (self.values, self.range, self.normal)) != 1:
            raise mistake("needs exactly one of 'values', 'range' and 'normal'.")
        if self.steps and not self.range:
            raise mistake("only goes with a 'range'. Remove it.", "steps")
        return self

    @classmethod
    def from_option(cls, text: str) -> Self:
        """`PATH=1,2,5`, `PATH=LOW:HIGH:STEPS`, `PATH=LOW:HIGH` or `PATH=MEAN~DEVIATION`."""
        path, operator, given = split_assignment(text)
        how = next(word for word, sign in _OPERATORS.items() if sign == operator)
        data: dict[str, Any] = {"path": path, "how": how}
        numbers = [parse_value(word.strip()) for word in re.split("[:~]", given)]
        if len(numbers) > 1 and is_number(numbers[0]):
            data["normal" if "~" in given else "range"] = numbers[:2]
            if len(numbers) > 2:
                data["steps"] = numbers[2] if len(numbers) == 3 else numbers[2:]
        elif isinstance(listed := parse_value(f"[{given}]"), list):
            data["values"] = listed
        else:
            data["values"] = [parse_value(word.strip()) for word in given.split(",")]
        return cls.parse(data, f"--vary {text[:80]}")

    @property
    def operator(self) -> Operator:
        return _OPERATORS[self.how]

    @property
    def column(self) -> str:
        return self.path + _SUFFIXES[self.how]

    def levels(self) -> list[Any] | None:
        if self.range and self.steps:
            return [float(f"{value:.12g}") for value in np.linspace(*self.range, self.steps)]
        return list(self.values) if self.values else None

    def draw(self, count: int, random: np.random.Generator) -> list[Any]:
        if levels := self.levels():
            return [levels[index] for index in random.integers(len(levels), size=count)]
        if self.normal:
            drawn = random.normal(*self.normal, count)
        else:
            drawn = random.uniform(*sorted(self.range or ()), size=count)
        # Rounded as the results show them, so that a row can be flown again exactly.
        return [float(f"{value:.8g}") for value in drawn]


class Sweep(Definition):
    format: Annotated[Whole, format_up_to(SWEEP_FORMAT)]
    description: Text = ""
    aircraft: Text = "trainer"
    """A name, or a path from the sweep's own folder. So is `scenario`."""
    scenario: Text | None = None
    """Each case flies it. With none, each is only trimmed."""
    vary: Annotated[tuple[Axis, ...], Field(max_length=32)] = ()
    samples: Count | None = None
    """So many random cases, in place of a grid."""
    seed: Seed = 0
    show: Name | None = None
    """The column to plot."""

    def cases(self) -> list[tuple[Any, ...]]:
        """The value on each axis, for each case."""
        columns = [axis.column for axis in self.vary]
        if not columns:
            raise InputError("There is nothing to vary. Add, for instance, --vary mass_kg=1:2:5.")
        if twice := next((column for column in columns if columns.count(column) > 1), None):
            raise InputError(f"{twice} is varied twice. Keep one of them.")
        if self.samples:
            # A stream for each axis, so that more samples or another axis keep the earlier draws.
            streams = np.random.default_rng(self.seed).spawn(len(self.vary))
            return list(zip(*(a.draw(self.samples, rng) for a, rng in zip(self.vary, streams))))
        grid = [axis.levels() or [] for axis in self.vary]
        if [] in grid:
            raise InputError(
                f"{columns[grid.index([])]} has no steps for a grid. Give them, as in 1:2:5, "
                "or draw random cases with --samples."
            )
        if (count := math.prod(map(len, grid))) > MAX_CASES:
            raise InputError(
                f"That is {count:,} cases; the limit is {MAX_CASES:,}. Use fewer steps."
            )
        return list(product(*grid))

    def changes(self, values: tuple[Any, ...]) -> list[Change]:
        return [Change(axis.path, axis.operator, value) for axis, value in zip(self.vary, values)]


def load_sweep(name_or_path: str | Path) -> Sweep:
    path = SWEEPS.find(name_or_path)
    sweep = Sweep.read(path)
    files = {"aircraft": sweep.aircraft, "scenario": sweep.scenario}
    beside = {
        key: str(path.parent / name) for key, name in files.items() if name and Path(name).suffix
    }
    return sweep.model_copy(update=beside)
