"""Text in runs that each have a look, as DrawingML and a spreadsheet's cells keep it."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterator, Sequence
from copy import deepcopy
from itertools import groupby

from diglot.core.base.xmlfile import Element, local_name
from diglot.core.formats.trees.passage import Passage
from diglot.core.formats.trees.tags import End, Tag, Token, Trait, opening

Run = tuple[str, Element | None]
"""A run is some words, with the properties that give them their look."""

EMPHASES = ("a", "b", "i", "u", "s", "sup", "sub")
"""A look is written as the first of these tags that tells it from the usual look."""

_UNSEEN = frozenset({"lang", "altLang", "dirty", "err", "noProof", "smtClean", "smtId", "bmk"})


class StyledText(Passage):
    """The look of most of the words is the usual one. Each other look becomes a pair of tags."""

    _usual: Element | None = None

    @abstractmethod
    def _emphases(self, look: Element | None) -> set[str]:
        """Names the tags among EMPHASES that a look has."""

    @abstractmethod
    def _emphasised(self, look: Element | None, name: str) -> Element | None:
        """Makes a look with that emphasis too, or gives None if the format has no such emphasis."""

    def invent(self, written: str) -> Tag | None:
        name = written.strip("<>")
        look = self._emphasised(self._usual, name) if name in EMPHASES else None
        return None if look is None else Tag(written, look, Trait.STYLE, paired=True)

    def _tokens(self, pieces: Sequence[Run | Tag]) -> list[Token]:
        runs = [piece for piece in pieces if not isinstance(piece, Tag)]
        if len(runs) > 1:
            self._usual = self._usual_look(runs)
        elif runs:
            self._usual = runs[0][1]
        usual = _fingerprint(self._usual)

        def look_of(piece: Run | Tag) -> str:
            return usual if isinstance(piece, Tag) else _fingerprint(piece[1])

        tokens: list[Token] = []
        for fingerprint, group in groupby(pieces, look_of):
            alike = list(group)
            inner = [piece if isinstance(piece, Tag) else piece[0] for piece in alike]
            if fingerprint == usual or isinstance(first := alike[0], Tag):
                tokens += inner
            else:
                tag = self._tag(first[1], fingerprint)
                tokens += [tag, *inner, End(tag)]
        return tokens

    def _runs(self, tokens: Sequence[Token]) -> Iterator[Run | Tag]:
        """Gives the words of a translation with copies of their looks, and its other tags."""
        looks = [self._usual]
        for token in tokens:
            if isinstance(token, End):
                looks.pop()
            elif isinstance(token, str):
                yield from [(token, deepcopy(looks[-1]))] if token else []
            elif not token.paired:
                yield token
            elif len(looks) > 1 and token.traits & Trait.STYLE and token.name != "span":
                looks.append(self._emphasised(looks[-1], token.name))
            else:
                looks.append(token.node)

    def _usual_look(self, runs: Sequence[Run]) -> Element | None:
        """Prefers a look with no emphasis, so that the tags read as they would be expected to."""
        plain = [run for run in runs if not self._emphases(run[1]) and run[0].strip()]
        unlinked = [run for run in runs if "a" not in self._emphases(run[1])]
        lengths: Counter[str] = Counter()
        for text, look in plain or unlinked or runs:
            lengths[_fingerprint(look)] += len(text)
        commonest = lengths.most_common(1)[0][0]
        return next(look for _text, look in runs if _fingerprint(look) == commonest)

    def _tag(self, look: Element | None, fingerprint: str) -> Tag:
        added = self._emphases(look) - self._emphases(self._usual)
        name = next((name for name in EMPHASES if name in added), "span")
        traits = Trait.LINK if name == "a" else Trait.STYLE
        return Tag(opening(name), look, traits, paired=True, detail=fingerprint)


def new_element(near: Element, name: str) -> Element:
    """Makes an element in the namespace of another."""
    return near.makeelement(str(near.tag).removesuffix(local_name(near)) + name, nsmap=near.nsmap)


def _fingerprint(look: Element | None) -> str:
    """Gives the same for looks that differ only in what a spelling checker has noted."""
    if look is None:
        return ""
    own = sorted(f"{name}={value}" for name, value in look.items() if name not in _UNSEEN)
    inner = [f"{local_name(each)}({_fingerprint(each)})" for each in look]
    return " ".join([*own, *inner])
