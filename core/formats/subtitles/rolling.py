"""Collapses rolling captions, in which each cue repeats the end of the one before."""

import re
from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from diglot.core.base.messages import N_
from diglot.core.formats.subtitles.cues import Cue, Oddity, tidy

_WORD_TIMING = re.compile(r"<[\d:.]+>|</?c(?:\.[^<>]*)?>")
_LONGEST_PAUSE = 50
_MOST_LINES_CARRIED = 3
_CUES_SAMPLED = 200


def unrolled(cues: list[Cue], oddities: list[Oddity]) -> list[Cue]:
    """Returns the cues, collapsed if they roll, and adds that to the oddities."""
    if not _is_rolling(cues):
        return cues
    oddities.append(Oddity(cues[0].line, N_("captions roll, so repeated lines are shown once")))
    return _collapse(cues)


def _is_rolling(cues: Sequence[Cue]) -> bool:
    """Returns whether most cues carry lines over, and not merely because a line is said twice."""
    sample = [cue for cue in cues[:_CUES_SAMPLED] if _lines(cue)]
    carried = [(_carried(before, cue), cue) for before, cue in pairwise(sample)]
    return 2 * sum(count > 0 for count, _ in carried) > len(carried) and any(
        0 < count < len(_lines(cue)) for count, cue in carried
    )


def _collapse(cues: Sequence[Cue]) -> list[Cue]:
    """Keeps each line once, from when it appears until the next one does."""
    kept: list[Cue] = []
    comments = ""
    for before, cue in zip([None, *cues], cues, strict=False):
        carried = _carried(before, cue) if before else 0
        comments = comments + cue.before if comments.strip() else cue.before
        if fresh := _lines(cue)[carried:]:
            kept.append(replace(cue, body="\n".join(fresh), before=comments))
            comments = ""
        elif carried:
            kept[-1] = replace(kept[-1], end=max(cue.end, kept[-1].end))
    return kept


def _carried(before: Cue, cue: Cue) -> int:
    """Returns how many of the cue's first lines were the last lines of the one before."""
    if cue.start - before.end > _LONGEST_PAUSE:
        return 0
    old, new = _lines(before), _lines(cue)
    most = min(len(old), len(new), _MOST_LINES_CARRIED)
    return next((count for count in range(most, 0, -1) if old[-count:] == new[:count]), 0)


def _lines(cue: Cue) -> list[str]:
    return tidy(_WORD_TIMING.sub("", cue.body)).splitlines()
