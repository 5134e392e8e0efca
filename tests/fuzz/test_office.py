"""Whatever a slide, a sheet or a formula holds, it is translated or refused with a message."""

import io
import zipfile
from contextlib import suppress

from hypothesis import example, given
from hypothesis import strategies as st

from diglot.core.base.errors import DiglotError
from diglot.core.formats.excel.formulas import read_formula, renamed
from diglot.core.formats.excel.workbook import Workbook
from diglot.core.formats.powerpoint.presentation import Presentation
from support.fuzzing import elements, soup
from support.office import deck, parts, translated, workbook

_FORMULAS = soup(*"()[]{}'\"!:,;#&=<$", "SUM(", "Boats", "Trips", "A1", "B:B", "INDIRECT(", "#REF!")
_WORDS = st.sampled_from(["", "Ferry", "3", "-1", "A1:B2", "Boats!A1", "&amp;L&amp;9Page &amp;P"])
_NUMBERS = ("0", "1", "-4", "x", "99999999999999999999999")


def tree(names, attributes):
    values = [f'{name}="{value}"' for name, choices in attributes.items() for value in choices]
    return st.recursive(_WORDS, lambda inner: elements(names, values, inner), max_leaves=12)


def with_part(data, name, content):
    with zipfile.ZipFile(changed := io.BytesIO(), "w") as archive:
        for each, old in parts(data).items():
            archive.writestr(each, content if each == name else old)
    return changed.getvalue()


def check(kind, data):
    with suppress(DiglotError):
        document = kind(data)
        output, findings = translated(document, lambda text: f"Neu {text}", to="ar")
        assert [each.message for each in findings if each.blocking] == []
        assert len(kind(output).segments) >= min(1, len(document.segments))


@given(_FORMULAS)
@example("Boats\nPiers")
def test_any_formula_is_read_and_is_the_same_with_no_new_names(text):
    assert all(
        reference.replace(" ", "") in text.replace(" ", "")
        for reference in read_formula(text).references
        if reference.isalnum()
    )
    assert renamed(text, {}, {}) == text


_SHEET = workbook([["Ferry"]])
_CELLS = tree(
    ["c", "v", "f", "is", "t", "r", "rPr", "b"],
    {"t": ("s", "str", "inlineStr"), "r": ("A1", "ZZZZ9", "", "B2"), "ref": ("A1:A3", "x", "")},
)
_SETTINGS = tree(
    [
        "cols",
        "col",
        "dataValidation",
        "formula1",
        "conditionalFormatting",
        "headerFooter",
        "filter",
    ],
    {"min": _NUMBERS, "max": _NUMBERS, "hidden": ("1",), "sqref": ("A1", "?"), "prompt": ("Pay",)},
)


@given(_CELLS, _SETTINGS)
def test_any_sheet_is_translated_or_refused(cells, settings):
    sheet = f"<worksheet><sheetData><row>{cells}</row></sheetData>{settings}</worksheet>"
    check(Workbook, with_part(_SHEET, "xl/worksheets/sheet1.xml", sheet))


_DECK = deck("Ferry")
_RUNS = tree(
    ["r", "t", "rPr", "br", "fld", "pPr", "hlinkClick"],
    {"b": ("1",), "sz": _NUMBERS, "lvl": _NUMBERS, "baseline": _NUMBERS},
)
_FRAME = tree(
    ["spPr", "xfrm", "off", "ext", "nvSpPr", "nvPr", "ph", "cNvPr"],
    {"cx": _NUMBERS, "x": _NUMBERS, "type": ("title", "ftr"), "descr": ("A boat",)},
)


@given(_RUNS, _FRAME)
def test_any_slide_is_translated_or_refused(runs, frame):
    shape = f"<sp>{frame}<txBody><p><r><t>Ferry</t></r>{runs}</p></txBody></sp>"
    slide = f"<sld><cSld><spTree>{shape}<grpSp>{shape}</grpSp></spTree></cSld></sld>"
    check(Presentation, with_part(_DECK, "ppt/slides/slide1.xml", slide))
