"""Reads a YAML file into a typed value, and names the line of whatever is wrong with it.

The wanted type decides what a scalar means, not YAML's guess: `to: no` is Norwegian.
"""

import math
import os
import re
from collections.abc import Collection, Hashable, Iterator
from contextlib import suppress
from difflib import get_close_matches
from enum import EnumType
from functools import cache, lru_cache
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, cast, get_args, get_origin

import msgspec
import yaml
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from diglot.core.base.decoding import decode
from diglot.core.base.errors import MalformedError
from diglot.core.base.files import blame, read_bytes
from diglot.core.base.limits import MAX_NESTING
from diglot.core.base.messages import N_, _, shown

T = TypeVar("T")

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_NULL = "tag:yaml.org,2002:null"
_BOOLEANS = yaml.SafeLoader.bool_values
_MAX_ALIASED_NODES = 10_000
_MISTYPED_COLON = re.compile(r"^ *[\w-]+(?:：|:[\xa0\u3000])", re.MULTILINE)
_NOUNS: dict[Any, str] = {
    bool: N_("true or false"),
    int: N_("a whole number"),
    float: N_("a number"),
    str: N_("text"),
    list: N_("a list"),
    dict: N_("`name: value` lines"),
}


def yaml_files(folder: Path, suffixes: tuple[str, ...] = (".yaml",)) -> dict[str, Path]:
    """Returns a folder's YAML files by stem. Each job asks, so only the listing is done afresh."""
    try:
        names = tuple(os.listdir(folder))  # noqa: PTH208
    except OSError:
        return {}
    return dict(_by_stem(folder, names, suffixes))


@lru_cache(maxsize=16)
def _by_stem(folder: Path, names: tuple[str, ...], suffixes: tuple[str, ...]) -> dict[str, Path]:
    paths = (folder / name for name in sorted(names) if name.lower().endswith(suffixes))
    return {path.stem: path for path in paths}


def load_yaml(path: Path, kind: type[T]) -> T:
    with blame(path):
        return cast(T, _parsed(read_bytes(path), cast(Hashable, kind)))


@lru_cache(maxsize=64)
def _parsed(data: bytes, kind: Hashable) -> object:
    """Parses a file once for all the jobs that read it. Nobody may change the shared value."""
    return _read(compose(decode(data)), kind, _("the file"))


def read_scalar(text: str, kind: Any) -> object:
    """Reads a value as a person types it. Raises ValueError, which says what was expected."""
    for option in _options(kind):
        shape = _shape(option)
        if shape in (str, Any, object):
            candidate: object = text
        elif isinstance(shape, EnumType) and text not in (names := list(map(str, shape))):
            nearest = get_close_matches(text.lower(), names, 1, 0)[0]
            raise ValueError(
                _("cannot be {text!r}. Did you mean {nearest!r}?", text=text[:60], nearest=nearest)
            )
        elif shape is Literal:
            candidate = {_fold(str(word)): word for word in get_args(option)}.get(_fold(text))
        else:
            candidate = _BOOLEANS.get(text.lower()) if shape is bool else text.strip()
        with suppress(msgspec.ValidationError):
            value = msgspec.convert(candidate, option, strict=False)
            if not isinstance(value, float) or math.isfinite(value):
                return value
    raise ValueError(_unlike(kind, repr(text[:60])))


@cache
def fields_of(kind: type[msgspec.Struct]) -> dict[str, Any]:
    """Returns each field's type, by its name in YAML."""
    return {field.encode_name: field.type for field in msgspec.structs.fields(kind)}


def compose(text: str) -> Node:
    """Returns the tree with its line numbers, for a file whose shape no one type describes."""
    try:
        _check_size(text)
        root: Node | None = yaml.compose(text, _LOADER)
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(error, text) from None
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, text.find(chr(error.character))) + 1
        raise MalformedError(line, _("contains a control character. Remove it.")) from None
    return MappingNode("", []) if root is None or root.tag == _NULL else root


def _check_size(text: str) -> None:
    """Goes by events, because building a deep tree would overflow the C loader's stack."""
    sizes: dict[str | None, int] = {}
    unclosed: list[tuple[str | None, int]] = []
    nodes = aliased = 0
    for event in yaml.parse(text, _LOADER):
        if isinstance(event, yaml.AliasEvent):
            size = sizes.get(event.anchor, 1)
            nodes, aliased = nodes + size, aliased + size
        elif isinstance(event, yaml.ScalarEvent):
            nodes += 1
        elif isinstance(event, yaml.CollectionStartEvent):
            unclosed.append((event.anchor, nodes))
            sizes[event.anchor] = _MAX_ALIASED_NODES + 1  # An alias inside itself has no end.
            nodes += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, start = unclosed.pop()
            sizes[anchor] = nodes - start
        if len(unclosed) > MAX_NESTING:
            raise MalformedError(
                _line(event), _("nested more than {limit} deep.", limit=MAX_NESTING)
            )
        if aliased > _MAX_ALIASED_NODES:
            raise MalformedError(_line(event), _("aliases repeat too much. Write the values out."))


def _syntax_error(error: yaml.MarkedYAMLError, text: str) -> MalformedError:
    if mistyped := _MISTYPED_COLON.search(text):
        return MalformedError(
            text.count("\n", 0, mistyped.start()) + 1,
            _("a full-width colon or an unusual space follows the name. Type a plain `: ` there."),
        )
    # An unclosed quote or a missing colon is noticed lines later than it was typed.
    began_earlier = any(word in (error.context or "") for word in ("quoted", "simple key", "flow"))
    mark = error.context_mark if began_earlier else error.problem_mark
    index = mark.line if mark else 0
    line = "".join(text.split("\n")[index : index + 1])
    if "\t" in line:
        return MalformedError(index + 1, _("YAML does not allow tabs here. Use spaces."))
    problem = ", ".join(filter(None, (error.context, error.problem)))
    return MalformedError(
        index + 1, _("not YAML: {problem}. Check colons, quotes and indents.", problem=problem)
    )


def _read(node: Node, kind: Any, name: str) -> object:
    try:
        if isinstance(node, ScalarNode):
            if node.tag == _NULL and _shape(kind) in (Any, object):
                return None
            if node.tag == _NULL and NoneType in get_args(kind):
                return None
            return read_scalar(node.value, kind)
        wanted = list if isinstance(node, SequenceNode) else dict
        for option in _options(kind):
            if _shape(option) in (wanted, Any, object):
                read = _read_list if wanted is list else _read_mapping
                return msgspec.convert(read(node, option, name), option)
        raise ValueError(_unlike(kind, shown(_NOUNS[wanted])))
    except msgspec.ValidationError as error:
        raise MalformedError(_line(node), f"{name}: {error}.") from None
    except ValueError as error:
        raise MalformedError(_line(node), f"{name} {error}") from None


def _read_list(node: Node, kind: Any, name: str) -> list[object]:
    kinds = [item for item in get_args(kind) if item is not ...] or [Any]
    return [
        _read(item, kinds[index % len(kinds)], _("an item of {name}", name=name))
        for index, item in enumerate(node.value)
    ]


def _read_mapping(node: Node, kind: Any, name: str) -> dict[object, object]:
    fields = fields_of(kind) if _is_struct(kind) else None
    key_kind, value_kind = get_args(kind) or (str, Any)
    values: dict[object, object] = {}
    lines: dict[object, int] = {}
    for key_node, value_node in node.value:
        key = _read(key_node, key_kind, _("a name in {name}", name=name))
        if fields is not None:
            key = _field_named(str(key), fields, _line(key_node))
            value_kind = fields[key]
        if key in lines:
            raise MalformedError(
                _line(key_node),
                _("{key} is also on line {line}. Keep one.", key=key, line=lines[key]),
            )
        lines[key] = _line(key_node)
        if fields is None or value_node.tag != _NULL:  # A field left blank keeps its default.
            values[key] = _read(value_node, value_kind, str(key))
    return values


def _field_named(key: str, names: Collection[str], line: int) -> str:
    if key in names:
        return key
    folded = {_fold(name): name for name in names}
    if _fold(key) in folded:
        return folded[_fold(key)]
    close = get_close_matches(_fold(key), folded, n=1)
    if close:
        problem = _(
            "unknown key {key!r}. Did you mean {name}?", key=key[:60], name=folded[close[0]]
        )
    else:
        problem = _(
            "unknown key {key!r}. Choose from: {names}.", key=key[:60], names=", ".join(names)
        )
    raise MalformedError(line, problem)


def _options(kind: Any) -> Iterator[Any]:
    members = get_args(kind) if get_origin(kind) in (Union, UnionType) else (kind,)
    return (member for member in members if member is not NoneType)


def _shape(kind: Any) -> Any:
    """Returns a type's shape in YAML: `list`, `dict`, `Literal`, or a scalar's own type."""
    origin = get_origin(kind) or kind
    if origin is Annotated:
        return _shape(get_args(kind)[0])
    if origin in (tuple, set, frozenset):
        return list
    return dict if _is_struct(origin) else origin


def _unlike(kind: Any, given: str) -> str:
    return _("should be {wanted}, not {given}.", wanted=_describe(kind), given=given)


def _describe(kind: Any) -> str:
    nouns: list[str] = []
    for option in _options(kind):
        if _shape(option) is Literal:
            nouns += map(str, get_args(option))
            continue
        noun = shown(_NOUNS.get(_shape(option), N_("another value")))
        for bounds in getattr(option, "__metadata__", ()):
            noun = shown(bounds.description or "") or noun
            if bounds.gt is not None:
                noun = _("{kind} above {bound}", kind=noun, bound=bounds.gt)
            if bounds.ge is not None:
                noun = _("{kind} of at least {bound}", kind=noun, bound=bounds.ge)
        nouns.append(noun)
    return _(" or ").join(nouns)


def _is_struct(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, msgspec.Struct)


def _fold(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))


def _line(item: Node | yaml.Event) -> int:
    return item.start_mark.line + 1 if item.start_mark else 1
