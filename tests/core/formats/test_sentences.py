"""Cutting prose into sentences, and writing them as paragraphs."""

import pytest

from diglot.core.domain.document import JOINED, Translation
from diglot.core.formats import read_document
from diglot.core.formats.base import Document, Layout
from diglot.core.formats.sentences import SentenceDocument, cut
from diglot.core.text.languages import resolve_language
from support.jobs import srt


def sentences_of(text, suffix=".md", language="en"):
    return cut(read_document(text, suffix), language)


def rendered(document, texts, language="zh-CN"):
    translations = {
        id: text if isinstance(text, Translation) else Translation(text)
        for id, text in enumerate(texts, 1)
        if text
    }
    return document.render(translations, Layout(resolve_language(language)))


@pytest.mark.parametrize(
    ("language", "marked"),
    [
        ("en", "Dr. Lee sails at 5 a.m. Eastern time.| J. K. Vane stays.| Why?| Nobody knows."),
        ("de", "Sie kommt am 3. Mai, z. B. mit dem Zug.| Prof. Alt wartet."),
        ("fr", "Il pleut.| M. Dupont arrive.| Elle dit : « Viens. Vite. »"),
        ("zh", "他说：“走吧。快点。”|她没动。|真的吗？！"),
        ("ko", '그는 "가자." 라고 했다.| 비가 왔다.'),
        ("ko", "그가 말했다.| “비가 온다.”"),
        ("ja", "雨が降った。|6月には晴れた。|「行こう。」と彼は述べた。|A.I.の話だ。"),
        ("zh", "他走了。|1939 年 Mr. Li 来了。"),
        ("hi", "मि. शर्मा आए।| बारिश हुई।"),
        ("th", "ปี พ.ศ. 2561 มร. อดัมกล่าว"),
        ("en", '"Why?" Tom asked.| "Go."| He went.'),
        ("en", "Fees are incl. VAT, per para. 4 and Vol. 2.| See Schedule A.| The rest is free."),
        ("en", "It is shown in Table. [1](#one).| It is clear."),
        ("de", "Es gilt Anlage 2.| Der Preis ist zzgl. Porto und inkl. Zoll fällig."),
        ("fr", "Voir l'art. L. 12 du Code.| Il s'applique."),
        ("it", "Paga la Alfa S.p.A. Milano.| Poi parte."),
        ("ru", "По ст. 5 храм Св. Петра, т. е. Собор, закрыт.| Идёт дождь."),
        ("en", "2.1. The buyer pays.| The seller ships."),
        ("en", "Read [this. And that](a.md) first.| Then rest."),
        ("en", "Call `a. B` now.| `run()` returns.| It costs $x. Y$ in all."),
        ("en", "**Take care.**| The deck is wet.| *It is. Very.*"),
        ("en", "It sank.[^1]| Nobody saw it.\n\n[^1]: So they say."),
        ("en", "# Chapter 1. The storm"),
    ],
)
def test_cuts_fall_only_between_sentences(language, marked):
    document = sentences_of(marked.replace("|", ""), language=language)
    wanted = [each.strip() for each in marked.partition("\n")[0].removeprefix("# ").split("|")]
    assert [segment.text for segment in document.sentences_of(1)] == wanted


def test_a_block_groups_a_paragraphs_sentences():
    segments = sentences_of("It rains. We stay.\n\nAlone.\n\nGo on. Go.").segments
    assert [segment.block for segment in segments] == [1, 1, 0, 4, 4]
    assert [segment.id for segment in segments if segment.continues] == [2, 5]


@pytest.mark.parametrize(
    ("source", "suffix", "texts", "written"),
    [
        ("It rains.  We stay.", ".txt", ["下雨了。", "我们不走。"], "下雨了。我们不走。"),
        ("It rains. We stay.", ".txt", ["下雨了，不走。", JOINED], "下雨了，不走。"),
        ("It rains. We stay.", ".txt", ["下雨了。", None], "下雨了。We stay."),
        ("It rains.  \nWe stay.", ".md", ["下雨了。", "不走。"], "下雨了。  \n不走。"),
        ("**Stop.** We stay.", ".md", ["**停。**", "不走。"], "**停。** 不走。"),
        ("<p><b>Stop.</b> We stay.</p>", ".html", ["<b>停。</b>", "不走。"], "<b>停。</b>不走。"),
    ],
)
def test_sentences_are_written_as_one_paragraph(source, suffix, texts, written):
    assert written in rendered(sentences_of(source, suffix), texts)


def test_sentences_of_a_language_without_spaces_gain_them():
    document = sentences_of("下雨了。我们不走。", language="zh")
    assert rendered(document, ["It rains.", "We stay."], "en") == "It rains. We stay."


def test_cues_and_units_keep_their_own_segments():
    unit = "<file><body><trans-unit id='1'><source>Go. Now.</source></trans-unit></body></file>"
    for text, suffix in (
        (srt(["Go. Now."]), ".srt"),
        (f"<xliff version='1.2'>{unit}</xliff>", ".xlf"),
    ):
        assert len(sentences_of(text, suffix).segments) == 1


def test_all_that_a_format_can_say_reaches_the_engine():
    own = {*vars(SentenceDocument), *vars(sentences_of("It rains. We stay."))}
    only_of_segmented_files = {"given", "hints", "is_segmented", "frame_rate", "wordless"}
    public = {name for name in vars(Document) if not name.startswith("_")}
    assert public - own - only_of_segmented_files == set()


def test_a_book_with_too_many_sentences_can_be_taken_by_paragraphs(run, tmp_path, monkeypatch):
    monkeypatch.setattr("diglot.core.base.limits.MAX_SEGMENTS", 2)
    book = tmp_path / "book.txt"
    book.write_text("The ferry leaves at dawn. It does not wait. Tickets are sold at the gate.\n")

    assert "--segments paragraphs" in run(book).err
    assert run(book, "--segments", "paragraphs").code == 0
