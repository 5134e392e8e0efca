"""Makes cues of timed words: cut at sentence ends, pauses and clauses, within a style's limits."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from math import ceil, floor, inf

from msgspec.structs import replace

from diglot.core.config.styles import Style
from diglot.core.domain.speech import Word
from diglot.core.formats.subtitles.cues import Cue
from diglot.core.style.breaking import break_places
from diglot.core.style.lines import width
from diglot.core.style.words import Words
from diglot.core.text.languages import Language
from diglot.core.text.markup import Syntax
from diglot.core.text.sentences import sentence_ends

_OPEN_CUES = 2
"""The last cues wait for more words, which may offer a better place to cut."""
_LINGER = 400
"""How long a cue stays after its last word, if the next leaves it room."""
_LEAST_WORD = 20
_LONGEST = 7000
"""It holds for a style that sets no limit."""
_LONGEST_FRAME = 1001 / 24

# Costs. A cut's starts from its awkwardness, which is 0 after a sentence and 0.2 after a clause.
_A_CUE = -0.1
"""It is below nothing, so that each sentence gets a cue of its own."""
_AWKWARDNESS = 1.5
_NO_PLACE = 4
"""The awkwardness of a cut that no line would end at, as within a number."""
_A_SECOND_OF_SILENCE = 1.2
"""Within a cue, for what is more than a breath."""
_BREATH = 250
_A_LINE_BREAK = 0.25
_A_SCRAP = 0.5
"""For a word or two that are no sentence."""
_PAST_A_LIMIT = 100


class CueMaker:
    """Takes words as they are heard. The same words in the same portions give the same cues."""

    def __init__(self, language: Language, style: Style) -> None:
        self._language, self._style = language, style
        self._shortest = ceil(1000 * style.min_duration) + 1  # A style rounds 5/6 down.
        self._longest = floor(1000 * style.max_duration) or _LONGEST
        self._gap = ceil(style.min_gap * _LONGEST_FRAME)
        self._words: list[Word] = []
        self._free_from = 0
        """When the next cue may start."""

    def add(self, words: Sequence[Word]) -> list[Cue]:
        """Returns the cues that are now settled."""
        for word in words:
            if word.text.strip():
                earliest = self._words[-1].start + _LEAST_WORD if self._words else 0
                start = max(word.start, earliest)
                self._words.append(replace(word, start=start, end=max(word.end, start + 1)))
        return self._settle(keep=_OPEN_CUES)

    def finish(self) -> list[Cue]:
        """Returns the cues that are left."""
        return self._settle(keep=0)

    def _settle(self, keep: int) -> list[Cue]:
        text = _Text(self._words, self._language, self._style)
        cuts = self._best_cuts(text)
        cuts = cuts[: max(1, len(cuts) - keep)]
        cues = [self._cue(text, first, last) for first, last in pairwise(cuts)]
        del self._words[: cuts[-1]]
        return cues

    def _best_cuts(self, text: "_Text") -> list[int]:
        """Returns the index of each cue's first word, and then the number of words."""
        best = [(0.0, 0)]
        for last in range(1, len(self._words) + 1):
            choices = []
            for first in reversed(range(last)):
                if (cost := self._cost(text, first, last)) == inf:
                    break
                choices.append((best[first][0] + cost, first))
            best.append(min(choices))
        cuts = [len(self._words)]
        while cuts[-1]:
            cuts.append(best[cuts[-1]][1])
        return cuts[::-1]

    def _cost(self, text: "_Text", first: int, last: int) -> float:
        """Returns how bad a cue of these words is. One word always makes a cue."""
        words = self._words[first:last]
        layout, _break = text.layout(first, last)
        if len(words) > 1 and (layout == inf or words[-1].end - words[0].start > self._longest):
            return inf
        pauses = (max(0, b.start - a.end - _BREATH) for a, b in pairwise(words))
        cost = _A_CUE + _AWKWARDNESS * text.awkwardness[last] + min(layout, _PAST_A_LIMIT)
        cost += _A_SECOND_OF_SILENCE * sum(pauses) / 1000
        is_sentence = not (text.awkwardness[first] or text.awkwardness[last])
        if text.width(first, last) < self._style.line_length / 4 and not is_sentence:
            cost += _A_SCRAP
        lacking = self._shortest - (self._latest_end(last) - words[0].start)
        return cost + (_PAST_A_LIMIT if lacking > 0 else 0)

    def _latest_end(self, last: int) -> float:
        return self._words[last].start - self._gap if last < len(self._words) else inf

    def _end(self, start: int, wanted: int, latest: float) -> int:
        """Returns a cue's end.

        A brief gap before the next would flicker, so it is closed or widened.
        """
        end, clear = min(wanted, start + self._longest), 1000 * self._style.close_gaps_under
        if end < latest + self._gap - clear:
            return end
        return int(latest if latest - start <= self._longest else latest - clear)

    def _cue(self, text: "_Text", first: int, last: int) -> Cue:
        start, spoken_until = self._words[first].start, self._words[last - 1].end
        start = max(start, self._free_from)
        to_read = round(1000 * text.width(first, last) / self._style.reading_speed)
        wanted = max(spoken_until + _LINGER, start + self._shortest, start + to_read)
        end = max(start + 1, self._end(start, wanted, self._latest_end(last)))
        self._free_from = end
        _cost, middle = text.layout(first, last)
        lines = (text.between(first, middle), text.between(middle, last))
        return Cue(start, end, "\n".join(filter(None, lines)))


class _Text:
    """The words as one text, with how awkward a break before each of them is."""

    def __init__(self, words: Sequence[Word], language: Language, style: Style) -> None:
        self._words, self._style = words, style
        text = "".join(word.text for word in words)
        places = dict(break_places(Words.of(text, Syntax()), language))
        places |= dict.fromkeys(sentence_ends(text), 0)  # `No.` is a sentence, and no title.
        ends = list(accumulate(len(word.text) for word in words))
        self.awkwardness = [0, *(places.get(end, _NO_PLACE) for end in ends[:-1]), 0]
        self._ends = [0, *accumulate(width(word.text, language) for word in words)]
        self._spaces = [width(" ", language) if word.text.startswith(" ") else 0 for word in words]

    def between(self, first: int, last: int) -> str:
        return " ".join("".join(word.text for word in self._words[first:last]).split())

    def width(self, first: int, last: int) -> float:
        return self._ends[last] - self._ends[first] - self._spaces[first]

    def layout(self, first: int, last: int) -> tuple[float, int]:
        """Returns the cost of the words' best lines, and the word that the first ends before."""
        limit = self._style.line_length
        if self.width(first, last) <= limit:
            return 0, last
        choices = [(inf, last)]
        for middle in range(first + 1, last) if self._style.max_lines > 1 else ():
            upper, lower = self.width(first, middle), self.width(middle, last)
            if max(upper, lower) <= limit:
                awkwardness = self.awkwardness[middle] + 0.8 * abs(upper - lower) / limit
                choices.append((_A_LINE_BREAK * (1 + awkwardness), middle))
        return min(choices)
