import subprocess
import sys
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from diglot.core.checks import check_all, recheck
from diglot.core.checks.drift import shifted_among
from diglot.core.checks.fixes import tidy
from diglot.core.domain.document import Translation
from diglot.core.domain.terms import Term
from support.sheets import make_sheet, revision

SCENE = [
    ("Did you lock the gate?", "你锁门了吗？"),
    ("I thought you had the key.", "我以为钥匙在你那儿"),
    ("No.", "没有"),
    ("Then who let the carts in this morning?", "那今天早上是谁放货车进来的？"),
    ("Ask the boy.", "去问那孩子"),
    ("He has not been seen since the market closed.", "集市散了以后就没人见过他"),
    ("Wonderful!", "好极了！"),
    ("We are short 40 crates of lamp oil.", "我们少了40箱灯油"),
    ("Count again.", "再数一遍"),
    ("I have counted until my eyes hurt, and it is the same.", "我数得眼睛都疼了，还是一样"),
    ("Who else knows?", "还有谁知道？"),
    ("Only the two of us and the night watchman.", "只有我们俩和那个守夜的"),
    ("Keep it that way.", "别让别人知道"),
    ("And if the captain asks for the books?", "要是船长要看账本呢？"),
    ("Lie!", "撒谎！"),
    ("You were always better at that than I am.", "这种事你一向比我在行"),
    ("Go.", "走吧"),
    ("I will meet you by the water when it gets dark.", "天黑以后我在水边等你"),
    ("Alone?", "一个人？"),
    ("Bring a lantern and something to eat.", "带盏灯，再带点吃的"),
]


def flagged(sheet, check):
    return {finding.segment for finding in check_all(sheet) if finding.check == check}


def shifted(first, last, offset):
    return [
        (source, SCENE[at + offset][1] if first <= at + 1 <= last else translation)
        for at, (source, translation) in enumerate(SCENE)
    ]


def test_a_good_translation_has_no_findings():
    assert check_all(make_sheet(SCENE)) == []


@pytest.mark.parametrize(
    ("first", "last", "offset"), [(5, 14, 1), (5, 14, -1), (4, 13, 2), (9, 9, 1)]
)
def test_drift_covers_the_run_and_little_else(first, last, offset):
    found = flagged(make_sheet(shifted(first, last, offset)), "drift")
    assert set(range(first, last + 1)) <= found <= set(range(first - 3, last + 4))


def test_drift_needs_no_repeated_line():
    pairs = shifted(5, 14, 1)
    pairs[14] = (pairs[14][0], "就说不知道！")
    assert flagged(make_sheet(pairs), "drift") >= set(range(5, 15))


LISTS = {
    "zh-CN": "Settings=设置|General=通用|Display=显示|Sound=声音|Notifications=通知|"
    "Wi-Fi=无线局域网|Battery=电池|Storage=存储空间|Privacy=隐私|Security=安全|"
    "Accessibility=无障碍|Log in=登录|"
    "Log out=退出登录|Undo=撤销|FAQ=常见问题解答|Frequently asked questions=常见问题解答",
    "de": "Latte=Milchkaffee|Tea=Tee|Green tea=Grüner Tee|Black tea=Schwarzer Tee|"
    "Hot chocolate=Kakao|BLT=Sandwich mit Speck, Salat und Tomate|"
    "Ham and cheese sandwich=Käse-Schinken-Brot|Pie=Gedeckter Obstkuchen|"
    "Soup of the day=Tagessuppe|Fries=Pommes frites|"
    "Chips=Pommes frites|N/A=Nicht zutreffend|Not applicable=Nicht zutreffend",
}


@pytest.mark.parametrize("to", LISTS)
def test_a_list_of_labels_and_synonyms_is_no_drift(to):
    pairs = [item.split("=") for item in LISTS[to].split("|")]
    assert flagged(make_sheet(pairs, to=to, profile="document"), "drift") == set()


def test_short_sentences_drift_in_a_document_too():
    sheet = make_sheet(shifted(5, 14, 1), profile="document")
    assert flagged(sheet, "drift") >= set(range(5, 15))


def test_a_shift_among_the_scattered_records_of_a_repair():
    sheet, ids = make_sheet(SCENE), [1, 6, 12, 18]
    assert shifted_among(sheet, ids) == set()
    for id_, following in pairwise(ids):
        sheet.put(sheet[id_].segment, revision(SCENE[following - 1][1]))
    assert shifted_among(sheet, ids) >= {1, 6, 12}


def test_two_lines_that_trade_places_are_no_drift():
    pairs = list(SCENE)
    pairs[4:6] = (SCENE[4][0], SCENE[5][1]), (SCENE[5][0], SCENE[4][1])
    assert flagged(make_sheet(pairs), "drift") == set()


@pytest.mark.parametrize("batch", [1, 3, 20])
def test_rechecking_as_lines_arrive_ends_where_checking_all_does(batch):
    pairs = [
        *shifted(5, 14, 1),
        ("Ask Teodor", "去问"),
        ("now.", "泰奥多"),
        (SCENE[1][0], "钥匙呢"),
    ]
    terms = [Term("Teodor", "泰奥多")]
    sheet, held = make_sheet([(source, None) for source, _ in pairs], terms=terms), {}
    for start in reversed(range(0, len(pairs), batch)):
        ids = range(start + 1, min(start + batch, len(pairs)) + 1)
        for id_ in ids:
            sheet.put(sheet[id_].segment, revision(pairs[id_ - 1][1]))
        for id_, results in recheck(sheet, ids).items():
            assert sheet[id_].revision
            held.setdefault(id_, {}).update(results)
    found = {f for results in held.values() for findings in results.values() for f in findings}
    assert found == set(check_all(make_sheet(pairs, terms=terms)))
    assert {"drift", "consistency"} <= {finding.check for finding in found}


def test_the_profile_and_only_choose_the_checks():
    sheet = make_sheet(SCENE, profile="document")
    assert recheck(sheet, [1])[1].keys() == {
        *("empty", "markup", "term", "residue", "number", "length", "junk", "drift"),
        *("consistency", "figure", "spelling", "punctuation", "style"),
    }
    assert recheck(sheet, [1], only=["term", "reveal"]) == {1: {"term": []}, 2: {"term": []}}


@pytest.mark.parametrize(
    ("translation", "checks"),
    [
        ("", ["empty"]),
        (Translation(drop="sound"), ["drop"]),
        ("I cannot translate this request, 40 times over.", ["junk", "line-length"]),
        ("<i>Ask Teodor, who has kept 40 keys for us.</i>", ["residue"]),
    ],
)
def test_one_failure_hides_its_consequences(translation, checks):
    source = "<i>Ask Teodor, who has kept 40 keys for us.</i>"
    if "junk" in checks:
        source = "Ask him, who has kept 40 keys for us."
    sheet = make_sheet([(source, translation)], terms=[Term("Teodor", "泰奥多")])
    assert [finding.check for finding in check_all(sheet)] == checks


_BITS = "<i>|</i>|<x1/>|\n|- |[|]|(|)|:|：|.|,|。|，|?|0|1|12|٣|万|十|点|百"
_BITS += "|Mara|MARA|the| |的|玛拉|ß|İ|%|k"
_TEXTS = st.lists(st.sampled_from(_BITS.split("|")), max_size=30).map("".join)


@settings(deadline=None)
@given(_TEXTS, _TEXTS, st.permutations(["en", "zh", "de", "ja", "ar"]))
def test_no_text_breaks_a_check_and_tidying_keeps_the_words(source, text, languages):
    options = {"source": languages[0], "to": languages[1], "terms": [Term("Mara", "玛拉")]}
    sheet = make_sheet([(source, text), (text, source)], **options)
    for finding in check_all(sheet):
        start, end = finding.span or (0, 0)
        assert 0 <= start <= end <= len(sheet[finding.segment].translation.text)
    tidied = tidy(sheet, sheet[1].segment, Translation(text)).text
    assert list(filter(str.isalnum, tidied)) == list(filter(str.isalnum, text))


def test_loading_the_checks_imports_no_library_of_theirs():
    code = "import sys, diglot.core.checks; print({'regex', 'rapidfuzz'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
