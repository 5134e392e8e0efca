"""What makes an article or a transcript fit to publish."""

import pytest
import yaml
from markdown_it import MarkdownIt
from msgspec.structs import replace

from diglot.core.domain.document import Translation
from diglot.core.domain.terms import Term
from diglot.core.formats import read_document
from diglot.core.formats.base import Layout
from diglot.core.text.languages import resolve_language
from support.format_contract import CHINESE, LAYOUT


def lines(text, *translations, layout=LAYOUT, reader="article"):
    given = [Translation(each) if isinstance(each, str) else each for each in translations]
    output = read_document(text, ".md", reader, "T").render(dict(enumerate(given, 2)), layout)
    return output.partition("# T\n\n")[2].partition("\n\n## ")[0].split("\n\n---")[0].split("\n\n")


def talk(text, *translations, layout=LAYOUT):
    return lines(text, *translations, layout=layout, reader="transcript")


def test_headings_keep_their_depth_unless_they_are_to_be_flat():
    text = "## A\n\n### B\n\nText.\n\n###### C\n\n## D"
    given = "A", "B", Translation("文", heading="E"), "C", "D"
    assert lines(text, *given) == ["### A", "#### B", "#### E", "文", "###### C", "### D"]
    flat = lines(text, *given, layout=replace(LAYOUT, flat_headings=True))
    assert flat == ["### A", "### B", "### E", "文", "### C", "### D"]


@pytest.mark.parametrize(
    "front",
    [
        "---\ntitle: &t T\nlang: en\nsource: Ink\nurl: https://a.b\n"
        "Cover: {file: a.png, alt: *t}\nweight: 3\nat: '07:30:00'\n---",
        '+++\ntitle = "T"\nsource = "Ink"\nurl = "https://a.b"\nweight = 3\nat = 07:30:00\n'
        '[Cover]\nfile = "a.png"\nalt = "T"\n+++',
    ],
)
def test_fields_that_diglot_does_not_know_are_kept(front):
    output = read_document(f"{front}\nText.", ".md", "article").render({}, LAYOUT)
    assert yaml.safe_load(output.split("\n---\n")[0]) == {
        "title": "T",
        "original_title": "T",
        "tags": ["translated"],
        "language": "zh-CN",
        "source_url": "https://a.b",
        "source": "Ink",
        "weight": 3,
        "at": "07:30:00",
        "Cover": {"file": "a.png", "alt": "T"},
    }


@pytest.mark.parametrize(
    ("source", "term", "is_given"),
    [
        ("We drank some tea and then more tea.", Term("tea", "茶"), False),
        ("Tea is what they drink, and it is good.", Term("Tea", "茶", confirmed=True), False),
        ("It is the green tea, and green tea is good.", Term("green tea", "绿茶"), False),
        ("She took the umbrella that was there.", Term("umbrella", "雨伞"), False),
        ("It was a good idea, and that is all.", Term("good idea", "好主意"), False),
        ("The harbor was shut, and that is all.", Term("harbor", "港口"), False),
        ("The harbor was shut, and that is all.", Term("harbor", "港口", confirmed=True), True),
        ("It is so in practice, and in practice it is.", Term("in practice", "实践中"), False),
        ("It is the gradient that we follow.", Term("gradient", "梯度"), True),
        ("The agent plans, and the agent acts.", Term("agent", "智能体"), True),
        ("It was the day that we met Mark.", Term("Mark", "马克"), True),
        ("Das Kind und der Hund sind am Wasser. " * 5, Term("Wasser", "水"), False),
    ],
)
def test_only_real_terms_and_names_get_their_originals(source, term, is_given):
    [written] = lines(source, f"{term.target}。", layout=Layout(CHINESE, terms=(term,)))
    assert written == (f"{term.target}（{term.source}）。" if is_given else f"{term.target}。")


def test_an_original_is_given_once_and_in_one_pair_of_brackets():
    terms = Term("Mara Voss", "玛拉·沃斯"), Term("Voss", "沃斯"), Term("photodiode", "光电二极管")
    text = "We met Mara Voss.\n\nSo Voss made a photodiode (PD)."
    written = lines(
        text, "玛拉·沃斯", "沃斯做了光电二极管（PD）", layout=Layout(CHINESE, terms=terms)
    )
    assert written == ["玛拉·沃斯（Mara Voss）", "沃斯做了光电二极管（photodiode，PD）"]


def test_no_space_follows_a_full_width_bracket():
    layout = Layout(CHINESE, terms=(Term("Voss Mark II", "沃斯 II"),))
    written = lines("We built the Voss Mark II here.", "沃斯 II 是这里造的", layout=layout)
    assert written == ["沃斯 II（Voss Mark II）是这里造的"]


def test_needless_brackets_go_unless_a_person_wrote_them():
    layout = Layout(CHINESE, terms=(Term("tea", "茶"),), by_hand=frozenset({3}))
    text = "It is the tea that we have.\n\nAnd that is tea."
    assert lines(text, "茶（tea）", "茶（tea）", layout=layout) == ["茶", "茶（tea）"]


def test_a_speaker_has_one_label_however_the_name_is_given():
    names = ["Ann Lee", "Bo", "ANN", "Bo", "Ann Lee", "Bo"]
    marks = ["安·李", "博", "", "", "安妮·李", ""]
    text = "".join(f"**{name}:** Yes.\n\n" for name in names)
    layout = Layout(CHINESE, terms=(Term("Bo", "波"),))
    written = talk(text, *(Translation("是。", speaker=mark) for mark in marks), layout=layout)
    assert written == ["**安·李：** 是。", "**波：** 是。"] * 3
    assert "<strong>波：</strong>" in MarkdownIt().render(written[1])


def test_two_people_keep_two_labels():
    names = ["Ann Lee", "Ann Wu", "Ann", "Guest", "Guest 2"]
    written = talk("".join(f"**{name}:** Yes.\n\n" for name in names))
    assert written == [f"**{name}：** Yes." for name in names]


def test_a_person_can_give_one_turn_to_someone_else():
    text = "**Ann:** Yes.\n\n**Bo:** Yes.\n\n**Ann:** Yes."
    layout = Layout(resolve_language("fr"), by_hand=frozenset({4}))
    written = talk(text, "Oui.", "Oui.", Translation("Oui.", speaker="Luc"), layout=layout)
    assert written == [f"**{name}\xa0:** Oui." for name in ("Ann", "Bo", "Luc")]


def test_no_space_stands_between_chinese_sentences():
    given = "好。", "Ruff 很快！", "他说“行。”", "3 秒……", "对。"
    assert talk("Go on. " * 5, *given) == ["".join(given)]
    assert talk("Go on. " * 2, "“Gut.”", "Ja…") == ["“Gut.” Ja…"]
