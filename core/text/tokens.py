"""Token estimates, for sizing chunks and quoting prices. Bills use the provider's counts."""

from math import ceil

_SELF_CONTAINED_TOKENS = 7


def estimate_tokens(text: str) -> int:
    return ceil(token_weight(text))


def token_weight(text: str) -> float:
    """Counts a token for four ASCII characters, for two of Greek, or for one of Chinese."""
    extra_bytes = len(text.encode(errors="replace")) - len(text)
    return (2 * len(text) + 3 * extra_bytes) / 8


def is_self_contained(text: str) -> bool:
    """Tells whether a line is long enough to mean the same anywhere, as "Right." is not."""
    return estimate_tokens(text) >= _SELF_CONTAINED_TOKENS
