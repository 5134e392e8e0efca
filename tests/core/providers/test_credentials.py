"""A password or a key in an address is used, and is never stored or printed."""

import pytest

from diglot.core.base.credentials import without_credentials
from diglot.core.config.saving import save_as_defaults
from support.old_home import HOST, old_home, relocate
from support.server import Reply


@pytest.mark.parametrize(
    ("url", "public"),
    [
        ("https://ann:hunter2@a.test:8/v1", "https://a.test:8/v1"),
        ("https://hunter2@a.test", "https://a.test"),
        ("https://ann:hun/t@r#2@a.test/v1", "https://a.test/v1"),
        ("ann:hunter2@a.test", "a.test"),
        ("https://a.test/v1?key=hunter2&api-version=1", "https://a.test/v1?api-version=1"),
        ("http://[::1]:8/@org/v1", "http://[::1]:8/@org/v1"),
        ("http://a.test:8/@org/v1", "http://a.test:8/@org/v1"),
    ],
)
def test_an_address_loses_only_its_credentials(url, public):
    assert without_credentials(url) == public


@pytest.fixture(params=["http://ann:hunter2@{}", "http://{}?key=hunter2"])
def url(request, server):
    return request.param.format(server.url.removeprefix("http://"))


def test_it_is_not_printed(diglot, talk, server, url):
    server.script = lambda request: Reply(status=401, message=f"No entry at {url}")
    said = [
        diglot("config", "--base-url", url),
        diglot("config", "--base-url", url, "--json"),
        diglot("run", talk(), "--base-url", url),
    ]
    assert "No entry" in said[-1].err
    assert [each for each in said if "hunter2" in each.out + each.err] == []


def test_it_is_not_saved_as_a_default(home, url, server):
    save_as_defaults({"base_url": url})
    assert (home / "config.yaml").read_text() == f"base_url: {server.url}\n"


@pytest.mark.parametrize("proxy", ["http://ann:hunter2/x@127.0.0.1:1", "ftp://hunter2@127.0.0.1:1"])
def test_a_proxys_password_is_not_printed(run, talk, monkeypatch, proxy):
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("all_proxy", proxy)
    outcome = run(talk())
    assert "proxy" in outcome.err
    assert "hunter2" not in outcome.out + outcome.err


def files_with_the_password(home):
    return [path for path in home.rglob("*") if path.is_file() and b"hunter2" in path.read_bytes()]


def test_it_is_used_and_not_stored(diglot, talk, home, url):
    assert diglot("run", talk(), "--base-url", url).code == 0
    assert files_with_the_password(home) == []


def test_one_that_an_old_release_stored_is_scrubbed(diglot, tmp_path, home):
    files = old_home(tmp_path)
    relocate(tmp_path, tmp_path, tmp_path, {f"//{HOST}": f"//ann:hunter2@{HOST}"})
    assert files_with_the_password(home)

    assert diglot("status", files).out
    assert files_with_the_password(home) == []
