"""Joins a cue's lines, and breaks them again between words and phrases."""

import re
from collections.abc import Iterator
from itertools import accumulate, combinations, pairwise

from diglot.core.checks.base import Sheet
from diglot.core.checks.lines import width
from diglot.core.style.speakers import TURN
from diglot.core.style.words import STRESS, Edit, Words
from diglot.core.text.languages import Language, lexicon
from diglot.core.text.markup import Role
from diglot.core.text.scripts import pattern
from diglot.core.text.words import phrase_ends

_STOPS = "。！？.!?…"
_PAUSES = "，、；：,;:—"
_NEVER_FIRST = f"{_STOPS}{_PAUSES}”’」』）)》】»%·・♪♫的"
_NEVER_LAST = "“‘「『（(《【«·・♪♫"
_MARKS = re.compile(rf"[{_STOPS}{_PAUSES}]++[”’」』）)\"]*+")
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


def join_lines(words: Words, language: Language, source: str) -> Words:
    """Each speaker on one line. Two lines of a song stay two."""
    pauses = [bool(re.search(r"(?<!\.)[,.?!;:，。？！；：]$", line)) for line in source.split("\n")]
    breaks = list(pattern(r"\n").finditer(words.text))
    recoloured = _recoloured(words)
    edits = []
    for number, found in enumerate(breaks):
        before, at = words.text[found.start() - 1 : found.start()], found.end()
        if pattern(rf"{TURN}|[♪♫]").match(words.text, at) or before in "♪♫" or at in recoloured:
            continue
        # A model that writes no commas lets the break stand for the source's.
        paused = len(pauses) == len(breaks) + 1 and pauses[number] and before.isalnum()
        latin = before.isascii() and words.text[at : at + 1].isascii()
        apart = language.spaced or language.script == "Thai" or paused or latin
        edits.append(Edit(*found.span(), " " * apart))
    return words.edited(edits)


def break_lines(sheet: Sheet, words: Words, chosen: str = "") -> Words | None:
    """One line, as several that fit better; None if there is no sensible place.

    `chosen` is the first line as the model had it.
    """
    text, style = words.text, sheet.style
    if len(text) > _MOST_CHARACTERS:
        return None
    places = dict(sorted(_places(words, sheet.target_language, chosen)))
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
    """Where a line opens with a voice or a colour of its own, which may mark another speaker."""
    closed = {(tag.at, tag.span.key) for tag in words.tags if tag.span.role is Role.CLOSE}
    return {
        tag.at
        for tag in words.tags
        if tag.span.role is not Role.CLOSE
        and tag.span.key not in STRESS
        and (tag.at - 1, tag.span.key) not in closed
    }


def _width(sheet: Sheet, line: str) -> float:
    """As it will be once the house's pauses are set."""
    line = line.strip().rstrip(sheet.style.drop_at_line_end)
    return width(line.translate(str.maketrans(sheet.style.pauses)), sheet.target_language)


def _places(words: Words, language: Language, chosen: str) -> Iterator[tuple[int, float]]:
    """Where a line may end, and how awkward that would be."""
    text = words.text
    places = {} if language.spaced else dict(_between_words(text, language))
    common = lexicon(language.code).common
    for gap in pairwise(re.finditer(r"[^ \u3000]+", text)):
        before, after = gap[0][0], gap[1][0]
        if not language.spaced:
            # Between ideographs a space is a pause. Beside Latin letters it may be mere spacing.
            awkwardness = (_CLAUSE, _WORDS, _BOUND)[before[-1].isascii() + after[0].isascii()]
        elif before.lower() in common or before.isdigit() or (before.istitle() and after.istitle()):
            awkwardness = _BOUND  # An article, a number or a first name belongs with what follows.
        else:
            awkwardness = _PHRASE if after in common else _WORDS
        places[gap[0].end()] = awkwardness
    if text.startswith(chosen) and places.get(len(chosen), _BOUND) < _BOUND:
        places[len(chosen)] = min(places[len(chosen)], _CHOSEN)
    for mark in _MARKS.finditer(text):
        if not mark[0].isascii() or text[mark.end() : mark.end() + 1] == " ":
            ending = _SENTENCE if mark[0][0] in _STOPS else _CLAUSE
            ending = _WORDS if mark[0] == "、" and language.script != "Jpan" else ending
            places[mark.end()] = 2 * _BOUND if _TITLE.search(text[: mark.end()]) else ending
    for at, awkwardness in places.items():
        rest = text[at:].lstrip()
        if at and rest and rest[0] not in _NEVER_FIRST and text[at - 1] not in f"{_NEVER_LAST} ":
            dashed = pattern(TURN).match(rest)  # It would pass for another speaker.
            if not dashed and not words.is_guarded(at, at):
                yield at, awkwardness


def _between_words(text: str, language: Language) -> Iterator[tuple[int, float]]:
    """In a script with no spaces. Latin words and numbers are never cut."""
    places = _chinese(text) if language.script in ("Hans", "Hant") else _phrases(text, language)
    for at, awkwardness in places:
        if at < len(text) and not (text[at - 1].isascii() and text[at].isascii()):
            yield at, _BOUND if text[at - 1].isdigit() else awkwardness


def _chinese(text: str) -> Iterator[tuple[int, float]]:
    """Where two libraries agree that a word ends. Alone, each cuts names and rare words."""
    import rjieba

    tagged = rjieba.tag(text)
    agreed = {at for script in ("Hans", "Hant") for at in phrase_ends(text, script)}
    ends = accumulate(len(word) for word, _part in tagged)
    for at, (before, after) in zip(ends, pairwise(tagged), strict=False):
        yield at, _between_chinese(*before, *after) if at in agreed else 2 * _BOUND


def _between_chinese(before: str, first: str, after: str, second: str) -> float:
    """Of two words, each with its part of speech."""
    if (first.startswith(_NAMES) and second.startswith(_NAMES)) or second[0] in _LEANS_BACK:
        return 2 * _BOUND
    if before in _CAUSATIVES:
        return _BOUND
    is_compound = first[0] == "n" and (second[0] == "n" or second == "vn")
    if first[0] in _LEANS_FORWARD or is_compound or (first == "v" and after in _COMPLEMENTS):
        return _BOUND
    if second[0] in _OPENS_PHRASE or first == "f":
        return _PHRASE
    return _WORDS + 0.2 * (len(before) == 1)


def _phrases(text: str, language: Language) -> Iterator[tuple[int, float]]:
    return ((at, _WORDS) for at in phrase_ends(text, language.script))
