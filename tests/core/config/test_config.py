"""config.py, and through it yamlfile.py."""

import pytest

from diglot.core.base.errors import DiglotError, UsageError
from diglot.core.base.home import config_file
from diglot.core.config.choices import Choices
from diglot.core.config.settings import Settings, StageSettings


def configure(text, encoding="utf-8"):
    config_file().parent.mkdir(parents=True, exist_ok=True)
    config_file().write_bytes(text.encode(encoding))


@pytest.mark.parametrize("text", [None, "", "# Nothing yet.\n", "---\n", "model:\nstages:\n"])
def test_nothing_set_gives_the_defaults(text):
    if text is not None:
        configure(text)
    assert Choices({}).settings == Settings()


def test_each_layer_wins_over_the_one_below_and_says_so():
    configure("to: zh-CN\nquality: refined\nconcurrency: 2\nbudget: 1")
    choices = Choices({"concurrency": 3, "budget": 2}).amended({"budget": 0}).explain()
    found = {choice.name: choice[1:] for choice in choices}
    assert found["to"] == ("zh-CN", str(config_file()))
    assert found["concurrency"] == (3, "the command line")
    assert found["budget"] == (0, "the command line")
    assert found["appeals"] == ("hold", "default")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
def test_a_file_as_people_type_it(encoding):
    lines = (
        "To: no|from: en|Chunk-Size: ALL|keep sdh: Yes|model: 3.10|instructions: 请使用简洁的口语"
    )
    configure(lines.replace("|", "\r\n"), encoding)
    assert Choices({}).settings == Settings(
        to="no",
        source_language="en",
        chunk_size="all",
        keep_sdh=True,
        model="3.10",
        instructions="请使用简洁的口语",
    )


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("concurency: 4", "line 2: unknown key 'concurency'. Did you mean concurrency"),
        ("concurrency: 0", "line 2: concurrency should be a whole number above 0"),
        ("budget: 1,50", "line 2: budget should be a number"),
        ("budget: inf", "line 2: budget should be a number"),
        ("quality: best", "line 2: quality should be draft or refined"),
        ("to: fr", "line 2: to is also on line 1"),
        ("model: [a]", "line 2: model should be text"),
        ("stages:\n  draft:\n    modle: x", "line 4: unknown key 'modle'"),
        ("stages:\n  drafts: {}", "line 3: .*should be .*draft"),
        ("stages:\n\tdraft: {}", "line 3: YAML does not allow tabs"),
        ("prices:\n  m: {input: 1}", "line 3: .*output"),
        ('model: "x\nbudget: 1', "line 2: not YAML"),
        ("model：x\nbudget: 1", "line 2: a full-width colon"),
        ("model:\xa0x\nbudget: 1", "line 2: .* an unusual space"),
        ("model x\nbudget: 1", "line 2: not YAML"),
        ("keys: " + "[" * 60 + "]" * 60, "line 2: nested more than"),
        ("keys: &a [*a]", "line 2: aliases repeat too much"),
    ],
)
def test_a_mistake_names_its_line(text, problem):
    configure(f"to: de\n{text}\n")
    with pytest.raises(DiglotError, match=rf"config\.yaml: {problem}"):
        Choices({}).explain()


def test_a_bad_flag_is_a_usage_error():
    with pytest.raises(UsageError, match="--chunk-size should be a whole number above 0 or all"):
        Choices({"chunk_size": "many"}).explain()


def test_another_provider_does_not_inherit_models_or_an_address():
    configure("base_url: http://a.test\nmodel: a\nstages:\n  review: {model: b, effort: high}")
    assert Choices({"concurrency": 2}).settings.model == "a"
    settings = Choices({"provider": "deepseek"}).settings
    assert (settings.base_url, settings.model) == (None, None)
    assert settings.stages == {"review": StageSettings(effort="high")}
