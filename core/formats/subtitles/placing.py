"""Where a file's cues go once a person has joined, split or moved some of them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from diglot.core.domain.document import Segment, Translation
from diglot.core.domain.timing import ShownCue, joined_with, showings, times_of
from diglot.core.formats.base import Translations
from diglot.core.formats.subtitles.cues import Cue, CueText, tidy
from diglot.core.text.markup import Syntax


class Placed(NamedTuple):
    """One of the source's cues, at the times that it has in the output."""

    cue: Cue
    wording: CueText
    id: int
    showing: ShownCue | None = None
    """What it shows, if a person has changed its timing."""
    is_shown: bool = True

    @property
    def ids(self) -> list[int]:
        return [part.segment for part in self.showing.parts] if self.showing else [self.id]


def showings_by_leader(
    segments: Sequence[Segment],
    retimed: Mapping[int, Segment],
    translations: Translations,
    syntax: Syntax,
) -> dict[int, list[ShownCue]]:
    """Returns each showing under its first segment with words, whose style it takes."""

    def segment(id: int) -> Segment:
        return retimed.get(id) or segments[id - 1]

    def words(id: int) -> str:
        translation = translations.get(id) or Translation()
        if translation.drop:
            return ""
        # Words that a person moved into the joined cue's other half leave this one empty.
        is_emptied = id in translations and len(joined_with(id, segment, len(segments))) > 1
        return translation.text if is_emptied or tidy(translation.text) else segments[id - 1].text

    found: defaultdict[int, list[ShownCue]] = defaultdict(list)
    for run in {joined_with(id, segment, len(segments)) for id in retimed}:
        for showing in showings(((segment(id), words(id)) for id in run), syntax):
            if leader := next((part.segment for part in showing.parts if part.text), 0):
                found[leader].append(showing)
    return dict(found)


def stretched(
    cue: Cue, source: Segment, over: Sequence[ShownCue]
) -> Iterator[tuple[Cue, ShownCue]]:
    """Fits a cue to new times. Of a line drawn frame by frame, the outer frames stretch."""
    first, last = times_of(source)
    for showing in over:
        start = showing.start if cue.start <= first else max(cue.start, showing.start)
        end = showing.end if cue.end >= last else min(cue.end, showing.end)
        if start < end or (cue.start, cue.end) == (first, last):
            yield replace(cue, start=start, end=end), showing
            cue = replace(cue, label="", before="")
