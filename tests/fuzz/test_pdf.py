"""Whatever a PDF's pages hold, it is translated or refused with a message."""

from contextlib import suppress

from hypothesis import example, given, settings
from hypothesis import strategies as st

from diglot.core.base.errors import DiglotError
from diglot.core.formats.pdf.document import PdfDocument
from support.pdfs import PROSE, drawn, text_on, translated, typeset

_PIECES = [
    *("BT", "ET", "q", "Q", "T*", "EMC", "/P BMC", "/X Do", "/Photo Do", "/Gone Do", "Do", "Tj"),
    *("/F 12 Tf", "/F 0 Tf", "/F -9 Tf", "/F 900 Tf", "/F 6 Tf", "/Gone 9 Tf", "Tf", "3 Tr"),
    *("40 -14 Td", "0 -14 Td", "14 TL", "9 Tc", "0 Tz", "4 Ts", "0 0 0 0 0 0 Tm"),
    *("0 1 -1 0 200 40 Tm", "1 1 -1 1 90 90 cm", "99999 0 0 99999 0 0 cm", "1 0 0 -1 0 300 cm"),
    *(
        "(Hello there) Tj",
        "(and so on-) '",
        '1 2 (word) "',
        "[(1.) -900 (Ferry) /A []] TJ",
        "() Tj",
    ),
    *("(\\267) Tj", "(. . . . . 5) Tj", "(W) Tj", "(\\001\\002) Tj", "5 Tj"),
    *("40 198 50 0.5 re f", "40 100 m 40 220 l S", "0 0 300 300 re W n", "1 g", "f"),
]
_CONTENT = st.lists(st.sampled_from(_PIECES), max_size=25).map(" ".join)
_OPENING = "BT /F 12 Tf 40 200 Td "


def translate_or_refuse(data, **layout):
    with suppress(DiglotError):
        lines = [f"Zeile {segment.text}" for segment in PdfDocument(data).segments]
        return translated(data, *lines, **layout)[0]
    return None


@settings(max_examples=settings().max_examples // 2)
@given(_CONTENT, _CONTENT, st.sampled_from([0, 90, 180, 270]), st.sampled_from(["", "md"]))
@example("(Hello there) Tj", "", 0, "")
def test_any_content_is_translated_or_refused(page, form, rotate, format):
    data = drawn(_OPENING + page, form=_OPENING + form, rotate=rotate)
    output = translate_or_refuse(data, format=format)
    if output and not format and PdfDocument(data).segments:
        assert "Z" in text_on(output)


@settings(max_examples=settings().max_examples // 4)
@given(st.data())
def test_a_damaged_file_is_translated_or_refused(data):
    whole = typeset(f'= Ferries\n{PROSE} #link("https://example.org")[More]')
    start = data.draw(st.integers(0, len(whole)))
    cut = (
        whole[:start]
        + data.draw(st.binary(max_size=4))
        + whole[start + data.draw(st.integers(0, 40)) :]
    )
    output = translate_or_refuse(cut)
    assert output is None or output.startswith(b"%PDF")
