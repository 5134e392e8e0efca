"""Counts files' words by match band and estimates the price, without translating them.

`diglot quote` prints all of this, and `run --dry-run` its totals. The session is a dry one.
"""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from diglot.core.commands.parts import title_of
from diglot.core.domain.document import Author, Kind
from diglot.core.domain.outline import outline_of
from diglot.core.exchange.counts import (
    Band,
    Count,
    CountUnit,
    count_of,
    total_of,
    unit_of,
    with_repeats,
)
from diglot.core.memory.store import MemoryStore
from diglot.core.pipeline.scheduling.budget import Estimate, estimate
from diglot.core.session.session import Session
from diglot.core.session.window import Window
from diglot.core.store.job import Job
from diglot.core.store.memory import IN_CONTEXT, former_matches, nearest_matches, shared_match

_MILLISECONDS_A_MINUTE = 60_000


class SectionSize(NamedTuple):
    number: int
    title: str
    size: Count


class FileQuote(NamedTuple):
    path: Path
    target: str
    unit: CountUnit
    bands: dict[Band, Count]
    sections: list[SectionSize]
    minutes: float | None
    """The running time up to its last cue, if it is subtitles."""
    estimate: Estimate
    is_begun: bool
    """Whether the model or a person has translated some of it already."""


class Quote(NamedTuple):
    files: list[FileQuote]

    @property
    def unit(self) -> CountUnit:
        """Files of both kinds are counted in words, of which a Chinese character is one."""
        units = {file.unit for file in self.files}
        return units.pop() if len(units) == 1 else CountUnit.WORDS

    @property
    def bands(self) -> dict[Band, Count]:
        return {band: total_of(file.bands[band] for file in self.files) for band in Band}

    @property
    def minutes(self) -> float | None:
        times = [file.minutes for file in self.files if file.minutes is not None]
        return sum(times) if times else None

    @property
    def estimate(self) -> Estimate:
        return sum((file.estimate for file in self.files), Estimate(0, 0, 0, 0))


async def quote_for(session: Session) -> Quote:
    """Goes through all of a session's files. A line repeats one in any file before it."""
    files = []
    seen: defaultdict[str, set[str]] = defaultdict(set)
    while session.jobs:
        for job in list(session.jobs):
            files.append(_quote_for_job(session, job, seen[job.record.pair]))
            await session.release(job, report=False)
        await session.open_more()
    return Quote(files)


def as_json(quote: Quote) -> dict[str, object]:
    unit = quote.unit

    def sizes(each: Quote | FileQuote) -> dict[str, object]:
        bands = {band.value: count.of(unit) for band, count in each.bands.items()}
        dollars = each.estimate.dollars
        return {
            "total": sum(bands.values()),
            "dollars": dollars and round(dollars, 4),
            "minutes": each.minutes and round(each.minutes, 1),
            "bands": bands,
        }

    def parts(file: FileQuote) -> Iterator[dict[str, object]]:
        for number, title, size in file.sections:
            yield {"number": number, "title": title, "total": size.of(unit)}

    files = [
        {"source": file.path.name, "path": str(file.path), "to": file.target}
        | sizes(file)
        | {"parts": list(parts(file))}
        for file in quote.files
    ]
    return {"unit": unit.value, **sizes(quote), "files": files}


def _quote_for_job(session: Session, job: Job, seen: set[str]) -> FileQuote:
    document = job.document
    segments = [each for each in document.segments if not each.is_figure]
    counts = {each.id: count_of([each.text], document.syntax) for each in segments}
    wanted = [each for each in segments if not job.state(each.id).is_excluded]
    matched = _match_bands(job, [each.id for each in wanted])
    bands = with_repeats(((each.text, matched[each.id]) for each in wanted), document.syntax, seen)
    by_band: dict[Band, list[Count]] = {band: [] for band in Band}
    for segment, band in zip(wanted, bands, strict=True):
        by_band[band].append(counts[segment.id])
    sections = []
    for section in outline_of(document.segments):
        size = total_of(counts[id] for id in section.ids if id in counts)
        sections.append(SectionSize(section.number, title_of(section, document), size))
    ends = [each.end or 0 for each in wanted if each.kind is Kind.CUE]
    return FileQuote(
        job.path,
        job.record.target_language,
        unit_of(job.source_language),
        {band: total_of(each) for band, each in by_band.items()},
        sections,
        max(ends) / _MILLISECONDS_A_MINUTE if ends else None,
        estimate([job], session.models, batched=session.options.window is Window.BATCH),
        any(s.revision and s.revision.author in (Author.MODEL, Author.PERSON) for s in job.states),
    )


def _match_bands(job: Job, ids: list[int]) -> dict[int, Band]:
    """Returns each segment's band, by the best of its own translation, its last and the memory."""
    bands = {id: band for id in ids if (band := _band_if_translated(job, id))}
    scores = dict.fromkeys((id for id in ids if id not in bands), 0)
    for run, _text, match in former_matches(job, scores):
        scores |= dict.fromkeys(run, match.similarity)
    if job.record.memory:
        with MemoryStore(job.record.memory.name) as shared:
            for run, _text, match in nearest_matches(job, shared, scores):
                # A short line is not filled from its match, but it counts as one.
                if match.similarity >= 100 and shared_match(job, shared, run):
                    bands |= dict.fromkeys(run, Band.EXACT)
                scores |= {id: max(scores[id], match.similarity) for id in run}
    return {id: Band.near(score) for id, score in scores.items()} | bands


def _band_if_translated(job: Job, id: int) -> Band | None:
    def stands(at: int) -> bool:
        return job.state(at).revision is not None and not job.state(at).outdated

    revision = job.state(id).revision
    if not (revision and stands(id)):
        return None
    if revision.author is Author.MEMORY:
        return Band.CONTEXT if revision.cause == IN_CONTEXT else Band.EXACT
    neighbours = (at for at in (id - 1, id + 1) if at in job.ids)
    return Band.CONTEXT if all(map(stands, neighbours)) else Band.EXACT
