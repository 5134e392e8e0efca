import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from diglot.core.base.errors import MalformedError
from diglot.core.domain.terms import Term
from diglot.core.glossary.files import export_glossary, read_glossary
from diglot.core.glossary.table import merge_edits, parse_table, render_table
from diglot.core.text.languages import resolve_language

MARA = Term("Mara", "玛拉", forbidden=("马拉",), rivals=("玛啦",), replaced=("马拉",))
QUILL = Term("Quill", "奎尔", confirmed=True)

_BITS = [*"a玛|\\;；<-:#=+@'\",*`/", "<!--", "-->", "<br>", "a b", "Source"]
_PHRASES = st.lists(st.sampled_from(_BITS), min_size=1, max_size=5).map("".join)
_LISTS = st.lists(_PHRASES, max_size=2, unique=True).map(tuple)
_NOTES = st.lists(_PHRASES, max_size=2).map("\n".join)
_TERMS = st.lists(
    st.builds(Term, _PHRASES, _PHRASES, _LISTS, _LISTS, _LISTS, _NOTES, st.booleans()),
    max_size=4,
    unique_by=lambda term: term.key,
)


@given(_TERMS)
def test_the_table_round_trips(terms):
    assert parse_table(render_table(terms) + "\n<!-- Edition 3. -->\n") == terms


@given(terms=_TERMS.filter(bool), suffix=st.sampled_from([".csv", ".tsv"]))
def test_an_export_imports_as_the_same_terms(tmp_path_factory, terms, suffix):
    path = tmp_path_factory.getbasetemp() / f"export{suffix}"
    export_glossary(terms, path)
    found = read_glossary(path, resolve_language("en"), resolve_language("zh"))
    assert found == [
        replace(term, confirmed=True, target="=" if term.target == term.source else term.target)
        for term in terms
    ]


def test_rows_as_people_type_them():
    text = render_table([]) + "Mara|玛拉|Mar；M\n\n<!-- Edition 1. -->\n| Git  | ＝\n| | |\n"
    assert parse_table(text) == [
        Term("Mara", "玛拉", aliases=("Mar", "M"), confirmed=True),
        Term("Git", "=", confirmed=True),
    ]


@pytest.mark.parametrize(
    ("row", "problem"),
    [
        ("Mara 玛拉", "not a row"),
        ("| Mara |", "no translation"),
        ("| | 玛拉 |", "no source"),
        ("| quill | 羽 |", "also on line 8"),
        ("| a | b | | | | x | y | z |", "too many cells"),
        ("<!-- never closed\n| a | b |", "not a row"),
    ],
)
def test_a_broken_row_names_its_line(row, problem):
    with pytest.raises(MalformedError, match=f"line 9: .*{problem}"):
        parse_table(render_table([QUILL]) + row)


@pytest.mark.parametrize("text", ["", "| Mara | 玛拉 |", "| Source | Rendering |\n| Mara | 玛拉 |"])
def test_a_lost_header_deletes_nothing(text):
    with pytest.raises(MalformedError, match="line 1"):
        parse_table(text)


def merged(edit, current=(MARA, QUILL)):
    edited = parse_table(edit(render_table([MARA, QUILL])))
    return merge_edits(*({t.key: t for t in side} for side in ([MARA, QUILL], edited, current)))


def test_an_untouched_table_changes_nothing_however_old():
    assert merged(str, [replace(MARA, target="玛菈"), Term("Pier", "码头")]) == {}


def test_an_edit_confirms_and_keeps_what_changed_meanwhile():
    now = replace(MARA, note="captain")
    changes = merged(lambda text: text.replace("玛拉", "玛菈"), [now, QUILL])
    assert changes == {"mara": replace(now, target="玛菈", confirmed=True)}


def test_a_rendering_that_is_no_longer_forbidden_is_no_longer_replaced():
    assert merged(lambda text: text.replace("马拉", ""))["mara"].replaced == ()


def test_the_status_can_be_typed():
    assert merged(lambda text: text.replace("proposed", "Confirmed"))["mara"].confirmed
    assert not merged(lambda text: text.replace("| confirmed", "| proposed"))["quill"].confirmed


def test_rows_are_added_and_deleted():
    def edit(text):
        return text.replace("Quill | 奎尔", "Pier | 码头")

    pier = Term("Pier", "码头", confirmed=True)
    assert merged(edit) == {"quill": None, "pier": pier}
    assert merged(edit, [MARA, replace(QUILL, target="羽")]) == {"pier": pier}
