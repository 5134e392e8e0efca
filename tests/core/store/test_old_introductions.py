"""Release 0.2.0 stored an article's introduction as its second segment."""

import json
import sqlite3
from contextlib import closing

import pytest

from diglot.core.commands.undo import redo, undo
from support.jobs import running
from support.old_home import old_home


@pytest.fixture
def talk(tmp_path, server):
    return old_home(tmp_path, server) / "talk.txt"


def test_it_is_written_as_before_and_not_paid_for(talk, run, server):
    (output,) = talk.parent.glob("talk.zh-CN.*")
    before = output.read_text()
    output.unlink()
    assert run(talk).code == 0
    assert (output.read_text(), server.requests) == (before, [])
    assert "导读" in before


async def test_its_edit_can_be_undone_and_its_comment_is_kept(talk, home):
    (store,) = home.glob("works/talk*/work.db")
    with closing(sqlite3.connect(store)) as db, db:
        query = "SELECT key, job, state FROM segments WHERE kind = 'introduction'"
        key, job, state = db.execute(query).fetchone()
        drafted = json.loads(state)["revision"]
        edited = {
            "revision": {"translation": {"text": "我写的导读。"}, "author": "person"},
            "comments": [{"text": "Too short?"}],
        }
        change = {"job": job, "key": key, "fields": ["revision"], "state": {"revision": drafted}}
        command = json.dumps({"segments": [change]}).encode()
        db.execute(
            "UPDATE segments SET state = ? WHERE key = ?", (json.dumps(edited).encode(), key)
        )
        db.execute("INSERT INTO commands (label, changes) VALUES ('edit', ?)", (command,))

    async with running(talk) as session:
        (job,) = session.jobs
        assert [each.text for each in job.record.unmatched] == ["Too short?"]
        undo(job.work)
        assert job.record.introduction.text == drafted["translation"]["text"]
        redo(job.work)
        assert job.record.introduction.text == "我写的导读。"
        assert job.progress.tally().complete


def test_its_row_in_an_xliff_that_went_out_is_no_stray_text(talk, home, diglot, status):
    (store,) = home.glob("works/talk*/work.db")
    with closing(sqlite3.connect(store)) as db, db:
        owner, data = db.execute(
            "SELECT owner, value FROM entries WHERE kind = 'written'"
        ).fetchone()
        sent = json.loads(data) | {"text": ""}
        db.execute(
            "INSERT INTO entries VALUES (?, 'sent', 'x', ?, 1)", (owner, json.dumps(sent).encode())
        )
    targets = {int(id): each["text"] for id, each in sent["translations"].items()} | {3: "船又晚了"}
    units = "".join(
        f'<trans-unit id="{id}"><source>{segment["text"]}</source>'
        f"<target>{targets[id]}</target></trans-unit>"
        for id, segment in enumerate(sent["segments"], 1)
    )
    (returned := talk.with_name("back.xlf")).write_text(
        '<xliff version="1.2"><file source-language="en" target-language="zh-CN">'
        f"<body>{units}</body></file></xliff>",
        "utf-8",
    )
    assert diglot("import", talk, returned).code == 0
    job = status(talk)
    assert [(each["segment"], each["wanted"]) for each in job["corrections"]] == [(2, "船又晚了")]
    assert job["unmatched"] == []
