"""Left to itself, glibc keeps some 80 MB of holes between sprites. Other systems have neither call."""

import ctypes
import sys

_LIBC = ctypes.CDLL(None) if sys.platform == "linux" else None
_TRIM_THRESHOLD, _MMAP_THRESHOLD = -1, -3  # from malloc.h


def keep_large_pictures_apart() -> None:
    """They then go back to the system when freed. The solvers' arrays are smaller, and stay quick to make."""
    if mallopt := getattr(_LIBC, "mallopt", None):
        mallopt(_MMAP_THRESHOLD, 4_000_000)
        mallopt(_TRIM_THRESHOLD, 16_000_000)


def give_back() -> None:
    """Takes a millisecond or two."""
    if trim := getattr(_LIBC, "malloc_trim", None):
        trim(0)
