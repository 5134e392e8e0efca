import pytest

from diglot.core.base.errors import DiglotError, MalformedError
from diglot.core.domain.document import Translation
from diglot.core.formats import read_document
from diglot.core.formats.base import Layout
from diglot.core.formats.subtitles.notes import TopOfScreen
from diglot.core.formats.subtitles.srt_file import read_srt
from diglot.core.text.markup import mask
from support.format_contract import CHINESE, LAYOUT, FormatContract

AS_SRT = Layout(CHINESE, format="srt")
SCRIPT = """\
[Script Info]
ScriptType: v4.00+

[V4+ Styles]
Format: Name, Italic, Alignment
Style: Default,0,2
Style: Sign,0,8

[Events]
Format: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text
"""


def event(second, text, style="Default"):
    return f"Dialogue: 0,0:00:0{second}.00,0:00:0{second}.90,{style},,0,0,0,,{text}\n"


class TestSrt(FormatContract):
    suffix = ".srt"
    sample = """\
1
00:00:01,000 --> 00:00:02,000 X1:10 X2:20 Y1:30 Y2:40
Where is <i>Mara</i>?
Tell me.

2
00:00:03,000 --> 00:00:04,000
{\\an8}<font color="#ff0000">Pier nine</font>

3
00:00:05,000 --> 00:00:06,000
♪ ♪

4
00:00:07,000 --> 00:00:08,000
We sail at dawn.
"""


class TestVtt(FormatContract):
    suffix = ".vtt"
    sample = """\
WEBVTT - harbour

STYLE
::cue { color: red }

intro
00:01.000 --> 00:02.000 align:start
<v Teo>Where is <i>Mara</i>?</v>

NOTE a comment

00:03.000 --> 00:04.000 line:0
Rope &amp; <c.loud>tar</c>

00:07.000 --> 00:08.000
We sail at dawn.
"""


class TestAss(FormatContract):
    suffix = ".ass"
    sample = (
        SCRIPT
        + event(1, r"Well, where is {\i1}Mara{\i0}?\NTell me.")
        + "Comment: 0,0:00:02.00,0:00:03.00,Default,,0,0,0,,a comment\n"
        + event(3, r"{\pos(10,20)}Pier nine", "Sign")
        + event(5, r"{\p1}m 0 0 l 10 10{\p0}")
        + event(7, "We sail at dawn.")
    )


def cues(text, suffix=".srt"):
    return [(s.start, s.end, s.text) for s in read_document(text, suffix).segments]


@pytest.mark.parametrize(
    "text",
    [
        "1\n00:00:01,000 --> 00:00:02,500\nOne\n2\n00:00:03,000 --> 00:00:04,000\nTwo",
        "00:00:01,000 --> 00:00:02,500\nOne\n\n00:00:03,000 --> 00:00:04,000\nTwo\n",
        "Title\n\n1 \n0:0:1.0->0:0:2.5\nOne \n \n\n\ufeff9\n00:00:03 --> 00:00:04\n\nTwo\n\n\n",
    ],
)
def test_a_sloppy_file_is_read_with_a_remark_and_written_clean(text):
    document = read_document(text, ".srt")
    assert cues(text) == [(1000, 2500, "One"), (3000, 4000, "Two")]
    assert document.remarks
    assert not any(remark.blocking for remark in document.remarks)
    assert not read_document(document.render({}, LAYOUT), ".srt").remarks


def test_a_number_that_is_said_stays_in_its_cue():
    text = "1\n0:00:01,0 --> 0:00:02,0\nIn\n1984\n\n2\n0:00:03,0 --> 0:00:04,0\nRoom\n101\n"
    assert [words for _, _, words in cues(text)] == ["In\n1984", "Room\n101"]


@pytest.mark.parametrize(
    ("suffix", "text", "cause"),
    [
        (
            ".srt",
            "1\n00:00:01,000 --> 00:00:02,000\nA\n\n2\n00:00:0x,000 --> 00:00:04,000\nB",
            "6: cannot read the times",
        ),
        (".srt", "1\n00:00:01,000 --> 00:00:02,000\nA\n\n2\nB\n", "5: cue 2 has no timing line"),
        (".srt", "Just prose.", "1: no cues found"),
        (".vtt", "WEBVTT\n\n00:01.000 --> 00:02.000\nA\n\n00:03.000 --> soon\nB", "6: cannot read"),
        (".ass", SCRIPT + "Dialogue: 0,0:00:01.00,Hi", "11: this Dialogue line has 3 of 10"),
        (".ass", SCRIPT + event(1, "A") + event(2, "B")[1:], "12: an event must start"),
    ],
)
def test_a_malformed_cue_is_refused_with_its_line(suffix, text, cause):
    with pytest.raises(MalformedError, match=f"line {cause}"):
        read_document(text, suffix)


@pytest.mark.parametrize(
    ("text", "suffix", "cause"), [(" \n", ".srt", "empty"), ("a", ".xyz", "reads .srt")]
)
def test_what_is_no_document_is_refused(text, suffix, cause):
    with pytest.raises(DiglotError, match=cause):
        read_document(text, suffix)


@pytest.mark.parametrize(
    ("contract", "lyric", "note"),
    [
        (TestSrt, "00:00:08,000\n{\\an8}歌", "00:00:01,000 --> 00:00:02,500\n{\\an8}注"),
        (TestVtt, "00:08.000 line:0\n歌", "00:00:01.000 --> 00:00:02.500 line:0\n注"),
        (TestAss, ",,{\\an8}歌", "0:00:01.00,0:00:02.50,Default,,0,0,0,,{\\an8}注"),
    ],
)
def test_lyrics_and_notes_go_to_the_top(contract, lyric, note):
    document = read_document(contract.sample, contract.suffix)
    translations = {1: Translation("双关", note="注"), 3: Translation("歌", top=True)}
    output = document.render(translations, LAYOUT)
    assert lyric in output
    assert note in output
    assert document.verify(output, translations, LAYOUT) == []


def test_notes_and_drops_renumber_the_cues():
    document = read_document(TestSrt.sample, ".srt")
    output = document.render(
        {1: Translation("一", note="注"), 2: Translation(drop="sound")}, LAYOUT
    )
    assert [cue.label for cue in read_srt(output)[0]] == ["1", "2", "3", "4"]


def test_a_note_waits_until_the_top_is_free_for_long_enough():
    top = TopOfScreen([(0, 2000), (2500, 4000)])
    assert top.book("字" * 27, (1000, 2000), 9) == (4000, 7000)
    assert top.book("字", (5000, 6000), 9) == (7000, 8500)


def test_verify_finds_a_retimed_cue():
    document = read_document(TestSrt.sample, ".srt")
    [finding] = document.verify(TestSrt.sample.replace("07,000", "07,001"), {}, LAYOUT)
    assert (finding.segment, finding.check, finding.blocking) == (3, "timing", True)


@pytest.mark.parametrize(
    ("contract", "bodies"),
    [
        (TestVtt, ["{\\an1}Where is <i>Mara</i>?", "{\\an8}Rope & tar"]),
        (TestAss, ["Well, where is <i>Mara</i>?\nTell me.", "{\\an8}Pier nine"]),
    ],
)
def test_as_srt_keeps_what_srt_can_show(contract, bodies):
    document = read_document(contract.sample, contract.suffix)
    output = document.render({}, AS_SRT)
    assert [cue.body for cue in read_srt(output)[0]] == [*bodies, "We sail at dawn."]
    assert document.verify(output, {}, AS_SRT) == []


def test_a_line_in_several_layers_is_translated_once():
    layers = event(1, r"{\blur5}Pier {\c&H1&}nine") + event(1, r"{\bord0}Pier {\c&H2&}nine")
    document = read_document(SCRIPT + layers, ".ass")
    assert [mask(s.text, document.syntax).text for s in document.segments] == ["Pier <x1/>nine"]
    translations = {1: Translation(r"码头{\c&H1&}九")}
    assert document.render(translations, LAYOUT) == SCRIPT + layers.replace(
        "Pier ", "码头"
    ).replace("nine", "九")
    assert len(read_srt(document.render(translations, AS_SRT))[0]) == 1


def test_karaoke_timing_is_not_sent():
    assert (
        cues(SCRIPT + event(1, r"{\k20}Sail{\k30}ing {\kf10}home"), ".ass")[0][2] == "Sailing home"
    )


def test_rolling_captions_are_collapsed():
    text = (
        "WEBVTT\n\n00:00.000 --> 00:02.000\n \nwe<00:01.000><c> sail</c>\n\n"
        "00:02.000 --> 00:02.010\nwe sail\n \n\n"
        "00:02.010 --> 00:04.000\nwe sail\nat<00:03.000><c> dawn</c>\n\n"
        "00:04.000 --> 00:06.000\nat dawn\ntomorrow\n"
    )
    assert cues(text, ".vtt") == [
        (0, 2010, "we sail"),
        (2010, 4000, "at dawn"),
        (4000, 6000, "tomorrow"),
    ]


def test_a_line_said_twice_is_not_rolling():
    text = "".join(f"{n}\n00:00:0{n},000 --> 00:00:0{n + 1},000\nNo!\n\n" for n in range(1, 4))
    assert len(cues(text)) == 3
