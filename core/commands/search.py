"""Find and replace, on either side of a job or a whole work."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import regex
from msgspec.structs import replace

from diglot.core.base.errors import DiglotError
from diglot.core.base.messages import _, message
from diglot.core.base.value import Value
from diglot.core.commands import editing
from diglot.core.store.job import Job

_SECONDS_A_LINE = 0.2


class Query(Value, frozen=True):
    pattern: str
    replacement: str = ""
    is_regex: bool = False
    in_source: bool = False


class Hit(NamedTuple):
    job: Job
    id: int
    before: str
    after: str
    span: tuple[int, int]
    """Of the first match."""


def find(jobs: Iterable[Job], query: Query) -> Iterator[Hit]:
    """Yields the matches of a query. A pattern all in lower case matches any case."""
    if not query.pattern:
        return
    flags = regex.IGNORECASE if query.pattern == query.pattern.lower() else 0
    template = query.replacement if query.is_regex else query.replacement.replace("\\", "\\\\")
    try:
        pattern = regex.compile(
            query.pattern if query.is_regex else regex.escape(query.pattern), flags
        )
        for job in jobs:
            for id in job.ids:
                text = job.segment(id).text if query.in_source else job.state(id).translation.text
                if text and (found := pattern.search(text, timeout=_SECONDS_A_LINE)):
                    after = pattern.sub(template, text, timeout=_SECONDS_A_LINE)
                    yield Hit(job, id, text, after, found.span())
    except (regex.error, IndexError) as error:
        raise DiglotError(_("Not a valid regular expression: {error}.", error=error)) from None
    except TimeoutError:
        raise DiglotError(_("This regular expression takes too long. Make it simpler.")) from None


def replace_all(jobs: Sequence[Job], query: Query) -> int:
    """Replaces every match in the jobs of one work, and returns how many segments changed."""
    with jobs[0].work.command(message("replace {pattern}", pattern=query.pattern)):
        hits = [hit for hit in find(jobs, query) if hit.after != hit.before]
        for job, id, _before, after, _span in hits:
            if query.in_source:
                editing.correct_source(job, id, after)
            else:
                editing.revise(job, id, replace(job.state(id).translation, text=after), "replace")
    return len(hits)
