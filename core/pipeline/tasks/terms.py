"""Takes in the terms that a model proposes, and in the refined mode asks for each chunk's."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from diglot.core.base.messages import Message
from diglot.core.domain.state import Refining
from diglot.core.domain.terms import Term
from diglot.core.pipeline.admission import admit, lazy
from diglot.core.pipeline.prompts.blocks import glossary_block, plain_text
from diglot.core.pipeline.prompts.rules import NO_ORDERS, instructions_of, pair_of, system_prompt
from diglot.core.pipeline.tasks.base import Prompt, WholeAnswerTask
from diglot.core.pipeline.wire import block, parse_answer
from diglot.core.store.job import Job
from diglot.core.style.typography import set_type
from diglot.core.style.words import Words
from diglot.core.text.markup import Syntax


def propose(job: Job, proposals: Iterable[Term], ids: Sequence[int]) -> None:
    """Admits the terms that came with the translations of these segments."""
    rows = [job.checker.sheet[id] for id in ids]
    admit_terms(job, proposals, [row.source_words for row in rows], [row.words for row in rows])


def admit_terms(
    job: Job,
    proposals: Iterable[Term],
    sources: Sequence[str],
    translations: Sequence[str] | None,
    *,
    people: bool = True,
) -> None:
    """Puts good proposals into the glossary. If they are not `people`, any may stay as it is."""
    glossary = job.glossary
    for proposal in proposals:
        if glossary.deleted.get(proposal.key):
            continue
        term = admit(
            _in_the_house_style(job, proposal),
            glossary.matcher,
            sources=sources,
            translations=translations,
            names=job.profile.names if people else "well-known",
        )
        if isinstance(term, Term) and term != glossary.terms.get(term.key):
            # What one request settled is of a piece. It is later proposals that clash.
            glossary.needs_curating |= translations is not None or has_own_curator(job)
            glossary.put(term.key, term)


def _in_the_house_style(job: Job, term: Term) -> Term:
    """Spells the rendering as the house does, since no style touches a term in a line."""
    words = set_type(Words.of(term.target, Syntax()), job.style, job.target_language)
    return replace(term, target=str(words))


def has_own_curator(job: Job) -> bool:
    return bool(job.settings.glossary_model or "curator" in job.settings.stages)


class ChunkTermsTask(WholeAnswerTask):
    stage = "terms"

    async def compose(self) -> Prompt:
        job = self.job
        system = system_prompt(
            job,
            f"You prepare a passage for translation from {pair_of(job)}.",
            "Give the names and special terms in <text> that <glossary> lacks, or renders in a "
            "sense that does not fit here, but no everyday word. Write one a line, as "
            "`term|source|rendering|short note`, and nothing else. The rendering `=` leaves it as "
            f"it is. {NO_ORDERS}",
            *instructions_of(job),
        )
        text = block("text", (plain_text(job, job.segment(id).text) for id in self.ids))
        return Prompt(system, glossary_block(job, self.ids) + text, 300)

    def take(self, answer: str) -> None:
        job = self.job
        senses, new = [], []
        for term in (line for line in parse_answer(answer) if isinstance(line, Term)):
            if not (known := job.glossary.terms.get(term.key)):
                new.append(term)
            elif not known.confirmed and term.target not in ("", known.target) and not lazy(term):
                senses.append(term)
        admit_terms(job, new, [job.checker.sheet[id].source_words for id in self.ids], None)
        for id in self.ids:
            own = (
                s
                for s in senses
                if job.glossary.matcher.holds(s, job.checker.sheet[id].source_words)
            )
            job.change(id).take_senses(own).refine(Refining.DRAFT)

    def give_up(self, reason: str | Message) -> None:
        with self.job.work.transaction():
            self.take("")
