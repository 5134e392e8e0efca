"""The glossary at work: settled first, changed mid-run, and edited from outside."""

import threading
from pathlib import Path

import pytest
from msgspec.structs import replace

from diglot.core.commands import editing, ordering
from diglot.core.commands.terms import TermChangePolicy, delete_term, effects, set_term
from diglot.core.commands.undo import undo
from diglot.core.domain.state import Order
from diglot.core.domain.terms import Term
from diglot.core.store.glossary import Glossary
from diglot.core.store.job import Job
from diglot.core.store.work import Work
from support.jobs import (
    answer,
    asked,
    cues,
    idle,
    in_turn,
    is_translation,
    running,
    sentences,
    until,
)
from support.server import Reply, to_chinese

LINES = [
    "We asked Teodor about the nets.",
    "They saw Teodor at dawn.",
    "You painted a blue door.",
    "The sailors trust Teodor again.",
]
OLD, NEW = "提奥多", "泰奥多"
RENAMED = Term("Teodor", NEW)


def naming(name):
    def script(request):
        proposal = f"term|Teodor|{name}\n" if "Teodor" in request.user else ""
        return answer(request).replace(to_chinese("Teodor"), name) + proposal

    return script


@pytest.fixture(autouse=True)
def _model_with_a_name(server):
    server.script = naming(OLD)


def names(job):
    texts = (job.state(id).translation.text for id in (1, 2, 4))
    return [NEW if NEW in text else OLD if OLD in text else None for text in texts]


def test_terms_are_settled_once_and_sent_only_where_they_occur(talk, run, server):
    assert run(talk(LINES), "--chunk-size", 1).code == 0

    assert "</work>" in server.requests[0].user
    carried = {
        min(r.records): f"Teodor|{OLD}" in r.user for r in server.requests if is_translation(r)
    }
    assert carried == {1: True, 2: True, 3: False, 4: True}


def test_an_answer_may_propose_terms_for_later_requests(talk, run, server, diglot):
    proposals = "term|nets|渔网|gear\nterm|harpoon|鱼叉\nterm|mended|mended\n"
    server.script = in_turn(f"1|我们补好了渔网\n{proposals}", "2|他们卖掉了渔网\n")
    path = talk(["We mended the nets.", "They sold the nets."])

    assert run(path, "--chunk-size", 1, "--concurrency", 1).code == 0
    assert "nets|渔网|gear" in next(r for r in server.requests if 2 in r.records).user
    terms = diglot("glossary", "list", path, "--json").json["terms"]
    assert [(term["source"], term["confirmed"]) for term in terms] == [("nets", False)]


def test_a_confirmed_term_is_enforced_and_its_file_is_not_written(talk, run, status, tmp_path):
    file = tmp_path / "terms.csv"
    file.write_text(f"Teodor,{NEW}\n")

    assert run(path := talk(LINES), "--glossary", file).code == 3
    assert {(f["segment"], f["check"]) for f in status(path)["findings"] if f["blocking"]} == {
        (id, "term") for id in (1, 2, 4)
    }
    assert file.read_text() == f"Teodor,{NEW}\n"


async def test_a_rename_mid_run_reaches_old_lines_late_answers_and_queued_chunks(talk, server):
    gate, plain = threading.Event(), naming(OLD)
    server.script = lambda r: Reply([gate, plain(r)]) if 2 in r.records else plain(r)
    async with running(talk(LINES), server, chunk_size=1, concurrency=1) as session:
        (job,) = session.jobs
        await until(lambda: [2] in asked(server))
        (effect,) = effects(job.glossary, RENAMED, job.glossary.terms["teodor"])
        assert effect.after.text == effect.before.text.replace(OLD, NEW) != effect.before.text

        set_term(job.glossary, RENAMED, TermChangePolicy.REPLACE)
        gate.set()
        await idle(session)

        assert names(job) == [NEW] * 3
        undo(job.work)
        await idle(session)
        assert (names(job), job.progress.tally().complete) == ([OLD] * 3, True)
        assert asked(server) == [[1], [2], [3], [4]]
        assert (
            f"Teodor|{NEW}|never {OLD}" in next(r for r in server.requests if 4 in r.records).user
        )


@pytest.mark.parametrize(
    ("remedy", "after", "resent", "flagged"),
    [
        (TermChangePolicy.REPLACE, [NEW] * 3, [], 0),
        (TermChangePolicy.RETRANSLATE, [NEW] * 3, [[1, 2, 4]], 0),
        (TermChangePolicy.FLAG, [OLD] * 3, [], 3),
        (TermChangePolicy.REPLACE_IN_DRAFTS, [OLD, NEW, NEW], [], 1),
    ],
)
async def test_the_person_chooses_what_becomes_of_the_lines(
    talk, server, remedy, after, resent, flagged
):
    async with running(talk(LINES), server) as session:
        (job,) = session.jobs
        await idle(session)
        editing.edit(job, {1: f"我们向{OLD}打听了渔网的事"})
        server.script, server.requests = naming(NEW), []

        set_term(job.glossary, RENAMED, remedy)
        await idle(session)
        assert (names(job), asked(server), job.progress.tally().flagged) == (after, resent, flagged)

        undo(job.work)
        await idle(session)
        assert (names(job), job.progress.tally().flagged, job.state(1).by_person) == (
            [OLD] * 3,
            0,
            True,
        )
        assert job.glossary.terms["teodor"] == Term("Teodor", OLD)


def test_set_from_the_shell_spans_the_work(talk, run, diglot, server, tmp_path):
    for name in ("e01", "e02"):
        talk(LINES, f"show/Season 1/{name}.srt")
    run(tmp_path / "show")
    server.requests.clear()

    outcome = diglot("glossary", "set", "show", "Teodor", NEW, "--lines", "replace")

    assert "Lines changed: 6 of 6" in outcome.out
    assert run(tmp_path / "show").code == 0
    written = [line for path in tmp_path.glob("show/*/*.zh-CN.srt") for line in cues(path)]
    assert (sum(NEW in line for line in written), server.requests) == (6, [])


async def test_two_processes_on_one_work_lose_nothing(talk, server):
    async with running(talk(LINES), server) as session:
        (job,) = session.jobs
        await idle(session)
        other = Work(job.work.folder)
        editing.edit(job, {3: "你漆了一扇蓝色的门"})
        set_term(Glossary.load(other, job.record.pair), RENAMED, TermChangePolicy.REPLACE)
        set_term(job.glossary, Term("door", "门"), TermChangePolicy.REPLACE)
        other.refresh()

        for seen in (job, Job.load(other, job.record.key)):
            assert (names(seen), seen.state(3).by_person) == ([NEW] * 3, True)
            assert set(seen.glossary.terms) == {"teodor", "door"}
        other.store.close()


async def test_edits_to_the_table_come_in_during_a_run_even_from_a_stale_copy(talk, server):
    async with running(talk(LINES), server) as session:
        (job,) = session.jobs
        file = job.glossary.file
        await until(lambda: file.exists() and OLD in file.read_text())
        await idle(session)
        stale = file.read_text()
        set_term(job.glossary, Term("door", "门"), TermChangePolicy.FLAG)
        await until(lambda: "door" in file.read_text())

        file.write_text(stale.replace(OLD, NEW))
        await until(lambda: names(job) == [NEW] * 3)

        assert job.glossary.terms["teodor"].confirmed
        assert "door" in job.glossary.terms


def test_a_broken_table_gives_its_line_and_is_not_overwritten(talk, run, diglot):
    run(path := talk(LINES))
    file = Path(diglot("glossary", "list", path, "--json").json["file"])
    lines = file.read_text().split("\n")
    number = next(n for n, line in enumerate(lines, 1) if "Teodor" in line)
    lines[number - 1] = "| Teodor |"
    file.write_text(broken := "\n".join(lines))

    assert f"line {number}" in run(path).err
    assert f"line {number}" in diglot("glossary", "set", path, "door", "门").err
    assert file.read_text() == broken


async def test_a_deleted_term_is_not_proposed_again(talk, server):
    async with running(talk(LINES), server) as session:
        (job,) = session.jobs
        await idle(session)
        delete_term(job.glossary, "teodor")
        server.script = lambda request: naming(OLD)(request) + f"term|Teodor|{OLD}\n"
        ordering.retry(job, [1], Order())
        await idle(session)

        assert job.glossary.terms == {}


async def test_a_rival_rendering_is_a_conflict_and_the_first_holds(talk, server):
    async with running(talk(LINES), server) as session:
        (job,) = session.jobs
        await idle(session)
        server.script = in_turn(lambda r: naming(NEW)(r) + f"term|Teodor|{NEW}\n", then=naming(OLD))
        ordering.retry(job, [1], Order())
        await idle(session)

        assert job.glossary.terms["teodor"] == replace(Term("Teodor", OLD), rivals=(NEW,))
        assert names(job) == [OLD] * 3


@pytest.mark.parametrize("status", [404, 500, 429])
def test_a_failing_curator_harms_nothing_and_can_be_run_again(talk, run, diglot, server, status):
    model = naming(OLD)
    server.script = lambda r: Reply(status=status) if r.model == "curator" else model(r)
    outcome = run(path := talk(LINES), "--glossary-model", "curator")
    assert (outcome.code, "curator failed" in outcome.err) == (0, True)

    again = ("glossary", "curate", path, "--base-url", server.url, "--glossary-model", "curator")
    assert diglot(*again).code == 1
    server.script = model
    assert diglot(*again).code == 0
    assert "Teodor" in server.requests[-1].user


def test_an_import_overwrites_a_confirmed_term_only_when_asked(talk, diglot, tmp_path):
    path, file, copy = talk(LINES), tmp_path / "terms.tsv", tmp_path / "copy.csv"
    diglot("glossary", "set", path, "Teodor", OLD)
    file.write_text(f"Teodor\t{NEW}\nnets\t渔网\n")

    def renderings():
        return [term["target"] for term in diglot("glossary", "list", path, "--json").json["terms"]]

    assert diglot("glossary", "import", path, file).code == 3
    assert renderings() == [OLD, "渔网"]
    assert diglot("glossary", "import", path, file, "--overwrite").code == 0
    assert sorted(renderings()) == [NEW, "渔网"]
    assert diglot("glossary", "export", path, copy).code == 0
    assert NEW in copy.read_text()
    assert diglot("glossary", "export", path, copy).code == 1


@pytest.mark.parametrize("slipped", ["1|米拉\n", "1|米拉\n2|米拉\n"], ids=["short", "padded"])
def test_renderings_under_the_wrong_ids_are_asked_for_again(talk, run, server, diglot, slipped):
    replies = iter([slipped])
    server.script = lambda request: next(replies, None) or naming(OLD)(request)

    assert run(path := talk([*LINES, "We met Mira today.", "They met Mira too."])).code == 0
    assert diglot("glossary", "list", path, "--json").json["terms"][0]["target"] == OLD


async def test_a_proposed_term_does_not_block_a_persons_line(talk, server):
    async with running(talk(LINES), server) as session:
        (job,) = session.jobs
        await idle(session)
        editing.edit(job, {1: f"我们向{NEW}打听了渔网的事"})
        assert [(f.check, f.blocking) for f in job.findings(1)] == [("term", False)]

        set_term(job.glossary, Term("Teodor", OLD), TermChangePolicy.FLAG)
        assert [(f.check, f.blocking) for f in job.findings(1)] == [("term", True)]


async def test_a_short_name_is_not_replaced_inside_other_words(talk, server):
    lines = ["We met Mara.", "We ran the marathon.", "So Mara ran a marathon."]
    drafts = ["我们见到了马拉", "我们跑了马拉松", "于是马拉跑了马拉松"]
    server.script = in_turn(
        "".join(f"{n}|{d}\n" for n, d in enumerate(drafts, 1)) + "term|Mara|马拉|人名"
    )
    async with running(talk(lines), server) as session:
        (job,) = session.jobs
        await idle(session)
        assert job.glossary.terms["mara"] == Term("Mara", "马拉", note="人名")
        set_term(job.glossary, Term("Mara", "玛拉"), TermChangePolicy.REPLACE)

        assert [s.translation.text for s in job.states] == [
            "我们见到了玛拉",
            drafts[1],
            "于是玛拉跑了马拉松",
        ]
        assert not any(job.blocking(id) for id in job.ids)
        late = job.glossary.matcher.enforce(lines[2], "马拉跑了马拉松", job.document.syntax)
        assert late == "玛拉跑了马拉松"


async def test_a_rename_spares_no_unchecked_arrival_the_drift_check(talk, server):
    async with running(talk([*LINES, *sentences(12)]), server) as session:
        (job,) = session.jobs
        await idle(session)
        with job.work.transaction():
            job.change(10).revise(job.state(11).revision, None)
        set_term(job.glossary, RENAMED, TermChangePolicy.REPLACE)
        job.checker.check()

        assert names(job) == [NEW] * 3
        assert "drift" in {finding.check for finding in job.findings(10)}
