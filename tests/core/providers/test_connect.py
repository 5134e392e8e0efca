import subprocess
import sys

import pytest

from diglot.core.base.errors import DiglotError, UsageError
from diglot.core.config.settings import Settings
from diglot.core.providers import connection
from diglot.core.providers.connection import preset_names
from diglot.core.text.languages import resolve_language


def connect(to="zh", **settings):
    return connection.connect(Settings(**settings), resolve_language("en"), resolve_language(to))


def save(path, text, encoding="utf-8"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode(encoding))


def test_anthropic_is_the_default_once_it_has_a_key(monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "k")
    found = connect("de")
    assert (found.name, found.model, found.effort) == ("anthropic", "claude-sonnet-5-6", "low")
    assert (found.concurrency, found.chunk_scale) == (16, 1)


def test_with_no_key_the_offline_model_takes_its_pairs():
    found = connect("de")
    assert (found.name, found.model, found.concurrency) == ("offline", "google-t5/t5-small", 1)
    assert not found.provider.follows_prompts


@pytest.mark.parametrize(
    ("settings", "advice"),
    [
        ({}, "ANTHROPIC_API_KEY"),
        ({"provider": "offline"}, "--provider anthropic"),
        ({"to": "de", "model": "claude-opus-5-6"}, "ANTHROPIC_API_KEY"),
    ],
)
def test_with_no_model_there_is_advice(settings, advice):
    found = connect(**settings)
    assert found.provider is None
    assert advice in found.advice


def test_work_by_hand_needs_no_advice(monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "k")
    found = connect(provider="None")
    assert (found.provider, found.advice) == (None, "")


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setattr(connection, "find_spec", lambda _: None)
    assert "[offline]" in connect("de").advice
    with pytest.raises(DiglotError, match=r"\[offline\]"):
        connect("de", provider="offline")
    with pytest.raises(DiglotError, match=r"\[openai\]"):
        connect(provider="openai", base_url="http://127.0.0.1:1", model="m")


def test_a_local_server_gets_less_at_once_unless_told():
    found = connect(provider="ollama", model="m")
    assert (found.concurrency, found.chunk_scale) == (1, 0.4)
    assert connect(provider="ollama", model="m", concurrency=3).concurrency == 3


def test_a_custom_endpoint_gets_effort_only_for_claude():
    assert connect(base_url="http://127.0.0.1:1").effort == "low"
    assert connect(base_url="http://127.0.0.1:1", model="qwen").effort is None


@pytest.mark.parametrize(
    ("settings", "kind", "words"),
    [
        ({"provider": "deepseek"}, DiglotError, r"Set DEEPSEEK_API_KEY.*deepseek\.env"),
        ({"provider": "deepsek"}, UsageError, "Choose from: anthropic, deepseek"),
        ({"provider": "ollama"}, UsageError, "--model"),
        ({"base_url": "localhost:11434"}, DiglotError, "should look like"),
        ({"base_url": "http://localhost:port"}, DiglotError, "should look like"),
    ],
)
def test_mistakes_are_explained(settings, kind, words):
    with pytest.raises(kind, match=words):
        connect(**settings)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_key_file_serves_its_own_provider_only(home, encoding):
    lines = '# Mine\r\n\r\nexport DEEPSEEK_API_KEY="d$k"\r\nGLM_API_KEY=g\r\n'
    save(home / "keys/deepseek.env", lines, encoding)
    access = connect(provider="deepseek").provider.access
    assert access.key == "d$k"
    assert "d$k" not in repr(access)
    with pytest.raises(DiglotError, match="needs a key"):
        connect(provider="glm")


def test_a_filed_key_ignores_an_address_in_the_environment(home, monkeypatch):
    save(home / "keys/anthropic.env", "export ANTHROPIC_API_KEY=k")
    monkeypatch.setenv("ANTHROPIC_BASE_URL", "http://127.0.0.1:1")
    assert connect().provider.access.host == "api.anthropic.com"


@pytest.mark.parametrize(
    ("text", "words"), [("sk-secret\n", "line 1"), ("GLM_API_KEY=“sk-secret”", "stray character")]
)
def test_a_bad_key_file_is_explained_without_the_key(home, text, words):
    save(home / "keys/glm.env", text)
    with pytest.raises(DiglotError, match=words) as caught:
        connect(provider="glm")
    assert "secret" not in str(caught.value)


def test_azure_takes_its_address_from_beside_its_key(monkeypatch):
    monkeypatch.setenv("AZURE_OPENAI_API_KEY", "k")
    monkeypatch.delenv("AZURE_OPENAI_ENDPOINT", raising=False)
    with pytest.raises(DiglotError, match="Set AZURE_OPENAI_ENDPOINT"):
        connect(provider="azure", model="m")
    monkeypatch.setenv("AZURE_OPENAI_ENDPOINT", "https://mine.test/")
    assert connect(provider="azure", model="m").access.url == "https://mine.test/openai/v1"


def test_users_add_presets(home):
    save(home / "providers.yaml", "Mine:\n  api: openai\n  base_url: http://x.test\n  model: m\n")
    assert preset_names()[-3:] == ["mine", "offline", "none"]
    assert connect(provider="mine").provider.sdk == "openai"
    save(home / "providers.yaml", "mine:\n  base_url: http://x.test\n  modle: m\n")
    with pytest.raises(DiglotError, match=r"providers\.yaml: line 3.*model"):
        preset_names()


def test_connecting_imports_nothing_slow():
    code = """
import sys
from diglot.core.text.languages import resolve_language as language
from diglot.core.providers.connection import connect
from diglot.core.config.settings import Settings
for settings in (Settings(), Settings(base_url="http://127.0.0.1:1")):
    assert connect(settings, language("en"), language("de")).provider
print({"anthropic", "openai", "httpx2", "ctranslate2", "numpy"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
