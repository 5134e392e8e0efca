"""The inbox at the desk, the menu of requests, and keys that show only where they apply."""

import pytest

from diglot.core.commands import commenting, editing
from diglot.core.commands.terms import TermChangePolicy, set_term
from diglot.core.domain.corrections import Correction
from diglot.core.domain.document import Translation
from diglot.core.domain.records import Unmatched
from diglot.core.domain.terms import Term
from support.desk import at_desk
from support.jobs import sentences

LINES = ["We sail at dawn.", "We lost the nets.", "We asked Alicia.", "They saw Alicia.", "Go on."]
TEXTS = {
    1: "我们天一亮就出海去捕鱼然后赶在天黑以前回来",
    2: "我们丢了渔网",
    3: "我们问了爱莉西亚",
    4: "他们看见了爱莉西亚",
    5: "继续",
}


def fill(job):
    """Line 1 has two notes, 2 has a correction, 3 and 4 misspell a name, and 5 has a comment."""
    set_term(job.glossary, Term("Alicia", "艾莉西娅"), TermChangePolicy.FLAG)
    editing.edit(job, TEXTS)
    commenting.add(job, 5, "Who says this?")
    with job.work.transaction():
        sent = job.state(2).translation
        job.change(2).receive(Correction(LINES[1], sent, Translation("我们丢了船"), "Ann"))


async def test_n_walks_the_inbox_worst_first_and_visits_a_repeated_fault_once(talk):
    async with at_desk(talk(LINES)) as person:
        fill(person.job)
        visited = []
        for key in "nnnnnnN":
            await person.press(key)
            visited.append(person.desk.at)

        assert visited == [3, 2, 5, 1, 1, 3, 1]


async def test_one_key_fixes_a_name_everywhere_and_its_lines_can_be_ruled_on_one_by_one(talk):
    async with at_desk(talk(LINES)) as person:
        fill(person.job)
        await person.press("n")
        assert "f fix all 2" in person.lines[-1]
        await person.press("f")
        assert [person.text(id)[-4:] for id in (3, 4)] == ["艾莉西娅"] * 2

        await person.press("u", "!", "enter", "d", "j", "f")
        assert list(person.desk.table.ids) == [3, 4]
        assert [person.text(id)[-4:] for id in (3, 4)] == ["爱莉西亚", "艾莉西娅"]


@pytest.mark.parametrize("size", [(80, 24), (140, 40)])
async def test_the_open_inbox_is_emptied_with_the_same_two_keys(talk, size):
    async with at_desk(talk(LINES), size=size) as person:
        fill(person.job)
        await person.press("!", "home", "y")
        await person.sees("我们丢了[-渔网-]{+船+}")
        await person.press("y", "y", "x", "x", "x")
        await person.sees("Errors may remain.")

        assert [person.text(id) for id in (1, 2, 3)] == [TEXTS[1], "我们丢了船", "我们问了艾莉西娅"]
        assert not any(state.translation.drop for state in person.job.states)
        await person.press("q", "home", "y")
        assert person.job.state(1).approved


async def test_unmatched_text_is_added_to_the_line_at_the_cursor_or_discarded(talk):
    async with at_desk(talk(LINES)) as person:
        with person.job.work.transaction():
            person.job.keep_unmatched(Unmatched("old.srt", 9, text) for text in ("甲", "乙", "丙"))
        await person.press("j", "L", "enter", "L", "x", "escape", "end", "f")

        assert (person.text(2), person.text(5), person.job.record.unmatched) == ("甲", "丙", ())


async def test_a_key_that_was_mapped_for_one_kind_of_item_holds_for_that_kind_alone(talk, home):
    home.mkdir()
    keys = "{corrections.accept: a, comments.resolve: f5, corrections.back: f6, appeals.undo: z}"
    (home / "config.yaml").write_text(f"keys: {keys}\n")
    async with at_desk(talk(LINES)) as person:
        fill(person.job)
        await person.press("I")
        assert "f6 close" in person.lines[-1]
        await person.press("a", "f6", "Q", "a", *"Nora", "enter", "f5")

        (comment,) = person.job.state(5).comments
        assert person.text(2) == "我们丢了船"
        assert (comment.answers[0].text, comment.resolved) == ("Nora", True)
        await person.press("y")
        assert person.job.state(5).open_comments


async def test_all_of_a_long_correction_can_be_read(tmp_path):
    (path := tmp_path / "tale.txt").write_text("The tide came in.\n")
    async with at_desk(path, to="de") as person:
        sent = Translation(f"Anfang {'die Flut kam wieder und ' * 40}Ende")
        editing.edit(person.job, {1: sent.text})
        wanted = Translation(sent.text.replace("Anfang", "Beginn").replace("Ende", "Schluss"))
        with person.job.work.transaction():
            person.job.change(1).receive(Correction("The tide came in.", sent, wanted, "Ann"))
        await person.sees("[-Anfang-]{+Beginn+}")
        await person.sees("h read all")

        await person.press("h")
        await person.sees("[-Ende-]{+Schluss+}")


async def test_the_menu_passes_an_instruction_with_the_chosen_request(talk, server):
    async with at_desk(talk(sentences(3)), server) as person:
        await person.waits()
        await person.press("r")
        await person.sees("Proofread the whole file")
        await person.press(*"keep the verb", "down")
        assert "Proofread" not in person.screen
        await person.press("enter")
        await person.waits()

        assert all(words in server.requests[-1].user for words in ("briefly", "keep the verb"))


async def test_a_book_s_help_has_no_subtitle_keys_and_a_cue_shows_its_time_and_speed(
    talk, tmp_path
):
    (path := tmp_path / "tale.md").write_text("The tide came in.\n")
    async with at_desk(path, size=(80, 120)) as person:
        await person.press("?")
        await person.sees("Edit the segment")
        assert not [word for word in ("tenth", "track", "subtitles") if word in person.screen]

    async with at_desk(talk(LINES)) as person:
        editing.edit(person.job, {2: "我们丢了所有的网"})
        await person.sees("2 00:05  4.0  2 We lost the nets.")


async def test_the_glossary_s_filter_selects_the_exact_match_first(talk):
    async with at_desk(talk(LINES)) as person:
        for source, target in (("Anna Bell", "安娜贝尔"), ("Bell", "贝尔"), ("Bellamy", "贝拉米")):
            set_term(person.job.glossary, Term(source, target), TermChangePolicy.FLAG)
        await person.press("g", "slash", *"bell", "enter", "d")

        assert sorted(person.job.glossary.terms) == ["anna bell", "bellamy"]


async def test_the_open_inbox_offers_the_keys_that_rule_outside_it(talk):
    async with at_desk(talk(LINES)) as person:
        fill(person.job)
        await person.press("n", "n")
        assert person.lines[-1].startswith(" f accept  d reject ")
        await person.press("!")
        assert person.lines[-1].startswith(" f accept  d reject ")
        await person.press("f")
        assert person.text(2) == "我们丢了船"


async def test_one_kind_of_item_can_have_its_own_key_for_undo(talk, home):
    home.mkdir()
    (home / "config.yaml").write_text("keys: {corrections.undo: f7}\n")
    async with at_desk(talk(LINES)) as person:
        fill(person.job)
        await person.press("I", "y")
        assert person.text(2) == "我们丢了船"
        await person.press("f7")
        assert person.text(2) == TEXTS[2]


async def test_a_note_on_the_source_s_timing_comes_last_and_hides_no_everyday_key(tmp_path):
    cue = "{0}\n00:00:0{1},000 --> 00:00:0{2},000\n{3}\n\n"
    (path := tmp_path / "a.srt").write_text(
        "".join(cue.format(n + 1, 2 * n, 2 * n + 2, line) for n, line in enumerate(LINES[:3]))
    )
    async with at_desk(path) as person:
        editing.edit(person.job, {1: "天亮出发", 2: "丢了网", 3: TEXTS[1]})
        await person.press("n")
        assert person.desk.at == 3

        await person.press("home")
        await person.sees("timing in the source")
        for hint in ("f fix all 2", "y confirm", "e edit", "n next in inbox", "w write"):
            assert hint in person.lines[-1]
