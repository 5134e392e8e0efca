"""What is known about each endpoint, and where its key is kept."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from io import StringIO
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal
from urllib.parse import parse_qsl, urlsplit

from msgspec import Meta

from diglot.core.base.credentials import credentials_in
from diglot.core.base.errors import DiglotError, MalformedError
from diglot.core.base.files import blame, read_text
from diglot.core.base.home import config_folder
from diglot.core.base.messages import Message, _, message, shown
from diglot.core.base.yamlfile import load_yaml
from diglot.core.config.settings import Positive, YamlSection

if TYPE_CHECKING:
    from dotenv.parser import Binding

KEYRING_VARIABLE = "DIGLOT_KEYRING_ENTRY"
"""Stands in a key file in place of the key, so that a keyring is only asked for what it has."""
CUSTOM_KEY_VARIABLE = "DIGLOT_API_KEY"


class NoKeyError(DiglotError):
    """The provider that was named cannot work without one."""

    def __init__(self, problem: str, provider: str) -> None:
        super().__init__(problem)
        self.provider = provider


class PlainForm(YamlSection, frozen=True):
    """How a model that only translates is asked for one text. Jinja templates."""

    user: str
    system: str = ""
    options: str = "{}"
    """Gives further fields of the request's body, as JSON."""
    models: tuple[str, ...] = ()
    """A model with one of these in its name is asked so under any preset."""
    pairs: tuple[str, ...] = ()
    """Such as `ja>zh`, for a model that knows no others."""


class Preset(YamlSection, frozen=True):
    base_url: str
    api: Literal["anthropic", "openai"] = "anthropic"
    base_url_variable: str | None = None
    """Names another address for the key that it is set beside."""
    default_path: str = ""
    """For an address that is given with no path."""
    key_variables: tuple[str, ...] = ()
    model: str | None = None
    effort: str | None = None
    takes_temperature: bool = False
    thinking_tokens: Annotated[int, Meta(ge=0)] = 8000
    max_output_tokens: Positive | None = None
    context_tokens: Positive | None = None
    """For a server that cuts a longer request without saying so."""
    workspace_id: str | None = None
    is_local: bool = False
    """It serves a model on this machine, so a proxy has no business seeing the text."""
    limit_name: Literal["max_tokens", "max_completion_tokens"] = "max_tokens"
    concurrency: Positive = 8
    chunk_scale: Annotated[float, Meta(gt=0)] = 1
    stall_seconds: Annotated[float, Meta(gt=0)] = 60
    batches: bool = False
    plain: PlainForm | None = None

    def completed(self, url: str) -> str:
        """Returns the address, with the default path if it has none."""
        address, mark, query = url.partition("?")
        if "/" in address.rstrip("/").partition("://")[2] or not self.default_path:
            return url
        return address.rstrip("/") + self.default_path + mark + query


@dataclass(frozen=True)
class Access:
    """An address, and the key that belongs to it."""

    url: str = field(repr=False)
    key: str = field(default="", repr=False)
    origin: str | Message = ""
    """Where the key was found, or where one would be looked for."""
    keyring_entry: str = ""
    """Where the key is until the provider starts, which is when it can be waited for."""

    def __post_init__(self) -> None:
        try:
            parts = urlsplit(self.url)
            usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            usable = False
        if not usable or not self.url.isprintable():
            raise DiglotError(
                _("The base URL should look like https://host/path or http://host:port.")
            )
        if not all("!" <= character <= "~" for character in self.key):
            wording = _(
                "{origin} contains a space or a stray character. Paste it again.",
                origin=shown(self.origin),
            )
            raise DiglotError(wording)

    @property
    def has_key(self) -> bool:
        return bool(self.key or self.keyring_entry)

    @property
    def host(self) -> str:
        """The host and port, for messages. The rest of an address may hold a secret."""
        return urlsplit(self.url).netloc.rpartition("@")[2]

    @property
    def base(self) -> str:
        """The address without its query, so that a route can be added to it."""
        return self.url.partition("?")[0].rstrip("/")

    @property
    def query(self) -> dict[str, object]:
        return dict(parse_qsl(urlsplit(self.url).query))

    @property
    def secrets(self) -> list[str]:
        """All that a message must not repeat, the longest first. Proxies have passwords too."""
        proxies = [url for name, url in os.environ.items() if name.lower().endswith("_proxy")]
        found = [secret for url in (self.url, *proxies) for secret in credentials_in(url)]
        return sorted(filter(None, [self.key, *found]), key=len, reverse=True)


def load_presets() -> dict[str, Preset]:
    """Returns the presets by name. A user's preset hides a built-in one."""
    files = (Path(__file__).with_suffix(".yaml"), config_folder() / "providers.yaml")
    return {
        name.lower(): preset
        for path in files
        if path.exists()
        for name, preset in load_yaml(path, dict[str, Preset]).items()
    }


def key_file(name: str) -> Path:
    return config_folder() / "keys" / f"{name}.env"


def find_access(name: str, preset: Preset) -> Access:
    """Seeks a key in the environment, then in the provider's file. It may find none."""
    origin: str | Message
    url, key, origin = _key_in(os.environ, preset)
    entry = ""
    # An address with no key of its own has the one that is for any.
    for file in (name, "custom") if CUSTOM_KEY_VARIABLE in preset.key_variables else (name,):
        if key or entry:
            break
        path = key_file(file)
        variables = {each.key or "": each.value or "" for each in read_bindings(path)}
        url, key, variable = _key_in(variables, preset)
        if key:
            origin = message("{variable} in {path}", variable=variable, path=str(path))
        elif entry := variables.get(KEYRING_VARIABLE, ""):
            url = variables.get(preset.base_url_variable or "") or url
            origin = message("the system's keyring")
    if not url:
        problem = _(
            "{name} needs an address. Set {variable} in the same place as its key, {key}.",
            name=name,
            variable=preset.base_url_variable or "base_url",
            key=shown(origin),
        )
        raise DiglotError(problem) if key else NoKeyError(problem, name)
    return Access(preset.completed(url), key, origin, entry)


def _key_in(variables: Mapping[str, str], preset: Preset) -> tuple[str, str, str]:
    """Returns the address, the key, and the variable that holds it or should."""
    for variable in preset.key_variables:
        if key := variables.get(variable, "").strip():
            url = variables.get(preset.base_url_variable or "", "").strip()
            return url or preset.base_url, key, variable
    return preset.base_url, "", " / ".join(preset.key_variables)


def read_bindings(path: Path) -> "list[Binding]":
    """Returns a key file's lines, comments included."""
    if not path.exists():
        return []
    from dotenv.parser import parse_stream

    with blame(path):
        bindings = list(parse_stream(StringIO(read_text(path))))
        for binding in bindings:
            if binding.error or (binding.key and binding.value is None):
                raise MalformedError(binding.original.line, _("should be `export NAME=VALUE`."))
    return bindings
