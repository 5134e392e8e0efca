"""The base of every frozen type."""

from msgspec import Struct


class Value(Struct, frozen=True, omit_defaults=True):
    """An immutable, comparable value. The store keeps its field names, so never rename one."""
