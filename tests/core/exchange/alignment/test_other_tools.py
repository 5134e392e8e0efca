"""XLIFF and TMX as other tools write them."""

from io import BytesIO

import pytest

from diglot.core.base.errors import DiglotError
from diglot.core.domain.comments import Note
from diglot.core.domain.document import Segment
from diglot.core.exchange.alignment.by_source import align_by_source
from diglot.core.exchange.incoming import Leftover
from diglot.core.formats.exports import TmxPair, read_entries, tmx_lines
from diglot.core.formats.exports.tmx_reading import read_tmx
from diglot.core.formats.xliff.states import TargetState
from diglot.core.text.languages import resolve_language

ENGLISH, CHINESE = resolve_language("en"), resolve_language("zh-CN")


def file(units, source="en-US", target="zh-CN"):
    return f'<file source-language="{source}" target-language="{target}">{units}</file>'


def unit(source, target, more="", state=""):
    return (
        f'<trans-unit id="1"><source>{source}</source>'
        f'<target state="{state}">{target}</target>{more}</trans-unit>'
    )


def entries(body, markup=()):
    body = body if "<file" in body else file(body)
    text = f'<xliff xmlns:sdl="urn:sdl" xmlns:mq="urn:mq">{body}</xliff>'
    return read_entries(text.encode(), ENGLISH, CHINESE, markup)


def texts(found):
    return [(entry.source, entry.target.text) for entry in found]


def memory(*units):
    variant = '<tuv xml:lang="{}"><seg>{}</seg></tuv>'.format
    body = "".join(f"<tu>{''.join(map(variant, each, each.values()))}</tu>" for each in units)
    return f"<tmx><header/><body>{body}</body></tmx>"


@pytest.mark.parametrize(
    ("target", "text"),
    [
        ('<mrk mtype="x-sdl-deleted">跑</mrk><mrk mtype="x-sdl-added">走</mrk>吧', "走吧"),
        ('<mrk mtype="x-mq-tc" mq:tctype="del">跑</mrk>走<!-- 跑 -->吧', "走吧"),
        ('<bpt id="1">{\\b </bpt>走<ept id="1">}</ept><ph>&lt;a <sub>x</sub></ph>吧', "走吧"),
        ('<g id="1">走</g><x id="2" ctype="lb"/>吧<ph>&lt;br/&gt;</ph>好', "走\n吧\n好"),
        ('<mrk mtype="protected">Go</mrk><cp hex="5427"/>', "Go吧"),
        ("\n    走\n    吧\n  ", "走吧"),
    ],
)
def test_only_the_words_are_read(target, text):
    assert texts(entries(unit("Go.", target))) == [("Go.", text)]


def test_codes_stay_where_they_are_the_sources_own_markup():
    bold = unit("<bpt>**</bpt>Go<ept>**</ept>", "<bpt>**</bpt>走<ept>**</ept><ph>{f1}</ph>")
    assert texts(entries(bold, markup={"**"})) == [("**Go**", "**走**")]
    assert texts(entries(bold)) == [("Go", "走")]


@pytest.mark.parametrize(
    "body",
    [
        "<unit><segment><source>Go.</source><target>走。</target></segment>"
        "<ignorable><source> </source></ignorable><segment><source>Now!</source></segment></unit>",
        *(
            unit(
                "Go. Now!",
                f'<mrk mtype="seg" mid="1">走。</mrk> <mrk mtype="seg" mid="2">{second}</mrk>',
                '<seg-source><mrk mtype="seg" mid="1">Go.</mrk> <mrk mtype="seg" mid="2">Now!</mrk>'
                "</seg-source>",
            )
            for second in ("", "Now!")
        ),
    ],
)
def test_half_a_unit_is_not_taken_for_the_whole(body):
    found = align_by_source([Segment(1, "Go. Now!")], entries(body))
    assert (found.pairs, found.unmatched) == ([], [Leftover(1, "走。")])


def test_xliff_2_keeps_its_codes_apart_from_the_text():
    body = """<unit><originalData><data id="d">`a`</data></originalData><segment>
      <source>Type <ph dataRef="d"/></source><target>输入<ph dataRef="d"/></target>
      </segment></unit>"""
    assert texts(entries(body, markup={"`a`"})) == [("Type `a`", "输入`a`")]


def test_targets_stand_in_their_own_order():
    body = """<unit><segment><source>Go.</source><target order="3">走。</target></segment>
      <ignorable><source> </source></ignorable>
      <segment><source>Now!</source><target order="1">快！</target></segment></unit>"""
    assert texts(entries(body)) == [("Go. Now!", "快！走。")]


def test_what_needs_translation_is_shown_and_not_taken():
    found = entries(
        unit("Go.", "跑。", state="needs-translation") + unit("Stop.", "停", state="new")
    )
    aligned = align_by_source([Segment(1, "Go."), Segment(2, "Stop.")], found)
    assert [(pair.segment, bool(pair.doubt)) for pair in aligned.pairs] == [(2, True)]
    assert aligned.unmatched == [Leftover(1, "跑。")]


def test_each_file_has_its_own_languages():
    files = [
        ("en", "de", "Geh."),
        ("en", "zh-Hant", "走啦"),
        ("fr", "zh", "去"),
        ("en", "zh", "走"),
    ]
    body = "".join(file(unit("Go.", text), *tags) for *tags, text in files)
    assert texts(entries(body)) == [("Go.", "走")]
    with pytest.raises(DiglotError, match="has zh-TW, but no zh-CN"):
        entries(file(unit("Go.", "走啦"), target="zh-TW"))


def test_notes_and_states_are_read():
    comments = '<cmt-def id="c"><Comments><Comment user="Wen">No.</Comment></Comments></cmt-def>'
    more = """<seg-source><mrk mtype="seg" mid="1">Go.</mrk></seg-source><note from="Ida">So?</note>
      <alt-trans><target>跑</target><note>A match.</note></alt-trans>
      <sdl:seg-defs><sdl:seg id="1" conf="ApprovedSignOff"/></sdl:seg-defs>"""
    target = '<mrk mtype="seg" mid="1"><mrk mtype="x-sdl-comment" sdl:cid="c">走</mrk></mrk>'
    [entry] = entries(comments + file(unit("Go.", target, more)))
    assert (entry.target.text, entry.state) == ("走", TargetState.FINAL)
    assert entry.notes == (Note("Ida", "So?"), Note("Wen", "No."))


def test_a_memory_gives_the_script_and_the_pair_that_were_asked_for():
    text = memory(
        {"en": "Hair", "zh-Hant": "頭髮", "zh-Hans": "头发"},
        {"en": "Horse", "zh-TW": "馬"},
        {"de": "Pferd", "zh": "马"},
        {"ENG": "<ut>{\\i </ut><hi>Cart</hi>", "zh_CN": "车"},
    )
    found = read_tmx(BytesIO(text.encode()), ENGLISH, CHINESE)
    assert texts(found) == [("Hair", "头发"), ("Cart", "车")]


@pytest.mark.parametrize(
    ("declared", "encoding"),
    [("GB2312", "gbk"), ("Big5", "big5"), ("UTF-16", "utf-16"), ("utf-16", "utf-8")],
)
def test_the_declared_encoding_holds(declared, encoding):
    text = f'<?xml version="1.0" encoding="{declared}"?>' + memory({"en": "Go", "zh": "走"})
    assert texts(read_entries(text.encode(encoding), ENGLISH, CHINESE)) == [("Go", "走")]


def test_a_memory_is_read_as_it_is_needed():
    pairs = [(f"Go {number} < 1", f"走 {number}") for number in range(5000)]
    file = BytesIO("".join(tmx_lines((TmxPair("en", "zh-CN", *p) for p in pairs), ["en"])).encode())
    found = read_tmx(file, ENGLISH, CHINESE)
    first = next(found)
    assert file.tell() < len(file.getvalue()) / 2
    assert texts([first, *found]) == pairs
