"""An article's introduction is the person's to read, edit, retry and leave out."""

import threading

import pytest

from diglot.core.commands.introduction import edit_introduction
from diglot.core.commands.terms import TermChangePolicy, set_term
from diglot.core.commands.undo import undo
from diglot.core.domain.terms import Term
from support.desk import at_desk
from support.jobs import answer, idle, running, until
from support.server import Reply

FIRST, SECOND = "本文解释了月亮怎样牵动海水。", "本文说的是潮水为何每天两次回来。"


def is_introduction(request):
    return request.system.startswith("Write an introduction")


@pytest.fixture
def article(tmp_path, server):
    def script(request):
        if is_introduction(request):
            return SECOND if "Be shorter" in request.user else FIRST
        return answer(request)

    server.script = script
    (path := tmp_path / "tides.md").write_text("# Tides\n\nThe moon pulls the water of the sea.\n")
    return path


async def test_at_the_desk(article, server):
    async with at_desk(article, server, profile="article") as person:
        await person.waits()
        await person.sees(FIRST)
        await person.press("B", "ctrl+r")
        await person.type("Be shorter")
        await person.press("enter")
        await person.sees(SECOND)

        await person.press("B")
        await person.type("好")
        await person.press("ctrl+s")
        await person.sees(f"{SECOND}好")
        await person.press("u", "u")
        await person.sees(FIRST)
    assert len(list(filter(is_introduction, server.requests))) == 2


async def test_one_that_is_left_out_is_not_asked_for_again(article, server):
    for _time in range(2):
        async with running(article, server, profile="article") as session:
            await idle(session)
            edit_introduction(session.jobs[0], "")
    assert len(list(filter(is_introduction, server.requests))) == 1


async def test_an_answer_on_its_way_yields_to_the_person(article, server):
    held = threading.Event()
    server.script = lambda r: Reply([held, FIRST]) if is_introduction(r) else answer(r)
    async with running(article, server, profile="article") as session:
        await until(lambda: any(map(is_introduction, server.requests)))
        edit_introduction(job := session.jobs[0], SECOND)
        held.set()
        await idle(session)
        assert job.record.introduction.text == SECOND


def test_an_edit_in_the_output_is_taken_in(article, run, server):
    run(article, "--profile", "article")
    output = article.with_name("tides.zh-CN.md")
    output.write_text(edited := output.read_text().replace(FIRST, SECOND))

    outcome = run(article, "--take-edits")
    assert (outcome.code, "no segment" in outcome.out + outcome.err) == (0, False)
    output.unlink()
    run(article)
    assert output.read_text() == edited


async def test_undoing_an_edit_makes_the_output_stale(article):
    async with running(article, profile="article") as session:
        edit_introduction(job := session.jobs[0], FIRST)
        with job.work.transaction():
            job.mark_written("tides.zh-CN.md", current=True)
        undo(job.work)
        assert (job.record.introduction.text, job.record.output_is_current) == ("", False)


async def test_a_terms_new_rendering_reaches_it(article, server):
    async with running(article, server, profile="article") as session:
        await idle(session)
        (job,) = session.jobs
        for rendering in ("月亮", "月球"):
            set_term(job.glossary, Term("moon", rendering), TermChangePolicy.REPLACE)
        assert job.record.introduction.text == FIRST.replace("月亮", "月球")
        undo(job.work)
        assert job.record.introduction.text == FIRST
