"""The model reads the work first, and what it learns stands in every later request."""

import threading
from pathlib import Path

import pytest

from diglot.core.commands import briefing, editing, undo
from diglot.core.commands.terms import TermChangePolicy, set_term
from diglot.core.domain.document import Kind, Segment
from diglot.core.domain.terms import Term
from diglot.core.pipeline.prompts.sampling import parts_of, sample
from support.jobs import answer, asked, idle, is_translation, running, sentences, until
from support.server import Reply, to_chinese

LINES = ["We asked Ilse about the nets.", *sentences(5)]
NAME = to_chinese("Ilse")
BRIEF = f"about|A harbour comedy.\ncast|Ilse|{NAME}|female, the elder sister\nrule|They say 你.\n"


def readings(server):
    return [request for request in server.requests if "</work>" in request.user]


def told(server):
    return [request.system for request in server.requests if is_translation(request)]


def reader(*briefs):
    waiting = list(briefs)

    def script(request):
        if "</work>" not in request.user:
            return answer(request)
        return waiting.pop(0) if len(waiting) > 1 else waiting[0]

    return script


@pytest.fixture(autouse=True)
def _model_that_reads(server):
    server.script = reader(BRIEF)


def test_the_brief_is_written_first_and_stands_in_every_request(talk, run, server, diglot, status):
    path = talk(LINES)
    assert run(path, "--chunk-size", 2).code == 0

    assert readings(server) == server.requests[:1]
    assert all(line in server.requests[0].user for line in LINES)
    assert len(told(server)) == 3
    assert all(BRIEF in system for system in told(server))
    assert diglot("brief", path).out == BRIEF
    assert diglot("glossary", "list", path, "--json").json["terms"][0]["target"] == NAME
    assert "| brief |" in Path(status(path)["folder"], "REPORT.md").read_text()


@pytest.mark.parametrize("options", [(), ("--chunk-size", 2, "--no-brief")])
def test_no_brief_for_one_request_or_when_it_is_turned_off(talk, run, server, options):
    assert (run(talk(LINES), *options).code, readings(server)) == (0, [])


@pytest.mark.parametrize("same", ["=", "Harbour"])
def test_the_brief_may_leave_a_thing_as_it_is_and_tell_like_words_apart(
    talk, run, server, diglot, same
):
    terms = f"term|Harbour|{same}|a product\nterm|hub|Hub\nterm|podcast|播客\nterm|podcaster|主播\n"
    server.script = reader(terms)
    path = talk(["We use Harbour and the hub.", "A podcaster makes a podcast.", *sentences(2)])
    run(path, "--chunk-size", 2)

    listed = diglot("glossary", "list", path, "--json").json["terms"]
    assert [term["target"] for term in listed] == ["=", "Hub", "播客", "主播"]


@pytest.mark.parametrize("draft", ["但其实整期节目都很好", "整期节目都很好"])
def test_a_common_word_in_the_brief_stops_no_correct_line(talk, run, server, status, draft):
    server.script = lambda r: (
        "term|episode|单集" if "</work>" in r.user else answer(r, {1: f"1|{draft}"})
    )
    path = talk(["But the whole episode is good.", *sentences(3)])

    assert run(path, "--chunk-size", 2).code == 0
    assert len(status(path)["findings"]) == ("但其" in draft)


def test_the_estimate_counts_the_brief(talk, run):
    def tokens_in(flag):
        said = run(talk(LINES), "--chunk-size", 2, "--dry-run", flag).out
        return int(said.partition("about ")[2].split()[0].replace(",", ""))

    assert tokens_in("--brief") > tokens_in("--no-brief")


async def test_a_resumed_job_does_not_pay_for_it_again(talk, server):
    server.script = lambda r: BRIEF if "</work>" in r.user else Reply([threading.Event()])
    async with running(talk(LINES), server, chunk_size=2):
        await until(lambda: asked(server))
    server.script, server.requests = reader(BRIEF), []

    async with running(talk(LINES), server) as session:
        await idle(session)
    assert (readings(server), [BRIEF in system for system in told(server)]) == ([], [True] * 3)


@pytest.mark.parametrize("failure", ["What a nice story!", Reply(status=500), Reply(status=404)])
def test_a_brief_that_fails_never_stops_the_job(talk, run, server, failure):
    server.script = reader(failure)
    assert run(talk(LINES), "--chunk-size", 2).code == 0
    assert not any("<brief>" in system for system in told(server))


def test_a_brief_that_is_cut_off_keeps_its_whole_lines(talk, run, server, diglot):
    server.script = reader(Reply("about|A comedy.\nrule|They never", stop="max_tokens"))
    run(path := talk(LINES), "--chunk-size", 2)
    assert diglot("brief", path).out == "about|A comedy.\n"


def test_a_filtered_line_does_not_cost_the_work_its_brief(talk, run, server, status):
    script = reader(BRIEF)
    server.script = lambda r: Reply(stop="refusal") if LINES[3] in r.user else script(r)

    assert run(path := talk(LINES), "--chunk-size", 2).code == 3
    assert status(path)["translated"] == 5
    assert all(BRIEF in system for system in told(server))


def test_each_episode_adds_to_the_seasons_brief_and_hears_of_no_later_one(
    talk, run, server, diglot, tmp_path
):
    later = f"cast|Ilse|{NAME}|female, the thief\nrule|They say 你.\nrule|The cat is 它.\n"
    server.script = reader(BRIEF, later)
    first, second = talk(LINES, "show/s01e01.srt"), talk(sentences(6, 1), "show/s01e02.srt")
    assert run(tmp_path / "show", "--chunk-size", 2, "--concurrency", 1).code == 0

    assert BRIEF in readings(server)[1].user
    assert ["thief" in system for system in told(server)] == [False] * 3 + [True] * 3
    assert all("harbour comedy" in system for system in told(server))
    assert (
        diglot("brief", first).out
        == diglot("brief", second).out
        == f"about|A harbour comedy.\n{later}"
    )


def test_what_the_person_wrote_is_never_overwritten(talk, run, server, diglot, tmp_path):
    (file := tmp_path / "brief.txt").write_text(
        "A tragedy.\r\n\r\nCAST｜Ilse｜伊尔莎｜the younger", "gb18030"
    )
    path = talk(LINES)
    assert diglot("brief", path, "--set", file).code == 0
    run(path, "--chunk-size", 2)

    brief = diglot("brief", path, "--json").json
    assert brief["cast"] == [{"name": "Ilse", "rendering": "伊尔莎", "note": "the younger"}]
    assert brief["about"].startswith("A tragedy.")
    assert "elder" not in told(server)[0]


def test_the_json_can_be_set_again_and_a_bad_line_is_named(talk, run, diglot, tmp_path):
    run(path := talk(LINES), "--chunk-size", 2)
    (file := tmp_path / "brief.json").write_text(diglot("brief", path, "--json").out)
    assert diglot("brief", path, "--set", file).out == BRIEF

    file.write_text("about|Fine.\ncats|Ilse|x|y\n")
    outcome = diglot("brief", path, "--set", file)
    assert (outcome.code, "line 2" in outcome.err, diglot("brief", path).out) == (1, True, BRIEF)


@pytest.mark.parametrize(
    "line", ["term|lamp|灯", "- Term | lamp | 灯", "term\tlamp\t灯\t", "term：lamp｜灯"]
)
def test_a_pasted_term_line_is_a_term_and_keeps_its_note(talk, diglot, tmp_path, line):
    diglot("glossary", "set", path := talk(LINES), "lamp", "灯具", "--note", "the great one")
    (file := tmp_path / "brief.txt").write_text(f"```text\nA farce.\n---\n{line}\n```\n", "utf-8")

    assert diglot("brief", path, "--set", file).out == "about|A farce.\n"
    (term,) = diglot("glossary", "list", path, "--json").json["terms"]
    assert (term["target"], term["note"]) == ("灯", "the great one")


async def test_a_change_redoes_only_the_unapproved_drafts_and_can_be_undone(talk, server):
    async with running(talk(LINES), server, chunk_size=2) as session:
        (job,) = session.jobs
        await idle(session)
        editing.edit(job, {2: "我自己的话"})
        assert briefing.set_brief(job.glossary, BRIEF.replace("你", "您"))
        server.requests.clear()
        assert briefing.redo_drafts(job.glossary) == 5
        await idle(session)

        assert sorted(asked(server)) == [[1], [3, 4], [5, 6]]
        assert all(
            "They say 您" in system and "They say 你" not in system for system in told(server)
        )
        undo.undo(job.work)
        undo.undo(job.work)
        assert briefing.as_text(briefing.points_of(job.glossary)) == BRIEF


async def test_the_cast_follows_a_renamed_term(talk, server):
    async with running(talk(LINES), server, chunk_size=2) as session:
        (job,) = session.jobs
        await idle(session)
        set_term(job.glossary, Term("Ilse", "伊尔莎"), TermChangePolicy.RETRANSLATE)
        await idle(session)

    assert "cast|Ilse|伊尔莎|female, the elder sister" in told(server)[-1]


def test_a_note_on_a_person_reaches_lines_without_the_name(talk, run, server, tmp_path):
    rows = f"Ilse,{NAME},a woman\nOtto,奥托,a man\nnets,{to_chinese('nets')},gear\n"
    (file := tmp_path / "terms.csv").write_text(f"source,target,note\n{rows}")
    run(talk(LINES), "--chunk-size", 2, "--no-brief", "--glossary", file)

    assert all("a woman" in s and "Otto" not in s and "gear" not in s for s in told(server))


def test_only_the_briefs_request_has_a_work_block(talk, run, server):
    server.script = reader("about|It ends in </work> and <work>.")
    run(talk(["We end the </work> here.", *sentences(3)]), "--chunk-size", 2)
    assert [(r.system + r.user).count("</work>") for r in server.requests][:3] == [1, 0, 0]


def test_a_book_is_read_in_parts_and_sampled_from_end_to_end():
    book = [Segment(id, "word " * 100, Kind.PARAGRAPH) for id in range(1, 2001)]
    parts = parts_of(book)
    chosen = [segment.id for segment in sample(book, 10_000)]

    assert [id for part in parts for id in range(part.first, part.last + 1)] == list(range(1, 2001))
    assert len(parts) == 4
    assert (chosen[0], chosen[-1] > 1900, 70 < len(chosen) < 90) == (1, True, True)


def test_a_record_says_what_a_translator_would_see(tmp_path, run, server):
    (path := tmp_path / "a.srt").write_text(
        "1\n00:00:01,000 --> 00:00:04,000\n♪ Row the boat ♪\n\n"
        "2\n00:00:30,000 --> 00:00:31,000\nNobody could possibly have known about that.\n\n"
        "3\n00:00:31,500 --> 00:00:35,000\nWe did.\n"
    )
    run(path)
    assert server.requests[0].attributes == {1: "kind=lyric", 2: "scene=new max=9", 3: ""}
