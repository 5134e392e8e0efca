import json
import re

import pytest
from rich.cells import cell_len

from diglot.core import api
from diglot.core.base.messages import shown, use_language
from diglot.core.domain.document import Translation
from diglot.core.domain.state import State
from support.books import edited
from support.jobs import answer, chinese, sentences
from support.server import Reply

HANZI = re.compile("[一-鿿]")


@pytest.fixture
def is_chinese(diglot):
    return lambda: "当前服务商为" in diglot("config", "--test", "--provider", "none").err


@pytest.fixture
def in_chinese(monkeypatch):
    monkeypatch.setenv("LANG", "zh_CN.UTF-8")


@pytest.fixture
def troubled(talk, server):
    """The model leaves line 2 in English, and the server rejects line 5."""
    lines = sentences(6)
    rejection = Reply(status=400, message="Filtered.")
    server.script = lambda request: (
        rejection if 5 in request.records else answer(request, {2: f"2|{lines[1]}"})
    )
    return talk(lines)


@pytest.mark.parametrize(
    ("variables", "setting", "chinese"),
    [
        ({}, "", False),
        ({"LANG": "zh_CN.UTF-8"}, "", True),
        ({"LANG": "zh_SG.UTF-8"}, "", True),
        ({"LANG": "de_DE.UTF-8"}, "", False),
        ({"LANG": "en_US.UTF-8", "LC_ALL": "zh_CN.GB18030"}, "", True),
        ({"LANG": "zh_CN.UTF-8", "LC_ALL": "C"}, "", False),
        ({"LANGUAGE": "de:zh_CN:en"}, "", True),
        ({"LANGUAGE": "en_GB:zh_CN"}, "", False),
        ({}, "ui_language: zh-CN", True),
        ({}, "UI-Language: zh", True),
        ({}, "ui_language: zh-Hans", True),
        ({"LANG": "zh_CN.UTF-8"}, "ui_language: en", False),
    ],
)
def test_the_locale_is_followed_unless_a_language_is_set(
    is_chinese, home, monkeypatch, variables, setting, chinese
):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    home.mkdir()
    (home / "config.yaml").write_text(setting, "utf-16")
    assert is_chinese() is chinese


def test_without_a_locale_the_system_is_asked(is_chinese, monkeypatch):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("locale.getdefaultlocale", lambda variables: ("zh_CN", "cp936"))
    assert is_chinese()


def test_help_comes_although_the_configuration_is_broken(diglot, home):
    home.mkdir()
    (home / "config.yaml").write_text("ui_language: [zh")
    assert diglot("--help").code == 0


def test_people_read_chinese_and_programs_english(in_chinese, troubled, run, diglot, status, home):
    ran = run(troubled)

    assert ran.code == 3
    report = next(home.rglob("REPORT.md")).read_text("utf-8")
    for text in (ran.out, diglot("status", troubled).out, report):
        assert "没有译成简体中文。" in text
        assert "不接受此请求（Filtered）。" in text
    stored = json.loads(next(home.rglob("status.json")).read_text("utf-8"))
    for job in (status(troubled), stored, api.status(troubled)[0]):
        residue, request = (each["message"] for each in job["findings"] if each["blocking"])
        assert residue == "This is not translated into Simplified Chinese."
        assert request.endswith("rejected the request (Filtered).")


def test_what_was_stored_in_chinese_reads_in_english(
    in_chinese, troubled, run, diglot, monkeypatch
):
    run(troubled)
    monkeypatch.setenv("LANG", "C.UTF-8")
    assert not HANZI.search(diglot("status", troubled).out)


def test_prompts_are_the_same_in_either_language(troubled, run, server, monkeypatch, tmp_path):
    prompts = []
    for locale in ("C.UTF-8", "zh_CN.UTF-8"):
        monkeypatch.setenv("LANG", locale)
        monkeypatch.setenv("DIGLOT_HOME", str(tmp_path / locale))
        server.requests = []
        run(troubled, "--concurrency", 1)
        prompts.append([(request.system, request.user) for request in server.requests])
    assert prompts[0] == prompts[1]
    assert any("residue: This is not translated" in user for _system, user in prompts[1])


def test_check_and_the_connection_test_keep_their_json_in_english(in_chinese, talk, diglot):
    source, translation = talk(["Where were you?"]), talk(["你去哪儿了。"], "talk.zh-CN.srt")
    assert "原文是问句" in diglot("check", source, translation).out
    assert not HANZI.search(diglot("check", source, translation, "--json").out)
    assert not HANZI.search(diglot("config", "--test", "--provider", "none", "--json").out)


def test_help_is_in_chinese_and_fits_the_terminal(in_chinese, diglot, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    main, run = diglot("--help").out, diglot("run", "--help").out
    assert re.search("status +查看这些文件或所有任务的进度。", main)
    assert run.startswith("用法: diglot run")
    assert "显示本帮助并退出。" in run
    assert "[默认：draft]" in run
    assert max(map(cell_len, (main + run).splitlines())) <= 80

    monkeypatch.setenv("LANG", "C.UTF-8")
    assert not HANZI.search(diglot("run", "--help").out)


def test_errors_from_click_yaml_and_the_system_are_in_chinese(in_chinese, diglot, home, talk):
    assert "没有 '--forse' 这个选项。" in diglot("run", "--forse").err
    assert "文件或文件夹不存在" in diglot("check", talk(), home / "absent.srt").err
    home.mkdir(exist_ok=True)
    (home / "config.yaml").write_text("concurrency: many")
    assert "第 1 行：concurrency 应为 大于 0 的整数，而不是 'many'。" in diglot("config").err


def test_a_table_comes_back_in_another_language_than_it_went_out_in(
    in_chinese, talk, run, diglot, status, monkeypatch, tmp_path
):
    path, table = talk(2), tmp_path / "table.docx"
    run(path)
    diglot("export", path, "--format", "table", "-o", table)
    first = chinese(sentences(2)[0])[:2]
    table.write_bytes(edited(table.read_bytes(), first, "改过", "word/document.xml"))

    monkeypatch.setenv("LANG", "C.UTF-8")
    assert diglot("import", path, table).code == 0
    assert status(path)["corrections"][0]["wanted"].startswith("改过")
    assert status(path)["unmatched"] == []


def test_a_finding_that_was_stored_as_a_sentence_still_shows():
    use_language("zh-CN")
    assert shown("The translation is empty.") == "译文为空。"
    assert shown("Missing: {\\an8}.") == "Missing: {\\an8}."


def test_a_suggestion_is_not_taken_for_a_message():
    use_language("zh-CN")
    (finding,) = State(suggestions=(Translation("Save"),)).open_findings(1, ())
    assert shown(finding.wording) == "Save"
