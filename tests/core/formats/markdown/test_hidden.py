"""What no reader sees is in no segment, and what the model adds does not come alive."""

import re

import pytest
from markdown_it import MarkdownIt

from diglot.core.domain.document import Translation
from diglot.core.formats import read_document
from diglot.core.formats.base import Layout
from diglot.core.text.markup import mask, unmask
from support.books import texts, written
from support.format_contract import CHINESE, LAYOUT

TAG = re.compile(r"<[A-Za-z/]\w*")


@pytest.mark.parametrize(
    ("text", "seen"),
    [
        ("%% secret %%\n\nShown", ["Shown"]),
        ("One %% secret %% two, **three %%secret%%**.", ["One two, **three**."]),
        ("%%secret%% One\n\n# Two %%secret%%", ["One", "Two"]),
        ("%%\nsecret\n\n# secret\n\n```\n%% code\n```\n\n- secret\n%%\n\nShown", ["Shown"]),
        ("One %% secret\n\nsecret\n\nsecret %% Two", ["One", "Two"]),
        ("> One %% secret\n> secret %% two\n> three", ["One two three"]),
        ("| One %%secret%% two | %%secret%% |\n|-|-|", ["One two"]),
        ("One\n\n%%\nsecret to the end", ["One"]),
        ("One %% secret `%%` secret %% two", ["One two"]),
        ("One <!-- secret --> two", ["One two"]),
        ("One <!-- secret\n\nsecret -->\n\nTwo", ["One", "Two"]),
        ("One <span hidden>secret <span>secret</span></span> two", ["One two"]),
        ('<div hidden>\n\nsecret ![secret](a)\n\n<img alt="a secret">\n\n</div>\n\nOne', ["One"]),
        ('<p style="display: none">secret</p>\n\nOne', ["One"]),
        ("One {% comment %}secret{% endcomment %} {>> secret <<} two", ["One two"]),
        ("One {/* secret */} two\n\n{/* secret\n\nsecret */}", ["One two"]),
    ],
)
@pytest.mark.parametrize("suffix", [".md", ".mdx"])
@pytest.mark.parametrize("bilingual", [False, True])
def test_hidden_text_is_in_no_segment_and_stays_hidden(text, seen, suffix, bilingual):
    document = read_document(text, suffix)
    assert texts(document) == seen
    assert document.render({}, Layout(CHINESE, bilingual)) == text
    output = written(document, *(each.replace("One", "Eins") for each in seen), bilingual=bilingual)
    assert output.count("secret") == text.count("secret")
    assert "secret" not in str(texts(read_document(output, suffix)))


@pytest.mark.parametrize(
    "text",
    [
        "Write `%%` or `%%time` here",
        "It is 100%% sure, and 50%% more",
        "Use %% for a percent sign",
        '<span class="hidden-sm" aria-hidden="true" title="">Shown</span> here',
    ],
)
def test_what_only_looks_hidden_is_translated(text):
    assert texts(read_document(text, ".md")) == [text]


def test_a_comment_that_may_be_none_is_named():
    [notice] = read_document("Use %% here\n\nAnd this\n\nor %% there", ".md").notices
    assert "lines 1 to 5" in str(notice)


def test_what_is_marked_not_to_be_translated_is_not_sent():
    text = 'See <span translate="no">Tide Pro</span>\n\n<div translate="no">\n\nKept\n\n</div>'
    document = read_document(text, ".md")
    assert [mask(each, document.syntax).text for each in texts(document)] == ["See <x1/>"]


def test_neither_the_model_nor_the_client_gets_a_comment(run, diglot, server, tmp_path):
    lines = (f"Boat {n} leaves %% secret %% at <!-- secret --> dawn." for n in range(120))
    (path := tmp_path / "a.md").write_text("\n\n".join(lines), "utf-8")
    assert run(path, "--chunk-size", "20").code == 0
    assert any("</work>" in request.user for request in server.requests)
    assert not any("secret" in request.user for request in server.requests)
    assert diglot("export", path, "--format", "table").code == 0
    table = read_document((tmp_path / "a.zh-CN.table.docx").read_bytes(), ".docx")
    assert "Boat 7 leaves at dawn." in texts(table)


@pytest.mark.parametrize("suffix", [".md", ".mdx"])
@pytest.mark.parametrize(
    "added",
    [
        "[a](javascript:alert(1))",
        "![a](data:text/html,x)",
        "[a](b c)",
        "[a](https://a.b) www.a.b",
        "<javascript:alert(1)>",
        "<img src=x onerror=alert(1)",
        "<script>alert(1)</script>",
        "{{< include a >}} {% include a %} {{ a { }}",
        "{alert(1)}",
    ],
)
@pytest.mark.parametrize("source", ["Go `x` on", "<p>\nGo on\n</p>", '<img alt="Go on"/>'])
def test_nothing_that_the_model_adds_comes_alive(source, added, suffix):
    document = read_document(source, suffix)
    text = unmask(f"走{added}", mask(texts(document)[0], document.syntax), document.syntax)
    output = document.render({1: Translation(text)}, LAYOUT)
    renderer = MarkdownIt()
    renderer.validateLink = lambda url: True
    assert {*TAG.findall(renderer.render(output))} <= {*TAG.findall(renderer.render(source))}
    assert TAG.findall(output) == TAG.findall(source)
    assert not re.search(r"\{[{%]", output)
    assert "{a" not in output.replace(r"\{", "")
