"""The desk, driven by keys and mouse against the scripted server."""

import sys
import threading

import pytest

from diglot.core.commands.chunk_edit import ChunkEdit
from support.desk import at_desk
from support.jobs import answer, asked, chinese, cues, in_turn, sentences, until
from support.server import Reply

LINES = sentences(6)
RIGHT = [chinese(line) for line in LINES]
MINE = "这一句我自己来"


async def test_stream_edit_retry_approve_and_write(talk, server, output):
    gate = threading.Event()
    server.script = in_turn(
        lambda request: Reply([answer(request)[:5], gate, answer(request)[5:]]),
        "3|重试之后的说法\n",
    )
    async with at_desk(talk(LINES), server) as person:
        await person.sees(f"{RIGHT[0][:3]}▌")
        gate.set()
        await person.waits()
        assert any(LINES[1][:20] in line and RIGHT[1] in line for line in person.lines)

        await person.press("j", "e", "ctrl+u")
        await person.type(MINE)
        await person.press("ctrl+s", "j", "r")
        await person.type("shorter")
        await person.press("enter")
        await person.sees("重试之后的说法")
        await person.press("a")
        assert not output.exists()
        await person.press("w")
        await person.sees("Written")

    assert cues(output) == [RIGHT[0], MINE, "重试之后的说法", *RIGHT[3:]]
    assert "shorter" in server.requests[-1].user


async def test_the_view_holds_still_while_rows_above_the_cursor_grow_and_shrink(talk, server):
    draft, repair = threading.Event(), threading.Event()
    tall = "很长的一行字<br>" * 3
    server.script = in_turn(
        Reply([draft, "".join(f"{id}|{tall}\n" for id in range(1, 41)), repair])
    )
    async with at_desk(talk(40), server, size=(140, 30)) as person:
        await person.press(*"j" * 12)

        def cursor_line():
            return next(y for y, line in enumerate(person.lines) if "▎13" in line)

        before = cursor_line()
        draft.set()
        await until(lambda: "很长的一行字" in person.lines[before - 2])
        assert cursor_line() == before

        repair.set()
        await person.waits()
        assert "很长的一行字" not in person.screen
        assert cursor_line() == before


async def test_a_late_answer_leaves_the_open_editor_alone(talk, server):
    gate = threading.Event()
    server.script = in_turn(lambda request: Reply([gate, answer(request)]))
    async with at_desk(talk(LINES), server) as person:
        await until(lambda: asked(server))
        await person.press("e")
        await person.type(MINE)
        gate.set()
        await person.waits()
        assert person.app.screen.query_one("Area").text == MINE

        await person.press("ctrl+s")
        assert [person.text(1), person.text(2)] == [MINE, RIGHT[1]]


async def test_by_hand_with_a_quit_in_mid_edit(talk, diglot, output):
    path = talk(["Where is <i>Teodor</i>?", "Good night.", "OK."])
    async with at_desk(path) as person:
        await person.press("t")
        await person.type("Teodor")
        await person.press("tab")
        await person.type("泰奥多")
        await person.press("enter", "e", "ctrl+g", "ctrl+t", "ctrl+g")
        await person.type("在哪")
        await person.press("ctrl+n")
        await person.type("晚")

    async with at_desk(path) as person:
        await person.sees("ctrl+s save")
        await person.type("安")
        await person.press("ctrl+n", "ctrl+o", "ctrl+n", "A", "w")
        await person.sees("Written")

    assert cues(output) == ["<i>泰奥多</i>在哪", "晚安", "OK."]


async def test_history_leads_back_to_any_text_even_a_cancelled_one(talk, server):
    async with at_desk(talk(LINES), server) as person:
        await person.waits()
        await person.press("e", "ctrl+u")
        await person.type(MINE)
        await person.press("escape")
        assert person.text(1) == RIGHT[0]

        await person.press("h", "enter")
        assert person.text(1) == MINE
        await person.press("u")
        assert person.text(1) == RIGHT[0]
        await person.press("ctrl+r")
        assert person.text(1) == MINE


async def test_write_shows_what_is_open_and_offers_both_ways(talk, server, output):
    server.script = lambda request: answer(request, {5: f"5|{LINES[4]}"})
    async with at_desk(talk(LINES), server) as person:
        await person.waits()
        await person.press("w")
        await person.sees("Blocking     untranslated 1")
        await person.press("enter")
        assert (person.desk.at, output.exists()) == (5, False)

        await person.press("w", "w")
        await person.sees("Written")
        await person.press("home", "n", "d", "a")
        assert person.job.progress.tally().settled
        await person.press("U")
        assert person.job.progress.tally().approved == 0


async def test_write_asks_before_it_replaces_a_file_and_offers_outside_edits(talk, server, output):
    output.write_text("Somebody's work.")
    async with at_desk(path := talk(LINES), server) as person:
        await person.waits()
        await person.press("A", "w")
        await person.sees("overwrite it")
        assert output.read_text() == "Somebody's work."
        await person.press("o")
        await person.sees("Written")

    output.write_text(output.read_text().replace(RIGHT[1], MINE))
    async with at_desk(path, server) as person:
        await person.sees("edited outside diglot")
        await person.press("y")
        assert person.text(2) == MINE


async def test_write_opens_pending_appeals_which_a_few_keys_settle(talk, server, output):
    kept = {1: "1|我们会唱那首 after the storm", 2: "2|他们会哼那首 before the rain"}

    def stubborn(request):
        pleas = {
            id: f"{id} appeal residue|A song." for id, said in request.attributes.items() if said
        }
        return answer(request, {} if "rejected" in request.user else kept | pleas)

    server.script = stubborn
    async with at_desk(
        talk(["We sing it after the storm.", "They hum it before the rain."]), server
    ) as person:
        await person.waits()
        await person.press("w")
        await person.sees("A song.")
        await person.press("y", "x", "escape")
        await person.waits()
        await person.press("a", "w")
        await person.sees("Written")

    assert [" the " in line for line in cues(output)] == [True, False]


async def test_a_term_is_renamed_with_a_preview_and_a_near_miss_has_a_fix(talk, server):
    lines = ["We asked Alice about it.", "They saw Alice at dawn."]
    drafts = "1|我们问过爱丽丝这件事\n2|他们黎明时见到了爱丽丝\n"
    server.script = in_turn(f"{drafts}term|Alice|爱丽丝|\n", then="1|爱丽丝\n")
    async with at_desk(talk(lines), server) as person:
        await person.waits()
        await person.press("g")
        await person.sees("爱丽丝 ×2")
        await person.press("e")
        await person.type("艾莉西娅")
        await person.press("enter")
        await person.sees("affects 2 lines")
        await person.press("enter", "escape")
        assert person.text(2) == "他们黎明时见到了艾莉西娅"

        await person.press("e", "ctrl+u")
        await person.type("我们问过爱莉西亚这件事")
        await person.press("ctrl+s")
        await person.sees("fix")
        await person.press("f")
        assert person.text(1) == "我们问过艾莉西娅这件事"


async def test_find_and_replace_previews_first(talk, server):
    async with at_desk(talk(LINES), server) as person:
        await person.waits()
        await person.press("slash")
        await person.type(RIGHT[3])
        await person.press("tab")
        await person.type(MINE)
        assert (MINE in person.screen, person.text(4)) == (True, RIGHT[3])

        await person.press("ctrl+s")
        assert person.text(4) == MINE
        await person.press("v", *"j" * 4, "enter")
        assert list(person.desk.table.ids) == [4]


@pytest.mark.parametrize("damaged", [False, True])
async def test_a_chunk_goes_through_the_editor_and_damage_loses_nothing(
    talk, server, tmp_path, monkeypatch, damaged
):
    changes = {RIGHT[0]: MINE, RIGHT[3]: "第四句也改了", **({"@@ 5\n": ""} if damaged else {})}
    (editor := tmp_path / "editor.py").write_text(
        "import pathlib, sys\nfile = pathlib.Path(sys.argv[1])\n"
        f"for old, new in {changes!r}.items(): file.write_text(file.read_text().replace(old, new))"
    )
    monkeypatch.delenv("VISUAL", raising=False)
    monkeypatch.setenv("EDITOR", f"{sys.executable} -X utf8 {editor}")
    async with at_desk(talk(LINES), server) as person:
        await person.waits()
        await person.press("E")
        await until(lambda: person.text(1) == MINE)

        assert [person.text(id) for id in (4, 5)] == [
            RIGHT[3] if damaged else "第四句也改了",
            RIGHT[4],
        ]
        kept = [
            "第四句也改了" in file.read_text() for file in person.job.folder.glob("editing/*.txt")
        ]
        assert kept == [True] * damaged


async def test_a_note_can_be_edited_and_a_shorter_line_asked_for(talk, server):
    async with at_desk(talk(LINES), server) as person:
        await person.waits()
        await person.press("m")
        await person.type("谐音梗")
        await person.press("enter", "j", "s")
        await person.waits()

        assert "※ 谐音梗" in person.screen
        assert "more briefly" in server.requests[-1].user


async def test_the_model_can_be_switched_mid_job(talk, server):
    async with at_desk(talk(LINES)) as person:
        await person.press("r")
        await person.sees("No model is connected")
        await person.press("M", "tab")
        await person.type("second-model")
        await person.press("tab")
        await person.type(server.url)
        await person.press("enter")
        await person.sees(RIGHT[0])

        assert server.requests[-1].model == "second-model"


async def test_a_bad_key_is_shown_and_space_goes_on(talk, server):
    server.script = lambda _: Reply(status=401, error_type="authentication_error")
    async with at_desk(talk(LINES), server) as person:
        await person.sees("stopped")
        server.script = answer
        await person.press("space")
        await person.sees(RIGHT[0])


async def test_a_season_shows_each_episode_and_moves_between_them(talk, server, tmp_path):
    for number in (1, 2):
        talk(sentences(3, number), f"show/Harbour.S01E0{number}.srt")
    async with at_desk(tmp_path / "show", server) as person:
        await person.waits()
        await person.press("A", "right_curly_bracket")

        assert person.job.path.name == "Harbour.S01E02.srt"
        assert all(entry in person.screen for entry in ("✓ S01E01", "○ S01E02"))


async def test_the_mouse_picks_rows_and_chunks(talk):
    async with at_desk(talk(120), size=(160, 30)) as person:
        await person.waits()  # The outline is filled by the first tick.
        await person.pilot.click("SegmentTable", offset=(20, 4))
        assert person.desk.at == 3
        await person.pilot.click("Outline", offset=(4, 2))
        await until(lambda: person.desk.at != 3)
        assert person.desk.at == 101


async def test_every_line_of_a_tall_paragraph_can_be_reached(tmp_path):
    (path := tmp_path / "long.txt").write_text(f"{' '.join(sentences(30))} Finis.\n\nThe next one.")
    async with at_desk(path, segments="paragraphs") as person:
        seen = person.screen
        while person.desk.at == 1:
            seen += person.screen
            await person.press("j")

        assert "Finis." in seen


async def test_hostile_text_is_shown_as_text_on_every_screen(talk, server):
    nasty = "[MUSIC] [/b] \x1b[2J\x9b31m\x1b]0;x\x07"
    server.script = lambda request: f"1|好的 {nasty}\n"
    async with at_desk(
        talk([f"We hear it {nasty}"], "[b]\x1b[2J[bold].srt"), server, size=(140, 30)
    ) as person:
        await person.waits()
        assert "We hear it [MUSIC] [/b] ␛[2J" in person.screen
        assert "好的 [MUSIC] [/b]" in person.screen

        for key in ("e", "r", "h", "t", "c", "m", "w", "C", "l", "i"):
            await person.press(key)
            assert not set(person.screen) & set("\x1b\x9b\x07")
            await person.press("escape")


async def test_keys_can_be_remapped_and_the_palette_runs_actions(talk, home):
    home.mkdir()
    (home / "config.yaml").write_text("theme: diglot-light\nkeys: {down: z, editor.save: ctrl+b}\n")
    async with at_desk(talk(LINES)) as person:
        await person.press("j", "z", "e", "x", "ctrl+b")
        assert (person.text(2), person.app.theme) == ("x", "diglot-light")

        await person.press("ctrl+p")
        await person.type("dark and the light")
        await person.sees("Key: T")
        await person.press("enter")
        await until(lambda: person.app.theme == "diglot-dark")


async def test_with_no_path_there_are_recent_jobs_and_files(talk, tmp_path, monkeypatch):
    async with at_desk(talk(LINES), to="de") as person:
        await person.press("e", "x", "ctrl+s")
    talk(2, "another.srt")
    monkeypatch.chdir(tmp_path)

    async with at_desk(None) as person:
        await person.sees("another.srt")
        await person.sees("1/6")
        await person.press("enter")
        await person.arrives()
        assert (person.job.target_language.tag, person.text(1)) == ("de", "x")


async def test_a_form_keeps_a_mistake_to_be_mended(talk):
    async with at_desk(talk(LINES)) as person:
        await person.press("t", *"rope", "enter")
        await person.sees("needs a source and a translation")
        await person.press("tab", "绳", "enter")

        assert person.job.glossary.terms["rope"].target == "绳"


async def test_the_keys_of_an_input_method_work_and_the_picker_can_be_left(talk):
    async with at_desk(talk(LINES), chunk_size=3) as person:
        await person.press("】", "O", "escape")
        await person.press("j")

        assert person.desk.at == 5


async def test_a_waiting_editor_file_does_not_replace_a_later_edit(talk):
    async with at_desk(path := talk(LINES)) as person:
        file = ChunkEdit(person.job, person.desk.chunk).begin()
        file.write_text(file.read_text().replace(f"{LINES[0]}\n", f"{LINES[0]}\n旧的"))
        await person.press("e", *MINE, "ctrl+s")

    async with at_desk(path) as person:
        await person.sees("has edits waiting")
        ChunkEdit(person.job, person.desk.chunk).finish()
        assert (person.text(1), person.job.state(1).suggestions[0].text) == (MINE, "旧的")


async def test_a_repaint_runs_no_sql_but_to_read_a_polished_line_s_old_text_once(talk, server):
    async with at_desk(talk(LINES), server, quality="refined") as person:
        await person.waits()
        statements = []
        person.job.work.store._db.set_trace_callback(statements.append)
        for id in [*person.job.ids] * 2:
            person.desk.go((person.job, id))
            person.desk.update()
            assert person.screen

        assert person.job.state(1).revision.cause == "polish"
        assert all("FROM revisions WHERE segment =" in sql for sql in statements)
        assert len(statements) == len(set(statements))
