"""A term as a row of cells, and the headings that people put over them."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from diglot.core.base.errors import MalformedError
from diglot.core.base.messages import N_, _
from diglot.core.domain.terms import LEAVE_AS_IS, Term

HEADER = ("Source", "Rendering", "Aliases", "Variants", "Forbidden", "Note", "Status")
LONGEST_PHRASE = 500

_HEADINGS = {
    "source": "source sourceterm sourcetext sourcelanguage src term terms original originalterm "
    "word phrase name from 原文 源文 源语言 源术语 原词 术语 術語 词条 詞條 词汇 单词 名称 原名",
    "target": "rendering target targetterm targettext targetlanguage tgt dst translation "
    "translations translated translatedterm to 译文 譯文 翻译 翻譯 "
    "译名 譯名 译法 目标 目标语言 目标术语",
    "aliases": "aliases alias 别名 別名",
    "variants": "variants variant accepted alternatives 变体 變體 其他译法 可接受译法",
    "forbidden": "forbidden avoid 禁用 禁用译法 禁止",
    "note": "note notes comment comments remark remarks description definition info "
    "备注 備註 注释 註釋 说明 說明",
    "status": "status 状态 狀態",
}
_FIELDS = {word: field for field, words in _HEADINGS.items() for word in words.split()}
_ITEM = re.compile(r"(?:\\.|[^;；\\]|\\$)+", re.DOTALL)


class TableRow(NamedTuple):
    number: int
    cells: list[str]


def field_named(heading: str) -> str | None:
    return _FIELDS.get(plain_heading(heading))


def plain_heading(heading: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", heading).casefold()))


def cells_of(term: Term) -> list[str]:
    """Returns a term's cells in the order of HEADER."""
    lists = map(join_items, (term.aliases, term.variants, term.forbidden))
    return [term.source, term.target, *lists, term.note, status_of(term)]


def status_of(term: Term) -> str:
    if term.advisory:
        return N_("advisory")
    return N_("confirmed") if term.confirmed else N_("proposed")


def by_field(columns: Mapping[str, int], cells: Sequence[str]) -> dict[str, str]:
    return {field: cells[at] if at < len(cells) else "" for field, at in columns.items()}


def term_from(line: int, fields: Mapping[str, str]) -> Term:
    source, target = (_squeezed(fields.get(name, "")) for name in ("source", "target"))
    if not source:
        raise MalformedError(line, _("this row has no source term. Add it, or remove the row."))
    if not target:
        raise MalformedError(
            line,
            _(
                "{term!r} has no translation. Give one, or = to keep it untranslated.",
                term=source[:60],
            ),
        )
    if max(len(source), len(target)) > LONGEST_PHRASE:
        raise MalformedError(
            line, _("a term has at most {most} characters. Shorten it.", most=LONGEST_PHRASE)
        )
    status = fields.get("status", "").strip().lower()
    return Term(
        source,
        LEAVE_AS_IS if target == "＝" else target,
        aliases=_split_items(fields.get("aliases", "")),
        variants=_split_items(fields.get("variants", "")),
        forbidden=_split_items(fields.get("forbidden", "")),
        note=fields.get("note", "").strip(),
        confirmed=status != "proposed",
        advisory=status == "advisory",
    )


def join_items(items: Iterable[str]) -> str:
    return "; ".join(re.sub(r"[;；\\]", r"\\\g<0>", item) for item in items)


def _split_items(cell: str) -> tuple[str, ...]:
    items = (_squeezed(re.sub(r"\\([;；\\])", r"\1", item)) for item in _ITEM.findall(cell))
    return tuple(dict.fromkeys(filter(None, items)))


def _squeezed(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(text.split()))
