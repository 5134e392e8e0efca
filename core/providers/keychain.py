"""The system's keyring. It is slow to import, may be absent, and may never answer."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from diglot.core.base.threads import abandonable

T = TypeVar("T")

_SERVICE = "diglot"
PATIENCE_SECONDS = 30
"""Enough for a person to unlock it."""


async def read(entry: str) -> str | None:
    def get() -> str | None:
        import keyring

        return keyring.get_password(_SERVICE, entry)

    return await _answer_of(get)


async def write(entry: str, key: str) -> bool:
    """Keeps a key, and tells whether it is there now. A disabled keyring keeps nothing."""

    def put() -> str | None:
        import keyring

        keyring.set_password(_SERVICE, entry, key)
        return keyring.get_password(_SERVICE, entry)

    return await _answer_of(put) == key


async def _answer_of(call: Callable[[], T]) -> T | None:
    try:
        return await asyncio.wait_for(abandonable(call), PATIENCE_SECONDS)
    except Exception:  # Each backend has errors of its own, such as D-Bus's.
        return None
