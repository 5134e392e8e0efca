import pytest

from diglot.core.checks.fixes import tidy
from diglot.core.domain.document import Translation
from diglot.core.domain.terms import Term
from diglot.core.formats.markdown.syntax import MarkdownSyntax
from support.sheets import make_sheet


def styled(answer, style="zh-hans-prose", **options):
    options |= {"profile": "document", "syntax": MarkdownSyntax()}
    sheet = make_sheet([("Words.", None)], style=style, **options)
    once = tidy(sheet, sheet[1].segment, Translation(answer))
    assert tidy(sheet, sheet[1].segment, once) == once
    return once.text


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("用Python写了30%的C++代码", "用 Python 写了 30% 的 C++ 代码"),
        ("先装**Ruff**再说", "先装 **Ruff** 再说"),
        ("先用`len()`再用[`-v`](a.md)看", "先用 `len()` 再用 [`-v`](a.md) 看"),
        ("点`设置`和![](a.png)图", "点`设置`和![](a.png)图"),
        ("潮水<sup>1</sup>来了", "潮水<sup>1</sup>来了"),
        ("好。 Ruff 很快, 对吗 ?", "好。Ruff 很快，对吗？"),
        ("它叫 Ruff, 很快. 用 Python.", "它叫 Ruff，很快。用 Python。"),
        ("运行 `a, b`, 再看", "运行 `a, b`，再看"),
        ("**注意:** 这是重点", "**注意**：这是重点"),
        ("潮汐 (tide) 和 f(x) 不同", "潮汐（tide）和 f(x) 不同"),
        ("他说\"她叫我'船长'\"。", "他说“她叫我‘船长’”。"),
        ("他说「好」", "他说“好”"),
        ("他说“It's fine, Mr. Lee.”", "他说“It's fine, Mr. Lee.”"),
        ('一块 12" 的板', '一块 12" 的板'),
        ("等等...好吧…从 1...n 起", "等等……好吧……从 1...n 起"),
        ("他--我的朋友 — 来了", "他——我的朋友——来了"),
        ("北京—上海，加上 --force", "北京—上海，加上 --force"),
        ("挺顺利的 :D", "挺顺利的 :D"),
        ("1. 第一步", "1. 第一步"),
        ('见[文档](http://a.example/x,y)和 `"甲"`', '见[文档](http://a.example/x,y)和 `"甲"`'),
    ],
)
def test_chinese_prose(answer, expected):
    assert styled(answer) == expected


def test_no_space_is_put_into_a_term():
    assert styled("穿T恤的Mara", terms=[Term("T-shirt", "T恤")]) == "穿 T恤的 Mara"


@pytest.mark.parametrize(
    ("to", "answer", "expected"),
    [
        ("de", "Sie sagte: \"Geht's 'gut'?\"", "Sie sagte: „Geht's ‚gut‘?“"),
        ("de", '„Ja", sagte er, “nein”.', "„Ja“, sagte er, „nein“."),
        ("de-CH", "„Ja“", "«Ja»"),
        ("de", '"Es geht weiter', "„Es geht weiter"),
        ("de", 'und endet."', "und endet.“"),
        ("de", 'Ende." Er sagte "ja".', 'Ende." Er sagte „ja“.'),
        ("fr", 'Il dit "oui" et « non »!', "Il dit «\xa0oui\xa0» et « non »\xa0!"),
        ("fr", "Voir https://a.example/?x et 5:30", "Voir https://a.example/?x et 5:30"),
        ("ru", 'Он сказал "это "да" точно"', "Он сказал «это „да“ точно»"),
        ("en", "'Tis the boys' \"old '90s boat\"", "'Tis the boys' “old '90s boat”"),
        ("ja", '彼は"はい"と『海』を読んだ', "彼は「はい」と『海』を読んだ"),
        ("sw", 'Alisema "ndiyo"', 'Alisema "ndiyo"'),
    ],
)
def test_quotation_marks(to, answer, expected):
    assert styled(answer, "prose", to=to) == expected
