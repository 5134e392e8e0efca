"""Reads a YAML file into a typed value."""

from pathlib import Path
from typing import TypeVar

import msgspec
import yaml

from diglot.core.files import blame, read_text

T = TypeVar("T")


def load_yaml(path: Path, kind: type[T]) -> T:
    with blame(path):
        return msgspec.convert(yaml.safe_load(read_text(path)) or {}, kind)
