"""The first run: the picker, the form, the key and the settings. Every address is the loopback."""

import threading
from contextlib import asynccontextmanager

import pytest
from textual.events import Key
from textual.worker import WorkerFailed

from diglot.core.config.choices import Choices
from diglot.core.config.settings import SETTINGS
from diglot.core.pipeline.scheduling.trial import try_connection
from diglot.core.session.opening import Options
from diglot.core.session.session import Session
from diglot.tui.app import DiglotApp
from support.desk import Person, at_desk
from support.jobs import flags, sentences, until
from support.server import Reply, translate_all
from support.videos import mux, saying

KEY, MODEL = "sk-right", "claude-sonnet-5-6"


@pytest.fixture(autouse=True)
def vendors(home, server, tmp_path, monkeypatch):
    home.mkdir()
    (home / "providers.yaml").write_text(
        f"anthropic: {{base_url: '{server.url}', key_variables: [A_KEY], model: {MODEL}}}\n"
        f"other: {{base_url: '{server.url}', key_variables: [B_KEY], model: unpriced}}\n"
    )
    refusal = Reply(status=401, error_type="authentication_error", message="invalid x-api-key")
    server.script = lambda r: translate_all(r) if r.headers["x-api-key"] == KEY else refusal
    (tmp_path / "films").mkdir()
    monkeypatch.chdir(tmp_path / "films")


@pytest.fixture
def film(talk):
    return talk(6, "films/talk.srt")


@asynccontextmanager
async def started(*paths, **named):
    async with DiglotApp(paths, Options(Choices(named))).run_test(notifications=True) as pilot:
        yield Person(pilot)


async def pick_the_film(person):
    await person.sees("None yet")
    await person.sees("talk.srt")
    await person.press("down", "enter")
    await person.sees("6 segments to translate")


async def test_a_first_run_goes_from_no_key_to_a_translation(film, server, home):
    async with started() as person:
        await pick_the_film(person)
        assert all(word in person.screen for word in ("zh-CN", "subtitles", "sonnet", "$0.0"))
        assert (server.requests, list(home.glob("works/*"))) == ([], [])

        await person.press("enter")
        await person.sees("Enter a key")
        await person.press(*"sk-wrong", "enter")
        await person.sees("refused the key")
        assert "sk-" not in person.screen
        assert not (home / "keys").exists()

        await person.press(*KEY, "enter")
        await person.arrives()
        await person.waits()
        assert person.job.progress.tally().translated == 6


async def test_the_form_holds_a_mistake_and_saves_only_what_was_typed(film, home):
    (home / "config.yaml").write_text("# mine\nbudget: 3\n")
    async with started() as person:
        await pick_the_film(person)
        await person.press(*"Elvish!", "enter")
        await person.sees("is not a language")
        await person.press("ctrl+u", *"ja", "tab", "tab", "tab", "ctrl+p", "tab", "tab", "space")
        await person.press("enter")
        await person.arrives()
        assert person.job.target_language.tag == "ja"
    assert (home / "config.yaml").read_text() == "# mine\nbudget: 3\nto: ja\nprovider: none\n"


async def test_a_path_opens_at_once_and_the_desk_offers_to_take_a_key(film):
    async with started(film) as person:
        await person.sees("No key is set.")
        await person.press("ctrl+k", *KEY, "enter")
        await person.sees("6/6")


async def test_a_named_provider_asks_for_its_key_and_becomes_the_default(film, server):
    async with started(film, provider="other") as person:
        await person.sees("Enter a key")
        await person.press(*KEY, "enter")
        await person.sees("6/6")
    assert Choices().settings.provider == "other"
    assert server.requests[0].body["max_tokens"] <= 800


async def test_a_server_of_ones_own_that_wants_a_key_can_be_given_one(film, server):
    async with at_desk(film, server) as person:
        await person.sees("wants a key")
        await person.sees("ctrl+k")
        await person.press("ctrl+k", *KEY, "enter")
        await person.sees("6/6")
    assert (await try_connection(Choices(flags(server)).settings)).answered


async def test_a_crash_in_the_key_dialog_does_not_print_the_key(film, monkeypatch, capsys):
    async def crash(settings, access):
        raise RuntimeError(f"illegal header {access.key}")

    async def enter_the_key():
        async with started(film, provider="other") as person:
            await person.sees("Enter a key")
            for key in (*KEY, "enter"):
                person.app.post_message(Key(key, key if len(key) == 1 else None))
            await until(lambda: person.app.return_code)

    monkeypatch.setattr("diglot.tui.screens.key_entry.try_connection", crash)
    with pytest.raises(WorkerFailed):
        await enter_the_key()
    report = capsys.readouterr().err
    assert "RuntimeError: illegal header [key]" in report
    assert KEY not in report


async def test_declining_to_give_the_key_ends_with_what_to_set(film):
    async with started(film, provider="other") as person:
        await person.sees("Enter a key")
        person.app.screen.action_back()
        await until(lambda: person.app.return_value)
    assert "Set B_KEY" in str(person.app.return_value)


async def test_work_by_hand_is_offered_no_key(film):
    async with at_desk(film) as person:
        await person.waits()
        assert "ctrl+k" not in person.screen


async def test_a_season_is_one_recent_work_with_what_waits(talk, tmp_path):
    paths = [talk(sentences(6)[n::2], f"Harbour/Harbour.S01E0{n + 1}.srt") for n in (0, 1)]
    async with at_desk(paths[0].parent) as person:
        await person.press("e", *"港口", "ctrl+s", "C", *"why", "enter")
    async with at_desk(None) as person:
        await person.sees("2 files")
        for words in ("1/6", "1 comment", "5 to translate"):
            assert words in person.screen
        await person.press("space")
        await person.sees("S01E02")
        await person.press("enter")
        await person.arrives()
        assert [job.path for job in person.app.session.jobs] == paths


async def test_a_season_is_reopened_with_the_outputs_that_it_had(talk, tmp_path):
    for n in (1, 2):
        talk(n, f"Harbour/Harbour.S01E0{n}.srt")
    options = Options(Choices({"provider": "none"}), output=str(tmp_path / "out"))
    await Session([tmp_path / "Harbour"], options).close()
    async with started() as person:
        await person.sees("2 files")
        await person.press("enter")
        await person.arrives()
        places = [each.path for each in person.app.session.destinations.values()]
    assert places == [tmp_path / "out" / f"Harbour.S01E0{n}.zh-CN.srt" for n in (1, 2)]


async def test_the_form_asks_for_the_track_of_a_video_with_no_obvious_one(tmp_path):
    tracks = saying("Guten Morgen.", language="ger"), saying("Bonjour.", language="fre")
    mux(tmp_path / "films" / "talk.mkv", *tracks)
    async with started(provider="none") as person:
        await person.sees("None yet")
        await person.sees("talk.mkv")
        await person.press("down", "enter")
        await person.sees("Which track")
        await person.press("down", "enter", "enter")
        await person.arrives()
        assert person.job.segment(1).text == "Bonjour."


async def test_the_files_can_be_used_while_the_recent_works_load(film, monkeypatch):
    disk = threading.Event()
    monkeypatch.setattr("diglot.core.store.catalog.recent", lambda: disk.wait() and [])
    async with started() as person:
        await person.sees("talk.srt")
        await person.press("tab", "down", "enter")
        await person.sees("Translate talk.srt")
        disk.set()


async def change(person, name, *keys):
    await person.press("home", *["down"] * list(SETTINGS).index(name), "enter", *keys)


async def test_settings_are_checked_saved_and_applied(film, home):
    (home / "config.yaml").write_text("brief: true  # worth it\n")
    async with at_desk(film) as person:
        await person.press("comma")
        await change(person, "brief")
        await change(person, "theme", *"pink", "enter")
        await person.sees("Choose from")
        await person.press("ctrl+u", *"diglot-light", "enter")
        await change(person, "keys", *"aprove: z", "enter")
        await person.sees("Did you mean approve?")
        await person.press("ctrl+u", *"edit: z", "enter", "escape", "z", *"灯", "ctrl+s")
        assert (person.app.theme, person.text(1)) == ("diglot-light", "灯")
    saved = "brief: false # worth it\ntheme: diglot-light\nkeys:\n  edit: z\n"
    assert (home / "config.yaml").read_text() == saved
