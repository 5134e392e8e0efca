"""What a job has cost."""

from diglot.core.providers.base import Usage
from diglot.core.store.work import Work


class Account:
    def __init__(self, work: Work, job: str) -> None:
        self._work, self._job = work, job
        self.spending = work.store.spending(job)

    @property
    def dollars(self) -> float:
        """The cost, as far as the prices are known."""
        return sum(row.dollars or 0 for row in self.spending)

    def spend(self, stage: str, model: str, usage: Usage, dollars: float | None) -> None:
        with self._work.transaction():
            self._work.store.add_usage(self._job, stage, model, usage, dollars)
        self.spending = self._work.store.spending(self._job)
