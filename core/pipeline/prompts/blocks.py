"""What the model is told beside some records: terms, examples, and the text around them."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from diglot.core.domain.terms import Term, term_key
from diglot.core.pipeline.prompts.brief import known_points
from diglot.core.pipeline.wire import block, one_line
from diglot.core.store.job import Job
from diglot.core.text.markup import PLACEHOLDER, mask, words_of
from diglot.core.text.sentences import join_sentences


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


def is_quotable(job: Job, id: int) -> bool:
    """Tells whether a line may be context. One that failed may be what a filter objects to."""
    state = job.state(id)
    return not (state.is_excluded or (state.failure and state.revision is None))


def context_block(job: Job, ids: Collection[int], before: int, after: int) -> str:
    """Returns the rest of the records' own paragraphs, and so many others on either side."""
    if not (before or after):
        return ""
    near = {other for id in ids for other in _around(job, id, before, after)}
    shown = [id for id in sorted(near) if not job.is_joined(id)]
    shown = [id for id in shown if id in ids or is_quotable(job, id)]
    if len(shown) == len(ids):
        return ""
    return block("context", _context_lines(job, shown, frozenset(ids)))


def _around(job: Job, id: int, before: int, after: int) -> range:
    first, last = job.paragraph_of(id)[0], job.paragraph_of(id)[-1]
    for _step in range(before):
        first = job.paragraph_of(max(1, first - 1))[0]
    for _step in range(after):
        last = job.paragraph_of(min(len(job.ids), last + 1))[-1]
    return range(first, last + 1)


def _context_lines(job: Job, shown: Sequence[int], records: frozenset[int]) -> Iterator[str]:
    """Yields a line for each paragraph, and one for each run of paragraphs that are all records."""
    paragraphs = (list(ids) for _first, ids in groupby(shown, lambda id: job.paragraph_of(id)[0]))
    following = shown[0]
    for asked, group in groupby(paragraphs, key=records.issuperset):
        run = list(group)
        if asked:
            yield _place_of(run[0][0], run[-1][-1])
            following = job.row_of(run[-1][-1]).stop
            continue
        for ids in run:
            if ids[0] > following:
                yield "[…]"
            yield _context_line(job, ids, records)
            following = job.row_of(ids[-1]).stop


def _place_of(first: int, last: int) -> str:
    return f"[record {first}]" if first == last else f"[records {first} to {last}]"


def _context_line(job: Job, ids: Sequence[int], records: frozenset[int]) -> str:
    """Writes a paragraph of context. One that holds a record is shown in both languages."""
    sources, targets, is_translated = [], [], False
    for id in ids:
        state, source = job.state(id), plain_text(job, job.segment(id).text)
        translation = "" if state.doubt else plain_text(job, state.translation.text)
        if id in records:
            source, translation = _place_of(id, id), ""
        sources.append(source)
        targets.append(translation or source)
        is_translated |= bool(translation)
    if is_translated and (job.profile.context_pairs or not records.isdisjoint(ids)):
        return f"{join_sentences(sources)} => {join_sentences(targets)}"
    speaker = one_line(job.state(ids[0]).translation.speaker or job.segment(ids[0]).speaker)
    return (f"({speaker}) " if speaker else "") + join_sentences(targets)


def _term_line(term: Term) -> str:
    remarks = [term.note, f"never {', '.join(term.forbidden)}" if term.forbidden else ""]
    fields = (
        " / ".join((term.source, *term.aliases)),
        term.target,
        "; ".join(filter(None, remarks)),
    )
    return one_line("|".join(filter(None, fields)))
