"""The settings in force: defaults, then config.yaml, then what a job or a flag names."""

from collections.abc import Mapping
from functools import cache, cached_property
from typing import Any, NamedTuple

import msgspec

from diglot.core.base.credentials import without_credentials
from diglot.core.base.errors import UsageError
from diglot.core.base.files import read_text
from diglot.core.base.home import config_file
from diglot.core.base.messages import N_, _
from diglot.core.base.yamlfile import load_yaml, read_scalar
from diglot.core.config.settings import SETTINGS, Settings

_TIED_TO_PROVIDER = ("provider", "base_url", "model", "glossary_model", "proofread_model")


class SettingValue(NamedTuple):
    name: str
    value: object
    origin: str

    @property
    def public(self) -> object:
        """Returns the value to print or store: an address loses its password and keys."""
        if self.name == "base_url" and isinstance(self.value, str):
            return without_credentials(self.value)
        return self.value


def place_of(name: str) -> str:
    """Returns the file and line of a setting, for a message about its value."""
    lines = enumerate(read_text(config_file()).lower().split("\n"), 1)
    number = next((n for n, line in lines if f"{name}:" in line), 1)
    return _("{file}: line {line}", file=config_file(), line=number)


class Choices:
    """The settings that someone has named, checked. The rest come from config.yaml or default."""

    def __init__(self, named: Mapping[str, object] = {}) -> None:
        """Takes values by their names in config.yaml. A value of None is left out."""
        self.named = _checked(named)

    @property
    def stored(self) -> dict[str, Any]:
        """Returns what was named, as a job may keep it."""
        return {name: SettingValue(name, value, "").public for name, value in self.named.items()}

    @property
    def names_provider(self) -> bool:
        return "provider" in self.named or "base_url" in self.named

    def amended(self, named: Mapping[str, object]) -> "Choices":
        """Returns these choices with others over them. None takes a choice back."""
        return Choices({**self.named, **named})

    def lasting(self) -> "Choices":
        """Returns only the choices that a job keeps from one run to the next."""
        return Choices({name: v for name, v in self.named.items() if SETTINGS[name].about.lasting})

    def connection(self) -> "Choices":
        """Returns only the choices of a provider, its address and its models."""
        return Choices({name: self.named.get(name) for name in _TIED_TO_PROVIDER})

    def without_connection(self) -> "Choices":
        return self.amended(dict.fromkeys(_TIED_TO_PROVIDER))

    @cached_property
    def settings(self) -> Settings:
        return msgspec.convert({choice.name: choice.value for choice in self.explain()}, Settings)

    def explain(self) -> list[SettingValue]:
        """Returns every setting, with its value as plain data and where that came from."""
        filed = _read_file()
        chosen = {
            name: SettingValue(name, value, str(config_file())) for name, value in filed.items()
        }
        if _changes_provider(filed, self.named):
            chosen = _without_provider(chosen)
        for name, value in self.named.items():
            chosen[name] = SettingValue(name, value, N_("the command line"))
        return [
            chosen.get(name) or SettingValue(name, setting.default, N_("default"))
            for name, setting in SETTINGS.items()
        ]


def _read_file() -> dict[str, Any]:
    if not config_file().exists():
        return {}
    return dict(msgspec.to_builtins(load_yaml(config_file(), _shape_of_file())))


@cache
def _shape_of_file() -> type[msgspec.Struct]:
    """Returns Settings with no defaults, so that a default typed out counts as the file's."""
    fields = [(name, setting.kind | None, None) for name, setting in SETTINGS.items()]
    return msgspec.defstruct("Typed", fields, omit_defaults=True)


def _checked(values: Mapping[str, object]) -> dict[str, Any]:
    checked = {}
    for name, value in values.items():
        if value is None:
            continue
        flag = f"--{name.replace('_', '-')}"
        if name not in SETTINGS:
            raise UsageError(_("{flag} is not a setting. `diglot config` lists them.", flag=flag))
        try:
            if isinstance(value, str | int | float):
                checked[name] = read_scalar(str(value), SETTINGS[name].kind)
            else:
                checked[name] = msgspec.to_builtins(msgspec.convert(value, SETTINGS[name].kind))
        except (ValueError, msgspec.ValidationError) as error:
            raise UsageError(f"{flag} {error}") from None
    return checked


def _changes_provider(below: Mapping[str, object], layer: Mapping[str, object]) -> bool:
    if "provider" in layer:
        before = below.get("provider") or ("custom" if "base_url" in below else "anthropic")
        return str(layer["provider"]).lower() != str(before).lower()
    return "base_url" in layer and "provider" in below and "base_url" not in below


def _without_provider(chosen: Mapping[str, SettingValue]) -> dict[str, SettingValue]:
    """Drops the settings that belong to one provider, such as its address and model names."""
    kept = {name: choice for name, choice in chosen.items() if name not in _TIED_TO_PROVIDER}
    if (stages := kept.get("stages")) and isinstance(stages.value, dict):
        rest = {stage: {**options, "model": None} for stage, options in stages.value.items()}
        kept["stages"] = stages._replace(value=rest)
    return kept
