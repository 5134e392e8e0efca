"""Never paying twice: changed sources, moved files, memory and half-done translations."""

import asyncio

import pytest

from diglot.core import api
from diglot.core.commands import approving, editing, importing, ruling
from diglot.core.commands.search import Query, find, replace_all
from diglot.core.commands.undo import undo
from diglot.core.domain.document import Author
from diglot.core.session.precedents import Precedents
from support.jobs import asked, chinese, cues, idle, running, sentences, srt

LINES = sentences(10)
RIGHT = [chinese(line) for line in LINES]
RECAP = "Last week the sailors carried the nets up to the old lighthouse."


def sent(server):
    return sorted(id for ids in asked(server) for id in ids)


@pytest.mark.parametrize(
    ("source", "resent"),
    [
        pytest.param(srt(LINES, offset=7), [], id="retimed"),
        pytest.param(srt(LINES[1:]), [], id="one cut"),
        pytest.param(srt([*LINES[5:], *LINES[:5]]), [], id="moved"),
        pytest.param(srt(["Here is a new first line.", *LINES]), [1], id="one added"),
        pytest.param(srt([*LINES[:4], f"Maybe {LINES[4].lower()}", *LINES[5:]]), [5], id="changed"),
    ],
)
def test_only_new_and_changed_segments_are_sent(talk, run, server, output, source, resent):
    run(path := talk(LINES))
    server.requests.clear()
    path.write_text(source)

    assert run(path, "--chunk-size", 3).code == 0
    assert sent(server) == resent
    assert cues(output) == [chinese(line) for line in cues(path)]


async def test_edits_and_approvals_follow_their_segments(talk, server):
    async with running(talk(LINES), server) as session:
        (job,) = session.jobs
        await idle(session)
        editing.edit(job, {3: "我自己改的"})
        approving.approve(job, job.progress.chunks[0])

    async with running(talk(["A new start.", *LINES[:5], f"So {LINES[5]}", *LINES[6:]])) as session:
        (job,) = session.jobs
        assert job.state(4).translation.text == "我自己改的"
        assert [id for id in job.ids if not job.state(id).approved] == [1, 7]
        assert job.state(7).translation.text == RIGHT[5]
        assert [finding.check for finding in job.blocking(7)] == ["changed"]

    async with running(talk(LINES)) as session:
        assert session.tally().settled


def test_a_file_that_was_moved_or_joined_to_a_work_is_not_paid_for_again(talk, run, server, status):
    run(path := talk(LINES))
    server.requests.clear()
    moved = path.rename(path.with_name("lecture.srt"))

    assert [run(moved).code, run(moved, "--work", "Course").code] == [0, 0]
    assert server.requests == []
    assert status(moved)["work"].startswith("course-")


async def test_long_approved_repeats_are_free_and_near_ones_are_offered(talk, server):
    async with running(talk([RECAP, "Right."], "show/e01.srt"), server) as session:
        (job,) = session.jobs
        await idle(session)
        editing.edit(job, {1: "上周水手们把渔网扛上了老灯塔"})
        approving.approve(job, job.progress.chunks[0])
    server.requests.clear()

    lines = ["Right.", RECAP, RECAP.replace("week", "night")]
    async with running(talk(lines, "show/e02.srt"), server) as session:
        (job,) = session.jobs
        await idle(session)

        assert sent(server) == [1, 3]
        assert job.state(2).revision.author is Author.MEMORY
        assert [found.translation for found in await Precedents([job]).find(job, 3)] == [
            "上周水手们把渔网扛上了老灯塔"
        ]


def test_only_the_gaps_of_an_existing_translation_are_sent(talk, run, server, output, tmp_path):
    theirs = [None if n in (2, 3, 8, 9) else f"{RIGHT[n][::-1]}。" for n in range(10)]
    (existing := tmp_path / "half.srt").write_text(srt(theirs))

    for _ in range(2):
        assert run(talk(LINES), "--existing", existing).code == 0
    assert sent(server) == [3, 4, 9, 10]
    assert cues(output) == [their or right for their, right in zip(theirs, RIGHT, strict=True)]
    assert theirs[1] in server.requests[-1].user


async def test_imported_lines_can_be_shifted_and_nothing_is_lost(talk, tmp_path):
    (existing := tmp_path / "half.srt").write_text(srt(RIGHT[:3]))
    async with running(talk(LINES[:4])) as session:
        (job,) = session.jobs
        importing.import_existing(job, existing)

        def texts():
            return [state.translation.text for state in job.states]

        importing.shift(job, 2, 1)
        assert texts() == [RIGHT[0], "", RIGHT[1], RIGHT[2]]
        undo(job.work)
        importing.shift(job, 2, -1)
        assert texts() == [RIGHT[1], RIGHT[2], "", ""]
        importing.place(job, 4, job.record.unmatched[0])
        assert (texts()[3], job.record.unmatched) == (RIGHT[0], ())


@pytest.mark.parametrize(("format", "suffix"), [("xliff", ".xlf"), ("tmx", ".tmx")])
def test_work_travels_through_exchange_files(talk, run, diglot, server, output, format, suffix):
    run(path := talk(LINES))
    assert diglot("export", path, "--format", format).code == 0
    server.requests.clear()

    assert run(talk(LINES, "copy.srt"), "--existing", output.with_suffix(suffix)).code == 0
    assert (sent(server), cues(output.with_name("copy.zh-CN.srt"))) == ([], RIGHT)


@pytest.mark.parametrize(
    ("query", "first"),
    [
        (Query("a.c", r"\1"), r"abc \1"),
        (Query(r"(a)(.)c", r"\2\1", is_regex=True), "ba .a"),
        (Query("A.C", "x"), "abc a.c"),
    ],
)
async def test_replace_is_one_command_across_the_work(talk, tmp_path, query, first):
    for name in ("e01", "e02"):
        talk(2, f"show/{name}.srt")
    async with running(tmp_path / "show") as session:
        for job in session.jobs:
            editing.edit(job, {1: "abc a.c"})
        preview = [hit.after for hit in find(session.jobs, query)]

        if replace_all(session.jobs, query):
            assert [job.state(1).translation.text for job in session.jobs] == preview == [first] * 2
            undo(session.jobs[0].work)
        else:
            assert first == "abc a.c"
        assert [job.state(1).translation.text for job in session.jobs] == ["abc a.c"] * 2


def test_finishing_in_place_does_not_import_the_jobs_own_output(talk, run, server, output):
    output.write_text(srt(RIGHT[:5]))
    run(path := talk(LINES), "--existing", output, "--overwrite")
    server.requests.clear()
    talk([*LINES[:9], f"Never {LINES[9]}"])

    assert (run(path, "--existing", output, "--overwrite").code, sent(server)) == (0, [10])


async def test_a_job_that_returns_to_a_work_brings_its_later_edits(talk, server, output):
    path = talk(LINES)
    for name in ("first", "second"):
        await asyncio.to_thread(api.translate, path, work=name, base_url=server.url)
    async with running(path) as session:
        editing.edit(session.jobs[0], {1: "后来改的"})

    await asyncio.to_thread(api.translate, path, work="first", provider="none")
    assert cues(output) == ["后来改的", *RIGHT[1:]]


async def test_mistimed_cues_are_doubted_once_and_dismissed_together(talk, tmp_path):
    late = srt(RIGHT)
    for start in (10, 30):
        times = "00:00:{},000 --> 00:00:{},000"
        late = late.replace(times.format(start, start + 4), times.format(start + 2, start + 6))
    (existing := tmp_path / "late.srt").write_text(late)
    async with running(talk(LINES)) as session:
        (job,) = session.jobs
        importing.import_existing(job, existing)

        assert "drift" not in {f.check for id in job.ids for f in job.findings(id)}
        assert ruling.dismiss_in_chunk(job, job.progress.chunks[0], "alignment") == 2
