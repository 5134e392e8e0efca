"""What becomes of one segment's state when its source is reworded."""

from msgspec.structs import replace

from diglot.core.domain.document import Author, Revision
from diglot.core.domain.state import (
    Draft,
    EarlierDraft,
    FormerTranslation,
    Order,
    Outdated,
    State,
    values_of,
)
from diglot.core.text.wording import same_words

_DRAFTS_KEPT = 5


def after_change(state: State, old: str, new: str) -> State:
    """Keeps a person's translation, flagged if the words differ, and clears a model's."""
    if new == old:
        return state
    if (corrected := state.corrected_source) is not None:
        if same_words(old, new) and new != corrected:
            return state
        # The file has the correction now, or has overtaken it.
        return after_change(replace(state, corrected_source=None), corrected, new)
    if not (state.revision and state.protected):
        return _with_new_draft(state, old, new)
    source = state.outdated.source if state.outdated else old
    state = unflagged(state, old)
    if same_words(source, new):
        return state
    flag, former = Outdated(source, state.approved), FormerTranslation(source, state.translation)
    return replace(state, approved=False, outdated=flag, former=former, proofs=())


def with_revision_ordered(state: State, wording: str) -> State:
    """Has the model revise a person's translation of a changed line. That gives a suggestion.

    A draft that was paid for when the line last had this wording serves instead.
    """
    if not state.outdated or state.is_excluded or state.pending_corrections:
        return state
    for earlier in state.drafts:
        if earlier.source == wording and earlier.draft.revision:
            return replace(state, suggestions=(earlier.draft.translation,))
    return replace(state, order=state.order or Order())


def unflagged(state: State, wording: str) -> State:
    """Returns the state as it was before its source changed to this wording."""
    if not state.outdated:
        return replace(state, former=None)
    drafts = {earlier.source: earlier for earlier in state.drafts}
    for suggestion in state.suggestions[:1]:
        drafts[wording] = EarlierDraft(wording, Draft(Revision(suggestion, Author.MODEL, "draft")))
    return replace(
        state,
        outdated=None,
        approved=state.outdated.approved,
        former=None,
        order=None if state.order == Order() else state.order,
        suggestions=(),
        drafts=tuple(drafts.values())[-_DRAFTS_KEPT:],
    )


def _with_new_draft(state: State, old: str, new: str) -> State:
    """Puts the draft aside. A wording that the source has had before gets its draft back."""
    drafts = {earlier.source: earlier for earlier in state.drafts}
    former = state.former
    if revision := state.revision or state.aside:
        drafts[old] = EarlierDraft(old, Draft(**values_of(state, Draft)))
        former = FormerTranslation(old, revision.translation)
    if known := drafts.pop(new, None):
        former = None
    state = state.with_draft(known.draft if known else Draft())
    if state.kept is not None:  # The draft that comes back may be from before that was decided.
        held = state.revision or state.aside
        revision, aside = (None, held) if state.kept else (held, None)
        state = replace(state, revision=revision, aside=aside)
    drafts_kept = tuple(drafts.values())[-_DRAFTS_KEPT:]
    return replace(state, former=former, drafts=drafts_kept, outdated=None)
