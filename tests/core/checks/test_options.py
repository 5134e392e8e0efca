"""What the person's options and profiles do to the checks, through the commands."""

from pathlib import Path

import pytest

from diglot.core.base.home import config_folder
from diglot.core.checks import check_all
from support.jobs import srt
from support.sheets import make_sheet


def test_an_advisory_term_is_told_and_never_blocks_until_it_is_made_binding(
    talk, run, diglot, server, status, tmp_path
):
    path, terms = talk(["We lost the ledger at sea."]), tmp_path / "base.csv"
    terms.write_text("ledger,总账\n", "utf-8")

    assert run(path, "--glossary", terms, "--advisory").code == 0
    assert "总账" in server.requests[-1].user
    assert [(f["check"], f["blocking"]) for f in status(path)["findings"]] == [("term", False)]

    table = Path(diglot("glossary", "list", path, "--json").json["file"])
    table.write_text(table.read_text("utf-8").replace("| advisory", "| confirmed"), "utf-8")
    assert run(path, "--glossary", terms, "--advisory").code == 3


def test_a_legal_text_may_not_lose_a_number(talk, diglot, tmp_path):
    source, translation = talk(["Pay within 14 days."]), tmp_path / "theirs.zh-CN.srt"
    translation.write_text(srt(["请按时付款"]), "utf-8")

    assert diglot("check", source, translation).code == 0
    assert diglot("check", source, translation, "--domain", "legal").code == 3


def test_a_misspelled_check_is_refused_before_anything_is_sent(talk, run, server):
    profile = config_folder() / "profiles" / "mine.yaml"
    profile.parent.mkdir(parents=True)
    profile.write_text("checks: [timing, numbr]\n", "utf-8")

    outcome = run(talk(), "--profile", "mine")

    assert (outcome.code, server.requests) == (1, [])
    assert "Did you mean 'number'?" in outcome.err


@pytest.mark.parametrize(
    ("fields", "found"),
    [
        ("checks: all", {"residue", "number"}),
        ("checks: all\nskip_checks: [residue]", {"number"}),
        ("checks: [residue, timing]", {"residue"}),
        ("rules: [Be brief.]", set()),
    ],
)
def test_a_profile_has_all_the_checks_that_suit_it_or_only_those_that_it_lists(fields, found):
    profile = config_folder() / "profiles" / "mine.yaml"
    profile.parent.mkdir(parents=True)
    profile.write_text(fields, "utf-8")
    pairs = [("We sail at dawn.", "We sail at dawn."), ("Pay in 14 days.", "请在 15 天内付款。")]

    assert {finding.check for finding in check_all(make_sheet(pairs, profile="mine"))} == found
