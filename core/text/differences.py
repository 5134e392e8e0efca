"""How one text differs from another: by words, and in Chinese by characters."""

import re
from functools import lru_cache

from rapidfuzz.distance import Indel

_DIFF_UNIT = re.compile(r"[0-9A-Za-zÀ-ɏͰ-ԯ]+|.", re.DOTALL)


@lru_cache(64)
def differences(before: str, after: str) -> list[tuple[str, str]]:
    """Returns each stretch as it was and as it is.

    A lone character in common joins the rewordings on either side of it.
    """
    old, new = _DIFF_UNIT.findall(before), _DIFF_UNIT.findall(after)
    pairs: list[tuple[str, str]] = []
    for change in Indel.opcodes(old, new):
        removed = "".join(old[change.src_start : change.src_end])
        added = "".join(new[change.dest_start : change.dest_end])
        while removed != added and _joins_next_change(pairs):
            removed_before, added_before = pairs.pop()
            removed, added = removed_before + removed, added_before + added
        pairs.append((removed, added))
    return pairs


def _joins_next_change(pairs: list[tuple[str, str]]) -> bool:
    if not pairs:
        return False
    was, now = pairs[-1]
    return was != now or (len(was) == 1 and len(pairs) > 1)
