"""Sentences at the desk: how a paragraph reads, `J`, and splitting the source."""

import pytest

from support.desk import at_desk
from support.jobs import answer, until


@pytest.fixture
def page(tmp_path):
    path = tmp_path / "page.md"
    path.write_text("We sail at dawn. We do not wait. Dogs ride free.\n\nThe office is shut.\n")
    return path


def line_of(person, words):
    return next(at for at, line in enumerate(person.lines) if words in line)


async def test_a_paragraph_has_no_blank_line_inside_it(page, server):
    async with at_desk(page, server) as person:
        await person.waits()
        first = line_of(person, "We sail at dawn.")
        later = [line_of(person, words) - first for words in ("We do not", "Dogs", "The office")]
        assert later == [1, 2, 4]


async def test_j_makes_one_row_and_undo_makes_two(page, server):
    async with at_desk(page, server) as person:
        await person.waits()
        await person.press("J")
        await person.sees("We sail at dawn. We do not wait.")
        await person.sees("sentences 1 to 2")
        await person.press("j")
        assert person.desk.at == 3
        await person.press("u", "j")
        assert person.desk.at == 2


async def test_the_models_join_is_one_row_which_j_parts(page, server):
    joining = {1: "1|我们天亮就起航，过时不候。", 2: "2 join|"}
    server.script = lambda request: answer(request, joining if 3 in request.records else {})
    async with at_desk(page, server) as person:
        await person.waits()
        await person.sees("We sail at dawn. We do not wait.")
        await person.press("y")
        assert person.desk.at == 3
        await person.press("k", "J")
        await person.waits()
        assert (person.text(1), bool(person.text(2))) == ("我们天亮就起航，过时不候。", True)
        assert person.job.blocking(1)  # It was approved, so it is flagged and not replaced.


async def test_the_source_is_split_at_the_cursor_and_the_desk_stays_there(page, server):
    async with at_desk(page, server) as person:
        await person.waits()
        await person.press("j", "j", "c", *["left"] * len("free."), "ctrl+r")
        await until(lambda: person.app.session and len(person.app.session.jobs[0].ids) == 5)
        await person.arrives()
        await person.waits()
        assert [person.job.segment(id).text for id in (3, 4)] == ["Dogs ride", "free."]
        assert (person.desk.at, bool(person.text(4))) == (3, True)
        await person.press("u")
        await person.sees("Dogs ride free.")
