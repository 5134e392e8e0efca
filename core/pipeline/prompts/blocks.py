"""What the model is told beside some records: terms, examples, and the text around them."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from diglot.core.domain.terms import Term, term_key
from diglot.core.memory.lookup import near_matches
from diglot.core.memory.store import MemoryStore
from diglot.core.pipeline.prompts.brief import known_points
from diglot.core.pipeline.wire import block, one_line
from diglot.core.store.job import Job
from diglot.core.text.markup import PLACEHOLDER, mask, words_of
from diglot.core.text.tokens import estimate_tokens

_LEAST_BUDGET = 300
_SHARE_OF_RECORDS = 0.5
_GUIDANCE = (
    "<memory> has approved translations of similar texts. Follow their wording where the sense is "
    "the same, and mind what differs.\n"
)


def plain_text(job: Job, text: str) -> str:
    """Returns words to read but not to answer, with no placeholder to copy by mistake."""
    masked = mask(text, job.document.syntax)
    code = {name: piece.span.shown for name, piece in masked.markup.items() if piece.span}
    return one_line(PLACEHOLDER.sub(lambda found: code.get(found[0], ""), masked.text))


def glossary_block(job: Job, ids: Iterable[int]) -> str:
    """Returns the block of the terms that occur in these segments."""
    terms: dict[str, Term] = {}
    senses: dict[str, Term] = {}
    for id in ids:
        words = words_of(job.segment(id).text, job.document.syntax)
        terms |= {hit.term.key: hit.term for hit in job.glossary.matcher.find(words)}
        senses |= {sense.key: sense for sense in job.state(id).senses}
    cast = {term_key(point.name) for point in known_points(job)} if terms else set()
    settled: list[str] = []
    proposed: list[str] = []
    for key, term in terms.items():
        chosen = term if term.confirmed else senses.get(key, term)
        line = _term_line(replace(chosen, note="") if key in cast else chosen)
        (settled if term.confirmed else proposed).append(line)
    return block("glossary", [*settled, "[proposed]", *proposed] if proposed else settled)


def examples_block(job: Job, memory: str, texts: Sequence[str]) -> str:
    """Returns the memory's best matches that a small budget holds. It can run in a thread."""
    languages = job.source_language, job.target_language
    with MemoryStore(memory) as store:
        matches = [m for text in texts for m in near_matches(store, text, *languages, limit=1)]
    left = max(_LEAST_BUDGET, _SHARE_OF_RECORDS * sum(map(estimate_tokens, texts)))
    lines: list[str] = []
    for _, unit in sorted(matches, key=lambda match: -match.similarity):
        line = f"{plain_text(job, unit.source)} => {plain_text(job, unit.translation)}"
        if line not in lines and (cost := estimate_tokens(line)) <= left:
            lines.append(line)
            left -= cost
    return block("memory", lines) + _GUIDANCE if lines else ""


def is_quotable(job: Job, id: int) -> bool:
    """Tells whether a line may be context. One that failed may be what a filter objects to."""
    state = job.state(id)
    return not (state.failure and state.revision is None)


def context_block(job: Job, ids: Collection[int], before: int, after: int) -> str:
    near = {other for id in ids for other in range(id - before, id + after + 1)}
    shown = [id for id in sorted(near) if id in job.ids]
    shown = [id for id in shown if id in ids or is_quotable(job, id)]
    if len(shown) == len(ids):
        return ""
    return block("context", _context_lines(job, shown, frozenset(ids)))


def _context_lines(job: Job, shown: Sequence[int], records: frozenset[int]) -> Iterator[str]:
    previous = shown[0]
    for asked, group in groupby(shown, key=records.__contains__):
        run = list(group)
        if asked:
            yield f"[record {run[0]}]" if len(run) == 1 else f"[records {run[0]} to {run[-1]}]"
            previous = run[-1]
            continue
        for id in run:
            if id > previous + 1:
                yield "[…]"
            yield _context_line(job, id)
            previous = id


def _context_line(job: Job, id: int) -> str:
    segment, state = job.segment(id), job.state(id)
    translation = "" if state.doubt else plain_text(job, state.translation.text)
    if translation and job.profile.context_pairs:
        return f"{plain_text(job, segment.text)} => {translation}"
    speaker = one_line(state.translation.speaker or segment.speaker)
    return (f"({speaker}) " if speaker else "") + (translation or plain_text(job, segment.text))


def _term_line(term: Term) -> str:
    remarks = [term.note, f"never {', '.join(term.forbidden)}" if term.forbidden else ""]
    fields = (
        " / ".join((term.source, *term.aliases)),
        term.target,
        "; ".join(filter(None, remarks)),
    )
    return one_line("|".join(filter(None, fields)))
