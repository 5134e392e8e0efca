"""The terms of --glossary, which each work takes in as it is opened."""

from collections.abc import Iterator
from pathlib import Path

from diglot.core.base.command_line import command_line
from diglot.core.base.errors import UsageError
from diglot.core.base.messages import _
from diglot.core.commands.terms import import_terms
from diglot.core.domain.terms import Term
from diglot.core.glossary.files import read_glossary
from diglot.core.store.glossary import Glossary
from diglot.core.store.job import Job


class GivenTerms:
    def __init__(self, path: Path, *, advisory: bool) -> None:
        self._path, self._advisory = path, advisory
        self._by_pair: dict[str, list[Term]] = {}
        self._served: set[Path] = set()

    def read_for(self, glossary: Glossary) -> list[Term]:
        if glossary.pair not in self._by_pair:
            source, target = glossary.source_language, glossary.target_language
            terms = read_glossary(self._path, source, target, advisory=self._advisory)
            others = (t for pair, t in self._by_pair.items() if not pair.endswith(f".{target.tag}"))
            if terms in others and any(term.rendering != term.source for term in terms):
                problem = _(
                    "{file} would give every language the same translations. Give it a column for "
                    "each language, headed by its code, or run each language with its own "
                    "glossary.",
                    file=self._path.name,
                )
                raise UsageError(problem)
            self._by_pair[glossary.pair] = terms
        return self._by_pair[glossary.pair]

    def import_into(self, job: Job) -> Iterator[str]:
        """Adds the terms to the job's glossary, and yields what to tell the person."""
        glossary = job.glossary
        if glossary.file in self._served:
            return
        clashes = import_terms(glossary, self.read_for(glossary))
        self._served.add(glossary.file)
        for term in clashes:
            yield _(
                "{file} has {theirs} for {term}, but the confirmed {ours} is kept. To use the "
                "file's, run `{command}`.",
                command=command_line(
                    "glossary import",
                    job.path,
                    self._path,
                    to=job.record.target_language,
                    overwrite=True,
                    advisory=self._advisory or None,
                ),
                file=self._path.name,
                theirs=term.rendering,
                term=term.source,
                ours=glossary.terms[term.key].rendering,
            )
