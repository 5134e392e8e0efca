"""Joins a cue's lines, and breaks them again between words and phrases."""

import re
from collections.abc import Collection, Iterator
from itertools import accumulate, combinations, pairwise

from diglot.core.sheet.rows import Sheet
from diglot.core.style.lines import width
from diglot.core.style.speakers import TURN
from diglot.core.style.words import STRESS, Edit, Words
from diglot.core.text.languages import Language, lexicon
from diglot.core.text.markup import Role
from diglot.core.text.scripts import pattern
from diglot.core.text.words import phrase_ends

_STOPS = "。！？.!?…؟۔।"
_PAUSES = "，、；：,;:—،؛"
_NEVER_FIRST = f"{_STOPS}{_PAUSES}”’」』）)》】»%·・♪♫的"
_NEVER_LAST = "“‘「『（(《【«·・♪♫"
_PUNCTUATION = re.compile(rf"[{_STOPS}{_PAUSES}]++[”’」』）)\"]*+")
_INNER_PAUSE = re.compile(rf"[{_STOPS}{_PAUSES}]\W*+\w|[^\x00-\u2fff]\s[^\x00-\u2fff]")
_FINAL_PAUSE = re.compile(r"(?<!\.)[,.?!;:，。？！；：،؛؟]$")
_TITLE = re.compile(r"\b[A-Z][a-z]{0,2}\.$")
_MOST_LINES = 3
_MOST_CHARACTERS = 400

# How awkward a break is: after a sentence, after a clause, where the model put one, before a
# phrase, between any two words, and between two that belong together.
_SENTENCE, _CLAUSE, _CHOSEN, _PHRASE, _WORDS, _BOUND = 0, 0.2, 0.45, 0.6, 0.9, 1.5

# jieba's parts of speech, by their first letter.
_OPENS_PHRASE = "cpd"
_LEANS_BACK = "uyfkq"
_LEANS_FORWARD = "pmdcrb"
_COMPLEMENTS = ("在", "到", "给", "給", "成", "于", "於", "为", "為")
_CAUSATIVES = ("让", "讓", "使", "叫", "令")
_NAMES = ("nr", "ns", "nz")


def join_lines(words: Words, language: Language, layout: Collection[int] = ()) -> Words:
    """Puts each speaker's words on one line. Two lines of a song stay two.

    Where a line ends with no comma, its break may stand for one, and the sense may depend on it.
    So it becomes a space in any language, unless its index is among those known to be `layout`.
    """
    recoloured = _recoloured(words)
    edits = []
    for index, found in enumerate(re.finditer("\n", words.text)):
        start, end = found.span()
        before, after = words.text[start - 1 : start], words.text[end : end + 1]
        if pattern(rf"{TURN}|[♪♫]").match(words.text, end) or before in "♪♫" or end in recoloured:
            continue
        is_spaced = language.spaced or language.script == "Thai" or (before + after).isascii()
        is_punctuated = before in _STOPS + _PAUSES + _NEVER_LAST or after in _STOPS + _PAUSES
        is_pause = not (is_punctuated or index in layout or words.is_guarded(start, start))
        edits.append(Edit(start, end, " " if is_spaced or is_pause else ""))
    return words.edited(edits)


def layout_breaks(answer: str, source: str) -> set[int]:
    """Returns the indexes of the line breaks in a model's answer that stand for no pause."""
    breaks, lines = answer.count("\n"), source.split("\n")
    if not breaks or (_INNER_PAUSE.search(source) and not re.search("[，。、]", answer)):
        return set()  # A model that writes no commas lets a break stand for the source's.
    if len(lines) != breaks + 1:
        return set(range(breaks))
    return {index for index in range(breaks) if not _FINAL_PAUSE.search(lines[index])}


def break_lines(sheet: Sheet, words: Words, chosen: str = "") -> Words | None:
    """Breaks one line into several that fit better. Returns None if no place is sensible.

    `chosen` is the first line as the model had it.
    """
    text, style = words.text, sheet.style
    if len(text) > _MOST_CHARACTERS:
        return None
    places = dict(sorted(break_places(words, sheet.target_language, chosen)))
    best: tuple[bool, float, tuple[int, ...]] | None = None
    for count in range(1, min(style.max_lines, _MOST_LINES)):
        for breaks in combinations(places, count):
            lines = [_width(sheet, text[a:b]) for a, b in pairwise((0, *breaks, len(text)))]
            if min(lines) >= style.line_length / 8:
                excess = max(0, max(lines) - style.line_length)
                # Below, the longer line covers less of the picture.
                imbalance = max(abs(a - b + 1) for a, b in pairwise(lines)) / style.line_length
                cost = sum(places[at] for at in breaks) + 0.8 * imbalance + excess / 2
                best = min(best or (True, float("inf"), ()), (excess > 0, cost, breaks))
        if best and not best[0]:
            break
    if best is None:
        return None
    return words.edited(Edit(at, len(text) - len(text[at:].lstrip()), "\n") for at in best[2])


def _recoloured(words: Words) -> set[int]:
    """Returns where a line opens in a voice or colour of its own, as another speaker's may."""
    closed = {(tag.at, tag.span.key) for tag in words.tags if tag.span.role is Role.CLOSE}
    return {
        tag.at
        for tag in words.tags
        if tag.span.role is not Role.CLOSE
        and tag.span.key not in STRESS
        and (tag.at - 1, tag.span.key) not in closed
    }


def _width(sheet: Sheet, line: str) -> float:
    """Returns the line's width once the house's pauses are set."""
    line = line.strip().rstrip(sheet.style.drop_at_line_end)
    return width(line.translate(str.maketrans(sheet.style.pauses)), sheet.target_language)


def break_places(words: Words, language: Language, chosen: str = "") -> Iterator[tuple[int, float]]:
    """Returns where a line may end, and how awkward that would be."""
    text = words.text
    places = {} if language.spaced else dict(_between_words(text, language))
    common = lexicon(language.code).common
    for gap in pairwise(re.finditer(r"[^ \u3000]+", text)):
        before, after = gap[0][0], gap[1][0]
        if not language.spaced:
            # Between ideographs a space is a pause. Beside Latin letters it may be mere spacing.
            latin_sides = before[-1].isascii() + after[0].isascii()
            awkwardness = {0: _CLAUSE, 1: _WORDS, 2: _BOUND}[latin_sides]
        elif before.lower() in common or before.isdigit() or (before.istitle() and after.istitle()):
            awkwardness = _BOUND  # An article, a number or a first name belongs with what follows.
        else:
            awkwardness = _PHRASE if after in common else _WORDS
        places[gap[0].end()] = awkwardness
    if text.startswith(chosen) and places.get(len(chosen), _BOUND) < _BOUND:
        places[len(chosen)] = min(places[len(chosen)], _CHOSEN)
    for found in _PUNCTUATION.finditer(text):
        sign, end = found[0], found.end()
        if sign.isascii() and not text.startswith(" ", end):
            continue
        if _TITLE.search(text[:end]):
            places[end] = 2 * _BOUND
        elif sign == "、" and language.script != "Jpan":
            places[end] = _WORDS
        else:
            places[end] = _SENTENCE if sign[0] in _STOPS else _CLAUSE
    for at, awkwardness in places.items():
        rest = text[at:].lstrip()
        if at and rest and rest[0] not in _NEVER_FIRST and text[at - 1] not in f"{_NEVER_LAST} ":
            dashed = pattern(TURN).match(rest)  # It would pass for another speaker.
            if not dashed and not words.is_guarded(at, at):
                yield at, awkwardness


def _between_words(text: str, language: Language) -> Iterator[tuple[int, float]]:
    """Yields the places between words of an unspaced script, never inside a Latin word."""
    places = _chinese(text) if language.script in ("Hans", "Hant") else _phrases(text, language)
    for at, awkwardness in places:
        if at < len(text) and not (text[at - 1].isascii() and text[at].isascii()):
            yield at, _BOUND if text[at - 1].isdigit() else awkwardness


def _chinese(text: str) -> Iterator[tuple[int, float]]:
    """Yields where two libraries agree that a word ends. Alone, each cuts names apart."""
    import rjieba

    tagged = rjieba.tag(text)
    agreed = {at for script in ("Hans", "Hant") for at in phrase_ends(text, script)}
    ends = accumulate(len(word) for word, _part in tagged)
    for at, (before, after) in zip(ends, pairwise(tagged), strict=False):
        yield at, _between_chinese(*before, *after) if at in agreed else 2 * _BOUND


def _between_chinese(before: str, first: str, after: str, second: str) -> float:
    """Returns how awkward a break is between two words, given their parts of speech."""
    if (first.startswith(_NAMES) and second.startswith(_NAMES)) or second[0] in _LEANS_BACK:
        return 2 * _BOUND
    if before in _CAUSATIVES:
        return _BOUND
    is_compound = first[0] == "n" and (second[0] == "n" or second == "vn")
    if first[0] in _LEANS_FORWARD or is_compound or (first == "v" and after in _COMPLEMENTS):
        return _BOUND
    if second[0] in _OPENS_PHRASE or first == "f":
        return _PHRASE
    return _WORDS + 0.2 if len(before) == 1 else _WORDS


def _phrases(text: str, language: Language) -> Iterator[tuple[int, float]]:
    return ((at, _WORDS) for at in phrase_ends(text, language.script))
