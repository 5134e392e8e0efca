"""Reads what is known of languages from the YAML files that ship beside the code."""

from pathlib import Path
from typing import TypeVar

import msgspec

T = TypeVar("T")


def data_beside(module_file: str, shape: type[T]) -> T:
    """Reads the YAML file that has the module's name."""
    import yaml

    # Not `load_yaml`: these files' encoding is known, and every command waits for one of them.
    text = Path(module_file).with_suffix(".yaml").read_text(encoding="utf-8")
    loader = yaml.CSafeLoader if yaml.__with_libyaml__ else yaml.SafeLoader
    return msgspec.convert(yaml.load(text, loader), shape)
