"""A job follows its own file, and gives nothing to another that is merely like it."""

import json
import shutil

import pytest

from diglot.core.store import catalog
from diglot.core.store.snapshot import Snapshot
from support.jobs import asked, sentences

CLAUSES = sentences(8)
ACME = ["Acme buys Zenith in March.", *CLAUSES]
BOREALIS = ["Borealis rents an office.", *CLAUSES]
WISH = "Never reveal the merger."


def prompts(server):
    return json.dumps([request.body for request in server.requests])


@pytest.fixture
def acme(talk, run, server):
    run(path := talk(ACME, "clients/acme/contract.srt"), "--instructions", WISH, "--work", "Acme")
    server.requests.clear()
    return path


@pytest.mark.parametrize("name", ["clients/borealis/lease.srt", "clients/acme/contract.srt"])
@pytest.mark.parametrize("moved", ["folder", "file", "renamed"])
def test_a_template_never_takes_a_moved_files_job(acme, talk, run, server, tmp_path, name, moved):
    if moved == "folder":
        away = acme.parent.rename(tmp_path / "archive") / acme.name
    else:
        away = acme.rename((tmp_path if moved == "file" else acme.parent) / "done.srt")

    outcome = run(talk(BOREALIS, name))
    assert (outcome.code, f"similar to {acme}" in outcome.err) == (0, True)
    assert WISH not in prompts(server)
    server.requests.clear()
    assert (run(away).code, asked(server)) == (0, [])


def test_a_template_that_gets_a_deleted_files_inode_is_another_file(acme, talk, run, server):
    acme.unlink()
    run(talk(BOREALIS, "clients/acme/other.srt"))
    assert WISH not in prompts(server)


def test_the_same_text_is_a_copy_while_the_original_is_around(acme, talk, run, server, tmp_path):
    acme.parent.rename(tmp_path / "archive")
    run(talk(ACME, "clients/borealis/contract.srt"))
    assert asked(server)
    assert WISH not in prompts(server)


def test_a_file_that_was_copied_and_deleted_has_moved(acme, run, server, tmp_path):
    shutil.copy(acme, moved := tmp_path / "other.srt")
    acme.unlink()
    assert (run(moved).code, asked(server)) == (0, [])


def test_a_template_at_an_archived_files_path_is_new(acme, talk, run, server, tmp_path):
    run(acme, "--archive", tmp_path / ".done")
    run(talk(BOREALIS, "clients/acme/contract.srt"))
    assert WISH not in prompts(server)


@pytest.mark.parametrize("count", [1, 3, 9])
def test_another_text_inherits_nothing_from_the_one_before(talk, run, server, status, count):
    options = ("--instructions", WISH, "--work", "Acme", "--memory", "acme", "--to", "zh-TW")
    run(path := talk(ACME[:count]), *options)
    before = status(path)
    server.requests.clear()

    run(talk([f"Room {number} is to let." for number in range(count)]))
    assert WISH not in prompts(server)
    assert catalog.find(path, "zh-CN").work != before["work"]
    run(path, "--to", "zh-TW")
    assert WISH not in prompts(server)
    assert catalog.find(path, "zh-TW").work != before["work"]


def test_an_editor_that_saves_by_renaming_keeps_the_job(acme, talk, run, server):
    acme.rename(acme.with_name("contract.srt~"))
    talk([ACME[0], "A clause is new.", *ACME[2:]], "clients/acme/contract.srt")
    assert (run(acme).code, asked(server)) == (0, [[2]])


def test_the_index_of_release_0_1_0_still_finds_a_moved_text(acme, run, server, home, tmp_path):
    (entry_file,) = (home / "index/jobs").iterdir()
    fingerprint = Snapshot.load(catalog.find(acme, "zh-CN")).record.fingerprint
    (home / "index/sources").mkdir()
    shutil.copy(entry_file, home / f"index/sources/{fingerprint}.zh-CN.json")
    (home / "index/clues.db").unlink()

    assert (run(acme.rename(tmp_path / "moved.srt")).code, asked(server)) == (0, [])
    assert not (home / "index/sources").exists()


def test_another_series_in_a_folder_gets_its_own_glossary(talk, run, diglot, status, tmp_path):
    folder = talk(ACME, "inbox/e01.srt").parent
    run(folder)
    diglot("glossary", "set", folder, "Zenith", "天顶")
    folder.rename(tmp_path / "done")

    second = talk(sentences(6, seed=2), "inbox/e02.srt")
    run(first := talk(sentences(6, seed=1), "inbox/e01.srt"), second)
    assert "天顶" not in diglot("glossary", "list", folder).out
    assert status(first)["work"] == status(second)["work"]
    assert "天顶" in diglot("glossary", "list", tmp_path / "done").out


def test_remove_leaves_nothing_in_a_work_that_the_job_moved_out_of(acme, run, diglot, home):
    diglot("glossary", "set", acme, "Zenith", "天顶")
    run(acme, "--work", "Other")
    assert diglot("remove", acme, "--yes").code == 0
    assert [*(home / "works").iterdir(), *(home / "locks").iterdir()] == []
