"""Gives the memory of old scenery back to the system."""

import ctypes
import gc
import sys


def release_memory() -> None:
    """glibc keeps the holes that large arrays leave in its heap, some 20 MB for each field."""
    gc.collect()
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
