"""Revising line by line: confirming, commenting, repeats, and what the editor shows meanwhile."""

import threading

from diglot.core.commands import editing
from diglot.core.commands.terms import TermChangePolicy, set_term
from diglot.core.domain.document import Translation
from diglot.core.domain.terms import Term
from diglot.tui.widgets.wrapping import break_points
from support.desk import at_desk
from support.jobs import answer, asked, chinese, in_turn, sentences, until
from support.server import Reply

LINES = sentences(6)
RIGHT = [chinese(line) for line in LINES]
MINE = "这一句我自己来"


def confirmed(job):
    return [id for id in job.ids if job.state(id).approved]


def styled(person, test):
    """The characters on the screen whose style passes the test."""
    strips = person.app.screen._compositor.render_strips()
    return "".join(s.text for strip in strips for s in strip if s.style and test(s.style))


async def test_y_passes_over_what_is_confirmed_and_a_full_chunk_is_approved(talk, server, status):
    async with at_desk(path := talk(LINES), server, chunk_size=3) as person:
        await person.waits()
        await person.press("j", "y", "home", "y")
        assert (confirmed(person.job), person.desk.at) == ([1, 2], 3)

        await person.press("y")
        await person.sees("✓ approved")
        await person.press("u")
        assert (confirmed(person.job), person.desk.at) == ([1, 2], 3)
        await person.press("home", "Y")

    assert status(path)["approved"] == 1
    async with at_desk(path, server) as person:
        await person.press(*"yyyyy")
        await person.sees("Everything is approved")


async def test_y_stays_on_a_line_that_is_blocked_or_blank(talk, server):
    server.script = lambda request: answer(request, {1: f"1|{LINES[0]}"})
    async with at_desk(talk(LINES), server) as person:
        await person.waits()
        await person.press("y")
        await person.sees("A finding blocks this segment")
        assert (confirmed(person.job), person.desk.at) == ([], 1)

    async with at_desk(talk(2, "other.srt")) as person:
        await person.press("y")
        await person.sees("not translated yet")


async def test_the_editor_saves_confirms_and_goes_on_in_one_step_of_undo(talk, server):
    async with at_desk(talk(LINES), server) as person:
        await person.waits()
        await person.press("e", "ctrl+j", "ctrl+u", *MINE, "ctrl+j")
        assert person.app.screen.query_one("Area").text == RIGHT[2]
        assert (confirmed(person.job), person.text(2)) == ([1, 2], MINE)
        assert not person.job.state(1).by_person

        await person.press("escape", "u")
        assert (confirmed(person.job), person.text(2)) == ([1], RIGHT[1])


async def test_the_editor_does_not_confirm_an_answer_that_came_unseen(talk, server):
    gate = threading.Event()
    server.script = in_turn(lambda request: Reply([gate, answer(request)]))
    async with at_desk(talk(LINES), server) as person:
        await until(lambda: asked(server))
        await person.press("e")
        gate.set()
        await person.waits()
        await person.press("ctrl+j")

        assert (confirmed(person.job), person.text(1)) == ([], RIGHT[0])


async def test_typing_shows_the_limits_and_the_missing_terms_which_bar_confirming(talk):
    async with at_desk(talk(["Ask Danny.", "Good night."])) as person:
        set_term(
            person.job.glossary, Term("Danny", "丹尼", confirmed=True), TermChangePolicy.FLAG, None
        )
        await person.press("e", *"去问他")
        await person.sees("3 characters · length 3/16 · speed 0.8/9 · missing: Danny 丹尼")
        await person.press("ctrl+j")
        assert (confirmed(person.job), person.text(1), person.desk.at) == ([], "去问他", 1)

        await person.press("ctrl+t", "enter", *"好" * 17)
        await person.sees("length 5+17/16 !")
        assert "missing" not in person.screen


async def test_the_editor_breaks_chinese_as_the_table_does(talk):
    text = "A " + "一二三四五，" * 20
    async with at_desk(talk(1)) as person:
        await person.press("e")
        area = person.app.screen.query_one("Area")
        area.insert(text)

        assert area.wrapped_document.get_offsets(0) == break_points(text, area.wrap_width)
        assert area.wrapped_document.get_offsets(0)[0] > 30


async def test_a_comment_is_left_answered_and_resolved(talk, status):
    async with at_desk(path := talk(LINES), author="Mei") as person:
        await person.press("C", *"slip", "escape", "C", "enter")
        await person.press("j", "C", *"Who? [/b]", "enter", "j", "C", *"Pun", "enter", "k")
        await person.sees("inbox 2")
        await person.sees("Mei  Who? [/b]")

        await person.press("home", "Q", "a", *"Nora", "enter")
        await person.sees("↳ Mei  Nora")
        await person.press("r", "enter")
        assert person.desk.at == 3

    assert status(path)["comments"] == [{"segment": 3, "author": "Mei", "text": "Pun"}]


async def test_an_edit_is_offered_for_the_unconfirmed_repeats(talk, server):
    same = LINES[0]
    async with at_desk(talk([same, LINES[1], same, same, same]), server) as person:
        await person.waits()
        await person.press("end", "y", "e", "ctrl+u", *MINE, "ctrl+s")
        await person.sees("2 unconfirmed repetitions")
        await person.press("escape")
        assert [person.text(id) for id in (1, 3)] == [MINE, RIGHT[0]]

        await person.press("equals_sign", "space", "enter")
        assert [person.text(id) for id in (3, 4, 5)] == [RIGHT[0], MINE, RIGHT[0]]
        assert confirmed(person.job) == [5]
        await person.press("u")
        assert [person.text(id) for id in (1, 4)] == [MINE, RIGHT[0]]


async def test_a_retry_and_a_suggestion_are_shown_by_what_they_change(talk, server):
    server.script = in_turn("1|我们天亮之前出发\n", "1|我们黎明之前出发\n", "1|我们黎明之前启航\n")
    async with at_desk(talk(["We sail before dawn."]), server) as person:
        await person.waits()
        await person.press("r", "enter")
        await person.sees("我们[-天亮-]{+黎明+}之前出发")
        assert styled(person, lambda style: style.strike) == "[-天亮-]"

        await person.press("y", "r", "enter")
        await person.sees("我们黎明之前[-出发-]{+启航+}")
        assert styled(person, lambda style: style.strike) == "[-出发-]"


async def test_a_list_longer_than_the_screen_fills_its_dialog(tmp_path):
    parts = (f"## Part {number}\n\n{line}\n\n" for number, line in enumerate(sentences(40), 1))
    (path := tmp_path / "long.md").write_text("".join(parts))
    async with at_desk(path, size=(80, 24)) as person:
        await person.press("l")
        await person.sees("choose")
        footer = next(row for row, line in enumerate(person.lines) if "choose" in line)
        assert "Part" in person.lines[footer - 1]


async def test_a_new_term_says_how_to_have_the_model_s_rendering_replaced(talk):
    async with at_desk(talk(["Ask Danny first."])) as person:
        editing.edit(person.job, {1: "先去问丹妮"})
        await person.press("t", "ctrl+u", *"Danny", "tab", *"丹尼", "enter")
        await person.sees("list that under Forbidden")
        await person.press("escape", "t", "ctrl+u", *"Danny", "tab", *"丹尼", *["tab"] * 4)
        await person.press(*"丹妮", "enter", "enter")

        assert person.text(1) == "先去问丹尼"


async def test_a_suggestion_that_changes_no_word_says_so(talk):
    async with at_desk(talk(["We sail at dawn."])) as person:
        editing.edit(person.job, {1: "黎明启航"})
        with person.job.work.transaction():
            person.job.change(1).suggest([Translation("黎明启航", top=True)])

        await person.sees("The same words as now.")


async def test_a_suggestion_shows_that_it_would_undo_a_split(talk, server):
    async with at_desk(talk(["We sail at dawn."]), server) as person:
        await person.waits()
        await person.press("e", "left", "left", "ctrl+r", "escape", "r", "enter")

        await person.sees("↵↵")
