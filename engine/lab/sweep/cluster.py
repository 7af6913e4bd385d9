"""Jobs on a Dask cluster."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from itertools import islice
from typing import Any

from components.base.errors import InputError
from components.base.extras import install_command
from systems.stepping.step import PHYSICS_VERSION

_CONNECT_S = 10
_WORKERS_S = 120
_IN_FLIGHT = 4096


def on_cluster[J, R](
    function: Callable[[J], R], jobs: Iterable[J], address: str, lost: Callable[[J, str], R]
) -> Iterator[R]:
    """The results as they come. `lost` makes one for a job that kept killing its workers."""
    try:
        import distributed
    except ImportError:
        cure = install_command("cluster")
        raise InputError(f"--scheduler needs Dask. To get it, run: {cure}") from None
    try:
        with distributed.Client(address, timeout=_CONNECT_S, set_as_default=False) as client:
            client.wait_for_workers(1, timeout=_WORKERS_S)
            shared = client.submit(_identity, function, pure=False)  # sent only once
            waiting = iter(jobs)
            running: dict[Any, J] = {}
            finished = distributed.as_completed(loop=client.loop)

            def submit(count: int) -> None:
                for job in islice(waiting, count):
                    future = client.submit(_call, shared, job, PHYSICS_VERSION, pure=False)
                    running[future] = job
                    finished.add(future)

            submit(_IN_FLIGHT)
            for future in finished:
                job = running.pop(future)
                try:
                    yield future.result()
                except distributed.KilledWorker:
                    yield lost(job, "its workers died")
                submit(1)
    except (OSError, ValueError, RuntimeError, ImportError, CancelledError) as error:
        cause = str(error).partition("\n")[0].rstrip(".") or "no answer"
        raise InputError(
            f"--scheduler {address}: {cause}. Check the address, and that it has workers with this "
            "Propwash. The same command then goes on from here."
        ) from None


def _identity[T](value: T) -> T:
    return value


def _call[J, R](function: Callable[[J], R], job: J, physics: int) -> R:
    if physics != PHYSICS_VERSION:
        raise RuntimeError(f"a worker has physics version {PHYSICS_VERSION}, not {physics}")
    return function(job)
