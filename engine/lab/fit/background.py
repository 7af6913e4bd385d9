"""A fit in another process, so that no frame waits for it."""

import multiprocessing
import weakref
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from aircraft.bundle import Bundle
from components.base.errors import CannotFlyError, InputError
from engine.lab.fit.fit import Fit, fit_aircraft
from engine.lab.flight_log.reader import read_log
from engine.workers import Worker, WorkerDiedError


class Job(NamedTuple):
    bundle: Bundle
    logs: Sequence[Path]
    columns: Mapping[str, str]


class BackgroundFit:
    """Call `poll` in every frame. Its process ends when it is let go."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self.outcome: Fit | str | None = None
        """What it found, or why it found nothing."""
        self._share = multiprocessing.get_context("spawn").RawValue("d")
        self._worker: Worker[Job | None, Fit | str | None] = Worker(partial(_fit, self._share))
        self._worker.give(None)  # a large bundle would fill the pipe while the process starts
        self._close = weakref.finalize(self, self._worker.close)

    @property
    def share(self) -> float:
        """Of the work that is done."""
        return float(self._share.value)

    def poll(self) -> None:
        if self.outcome is None and self._worker.is_done():
            try:
                self.outcome = self._worker.take()
            except WorkerDiedError as error:
                self.outcome = f"The fit stopped: {error}."
            self._worker.give(self.job) if self.outcome is None else self._close()


def _fit(share: Any, job: Job | None) -> Fit | str | None:
    if job is None:
        return None
    try:
        logs = [read_log(path, job.columns) for path in job.logs]
        return fit_aircraft(job.bundle, logs, on_progress=partial(setattr, share, "value"))
    except (InputError, CannotFlyError) as error:
        return str(error)
