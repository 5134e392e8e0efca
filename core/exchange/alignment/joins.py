"""Gives the segments of a cue that a person joined their own lines of an existing translation."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import groupby

from msgspec.structs import replace

from diglot.core.domain.document import Translation
from diglot.core.domain.timing import IN_THE_CUE_BEFORE
from diglot.core.exchange.incoming import Pair


def shared_out(
    pairs: Iterable[Pair], joined_with: Callable[[int], range], present: Mapping[int, Translation]
) -> Iterator[Pair]:
    """Shares a joined cue's lines among its segments, so that they do not show twice.

    Each takes as many lines as it has now. Where they do not add up, the first takes all.
    """
    for _ids, group in groupby(pairs, lambda pair: joined_with(pair.segment)):
        own = list(group)
        if len(own) == 1 or len({pair.translation.text for pair in own}) > 1:
            yield from own
            continue
        lines = own[0].translation.text.split("\n")
        had = [present.get(pair.segment, Translation()) for pair in own]
        counts = [0 if each.drop else len(each.text.splitlines()) for each in had]
        if sum(counts) != len(lines):
            counts = [len(lines)] * len(own)
        for pair, count, old in zip(own, counts, had, strict=True):
            text, lines = "\n".join(lines[:count]), lines[count:]
            if text or not old.drop:
                drop = "" if text else IN_THE_CUE_BEFORE
                yield replace(pair, translation=replace(pair.translation, text=text, drop=drop))
