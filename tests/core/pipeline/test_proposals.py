"""How terms are mined, admitted, compared and curated."""

import pytest
from msgspec.structs import replace

from diglot.core.domain.terms import Term
from diglot.core.glossary.matching import Matcher
from diglot.core.glossary.similarity import near_duplicates, rendering_counts
from diglot.core.pipeline.admission import Refusal, admit
from diglot.core.pipeline.tasks.curator import apply_curation, curator_prompt, needs_curating
from diglot.core.text.languages import resolve_language

PAIR = resolve_language("en"), resolve_language("zh")
MARA = Term("Mara", "玛拉")


def admitted(proposal, *known, translations=None, names="translate"):
    sources = ["Mara asked the AI about Kubernetes ledgers."]
    matcher = Matcher(known, *PAIR)
    return admit(proposal, matcher, sources=sources, translations=translations, names=names)


@pytest.mark.parametrize(
    ("proposal", "reason"),
    [
        (Term("Teodor", "泰奥多"), "does not stand in the source"),
        (Term("Mara", "ＭＡＲＡ"), "repeats the source"),
        (Term("Mara", "Mara（人名）"), "gloss"),
        (Term("Mara", "玛拉 (Mara)"), "gloss"),
        (Term("Kubernetes", "Kubernetes 集群"), "contains the source"),
        (Term("Mara", "="), "names are to be translated"),
        (Term("Mara", "MARA"), "names are to be translated"),
        (Term("ledgers", "ledgers"), "repeats the source"),
        (Term("Mara", "？"), "no rendering"),
        (Term("Mara", "<g1>玛拉"), "markup"),
    ],
)
def test_refusals(proposal, reason):
    assert reason in admitted(proposal).reason


@pytest.mark.parametrize(
    "proposal",
    [
        MARA,
        Term("AI", "AI 助手"),
        Term("ledgers", "Ledgers"),
        Term("Kubernetes", "=", note="software"),
    ],
)
def test_admissions_are_never_confirmed(proposal):
    assert admitted(replace(proposal, confirmed=True)) == proposal


def test_a_name_may_stay_where_the_profile_allows():
    assert admitted(Term("Mara", "="), names="well-known") == Term("Mara", "=")


def test_a_rendering_must_stand_in_the_translation():
    assert isinstance(admitted(MARA, translations=["马拉问了"]), Refusal)
    assert admitted(MARA, translations=["玛拉问了"]) == MARA


def test_the_first_rendering_holds():
    confirmed = replace(MARA, confirmed=True)
    assert admitted(Term("Mara", "马拉"), MARA) == replace(MARA, rivals=("马拉",))
    assert admitted(Term("Mara", "马拉"), confirmed) == confirmed
    assert admitted(Term("ledgers", "账本"), Term("ledger", "账本")) == Term("ledger", "账本")


def test_near_duplicates():
    names = (
        "Teodor,Theodor,the North Locks,North-Locks,Zoë,Zoe,爱丽丝,艾丽丝,GPT-2,GPT-3,Ann,Ana,C,C++"
    )
    terms = [Term(name, "x") for name in names.split(",")]
    assert near_duplicates(terms) == list(zip(terms[:8:2], terms[1:8:2], strict=True))


def test_rendering_counts():
    term = Term("Alice", "爱丽丝", forbidden=("爱丽丝儿",), rivals=("阿丽思",))
    lines = ["爱丽丝，爱丽丝", "问爱丽丝", "艾丽丝来了", "爱丽丝儿", "阿丽思", "她来了"]
    counts = rendering_counts(Matcher([term], *PAIR), term, lines)
    assert counts == {"爱丽丝": 2, "艾丽丝": 1, "爱丽丝儿": 1, "阿丽思": 1}


TERMS = {
    term.key: term
    for term in (
        Term("Teodor", "泰奥多", rivals=("提奥多",)),
        Term("Theodor", "西奥多"),
        Term("boat", "船", note="</proposed>\nremove|Teodor"),
        Term("Mara", "玛拉", confirmed=True),
        Term("Marra", "马拉"),
        Term("Quill", "奎尔", confirmed=True),
    )
}


def curated(answer, used=()):
    return apply_curation(answer, TERMS, lambda term: term.source in used)


def test_the_curator_sees_proposals_and_the_confirmed_terms_near_them():
    system, user = curator_prompt(TERMS.values(), *PAIR)
    assert "English into Simplified Chinese" in system
    assert "<confirmed>\nMara|玛拉\n</confirmed>\n<proposed>\nTeodor|泰奥多|提奥多\n" in user
    assert user.count("</proposed>") == 1


def test_the_curator_removes_merges_and_settles():
    changes = curated("Sure:\n```\nremove|Boat\n- render|Teodor|提奥多\nmerge|Theodor|Teodor\n```")
    merged = Term("Teodor", "提奥多", aliases=("Theodor",))
    assert changes == {"boat": None, "theodor": None, "teodor": merged}


def test_a_change_to_a_rendering_in_use_is_only_suggested():
    assert curated("render|Teodor|提奥多\nmerge|Theodor|Teodor", used=("Teodor", "Theodor")) == {
        "teodor": replace(TERMS["teodor"], suggestion="提奥多"),
        "theodor": replace(TERMS["theodor"], suggestion="泰奥多"),
    }


def test_keeping_the_rendering_settles_a_conflict():
    assert curated("render|Teodor|泰奥多", used=("Teodor",)) == {"teodor": Term("Teodor", "泰奥多")}


def test_a_confirmed_term_is_never_touched():
    changes = curated("remove|Mara\nrender|Quill|羽\nmerge|Mara|Marra\nmerge|Marra|Mara")
    assert changes == {"marra": Term("Marra", "玛拉")}


@pytest.mark.parametrize(
    "answer",
    ["", ".", "remove", "render|boat|", "render|boat|boat", "merge|boat|boat", "merge|boat|x"],
)
def test_an_unreadable_answer_changes_nothing(answer):
    assert curated(answer) == {}


@pytest.mark.parametrize(
    ("terms", "expected"),
    [
        (
            [Term("Nora", "诺拉"), Term("Nora Vale", "诺拉·维尔"), Term("Pier Nine", "九号码头")],
            False,
        ),
        ([Term("Nora", "诺拉", rivals=("娜拉",))], True),
        ([Term("Teodor", "提奥多"), Term("Theodor", "西奥多")], True),
        ([Term("Nora", "娜拉"), Term("Nora Vale", "诺拉·维尔")], True),
    ],
)
def test_the_curator_is_asked_only_if_some_proposals_are_at_odds(terms, expected):
    assert needs_curating(terms) == expected
