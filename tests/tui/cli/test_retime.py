"""`diglot retime`, the timing checks, and times that come back in the output."""

import tempfile
from contextlib import suppress
from itertools import accumulate
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from diglot.core.base.errors import DiglotError
from diglot.core.commands import editing, inbox, retiming, syncing
from diglot.core.commands.timing_fix import fix_timing
from diglot.core.commands.undo import redo, undo
from diglot.core.domain.frames import FrameRate
from diglot.core.formats import read_document
from diglot.core.formats.subtitles.ass_file import EVENTS_HEADER, script_time
from diglot.core.formats.subtitles.cues import timecode
from diglot.core.store.inbox import Inbox
from support.films import make_film
from support.jobs import running

LINES = ["We sail.", "Bring the nets.", "Good night.", "Sleep well.", "Wake up.", "Hurry."]
SOUND = [(5000, 8000), (10_000, 13_000), (15_000, 18_000)]
FAULTY = [(1000, 1200), (5000, 8000), (7800, 17_000), (17_010, 19_000)]
every_format = pytest.mark.parametrize("suffix", [".srt", ".vtt", ".ass"])


def write(path, spans, lines=LINES):
    cues = list(zip(spans, lines, strict=False))
    if path.suffix == ".ass":
        event = "Dialogue: 0,{},{},Default,,0,0,0,,{}\n"
        events = (event.format(*map(script_time, span), line) for span, line in cues)
        text = f"[Script Info]\n\n{EVENTS_HEADER}{''.join(events)}"
    else:
        blocks = (f"{timecode(start)} --> {timecode(end)}\n{line}\n" for (start, end), line in cues)
        text = "\n".join(f"{number}\n{block}" for number, block in enumerate(blocks, 1))
    if path.suffix == ".vtt":
        text = "WEBVTT\n\n" + text.replace(",", ".")
    path.write_text(text, "utf-8")
    return path


def output(path, tag="zh-CN"):
    return path.with_suffix(f".{tag}{path.suffix}")


def times(path):
    document = read_document(path.read_text("utf-8"), path.suffix)
    return [(cue.start, cue.end) for cue in document.lines()]


def timing_of(job):
    checks = ("duration", "gap", "overlap", "shot")
    return [(id, f.check) for id in job.ids for f in job.findings(id) if f.check in checks]


@pytest.fixture
def run(diglot, server):
    model = "--base-url", server.url, "--model", "test-model", "--no-brief", "--no-proofread"
    return lambda path, *more: diglot("run", path, *model, "--from", "en", "--force", *more)


@pytest.fixture
def exported(diglot):
    def export(path, tag="zh-CN", *options):
        outcome = diglot("export", path, "--to", tag, "--force", *options)
        assert output(path, tag).name in outcome.out, outcome.err
        return times(output(path, tag))

    return export


# Checking


def test_check_judges_the_translations_own_times(diglot, tmp_path):
    words = ["出发", "带上渔网", "晚安", "睡个好觉"]
    source = write(
        tmp_path / "a.srt", [(1000, 2000), (5000, 7500), (8000, 15_000), (17_000, 19_000)]
    )
    faulty = write(tmp_path / "a.zh-CN.srt", FAULTY, words)
    found = diglot("check", source, faulty, "--json").json["jobs"][0]["findings"]
    assert {(f["segment"], f["check"]) for f in found if f["check"] != "reading-speed"} == {
        *((1, "duration"), (2, "overlap"), (3, "duration"), (3, "gap"))
    }
    assert [diglot("check", source, faulty, *flag).code for flag in ((), ["--strict"])] == [0, 3]
    sound = write(tmp_path / "b.zh-CN.srt", times(source), words)
    assert diglot("check", write(source, FAULTY), sound, "--strict").code == 0


@pytest.mark.parametrize(
    ("suffix", "placing"),
    [(".srt", r"{\an8}"), (".srt", r"{\an1}"), (".ass", r"{\pos(9,9)}"), (".ass", r"{\a6}")],
)
async def test_a_cue_in_another_place_is_no_overlap(tmp_path, suffix, placing):
    lines = [LINES[0], placing + LINES[1]]
    async with running(write(tmp_path / f"a{suffix}", [(0, 4000), (2000, 5000)], lines)) as session:
        editing.edit(job := session.jobs[0], {1: "出发", 2: "带上渔网"})
        assert (timing_of(job), fix_timing(job)) == ([], [])


async def test_the_sources_faults_are_one_item_and_a_persons_is_its_own(tmp_path):
    async with running(write(tmp_path / "a.srt", [*FAULTY, (20_000, 22_000)])) as session:
        editing.edit(job := session.jobs[0], dict(enumerate("甲乙丙丁戊", 1)))
        retiming.nudge(job, 5, start=-1500)
        own, inherited = Inbox([job]).items()
        assert (len(inherited.entries), own.places, own.finding.check) == (4, [(job, 5)], "overlap")
        inbox.fix(inherited)
        assert timing_of(job) == [(5, "overlap")]
        undo(job.work)
        assert len(timing_of(job)) == 5


async def test_a_cue_that_is_left_out_is_in_nobodys_way(tmp_path):
    async with running(write(tmp_path / "a.srt", [(0, 4000), (3000, 6000)])) as session:
        editing.edit(job := session.jobs[0], {1: "出发", 2: "带上渔网"})
        assert timing_of(job) == [(1, "overlap")]
        editing.toggle_drop(job, 2)
        assert timing_of(job) == []


def test_a_style_of_ones_own_has_only_the_rules_that_it_states(diglot, run, exported, tmp_path):
    (style := tmp_path / "house.yaml").write_text("reading_speed: 99\n")
    run(path := write(tmp_path / "a.srt", FAULTY), "--style", style)
    assert "sets no limit" in diglot("retime", path, "--fix").out
    assert exported(path) == [FAULTY[0], (5000, 7800), *FAULTY[2:]]


# Shifts and frame rates


@every_format
def test_a_shift_reaches_every_cue_of_every_language(diglot, run, exported, tmp_path, suffix):
    path = write(tmp_path / f"a{suffix}", SOUND, [LINES[0], "1984", LINES[1]])
    run(path, "--to", "zh-CN,ja")
    assert diglot("retime", path, "--to", "zh-CN,ja", "--shift", "-2.5").code == 0
    assert diglot("status", path, "--to", "ja", "--strict").code == 3
    run(path, "--to", "ko")
    for tag in ("zh-CN", "ja", "ko"):
        assert exported(path, tag) == [(start - 2500, end - 2500) for start, end in SOUND]


def test_changes_add_up_and_their_opposites_leave_nothing(diglot, run, exported, tmp_path):
    run(path := write(tmp_path / "a.srt", [(24_000, 27_000)]))
    diglot("retime", path, "--fps", "25:24", "--shift", "+12f")
    assert exported(path) == [(25_500, 28_625)]
    diglot("retime", path, "--shift", "-0.5")
    assert "every language" not in diglot("retime", path, "--fps", "24:25").out
    diglot("retime", path, "--fps", "25:23.976", "--fix")
    diglot("retime", path, "--reset")
    assert exported(path) == [(24_000, 27_000)]


@pytest.mark.parametrize(
    ("options", "code", "problem"),
    [
        (["--shift", "-8"], 1, "before the video starts"),
        (["--shift", "999999"], 1, "100 hours"),
        (["--fps", "25:24", "--shift", "soon"], 2, "Cannot read 'soon'"),
        (["--shift", "3f"], 2, "frame rate is not known"),
        (["--fps", "25"], 2, "25:23.976"),
        (["--fix", "--video", "gone.mkv"], 1, "gone.mkv"),
        (["--shift", "1", "--dry-run"], 0, ""),
    ],
)
def test_what_is_refused_changes_nothing(diglot, run, exported, tmp_path, options, code, problem):
    run(path := write(tmp_path / "a.srt", SOUND))
    outcome = diglot("retime", path, *options)
    assert (outcome.code, problem in outcome.err) == (code, True), outcome.err
    assert exported(path) == SOUND


async def test_undo_takes_a_shift_from_a_language_that_was_begun_since(tmp_path):
    async def start(tag):
        async with running(path, to=tag) as session:
            return session.jobs[0].segment(1).start

    path = write(tmp_path / "a.srt", SOUND)
    async with running(path, to="zh-CN") as session:
        syncing.shift(session.jobs[0], 1000)
    assert await start("de") == 6000
    for swap, expected in ((undo, 5000), (redo, 6000)):
        async with running(path, to="zh-CN") as session:
            swap(session.jobs[0].work)
            assert session.jobs[0].segment(1).start == expected
        assert (await start("de"), await start("zh-CN")) == (expected, expected)


async def test_a_split_keeps_its_place_in_the_speech_at_another_rate(tmp_path):
    async with running(write(tmp_path / "a.srt", [(24_000, 28_800)])) as session:
        retiming.split(job := session.jobs[0], 1, "我们出发", 2)
        syncing.convert(job, FrameRate(25), FrameRate(24))
        assert retiming.times(job, 1) == [25_000, 27_500, 30_000]


def test_a_source_that_comes_with_the_shift_made_is_not_shifted_twice(
    diglot, run, exported, tmp_path
):
    run(path := write(tmp_path / "a.srt", SOUND), "--to", "zh-CN,ja")
    diglot("retime", path, "--to", "ja", "--shift", "2")
    later = [(start + 2000, end + 2000) for start, end in SOUND]
    write(path, SOUND, ["We sail now.", *LINES[1:]])
    assert exported(path, "ja") == later
    write(path, later)
    assert (exported(path, "ja"), exported(path, "zh-CN")) == (later, later)


def test_a_shift_travels_in_a_pack(diglot, run, exported, tmp_path, monkeypatch):
    run(path := write(tmp_path / "a.srt", SOUND))
    diglot("retime", path, "--shift", "1")
    assert diglot("pack", path, pack := tmp_path / "a.zip").code == 0
    monkeypatch.setenv("DIGLOT_HOME", str(tmp_path / "colleague"))
    output(path).unlink()
    assert diglot("unpack", pack, "-o", tmp_path).code == 0
    assert exported(path)[0] == (6000, 9000)


def test_a_shift_stays_when_an_earlier_job_is_restored(diglot, run, exported, tmp_path):
    run(path := write(tmp_path / "a.srt", SOUND))
    diglot("retime", path, "--shift", "1")
    run(path, "--restart")
    diglot("retime", path, "--shift", "2")
    assert diglot("restore", path).code == 0
    assert exported(path)[0] == (8000, 11000)


# Fixing


@every_format
def test_a_fix_belongs_to_one_language_and_passes_the_gate(diglot, run, exported, tmp_path, suffix):
    run(path := write(tmp_path / f"a{suffix}", FAULTY), "--to", "zh-CN,ja")
    assert "Cue 2 at 00:00:05.000: overlap" in diglot("retime", path, "--to", "zh-CN").out
    assert (
        "Cue 2: 00:00:05.000 → 00:00:07.716" in diglot("retime", path, "--to", "zh-CN", "--fix").out
    )
    assert exported(path, "ja") == FAULTY != exported(path)
    assert diglot("check", path, output(path), "--strict").code == 0


def test_a_cue_with_no_words_stays_and_is_not_run_into(diglot, run, exported, tmp_path):
    spans = [(1000, 1200), (1700, 3000), (2900, 6000)]
    run(path := write(tmp_path / "a.srt", spans, ["Go.", "1984", "Run."]))
    diglot("retime", path, "--fix")
    assert exported(path) == [(783, 1616), (1700, 3000), (3084, 6000)]


def test_a_cue_with_no_words_does_not_pass_the_gate_unseen(diglot, run, tmp_path):
    run(path := write(tmp_path / "a.srt", [(1000, 3000), (5000, 5200)], ["Go.", "1984"]))
    said = "The cue at 00:00:05.000 has no words, and moves only in the source. It is shown for 0.2"
    assert said in diglot("retime", path, "--fix").out
    outcome = diglot("check", path, output(path), "--strict")
    assert (outcome.code, said in outcome.out) == (3, True)


def test_gaps_that_keep_the_rules_still_do_in_hundredths_of_a_second(diglot, run, tmp_path):
    path = write(tmp_path / "a.srt", [(1000, 3000), (3063, 5009), (5112, 7000)])
    run(path, "--format", "ass")
    assert diglot("check", path, tmp_path / "a.zh-CN.ass", "--strict").code == 0


def test_a_file_that_counts_frames_gives_its_rate_and_states_a_new_one(diglot, run, tmp_path):
    (path := tmp_path / "a.itt").write_text(
        '<tt xmlns="http://www.w3.org/ns/ttml" xmlns:p="http://www.w3.org/ns/ttml#parameter" '
        'p:timeBase="smpte" p:frameRate="25"><body><div>'
        '<p begin="10:00:01:00" end="10:00:03:00">We sail.</p></div></body></tt>'
    )
    run(path)
    assert diglot("retime", path, "--shift", "-10:00:00:00").code == 0
    diglot("retime", path, "--fps", "25:23.976")
    diglot("export", path)

    written = output(path).read_text("utf-8")
    assert 'begin="00:00:01:01" end="00:00:03:03"' in written  # Frames 25 and 75, as before.
    assert 'p:frameRate="24"' in written
    assert 'p:frameRateMultiplier="1000 1001"' in written


def test_cues_after_the_videos_end_are_one_finding(diglot, run, tmp_path):
    make_film(video := tmp_path / "b.mkv", ("still",), rate=25)
    run(path := write(tmp_path / "a.srt", SOUND))
    assert diglot("retime", path, "--video", video).out.count("after the video ends") == 1


def test_only_a_change_to_one_language_needs_it_named(diglot, run, exported, tmp_path):
    run(path := write(tmp_path / "a.srt", SOUND[:1]), "--to", "zh-CN,zh-TW")
    assert diglot("retime", path, "--fix").code == 2
    assert diglot("retime", path, "--shift", "1").code == 0
    assert exported(path) == exported(path, "zh-TW") == [(6000, 9000)]


def test_an_output_is_not_taken_for_a_source_to_retime(diglot, run, tmp_path):
    run(path := write(tmp_path / "a.srt", SOUND), "--to", "de")
    outcome = diglot("retime", output(path, "de"), "--shift", "1")
    assert (outcome.code, "Retime its source" in outcome.err) == (2, True)


def test_the_video_is_found_and_its_cuts_are_kept(diglot, run, exported, tmp_path):
    (cut,) = (40 * n for n in make_film(tmp_path / "a.mkv", ("still", "dark"), rate=25))
    run(path := write(tmp_path / "a.en.srt", [(cut + 130, cut + 1190)], ["Go."]))
    written = tmp_path / "a.zh-CN.srt"
    assert "shot:" in diglot("check", path, written, "--video", tmp_path / "a.mkv").out
    assert "a.mkv: 25 frames a second" in diglot("retime", path, "--fix").out
    (tmp_path / "a.mkv").unlink()
    diglot("retime", path, "--shift", "2f", "--fix")
    diglot("export", path, "--force")
    assert times(written)[0][0] == cut


spans = st.lists(st.tuples(st.integers(0, 1500), st.integers(-50, 8000)), min_size=2, max_size=6)
steps = st.lists(
    st.tuples(st.sampled_from(["join", "split", "drop"]), st.integers(1, 6)), max_size=3
)


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(spans, steps, st.sampled_from([None, "23.976", "25"]), st.sampled_from([0, 777]))
async def test_a_second_fix_changes_nothing_in_any_job(tmp_path, spans, steps, rate, shift):
    starts = accumulate(step for step, _length in spans)
    cues = [(at, max(0, at + length)) for at, (_step, length) in zip(starts, spans, strict=True)]
    async with running(write(Path(tempfile.mkdtemp(dir=tmp_path)) / "a.srt", cues)) as s:
        (job,) = s.jobs
        editing.edit(job, {id: "渔网绳子" * id for id in job.ids})
        syncing.shift(job, shift)
        if rate:
            syncing.set_rate(job, FrameRate.read(rate))
        for step, id in (each for each in steps if each[1] in job.ids):
            with suppress(DiglotError):
                if step == "split":
                    retiming.split(job, id, job.state(id).translation.text, 2)
                else:
                    (retiming.join if step == "join" else editing.toggle_drop)(job, id)
        before = job.retimed()
        has_moved = fix_timing(job)
        once = job.retimed()
        assert (fix_timing(job), job.retimed()) == ([], once)
        if has_moved:
            undo(job.work)
        assert job.retimed() == before


# Times that come back


@every_format
def test_times_come_back_with_the_words(run, exported, tmp_path, suffix):
    run(path := write(tmp_path / f"a{suffix}", SOUND), "--to", "zh-CN,ja")
    theirs = [(4500, 8000), SOUND[1], (15_000, 19_250)]
    words = [cue.text for cue in read_document(output(path).read_text("utf-8"), suffix).segments]
    write(output(path), theirs, [*words[:2], "晚安"])
    assert exported(path, "zh-CN", "--take-edits") == theirs
    assert "晚安" in output(path).read_text("utf-8")
    assert (exported(path), exported(path, "ja")) == (theirs, SOUND)


def test_an_older_copy_gives_only_its_own_moves(diglot, run, exported, tmp_path):
    run(
        path := write(
            tmp_path / "a.srt", [(1000, 1200), (5000, 5200), *SOUND[1:]], ["Go.", "Run.", *LINES]
        )
    )
    old = output(path).read_text("utf-8")
    diglot("retime", path, "--fix")
    fixed = exported(path)
    output(path).write_text(old.replace("05,200", "06,500").replace("18,000", "18,500"), "utf-8")
    assert "keep diglot's times" in diglot("export", path, "--force", "--take-edits").err
    assert times(output(path)) == [*fixed[:3], (15_000, 18_500)]


def test_import_does_not_let_a_clients_times_be_overwritten(diglot, run, tmp_path):
    run(path := write(tmp_path / "a.srt", SOUND))
    moved = output(path).read_text("utf-8").replace("08,000", "09,000")
    output(path).write_text(moved, "utf-8")
    assert "not imported" in diglot("import", path, output(path)).out
    assert diglot("export", path, "--force").code == 1
