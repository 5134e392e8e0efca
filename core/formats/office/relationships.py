"""How the parts of an Office file lead to each other."""

import posixpath
from collections.abc import Iterator
from typing import NamedTuple

from diglot.core.base.xmlfile import Element, children
from diglot.core.formats.trees.package import Package


class Relationship(NamedTuple):
    id: str
    kind: str
    """The last word of its type, such as `chart`."""
    target: str
    """A part's name or an outside address. It is empty if the part is missing."""


def relationships(package: Package, part: str) -> Iterator[Relationship]:
    """Yields a part's relationships, or the package's own if `part` is empty."""
    folder, name = posixpath.split(part)
    if listing := package.find(posixpath.join(folder, "_rels", f"{name}.rels")):
        for each in children(package.parse(listing), "Relationship"):
            target = each.get("Target", "")
            if each.get("TargetMode") != "External":
                target = package.locate(target, part) or ""
            yield Relationship(each.get("Id", ""), each.get("Type", "").rpartition("/")[2], target)


def referred_to(element: Element) -> str:
    """Gives the ID of the relationship that an element names, and not its own `id`."""
    return next((value for name, value in element.items() if name.endswith("}id")), "")
