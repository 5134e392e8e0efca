"""What stands around the line: the context pane, the outline, and a document's other parts."""

import pytest

from diglot.core.commands import editing
from diglot.core.commands.terms import TermChangePolicy, set_term
from diglot.core.domain.terms import Term
from support.desk import at_desk
from support.jobs import sentences, until

GUIDE = """\
# Mooring

Run this before you leave the harbour, and wait until every line has answered:

```sh
moor --check
```

![](knots.png)

## Depths

- Mind the reef

| Berth | Metres |
|---|---|
| North quay | 4.5 |
"""


@pytest.mark.parametrize("size", [(80, 24), (140, 40)])
async def test_the_pane_has_the_speaker_terms_comments_and_a_line_from_a_closed_episode(
    talk, tmp_path, size
):
    async with at_desk(talk(["Ask Danny first."], "show/Harbour.S01E01.srt")) as person:
        term = Term("Danny", "丹尼", note="a brother", confirmed=True)
        set_term(person.job.glossary, term, TermChangePolicy.FLAG, None)
        await person.press("e", *"先去问丹尼", "ctrl+j")
    path = tmp_path / "show" / "Harbour.S01E02.vtt"
    path.write_text("WEBVTT\n\n00:01.000 --> 00:04.000\n<v Robin>Ask Danny now.\n")

    async with at_desk(path, size=size) as person:
        await person.press("C", *"Who?", "enter", "i")
        for words in ("Robin speaks", "丹尼  a brother", "Who?", "[-first-]{+now+}", "先去问丹尼"):
            await person.sees(words)
        assert "S01E01" in person.screen
        assert person.screen.count("Who?") == 1

        await person.press("i")
        assert "a brother" not in person.screen
        await person.press("e", "ctrl+l")
        assert person.app.screen.query_one("Area").text == "先去问丹尼"


async def test_the_pane_runs_no_sql_on_the_screen_s_connection(talk, server):
    lines = ["We mended the nets today.", "We mended the nets again."]
    async with at_desk(talk(lines), server, context_pane=True) as person:
        await person.waits()
        statements = []
        person.job.work.store._db.set_trace_callback(statements.append)
        await person.press("j")
        await until(lambda: "[-today-]{+again+}" in person.screen)

        assert [sql for sql in statements if "segments" in sql] == []


async def test_a_document_shows_its_kinds_and_what_is_not_translated(tmp_path):
    (path := tmp_path / "guide.md").write_text(GUIDE)
    async with at_desk(path, size=(140, 40), profile="document", chunk_size=24) as person:
        text = person.screen
        order = ["H1 Mooring", "Run this", "┆ moor --check", "┆ ![](knots.png)", "H2 Depths"]
        order += ["–  Mind the reef", "▦  North quay", "▦  4.5"]
        assert sorted(order, key=text.index) == order
        assert [line[-32:].strip() for line in person.lines[1:3]] == ["· Mooring", "· Depths"]

        await person.press("l", "j", "enter", "j")
        await person.sees("list item 4")


async def test_a_small_screen_gives_its_room_to_the_text(tmp_path):
    (path := tmp_path / "guide.md").write_text(GUIDE)
    async with at_desk(path, profile="document") as person:
        await person.press("l", "j", "enter")
        await person.sees("heading 3")
        await person.press(
            "home", "j", "e", *"离港之前先运行这个，等每一条缆绳都有回应：", "ctrl+s"
        )
        y = next(y for y, line in enumerate(person.lines) if "离港之前" in line)

        assert "Run this before you leave the harbour, and wait until" in person.lines[y - 2]
        assert person.desk.table.size == (80, 21)


async def test_a_chunk_of_cues_is_named_by_its_time_and_its_first_words(talk):
    lines = sentences(4)
    async with at_desk(talk(lines), size=(140, 30), chunk_size=2) as person:
        assert f"00:10 {lines[2][:12]}" in person.lines[2][-32:]


async def test_a_long_paragraph_has_its_translation_in_sight_on_a_small_screen(tmp_path):
    (path := tmp_path / "tale.md").write_text(f"Short.\n\n{'The tide came in again. ' * 60}\n")
    async with at_desk(path, profile="document", segments="paragraphs") as person:
        editing.edit(person.job, {1: "很短。", 2: "潮水又涨了。" * 60})
        await person.press("j")

        assert any("The tide" in line and "潮水又涨了" in line for line in person.lines)


async def test_a_web_page_says_what_a_picture_s_words_are_and_names_no_line(tmp_path):
    page = '<p>Look.</p><img src="door.png" alt="The closed door"><pre><code>shut()</code></pre>'
    (path := tmp_path / "guide.html").write_text(page)
    async with at_desk(path) as person:
        await person.press("j")
        for words in ("─ paragraph 2 ─", "`alt`", "┆ shut()"):
            await person.sees(words)
        await person.press("e")
        await person.sees("`alt`")


async def test_the_rule_leaves_out_whole_facts_that_it_has_no_room_for(talk):
    async with at_desk(talk(["We sail at dawn."]), size=(64, 24)) as person:
        await person.press("e", *"天亮出发", "ctrl+j")
        await person.sees("speed 1.0/9 ─")
