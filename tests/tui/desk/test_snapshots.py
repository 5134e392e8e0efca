"""After a change, run pytest with --snapshot-update, and look at the pictures."""

import asyncio

import pytest
from textual.widgets import Input

from diglot.tui.desk.context import ContextPane
from support.desk import Person, desk_app
from support.jobs import is_translation, until
from support.server import Reply

SOURCE = [
    "Nora, where is the key?",
    "<i>The wind is getting stronger.</i>",
    "[door slams]",
    "Ask Elias.\nHe knows these waters.",
    "We sing it after the storm.",
    "Elias has not spoken to me for 3 years.",
]
DRAFT = """\
1|诺拉，钥匙在哪儿？
2|<g1>风越来越大了</g1>
3 drop|sound
4|去问伊莱亚斯<br>他熟悉这片水域
5|我们会唱那首 after the storm
6|伊莱雅斯三年没跟我说过话了
"""
REPAIR = "5 appeal residue|It is the title of a song.\n6|伊莱雅斯三年没跟我说过话了\n"


def model(request):
    text = REPAIR if "failed=" in request.user else DRAFT
    usage = {"input_tokens": 500, "output_tokens": 100}
    return Reply(text if is_translation(request) else "", usage=usage)


async def settle(person):
    pane = person.desk.query_one(ContextPane)
    await until(lambda: not pane.display or pane._found is not None)
    before = None
    async with asyncio.timeout(60):
        while person.screen != before:
            before = person.screen
            person.desk.tick()
            await person.pilot.pause()


@pytest.mark.parametrize(
    ("keys", "size"),
    [
        pytest.param("end", (80, 24), id="narrow"),
        pytest.param("end C W h o ? enter i", (140, 40), id="context"),
        pytest.param("n", (140, 40), id="wide"),
        pytest.param("T end", (80, 24), id="light"),
        pytest.param("end e", (80, 24), id="editor"),
        pytest.param("g", (80, 24), id="glossary"),
        pytest.param("p", (80, 24), id="appeals"),
        pytest.param("r", (80, 24), id="menu"),
    ],
)
def test_the_desk_looks_as_it_did(snap_compare, talk, server, diglot, monkeypatch, keys, size):
    monkeypatch.delenv("NO_COLOR", raising=False)
    server.script = model
    path = talk(SOURCE)
    diglot("glossary", "set", path, "Elias", "伊莱亚斯", "--note", "male, the old keeper")

    async def prepare(pilot):
        person = Person(pilot)
        await person.arrives()
        await person.waits()
        await person.press(*keys.split())
        person.desk.say("", seconds=0)
        person.desk.tick()
        for field in person.app.screen.query(Input):
            field.cursor_blink = False
        await settle(person)

    assert snap_compare(
        desk_app(path, server, author="Mei"), terminal_size=size, run_before=prepare
    )


def test_a_document_is_stacked_on_a_small_screen(snap_compare, tmp_path, monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    (path := tmp_path / "guide.md").write_text(
        "# Mooring\n\nRun this before you leave the harbour, and wait until every line has "
        "answered:\n\n```sh\nmoor --check\n```\n\n- Mind the reef\n"
    )

    async def prepare(pilot):
        person = Person(pilot)
        await person.arrives()
        await person.press(
            "e", *"系泊", "ctrl+j", *"离港之前先运行这个，等每条缆绳都有回应：", "ctrl+s"
        )
        person.desk.tick()
        await settle(person)

    assert snap_compare(desk_app(path, profile="document"), run_before=prepare)
