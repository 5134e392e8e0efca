"""Writes settings into config.yaml, and leaves the rest of it as its owner wrote it."""

import sys
from collections.abc import Iterator, Mapping, MutableMapping
from difflib import SequenceMatcher
from io import StringIO
from typing import Any, get_origin

import msgspec
from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from diglot.core.base.errors import DiglotError
from diglot.core.base.files import blame, read_text, write_atomically
from diglot.core.base.home import config_file
from diglot.core.base.messages import _
from diglot.core.base.yamlfile import read_scalar
from diglot.core.config.choices import Choices
from diglot.core.config.settings import Setting


def read_value(setting: Setting, text: str) -> object:
    """Reads a value from one line, as a person types it. An empty line gives None."""
    if not text:
        return None
    try:
        if get_origin(setting.kind) is not dict:
            return read_scalar(text, setting.kind)
        table = YAML(typ="base", pure=True).load(text if text.startswith("{") else f"{{{text}}}")
        return msgspec.to_builtins(msgspec.convert(table, setting.kind, strict=False))
    except (YAMLError, RecursionError):
        raise DiglotError(_("Write it as `name: value, name: value`.")) from None
    except (ValueError, msgspec.ValidationError) as error:
        raise DiglotError(f"{setting.name}: {error}") from None


def value_text(value: object) -> str:
    """Writes a value as the line that `read_value` takes."""
    if isinstance(value, dict):
        yaml = _yaml()
        yaml.default_flow_style = True
        return _dumped(yaml, value).strip()[1:-1]
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else str(value)


def save_as_defaults(named: Mapping[str, object]) -> None:
    """Saves what the flags change. Another provider sets the old one's models aside."""
    chosen = Choices(named)
    pairs = zip(Choices().explain(), chosen.explain(), strict=True)
    if changes := {new.name: new.public for old, new in pairs if old.public != new.public}:
        save_settings(changes)


def save_settings(values: Mapping[str, object]) -> None:
    """Writes the values into config.yaml. None takes a setting back to its default."""
    path, yaml = config_file(), _yaml()
    Choices(values).explain()  # Neither a bad value nor a broken file gets any further.
    before = read_text(path) if path.exists() else ""
    with blame(path):
        try:
            document = yaml.load(before) or {}
        except YAMLError:
            raise DiglotError(_("it cannot be changed from here. Edit it by hand.")) from None
        for name, value in values.items():
            key = next((key for key in document if _letters(key) == _letters(name)), name)
            if value is not None or key in document:
                _put(document, key, value)  # A line left blank keeps its comment and its place.
        after = _dumped(yaml, document) if document else ""
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, "".join(f"{line}\n" for line in _with_comments(after, before)))


def _letters(name: str) -> list[str]:
    return [letter for letter in name.lower() if letter.isalnum()]


def _put(mapping: MutableMapping[str, Any], key: str, value: object) -> None:
    """Sets a value, but leaves what stays the same untouched, so that it keeps its layout."""
    old = mapping.get(key)
    if isinstance(old, dict) and isinstance(value, dict) and value:
        for gone in old.keys() - value.keys():
            del old[gone]
        for name, each in value.items():
            _put(old, name, each)
    elif key not in mapping or old != value:
        mapping[key] = value


def _with_comments(after: str, before: str) -> Iterator[str]:
    """Puts back the comments that ruamel.yaml drops: under what is removed, or in an empty file."""
    old, new = before.splitlines(), after.splitlines()
    kept = {line.strip() for line in new}
    for _how, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        lines = [line.strip() for line in old[start:end]]
        lost = [line for line in lines if line.startswith("#") and line not in kept]
        fresh = new[new_start:new_end]
        yield from lost + fresh if start == 0 else fresh + lost


def _yaml() -> YAML:
    yaml = YAML()
    yaml.preserve_quotes, yaml.width = True, sys.maxsize
    return yaml


def _dumped(yaml: YAML, value: object) -> str:
    yaml.dump(value, text := StringIO())
    return text.getvalue()
