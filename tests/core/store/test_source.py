"""A source is one thing, however many languages and revisions it has."""

import asyncio
import random
import shutil
from contextlib import asynccontextmanager, closing

import pytest

from diglot.core.commands import approving, editing, retiming
from diglot.core.commands.undo import redo, undo
from diglot.core.store.store import Store
from support.books import docx, paragraph, unzipped, zipped
from support.jobs import asked, cues, running, sentences
from support.old_home import old_home

LINES = sentences(4)
HEARD = "The captain rang the bell."
PICTURE = random.Random(1).randbytes(1 << 20)


def illustrated(lines):
    parts = unzipped(docx("".join(map(paragraph, lines))))
    return zipped(parts | {"word/media/boat.gif": PICTURE})


def stored_pictures(home):
    return sum(path.stat().st_size for path in home.rglob("*.db*")) // len(PICTURE)


def test_languages_and_revisions_share_their_pictures(tmp_path, run, home):
    (path := tmp_path / "guide.docx").write_bytes(illustrated(LINES[:3]))
    assert run(path, "--to", "zh-CN,zh-TW,yue").code == 0
    path.write_bytes(illustrated(LINES))
    assert run(path, "--to", "zh-CN").code == 0
    assert stored_pictures(home) == 1
    (folder,) = home.glob("works/*")
    with closing(Store(folder)) as store:
        copies = {job.target_language: store.contents.get(job.fingerprint) for job in store.jobs()}
    assert (copies["zh-CN"], copies["yue"]) == (illustrated(LINES), illustrated(LINES[:3]))


def test_a_copy_goes_when_no_job_has_it(talk, run, home):
    run(path := talk([*LINES, HEARD]), "--to", "zh-CN,zh-TW")
    (folder,) = home.glob("works/*")
    talk(LINES)
    for tag, left in (("zh-CN", 2), ("zh-TW", 1)):
        run(path, "--to", tag)
        with closing(Store(folder)) as store:
            assert len(store.run("SELECT * FROM pieces")) == left


@asynccontextmanager
async def desk(path, tag):
    async with running(path, to=tag) as session:
        yield session.jobs[0]


@pytest.fixture
def path(talk, run, server):
    run(path := talk(LINES), "--to", "zh-CN,zh-TW")
    server.requests.clear()
    return path


@pytest.fixture
def act(path):
    """Does something at the desk of one language, and returns the result."""

    async def at_the_desk(tag, deed, file):
        async with desk(file, tag) as job:
            return deed(job)

    return lambda tag, deed, file=path: asyncio.run(at_the_desk(tag, deed, file))


def correct(job):
    editing.correct_source(job, 2, HEARD)


def source_of(id):
    return lambda job: job.segment(id).text


def test_a_correction_has_another_languages_draft_made_again(path, act, run, server, diglot):
    act("zh-CN", correct)
    assert diglot("status", path, "--to", "zh-TW", "--json").json["jobs"][0]["translated"] == 3
    assert run(path, "--to", "zh-TW").code == 0
    assert [request.records for request in server.requests] == [{2: HEARD}]


def test_it_flags_a_line_that_a_person_approved_and_undo_restores_that(path, act):
    def line(job):
        return job.state(2).approved, [finding.check for finding in job.blocking(2)]

    act("zh-TW", lambda job: approving.confirm(job, 2))
    act("zh-CN", correct)
    assert not act("zh-TW", lambda job: job.record.output_is_current)
    assert act("zh-TW", line) == (False, ["changed"])
    act("zh-CN", lambda job: undo(job.work))
    assert act("zh-TW", line) == (True, [])
    act("zh-CN", lambda job: redo(job.work))
    assert act("zh-TW", line) == (False, ["changed"])
    act("zh-TW", lambda job: (editing.edit(job, {2: "船長敲了鐘"}), undo(job.work)))
    assert act("zh-TW", line) == (False, ["changed"])


def test_undo_brings_back_the_draft_without_a_request(path, act, run, server):
    before = cues(output := path.with_suffix(".zh-TW.srt"))
    act("zh-CN", correct)
    run(path, "--to", "zh-TW")
    act("zh-CN", lambda job: undo(job.work))
    run(path, "--to", "zh-TW")
    assert (cues(output), asked(server)) == (before, [[2]])


def test_a_language_begun_later_has_it_until_it_is_undone(path, act):
    act("zh-CN", correct)
    assert act("de", source_of(2)) == HEARD
    act("zh-CN", lambda job: undo(job.work))
    assert act("de", source_of(2)) == LINES[1]


def test_it_reaches_a_language_that_last_saw_an_earlier_revision(path, act, talk):
    talk(["A new first line is here.", *LINES])
    act("zh-CN", lambda job: editing.correct_source(job, 3, HEARD))
    act("zh-CN", lambda job: editing.correct_source(job, 1, "A new line."))
    assert [act("zh-TW", source_of(id)) for id in (1, 2, 3)] == ["A new line.", LINES[0], HEARD]


def test_it_follows_a_file_that_has_moved(path, act):
    moved = path.rename(path.with_name("moved.srt"))
    act("zh-CN", correct, moved)
    assert act("zh-TW", source_of(2), moved) == HEARD


def test_a_copy_of_the_file_is_another_source(path, act):
    copy = path.with_name("copy.srt")
    shutil.copy(path, copy)
    act("zh-CN", correct, copy)
    assert act("zh-TW", source_of(2)) == LINES[1]


def test_a_cues_retiming_stays_with_its_language(path, act):
    act("zh-CN", lambda job: retiming.nudge(job, 2, start=200))
    assert [act(tag, lambda job: job.segment(2).start) for tag in ("zh-CN", "zh-TW")] == [
        5200,
        5000,
    ]


async def test_jobs_of_0_2_0_that_disagree_each_keep_their_own(tmp_path):
    episode = old_home(tmp_path) / "Harbour" / "Harbour.S01E01.srt"
    found = {}
    for tag in ("zh-CN", "zh-TW", "yue", "de"):
        async with desk(episode, tag) as job:
            found[tag] = job.segment(4).text.split()[3], job.segment(5).text.split(maxsplit=3)[3]
    assert found == {
        "zh-CN": ("gold", "bell once."),
        "zh-TW": ("old", "bells twice."),
        "yue": ("old", "bell twice."),
        "de": ("gold", "bell twice."),
    }
    async with desk(episode, "zh-CN") as job:
        editing.correct_source(job, 5, HEARD)
    async with desk(episode, "zh-TW") as job:
        assert job.segment(5).text == HEARD
