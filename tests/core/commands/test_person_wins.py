"""Nothing overwrites a person's work, and all of it can be undone."""

import threading

import pytest

from diglot.core.base.errors import DiglotError
from diglot.core.commands import approving, editing, ordering, ruling
from diglot.core.commands.undo import redo, undo
from diglot.core.domain.document import Author
from diglot.core.domain.state import Order
from support.jobs import answer, asked, chinese, idle, in_turn, running, sentences, until
from support.server import Reply

LINES = sentences(3)
MINE = "这一句是我自己写的"
NEW = "模型后来给的新说法"


def text(job, id):
    return job.state(id).translation.text


def hold(server, reply=None):
    """The next answer waits until the event is set."""
    gate = threading.Event()
    server.script = in_turn(lambda request: Reply([gate, reply or answer(request)]))
    return gate


async def test_an_answer_after_an_edit_is_only_a_suggestion(talk, server):
    gate = hold(server)
    async with running(talk(LINES), server) as session:
        (job,) = session.jobs
        await until(lambda: server.requests)
        editing.edit(job, {2: MINE})
        gate.set()
        await idle(session)

        assert [text(job, id) for id in job.ids] == [chinese(LINES[0]), MINE, chinese(LINES[2])]
        assert [each.text for each in job.state(2).suggestions] == [chinese(LINES[1])]


async def test_an_edit_after_an_answer_replaces_it(talk, server):
    async with running(talk(LINES), server) as session:
        (job,) = session.jobs
        await idle(session)
        editing.edit(job, {2: MINE})
        await idle(session)

        assert (text(job, 2), len(asked(server))) == (MINE, 1)
        history = [revision for revision, _ in job.history(2)]
        assert [revision.author for revision in history] == [Author.MODEL, Author.PERSON]


@pytest.mark.parametrize("saved", [True, False])
async def test_an_answer_waits_for_an_open_editor(talk, server, saved):
    gate = hold(server)
    async with running(talk(LINES), server) as session:
        (job,) = session.jobs
        await until(lambda: server.requests)
        editing.keep_unsaved(job, 2, "写到一半")
        gate.set()
        await idle(session)
        assert (job.state(2).revision, job.state(2).unsaved) == (None, "写到一半")

        if saved:
            editing.edit(job, {2: MINE})
        else:
            editing.discard_unsaved(job, 2, "写到一半")
        await idle(session)
        assert text(job, 2) == (MINE if saved else chinese(LINES[1]))
        assert len(asked(server)) == 1


@pytest.mark.parametrize("approved_first", [True, False])
async def test_a_retry_never_changes_an_approved_line(talk, server, approved_first):
    async with running(talk(LINES), server) as session:
        (job,) = session.jobs
        await idle(session)
        gate = hold(server, f"2|{NEW}\n")
        if approved_first:
            approving.approve(job, job.progress.chunks[0])
        ordering.retry(job, [2], Order())
        await until(lambda: len(asked(server)) == 2)
        if not approved_first:
            approving.approve(job, job.progress.chunks[0])
        gate.set()
        await idle(session)

        assert (text(job, 2), job.state(2).approved) == (chinese(LINES[1]), True)
        assert [each.text for each in job.state(2).suggestions] == [NEW]


async def test_a_retry_carries_its_instruction_and_keeps_the_old_text_until_it_is_whole(
    talk, server
):
    async with running(talk(LINES), server) as session:
        (job,) = session.jobs
        await idle(session)
        gate = threading.Event()
        server.script = lambda _: Reply([f"2|{NEW[:3]}", gate, f"{NEW[3:]}\n"])
        ordering.retry(job, [2], Order("more formal", model="bigger-model"))
        await until(lambda: job.activity.arriving)
        assert (text(job, 2), job.activity.arriving) == (chinese(LINES[1]), {2: NEW[:3]})

        gate.set()
        await idle(session)
        assert text(job, 2) == NEW
        assert "more formal" in server.requests[-1].user
        assert server.requests[-1].model == "bigger-model"

        undo(job.work)
        await idle(session)
        assert (text(job, 2), len(asked(server))) == (chinese(LINES[1]), 2)
        redo(job.work)
        await idle(session)
        assert (text(job, 2), len(asked(server))) == (NEW, 2)


async def test_an_answer_to_a_source_that_was_corrected_meanwhile_is_not_used(talk, server):
    gate = hold(server)
    path = talk(LINES)
    before = path.read_bytes()
    async with running(path, server) as session:
        (job,) = session.jobs
        await until(lambda: server.requests)
        editing.correct_source(job, 2, "They heard it wrongly.")
        gate.set()
        await idle(session)

        assert text(job, 2) == chinese("They heard it wrongly.")
        assert job.state(2).suggestions == ()
    assert path.read_bytes() == before


async def test_alternatives_are_offered_and_one_can_be_taken(talk, server):
    async with running(talk(LINES), server) as session:
        (job,) = session.jobs
        await idle(session)
        server.script = lambda _: "1|第一种说法\n2|第二种说法\n3|第一种说法\n"
        ordering.retry(job, [2], Order(alternatives=True))
        await idle(session)
        assert [f.fix.text for f in job.findings(2)] == ["第一种说法", "第二种说法"]

        ruling.apply_fix(job, job.findings(2)[1])
        assert (text(job, 2), job.state(2).suggestions) == ("第二种说法", ())


async def test_undo_and_redo_outlast_a_restart(talk):
    path = talk(LINES)
    async with running(path) as session:
        (job,) = session.jobs
        editing.edit(job, dict.fromkeys(job.ids, MINE))
        editing.edit(job, {1: NEW})
        approving.approve(job, job.progress.chunks[0])
        undo(job.work)
    async with running(path) as session:
        (job,) = session.jobs
        assert undo(job.work) == ("edit segment 1", (job, 1))
        assert text(job, 1) == MINE
        assert [redo(job.work)[0] for _ in range(2)] == ["edit segment 1", "approve chunk 1"]
        assert (text(job, 1), job.progress.tally().settled, redo(job.work)) == (NEW, True, None)


@pytest.mark.parametrize(
    ("typed", "blocks"),
    [
        ("别<i>走开", True),
        ("别走开", False),
        ("Do <i>not</i> go away.", False),
        ("别<i>走</i>开", False),
    ],
)
async def test_on_a_persons_text_only_broken_markup_blocks(talk, typed, blocks):
    async with running(talk(["Do <i>not</i> go away."]), style="plain") as session:
        (job,) = session.jobs
        editing.edit(job, {1: typed})

        assert bool(job.blocking(1)) == blocks
        assert bool(job.findings(1)) == (typed != "别<i>走</i>开")


async def test_a_chunk_with_something_open_cannot_be_approved(talk):
    async with running(talk(LINES)) as session:
        (job,) = session.jobs
        editing.edit(job, {1: MINE})
        with pytest.raises(DiglotError, match="not translated"):
            approving.approve(job, job.progress.chunks[0])

        assert (approving.approve_clean(job), job.progress.tally().approved) == (0, 0)


async def test_a_dropped_cue_can_be_brought_back(talk, server):
    server.script = in_turn("1 drop|sound\n", "1|（摔门声）\n")
    async with running(talk(["[door slams]"]), server) as session:
        (job,) = session.jobs
        await idle(session)
        editing.toggle_drop(job, 1)
        await idle(session)

        assert (text(job, 1), job.state(1).translation.drop) == ("（摔门声）", "")
        assert job.progress.tally().complete


async def test_a_command_that_cannot_be_saved_changes_nothing(talk, monkeypatch):
    def full(*_):
        raise DiglotError("disk full")

    async with running(talk(LINES)) as session:
        (job,) = session.jobs
        with monkeypatch.context() as patch:
            patch.setattr(job.work.store, "put_states", full)
            with pytest.raises(DiglotError, match="disk full"):
                editing.edit(job, {1: MINE})

        assert (job.state(1).revision, job.progress.tally().translated, undo(job.work)) == (
            None,
            0,
            None,
        )
