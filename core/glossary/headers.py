"""Works out which column of an imported table is which, with a header or without."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice

from msgspec.structs import replace

from diglot.core.base.errors import MalformedError, UsageError
from diglot.core.base.messages import _
from diglot.core.domain.terms import Term
from diglot.core.glossary.columns import TableRow, by_field, field_named, term_from
from diglot.core.text.languages import Language, resolve_language
from diglot.core.text.scripts import keep_script

_OPENING_ROWS = 12
_LONGEST_HEADING = 40
_ROLE_WORDS = re.compile(
    r"(?i)(?<![a-z])(?:source|target|terms?|translation|name|text)(?![a-z])"
    r"|术语|術語|翻译|翻譯|译[名文法]|譯[名文法]|原文|名称|名$|[()（）\[\]:：*]"
)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1b\x7f]")
_GLOSS = re.compile(r" ?[(（][^()（）]*[)）]")


def read_rows(
    rows: Iterable[TableRow], source: Language, target: Language, *, headed: bool = False
) -> Iterator[Term]:
    """Reads the rows under a header, which a `headed` table must have. A title may precede it."""
    rows = iter(rows)
    opening = list(islice(rows, 1 if headed else _OPENING_ROWS))
    header, columns = _find_header(opening, source, target)
    if header:
        del opening[: opening.index(header) + 1]
    elif headed:
        raise MalformedError(opening[0].number, _("a term needs `source` and `target`."))
    else:
        while opening and sum(map(bool, opening[0].cells)) < 2:
            del opening[0]
        columns = _guess_columns(opening, source, target)
    for number, cells in chain(opening, rows):
        if _CONTROL.search("".join(cells)):
            raise MalformedError(number, _("contains a control character. Remove it."))
        remark = cells[0].startswith(("#", "```")) and not any(cells[1:])
        if not remark and not (header and not headed and cells == header.cells):
            term = term_from(number, by_field(columns, cells))
            yield term if "variants" in columns else _with_variants(term, target)


def _find_header(
    opening: Sequence[TableRow], source: Language, target: Language
) -> tuple[TableRow | None, dict[str, int]]:
    for line in opening:
        languages = [_language_named(cell) for cell in line.cells]
        columns: dict[str, int] = {}
        # A language's name decides: 英文术语 is the rendering in a glossary from Chinese.
        for field, wanted in (("source", source), ("target", target)):
            fitting = [
                (named.script != wanted.script, at)
                for at, named in enumerate(languages)
                if named and named.code == wanted.code and at not in columns.values()
            ]
            if fitting:
                columns[field] = min(fitting)[1]
        for at, cell in enumerate(line.cells):
            if not languages[at] and (role := field_named(cell)):
                columns.setdefault(role, at)
        if {"source", "target"} <= columns.keys():
            return line, columns
        others = [
            each.name for each in languages if each and each.code not in (source.code, target.code)
        ]
        if others and columns.keys() & {"source", "target"} and line is _first_wide(opening):
            lacking = target if "source" in columns else source
            raise MalformedError(
                line.number,
                _(
                    "there is a column for {found}, but none for {wanted}.",
                    found=others[-1],
                    wanted=lacking.name,
                ),
            )
    return None, {}


def _first_wide(lines: Sequence[TableRow]) -> TableRow | None:
    return next((line for line in lines if sum(map(bool, line.cells)) > 1), None)


@lru_cache(maxsize=256)
def _language_named(heading: str) -> Language | None:
    name = _ROLE_WORDS.sub(" ", heading).strip(" _-")
    if not name or len(name) > _LONGEST_HEADING or field_named(heading):
        return None
    if name.lower().rstrip(".") in ("id", "no"):  # A row's number.
        return None
    try:
        language = resolve_language(name)
    except UsageError:
        return None
    # Thousands of small languages share a name with a person or a word.
    return language if len(language.code) == 2 else None


def _guess_columns(
    opening: Sequence[TableRow], source: Language, target: Language
) -> dict[str, int]:
    """Guesses the source, rendering and note columns, by their order and their scripts."""
    width = max((len(line.cells) for line in opening), default=0)
    texts = [" ".join("".join(line.cells[at : at + 1]) for line in opening) for at in range(width)]
    first = next((at for at, text in enumerate(texts[:-1]) if any(map(str.isalpha, text))), 0)
    columns = {"source": first, "target": first + 1, "note": first + 2}
    if source.script != target.script and width > first + 1:
        left, right = (
            len(keep_script(text, target.script)) - len(keep_script(text, source.script))
            for text in texts[first : first + 2]
        )
        if left > 0 > right:
            columns |= {"source": first + 1, "target": first}
    return columns


def _with_variants(term: Term, target: Language) -> Term:
    """Glossaries of Chinese list renderings as 甲/乙, and explain them in brackets."""
    if target.spaced or re.search("[/;(]", term.source):
        return term
    listed = [part.strip() for part in re.split("[/／;；]", term.target)]
    if not all(keep_script(part, target.script) for part in listed):  # I/O 设备
        listed = [term.target]
    forms = [*listed, *(_GLOSS.sub("", part) for part in listed)]
    first, *others = dict.fromkeys(filter(None, forms))
    return replace(term, target=first, variants=tuple(others))
