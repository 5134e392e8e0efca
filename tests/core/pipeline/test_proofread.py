"""A model marks errors of meaning, and changes nothing."""

import json

import pytest

from diglot.core.base.errors import DiglotError
from diglot.core.commands import approving, editing, ordering, ruling, undo
from support.jobs import answer, cues, idle, running
from support.server import Reply

LINES = ["She did not sell the boat.", "We painted the blue door.", "They found the nets."]
DRAFTS = ["她卖掉了那条船", "我们漆了那扇绿色的门", "他们找到了渔网"]


def mark(segment, severity, span, suggestion):
    reason = {"description": f"A {severity} slip."}
    return {
        "segment": segment,
        "severity": severity,
        "span": span,
        "suggestion": suggestion,
    } | reason


MARKS = [mark(1, "critical", "卖掉了", "没有卖掉"), mark(2, "major", "绿色", "蓝色")]


def proofreadings(server):
    return [request for request in server.requests if request.system.startswith("You proofread")]


def model(verdict):
    def script(request):
        if request.system.startswith("You proofread"):
            return json.dumps({"issues": verdict}) if isinstance(verdict, list) else verdict
        return answer(request, {id: f"{id}|{text}" for id, text in enumerate(DRAFTS, 1)})

    return script


def found(status):
    return [(f["segment"], f["check"], f["blocking"]) for f in status["findings"]]


def test_a_critical_mark_blocks_the_rest_are_notes_and_nothing_changes(
    talk, run, server, status, output
):
    server.script = model(
        [*MARKS, mark(3, "critical", "不在这一行", "x"), mark(9, "critical", "船", "")]
    )
    path = talk(LINES)

    assert run(path, "--proofread", "--proofread-model", "judge", "--force").code == 3
    assert found(status(path)) == [(1, "proofread", True), (2, "proofread", False)]
    assert cues(output) == DRAFTS
    assert [request.model for request in server.requests] == ["test-model", "judge"]

    assert run(path, "--proofread").code == 3
    assert len(server.requests) == 2


async def test_a_line_is_proofread_once_for_each_text(talk, server):
    server.script = model(MARKS)
    async with running(talk(LINES), server, proofread=True) as session:
        (job,) = session.jobs
        await idle(session)
        ruling.apply_fix(job, job.blocking(1)[0])
        await idle(session)
        assert (job.state(1).translation.text, job.findings(1)) == ("她没有卖掉那条船", [])
        assert "2|" not in proofreadings(server)[1].user

        undo.undo(job.work)
        await idle(session)
        assert (len(proofreadings(server)), len(job.blocking(1))) == (2, 1)
        ruling.dismiss(job, job.blocking(1)[0])
        assert job.progress.tally().complete


async def test_a_persons_own_line_is_proofread_on_request(talk, server):
    server.script = model([mark(2, "minor", "那扇 红门", "那扇蓝门")])
    async with running(talk(LINES), server) as session:
        (job,) = session.jobs
        await idle(session)
        editing.edit(job, {2: "我们漆了那扇\n红门"})
        assert (ordering.proofread(job, [2]), proofreadings(server)) == (1, [])
        await idle(session)

        (finding,) = job.findings(2)
        assert (finding.span, finding.fix.text) == ((4, 9), "我们漆了那扇蓝门")
        assert ordering.proofread(job, [2]) == 0


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("page.md", "Never call `a<b` on the boat."),
        ("page.html", "<p>Never call <code>a&lt;b</code> on the boat.</p>"),
    ],
)
async def test_the_proofreader_reads_inline_code_and_may_quote_it(tmp_path, server, name, source):
    def script(request):
        if request.system.startswith("You proofread"):
            return json.dumps({"issues": [mark(1, "critical", "调用 a<b", "不要调用 a<b")]})
        return answer(request, {1: "1|在船上调用<x1/>。"})

    server.script = script
    (path := tmp_path / name).write_text(source)
    async with running(path, server, proofread=True) as session:
        await idle(session)
        (finding,) = session.jobs[0].findings(1)

    assert "1|Never call a<b on the boat. => 在船上调用 a<b。" in proofreadings(server)[0].user
    assert (finding.span[0], finding.fix) == (3, None)


@pytest.mark.parametrize("verdict", ["Line one looks odd.", Reply(status=400)])
def test_what_was_not_proofread_says_so(talk, run, server, status, verdict):
    server.script = model(verdict)
    assert run(path := talk(LINES), "--proofread").code == 0
    assert found(status(path)) == [(id, "request", False) for id in (1, 2, 3)]


def test_anyones_translation_is_proofread_with_the_brief_and_paid_for_once(
    talk, diglot, server, tmp_path
):
    server.script = model(MARKS)
    source, theirs = talk([*LINES, "We went home."]), talk(DRAFTS, "theirs.zh-CN.srt")
    (brief := tmp_path / "brief.txt").write_text("A sea story.")
    diglot("brief", source, "--set", brief)

    def check():
        asking = ("--proofread", "--base-url", server.url, "--model", "m", "--json")
        outcome = diglot("check", source, theirs, *asking)
        return outcome.code, found(outcome.json["jobs"][0])

    expected = (3, [(1, "proofread", True), (2, "proofread", False), (4, "empty", True)])
    assert [check(), check()] == [expected, expected]
    assert ["A sea story." in request.system for request in server.requests] == [True]
    assert cues(theirs) == DRAFTS


def test_proofreading_without_a_language_model_says_what_to_do(talk, diglot):
    outcome = diglot(
        "check", talk(LINES), talk(DRAFTS, "b.srt"), "--proofread", "--provider", "none"
    )
    assert (outcome.code, "needs a language model" in outcome.err) == (1, True)


@pytest.mark.parametrize(
    ("name", "thing", "seen"),
    [
        ("page.md", "https://ferry.example/a", "https://ferry.example/a"),
        ("page.md", "<https://ferry.example/a>", "https://ferry.example/a"),
        ("page.txt", "desk@ferry.example", "desk@ferry.example"),
        ("page.md", "$a+b$", "<x/>"),
        ("page.md", "![](map.png)", "<x/>"),
    ],
)
async def test_the_proofreader_sees_no_gap_and_may_quote_what_fills_it(
    tmp_path, server, name, thing, seen
):
    def script(request):
        if request.system.startswith("You proofread"):
            return json.dumps({"issues": [mark(1, "major", f"{seen}买票", "")]})
        return answer(request, {1: "1|请在 <x1/> 买票。"})

    server.script = script
    (path := tmp_path / name).write_text(f"Ask at {thing} about the boat.")
    async with running(path, server, proofread=True) as session:
        await idle(session)
        (finding,) = (f for f in session.jobs[0].findings(1) if f.check == "proofread")

    assert f"1|Ask at {seen} about the boat. => 请在 {seen}" in proofreadings(server)[0].user
    assert finding.subject.replace(" ", "") == f"{thing}买票".replace(" ", "")


@pytest.mark.parametrize("settle", ["dismiss", "confirm"])
async def test_no_approval_of_many_lines_passes_a_major_mark(talk, server, settle):
    server.script = model([mark(2, "major", "绿色", "蓝色"), mark(3, "minor", "渔网", "网")])
    async with running(talk(LINES), server, proofread=True) as session:
        (job,) = session.jobs
        await idle(session)
        assert approving.approve_clean(job) == 0
        with pytest.raises(DiglotError, match="major error"):
            approving.approve(job, job.progress.chunks[0])
        assert job.progress.tally().approved == 0

        if settle == "dismiss":
            ruling.dismiss(job, job.findings(2)[0])
        else:
            approving.confirm(job, 2)
        assert approving.approve_clean(job) == 1


@pytest.mark.parametrize("span", ["", None, "did not"])
def test_an_omission_needs_no_words_of_the_translation(talk, run, server, status, span):
    server.script = model([mark(1, "critical", span, "没有")])
    assert run(path := talk(LINES), "--proofread").code == 3
    assert found(status(path)) == [(1, "proofread", True)]
