"""A PDF at the desk: its pages, its preview, text that does not fit, and its password."""

import io

import pikepdf

from diglot.core.base.errors import PasswordError
from support.desk import at_desk
from support.jobs import in_turn
from support.pdfs import drawn, saved, typeset

BOXED_IN = "BT /F 10 Tf 30 200 Td (The ferry goes.) Tj ET 102 0 9 300 re f 0 187 300 9 re f"


async def test_a_row_shows_its_page_and_the_preview_shows_all_of_that_page(tmp_path, monkeypatch):
    monkeypatch.setattr("diglot.tui.screens.page._open_in_a_window", lambda path: False)
    (path := tmp_path / "a.pdf").write_bytes(typeset("We sail.\n#pagebreak()\nWe land."))
    async with at_desk(path) as person:
        await person.sees("2 p2")
        await person.press("j", "V")
        await person.sees("Layout of page 2")
        page = person.app.screen.query_one("Lines")
        assert len(page.items) == page.size.height


async def test_s_asks_for_a_shorter_text_where_one_does_not_fit(tmp_path, server):
    (path := tmp_path / "a.pdf").write_bytes(drawn(BOXED_IN))
    server.script = in_turn("1|Das Fährschiff legt nun vom Hafen ab.\n", "1|Die Fähre geht.\n")
    async with at_desk(path, server, to="de") as person:
        await person.waits()
        await person.press("w", "w")
        await person.sees("1 segment does not fit its space. Written:")
        assert "s shorter" in person.lines[-1]

        await person.press("s")
        await person.waits()
        assert person.text(1) == "Die Fähre geht."
        assert not person.job.findings(1)


async def test_a_locked_file_that_is_picked_asks_for_its_password(tmp_path, monkeypatch):
    monkeypatch.setenv(PasswordError.VARIABLE, "")
    (folder := tmp_path / "papers").mkdir()
    monkeypatch.chdir(folder)
    with pikepdf.open(io.BytesIO(typeset("We sail at dawn."))) as pdf:
        lock = pikepdf.Encryption(user="tide ", owner="tide ")
        (folder / "a.pdf").write_bytes(saved(pdf, encryption=lock))
    async with at_desk(None) as person:
        await person.sees("None yet")
        await person.sees("a.pdf")
        await person.press("down", "enter")
        await person.sees("a.pdf needs a password")
        await person.press(*"wind", "enter")
        await person.sees("That password is wrong.")

        await person.press(*"tide ")
        assert "tide" not in person.screen
        await person.press("enter")
        await person.sees("Nothing will be sent")
        await person.press("enter")
        await person.sees("We sail at dawn.")
