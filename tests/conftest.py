import os

import pytest


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees the developer's own jobs, configuration or keys."""
    for name in list(os.environ):
        if name.endswith(("_API_KEY", "_AUTH_TOKEN")) or name.startswith(
            ("ANTHROPIC_", "OPENAI_", "DIGLOT_")
        ):
            monkeypatch.delenv(name)
    monkeypatch.setenv("DIGLOT_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def server():
    """A scripted model at `server.url`."""
    from support.server import ScriptedServer  # aiohttp is slow to import.

    with ScriptedServer() as scripted:
        yield scripted
