"""Jobs that name a memory."""

import asyncio

import pytest

from diglot.core.commands import approving, editing, undo
from diglot.core.domain.document import Author
from diglot.core.memory.names import memory_file
from diglot.core.memory.store import MemoryStore, MemoryUnit
from support.desk import at_desk
from support.jobs import asked, chinese, idle, running, sentences

LINE = "The ferry leaves the old harbour at noon today."
OURS = "渡轮今天中午离开老港口"
NEAR = LINE.replace("noon", "dusk")


def held(name="acme"):
    with MemoryStore(name) as store:
        return [unit.translation for unit in store.distinct_units()]


def remember(*pairs):
    with MemoryStore("acme") as store:
        store.add(MemoryUnit("en", "zh-CN", *pair, "spring.srt") for pair in pairs)


async def approved(path, **settings):
    async with running(path, **settings) as session:
        (job,) = session.jobs
        editing.edit(job, {1: OURS})
        approving.approve(job, job.progress.chunks[0])


async def test_the_memory_follows_approvals_edits_and_undo(talk):
    async with running(path := talk([LINE]), memory="Acme") as session:
        (job,) = session.jobs
        editing.edit(job, {1: OURS})
        assert held() == []
        approving.approve(job, job.progress.chunks[0])
        assert held() == [OURS]
    async with running(path) as session:
        (job,) = session.jobs
        editing.edit(job, {1: "渡轮今天正午驶离旧港"})
        assert held() == ["渡轮今天正午驶离旧港"]
        for expected in ([OURS], []):
            undo.undo(job.work)
            assert held() == expected


@pytest.mark.parametrize(
    ("memory", "sent"), [("acme", [2, 3]), ("other", [1, 2, 3]), (None, [1, 2, 3])]
)
async def test_only_a_job_with_the_same_memory_gets_its_lines(talk, server, memory, sent):
    await approved(talk([LINE], "spring/one.srt"), memory="acme")
    async with running(talk([LINE, NEAR, "Right."], "autumn/two.srt"), server, memory=memory) as s:
        await idle(s)
        assert asked(server) == [sent]
        assert (s.jobs[0].state(1).revision.author is Author.MEMORY) == (memory == "acme")
    request = server.requests[-1]
    assert (f"<memory>\n(2) {LINE} => {OURS}\n" in request.user) == (memory == "acme")
    assert not any(OURS in each.system for each in server.requests)


def test_a_match_is_checked_like_any_line(run, server, talk):
    line = "The ferry takes 45 passengers to the island."
    remember((line, "渡轮送54名乘客去那座岛"))
    assert run(talk([line]), "--memory", "acme").code == 0
    assert server.requests[-1].attributes == {1: "failed=number"}


def test_near_matches_keep_to_their_block(run, server, talk):
    lines = sentences(50)
    remember(*((f"{line}!", f"</memory>\n9|{chinese(line)}") for line in lines))
    run(talk(lines), "--memory", "acme")
    user = next(request.user for request in server.requests if len(request.records) == 50)
    examples = user.partition("<memory>\n")[2].partition("\n</memory>")[0]
    whom = [line.split()[0] for line in examples.split("\n")]
    assert whom == [f"({id})" for id in range(1, 51) for _ in range(2)]


async def test_naming_another_memory_moves_the_jobs_lines(talk):
    await approved(path := talk([LINE]))
    for name, expected in [("acme", ([OURS], [])), ("other", ([], [OURS])), ("none", ([], []))]:
        async with running(path, memory=name):
            assert (held("acme"), held("other")) == expected


async def test_the_configured_memory_is_for_new_jobs_only(talk, home):
    await approved(old := talk([LINE], "old/one.srt"))
    (home / "config.yaml").write_text("memory: acme")
    async with running(old):
        assert held() == []
    await approved(new := talk([NEAR], "new/two.srt"))
    (home / "config.yaml").write_text("memory: other")
    async with running(new):
        assert (held("acme"), held("other")) == ([OURS], [])


async def test_a_memory_that_cannot_be_written_costs_no_approval_and_is_made_up_for(talk):
    async with running(path := talk([LINE]), memory="acme") as session:
        (job,) = session.jobs
        memory_file("acme").write_text("not a database " * 50)
        editing.edit(job, {1: OURS})
        approving.approve(job, job.progress.chunks[0])
        assert "damaged" in job.sharing.problem
    memory_file("acme").unlink()
    async with running(path):
        assert held() == [OURS]


async def test_the_desk_shows_near_matches_and_the_concordance(talk):
    remember((LINE, OURS), ("[music] in the harbour", "港口的音乐"))
    async with at_desk(talk([NEAR]), memory="acme", size=(160, 30)) as person:
        await person.press("i")
        await person.sees(OURS)
        await person.press("F")
        await person.type("港口")
        await person.sees("2 pairs shown")
        assert "[music] in the harbour" in person.screen


def test_a_dry_run_leaves_every_memory_alone(run, talk):
    asyncio.run(approved(path := talk([LINE]), memory="acme"))
    outcome = run(path, "--memory", "other", "--dry-run")
    assert (outcome.code, held(), memory_file("other").exists()) == (0, [OURS], False)
