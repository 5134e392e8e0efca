"""Near matches from the shared memory, which show the model how this client's texts are put."""

from collections.abc import Sequence

from diglot.core.memory.lookup import near_matches
from diglot.core.memory.store import MemoryStore
from diglot.core.pipeline.prompts.blocks import bare
from diglot.core.pipeline.wire import block
from diglot.core.store.job import Job
from diglot.core.text.tokens import estimate_tokens

_LEAST_BUDGET = 300
_SHARE_OF_RECORDS = 0.5
_GUIDANCE = (
    "<memory> has approved translations of similar texts. Follow their wording where the sense is "
    "the same, and mind what differs.\n"
)


def examples_block(job: Job, memory: str, texts: Sequence[str]) -> str:
    """The best matches that a small budget holds, one a text. It can run in a thread."""
    languages = job.source_language, job.target_language
    with MemoryStore(memory) as store:
        matches = [m for text in texts for m in near_matches(store, text, *languages, limit=1)]
    left = max(_LEAST_BUDGET, _SHARE_OF_RECORDS * sum(map(estimate_tokens, texts)))
    lines: list[str] = []
    for _, unit in sorted(matches, key=lambda match: -match.similarity):
        line = f"{bare(job, unit.source)} => {bare(job, unit.translation)}"
        if line not in lines and (cost := estimate_tokens(line)) <= left:
            lines.append(line)
            left -= cost
    return block("memory", lines) + _GUIDANCE if lines else ""
