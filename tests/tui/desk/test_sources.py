"""A source that is changed while the desk has it open."""

import os

from diglot.core.commands import editing
from support.desk import at_desk
from support.jobs import srt, until

LINES = ["We sail at dawn.", "Bring the nets.", "Good night."]
LONGER = [*LINES, "Mind the reef."]


async def reads_again(person, *keys):
    before = person.app.session
    await person.press(*keys)
    await until(lambda: person.app.session not in (None, before))
    await person.arrives()


async def test_the_desk_says_so_and_reads_it_again_with_the_person_s_work(talk, server):
    async with at_desk(path := talk(LINES), server) as person:
        await person.waits()
        editing.edit(person.job, {2: "带上渔网"})
        path.write_text(srt(LONGER))
        await person.sees(f"{path.name} has changed since it was opened.")
        await reads_again(person, "ctrl+l")
        await until(lambda: person.text(4))

        assert person.text(2) == "带上渔网"
        assert "has changed" not in person.screen


async def test_writing_asks_first_and_can_go_on_with_the_old_text(talk, server, tmp_path):
    async with at_desk(path := talk(LINES), server) as person:
        await person.waits()
        path.write_text(srt(LONGER))
        await person.sees("has changed")
        await person.press("A", "w")
        await person.sees("The source file has changed")
        assert not list(tmp_path.glob("*.zh-CN.srt"))

        await person.press("w")
        await person.sees("Written")
        await reads_again(person, "w", "enter")
        assert len(person.job.ids) == 4


async def test_reading_again_keeps_the_model_that_was_switched_to(talk, server):
    async with at_desk(path := talk(LINES), server) as person:
        await person.waits()
        await person.press("ctrl+l")
        await person.sees("No source has changed.")
        path.write_text(srt(LONGER))
        await person.sees("since it was opened")
        person.app.session.switch_model({"provider": "none", "model": None, "base_url": None})
        await reads_again(person, "ctrl+l")

        assert person.app.session.models.of(person.job).provider is None


async def test_only_another_text_counts(talk, tmp_path):
    touched, gone, changed = (talk([f"Part {n}.", *LINES], f"show/S01E0{n}.srt") for n in (1, 2, 3))
    async with at_desk(tmp_path / "show") as person:
        os.utime(touched, (0, 0))
        gone.unlink()
        text = changed.read_text()
        changed.write_text(srt(LONGER))
        await person.sees("S01E03.srt has changed")

        changed.write_text(text)
        await until(lambda: "changed" not in person.screen)
