"""All that release 0.2.0 stored opens whole, and nothing is paid for again."""

import os
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from zipfile import ZipFile

import pytest

from diglot.core.commands.undo import redo, undo
from diglot.core.store.briefing import Briefing
from support.batches import BatchServer
from support.jobs import asked, chinese, cues, running
from support.old_home import old_home
from support.reviewer import Reviewer
from support.server import Received

FORCED = "--force", "--from", "en"


@pytest.fixture
def server():
    with BatchServer() as scripted:
        yield scripted


@pytest.fixture
def files(tmp_path, server):
    return old_home(tmp_path, server)


@pytest.fixture
def episode(files):
    return files / "Harbour" / "Harbour.S01E01.srt"


def check_the_episode(job):
    assert (job.state(1).translation.text, job.state(1).approved) == ("渡轮天亮就开", True)
    assert (job.segment(2).start, job.segment(2).end) == (10_200, 13_800)
    assert job.segment(4).text == "We sold the gold boat."
    assert [comment.text for comment in job.state(6).comments] == ["Is it an oil lamp?"]
    assert job.state(6).unsaved == "带一盏"
    assert [(c.author, c.wanted.text) for c in job.state(7).pending_corrections] == [
        ("Ann", "潮水变了")
    ]
    assert [revision.cause for revision, _at in job.history(8)] == ["draft", "edit"]
    assert job.glossary.terms["ferry"].target == "渡轮"
    assert [point.topic for point in Briefing(job.glossary).brief.current()] == [
        *("about", "cast", "rule")
    ]
    assert job.account.dollars == pytest.approx(0.0071, abs=0.0001)


async def test_a_persons_work_is_all_there(episode):
    async with running(episode, to="zh-CN") as session:
        check_the_episode(session.jobs[0])


async def test_every_command_can_be_undone_and_done_again(episode):
    async with running(episode, to="zh-CN") as session:
        (job,) = session.jobs
        labels = [undo(job.work)[0] for _ in range(9)]
        assert labels[:2] == ["edit segment 8", "import returned.docx"]
        assert labels[-1] == "correct the source of segment 4"
        assert job.state(8).translation.text == job.history(8)[0][0].translation.text
        assert job.segment(4).text == "We sold the old boat."
        assert not any(state.approved or state.comments or state.timing for state in job.states)
        for _ in labels:
            redo(job.work)
        assert job.segment(4).text == "We sold the gold boat."
        assert (job.state(1).approved, job.state(8).translation.text) == (True, "大家晚安")


@pytest.mark.parametrize(
    ("name", "languages"),
    [
        ("Harbour/Harbour.S01E01.srt", "zh-CN,zh-TW,yue"),
        ("guide.docx", "zh-CN,zh-TW"),
        ("talk.txt", "zh-CN"),
        ("notes.md", "zh-CN"),
    ],
)
def test_nothing_is_paid_for_again_and_the_outputs_are_known(files, run, server, name, languages):
    outcome = run(files / name, "--to", languages, *FORCED)
    assert outcome.code in (0, 3), outcome.err
    assert outcome.out.count("Written: ") == len(languages.split(","))
    assert not server.requests


def test_a_batch_that_was_out_is_collected(files, run, server, home):
    (store,) = home.glob("works/waiting-*/work.db")
    with closing(sqlite3.connect(store)) as db:
        tickets = db.execute(
            """SELECT name, json_extract(CAST(value AS TEXT), '$.segments[0].id') FROM entries
               WHERE kind = 'ticket'"""
        ).fetchall()
    lines = cues(files / "waiting.srt")

    def request(id):
        records = f"<translate>\n{id}|{lines[id - 1]}\n{id + 1}|{lines[id]}\n</translate>"
        return Received("", {}, {"model": "", "messages": [{"role": "user", "content": records}]})

    server.batches["batch_1"] = {name: request(first) for name, first in tickets}
    assert run(files / "waiting.srt").code == 0
    assert cues(files / "waiting.zh-CN.srt") == [chinese(line) for line in lines]
    assert (asked(server), list(server.batches)) == ([], ["batch_1"])


async def test_a_restarted_job_comes_back(files, diglot):
    assert diglot("restore", files / "notes.md").code == 0
    async with running(files / "notes.md") as session:
        (job,) = session.jobs
        assert job.state(2).translation.text == "办公室晚些开门。"
        assert undo(job.work)[0] == "edit segment 2"


def test_a_restarted_job_keeps_its_date(files, diglot, home):
    (store,) = home.glob("works/*/jobs/*/earlier/1/work.db")
    os.utime(store, (1e9, 1e9))
    for _ in range(2):
        assert "2001-09-0" in diglot("restore", files / "notes.md", "--list").out


def test_the_memory_is_searched(files, diglot):
    assert "渡轮天亮就开" in diglot("memory", "search", "harbour", "ferry").out


async def test_a_pack_is_unpacked_in_another_home(files, diglot, tmp_path, monkeypatch):
    monkeypatch.setenv("DIGLOT_HOME", str(tmp_path / "another"))
    for name in ("episode", "guide"):
        outcome = diglot("unpack", files / "sent" / f"{name}.diglot", "-o", tmp_path / "in")
        assert outcome.code == 0, outcome.err
    async with running(tmp_path / "in" / "Harbour.S01E01.srt", to="zh-CN") as session:
        check_the_episode(session.jobs[0])
    async with running(tmp_path / "in" / "guide.docx", to="zh-CN") as session:
        assert session.jobs[0].state(2).translation.text == "上船请穿救生衣。"


def test_a_pack_is_known_for_the_job_that_it_was_made_of(files, episode, diglot):
    """Someone went on with the pack in 0.2.0, and sends it back."""
    with ZipFile(files / "sent" / "episode.diglot") as sent, ZipFile(files / "back", "w") as back:
        for name in sent.namelist():
            back.writestr(
                name, sent.read(name).replace("大家晚安".encode(), "各位晚安".encode(), 1)
            )
    outcome = diglot("unpack", files / "back", "-o", episode.parent)
    assert outcome.code == 0, outcome.err
    diglot("export", episode, "--to", "zh-CN", "--force", "-o", files / "now.srt")
    assert cues(files / "now.srt")[-1] == "各位晚安"


def test_a_table_and_an_xliff_that_went_out_come_back(files, episode, diglot):
    (client := Reviewer(files / "sent" / "table.docx")).correct(2, "没人告诉船长")
    xliff = files / "sent" / "episode.xlf"
    xliff.write_text(xliff.read_text("utf-8").replace("渡轮天亮就开", "渡轮黎明开"), "utf-8")
    for returned in (client.save(files / "back.docx"), xliff):
        outcome = diglot("import", episode, returned, "--to", "zh-CN", "--accept")
        assert outcome.code == 0, outcome.err
    diglot("export", episode, "--to", "zh-CN", "--force")
    assert cues(episode.with_suffix(".zh-CN.srt"))[:2] == ["渡轮黎明开", "没人告诉船长"]


KILLED_AFTER_THE_LAST_STEP = """
import os, pathlib, sys
from diglot.core.store.migrations import format3
from diglot.core.store.store import Store

def spill_and_die(db):
    db.run("PRAGMA cache_size = 1")
    db.run("UPDATE segments SET state = zeroblob(100000)")
    os.kill(os.getpid(), 9)

format3.STEPS = (*format3.STEPS, spill_and_die)
Store(pathlib.Path(sys.argv[1]))
"""


async def test_a_killed_migration_leaves_the_old_store(episode, home):
    def dump():
        with closing(sqlite3.connect(folder / "work.db")) as db:
            return db.execute("PRAGMA user_version").fetchall(), list(db.iterdump())

    (folder,) = home.glob("works/Harbour-*")
    before = dump()
    killed = subprocess.run([sys.executable, "-c", KILLED_AFTER_THE_LAST_STEP, folder], check=False)
    assert killed.returncode == -signal.SIGKILL
    assert (folder / "work.db-wal").stat().st_size
    assert dump() == before
    async with running(episode, to="zh-CN") as session:
        check_the_episode(session.jobs[0])
