"""Looks at all the pages together: what each paragraph is, and which go on in the next column."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from diglot.core.domain.document import Kind
from diglot.core.formats.pdf.model import FontStyle, Line, PageLayout, Paragraph, RunKind
from diglot.core.formats.pdf.reading.lines import BULLET
from diglot.core.formats.pdf.reading.paragraphs import is_alike, is_unfinished
from diglot.core.text.sentences import ends_sentence

_MARGIN = 0.15
"""Headers and footers stand within this share of the page's height from its edges."""
_CAPTION = re.compile(
    r"(?i:fig(?:ure|\.)?|tab(?:le|\.|elle|leau|la)|abb(?:ildung|\.)|listing|algorithm|[图圖図表])"
    r" ?[\dIVX][\d.–-]*([.:：]| [A-Z—–]| ?[\u2e80-\ud7af])"
)
_SECTION_NUMBER = re.compile(r"(?:\d+|[A-Z])((?:\.\d+)*)\.?")
_LONGEST_HEADING = 160
_TAGGED_KINDS = {"TD": Kind.CELL, "TH": Kind.CELL, "LI": Kind.ITEM, "Title": Kind.HEADING}


def arrange(paragraphs: Sequence[Paragraph], pages: Sequence[PageLayout]) -> list[Paragraph]:
    """Gives each paragraph its kind, and joins those that a column or a page cuts in two."""
    sizes: Counter[FontStyle] = Counter()
    for line in (line for each in paragraphs if each.is_translated for line in each.lines):
        sizes[line.style] += len(line.words)
    if not sizes:
        return list(paragraphs)
    body = sizes.most_common(1)[0][0]
    _find_margins(paragraphs, pages, body)
    for paragraph in paragraphs:
        if paragraph.is_translated and not paragraph.role:
            _classify(paragraph, pages[paragraph.page - 1], body)
    _rank_headings([each for each in paragraphs if each.kind is Kind.HEADING and not each.level])
    return _joined(paragraphs)


def without_numbers(text: str) -> str:
    return re.sub(r"\d+", "#", text)


def _depth(paragraph: Paragraph, page: PageLayout) -> float:
    """Gives how far down its page a paragraph stands, from 0 to 1."""
    frame = paragraph.frames[0]
    sheet = page.box.turned(frame.turn)
    return (frame.box.middle - sheet.top) / sheet.height


def _find_margins(
    paragraphs: Sequence[Paragraph], pages: Sequence[PageLayout], body: FontStyle
) -> None:
    """Marks the lines at the top or the foot of a page that recur, once on a page."""
    recurring: defaultdict[tuple[str, int], list[Paragraph]] = defaultdict(list)
    for paragraph in paragraphs:
        depth = _depth(paragraph, pages[paragraph.page - 1])
        if len(paragraph.lines) <= 2 and not _MARGIN < depth < 1 - _MARGIN:
            recurring[without_numbers(paragraph.text), round(depth * 30)].append(paragraph)
    for alike in recurring.values():
        is_small = alike[0].lines[0].style.size <= 1.1 * body.size
        pages_with_it = {paragraph.page for paragraph in alike}
        if is_small and len(pages_with_it) == len(alike) > 1:
            for paragraph in alike:
                paragraph.role, paragraph.kind = "margin", Kind.PARAGRAPH


def _classify(paragraph: Paragraph, page: PageLayout, body: FontStyle) -> None:
    first, text = paragraph.lines[0], paragraph.text
    role = first.tagged.role if first.tagged else ""
    opens_with_mark = first.runs[0].purpose is RunKind.NOTE_MARK or bool(first.marker)
    is_low_and_small = first.style.size < 0.95 * body.size and _depth(paragraph, page) > 0.7
    is_reference = bool(first.marker and first.marker.text.startswith("["))
    if role == "Caption" or _CAPTION.match(text):
        paragraph.role, paragraph.kind = "caption", Kind.PARAGRAPH
    elif role in ("Note", "FENote") or (opens_with_mark and is_low_and_small and not is_reference):
        paragraph.role, paragraph.kind = "footnote", Kind.PARAGRAPH
    elif re.fullmatch("H[1-6]", role):
        paragraph.kind, paragraph.level = Kind.HEADING, int(role[1])
    elif role in _TAGGED_KINDS:
        paragraph.kind = _TAGGED_KINDS[role]
    elif paragraph.kind is not Kind.CELL and _is_heading(paragraph, page, body):
        paragraph.kind = Kind.HEADING
    elif first.marker:
        paragraph.kind = Kind.ITEM


def _is_heading(paragraph: Paragraph, page: PageLayout, body: FontStyle) -> bool:
    lines, frame = paragraph.lines, paragraph.frames[0]
    style, marker = lines[0].style, lines[0].marker
    box = frame.box.turned(frame.turn)
    if len(lines) > 3 or len(paragraph.text) > _LONGEST_HEADING or lines[-1].has_leader:
        return False
    if (marker and BULLET.fullmatch(marker.text)) or any(f.encloses(box) for f in page.figures):
        return False
    worded = [run for line in lines for run in line.runs if run.purpose is RunKind.WORDS]
    if style.size >= (1.5 if lines[0].paper else 1.25) * body.size:
        return True
    is_set_off = all(run.style.bold for run in worded) and not body.bold
    if len(lines) == 1 and paragraph.text.istitle():
        is_set_off |= all(run.style.italic for run in worded) and not body.italic
    is_statement = ends_sentence(paragraph.text) and not paragraph.text.endswith("?")
    return is_set_off and style.size >= 0.95 * body.size and not is_statement


def _rank_headings(headings: Sequence[Paragraph]) -> None:
    """Gives larger headings the higher levels. Among those of one size, their numbers decide."""

    def rank(heading: Paragraph) -> tuple[float, int]:
        line = heading.lines[0]
        number = _SECTION_NUMBER.fullmatch(
            line.marker.text if line.marker else line.text.split()[0]
        )
        return -round(line.style.size), number[1].count(".") if number else 0

    ranks = sorted(set(map(rank, headings)))
    for heading in headings:
        heading.level = min(ranks.index(rank(heading)) + 1, 6)


def _joined(paragraphs: Sequence[Paragraph]) -> list[Paragraph]:
    result: list[Paragraph] = []
    open_: Paragraph | None = None
    for paragraph in paragraphs:
        if open_ and _goes_on(open_, paragraph):
            open_.frames += paragraph.frames
            continue
        result.append(paragraph)
        if not paragraph.is_translated or paragraph.role or paragraph.kind is Kind.CELL:
            continue
        # A figure's labels and a header may stand between the two parts.
        is_running = len(paragraph.lines) > 1 or len(paragraph.text) > 40
        if paragraph.kind is Kind.HEADING:
            open_ = None
        elif is_running and not (open_ and _is_aside(paragraph, open_)):
            open_ = paragraph
    return result


def _is_aside(paragraph: Paragraph, running: Paragraph) -> bool:
    """Tells whether a paragraph is small print between the two parts of the running one."""
    last = running.lines[-1]
    is_smaller = paragraph.lines[0].style.size < 0.95 * last.style.size
    return is_smaller and is_unfinished(last) and paragraph.page - running.frames[-1].page <= 1


def _goes_on(before: Paragraph, paragraph: Paragraph) -> bool:
    end, start = before.frames[-1], paragraph.frames[0]
    last, first = end.lines[-1], start.lines[0]
    if not paragraph.is_translated or paragraph.role or paragraph.kind is not Kind.PARAGRAPH:
        return False
    is_next_column = start.page == end.page and start.box.left >= end.box.right
    if not (is_next_column or 0 < start.page - end.page <= 2) or start.turn != end.turn:
        return False
    if not (is_alike(last, first) and is_unfinished(last)) or first.marker:
        return False
    # A label or a cell may start in lower case too, but it is small and ends no sentence.
    is_small = len(start.lines) == 1 or start.box.width < end.box.width / 2
    if is_small and is_unfinished(start.lines[-1]):
        return False
    return _is_lower_case(first) or (_fills(last, end.room.right) and len(first.text) > 20)


def _is_lower_case(line: Line) -> bool:
    return line.runs[0].purpose is RunKind.WORDS and line.text[0].islower()


def _fills(line: Line, right: float) -> bool:
    return right - line.box.right < 4 * line.style.size and len(line.text) > 20
