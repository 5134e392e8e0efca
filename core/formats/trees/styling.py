"""Makes a text's styling easy to move: it cuts no word, and takes few tags."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, takewhile

from diglot.core.formats.trees.tags import INVISIBLE, End, Tag, Token, Trait, joined

_LONE_LETTER = re.compile(r"(?<!\w)\w\Z")
_UNTELLING = ("span", "font")


def tidied(tokens: Sequence[Token]) -> list[Token]:
    """Moves styling to start and end with a word: not inside one, and not with a space."""
    tags: list[Tag | End] = []
    words = [""]
    for token in joined(tokens):
        if isinstance(token, str):
            words[-1] = token
        else:
            tags.append(token)
            words.append("")
    # Each from the inside out, so that a space leaves every pair that it stands at the edge of.
    for at, tag in enumerate(tags):
        before, after = words[at : at + 2]
        if isinstance(tag, End) and before and (before.strip() or isinstance(tags[at - 1], End)):
            words[at : at + 2] = _at_word_end(before, after, tag.tag)
    for at, tag in reversed(list(enumerate(tags))):
        before, after = words[at : at + 2]
        if isinstance(tag, End) or not (tag.paired and after):
            continue
        if after.strip() or _opens(tags[at + 1]):
            words[at : at + 2] = _at_word_start(before, after, tag)
    return joined([*chain.from_iterable(zip(words, tags, strict=False)), words[-1]])


def stacked(tokens: Sequence[Token]) -> tuple[list[Token], dict[Tag, list[Tag]]]:
    """Lets one tag stand for all the styling around the same words, and says what it stands for."""
    ends = {token.tag: at for at, token in enumerate(tokens) if isinstance(token, End)}
    stacks: list[list[Tag]] = []
    for at, token in enumerate(tokens):
        if not (isinstance(token, Tag) and token.paired):
            continue
        outer = stacks[-1] if stacks else []
        is_tight = outer and tokens[at - 1] is outer[-1] and ends[outer[-1]] == ends[token] + 1
        if is_tight and (_is_style(token) or all(map(_is_style, outer))):
            outer.append(token)
        else:
            stacks.append([token])
    shown = {min(stack, key=_rank): stack for stack in stacks if len(stack) > 1}
    hidden = {tag for stack in shown.values() for tag in stack} - shown.keys()
    for tag, stack in shown.items():
        if _is_style(tag):
            tag.detail = " ".join(each.written + each.detail for each in stack)
    return [t for t in tokens if (t.tag if isinstance(t, End) else t) not in hidden], shown


def unstacked(tokens: Iterable[Token], stacks: Mapping[Tag, list[Tag]]) -> Iterator[Token]:
    for token in tokens:
        if isinstance(token, End):
            yield from map(End, reversed(stacks.get(token.tag, [token.tag])))
        else:
            yield from stacks.get(token, [token]) if isinstance(token, Tag) else [token]


def _opens(tag: Tag | End) -> bool:
    return isinstance(tag, Tag) and tag.paired


def _is_style(tag: Tag) -> bool:
    return bool(tag.traits & Trait.STYLE)


def _rank(tag: Tag) -> tuple[bool, bool, bool]:
    """Orders tags by how much they say: a link, bold, a span, and last one that shows nothing."""
    return _is_style(tag), tag.name in INVISIBLE, tag.name in _UNTELLING


def _may_grow(tag: Tag) -> bool:
    return _is_style(tag) and tag.name not in ("sub", "sup")


def _at_word_end(inside: str, outside: str, tag: Tag) -> tuple[str, str]:
    """Moves a pair's end to where the word ends, and gives the text on both sides of it."""
    if inside.endswith(" "):
        return inside.rstrip(" "), " " + outside.removeprefix(" ")
    if inside[-1].islower() and _may_grow(tag):
        rest = "".join(takewhile(str.islower, outside))
        return inside + rest, outside[len(rest) :]
    return inside, outside


def _at_word_start(outside: str, inside: str, tag: Tag) -> tuple[str, str]:
    """Moves a pair's start to where the word starts, and gives the text on both sides of it."""
    # Read backwards, a start is an end.
    inside, outside = _at_word_end(inside[::-1], outside[::-1], tag)
    inside, outside = inside[::-1], outside[::-1]
    # Small capitals are often made by hand, as in `M<small>R</small>`.
    is_cut = inside[:1].isupper() or inside[:1].islower()
    if is_cut and _may_grow(tag) and outside[-1:].isupper() and _LONE_LETTER.search(outside[-2:]):
        return outside[:-1], outside[-1] + inside
    return outside, inside
