"""What becomes of one segment's state when its source is reworded."""

from msgspec.structs import replace

from diglot.core.domain.state import Draft, Former, Outdated, State
from diglot.core.text.markup import RUBY, Syntax, pieces_of, protected_spans, words_of
from diglot.core.text.wording import same_words, wording

_DRAFTS_KEPT = 5
_ABOUT_THE_DRAFT = (
    *("revision", "suggestions", "repairs", "fallback", "failure", "refining", "review"),
    *("senses", "doubt", "appeals", "read_for_meaning", "proofs"),
)
"""Every other field is the person's, and stays."""


def after_change(state: State, old: str, new: str) -> State:
    """A person's translation stays, flagged if the words differ. A model's is made again."""
    if new == old:
        return state
    if (corrected := state.corrected_source) is not None:
        if same_words(old, new) and new != corrected:
            return state
        # The file has the correction now, or has overtaken it.
        return after_change(replace(state, corrected_source=None), corrected, new)
    if not (state.revision and state.protected):
        return _drafted_afresh(state, old, new)
    source, state = state.outdated.source if state.outdated else old, unflagged(state)
    if same_words(source, new):
        return state
    flag, former = Outdated(source, state.approved), Former(source, state.translation)
    return replace(state, approved=False, outdated=flag, former=former, proofs=())


def after_rereading(state: State, old: str, new: str, syntax: Syntax) -> State:
    """The file is as it was, but this release reads its breaks or its tags otherwise.

    The translation stands, whoever made it, and its tags follow the source's.
    """
    if new == old or wording(words_of(old, syntax)) != wording(words_of(new, syntax)):
        return after_change(state, old, new)
    if not state.revision or not state.translation.shown or state.corrected_source is not None:
        return state
    gone = _markup(old, syntax) - _markup(new, syntax)
    pieces = pieces_of(state.translation.text, syntax)
    text = "".join(piece.text for piece in pieces if not (piece.span and piece.text in gone))
    lead, found, tail = new.partition(old)
    translation = replace(state.translation, text=lead + text + tail if found else text)
    return replace(state, revision=replace(state.revision, translation=translation))


def unflagged(state: State) -> State:
    """As it was before its source changed."""
    approved = state.outdated.approved if state.outdated else state.approved
    return replace(state, outdated=None, approved=approved, former=None)


def _markup(text: str, syntax: Syntax) -> set[str]:
    """Without ruby, which a translation may have whether or not its source does."""
    spans = protected_spans(text, syntax)
    return {text[span.start : span.end] for span in spans if span.key != RUBY}


def _drafted_afresh(state: State, old: str, new: str) -> State:
    """A wording that it has had before is not paid for again."""
    drafts = {draft.source: draft for draft in state.drafts}
    former = state.former
    if state.revision:
        drafts[old] = Draft(old, _with_draft(State(), state))
        former = Former(old, state.translation)
    if known := drafts.pop(new, None):
        former = None
    state = _with_draft(state, known.state if known else State())
    return replace(state, former=former, drafts=tuple(drafts.values())[-_DRAFTS_KEPT:])


def _with_draft(state: State, drafted: State) -> State:
    return replace(state, **{name: getattr(drafted, name) for name in _ABOUT_THE_DRAFT})
