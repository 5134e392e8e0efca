"""What `diglot import` says that it found."""

from collections.abc import Iterator

from diglot.core.base.command_line import command_line
from diglot.core.base.messages import _, plural, shown
from diglot.core.commands.corrections import CorrectionCase, changed_terms
from diglot.core.commands.intake import Receipt
from diglot.core.exchange.incoming import Incoming
from diglot.core.exchange.status import ranges
from diglot.tui.cli.advice import desk_command, export_command
from diglot.tui.safe import one_row

_MOST_LISTED = 20


def receipt_lines(file: Incoming, receipt: Receipt) -> Iterator[str]:
    yield _(
        "{file}, for {source}. Corrections: {pending:,} pending, {accepted:,} accepted, "
        "{settled:,} decided earlier. New comments: {comments:,}.",
        file=file.path.name,
        source=file.job.path.name,
        pending=len(receipt.pending),
        accepted=len(receipt.accepted),
        settled=receipt.settled,
        comments=receipt.comments,
    )
    yield from (f"  {one_row(line)}" for line in _details(file, receipt))
    if receipt.pending:
        yield _(
            "Accept or reject them at the desk: `{command}`, then press I. Until then they block "
            "the output.",
            command=desk_command(file.job.record),
        )
    elif receipt.accepted:
        yield _("`{command}` writes the output again.", command=export_command(file.job.record))


def _details(file: Incoming, receipt: Receipt) -> Iterator[str]:
    doubts = {pair.segment: pair.doubt for pair in file.pairs}
    for at, case in enumerate(receipt.pending):
        if (warnings := list(_warnings(case, doubts[case.id]))) or at < _MOST_LISTED:
            yield from _case(case)
            yield from (f"  {warning}" for warning in warnings)
    for case in receipt.accepted:
        if lost := case.harmed_markup():
            yield _("{id} has lost its styling: {markup}", id=case.id, markup=" ".join(lost))
    yield from dict.fromkeys(_offers(file, [*receipt.accepted, *receipt.pending]))
    yield from (_("Matched no segment: {text}", text=each.text) for each in file.unmatched)
    if file.absent:
        yield plural(
            "Segment {ids} did not come back, and stays as it is.",
            "Segments {ids} did not come back, and stay as they are.",
            len(file.absent),
            ids=ranges(file.absent),
        )
    if file.has_more_than_words:
        yield _("It has other changes, such as to times, layout or code, which are not imported.")


def _case(case: CorrectionCase) -> Iterator[str]:
    correction = case.correction
    wanted = correction.wanted.shown or _("(left out)")
    yield f"{case.id} {correction.author}: {correction.sent.shown} → {wanted}"


def _warnings(case: CorrectionCase, doubt: str) -> Iterator[str]:
    if doubt:
        yield shown(doubt)
    if case.has_line_changed:
        present = case.job.state(case.id).translation.shown
        yield _("The line has changed since it was exported. It is now: {text}", text=present)
    if case.is_for_another_source:
        source = case.job.segment(case.id).text
        yield _("The source has changed since it was exported. It is now: {text}", text=source)
    if case.is_contested:
        yield _("Another correction of this line is pending.")
    if harmed := case.harmed_markup():
        yield _("It loses or breaks markup: {markup}", markup=" ".join(harmed))


def _offers(file: Incoming, cases: list[CorrectionCase]) -> Iterator[str]:
    for term in (term for case in cases for term in changed_terms(case)):
        words = (file.job.path, term.source, term.target or "RENDERING")
        yield _(
            "A correction translates the term {term} differently. To change the glossary and the "
            "other lines: {command}",
            term=term.source,
            command=command_line("glossary set", *words, to=file.job.target_language.tag),
        )
