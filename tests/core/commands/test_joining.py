"""Joining sentences, parting them, and splitting the source."""

import pytest

from diglot.core.base.errors import DiglotError
from diglot.core.commands import approving, editing, joining, undo
from diglot.core.memory.store import MemoryStore
from support.jobs import asked, idle, running

SOURCES = [
    "The ferry leaves the north pier every morning.",
    "Tickets are sold at the kiosk, and dogs travel free.",
    "It does not wait.",
]
TARGETS = [
    "Die Fähre legt jeden Morgen am Nordpier ab.",
    "Fahrkarten gibt es am Kiosk, und Hunde reisen gratis.",
    "Sie wartet nicht.",
]
GERMAN = {"from": "en", "to": "de"}


@pytest.fixture
def page(tmp_path):
    path = tmp_path / "page.md"
    path.write_text(" ".join(SOURCES) + "\n\nThe harbour office is closed.\n")
    return path


@pytest.fixture
async def job(page):
    async with running(page, memory="client", **GERMAN) as session:
        editing.edit(session.jobs[0], dict(enumerate(TARGETS, 1)))
        yield session.jobs[0]


def rows(job):
    return [(job.segment(id).text, job.state(id).translation.text) for id in job.rows][:-1]


def both(*indexes):
    return tuple(" ".join(side[at] for at in indexes) for side in (SOURCES, TARGETS))


async def test_joined_sentences_are_one_row_and_one_pair_in_the_memory(job):
    joining.join(job, 1)
    approving.confirm(job, 1)
    assert rows(job) == [both(0, 1), both(2)]
    assert job.state(2).approved
    with MemoryStore("client") as memory:
        assert list(memory.owned_by(job.record.memory.owner)) == [both(0, 1)]


async def test_parting_gives_each_sentence_its_words_back(job):
    joining.join(job, 2)
    joining.join(job, 1)
    assert rows(job) == [both(0, 1, 2)]
    joining.part(job, 1)
    assert rows(job) == [both(0), both(1), both(2)]


async def test_words_that_cannot_be_parted_stay_whole_and_are_flagged(job):
    joining.join(job, 2)
    editing.edit(
        job, {2: (text := "Am Kiosk gibt es Karten, Hunde reisen gratis, sie wartet nie.")}
    )
    joining.part(job, 2)
    assert rows(job)[1:] == [(SOURCES[1], text), (SOURCES[2], "")]
    assert [finding.check for finding in job.blocking(2)] == ["changed"]


async def test_undo_and_redo_go_through_every_step(job):
    def seen():
        return [(job.segment(id).text, s.revision, s.approved, s.outdated) for id, s in states()]

    def states():
        return enumerate(job.states, 1)

    steps = [seen()]
    for command in (
        lambda: approving.confirm(job, 3),
        lambda: joining.join(job, 2),
        lambda: editing.edit(job, {2: "Am Kiosk gibt es Karten, Hunde reisen gratis, sie eilt."}),
        lambda: approving.confirm(job, 2),
        lambda: joining.part(job, 2),
        lambda: joining.join(job, 1),
        lambda: joining.part(job, 1),
    ):
        command()
        steps.append(seen())
    for step in steps[-2::-1]:
        undo.undo(job.work)
        assert seen() == step
    for step in steps[1:]:
        undo.redo(job.work)
        assert seen() == step


async def test_a_paragraph_of_markdown_is_never_joined_to_the_next(job):
    with pytest.raises(DiglotError, match="ends its paragraph"):
        joining.join(job, 3)


async def test_a_split_lasts_and_undo_makes_one_row_of_it_again(page):
    async with running(page, **GERMAN) as session:
        editing.edit(session.jobs[0], dict(enumerate(TARGETS, 1)))
        joining.split_source(session.jobs[0], 2, SOURCES[1].index("and"))
    async with running(page, **GERMAN) as session:
        job = session.jobs[0]
        halves = [("Tickets are sold at the kiosk,", TARGETS[1]), ("and dogs travel free.", "")]
        assert rows(job) == [both(0), *halves, both(2)]
        undo.undo(job.work)
        assert rows(job) == [both(0), both(1), both(2)]
        assert not job.blocking(2)


async def test_a_split_at_a_semicolon_gives_each_clause_its_own_words(page):
    clauses = [
        ("The ferry leaves at dawn;", "Die Fähre legt im Morgengrauen ab;"),
        ("dogs must be kept on a lead.", "Hunde sind an der Leine zu führen."),
    ]
    source, translation = (" ".join(side) for side in zip(*clauses, strict=True))
    page.write_text(f"{source}\n\nThe end.\n")
    async with running(page, **GERMAN) as session:
        editing.edit(session.jobs[0], {1: translation})
        job = joining.split_source(session.jobs[0], 1, source.index("dogs"))
        assert rows(job) == clauses
        assert not job.blocking(1)


async def test_the_model_drafts_both_halves_of_a_split_and_nothing_else(page, server):
    async with running(page, server) as session:
        await idle(session)
        joining.split_source(session.jobs[0], 2, SOURCES[1].index("and"))
    async with running(page, server) as session:
        await idle(session)
        assert session.jobs[0].progress.tally().complete
    assert asked(server)[1:] == [[2, 3]]


@pytest.mark.parametrize(
    ("before", "problem"),
    [("", "between two words"), ("Re", "between two words"), ("Read [the ", "inside a tag")],
)
async def test_a_split_needs_words_on_both_sides_and_whole_markup(page, before, problem):
    page.write_text("Read [the guide](a.md) before you board.\n")
    async with running(page, **GERMAN) as session:
        with pytest.raises(DiglotError, match=problem):
            joining.split_source(session.jobs[0], 1, len(before))
