"""Puts a term's original in brackets after its first use, and only there.

It is done at writing, so the order in which chunks finished cannot matter.
"""

import re
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from diglot.core.domain.document import Kind, Segment, Translation
from diglot.core.domain.terms import Term, term_key
from diglot.core.formats.articles.everyday import real_terms
from diglot.core.formats.base import Layout, Translations
from diglot.core.formats.markdown.syntax import escape
from diglot.core.glossary.matching import Matcher, TermHit
from diglot.core.text.languages import detect_language
from diglot.core.text.markup import Role, Syntax, words_of
from diglot.core.text.scripts import IDEOGRAPHIC

_BRACKETS = re.compile(r" ?[(（]([^()（）]*)[)）]")
_CLOSING_QUOTES = re.compile("[”’»」』》]*")
_SPACE_BEFORE_WORD = re.compile(r" \w")
_UNBRACKETED = frozenset({Kind.TITLE, Kind.HEADING})


def with_originals(
    segments: Sequence[Segment], syntax: Syntax, translations: Translations, layout: Layout
) -> tuple[dict[int, Translation], list[Term]]:
    """Returns the translations with the brackets, and the terms that they use, in order."""
    result = dict(translations)
    terms = [term for term in layout.terms if term.rendering.casefold() != term.source.casefold()]
    if not terms:
        return result, []
    source_language = detect_language("\n".join(segment.text for segment in segments))
    matcher = Matcher(terms, source_language, layout.language)
    sources = {segment.id: words_of(segment.text, syntax) for segment in segments}
    running = (sources[segment.id] for segment in segments if segment.kind not in _UNBRACKETED)
    originals = _Originals(real_terms(running, matcher), syntax, layout)
    used: dict[str, Term] = {}
    for segment in segments:
        translation = translations.get(segment.id)
        present = {hit.term.key for hit in matcher.find(sources[segment.id])}
        if translation is None or translation.drop or not present:
            continue
        rendered = matcher.find_rendered(words_of(translation.text, syntax))
        hits = [hit for hit in rendered if hit.term.key in present]
        used |= {hit.term.key: hit.term for hit in hits}
        if segment.kind not in _UNBRACKETED:
            text = originals.put_in(translation.text, hits, segment)
            result[segment.id] = replace(translation, text=text)
    return result, list(used.values())


class _Originals:
    """Remembers which originals the reader has seen."""

    def __init__(self, wanted: set[str], syntax: Syntax, layout: Layout) -> None:
        self._wanted = wanted
        self._seen: set[str] = set()
        self._syntax = syntax
        self._by_hand = layout.by_hand
        is_wide = layout.language.script in IDEOGRAPHIC
        self._shape, self._comma = ("（{}）", "，") if is_wide else (" ({})", ", ")

    def put_in(self, text: str, hits: Iterable[TermHit], segment: Segment) -> str:
        # Brackets that the author or a person wrote are not ours to take out.
        may_cut = segment.id not in self._by_hand and not _BRACKETS.search(segment.text)
        words = words_of(text, self._syntax)
        asides = [found.span(1) for found in _BRACKETS.finditer(words)]
        parts, at = [], 0
        for hit in hits:
            term, end = hit.term, _after_closers(text, hit.end, self._syntax)
            if hit.start < at or any(start <= hit.start < stop for start, stop in asides):
                continue
            is_due = term.key in self._wanted and self._seen.isdisjoint((term.key, term.rendering))
            following = _BRACKETS.match(text, hit.end) or _BRACKETS.match(text, end)
            if following and _is_original(following[1], term):
                if may_cut and not is_due:
                    parts.append(text[at : following.start()])
                    at = following.end()
            elif is_due and not _stands_in(words, term):
                original = escape(term.source)
                place = following.start(1) if following else end
                inserted = original + self._comma if following else self._shape.format(original)
                parts += [text[at:place], inserted]
                at = place
                # A full-width bracket takes the place of the space after a Latin word.
                if inserted.endswith("）") and _SPACE_BEFORE_WORD.match(text, at):
                    at += 1
            self._see(term)
        return "".join(parts) + text[at:]

    def _see(self, term: Term) -> None:
        """Notes that the reader has seen the term. A full name covers its parts."""
        self._seen |= {term.key, term.rendering}
        if term.source.istitle():
            self._seen.update(term.key.split())


def _is_original(aside: str, term: Term) -> bool:
    """Tells whether the words in brackets are the term's source, with or without an ending."""
    key = term_key(aside.strip("*_"))
    return key.startswith(term.key) and len(key) <= len(term.key) + 2


def _stands_in(words: str, term: Term) -> bool:
    return bool(re.search(rf"(?i)(?<![a-z]){re.escape(term.source)}(?![a-z])", words))


def _after_closers(text: str, at: int, syntax: Syntax) -> int:
    """Returns the place after any emphasis, link or quotation that ends with the term."""
    for span in syntax.spans(text):
        if span.start == at and span.role is Role.CLOSE:
            at = span.end
    quotes = _CLOSING_QUOTES.match(text, at)
    return quotes.end() if quotes else at
