"""The server's memory, shared out among visitors' files."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Lock, RLock
from typing import Protocol
from weakref import WeakKeyDictionary

from core.errors import TooLargeError
from ui import allocator

HELD_BYTES = 220_000_000  # two of the largest tables
_ALWAYS_HELD_BYTES = 2_500_000
_LARGE_JOB_BYTES = 500_000


class Tenant(Protocol):
    @property
    def is_connected(self) -> Callable[[], bool]: ...

    def forget(self) -> None: ...


_TURN = Lock()
_BOOKING = RLock()
_booked: WeakKeyDictionary[Tenant, int] = WeakKeyDictionary()


def book(tenant: Tenant, size: int) -> None:
    """Count `size` bytes as the tenant's, in place of what it had, or refuse."""

    def has_room() -> bool:
        had = _booked.get(tenant, 0)
        return (
            size <= max(_ALWAYS_HELD_BYTES, had) or sum(_booked.values()) - had + size <= HELD_BYTES
        )

    with _BOOKING:
        # Streamlit keeps a closed tab's session for minutes, or for as long as no one else leaves.
        for other in list(_booked):
            if other is not tenant and not (other.is_connected() or has_room()):
                other.forget()
        if not has_room():
            raise TooLargeError("server_full")
        _booked[tenant] = size


def leave(tenant: Tenant) -> None:
    with _BOOKING:
        _booked.pop(tenant, None)


@contextmanager
def turn(weight: int) -> Iterator[None]:
    """Large jobs run one at a time, so that the server holds the working memory of only one."""
    if weight <= _LARGE_JOB_BYTES:
        yield
        return
    with _TURN:
        try:
            yield
        finally:
            allocator.return_freed_memory()
