"""Finds the passwords and keys that an address may hold, so that none is stored or printed."""

import re
from urllib.parse import unquote

# The second form is for a password with a bare slash in it, which is not a port.
_LOGIN = re.compile(r"(?:\w+://)?+([^/]*|[^/:\[]*:(?!\d+(?:[/?]|$)).*)@")
_PUBLIC_PARAMETERS = ("api-version", "api_version")


def without_credentials(url: str) -> str:
    """Returns the address with no login, and with no parameter that could be a key."""
    if login := _LOGIN.match(url):
        url = url[: login.start(1)] + url[login.end() :]
    address, _mark, query = url.partition("?")
    public = [pair for pair in query.split("&") if pair.partition("=")[0] in _PUBLIC_PARAMETERS]
    return f"{address}?{'&'.join(public)}" if public else address


def credentials_in(url: str) -> list[str]:
    """Returns what `without_credentials` takes out, both as it is written and as it is meant."""
    found = []
    if login := _LOGIN.match(url):
        user, _colon, password = login[1].partition(":")
        found.append(password or user)
        url = url[login.end() :]
    for pair in url.partition("?")[2].split("&"):
        name, _equals, value = pair.partition("=")
        if name not in _PUBLIC_PARAMETERS:
            found.append(value or name)
    return [spelling for secret in found if secret for spelling in (secret, unquote(secret))]
