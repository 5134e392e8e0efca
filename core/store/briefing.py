"""A work's brief for one language pair, and how far each job has been read for it."""

from diglot.core.domain.brief import Brief, Part, Reading
from diglot.core.store.entries import BRIEF, READING, Entries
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

    def reading_of(self, job: Job) -> Reading | None:
        """Returns the reading of this text under any name, or of an earlier revision of it."""
        same_text = self._readings.get(job.record.fingerprint)
        is_begun = job.progress.tally().translated
        return same_text or (self._readings.get(job.record.key) if is_begun else None)

    def record(self, job: Job, unread: tuple[Part, ...]) -> Reading:
        if known := self.reading_of(job):
            number = known.number
        else:
            others = self._readings.all().values()
            number = 1 + max((other.number for other in others), default=0)
        reading = Reading(number, unread)
        for name in (job.record.fingerprint, job.record.key):
            self._readings.put(reading, name)
        return reading
