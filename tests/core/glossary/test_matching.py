"""Also covers phrases.py and inflection.py, which only the matcher uses."""

import pytest

from diglot.core.domain.terms import Term
from diglot.core.formats.subtitles.syntax import SRT_SYNTAX
from diglot.core.glossary.matching import Matcher
from diglot.core.glossary.nearmiss import near_miss
from diglot.core.text.languages import resolve_language


def matcher(*terms, source="en", to="zh"):
    return Matcher(terms, resolve_language(source), resolve_language(to))


@pytest.mark.parametrize(
    ("language", "term", "text", "found"),
    [
        ("en", "Mara", "Mara's boat, MARA! Marathon, Tamara", ["Mara", "MARA"]),
        ("en", "Will", "Will will go.", ["Will"]),
        ("en", "Don", "Don't, Don.", ["Don"]),
        ("en", "US", "Us in the US", ["US"]),
        ("en", "ferry", "Ferries, a ferry, a ferryman", ["Ferries", "ferry"]),
        ("en", "Pier Nine", "pier\nnine, Pier-Nine, Pier Nineteen", ["pier\nnine", "Pier-Nine"]),
        ("en", "C++", "C and C++", ["C++"]),
        ("en", "O'Neil", "İİ O’Neil", ["O’Neil"]),
        ("de", "alter Hafen", "des alten Hafens", ["alten Hafens"]),
        ("fr", "journal", "les journaux", ["journaux"]),
        ("ru", "Мара", "у Мары, не Марафон", ["Мары"]),
        ("ko", "마라", "마라에게 말해", ["마라에게"]),
        ("zh", "玛拉", "问玛\n拉吧", ["玛\n拉"]),
        ("zh", "Git", "用Git和GitHub", ["Git"]),
    ],
)
def test_finds_whole_words_and_their_forms(language, term, text, found):
    terms = matcher(Term(term, "x"), source=language)
    assert [text[hit.start : hit.end] for hit in terms.find(text)] == found
    assert terms.mentions(Term(term, "x"), ["other", text]) == [1]


def test_the_longest_term_wins_and_aliases_count():
    short, full = Term("Mara", "玛拉", aliases=("Mar",)), Term("Mara Voss", "玛拉·沃斯")
    terms = matcher(short, full)
    assert [hit.term for hit in terms.find("Mara Voss met Mar.")] == [full, short]
    assert [hit.term for hit in terms.find_rendered("玛拉沃斯和玛拉")] == [full, short]
    assert terms.holds(short, "Mara Voss")


@pytest.mark.parametrize(
    ("term", "to", "text", "spans"),
    [
        (Term("Mara", "玛拉", forbidden=("玛拉娜",)), "zh", "玛拉娜和玛拉", [(4, 6)]),
        (Term("Git", "="), "zh", "用Git", [(1, 4)]),
        (Term("harbour", "der Hafen"), "de", "im Hafen", [(3, 8)]),
        (Term("harbour", "Hafen"), "de", "Fischereihäfen", [(9, 14)]),
    ],
)
def test_renderings(term, to, text, spans):
    assert matcher(term, to=to).renderings(term, text) == spans


@pytest.mark.parametrize(
    ("to", "text", "old", "new", "expected"),
    [
        ("zh", "<i>玛拉</i>和玛拉·沃斯", "玛拉", "马拉", "<i>马拉</i>和玛拉·沃斯"),
        ("zh", "玛拉娜和玛拉", "玛拉", "玛拉娜", "玛拉娜和玛拉娜"),
        ("zh", "玛<i>拉</i>", "玛拉", "马拉", "玛<i>拉</i>"),
        ("zh", "去问玛\n拉吧", "玛拉", "马拉", "去问\n马拉吧"),
        ("zh", "马克在读马克思", "马克", "马可", "马可在读马克思"),
        ("zh", "马克思考了一下", "马克", "马可", "马可思考了一下"),
        ("zh", "克里斯和克里斯蒂娜", "克里斯", "基斯", "基斯和克里斯蒂娜"),
        ("zh-TW", "馬克在讀馬克思", "馬克", "馬可", "馬可在讀馬克思"),
        ("ja", "マークとデンマーク", "マーク", "マルク", "マルクとデンマーク"),
        ("ko", "마크가 마크롱을", "마크", "마르크", "마르크가 마크롱을"),
        ("ru", "Мара, Мары и Марафон", "Мара", "Клара", "Клара, Клары и Марафон"),
        ("ru", "Мара и Маре", "Мара", "Марк", "Мара и Маре"),
        ("ar", "أنت ونورا", "نورا", "سارا", "أنت وسارا"),
        ("en", "Ferries, a ferryman", "ferry", "coach", "Coaches, a ferryman"),
        ("de", "Teodors Boot, TEODOR!", "Teodor", "Theodor", "Theodors Boot, THEODOR!"),
        (
            "de",
            '<font face="Teodor">Teodor</font>',
            "Teodor",
            "Theodor",
            '<font face="Teodor">Theodor</font>',
        ),
    ],
)
def test_replace_touches_only_the_renderings_own_words(to, text, old, new, expected):
    terms = matcher(Term("Mara Voss", "玛拉·沃斯"), to=to)
    assert terms.replace(text, old, Term("Teodor", new), SRT_SYNTAX) == expected


def test_an_old_rendering_is_replaced_only_where_the_source_has_the_term():
    terms = matcher(Term("Mara", "马拉", forbidden=("玛拉",), replaced=("玛拉",)))
    assert terms.enforce("Ask Mara.", "问玛拉", SRT_SYNTAX) == "问马拉"
    assert terms.enforce("Ask Marla.", "问玛拉", SRT_SYNTAX) == "问玛拉"


@pytest.mark.parametrize(
    ("rendering", "text", "miss"),
    [
        ("爱丽丝", "去问艾丽丝吧", "艾丽丝"),
        ("玛拉", "马拉来了", "马拉"),
        ("泰奥多", "问提奥多", "提奥多"),
        ("安娜", "这里很安全", None),
        ("泰奥多", "奥多，", None),
        ("Teodor", "Frag Theodor.", "Theodor"),
        ("Mara", "die mare", None),
        ("Ann", "Frag Ana.", None),
    ],
)
def test_near_misses(rendering, text, miss):
    span = near_miss(rendering, text)
    assert (span and text[slice(*span)]) == miss


def test_another_terms_rendering_is_no_near_miss():
    assert near_miss("爱丽丝", "问艾丽丝", taken=[(1, 4)]) is None


@pytest.mark.parametrize(
    ("source", "spelling"),
    [
        ("Sprites", "sprite"),
        ("Sprites", "Sprite"),
        ("ponies", "pony"),
        ("wolf", "wolves"),
        ("Children", "child"),
        ("watchman", "watchmen"),
        ("API", "api"),
    ],
)
def test_a_term_is_found_in_its_other_number_and_case(source, spelling):
    assert len(matcher(Term(source, "某")).find(f"I saw the {spelling} there.")) == 1
