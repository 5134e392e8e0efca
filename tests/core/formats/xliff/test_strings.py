"""Software's strings: variables, plural forms, keys and sub-flows."""

import re

import pytest

from diglot.core.formats import read_document
from diglot.core.formats.xliff.document import XliffDocument
from diglot.core.text.languages import resolve_language
from diglot.core.text.markup import mask, unmask
from support.books import texts, written

VARIABLES = """
    %(userName)s %(n).2f %&lt;name>s %{name} {} {:>5} {name!r} {0,-8:N2} {user-name} {{{raw}}}
    $t(common.file) :name $1 $USER$ ${a.b} $(NAME) #{name} @:app.name __count__ %1 %L1 %n %c
    &lt;0/> {1,-10} {%endif%} &lt;%=name%> *|FNAME|* %%TOKEN%% [[place]] @.lower:a.b \\(name) \\n
"""
BOATS = "{n, plural, one {# boat for {name}} other {# boats for {name}}}"


def xliff(*units, target=""):
    bodies = (
        u if u.startswith("<") else f"<trans-unit><source>{u}</source></trans-unit>" for u in units
    )
    return (
        f'<xliff version="1.2"><file source-language="en" target-language="{target}">'
        f"<body>{''.join(bodies)}</body></file></xliff>"
    )


def unit(id, source, target=""):
    target = target and f"<target>{target}</target>"
    return f'<trans-unit id="{id}"><source>{source}</source>{target}</trans-unit>'


def answered(source, answer):
    document = XliffDocument(xliff(source))
    return unmask(answer, mask(texts(document)[0], document.syntax), document.syntax)


@pytest.mark.parametrize(
    "variable",
    VARIABLES.split(),
)
def test_a_variable_is_protected(variable):
    document = XliffDocument(xliff(f"Send {variable} now"))
    assert mask(texts(document)[0], document.syntax).text == "Send <x1/> now"


def test_numbered_tags_are_a_pair():
    document = XliffDocument(xliff("Click &lt;0>here&lt;/0>, %1%2"))
    assert mask(texts(document)[0], document.syntax).text == "Click <g1>here</g1>, <x2/><x3/>"


@pytest.mark.parametrize(
    "words", ["%5 indirim", "%50si", "%2,5 arttı", "格式:json", "$5", "at 10:30"]
)
def test_what_no_source_has_is_no_variable(words):
    assert not XliffDocument(xliff("Save 5% with :code")).syntax.spans(words)


@pytest.mark.parametrize(
    ("source", "answer", "text"),
    [
        ("Photo of {0}", "Photo d'<x1/>", "Photo d’{0}"),
        ("Photo of %s", "Photo d'<x1/>", "Photo d'%s"),
        ("It''s {0}", "C''est <x1/>", "C''est {0}"),
        (
            "{n, plural, other {# of {a}}}",
            "<x1/>'<x2/>' d'<x3/><x4/>",
            "{n, plural, other {‘#’ d’{a}}}",
        ),
    ],
)
def test_an_apostrophe_quotes_no_variable(source, answer, text):
    assert answered(source, answer) == text


def test_the_model_makes_the_forms_that_only_the_target_has(run, server, tmp_path):
    (path := tmp_path / "app.xlf").write_text(xliff(BOATS), "utf-8")
    one, other = "1|<x1/><x2/> лодка для <x3/>", "<x4/><x5/> лодки для <x6/><x7/>\n"
    more = "} few {<x2/> лодки для <x3/>} many {<x2/> лодок для <x3/>"
    answers = iter([one + other, one + more + other])
    server.script = lambda request: next(answers)
    assert run(path, "--to", "ru", "--no-brief").code == 0
    assert "few (2, 3, 4, 22), many (0, 5, 6, 7)" in server.requests[0].user
    assert "lacks forms" in server.requests[1].user
    assert "} many {# лодок для {name}} other {" in (tmp_path / "app.ru.xlf").read_text("utf-8")


def test_a_form_that_the_target_lacks_may_go(run, server, tmp_path):
    (path := tmp_path / "app.xlf").write_text(
        xliff("{n, plural, one {# boat} few {# boats} other {# boats}}"), "utf-8"
    )
    server.script = lambda request: "1|<x1/><x2/> Boot<x5/><x6/> Boote<x7/>\n"
    assert run(path, "--to", "de", "--no-brief").code == 0


@pytest.mark.parametrize(
    ("ids", "forms"),
    [
        (["/a:dict/n:dict/few:dict/:string"], ["few"]),
        (["boats|==|plural.many"], ["many"]),
        (["boats_one", "boats_other"], ["one", "other"]),
        (["boats[one]", "boats[other]"], ["one", "other"]),
        (["step_one", "step_two", "gender.other"], ["", "", ""]),
    ],
)
def test_a_unit_knows_its_key_and_its_plural_form(ids, forms):
    segments = XliffDocument(xliff(*(unit(id, "Some boats") for id in ids))).segments
    assert [(each.key, each.plural_form) for each in segments] == list(zip(ids, forms, strict=True))


def test_gettext_counts_its_forms():
    group = f'<group restype="x-gettext-plurals">{unit("a", "A boat")}{unit("b", "Boats")}</group>'
    assert XliffDocument(xliff(group)).segments[1].plural_form == "msgstr[1]"


def test_the_words_of_a_key_are_in_its_target():
    units = unit("1", "ferry.late", "The ferry is late."), unit("save", "save", "Save it")
    document = XliffDocument(xliff(*units, target="en"))
    assert texts(document) == ["The ferry is late.", "Save it"]
    assert not document.given(resolve_language("de"))
    output = written(document, "Die Fähre kommt später.", to="de")
    assert '<source>ferry.late</source><target state="translated">Die Fähre' in output
    assert '<target state="needs-translation">Save it<' in output


def test_a_key_with_no_words_is_left_and_named():
    document = XliffDocument(xliff(unit("1", "ferry.delay.notice"), unit("2", "Go")))
    assert texts(document) == ["Go"]
    assert "ferry.delay.notice" in str(document.notices[0])
    assert written(document, "走").count("<target") == 1


@pytest.mark.parametrize("id", ['id="1"', ""])
def test_a_sub_flow_is_translated_beside_its_sentence(id):
    document = XliffDocument(xliff(unit("1", f"See <ph {id}>(<sub>A boat</sub>)</ph>")))
    output = written(document, texts(document)[0].replace("See ", "看"), "船")
    assert re.search("看<ph[^>]*>.<sub>船</sub>", output)


@pytest.mark.parametrize("id", ['id="1"', ""])
def test_the_words_of_a_sub_flow_are_translated(id):
    document = XliffDocument(xliff(unit("1", f'<ph {id}>&lt;img alt="<sub>A boat</sub>"></ph>')))
    output = written(document, "一条船")
    assert 'alt="<sub>一条船</sub>"' in output.partition("<target")[2]
    assert XliffDocument(output).given(resolve_language("zh-CN"))[1].translation.text == "一条船"


@pytest.mark.parametrize(
    ("source", "answer", "text"),
    [
        ("请点{}继续", "Click<g1>here</g1>to go on", "Click {} to go on"),
        ("Click {} now", "Klicke<g1>here</g1>jetzt", "Klicke {} jetzt"),
        ("Our {} work", "Unsere <g1>here</g1>s", "Unsere {}s"),
        ("Some{}s", "Irgend<g1>here</g1>n", "Irgend{}n"),
        ("Click {} now", "点<g1>here</g1>吧", "点{}吧"),
    ],
)
def test_a_space_that_is_lost_beside_a_link_is_put_back(source, answer, text):
    link = "&lt;0>here&lt;/0>"
    assert answered(source.format(link), answer) == text.format("<0>here</0>")


@pytest.mark.parametrize("key", ["LOGIN_BUTTON", "HOME.PAGE_TITLE", "checkout:payButton"])
def test_keys_in_other_styles_are_not_translated(key):
    assert texts(XliffDocument(xliff(key, "CANCEL", "U.S.A"))) == ["CANCEL", "U.S.A"]


def test_a_file_from_phrase_keeps_the_tags_that_it_writes_as_text():
    unit = "<source>The {1&gt;boat&lt;1} is {b&gt;very&lt;b} {i&gt;late&lt;i}.{2}</source>"
    document = read_document(
        '<xliff version="1.2"><file source-language="en"><body>'
        f'<trans-unit id="1">{unit}</trans-unit></body></file></xliff>',
        ".mxliff",
    )
    masked = mask(document.segments[0].text, document.syntax).text
    assert masked == "The <x1/>boat<x2/> is <x3/>very<x4/> <x5/>late<x6/>.<x7/>"
