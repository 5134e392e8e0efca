"""The pages of documentation sites: front matter, components, shortcodes and pictures."""

import pytest

from diglot.core.formats import read_document
from diglot.core.text.markup import mask, unmask
from support.books import texts, written


def answered(text, *answers, suffix=".md"):
    document = read_document(text, suffix)
    masks = (mask(source, document.syntax) for source in texts(document))
    pairs = zip(answers, masks, strict=True)
    return written(document, *(unmask(answer, masked, document.syntax) for answer, masked in pairs))


@pytest.mark.parametrize(
    ("text", "output"),
    [
        (
            "---\nid: a\ndescription: >\n  One\nslug: b\n---\n",
            '---\nid: a\ndescription: "一*二*"\nslug: b\n---\n',
        ),
        (
            "---\nsidebar: {label: One, order: 2}\n---\n",
            '---\nsidebar: {label: "一*二*", order: 2}\n---\n',
        ),
        (
            "---\nsidebar_label: &a One\nx: *a\n---\n",
            '---\nsidebar_label: &a "一*二*"\nx: *a\n---\n',
        ),
        (
            "+++\nlinkTitle = 'One'\nurl = 'a'\n+++\n",
            "+++\nlinkTitle = \"一*二*\"\nurl = 'a'\n+++\n",
        ),
    ],
)
def test_the_fields_that_readers_see_are_translated(text, output):
    assert answered(text, "一*二*") == output


@pytest.mark.parametrize("suffix", [".md", ".mdx"])
@pytest.mark.parametrize(
    "template",
    [
        '<img src="a.png" alt="{}" />\n',
        '<Card\n  title="{}"\n  href="/a" icon="small boat"\n/>\n',
        '- `<a title="Code">` <Badge text="{}" />\n',
        '{{{{< figure src="a.png" caption="{}" >}}}}\n',
        '<Code title="package.json" description="{}" />\n',
    ],
)
def test_the_attributes_that_readers_see_are_translated(template, suffix):
    assert answered(template.format("A boat"), '一条"船"', suffix=suffix).replace(
        "“", "”"
    ) == template.format("一条”船”")


def test_an_attribute_follows_its_tag_within_the_sentence():
    text = 'Press <img src="a" alt="the bell"> or <abbr title="Go on">GO</abbr>.'
    assert answered(text, "<g2>GO</g2>或<x1/>", "铃", "继续") == (
        '<abbr title="继续">GO</abbr>或<img src="a" alt="铃">'
    )


@pytest.mark.parametrize(
    "code",
    [
        "{{< highlight go >}}\n// add up\n\ntotal := 1\n{{< /highlight >}}",
        '{{% code file="a" %}}\nsome words\n{{% /code %}}',
        '{{< tabpane >}}\n{{< tab header="Go" >}}\nsome words\n{{< /tab >}}\n{{< /tabpane >}}',
        '{{< tab lang="go" >}}\nsome words\n{{< /tab >}}',
    ],
)
def test_the_code_of_a_shortcode_is_kept_and_its_prose_is_not(code):
    text = f"{{{{% note %}}}}\nMind it\n{{{{% /note %}}}}\n{code}\n"
    assert answered(text, "小心") == text.replace("Mind it", "小心")


def test_a_list_may_stand_deep_in_components():
    assert texts(read_document("<A>\n    - One\n    - Two\n</A>\n", ".mdx")) == ["One", "Two"]


def test_a_link_may_have_a_template_for_its_address():
    text = 'See [the guide]({{< ref "a.md" >}}) now'
    assert answered(text, "见<g1>指南</g1>") == '见[指南]({{< ref "a.md" >}})'


def test_a_component_ends_a_paragraph_at_any_indent():
    text = "<A>\n  <B>\n    <C>\n      One\n      ```\n      code\n      ```\n      Two\n"
    text += "    </C>\n  </B>\n</A>\n"
    assert answered(text, "一", "二", suffix=".mdx") == text.replace("One", "一").replace(
        "Two", "二"
    )


@pytest.mark.parametrize(
    ("text", "answer", "output"),
    [
        ("3 to 5, 10 to 20", "3~5일, 10~20달러", r"3\~5일, 10\~20달러"),
        ("3 to 5 days", "3~5일", "3~5일"),
        ("H~2~O for 3 to 5", "H~2~O 3~5", r"H~2~O 3\~5"),
        ('Click **"Save"** now', '<g1>"저장"</g1>을 클릭', '<strong>"저장"</strong>을 클릭'),
        ("点[这里](a)继续", "Click<g1>here</g1>to go on", "Click [here](a) to go on"),
    ],
)
def test_other_scripts_keep_their_meaning(text, answer, output):
    assert answered(text, answer) == output


@pytest.mark.parametrize("reader", ["original", "article"])
def test_the_data_of_a_picture_is_in_no_segment(reader):
    picture = f"![A boat](data:image/png;base64,{'QUJD' * 50_000})"
    document = read_document(f"# Boats\n\nSee {picture}\n", ".md", reader)
    assert max(map(len, texts(document))) < 100
    output = written(document, *(text.replace("See", "见") for text in texts(document)))
    assert f"见 {picture}" in output


def test_what_other_dialects_name_is_kept():
    text = 'import Tabs from "@theme/Tabs";\n\n*[CLI]: Command line\n\nSee {ref}`a` now\n'
    assert answered(text, "<x1/> 命令行", "见<x1/>") == (
        'import Tabs from "@theme/Tabs";\n\n*[CLI]: 命令行\n\n见{ref}`a`\n'
    )


@pytest.mark.parametrize(
    "template",
    [
        "```{note}\nWORDS\n```\n",
        "- ```{admonition} WORDS\n  :class: tip\n\n  WORDS\n  ```\n",
        "````{tab-set}\n```{tab-item} WORDS\nWORDS\n```\n````\n```{python}\nsome code\n```\n",
        ":::{figure} boat.png\n:alt: WORDS\n:width: 200px\n\nWORDS\n:::\n",
        ":::{toctree}\n:caption: WORDS\n\ninstall\nusage\n:::\n",
        "(first-steps)=\n# WORDS\n\n% Not for the client\n",
        "::: details WORDS {open}\nWORDS\n:::\n\n<<< @/snippets/boat.js{2}\n",
        "/// note | WORDS\nWORDS\n///\n\n//// tab | WORDS\n    new: true\n\nWORDS\n////\n",
        '::card{title="WORDS" icon="x"}\nWORDS\n::\n',
        '::: {.callout-note title="WORDS"}\nWORDS\n:::\n',
        ':::image source="a.png" alt-text="WORDS":::\n\n[!INCLUDE [some name](a.md)]\n',
        '{% include note.html content="WORDS" %}\n',
        '{{% notice warning "WORDS" %}}\nWORDS\n{{% /notice %}}\n',
        "| WORDS | WORDS |\n|---|---|\n| `int | None` | WORDS |\n",
    ],
)
def test_only_the_prose_of_a_generators_blocks_is_translated(template):
    answers = ["小船"] * template.count("WORDS")
    text = template.replace("WORDS", "A boat")
    assert answered(text, *answers) == template.replace("WORDS", "小船")


@pytest.mark.parametrize(
    ("text", "answer", "output"),
    [
        ("See {ref}`the boat <boat>` now", "见<g1>船</g1>", "见{ref}`船 <boat>`"),
        ("Call {py:func}`os.stat` now", "调用<x1/>", "调用{py:func}`os.stat`"),
        ("Press ++ctrl+del++ in C++", "在C++中按<x1/>", "在C++中按++ctrl+del++"),
        (
            "It is :badge[new] [@lee2020, p. 3]",
            "是<g1>新的</g1> <x2/>",
            "是:badge[新的] [@lee2020, p. 3]",
        ),
        ("One <!--more--> two", "一<x1/>二", "一<!--more-->二"),
        ("(a)=\n\nHalf of it", "%50 kadar", "(a)=\n\n\\%50 kadar"),
        ("% of all boats", "船的百分比", "船的百分比"),
        ("| |\n|-|\n| Use `a|b` |", "用<x1/>|", "| |\n|-|\n| 用`a|b`\\| |"),
    ],
)
def test_a_generators_inline_markup_keeps_working(text, answer, output):
    assert answered(text, answer) == output


def test_an_anchor_is_followed_after_the_base_address_of_jekyll():
    link = "[x]({{{{ site.baseurl }}}}#{})".format
    assert answered(f"# Boats\n\n{link('boats')}", "船", "<g1>x</g1>") == f"# 船\n\n{link('船')}"


@pytest.mark.parametrize(
    ("text", "answer", "output"),
    [
        ("然后**开始**工作", "Then<g1>start</g1>work", "Then **start** work"),
        ("The main **station** is", "Der Haupt<g1>bahnhof</g1> ist", "Der Haupt**bahnhof** ist"),
        ("The **main** station", "Der <g1>Haupt</g1>bahnhof", "Der **Haupt**bahnhof"),
    ],
)
def test_emphasis_that_lost_both_its_spaces_gets_them_back(text, answer, output):
    assert answered(text, answer) == output


@pytest.mark.parametrize("suffix", [".md", ".txt"])
def test_a_telephone_number_keeps_its_order_in_arabic(suffix):
    text = "اتصل +44 20 7946 أو https://a.example/+1-22-33 @jo"
    output = written(read_document("Call us", suffix), text, to="ar")
    assert output == text.replace("+44", "\u200e+44")
    assert texts(read_document(output, suffix)) == [text]


@pytest.mark.parametrize(
    ("text", "answers", "output"),
    [
        ('See [it](a.md "Big map").', ["见<g1>它</g1>。", '大"图'], '见[它](a.md "大”图")。'),
        ("![Boat](<a b.png> 'At sea')", ["<g1>船</g1>", "海上"], "![船](<a b.png> '海上')"),
        ('![](a.png "At sea")', ["海上"], '![](a.png "海上")'),
        ('![Boat](a.png ":size=50 x")', ["<g1>船</g1>"], '![船](a.png ":size=50 x")'),
        ('Type `[a](b "Big map")`.', ["输入<x1/>"], '输入`[a](b "Big map")`'),
    ],
)
def test_a_links_title_is_translated(text, answers, output):
    assert answered(f"{text}\n", *answers) == f"{output}\n"
