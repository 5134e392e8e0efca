"""Any TTML gives a document or a clear refusal, and whatever is done to it can be written."""

from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from diglot.core.base.errors import DiglotError
from diglot.core.domain.document import Translation
from diglot.core.formats import format_of
from diglot.core.formats.base import Layout
from diglot.core.text.languages import resolve_language
from support.fuzzing import damaged, elements, soup

ROOTS = [
    "",
    'p:frameRate="25"',
    'p:frameRate="30" p:frameRateMultiplier="1000 1001" p:timeBase="smpte" p:dropMode="dropNTSC"',
    'p:tickRate="7" s:extent="0px 0px" p:cellResolution="0 0"',
    'p:frameRate="0" p:timeBase="smpte" p:markerMode="discontinuous"',
]
ATTRIBUTES = [
    *('begin="1s"', "begin='00:00:02:12'", 'begin="40f"', 'begin="-3s"', 'end="9.5s"', 'dur="2s"'),
    *('end="00:00:30:01"', 'end="90t"', 'dur="0s"', 'timeContainer="seq"', 'xml:lang="en"'),
    *('region="up"', 'region="gone"', 'style="a b"', 'm:agent="x"', 'xml:space="preserve"'),
    *('s:color="a&gt;&quot;"', 's:fontStyle="italic"', 's:ruby="text"', 's:origin="1px 2c"'),
    *('xmlns:tts="urn:other"', 's:direction="rtl"', 'id="top"'),
]
HEADS = [
    "",
    "<head/>",
    '<head><styling><style id="a" style="b"/><style id="b" style="a" s:color="red"/></styling>'
    '<layout><region xml:id="up" s:origin="0% 0%" s:writingMode="tb" end="8s"/></layout></head>',
]
PIECES = ["We sail ", "海", "<br/>", "&lt;i>", "&amp;", "<!-- <p> -->", "<![CDATA[<]]>", "\n", "7"]
WORDS = st.lists(st.sampled_from([*PIECES, "<set/>", "<?a <b>?>"]), max_size=4).map("".join)
SPANS = elements(["span"], ATTRIBUTES, WORDS | elements(["span"], ATTRIBUTES, WORDS))
PARAGRAPHS = elements(["p"], ATTRIBUTES, WORDS | SPANS | st.builds(str.__add__, WORDS, SPANS))
FILES = st.builds(
    '<tt xmlns="{0}" xmlns:p="{0}#parameter" xmlns:s="{0}#styling" xmlns:m="{0}#metadata" {1}>{2}'
    "<body>{3}</body></tt>".format,
    st.just("http://www.w3.org/ns/ttml"),
    st.sampled_from(ROOTS),
    st.sampled_from(HEADS),
    elements(["div"], ATTRIBUTES, PARAGRAPHS),
)
ANSWERS = soup("<i>", "</i>", "<span>", '<span x:y="1" a="&" a="2">', "</span>", "&", "<", most=8)


@given(damaged(FILES))
def test_a_file_is_read_or_refused(data):
    with suppress(DiglotError):
        assert all(each.start >= 0 for each in format_of(".ttml").read(data).segments)


@given(
    FILES,
    st.data(),
    st.sampled_from(["zh-CN", "ar"]),
    st.booleans(),
    st.sampled_from(["", "", "", "srt", "vtt", "ass", "ttml"]),
)
def test_whatever_is_done_to_its_cues_reads_back(text, data, tag, bilingual, format):
    document = format_of(".ttml").read(text)
    answer = Translation(data.draw(ANSWERS) + "船")
    changes = [{}, {}, {"top": True}, {"note": "注"}, {"drop": "sound"}]
    translations = {
        each.id: replace(answer, **data.draw(st.sampled_from(changes)))
        for each in document.segments
    }
    moved = document.segments[: data.draw(st.integers(0, 2))]
    retimed = {each.id: replace(each, start=each.start + 7, end=each.start + 900) for each in moved}
    layout = Layout(resolve_language(tag), bilingual, format, retimed=retimed, italics=bilingual)

    output = document.render(translations, layout)
    assert document.verify(output, translations, layout) == []
    assert output.count("船") >= sum(not each.drop for each in translations.values())
