"""Reads what a formula does with text, and renames the sheets and table columns in it."""

import re
from collections.abc import Mapping
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from openpyxl.formula.tokenizer import Token, Tokenizer, TokenizerError


class Use(IntEnum):
    """A formula makes one of these uses of the text in the cells that it refers to."""

    NONE = 0
    """It only counts cells, or works with numbers."""
    MATCHES = 1
    """It asks whether two texts are the same, which holds if both are translated alike."""
    READS = 2
    """Its result may depend on any letter."""


class Formula(NamedTuple):
    use: Use
    references: tuple[str, ...]
    literals: tuple[str, ...] = ()
    is_copy: bool = False
    """Whether it is nothing but a reference."""
    is_computed: bool = False
    """Whether it works out where to look, as INDIRECT and OFFSET do."""


_WITH_NUMBERS = frozenset(
    """SUM SUMPRODUCT SUBTOTAL AGGREGATE PRODUCT AVERAGE MEDIAN MODE MIN MAX LARGE SMALL RANK COUNT
    COUNTA COUNTBLANK STDEV VAR PERCENTILE QUARTILE ROUND ROUNDUP ROUNDDOWN INT MOD ABS POWER SQRT
    ROW ROWS COLUMN COLUMNS ISBLANK ISNUMBER ISTEXT ISERROR ISNA IF IFS IFERROR IFNA AND OR NOT
    TRUE FALSE NA TODAY NOW""".split()  # noqa: SIM905
)
_MATCHING = frozenset(
    {"COUNTIF", "COUNTIFS", "SUMIF", "SUMIFS", "AVERAGEIF", "AVERAGEIFS", "MAXIFS", "MINIFS"}
    | {"INDEX", "OFFSET", "CHOOSE", "SWITCH"}
)
# A look-up goes by the order of the alphabet, unless it has these arguments.
_EXACT_LOOKUPS = {"VLOOKUP": 4, "HLOOKUP": 4, "MATCH": 3}
_EXACT_BY_DEFAULT = {"XLOOKUP": 4, "XMATCH": 2}
_PATTERN = re.compile(r"[*?]|^[<>]=?[^\d>=-]")
_CRITERION = re.compile("^(?:=|<>)")

_COLUMN = r"(?:'.|[^\[\]'])*"
_NAMES = re.compile(
    r'"[^"]*"'
    r"|(?P<outside>\[\d+\])?(?:'(?P<quoted>(?:[^']|'')+)'|(?P<sheet>[\w.]+(?::[\w.]+)?))!"
    rf"|(?P<table>[\w.\\]+)\[(?P<inner>(?:'.|[^\[\]']|\[{_COLUMN}\])*)\]"
)
_BRACKETED = re.compile(rf"\[({_COLUMN})\]")


@lru_cache(maxsize=4096)
def read_formula(text: str) -> Formula:
    # The tokenizer would run two references together across a bare line break.
    spaced = text.replace("\n", " \n")
    try:
        tokens = [t for t in Tokenizer(f"={spaced}").items if t.type != Token.WSPACE]
    except (TokenizerError, IndexError):
        return Formula(Use.READS, (), is_computed=True)
    operands = [token for token in tokens if token.type == Token.OPERAND]
    references = tuple(each.value for each in operands if each.subtype == Token.RANGE)
    literals = [
        each.value[1:-1].replace('""', '"').replace(" \n", "\n")
        for each in operands
        if each.subtype == Token.TEXT
    ]
    calls = _calls(tokens)
    operators = {token.value for token in tokens if token.type == Token.OP_IN}
    uses = [_use_of(name, arguments) for name, arguments in calls]
    uses += [Use.MATCHES] if operators & {"=", "<>"} else []
    is_ordered = not operators.isdisjoint({"&", "<", ">", "<=", ">="})
    uses += [Use.READS] if is_ordered or any(map(_PATTERN.search, literals)) else []
    return Formula(
        max(uses, default=Use.NONE),
        references,
        tuple(_CRITERION.sub("", literal) for literal in literals),
        is_copy=len(tokens) == len(references) == 1,
        is_computed=any(name in ("INDIRECT", "OFFSET") for name, _arguments in calls),
    )


def columns_in(reference: str) -> tuple[str, list[str]] | None:
    """Gives the table and the columns that a structured reference names, if it is one."""
    found = _NAMES.fullmatch(reference)
    if not (found and found["table"]):
        return None
    parts = _BRACKETED.findall(found["inner"]) or [found["inner"]]
    return found["table"], [_column_name(part) for part in parts]


def renamed(text: str, sheets: Mapping[str, str], columns: Mapping[tuple[str, str], str]) -> str:
    """Gives a formula the new names. The old ones are in lower case, and a column has its table."""

    def rename(found: re.Match[str]) -> str:
        if found["table"]:
            inner = _with_columns(found["table"].lower(), found["inner"], columns)
            return f"{found['table']}[{inner}]"
        old = (found["sheet"] or (found["quoted"] or "").replace("''", "'")).split(":")
        new = [sheets.get(name.lower(), name) for name in old]
        if new == old or found["outside"]:
            return found[0]
        return "'" + ":".join(new).replace("'", "''") + "'!"

    return _NAMES.sub(rename, text) if "!" in text or "[" in text else text


def _with_columns(table: str, inner: str, columns: Mapping[tuple[str, str], str]) -> str:
    def rename(old: str) -> str:
        new = columns.get((table, _column_name(old).lower()))
        return old if new is None else re.sub(r"[\[\]#']", r"'\g<0>", new)

    if _BRACKETED.match(inner.lstrip()):
        return _BRACKETED.sub(lambda found: f"[{rename(found[1])}]", inner)
    new = rename(inner)
    return new if new == inner or re.fullmatch(r"\w([\w ]*\w)?", new) else f"[{new}]"


def _column_name(written: str) -> str:
    return re.sub("'(.)", r"\1", written)


def _calls(tokens: list[Token]) -> list[tuple[str, list[str]]]:
    """Gives the name of each function that is called, with the last token of each argument."""
    calls: list[tuple[str, list[str]]] = []
    unclosed: list[list[str]] = [[""]]
    for token in tokens:
        if token.subtype == Token.OPEN:
            unclosed.append([""])
            if token.type == Token.FUNC:
                name = re.sub(r"^.*:|^(_xl\w+\.)+|\..*|\($", "", token.value).upper()
                calls.append((name, unclosed[-1]))
        elif token.subtype == Token.CLOSE and len(unclosed) > 1:
            unclosed.pop()
        elif token.type == Token.SEP:
            unclosed[-1].append("")
        else:
            unclosed[-1][-1] = token.value.upper()
    return calls


def _use_of(function: str, arguments: list[str]) -> Use:
    if function in _WITH_NUMBERS:
        return Use.NONE
    is_exact = len(arguments) == _EXACT_LOOKUPS.get(function) and arguments[-1] in ("0", "FALSE")
    if function in _MATCHING or is_exact or len(arguments) <= _EXACT_BY_DEFAULT.get(function, 0):
        return Use.MATCHES
    return Use.READS
