"""What was stored with any release opens whole. Never regenerate a fixture: add the next one."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from diglot.core.commands.undo import undo
from diglot.core.domain.document import Author, Translation
from diglot.core.domain.terms import Term
from diglot.core.store import store
from diglot.core.store.glossary import Glossary
from diglot.core.store.job import jobs_using
from diglot.core.store.work import Work

FIXTURES = Path(__file__).parents[2] / "fixtures"


def opened(number, folder):
    shutil.copy(FIXTURES / f"format-{number}.db", folder / store.DATABASE)
    work = Work(folder)
    return jobs_using(Glossary.load(work, "en.zh-CN"))[0]


@pytest.mark.parametrize("number", [1, 2])
def test_a_store_of_each_format_opens_whole(tmp_path, number):
    job = opened(number, tmp_path)
    with closing(job.work.store):
        assert job.state(1).translation == Translation("去问伊莱亚斯", note="与地名谐音")
        assert job.state(2).translation.drop == "sound"
        assert [id for id in job.ids if job.state(id).approved] == [1, 2]
        assert [(r.verdict, r.plea) for r in job.state(3).rulings] == [("upheld", "A song.")]
        assert [appeal.reason for appeal in job.appeals(4)] == ["Another song."]
        assert (job.state(5).revision.author, job.state(6).unsaved) == (Author.PERSON, "进来")
        assert job.glossary.allowed == {("residue", "after the storm")}
        assert job.glossary.terms["elias"] == Term(
            "Elias",
            "伊莱亚斯",
            forbidden=("伊莱",),
            note="male",
            confirmed=True,
            replaced=("伊莱",),
        )
        assert [row.stage for row in job.account.spending][:2] == ["draft", "repair"]
        output = next(d for d in job.deliveries.ledger.deliveries() if d.digest and d.blocks)
        assert output.path == job.record.output
        assert any("做个好梦" in block.text for block in output.blocks)

        assert undo(job.work)[0] == "edit segment 5"
        assert job.state(5).translation.text == "晚安"


def test_a_store_is_migrated_forward_once(tmp_path, monkeypatch):
    def later(db):
        db.run("ALTER TABLE jobs ADD COLUMN colour TEXT")

    monkeypatch.setattr(store, "MIGRATIONS", (*store.MIGRATIONS, later))

    opened(1, tmp_path).work.store.close()
    with closing(store.Store(tmp_path)) as migrated:
        assert migrated.run("SELECT colour FROM jobs") == [(None,)]
