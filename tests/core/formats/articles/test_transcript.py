import pytest

from diglot.core.domain.document import Translation
from diglot.core.domain.terms import Term
from diglot.core.formats import read_document
from diglot.core.formats.base import Layout
from support.format_contract import CHINESE, LAYOUT


def said(text, suffix=".md"):
    segments = read_document(text, suffix, "transcript", "T").segments[1:]
    return [f"{s.speaker}|{s.text}" if s.speaker else s.text for s in segments]


def paragraphs(text, translations, layout=LAYOUT):
    output = read_document(text, ".md", "transcript", "T").render(translations, layout)
    return output.partition("# T\n\n")[2].partition("\n\n---")[0].split("\n\n")


@pytest.mark.parametrize(
    "text",
    [
        "**0:00** We sail\n\n**0:04** at 5:30. Ask Dr. Voss.",
        "**0:00** · We sail\n\n**0:04** · at 5:30. Ask Dr. Voss.",
        "0:00\nWe sail\n0:04\nat 5:30. Ask Dr. Voss.",
        "0:00\n\nWe sail\n\n0:04\n\nat 5:30. Ask Dr. Voss.",
        "0:00 We sail\n0:04 at 5:30. Ask Dr. Voss.",
        "[00:00:00] We sail [00:00:04] at 5:30. Ask Dr. Voss.",
        r"\[00:00\] We sail at 5:30. \[00:04\] Ask Dr. Voss.",
        "(00:00) We sail\n(00:04) at 5:30. Ask Dr. Voss.",
        "- [0:00](https://a.b?t=0) We sail\n- [0:04](https://a.b?t=4) at 5:30. Ask Dr. Voss.",
    ],
)
def test_timestamps_go_and_fragments_become_sentences(text):
    assert said(text) == ["We sail at 5:30.", "Ask Dr. Voss."]


def test_labels_become_speakers_but_a_word_before_a_colon_stays():
    text = "**Mara:** Hello\n\nTeo (00:04): Hi. Yes.\nWarning: it rains.\nTeo: Bye."
    assert said(text) == ["Mara|Hello", "Teo|Hi.", "Teo|Yes.", "Teo|Warning: it rains.", "Teo|Bye."]


def test_unpunctuated_captions_are_cut_at_pauses_and_lose_no_number():
    cues = [
        (0, 2, "so we <i>left</i> in"),
        (2, 3, "1984"),
        (5, 6, "and *then* came"),
        (6, 7, "back"),
    ]
    text = "".join(f"1\n00:00:0{a},000 --> 00:00:0{b},000\n{words}\n\n" for a, b, words in cues)
    assert said(text, ".srt") == ["so we left in 1984", r"and \*then\* came back"]
    assert read_document(text, ".srt", "transcript").suffix == ".md"


def test_endless_speech_is_cut_into_short_runs():
    text = "".join(f"{n // 60}:{n % 60:02}\nand then we went on a bit\n" for n in range(100))
    runs = said(text)
    assert max(map(len, runs)) < 200
    assert " ".join(runs) == " ".join(["and then we went on a bit"] * 100)


def test_webvtt_voices_are_speakers():
    text = (
        "WEBVTT\n\n00:00.000 --> 00:01.000\n<v Mara>Hello\n\n00:01.000 --> 00:02.000\n<v Teo>Hi\n"
    )
    assert said(text, ".vtt") == ["Mara|Hello", "Teo|Hi"]


def test_paragraphs_have_three_to_five_sentences_unless_they_are_marked():
    text = "Go on. " * 11
    translations = {id: Translation("走。") for id in range(2, 13)}
    assert [p.count("。") for p in paragraphs(text, translations)] == [3, 4, 4]
    translations[9] = Translation("走。", para=True)
    assert [p.count("。") for p in paragraphs(text, translations)] == [7, 4]


def test_a_dropped_sentence_passes_on_its_heading_and_speaker():
    text = "**Mara:** Hello.\n\n**Teo:** Um.\n\n**Mara:** Buy soap. Boats. Yes. No."
    translations = {
        2: Translation("你好。"),
        3: Translation(drop="filler"),
        4: Translation(drop="advert", heading="船"),
        5: Translation("船。"),
        6: Translation("是。", speaker="主持人："),
        7: Translation("不。"),
    }
    layout = Layout(CHINESE, terms=(Term("Mara", "玛拉"),))
    assert paragraphs(text, translations, layout) == [
        "**玛拉：** 你好。",
        "### 船",
        "**玛拉：** 船。",
        "**主持人：** 是。不。",
    ]


def test_what_is_not_speech_keeps_its_shape():
    text = "![Talk](v.png)\n\n## 0:00 Intro\n\n0:01 Hello.\n\n- one\n- two\n\n```\n0:02\n```"
    assert paragraphs(text, {}) == [
        "![Talk](v.png)",
        "### Intro",
        "Hello.",
        "- one\n- two",
        "```\n0:02\n```",
    ]


def test_bilingual_has_each_paragraph_twice():
    layout = Layout(CHINESE, bilingual=True)
    written = paragraphs("**Mara:** Hi.", {2: Translation("嗨。")}, layout)
    assert written == ["**Mara:** Hi.", "**Mara：** 嗨。"]


def test_chinese_cues_keep_the_pauses_that_their_breaks_stand_for():
    text = "1\n00:00:01,000 --> 00:00:02,000\n当然没有\n港口的朋友，\n是朋友\n"
    assert said(text, ".srt") == ["当然没有\u3000港口的朋友，是朋友"]
