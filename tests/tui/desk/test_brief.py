"""The brief and the proofreader, at the desk."""

import json

from support.desk import at_desk
from support.jobs import answer, asked, chinese, sentences

LINES = sentences(4)


async def test_a_change_to_the_brief_offers_to_redo_the_drafts(talk, server):
    server.script = lambda r: "about|A [/b] comedy." if "</work>" in r.user else answer(r)
    async with at_desk(talk(LINES), server, chunk_size=2) as person:
        await person.waits()
        await person.press("y", "b")
        await person.sees("about|A [/b] comedy.")
        await person.type("rule|They say 您")
        await person.press("escape")
        await person.sees("Not saved yet")
        await person.press("ctrl+s")
        await person.sees("3 unapproved drafts again")
        server.requests.clear()
        await person.press("r")
        await person.waits()

    assert sorted(asked(server)) == [[2], [3, 4]]
    assert all("rule|They say 您" in request.system for request in server.requests)


async def test_the_proofreaders_marks_are_visited_worst_first_and_f_takes_one(talk, server):
    issues = [
        {"segment": id, "severity": severity, "description": "Wrong."}
        | {"span": chinese(LINES[id - 1])[:2], "suggestion": "改正"}
        for id, severity in ((2, "minor"), (3, "major"), (4, "critical"))
    ]
    server.script = lambda r: answer(r) if r.records else json.dumps({"issues": issues})
    async with at_desk(talk(LINES), server) as person:
        await person.waits()
        await person.press("r", *["down"] * 7, "enter")
        await person.waits()

        await person.press("n", "f")
        assert person.text(4).startswith("改正")
        visited = []
        for _ in range(3):
            await person.press("n")
            visited.append(person.desk.at)
        assert visited == [3, 2, 3]
