"""What the embedding model adds to the cost of pairing two stretches of prose."""

from collections.abc import Sequence
from statistics import median

from diglot.core.exchange.alignment.lattice import Bead
from diglot.core.providers.local.embeddings import ALIKE, Embeddings, Vectors

_SAMPLE = 12
_NATS_PER_LIKENESS = 20.0
_MOST_AGAINST = 5.0
"""The model can be wrong about a free translation, or one made of names."""


class Meanings:
    def __init__(self, sources: Vectors, targets: Vectors) -> None:
        self._sources, self._targets = sources, targets

    def cost(self, sources: range, targets: range) -> float:
        """Returns a pair's cost by meaning. Two joined texts must both be like the other side."""
        likeness = [float(self._sources[i] @ self._targets[j]) for i in sources for j in targets]
        odds = sum(likeness) / len(likeness) - ALIKE
        return min(_MOST_AGAINST, -_NATS_PER_LIKENESS * odds)


def read_meanings(
    embeddings: Embeddings, sources: Sequence[str], targets: Sequence[str], guess: Sequence[Bead]
) -> Meanings | None:
    """Returns None if there is no model, or if a sample of the translation means nothing to it."""
    paired = [bead for bead in guess if bead.sources]
    sample = paired[:: 1 + len(paired) // _SAMPLE]
    # The guess may be a few places out.
    near = [sources[max(0, bead.sources.start - 2) : bead.sources.stop + 2] for bead in sample]
    best = []
    for bead, texts in zip(sample, near, strict=True):
        if (vectors := embeddings.vectors([targets[bead.targets.start], *texts])) is None:
            return None
        best.append(float((vectors[1:] @ vectors[0]).max()))
    if not best or median(best) < ALIKE:
        return None
    vectors = embeddings.vectors([*sources, *targets])
    return None if vectors is None else Meanings(vectors[: len(sources)], vectors[len(sources) :])
