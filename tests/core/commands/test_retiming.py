"""Joining, splitting and nudging cues, and what becomes of that in the output."""

import pytest
from msgspec.structs import replace

from diglot.core.base.errors import DiglotError
from diglot.core.commands import editing, ordering, retiming
from diglot.core.commands.importing import import_existing
from diglot.core.commands.outside_edits import find_outside_edits, take_outside_edits
from diglot.core.commands.undo import redo, undo
from diglot.core.domain.state import Order
from diglot.core.exchange.delivery import deliver, destination_of
from diglot.core.formats import read_document
from diglot.core.formats.base import Layout
from diglot.core.formats.subtitles.ass_file import EVENTS_HEADER
from support.jobs import answer, idle, running, srt

LINES = ["We sail", "before the dawn.", "Bring the nets and the ropes.", "Good night."]
WORDS = {1: "我们出发", 2: "赶在天亮前", 3: "带上渔网还有绳子", 4: "晚安"}
SOURCES = {
    ".srt": srt(LINES),
    ".vtt": "WEBVTT\n\n" + srt(LINES).replace(",000", ".000"),
    ".ass": "[Script Info]\n\n"
    + EVENTS_HEADER
    + "".join(
        f"Dialogue: 0,0:00:{5 * n:02}.00,0:00:{5 * n + 4:02}.00,Default,,0,0,0,,{line}\n"
        for n, line in enumerate(LINES)
    ),
}
RETIMED = [
    (100, 9000, "我们出发\n赶在天亮前"),
    (10000, 11910, "带上渔网"),
    (12000, 14000, "还有绳子"),
    (14800, 19500, "晚安"),
]
every_format = pytest.mark.parametrize("suffix", SOURCES)


@pytest.fixture
def source(tmp_path):
    def write(suffix=".srt", text=None):
        (path := tmp_path / f"harbour{suffix}").write_text(text or SOURCES[suffix], "utf-8")
        return path

    return write


def retime(session):
    (job,) = session.jobs
    editing.edit(job, WORDS)
    retiming.join(job, 1)
    retiming.nudge(job, 2, start=100)
    retiming.split(job, 3, WORDS[3], 4)
    retiming.nudge(job, 4, start=-200, end=500)
    return job


async def write(job, format=None):
    destination = destination_of(job, None, format, several=False, root=None)
    await deliver(job, destination)
    return destination.path


async def shown(job, format=None):
    path = await write(job, format)
    cues = read_document(path.read_text("utf-8"), path.suffix).segments
    return [(cue.start, cue.end // 10 * 10, cue.text) for cue in cues]  # As fine as ASS is.


def found(job):
    return {(id, finding.check) for id in job.ids for finding in job.findings(id)}


@every_format
@pytest.mark.parametrize("format", [None, "srt"])
async def test_the_output_has_the_new_cues_after_a_resume(source, suffix, format):
    async with running(path := source(suffix)) as session:
        retime(session)
    async with running(path) as session:
        assert await shown(session.jobs[0], format) == RETIMED
        assert found(session.jobs[0]) == {(1, "duration")}  # The joined cue shows for 8.9 s.


@every_format
async def test_a_bilingual_cue_has_the_sources_of_what_it_shows(source, suffix):
    async with running(source(suffix), bilingual=True) as session:
        texts = [" ".join(text.split()) for _, _, text in await shown(retime(session))]
    assert texts[:3] == [
        "我们出发 赶在天亮前 We sail before the dawn.",
        f"带上渔网 {LINES[2]}",
        f"还有绳子 {LINES[2]}",
    ]


async def test_each_change_is_undone_and_makes_the_output_stale(source):
    async with running(source()) as session:
        job = retime(session)
        await write(job)
        undo(job.work)
        assert not job.record.output_is_current
        for _ in range(3):
            undo(job.work)
        assert await shown(job) == [(5000 * n, 5000 * n + 4000, WORDS[n + 1]) for n in range(4)]
        for _ in range(4):
            redo(job.work)
        assert await shown(job) == RETIMED
        for id in (2, 3, 4):
            retiming.reset(job, id)
        assert not job.retimed()
        assert job.state(3).translation.text == "带上渔网\n还有绳子"


async def test_they_follow_a_source_whose_times_and_words_change(source):
    async with running(source()) as session:
        retime(session)
    changed = ["Hello.", *LINES[:3], "Good night, all."]
    async with running(source(text=srt(changed, offset=55))) as session:
        later = [(start + 60_000, end + 60_000, text) for start, end, text in RETIMED]
        assert (await shown(session.jobs[0]))[1:] == later


async def test_a_join_waits_while_another_cue_stands_between(source):
    async with running(source()) as session:
        retime(session)
    async with running(source(text=srt([LINES[0], "Hush.", *LINES[1:]]))) as session:
        assert [text for _, _, text in await shown(session.jobs[0])][:3] == [
            WORDS[1],
            "Hush.",
            WORDS[2],
        ]
    async with running(source()) as session:
        assert await shown(session.jobs[0]) == RETIMED


async def test_a_source_cue_that_has_become_too_short_keeps_its_own_times(source):
    async with running(source()) as session:
        retiming.nudge(retime(session), 3, start=1500)
    async with running(source(text=SOURCES[".srt"].replace("14,000", "11,000"))) as session:
        cues = await shown(session.jobs[0])
    assert cues[1:3] == [(10000, 10410, "带上渔网"), (10500, 11000, "还有绳子")]


async def test_a_later_answer_takes_the_persons_timing(source, server):
    server.script = lambda request: answer(request, {3: "3|拿上渔网 别忘了绳子"})
    async with running(path := source()) as session:
        retime(session)
    async with running(path, server) as session:
        ordering.retry(job := session.jobs[0], [3], Order(overrides=True))
        await idle(session)
        assert (await shown(job))[1:3] == [(10000, 11910, "拿上渔网"), (12000, 14000, "别忘了绳子")]


@every_format
async def test_the_timing_check_accepts_these_times_and_no_others(source, suffix):
    async with running(source(suffix)) as session:
        job = retime(session)
        document, texts = job.document, job.translations()
        layout = Layout(job.target_language, retimed=job.retimed())
    assert not document.verify(document.render(texts, layout), texts, layout)
    for id, change in ((1, {"joins_next": False}), (3, {"splits": ()}), (4, {"end": 19400})):
        other = layout.retimed | {id: replace(layout.retimed[id], **change)}
        output = document.render(texts, replace(layout, retimed=other))
        assert {(f.segment, f.check) for f in document.verify(output, texts, layout)} == {
            (id, "timing")
        }


async def test_speed_and_length_go_by_the_cues_on_the_screen(source):
    async with running(source()) as session:
        job = retime(session)
        retiming.move(job, 3, [10000, 10300, 14000])
        retiming.move(job, 4, [15000, 15100])
        editing.edit(job, {2: "赶在\n天亮前"})
        assert {(1, "line-length"), (3, "reading-speed"), (4, "reading-speed")} <= found(job)
        assert (3, "line-length") not in found(job)
        retiming.unjoin(job, 1)
        assert (1, "line-length") not in found(job)


async def test_all_the_words_of_a_joined_cue_may_stand_in_its_first_half(source):
    async with running(source()) as session:
        job = retime(session)
        editing.edit(job, {1: "我们天亮前出发", 2: ""})
        assert found(job) == {(1, "duration")}
        assert (await shown(job))[0] == (100, 9000, "我们天亮前出发")
        retiming.unjoin(job, 1)
        assert (2, "empty") in found(job)


async def test_a_split_goes_with_its_blank_line(source):
    async with running(source()) as session:
        job = retime(session)
        retiming.split(job, 3, "带上渔网\n\n还有绳子", 2)
        assert retiming.times(job, 3) == [10000, 11000, 12000, 14000]
        editing.edit(job, {3: "带上渔网\n\n还有绳子"})
        assert retiming.times(job, 3) == [10000, 12000, 14000]


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        (lambda job: retiming.nudge(job, 4, start=4700), "Cue 4 would end before it starts"),
        (lambda job: retiming.nudge(job, 1, end=-4000), "Cue 2 would end before it starts"),
        (lambda job: retiming.nudge(job, 3, end=-2000), "A part of cue 3"),
        (lambda job: retiming.move(job, 4, [-1, 5]), "before the video"),
        (lambda job: retiming.join(job, 4), "last cue"),
        (lambda job: retiming.split(job, 4, "晚安", 2), "between two words"),
        (lambda job: retiming.split(job, 4, "<i>晚安</i>", 3), "between two words"),
        (lambda job: retiming.split(job, 4, "晚<i>安</i>", 2), "inside a tag"),
        (lambda job: retiming.split(job, 3, "带上\n\n绳子", 3), "already"),
    ],
)
async def test_what_cannot_be_is_refused(source, change, problem):
    async with running(source()) as session:
        job = retime(session)
        with pytest.raises(DiglotError, match=problem):
            change(job)
        assert await shown(job) == RETIMED


@every_format
@pytest.mark.parametrize("bilingual", [False, True])
async def test_edits_to_such_an_output_are_taken_in(source, suffix, bilingual):
    async with running(source(suffix), bilingual=bilingual) as session:
        path = await write(job := retime(session))
        text = path.read_text("utf-8")
        for old, new in (("天亮", "日出"), ("绳子", "缆绳"), ("渔网", "大网"), ("晚安", "睡吧")):
            text = text.replace(old, new)
        path.write_text(text, "utf-8")
        (edits,) = await find_outside_edits(job, path)
        take_outside_edits(job, edits)
        assert not edits.has_more
        assert (await write(job)).read_text("utf-8") == text


@every_format
async def test_such_an_output_can_be_the_existing_translation(source, suffix, tmp_path):
    async with running(source(suffix)) as session:
        path = await write(job := retime(session))
        (sent := tmp_path / f"sent{suffix}").write_text(
            path.read_text("utf-8").replace("天亮", "日出").replace("绳子", "缆绳"), "utf-8"
        )
        import_existing(job, sent)
        offered = {id: [each.text for each in job.state(id).suggestions] for id in job.ids}
        assert offered == {1: [], 2: ["赶在日出前"], 3: ["带上渔网\n\n还有缆绳"], 4: []}


async def test_a_merged_cue_that_was_imported_shows_once_when_it_is_joined_again(source, tmp_path):
    async with running(source(".vtt")) as session:
        output = await write(retime(session), "srt")
    (other := tmp_path / "other").mkdir()
    (path := other / "night.srt").write_text(SOURCES[".srt"])
    async with running(path) as session:
        import_existing(job := session.jobs[0], output)
        assert job.state(3).translation.text == "带上渔网\n还有绳子"
        retiming.join(job, 1)
        assert (await shown(job))[0] == (0, 9000, RETIMED[0][2])


async def test_voices_identifiers_and_comments_stay_in_webvtt(source):
    text = (
        "WEBVTT\n\na\n00:01.000 --> 00:02.000 align:left\n<v Ann>Ready?\n\nNOTE kept\n\n"
        "b\n00:02.000 --> 00:06.000\n<v Bob><i>Yes, go now.</i>\n"
    )
    async with running(source(".vtt", text)) as session:
        editing.edit(job := session.jobs[0], {1: "好了吗？"})
        retiming.split(job, 2, "<i>好了走吧</i>", 5)
        retiming.join(job, 1)
        assert (await write(job)).read_text("utf-8") == (
            "WEBVTT\n\na\n00:00:01.000 --> 00:00:03.916 align:left\n"
            "<v Ann>好了吗？\n</v><v Bob><i>好了</i>\n\nNOTE kept\n\n"
            "b\n00:00:04.000 --> 00:00:06.000\n<v Bob><i>走吧</i>\n"
        )


async def test_every_layer_of_a_script_s_line_moves_and_a_joined_line_keeps_its_style(source):
    events = [
        "0,0:00:01.00,0:00:02.00,Main,,0,0,0,,{\\blur3}Ready?",
        "1,0:00:01.00,0:00:02.00,Main,,0,0,0,,Ready?",
        "0,0:00:03.00,0:00:04.00,Radio,,0,0,0,,Go.",
    ]
    text = "[Script Info]\n\n" + EVENTS_HEADER + "".join(f"Dialogue: {e}\n" for e in events)
    async with running(source(".ass", text)) as session:
        editing.edit(job := session.jobs[0], {1: "好了吗？", 2: "走"})
        retiming.join(job, 1)
        retiming.move(job, 1, [1255, 4500])
        assert (await write(job)).read_text("utf-8").split("Dialogue: ")[1:] == [
            "0,0:00:01.25,0:00:04.50,Main,,0,0,0,,{\\blur3}好了吗？\\N{\\rRadio}走\n",
            "1,0:00:01.25,0:00:04.50,Main,,0,0,0,,好了吗？\\N{\\rRadio}走\n",
        ]


@pytest.mark.parametrize(
    ("old", "new", "texts"),
    [
        ("<i>不</i>\n\n3", "<i>别</i>\n\n3", [WORDS[1], WORDS[2], "<i>别</i>\n\n<i>不</i>"]),
        ("<i>不</i>\n\n4", "<i>别</i>\n\n4", [WORDS[1], WORDS[2], "<i>不</i>\n\n<i>别</i>"]),
        ("3\n00:00:12,000 --> 00:00:14,000\n<i>不</i>\n\n", "", [WORDS[1], WORDS[2], "<i>不</i>"]),
        ("\n赶在天亮前", "", [WORDS[1], None, "<i>不\n\n不</i>"]),
    ],
)
async def test_an_edit_to_one_part_or_half_is_taken_for_that_one(source, old, new, texts):
    async with running(source()) as session:
        editing.edit(job := retime(session), {3: "<i>不\n\n不</i>"})
        path = await write(job)
        path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
        take_outside_edits(job, *await find_outside_edits(job, path))
        assert [None if t.drop else t.text for t in job.translations().values()][:3] == texts


async def test_cues_retimed_before_their_first_draft_keep_that_timing(source, server):
    lines = {1: "1|我们出发", 2: "2|赶在天亮前", 4: "4|晚安\n4 note|也是告别"}
    server.script = lambda request: answer(request, lines)
    async with running(path := source()) as session:
        retiming.join(session.jobs[0], 1)
        retiming.nudge(session.jobs[0], 4, start=500)
    async with running(path, server) as session:
        await idle(session)
        cues = await shown(session.jobs[0])
    assert cues[0] == (0, 9000, RETIMED[0][2])
    assert [cue[:2] for cue in cues[2:]] == [(15500, 19000)] * 2
