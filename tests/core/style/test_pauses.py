"""A line break may stand for a comma, which a join must not lose."""

import pytest

from diglot.core.checks.fixes import tidy
from diglot.core.domain.document import Segment, Translation
from diglot.core.domain.terms import Term
from diglot.core.style.lines import reading_speed, width
from diglot.core.text.languages import resolve_language
from support.sheets import findings, make_sheet

PAUSED, FLOWING = "Of course not. Friends pay.", "Of course no\nfriend pays"


def styled(source, text, *, is_answer=True, style="zh-hans-subtitles", **options):
    sheet = make_sheet([(source, None)], style=style, **options)
    return tidy(sheet, sheet[1].segment, Translation(text), is_answer=is_answer).text


@pytest.mark.parametrize("source", [PAUSED, FLOWING])
def test_a_stored_draft_keeps_its_pause_in_a_new_style_and_in_a_fix(source):
    text, joined = "当然没有\n朋友会付钱", "当然没有 朋友会付钱"
    assert styled(source, text, is_answer=False) == joined

    [note] = findings("style", (source, text), style="zh-hans-subtitles", checks=["style"])
    assert note.fix.text == joined


def test_three_lines_keep_their_pauses_when_they_become_two():
    [note] = findings("line-length", (PAUSED, "当然没有\n港口的朋友\n就是我们大家的朋友"))
    assert note.fix.text.split() == ["当然没有", "港口的朋友", "就是我们大家的朋友"]


def test_an_answer_with_no_commas_keeps_its_pause():
    assert styled(PAUSED, "当然没有\n朋友会付钱") == "当然没有 朋友会付钱"
    assert (
        styled(PAUSED, "いいえ\n友達が払う", style="ja-subtitles", to="ja") == "いいえ 友達が払う"
    )


def test_a_break_that_is_only_layout_leaves_no_space():
    assert styled(FLOWING, "当然没有\n朋友会付钱") == "当然没有朋友会付钱"
    assert styled(PAUSED, "不，朋友\n会付钱。") == "不 朋友会付钱"
    terms = [Term("Teodor", "泰奥多")]
    assert styled(PAUSED, "问泰奥\n多", is_answer=False, terms=terms) == "问泰奥多"


def test_an_arabic_line_breaks_at_its_comma():
    text = "إذا اقتربت من قاربي الصغير مرة أخرى، فسأتصل بالشرطة"
    assert styled(PAUSED, text, style="subtitles", to="ar") == text.replace("، ", "،\n")


def test_the_characters_that_give_a_direction_take_no_room_or_time():
    segment = Segment(1, "", start=0, end=1000)
    assert width("\u202bשלום\u202c", resolve_language("he")) == 4
    assert reading_speed(segment, "\u202bשלום\u202c") == 4
