"""Finds the pages that a page links to, in a tree of sources and in its translation."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from glob import escape
from pathlib import Path
from urllib.parse import quote, unquote

from diglot.core.formats.base import SitePage
from diglot.core.formats.markdown.spans import LOCAL_LINK

PAGE_SUFFIXES = (".md", ".mdx", ".markdown")

_INDEXES = ("index", "README", "_index")
_MKDOCS = ("mkdocs.yml", "mkdocs.yaml")


def address_of(link: re.Match[str]) -> str:
    """Returns a `LOCAL_LINK`'s address. That of Jekyll's `link` tag starts at the site's root."""
    if link["heading"]:
        return link["page"]
    return f"/{link['address']}" if link["opening"].startswith("{%") else link["address"]


def linked_page(tree: SitePage, address: str) -> Path | None:
    """Returns the page that the address names, relative to the tree's root."""
    for place in _places(tree.page, unquote(address).partition("?")[0]):
        stem = place.removesuffix(".html")
        stems = [stem, *(f"{stem}/{index}" for index in _INDEXES)]
        for name in [place, *(each + suffix for each in stems for suffix in PAGE_SUFFIXES)]:
            page = Path(os.path.normpath(name))
            is_inside = not page.is_absolute() and ".." not in page.parts
            if is_inside and page.suffix in PAGE_SUFFIXES and os.path.isfile(tree.sources / page):  # noqa: PTH113
                return page
    return _numbered_page(tree, address)


def pages_with_linked_headings(tree: SitePage, text: str) -> set[Path]:
    links = LOCAL_LINK.finditer(text)
    addresses = {address_of(link) for link in links if link["fragment"] or link["heading"]}
    pages = (linked_page(tree, address) for address in addresses if address)
    return {page for page in pages if page}


def from_the_translation(tree: SitePage, address: str) -> str:
    """Returns an address that still finds a file outside the tree, from the translated page."""
    if not address.startswith("../"):
        return address
    target = Path(os.path.normpath(tree.sources / tree.page.parent / unquote(address)))
    if target.is_relative_to(tree.sources) or not os.path.isfile(target):  # noqa: PTH113
        return address
    return quote(Path(os.path.relpath(target, tree.outputs / tree.page.parent)).as_posix())


def has_ascii_anchors(tree: SitePage) -> bool:
    """Tells whether MkDocs builds the site with its own rule, which keeps only ASCII."""
    for folder in (tree.sources, *tree.sources.parents[:2]):
        for name in _MKDOCS:
            with suppress(OSError):
                return not re.search(rb"(?m)^[^#\n]*slugify", (folder / name).read_bytes())
    return False


def _numbered_page(tree: SitePage, address: str) -> Path | None:
    """Finds the page `01-guide/2-setup.md`, which Docusaurus serves as `guide/setup`."""
    for place in _places(_without_numbers(tree.page), unquote(address)):
        wanted = Path(os.path.normpath(place))
        if wanted.parts and not wanted.is_absolute() and ".." not in wanted.parts:
            for path in tree.sources.glob("/".join(f"*{escape(part)}*" for part in wanted.parts)):
                page = path.relative_to(tree.sources)
                is_page = page.suffix in PAGE_SUFFIXES
                if is_page and _without_numbers(page).with_suffix("") == wanted:
                    return page
    return None


def _without_numbers(page: Path) -> Path:
    return Path(*(re.sub(r"^\d+[-_](?=\w)", "", part) for part in page.parts))


def _places(page: Path, address: str) -> Iterator[str]:
    if address.startswith("/"):
        # The site's own address may begin with folders that the sources do not have.
        parts = address.strip("/").split("/")
        yield from ("/".join(parts[skipped:]) or "." for skipped in range(len(parts)))
    else:
        yield str(page.parent / address)
        yield str(page.with_suffix("") / address)  # Many sites serve a page as a folder.
        yield address  # A wiki's link names a page from the root.
