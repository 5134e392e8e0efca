"""The checks that read the glossary."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from msgspec.structs import replace

from diglot.core.base.messages import message
from diglot.core.checks.base import Fault, for_cues, row_check
from diglot.core.domain.check_names import CheckName
from diglot.core.domain.document import Severity
from diglot.core.domain.terms import LEAVE_AS_IS, Term
from diglot.core.glossary.inflection import MatchStrength
from diglot.core.glossary.matching import Matcher, TermHit, splice
from diglot.core.glossary.nearmiss import near_miss
from diglot.core.glossary.phrases import Range, within
from diglot.core.glossary.usage import CHINESE, has_a_name, is_inside_a_word, may_be_a_word
from diglot.core.sheet.rows import Row, Sheet, blanked
from diglot.core.sheet.sounds import spoken
from diglot.core.sheet.vocabulary import vocabulary

_AHEAD = 2
_SUSPENSE = ("...", "…", "—", "--", ":", "：")
_SENTENCE_END = re.compile(r"[.!?。！？؟।]")


@row_check(CheckName.TERM, Severity.APPEALABLE, reach=1)
def term(sheet: Sheet, row: Row) -> Iterator[Fault]:
    """A term lacks its rendering from the glossary, or has a forbidden one."""
    matcher = sheet.glossary()
    if not (matcher.terms and row.is_translation):
        return
    hits = matcher.find(spoken(sheet, row))
    uses = Counter(hit.term for hit in hits)
    for wanted, count in uses.items():
        if not (wanted.forbidden or sheet.target_language.spaced) and wanted.rendering in row.words:
            continue
        certain = [hit for hit in hits if hit.term is wanted and _is_certain(sheet, row, hit)]
        if fault := _forbidden(sheet, row, wanted, list(uses), count) or (
            _missing(sheet, row, certain, list(uses)) if certain else None
        ):
            yield fault._replace(minor=fault.minor or wanted.advisory or not certain)


def _just_before(_sheet: Sheet, changed: Collection[int]) -> list[int]:
    return [id_ - back for id_ in changed for back in range(1, min(_AHEAD + 1, id_))]


@row_check(CheckName.REVEAL, Severity.APPEALABLE, linked=_just_before, suits=for_cues)
def reveal(sheet: Sheet, row: Row) -> Iterator[Fault]:
    """A term appears a cue or two before the source first says it."""
    matcher, id_ = sheet.glossary(), row.segment.id
    if not (matcher.terms and row.is_cue):
        return
    coming = {
        hit.term.key: (hit, later)
        for later in reversed(sheet.rows[id_ : id_ + _AHEAD])
        for hit in reversed(matcher.find(spoken(sheet, later)))
        if hit.certain and not hit.term.advisory
    }
    for key, (hit, later) in coming.items():
        spans = matcher.renderings(hit.term, row.words)
        if not spans or not _is_withheld(sheet, row, later, hit):
            continue
        terms = [each.term for each in matcher.find(spoken(sheet, row))]
        taken = _rendered(matcher, terms, row)
        if spans := [span for span in spans if not _overlaps(span, taken)]:
            words = message(
                "{rendering} comes early: the source first says {term} in {segment}.",
                rendering=hit.term.rendering,
                term=hit.term.source,
                segment=later.segment.id,
            )
            yield Fault(words, key, spans[0])


def _is_withheld(sheet: Sheet, row: Row, later: Row, hit: TermHit) -> bool:
    """Returns whether the source keeps the term for later on purpose, not by mere word order."""
    matcher, id_ = sheet.glossary(), row.segment.id
    if matcher.holds(hit.term, row.source_words, loosely=True):
        return False
    said = spoken(sheet, row).rstrip()
    if said.endswith(_SUSPENSE):
        return True
    between = (spoken(sheet, other) for other in sheet.rows[id_ : later.segment.id - 1])
    if not _SENTENCE_END.search("".join((said[-2:], *between, spoken(sheet, later)[: hit.start]))):
        return False
    earlier = (other.source_words for other in reversed(sheet.rows[: id_ - 1]))
    return not any(matcher.holds(hit.term, words, loosely=True) for words in earlier)


def _is_certain(sheet: Sheet, row: Row, hit: TermHit) -> bool:
    """Tells whether the hit is surely the term.

    An entry with a capital is a name after all, if the source uses it as one elsewhere.
    """
    lowered = hit.term.source[0].isupper() and row.source_words[hit.start].islower()
    return hit.certain and not (lowered and hit.term.key in vocabulary(sheet).capitalised)


def _forbidden(
    sheet: Sheet, row: Row, wanted: Term, terms: Sequence[Term], uses: int
) -> Fault | None:
    """Finds a rendering that is ruled out, or another model's in place of the glossary's."""
    matcher, text = sheet.glossary(), row.translation.text
    rivals = () if wanted.rivals and matcher.renderings(wanted, row.words) else wanted.rivals
    for wrong in (*wanted.forbidden, *rivals):
        spans = matcher.standing(wrong, row.words)
        taken = _rendered(matcher, terms, row) if spans else []
        if spans := [span for span in spans if not within(span, taken)]:
            fixed = text
            if matcher.is_sure(wrong, wanted, uses, row.words):
                fixed = matcher.replace(text, wrong, wanted, row.syntax)
            fault = _found_instead(sheet, wanted, row, spans[0], None if fixed == text else fixed)
            # A word that a model rendered in two ways may well have two senses.
            return fault._replace(minor=wrong in rivals and wanted.source.islower())
    return None


def _missing(
    sheet: Sheet, row: Row, hits: Sequence[TermHit], terms: Sequence[Term]
) -> Fault | None:
    matcher, wanted = sheet.glossary(), hits[0].term
    if matcher.renderings(wanted, row.words) or (row.is_copy and not wanted.confirmed):
        return None
    if _has_moved(sheet, row, wanted):
        return None
    # A model's rendering of a common word gives way to the sense, so it is only a hint.
    is_hint = not wanted.confirmed and wanted.source.islower()
    if copied := matcher.locate(wanted, wanted.source, row.words):
        fault = _found_instead(sheet, wanted, row, copied[0])
        return fault._replace(
            minor=is_hint or not (wanted.confirmed or sheet.profile.names == "translate")
        )
    if (kinship := matcher.kinship(wanted, row.words)) is MatchStrength.SURE:
        return None
    if kinship is MatchStrength.LOOSE:
        words = message(
            "{term} is {rendering} in the glossary. Check that this line has a form of it.",
            term=wanted.source,
            rendering=wanted.rendering,
        )
        return None if is_hint else Fault(words, wanted.key, minor=True)
    by_sound = sheet.target_language.script in CHINESE
    taken = _rendered(matcher, terms, row)
    span = near_miss(wanted.rendering, row.words, taken, by_sound=by_sound)
    if span and not is_inside_a_word(row.words, span, sheet.target_language):
        return _found_instead(sheet, wanted, row, span)._replace(minor=is_hint)
    if is_hint and " " not in wanted.source:
        return None
    if wanted.target == LEAVE_AS_IS:
        words = message(
            "The glossary leaves {term} as it is; this line does not have it.", term=wanted.source
        )
    else:
        words = message(
            "{term} is {rendering} in the glossary; this line does not have it.",
            term=wanted.source,
            rendering=wanted.target,
        )
    return Fault(
        words, wanted.key, minor=not wanted.confirmed or _is_a_word(sheet, row, hits, taken)
    )


def _is_a_word(sheet: Sheet, row: Row, hits: Sequence[TermHit], taken: Sequence[Range]) -> bool:
    """Returns whether a name may be an ordinary word here, with no other name in its place."""
    languages = sheet.source_language, sheet.target_language
    return all(
        may_be_a_word(hit.term, row.source_words, (hit.start, hit.end), *languages) for hit in hits
    ) and not has_a_name(blanked(row.words, taken), sheet.target_language)


def _has_moved(sheet: Sheet, row: Row, wanted: Term) -> bool:
    """Returns whether a neighbour has the rendering more often than its own source calls for."""
    matcher = sheet.glossary()
    return any(
        len(matcher.renderings(wanted, other.words))
        > sum(hit.term is wanted for hit in matcher.find(spoken(sheet, other)))
        for other in sheet.beside(row, 1)
    )


def _found_instead(
    sheet: Sheet, wanted: Term, row: Row, span: Range, fixed: str | None = None
) -> Fault:
    """Reports the words that stand for the term, with a fix if markup and grammar allow one."""
    text, found = row.translation.text, row.words[slice(*span)]
    can_swap = sheet.glossary().can_swap(found, wanted, row.words[: span[0]])
    if fixed is None and text[slice(*span)] == found and can_swap:
        fixed = splice(text, span, wanted.rendering)
    names = {"term": wanted.source, "found": " ".join(found.split())}
    if wanted.target == LEAVE_AS_IS:
        words = message("The glossary leaves {term} as it is; this line has {found}.", **names)
    else:
        words = message(
            "{term} is {rendering} in the glossary; this line has {found}.",
            rendering=wanted.target,
            **names,
        )
    fix = replace(row.translation, text=fixed) if fixed and fixed != text else None
    return Fault(words, wanted.key, span, fix)


def _rendered(matcher: Matcher, terms: Sequence[Term], row: Row) -> list[Range]:
    return [span for each in terms for span in matcher.renderings(each, row.words)]


def _overlaps(span: Range, others: Sequence[Range]) -> bool:
    return any(start < span[1] and span[0] < end for start, end in others)
