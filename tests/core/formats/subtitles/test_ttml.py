"""TTML as a source. ttconv, which follows the standard strictly, judges what is written."""

import logging
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace
from ttconv import model
from ttconv.imsc import reader
from ttconv.isd import ISD

from diglot.core.base.errors import DiglotError
from diglot.core.domain.document import Translation
from diglot.core.formats import read_document
from diglot.core.formats.base import Layout
from diglot.core.text.languages import resolve_language
from support.format_contract import LAYOUT, FormatContract, shouted

REGIONS = """<head>
  <metadata><ttm:agent xml:id="a1" type="character"><ttm:name type="alias">Teo</ttm:name>
  </ttm:agent></metadata>
  <styling>
   <style xml:id="slanted" tts:fontStyle="italic"/>
   <style xml:id="gold" tts:color="#ffcc00"/>
   <style xml:id="both" style="slanted gold"/>
  </styling>
  <layout>
   <region xml:id="low" tts:origin="10% 70%" tts:extent="80% 20%" tts:displayAlign="after"/>
   <region xml:id="high" tts:origin="10% 10%" tts:extent="80% 20%"/>
  </layout>
 </head>"""
NTSC = 'ttp:frameRate="30" ttp:frameRateMultiplier="1000 1001"'


def ttml(body, root="", head="", language="zh-CN"):
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<tt xmlns="http://www.w3.org/ns/ttml" xmlns:tts="http://www.w3.org/ns/ttml#styling"
    xmlns:ttp="http://www.w3.org/ns/ttml#parameter" xmlns:ttm="http://www.w3.org/ns/ttml#metadata"
    xml:lang="{language}" {root}>
 {head}
 <body>{body}</body>
</tt>
"""


def read(text):
    return read_document(text, ".ttml")


def cues(text):
    return [(each.start, each.end, each.text) for each in read(text).segments]


def written(text, translations, layout=LAYOUT):
    document = read(text)
    output = document.render(translations, layout)
    assert document.verify(output, translations, layout) == []
    return output


def on_screen(text, seconds):
    """Returns what a strict player shows, by region."""
    document = reader.to_model(ElementTree.ElementTree(ElementTree.fromstring(text)))
    shown = {
        region.get_id(): "".join(
            each.get_text() for each in region.dfs_iterator() if isinstance(each, model.Text)
        )
        for region in ISD.from_model(document, seconds).iter_regions()
    }
    return {region: words for region, words in shown.items() if words}


@pytest.fixture(autouse=True)
def _no_complaint_from_ttconv(caplog):
    yield
    assert not [each for each in caplog.get_records("call") if each.levelno >= logging.WARNING]


class TestContract(FormatContract):
    suffix = ".ttml"
    sample = ttml(
        """<div region="low"> <!-- <p>not a cue</p> -->
  <p xml:id="one" begin='1s' dur="2s"
     ttm:agent="a1">We sail<br />at <span style="slanted">dawn</span>.</p>
  <p xml:id="two" begin="00:00:04.000" end="00:00:06.000">
    <span style="gold">Salt &amp; rope,</span><br/>
    <span style="gold"><![CDATA[and tar.]]></span>
  </p>
  <p begin="7s" end="8s"/><p begin="9s" end="12s">Nobody knows.</p><p begin="13s" end="15s">Go.</p>
 </div>""",
        head=REGIONS,
    )

    def test_a_translator_sees_words_and_speakers(self, document):
        first, second, *_rest = document.segments
        assert (first.text, first.speaker) == ("We sail\nat <i>dawn</i>.", "Teo")
        assert second.text == "Salt & rope,\nand tar."

    def test_the_files_own_styles_come_back(self, document):
        output = document.render(shouted(document), LAYOUT)
        assert 'WE SAIL<br/>AT <span style="slanted">DAWN</span>.</p>' in output
        assert '<span style="gold">SALT &amp; ROPE,<br/>AND TAR.</span></p>' in output


@pytest.mark.parametrize(
    ("root", "time", "wanted"),
    [
        ("", "1.5s", 1500),
        ("", "0.5m", 30_000),
        ("", "0.25h", 900_000),
        ("", "250ms", 250),
        ("", "45f", 1500),
        ("", "00:01:02.5", 62_500),
        ("", "01:02.5", 62_500),
        ("", "00:00:01,250", 1250),
        ("", "00:00:01:250", 1250),
        ('ttp:tickRate="10000000"', "15000000t", 1500),
        ('ttp:frameRate="25"', "50t", 2000),
        ('ttp:frameRate="25" ttp:subFrameRate="2"', "00:00:01:05.1", 1220),
        (NTSC, "00:10:00:15", 600_501),
        (f'{NTSC} ttp:timeBase="smpte"', "00:10:00:00", 600_600),
        (f'{NTSC} ttp:timeBase="smpte" ttp:dropMode="dropNTSC"', "00:10:00:00", 599_999),
        (f'{NTSC} ttp:timeBase="smpte" ttp:dropMode="dropNTSC"', "00:01:00;02", 60_060),
    ],
)
def test_every_kind_of_time_is_read(root, time, wanted):
    assert cues(ttml(f'<div><p begin="{time}" end="2h">Go.</p></div>', root))[0][0] == wanted


@pytest.mark.parametrize(
    ("root", "end", "start", "spelled"),
    [
        ('ttp:tickRate="10000000"', "900000000t", 1500, "15000000t"),
        ('ttp:frameRate="25"', "00:02:00:00", 1530, "00:00:01:13"),
        ('ttp:frameRate="25"', "3000f", 1990, "50f"),
        ("", "90s", 1500, "1.5s"),
        (
            f'{NTSC} ttp:timeBase="smpte" ttp:dropMode="dropNTSC"',
            "00:02:00:02",
            60_060,
            "00:01:00:02",
        ),
    ],
)
def test_a_new_time_is_spelled_as_the_file_spells_them(root, end, start, spelled):
    text = ttml(f'<div><p begin="0s" end="{end}">Go.</p></div>', root)
    moved = {1: replace(read(text).segments[0], start=start)}
    output = written(text, {1: Translation("走")}, replace(LAYOUT, retimed=moved))
    assert f'<p begin="{spelled}" end="{end}">走</p>' in output


NESTED = ttml(
    """<div begin="10s" end="30s" timeContainer="seq">
  <p xml:id="a" begin="1s" dur="2s">First.</p><p xml:id="b" dur="3s">Second.</p>
  <div><p xml:id="c" begin="2s" end="60s">Third.</p></div></div>"""
)


def test_times_count_from_their_containers():
    assert [cue[:2] for cue in cues(NESTED)] == [(11000, 13000), (13000, 16000), (18000, 30000)]
    offset = ttml(
        '<div begin="-01:00:00:00"><p begin="01:00:02:00" end="01:00:03:00">Go.</p></div>'
    )
    assert cues(offset) == [(2000, 3000, "Go.")]


def test_a_cue_dropped_from_a_sequence_moves_no_other():
    output = written(NESTED, {1: Translation(drop="sound")})
    assert cues(output) == cues(NESTED)[1:]
    assert list(on_screen(output, 14).values()) == ["Second."]


def test_cues_are_moved_joined_and_split_out_of_their_containers():
    first, second, third = read(NESTED).segments
    retimed = {
        1: replace(first, start=5000, joins_next=True),
        2: replace(second, joins_previous=True),
        3: replace(third, splits=(24000,), end=35000),
    }
    translations = {1: Translation("一"), 2: Translation("二"), 3: Translation("三\n\n四")}
    output = written(NESTED, translations, replace(LAYOUT, retimed=retimed))
    assert cues(output) == [(5000, 16000, "一\n二"), (18000, 24000, "三"), (24000, 35000, "四")]
    assert list(on_screen(output, 34).values()) == ["四"]
    assert 'xml:id="c-2"' in output


def test_spans_that_take_turns_are_cues_and_timed_words_are_one():
    text = ttml(
        """<div><p begin="10s" end="20s"><span end="4s">We sail.</span><br/>
  <span begin="5s" dur="3s">You stay.</span></p>
  <p end="40s"><span begin="30s">One </span><span begin="30.3s">by </span>
  <span begin="30.6s">one.</span></p></div>"""
    )
    times = [(10000, 14000), (15000, 18000), (30000, 40000)]
    assert cues(text) == [
        (*times[0], "We sail."),
        (*times[1], "You stay."),
        (*times[2], "One by one."),
    ]
    output = written(text, shouted(read(text)))
    assert [cue[:2] for cue in cues(output)] == times
    assert '<p begin="10s" end="20s">' in output
    assert list(on_screen(output, 16).values()) == ["YOU STAY."]


def test_a_cue_with_no_end_lasts_until_the_next_with_a_note():
    text = ttml('<div><p begin="1s">One.</p><p begin="4s">Two.</p><p begin="9s">Six.</p></div>')
    assert [cue[:2] for cue in cues(text)] == [(1000, 4000), (4000, 9000), (9000, 14000)]
    assert len(read(text).remarks) == 1
    assert cues(written(text, {2: Translation(drop="sound")})) == cues(text)[::2]


@pytest.mark.parametrize(
    ("head", "region"),
    [
        (REGIONS, ' region="low"'),
        (REGIONS.replace("10% 10%", "10% 60%"), ' region="low"'),
        ("", ""),
        ("<head/>", ""),
        ("<head><layout/></head>", ""),
    ],
)
def test_lyrics_and_notes_go_to_the_top_and_the_rest_stays_in_sight(head, region):
    body = f'<div{region}><p begin="1s" end="3s">La la.</p><p begin="5s" end="9s">Go.</p></div>'
    translations = {1: Translation("啦", top=True), 2: Translation("走", note="注")}
    output = written(ttml(body, head=head), translations)
    assert read(output).at_top() == {1, 3}
    assert list(on_screen(output, 2).values()) == ["啦"]
    assert sorted(on_screen(output, 6).values()) == ["注", "走"]


def test_cues_in_other_regions_have_other_places():
    head = REGIONS.replace("</layout>", '<region xml:id="side" tts:origin="0% 80%"/></layout>')
    regions = ("low", "high", "side", "low")
    body = "".join(f'<p region="{each}" begin="1s" end="3s">Go.</p>' for each in regions)
    places = [each.place for each in read(ttml(f"<div>{body}</div>", head=head)).segments]
    assert places == ["", "top", "side", ""]


def test_a_region_may_give_its_cues_their_times():
    head = REGIONS.replace('xml:id="low"', 'xml:id="low" begin="20s" end="30s"')
    text = ttml('<div region="low"><p>One.</p><p begin="25s" end="40s">Two.</p></div>', head=head)
    assert cues(text) == [(20000, 30000, "One."), (25000, 30000, "Two.")]
    output = written(text, {1: Translation("一", top=True)})
    assert on_screen(output, 10) == {}
    assert on_screen(output, 26) == {"high": "一", "low": "Two."}


def test_ruby_and_columns_are_for_the_source_alone():
    head = """<head><styling><style xml:id="rt" tts:ruby="text"/></styling><layout>
  <region xml:id="side" tts:writingMode="tbrl" tts:origin="85% 10%" tts:extent="10% 80%"/>
  </layout></head>"""
    body = """<div xml:lang="ja"><p region="side" begin="1s" end="3s"><span
  tts:ruby="container"><span
  tts:ruby="base">港</span><span style="rt">みなと</span></span>へ</p></div>"""
    text = ttml(body, head=head, language="ja")
    assert cues(text)[0][2] == "港へ"
    output = written(text, {1: Translation("To port")}, Layout(resolve_language("en")))
    assert on_screen(output, 2) == {"side": "To port"}
    assert "tbrl" not in output
    assert '"ja"' not in output


def test_a_cue_takes_its_languages_direction():
    text = ttml('<div><p begin="1s" end="3s">Go.</p></div>')
    arabic = written(text, {1: Translation("اذهب.")}, Layout(resolve_language("ar")))
    assert 'tts:direction="rtl">\u202bاذهب.\u202c</p>' in arabic
    assert cues(arabic)[0][2] == "اذهب."
    assert 'tts:direction="ltr">走</p>' in written(arabic, {1: Translation("走")})


@pytest.mark.parametrize(
    "cue", ['style="slanted">Go.', '><span style="both">Go.</span>', 'tts:fontStyle="italic">Go.']
)
def test_a_house_with_no_italics_gets_none_from_a_style(cue):
    text = ttml(f'<div><p begin="1s" end="3s" {cue}</p></div>', head=REGIONS)
    for italics in (True, False):
        output = written(text, {1: Translation("走")}, replace(LAYOUT, italics=italics))
        assert ("<i>" in read(output).render({}, replace(LAYOUT, format="srt"))) is italics


def test_old_namespaces_and_other_prefixes_are_kept():
    text = """<?xml version="1.0" encoding="windows-1252"?>
<t:tt xmlns:t="http://www.w3.org/2006/10/ttaf1"><t:body><t:div><t:p begin="1" end="3"
 xml:space="preserve">We sail
at dawn.</t:p></t:div></t:body></t:tt>"""
    assert cues(text) == [(1000, 3000, "We sail\nat dawn.")]
    output = written(text, {1: Translation("<i>天亮</i>\n就走")})
    assert '<t:span tts:fontStyle="italic">天亮</t:span><t:br/>就走' in output
    assert 'xmlns:tts="http://www.w3.org/2006/10/ttaf1#styling"' in output
    assert 'encoding="UTF-8"' in output


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (ttml('<div>\n<p begin="soon" end="3s">Go.</p></div>'), "line 7: cannot read the time"),
        (ttml("<div><p>Go.</div>"), "not well-formed"),
        (ttml('<div xmlns:s="urn:s" s:backgroundImage="1.png"/>'), "pictures of text"),
        ("<html><body><p>Go.</p></body></html>", "no cues found"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(text, said):
    with pytest.raises(DiglotError, match=said):
        read(text)
