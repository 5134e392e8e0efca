"""Any subtitle format written as any other."""

from itertools import permutations
from xml.etree import ElementTree

import pysubs2
import pytest
from ttconv.imsc import reader

from diglot.core.domain.document import Translation
from diglot.core.formats import read_document
from diglot.core.formats.base import Layout
from diglot.core.text.languages import resolve_language
from support.format_contract import CHINESE, HOSTILE, shouted

SOURCES = {
    "srt": "1\n00:00:01,000 --> 00:00:03,000\nWe <i>sail</i> & <b>row</b>\nat dawn.\n\n"
    '2\n00:00:02,000 --> 00:00:06,000\n{\\an8}<font color="#ff8800">Harbour</font>\n',
    "vtt": "WEBVTT\n\nSTYLE\n::cue(.warm) { background-color: red; color: #f80 }\n\nNOTE secret\n\n"
    "00:01.000 --> 00:03.000\n<v Teo>We <i>sail</i> &amp; <b>row</b>\nat dawn.\n\n"
    "00:02.000 --> 00:06.000 line:0\n<c.warm>Harbour</c>\n",
    "ass": "[V4+ Styles]\nFormat: Name, PrimaryColour, Alignment\nStyle: Default,&H00FFFFFF,2\n"
    "Style: Sign,&H000088FF,8\n[Events]\n"
    "Dialogue: 0,0:00:01.00,0:00:03.00,Default,Teo,0,0,0,,"
    "We {\\i1}sail{\\i0} & {\\b1}row{\\r}\\Nat dawn.\n"
    "Dialogue: 0,0:00:02.00,0:00:06.00,Sign,,0,0,0,,{\\c&H000000&\\bord5}Harbour\n"
    "Dialogue: 1,0:00:02.00,0:00:06.00,Sign,,0,0,0,,{\\bord0}Harbour\n"
    "Dialogue: 0,0:00:02.00,0:00:06.00,Sign,,0,0,0,,{\\p1}m 0 0 l 9 9{\\p0}\n",
    "ttml": """<tt xmlns="http://www.w3.org/ns/ttml" xmlns:s="http://www.w3.org/ns/ttml#styling"
 xmlns:m="http://www.w3.org/ns/ttml#metadata"><head><metadata><m:agent xml:id="t">
 <m:name>Teo</m:name></m:agent></metadata><layout><region xml:id="up" s:origin="0% 5%"
 s:color="rgba(255,136,0,255)"/></layout></head><body><div><p begin="1s" end="3s" m:agent="t">We
 <span s:fontStyle="italic">sail</span> &amp; <span s:fontWeight="bold">row</span><br/>at dawn.</p>
 <p begin="2s" end="6s" region="up">Harbour</p></div></body></tt>""",
}
WANTED = (
    "1\n00:00:01,000 --> 00:00:03,000\nWE <i>SAIL</i> & <b>ROW</b>\nAT DAWN.\n\n"
    '2\n00:00:02,000 --> 00:00:06,000\n{\\an8}<font color="#ff8800">HARBOUR</font>\n'
)
OTHERS = ("vtt", "ass", "ttml")


def converted(kind, format, translations=None, language=CHINESE, **choices):
    document = read_document(SOURCES[kind], f".{kind}")
    translations = translations or shouted(document)
    layout = Layout(language, format=format, **choices)
    output = document.render(translations, layout)
    assert document.verify(output, translations, layout) == []
    return output


@pytest.mark.parametrize(("kind", "format"), list(permutations(SOURCES, 2)))
def test_times_looks_places_and_speakers_are_kept(kind, format):
    output = read_document(converted(kind, format), f".{format}")
    assert output.render({}, Layout(CHINESE, format="srt")) == WANTED
    assert output.segments[0].speaker == ("" if "srt" in (kind, format) else "Teo")


@pytest.mark.parametrize("format", OTHERS)
@pytest.mark.parametrize("hostile", [*HOSTILE, "one --> two", "one </p> & \x01", r"one\Ntwo"])
def test_no_text_breaks_out_of_its_cue(format, hostile):
    output = converted("srt", format, {1: Translation(hostile)})
    first, second = read_document(output, f".{format}").segments
    assert "one" in first.text
    assert "Harbour" in second.text


def test_new_ttml_is_imsc_that_a_strict_reader_takes(caplog):
    root = ElementTree.fromstring(converted("vtt", "ttml", bilingual=True))
    assert reader.to_model(ElementTree.ElementTree(root)).get_lang() == "zh-CN"
    assert not caplog.records
    assert root.get("{http://www.w3.org/ns/ttml#parameter}profile").endswith("imsc1/text")


def test_new_ass_has_a_style_for_its_script_and_a_smaller_source():
    script = pysubs2.SSAFile.from_string(converted("srt", "ass", bilingual=True))
    assert "CJK SC" in script.styles["Default"].fontname
    assert script.styles["Source"].fontsize < script.styles["Default"].fontsize
    assert r"AT DAWN.\N{\rSource}We {\i1}sail" in script[0].text
    assert "Style: Default,A; B," in converted("srt", "ass", font="A,\nB")


@pytest.mark.parametrize("format", OTHERS)
def test_right_to_left_lines_keep_their_marks(format):
    arabic = {1: Translation("نبحر <i>فجرا</i>.")}
    output = converted("srt", format, arabic, resolve_language("ar"))
    assert output.count("\u202b") == output.count("\u202c") == 1
    assert (r"{\fe-1}" in output) is (format == "ass")


@pytest.mark.parametrize("format", OTHERS)
def test_a_programme_that_starts_at_ten_hours_keeps_its_times(format):
    document = read_document(SOURCES["srt"].replace("00:00:0", "10:00:0"), ".srt")
    output = document.render({}, Layout(resolve_language("de"), format=format))

    assert read_document(output, f".{format}").segments[0].start == 36_001_000


@pytest.mark.parametrize("format", OTHERS)
@pytest.mark.parametrize(
    ("tags", "places"),
    [
        (["an1", "an9", "an2"], ["left", "top right", ""]),
        (["an1", "an7"], ["", "top"]),
        (["an1\\pos(9,280)", "an3"], ["", "right"]),
        (["an5"], ["middle"]),
    ],
)
def test_cues_keep_the_places_that_set_them_apart(tags, places, format):
    cues = (
        f"{n}\n00:00:01,000 --> 00:00:03,000\n{{\\{tag}}}Hi {n}\n" for n, tag in enumerate(tags)
    )
    output = read_document("\n".join(cues), ".srt").render({}, Layout(CHINESE, format=format))

    wanted = [""] if (format, places) == ("ttml", ["middle"]) else places
    assert [each.place for each in read_document(output, f".{format}").segments] == wanted
