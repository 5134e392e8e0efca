import pytest

from diglot.core.base.errors import DiglotError
from diglot.core.commands import commenting
from diglot.core.commands.undo import redo, undo
from diglot.core.exchange.delivery import deliver
from support.jobs import idle, running, sentences

LINES = sentences(3)


async def test_open_comments_are_in_the_status_and_all_in_the_report_but_not_in_the_output(
    talk, server, status, output
):
    async with running(path := talk(LINES), server, author="Mei") as session:
        await idle(session)
        (job,) = session.jobs
        commenting.add(job, 1, "Is this a | joke?")
        commenting.add(job, 2, " Too stiff. ", "The client")
        first, second = commenting.threads([job])
        commenting.answer(second, "Which word?")
        commenting.resolve(first)
        assert job.progress.tally().comments == 1
        await deliver(job, session.destinations[job])

    assert status(path)["comments"] == [
        {"segment": 2, "author": "The client", "text": "Too stiff."}
    ]
    report = (job.folder / "REPORT.md").read_text()
    assert "Mei: Which word?" in report.partition("Resolved comments")[0]
    assert r"Is this a \| joke?" in report.partition("Resolved comments")[2]
    assert "stiff" not in output.read_text()


async def test_each_step_can_be_undone(talk):
    async with running(talk(LINES)) as session:
        (job,) = session.jobs
        seen = [job.state(1).comments]
        commenting.add(job, 1, "Who?")
        (thread,) = commenting.threads([job])
        for step in (lambda t: commenting.answer(t, "Nora."), commenting.resolve):
            seen.append(job.state(1).comments)
            step(thread)

        for earlier in reversed(seen):
            undo(job.work)
            assert job.state(1).comments == earlier
        redo(job.work)
        assert thread.comment.text == "Who?"


async def test_a_client_s_comment_is_taken_once_even_after_it_is_resolved(talk):
    async with running(talk(LINES)) as session:
        (job,) = session.jobs
        assert commenting.add(job, 1, "Who?", "The client")
        commenting.resolve(commenting.threads([job])[0])

        assert not commenting.add(job, 1, "Who?", "The client")
        with pytest.raises(DiglotError):
            commenting.add(job, 1, " ")
        assert len(job.state(1).comments) == 1


async def test_a_comment_follows_its_line_when_the_source_changes(talk):
    async with running(talk(LINES)) as session:
        commenting.add(session.jobs[0], 2, "Who?")

    changed = ["A new first line.", LINES[0], LINES[1].replace(".", "!"), LINES[2]]
    async with running(talk(changed)) as session:
        assert [thread.id for thread in commenting.threads(session.jobs)] == [3]
