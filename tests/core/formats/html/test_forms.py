from lxml import html

from diglot.core.formats import read_document
from support.books import page, texts, written


def form(body, *translated, head="", **layout):
    output = written(read_document(f"{head}<form>{body}</form>", ".html"), *translated, **layout)
    return html.fromstring(output).forms[0]


def test_an_option_sends_what_it_sent():
    body = '<select name="t"><option> One\n way<option value="r">Return<option>12</select>'
    for layout in ({}, {"bilingual": True}):
        select = form(body, "单程", "往返", **layout).inputs["t"]
        assert [each.get("value") for each in select] == ["One way", "r", None]
        assert "单程" in select[0].text


def test_a_named_submit_button_shows_the_translation_and_sends_the_source():
    body = '<input type="submit" name="do" value="Save" class="big"/> <input type=submit value=Go>'
    named, nameless = form(body, "保存", "走")
    assert (named.tag, named.text, named.get("value")) == ("button", "保存", "Save")
    assert (named.get("type"), named.get("name"), named.get("class")) == ("submit", "do", "big")
    assert (nameless.tag, nameless.get("value")) == ("input", "走")


def test_such_a_button_can_be_translated_again():
    source = page("Tides", '<form><input type="submit" name="do" value="Save"/></form>')
    chinese = read_document(written(read_document(source, ".xhtml"), "潮", "保存"), ".xhtml")
    assert texts(chinese) == ["潮", "保存"]
    output = written(chinese, "Flut", "Sichern", to="de")
    assert ' value="Save" data-diglot-value="Save">Sichern</button>' in output


def test_a_form_keeps_the_encoding_that_its_server_expects():
    assert form("Name", head="<meta charset=gbk>").get("accept-charset") == "gbk"
    assert form("Name", head="<meta charset=UTF-8>").get("accept-charset") is None
