"""What a brief knows of a text and its people is shared by the text's languages."""

import pytest

from support.jobs import answer, sentences

BRIEF = "about|A harbour comedy.\ncast|Ilse|伊尔莎|male, a pilot\nrule|They say 你.\n"


@pytest.fixture
def path(talk, run, server):
    server.script = lambda request: BRIEF if "</work>" in request.user else answer(request)
    path = talk(["We asked Ilse about the nets.", *sentences(3)])
    run(path, "--chunk-size", 2, "--to", "zh-CN")
    run(path, "--chunk-size", 2, "--to", "zh-TW")
    return path


@pytest.fixture
def describe(path, diglot, tmp_path):
    def set_note(tag, note):
        (file := tmp_path / "brief.txt").write_text(BRIEF.replace("male, a pilot", note), "utf-8")
        assert diglot("brief", path, "--to", tag, "--set", file).code == 0

    return set_note


def readings(server):
    return [request.user for request in server.requests if "</work>" in request.user]


def test_a_later_reading_is_shown_the_facts_without_renderings_or_rules(path, server):
    first, second = readings(server)
    assert "<facts>" not in first
    assert "<facts>\nabout|A harbour comedy.\ncast|Ilse||male, a pilot\n</facts>" in second


def test_a_persons_note_reaches_the_other_briefs_and_their_terms(path, describe, diglot):
    for note in ("female, a pilot", "female, the captain"):
        describe("zh-CN", note)
        assert f"cast|Ilse|伊尔莎|{note}\n" in diglot("brief", path, "--to", "zh-TW").out
        (term,) = diglot("glossary", "list", path, "--to", "zh-TW", "--json").json["terms"]
        assert term["note"] == note


def test_a_language_begun_later_has_it_whatever_the_model_reads(path, describe, diglot, run):
    describe("zh-CN", "female, a pilot")
    run(path, "--chunk-size", 2, "--to", "yue")
    assert "cast|Ilse|伊尔莎|female, a pilot\n" in diglot("brief", path, "--to", "yue").out


def test_a_note_that_a_person_wrote_for_one_language_stays(path, describe, diglot):
    describe("zh-TW", "female, addressed as 您")
    describe("zh-CN", "female, the captain")
    assert "addressed as 您" in diglot("brief", path, "--to", "zh-TW").out
