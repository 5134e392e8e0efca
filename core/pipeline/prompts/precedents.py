"""Shows the model earlier translations: of nearly the same text, and in the work's own voice."""

import asyncio
from collections.abc import Collection, Iterator

from diglot.core.domain.document import Author
from diglot.core.memory.store import MemoryStore
from diglot.core.pipeline.prompts.blocks import plain_text
from diglot.core.pipeline.wire import block, one_line
from diglot.core.store.job import Job
from diglot.core.store.memory import NearMatch, former_matches, nearest_matches
from diglot.core.text.differences import differences
from diglot.core.text.markup import LINE_BREAK, PLACEHOLDER, mask
from diglot.core.text.tagged_pairs import TaggedPair, tagged_pair, without_tags
from diglot.core.text.tokens import estimate_tokens, is_self_contained

_MATCHES = (
    "<memory> has earlier translations of nearly the same text as the records that it names, and "
    "how the text differs now: [-gone-]{+new+}. Start from such a translation. Change what the "
    "difference and the glossary call for, and keep every other word.\n"
)
_VOICE = (
    "<approved> has lines that the editor approved elsewhere in this work. Write in their voice "
    "and register. They are not to be answered.\n"
)
_VOICE_LINES = 5
_VOICE_TOKENS = 200
_VOICE_CANDIDATES = 100


async def matches_block(job: Job, ids: Collection[int]) -> str:
    """Returns the records' near matches. A line's own earlier version stands for any other."""
    found = list(former_matches(job, ids))
    others = set(ids).difference(*(each.ids for each in found))
    if job.record.memory and others:
        found += await asyncio.to_thread(_from_memory, job, job.record.memory.name, others)
    found.sort(key=lambda each: each.ids.start)
    lines = [line for each in found for line in _lines(job, each)]
    return block("memory", lines) + _MATCHES if lines else ""


def voice_block(job: Job) -> str:
    """Returns a few approved lines of the work's other files, a person's own words first."""
    if len(job.glossary.job_keys) < 2:
        return ""
    rows = job.work.store.approved_elsewhere(job.record.pair, job.record.key, _VOICE_CANDIDATES)
    rows.sort(key=lambda row: not (row[1].revision and row[1].revision.author is Author.PERSON))
    lines: list[str] = []
    for text, state in rows:
        source = state.joined_source or state.corrected_source or text
        if state.translation.shown and is_self_contained(source) and not state.is_excluded:
            line = f"{plain_text(job, source)} => {plain_text(job, state.translation.text)}"
            if line not in lines and estimate_tokens("".join([*lines, line])) <= _VOICE_TOKENS:
                lines.append(line)
        if len(lines) == _VOICE_LINES:
            break
    return block("approved", lines) + _VOICE if lines else ""


def _from_memory(job: Job, name: str, ids: Collection[int]) -> list[NearMatch]:
    with MemoryStore(name) as store:
        return list(nearest_matches(job, store, ids))


def _tagged(job: Job, source: str, translation: str) -> TaggedPair:
    syntax = job.document.syntax
    bare = TaggedPair(source, without_tags(mask(translation, syntax).text))
    return tagged_pair(source, translation, syntax) or bare


def _lines(job: Job, near: NearMatch) -> Iterator[str]:
    ids, text, (_similarity, unit) = near
    pair = unit.tags or _tagged(job, unit.source, unit.translation)
    now = job.checker.sheet.masked(ids[0]).text.replace(LINE_BREAK, "\n")
    source, translation = pair.source, pair.translation
    theirs, ours = PLACEHOLDER.findall(source), PLACEHOLDER.findall(now)
    # A placeholder means something only if this one record has the like in the same order.
    if len(ids) == 1 and [name[:2] for name in theirs] == [name[:2] for name in ours]:
        names = dict(zip(theirs, ours, strict=True))
        source, translation = (
            PLACEHOLDER.sub(lambda found: names.get(found[0], ""), each)
            for each in (source, translation)
        )
    else:
        source, translation = _with_codes(source, pair), _with_codes(translation, pair)
        now = plain_text(job, text).replace(LINE_BREAK, "\n")
    whom = f"({ids[0]})" if len(ids) == 1 else f"({ids[0]} to {ids[-1]})"
    yield f"{whom} {one_line(source)} => {one_line(translation)}"
    changes = differences(" ".join(source.split()), " ".join(now.split()))
    marked = [_marked(was, new) for was, new in changes if was != new]
    yield f"{whom} differs: {one_line(' … '.join(marked)) or 'in no word'}"


def _with_codes(tagged: str, pair: TaggedPair) -> str:
    """Takes the placeholders out, but for those that stand for code, an address or a variable."""
    shown = {name: code for name, code in pair.codes.items() if name[1] == "x" and "<" not in code}
    return PLACEHOLDER.sub(lambda found: shown.get(found[0], ""), tagged)


def _marked(was: str, now: str) -> str:
    was, now = was.strip(), now.strip()
    return (f"[-{was}-]" if was else "") + (f"{{+{now}+}}" if now else "")
