from pathlib import Path

import pytest

from diglot.core.base.errors import DiglotError
from diglot.core.commands import approving, editing, ruling
from diglot.core.commands.undo import undo
from support.jobs import answer, asked, cues, idle, in_turn, running

LINES = ["We sing it after the storm.", "They hum it after the storm.", "You found the nets."]
KEPT = {1: "1|我们会唱那首 after the storm", 2: "2|他们会哼那首 after the storm"}
PLEA = "It is the title of a song."


def stubborn(request):
    """Keeps the phrase and defends it, until it is told that the appeal was rejected."""
    if "rejected" in request.user:
        return answer(request)
    pleas = {id: f"{id} appeal residue|{PLEA}" for id, said in request.attributes.items() if said}
    return answer(request, KEPT | pleas)


@pytest.fixture(autouse=True)
def _stubborn_model(server):
    server.script = stubborn


def report(status):
    return (Path(status["folder"]) / "REPORT.md").read_text()


def test_run_holds_appeals_across_restarts(talk, run, server, status, output):
    path = talk(LINES)

    assert [run(path).code, run(path).code] == [3, 3]
    assert asked(server) == [[1, 2, 3], [1, 2]]
    assert status(path)["appeals"] == [
        {"segment": id, "check": "residue", "reason": PLEA} for id in (1, 2)
    ]
    assert not output.exists()

    assert run(path, "--force").code == 3
    assert "after the storm" in cues(output)[0]


@pytest.mark.parametrize(("policy", "verdict"), [("accept", "upheld"), ("reject", "rejected")])
def test_run_can_rule_by_policy(talk, run, status, output, policy, verdict):
    assert run(path := talk(LINES), "--appeals", policy).code == 0

    assert ("after the storm" in cues(output)[0]) == (policy == "accept")
    assert status(path)["appeals"] == []
    assert f"| residue | {verdict} | {PLEA} |" in report(status(path))


def test_a_rejected_appeal_cannot_be_made_again(talk, run, server, status):
    server.script = lambda r: answer(r, KEPT) + f"1 appeal residue|{PLEA}\n" * bool(r.attributes[1])

    assert run(path := talk(LINES[:1]), "--appeals", "reject").code == 3
    assert len(asked(server)) == 3
    assert status(path)["appeals"] == []
    assert "was rejected before" in report(status(path))


def test_code_refuses_an_appeal_outside_a_repair(talk, run, server, status):
    server.script = in_turn(f"{KEPT[1]}\n1 appeal residue|{PLEA}\n")

    assert run(path := talk(LINES[:1])).code == 0
    assert "heard only in a repair" in report(status(path))


def test_code_refuses_an_appeal_against_a_hard_check(talk, run, server, status):
    server.script = in_turn("1|别走开\n", "1 appeal markup|Red does not suit Chinese.\n")

    assert run(path := talk(['Do <font color="red">not</font> go away.'])).code == 0
    assert "a hard check cannot be appealed" in report(status(path))


async def test_one_ruling_can_cover_the_phrase_throughout_the_work(talk, server):
    first, second = talk(LINES, "show/e01.srt"), talk(LINES, "show/e02.srt")
    async with running(first, server) as session:
        (job,) = session.jobs
        await idle(session)
        with pytest.raises(DiglotError, match="pending appeal"):
            approving.approve(job, job.progress.chunks[0])

        ruling.accept_appeal(*ruling.pending_appeals([job])[0], everywhere=True)
        assert job.progress.tally().complete
        undo(job.work)
        assert job.progress.tally().appeals == 2
        ruling.accept_appeal(*ruling.pending_appeals([job])[0], everywhere=True)

    server.requests.clear()
    async with running(second, server) as session:
        await idle(session)
        assert (session.tally().complete, asked(server)) == (True, [[1, 2, 3]])


async def test_a_rejection_carries_its_reason_and_an_edit_ends_an_appeal(talk, server):
    async with running(talk(LINES), server) as session:
        (job,) = session.jobs
        await idle(session)
        ruling.reject_appeal(*ruling.pending_appeals([job])[0], reason="There is no such song.")
        editing.edit(job, {2: "风暴过后他们会哼起它"})
        await idle(session)

        assert "There is no such song." in server.requests[-1].user
        assert job.progress.tally().complete
