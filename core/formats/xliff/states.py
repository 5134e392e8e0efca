"""How far a translation has come, in the words of XLIFF 1.2, XLIFF 2, Trados and memoQ."""

import re
from collections.abc import Mapping
from enum import IntEnum

from diglot.core.base.xmlfile import Element, attribute, child, descendants, text_of


class TargetState(IntEnum):
    UNTRANSLATED = 0
    """Whatever the target holds is not a translation of this source."""
    UNFINISHED = 1
    """The target is only a hint: it is new, rejected, in need of work, or a fuzzy match."""
    DRAFT = 2
    """Nothing is said of it, or only that it awaits review."""
    TRANSLATED = 3
    REVIEWED = 4
    FINAL = 5


_NAMES = {
    TargetState.UNTRANSLATED: "needs-translation",
    TargetState.UNFINISHED: (
        "new initial needs-l10n needs-adaptation NotStarted AssembledFromFragments"
    ),
    TargetState.TRANSLATED: "translated ManuallyConfirmed",
    TargetState.REVIEWED: "reviewed ApprovedTranslation Reviewer1Confirmed",
    TargetState.FINAL: "final signed-off ApprovedSignOff Proofread",
}
_STATES = {name.lower(): state for state, names in _NAMES.items() for name in names.split()}
_REJECTED = re.compile("reject", re.IGNORECASE)
_OF_ANOTHER_SOURCE = re.compile("fuzzy|id-match|tm-suggestion", re.IGNORECASE)
_PERCENTAGE = re.compile(r"\d{1,3}")


def state_of_unit(unit: Element, target: Element | None) -> TargetState:
    """Returns the state of an XLIFF 1.2 `trans-unit`. memoQ adds a status of its own."""
    stated = {} if target is None else dict(target.items())
    status = attribute(unit, "status")
    remarks = f"{stated.get('state-qualifier', '')} {status}"
    if status.lower() == "pretranslated" and _is_partial(attribute(unit, "percent")):
        return TargetState.UNFINISHED
    state = _state_named(stated.get("state") or status, remarks)
    if unit.get("approved") == "yes" and state is not TargetState.UNTRANSLATED:
        return max(state, TargetState.REVIEWED)
    if state is TargetState.DRAFT and target is not None and _is_fuzzy_match(unit, target):
        return TargetState.UNFINISHED
    return state


def state_of_segment(segment: Element) -> TargetState:
    """Returns the state of an XLIFF 2 `segment`.

    The standard's default is `initial`, but tools such as Angular's state none for finished work.
    """
    return _state_named(segment.get("state", ""), segment.get("subState", ""))


def state_in_trados(facts: Mapping[str, str], otherwise: TargetState) -> TargetState:
    """Returns the state that an `sdl:seg` gives. A match that was edited is a draft."""
    state = _state_named(facts["conf"]) if "conf" in facts else otherwise
    is_fuzzy = facts.get("origin") != "interactive" and _is_partial(facts.get("percent", ""))
    is_fuzzy &= facts.get("origin") not in ("mt", "nmt")
    return TargetState.UNFINISHED if is_fuzzy and state is TargetState.DRAFT else state


def _state_named(name: str, remarks: str = "") -> TargetState:
    """Reads a state. A fuzzy match counts once it is confirmed, and a review ends a rejection."""
    state, words = _STATES.get(name.lower(), TargetState.DRAFT), f"{name} {remarks}"
    if state in (TargetState.DRAFT, TargetState.TRANSLATED) and _REJECTED.search(words):
        return TargetState.UNFINISHED
    if state is TargetState.DRAFT and _OF_ANOTHER_SOURCE.search(words):
        return TargetState.UNFINISHED
    return state


def _is_fuzzy_match(unit: Element, target: Element) -> bool:
    """Tells whether Phrase says so, or the target is a copy of a partial match in `alt-trans`."""
    if attribute(unit, "trans-origin") == "tm" and attribute(unit, "confirmed") == "0":
        return attribute(unit, "score").startswith("0.")
    rates = [
        match.get("match-quality", "")
        for match in descendants(unit, "alt-trans")
        if (offered := child(match, "target")) is not None and text_of(offered) == text_of(target)
    ]
    return bool(rates) and all(map(_is_partial, rates))


def _is_partial(percent: str) -> bool:
    found = _PERCENTAGE.match(percent)
    return found is not None and 0 < int(found[0]) < 100
