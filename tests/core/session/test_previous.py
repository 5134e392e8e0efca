"""`--previous`, and a source that changes in place."""

import asyncio
import re
import shlex

import pytest

from diglot.core import api
from diglot.core.commands import approving, editing
from diglot.core.commands.terms import TermChangePolicy, set_term
from diglot.core.domain.brief import Brief, BriefTopic, Point
from diglot.core.domain.document import JOINED, Author, Revision, Translation
from diglot.core.domain.terms import Term
from diglot.core.store.briefing import Briefing
from support.jobs import is_translation, running, sentences

LINES = sentences(12)
FARE, NEW_FARE = "The fare is 4 euros for each adult.", "The fare is 5 euros for each adult."
MINE, MY_FARE = "这一句是我自己翻译的。", "每位成人的票价是4欧元。"
ADDED = "Smoking is not allowed on board."


def write(path, fare=FARE, *more):
    path.parent.mkdir(exist_ok=True)
    paragraphs = [LINES[0], f"{LINES[1]} {fare} {LINES[2]}", *LINES[3:], *more]
    path.write_text("\n\n".join(paragraphs) + "\n", "utf-8")
    return path


def at_desk(path, action):
    async def act():
        async with running(path) as session:
            return action(session.jobs[0])

    return asyncio.run(act())


def sent(server):
    records = [text for r in filter(is_translation, server.requests) for text in r.records.values()]
    server.requests.clear()
    return records


def revise_and_approve(job):
    editing.edit(job, {1: MINE} | ({3: MY_FARE} if job.record.sentences else {}))
    set_term(job.glossary, Term("gangway", "舷梯"), TermChangePolicy.REPLACE)
    with job.work.transaction():
        Briefing(job.glossary).put(Brief((Point(BriefTopic.RULE, "Be formal."),)))
    for chunk in job.progress.chunks:
        approving.approve(job, chunk)
    assert all(state.approved for state in job.states)


@pytest.fixture
def old(run, server, tmp_path, request):
    path = write(tmp_path / "spring" / "guide.md")
    segments = getattr(request, "param", "sentences")
    assert run(path, "--instructions", "Keep it short.", "--segments", segments).code == 0
    at_desk(path, revise_and_approve)
    server.requests.clear()
    return path


def test_a_new_version_costs_only_what_changed(old, run, server, tmp_path):
    before = at_desk(old, lambda job: job.states)
    new = write(tmp_path / "guide_v2.md", NEW_FARE, ADDED)
    outcome = run(new, "--previous", old)
    assert (outcome.code, "unchanged: 12, changed: 1, new: 1" in outcome.err) == (0, True)
    assert all(map(is_translation, server.requests))
    request = next(each for each in server.requests if NEW_FARE in each.records.values())
    assert f"(3) {FARE} => {MY_FARE}\n(3) differs: [-4-]{{+5+}}" in request.user
    assert "Keep it short." in request.system
    assert "Be formal." in request.system
    assert sent(server) == [NEW_FARE, ADDED]

    def look(job):
        assert [id for id in job.ids if not job.state(id).approved] == [3, 14]
        assert [each.translation.text for each, _at in job.history(1)][1:] == [MINE]
        assert job.glossary.terms["gangway"].target == "舷梯"
        set_term(job.glossary, Term("gangway", "跳板"), TermChangePolicy.REPLACE)
        editing.edit(job, {1: "又改了一次。"})

    at_desk(new, look)
    assert (run(new, "--previous", old).code, sent(server)) == (0, [])
    assert "又改了一次" in new.with_suffix(".zh-CN.md").read_text("utf-8")
    assert at_desk(old, lambda job: job.states) == before
    assert at_desk(old, lambda job: job.glossary.terms["gangway"].target) == "舷梯"


@pytest.mark.parametrize("old", ["sentences", "paragraphs"], indirect=True)
def test_nothing_crosses_over_until_the_printed_command_is_given(
    old, run, diglot, server, tmp_path
):
    new = write(tmp_path / "guide v2.md", NEW_FARE, ADDED)
    assert "--previous" in run(new, "--dry-run").err
    command = re.search("`diglot (.*--previous.*)`", run(new).err)[1]
    assert not any(MINE in each.user or "Keep it short" in each.system for each in server.requests)
    assert len(sent(server)) == 14
    at_desk(new, lambda job: editing.edit(job, {5: "新版里改的。"}))
    assert (diglot(*shlex.split(command)).code, sent(server)) == (0, [])
    states = at_desk(new, lambda job: job.states)
    assert (states[0].translation.text, states[0].approved) == (MINE, True)
    assert states[4].translation.text == "新版里改的。"
    assert all(state.revision for state in states)


@pytest.mark.parametrize(
    ("old", "segments", "asked"),
    [
        ("paragraphs", "paragraphs", [f"{LINES[1]} {NEW_FARE} {LINES[2]}"]),
        ("paragraphs", None, [NEW_FARE]),
        ("sentences", "paragraphs", [f"{LINES[1]} {NEW_FARE} {LINES[2]}"]),
    ],
    indirect=["old"],
)
def test_the_two_jobs_may_have_other_segments(old, run, server, tmp_path, segments, asked):
    new = write(tmp_path / "guide_v2.md", NEW_FARE)
    assert run(new, "--previous", old, *(["--segments", segments] if segments else [])).code == 0
    assert "differs: [-4-]{+5+}" in server.requests[0].user
    assert sent(server) == asked
    assert MINE in new.with_suffix(".zh-CN.md").read_text("utf-8")


def test_a_folder_follows_a_folder_by_name(old, server, tmp_path):
    write(tmp_path / "autumn" / "guide.md", NEW_FARE)
    (tmp_path / "autumn" / "annex.md").write_text(ADDED, "utf-8")
    api.translate(tmp_path / "autumn", previous=old.parent, base_url=server.url, model="test-model")
    assert sorted(sent(server)) == [ADDED, NEW_FARE]


def test_the_language_is_the_old_jobs(run, status, tmp_path):
    run(old := write(tmp_path / "one.md"), "--to", "zh-TW", "--force")
    run(new := write(tmp_path / "two.md", NEW_FARE), "--previous", old)
    assert status(new)["to"] == "zh-TW"


def test_an_earlier_version_with_no_such_job_is_refused(old, run, diglot, server, tmp_path):
    new = write(tmp_path / "guide_v2.md", NEW_FARE)
    assert "has no job" in run(new, "--previous", tmp_path / "typo.md").err
    assert "only into zh-CN" in run(new, "--previous", old, "--to", "de").err
    assert (server.requests, len(diglot("status", "--json").json["jobs"])) == ([], 1)


def test_a_file_that_was_renamed_has_its_job_already(old, run, server):
    new = write(old.rename(old.with_name("guide_v2.md")), FARE, ADDED)
    assert [run(new, "--previous", old).code for _ in range(2)] == [0, 0]
    assert sent(server) == [ADDED]


def test_in_place_a_persons_line_stays_and_its_revision_is_a_suggestion(old, run, server):
    assert run(write(old, NEW_FARE)).code == 3
    assert f"(3) {FARE} => {MY_FARE}" in server.requests[0].user
    assert sent(server) == [NEW_FARE]
    state = at_desk(old, lambda job: job.state(3))
    assert (state.translation.text, len(state.suggestions)) == (MY_FARE, 1)
    assert (run(old).code, run(write(old)).code, sent(server)) == (3, 0, [])
    assert at_desk(old, lambda job: (job.state(3).approved, job.state(3).suggestions)) == (True, ())
    assert (run(write(old, NEW_FARE)).code, sent(server)) == (3, [])
    assert at_desk(old, lambda job: job.state(3).suggestions) == state.suggestions


def test_only_a_real_run_says_that_a_cut_line_is_kept(old, run):
    write(old, "")
    assert "unmatched" not in run(old, "--dry-run").err
    assert "kept as unmatched text" in run(old).err


def test_joined_sentences_are_revised_together_from_their_one_translation(run, server, tmp_path):
    def join(job):
        with job.work.transaction():
            job.change(2).revise(Revision(Translation("三句合成了一句。"), Author.PERSON), None)
            for id in (3, 4):
                job.change(id).revise(Revision(JOINED, Author.PERSON), None)

    run(old := write(tmp_path / "one.md"))
    at_desk(old, join)
    server.requests.clear()
    assert run(write(tmp_path / "two.md", NEW_FARE), "--previous", old).code == 0
    assert "=> 三句合成了一句。\n(2 to 4) differs: [-4-]{+5+}\n" in server.requests[0].user
    assert sent(server) == [LINES[1], NEW_FARE, LINES[2]]


def test_a_version_at_the_path_of_an_archived_one_starts_from_it(run, server, tmp_path):
    run(path := write(tmp_path / "in" / "guide.md"), "--archive", tmp_path / "done")
    server.requests.clear()
    assert f"--previous {path}" in run(write(path, NEW_FARE), "--dry-run").err
    outcome = run(path, "--previous", path, "--overwrite")
    assert (outcome.code, sent(server)) == (0, [NEW_FARE]), outcome.err
