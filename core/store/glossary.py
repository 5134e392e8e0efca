"""A work's glossary for one language pair, and the phrases that checks must let pass."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from diglot.core.domain.state import Allowance
from diglot.core.domain.terms import Term
from diglot.core.store import entries
from diglot.core.store.command import Command
from diglot.core.store.entries import Entries
from diglot.core.store.work import Member, Work
from diglot.core.text.languages import resolve_language

if TYPE_CHECKING:
    from diglot.core.glossary.matching import Matcher


class Glossary(Member):
    def __init__(self, work: Work, pair: str) -> None:
        self.work, self.pair = work, pair
        self.source_language, self.target_language = map(resolve_language, pair.split("."))
        self.terms: dict[str, Term] = {}
        self.allowed: frozenset[Allowance] = frozenset()
        self.job_keys: dict[str, None] = {}
        """The jobs that have used it, loaded or not, oldest first."""
        self.unsettled: list[Term] = []
        """Old and new forms of the terms that changed since the loaded jobs were checked."""
        self.edition = 0
        """A number that grows with every change, for whoever shows the terms."""
        self.needs_curating = False
        self.deleted = Entries(work.store, pair, entries.DELETED)
        """By key: the terms that the person deleted, which a model may not propose again."""
        self.file_editions = Entries(work.store, pair, entries.EDITION)
        self.last_file_edition = Entries(work.store, pair, entries.LAST_EDITION)
        self.stored_terms = Entries(work.store, pair, entries.TERM)
        self._stored_allowances = Entries(work.store, pair, entries.ALLOWANCES)
        self._terms_before: dict[str, Term | None] = {}
        self._allowed_before: frozenset[Allowance] | None = None
        self.catch_up(0)
        self.unsettled.clear()

    @classmethod
    def load(cls, work: Work, pair: str) -> "Glossary":
        return work.load(cls, pair, lambda: cls(work, pair))

    @property
    def file(self) -> Path:
        return self.work.folder / self.pair / "glossary.md"

    @cached_property
    def matcher(self) -> "Matcher":
        from diglot.core.glossary.matching import Matcher

        return Matcher(self.terms.values(), self.source_language, self.target_language)

    def put(self, key: str, term: Term | None) -> None:
        if term != self.terms.get(key):
            self._terms_before.setdefault(key, self.terms.get(key))
            self.stored_terms.put(term, key)
            self._set_in_memory(key, term)

    def allow(self, allowed: frozenset[Allowance]) -> None:
        if self._allowed_before is None:
            self._allowed_before = self.allowed
        self._stored_allowances.put(allowed)
        self.allowed = allowed

    def catch_up(self, since: int) -> None:
        self.job_keys = dict.fromkeys(self.work.store.job_keys(self.pair))
        for key, term in self.stored_terms.since(since).items():
            self._set_in_memory(key, term)
        if (allowed := self._stored_allowances.get() or frozenset()) != self.allowed:
            self.allowed = allowed

    def as_command(self, command: Command) -> Command:
        before, allowed = self._terms_before, self._allowed_before
        terms = ((self.pair, key, old) for key, old in before.items() if old != self.terms.get(key))
        allowances = () if allowed is None else ((self.pair, tuple(allowed)),)
        return replace(
            command, terms=(*command.terms, *terms), allowances=command.allowances + allowances
        )

    def save(self, version: int) -> None:
        """Does nothing, since each change went to the store as it was made."""

    def committed(self) -> None:
        self.unsettled, self._terms_before, self._allowed_before = [], {}, None

    def roll_back(self) -> None:
        for key, term in self._terms_before.items():
            self._set_in_memory(key, term)
        if self._allowed_before is not None:
            self.allowed = self._allowed_before
        self._terms_before, self._allowed_before = {}, None

    def _set_in_memory(self, key: str, term: Term | None) -> None:
        self.unsettled += filter(None, (self.terms.get(key), term))
        if term:
            self.terms[key] = term
        else:
            self.terms.pop(key, None)
        self.edition += 1
        self.__dict__.pop("matcher", None)
