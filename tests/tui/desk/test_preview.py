"""`V`, with the real mpv and no display."""

import json
import os
import shutil
from unittest.mock import Mock

import av
import pytest

from diglot.core.commands import editing, retiming
from support.desk import at_desk
from support.jobs import srt, until
from support.recordings import mux_sound
from support.videos import black_frame

LINES = ["We sail at dawn.", "Bring the nets.", "Good night."]
# It notes each subtitle that mpv puts on the screen, and the end.
WITNESS = """
local function note(fact)
    local file = io.open(os.getenv("MPV_HOME") .. "/seen", "a")
    file:write(require("mp.utils").format_json(fact), "\\n")
    file:close()
end
mp.observe_property("sub-text", "string", function(_, text)
    if text and text ~= "" then
        local path, pid = mp.get_property("path"), mp.get_property_number("pid")
        local audio = mp.get_property("current-tracks/audio/lang")
        note({text = text, path = path, pid = pid, audio = audio})
    end
end)
mp.register_event("shutdown", function() note({text = "the end"}) end)
"""


class Mpv:
    def __init__(self, folder):
        self.folder = folder
        (folder / "scripts").mkdir(parents=True)
        (folder / "scripts/witness.lua").write_text(WITNESS)
        (folder / "seen").touch()
        self.configure()

    def configure(self, *lines):
        (self.folder / "mpv.conf").write_text("\n".join(["vo=null", "ao=null", *lines]))

    @property
    def seen(self):
        return [json.loads(line) for line in (self.folder / "seen").read_text().split("\n")[:-1]]

    async def shows(self):
        await until(lambda: {"text": "the end"} in self.seen)
        return [each["text"] for each in self.seen[:-1]]


@pytest.fixture
def mpv(tmp_path, monkeypatch):
    if not shutil.which("mpv"):
        pytest.skip("mpv is not installed")
    monkeypatch.setenv("MPV_HOME", str(tmp_path / "mpv"))
    return Mpv(tmp_path / "mpv")


def film(path, seconds=15):
    with path.open("wb") as file, av.open(file, "w", "matroska") as container:
        video = container.add_stream("mpeg4", rate=10, width=32, height=32)
        for _ in range(10 * seconds):
            container.mux(video.encode(black_frame()))
        container.mux(video.encode(None))
    return path


def is_running(pid):
    try:
        os.kill(int(pid), 0)
    except ProcessLookupError:
        return False
    return True


async def test_the_cue_plays_in_its_video_as_it_stands(mpv, tmp_path, monkeypatch):
    monkeypatch.setenv("DIGLOT_HOME", str(tmp_path / "my: home, too"))
    mpv.configure("sid=no", "sub-visibility=no", "sub-auto=all")
    name = "--pause ${path}; 港口, a:b"
    (path := tmp_path / f"{name}.en.srt").write_text(srt(LINES))
    video = film(tmp_path / f"{name}.mkv")
    async with at_desk(path) as person:
        retiming.split(person.job, 2, "带上渔网", 2)
        retiming.move(person.job, 2, [6500, 7000, 7500])
        await person.press("j", "V")
        await person.sees("Playing cue 2")
        assert await mpv.shows() == ["带上", "渔网"]
    assert mpv.seen[0]["path"] == str(video)


async def test_a_cue_of_a_format_that_mpv_lacks_plays_too(mpv, tmp_path):
    (path := tmp_path / "a.ttml").write_text(
        '<tt xmlns="http://www.w3.org/ns/ttml"><body><div>'
        '<p begin="0s" end="1s">We sail at dawn.</p></div></body></tt>'
    )
    async with at_desk(path) as person:
        editing.edit(person.job, {1: "天亮启航"})
        await person.press("V")
        assert await mpv.shows() == ["天亮启航"]
    assert not list(tmp_path.glob("*.zh-CN.srt"))


async def test_a_transcribed_cue_plays_with_the_track_that_was_heard(mpv, ear, diglot, tmp_path):
    tracks = ("eng", ear.sound("Good night.")), ("ger", ear.sound("Gute Nacht."))
    video, ear.language = mux_sound(tmp_path / "film.mkv", *tracks), "de"
    diglot("transcribe", video, "--track", 1)
    async with at_desk(video) as person:
        await person.press("V")
        assert await mpv.shows() == ["Gute Nacht."]
    assert mpv.seen[0]["audio"] == "ger"


async def test_with_no_video_it_plays_on_a_blank_picture(mpv, talk):
    async with at_desk(talk(LINES), bilingual=True) as person:
        editing.edit(person.job, {3: "晚安"})
        retiming.move(person.job, 3, [3_600_000, 3_601_000])
        await person.press("end", "V")
        await person.sees("plays without one")
        assert await mpv.shows() == ["晚安\nGood night."]


async def test_the_desk_goes_on_and_the_next_press_or_quitting_closes_the_player(mpv, talk):
    mpv.configure("pause=yes")
    async with at_desk(talk(LINES)) as person:
        await person.press("V")
        await until(lambda: mpv.seen)
        await person.press("j")
        assert person.desk.at == 2
        await person.press("k", "V")
        await until(lambda: len({each.get("pid") for each in mpv.seen} - {None}) == 2)
        await until(lambda: not is_running(mpv.seen[0]["pid"]))
    await until(lambda: not is_running(mpv.seen[-1]["pid"]))


async def test_what_mpv_cannot_play_is_reported(mpv, talk):
    (path := talk(LINES)).with_suffix(".mkv").write_text("no film")
    async with at_desk(path) as person:
        await person.press("V")
        await person.sees("mpv could not play")


async def test_without_mpv_it_says_what_to_install(talk, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    async with at_desk(talk(LINES)) as person:
        await person.press("V")
        await person.sees("needs mpv")


async def test_a_document_is_set_as_a_page_at_the_cursor(tmp_path):
    filler = "".join(f"Paragraph number {n}.\n\n" for n in range(40))
    (path := tmp_path / "guide.md").write_text(f"# Guide\n\n{filler}- Keep **calm**.\n\nThe end.\n")
    async with at_desk(path, profile="document") as person:
        editing.edit(person.job, {42: "保持**冷静** [red]"})
        await person.press("end", "k", "V")
        await person.sees("• 保持冷静 [red]")
        await person.press("escape")
        await person.sees("保持**冷静**")


async def test_a_web_page_shows_its_words_and_opens_in_the_browser(tmp_path, monkeypatch):
    monkeypatch.setattr("webbrowser.get", Mock(return_value=(browser := Mock())))
    page = "<html><head></head><body><ul><li>Keep <b>calm</b>.</li></ul></body></html>"
    (path := tmp_path / "guide.html").write_text(page)
    async with at_desk(path) as person:
        editing.edit(person.job, {1: "保持<b>*冷静*</b>"})
        await person.press("V")
        await person.sees("• 保持*冷静*")
        await person.press("o")
        await until(lambda: browser.open.called)
        browser.open.assert_called_with((preview := person.job.folder / "preview.html").as_uri())
        assert f'<base href="{path.as_uri()}"/>' in preview.read_text("utf-8")


async def test_a_page_breaks_its_chinese_as_a_typesetter_would(tmp_path):
    (path := tmp_path / "guide.md").write_text("Keep calm.\n")
    async with at_desk(path, profile="document") as person:
        editing.edit(person.job, {1: "A 保持" + "冷静，" * 60 + "完"})
        await person.press("V")
        await until(lambda: "Preview of" in person.screen and "│ A 保持" in person.screen)

        page = person.app.screen.query_one("Lines").items
        assert not any(line.plain.startswith("，") for line in page)
