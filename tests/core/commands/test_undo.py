"""Undo restores the state before the command, or says why it cannot."""

import pytest

from diglot.core.base.errors import DiglotError
from diglot.core.commands import approving, editing, importing
from diglot.core.commands.terms import TermChangePolicy, delete_term, set_term
from diglot.core.commands.undo import redo, undo
from diglot.core.domain.document import Author, Revision, Translation
from diglot.core.domain.records import Unmatched
from diglot.core.domain.terms import Term
from diglot.core.store.entries import Entries, EntryKind
from support.jobs import running, srt

LONG = "We carried the heavy nets down to the harbour before the rain came."


def draft(job, texts):
    with job.work.transaction():
        for id, text in texts.items():
            job.change(id).revise(Revision(Translation(text), Author.MODEL, "draft"), None)


def texts(job):
    return [state.translation.text for state in job.states]


async def test_an_import_that_was_undone_can_be_made_again(talk, tmp_path):
    (existing := tmp_path / "old.srt").write_text(srt(["你好", None, None, "多余的话"]), "utf-8")
    async with running(talk(["Hello.", "Goodbye."])) as session:
        (job,) = session.jobs
        importing.import_existing(job, existing)
        imported = job.record.unmatched
        assert [each.text for each in imported] == ["多余的话"]

        importing.place(job, 2, imported[0])
        undo(job.work)
        assert (texts(job), job.record.unmatched) == (["你好", ""], imported)
        undo(job.work)
        assert (texts(job), job.record.unmatched) == (["", ""], ())

        assert importing.import_existing(job, existing)
        assert (texts(job), job.record.unmatched) == (["你好", ""], imported)


async def test_undo_keeps_unmatched_text_that_came_later(talk):
    mine, later = Unmatched("a.srt", 1, "甲"), Unmatched("b.srt", 1, "乙")
    async with running(talk()) as session:
        (job,) = session.jobs
        with job.work.command("keep"):
            job.keep_unmatched([mine])
        with job.work.transaction():
            job.keep_unmatched([mine, later])

        undo(job.work)
        assert job.record.unmatched == (later,)
        redo(job.work)
        assert job.record.unmatched == (mine, later)


async def test_any_entry_is_undone_and_a_series_is_one_command(talk):
    async with running(talk()) as session:
        (job,) = session.jobs
        notes = Entries(job.work.store, job.record.pair, EntryKind("notes", list[str]))
        for id in (1, 2, 1):
            with job.work.command("take notes", continues=True):
                notes.put([*(notes.get() or ()), f"note {id}"])
                editing.edit(job, {id: job.state(id).translation.text + "好"})

        undo(job.work)
        assert (notes.get(), texts(job)[:2], undo(job.work)) == (None, ["", ""], None)
        redo(job.work)
        assert (notes.get(), texts(job)[:2]) == (["note 1", "note 2", "note 1"], ["好好", "好"])


async def test_undoing_a_term_spares_lines_that_had_the_new_rendering_all_along(talk):
    async with running(talk(["Ask Mark.", "Mark is here.", "Call Mark."])) as session:
        (job,) = session.jobs
        set_term(job.glossary, Term("Mark", "马克"), TermChangePolicy.FLAG)
        draft(job, {1: "去问马克", 2: "马可来了"})
        set_term(job.glossary, Term("Mark", "马可"), TermChangePolicy.REPLACE)
        draft(job, {3: "叫马可来"})

        for _ in range(2):
            undo(job.work)
            assert texts(job) == ["去问马克", "马可来了", "叫马克来"]
            redo(job.work)
            assert texts(job) == ["去问马可", "马可来了", "叫马可来"]

        delete_term(job.glossary, "mark")
        undo(job.work)
        assert (job.glossary.deleted.get("mark"), "mark" in job.glossary.terms) == (None, True)


async def test_lines_filled_from_an_approval_go_with_it(talk):
    first, second = talk([LONG], "show/e01.srt"), talk([LONG, "Yes."], "show/e02.srt")
    async with running(first) as session:
        (job,) = session.jobs
        editing.edit(job, {1: "下雨前，我们把沉重的渔网抬到了港口"})
        approving.approve(job, job.progress.chunks[0])
    async with running(first.parent) as session:
        assert session.jobs[1].state(1).revision.author is Author.MEMORY
        undo(session.jobs[0].work)
    async with running(second) as session:
        assert session.jobs[0].state(1).revision is None


async def test_a_command_in_an_episode_that_is_not_open_is_left_alone(talk):
    first, second = talk(["Ask Mark."], "show/e01.srt"), talk(["Call Mark."], "show/e02.srt")
    async with running(first.parent) as session:
        one, two = session.jobs
        draft(one, {1: "去问马克"})
        set_term(one.glossary, Term("Mark", "马可", forbidden=("马克",)), TermChangePolicy.REPLACE)
        editing.edit(two, {1: "叫马可来"})
        editing.edit(one, {1: "问问马可"})

    async with running(second) as session:
        (job,) = session.jobs
        assert undo(job.work)[1] == (job, 1)
        with pytest.raises(DiglotError, match=r"edit segment 1.*e01\.srt"):
            undo(job.work)  # The term's change would take the later edit with it.
    async with running(first) as session:
        assert texts(session.jobs[0]) == ["问问马可"]
