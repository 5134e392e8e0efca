"""A person's work reaches the disk, and no other user of the machine can read it."""

import os
import stat

import pytest

from diglot.core.commands.editing import edit
from diglot.core.commands.undo import undo
from diglot.core.domain.document import Author, Revision, Translation
from support.jobs import running


@pytest.fixture
def flushed(monkeypatch):
    """The size of each file at the moment when it was flushed, by its inode."""
    sizes, fsync = {}, os.fsync

    def watched(descriptor):
        fsync(descriptor)
        status = os.fstat(descriptor)
        sizes[status.st_ino] = status.st_size

    monkeypatch.setattr(os, "fsync", watched)
    return sizes


async def test_a_command_waits_for_the_disk_and_a_draft_does_not(talk, flushed):
    async with running(talk()) as session:
        (job,) = session.jobs
        log = job.work.folder / "work.db-wal"

        def is_flushed():
            return flushed.pop(log.stat().st_ino, None) == log.stat().st_size

        with job.work.transaction():
            job.change(1).revise(Revision(Translation("草稿"), Author.MODEL), None)
        assert not is_flushed()
        edit(job, {1: "改过"})
        assert is_flushed()
        undo(job.work)
        assert is_flushed()
        with job.work.transaction():
            edit(job, {2: "在里面"})
        assert is_flushed()


def mode_of(path):
    return stat.S_IMODE(path.stat().st_mode)


def test_the_data_folder_is_private_even_if_it_was_not(talk, run, diglot, home):
    run(path := talk())
    assert mode_of(home) == 0o700
    home.chmod(0o755)
    diglot("status", path)
    assert mode_of(home) == 0o700


def test_a_folder_for_all_users_stays_so_and_the_works_in_it_are_private(talk, run, home):
    home.mkdir()
    home.chmod(0o1777)
    run(talk())
    assert [mode_of(home / name) for name in ("", "works", "index")] == [0o1777, 0o700, 0o700]
