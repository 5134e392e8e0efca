"""A work's brief for one language pair, and the part of it that belongs to no language.

That part is a source's facts: what the text is about and who its people are, without renderings.
The model's facts are shown to it when it reads the text for another language. What a person writes
about one of the cast goes into every language's brief.
"""

from collections.abc import Iterable

from msgspec.structs import replace

from diglot.core.domain.brief import Brief, BriefPart, BriefProgress, BriefTopic, Point
from diglot.core.domain.terms import term_key
from diglot.core.store.entries import BRIEF, FACT, READING, Entries
from diglot.core.store.glossary import Glossary
from diglot.core.store.job import Job


class Briefing:
    """Reads and writes the stored brief, so it sees at once what another process has written."""

    def __init__(self, glossary: Glossary) -> None:
        self._brief = Entries(glossary.work.store, glossary.pair, BRIEF)
        self._readings = Entries(glossary.work.store, glossary.pair, READING)

    @property
    def brief(self) -> Brief:
        return self._brief.get() or Brief()

    def put(self, brief: Brief) -> None:
        self._brief.put(brief)

    def reading_of(self, job: Job) -> BriefProgress | None:
        """Returns the reading of this text under any name, or of an earlier revision of it."""
        same_text = self._readings.get(job.record.fingerprint)
        is_begun = job.progress.tally().translated
        return same_text or (self._readings.get(job.record.key) if is_begun else None)

    def record(self, job: Job, unread: tuple[BriefPart, ...]) -> BriefProgress:
        if known := self.reading_of(job):
            number = known.number
        else:
            others = self._readings.all().values()
            number = 1 + max((other.number for other in others), default=0)
        reading = BriefProgress(number, unread)
        for name in (job.record.fingerprint, job.record.key):
            self._readings.put(reading, name)
        return reading


def facts_of(job: Job) -> list[Point]:
    return list(Entries(job.work.store, job.record.source, FACT).all().values())


def learn_facts(job: Job, points: Iterable[Point]) -> None:
    """Adds what the model has read. The first reading that speaks of a matter settles it."""
    facts = Entries(job.work.store, job.record.source, FACT)
    known = facts.all()
    is_described = any(fact.topic is BriefTopic.ABOUT for fact in known.values())
    for point in points:
        is_wanted = point.topic is BriefTopic.CAST or (
            point.topic is BriefTopic.ABOUT and not is_described
        )
        if is_wanted and point.text and point.key not in known:
            facts.put(replace(point, rendering=""), point.key)


def share_note(glossary: Glossary, person: Point) -> None:
    """Takes the person's new note on one of the cast to the other languages of the same texts."""
    store = glossary.work.store
    note = replace(person, rendering="", reading=0, shared=True)
    jobs = store.jobs()
    sources = {job.source for job in jobs if job.pair == glossary.pair}
    for source in sources:
        Entries(store, source, FACT).put(note, note.key)
    for pair in {job.pair for job in jobs if job.source in sources} - {glossary.pair}:
        _put_note(Glossary.load(glossary.work, pair), note)


def adopt_notes(job: Job) -> None:
    """Gives a new language the notes that a person has written in the others."""
    for fact in facts_of(job):
        if fact.shared:
            _put_note(job.glossary, fact)


def _put_note(glossary: Glossary, note: Point) -> None:
    """Puts the note in the brief and on the term, unless a person wrote another one there."""
    briefing = Briefing(glossary)
    points = {point.key: point for point in briefing.brief.current()}
    old = points.get(note.key)
    is_own = old is not None and not old.reading and not old.shared
    if is_own or note.key in briefing.brief.struck:
        return
    points[note.key] = replace(note, rendering=old.rendering) if old else note
    briefing.put(briefing.brief.rewritten(list(points.values())))
    term = glossary.terms.get(term_key(note.name))
    if term and old and old.text.startswith(term.note):  # Its note came from the brief.
        glossary.put(term.key, replace(term, note=note.text))
