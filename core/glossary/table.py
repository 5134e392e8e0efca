"""glossary.md: the table that people edit in any editor, and how their edits are merged."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from diglot.core.base.errors import MalformedError
from diglot.core.base.messages import N_, _, shown
from diglot.core.domain.terms import Term
from diglot.core.glossary.columns import (
    HEADER,
    TableRow,
    by_field,
    cells_of,
    field_named,
    status_of,
    term_from,
)

_PREFACE = N_("""\
# Glossary

A row that you add or change is confirmed. The rendering `=` keeps a term untranslated.
Separate aliases, variants and forbidden renderings with semicolons.
""")
_SHOWN = ("source", "target", "aliases", "variants", "forbidden", "note")
_CELL = re.compile(r"((?:\\.|[^|\\]|\\$)*+)(?:\||$)")
_RULE = re.compile(r"[\s:|]*-[\s:|-]*")
_COMMENT = re.compile(r"(?m)^ *<!--(?:[^-]|-(?!->))*+(-->)?")
_ESCAPE = re.compile(r"\\([!-:<-@\[-`{-~])|<br ?/?>")


def render_table(terms: Iterable[Term]) -> str:
    rows = [HEADER, ["---"] * len(HEADER), *(map(_escaped, cells_of(term)) for term in terms)]
    return shown(_PREFACE) + "\n" + "".join(f"| {' | '.join(row)} |\n" for row in rows)


def parse_table(text: str) -> list[Term]:
    """Reads the table strictly, since a row that was passed over would count as deleted."""
    lines = list(table_lines(text))
    header = next((line for line in lines if {"source", "target"} <= _columns(line).keys()), None)
    if header is None:
        raise MalformedError(
            1, _("the table has lost its header: | {header} |.", header=" | ".join(HEADER))
        )
    columns = _columns(header)
    if missing := [name for name in HEADER[:-1] if field_named(name) not in columns]:
        raise MalformedError(
            header.number, _("the column {name} is missing. Put it back.", name=missing[0])
        )
    terms: list[Term] = []
    seen: dict[str, int] = {}
    for number, cells in lines:
        prose = len(cells) == 1 and (number < header.number or cells[0].startswith("#"))
        if prose or cells == header.cells:
            continue
        if len(cells) == 1:
            raise MalformedError(number, _("this is not a row. Write | source | rendering |."))
        if any(cells[len(header.cells) :]):
            raise MalformedError(
                number, _("this row has too many cells. Write a | in text as \\|.")
            )
        terms.append(term := term_from(number, by_field(columns, cells)))
        if (first := seen.setdefault(term.key, number)) != number:
            raise MalformedError(
                number,
                _("{term!r} is also on line {line}. Keep one.", term=term.source, line=first),
            )
    return terms


def table_lines(text: str) -> Iterator[TableRow]:
    """Returns each line that says something, cut into cells. A line of prose is one cell."""
    text = _COMMENT.sub(lambda found: "\n" * found[0].count("\n") if found[1] else found[0], text)
    for number, line in enumerate(text.split("\n"), 1):
        line = line.strip()
        if not _RULE.fullmatch(line):
            cells = [_unescaped(cell.strip()) for cell in _CELL.findall(line.removeprefix("|"))]
            if any(cells):
                # The pattern also matches the nothing at the line's end.
                cells.pop()
                yield TableRow(number, [*cells, ""] if "|" in line and len(cells) == 1 else cells)


def merge_edits(
    base: Mapping[str, Term], edited: Mapping[str, Term], current: Mapping[str, Term]
) -> dict[str, Term | None]:
    """Returns what to change in `current`, given that a person made `edited` out of `base`."""
    changes: dict[str, Term | None] = {}
    for key in base.keys() - edited.keys():
        # A term that someone has settled since is not the one that was deleted.
        if (now := current.get(key)) and not (now.confirmed and _differences(base[key], now)):
            changes[key] = None
    for key, row in edited.items():
        was, now = base.get(key), current.get(key)
        fields = _differences(was or Term("", ""), row)
        if was and not fields and status_of(was) == status_of(row):
            continue
        confirmed = bool(fields) or row.confirmed
        term = replace(now or row, **fields, confirmed=confirmed, advisory=row.advisory)
        term = replace(term, replaced=tuple(old for old in term.replaced if old in term.forbidden))
        if term != now:
            changes[key] = term
    return changes


def _differences(was: Term, now: Term) -> dict[str, object]:
    """Compares two terms as the table shows them, which tidies spaces and repeats."""
    if was == now:
        return {}
    was, now = (_as_shown(term) if term.source and term.target else term for term in (was, now))
    return {name: getattr(now, name) for name in _SHOWN if getattr(was, name) != getattr(now, name)}


def _as_shown(term: Term) -> Term:
    return term_from(0, dict(zip(_SHOWN, cells_of(term), strict=False)))


def _columns(line: TableRow) -> dict[str, int]:
    names: Sequence[str | None] = list(map(field_named, line.cells))
    return {name: names.index(name) for name in names if name}


def _escaped(cell: str) -> str:
    return re.sub(r"[\\|<]", r"\\\g<0>", cell).replace("\r", "").replace("\n", "<br>")


def _unescaped(cell: str) -> str:
    return _ESCAPE.sub(lambda found: found[1] or "\n", cell)
