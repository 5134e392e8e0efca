"""Subtitles that went out in any format, and come back edited."""

import re

import pytest

from diglot.core.formats import format_of
from support.format_samples import LINES, SAMPLES
from support.server import to_chinese

BOLD = {
    "srt": "<b>{}</b>",
    "vtt": "<b>{}</b>",
    "ass": r"{{\b1}}{}{{\b0}}",
    "ttml": '<span xmlns:s="http://www.w3.org/ns/ttml#styling" s:fontWeight="bold">{}</span>',
}
ROUTES = [("srt", "ass"), ("srt", "ttml"), ("ass", "vtt"), ("ttml", "srt"), ("ttml", "ttml")]


@pytest.fixture
def source(request, tmp_path):
    path = tmp_path / f"ferry.{request.param}"
    path.write_bytes(SAMPLES[request.param](path))
    return path


def segments_in(path):
    return format_of(path).read(path.read_bytes()).segments


@pytest.mark.parametrize("bilingual", ["--bilingual", "--no-bilingual"])
@pytest.mark.parametrize(("source", "format"), ROUTES, indirect=["source"])
def test_an_edit_comes_back_with_the_jobs_own_tags(source, format, bilingual, run, diglot):
    assert run(source, "--format", format, bilingual).code == 0
    output, word = source.with_suffix(f".zh-CN.{format}"), to_chinese("captain")
    output.write_text(output.read_text("utf-8").replace(word, BOLD[format].format("船长")), "utf-8")

    outcome = diglot("export", source, "--format", format, bilingual, "--take-edits")
    assert outcome.code == 0, outcome

    assert (
        diglot("export", source, "--no-bilingual", "-o", srt := source.with_name("a.srt")).code == 0
    )
    assert "<b>船长</b>" in segments_in(srt)[1].text
    assert LINES[1] not in segments_in(srt)[1].text


@pytest.mark.parametrize("source", ["srt", "ttml"], indirect=True)
def test_a_cue_that_is_deleted_or_moved_in_ttml_stays_so(source, run, diglot):
    output = source.with_name("out.ttml")
    assert run(source, "-o", output).code == 0
    text = re.sub("<p .*?</p>", "", output.read_text("utf-8"), count=1)
    output.write_text(re.sub('begin="(9s|00:00:09.000)"', 'begin="9.5s"', text), "utf-8")
    outcome = diglot("export", source, "-o", output, "--take-edits")
    assert outcome.code == 0, outcome
    assert [each.start for each in segments_in(output)] == [5000, 9500]


@pytest.mark.parametrize("source", ["srt"], indirect=True)
@pytest.mark.parametrize("name", ["out.itt", "out.ssa"])
def test_a_dialect_is_not_promised(source, name, run, server):
    assert run(source, "-o", source.with_name(name)).code == 2
    assert not server.requests


@pytest.mark.parametrize("format", ["vtt", "ass", "ttml"])
def test_a_translation_in_another_format_is_checked_in_the_sources_tags(
    format, run, diglot, tmp_path
):
    source = tmp_path / "sign.srt"
    cue = 'The <font color="#ffff00">north</font> pier is <font face="Serif">closed</font>.'
    source.write_text(f"1\n00:00:01,000 --> 00:00:05,000\n{cue}\n", "utf-8")
    assert run(source, "--format", format).code == 0

    outcome = diglot("check", source, source.with_suffix(f".zh-CN.{format}"), "--strict")
    assert outcome.code == 0, outcome
