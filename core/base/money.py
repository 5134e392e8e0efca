"""Adds up and shows amounts in dollars. None stands for a price that is not known."""

from collections.abc import Iterable

from diglot.core.base.messages import _


def dollars_of(amounts: Iterable[float | None]) -> float | None:
    """Returns the sum, which is unknown if any part of it is."""
    listed = list(amounts)
    return None if None in listed else round(sum(filter(None, listed)), 6)


def money(dollars: float | None) -> str:
    if dollars is None:
        return _("price unknown")
    return f"${dollars:.4f}" if 0 < dollars < 0.01 else f"${dollars:.2f}"
