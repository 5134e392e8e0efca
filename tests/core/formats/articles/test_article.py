import pytest
import yaml

from diglot.core.base.errors import DiglotError
from diglot.core.domain.document import Kind, Translation
from diglot.core.domain.terms import Term
from diglot.core.formats import read_document
from diglot.core.formats.articles.facts import iso_date
from diglot.core.formats.base import Layout
from diglot.core.text.languages import resolve_language
from support.format_contract import CHINESE, LAYOUT

CLIPPING = """\
---
title: "Tides: a primer"
author:
  - "[[Mara Voss]]"
source: https://example.com/tides
created: 2024-07-01
published: June 15, 2024
tags: [sea, "#clippings"]
---
# Tides: a primer
A *spring tide* is no ordinary tide.



Neap tides ##
---
Every tide turns.
## Sources ##
A spring tide again.
"""
TERMS = tuple(
    Term(*pair, confirmed=True)
    for pair in [("tide", "潮"), ("spring tide", "大潮"), ("ebb", "退潮"), ("NOAA", "=")]
)


def article(text, name=""):
    return read_document(text, ".md", "article", name)


def body(text, *translations, layout=LAYOUT):
    given = {
        id: Translation(t) if isinstance(t, str) else t for id, t in enumerate(translations, 2)
    }
    output = article(text, "T").render(given, layout)
    return output.partition("# T\n\n")[2].partition("\n\n## ")[0].partition("\n\n---")[0]


def test_a_clipping_is_laid_out_to_publish():
    document = article(CLIPPING)
    texts = [
        "潮汐：入门",
        "*大潮*不是普通的潮。",
        "小潮",
        "每次潮都会转向。",
        "来源",
    ]
    translations = dict(enumerate(map(Translation, texts), 1))
    translations[4] = Translation(texts[3], heading="## 转向")
    translations[6] = Translation("又是大潮（spring tide）。")
    layout = Layout(
        CHINESE, terms=TERMS, source_name="tides.md", introduction="先说大潮。\n再说小潮。"
    )
    output = document.render(translations, layout)
    assert [segment.kind for segment in document.segments[:2]] == [Kind.TITLE, Kind.PARAGRAPH]
    assert document.verify(output, translations, layout) == []
    assert (
        output
        == """\
---
title: "潮汐：入门"
original_title: "Tides: a primer"
author: "Mara Voss"
date: 2024-06-15
tags:
  - "sea"
  - "clippings"
  - "translated"
source_url: "https://example.com/tides"
original_file: "tides.md"
language: "zh-CN"
created: 2024-07-01
---

# 潮汐：入门

> **导读**
>
> 先说大潮。
>
> 再说小潮。

*大潮*（spring tide）不是普通的潮（tide）。

### 小潮

### 转向

每次潮都会转向。

### 来源

又是大潮。

## 术语表

| 原文 | 译文 |
| --- | --- |
| tide | 潮 |
| spring tide | 大潮 |

---

*本文由 AI 翻译。* [阅读原文](<https://example.com/tides>)
"""
    )


def test_without_title_and_introduction_the_body_is_unharmed():
    output = article(CLIPPING).render({2: Translation("正文")}, LAYOUT)
    assert "# Tides: a primer\n\n正文\n\n" in output


def test_any_title_leaves_the_front_matter_readable():
    output = article(CLIPPING).render({1: Translation('*a*: "b"\n---\n# c')}, LAYOUT)
    assert yaml.safe_load(output.split("\n---\n")[0])["title"] == 'a: "b" --- # c'


def test_the_title_is_the_field_the_top_heading_the_name_or_the_opening():
    assert article("# Head\n\nText", "name").segments[0].text == "Head"
    assert article("## Head\n\nText", "name").segments[0].text == "name"
    assert article("Some *text*. " + "More words. " * 20).segments[0].text.startswith("Some text.")


@pytest.mark.parametrize(
    ("headings", "lines", "traits"),
    [(0, 5, {"no-headings"}), (1, 70, set()), (1, 90, {"few-headings"})],
)
def test_traits_say_whether_headings_are_wanted(headings, lines, traits):
    assert article("## H\n" * headings + "Text\n" * lines).traits == traits


def test_the_first_use_is_the_first_that_is_written():
    text, layout = "A tide.\n\nThe `tide`.\n\nOne tide.\n\nTwo tides.", Layout(CHINESE, terms=TERMS)
    written = body(
        text, Translation("潮", drop="advert"), "潮`tide`", "“潮”来", "潮去", layout=layout
    )
    assert written == "潮`tide`\n\n“潮”（tide）来\n\n潮去"


def test_a_spaced_language_gets_its_own_brackets_and_labels():
    layout = Layout(resolve_language("de"), terms=(Term("tide", "Flut", confirmed=True),))
    output = article("The tide is in.", "T").render({2: Translation("Die Flut ist da.")}, layout)
    assert "Die Flut (tide) ist da.\n\n## Begriffe" in output


def test_code_keeps_its_blank_lines_and_a_list_stays_whole():
    text = "```\na\n\n\n# b\n```\n- one\n- two"
    written = body(text, "一", Translation("二", heading="题"))
    assert written == "```\na\n\n\n# b\n```\n\n### 题\n\n- 一\n- 二"


@pytest.mark.parametrize(
    ("text", "date"),
    [
        ("2024-06-05T23:00:00-08:00", "2024-06-05"),
        ("2024/6/5", "2024-06-05"),
        ("2024年6月5日", "2024-06-05"),
        ("20240605", "2024-06-05"),
        ("5 June 2024", "2024-06-05"),
        ("Wed, 05 Jun 2024 10:00:00 GMT", "2024-06-05"),
        ("05.06.2024", "2024-06-05"),
        ("15/06/2024", "2024-06-15"),
        ("05/06/2024", None),
        ("June 2024", None),
        ("2024-13-45", None),
        ("", None),
    ],
)
def test_a_date_is_read_only_where_it_is_certain(text, date):
    assert iso_date(text) == date


@pytest.fixture
def template(home):
    (home / "profiles").mkdir(parents=True)
    return home / "profiles" / "article.md.j2"


def test_a_users_template_replaces_the_layout(template):
    template.write_text("{{ front_matter.created[0] }} {{ title }}\n\n{{ body }}")
    assert (
        article(CLIPPING).render({}, LAYOUT).startswith("2024-07-01 Tides: a primer\n\nA *spring")
    )


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("{{ body }}\n{% if %}", "line 2"),
        ("{{ body }}\n{{ titel }}", "line 2: 'titel' is undefined"),
        ("{{ body.__class__.__name__ }}", "unsafe"),
        ("{{ title }}", "leaves out the article"),
    ],
)
def test_a_faulty_template_is_named(template, source, cause):
    template.write_text(source)
    with pytest.raises(DiglotError, match=f"article.md.j2: .*{cause}"):
        article(CLIPPING).render({}, LAYOUT)


def test_subtitles_are_sent_to_the_transcript_profile():
    with pytest.raises(DiglotError, match="--profile transcript"):
        read_document("1\n00:00:01,000 --> 00:00:02,000\nHi\n", ".srt", "article")
