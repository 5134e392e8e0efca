import random
import re
from collections import Counter

import pytest
from markdown_it import MarkdownIt

from diglot.core.base.errors import MalformedError
from diglot.core.base.limits import MAX_NESTING
from diglot.core.domain.document import Kind, Translation
from diglot.core.formats import read_document
from diglot.core.formats.base import Layout
from diglot.core.text.markup import mask, unmask
from support.format_contract import CHINESE, LAYOUT, FormatContract, shouted

RENDERER = MarkdownIt("commonmark").enable(["table", "strikethrough"])


class TestMarkdown(FormatContract):
    suffix = ".md"
    sample = """\
# The harbour

Boats come *in* at [dawn](https://example.com/a_b), and
leave at `dusk`.

```python
print("not words")
```

- first mooring
  - inner berth
- [x] last mooring

> Quoted by the pilot

Setext heading
--------------
"""


class TestMdx(FormatContract):
    suffix = ".mdx"
    sample = """\
import Tabs from '@theme/Tabs';

## The harbour[[harbour]]

Boats come in {props.hour} at <Badge kind="new">dawn</Badge>.

<Tabs
  values={[{label: 'a > b'}]}
>
    Indented words
</Tabs>
"""


def wire(text, suffix=".md"):
    document = read_document(text, suffix)
    return [mask(s.text, document.syntax).text for s in document.segments if not s.is_figure]


def translated(text, *answers, layout=LAYOUT):
    document = read_document(text, ".md")
    translations = {
        s.id: Translation(unmask(answer, mask(s.text, document.syntax), document.syntax))
        for s, answer in zip(document.segments, answers, strict=True)
    }
    output = document.render(translations, layout)
    assert document.verify(output, translations, layout) == []
    return output


@pytest.mark.parametrize(
    ("text", "sent"),
    [
        (
            "a *b **c** d* ~~e~~ snake_case_name",
            ["a <g1>b <g2>c</g2> d</g1> <g3>e</g3> snake_case_name"],
        ),
        (
            'see [this](u "T") ![a cat](c.png) ![](d.png)',
            ["see <g1>this</g1> <g2>a cat</g2> <x3/>"],
        ),
        ("see [ref] and [not one]\n\n[ref]: /u", ["see <g1>ref</g1> and [not one]"]),
        ("go to <https://a.b>, https://a.b/c_d. or me@a.bc", ["go to <x1/>, <x2/>. or <x3/>"]),
        ("see [[Page]] ![[p.png|9]] [[Page|alias]]", ["see <x1/> <x2/> <g3>alias</g3>"]),
        (
            r"so $a_i*b$, \\(c_j\\) for $5 or $6 \[laughs\]",
            [r"so <x1/>, <x2/> for $5 or $6 \[laughs\]"],
        ),
        ("Since\n$$\na = b\n\n- c\n$$\nit holds", ["Since", "it holds"]),
        (
            "press <kbd>Esc</kbd> <b>now</b><br>{{ var }} :smile:",
            ["press <x1/> <g2>now</g2><x3/><x4/> <x5/>"],
        ),
        ("noted[^n]\n\n[^n]: the note", ["noted<x1/>", "the note"]),
        ("| a | 1 |\n|---|---|\n| a | b \\| `c` |", ["a", "a", "b | <x1/>"]),
        ('!!! note "Take care"\n\n    Inside it\n\nAfter', ["Take care", "Inside it", "After"]),
        (":::tip Good idea\nInside it\n:::", ["Good idea", "Inside it"]),
        ("> [!NOTE] Look\n> Inside it\n\n> [!TIP]\n> Bare", ["Look", "Inside it", "Bare"]),
        ("Term\n: its meaning", ["Term", "its meaning"]),
        ("## Title {#id}\n\nline ^block-1", ["Title", "line"]),
        (
            '<div class="a">\n<img src="b">\n<p>A <b>cap</b></p><pre>x</pre>\n</div>',
            ["A <g1>cap</g1>"],
        ),
        ("<!-- hidden -->\n\n    code\n\n`only code`\n\n42\n\n{% include a.html %}", []),
        ("wrapped\nline  \nbroken\\\nagain", ["wrapped line<br>broken<br>again"]),
        ("Roses are red\nViolets are blue", ["Roses are red<br>Violets are blue"]),
        ("中文换\n行了，and\nmore", ["中文换行了，and more"]),
        ("---\ntitle: 'It''s'\nlayout: post\n---\nBody", ["It's", "Body"]),
    ],
)
def test_the_model_sees_only_words(text, sent):
    assert wire(text) == sent
    document = read_document(text, ".md")
    output = document.render(shouted(document), LAYOUT)
    assert [line.lower() for line in wire(output)] == [line.lower() for line in sent]


def test_segments_know_their_kind_line_and_level():
    text = "---\ntitle: T\n---\n## H\n\nP\n\n1. I\n\n|C|\n|-|\n"
    assert [(s.kind, s.line, s.level) for s in read_document(text, ".md").segments] == [
        (Kind.TITLE, 2, 0),
        (Kind.HEADING, 4, 2),
        (Kind.PARAGRAPH, 6, 0),
        (Kind.ITEM, 8, 0),
        (Kind.CELL, 10, 0),
    ]


@pytest.mark.parametrize(
    ("text", "answer", "output"),
    [
        ("**Note:** this", "<g1>注意：</g1>这是", "**注意**：这是"),
        ("a _word_ here", "一个<g1>词</g1>在此", "一个*词*在此"),
        ("a **word** here", "是<g1>“词”</g1>的", "是 **“词”** 的"),
        ("a *word* here", "ein<g1> Wort </g1>hier", "ein *Wort* hier"),
        ("**a** and **b**", "<g1>甲</g1><g2>乙</g2>", "<strong>甲</strong><strong>乙</strong>"),
        ("two * three * four", "二*三*四", r"二\*三\*四"),
        ("wow [link](u)", "哇!<g1>链接</g1>", r"哇\![链接](u)"),
        ("see [Docs]\n\n[docs]: /u", "见<g1>文档</g1>", "见[文档][docs]\n\n[docs]: /u"),
        ("at https://a.b/ now", "在<x1/>上", "在 https://a.b/ 上"),
        ("at https://a.b/c now", "在<x1/>。好", "在https://a.b/c 。好"),
        ("In 1990.", "1990. 那年", r"1990\. 那年"),
        ("> - item", "一<br>二", "> - 一  \n>   二"),
        ("| a |\n|---|", "甲|乙<br>丙", "| 甲\\|乙<br/>丙 |\n|---|"),
        ("# C sharp", "C #", r"# C \#"),
        ('+++\ntitle = "T"\n+++\n', '“题” "x": y', '+++\ntitle = "“题” \\"x\\": y"\n+++\n'),
    ],
)
def test_markup_still_works_among_new_words(text, answer, output):
    assert translated(text, answer) == output


def test_mdx_words_cannot_become_code():
    document = read_document("Less than five\n", ".mdx")
    assert document.render({1: Translation("<5 {")}, LAYOUT) == "\\<5 \\{\n"


def test_bilingual_puts_each_translation_after_its_source():
    text = "# Head\n\n> Quote\n\n- Item\n\n| Cell |\n|---|\n\n```\ncode\n```\n"
    assert translated(text, "题", "引", "项", "格", layout=Layout(CHINESE, bilingual=True)) == (
        "# Head / 题\n\n> Quote\n>\n> 引\n\n- Item  \n  项\n\n"
        "| Cell<br/>格 |\n|---|\n\n```\ncode\n```\n"
    )


def test_a_huge_paragraph_is_cut_at_sentences_and_joined_again():
    document = read_document("Boats *come. In* at dawn. " * 500 + "\n", ".md")
    assert len(document.segments) == 4
    assert all(segment.text.endswith("dawn.") for segment in document.segments)
    assert (
        document.render(shouted(document), LAYOUT)
        == ("BOATS *COME. IN* AT DAWN. " * 500).strip() + " \n"
    )


def test_verify_names_the_segment_where_structure_was_lost():
    text = "One\n\n- two\n\nSee [three](u)\n\n```\ncode\n```\n"
    document = read_document(text, ".md")
    for damaged, segment in [("- two", 2), ("](u)", 3), ("code", 3)]:
        [finding] = document.verify(text.replace(damaged, "x"), {}, LAYOUT)
        assert (finding.segment, finding.check, finding.blocking) == (segment, "structure", True)


@pytest.mark.parametrize("opener", ["> ", "- "])
def test_nesting_past_the_limit_is_refused_and_not_skipped(opener):
    assert wire(opener * MAX_NESTING + "deep") == ["deep"]
    with pytest.raises(MalformedError, match="line 3: nested more than"):
        read_document("a\n\n" + opener * 500 + "deep", ".md")


INLINES = ["tide", "rope, then", "*calm*", "**Note:**", "_soft_", '**"odd"**', "`a*b`", "~~old~~"]
INLINES += [
    "[a *pier*](/p_q)",
    "![a gull](g.png)",
    "[ref]",
    "<b>bold</b>",
    "***both***",
    "2 * 3",
    r"\*",
]
BLOCKS = ["{}\n{}", "## {}", "- {}\n  {}\n- {}", "1. {}\n\n   {}", "> {}\n{}", "> - {}  \n>   {}"]
BLOCKS += ["| {} | {} |\n|--|--|\n| {} | 1 |", "```\n{}\n```", "{}\n===", "-\t{}\n\t{}", "***"]


def elements(markdown):
    html = RENDERER.render(markdown).replace("<b>", "<strong>")
    return Counter(
        re.findall(r'<([a-z]\w*)( (?:href|src)="[^"]*")?', html)
        + re.findall("(?s)<code>.*?<", html)
    )


@pytest.mark.parametrize("seed", range(100))
def test_any_document_keeps_its_bytes_or_its_structure(seed):
    rng = random.Random(seed)

    def line():
        return " ".join(["so", *rng.choices(INLINES, k=rng.randint(0, 5))])

    blocks = [block.format(line(), line(), line()) for block in rng.choices(BLOCKS, k=6)]
    text = "\n\n".join([*blocks, "[ref]: /r\n"])
    document = read_document(text, ".md")
    same, chinese = {}, {}
    for segment in document.segments:
        masked = mask(segment.text, document.syntax)
        same[segment.id] = Translation(unmask(masked.text, masked, document.syntax))
        answer = re.sub(r"(<[^>]*>)|[A-Za-z]+", lambda word: word[1] or "字", masked.text)
        answer = answer.translate(str.maketrans(':,"', "：，“", " "))
        chinese[segment.id] = Translation(unmask(answer, masked, document.syntax))
    assert document.render(same, LAYOUT) == text
    output = document.render(chinese, LAYOUT)
    assert elements(output) == elements(text)
    assert document.verify(output, chinese, LAYOUT) == []
