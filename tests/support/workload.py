"""Made-up subtitles of any length, for the benchmarks that run the whole program."""

import random
import sys
from pathlib import Path

from support.jobs import sentences, srt

DIGLOT = str(Path(sys.executable).with_name("diglot"))
_SYLLABLES = [first + second for first in "bdfgklmnprstvz" for second in "aeiou"]


def names(count):
    dice = random.Random(0)
    made = ("".join(dice.choices(_SYLLABLES, k=3)).title() for _ in range(2 * count))
    return list(dict.fromkeys(made))[:count]


def episode(cues, cast=()):
    """Every third cue names someone, and a few of them are named far more than the rest."""
    dice, pool = random.Random(0), sentences(2000)
    lines = dice.choices(pool, k=cues)
    named = (
        dice.choices(cast, [1 / rank for rank in range(1, len(cast) + 1)], k=cues) if cast else []
    )
    for at in range(0, len(named), 3):
        lines[at] = f"{lines[at][:-1]} with {named[at]}."
    return srt(lines)
