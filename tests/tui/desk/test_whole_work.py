"""A season is settled and written from one place."""

import pytest

from support.desk import at_desk
from support.jobs import answer, sentences, until

STUBBORN = "We always sing it after the storm."


@pytest.fixture
def season(talk, tmp_path):
    for number in (1, 2, 3):
        talk([*sentences(2, number), *[STUBBORN] * (number > 1)], f"show/Harbour.S01E0{number}.srt")
    return tmp_path / "show"


def leaves_one_line(request):
    kept = {id: f"{id}|{text}" for id, text in request.records.items() if text == STUBBORN}
    return answer(request, kept)


def written(folder):
    return len(list(folder.glob("*.zh-CN.srt")))


async def test_the_counts_the_filter_approving_and_writing_span_the_work(season, server):
    server.script = leaves_one_line
    async with at_desk(season, server) as person:
        await person.waits()
        assert "2/2" in person.lines[0]
        await person.press("W")
        await person.sees("8/8  ✓ 0  inbox 1")

        await person.press("A", "w")
        await person.sees("untranslated 2")
        await until(lambda: written(season) == 1)

        await person.press("escape", "v", "j", "j", "enter", "j")
        assert (person.job.path.name, list(person.desk.table.ids)) == ("Harbour.S01E03.srt", [3])
        await person.press("d", "A", "u")
        assert person.app.session.tally().approved == 2
        await person.press("A", "w")
        await person.sees("Written: 2 files")

    assert written(season) == 3


async def test_from_one_episode_the_whole_work_can_be_opened(season):
    async with at_desk(season):
        pass
    async with at_desk(season / "Harbour.S01E02.srt") as person:
        await person.press("W")
        await person.sees("2 more files")
        await person.press("enter")
        await person.sees("All 3 files")
