"""A job's requests that wait in a provider's batch."""

from collections.abc import Iterable

from diglot.core.domain.batch import Ticket
from diglot.core.store.entries import TICKET, Entries
from diglot.core.store.job import Job
from diglot.core.store.library import StoredJob


def has_batch_out(known: StoredJob) -> bool:
    return bool(Entries(known.work.store, known.record.key, TICKET).all())


class Tickets:
    def __init__(self, job: Job) -> None:
        self._work = job.work
        self._stored = Entries(job.work.store, job.record.key, TICKET)

    def waiting(self) -> list[Ticket]:
        return list(self._stored.all().values())

    def keep(self, tickets: Iterable[Ticket]) -> None:
        with self._work.transaction():
            for ticket in tickets:
                self._stored.put(ticket, ticket.name)

    def discard(self, ticket: Ticket) -> None:
        with self._work.transaction():
            self._stored.put(None, ticket.name)
