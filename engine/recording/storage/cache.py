"""The blocks of a recording that were unpacked last."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any

from numpy.typing import NDArray

_MOST_BYTES = 16 * 2**20
_FEWEST = 3  # two of the track and one of the controls, however large


class Cache:
    def __init__(self) -> None:
        self._arrays: OrderedDict[Hashable, Any] = OrderedDict()
        self._bytes = 0

    def get[A: NDArray[Any]](self, key: Hashable, make: Callable[[], A | None]) -> A | None:
        if key not in self._arrays:
            if (array := make()) is None:
                return None
            self._arrays[key] = array
            self._bytes += array.nbytes
        self._arrays.move_to_end(key)
        while self._bytes > _MOST_BYTES and len(self._arrays) > _FEWEST:
            self._bytes -= self._arrays.popitem(last=False)[1].nbytes
        found: A = self._arrays[key]
        return found
