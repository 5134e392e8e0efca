"""Gets masked text through a model that knows only plain sentences, with every placeholder kept.

A sentence goes whole, with `X1` standing in for code and its emphasis found again afterwards.
Where that fails, the stretches between its placeholders go one by one.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

from rapidfuzz import fuzz

from diglot.core.text.markup import LINE_BREAK, PLACEHOLDER
from diglot.core.text.sentences import sentence_ends, split_long

_MOST_TOKENS = 120
_LEAST_LIKENESS = 60
_TAG = PLACEHOLDER.pattern
_MARK = re.compile(r"</?g\d+>")
_PAIR = re.compile(r"(<g(\d+)>)([^<]+)(</g\2>)")
# A break after a full stop or before a dash parts two speeches. Any other only wraps a line.
_TURN = re.compile(
    rf"[.!?…:♪\])](?:</g\d+>)*{LINE_BREAK}|{LINE_BREAK}(?=(?:{_TAG})*(?:[-–—♪]|{LINE_BREAK}))"
)
_HEAD = re.compile(rf"(?:</?g\d+>|<x\d+/>(?! )|{LINE_BREAK}|[-–—\s♪♫•])*")
_TAIL = re.compile(rf"(?:</?g\d+>|(?<! )<x\d+/>|{LINE_BREAK}|[\s♪♫]){{0,40}}$")
_STAND_IN = re.compile(r"X ?(\d+)")


def split_sentences(text: str) -> list[str]:
    """Parts that add up to the text."""
    blanked = _MARK.sub(lambda mark: " " * len(mark[0]), text)
    ends = {_past_closers(text, end) for end in sentence_ends(blanked)}
    cuts = sorted({0, len(text), *ends, *(turn.end() for turn in _TURN.finditer(text))})
    parts = (text[start:end] for start, end in pairwise(cuts))
    return [piece for part in parts for piece in split_long(part, (), _MOST_TOKENS)]


def split_turns(text: str) -> list[str]:
    """Parts that add up to the text, cut at the line breaks that do more than wrap."""
    cuts = sorted({0, len(text), *(turn.end() for turn in _TURN.finditer(text))})
    return [text[start:end] for start, end in pairwise(cuts)]


class Sentence:
    def __init__(self, text: str, is_known: Callable[[str], bool]) -> None:
        """`is_known` says whether the model has a character. Those that it lacks are kept too."""
        self._head, self._body, self._tail = peel(text)
        unknown = "".join(re.escape(c) for c in set(self._body) - {"<", ">"} if not is_known(c))
        self._kept = re.compile(rf"<x\d+/>|\bX ?\d+\b|<(?!/?g\d+>)|[{unknown}\0]+")

    def whole(self) -> list[str]:
        """Returns what the model must translate for `join_whole`."""
        plain = self._with_stand_ins(_MARK.sub("", self._body))
        return [plain, *(pair[3].strip() for pair in _PAIR.finditer(self._body))]

    def join_whole(self, translated: Mapping[str, str]) -> str | None:
        """Builds the translated sentence, or returns None if a placeholder would be lost."""
        plain, *phrases = self.whole()
        text = translated[plain]
        atoms = self._kept.findall(_MARK.sub("", self._body))
        if sorted(map(int, _STAND_IN.findall(text))) != list(range(1, len(atoms) + 1)):
            return None
        if 2 * len(phrases) != len(_MARK.findall(self._body)):
            return None
        places = []
        for pair, phrase in zip(_PAIR.finditer(self._body), phrases, strict=True):
            if not (place := _locate(phrase, text, 100) or _locate(translated[phrase], text)):
                return None
            places.append((*place, pair[1], pair[4]))
        limit = len(text)
        for start, end, opener, closer in sorted(places, reverse=True):
            if end > limit:
                return None
            text, limit = f"{text[:start]}{opener}{text[start:end]}{closer}{text[end:]}", start
        text = _STAND_IN.sub(lambda found: atoms[int(found[1]) - 1], text)
        joined = self._head + text + self._tail
        wanted = PLACEHOLDER.findall(self._head + self._body + self._tail)
        return joined if sorted(PLACEHOLDER.findall(joined)) == sorted(wanted) else None

    def stretches(self) -> list[str]:
        """Returns what the model must translate for `join_stretches`."""
        return [stretch.strip() for stretch in self._split()[::2]]

    def join_stretches(self, translated: Mapping[str, str]) -> str:
        parts = self._split()
        parts[::2] = [part.replace(part.strip(), translated[part.strip()]) for part in parts[::2]]
        return self._head + "".join(parts) + self._tail

    def _split(self) -> list[str]:
        return re.split(f"({_MARK.pattern}|{self._kept.pattern})", self._body)

    def _with_stand_ins(self, text: str) -> str:
        numbers = iter(range(1, len(text) + 1))
        return self._kept.sub(lambda _: f"X{next(numbers)}", text)


def translate_sentences(
    sentences: Sequence[Sentence], translate: Callable[[list[str]], list[str]]
) -> list[str]:
    """Translates the sentences in at most two calls of the model."""
    translated: dict[str, str] = {}

    def learn(texts: Iterable[str]) -> None:
        new = [text for text in dict.fromkeys(texts) if text not in translated]
        worded = [text for text in new if any(map(str.isalpha, _STAND_IN.sub("", text)))]
        translated.update({text: text for text in new})
        if worded:
            translated.update(zip(worded, translate(worded), strict=True))

    learn(text for sentence in sentences for text in sentence.whole())
    joined = [(sentence, sentence.join_whole(translated)) for sentence in sentences]
    learn(text for sentence, whole in joined if whole is None for text in sentence.stretches())
    return [whole or sentence.join_stretches(translated) for sentence, whole in joined]


def peel(text: str) -> tuple[str, str, str]:
    """Parts the words from the marks around them. A pair that ends among the words stays whole."""
    start = _end_of(_HEAD, text, 0)
    tail = _TAIL.search(text, start)
    end = tail.start() if tail else len(text)
    body = text[start:end]
    for mark in _MARK.finditer(text):
        if mark[0].startswith("</") and mark.start() >= end and mark[0].replace("/", "") in body:
            end = mark.end()
        elif mark.start() < start and mark[0].replace("<", "</") in body:
            start = mark.start()
    return text[:start], text[start:end].replace(LINE_BREAK, " "), text[end:]


def _locate(phrase: str, text: str, likeness: int = _LEAST_LIKENESS) -> tuple[int, int] | None:
    """Finds the run of whole words that is most like the phrase."""
    score, start, end = max(
        (
            (fuzz.ratio(phrase, text[start:end], processor=str.lower), start, end)
            for start, end in _runs(text, len(phrase.split()))
        ),
        default=(0, 0, 0),
    )
    return (start, end) if score >= likeness else None


def _runs(text: str, length: int) -> Iterator[tuple[int, int]]:
    words = [word.span() for word in re.finditer(r"\w+(?:[-'’]\w+)*", text)]
    for count in range(max(1, length - 1), length + 2):
        for first, last in zip(words, words[count - 1 :], strict=False):
            yield first[0], last[1]


def _past_closers(text: str, at: int) -> int:
    return _end_of(re.compile(rf"(?:</g\d+>)*(?:{LINE_BREAK})?"), text, at)


def _end_of(pattern: re.Pattern[str], text: str, at: int) -> int:
    found = pattern.match(text, at)
    return found.end() if found else at
