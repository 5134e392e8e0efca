import pytest

from diglot.core.checks.fixes import tidy
from diglot.core.domain.document import Segment, Translation
from diglot.core.domain.terms import Term
from diglot.core.formats.markdown.syntax import MarkdownSyntax
from diglot.core.style.lines import reading_speed
from support.sheets import make_sheet


def tidied(text, source="Words.", **options):
    sheet = make_sheet([(source, None)], **options)
    return tidy(sheet, sheet[1].segment, Translation(text))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("你好, 玛拉.", "你好，玛拉"),
        ("<i>走吧。</i>", "<i>走吧</i>"),
        ("- 在哪?\n- 不知道。", "- 在哪？\n- 不知道"),
        ("等等...", "等等..."),
        ("好。走吧。", "好。走吧"),
        ("一共1,200.5克", "一共1,200.5克"),
        (
            "如果他们今晚把账本烧了，我们就再也回不去了。",
            "如果他们今晚把账本烧了，\n我们就再也回不去了",
        ),
        (
            "<i>我从来没见过那本账本。</i>你去问问船长吧",
            "<i>我从来没见过那本账本</i>\n你去问问船长吧",
        ),
        ("昨天夜里守在码头上的那位老船长早就走了", "昨天夜里守在码头上的\n那位老船长早就走了"),
        ("x" * 40, "x" * 40),
        ("- " + "好，" * 9 + "\n- 不", "- " + "好，" * 9 + "\n- 不"),
    ],
)
def test_chinese_cues(text, expected):
    assert tidied(text).text == expected


def test_a_line_is_not_broken_inside_a_term():
    text = "昨天夜里守着海上的灯塔那位老船长早走了"
    assert "海上的\n灯塔" in tidied(text).text
    assert "海上的灯塔" in tidied(text, terms=[Term("Sea Light", "海上的灯塔")]).text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Wir segeln noch vor dem Morgen, was immer sie sagen.", "Morgen,\nwas"),
        ("Gestern Abend sprach Dr. Anand lange mit dem Kapitän.", "Dr. Anand"),
        ("Kurz und gut.", "Kurz und gut."),
    ],
)
def test_german_cues(text, expected):
    assert expected in tidied(text, to="de").text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("先运行 `a, b`, 再看**结果**, 好吗?", "先运行 `a, b`，再看**结果**，好吗？"),
        ("**注意:** 这是重点", "**注意**：这是重点"),
        ("先看, **“甲”**, 好", "先看，**“甲”**，好"),
        ("打开文件.txt 即可.", "打开文件.txt 即可。"),
    ],
)
def test_prose_keeps_its_markup_and_its_full_stop(text, expected):
    assert tidied(text, profile="document", syntax=MarkdownSyntax()).text == expected


def test_an_empty_answer_to_a_sound_is_a_drop():
    assert tidied("", "[door slams]").drop == "sound"
    assert not tidied("", "Go home.").drop


def test_reading_speed():
    cue = Segment(1, "", start=1000, end=3000)
    assert reading_speed(cue, "走吧，OK") == 1.5
    assert reading_speed(cue, "   Go\nhome.    ") == 4
    assert reading_speed(Segment(1, "", start=5, end=5), "Go") is None
