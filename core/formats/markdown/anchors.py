"""Makes links follow headings into their translation, on the same page and on others."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, lru_cache
from pathlib import Path
from unicodedata import normalize
from urllib.parse import unquote

import regex
from markdown_it import MarkdownIt

from diglot.core.base.errors import DiglotError, MalformedError
from diglot.core.base.files import read_text
from diglot.core.base.value import Value
from diglot.core.domain.document import Kind
from diglot.core.formats.base import SitePage
from diglot.core.formats.markdown.blocks import MarkdownSlot
from diglot.core.formats.markdown.body import Body
from diglot.core.formats.markdown.front_matter import read_front_matter
from diglot.core.formats.markdown.pictures import abridge
from diglot.core.formats.markdown.site import (
    address_of,
    from_the_translation,
    has_ascii_anchors,
    linked_page,
)
from diglot.core.formats.markdown.spans import LOCAL_LINK

_NAMED_ELEMENT = re.compile(r"""\s(?:id|name)=["']?([^\s"'<>]+)|\{(?::? ?|/\* ?)#([^\s{}*]+)""")
_OWN_ANCHOR = re.compile(r"[ \t]*(?:\{[^{}#\n]*#|\[\[)")
_NOT_IN_WIKI_LINKS = re.compile(r"[#|^\[\]]")
_NOT_IN_SLUGS = regex.compile(r"[^\p{Alphabetic}\p{M}\p{Nd}\p{Pc} -]")
_INLINE = MarkdownIt().enable("strikethrough")

SlugRule = Callable[[str, Counter[str]], str]
Link = tuple[str, str]
"""An address, which is empty for the page itself, and a fragment."""


class _Heading(Value, frozen=True):
    slot: MarkdownSlot
    words: str
    slug: str


class _Anchors:
    """The headings of a translated page, by the names that they had in its source."""

    def __init__(self, source: Body, pairs: Iterable[tuple[_Heading, _Heading]]) -> None:
        self._fixed = {html or own for html, own in _NAMED_ELEMENT.findall(source.text)}
        self._exact: dict[str, _Heading | None] = {}
        self._loose: dict[str, _Heading | None] = {}
        self._present = set(self._fixed)
        for old, new in pairs:
            is_same = (new.words, new.slug) == (old.words, old.slug)
            stays = is_same or _OWN_ANCHOR.match(source.text, old.slot.end)
            self._exact[old.slug] = None if stays else new
            self._loose.setdefault(_loosely(old.slug), self._exact[old.slug])
            self._present |= {new.slug, new.words}

    def moved(self, name: str) -> _Heading | None:
        """Returns None where a link to this name may stay as it is."""
        if name in self._fixed:
            return None
        return self._exact[name] if name in self._exact else self._loose.get(_loosely(name))

    def has(self, name: str) -> bool:
        return name in self._present


def follow_headings(
    source: Body,
    output: str,
    written: Callable[[MarkdownSlot], str],
    tree: SitePage | None = None,
    originals: Mapping[Link, str] = {},
) -> str:
    """Returns the output with its links mended.

    `written` gives what the output has for a heading of the source. `originals` has the source's
    fragments for those that came in with a translation, and may name a heading's earlier words.
    """
    if not any(link["fragment"] or link["heading"] or tree for link in LOCAL_LINK.finditer(output)):
        return output
    try:
        page = source.read_like(output)
    except MalformedError:  # Verifying the output will say so.
        return output
    rule = _mkdocs_slug if tree and has_ascii_anchors(tree) else _github_slug
    own = _Anchors(source, _paired_by_words(source, page, written, rule))
    code = sorted(_code(page))

    @cache
    def anchors_at(address: str) -> _Anchors | None:
        other = linked_page(tree, address) if tree and address else None
        if not address or (tree and other == tree.page):
            return own
        return _anchors_of(tree, other, rule) if tree and other else None

    def follow(link: re.Match[str]) -> str:
        at = bisect_right(code, (link.start(), len(output))) - 1
        if at >= 0 and link.start() < code[at][1]:
            return link[0]
        if link["heading"]:
            anchors = anchors_at(address_of(link))
            heading = anchors and anchors.moved(link["heading"])
            words = _NOT_IN_WIKI_LINKS.sub(" ", heading.words).strip() if heading else ""
            return f"[[{link['page']}#{words or link['heading']}"
        address, fragment = link["address"], link["fragment"]
        if fragment and (anchors := anchors_at(address_of(link))):
            if not anchors.has(unquote(fragment)):
                fragment = originals.get((address, fragment), fragment)
            fragment = _followed(fragment, anchors)
        address = from_the_translation(tree, address) if tree else address
        return link["opening"] + address + (link["mark"] + fragment if fragment else "")

    return LOCAL_LINK.sub(follow, output)


def original_fragments(pairs: Iterable[tuple[str, str]]) -> dict[Link, str]:
    """Pairs the links of each translation with those of its source, where only fragments differ."""
    originals = {}
    for source, translation in pairs:
        ours, theirs = _links(source), _links(translation)
        unused = [link for link in ours if link not in theirs]
        for link in (link for link in theirs if link not in ours):
            if original := next((each for each in unused if each[0] == link[0]), None):
                unused.remove(original)
                originals[link] = original[1]
    return originals


def _links(text: str) -> list[Link]:
    found = LOCAL_LINK.finditer(text) if "#" in text else ()
    return [(link["address"], link["fragment"]) for link in found if link["fragment"]]


def _followed(fragment: str, anchors: _Anchors) -> str:
    name = unquote(fragment)
    if not (heading := anchors.moved(name)):
        return fragment
    if " " in name:  # Obsidian links to the heading's very words.
        return re.sub(r"""[\s%()<>"'|\\]""", _percent_encoded, heading.words) or fragment
    return heading.slug or fragment


def _paired_by_words(
    source: Body, page: Body, written: Callable[[MarkdownSlot], str], rule: SlugRule
) -> Iterator[tuple[_Heading, _Heading]]:
    """Pairs headings by their words, since the output may add some and lack others."""
    waiting: defaultdict[str, deque[_Heading]] = defaultdict(deque)
    for heading in _headings(page, rule):
        waiting[heading.words].append(heading)
    for old in _headings(source, rule):
        text = written(old.slot).removeprefix(old.slot.lead).removesuffix(old.slot.trail)
        if alike := waiting[_words(text.removesuffix(old.slot.comments), page)]:
            yield old, alike.popleft()


def _anchors_of(tree: SitePage, page: Path, rule: SlugRule) -> _Anchors | None:
    """Reads another page's translation from the disk. It may not be written yet."""
    try:
        texts = [abridge(read_text(root / page)) for root in (tree.sources, tree.outputs)]
        return _paired_in_order(*texts, page.suffix == ".mdx", rule)
    except (DiglotError, OSError):
        return None


@lru_cache(maxsize=256)
def _paired_in_order(source: str, output: str, mdx: bool, rule: SlugRule) -> _Anchors | None:
    body = Body(source, read_front_matter(source).end, mdx=mdx)
    old, new = list(_headings(body, rule)), list(_headings(body.read_like(output), rule))
    return _Anchors(body, zip(old, new, strict=True)) if len(old) == len(new) else None


def _headings(body: Body, rule: SlugRule) -> Iterator[_Heading]:
    used: Counter[str] = Counter()
    for slot in body.outline.slots():
        if slot.kind is Kind.HEADING:
            words = _words(slot.content, body)
            has_own = _OWN_ANCHOR.match(body.text, slot.end)
            yield _Heading(slot, words, rule(words, Counter() if has_own else used))


def _github_slug(words: str, used: Counter[str]) -> str:
    """Makes GitHub's anchor for a heading. github-slugger cannot be imported on Python 3.14."""
    slug = first = _NOT_IN_SLUGS.sub("", words.lower()).replace(" ", "-")
    while slug in used:
        used[first] += 1
        slug = f"{first}-{used[first]}"
    used[slug] = 0
    return slug


def _mkdocs_slug(words: str, used: Counter[str]) -> str:
    """Makes MkDocs' anchor for a heading. For a Chinese one it is a number, such as `_2`."""
    letters = normalize("NFKD", words).encode("ascii", "ignore").decode()
    slug = first = re.sub(r"[-\s]+", "-", re.sub(r"[^\w\s-]", "", letters).strip().lower())
    while not slug or slug in used:
        used[first] += 1
        slug = f"{first}_{used[first]}"
    used[slug] = 0
    return slug


def _words(heading: str, body: Body) -> str:
    """Returns the heading as a browser shows it."""
    [line] = _INLINE.parseInline(" ".join(heading.split()), {"references": body.outline.references})
    shown = (each for each in line.children or () if each.type in ("text", "code_inline"))
    return "".join(each.content for each in shown).strip()


def _loosely(name: str) -> str:
    """Drops case, accents and punctuation from an anchor, since site generators differ on them."""
    return "".join(filter(str.isalnum, normalize("NFKD", name.casefold())))


def _code(page: Body) -> Iterator[tuple[int, int]]:
    yield from page.outline.code
    for slot in page.outline.slots():
        for span in page.syntax.spans(page.text[slot.start : slot.end]):
            if span.key.startswith(("`", "<code")):
                yield slot.start + span.start, slot.start + span.end


def _percent_encoded(sign: re.Match[str]) -> str:
    return "".join(f"%{byte:02X}" for byte in sign[0].encode())
