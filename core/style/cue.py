"""A cue in the house's style: its italics, its speakers, its pauses and its lines."""

import re

from diglot.core.config.styles import Style
from diglot.core.domain.document import Kind, Segment
from diglot.core.sheet.rows import Row, Sheet
from diglot.core.style.breaking import break_lines, join_lines, layout_breaks
from diglot.core.style.lines import lines_fit, width
from diglot.core.style.speakers import (
    TURN,
    cleaned_source,
    cleans,
    count_turns,
    set_dashes,
    without_leftovers,
)
from diglot.core.style.typography import set_type, unspaced
from diglot.core.style.words import Words, is_italics

_SUNG = re.compile(r"[-–— ]{0,9}(?:[♪♫]|# )")
_CLOSERS = '”’」』）)》"'
_CUT_OFF = rf"(?m)(?<=\w) ?(?:-{{2,}}+|[—–―]++)(?=[{_CLOSERS}]?$)"
_ELLIPSIS = r"(?:\.{3}|[…⋯]++)"
_OPENS_WITH_ELLIPSIS = rf"[-–— ]*{_ELLIPSIS}"
_LONGEST_RUN_ON_PAUSE = 2000


def style_cue(sheet: Sheet, row: Row, words: Words, is_answer: bool) -> Words:
    style, source = sheet.style, cleaned_source(sheet, row)
    is_sign = row.segment.pinned or (row.translation.top and not is_lyric(row.source_words))
    words = _without_italics(words, style)
    if not is_sign:
        if cleans(sheet):
            words = without_leftovers(sheet, row, words, source).without_empty_pairs()
        words = set_dashes(sheet, words, count_turns(source.text))
    if style.interruption != "keep":
        words = words.sub(_CUT_OFF, style.interruption)
    if is_answer and style.latin_spacing == "none" and not re.search(r"[,.?!;:—]\s", source.text):
        words = unspaced(words)  # The source has no pause that a space might stand for.
    words = set_type(words, style, sheet.target_language)
    if style.run_on_ellipsis != "keep":
        words = _without_run_on_ellipses(sheet, row, words)
    if row.segment.pinned:
        return _set_pauses(words, style)
    layout = layout_breaks(words.text, source.text) if is_answer else ()
    joined = join_lines(words, sheet.target_language, layout)
    preferred = _set_pauses(joined if style.join_lines and not is_sign else words, style)
    if lines_fit(sheet, preferred.text):
        return preferred
    return _set_pauses(rebreak(sheet, words, joined), style)


def allows_note(sheet: Sheet, segment: Segment) -> bool:
    return sheet.style.pun_notes or segment.kind is not Kind.CUE


def style_note(sheet: Sheet, words: Words) -> Words:
    """Styles a note. One of several sentences keeps its stops, which the `pun` check needs."""
    words = set_type(words, sheet.style, sheet.target_language)
    return words if re.search("[。.] ?\\w", words.text) else _set_pauses(words, sheet.style)


def rebreak(sheet: Sheet, words: Words, joined: Words) -> Words:
    """Returns the words in lines that fit, or fit better. `joined` is their `join_lines`."""

    def excess(candidate: Words) -> tuple[float, int]:
        lines = _set_pauses(candidate, sheet.style).text.split("\n")
        longest = max(width(line, sheet.target_language) for line in lines)
        return max(0, longest - sheet.style.line_length), max(0, len(lines) - sheet.style.max_lines)

    if "\n" in joined.text:  # Speakers and the lines of a song stay apart.
        return min(joined, words, key=excess)
    broken = break_lines(sheet, joined, words.text.partition("\n")[0])
    if broken is None:
        return words
    return broken if not any(excess(broken)) else min(words, broken, key=excess)


def is_lyric(source: str) -> bool:
    """Returns whether every line is sung. A music sign beside speech does not make it so."""
    lines = [line.strip() for line in source.split("\n")]
    sung = _SUNG.match(lines[0]) and (_SUNG.match(lines[-1]) or lines[-1].endswith(("♪", "♫", "#")))
    unclosed = len(lines) > 1 and _SUNG.match(lines[0]) and not re.search("[♪♫#]$", lines[0])
    return bool(sung or unclosed) and any(map(str.isalpha, lines[0]))


def bilingual_sources(sheet: Sheet) -> dict[int, str]:
    """Returns each cue's source by ID, on one line and cleaned. A sign is left out."""
    rows = sheet.rows if sheet.style.bilingual_source == "one-line" else ()
    lines = ((row, _one_line(sheet, row)) for row in rows if row.is_cue and not row.segment.pinned)
    return {row.segment.id: str(line) for row, line in lines if line.text}


def _one_line(sheet: Sheet, row: Row) -> Words:
    words = _without_italics(cleaned_source(sheet, row), sheet.style)
    if count_turns(words.text) > 1:
        words = words.sub(rf"^(?!{TURN})", "- ")
    elif cleans(sheet):
        words = words.sub(r"^- ", "")
    return words.sub(r"(?<! ) *+\n *+", " ").sub(r"(?<! ) ++$", "").without_empty_pairs()


def _without_italics(words: Words, style: Style) -> Words:
    if style.italics == "keep":
        return words
    return words.without_tags(lambda tag: is_italics(tag.span))


def _set_pauses(words: Words, style: Style) -> Words:
    # The dots of an ellipsis or of U.S. are no full stop, and neither is the one in 1.5.
    whole = r"(?<=[^\s.。])(?!(?<=\b[A-Z][a-z]?)\.)"
    if ends := re.escape(style.drop_at_line_end):
        words = words.sub(rf"(?m){whole}[{ends}](?= *+[♪♫]? *+$)", "")
    if not style.pauses:
        return words
    if both := re.escape(
        "".join(pause for pause in style.pauses if pause in style.drop_at_line_end)
    ):
        words = words.sub(rf"{whole}[{both}](?=[{_CLOSERS}])", "")
    pauses = re.escape("".join(style.pauses))
    return words.sub(
        rf"{whole}([{pauses}])(?:(?<![ -~])[ \u3000]*+| ++)(?=[\w\p{{Ps}}\p{{Pi}}\p{{Sc}}#\"'])",
        lambda found: style.pauses[found[1]],
    )


def _without_run_on_ellipses(sheet: Sheet, row: Row, words: Words) -> Words:
    """Removes the ellipses of a sentence that goes straight on in the next cue."""
    id = row.segment.id
    if "…" not in words.text and "..." not in words.text:
        return words
    # Where the source has one too, a model that was asked to judge it has kept it on purpose.
    judged = row.source_words.strip() if sheet.style.run_on_ellipsis == "dramatic" else ""
    if id > 1 and _runs_on(sheet[id - 1], row) and not re.match(_OPENS_WITH_ELLIPSIS, judged):
        words = words.sub(rf"^(?:{TURN} ?)?\K{_ELLIPSIS} ?(?=\w)", "")
    is_dramatic = judged.endswith(("...", "…"))
    if id < len(sheet.rows) and _runs_on(row, sheet[id + 1]) and not is_dramatic:
        words = words.sub(rf"(?<=\w) ?{_ELLIPSIS}$", "")
    return words


def _runs_on(one: Row, two: Row) -> bool:
    if _pause(one.segment, two.segment) >= _LONGEST_RUN_ON_PAUSE:
        return False
    end, start = one.source_words.rstrip(), two.source_words.lstrip()
    if end.endswith(("...", "…")):
        return start.startswith(("...", "…")) or start[:1].islower()
    return end.endswith(",") or (end[-1:].isalnum() and start.lstrip(".… ")[:1].islower())


def _pause(one: Segment, two: Segment) -> int:
    return 0 if one.end is None or two.start is None else two.start - one.end
