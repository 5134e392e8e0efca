"""What becomes of one segment's state when its source is reworded."""

from msgspec.structs import replace

from diglot.core.domain.state import Draft, EarlierDraft, Former, Outdated, State, values_of
from diglot.core.text.markup import RUBY, Syntax, pieces_of, protected_spans, words_of
from diglot.core.text.wording import same_words, wording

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
        return _drafted_afresh(state, old, new)
    source = state.outdated.source if state.outdated else old
    state = unflagged(state)
    if same_words(source, new):
        return state
    flag, former = Outdated(source, state.approved), Former(source, state.translation)
    return replace(state, approved=False, outdated=flag, former=former, proofs=())


def after_rereading(state: State, old: str, new: str, syntax: Syntax) -> State:
    """Keeps any translation of an unchanged file whose breaks or tags are now read otherwise.

    The translation's tags follow the source's.
    """
    if new == old or wording(words_of(old, syntax)) != wording(words_of(new, syntax)):
        return after_change(state, old, new)
    if not state.revision or not state.translation.shown or state.corrected_source is not None:
        return state
    gone = _markup(old, syntax) - _markup(new, syntax)
    pieces = pieces_of(state.translation.text, syntax)
    text = "".join(piece.text for piece in pieces if not (piece.span and piece.text in gone))
    lead, found, tail = new.partition(old)
    if found:  # The new reading only adds tags around the old one.
        text = lead + text + tail
    translation = replace(state.translation, text=text)
    return replace(state, revision=replace(state.revision, translation=translation))


def unflagged(state: State) -> State:
    """Returns the state as it was before its source changed."""
    approved = state.outdated.approved if state.outdated else state.approved
    return replace(state, outdated=None, approved=approved, former=None)


def _markup(text: str, syntax: Syntax) -> set[str]:
    """Returns the tags but for ruby, which a translation may have though its source has none."""
    spans = protected_spans(text, syntax)
    return {text[span.start : span.end] for span in spans if span.key != RUBY}


def _drafted_afresh(state: State, old: str, new: str) -> State:
    """Puts the draft aside. A wording that the source has had before gets its draft back."""
    drafts = {earlier.source: earlier for earlier in state.drafts}
    former = state.former
    if state.revision:
        drafts[old] = EarlierDraft(old, Draft(**values_of(state, Draft)))
        former = Former(old, state.translation)
    if known := drafts.pop(new, None):
        former = None
    state = state.with_draft(known.draft if known else Draft())
    return replace(state, former=former, drafts=tuple(drafts.values())[-_DRAFTS_KEPT:])
