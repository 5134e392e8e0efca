"""Finds where a translation has almost a rendering: 艾丽丝 for 爱丽丝, Theodor for Teodor."""

import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import msgspec
import regex
from rapidfuzz.distance import OSA

from diglot.core.glossary.phrases import Range, fold
from diglot.core.text.scripts import UNSPACED

_UNSPACED = regex.compile(rf"[{UNSPACED}]")
_WORD = regex.compile(rf"[^\W_{UNSPACED}]+")
_BLANK = "\0"


def near_miss(
    rendering: str, words: str, taken: Iterable[Range] = (), *, by_sound: bool = True
) -> Range | None:
    """Returns the span most like the rendering, outside those `taken`, if any is like enough.

    Ask only about a line that ought to have the rendering: elsewhere most answers are chance.
    """
    for start, end in taken:
        words = words[:start] + _BLANK * (end - start) + words[end:]
    if _UNSPACED.search(rendering):
        scored = _by_character(rendering, words, by_sound)
    else:
        scored = _by_spelling(rendering, words)
    best = min(scored, default=None)
    return best[1] if best else None


def allowed_edits(length: int) -> int:
    """Returns how many letters may differ between two spellings of one name."""
    return 0 if length < 4 else 1 if length < 9 else 2


def _by_character(rendering: str, words: str, by_sound: bool) -> Iterator[tuple[float, Range]]:
    """Yields the spans that sound the same, or differ in one character of three or more."""
    size = len(rendering)
    spare = 1 if size >= 3 else 0
    if size < 2:
        return
    for start in range(len(words) - size + 1):
        unlike = alike = 0
        for at, wanted in enumerate(rendering, start):
            found = words[at]
            if found == wanted:
                continue
            if by_sound and not _sounds(found).isdisjoint(_sounds(wanted)):
                alike += 1
                continue
            unlike += 1
            if unlike > spare or not _UNSPACED.match(found):
                break
        else:
            # A wrong character needs right ones around it; in a long name, like sounds will do.
            if unlike + alike and (not unlike or size - unlike - alike >= 2):
                yield unlike + alike / (size + 1), (start, start + size)


def _by_spelling(rendering: str, words: str) -> Iterator[tuple[float, Range]]:
    wanted = _WORD.findall(fold(rendering))
    if not wanted:
        return
    target = " ".join(wanted)
    limit = allowed_edits(len(target))
    found = list(_WORD.finditer(words))
    for first, last in zip(found, found[len(wanted) - 1 :], strict=False):
        text = words[first.start() : last.end()]
        if _BLANK in text or (rendering[0].isupper() and text[0].islower()):
            continue
        distance = OSA.distance(target, " ".join(fold(text).split()), score_cutoff=limit)
        if distance <= limit and text != rendering:
            yield distance, (first.start(), last.end())


@cache
def _sounds(character: str) -> frozenset[str]:
    """Returns a character's two commonest readings in toneless pinyin."""
    if not "\u3400" <= character <= "\u9fff":
        return frozenset()
    readings = unicodedata.normalize("NFD", _readings().get(ord(character), ""))
    return frozenset(filter(None, readings.encode("ascii", "ignore").decode().split(",")[:2]))


@cache
def _readings() -> dict[int, str]:
    # Importing pypinyin would also load its phrases, at many times the time and memory.
    package = find_spec("pypinyin")
    assert package
    assert package.origin
    table = Path(package.origin).with_name("pinyin_dict.json")
    return msgspec.json.decode(table.read_bytes(), type=dict[int, str])
