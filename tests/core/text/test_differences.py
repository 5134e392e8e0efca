import pytest
from hypothesis import given
from hypothesis import strategies as st

from diglot.core.text.differences import differences


@pytest.mark.parametrize(
    ("before", "after", "change"),
    [
        ("Interest is 4% a year.", "Interest is 5% a year.", ("4%", "5%")),
        ("It costs 1,249.50 now.", "It costs 1,294.50 now.", ("1,249.50", "1,294.50")),
        ("Die Zinsen bei Verzug sind", "Die Zinsen sind", ("bei Verzug ", "")),
        (
            "Die Zinsen bei Verzug sind",
            "Die Verzugszinsen sind",
            ("Zinsen bei Verzug", "Verzugszinsen"),
        ),
        ("客户应在交货之前付款", "客户应在交货之后付款", ("之前", "之后")),
        ("客戶應在交貨之前付款", "客戶應在交貨之後付款", ("之前", "之後")),
        ("明日は東京へ行きます", "明日は京都へ行きます", ("東京", "京都")),
        ("このボートが好き", "このボールが好き", ("ボート", "ボール")),
        ("배가 아침에 떠난다", "배가 저녁에 떠난다", ("아침에", "저녁에")),
        ("नाव सुबह चलती है", "नाव सुबह चलेगी है", ("चलती", "चलेगी")),
        ("See ‹1›this", "See ‹2›this", ("‹1›", "‹2›")),
    ],
)
def test_a_change_is_of_whole_words(before, after, change):
    assert [pair for pair in differences(before, after) if pair[0] != pair[1]] == [change]


TEXTS = st.text("ab 1.,%\n\r之前後はですボーกาé\u0301‹›")


@given(TEXTS, TEXTS)
def test_a_difference_holds_all_of_both_texts(before, after):
    pairs = differences(before, after)
    assert ("".join(old for old, _ in pairs), "".join(new for _, new in pairs)) == (before, after)
