"""Where a glossary's terms stand in a source, and their renderings in a translation."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from diglot.core.base.value import Value
from diglot.core.domain.terms import LEAVE_AS_IS, Term
from diglot.core.glossary.agreement import can_swap
from diglot.core.glossary.inflection import MatchStrength, compound_forms, grammar, without_article
from diglot.core.glossary.kinship import kinship
from diglot.core.glossary.phrases import (
    Index,
    Phrase,
    PhraseMatch,
    Range,
    fold,
    index,
    phrase,
    squeeze,
    within,
)
from diglot.core.glossary.usage import fit_as_name, is_common_noun, is_inside_a_word, is_katakana
from diglot.core.text.languages import Language, lexicon
from diglot.core.text.markup import Syntax, words_of
from diglot.core.text.scripts import IDEOGRAPHIC
from diglot.core.text.words import is_ordinary

_LONGEST_AMBIGUOUS = 2
_SHORTEST_DISTINCT = 6
"""A name as long as this is itself in an adjective too, which may have no capital."""


class TermHit(Value, frozen=True):
    start: int
    end: int
    term: Term
    certain: bool = True
    """Otherwise it may be another word. The model is told of the term, and need not use it."""


class Matcher:
    """A glossary at one moment. Whatever is costly is built when it is first needed.

    A method that takes no syntax expects `words_of` a text.
    """

    def __init__(
        self, terms: Iterable[Term], source_language: Language, target_language: Language
    ) -> None:
        self.terms: Mapping[str, Term] = {term.key: term for term in terms}
        self.source_language = source_language
        self.target_language = target_language
        self._longer: dict[str, list[str]] = {}

    def find(self, source_text: str) -> list[TermHit]:
        """Returns the terms in a source, in order and never overlapping."""
        spellings, entries = self._sources
        hits: list[TermHit] = []
        for number, match in spellings.find(source_text):
            term, spelling = entries[number]
            if not hits or match.start >= hits[-1].end:
                fit = self._fit(term, phrase(spelling, self.source_language), source_text, match)
                if fit:
                    hits.append(TermHit(match.start, match.end, term, fit is MatchStrength.SURE))
        return hits

    def find_rendered(self, translation_text: str) -> list[TermHit]:
        """Returns the terms whose renderings stand in a translation, whatever its source says."""
        spellings, entries = self._targets
        hits: list[TermHit] = []
        for number, match in spellings.find(translation_text):
            term, spelling = entries[number]
            cased = phrase(spelling, self.target_language).is_cased(translation_text, match)
            if cased and (not hits or match.start >= hits[-1].end):
                hits.append(TermHit(match.start, match.end, term))
        return hits

    def holds(self, term: Term, source_text: str, *, loosely: bool = False) -> bool:
        """Returns whether the source has the term, if only inside a longer one."""
        spellings = (phrase(each, self.source_language) for each in (term.source, *term.aliases))
        return any(
            loosely or self._fit(term, spelling, source_text, match) is MatchStrength.SURE
            for spelling in spellings
            for match in spelling.matches(source_text)
        )

    def mentions(self, term: Term, texts: Sequence[str]) -> list[int]:
        """Returns the indexes of the sources that may have the term. They may have markup."""
        spellings = (phrase(each, self.source_language) for each in (term.source, *term.aliases))
        return sorted(
            {at for each in spellings for at, text in enumerate(texts) if each.may_stand(text)}
        )

    def renderings(self, term: Term, translation_text: str) -> list[Range]:
        """Returns where the rendering or an accepted variant stands."""
        spans: list[Range] = []
        for rendering in sorted(accepted(term), key=len, reverse=True):
            found = self.locate(term, rendering, translation_text)
            if not found:
                continue
            # 玛拉 is not there when all that stands there is the forbidden 玛拉娜.
            wrong = [
                span
                for other in term.forbidden
                if len(other) > len(rendering)
                for span in phrase(other, self.target_language).spans(translation_text)
            ]
            spans += [
                span
                for span in found
                if not _is_taken(span, wrong, translation_text, rendering)
                and not within(span, spans)
                and translation_text[slice(*span)] not in term.forbidden
            ]
        return sorted(spans)

    def locate(self, term: Term, rendering: str, translation_text: str) -> list[Range]:
        """Returns where one rendering of the term stands, in any form that grammar may give it."""
        language = self.target_language
        if "\u3400" <= rendering[:1] <= "\u9fff" and rendering[0] not in translation_text:
            return []  # The usual answer, without the cost of building a phrase.
        bare = without_article(rendering, language.code)
        # The second round may load a dictionary.
        for lenient in (False, True) if language.spaced else (False,):
            for spelling in (phrase(each, language) for each in dict.fromkeys((rendering, bare))):
                if spans := [
                    match[:2]
                    for match in spelling.matches(translation_text, lenient=lenient)
                    if spelling.is_cased(translation_text, match)
                    or self._is_common(term)
                    or _SHORTEST_DISTINCT <= len(bare) < match.end - match.start
                ]:
                    return spans
        folded = fold(translation_text)
        if grammar(language.code).free_spacing and len(letters := squeeze(fold(bare))) > 2:
            spaced = r"(?<!\w)" + r"[\s\u200c]?".join(map(re.escape, letters))
            return [found.span() for found in re.finditer(spaced, folded)]
        places = ((folded.find(form), len(form)) for form in compound_forms(bare, language.code))
        spans = [(at, at + length) for at, length in places if at >= 0]
        return spans[:1] if spans and self._is_common(term) else []

    def kinship(self, term: Term, translation_text: str) -> MatchStrength:
        """Returns how surely a rendering that is not there stands there in some other form."""
        code = self.source_language.code
        if not (self._is_common(term) or all(is_ordinary(w, code) for w in term.source.split())):
            return (
                MatchStrength.NONE
            )  # A name has no such forms, and one that is nearly right is wrong.
        return max(kinship(each, translation_text, self.target_language) for each in accepted(term))

    def can_swap(self, old: str, term: Term, before: str) -> bool:
        """Returns whether the term's rendering can take the place of `old`, after that text."""
        language = self.target_language
        is_name = grammar(language.code).agreement and not self._is_common(term)
        return can_swap(old, term.rendering, before, language, is_name=is_name)

    def may_stand(self, rendering: str, translation_text: str) -> bool:
        """Returns quickly whether the rendering may be in a text, which may have markup."""
        return phrase(rendering, self.target_language).may_stand(translation_text)

    def standing(self, rendering: str, translation_text: str) -> list[Range]:
        """Returns where a rendering stands, other than inside a word or a longer rendering."""
        return [match[:2] for match in self._standing(rendering, translation_text)]

    def replace(self, text: str, old: str, term: Term, syntax: Syntax) -> str:
        """Puts the term's rendering in place of an old one, in the words only and with its endings.

        An occurrence is left for the check to show if markup cuts through it, if its new ending
        cannot be told, or if other words might have to change with it.
        """
        words, new = words_of(text, syntax), term.rendering
        before, after = phrase(old, self.target_language), phrase(new, self.target_language)
        matches = self._standing(old, words) if old != new else []
        taken = after.spans(words) if matches and _is_longer(new, old) else []
        for match in reversed(matches):
            span = match[:2]
            if _is_taken(span, taken, words, old) or text[slice(*span)] != words[slice(*span)]:
                continue
            rendering = after.in_place_of(before, words, match)
            if rendering and self.can_swap(old, term, words[: match.start]):
                text = splice(text, span, rendering)
        return text

    def enforce(self, source_text: str, text: str, syntax: Syntax) -> str:
        """Replaces the old renderings of the source's terms. Both texts come with their markup."""
        if not self._any_replaced:
            return text
        terms = Counter(hit.term for hit in self.find(words_of(source_text, syntax)))
        # One term's old rendering may be the right one for another term in the same line.
        wanted = {rendering for term in terms for rendering in accepted(term)}
        for term, uses in terms.items():
            for old in sorted(term.replaced, key=len, reverse=True):
                if old not in wanted and self.is_sure(old, term, uses, words_of(text, syntax)):
                    text = self.replace(text, old, term, syntax)
        return text

    def is_sure(self, old: str, term: Term, uses: int, words: str) -> bool:
        """Returns whether each `old` is the name, given how often the source `uses` the term.

        With no spaces, it may be part of a word that no dictionary has.
        """
        language = self.target_language
        if language.spaced or (language.script in IDEOGRAPHIC and len(old) > _LONGEST_AMBIGUOUS):
            return True
        renamed = self.renderings(term, words)
        left = [span for span in self.standing(old, words) if not within(span, renamed)]
        return len(left) + len(renamed) <= uses

    def _fit(self, term: Term, spelling: Phrase, text: str, match: PhraseMatch) -> MatchStrength:
        """Returns how surely the words at the match are the term."""
        language, span = self.source_language, match[:2]
        if not language.spaced and is_inside_a_word(text, span, language):
            # 北京 is still the city in 北京市, but アン is nothing to do with アンテナ.
            return MatchStrength.NONE if is_katakana(spelling.text) else MatchStrength.LOOSE
        if not spelling.is_capitalised:
            return spelling.fit(match)
        if spelling.is_cased(text, match):
            fit = MatchStrength.SURE if spelling.is_acronym else fit_as_name(text, span, language)
            return min(fit, spelling.fit(match)) if grammar(language.code).capital_nouns else fit
        if fold(spelling.text) in lexicon(language.code).common:
            return MatchStrength.NONE  # Will is not "will", and IT is not "it".
        capitals_tell = spelling.is_acronym or grammar(language.code).capital_nouns
        if term.confirmed and not capitals_tell and self._is_common(term):
            return spelling.fit(match)
        return MatchStrength.LOOSE

    def _is_common(self, term: Term) -> bool:
        return is_common_noun(term, self.source_language, self.target_language)

    def _standing(self, rendering: str, words: str) -> list[PhraseMatch]:
        language = self.target_language
        spelling = phrase(rendering, language)
        matches = [
            match
            for match in spelling.matches(words)
            if (spelling.is_cased(words, match) or self._is_common_rendering(rendering))
            and spelling.fit(match) is MatchStrength.SURE
            and (language.spaced or not is_inside_a_word(words, match[:2], language))
        ]
        taken = self._taken(rendering, words) if matches else []
        return [match for match in matches if not _is_taken(match[:2], taken, words, rendering)]

    def _is_common_rendering(self, rendering: str) -> bool:
        """Returns whether a rendering has a capital only because the glossary was typed so."""
        term = self._owners.get(rendering)
        nouns = grammar(self.target_language.code).capital_nouns
        return bool(term and not nouns and self._is_common(term))

    def _taken(self, rendering: str, words: str) -> list[Range]:
        """Returns where accepted renderings stand that have this one inside them."""
        if rendering not in self._longer:
            inner = phrase(rendering, self.target_language)
            self._longer[rendering] = [
                other
                for other in self._accepted
                if inner.may_stand(other) and _is_longer(other, rendering)
            ]
        return [
            span
            for other in self._longer[rendering]
            for span in phrase(other, self.target_language).spans(words)
        ]

    @cached_property
    def _any_replaced(self) -> bool:
        return any(term.replaced for term in self.terms.values())

    @cached_property
    def _accepted(self) -> dict[str, Term]:
        return {text: term for term in self.terms.values() for text in accepted(term)}

    @cached_property
    def _owners(self) -> dict[str, Term]:
        old = {text: term for term in self.terms.values() for text in term.forbidden}
        return old | self._accepted

    @cached_property
    def _sources(self) -> tuple[Index, list[tuple[Term, str]]]:
        # Aliases come last, so that an entry of its own wins over another term's alias.
        entries = [(term, term.source) for term in self.terms.values()]
        entries += [(term, alias) for term in self.terms.values() for alias in term.aliases]
        return index(tuple(text for _term, text in entries), self.source_language), entries

    @cached_property
    def _targets(self) -> tuple[Index, list[tuple[Term, str]]]:
        entries = [(term, text) for text, term in self._accepted.items()]
        return index(tuple(self._accepted), self.target_language), entries


def accepted(term: Term) -> tuple[str, ...]:
    """Returns the renderings that pass. A term left as it is may stand in any of its spellings."""
    if term.target == LEAVE_AS_IS:
        return (term.source, *term.aliases, *term.variants)
    return (term.target, *term.variants)


def splice(text: str, span: Range, rendering: str) -> str:
    """Puts the rendering in the span's place, keeping a line break that ran through it."""
    before, old, rest = text[: span[0]], text[slice(*span)], text[span[1] :]
    if "\n" not in old:
        return before + rendering + rest
    if " " in rendering:
        return before + rendering.replace(" ", "\n", 1) + rest
    # After the rendering the break could leave a line that starts with a comma, or an empty one.
    if before.strip():
        return f"{before.rstrip()}\n{rendering}{rest}"
    return before + rendering + rest


def _is_taken(span: Range, others: list[Range], words: str, spelling: str) -> bool:
    """Returns whether the span is part of another rendering, and not spelled as its own."""
    exact = words[slice(*span)] == spelling
    return within(span, (other for other in others if not (exact and other == span)))


def _is_longer(one: str, other: str) -> bool:
    return len(squeeze(one)) > len(squeeze(other))
