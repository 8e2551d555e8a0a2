"""Gives memory back to the system between evenings."""

import ctypes
import gc
import sys


def give_back() -> None:
    """glibc keeps what was freed, so after many evenings the process would be tens of MB larger."""
    gc.collect()
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
