"""`run`, `status` and `export`: files in, files out, and exit codes."""

import json
import shutil
from pathlib import Path

import pytest

from diglot.core import api
from support.jobs import answer, asked, chinese, cues, in_turn, running, sentences, srt

LINES = sentences(6)
RIGHT = [chinese(line) for line in LINES]


def test_a_run_writes_reports_and_is_free_the_second_time(talk, run, server, status, tmp_path):
    path = talk(LINES, "talk.en.srt")

    assert run(path).code == 0
    requests = len(server.requests)
    assert (run(path).code, len(server.requests)) == (0, requests)

    job = status(path)
    assert cues(tmp_path / "talk.zh-CN.srt") == RIGHT
    assert (job["source"], job["segments"], job["translated"], job["approved"]) == (
        "talk.en.srt",
        6,
        6,
        0,
    )
    assert job["usage"]["output_tokens"] > 0
    assert json.loads((Path(job["folder"]) / "status.json").read_text()) == job
    assert "| draft | test-model | 1 |" in (Path(job["folder"]) / "REPORT.md").read_text()


def test_export_writes_other_forms_with_no_model(talk, run, diglot, tmp_path):
    run(path := talk(LINES))

    assert diglot("export", path, "--bilingual", "-o", tmp_path / "both.srt").code == 0
    assert cues(tmp_path / "both.srt") == [
        f"{new}\n{old}" for new, old in zip(RIGHT, LINES, strict=True)
    ]


def test_an_unfinished_job_is_written_only_by_force(talk, diglot, output):
    outcome = diglot("run", path := talk(LINES))
    assert (outcome.code, output.exists()) == (3, False)
    assert "ANTHROPIC_API_KEY" in outcome.err

    outcome = diglot("export", path, "--force")
    assert (outcome.code, cues(output)) == (3, LINES)
    assert "Not translated: 1-6" in outcome.out


def test_a_strangers_file_is_not_replaced_nor_anything_paid_for(talk, run, server, output):
    output.write_text("Somebody's work.")

    outcome = run(path := talk(LINES))
    assert (outcome.code, output.read_text(), server.requests) == (1, "Somebody's work.", [])
    assert "--overwrite" in outcome.err
    assert (run(path, "--overwrite").code, cues(output)) == (0, RIGHT)


def test_edits_to_the_output_are_kept_and_can_be_taken_in(talk, run, diglot, output, tmp_path):
    run(path := talk(LINES))
    output.write_text(edited := output.read_text().replace(RIGHT[2], "我在播放器里改的"))

    assert (run(path).code, output.read_text()) == (1, edited)
    assert (run(path, "--take-edits").code, output.read_text()) == (0, edited)
    diglot("export", path, "-o", tmp_path / "copy.srt")
    assert (tmp_path / "copy.srt").read_text() == edited


def test_the_source_is_never_the_output(talk, run):
    path = talk(LINES)

    assert run(path, "-o", path, "--overwrite").code in (1, 2)
    assert cues(path) == LINES


def test_a_season_is_one_work_and_one_bad_file_stops_nothing(talk, run, diglot, tmp_path):
    for number in (1, 2, 10):
        talk(sentences(3, number), f"Harbour/Season 1/Harbour.S01E{number}.en.srt")
    (tmp_path / "Harbour/Season 1/Harbour.S01E3.en.srt").write_bytes(bytes(range(256)) * 9)

    for _ in range(2):
        outcome = run(tmp_path / "Harbour")
        assert (outcome.code, outcome.err.count("Error:")) == (1, 1)
    assert outcome.out.index("E2.") < outcome.out.index("E10.")
    jobs = diglot("status", tmp_path / "Harbour", "--json").json["jobs"]
    assert ([job["written"] for job in jobs], len({job["work"] for job in jobs})) == ([True] * 3, 1)


def test_work_goes_on_while_the_disk_is_away_and_is_delivered_later(talk, run, server, tmp_path):
    share, away = tmp_path / "share", tmp_path / "away"
    talk(LINES, "share/e01.srt")
    server.script = in_turn(lambda request: shutil.move(share, away) and answer(request))

    for _ in range(2):
        outcome = run(share, "--chunk-size", 2, "--concurrency", 1)
        assert (outcome.code, share.exists()) == (1, False)
        assert cues(Path(outcome.err.partition("saved at ")[2].partition(", and")[0])) == RIGHT

    away.rename(share)
    assert (run(share).code, cues(share / "e01.zh-CN.srt")) == (0, RIGHT)
    assert asked(server) == [[1, 2], [3, 4], [5, 6]]


async def test_a_second_process_on_the_same_job_is_told_so(talk):
    from diglot.core.session.opening import Options
    from diglot.core.session.session import Session

    async with running(path := talk()), Session([path], Options()) as second:
        assert (second.jobs, "another diglot process" in second.errors[0]) == ([], True)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (bytes(range(256)) * 9, "not a text file"),
        (b"Just some words.\n", "no cues"),
        (srt(LINES).replace("00:00:09,000", "00:00:0x").encode(), "line 6"),
        (srt(["这已经是中文了，不用再翻译。"]).encode(), "already"),
        (None, "No such file"),
    ],
)
def test_a_bad_file_gets_one_clear_message(tmp_path, run, server, content, cause):
    path = tmp_path / "bad.srt"
    if content is not None:
        path.write_bytes(content)

    outcome = run(path)
    assert (outcome.code, server.requests, outcome.err.count("\n")) == (1, [], 1)
    assert cause in outcome.err
    assert "bad.srt" in outcome.err


@pytest.mark.parametrize(
    "options",
    [
        ["--to", "Gibberish"],
        ["--chunk-size", "0"],
        ["--profile", "opera"],
        ["--provider", "x"],
        ["--what"],
    ],
)
def test_senseless_options_are_usage_errors(talk, diglot, options):
    assert diglot("run", talk(), *options).code == 2


def test_escape_sequences_never_reach_the_terminal(talk, run, diglot, server):
    server.script = lambda request: answer(request, {1: "1|\x1b]0;x\x07 \x9b2J we sold the nets"})
    path = talk(["We sold the nets."], "\x1b[2Jtalk\x9b.srt")

    outcomes = [run(path), diglot("status"), diglot("status", "--json")]
    assert not set("".join(each.out + each.err for each in outcomes)) & set("\x1b\x07\x9b")
    assert outcomes[2].json["jobs"][0]["source"] == path.name


def test_check_finds_what_is_wrong_and_stores_nothing(talk, diglot, output, home, tmp_path):
    path = talk([*LINES, "[door slams]"])
    output.write_text(srt(RIGHT))
    assert diglot("check", path, output).code == 0

    output.write_text(srt([RIGHT[0], None, LINES[2], *RIGHT[3:]]))
    (terms := tmp_path / "terms.csv").write_text(
        f"{' '.join(LINES[0].split()[-2:]).strip('.')},某某某\n"
    )
    outcome = diglot("check", path, output, "--glossary", terms, "--json")

    found = {
        (f["segment"], f["check"]) for f in outcome.json["jobs"][0]["findings"] if f["blocking"]
    }
    assert (outcome.code, home.exists()) == (3, False)
    assert found >= {(1, "term"), (2, "empty"), (3, "empty")}


def test_config_says_where_each_setting_came_from(diglot, home):
    home.mkdir()
    (home / "config.yaml").write_text("to: German\nconcurrency: 2\n")

    settings = diglot("config", "--concurrency", 4, "--json").json["settings"]
    assert settings["to"] == {"value": "German", "from": str(home / "config.yaml")}
    assert settings["concurrency"] == {"value": 4, "from": "the command line"}

    (home / "config.yaml").write_text("to: German\nkeys:\n  aprove: y\n")
    assert "line 3: there is no action 'aprove'. Did you mean approve?" in diglot("config").err


def test_no_key_is_stored(talk, run, home, monkeypatch):
    monkeypatch.setenv("DIGLOT_API_KEY", "sk-very-secret")
    run(talk())

    assert not any(
        b"very-secret" in path.read_bytes() for path in home.rglob("*") if path.is_file()
    )


def test_the_api_returns_plain_data(talk):
    source = talk(["It costs 12 coins."])
    (finding,) = api.check(source, talk(["要13个硬币"], "talk.zh-CN.srt"))["findings"]
    assert (finding["check"], type(finding["check"])) == ("number", str)


def test_the_python_api(talk, server, output):
    path = talk(LINES)

    (job,) = api.translate(path, base_url=server.url, source_language="en", chunk_size=2)
    assert (job["written"], cues(output), api.status(path)) == (True, RIGHT, [job])
    assert api.check(path, output)["findings"] == []
    with pytest.raises(api.DiglotError, match="No such file"):
        api.translate(path.with_name("missing.srt"))
