"""The `semantic` extra, with the real model."""

import threading

import pytest

from support.bakery import CHINESE, ENGLISH, shifted
from support.jobs import answer, chinese, cues, in_turn, running, sentences, srt, until
from support.server import Reply

pytestmark = pytest.mark.usefixtures("semantic")


def saying(lines):
    return lambda request: answer(request, {id: f"{id}|{t}" for id, t in enumerate(lines, 1)})


def drifting(job):
    return [finding["segment"] for finding in job["findings"] if finding["check"] == "drift"]


@pytest.fixture
def check(diglot, talk, tmp_path):
    def checked(sources, translations, *more):
        (other := tmp_path / "other.zh-CN.srt").write_text(srt(translations), "utf-8")
        return diglot("check", talk(sources), other, "--json", *more)

    return checked


def test_a_short_shift_is_seen_only_by_meaning(check):
    assert drifting(check(ENGLISH, shifted(4, 3)).json["jobs"][0]) == [4, 5, 6, 7]
    assert check(ENGLISH, shifted(4, 3), "--semantic-model", "none").code == 0


def test_a_shift_the_other_way_is_seen(check):
    lines = [*CHINESE[:3], CHINESE[3][:4], CHINESE[3][4:], *CHINESE[4:6], *CHINESE[7:]]
    assert drifting(check(ENGLISH, lines).json["jobs"][0]) == [4, 5, 6, 7]


def test_a_right_translation_passes_though_its_clauses_change_places(check):
    sources = [*ENGLISH[:6], "We will stay at home", "if it snows tomorrow.", *ENGLISH[6:]]
    lines = [*CHINESE[:6], "如果明天下雪的话", "我们就会待在家里", *CHINESE[6:]]
    assert check(sources, lines).code == 0


def test_gibberish_raises_no_flag_and_is_soon_left_unread(check, monkeypatch):
    from diglot.core.providers.local.encoder import Encoder

    read, vectors = [], Encoder.vectors
    monkeypatch.setattr(
        Encoder, "vectors", lambda e, texts: read.extend(texts) or vectors(e, texts)
    )
    lines = sentences(600)
    assert drifting(check(lines, map(chinese, lines)).json["jobs"][0]) == []
    assert 0 < len(read) < 200


def test_a_run_repairs_a_short_shift_before_it_writes(run, server, talk, output):
    server.script = in_turn(saying(shifted(4, 3)), then=saying(CHINESE))
    assert run(talk(ENGLISH)).code == 0
    assert cues(output) == CHINESE
    assert server.requests[-1].attributes == dict.fromkeys([4, 5, 6, 7], "failed=drift")


async def test_the_model_loads_while_a_doubtful_answer_still_streams(server, talk):
    from diglot.core.providers.local.encoder import load_encoder

    load_encoder.cache_clear()
    ending = threading.Event()
    server.script = lambda request: Reply([saying(shifted(4, 3))(request), ending])
    async with running(talk(ENGLISH), server) as session:
        await until(lambda: load_encoder.cache_info().currsize)
        assert session.jobs[0].activity.stages
        ending.set()


def test_a_shift_that_the_model_keeps_up_blocks(run, server, talk, output, status):
    server.script = saying(shifted(4, 3))
    assert run(source := talk(ENGLISH)).code == 3
    assert drifting(status(source)) == [4, 5, 6, 7]
    assert not output.exists()


def test_lines_that_an_earlier_run_left_unread_are_read(
    diglot, run, server, talk, status, monkeypatch
):
    server.script = saying(shifted(4, 3))
    with monkeypatch.context() as patched:
        patched.setenv("DIGLOT_SEMANTIC_MODEL", "none")
        assert run(source := talk(ENGLISH)).code == 0
    assert diglot("export", source).code == 3
    assert drifting(status(source)) == [4, 5, 6, 7]


def test_a_model_that_cannot_be_had_gives_one_notice(run, server, talk, tmp_path):
    server.script = saying(shifted(4, 3))
    (folder := tmp_path / "empty").mkdir()
    outcome = run(talk(ENGLISH), "--semantic-model", folder)
    assert (outcome.code, outcome.err.count("not checked by meaning")) == (0, 1)


def test_paragraphs_of_one_length_are_paired_by_meaning(diglot, tmp_path):
    (source := tmp_path / "scene.txt").write_text("\n\n".join(ENGLISH))
    kept = [f"{line}。" for at, line in enumerate(CHINESE, 1) if at not in (3, 8)]
    (other := tmp_path / "scene.zh-CN.txt").write_text("\n\n".join(kept), "utf-8")

    def blocked(*more):
        findings = diglot("check", source, other, "--json", *more).json["jobs"][0]["findings"]
        return [
            (finding["segment"], finding["check"]) for finding in findings if finding["blocking"]
        ]

    assert blocked() == [(3, "empty"), (8, "empty")]
    assert len(blocked("--semantic-model", "none")) > 2
