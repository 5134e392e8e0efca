"""Two paragraphs of a PDF that are joined are written as one."""

import pytest

from diglot.core.domain.document import JOINED, Translation
from diglot.core.formats.base import Layout
from diglot.core.formats.pdf.document import PdfDocument
from diglot.core.formats.sentences import cut
from diglot.core.text.languages import resolve_language
from support.pdfs import texts, typeset

FIRST = "Die Fähre legt bei Tagesanbruch ab und quert den <b>breiten</b> Sund in einer Stunde."
SECOND = "Sie wartet auf niemanden."


@pytest.fixture(scope="module")
def document():
    halves = (
        "The ferry leaves the pier at dawn and",
        "crosses the *wide* sound. It waits for nobody.",
    )
    return cut(PdfDocument(typeset("\n#v(8pt)\n\n".join(halves))), "en")


def written(document, **layout):
    translations = {1: Translation(FIRST), 2: JOINED, 3: Translation(SECOND)}
    return document.render(translations, Layout(resolve_language("de"), **layout))


def test_the_words_run_through_both_places_on_the_page(document):
    assert [segment.continues for segment in document.segments] == [False, False, True]
    first, second = texts(written(document))
    assert f"{first} {second}" == f"{FIRST} {SECOND}"
    assert not first.endswith(".")


def test_a_reflowed_file_has_one_paragraph(document):
    wanted = f"{FIRST} {SECOND}".replace("<b>", "**").replace("</b>", "**")
    assert written(document, format="md").strip() == wanted
