"""Reads `--only` and `--skip`, which name parts of a source by number, range or heading."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from diglot.core.base.messages import _
from diglot.core.config.settings import Settings
from diglot.core.domain.document import Kind, Segment
from diglot.core.domain.outline import Section, outline_of, section_under, with_own_notes
from diglot.core.domain.state import Scope
from diglot.core.formats.base import Document
from diglot.core.text.markup import pieces_of

_SEPARATOR = re.compile(r"[,;、]")
_RANGE = re.compile(r"(\d{1,9})(?:\s*([-–—~〜])\s*(\d{1,9})?)?")
_NUMBERING = re.compile(r"^(?:\d+(?:\.\d+)*[.):]?|[a-z][.)]|[ivxlc]+[.)]|第\S+[章节節部篇])\s+")
_MOST_LISTED = 12
_LONGEST_TITLE = 40


class Selection(NamedTuple):
    outside: frozenset[int] = frozenset()
    """The segments that `--only` does not name."""
    skipped: frozenset[int] = frozenset()
    unknown: tuple[tuple[str, str], ...] = ()
    """Each name that the source does not have, after the setting that it stands in."""

    def scope_of(self, id: int) -> Scope:
        if id in self.skipped:
            return Scope.SKIPPED
        return Scope.OUTSIDE if id in self.outside else Scope.CHOSEN


def select(document: Document, settings: Settings) -> Selection:
    """Returns the segments that the two settings leave as they are."""
    only, skip = _items(settings.only, unless="all"), _items(settings.skip, unless="none")
    if not (only or skip):
        return Selection()
    finder = _Finder(document)
    # A text that stands in several places is translated if any of them is.
    chosen, unknown_only = finder.find(only, any)
    skipped, unknown_skip = finder.find(skip, all)
    outside = {segment.id for segment in document.segments} - chosen if only else set()
    unknown = [("only", name) for name in unknown_only] + [("skip", name) for name in unknown_skip]
    return Selection(frozenset(outside), frozenset(skipped), tuple(unknown))


def outline_in_brief(document: Document) -> str:
    """Returns a sentence that tells what can be chosen."""
    sections = outline_of(document.segments)
    if document.segments[0].page:
        first, last = sections[0].number, sections[-1].number
        return _("Its text is on pages {first} to {last}.", first=first, last=last)
    names = [f"{each.number} {title_of(each, document)}" for each in sections]
    if len(names) > _MOST_LISTED:
        listed = "; ".join([*names[: _MOST_LISTED - 2], "…", *names[-2:]])
        return _("Its parts are: {parts}. `diglot quote FILE` lists them all.", parts=listed)
    return _("Its parts are: {parts}.", parts="; ".join(names))


def title_of(section: Section, document: Document) -> str:
    """Returns a section's heading, or else its opening words."""
    words = _words(section.heading or document.segments[section.ids.start - 1], document)
    return words if len(words) <= _LONGEST_TITLE else f"{words[:_LONGEST_TITLE].rstrip()}…"


class _Finder:
    def __init__(self, document: Document) -> None:
        segments = self._segments = document.segments
        self._sections = outline_of(segments)
        self._named: defaultdict[str, list[int]] = defaultdict(list)
        """The segments under each heading. The names that the format gives are keys too."""
        self._repeated = [segment for segment in segments if segment.occurrences]
        occurrences = {each for segment in self._repeated for each in segment.occurrences}
        self._keys = {each: set(map(_key, each.names)) for each in occurrences}
        self._named.update((key, []) for keys in self._keys.values() for key in keys)
        self._pages = {each.number for each in self._sections} | {each.page for each in occurrences}
        for segment in segments:
            if segment.kind in (Kind.TITLE, Kind.HEADING):
                self._named[_key(_words(segment, document))] += section_under(segment, segments)

    def find(
        self, items: Sequence[str], quantifier: Callable[[Iterable[bool]], bool]
    ) -> tuple[set[int], list[str]]:
        """Returns the segments that the items name, and the items that name nothing.

        A repeated text counts if `any` of its places is named, or if `all` are.
        """
        numbers: set[int] = set()
        names: set[str] = set()
        unknown = []
        for item in self._rejoined(items):
            if found := self._by_number(item):
                numbers.update(found)
            elif keys := self._by_name(_key(item)):
                names.update(keys)
            else:
                unknown.append(item)
        ids = {id for each in self._sections if each.number in numbers for id in each.ids}
        ids.update(id for name in names for id in self._named[name])
        ids = with_own_notes(ids, self._segments)
        for segment in self._repeated:
            named = (o.page in numbers or bool(self._keys[o] & names) for o in segment.occurrences)
            if quantifier(named):
                ids.add(segment.id)
            else:
                ids.discard(segment.id)
        return ids, unknown

    def _rejoined(self, items: Sequence[str]) -> Iterator[str]:
        """Puts a heading together again that has a comma in it."""
        start = 0
        while start < len(items):
            ends = () if _RANGE.fullmatch(items[start]) else range(len(items), start + 1, -1)
            whole = (end for end in ends if self._by_name(_key(",".join(items[start:end]))))
            end = next(whole, start + 1)
            yield ",".join(items[start:end])
            start = end

    def _by_number(self, item: str) -> list[int]:
        if not (found := _RANGE.fullmatch(item)):
            return []
        first, dash, last = found.groups()
        end = int(last or first) if last or not dash else max(self._pages)
        return [number for number in self._pages if int(first) <= number <= end]

    def _by_name(self, key: str) -> list[str]:
        """Finds headings by name. The number may be left out, and a unique start is enough."""
        names = [key] if key in self._named else []
        names = names or [name for name in self._named if _NUMBERING.sub("", name) == key]
        if key and not names and not _RANGE.fullmatch(key):
            start = re.compile(re.escape(key) + r"(?!\w|\.\d)")
            names = [name for name in self._named if start.match(name)]
            names = names if len(names) == 1 else []
        return names


def _items(value: str | None, *, unless: str) -> list[str]:
    text = unicodedata.normalize("NFKC", value or "").strip()
    if text.casefold() == unless:
        return []
    return [item.strip() for item in _SEPARATOR.split(text) if item.strip()]


def _words(segment: Segment, document: Document) -> str:
    pieces = pieces_of(segment.text, document.syntax)
    return " ".join("".join(p.span.shown if p.span else p.text for p in pieces).split())


def _key(name: str) -> str:
    """Returns a name without what people type in different ways."""
    plain = unicodedata.normalize("NFKC", name).casefold().replace("’", "'")
    return ",".join(" ".join(part.split()) for part in _SEPARATOR.split(plain)).rstrip(".:。")
