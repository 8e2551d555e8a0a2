"""Keeps the process small, however long it runs."""

import ctypes
import gc
import os
import sys

_M_ARENA_MAX = -8


def keep_small() -> None:
    """To be called before numpy is imported, or a thread started."""
    # Our arrays are small: a pool of threads for them only burns the cores.
    for pool in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
        os.environ.setdefault(pool, "1")
    # Workers come and go, and each would leave a heap of its own behind, of some 12 MB.
    _tell_glibc("mallopt", _M_ARENA_MAX, 1)


def give_back() -> None:
    """glibc keeps what was freed, so after many evenings the process would be tens of MB larger."""
    gc.collect()
    _tell_glibc("malloc_trim", 0)


def _tell_glibc(name: str, *arguments: int) -> None:
    if sys.platform == "linux" and (function := getattr(ctypes.CDLL(None), name, None)):
        function(*arguments)
