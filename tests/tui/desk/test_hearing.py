import threading

import pytest

from diglot.core.commands.heard import same_mishearing
from diglot.core.exchange import player
from diglot.core.store.job import Job
from diglot.tui.widgets import texts
from support.desk import Person, at_desk, desk_app
from support.jobs import until
from support.recordings import MUMBLE, cues_of, mux_sound

LINES = ("Ask ?Marren for the tickets.", "The Marrens are late.", "Where has Marren gone?")


@pytest.fixture
def played(monkeypatch):
    times = []

    async def play(program, video, subtitles, start, end, *others, **options):
        times.append((video.name, round(start, -3)))

    monkeypatch.setattr(player, "play", play)
    monkeypatch.setattr(player, "find_player", lambda: "mpv")
    return times


async def retype(person, text):
    await person.press("c")
    person.app.screen.focused.text = text
    await person.press("ctrl+s")


async def test_cues_can_be_played_and_corrected_while_the_rest_is_heard(ear, played, tmp_path):
    path = ear.record(tmp_path / "talk.wav", 0.2, *(f"This is line {n} here." for n in range(15)))
    go_on = threading.Event()
    ear.before_hearing = lambda: ear.calls and go_on.wait(60)
    async with desk_app(path).run_test() as pilot:
        person = Person(pilot)
        await person.sees("00:03  This is line 1 here.")
        await person.press("home", "j", "V")
        await until(lambda: played == [("talk.wav", 3000)])
        await retype(person, "This is the second line.")
        await person.sees("00:03  This is the second line.")
        go_on.set()
        await person.arrives()
        assert (len(person.job.ids), person.job.segment(2).text) == (15, "This is the second line.")


@pytest.mark.parametrize("key", ["enter", "escape"])
async def test_a_download_waits_for_the_person(ear, tmp_path, key):
    ear.download = 1_617_824_864
    async with desk_app(ear.record(tmp_path / "talk.wav", LINES[0])).run_test() as pilot:
        person = Person(pilot)
        await person.sees("1,618 MB")
        assert not ear.calls
        await pilot.press(key)
        await until(lambda: person.app.is_translating or person.app.return_code)
    assert bool(ear.calls) == (key == "enter")


async def test_one_of_several_sound_tracks_is_picked(ear, tmp_path):
    film = mux_sound(tmp_path / "film.mkv", *(("eng", ear.sound(line)) for line in LINES[:2]))
    async with desk_app(film).run_test() as pilot:
        person = Person(pilot)
        await person.sees("sound, to transcribe")
        await person.press("j", "enter")
        await person.arrives()
        assert person.job.segment(1).text == LINES[1]


async def test_a_picked_track_that_fails_says_why_and_is_not_asked_for_again(ear, tmp_path):
    film = mux_sound(tmp_path / "film.mkv", ("eng", ear.sound(LINES[0])), ("ger", ear.sound(5)))
    app = desk_app(film)
    async with app.run_test() as pilot:
        await Person(pilot).sees("sound, to transcribe")
        await pilot.press("j", "enter")
        await until(lambda: app.return_code)
    assert "no speech" in str(app.return_value)


async def test_a_misheard_name_is_marked_and_corrected_in_every_line_and_language(
    ear, diglot, tmp_path
):
    path = ear.record(tmp_path / "talk.wav", *LINES)
    diglot("transcribe", path)
    async with at_desk(path, to="de") as person:
        german = person.job.record.key
    async with at_desk(path, to="fr") as person:
        job, ink = person.job, person.desk.ink
        marked = [s for s in texts.source_text(job, 1, ink).spans if s.style == ink.doubt]
        assert [(span.start, span.end) for span in marked] == [(4, 10)]
        await retype(person, "Ask Maren for the tickets.")
        await person.sees("“Marren” is in 1 more line")
        await person.press("y")
        wanted = ["Ask Maren for the tickets.", LINES[1], "Where has Maren gone?"]
        for each in (job, Job.load(job.work, german)):
            assert [each.segment(id).text for id in each.ids] == wanted
        await person.press("u")
        assert job.segment(3).text == LINES[2]


@pytest.mark.parametrize(
    ("before", "after", "others"),
    [
        ("Ask Ann now.", "Ask Mary Ann now.", None),
        ("Ask Marianne.", "Ask Mary Ann.", ["Mary Ann is late for new york."]),
        ("In new york.", "In New\nYork.", ["Marianne is late for New York."]),
        ("It is late.", "It is light.", None),
        ("late again", "Late again", None),
        ("去找马伦吧", "去找玛伦吧", ["玛伦骑马去。"]),
    ],
)
async def test_only_a_name_is_offered_and_as_a_whole(ear, tmp_path, before, after, others):
    path = ear.record(tmp_path / "talk.wav", "Marianne is late for new york.", "马伦骑马去。")
    async with at_desk(path) as person:
        found = same_mishearing([person.job], before, after)
        assert (found and [hit.after for hit in found.hits]) == others


async def test_a_cue_is_added_where_speech_was_missed(ear, server, played, tmp_path):
    path = ear.record(tmp_path / "talk.wav", LINES[0], 2, MUMBLE, 2, LINES[1])
    async with at_desk(path, server, size=(120, 24)) as person:
        await person.waits()
        await person.sees("From 0:05 to 0:07 someone speaks")
        first = person.job
        await person.press("y", "home", "V")
        await until(lambda: played == [("talk.wav", 5000)])
        await person.press("ctrl+n", "enter")
        await person.sees("Type the words")
        await person.type("Over here!")
        await person.press("enter")
        await until(lambda: person.app.is_translating and person.app.session.jobs[0] is not first)
        await person.waits()
        assert (person.desk.at, person.job.segment(2).text) == (2, "Over here!")
        assert person.text(2)
        assert person.job.state(1).approved
        assert "someone speaks" not in str(person.job.findings(1))
    assert round(cues_of(tmp_path / "talk.en.srt")[1].start, -2) == 5000


async def test_no_cue_is_added_to_someone_else_s_file(talk):
    async with at_desk(talk()) as person:
        await person.press("ctrl+n")
        await person.sees("only to subtitles that it transcribed")
