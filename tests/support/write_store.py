"""Writes the fixture for the newest store format: `PYTHONPATH=tests python -m support.write_store`.

Run it just before the release that brings a format, and never for one that is released.
"""

import asyncio
import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from diglot.core.commands import approving, editing, ruling
from diglot.core.commands.terms import TermChangePolicy, set_term
from diglot.core.domain.document import Author, Chunk, Revision, Translation
from diglot.core.domain.state import Appeal, Ruling, Verdict
from diglot.core.domain.terms import Term
from diglot.core.exchange.delivery import deliver
from diglot.core.providers.base import Usage
from diglot.core.store.migrations import MIGRATIONS
from support.jobs import running, srt

FIXTURE = Path(__file__).parents[1] / "fixtures" / f"format-{len(MIGRATIONS)}.db"
DRAFTS = {
    "Ask Elias.": Translation("去问伊莱", note="与地名谐音"),
    "[door slams]": Translation(drop="sound"),
    "We sing it after the storm.": Translation("我们会唱 after the storm"),
    "They hum the old red boat.": Translation("他们哼着 the old red boat"),
    "Good night.": Translation("晚安"),
    "Come in.": Translation("请进"),
}


def draft(job):
    with job.work.transaction():
        for id, translation in enumerate(DRAFTS.values(), 1):
            job.change(id).revise(Revision(translation, Author.MODEL, "draft"), None)
        job.glossary.put("elias", Term("Elias", "伊莱"))
        job.checker.check()
        sung = job.state(3).translation.text
        job.change(3).rule([Ruling("residue", "after the storm", sung, Verdict.UPHELD, "A song.")])
        job.glossary.allow(frozenset({("residue", "after the storm")}))
        hummed = job.state(4).translation.text
        job.change(4).keep_appeals([Appeal("residue", "Another song.", hummed)])
    for stage in ("draft", "repair"):
        job.account.spend(stage, "test-model", Usage(340, 27), None)


def revise(job):
    """What a format adds goes here, before the edit that the test undoes."""
    set_term(job.glossary, Term("Elias", "伊莱亚斯", note="male"), TermChangePolicy.REPLACE)
    approving.approve(job, Chunk(1, 1, 2))
    assert ruling.pending_appeals([job])
    editing.edit(job, {5: "做个好梦"})
    editing.keep_unsaved(job, 6, "进来")


async def write(folder):
    os.environ["DIGLOT_HOME"] = str(folder / "home")
    (source := folder / "e01.srt").write_text(srt(DRAFTS), "utf-8")
    async with running(source, chunk_size=2) as session:
        (job,) = session.jobs
        draft(job)
        revise(job)
        await deliver(job, session.destinations[job], force=True)
    FIXTURE.unlink(missing_ok=True)
    with closing(sqlite3.connect(job.work.store.path)) as store:
        store.execute("VACUUM INTO ?", [str(FIXTURE)])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="harbour-") as scratch:
        asyncio.run(write(Path(scratch)))
