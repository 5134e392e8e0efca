"""Tells a line's words from its formulas, code and note marks, and gathers each into runs."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from diglot.core.formats.pdf.geometry import Box
from diglot.core.formats.pdf.model import FontStyle, Line, Run, RunKind
from diglot.core.formats.pdf.reading.glyphs import UNKNOWN, Glyph
from diglot.core.formats.pdf.reading.graphics import Graphics
from diglot.core.formats.pdf.reading.lines import GlyphLine

# Each glyph is given one of these letters, so that a pattern can find the formulas in a line.
_MATHS, _OPERAND, _PUNCTUATION, _WORD = "mopw"
_FORMULA = re.compile(r"(?<!o)o*+m(?:p?[mo])*")
_OPERATORS = frozenset("+−=<>/|*^_′()[]{}±×÷·≤≥≈≠∼")
_FUNCTION = re.compile(r"(?<![a-z])(?:log|ln|exp|sin|cos|tanh?|min|max|lim|det|mod|arg)(?![a-z])")
_NOTE_MARK = re.compile(r"[\d*∗†‡§¶]+(?:[,–-][\d*∗†‡§¶]+)*|[a-z]")
_ORDINAL = re.compile(r"(?i:st|nd|rd|th|er|re|e|ème|o|a|TM|®)")
_MATHS_LETTER_OR_EMOJI = re.compile("[\U0001d400-\U0001d7ff\U0001f000-\U0001faff]")
_COMBINING = "\u0301\u0300\u0302\u0308\u0303\u0304\u0306\u0307\u030a\u030b\u030c\u0327\u0328"
_ACCENTS = dict(zip("´`ˆ¨˜¯˘˙˚˝ˇ¸˛", _COMBINING, strict=True))


def read_line(source: GlyphLine, page: int, graphics: Graphics, *, has_code: bool) -> Line:
    """Makes the runs of a line. Without `has_code`, a typewriter face is the ordinary one."""
    glyphs, main = source.glyphs, source.main
    everything = [*source.marker, *glyphs, *source.leader]
    box = source.box._replace(
        left=min(each.left for each in everything), right=max(each.right for each in everything)
    )
    _mark_links(everything, graphics, box)
    rules = _mark_rules(glyphs, graphics, box, main.y)
    purposes = _purposes(glyphs, main, has_code=has_code)
    runs = [_run(group, purpose, main, page) for group, purpose in _groups(glyphs, purposes, main)]
    runs[0].spaced = False
    styles: Counter[FontStyle] = Counter()
    for run in runs:
        styles[run.style] += len(run.text) if run.purpose is RunKind.WORDS else 0
    word_end = next(
        (n for n, glyph in enumerate(glyphs[1:], 1) if _starts_word(glyph)), len(glyphs)
    )
    return Line(
        runs,
        box,
        main.y,
        styles.most_common(1)[0][0]._replace(size=main.style.size),
        first_word=glyphs[word_end - 1].right - glyphs[0].left,
        origins=[_origins(everything)._replace(right=box.right)],
        marker=_run(source.marker, RunKind.NOTE_MARK, main, page) if source.marker else None,
        has_leader=bool(source.leader),
        rules=rules,
        tagged=main.tagged,
    )


def _starts_word(glyph: Glyph) -> bool:
    return glyph.spaced or glyph.text >= "\u2e80"


def _mark_links(glyphs: Sequence[Glyph], graphics: Graphics, box: Box) -> None:
    for index, link in graphics.links.items():
        for glyph in glyphs if link.overlaps(box) else ():
            if link.holds((glyph.left + glyph.right) / 2, glyph.y - 0.3 * glyph.style.size):
                glyph.style = glyph.style._replace(link=index)


def _mark_rules(
    glyphs: Sequence[Glyph], graphics: Graphics, box: Box, baseline: float
) -> list[Box]:
    """Finds the rules that go with a line's words, and marks what they underline or strike out."""
    near = box.grown(0.35 * box.height, 0.15 * box.height)
    found = []
    for rule in graphics.rules:
        if rule.width <= rule.height or not near.encloses(rule):
            continue
        over = [
            glyph for glyph in glyphs if rule.left < (glyph.left + glyph.right) / 2 < rule.right
        ]
        if not over and _is_underscore(rule, glyphs, baseline, box.height):
            found.append(rule)
        # A table's border is longer than the words above it.
        if not over or rule.width > over[-1].right - over[0].left + 0.6 * box.height:
            continue
        found.append(rule)
        height = (baseline - rule.middle) / box.height
        for glyph in over:
            if height < 0.05:
                glyph.style = glyph.style._replace(underlined=True)
            elif height < 0.45 and abs(glyph.y - baseline) < 0.1 * box.height:
                glyph.style = glyph.style._replace(struck=True)
    return found


def _is_underscore(rule: Box, glyphs: Sequence[Glyph], baseline: float, size: float) -> bool:
    """Tells whether a rule is the underscore that TeX draws, and if so puts one into the text."""
    after = next((glyph for glyph in glyphs[1:] if glyph.left > rule.centre), None)
    if after is None or rule.width > 0.8 * size or abs(rule.middle - baseline) > 0.15 * size:
        return False
    after.text, after.spaced = "_" + after.text, False
    return True


def _is_script(glyph: Glyph, main: Glyph) -> bool:
    size = main.style.size
    is_shifted = glyph.style.size < 0.9 * size and abs(glyph.y - main.y) > 0.08 * size
    # OCR gives each word a size and a baseline of its own.
    return (is_shifted and not glyph.is_invisible) or glyph.is_superior


def _is_raised(glyph: Glyph, main: Glyph) -> bool:
    return glyph.is_superior or (_is_script(glyph, main) and glyph.y < main.y)


def _purposes(glyphs: Sequence[Glyph], main: Glyph, *, has_code: bool) -> list[RunKind]:
    purposes = [
        RunKind.CODE if has_code and glyph.style.monospaced else RunKind.WORDS for glyph in glyphs
    ]
    classes = [_class_of(glyphs, index, main) for index in range(len(glyphs))]
    if _MATHS not in classes:
        return purposes
    text = "".join(glyph.text[0] for glyph in glyphs)
    for start, end in _raised_after_words(glyphs, classes, main):
        if text[start - 1 : start].isdigit() and _ORDINAL.fullmatch(text, start, end):
            classes[start:end] = _WORD * (end - start)
        elif _NOTE_MARK.fullmatch(text, start, end):
            classes[start:end] = _WORD * (end - start)
            purposes[start:end] = [RunKind.NOTE_MARK] * (end - start)
    for start, end in _words(glyphs):
        for function in _FUNCTION.finditer(text[start:end]):
            classes[start + function.start() : start + function.end()] = _OPERAND * len(function[0])
    for position in list(_brackets_of_prose(text, classes)):
        classes[position] = _MATHS if glyphs[position].is_maths else _WORD
    for formula in _FORMULA.finditer("".join(classes)):
        start, end = formula.span()
        purposes[start:end] = [RunKind.MATHS] * (end - start)
    return purposes


def _words(glyphs: Sequence[Glyph]) -> Iterator[tuple[int, int]]:
    starts = [index for index, glyph in enumerate(glyphs) if glyph.spaced or not index]
    return zip(starts, [*starts[1:], len(glyphs)], strict=True)


def _class_of(glyphs: Sequence[Glyph], index: int, main: Glyph) -> str:
    glyph = glyphs[index]
    text = glyph.text
    if _is_script(glyph, main) or glyph.is_right_to_left or _MATHS_LETTER_OR_EMOJI.match(text):
        return _MATHS
    if text in ",.:;":
        return _PUNCTUATION
    if glyph.is_maths:
        return _MATHS
    if text.isdigit() or text in _OPERATORS:
        return _OPERAND
    if text == UNKNOWN or (text.isalpha() and glyph.style.italic and not main.style.italic):
        before, after = glyphs[index - 1] if index else None, glyphs[index + 1 : index + 2]
        joins_before = before and not glyph.spaced and before.text.isalpha()
        joins_after = any(
            each.text.isalpha() and not (each.spaced or _is_script(each, main)) for each in after
        )
        if not (joins_before or joins_after):
            return _MATHS if text == UNKNOWN else _OPERAND
    return _WORD


def _raised_after_words(
    glyphs: Sequence[Glyph], classes: Sequence[str], main: Glyph
) -> Iterator[tuple[int, int]]:
    """Gives the superscripts that are no exponents: they follow words, or open the line."""
    raised = [_is_raised(glyph, main) for glyph in glyphs]
    start = 0
    for is_raised, group in groupby(raised):
        end = start + len(list(group))
        is_digit = start > 0 and glyphs[start - 1].text.isdigit()
        if is_raised and (not start or is_digit or classes[start - 1] in (_WORD, _PUNCTUATION)):
            yield start, end
        start = end


def _brackets_of_prose(text: str, classes: Sequence[str]) -> Iterator[int]:
    """Gives the positions of the brackets that have words between them, or no partner."""
    opened: list[int] = []
    for position, character in enumerate(text):
        if character in "([":
            opened.append(position)
        elif character in ")]" and not opened:
            yield position
        elif character in ")]" and _WORD in classes[(start := opened.pop()) : position]:
            yield from (start, position)
    yield from opened


def _groups(
    glyphs: Sequence[Glyph], purposes: Sequence[RunKind], main: Glyph
) -> Iterator[tuple[list[Glyph], RunKind]]:
    """Groups words by style, and cuts what is drawn again where a line may break in it."""
    group, kind = [glyphs[0]], purposes[0]
    for glyph, purpose in zip(glyphs[1:], purposes[1:], strict=True):
        if purpose is RunKind.WORDS:
            is_new = glyph.style[1:] != group[-1].style[1:]
        else:
            is_clear = glyph.left >= max(each.right for each in group)
            is_level = not _is_script(glyph, main)
            is_new = glyph.spaced and is_clear and is_level and not glyph.is_right_to_left
        if is_new or purpose is not kind:
            yield group, kind
            group, kind = [], purpose
        group.append(glyph)
    yield group, kind


def _run(glyphs: Sequence[Glyph], purpose: RunKind, main: Glyph, page: int) -> Run:
    text = _formula(glyphs, main) if purpose is RunKind.MATHS else _spelled(glyphs)
    box = Box.around(glyph.box for glyph in glyphs)
    style = glyphs[0].style._replace(size=main.style.size)
    return Run(text, style, box, _origins(glyphs), main.y, page, purpose, glyphs[0].spaced)


def _spelled(glyphs: Sequence[Glyph]) -> str:
    """Gives the text of some glyphs. TeX sets an accent as a glyph before its letter."""
    text, accent = "", ""
    for glyph, following in zip(glyphs, [*glyphs[1:], None], strict=True):
        text += " " if glyph.spaced and text and not accent else ""
        is_over = following and following.left < (glyph.left + glyph.right) / 2
        if glyph.text in _ACCENTS and is_over:
            accent = _ACCENTS[glyph.text]
        else:
            text += glyph.text.replace("ı", "i") + accent if accent else glyph.text
            accent = ""
    return unicodedata.normalize("NFC", text)


def _formula(glyphs: Sequence[Glyph], main: Glyph) -> str:
    """Writes a formula for people and the model to read, with `^` and `_` before its scripts."""

    def sign(glyph: Glyph) -> str:
        return "^" if _is_raised(glyph, main) else "_" if _is_script(glyph, main) else ""

    parts = [(key, _spelled(list(group))) for key, group in groupby(glyphs, sign)]
    text = "".join(
        f"{key}{{{part}}}" if key and len(part) > 1 else key + part for key, part in parts
    )
    return unicodedata.normalize("NFKC", text)


def _origins(glyphs: Sequence[Glyph]) -> Box:
    lefts, baselines = [glyph.left for glyph in glyphs], [glyph.y for glyph in glyphs]
    margin = 0.04 * max(glyph.style.size for glyph in glyphs)
    return Box(min(lefts), min(baselines), max(lefts), max(baselines)).grown(margin, margin)
