"""Joining, splitting and nudging cues with the keys."""

from diglot.core.commands import editing, retiming, syncing
from diglot.core.domain.frames import FrameRate
from support.desk import at_desk

LINES = ["We sail", "before the dawn.", "Bring the nets and the ropes."]
WORDS = {1: "我们出发", 2: "赶在天亮前", 3: "带上渔网还有绳子"}


async def test_the_table_shows_what_is_joined_split_and_moved(talk):
    async with at_desk(talk(LINES)) as person:
        editing.edit(person.job, WORDS)
        await person.press("J", *["right_parenthesis"] * 2, "left_parenthesis", "plus")
        await person.sees("00:00.10 → 00:09.10")
        await person.sees("Start +0.10 s, end +0.00 s.")
        for text in ("╭We sail ↔", "╰before the dawn. ↔", "length 4+5/16", "speed 1.0/9"):
            await person.sees(text)

        await person.press("end", "e", *["left"] * 4, "ctrl+r")
        await person.sees("00:10.00 → 00:12.00 → 00:14.00")
        await person.sees("length 4 ✂ 4/16")
        await person.press("escape")
        await person.sees("✂ 还有绳子")

        await person.press("u", "home", "J", "Z", "j", "minus")
        assert not person.job.retimed()
        assert not set("╭╰✂↔") & set("\n".join(person.lines[:8]))


async def test_times_can_be_typed_and_the_form_stays_while_they_are_wrong(talk):
    async with at_desk(talk(LINES)) as person:
        await person.press("j", "z", *"9.5", "enter")
        await person.sees("Cue 2 would end before it starts.")
        await person.press("tab", *"+1.5", "enter")
        await person.sees("It overlaps cue 3.")
        assert retiming.times(person.job, 2) == [9500, 10500]


async def test_a_document_has_no_times(tmp_path):
    (path := tmp_path / "guide.md").write_text("One thing.\n\nAnother thing.\n")
    async with at_desk(path, profile="document") as person:
        await person.press("ctrl+t")
        await person.sees("Only subtitles have times")


async def test_a_file_is_shifted_and_fixed_by_one_form_and_one_undo(talk):
    async with at_desk(talk(LINES)) as person:
        editing.edit(person.job, WORDS)
        retiming.nudge(person.job, 1, end=1500)
        await person.press("ctrl+t", "enter")
        await person.sees("Fill in a field")
        await person.press(*"+25f", "tab", "tab", *"25", "tab", "tab", "space", "enter")
        await person.sees("Cues moved: 1. Problems left: 0.")
        await person.sees("00:00:01:00 → 00:00:05:23")
        await person.press("u")
        assert (retiming.times(person.job, 1), person.job.timeline.rate) == ([0, 5500], None)


async def test_an_overlap_that_a_person_makes_is_fixed_on_its_line(talk):
    async with at_desk(talk(LINES)) as person:
        editing.edit(person.job, WORDS)
        for key in ("f", "ctrl+f"):
            retiming.move(person.job, 1, [0, 5500])
            await person.sees("It overlaps the next cue by 0.5 s.")
            await person.press(key)
            assert retiming.times(person.job, 1) == [0, 4916]


async def test_with_a_frame_rate_times_are_typed_and_nudged_in_frames(talk):
    async with at_desk(talk(LINES)) as person:
        syncing.set_rate(person.job, FrameRate.read("29.97df"))
        await person.press("j", "z", *"00:00:05;10", "enter", "plus")
        await person.sees("00:00:05;10 → 00:00:09;01")
