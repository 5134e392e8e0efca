"""Joins the fragments of a transcript into sentences, without timestamps and labels."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from msgspec.structs import replace

from diglot.core.base.value import Value
from diglot.core.domain.document import Kind, Segment
from diglot.core.formats.articles.speech_marks import bold_label, plain_label
from diglot.core.formats.markdown.spans import refuse_much_markup
from diglot.core.text.markup import Syntax
from diglot.core.text.sentences import (
    WIDE_SPACE,
    gap_between,
    gap_between_cues,
    has_words,
    outside_markup,
    sentence_ends,
    split_long,
)
from diglot.core.text.tokens import estimate_tokens

# Captions open a new voice's line with one of these.
_NEW_VOICE = re.compile(r"(?:>>|\\>\\?>|&gt;&gt;|[-–] )\s*")
_PAUSE = 700
_RUN_TOKENS = 30
_LONGEST_SENTENCE_TOKENS = 120


class Fragment(Value, frozen=True):
    """A line of a transcript, or a cue."""

    text: str
    line: int
    start: int | None = None
    end: int | None = None
    speaker: str = ""
    apart: bool = False
    """It cannot continue the sentence before it."""


def speaker_names(texts: Iterable[str]) -> set[str]:
    """Returns the words that stand before a colon more than once, and so are names."""
    labels = (plain_label(_without_voice_mark(text)) for text in texts)
    counts = Counter(label["name"] for label in labels if label)
    return {name for name, count in counts.items() if count > 1}


def with_speakers(
    fragments: Iterable[Fragment], names: set[str], speaker: str
) -> Iterator[Fragment]:
    """Yields the fragments with speakers in place of labels. `speaker` spoke before them."""
    apart, start = False, None
    for fragment in fragments:
        text = _without_voice_mark(fragment.text)
        name = fragment.speaker
        plain = plain_label(text)
        if label := bold_label(text) or (plain if plain and plain["name"] in names else None):
            name, text = label["name"].strip(), text[label.end() :]
        apart = apart or fragment.apart or name not in ("", speaker)
        apart = apart or bool(_NEW_VOICE.match(fragment.text))
        speaker = name or speaker
        start = start if fragment.start is None else fragment.start
        if text:
            yield replace(fragment, text=text, start=start, speaker=speaker, apart=apart)
            apart, start = False, None


def sentences(fragments: Sequence[Fragment], syntax: Syntax) -> Iterator[Segment]:
    """Yields sentences, or short runs where there is no punctuation. Their IDs are left at 0."""
    starts = [at for at, fragment in enumerate(fragments) if fragment.apart or not at]
    for first, last in pairwise([*starts, len(fragments)]):
        turn = fragments[first:last]
        parts: list[str] = []
        offsets, length = [], 0
        for before, fragment in pairwise([Fragment("", 0), *turn]):
            gap = gap_between if fragment.end is None else gap_between_cues
            parts.append(gap(before.text, fragment.text) + fragment.text)
            offsets.append(length)
            length += len(parts[-1])
        text = "".join(parts)
        refuse_much_markup(text, turn[0].line)
        for start, end in pairwise(_cuts(text, turn, offsets, syntax)):
            opening = turn[bisect_right(offsets, start) - 1]
            words = text[start:end].strip()
            yield Segment(0, words, Kind.SPEECH, opening.line, opening.start, None, opening.speaker)


def _tokens(text: str) -> int:
    """Estimates a run's size, to which the pauses between its cues add nothing."""
    return estimate_tokens(text.replace(WIDE_SPACE, ""))


def _without_voice_mark(text: str) -> str:
    return text[mark.end() :] if (mark := _NEW_VOICE.match(text)) else text


def _cuts(text: str, turn: Sequence[Fragment], offsets: Sequence[int], syntax: Syntax) -> list[int]:
    """Returns where to cut, both ends included. What has no words stays with its neighbour."""
    is_outside = outside_markup(syntax.spans(text))
    ends = [0, *filter(is_outside, sentence_ends(text)), len(text)]
    cuts = [0]
    for start, end in pairwise(ends):
        stops = [end]
        if len(ends) == 2 or _tokens(text[start:end]) > _LONGEST_SENTENCE_TOKENS:
            stops = [*filter(is_outside, _pauses(text, start, end, turn, offsets)), end]
        for stop in stops:
            run = text[start:stop]
            for part in split_long(run, syntax.spans(run), _LONGEST_SENTENCE_TOKENS):
                start += len(part)
                if has_words(part, syntax.spans(part)):
                    cuts.append(start)
    return [*(cuts[:-1] or [0]), len(text)]


def _pauses(
    text: str, start: int, end: int, turn: Sequence[Fragment], offsets: Sequence[int]
) -> Iterator[int]:
    """Yields where the speaker paused, or where a fragment ends a run that is long enough."""
    for index in range(bisect_right(offsets, start), bisect_right(offsets, end - 1)):
        ended, resumed = turn[index - 1].end, turn[index].start
        paused = ended is not None and resumed is not None and resumed - ended >= _PAUSE
        if paused or _tokens(text[start : offsets[index]]) >= _RUN_TOKENS:
            yield (start := offsets[index])
