"""Tags are labels on the screen, and each is one thing in the editor."""

from diglot.core.commands import editing
from support.desk import at_desk

LINK = '<a href="https://example.org/tides">'
PAGE = f'<p>Read {LINK}the tides</a> <span class="red">now</span>, with <code>tide()</code>.</p>'


def page(tmp_path):
    (path := tmp_path / "page.html").write_text(PAGE)
    return path


async def test_no_screen_shows_a_raw_tag(tmp_path):
    async with at_desk(page(tmp_path)) as person:
        editing.edit(person.job, {1: f"请看{LINK}潮汐</a>"})
        await person.sees("Read ‹1›the tides‹/1› ‹2›now‹/2›, with ‹3:tide()›.")
        for key in ("e", "h", "c", "C", "!"):
            await person.press(key)
            assert "‹1›" in person.screen
            assert not [raw for raw in ("href", "<span", "</", "<code") if raw in person.screen]
            await person.press("escape")


async def test_a_tag_is_inserted_stepped_over_and_deleted_whole(tmp_path):
    async with at_desk(page(tmp_path)) as person:
        await person.press("e", "看", "ctrl+g", "潮", "ctrl+g")
        await person.sees("tags to insert: ‹2› ‹/2› ‹3:tide()›")
        area = person.app.screen.query_one("Area")
        await person.press("left", "汐", "right", "！")
        assert area.text == "看‹1›潮汐‹/1›！"

        await person.press("backspace", "backspace")
        assert area.text == "看‹1›潮汐"
        await person.press("home", "right", "delete")
        assert area.text == "看潮汐"

        await person.press("shift+end", "ctrl+g", "ctrl+g", "快", "ctrl+g", "ctrl+g", "ctrl+s")
        assert person.text(1) == person.job.segment(1).text.replace("Read ", "看").replace(
            "the tides</a> ", "潮汐</a>"
        ).replace("now", "快").replace(", with ", "").removesuffix(".")


async def test_the_editor_gives_a_long_source_the_room_that_the_translation_leaves(tmp_path):
    (path := tmp_path / "tale.txt").write_text(f"First {'the tide came in again and ' * 42}last.\n")
    async with at_desk(path) as person:
        await person.press("e")
        await person.sees("│  First the tide")
        assert any("│  " in line and "last." in line for line in person.lines)
