"""The open job as a memory, and the offer to start from an earlier version."""

from diglot.core.commands import editing
from support.desk import Person, at_desk, desk_app
from support.jobs import asked, chinese, running, sentences

TICKETS = {
    "Tickets for adults are sold at the kiosk by the gate.": "成人票在门口的小卖部出售",
    "Tickets for children are sold at the kiosk by the gate.": "儿童票在门口的小卖部出售",
    "Tickets for dogs are sold at the kiosk by the gate.": "狗票在门边小店有售",
    "The kiosk closes whenever it rains.": "下雨时小卖部关门",
}


async def translated(path):
    async with running(path) as session:
        editing.edit(session.jobs[0], dict(enumerate(TICKETS.values(), 1)))
    return path


async def test_a_correction_is_offered_to_near_repeats_that_have_its_words(talk):
    async with at_desk(await translated(talk(list(TICKETS)))) as person:
        await person.press("e", "ctrl+u", *"成人票在门口的售票亭出售", "ctrl+s")
        await person.sees("1 similar line")
        await person.press("space", "enter")
        assert [person.text(id) for id in (2, 3, 4)] == [
            "儿童票在门口的售票亭出售",
            *list(TICKETS.values())[2:],
        ]


async def test_all_of_a_long_correction_can_be_read_before_it_is_repeated(talk):
    async with at_desk(await translated(talk(list(TICKETS)))) as person:
        await person.press(
            "e", "ctrl+u", *"成人票在门口的小卖部出售", *"啊" * 45, *"完毕", "ctrl+s"
        )
        await person.sees("1 similar line")
        preview = person.app.screen.query_one("#preview")
        assert "完毕+}" in "".join(preview.plain.split())
        assert not preview.is_cut_short


async def test_the_concordance_searches_the_open_job(talk):
    async with at_desk(await translated(talk(list(TICKETS))), size=(140, 30)) as person:
        await person.press("F")
        await person.type("小卖")
        await person.sees("3 pairs shown")
        await person.sees("segment 1, not confirmed")


async def test_a_new_version_is_offered_the_old_job_before_anything_is_sent(talk, server):
    lines = sentences(9)
    async with running(talk(lines[:8], "one/guide.srt")) as session:
        editing.edit(session.jobs[0], {id: chinese(lines[id - 1]) for id in range(1, 9)})
    async with desk_app(talk(lines, "two/guide v2.srt"), server).run_test() as pilot:
        person = Person(pilot)
        await person.sees("A new version?")
        assert not server.requests
        await person.press("p")
        await person.arrives()
        await person.waits()
        assert asked(server) == [[9]]
    async with desk_app(talk(lines[1:], "three/other.srt"), server).run_test() as pilot:
        person = Person(pilot)
        await person.sees("A new version?")
        await person.press("escape")
        await person.arrives()
        await person.waits()
        assert len(asked(server)[-1]) == 8
