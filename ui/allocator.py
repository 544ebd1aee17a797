"""Keeps the server from holding on to memory that it has freed, where the C library is glibc."""

import ctypes
import platform

_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8  # from malloc.h


def configure() -> None:
    """One heap, as each run of a page has a new thread; and an upload's arrays outside it."""
    if _GLIBC:
        _GLIBC.mallopt(_M_ARENA_MAX, 1)
        _GLIBC.mallopt(_M_MMAP_THRESHOLD, 12_000_000)
        _GLIBC.mallopt(_M_TRIM_THRESHOLD, 24_000_000)


def return_freed_memory() -> None:
    if _GLIBC:
        _GLIBC.malloc_trim(0)
