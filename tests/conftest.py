import os

import pytest
from hypothesis import HealthCheck, settings

from diglot.core.base.messages import use_language

# `pytest --hypothesis-profile long` searches afresh, and for much longer.
settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.register_profile(
    "long", settings.get_profile("quick"), derandomize=False, max_examples=10_000, print_blob=True
)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees the developer's own jobs, configuration, keys or language."""
    for name in list(os.environ):
        if name.endswith(("_API_KEY", "_AUTH_TOKEN")) or name.startswith(
            ("ANTHROPIC_", "OPENAI_", "DIGLOT_")
        ):
            monkeypatch.delenv(name)
    monkeypatch.setenv("DIGLOT_HOME", str(tmp_path / "home"))
    # The scripted model's Chinese means nothing, so only tests that ask for it read for meaning.
    monkeypatch.setenv("DIGLOT_SEMANTIC_MODEL", "none")
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LANG", "C.UTF-8")
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.fail.Keyring")
    use_language(None)
    return tmp_path / "home"


@pytest.fixture
def semantic(home, monkeypatch):
    """The real embedding model, downloaded once."""
    monkeypatch.delenv("DIGLOT_SEMANTIC_MODEL")


@pytest.fixture
def ear(monkeypatch):
    """A scripted recogniser in Whisper's place. `ear.record` makes files that it can hear."""
    from support.recordings import ScriptedEar

    return ScriptedEar(monkeypatch)


@pytest.fixture
def server():
    """A scripted model at `server.url`."""
    from support.server import ScriptedServer  # aiohttp is slow to import.

    with ScriptedServer() as scripted:
        yield scripted


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    monkeypatch.setattr("diglot.core.pipeline.scheduling.scheduler.RETRY_WAIT", 0.01)
    monkeypatch.setattr("diglot.core.pipeline.scheduling.pace.FIRST_WAIT", 0.02)


@pytest.fixture
def diglot(capsys):
    """Runs a command in this process."""
    from diglot.tui.cli.main import main
    from support.jobs import Outcome

    def call(*arguments):
        capsys.readouterr()
        code = main([str(argument) for argument in arguments])
        return Outcome(code, *capsys.readouterr())

    return call


@pytest.fixture
def run(diglot, server):
    """`diglot run` against the scripted server."""
    return lambda *more: diglot("run", *more, "--base-url", server.url, "--model", "test-model")


@pytest.fixture
def status(diglot):
    return lambda path: diglot("status", path, "--json").json["jobs"][0]


@pytest.fixture
def talk(tmp_path):
    """Writes subtitles with these lines, or with so many, and gives their path."""
    from support.jobs import sentences, srt

    def write(lines=6, name="talk.srt"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(srt(sentences(lines) if isinstance(lines, int) else lines), "utf-8")
        return path

    return write


@pytest.fixture
def output(tmp_path):
    """Where `talk` is written."""
    return tmp_path / "talk.zh-CN.srt"
