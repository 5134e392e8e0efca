"""Imports the glossaries that translators already have, and exports to spreadsheets."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from msgspec.structs import replace
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from diglot.core.base.errors import DiglotError, MalformedError, UsageError
from diglot.core.base.files import blame, read_bytes, read_text, write_atomically
from diglot.core.base.limits import MAX_TERMS
from diglot.core.base.messages import _
from diglot.core.base.yamlfile import compose
from diglot.core.domain.terms import LEAVE_AS_IS, Term
from diglot.core.glossary.columns import HEADER, TableRow, cells_of, field_named, join_items
from diglot.core.glossary.headers import read_rows
from diglot.core.glossary.table import table_lines
from diglot.core.text.languages import Language

_DELIMITERS = "\t,;|，="
_SAMPLE_ROWS = 200
_FORMULA = re.compile(r"'*\s*[=+\-@＝＋－＠]")
_EMPHASIS = re.compile(r"(\*\*|`)(.+)\1")
_SPREADSHEETS = (".xls", ".xlsb", ".ods", ".numbers")
_DOCUMENTS = (".docx", ".doc", ".odt", ".rtf", ".pdf", ".tmx", ".xlf", ".xliff", ".sdltb", ".json")


def read_glossary(
    path: Path,
    source: Language,
    target: Language,
    encoding: str | None = None,
    *,
    advisory: bool = False,
) -> list[Term]:
    """Reads a file's terms as confirmed. A source that comes again adds a variant."""
    with blame(path):
        terms = _merged(_read(path, source, target, encoding))
    return [replace(term, confirmed=True, advisory=advisory or term.advisory) for term in terms]


def export_glossary(terms: Iterable[Term], path: Path) -> None:
    delimiter = {".csv": ",", ".tsv": "\t"}.get(path.suffix.lower())
    if delimiter is None:
        raise UsageError(_("{path}: a glossary is exported as .csv or .tsv.", path=path))
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter)
    writer.writerow(HEADER)
    # An apostrophe tells a spreadsheet that a cell is text.
    writer.writerows([f"'{c}" if _FORMULA.match(c) else c for c in cells_of(t)] for t in terms)
    with blame(path):
        write_atomically(path, text.getvalue(), "utf-8-sig")  # Excel needs the mark.


def _read(path: Path, source: Language, target: Language, encoding: str | None) -> Iterable[Term]:
    suffix = path.suffix.lower()
    if suffix in _SPREADSHEETS:
        raise DiglotError(_("this kind of workbook cannot be read. Save it as .xlsx or CSV."))
    if suffix in _DOCUMENTS:
        raise DiglotError(
            _("this kind of file cannot be a glossary. Save its terms as CSV or TBX.")
        )
    if suffix in (".tbx", ".xml"):
        from diglot.core.glossary.tbx import read_tbx

        return read_tbx(read_bytes(path), source, target)
    if suffix in (".xlsx", ".xlsm"):
        from diglot.core.glossary.workbook import read_workbook

        return read_workbook(read_bytes(path), source, target)
    text = read_text(path, encoding)
    if suffix in (".yaml", ".yml"):
        return _read_yaml(compose(text), source, target)
    lines = _markdown_lines(text) if suffix in (".md", ".markdown") else _delimited_lines(text)
    return read_rows(lines, source, target)


def _merged(terms: Iterable[Term]) -> list[Term]:
    entries: dict[str, list[Term]] = {}
    for term in terms:
        entries.setdefault(term.key, []).append(term)
        if len(entries) > MAX_TERMS:
            raise DiglotError(
                _("more than the limit of {most:,} terms. Split the file.", most=MAX_TERMS)
            )
    if not entries:
        raise DiglotError(_("no terms found. A row needs a source term and its translation."))
    return [_as_one(*same) for same in entries.values()]


def _as_one(first: Term, *others: Term) -> Term:
    if first.target == first.source:
        first = replace(first, target=LEAVE_AS_IS)
    if not others:
        return first
    terms = (first, *others)
    variants = dict.fromkeys(text for term in terms for text in (term.rendering, *term.variants))
    return replace(
        first,
        aliases=tuple(dict.fromkeys(text for term in terms for text in term.aliases)),
        variants=tuple(variants)[1:],
        forbidden=tuple(dict.fromkeys(text for term in terms for text in term.forbidden)),
        note=next((term.note for term in terms if term.note), ""),
    )


def _markdown_lines(text: str) -> Iterator[TableRow]:
    for number, cells in table_lines(text):
        if len(cells) > 1:
            yield TableRow(number, [m[2] if (m := _EMPHASIS.fullmatch(c)) else c for c in cells])


def _delimited_lines(text: str) -> list[TableRow]:
    text = re.sub(r'\A"?sep=.?"?$', "", text, flags=re.MULTILINE | re.IGNORECASE)
    delimiter = max(_DELIMITERS, key=lambda delimiter: _fitness(text, delimiter))
    try:
        return list(_cut(text, delimiter, quoted=True))
    except MalformedError:
        if delimiter != "\t":
            raise
        # Translators' tools leave quotation marks bare between tabs. Spreadsheets do not.
        return list(_cut(text, delimiter, quoted=False))


def _cut(text: str, delimiter: str, *, quoted: bool) -> Iterator[TableRow]:
    reader = csv.reader(
        io.StringIO(text),
        delimiter=delimiter,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    number = 1
    try:
        for row in reader:
            cells = [(c[1:] if c[:1] == "'" and _FORMULA.match(c) else c).strip() for c in row]
            if any(cells):
                yield TableRow(number, cells)
            number = reader.line_num + 1
    except csv.Error:
        raise MalformedError(number, _("a quotation mark is unclosed or extra. Fix it.")) from None


def _fitness(text: str, delimiter: str) -> int:
    """Counts the first lines that a separator splits. A header counts for many."""
    lines = (line[:2000] for line in islice(io.StringIO(text), _SAMPLE_ROWS))
    rows = [next(csv.reader([line], delimiter=delimiter), []) for line in lines]
    parted = [row for row in rows if sum(bool(cell.strip()) for cell in row) > 1]
    has_header = any({"source", "target"} <= set(map(field_named, row)) for row in parted[:5])
    return len(parted) + (_SAMPLE_ROWS if has_header else 0)


def _read_yaml(root: Node, source: Language, target: Language) -> Iterator[Term]:
    """Reads `source: rendering` lines, `source:` over fields, or a list of fields."""
    if isinstance(root, MappingNode):
        for key, value in root.value:
            if str(key.value).lower() in ("terms", "glossary") and not isinstance(
                value, ScalarNode
            ):
                root = value
    if isinstance(root, ScalarNode):
        raise MalformedError(1, _("should be `source: translation` lines, or a list of terms."))
    for entry in root.value:
        for number, fields in _yaml_entries(entry):
            rows = [TableRow(number, list(fields)), TableRow(number, list(fields.values()))]
            yield from read_rows(rows, source, target, headed=True)


def _yaml_entries(entry: Node | tuple[Node, Node]) -> Iterator[tuple[int, dict[str, str]]]:
    if isinstance(entry, tuple):
        key, value = entry
        fields = {"source": _yaml_text(key), "target": ""}
        if isinstance(value, MappingNode):
            del fields["target"]
            fields |= _yaml_fields(value.value)
        elif isinstance(value, SequenceNode) and value.value:
            first, *others = map(_yaml_text, value.value)
            fields |= {"target": first, "variants": join_items(others)}
        else:
            fields["target"] = _yaml_text(value)
        yield key.start_mark.line + 1, fields
    elif not isinstance(entry, MappingNode):
        raise MalformedError(entry.start_mark.line + 1, _("should be `source: translation`."))
    elif len(entry.value) == 1 and field_named(_yaml_text(entry.value[0][0])) != "source":
        yield from _yaml_entries(entry.value[0])
    else:
        yield entry.start_mark.line + 1, _yaml_fields(entry.value)


def _yaml_fields(pairs: Sequence[tuple[Node, Node]]) -> dict[str, str]:
    return {_yaml_text(name): _yaml_text(value) for name, value in pairs}


def _yaml_text(node: Node) -> str:
    if isinstance(node, MappingNode):
        raise MalformedError(node.start_mark.line + 1, _("should be text, or a list of texts."))
    return join_items(map(_yaml_text, node.value)) if isinstance(node, SequenceNode) else node.value
