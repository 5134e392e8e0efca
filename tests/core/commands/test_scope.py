"""`--only`, `--skip` and the desk's own choice of what stays as it is."""

import threading

import pytest

from diglot.core import api
from diglot.core.commands import approving, editing, ordering, scope
from diglot.core.commands.parts import select
from diglot.core.commands.undo import undo
from diglot.core.config.settings import Settings
from diglot.core.domain.state import Order
from diglot.core.formats import read_document
from support.books import docx, paragraph
from support.jobs import answer, cues, flags, idle, is_translation, running, sentences, until
from support.server import Reply, to_chinese

LINES = sentences(6)
SECRET = "Smith wrote the history of the northern ferries."
BOOK = (
    f"# Morning\n\n{LINES[0]}\n\n{LINES[1]}\n\n# Evening\n\n{LINES[2]}\n\n{LINES[3]}\n\n"
    f"# Night\n\n{LINES[4]}\n\n{LINES[5]}\n\n# References\n\n{SECRET}\n"
)


@pytest.fixture
def book(tmp_path):
    (tmp_path / "book.md").write_text(BOOK, "utf-8")
    return tmp_path / "book.md"


def written(book):
    return book.with_suffix(".zh-CN.md").read_text("utf-8")


def drafted(server):
    """The texts that were asked for since the last call."""
    texts = [text for request in server.requests for text in request.records.values()]
    server.requests.clear()
    return sorted(texts)


def sent(server):
    return "".join(request.system + request.user for request in server.requests)


MANUAL = """\
# Manual

## 1. Scope

Scope text.

### Tools, nets and *rope*

Tools text.

### Exercises

First exercise.

## Chapter 2: The Sea

Sea text.

### Exercises

Second exercise.

## Chapter 20: 1984

Last text.
"""


@pytest.mark.parametrize(
    ("typed", "texts"),
    [
        ("2", ["Sea", "Second"]),
        ("2-3", ["Sea", "Second", "Last"]),
        ("2 – 9", ["Sea", "Second", "Last"]),
        ("3-", ["Last"]),
        ("１，３", ["Scope", "Tools", "First", "Last"]),
        ("SCOPE", ["Scope", "Tools", "First"]),
        ("chapter 2", ["Sea", "Second"]),
        ("Exercises", ["First", "Second"]),
        ("Tools, nets and rope, 3", ["Tools", "Last"]),
        ("all", ["Scope", "Tools", "First", "Sea", "Second", "Last"]),
    ],
)
def test_parts_are_named_as_people_type_them(typed, texts):
    document = read_document(MANUAL, ".md", "document", "manual")
    selection = select(document, Settings(only=typed))
    chosen = (each for each in document.segments if each.id not in selection.outside)
    assert [each.text.split()[0] for each in chosen if each.kind == "paragraph"] == texts
    assert not selection.unknown


@pytest.mark.parametrize("typed", ["0", "4", "3-2", "Chapter", "Exercise", "9" * 40])
def test_a_name_that_is_absent_or_ambiguous_chooses_nothing(typed):
    selection = select(read_document(MANUAL, ".md", "document", "manual"), Settings(skip=typed))
    assert (selection.skipped, selection.unknown) == (frozenset(), (("skip", typed),))


def _paper_in_word():
    def heading(text):
        return paragraph(text, properties='<w:outlineLvl w:val="0"/>')

    def cited(text, id):
        return paragraph(text, f'<w:r><w:footnoteReference w:id="{id}"/></w:r>')

    notes = {1: "Method note.", 2: "Sources note."}
    body = heading("Method") + cited("Method text.", 1) + heading("Sources") + cited("Smith.", 2)
    footnotes = (f'<w:footnote w:id="{id}">{paragraph(t)}</w:footnote>' for id, t in notes.items())
    return docx(body, footnotes="".join(footnotes), header=paragraph("Running head")), ".docx"


def _paper_in_markdown():
    text = "# Method\n\nMethod text.[^1]\n\n# Sources\n\nSmith.[^b]\n\n"
    return text + "[^1]: Method note.\n\n[^b]: Sources note.\n", ".md"


@pytest.mark.parametrize("paper", [_paper_in_word, _paper_in_markdown])
def test_a_footnote_goes_with_the_section_that_refers_to_it(paper):
    document = read_document(*paper(), "document", "paper")

    def words(ids):
        return [each.text[:5] for each in document.segments if each.id in ids]

    assert words(select(document, Settings(skip="Sources")).skipped) == ["Sourc", "Smith", "Sourc"]
    outside = select(document, Settings(only="1")).outside
    assert words({each.id for each in document.segments} - outside) == ["Metho"] * 3


def test_a_skipped_part_is_in_no_request_stays_in_the_output_and_is_counted(
    book, run, server, status
):
    options = ("--chunk-size", 20, "--proofread")
    assert run(book, "--skip", "references", *options).code == 0

    assert "</work>" in sent(server)
    assert "You proofread" in sent(server)
    assert "ferries" not in sent(server)
    assert "References" not in sent(server)
    assert written(book).endswith(f"# References\n\n{SECRET}\n")
    assert [status(book)[name] for name in ("kept", "translated", "complete")] == [2, 9, True]


def test_the_job_remembers_the_choice_until_it_is_taken_back(book, run, server, diglot):
    run(book, "--skip", "References")
    drafted(server)

    again = run(book)
    assert (again.code, drafted(server)) == (0, [])
    assert "--skip References" in again.err
    assert diglot("export", book).code == 0

    assert run(book, "--skip", "none").code == 0
    assert drafted(server) == ["References", SECRET]


def test_a_book_can_be_done_a_chapter_at_a_time(book, run, server, status):
    run(book, "--only", "2")
    assert drafted(server) == sorted(["Evening", *LINES[2:4]])

    run(book, "--only", "Morning", "--quality", "refined")
    assert not any(line in sent(server) for line in LINES[2:])
    assert [line in written(book) for line in LINES] == [False] * 4 + [True] * 2
    assert status(book)["kept"] == 5


def test_the_model_reads_the_rest_for_the_brief_once_that_is_chosen(book, run, server):
    run(book, "--only", "1-2", "--chunk-size", 10)
    server.requests.clear()
    run(book, "--only", "all")

    (reading,) = (request.user for request in server.requests if "</work>" in request.user)
    assert [line in reading for line in LINES] == [False] * 4 + [True] * 2


def test_skipping_a_translated_part_puts_its_drafts_aside_for_free(book, run, server):
    run(book)
    whole = written(book)
    drafted(server)

    run(book, "--skip", "4")
    assert SECRET in written(book)
    run(book, "--skip", "")
    assert (written(book), drafted(server)) == (whole, [])


async def test_skipping_never_takes_a_person_s_words(book, server):
    async with running(book) as session:
        editing.edit(session.jobs[0], {11: "我亲手译的。"})
    async with running(book, skip="References") as session:
        assert [session.jobs[0].state(id).is_kept for id in (10, 11)] == [True, False]


def test_an_unknown_part_is_refused_with_the_outline_and_is_not_remembered(book, run, server):
    refused = run(book, "--skip", "Refrences")
    assert (refused.code, server.requests) == (2, [])
    assert "1 Morning; 2 Evening; 3 Night; 4 References" in refused.err
    assert "Refrences" not in run(book).err


def test_among_several_files_a_part_need_only_be_in_one(book, run, server):
    book.with_name("other.md").write_text("# Noon\n\nThe bell rang twice.\n", "utf-8")
    assert (run(book.parent, "--skip", "Refrences").code, server.requests) == (2, [])
    assert run(book.parent, "--skip", "References").code == 0
    assert "bell" in sent(server)
    assert "ferries" not in sent(server)


def test_a_skipped_part_stays_back_when_its_heading_is_reworded(book, run, server):
    run(book, "--skip", "References")
    book.write_text(BOOK.replace("References", "Reference list"), "utf-8")

    assert "no such part" in run(book).err
    assert "ferries" not in sent(server)


def test_a_dry_run_prices_only_what_is_chosen(book, run):
    assert "3 segments to translate" in run(book, "--only", "2", "--dry-run").out
    assert "11 segments to translate" in run(book, "--dry-run").out


def test_the_api_takes_a_list(book, server):
    (job,) = api.translate(book, only=[1, "Night"], **flags(server))
    assert (job["translated"], job["kept"], job["written"]) == (6, 5, True)


def test_in_subtitles_numbers_mean_scenes(talk, run, output):
    run(talk([LINES[0], LINES[1], None, None, LINES[2], None, None, LINES[3]]), "--skip", "2")
    assert [cue in LINES for cue in cues(output)] == [False, False, True, False]


async def test_keeping_a_segment_can_be_undone_or_reversed_without_a_request(book, server):
    async with running(book, server) as session:
        await idle(session)
        (job,), before = session.jobs, len(server.requests)
        editing.edit(job, {2: "我亲手译的。"})
        approving.confirm(job, 2)

        scope.keep(job, [2, 3])
        assert (job.progress.tally().kept, job.progress.tally().complete) == (2, True)
        undo(job.work)
        assert (job.state(2).translation.text, job.state(2).approved) == ("我亲手译的。", True)

        scope.keep(job, [2, 3])
        scope.include(job, [2, 3])
        await idle(session)
        assert job.state(2).by_person
        assert job.state(3).translation.text.startswith(to_chinese(LINES[1])[:-1])
        assert len(server.requests) == before


async def test_an_answer_on_its_way_does_not_fill_a_segment_that_is_kept_meanwhile(book, server):
    held = threading.Event()
    server.script = lambda request: Reply([held, answer(request)])
    async with running(book, server) as session:
        await until(lambda: server.requests)
        scope.keep(session.jobs[0], [11])
        held.set()
        await idle(session)
        assert session.jobs[0].state(11).is_kept
        assert not session.jobs[0].findings(11)
        assert sum(map(is_translation, server.requests)) == 1


async def test_the_person_s_choice_outlasts_the_option(book, server):
    async with running(book, server, skip="References") as session:
        await idle(session)
        ordering.retry(session.jobs[0], [10], Order())
        await idle(session)
    async with running(book, server) as session:
        (job,) = session.jobs
        assert [job.state(id).is_kept for id in (10, 11)] == [False, True]
        approving.approve_clean(job)
        assert job.progress.tally().settled
