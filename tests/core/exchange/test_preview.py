import pytest

from diglot.core.commands import editing
from diglot.core.exchange.preview import as_markdown, write_preview
from support import books
from support.jobs import running

XLIFF = """<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">
<file original="a" source-language="en" datatype="plaintext"><body>
<trans-unit id="1"><source>Keep calm.</source></trans-unit></body></file></xliff>"""


@pytest.mark.parametrize(
    ("name", "content", "line"),
    [
        ("a.txt", b"Keep calm.\n", "保持冷静"),
        ("a.xlf", XLIFF.encode(), "保持冷静"),
        ("a.docx", books.docx(books.paragraph(books.run("Keep calm."))), "保持冷静"),
        ("a.epub", books.epub({"One": "<h2>Keep calm.</h2>"}), "## 保持冷静"),
    ],
    ids=["text", "xliff", "word", "epub"],
)
async def test_every_kind_of_document_has_a_page(tmp_path, name, content, line):
    (path := tmp_path / name).write_bytes(content)
    async with running(path, profile="document") as session:
        (job,) = session.jobs
        editing.edit(
            job, {id: "保持冷静" for id in job.ids if job.segment(id).text == "Keep calm."}
        )
        file, written = await write_preview(job, None)
    assert line in as_markdown(written, file.suffix).split("\n")


def test_a_page_keeps_its_code_and_its_figures_in_their_places():
    page = (
        "<pre><code>first()</code></pre><p>Run it.</p><pre><code>a = *b\n~~~\n# c</code></pre>"
        "<table><tr><td>North quay</td><td>4.5</td></tr><tr><td>South quay</td></tr></table>"
    )

    assert as_markdown(page, ".html").split("\n\n") == [
        "~~~\nfirst()\n~~~",
        r"Run it\.",
        "~~~~~~\na = *b\n~~~\n# c\n~~~~~~",
        *("▦ North quay", r"▦ 4\.5", "▦ South quay"),
    ]
