import pytest
from msgspec.structs import replace

from diglot.core.domain.document import Translation
from diglot.core.formats.base import Layout
from diglot.core.formats.subtitles.ass import AssDocument
from diglot.core.formats.subtitles.srt import SrtDocument
from diglot.core.formats.subtitles.vtt import VttDocument
from diglot.core.text.languages import resolve_language

ARABIC, ENGLISH = Layout(resolve_language("ar")), Layout(resolve_language("en"))
FILES = {
    SrtDocument: "1\n00:00:01,000 --> 00:00:04,000\n{}\n",
    VttDocument: "WEBVTT\n\n00:01.000 --> 00:04.000\n{}\n",
    AssDocument: "[Events]\nDialogue: 0,0:00:01.00,0:00:04.00,,,0,0,0,,{}\n",
}
each_format = pytest.mark.parametrize("kind", FILES)


@each_format
def test_each_line_has_its_direction_and_is_read_back_without(kind):
    text = "- Netflix رائع!\n- نعم."
    document = kind(FILES[kind].format("Hello"))
    output = document.render({1: Translation(text, note="تورية.")}, ARABIC)

    assert all(f"\u202b{line}\u202c" in output for line in [*text.split("\n"), "تورية."])
    assert kind(output).segments[0].text == text


@each_format
def test_a_bilingual_cue_gives_only_its_hebrew_line_a_direction(kind):
    document = kind(FILES[kind].format("\u202bשלום!\u202c\u200f"))
    output = document.render({1: Translation("Say שלום to her!")}, replace(ENGLISH, bilingual=True))

    assert "\u202bשלום!\u202c\n" in output
    assert output.count("\u202b") == 1


@each_format
def test_a_telephone_number_and_what_a_person_marked_stay_left_to_right(kind):
    text = "اتصل +44 20 7946 عن \u202aC++\u202c الآن"
    output = kind(FILES[kind].format("Hello")).render({1: Translation(text)}, ARABIC)

    assert "\u202a+44 20 7946\u202c" in output
    assert kind(output).segments[0].text == text


def test_a_script_keeps_the_order_of_words_around_a_tag():
    text = r"אחת {\i1}שתיים{\i0} שלוש"
    output = AssDocument(FILES[AssDocument].format("Hello")).render({1: Translation(text)}, ARABIC)

    assert r"{\fe-1}" in output
    assert AssDocument(output).segments[0].text == text


@pytest.mark.parametrize(
    ("kind", "format", "text"),
    [
        (SrtDocument, "", "אחת <i>שתיים</i>!\n<b>שלוש</b>"),
        (SrtDocument, "", "אחת <i>שתיים!\n<b>שלוש</b></i>"),
        (VttDocument, "", "<i>אחת</i> שתיים!\n<b>שלוש</b>"),
        (AssDocument, "srt", "אחת {\\c&H00FFFF&}שתיים{\\c}!\n{\\b1}שלוש{\\b0}"),
    ],
)
def test_where_tags_would_reorder_a_line_only_those_around_it_stay(kind, format, text):
    document = kind(FILES[kind].format("Hello"))
    output = document.render({1: Translation(text)}, replace(ARABIC, format=format))

    assert "\n\u202bאחת שתיים!\u202c\n<b>\u202bשלוש\u202c</b>\n" in output


def test_a_direction_that_is_spelled_as_an_entity_is_no_word():
    assert VttDocument(FILES[VttDocument].format("&rlm;שלום!")).segments[0].text == "שלום!"


@pytest.mark.parametrize(
    ("kind", "header"),
    [(VttDocument, "WEBVTT\nLanguage: en-GB"), (AssDocument, "[Script Info]\nLanguage: English")],
)
def test_the_header_states_the_target_language(kind, header):
    text = header + "\n" + FILES[kind].format("Language: none").removeprefix("WEBVTT")
    output = kind(text).render({}, ARABIC)

    assert "\nLanguage: ar\n" in output
    assert "Language: none" in output


@pytest.mark.parametrize(
    ("end", "start"), [("04:00", 1500), ("04:24", 1480), ("04:29", 1400), ("04:75", 1120)]
)
@pytest.mark.parametrize(
    ("kind", "text"),
    [
        (SrtDocument, "1\n00:00:01:12 --> 00:00:{}\nHello\n"),
        (VttDocument, "WEBVTT\n\n00:00:01:12 --> 00:00:{}\nHello\n"),
        (AssDocument, "[Events]\nDialogue: 0,0:00:01:12,0:00:{},,,0,0,0,,Hello\n"),
    ],
)
def test_two_digits_after_a_colon_count_frames_unless_they_cannot(kind, text, end, start):
    document = kind(text.format(end))

    assert document.segments[0].start == start
    assert kind(document.render({}, ENGLISH)).segments[0].start == start
    assert any("frames" in remark.message for remark in document.remarks) == (start != 1120)
