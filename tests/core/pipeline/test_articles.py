"""Clippings and transcripts, from the source to the published file."""

import re

import pytest

from diglot.core.commands import editing
from support.jobs import answer, idle, is_translation, running, sentences
from support.server import Reply, to_chinese

CLIPPING = """\
---
title: How tides work
source: https://example.org/tides
---
The moon pulls the water of the open sea.

Twice a day the water comes back to the shore.
"""
TRANSCRIPT = """\
**0:00** Welcome back to the show.

**0:07** This part is paid for by a mattress shop.

**0:15** Thanks for having me here.
"""
INTRODUCTION = "本文解释了月亮怎样牵动海水，以及潮水为何每天两次回到岸边。"


def writer(introduction=INTRODUCTION, marks=None):
    def script(request):
        if request.system.startswith("Write an introduction"):
            return introduction
        changes = {
            id: line.format(id=id, plain=answer(request).splitlines()[place])
            for place, (id, text) in enumerate(request.records.items())
            for word, line in (marks or {}).items()
            if word in text
        }
        return answer(request, changes) if is_translation(request) else ""

    return script


@pytest.fixture
def inbox(tmp_path):
    (folder := tmp_path / "inbox").mkdir()
    return folder


def test_a_folder_of_clippings_is_published_and_archived(inbox, run, server, tmp_path):
    server.script = writer(marks={"Twice": "{id} heading|涨潮与退潮\n{plain}"})
    (inbox / "tides.md").write_text(CLIPPING)
    (inbox / "empty.md").write_text("")
    (done := tmp_path / "done").mkdir()
    (done / "tides.md").write_text("An older one.")

    outcome = run(inbox, "-o", tmp_path / "out", "--archive", done)

    assert (outcome.code, "empty.md" in outcome.err) == (1, True)
    article = (tmp_path / "out" / "tides.zh-CN.md").read_text()
    assert all(part in article for part in (INTRODUCTION, "### 涨潮与退潮", "How tides work"))
    assert [path.name for path in inbox.iterdir()] == ["empty.md"]
    assert [(done / n).read_text() for n in ("tides.md", "tides (2).md")] == [
        "An older one.",
        CLIPPING,
    ]


def test_the_introduction_is_written_last_and_from_the_translation(inbox, run, server):
    server.script = writer()
    (path := inbox / "tides.md").write_text(CLIPPING)
    run(path, "--chunk-size", 12, "--no-brief")

    assert server.requests[-1].system.startswith("Write an introduction")
    assert to_chinese("Twice a day") in server.requests[-1].user
    assert "Twice" not in server.requests[-1].user


def test_a_source_whose_output_is_not_written_stays(inbox, run, server, tmp_path):
    server.script = writer()
    (inbox / "tides.md").write_text(CLIPPING)
    (tmp_path / "out").write_text("A file where the folder should be.")

    assert run(inbox, "-o", tmp_path / "out", "--archive", tmp_path / "done").code == 1
    assert (inbox / "tides.md").exists()


@pytest.mark.parametrize(
    "failure",
    [".", "Sorry, I cannot write an introduction for this.", Reply(status=500), Reply(status=404)],
)
def test_a_failed_introduction_leaves_the_body_unharmed(inbox, run, server, failure):
    server.script = writer(failure)
    (path := inbox / "tides.md").write_text(CLIPPING)

    assert run(path).code == 0
    assert "Sorry" not in (inbox / "tides.zh-CN.md").read_text()


async def test_drops_and_speakers_are_the_persons_to_change(inbox, server):
    marks = {"Welcome": "{id} speaker|主持人\n{plain}", "mattress": "{id} drop|advert"}
    server.script = writer(marks=marks | {"Thanks": "{id} speaker|主持人\n{plain}"})
    (path := inbox / "show.md").write_text(TRANSCRIPT)
    async with running(path, server) as session:
        (job,) = session.jobs
        await idle(session)
        assert [state.translation.drop for state in job.states[1:]] == ["", "advert", ""]

        server.script = writer()
        assert editing.rename_speaker(job, "主持人", "嘉宾") == 2
        editing.toggle_drop(job, 3)
        await idle(session)
        assert [state.translation.speaker for state in job.states[1:]] == ["嘉宾", "", "嘉宾"]
        assert job.state(3).translation.text


def test_speakers_adds_labels_and_cannot_change_a_word(inbox, run, diglot, server):
    server.script = writer()
    (path := inbox / "show.md").write_text(TRANSCRIPT)
    run(path)
    before = (inbox / "show.zh-CN.md").read_text()

    server.script = lambda _: "2 speaker|主持人\n2|改掉的话\n3 drop|advert\n4 speaker|嘉宾\n"
    assert diglot("speakers", path, "--base-url", server.url).code == 0

    after = (inbox / "show.zh-CN.md").read_text()
    for label in ("**主持人：**", "**嘉宾：**"):
        assert label in after
        after = after.replace(label, "")
    assert "".join(after.split()) == "".join(before.split())


def test_chatter_is_kept_out_of_the_introduction_and_the_headings(inbox, run, server):
    chatty = f"好的，导语如下：\n\n## 导语\n**{INTRODUCTION}**（约200字）"
    script = writer(chatty, {"Twice": "{id} heading|Sorry, I cannot help with that\n{plain}"})
    server.script = lambda r: answer(r) if "failed=" in r.user else script(r)
    (path := inbox / "tides.md").write_text(CLIPPING)

    assert run(path).code == 0
    article = (inbox / "tides.zh-CN.md").read_text()
    assert f"> {INTRODUCTION}\n" in article
    assert "Sorry" not in article


@pytest.mark.parametrize("reason", ["advert", "I cannot translate this"])
def test_a_transcript_cannot_be_dropped_wholesale(inbox, run, server, status, reason):
    server.script = writer(marks={".": f"{{id}} drop|{reason}"})
    lines = (f"**0:{n:02}** {line}" for n, line in enumerate(sentences(12)))
    (path := inbox / "show.md").write_text("\n\n".join(lines))

    assert run(path).code == 3
    assert {f["check"] for f in status(path)["findings"] if f["blocking"]} == {"omission"}


def test_a_later_clipping_of_the_same_name_keeps_off_the_earlier_translation(inbox, run, server):
    server.script = writer()
    options = (inbox, "-o", inbox.with_name("out"), "--archive", inbox / "done")
    (inbox / "tides.md").write_text(CLIPPING)
    assert run(*options).code == 0
    first = (published := inbox.with_name("out") / "tides.zh-CN.md").read_text()

    (inbox / "tides.md").write_text(CLIPPING.replace("moon", "sun"))
    assert (run(*options).code, published.read_text()) == (1, first)
    assert [path.name for path in (inbox / "done").iterdir()] == ["tides.md"]


def test_a_speaker_that_the_source_names_is_not_overruled(inbox, run, server):
    server.script = writer(marks={".": "{id} speaker|别人\n{plain}"})
    (path := inbox / "show.md").write_text("**Ada:** We begin now.\n\n**Host:** Go on then.\n")

    assert run(path, "--profile", "transcript").code == 0
    assert re.findall(r"\*\*(\w+)：", (inbox / "show.zh-CN.md").read_text()) == ["Ada", "别人"]


@pytest.mark.parametrize(
    ("style", "rendering"), [("zh-hans-prose", "AI 潮汐"), ("plain", "AI潮汐")]
)
def test_a_proposed_term_is_spelled_as_the_house_would(inbox, run, server, style, rendering):
    server.script = writer(marks={"moon": "{id}|月亮牵动海水 这是AI潮汐。\nterm|open sea|AI潮汐|"})
    (path := inbox / "tides.md").write_text(CLIPPING)
    assert run(path, "--style", style).code == 0
    assert f"| open sea | {rendering} |" in (inbox / "tides.zh-CN.md").read_text()
