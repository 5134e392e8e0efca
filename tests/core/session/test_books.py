"""Books and office documents, through the commands."""

import pytest

from diglot.core.domain.document import Kind
from diglot.core.formats import read_content, read_document
from diglot.core.store.chunks import make_chunks
from support.books import docx, edited, epub, paragraph, run, texts, unzipped
from support.jobs import asked, sentences
from support.server import to_chinese

LINES = sentences(6)


def source(suffix, lines=LINES):
    if suffix == ".docx":
        return docx("".join(paragraph(line[:4], run(line[4:], "<w:noProof/>")) for line in lines))
    first, second = ("".join(f"<p>{line}</p>" for line in half) for half in (lines[:3], lines[3:]))
    if suffix == ".html":
        return f"<title>Nets</title>{first}{second}".encode()
    return epub({"Nets": f"<h1>Nets</h1>{first}", "Rope": f"<h1>Rope</h1>{second}"})


def read(path):
    return texts(read_document(read_content(path), path.suffix))


def chinese(line):
    return to_chinese(line).replace(".", "。")


@pytest.fixture(params=[".epub", ".docx", ".html"])
def book(request, tmp_path, run):
    """A source that has been translated, and its output."""
    (path := tmp_path / "shelf" / f"book{request.param}").parent.mkdir()
    path.write_bytes(source(request.param))
    assert run(path, "--no-brief").code == 0
    return path, path.with_suffix(f".zh-CN{request.param}")


def test_a_changed_source_costs_only_what_changed(book, run, server):
    path, output = book
    server.requests.clear()
    path.write_bytes(source(path.suffix, [*LINES[:4], "A storm came up.", *LINES[4:]]))
    assert run(path, "--no-brief").code == 0
    assert [len(ids) for ids in asked(server)] == [1]
    assert chinese("A storm came up.") in read(output)


def test_an_output_checks_clean_and_serves_as_an_existing_translation(
    book, diglot, run, server, monkeypatch, tmp_path
):
    path, output = book
    [checked] = diglot("check", path, output, "--json").json["jobs"]
    assert (checked["translated"], checked["findings"]) == (checked["segments"], [])
    server.requests.clear()
    monkeypatch.setenv("DIGLOT_HOME", str(tmp_path / "other"))
    copy = tmp_path / output.name
    assert run(path, "--existing", output, "-o", copy, "--no-brief").code == 0
    assert (asked(server), copy.read_bytes()) == ([], output.read_bytes())


def test_edits_to_the_output_are_taken_in(book, diglot):
    path, output = book
    old, new, data = chinese(LINES[4]), "我们连夜补好了网。", output.read_bytes()
    is_page = path.suffix == ".html"
    output.write_bytes(
        data.replace(old.encode(), new.encode()) if is_page else edited(data, old, new)
    )
    assert diglot("export", path).code == 1
    assert diglot("export", path, "--take-edits").code == 0
    assert diglot("export", path, "--format", "tmx").code == 0
    assert new in output.with_suffix(".tmx").read_text("utf-8")


def test_a_folder_run_leaves_outputs_and_exports_alone(book, diglot, run):
    path, _ = book
    assert diglot("export", path, "--format", "xliff").code == 0
    if path.suffix == ".html":  # As a browser saves a page's frames.
        (frames := path.with_name("book_files")).mkdir()
        (frames / "advert.html").write_text("<p>Buy new nets today.")
    assert diglot("export", path, "--bilingual", "-o", path.with_stem("both")).code == 0
    run(path.parent, "--to", "ja", "--no-brief")
    assert len(diglot("status", path.parent, "--json").json["jobs"]) == 2


def test_an_edited_heading_reaches_the_contents(tmp_path, run, diglot):
    (path := tmp_path / "book.epub").write_bytes(source(".epub"))
    run(path, "--no-brief")
    output = tmp_path / "book.zh-CN.epub"
    output.write_bytes(edited(output.read_bytes(), f"<h1>{to_chinese('Rope')}", "<h1>绳索"))
    assert diglot("export", path, "--take-edits").code == 0
    assert "<text>绳索</text>" in unzipped(output.read_bytes())["text/toc.ncx"].decode()


def test_a_package_is_written_under_its_own_suffix(tmp_path, run):
    (path := tmp_path / "book.docx").write_bytes(source(".docx"))
    assert run(path, "-o", tmp_path / "book.md").code == 2


def test_a_novel_in_plain_text_is_cut_at_its_chapters_and_scenes():
    long = " ".join(sentences(8))
    parts = [
        "CHAPTER I. Nets",
        long,
        "* * *",
        "Short.",
        "* * *",
        "Again.",
        "Chapter Two",
        "Part two was worse.",
    ]
    segments = read_document("\n\n".join(parts), ".txt").segments
    assert [s.text for s in segments if s.kind is Kind.HEADING] == [
        "CHAPTER I. Nets",
        "Chapter Two",
    ]
    chunks = make_chunks(segments, "tokens", 200, by_scenes=True)
    assert [segments[chunk.first - 1].text for chunk in chunks] == [
        "CHAPTER I. Nets",
        "Short.",
        "Chapter Two",
    ]
