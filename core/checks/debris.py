"""What models leave in an answer that is no part of it: escapes, JSON, broken tags, their tokens.

Nothing is debris that the source has too.
"""

import html
import re
from collections.abc import Callable

from diglot.core.base.messages import N_, message
from diglot.core.checks.base import Fault, excerpt
from diglot.core.checks.chatter import without_lead_in
from diglot.core.checks.numbers.words import spelled_figures
from diglot.core.domain.document import Kind
from diglot.core.sheet.rows import Sheet
from diglot.core.text.markup import LINE_BREAK, PLACEHOLDER

_ESCAPES = r"(?:\\u[0-9a-fA-F]{4})+"
_ENTITY = r"&(?:amp|quot|apos|lt|gt|nbsp|hellip|[mn]dash|[lr][sd]quo|#\d{2,5}|#x[0-9a-fA-F]{2,4});"
_TOKEN = (
    r"<[|｜][^<>\s]{1,30}[|｜]>|</?(?:eos|bos|pad|start_of_turn|end_of_turn|translate)>"
    r"|<(?:unused|extra_id_)\d+>|\[(?:unused\d+|/?INST|PAD|SEP|CLS|EOS|end of text)\]"
)
_JSON_OPENING = r'^\s*+(?:[\[{]\s*+)*+"[\w ]{1,20}"\s*+:\s*+"|^\s*+[\[{]\s*+"'
_JSON_CLOSING = r"""["'](?:\s?[\]}]){1,4},?\s*+$"""
_BROKEN_BREAK = r"<br\b(?!\s*+/?\s*+>)/?|(?<![<\w/ ])br\s?/?>|[＜‹\[]br\s?/?[＞›\]]"
_QUOTES = '"“”„«»「」'
_MISREAD = r"[ÃÂ][\x80-\x9f\xa1-\xaa\xac-\xba\xbc-\xbf]|â€"
"""UTF-8 that was read as a Western code page."""
_BROKEN = r"[\ufffd\x00-\x08\x0e-\x1f]"

# What may be put right, what takes its place, and what in the source would make it faithful.
_REPAIRS: tuple[tuple[str, str | Callable[[re.Match[str]], str], str], ...] = (
    (r"(?:\\r)?\\n", LINE_BREAK, r"\\n"),
    (r"\\N", LINE_BREAK, r"\\"),
    (r"^\\[rt]|\\[rt]\s*+$", "", r"\\"),
    (_ESCAPES, lambda found: _unescaped(found[0]), r"\\u"),
    (r"""\\(["'/])""", r"\1", r"\\"),
    (r"&lt;(br|/?g\d+|x\d+/)&gt;", r"<\1>", r"&lt;"),
    (_ENTITY, lambda found: _printable(html.unescape(found[0]), found[0]), r"&#?\w+;"),
    (rf" ?(?:{_TOKEN})", "", _TOKEN),
    (r"</s>\s*+$", "", r"</s>"),
    (_JSON_OPENING, "", r"[\[{]|\":"),
    (_JSON_CLOSING, "", r"[\]}]"),
    (_BROKEN_BREAK, LINE_BREAK, r"\bbr\b(?!>)"),
    (r"^\s*+/\s?>\s*+", "", r"/\s?>"),
    (r"[＜‹](/?g\d+|x\d+/)[＞›]|<(/?g\d++|x\d++/)(?!\s*+/?\s*+>)", r"<\1\2>", r"[＜‹]"),
    (r"(?<![| ])[| ]++$", "", r"\|"),
)
# What is left to block, its pattern, and the same excuse.
_DEBRIS = (
    (N_("{text} looks like a code fence."), r"```|~~~", r"```|~~~"),
    (
        N_("{text} looks like one of the model's own tokens."),
        rf"{_TOKEN}|</?(?:think(?:ing)?|reasoning|unk)>|<0x\w\w>|▁",
        r"<[\w|/]|\[|▁",
    ),
    (
        N_("{text} looks like one of the model's own tokens."),
        r"\[(?:[a-z_]{6,30}\d{0,5}|[A-Z_]{3,30}_\w{1,20})\](?![(\[])",
        r"[\[(【（*]",
    ),
    (N_("{text} looks like another record."), r"(?<!\S)(?:\d++(?: [a-z]++)?|term)\|", r"\|"),
    (N_("{text} looks like a cue's timing."), r"\d\d:\d\d[,.]\d{3} ?-->", r"-->"),
    (N_("{text} looks like a broken character."), _BROKEN, _BROKEN),
    (N_("{text} looks like a broken character."), _MISREAD, _MISREAD),
    (
        N_("{text} looks like an escape."),
        r"%[C-E][0-9A-F](?:%[89AB][0-9A-F])+",
        r"%\w\w|<x\d|://",
    ),
    (N_("{text} looks like an escape."), rf'{_ESCAPES}|\\x[0-9a-f]{{2}}|\\"', r"\\"),
    (
        N_("{text} looks like part of JSON."),
        rf'{_JSON_OPENING}|"\s?[\]}}]|",\s?"\w+":',
        r"[\[\]{}]",
    ),
    (
        N_("{text} looks like a broken tag."),
        r"</?(?:br|[gx]\d++)\b(?!\s*+/?\s*+>)|(?<![<\w/])/?(?:br|[gx]\d++)\s?/?>|^\s*+/\s?>",
        r"[<>]",
    ),
)
_ANY_SIGN = re.compile(r'[\\&<>＜‹\[\]{}|`~▁%ÃÂ€\ufffd\x00-\x08\x0e-\x1f]|"\s*+[,:]')
"""Most lines have none of these, and are spared the patterns above."""
NUMBERING = re.compile(
    r"\s*+(?:[#\[(（【](\d{1,5})[\])）】.:]?|(\d{1,5})(?:[.:](?!\d)|[)）、：．]))\s*+(?=\S)"
)


def without_debris(sheet: Sheet, answer: str, source: str, record: int) -> str:
    """Undoes what can safely be undone. Both texts are as they are on the wire."""
    if _ANY_SIGN.search(answer):
        for debris, replacement, excuse in _REPAIRS:
            if re.search(debris, answer) and not re.search(excuse, PLACEHOLDER.sub("", source)):
                answer = re.sub(debris, replacement, answer)
        answer = _without_json_quotes(answer, source)
    if sheet[record].segment.kind is Kind.CUE and "*" not in source:
        answer = re.sub(r"^\*\*([^*]++)\*\*$", r"\1", answer)  # Markdown's bold, in a subtitle.
    found = NUMBERING.match(answer)
    # The record's own ID, said again. Any other number is left for the check to show.
    if found and int(found[1] or found[2]) == record and is_numbering(sheet, record, record):
        answer = answer[found.end() :]
    return without_lead_in(sheet, answer, source)


def is_numbering(sheet: Sheet, segment: int, number: int) -> bool:
    """Returns whether a number that opens a translation has nothing in the source to come from."""
    row = sheet[segment]
    return not any(
        re.search(r"\d", other.source_words)
        or any(
            number in f.values for f in spelled_figures(other.source_words, sheet.source_language)
        )
        for other in (row, *sheet.beside(row, 1))
    )


def debris_in(text: str, source: str) -> Fault | None:
    for words, debris, excuse in _DEBRIS if _ANY_SIGN.search(text) else ():
        if (found := re.search(debris, text)) and not re.search(excuse, source):
            return Fault(message(words, text=excerpt(found[0])), span=found.span())
    return None


def _without_json_quotes(answer: str, source: str) -> str:
    """Removes a JSON string's closing quote and comma, and its opening quote if it has one."""
    if not answer.endswith('",') or any(quote in source for quote in _QUOTES):
        return answer
    if answer.count('"') % 2:
        return answer[:-2]
    return answer[1:-2] if answer.startswith('"') and not source.endswith(",") else answer


def _unescaped(escapes: str) -> str:
    # As UTF-16, in which two escapes may be one character.
    return _printable(
        bytes.fromhex(escapes.replace("\\u", "")).decode("utf-16-be", "replace"), escapes
    )


def _printable(text: str, otherwise: str) -> str:
    return text if text.replace("\xa0", "").replace("\u3000", "").isprintable() else otherwise
