"""Finds the job that a returned file belongs to, and the edits that stand in a job's outputs."""

import math
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace

from diglot.core.base.errors import DiglotError
from diglot.core.base.files import Content, blame, is_there, real
from diglot.core.base.messages import N_, _
from diglot.core.domain.delivery import Delivery, Purpose
from diglot.core.exchange.handover import lines_for_review
from diglot.core.exchange.incoming import Incoming, Pair
from diglot.core.exchange.matching import DeliveryMatch, OutputMatcher, as_incoming, match_review
from diglot.core.formats import format_of
from diglot.core.formats.exports.returned import ReturnedFile
from diglot.core.formats.trees.tags import WRITTEN_TAG
from diglot.core.store.job import Job, stored_source
from diglot.core.text.wording import wording

_OF_ITS_ROWS = 0.5
"""With no reference, this share of a file's rows must be the job's."""
_OF_A_COPY = 0.3
"""This share of an output's lines must be recognisable in a copy that a person hands in."""
_OF_A_STRAY = 0.5
"""With this share of an output's lines, a file in any output's place is that output."""
_OF_A_MOVED_OUTPUT = 0.2
"""This share is enough where the output is gone from its old place."""
_FEWEST_TO_JUDGE = 5
"""Of fewer lines than this, a reviser may well rewrite them all."""
_UNLIKE = N_(
    "This file is very different from what was exported. It may be a translation of another text."
)


def read_returned(jobs: Sequence[Job], path: Path, encoding: str | None = None) -> Incoming:
    """Matches a file to the job that it went out from. One that belongs to none is refused."""
    with blame(path):
        file = ReturnedFile(path, encoding)
        found: list[tuple[float, Job, DeliveryMatch]] = []
        errors = []
        for job in jobs:
            try:
                found += ((fit, job, match) for fit, match in _matches(job, file))
            except DiglotError as error:  # It may be in another job's language.
                errors.append(error)
        if not found:
            raise errors[0] if len(errors) == len(jobs) else _foreign(jobs, file)
        _fit, job, match = max(
            found, key=lambda each: (each[0], not each[2].alignment.has_more_than_words)
        )
        if file.reference and not match.alignment.pairs and file.format.is_binary:
            raise _without_columns()
    incoming = as_incoming(job, file, match)
    if not file.reference and _is_unlike(match):
        incoming = replace(
            incoming, pairs=[replace(pair, doubt=_UNLIKE) for pair in incoming.pairs]
        )
    if match.delivery.purpose is Purpose.OUTPUT and file.format.is_binary:
        return _without_respelled_tags(incoming)
    return incoming


def read_edited(
    job: Job,
    path: Path,
    deliveries: Sequence[Delivery],
    source: Content,
    others: Sequence[Delivery],
) -> Incoming | None:
    """Matches a file in an output's place, if it is one of these. It can run in a thread.

    `others` are the deliveries of the work's other jobs.
    """
    here = [each for each in deliveries if each.path == str(path)]
    if here and here[-1].purpose is not Purpose.OUTPUT:
        return None  # A table holds all of an output's lines, but is no output.
    with blame(path):
        file = ReturnedFile(path)
        if not (outputs := _outputs_like(file, deliveries)):
            return None
        matcher = OutputMatcher(job, file, source)
        match = matcher.match(outputs, in_place=True)
    if _is_unlike(match) and len(matcher.output.blocks) != len(match.delivery.blocks):
        return None  # It is another text, or was cut short.
    texts = {wording(block.text) for block in matcher.output.blocks}
    is_foreign = any(_share_in(other, texts) >= _OF_A_STRAY for other in others)
    if is_foreign and _share_in(match.delivery, texts) < _OF_A_MOVED_OUTPUT:
        return None  # It is another episode's output, as after two sources changed names.
    if _is_in_place(path, outputs) or _has_strayed(match.delivery, path, texts):
        return as_incoming(job, file, match)
    return None


def _matches(job: Job, file: ReturnedFile) -> Iterator[tuple[float, DeliveryMatch]]:
    """Yields each thing that the file may have gone out as, with how well that fits."""
    deliveries = job.deliveries.ledger.deliveries()
    if file.reference:
        deliveries = [each for each in deliveries if each.reference == file.reference]
    reviews = [each for each in deliveries if each.purpose is Purpose.REVIEW]
    if file.reference and reviews:
        yield math.inf, match_review(job, file, reviews[-1:])
        return
    if outputs := _outputs_like(file, deliveries):
        in_place = _is_in_place(file.path, outputs)
        matcher = OutputMatcher(job, file, stored_source(job.work, job.record.key))
        match = matcher.match(outputs, in_place=in_place)
        is_namesake = Path(match.delivery.path).name == file.path.name
        is_whole = match.alignment.pairs and not match.alignment.has_more
        if in_place:
            yield math.inf, match
        elif match.likeness >= _OF_A_COPY or (is_namesake and is_whole):
            yield match.likeness, match
    if file.review and not file.reference and not format_of(job.record.suffix).is_bilingual:
        present = Delivery(Purpose.REVIEW, "", "", "", lines=lines_for_review(job))
        match = match_review(job, file, reviews or [present])
        languages = job.source_language, job.target_language
        rows = file.as_review(match.delivery.lines, job.document.syntax, *languages)
        if len(match.alignment.pairs) >= max(1, _OF_ITS_ROWS * sum(bool(r.source) for r in rows)):
            yield match.likeness, match


def _is_unlike(match: DeliveryMatch) -> bool:
    translated = sum(bool(line.translation.shown) for line in match.delivery.lines)
    return translated >= _FEWEST_TO_JUDGE and match.likeness < _OF_A_COPY


def _outputs_like(file: ReturnedFile, deliveries: Sequence[Delivery]) -> list[Delivery]:
    outputs = (each for each in deliveries if each.purpose is Purpose.OUTPUT)
    return [each for each in outputs if format_of(each.suffix) is file.format]


def _is_in_place(path: Path, outputs: Sequence[Delivery]) -> bool:
    places = {each.path for each in outputs if each.path and not each.moved}
    return any(real(Path(place)) == real(path) for place in places)


def _has_strayed(output: Delivery, path: Path, texts: set[str]) -> bool:
    """Tells whether the file at this path, which has these texts, is that output."""
    if not output.path:
        return False
    share = _share_in(output, texts)
    if is_there(Path(output.path)):
        return share >= _OF_A_STRAY
    came_with_its_folder = output.moved and Path(output.path).name == path.name
    return came_with_its_folder or share >= _OF_A_MOVED_OUTPUT


def _share_in(output: Delivery, texts: set[str]) -> float:
    """Returns the share of the output's lines that are among these texts."""
    own = {wording(block.text) for block in output.blocks}
    return len(own & texts) / max(1, len(own))


def _without_respelled_tags(incoming: Incoming) -> Incoming:
    """Ignores changes to tags alone, since a program may spell them differently on saving."""

    def is_respelled(pair: Pair) -> bool:
        sent, returned = pair.sent.translation.shown, pair.translation.shown
        return sent != returned and WRITTEN_TAG.sub("", sent) == WRITTEN_TAG.sub("", returned)

    pairs = [
        replace(pair, translation=pair.sent.translation) if is_respelled(pair) else pair
        for pair in incoming.pairs
    ]
    return replace(incoming, pairs=pairs, has_more=incoming.has_more or pairs != incoming.pairs)


def _without_columns() -> DiglotError:
    return DiglotError(
        _(
            "its table has no source column or no translation column. Put the column back, with "
            "its heading. Nothing was imported."
        )
    )


def _foreign(jobs: Sequence[Job], file: ReturnedFile) -> DiglotError:
    own = ", ".join(f"{job.path.name} ({job.target_language.tag})" for job in jobs)
    if file.review and file.review.origin:
        return DiglotError(
            _(
                "it belongs to another job, {origin}, and not to {job}. Nothing was imported.",
                origin=file.review.origin,
                job=own,
            )
        )
    return DiglotError(
        _(
            "it is not a table, XLIFF or output that was exported from {job}. Nothing was "
            "imported. To start from a translation that was made elsewhere, use --existing.",
            job=own,
        )
    )
