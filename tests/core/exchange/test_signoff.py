"""Who has read what, the spot check, and the page that tells it."""

import asyncio
from pathlib import Path

from diglot.core.commands import approving, editing, scope, spot_checking
from diglot.core.commands.undo import undo
from diglot.core.domain.readers import readers_of, sample_of
from support.jobs import idle, running


async def test_approving_a_whole_file_is_not_reading_it(talk, server):
    async with running(talk(8), server) as session:
        await idle(session)
        (job,) = session.jobs
        approving.confirm(job, 1)
        editing.edit(job, {2: "我亲手改的"})
        scope.keep(job, [3])
        approving.approve_clean(job)
        assert readers_of(job.states) == (2, 0, 5)

        approving.confirm(job, 4)
        assert readers_of(job.states) == (3, 0, 4)


async def test_the_spot_check_draws_each_unread_line_once_and_cannot_be_dodged(talk, server):
    async with running(talk(30), server) as session:
        await idle(session)
        (job,), drawn = session.jobs, []
        approving.confirm(job, 7)
        while id := spot_checking.draw(job):
            assert spot_checking.draw(job) == id
            spot_checking.judge(job, id, is_wrong=id < 4)
            drawn.append(id)

        assert drawn != sorted(drawn) == [id for id in job.ids if id != 7]
        assert sample_of(job.states) == (29, 3, 0)
        undo(job.work)
        assert spot_checking.draw(job) == drawn[-1]


async def test_a_spot_check_says_nothing_of_what_was_translated_after_it(talk, server):
    async with running(talk(30), server) as session:
        (job,) = session.jobs
        scope.keep(job, range(11, 31))
        await idle(session)
        spot_checking.judge(job, spot_checking.draw(job), is_wrong=False)
        assert sample_of(job.states).drawn == 1

        scope.include(job, range(11, 31))
        await idle(session)
        assert sample_of(job.states).drawn == 0


async def judged(path, server):
    async with running(path, server) as session:
        await idle(session)
        (job,) = session.jobs
        for turn in range(20):
            spot_checking.judge(job, spot_checking.draw(job), is_wrong=turn < 2)


def test_the_reports_and_the_status_have_the_estimate(talk, server, status, diglot, tmp_path):
    asyncio.run(judged(path := talk(120), server))
    diglot("export", path, "--format", "report", "-o", tmp_path / "report.html")

    job = status(path)
    assert job["read_by"] == {"person": 20, "proofreader": 0, "nobody": 100}
    assert job["spot_check"] == {"drawn": 20, "wrong": 2, "unread": 100, "errors_left": [0, 33]}
    for report in (Path(job["folder"], "REPORT.md"), tmp_path / "report.html"):
        assert "Between 0 and 33 of the 100 unread segments" in report.read_text("utf-8")
        assert "nobody: 100 (83%)" in report.read_text("utf-8")
