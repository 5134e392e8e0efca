"""Every way in which a segment's state can change."""

from collections.abc import Callable, Iterable, Mapping
from typing import Self

from msgspec.structs import asdict, replace

from diglot.core.base.messages import Message
from diglot.core.domain.check_names import CheckName
from diglot.core.domain.comments import Comment
from diglot.core.domain.corrections import Correction
from diglot.core.domain.document import Author, Finding, Revision, Translation
from diglot.core.domain.review import Proof, Review
from diglot.core.domain.spot_check import SpotVerdict
from diglot.core.domain.state import (
    TYPED,
    Appeal,
    Doubt,
    Fallback,
    Order,
    Outdated,
    Refining,
    Ruling,
    Scope,
    State,
)
from diglot.core.domain.terms import Term
from diglot.core.domain.timing import Timing

_EARLIER_PROOFS = 4


class Change:
    """The changes to one segment. Each takes effect at once, and they can be chained."""

    def __init__(self, state: State, apply: Callable[[State], None]) -> None:
        self._state, self._apply = state, apply

    def revise(self, revision: Revision | None, doubt: Doubt | None) -> Self:
        if not revision or revision.author is not Author.PERSON or revision.cause == TYPED:
            self._set(outdated=None)  # It was made with the present source in sight.
        if not revision or revision.author is not Author.PERSON:
            self._set(spot=None)
        if revision:
            self._set(aside=None, kept=None if self._state.kept else self._state.kept)
        return self._set(revision=revision, doubt=doubt, read_for_meaning=False)

    def reword(self, revision: Revision) -> Self:
        """Changes the words of what stays the same line, with its doubt, rulings and appeals."""
        state, text = self._state, revision.translation.text
        old = state.translation.text
        rulings = tuple(replace(r, text=text) if r.text == old else r for r in state.rulings)
        appeals = tuple(replace(a, text=text) if a.text == old else a for a in state.appeals)
        return self._set(revision=revision, rulings=rulings, appeals=appeals, fallback=None)

    def correct_source(self, text: str | None) -> Self:
        return self._set(corrected_source=text)

    def retime(self, timing: Timing) -> Self:
        return self._set(timing=None if timing == Timing() else timing)

    def outdate(self, source: str | None) -> Self:
        """Flags the translation as made from that source. None says that it fits this one."""
        flag = self._state.outdated
        approved = self._state.approved or bool(flag and flag.approved)
        if source is None:
            if flag and self._state.order == Order():  # The model need not revise it any more.
                self._set(order=None)
            return self._set(outdated=None, approved=approved)
        return self._set(outdated=Outdated(source, approved), approved=False)

    def keep_unsaved(self, text: str | None) -> Self:
        return self._set(unsaved=text)

    def suggest(self, suggestions: Iterable[Translation]) -> Self:
        return self._set(suggestions=tuple(suggestions))

    def approve(self, approved: bool = True, *, unread: bool = False) -> Self:
        return self._set(approved=approved, approved_unread=approved and unread)

    def spot_check(self, spot: SpotVerdict) -> Self:
        return self._set(spot=spot)

    def keep(self, kept: bool) -> Self:
        return self._set(kept=kept)

    def set_scope(self, scope: Scope) -> Self:
        return self._set(scope=scope)

    def put_aside(self) -> Self:
        """Takes the translation away. One that can be trusted is held for `bring_back`."""
        state = self._state
        if state.revision:
            self._set(aside=None if state.doubt else state.revision)
        return self._set(revision=None, doubt=None, failure="").approve(False).cancel_model_work()

    def bring_back(self) -> Self:
        state = self._state
        return self._set(revision=state.revision or state.aside, aside=None)

    def cancel_model_work(self) -> Self:
        """Drops whatever the model was asked for, or has offered."""
        return self._set(order=None, fallback=None, suggestions=())

    def order(self, order: Order | None) -> Self:
        return self._set(order=order)

    def allow_tries(self, repairs_used: int = 0) -> Self:
        return self._set(repairs=repairs_used, failure="")

    def count_repairs(self, repairs: int) -> Self:
        return self._set(repairs=repairs)

    def give_up(self, reason: str | Message) -> Self:
        return self._set(failure=reason)

    def clear_failure(self) -> Self:
        return self._set(failure="")

    def doubt(self, doubt: Doubt | None) -> Self:
        return self._set(doubt=doubt)

    def fall_back_on(self, fallback: Fallback | None) -> Self:
        return self._set(fallback=fallback)

    def refine(self, stage: Refining | None) -> Self:
        return self._set(refining=stage)

    def review(self, review: Review | None) -> Self:
        return self._set(review=review)

    def order_proof(self) -> Self:
        verdicts = tuple(proof for proof in self._state.proofs if not proof.is_blank)
        return self._set(proofs=verdicts, proof_ordered=True)

    def proofread(self, proof: Proof) -> Self:
        """Adds a proofreading, and keeps a few earlier ones for a text that undo brings back."""
        return self._set(
            proofs=(*self._state.proofs[-_EARLIER_PROOFS:], proof), proof_ordered=False
        )

    def take_senses(self, senses: Iterable[Term]) -> Self:
        return self._set(senses=tuple(senses))

    def rule(self, rulings: Iterable[Ruling]) -> Self:
        for ruling in rulings:
            if ruling.check == CheckName.CHANGED:  # It says nothing about the next change.
                self.outdate(None)
            else:
                self._set(rulings=(*self._state.rulings, ruling))
        return self

    def keep_appeals(self, appeals: Iterable[Appeal]) -> Self:
        return self._set(appeals=tuple(dict.fromkeys(appeals)))

    def keep_comments(self, comments: Iterable[Comment]) -> Self:
        return self._set(comments=tuple(comments))

    def receive(self, correction: Correction) -> Self:
        return self._set(corrections=(*self._state.corrections, correction))

    def rule_on(self, correction: Correction, *, accepted: bool) -> Self:
        ruled, known = replace(correction, accepted=accepted), self._state.corrections
        return self._set(corrections=tuple(ruled if c == correction else c for c in known))

    def find(self, findings: Iterable[Finding]) -> Self:
        return self._set(findings=tuple(findings))

    def mark_checked(self, checked: bool = True) -> Self:
        return self._set(checked=checked)

    def mark_read(self) -> Self:
        return self._set(read_for_meaning=True)

    def restore(self, logged: Mapping[str, object]) -> Self:
        """Puts back the fields that a command changed, for undo."""
        return self._set(**logged, fallback=None)

    def become(self, state: State) -> Self:
        return self._set(**asdict(state))

    def _set(self, **fields: object) -> Self:
        """Sets the fields, and has the segment checked again if its text or times changed."""
        before, state = self._state, replace(self._state, **fields)
        if (state.revision, state.corrected_source) != (before.revision, before.corrected_source):
            remarks = tuple(
                finding for finding in state.findings if finding.check == CheckName.SOURCE
            )
            state = replace(state, findings=remarks, checked=False, read_for_meaning=False)
        elif state.timing != before.timing:
            state = replace(state, checked=False)
        if state != before:
            self._state = state
            self._apply(state)
        return self
