from collections import Counter
from pathlib import Path

import pytest
import yaml

from diglot.tui.actions import BY_ID, IN_ONE_VIEW
from diglot.tui.desk.flows.table import FLOWS
from diglot.tui.keymap import check_keys, keys_of
from support.desk import at_desk


def test_each_of_the_desk_s_actions_has_a_flow():
    assert set(FLOWS) == {id for id, action in BY_ID.items() if action.screen in ("desk", "inbox")}


def test_every_id_and_key_that_0_2_0_documented_still_holds():
    documented = yaml.safe_load(Path(__file__).with_name("keys_0_2_0.yaml").read_text())
    check_keys(dict.fromkeys(documented, "f2"))
    for id, keys in documented.items():
        now = keys_of(IN_ONE_VIEW.get(id, id), {})
        if id in IN_ONE_VIEW and id.endswith(".back"):  # The key that opens a view closes it too.
            now += keys_of(id.removesuffix(".back"), {})
        assert now == keys.split(), id


def test_no_default_key_has_two_meanings_on_one_screen():
    uses = Counter((action.screen, key) for id, action in BY_ID.items() for key in keys_of(id, {}))
    assert [use for use, count in uses.items() if count > 1] == []


@pytest.mark.parametrize(
    ("remapped", "id", "keys"),
    [
        ({"approve": "y"}, "confirm", []),
        ({"approve": "y"}, "inbox.accept", ["y"]),
        ({"approve": "y", "confirm": "a"}, "confirm", ["a"]),
        ({"write": "enter"}, "edit", ["e"]),
        ({"write": "f2, equals_sign"}, "repeats", []),
        ({"write": "slash"}, "search", []),
        ({"editor.save": "ctrl+j"}, "editor.confirm", ["ctrl+enter"]),
    ],
)
def test_a_user_s_key_is_taken_from_the_default_that_had_it(remapped, id, keys):
    assert keys_of(id, remapped) == keys


async def test_approve_on_y_goes_on_approving_the_chunk(talk, server, home):
    home.mkdir()
    (home / "config.yaml").write_text("keys: {approve: y, write: C}\n")
    async with at_desk(talk(4), server) as person:
        await person.waits()
        assert "confirm" not in person.lines[-1]
        await person.press("y", "C")
        await person.sees("Written")
        assert person.job.progress.tally().approved == 4

        await person.press("U", "home", "ctrl+p")
        await person.type("Confirm the segment, and go")
        await person.sees("unconfirmed one")
        await person.press("enter")
        await person.sees("✓ 1 ")
