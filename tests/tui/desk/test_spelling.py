"""Spelling notes at the desk, and the person's word list."""

from diglot.core.commands import editing
from diglot.core.config.word_lists import word_list_file
from support.desk import at_desk
from support.jobs import running, until

TYPED = {1: "Die Rechung kommt.", 2: "Die Kündigug und die Rechung."}


def doubted(job):
    return [f.subject for id in job.ids for f in job.findings(id) if f.check == "spelling"]


async def test_a_word_joins_the_list_with_one_key_and_leaves_it_with_its_line(talk):
    async with running(path := talk(["The bill comes.", "The notice and the bill."]), to="de") as s:
        editing.edit(s.jobs[0], TYPED)
    async with at_desk(path, to="de") as person:
        await person.sees("Did you mean “Rechnung”?")
        await person.press("asterisk")
        words = word_list_file(person.job.target_language)
        assert (doubted(person.job), words.read_text("utf-8")) == (["kündigug"], "Rechung\n")

        words.write_text("kündigug\n", "utf-8")
        await until(lambda: doubted(person.job) == ["rechung", "rechung"])
        await person.press("f")
        assert [person.text(1), person.text(2)] == [
            "Die Rechnung kommt.",
            "Die Kündigug und die Rechnung.",
        ]
