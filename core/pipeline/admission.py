"""Decides whether a model's proposal may enter the glossary."""

import unicodedata
from collections.abc import Sequence
from typing import Literal

import regex
from msgspec.structs import replace

from diglot.core.base.value import Value
from diglot.core.domain.terms import LEAVE_AS_IS, Term, term_key
from diglot.core.glossary.matching import Matcher, accepted
from diglot.core.glossary.phrases import fold, squeeze

MAX_LENGTH = 80
MAX_NOTE_LENGTH = 120
MAX_RIVALS = 5
_SHORT = 3
"""A source this short may stand inside its rendering: AI in AI 助手."""

_GLOSS = regex.compile(r"[(\[【〔][^()\[\]【】〔〕]*[)\]】〕]")
_NAME_WORD = regex.compile(r"(?:\p{Lu}['’]|Ma?c)?\p{Lu}\p{Ll}*\.?|van|von|de[rln]?|d[aiu]|l[ae]")
_PRODUCT = regex.compile(
    r"\b(?:brand|product|company|app|software|library|framework|tool|platform|service|language)\b"
    r"|品牌|产品|公司|软件|应用|框架|工具|平台|语言",
    regex.IGNORECASE,
)


class Refusal(Value, frozen=True):
    reason: str


def admit(
    proposal: Term,
    matcher: Matcher,
    *,
    sources: Sequence[str],
    translations: Sequence[str] | None,
    names: Literal["translate", "well-known"],
) -> Term | Refusal:
    """Returns the entry to store, which may be the one already there, or why there is none.

    `translations` is None for a term that was rendered on its own, ahead of the text.
    """
    source, target = _tidy(proposal.source), _tidy(proposal.target)
    term = Term(source, target, note=_tidy(proposal.note)[:MAX_NOTE_LENGTH])
    reason = malformed(term) or lazy(term) or _absent(term, matcher, sources, translations)
    if reason:
        return Refusal(reason)
    if _keeps_the_word(term) and names == "translate" and _is_foreign_name(term, matcher):
        return Refusal("names are to be translated, not left as they are")
    known = _known(term, matcher)
    if known is None:
        return term
    settled = {term_key(text) for text in (*accepted(known), *known.forbidden, *known.rivals)}
    if known.confirmed or term_key(term.rendering) in settled or len(known.rivals) >= MAX_RIVALS:
        return known
    return replace(known, rivals=(*known.rivals, term.rendering))


def lazy(term: Term) -> str | None:
    """Returns why the rendering is no translation of the source, if it is none."""
    if _keeps_the_word(term):
        return None
    source, target = _plain(term.source), _plain(term.target)
    if source == target:
        return f"the rendering repeats the source; to leave it as it is, write {LEAVE_AS_IS}"
    glosses = [_plain(gloss[1:-1]) for gloss in _GLOSS.findall(target)]
    if source in (_GLOSS.sub("", target), *glosses):
        return "the rendering is the source with a gloss in brackets"
    if len(source) > _SHORT and source in target:
        return "the rendering contains the source"
    return None


def malformed(term: Term) -> str | None:
    """Returns why a model's term cannot be one, if it cannot."""
    if not any(map(str.isalpha, term.source)):
        return "the source has no letters"
    if term.target != LEAVE_AS_IS and not any(map(str.isalnum, term.target)):
        return "it has no rendering"
    if max(len(term.source), len(term.target)) > MAX_LENGTH:
        return "it is too long to be a term"
    if regex.search(r"<[^<>]*>|\p{Cc}", term.source + term.target):
        return "it has markup or control characters in it"
    return None


def _absent(
    term: Term, matcher: Matcher, sources: Sequence[str], translations: Sequence[str] | None
) -> str | None:
    if not any(matcher.holds(term, sources[n]) for n in matcher.mentions(term, sources)):
        return "it does not stand in the source"
    if translations is not None and not any(matcher.renderings(term, t) for t in translations):
        return "its rendering does not stand in the translation"
    return None


def _known(term: Term, matcher: Matcher) -> Term | None:
    """Returns the entry that has this source already, perhaps as an alias or inflected."""
    if term.key in matcher.terms:
        return matcher.terms[term.key]
    whole = (hit for hit in matcher.find(term.source) if hit.end - hit.start == len(term.source))
    return next((hit.term for hit in whole if hit.certain or not term.source.islower()), None)


def _is_foreign_name(term: Term, matcher: Matcher) -> bool:
    """Tells whether it looks like a person's name, in a script that is not the target's."""
    if matcher.source_language.script == matcher.target_language.script:
        return False
    if term.source.islower() or _PRODUCT.search(term.note):
        return False
    words = regex.split(r"[ -]", term.source)
    return not term.source.isupper() and all(map(_NAME_WORD.fullmatch, words))


def _keeps_the_word(term: Term) -> bool:
    """Tells whether the word is kept on purpose: by `=`, or in other case, as `nasa` to `NASA`."""
    return term.target != term.source and term_key(term.rendering) == term.key


def _tidy(text: str) -> str:
    return " ".join(text.split()).replace("＝", LEAVE_AS_IS)


def _plain(text: str) -> str:
    """Removes the differences of width, case, spacing and quoting that change no word."""
    return squeeze(fold(unicodedata.normalize("NFKC", text))).strip("\"'“”‘«»「」《》")
