"""More files than are open at once, and several target languages."""

import resource
import subprocess
import threading
from pathlib import Path

import pytest

from diglot.core import api
from support.batches import BatchServer
from support.jobs import answer, chinese, cues, flags, is_translation, sentences
from support.server import Reply, to_chinese
from support.videos import mux, saying
from support.workload import DIGLOT, page, write_site

PRICES = "prices: {test-model: {input: 2, output: 10}}\n"


@pytest.fixture(autouse=True)
def narrow(monkeypatch):
    """With `--concurrency 1`, four jobs are open at a time."""
    monkeypatch.setattr("diglot.core.session.window.FEWEST_JOBS", 1)
    monkeypatch.setattr("diglot.core.session.unattended._TICK_SECONDS", 0.01)


@pytest.fixture
def site(tmp_path):
    return write_site(tmp_path / "site", 10)


@pytest.fixture
def priced(home):
    home.mkdir(exist_ok=True)
    (home / "config.yaml").write_text(PRICES)


@pytest.fixture
def in_turn(run):
    return lambda *more: run(*more, "--concurrency", 1)


def written(folder, tag="zh-CN"):
    return sorted(folder.rglob(f"*.{tag}.*"))


def bill(folder):
    return round(sum(job["usage"]["dollars"] for job in api.status(folder)), 1)


def test_many_pages_need_few_descriptors_and_a_bad_one_stops_nothing(tmp_path, server):
    site = write_site(tmp_path / "site", 40)
    (site / "part 0" / "page 20.md").write_bytes(bytes(range(256)) * 4)
    server.script = lambda r: answer(r, {1: "1|Not a word of it."} if " 33" in r.user else {})

    def command(*arguments):
        return subprocess.run(
            [DIGLOT, *arguments, site],
            capture_output=True,
            text=True,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (96, 96)),
        )

    outcome = command("run", "--base-url", server.url)
    assert (outcome.returncode, len(written(site))) == (1, 38)
    assert (outcome.stderr.count("Error:"), "page 20.md" in outcome.stderr) == (1, True)
    assert "page 33.md" in outcome.stdout
    assert "page 32.md" not in outcome.stdout
    assert "38 of 40.\nNeed your review, as listed above: 1.\nCould not be" in outcome.stdout

    assert "38 of 40." in command("export").stdout
    assert command("status").stdout.count("Written") == 38


def test_the_api_gives_every_status_in_order_and_a_second_run_is_free(site, server):
    for _ in range(2):
        jobs = api.translate(site, **flags(server, concurrency=1))

        assert [(job["source"], job["written"]) for job in jobs] == [
            (f"page {number}.md", True) for number in range(10)
        ]
        assert len(server.requests) == 10
    assert all(Path(job["folder"], "REPORT.md").exists() for job in jobs)


def test_every_worker_has_a_page_and_a_slow_one_holds_up_no_other(tmp_path, server, run):
    site, all_busy, last = write_site(tmp_path / "site", 30), threading.Event(), threading.Event()

    def script(request):
        count = len(server.requests)
        for event, due in ((all_busy, 5), (last, 30)):
            if count == due:
                event.set()
        return Reply([last if count == 1 else all_busy, answer(request)])

    server.script = script
    assert run(site, "--concurrency", 5).code == 0


def test_a_dry_run_counts_every_file_and_a_run_comes_near_it(site, in_turn, home):
    assert "90 segments to translate" in in_turn(site, "--dry-run").out
    assert not (home / "works").exists()
    assert int(in_turn(site).out.split()[0]) == pytest.approx(90, rel=0.05)


def test_the_budget_counts_closed_jobs_and_those_yet_to_open(site, in_turn, server, priced):
    server.script = lambda r: Reply(answer(r), usage={"input_tokens": 500_000, "output_tokens": 0})
    assert in_turn(site / "part 0" / "page 9.md").code == 0  # Each request costs a dollar.

    for _ in range(2):
        outcome = in_turn(site, "--budget", 7)
        assert (outcome.code, bill(site), len(written(site))) == (3, 7, 7)
        assert "7 of 10" in outcome.out


def test_a_bad_key_ends_it_without_opening_the_rest(site, in_turn, server):
    server.script = lambda _: Reply(status=401, message="invalid x-api-key")

    outcome = in_turn(site)
    assert (outcome.code, len(api.status(site))) == (1, 4)
    assert "Not started: 6." in outcome.out


def test_a_season_is_read_in_turn_for_one_brief(talk, in_turn, server, tmp_path):
    for number in range(1, 7):
        talk(sentences(4, seed=number), f"show/show.s01e0{number}.srt")
    server.script = lambda r: answer(r) if is_translation(r) else "rule|Sailors are polite.\n"

    assert in_turn(tmp_path / "show", "--chunk-size", 2).code == 0
    briefs = [request for request in server.requests if "<work>" in request.user]
    assert ["Sailors are polite" in r.system + r.user for r in briefs] == [False, *[True] * 5]


@pytest.mark.parametrize("work", [[], ["--work", "tides"]], ids=["own works", "one work"])
def test_each_article_is_introduced_before_it_is_closed(site, in_turn, server, work):
    words = "本文解释了月亮怎样牵动海水，以及潮水为何每天两次回到岸边。"
    server.script = lambda r: words if r.system.startswith("Write an intro") else answer(r)

    assert in_turn(site, "--profile", "article", *work).code == 0
    assert [words in path.read_text() for path in written(site)] == [True] * 10


@pytest.mark.parametrize("work", [[], ["--work", "harbour"]], ids=["own works", "one work"])
def test_a_term_that_comes_after_a_job_was_closed_reaches_it(talk, in_turn, server, tmp_path, work):
    first = talk(["We waited for Nora all night."], "films/a.srt")
    for number, name in enumerate("bcdefgh"):
        talk(sentences(1, seed=number), f"films/{name}.srt")
    terms = tmp_path / "terms.csv"
    terms.write_text("Nora,诺拉\n")

    def script(request):
        if len(server.requests) == 8:
            assert cues(first.with_suffix(".zh-CN.srt")) == [chinese(cues(first)[0])]
            subprocess.run([DIGLOT, "glossary", "import", first, terms], check=True)
        text = answer(request)
        return text.replace(to_chinese("Nora"), "诺拉") if len(server.requests) > 8 else text

    server.script = script
    assert in_turn(first.parent, *work, "--archive", tmp_path / "done").code == 0
    assert "诺拉" in first.with_suffix(".zh-CN.srt").read_text()
    assert len(list((tmp_path / "done").iterdir())) == 8


def test_swapped_files_keep_their_jobs_and_edits_though_far_apart(site, in_turn, server):
    one, other = (site / "part 0" / f"page {number}.md" for number in (0, 9))
    ours, theirs = one.with_suffix(".zh-CN.md"), other.with_suffix(".zh-CN.md")
    in_turn(site)
    edited, plain = ours.read_text().replace("# ", "# 新"), theirs.read_text()
    ours.write_text(edited)
    one.write_text(page(9))
    other.write_text(page(0))

    assert in_turn(site, "--take-edits").code == 0
    assert (ours.read_text(), theirs.read_text(), len(server.requests)) == (plain, edited, 10)


def test_two_sources_far_apart_are_refused_one_output(site, in_turn, tmp_path):
    twin = write_site(tmp_path / "twin", 1)
    (twin / "part 0" / "page 0.md").write_text(page(50))

    outcome = in_turn(site, twin, "-o", tmp_path / "out")
    assert (outcome.code, "would both be written" in outcome.err) == (1, True)
    assert len(written(tmp_path / "out")) == 10


def test_a_batch_takes_more_jobs_than_an_ordinary_run_opens(site, monkeypatch, priced):
    monkeypatch.setattr("diglot.core.pipeline.scheduling.batching.FIRST_POLL", 0.01)
    with BatchServer() as server:
        api.translate(site, batch=True, **flags(server, concurrency=1))
        assert (list(map(len, server.batched())), len(written(site))) == ([10], 10)

        monkeypatch.setattr("diglot.core.session.window._descriptors", lambda: 48 + 1 + 4 * 6)
        api.translate(site, to="zh-SG", batch=True, **flags(server, concurrency=1))
        assert list(map(len, server.batched())) == [10, 6, 4]


def test_later_batches_have_the_same_large_chunks(talk, tmp_path, monkeypatch, priced):
    monkeypatch.setattr("diglot.core.pipeline.scheduling.batching.FIRST_POLL", 0.01)
    monkeypatch.setattr("diglot.core.session.window._descriptors", lambda: 0)
    paths = [talk(sentences(70, seed=n), f"{name}.srt") for n, name in enumerate("abc")]
    with BatchServer() as server:
        api.translate(*paths, batch=True, brief=False, **flags(server))

    assert list(map(len, server.batched())) == [2, 1]


def test_videos_whose_turn_comes_later_are_translated_too(tmp_path, in_turn):
    for number in range(6):
        mux(tmp_path / f"film {number}.mkv", saying(sentences(1, seed=number)[0]))

    assert (in_turn(tmp_path).code, len(written(tmp_path))) == (0, 6)


@pytest.mark.parametrize("to", ["zh-CN,zh-SG", "Chinese， zh_sg, zh-CN,", ["zh-CN", "zh-SG"]])
def test_several_targets_get_a_job_each(talk, server, to):
    jobs = api.translate(talk(2), to=to, **flags(server))

    assert [(job["to"], job["written"]) for job in jobs] == [("zh-CN", True), ("zh-SG", True)]


def test_several_targets_share_the_budget_and_archive_last(talk, in_turn, server, priced, tmp_path):
    server.script = lambda r: Reply(answer(r), usage={"input_tokens": 500_000, "output_tokens": 0})
    path = talk(2)
    command = path, "--to", "zh-CN,zh-SG", "--archive", tmp_path / "done"

    assert (in_turn(*command, "--budget", 1).code, bill(path), path.exists()) == (3, 1, True)
    assert (in_turn(*command).code, bill(path), path.exists()) == (0, 2, False)


@pytest.mark.parametrize(
    ("more", "said"),
    [
        (["--to", "de,elvish"], "'elvish' is not a language"),
        (["-o", "one.srt"], "must name a folder"),
        (["--existing", "old.srt"], "a single target language"),
        (["--glossary", "terms.csv"], "the same translations"),
    ],
)
def test_what_cannot_go_with_several_targets(talk, run, server, tmp_path, monkeypatch, more, said):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "terms.csv").write_text("harbour,Hafen\n")

    outcome = run(talk(2), "--to", "de,fr", *more)
    assert (outcome.code, said in outcome.err, server.requests) == (2, True, [])


def test_a_glossary_with_a_column_for_each_target(talk, run, server, tmp_path):
    (terms := tmp_path / "terms.csv").write_text("en,de,fr\nharbour,Hafen,port\n")

    run(talk(["We left the harbour."]), "--to", "de,fr", "--glossary", terms)
    german = [r for r in server.requests if "into German" in r.system]
    assert [r for r in server.requests if "Hafen" in r.user] == german != []
