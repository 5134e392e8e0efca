"""What a reviser should know before delivering: what is open, and who has read what."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from diglot.core.base.messages import _, listed, plural, shown
from diglot.core.domain.check_names import CheckName
from diglot.core.domain.document import Finding
from diglot.core.domain.readers import Readers, Sample, readers_of, sample_of
from diglot.core.domain.review import SEVERITIES
from diglot.core.domain.state import Allowance, State
from diglot.core.store.inbox import title_of


class FileState(NamedTuple):
    name: str
    states: Sequence[State]
    allowed: Collection[Allowance]


def sign_off(files: Sequence[FileState]) -> list[tuple[str, list[str]]]:
    """Returns the page that the desk and the reports show, as headings with their lines."""
    states = [state for file in files for state in file.states]
    findings = [finding for file in files for finding in _open_findings(file)]
    blocking = [finding for finding in findings if finding.blocking]
    notes = [finding for finding in findings if not finding.blocking]
    page = [
        (_("Blocking"), [listed([*_missing(states), *_by_kind(blocking)]) or _("none")]),
        (_("Notes"), [listed([*_by_kind(notes), *_comments(states)]) or _("none")]),
        (_("Kept"), list(_kept(states))),
        (_("Read by"), list(_readers(readers_of(states)))),
        (_("Errors left"), list(_estimates(files))),
    ]
    return [(heading, lines) for heading, lines in page if lines]


def _open_findings(file: FileState) -> Iterator[Finding]:
    for id, state in enumerate(file.states, 1):
        for finding in state.open_findings(id, file.allowed):
            is_answered = finding.check == CheckName.PROOFREAD and state.approved
            if finding.blocking or not (is_answered and state.is_read):
                yield finding


def _missing(states: Sequence[State]) -> Iterator[str]:
    if count := sum(state.is_missing for state in states):
        yield plural("{count:,} segment not translated", "{count:,} segments not translated", count)


def _by_kind(findings: Sequence[Finding]) -> Iterator[str]:
    """Returns a count for each kind. The proofreader's come first, the worst at their head."""
    order = (*SEVERITIES, "")
    counts = Counter(map(_kind, sorted(findings, key=lambda each: order.index(each.grade))))
    return (f"{kind} {count:,}" for kind, count in counts.items())


def _kind(finding: Finding) -> str:
    kind = shown(finding.group) if finding.group else title_of(finding.check)
    if finding.grade:
        return _("{kind} ({grade})", kind=kind, grade=shown(finding.grade))
    return kind


def _comments(states: Sequence[State]) -> Iterator[str]:
    if count := sum(len(state.open_comments) for state in states):
        yield _("open comments {count:,}", count=count)


def _kept(states: Sequence[State]) -> Iterator[str]:
    if count := sum(state.is_kept for state in states):
        yield plural(
            "{count:,} segment stays in the source language, on purpose.",
            "{count:,} segments stay in the source language, on purpose.",
            count,
        )


def _readers(readers: Readers) -> Iterator[str]:
    names = _("a person"), _("only the proofreader"), _("nobody")
    for name, count in zip(names, readers, strict=True) if any(readers) else ():
        share = count / sum(readers)
        share = min(max(share, 0.01), 0.99) if 0 < share < 1 else share  # Never rounded to all.
        yield _("{name}: {count:,} ({share:.0%})", name=name, count=count, share=share)


def _estimates(files: Sequence[FileState]) -> Iterator[str]:
    samples = [(file.name, sample_of(file.states)) for file in files]
    for name, sample in samples:
        if sample.drawn and sample.unread:
            yield f"{name}: {_estimate(sample)}" if len(files) > 1 else _estimate(sample)
    if unknown := sum(sample.unread for _name, sample in samples if not sample.drawn):
        yield plural(
            "Not known for the {count:,} segment that no person has read.",
            "Not known for the {count:,} segments that no person has read.",
            unknown,
        )
    if any(sample.unread for _name, sample in samples):
        yield _(
            "A line with no mark can still be wrong. The checks find few errors of meaning, and "
            "the proofreader about half."
        )


def _estimate(sample: Sample) -> str:
    fewest, most = sample.errors_left
    return _(
        "Between {fewest:,} and {most:,} of the {unread:,} unread segments have an error of "
        "meaning, with 95% confidence. The spot check found {wrong:,} in {drawn:,}.",
        fewest=fewest,
        most=most,
        **sample._asdict(),
    )
