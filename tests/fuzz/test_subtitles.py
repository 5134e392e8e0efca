"""Any subtitle file gives a document or a clear refusal, and any answer can be written into it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from diglot.core.base.errors import DiglotError
from diglot.core.checks.fixes import tidy
from diglot.core.domain.document import Translation
from diglot.core.formats import read_document
from diglot.core.formats.base import Layout
from diglot.core.style.cue import bilingual_sources
from support.sheets import make_sheet

WORDS = ["we", "Sail", "海", "。", "，", " ", "-", "- ", "♪", "7", ":", "A: ", "[horn]", "...", '"']
TAGS = ["<i>", "</i>", "<", ">", "{", "}", "\\", r"{\an8}", r"{\i1}", r"{\i0}", "&", "&lt;"]
TIMES = ["00:00:01,000", "00:00:02.500", "00:03.000", "1:32.5", " --> ", "→", "\n", "\n\n"]
OWN = {
    ".srt": ['<font color="red">', "</font>", "\n2\n00:00:03,000 --> 00:00:04,000\n", " X1:4"],
    ".vtt": [
        *("<v Teo>", "</v>", "<c.x>", "</c>", "<ruby>", "<rt>", "</ruby>", "<00:01.500>", "<odd>"),
        *("\n\nNOTE ", "\n\nSTYLE\n", "\n\n00:03.000 --> 00:04.000", " line:0", "&#10;", "&#60;"),
    ],
    ".ass": [
        *(r"\N", r"\n", r"\h", r"{\r}", r"{\c&HFF&}", r"{\c}", r"{\pos(1,2)\b1}", r"{\p1}", ","),
        *(r"{\k20}", r"{\t(\fs9)}", "\nDialogue: 0,0:00:01.00,0:00:02.00,Sign,,0,0,0,,"),
        *("\nFormat: Start, End, Text\n", "\n[V4+ Styles]\n", "\nStyle: a,1\n", "\nWrapStyle: 2\n"),
    ],
}
OPENINGS = {
    ".srt": "1\n00:00:01,000 --> 00:00:02,000\n",
    ".vtt": "WEBVTT\n\n00:01.000 --> 00:02.000\n",
    ".ass": "[Events]\nDialogue: 0,0:00:01.00,0:00:02.00,Default,,0,0,0,,",
}


def jumbles(parts):
    part = st.sampled_from(parts)
    odd = st.characters(codec="utf-8", exclude_characters="\r\0")  # Decoding takes these out.
    return st.lists(st.one_of(part, part, part, odd), max_size=25).map("".join)


@pytest.mark.parametrize("suffix", OPENINGS)
@given(
    data=st.data(),
    bilingual=st.booleans(),
    format=st.sampled_from(["", "srt", "vtt", "ass", "ttml"]),
    top=st.booleans(),
)
def test_a_file_is_read_and_written_or_refused(suffix, data, bilingual, format, top):
    parts = [*WORDS, *TAGS, *TIMES, *OWN[suffix]]
    text = data.draw(st.sampled_from([OPENINGS[suffix]] * 5 + [""])) + data.draw(jumbles(parts))
    try:
        document = read_document(text, suffix)
    except DiglotError:
        return
    # These would make the answer a reading or a drawing, and the `markup` check blocks them.
    said = [part for part in parts if part not in ("<rt>", r"{\p1}")]
    answer = Translation(data.draw(jumbles(said)) + "船", top=top, note="注" * top)
    pairs = [(segment, answer) for segment in document.segments]
    sheet = make_sheet(pairs, style="zh-hans-subtitles", syntax=document.syntax)
    translations = {segment.id: tidy(sheet, segment, answer) for segment in document.segments}
    layout = Layout(sheet.target_language, bilingual, format, sources=bilingual_sources(sheet))

    output = document.render(translations, layout)
    assert document.verify(output, translations, layout) == []
    assert output.count("船") >= len(translations)
