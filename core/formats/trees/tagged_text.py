"""Turns a passage's tokens into a text that is fit to translate, and a translation into tokens."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from zlib import crc32

from diglot.core.formats.trees.scripts import LEFT_TO_RIGHT_MARK, split_first_letter
from diglot.core.formats.trees.styling import stacked, tidied, unstacked
from diglot.core.formats.trees.tags import (
    WRITTEN_TAG,
    End,
    Tag,
    Token,
    Trait,
    joined,
    shown_by,
    unescape,
    write,
)

Invent = Callable[[str], Tag | None]
"""Makes a tag that a translation has and its source lacks, such as `<i>` or a line break."""

ITEM_LETTER = re.compile(r"\s*[(\[]?(?:[A-Za-z]|[ivx]{2,5}|[IVX]{2,5})[.)\]][\d.]*\s*")
"""Matches a letter that only counts, such as `(a)`, `iv.` or `B.2`."""
_INITIAL = re.compile(r"[^\w\s]{0,3}[^\W\d_]\W?")
_OPENING_QUOTES = tuple("\"'“‘„«»—「")
_PAUSE = re.compile(r"\s+|[，。！？；、：][”’」』）]*")
_UNSEEN = re.compile("[\u00ad\u2060\ufeff]")
_OUTSIDE = Trait.EDGE | Trait.WALL | Trait.MARKER


class TaggedText:
    """A passage as its translator sees it.

    `text` leaves out the markup that wraps the words or stands around them, markers and a drop
    cap. They are put back around the translation.
    """

    def __init__(self, tokens: Sequence[Token], *, whole: bool = False) -> None:
        """Reads the tokens. With `whole`, every tag is part of the text."""
        tokens = joined(tokens)
        self._initial: list[Tag] = []
        self._markers: list[tuple[float, Tag]] = []
        self._stacks: dict[Tag, list[Tag]] = {}
        start, end = 0, len(tokens)
        if len(tokens) > 1 and not whole:
            self._initial, tokens = _without_initial(tokens)
            start, end = _extent(tokens)
        self.lead, core, self.trail = list(tokens[:start]), tokens[start:end], list(tokens[end:])
        if len(core) > 1 and not whole:
            self._markers = list(_markers(core))
            core = tidied([token for token in core if not _has(token, Trait.MARKER)])
            core, self._stacks = stacked(core)
        if core and isinstance(first := core[0], str):
            core[0] = first.lstrip()
            self.lead.append(first[: len(first) - len(first.lstrip())])
        if core and isinstance(last := core[-1], str):
            core[-1] = last.rstrip()
            self.trail.insert(0, last[len(last.rstrip()) :])
        self._tags = [token for token in core if isinstance(token, Tag)]
        _tell_apart(self._tags)
        self.text = _UNSEEN.sub("", write(core))
        if not whole:
            self.text = self.text.replace(LEFT_TO_RIGHT_MARK, "")  # Writing adds these.

    def has(self, written: str) -> bool:
        return any(tag.written == written for tag in self._tags)

    def take_on(self, following: "TaggedText") -> None:
        """Lets a translation of this passage hold the words and tags of the next one too."""
        self._tags = [*self._tags, *following._tags]
        self._stacks = self._stacks | following._stacks
        self.trail = [*self.trail, *following.lead, *following.trail]

    def translated(self, text: str, invent: Invent) -> list[Token]:
        """Gives the whole passage in translation. Whatever the text, only styling can be lost."""
        core = _with_markers(self._read(text, invent), self._markers)
        return [*self.lead, *_with_initial(core, self._initial), *self.trail]

    def repeated(self, text: str, invent: Invent) -> list[Token]:
        """Gives a translation to stand beside the passage, with no picture, note or marker."""
        lead, trail = filter(_is_pair, self.lead), filter(_is_pair, self.trail)
        tokens = (*lead, *self._read(text, invent), *trail)
        return [copy for token in tokens for copy in _in_second_copy(token)]

    def _read(self, text: str, invent: Invent) -> list[Token]:
        if "\n\n" not in self.text:  # An empty line would look like a new paragraph.
            text = re.sub(r"\n\s*\n", "\n", text)
        reader = _Reader(self._tags, invent)
        at = 0
        for found in WRITTEN_TAG.finditer(text):
            reader.add_words(text[at : found.start()])
            reader.add_tag(found)
            at = found.end()
        reader.add_words(text[at:])
        return list(unstacked(reader.finish(), self._stacks))


class _Reader:
    """Turns a text into tokens that nest properly, with the source's tags for those in it."""

    def __init__(self, tags: Sequence[Tag], invent: Invent) -> None:
        self._tags, self._invent = tags, invent
        self._known = {tag.written: tag for tag in tags}
        self._names = {tag.name for tag in tags if tag.paired}
        self._unused: defaultdict[str, deque[Tag]] = defaultdict(deque)
        for tag in tags:
            self._unused[tag.written].append(tag)
        self._tokens: list[Token] = []
        self._open: list[Tag] = []

    def add_words(self, text: str) -> None:
        for piece in re.split("(\n)", text):
            tag = self._take(piece) if piece == "\n" else None
            self._tokens.append(tag or unescape(piece))

    def add_tag(self, found: re.Match[str]) -> None:
        if found["end"]:
            if not self._close(lambda tag: tag.name == found["name"]):
                self._tokens.append("" if found["name"] in self._names else found[0])
        elif tag := self._take(found[0]):
            if tag.traits & Trait.LINK:
                self._close(lambda other: bool(other.traits & Trait.LINK))
            self._tokens.append(tag)
            if tag.paired:
                self._open.append(tag)
                self._names.add(tag.name)
        elif found["showing"] or found[0] not in self._known:
            self._tokens.append(unescape(found["shown"] or found[0]))

    def finish(self) -> list[Token]:
        """Gives the tokens. A missing link goes around them if it can, and other tags after."""
        tokens = [*self._tokens, *map(End, reversed(self._open))]
        unused = {tag for tags in self._unused.values() for tag in tags}
        for tag in self._tags:
            if tag not in unused or tag.traits & Trait.STYLE:
                continue
            is_link = tag.paired and tag.traits & Trait.LINK
            if is_link and not any(_has(token, Trait.LINK) for token in tokens):
                tokens = [tag, *tokens, End(tag)]
            else:
                tokens += [tag, End(tag)] if tag.paired else [tag]
        return [token for token in tokens if token != ""]

    def _take(self, written: str) -> Tag | None:
        if unused := self._unused[written]:
            return unused.popleft()
        if written == "\n" or not (tag := self._known.get(written)):
            return self._invent(written)
        return tag if tag.traits & Trait.STYLE else None

    def _close(self, is_wanted: Callable[[Tag], bool]) -> bool:
        """Closes the innermost such pair, and all that are open inside it."""
        for depth in reversed(range(len(self._open))):
            if is_wanted(self._open[depth]):
                self._tokens += map(End, reversed(self._open[depth:]))
                del self._open[depth:]
                return True
        return False


def _has(token: Token, traits: Trait) -> bool:
    return isinstance(token, Tag) and bool(token.traits & traits)


def _is_pair(token: Token) -> bool:
    return isinstance(token, End) or (isinstance(token, Tag) and token.paired)


def _is_content(token: Token) -> bool:
    if isinstance(token, str):
        return bool(token.strip())
    return not _is_pair(token) and not _has(token, _OUTSIDE)


def _in_second_copy(token: Token) -> list[Token]:
    if not _has(token.tag if isinstance(token, End) else token, Trait.ONCE):
        return [token]
    found = WRITTEN_TAG.match(token.written) if isinstance(token, Tag) else None
    return [unescape(shown)] if found and (shown := shown_by(found)) else []


def _extent(tokens: Sequence[Token]) -> tuple[int, int]:
    """Finds where the text starts and ends. No pair has only one of its ends inside."""
    content = [at for at, token in enumerate(tokens) if _is_content(token)]
    lettered = [
        at for at in content if isinstance(t := tokens[at], str) and any(map(str.isalpha, t))
    ]
    if len(lettered) > 1 and ITEM_LETTER.fullmatch(str(tokens[lettered[0]])):
        between = tokens[lettered[0] : lettered[1]]
        if any(isinstance(token, Tag) and token.name == "tab" for token in between):
            del lettered[0]
    if lettered:
        walls = [at for at, token in enumerate(tokens) if _has(token, Trait.WALL)]
        before = max((at for at in walls if at < lettered[0]), default=-1)
        after = min((at for at in walls if at > lettered[-1]), default=len(tokens))
        content = [at for at in content if before < at < after]
    if not content:
        return 0, 0
    start, end = first, last = content[0], content[-1]
    unclosed: list[int] = []
    for at, token in enumerate(tokens):
        if isinstance(token, End):
            opened = unclosed.pop()
            if (first <= opened <= last) != (first <= at <= last):
                start, end = min(start, opened), max(end, at)
        elif _is_pair(token):
            unclosed.append(at)
    return start, end + 1


def _without_initial(tokens: list[Token]) -> tuple[list[Tag], list[Token]]:
    """Gives the pairs that make a drop cap, and the tokens with its letter back in its word."""
    content = (at for at, token in enumerate(tokens) if _is_content(token))
    at = next((at for at in content if tokens[at] not in _OPENING_QUOTES), 0)
    depth = 0
    while at > depth and at + depth + 1 < len(tokens):
        opened, closed = tokens[at - depth - 1], tokens[at + depth + 1]
        if not (isinstance(closed, End) and closed.tag is opened):
            break
        depth += 1
    letter, tags = tokens[at], [tag for tag in tokens[at - depth : at] if isinstance(tag, Tag)]
    rest = tokens[at + depth + 1 :]
    word = next((n for n, token in enumerate(rest) if not isinstance(token, Tag)), 0)
    following = rest[word] if rest else None
    if not (tags and isinstance(letter, str) and isinstance(following, str) and following.strip()):
        return [], tokens
    cuts_word = letter[-1].isupper() and (following[0].islower() or following[0].isupper())
    is_initial = cuts_word or any(tag.traits & Trait.INITIAL for tag in tags)
    if not (is_initial and _is_one_letter(letter)):
        return [], tokens
    return tags, joined([*tokens[: at - depth], *rest[:word], letter, *rest[word:]])


def _is_one_letter(text: str) -> bool:
    if _INITIAL.fullmatch(text):
        return True
    return any(map(str.isalpha, text)) and split_first_letter(text) == (text, "")


def _with_initial(tokens: list[Token], tags: Sequence[Tag]) -> list[Token]:
    if not tags:
        return tokens
    closing = [End(tag) for tag in reversed(tags)]
    at = next((at for at, token in enumerate(tokens) if not _is_pair(token)), 0)
    if tokens and isinstance(words := tokens[at], str) and (cut := split_first_letter(words)):
        letter, rest = cut
        return [*tags, letter, *closing, *tokens[:at], rest, *tokens[at + 1 :]]
    return [*tags, *closing, *tokens]


def _markers(tokens: Sequence[Token]) -> Iterator[tuple[float, Tag]]:
    """Yields each marker with the share of the words that stands before it."""
    total = sum(len(token) for token in tokens if isinstance(token, str)) or 1
    before = 0
    for token in tokens:
        if isinstance(token, str):
            before += len(token)
        elif isinstance(token, Tag) and token.traits & Trait.MARKER:
            yield before / total, token


def _with_markers(tokens: list[Token], markers: Sequence[tuple[float, Tag]]) -> list[Token]:
    """Puts each marker at the first pause past its share of the words, outside every pair."""
    if not markers:
        return tokens
    total = sum(len(token) for token in tokens if isinstance(token, str))
    waiting, result = deque(markers), list[Token]()
    before = depth = 0
    for token in tokens:
        if not isinstance(token, str):
            if isinstance(token, End):
                depth -= 1
            elif token.paired:
                depth += 1
            result.append(token)
            continue
        at = 0
        for pause in _PAUSE.finditer(token) if not depth else ():
            while waiting and waiting[0][0] * total <= before + pause.end():
                result += [token[at : pause.end()], waiting.popleft()[1]]
                at = pause.end()
        result.append(token[at:])
        before += len(token)
    return [*result, *(tag for share, tag in waiting)]


def _tell_apart(tags: Sequence[Tag]) -> None:
    """Marks tags that differ but are written alike, since a translation may swap them."""
    for alike in _alike(tags):
        if len({tag.detail for tag in alike}) > 1:
            for tag in (tag for tag in alike if tag.detail):
                _mark(tag, f'as="{crc32(tag.detail.encode()) & 0xFFFF:x}"')
    for alike in _alike([tag for tag in tags if tag.paired]):
        numbers: dict[str, int] = {}
        if len({tag.meaning for tag in alike}) > 1:
            for tag in alike:
                _mark(tag, f'no="{numbers.setdefault(tag.meaning, len(numbers) + 1)}"')


def _alike(tags: Sequence[Tag]) -> Iterable[list[Tag]]:
    groups: defaultdict[str, list[Tag]] = defaultdict(list)
    for tag in tags:
        groups[tag.written].append(tag)
    return groups.values()


def _mark(tag: Tag, attribute: str) -> None:
    tag.written = re.sub("(?=/?>)", f" {attribute}", tag.written, count=1)
