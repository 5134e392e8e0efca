"""Steering before the money is spent, the desk's own proofreading, and the sign-off page."""

import asyncio
import json
import threading

from diglot.core.commands import ordering, spot_checking
from diglot.core.domain.readers import sample_of
from support.desk import at_desk
from support.jobs import answer, asked, cues, sentences, until
from support.old_home import old_home
from support.server import Reply

PRICES = "prices: {test-model: {input: 3, output: 15}, dear: {input: 300, output: 1500}}\n"


def stages(server):
    return [request.system.split()[1] for request in server.requests]


def model(request):
    if request.system.startswith("You proofread"):
        return json.dumps({"issues": []})
    return "about|A harbour comedy.\n" if "</work>" in request.user else answer(request)


async def test_the_brief_is_shown_as_it_arrives_until_the_person_moves(talk, server):
    held = threading.Event()
    brief = Reply(["about|A harbour comedy.\ncast|Il", held, "se|伊尔莎|the elder sister\n"])
    server.script = lambda request: brief if "</work>" in request.user else answer(request)
    async with at_desk(talk(6), server, chunk_size=2) as person:
        await person.sees("A harbour comedy.")
        held.set()
        await person.sees("Ilse → 伊尔莎  the elder sister")
        await person.waits()
        await person.press("j")
        await until(lambda: "harbour comedy" not in person.screen)


async def test_the_drafts_wait_at_the_brief_and_follow_the_edit(talk, server):
    server.script = model
    async with at_desk(talk(6), server, chunk_size=2, pause_at_brief=True) as person:
        await person.sees("Check the brief first")
        await person.press("j", "X")
        await person.sees("5 segments to translate")
        await person.press("b", "ctrl+end", *"rule|Be terse.", "ctrl+s")
        await person.sees("Be terse.")
        await person.waits()
        assert stages(server) == ["write"]

        await person.press("space")
        await person.waits()
        assert len(asked(server)) == 3
        assert all("rule|Be terse." in request.system for request in server.requests[1:])


async def test_a_short_text_waits_too_and_says_why_it_has_no_brief(talk, server):
    async with at_desk(talk(3), server, pause_at_brief=True) as person:
        await person.sees("at most one request")
        assert not server.requests


async def test_b_says_why_there_is_no_brief(talk, server):
    server.script = lambda r: Reply(stop="refusal") if "</work>" in r.user else answer(r)
    cases = [
        ("no model is connected", None, {}),
        ("because of --no-brief", server, {"brief": False}),
        ("is empty", server, {}),
    ]
    for number, (reason, provider, settings) in enumerate(cases):
        path = talk(sentences(6, number), f"{number}/talk.srt")
        async with at_desk(path, provider, chunk_size=2, **settings) as person:
            await person.waits()
            await person.press("b")
            await person.sees(reason)


async def test_a_section_is_kept_and_brought_back(tmp_path, server):
    path = tmp_path / "notes.md"
    path.write_text("# Nets\n\nWe mended them.\n\n# Sources\n\nSmith wrote it.\n", "utf-8")
    async with at_desk(path, server) as person:
        await person.waits()
        await person.press("end", "ctrl+x")
        await person.sees("2 segments stay in the source language")
        await person.sees("2/2")
        await person.press("X")
        assert person.job.progress.tally().kept == 1
        await person.press("u", "home", "y", "y", "w")
        await person.sees("Written")
    assert (tmp_path / "notes.zh-CN.md").read_text("utf-8").endswith("Smith wrote it.\n")
    assert len(server.requests) == 1


async def test_the_desk_proofreads_after_all_the_drafts_and_shows_the_price(talk, server, home):
    home.mkdir()
    (home / "config.yaml").write_text(PRICES)
    server.script = model
    chosen = {"proofread": None, "proofread_model": "dear", "chunk_size": 2, "concurrency": 1}
    async with at_desk(talk(6), server, size=(160, 24), brief=False, **chosen) as person:
        await person.sees("That includes proofreading, $1.")
        await person.waits()
        assert stages(server) == ["translate"] * 3 + ["proofread"] * 3

        await person.press("e", "吧", "ctrl+s")
        await person.waits()
        assert len(server.requests) == 6


def test_the_desk_proofreads_a_finished_run_only_with_the_model_that_drafted_it(talk, server, run):
    async def visit(**settings):
        async with at_desk(path, server, proofread=None, **settings) as person:
            await person.waits()

    server.script = model
    run(path := talk(3))
    asyncio.run(visit(model="another"))
    assert stages(server) == ["translate"]
    asyncio.run(visit())
    asyncio.run(visit())
    assert stages(server) == ["translate", "proofread"]


async def test_the_page_tells_who_has_read_what_and_the_spot_check_fills_it_in(
    talk, server, output
):
    async with at_desk(talk(50), server) as person:
        await person.waits()
        await person.press("y", "A", "w")
        for text in ("a person: 1 (2%)", "nobody: 49 (98%)", "Not known for the 49", "Written"):
            await person.sees(text)

        await person.press("s", "n", "escape")
        await person.sees("Spot check: 1 of 20")
        wrong = spot_checking.draw(person.job)
        await person.press("n", "不", "ctrl+s")
        await person.press("e", "吧", "ctrl+s")
        await person.press("y", "u", *"y" * 18)
        await person.sees("of the 29 unread segments")
        assert sample_of(person.job.states) == (20, 1, 29)

        await person.press("w")
        await until(lambda: "不" in cues(output)[wrong - 1])


async def test_a_job_that_0_2_0_finished_is_not_proofread_on_reopening(tmp_path, server):
    path = old_home(tmp_path, server) / "Harbour" / "Harbour.S01E01.srt"
    async with at_desk(path, server, proofread=None, to="zh-TW") as person:
        await person.waits()
        assert any(state.is_unread and not state.approved for state in person.job.states)
        assert {row.model for row in person.job.account.spending} == {"test-model"}
    assert not server.requests


async def test_a_blank_answer_does_not_count_as_proofreading_and_can_be_ordered_again(talk, server):
    server.script = lambda request: "" if "You proofread" in request.system else answer(request)
    async with at_desk(talk(3), server, proofread=None) as person:
        await person.waits()
        await person.press("w")
        await person.sees("nobody: 3 (100%)")

        server.script = model
        assert ordering.proofread(person.job, person.job.ids) == 3
        await person.sees("only the proofreader: 3 (100%)")
    assert stages(server) == ["translate", "proofread", "proofread"]


async def test_writing_an_unfinished_file_says_how_much_is_missing(talk, output):
    async with at_desk(talk(3)) as person:
        await person.press("e", "好", "ctrl+s", "w")
        await person.sees("w write anyway")
        await person.press("w")
        await person.sees("2 segments are not translated. Written:")
    assert cues(output)[0] == "好"
