"""Sentences on the wire: `cont`, `join`, and what a request shows of a paragraph."""

import pytest

from support.jobs import answer, asked, in_turn, is_translation, sentences
from support.server import Reply, to_chinese

A, B, C, D = sentences(4)
BOTH = to_chinese(f"{A[:-1]} and {B}")
JOINING = {1: f"1|{BOTH}", 2: "2 join|"}


@pytest.fixture
def page(tmp_path):
    path = tmp_path / "page.md"
    path.write_text(f"{A} {B} {C}\n\n{D}\n")
    return path


def written(page):
    return letters(page.with_name("page.zh-CN.md").read_text())


def letters(text):
    return "".join(filter(str.isalpha, text))


def prompts(server):
    return [request.user for request in server.requests if is_translation(request)]


def changed(changes):
    return lambda request: answer(request, changes)


def test_a_request_shows_where_each_paragraph_begins(run, server, page):
    assert run(page).code == 0
    assert f"1|{A}\n2 cont|{B}\n3 cont|{C}\n4|{D}\n" in prompts(server)[0]


def test_joined_sentences_are_written_once_and_none_counts_as_dropped(run, server, page, status):
    server.script = changed(JOINING)
    assert run(page).code == 0
    assert asked(server) == [[1, 2, 3, 4]]
    assert written(page) == letters(BOTH + to_chinese(C) + to_chinese(D))


@pytest.mark.parametrize(
    ("first", "again"),
    [
        pytest.param(lambda r: answer(r).replace("2|", "2 cont|"), [], id="echoed cont"),
        pytest.param(changed({2: f"2 join|{to_chinese(B)}"}), [], id="a join with its own words"),
        pytest.param(changed({1: f"1|{BOTH}", 2: "2|"}), [[1, 2]], id="a join that is not said"),
        pytest.param(changed({1: f"1|{BOTH}", 2: None}), [[1, 2]], id="a skipped sentence"),
        pytest.param(changed({1: "1 join|"}), [[1]], id="a join with nothing before it"),
        pytest.param(
            lambda r: Reply(f"1|{BOTH}\n2 jo", cut=True), [[1, 2, 3, 4]], id="cut before the join"
        ),
        pytest.param(changed({**JOINING, 4: "4 join|"}), [[1, 2, 3, 4]], id="across paragraphs"),
    ],
)
def test_no_answer_doubles_or_loses_a_sentence(run, server, page, first, again):
    server.script = in_turn(first)
    assert run(page).code == 0
    assert asked(server)[1:] == again
    assert written(page) == letters(to_chinese(f"{A} {B} {C} {D}"))


def test_a_join_cannot_hide_a_sentence_that_was_left_out(run, server, page):
    first = "The ferry leaves the north pier every morning at dawn."
    second = "Passengers who come late must wait for the evening boat."
    page.write_text(f"{first} {second}\n")
    server.script = in_turn(changed({1: "1|渡轮每天清晨从北码头出发。", 2: "2 join|"}))
    run(page)
    assert f"1 failed=length|{first} {second}\n" in prompts(server)[1]


def test_markup_follows_its_words_into_a_neighbour(run, server, page):
    page.write_text("Read [the guide](a.md) first. Then open [the form](b.md) there.\n")
    server.script = lambda r: "1|请先读<g1>指南</g1>，再打开<g2>表格</g2>。\n2|它就在那个地方。\n"
    assert run(page).code == 0
    assert "2 cont|Then open <g2>the form</g2> there." in prompts(server)[0]
    assert len(asked(server)) == 1
    assert "[指南](a.md)，再打开[表格](b.md)" in page.with_name("page.zh-CN.md").read_text()


def test_a_link_that_the_whole_paragraph_lacks_is_asked_for_by_its_number(run, server, page):
    page.write_text("Read [the guide](a.md) first. Then open [the form](b.md) there.\n")
    server.script = in_turn(changed({2: "2|然后在那里打开表格。"}))
    assert run(page).code == 0
    assert asked(server)[1] == [2]
    assert "(<g2>)" in prompts(server)[1]


def test_one_changed_sentence_is_sent_alone_and_shown_in_its_paragraph(run, server, page):
    run(page)
    page.write_text(f"{A} {B[:-1]} on Sunday. {C}\n\n{D}\n")
    assert run(page).code == 0
    assert asked(server)[1:] == [[2]]
    assert f"{A} [record 2] {C} => " in prompts(server)[1]


@pytest.mark.parametrize(
    "source", [f"{B} {C}", f"{A} {C}", f"{A} {D} {B} {C}", f"{A} {B[:-1]} on Sunday. {C}"]
)
def test_a_change_to_joined_sentences_parts_them(run, server, page, source):
    page.write_text(f"{A} {B} {C}\n")
    server.script = in_turn(changed(JOINING))
    run(page)
    page.write_text(f"{source}\n")
    assert run(page).code == 0
    assert written(page) == letters(to_chinese(source))


def test_no_chunk_cuts_a_paragraph(run, server, page):
    lines = sentences(12)
    page.write_text("\n\n".join(" ".join(lines[at : at + 4]) for at in (0, 4, 8)))
    assert run(page, "--chunk-size", "15").code == 0
    assert sorted(asked(server)) == [[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12]]
