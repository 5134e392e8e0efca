"""What stays as it is in any language: commands, code, hashtags, emoticons, quoted messages."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice

from diglot.core.base.value import Value
from diglot.core.domain.document import Kind
from diglot.core.sheet.rows import Range, Row, Sheet, blanked, per_source
from diglot.core.text.data import data_beside
from diglot.core.text.scripts import pattern, size
from diglot.core.text.words import any_of

_AS_THEY_ARE = (
    r"(?<![A-Za-z\d])[#@＃][\w.-]{1,80}+"  # A hashtag or a handle.
    r"|(?<![A-Za-z\d])\$[A-Za-z]{1,6}+(?![A-Za-z])"  # A share's symbol.
    r"|(?<![A-Za-z\d_])[A-Za-z]{1,40}+_(?![A-Za-z\d_])"  # The start of an identifier.
    r"|(?<![A-Za-z\d])(?:[a-z]{2,8}://|www\.)[!-~]++"
    r"|:[a-z_]{2,30}:|&#?\w{1,8};"
    r"|[\u3131-\u318e]++|(?<![A-Za-z])[wｗ]{2,}+(?![A-Za-z])"  # ㅋㅋ, ㅠㅠ and www.
)
# One or two letters as part of a face: ヽ(´▽`)ノ, ¯\_(ツ)_/¯, :D
_FACE = (
    r"(?<=[\p{S}()（）_\\/:;])\p{L}\p{M}*+\p{L}?(?!\p{L})|(?<!\p{L})\p{L}{1,2}(?=[\p{S}(（_\\/])"
)
_ASIDE = r"[(（][^()（）]{1,200}+[)）]|《[^《》]{1,200}+》"
_QUOTED = (
    r"[\"“„«「『]\s?([^\"“”„«»「」『』]{1,300}+)[\"”“»」』]"
    r"|(?<![A-Za-z])['‘‚]([^'‘’]{1,300}+)['’‘](?![A-Za-z])"
)
_ARGUMENTS = r"(?: [!-~]++){1,4}"
_CODE_SIGN = (
    r"^--?\w|[=_\\{}$|]|\w\(|\w\[|->|::|\w/\w.*[./]|^[.~]?/\w|\w\.[a-z]{2,4}$|^[*&<>+]{1,2}$"
)
_SENTENCE_END = r"[\p{L}\d][.!?…。！？][\"”’»」]?\s*+$"
_SURNAME = r"(?:\p{Ll}{2,3} ){0,2}\p{Lu}[\p{L}'’-]+"
_YEAR = r"(?<!\d)(?:1[5-9]|20)\d\d(?!\d)"
_INITIALS = r"(?:\p{Lu}\.[ -]?)++"
_AUTHORS = (
    rf"{_SURNAME},? {_INITIALS}(?:[,&(\d]|and |et al|\p{{Lu}}[^.?!]*+[.?!] \p{{Lu}})",  # Smith, J.
    rf"{_SURNAME} \p{{Lu}}{{1,3}}, {_SURNAME} \p{{Lu}}",  # Smith JA, Doe B
    rf"(?:{_INITIALS}{_SURNAME},? (?:and |et al\., )?)++[\"“]",  # J. Smith, "
)
_REFERENCE = rf"\W*+(?:\d{{1,3}}[\].)] ++)?(?:{'|'.join(_AUTHORS)})"
_OF_A_REFERENCE = rf"{_YEAR}|\bdoi\b|\bISBN\b|\bpp?\. ?\d|^{_SURNAME}, \p{{Lu}}\p{{Ll}}*+\."
_LEAST_JARGON = 3
_MOST_CITED = 100
"""Each is looked for in the whole source."""
_LONGEST_MENTION = 24
"""In letters. A longer quotation that opens its line is somebody's speech."""


class _Table(Value, frozen=True, forbid_unknown_fields=True):
    programs: str
    worldwide: str
    links: str
    jargon: str
    everyday_jargon: str
    bibliographies: str


def without_verbatim(row: Row) -> str:
    """Returns the translation's words, with those blanked that nobody would translate."""
    words, source = row.words, row.source_words
    if _is_code(words) and " ".join(words.split()) in " ".join(source.split()):
        return " " * len(words)
    spans = [found.span() for found in pattern(_AS_THEY_ARE).finditer(words)]
    spans += (found.span() for found in pattern(_FACE).finditer(words) if found[0] in source)
    spans += _commands(words, source)
    return blanked(words, spans)


def without_citations(words: str, source: str) -> str:
    """Blanks out originals in brackets, titles and quoted messages, which are there on purpose."""
    asides = [found.span() for found in pattern(_ASIDE).finditer(words)]
    quotations = islice(pattern(_QUOTED).finditer(words), _MOST_CITED)
    cited = [
        found.span()
        for found in quotations
        if _is_cited(found[1] or found[2], source)
        or words[found.end() :].lstrip()[:1] in ("(", "（")
    ]
    return blanked(words, asides + cited)


def is_mentioned(phrase: str, source: str) -> bool:
    """Returns whether the source speaks of the phrase in quotation marks: the character 「愛」."""
    quotations = islice(pattern(_QUOTED).finditer(source), _MOST_CITED)
    return any(phrase == (found[1] or found[2]) for found in quotations) and _is_cited(
        phrase, source
    )


def is_a_reference(sheet: Sheet, row: Row) -> bool:
    """Returns whether it cites a work, which a reader has to look up in its own language."""
    return row.segment.id in _references(sheet)


def is_jargon(sheet: Sheet, word: str) -> bool:
    """Returns whether those who work with software would leave it in English in this text."""
    table = _table()
    if any_of(f"{table.jargon} {table.programs}").fullmatch(word):
        return True
    return may_be_jargon(word) and is_technical(sheet)


def may_be_jargon(word: str) -> bool:
    return not {word, word.removesuffix("s")}.isdisjoint(_table().everyday_jargon.split())


def is_worldwide(word: str) -> bool:
    return bool(any_of(_table().worldwide).fullmatch(word))


def is_a_set_phrase(words: Sequence[str]) -> bool:
    """Returns whether the words are shaped like "rock and roll", which is borrowed whole."""
    linked = len(words) == 3 and words[1] in _table().links.split()
    return linked and all(map(str.isalpha, words))


@per_source
def is_technical(sheet: Sheet) -> bool:
    text = "\n".join(row.segment.text for row in sheet.rows).lower()
    return len(set(any_of(f"{_table().jargon} {_table().programs}").findall(text))) >= _LEAST_JARGON


@per_source
def _references(sheet: Sheet) -> set[int]:
    """Returns the IDs of all the references' sentences, since a title alone looks like prose."""
    ids: set[int] = set()
    listed = _in_bibliographies(sheet)
    for first in (row.segment for row in sheet.rows):
        if first.continues or first.kind in (Kind.CUE, Kind.SPEECH, Kind.HEADING):
            continue
        rows = sheet.paragraph(first.id)
        source = " ".join(row.source_words.strip() for row in rows)
        is_shaped_so = pattern(_REFERENCE).match(source) and pattern(_YEAR).search(source)
        is_listed = first.id in listed and (
            pattern(_OF_A_REFERENCE).search(source) or any("://" in r.segment.text for r in rows)
        )
        if is_shaped_so or is_listed:
            ids.update(row.segment.id for row in rows)
    return ids


def _in_bibliographies(sheet: Sheet) -> set[int]:
    """Returns the IDs of the segments under a heading such as References."""
    ids, level = set(), None
    for row in sheet.rows:
        segment = row.segment
        if any_of(_table().bibliographies).fullmatch(row.source_words.strip("0123456789.:： ")):
            level = segment.level
        elif segment.kind is Kind.HEADING and level is not None and not 0 < level < segment.level:
            level = None
        elif level is not None:
            ids.add(segment.id)
    return ids


def _is_code(words: str) -> bool:
    """Returns whether the whole text is a command or a line of a program."""
    tokens = words.removeprefix("$ ").split()
    if not tokens or not words.isascii() or pattern(_SENTENCE_END).search(words[-8:]):
        return False
    signs = sum(bool(pattern(_CODE_SIGN).search(token[:100])) for token in tokens)
    prompt = words.startswith("$ ") or tokens[0] in _table().programs.split()
    return (
        prompt
        or (4 if tokens[0].islower() else 3) * signs >= len(tokens)
        or (signs > 0 and tokens[-1].endswith((";", "{", ")")))
    )


def _commands(words: str, source: str) -> Iterator[Range]:
    """Yields each program's name, with the words after it that the source has there too."""
    for program in any_of(_table().programs).finditer(words):
        rest = pattern(_ARGUMENTS).match(words, program.end())
        command = program[0] + (rest[0] if rest and program[0].islower() else "")
        while " " in command and command.rstrip(",.;:") not in source:
            command = command.rpartition(" ")[0]
        yield program.start(), program.start() + len(command)


def _is_cited(quotation: str, source: str) -> bool:
    """Returns whether the source speaks of these words. Otherwise somebody in it says them."""
    phrase = quotation.strip(" \xa0,.!?，。！？")
    at = source.find(phrase)
    around = source[:at] + source[at + len(phrase) :]
    if at < 0 or not any(map(str.isalnum, around)):
        return False
    before, after = source[:at].rstrip("\"'“‘„«「『 \xa0"), source[at + len(phrase) :][:2]
    if before[-1:].isalnum():
        return True
    is_sentence = bool(pattern(r"[,.!?…—，。！？]").search(after))
    return not is_sentence and (before.endswith((":", "：")) or size(phrase) <= _LONGEST_MENTION)


@cache
def _table() -> _Table:
    return data_beside(__file__, _Table)
