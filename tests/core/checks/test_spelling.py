"""Typos and doubled words, and the style's note on typed text."""

import pytest

from diglot.core.config.word_lists import add_word, word_list_file
from diglot.core.domain.document import Author, Severity
from diglot.core.domain.terms import Term
from diglot.core.text import spelling
from diglot.core.text.languages import resolve_language
from support.sheets import findings

GERMAN = resolve_language("de")


def notes(text, to="de", source="It is so.", **options):
    return findings("spelling", (source, text), to=to, profile="document", **options)


@pytest.mark.parametrize(
    ("to", "text", "mended"),
    [
        ("de", "Die Kündigug gilt.", "Die Kündigung gilt."),
        ("de", "Das ist eigendlich gut.", "Das ist eigentlich gut."),
        ("de", "Die <i>Rechung</i>, eine Rechung.", "Die <i>Rechnung</i>, eine Rechnung."),
        ("de", "Das ist regelmäßgi so.", "Das ist regelmäßig so."),
        ("de", "DIE KÜNDIGUG GILT.", "DIE KÜNDIGUNG GILT."),
        ("de", "Das ist ist gut.", "Das ist gut."),
        ("de", "Die die Tür ist zu.", "Die Tür ist zu."),
        ("fr", "Merci beacoup.", "Merci beaucoup."),
        ("fr", "C’est l’entrepirse.", "C’est l’entreprise."),
        ("es", "Nesesario no es.", "Necesario no es."),
        ("en", "We recieve it.", "We receive it."),
    ],
)
def test_a_slip_is_a_note_with_its_fix(to, text, mended):
    (note,) = notes(text, to)
    assert (note.severity, note.fix.text) == (Severity.NOTE, mended)


@pytest.mark.parametrize(
    ("to", "text"),
    [
        ("de", "Der Hafenkranführerschein gilt."),
        ("de", "Die Frau, die die Tür öffnet, weiß, wo Sie sie finden."),
        ("de", "Das ist der Grund, aus dem dem Kind kalt ist."),
        ("de", "Siehe rechung.pdf, rechung_neu und rechung@example.com."),
        ("de", "Die <b>Rechnun</b>g und die Rechnun\xadgen."),
        ("de", "Ich wollte eigentlic…"),
        ("fr", "Nous nous verrons aujourd’hui à Bora Bora."),
        ("fr", "Il a vu Beacoup hier."),
        ("en", "She wouldn’t say that that was so."),
        ("id", "Hati hati di jalan."),
    ],
)
def test_correct_text_has_no_note(to, text):
    assert notes(text, to) == []


def test_no_fix_guesses_between_ss_and_the_sharp_s():
    (note,) = notes("Die Strase ist lang.")
    assert note.fix is None
    assert "“Straße”" in note.message
    assert notes("Die Strase ist lang.", "de-CH")[0].fix.text == "Die Strasse ist lang."


def test_the_source_and_the_glossary_are_exempt():
    assert notes("Das ist Rechungs Haus.")
    assert not notes("Das ist Rechungs Haus.", source="It is the house of Rechung.")
    assert not notes("Die Rechung kommt.", terms=[Term("bill", "Rechung")])
    assert not notes("Ich ich weiß es.", source="I I know.")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_word_list_is_read_as_it_was_saved(encoding):
    path = word_list_file(GERMAN)
    path.parent.mkdir(parents=True)
    path.write_bytes("# Wörter für Müller, nicht Rechung\r\n\r\n KÜNDIGUG \r\n".encode(encoding))
    assert [note.subject for note in notes("Die Kündigug der Rechung.")] == ["rechung"]
    add_word(GERMAN, "Rechung")
    assert notes("Die Kündigug der Rechung.") == []


def test_a_check_does_not_wait_for_a_speller_that_is_loading(monkeypatch):
    monkeypatch.setattr(spelling, "_loaded", {})
    with spelling.without_waiting("de"):
        assert [note.subject for note in notes("Die Rechung ist ist da.")] == ["ist ist"]


@pytest.mark.parametrize(
    ("to", "typed", "mended"),
    [
        ("de", 'Er sagte  "ja" , dann ging er .', "Er sagte „ja“, dann ging er."),
        ("de", "Gut,dann ( morgen ) !", "Gut, dann (morgen)!"),
        ("fr", "Quoi ? Bon!", "Quoi\xa0? Bon\xa0!"),
        ("de", "Es kostet 1,50 und ... mehr.", None),
    ],
)
def test_typed_text_gets_the_style_s_note(to, typed, mended):
    options = {"to": to, "profile": "document", "style": "prose"}
    found = findings("style", ("So.", typed), author=Author.PERSON, **options)
    assert [note.fix.text for note in found] == [mended] * bool(mended)
    assert findings("style", ("So.", typed), author=Author.IMPORT, **options) == []


def test_the_style_s_note_quotes_the_place_that_it_would_change():
    typed = 'Jede Änderung muss von beiden Parteien schriftlich vereinbart werden, also "fest".'
    options = {"to": "de", "profile": "document", "style": "prose", "author": Author.PERSON}
    (note,) = findings("style", ("So.", typed), **options)
    assert note.message == "The house style has “…inbart werden, also „fest“.”."
