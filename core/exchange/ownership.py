"""Whose file stands at an output's path. Outputs get moved and renamed, so the content decides."""

from collections.abc import Mapping
from contextlib import closing
from pathlib import Path

from diglot.core.base.errors import DiglotError
from diglot.core.base.files import Content, digest, is_there
from diglot.core.domain.records import Written
from diglot.core.formats import read_document
from diglot.core.store.clues import Clues, Fact
from diglot.core.store.job import Job
from diglot.core.text.wording import wording

Outputs = Mapping[Path, Written]

_RECOGNISABLE = 0.5
"""With this share of an output's lines, a file anywhere is that output."""
_TRACEABLE = 0.2
"""This is enough where the output is gone from its old place."""


def outputs_of(job: Job) -> dict[Path, Written]:
    """What it last wrote at each path, the latest first."""
    stored = reversed(job.written.since(0).items())
    return {Path(path): written for path, written in stored if written}


def is_replaceable(job: Job, content: Content) -> bool:
    """Whether it holds nothing that is not in some job's store."""
    mark = digest(content)
    if mark in job.vouched.since(0).values():
        return True
    if any(written.content == content for written in outputs_of(job).values()):
        return True
    with closing(Clues()) as clues:
        return clues.recall(Fact.SPARE, mark) is not None


def edited_from(outputs: Outputs, path: Path, content: Content) -> Written | None:
    """The output that the file began as. It can run in a thread."""
    if (here := outputs.get(path)) and not here.moved:
        return here
    lines = _lines(content, path.suffix)
    alike = (place for place in outputs if place.suffix == path.suffix)
    shares = {place: _share(outputs[place], place.suffix, lines) for place in alike}
    if best := max(shares, key=lambda place: (shares[place], place == path), default=None):
        is_gone = not is_there(best)
        if shares[best] >= (_TRACEABLE if is_gone else _RECOGNISABLE):
            return outputs[best]
        if is_gone and best.name == path.name and outputs[best].moved:
            return outputs[best]  # It came along with its folder.
    return None


def left_behind(job: Job, outputs: Outputs) -> list[Path]:
    """Where it wrote before its source moved, and no other job has written since."""
    if not (places := [path for path, written in outputs.items() if written.moved]):
        return []
    with closing(Clues()) as clues:
        return [path for path in places if clues.writer_of(path) in (None, job.record.key)]


def note_output(job: Job, path: Path) -> None:
    with closing(Clues()) as clues:
        clues.note_output(path, job.record.key)


def give_up(content: Content) -> None:
    """Any job may replace a file with this content."""
    with closing(Clues()) as clues:
        clues.note(Fact.SPARE, digest(content))


def _lines(content: Content, suffix: str) -> set[str]:
    try:
        return {wording(segment.text) for segment in read_document(content, suffix).segments}
    except DiglotError:
        return set()


def _share(written: Written, suffix: str, lines: set[str]) -> float:
    own = _lines(written.content, suffix)
    return len(own & lines) / max(1, len(own))
