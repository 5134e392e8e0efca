"""The choice of a provider and a model, from the settings and the keys at hand."""

import dataclasses
import re
from collections.abc import AsyncGenerator, Iterable
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from diglot.core.base.command_line import install_command
from diglot.core.base.errors import DiglotError, UsageError
from diglot.core.base.messages import N_, _, message, shown
from diglot.core.config.settings import Settings
from diglot.core.providers.base import Event, FatalError, Progress, Provider, Request
from diglot.core.providers.presets import (
    CUSTOM_KEY_VARIABLE,
    Access,
    NoKeyError,
    PlainForm,
    Preset,
    find_access,
    key_file,
    load_presets,
)

if TYPE_CHECKING:
    from diglot.core.text.languages import Language

DEFAULT_PROVIDER = "anthropic"
OFFLINE_MODEL = "google-t5/t5-small"
_OFFLINE_PAIRS = {("en", "de"), ("en", "fr"), ("en", "ro")}
_OFFLINE_PACKAGES = ("ctranslate2", "huggingface_hub", "safetensors", "sentencepiece")
_HOW_TO_CONNECT = N_(
    "To connect a model, set ANTHROPIC_API_KEY, or name another with --provider or --base-url."
)


@dataclass(frozen=True)
class Connection:
    name: str
    model: str = ""
    provider: Provider | None = None
    """None when the work is done by hand."""
    advice: str = ""
    """What is off without a language model, or how to connect one."""
    concurrency: int = 8
    """The user's setting, or else the preset's."""
    chunk_scale: float = 1
    """What to multiply the profile's chunk size by."""
    effort: str | None = None
    access: Access | None = None


class _AwaitingKey(Provider):
    """Stands for a language model whose work can be planned and priced, but not yet sent."""

    async def prepare(self, progress: Progress) -> None:
        raise FatalError(message("No key is set."))

    def stream(self, request: Request) -> AsyncGenerator[Event, None]:
        raise FatalError(message("No key is set."))

    async def close(self) -> None:
        """Does nothing, since nothing was opened."""


def preset_names() -> list[str]:
    """Returns every name that `--provider` takes."""
    return [*load_presets(), "offline", "none"]


def connect(
    settings: Settings, source: "Language", target: "Language", access: Access | None = None
) -> Connection:
    """Chooses a provider and a model. Nothing is fetched or sent until `Provider.prepare`.

    `access` stands in for the key that would be found.
    """
    name = (settings.provider or "").lower()
    if name == "none":
        return Connection("none")
    if name == "offline":
        if not _offline_installed():
            raise DiglotError(_needs_extra("offline", "offline"))
        return _offline(settings, source, target)
    key_name, preset = endpoint_of(settings)
    access = access or find_access(key_name, preset)
    if preset.key_variables and not (access.has_key or settings.base_url):
        return _without_key(name, preset, settings, source, target)
    name = name or ("custom" if settings.base_url else DEFAULT_PROVIDER)
    connection = _remote(name, preset, _provider(name, preset, access, settings), settings)
    return _in_its_form(dataclasses.replace(connection, access=access), preset, source, target)


def connect_for_pricing(settings: Settings, source: "Language", target: "Language") -> Connection:
    """Returns the connection that there will be once the provider's key is entered."""
    if (settings.provider or "").lower() in ("none", "offline"):
        return connect(settings, source, target)
    name, preset = endpoint_of(settings)
    connection = _remote(name, preset, _AwaitingKey(), settings)
    return _in_its_form(connection, preset, source, target)


def endpoint_of(settings: Settings) -> tuple[str, Preset]:
    """Returns the name that the endpoint's key is kept under, and its preset."""
    name, presets = (settings.provider or DEFAULT_PROVIDER).lower(), load_presets()
    if name not in presets:
        names = ", ".join(preset_names())
        raise UsageError(
            _("There is no provider {name!r}. Choose from: {names}.", name=name, names=names)
        )
    if not settings.base_url:
        return name, presets[name]
    host = re.sub(r"[^\w.-]", "_", Access(settings.base_url).host.lower())
    return f"custom-{host[:100]}", _moved(presets[name], settings)


def _moved(preset: Preset, settings: Settings) -> Preset:
    """Returns the preset at the user's address, which never gets the preset's key."""
    if not settings.provider and not (settings.model or "claude").startswith("claude"):
        preset = replace(preset, effort=None)
    return replace(
        preset,
        base_url=settings.base_url,
        base_url_variable=None,
        key_variables=(CUSTOM_KEY_VARIABLE,),
    )


def _remote(name: str, preset: Preset, provider: Provider, settings: Settings) -> Connection:
    model = settings.model or preset.model
    if not model:
        raise UsageError(_("{name} has no default model. Name one with --model.", name=name))
    if not find_spec(preset.api):
        raise DiglotError(_needs_extra(name, preset.api))
    concurrency = settings.concurrency or preset.concurrency
    return Connection(name, model, provider, "", concurrency, preset.chunk_scale, preset.effort)


def _provider(name: str, preset: Preset, access: Access, settings: Settings) -> Provider:
    from diglot.core.providers.anthropic import AnthropicProvider
    from diglot.core.providers.openai import OpenAIProvider

    preset = replace(
        preset,
        stall_seconds=settings.stall_seconds or preset.stall_seconds,
        context_tokens=settings.context_tokens or preset.context_tokens,
    )
    if settings.workspace_id and name in (DEFAULT_PROVIDER, "custom"):
        preset = replace(preset, workspace_id=settings.workspace_id)
    return {"anthropic": AnthropicProvider, "openai": OpenAIProvider}[preset.api](preset, access)


def _form_by_name(model: str, presets: Iterable[Preset]) -> PlainForm | None:
    forms = [preset.plain for preset in presets if preset.plain]
    named = (f for f in reversed(forms) if any(n.lower() in model.lower() for n in f.models))
    return next(named, None)


def _in_its_form(
    connection: Connection, preset: Preset, source: "Language", target: "Language"
) -> Connection:
    """Wraps the provider of a model that only translates. Any other connection stays as it is."""
    model = connection.model
    if not (form := preset.plain or _form_by_name(model, load_presets().values())):
        return connection
    from diglot.core.providers.plain import PlainProvider

    if form.pairs and f"{source.code}>{target.code}" not in form.pairs:
        raise DiglotError(
            _(
                "{model} does not translate {source} into {target}. It supports {pairs}.",
                model=model,
                source=shown(source.name),
                target=shown(target.name),
                pairs=", ".join(form.pairs),
            )
        )
    assert connection.provider
    advice = _(
        "{model} only translates, a segment at a time. The brief, repairs, appeals, instructions, "
        "notes, headings and the refined mode are off.",
        model=model,
    )
    provider = PlainProvider(connection.provider, form, source, target)
    return dataclasses.replace(connection, provider=provider, advice=advice, effort=None)


def _without_key(
    name: str, preset: Preset, settings: Settings, source: "Language", target: "Language"
) -> Connection:
    if name:
        raise NoKeyError(
            _(
                "{name} needs a key. Set {variable}, or put `export {variable}=...` in {path}.",
                name=name,
                variable=preset.key_variables[0],
                path=key_file(name),
            ),
            name,
        )
    model = settings.model
    if model and "/" not in model and not Path(model).is_dir():
        return _by_hand(_("No key is set for {model}.", model=model))
    if _offline_installed():
        return _offline(settings, source, target)
    could_help = model or (source.code, target.code) in _OFFLINE_PAIRS
    return _by_hand(_("No key is set."), _needs_extra("offline", "offline") if could_help else "")


def _by_hand(why: str, more: str = "") -> Connection:
    return Connection("none", advice=" ".join(filter(None, (why, shown(_HOW_TO_CONNECT), more))))


def _offline(settings: Settings, source: "Language", target: "Language") -> Connection:
    from diglot.core.providers.local.offline import OfflineProvider

    model = settings.model or OFFLINE_MODEL
    if model == OFFLINE_MODEL and (source.code, target.code) not in _OFFLINE_PAIRS:
        why = _(
            "No model is connected for {source} to {target}: the offline one only translates "
            "English into German, French and Romanian.",
            source=shown(source.name),
            target=shown(target.name),
        )
        if settings.provider:  # It was named, so a key alone would change nothing.
            how = _("Name another with --provider, such as `--provider anthropic`.")
            return Connection("none", advice=f"{why} {how}")
        return _by_hand(why)
    advice = _(
        "The offline model follows no prompts, so terms, repairs, appeals, instructions, notes, "
        "headings and the refined mode are off."
    )
    return Connection("offline", model, OfflineProvider(model, source, target), advice, 1)


def _offline_installed() -> bool:
    return all(map(find_spec, _OFFLINE_PACKAGES))


def _needs_extra(name: str, extra: str) -> str:
    return _(
        "The {name} provider needs diglot's `{extra}` extra. To install it: `{command}`",
        name=name,
        extra=extra,
        command=install_command(extra),
    )
