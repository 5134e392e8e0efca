"""Who speaks in a transcript, and the one label that each of them has."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise

from diglot.core.domain.document import Segment, Translation
from diglot.core.formats.base import Layout, Translations
from diglot.core.formats.markdown.syntax import escape
from diglot.core.text.languages import Language
from diglot.core.text.scripts import IDEOGRAPHIC

_COLONS = {**dict.fromkeys(IDEOGRAPHIC, "："), "fr": "\N{NO-BREAK SPACE}:"}
_BETWEEN_NAMES = re.compile(r"[\s·・•.]+")


class Cast:
    """Follows who speaks, through sentences that are kept and those that are not."""

    def __init__(
        self, sentences: Sequence[Segment], translations: Translations, layout: Layout
    ) -> None:
        self.named = ""
        """The last speaker whom the output names."""
        self.speaker = ""
        self._labelled = ""
        self._labels = _labels(sentences, translations, layout)
        self._originals = {
            self._labels[each.speaker]: each.speaker for each in sentences[::-1] if each.speaker
        }

    def hear(self, sentence: Segment, marks: Translation) -> None:
        if sentence.speaker != self._labelled:
            self._labelled = sentence.speaker
            self.speaker = self._labels.get(sentence.speaker, "")
        self.speaker = self._labels.get(_marked(marks), self.speaker)

    def original(self, speaker: str) -> str:
        """Returns the name as the source has it, if it does."""
        return self._originals.get(speaker, speaker)


def label(name: str, language: Language | None = None) -> str:
    """Returns a speaker's label. Markdown makes no bold unless a space follows the colon."""
    colon = ":"
    if language:
        colon = _COLONS.get(language.script) or _COLONS.get(language.code, ":")
    return f"**{escape(' '.join(name.split()))}{colon}** " if name else ""


def _labels(
    sentences: Sequence[Segment], translations: Translations, layout: Layout
) -> dict[str, str]:
    """Returns the label for each spelling of a name, in the source or in a mark."""
    marks = {each.id: _marked(translations.get(each.id, Translation())) for each in sentences}
    stated = dict.fromkeys(filter(None, (each.speaker for each in sentences)))
    names = [*stated, *dict.fromkeys(filter(None, marks.values()))]
    renderings = {
        _key(spelling): term.rendering
        for term in layout.terms
        for spelling in (*term.variants, *term.aliases, term.source)
    }
    in_full = _in_full(names)
    labels = {name: renderings.get(_key(in_full[name]), in_full[name]) for name in names}
    # Where the source names a new speaker, a new name from the model is a rendering of it.
    known = {labels[name] for name in stated}
    renamed: dict[str, str] = {}
    for before, sentence in pairwise([Segment(0, ""), *sentences]):
        mark, name = marks[sentence.id], sentence.speaker
        if mark and name not in ("", before.speaker) and sentence.id not in layout.by_hand:
            own, given = labels[name], labels[mark]
            if given not in known and given not in renamed:
                chosen = own if _key(in_full[name]) in renderings else given
                renamed[given] = renamed.setdefault(own, chosen)
    rendered = _in_full(renamed.get(each, each) for each in labels.values())
    return {name: rendered[renamed.get(each, each)] for name, each in labels.items()}


def _in_full(names: Iterable[str]) -> dict[str, str]:
    """Maps each name to its first spelling, and `Ann` to `Ann Lee` if there is no other Ann."""
    names = list(names)
    first = {_key(name): name for name in reversed(names)}
    bearers: defaultdict[str, set[str]] = defaultdict(set)
    for name in first.values():
        parts = _BETWEEN_NAMES.split(name)
        # `Speaker 2` and `Guest B` are not the full names of `Speaker` and `Guest`.
        if len(parts) > 1 and not re.fullmatch(r"\d+|[A-Z]", parts[-1]):
            for part in (parts[0], parts[-1]):
                bearers[_key(part)].add(name)
    first |= {key: min(own) for key, own in bearers.items() if len(own) == 1}
    return {name: first[_key(name)] for name in names}


def _marked(marks: Translation) -> str:
    return marks.speaker.strip(" *:：")


def _key(name: str) -> str:
    return _BETWEEN_NAMES.sub("", name).casefold()
