"""What every registered format promises, both ways and on bytes."""

import pytest

from diglot.core.domain.document import Translation
from diglot.core.formats import EXPORTS, FORMATS, format_of
from diglot.core.formats.base import Layout
from diglot.core.text.languages import resolve_language
from diglot.core.text.markup import words_of
from support.format_samples import LINES, SAMPLES
from support.server import to_chinese

CHINESE = Layout(resolve_language("zh-CN"))
EDIT = "船长还不知道这件事"
BY_NAME = {format.name: format for format in FORMATS}


def as_bytes(content):
    return content if isinstance(content, bytes) else content.encode()


def words(document):
    return [" ".join(words_of(each.text, document.syntax).split()) for each in document.blocks()]


def words_in(path):
    return words(format_of(path).read(path.read_bytes()))


def gist(text):
    return "".join(filter(str.isalpha, text))


def says(path, text):
    return gist(text) in gist("".join(words_in(path)))


@pytest.fixture(params=BY_NAME)
def source(request, tmp_path):
    (folder := tmp_path / "texts").mkdir()
    path = folder / f"ferry{BY_NAME[request.param].suffixes[0]}"
    path.write_bytes(SAMPLES[request.param](path))
    return path


@pytest.fixture
def output(source, run):
    outcome = run(source, "--no-brief")
    assert outcome.code == 0, outcome
    [written] = source.parent.glob("ferry.zh-CN.*")
    return written


def test_no_two_formats_share_a_name_or_a_suffix():
    suffixes = [suffix for format in FORMATS for suffix in format.suffixes]
    assert len(BY_NAME) == len(FORMATS)
    assert len(set(suffixes)) == len(suffixes)


def test_it_is_read_written_and_read_back(source):
    format, content = format_of(source), source.read_bytes()
    if format.is_media:
        loaded = format.extract(source, None, None, None)
        format, content = format_of(loaded.suffix), as_bytes(loaded.text)
    document = format.read(content)
    assert [line for line in words(document) if line in LINES] == list(LINES)

    translations = {each.id: Translation(to_chinese(each.text)) for each in document.segments}
    written = document.render(translations, CHINESE)

    assert document.verify(written, translations, CHINESE) == []
    wanted = list(map(to_chinese, LINES))
    assert [line for line in words(format.read(as_bytes(written))) if line in wanted] == wanted


def test_an_edit_of_its_output_is_taken_in_and_travels_in_a_pack(
    source, output, diglot, tmp_path, monkeypatch
):
    if format_of(output).is_typeset:  # It is edited in a format that it converts to.
        assert diglot("export", source, "--format", "docx").code == 0
        output = output.with_suffix(".docx")
    document = format_of(output).read(output.read_bytes())
    lines = (*document.segments, *document.blocks())
    line = next(each for each in lines if gist(each.text) == gist(to_chinese(LINES[1])))
    output.write_bytes(as_bytes(document.render({line.id: Translation(EDIT)}, CHINESE)))

    outcome = diglot("export", source, "--take-edits", "--force", "-o", output)
    assert outcome.code == 0, outcome

    pack, folder = tmp_path / "ferry.diglot", tmp_path / "unpacked"
    assert diglot("pack", source, pack).code == 0
    monkeypatch.setenv("DIGLOT_HOME", str(tmp_path / "elsewhere"))
    assert diglot("unpack", pack, "-o", folder).code == 0

    [arrived] = folder.glob("ferry.*")
    assert diglot("export", arrived, "--force", "-o", folder / output.name).code == 0
    assert says(folder / output.name, EDIT)
    assert says(folder / output.name, to_chinese(LINES[2]))


def test_it_is_written_as_all_that_it_says_it_can_be(source, output, diglot, tmp_path):
    own = format_of(output)
    for format in (*EXPORTS, *map(BY_NAME.get, own.converts_to)):
        if format.is_media:  # It needs a video beside the source.
            continue
        path = tmp_path / f"as-{format.name}{format.suffixes[0]}"
        outcome = diglot("export", source, "--format", format.name, "-o", path)
        assert outcome.code == 0, outcome
        if format.name == "report":  # It lists changes, and there are none.
            assert source.name in path.read_text("utf-8")
        elif format_of(path).document:
            assert says(path, to_chinese(LINES[0]))
        else:
            assert to_chinese("ferry") in path.read_text("utf-8")


@pytest.mark.parametrize(
    ("name", "wanted"),
    [("a.srt", "out.json"), ("a.md", "out.docx"), ("a.md", "out.html"), ("a.txt", "out.srt")],
)
def test_an_output_that_would_belie_its_name_is_refused_before_paying(
    tmp_path, run, server, name, wanted
):
    (path := tmp_path / name).write_bytes(SAMPLES[format_of(path).name](path))
    outcome = run(path, "-o", tmp_path / wanted)
    assert outcome.code == 2
    assert f"cannot end in {(tmp_path / wanted).suffix}" in outcome.err
    assert not server.requests


@pytest.mark.parametrize(
    ("name", "said"),
    [("a.odt", "OpenDocument"), ("a.RTF", "Rich Text"), ("a.png", "OCR"), ("a.xyz", "reads .srt")],
)
def test_a_kind_of_file_that_is_not_read_is_named(tmp_path, run, name, said):
    (path := tmp_path / name).write_bytes(bytes(range(256)))
    outcome = run(path)
    assert outcome.code == 1
    assert said in outcome.err


def test_a_job_keeps_its_profile_and_run_names_it(tmp_path, run):
    (path := tmp_path / "ferry.md").write_text(text := "\n\n".join(LINES))
    assert "Profile: document" in run(path).out
    path.write_text(f"---\nsource: https://example.com/ferry\n---\n{text}")
    assert "Profile: document" in run(path).out
    assert "Profile: article" in run(path, "--profile", "article").out


def test_an_extracted_track_is_what_its_name_says(tmp_path, diglot):
    SAMPLES["video"](video := tmp_path / "ferry.mkv")
    assert diglot("tracks", video, "--extract", 1, "-o", tmp_path / "out.vtt").code == 2
    assert diglot("tracks", video, "--extract", 1, "-o", tmp_path / "out.srt").code == 0
    assert [path.name for path in tmp_path.glob("out.*")] == ["out.srt"]
