"""Reads the YAML or TOML block at the top of a Markdown file."""

import json
import re
import tomllib
from collections.abc import Container, Iterator, Mapping, Sequence
from datetime import time
from typing import NamedTuple

import yaml
from yaml.representer import SafeRepresenter

from diglot.core.base.errors import MalformedError
from diglot.core.base.limits import MAX_FRONT_MATTER
from diglot.core.base.messages import _
from diglot.core.base.value import Value

# A block between two rules is front matter only if it opens with a field, after any comments.
_OPENING = re.compile(
    r"""\n*(?:---[ \t]*\n(?=(?:[ \t]*(?:\#.*)?\n)*+[ \t]*["']?[\w$@][\w .:$@-]*["']?:(?!//))
    |(?P<toml>\+\+\+)[ \t]*\n)""",
    re.VERBOSE,
)
_YAML_END = re.compile(r"^(?:---|\.\.\.)[ \t]*$\n?", re.MULTILINE)
_TOML_END = re.compile(r"^\+\+\+[ \t]*$\n?", re.MULTILINE)
_TOML_STRING = re.compile(
    r"""^[ \t]*["']?([\w.-]+)["']?[ \t]*=[ \t]*"""
    r"""("{3}.*?"{3}|'{3}.*?'{3}|"(?:\\.|[^"\\])*"|'[^']*')""",
    re.MULTILINE | re.DOTALL,
)
# The fields that documentation tools show, at any depth, as in `sidebar.label` or `hero.tagline`.
_VISIBLE = re.compile(
    r"(?:(?:sub|link|short|nav|menu|sidebar|seo|meta|og|pagination)[_:-]?)?"
    r"(?:title|label|description)|summary|excerpt|abstract|intro|lead|tagline|text|details"
    r"|caption|(?:image[_-]?)?alt",
    re.IGNORECASE,
)
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]")
_UNPRINTABLE = re.compile("[\x7f-\x9f\u2028\u2029\ufffe\uffff]")
_URL = re.compile(r"https?://[^\s<>]+", re.IGNORECASE)
_SOURCE_FIELDS = ("source", "source_url", "url", "link", "original_url")

Fields = dict[str, tuple[str, ...]]
Entries = Sequence[tuple[yaml.ScalarNode, yaml.Node]]


class VisibleField(NamedTuple):
    name: str
    """The name of a nested field follows those around it, with dots between."""
    start: int
    end: int
    """The two offsets are those of its value, with its quotes."""
    text: str


_Reading = tuple[Fields, list[VisibleField], Entries]


class FrontMatter(Value, frozen=True):
    end: int = 0
    """Where the body starts."""
    fields: Mapping[str, tuple[str, ...]] = {}
    """The text of each field's values, by its name in lower case."""
    visible: Sequence[VisibleField] = ()
    """The fields that a site shows to its readers, in order."""
    entries: Entries = ()

    def values(self, *names: str) -> list[str]:
        """Returns the values of the first field that has any, with `[[links]]` as plain names."""
        found = self.fields.get(self.first_filled(*names), ())
        return list(filter(None, (_WIKI_LINK.sub(r"\1", value).strip() for value in found)))

    def first_filled(self, *names: str) -> str:
        filled = (name for name in names if any(map(str.strip, self.fields.get(name, ()))))
        return next(filled, "")

    def without(self, names: Container[str]) -> str:
        """Returns the other fields as lines of YAML, spelled as they were."""
        kept = [(key, value) for key, value in self.entries if key.value.lower() not in names]
        root = yaml.MappingNode("tag:yaml.org,2002:map", kept, flow_style=False)
        text = yaml.serialize(root, allow_unicode=True, width=MAX_FRONT_MATTER)
        return re.sub(r"(?m)^\.\.\.\n", "", text) if kept else ""

    @property
    def title(self) -> str:
        return next((field.text for field in self.visible if field.name.lower() == "title"), "")

    @property
    def source_field(self) -> str:
        """The name of the field that holds the original's address."""
        names = (name for name in _SOURCE_FIELDS if any(map(_URL.search, self.values(name))))
        return next(names, "")

    @property
    def source_url(self) -> str:
        url = next(filter(None, map(_URL.search, self.values(self.source_field))), None)
        if url is None:
            return ""
        return url[0].removesuffix(")") if url.string[: url.start()].endswith("](") else url[0]


def read_front_matter(text: str) -> FrontMatter:
    opening = _OPENING.match(text)
    closing = opening and (_TOML_END if opening["toml"] else _YAML_END).search(text, opening.end())
    if not opening or not closing:
        return FrontMatter()
    start = opening.end()
    line = text.count("\n", 0, start) + 1
    if closing.start() - start > MAX_FRONT_MATTER:
        limit = f"{MAX_FRONT_MATTER:,}"
        problem = _("the front matter is longer than the limit of {limit} characters.", limit=limit)
        raise MalformedError(line, problem)
    read = _read_toml if opening["toml"] else _read_yaml
    try:
        fields, visible, entries = read(text[start : closing.start()], line)
    except RecursionError:
        problem = _("the front matter is nested too deeply. Flatten it.")
        raise MalformedError(line, problem) from None
    visible = [
        VisibleField(name, start + first, start + last, " ".join(value.split()))
        for name, first, last, value in visible
    ]
    return FrontMatter(closing.end(), fields, visible, entries)


def quote(value: str) -> str:
    """Returns a string that YAML and TOML both read back."""
    return json.dumps(_UNPRINTABLE.sub(" ", value), ensure_ascii=False)


def _read_yaml(block: str, line: int) -> _Reading:
    # Nodes, not values: they know where they stand, and `title: 1984` stays text.
    try:
        root = yaml.compose(block, yaml.SafeLoader)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        raise MalformedError(
            line + (mark.line if mark else 0),
            _(
                "the front matter is not valid YAML. Put quotes around a value that has `: ` in "
                "it or starts with a symbol."
            ),
        ) from None
    entries = _entries(root)
    fields = {key.value.lower(): _scalars(value) for key, value in entries}
    return fields, list(_visible_in_yaml(block, root, "", set())), entries


def _visible_in_yaml(
    block: str, node: yaml.Node | None, name: str, seen: set[yaml.Node]
) -> Iterator[VisibleField]:
    """Yields the fields that readers see. An alias of an earlier node is left as it is."""
    if node is None or node in seen:
        return
    seen.add(node)
    if isinstance(node, yaml.SequenceNode):
        for item in node.value:
            if not isinstance(item, yaml.ScalarNode):
                yield from _visible_in_yaml(block, item, name, seen)
    elif isinstance(node, yaml.MappingNode):
        for key, value in _entries(node):
            yield from _visible_in_yaml(block, value, f"{name}.{key.value}".lstrip("."), seen)
    elif _VISIBLE.fullmatch(name.rpartition(".")[2]) and not node.tag.endswith((":null", ":bool")):
        start, end = node.start_mark.index, node.end_mark.index
        if anchor := re.match(r"&\S+\s+", block[start:end]):
            start += anchor.end()
        yield VisibleField(name, start, start + len(block[start:end].rstrip()), node.value)


def _entries(root: yaml.Node | None) -> Entries:
    pairs = root.value if isinstance(root, yaml.MappingNode) else ()
    return [(key, value) for key, value in pairs if isinstance(key, yaml.ScalarNode)]


def _scalars(node: yaml.Node, depth: int = 3) -> tuple[str, ...]:
    """Returns a value's texts, also from an unquoted `[[link]]` or an author's mapping."""
    if isinstance(node, yaml.ScalarNode):
        return () if node.tag.endswith(":null") else (node.value,)
    if isinstance(node, yaml.MappingNode):
        children = [value for key, value in node.value if key.value == "name"]
    else:
        children = node.value
    return tuple(text for child in children[:100] if depth for text in _scalars(child, depth - 1))


def _read_toml(block: str, line: int) -> _Reading:
    try:
        table = tomllib.loads(block)
    except tomllib.TOMLDecodeError as error:
        place = re.search(r"at line (\d+)", str(error))
        raise MalformedError(
            line + (int(place[1]) - 1 if place else 0),
            _("the front matter is not valid TOML. Put quotes around text."),
        ) from None
    fields = {
        name.lower(): tuple(map(str, value if isinstance(value, list) else [value]))
        for name, value in table.items()
        if not isinstance(value, dict)
    }
    root = _TomlRepresenter(sort_keys=False).represent_data(table)
    return fields, list(_visible_in_toml(block)), _entries(root)


def _visible_in_toml(block: str) -> Iterator[VisibleField]:
    for found in _TOML_STRING.finditer(block):
        if _VISIBLE.fullmatch(found[1].rpartition(".")[2]):
            tables = re.findall(r"(?m)^\[+([\w.-]+)\]", block[: found.start()])
            name = ".".join([*tables[-1:], found[1]])
            yield VisibleField(name, *found.span(2), tomllib.loads(f"text = {found[2]}")["text"])


class _TomlRepresenter(SafeRepresenter):
    """YAML has all of TOML's types but the time of day."""


_TomlRepresenter.add_representer(time, lambda self, value: self.represent_str(str(value)))
