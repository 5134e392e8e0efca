"""What 0.2.0 stored in words that have changed since is still shown in either language."""

import sqlite3
from contextlib import closing

from diglot.core.base.messages import in_every_language
from diglot.core.commands.undo import undo
from diglot.core.store.migrations.format3.wordings import REWORDED
from support.jobs import running
from support.old_home import old_home


def test_the_catalogue_has_each_new_wording():
    assert [new for new in REWORDED.values() if in_every_language(new) == {new}] == []


async def test_an_undo_label_is_reworded(tmp_path):
    episode = old_home(tmp_path) / "Harbour" / "Harbour.S01E01.srt"
    for path in tmp_path.glob("home/**/work.db"):
        with closing(sqlite3.connect(path)) as db, db:
            db.execute(
                """UPDATE commands SET changes = CAST(json_set(
                   CAST(changes AS TEXT), '$.wording.id', 'approve every clean chunk') AS BLOB)"""
            )
    async with running(episode, to="zh-CN") as session:
        label, _place = undo(session.jobs[0].work)
        assert label == "approve every chunk with nothing blocking"
