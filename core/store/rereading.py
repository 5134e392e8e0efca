"""Keeps the translations of an unchanged file that a new release reads differently."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile

from msgspec.structs import replace

from diglot.core.domain.document import JOINED, Author, Revision, Translation
from diglot.core.domain.state import State
from diglot.core.formats.base import Document
from diglot.core.store.source_change import after_change
from diglot.core.store.store import StoredSegment
from diglot.core.text.markup import RUBY, Piece, Role, Span, Syntax, pieces_of, words_of
from diglot.core.text.sentences import join_sentences
from diglot.core.text.wording import wording

_REACH = 50
_PICTURE = ";base64,"


def reread_rows(
    rows: Sequence[StoredSegment], document: Document, known: Mapping[int, StoredSegment]
) -> dict[int, StoredSegment]:
    """Finds the rows of the segments that are not `known`, since they now look too unlike them.

    Such a row stands between the same neighbours, and has the same words outside its tags.
    """
    places = {row.key: at for at, row in enumerate(rows)}
    taken = {row.key for row in known.values()}
    found, start = {}, 0
    for segment in document.segments:
        if segment.id in known:
            start = places.get(known[segment.id].key, start - 1) + 1
            continue
        for at, row in enumerate(rows[start : start + _REACH], start):
            if row.key in taken:
                break
            if _retagged("", row.text, segment.text, document.syntax) is not None:
                found[segment.id], start = row, at + 1
                taken.add(row.key)
                break
    return found


def parted_rows(
    rows: Sequence[StoredSegment], document: Document, same: Mapping[int, StoredSegment]
) -> Iterator[tuple[StoredSegment, range]]:
    """Finds each translated row that is now several segments, such as a novel's lines."""
    taken = {row.key for row in same.values()}
    waiting = {
        "".join(row.text.split()): row
        for row in rows
        if row.key not in taken and row.state.revision
    }
    texts = {s.id: "".join(s.text.split()) for s in document.segments if s.id not in same}
    for first in texts if waiting else ():
        joined = texts[first]
        for last in takewhile(texts.__contains__, range(first + 1, first + _REACH)):
            joined += texts[last]
            if row := waiting.pop(joined, None):
                yield row, range(first, last + 1)


def joined_rows(rows: Sequence[StoredSegment], document: Document) -> list[StoredSegment]:
    """Makes one row of those that a paragraph was cut into for a picture that is now set aside."""
    wanted = {_wording(s.text, document) for s in document.segments if _PICTURE in s.text}
    joined = list(rows)
    for at in reversed([at for at, row in enumerate(rows) if _PICTURE in row.text]):
        spans = ((first, last) for first in (at, at - 1) for last in (at + 1, at + 2))
        for first, last in spans:
            parts = joined[max(first, 0) : last]
            text = " ".join(part.text for part in parts)
            if _wording(text, document) in wanted:
                if (revision := parts[0].state.revision) and all(p.state.revision for p in parts):
                    whole = join_sentences(part.state.translation.text for part in parts)
                    revision = replace(revision, translation=Translation(whole))
                    state = replace(parts[0].state, revision=revision)
                    joined[max(first, 0) : last] = [parts[0]._replace(text=text, state=state)]
                break
    return joined


def _wording(text: str, document: Document) -> str:
    return wording(words_of(text, document.syntax))


def after_parting(state: State, ids: range) -> dict[int, State]:
    """Returns the states of a split segment. The first keeps the translation, and the rest join it.

    It no longer counts as the model's, since a repair would translate only the first one's words.
    """
    assert state.revision
    if state.revision.author is Author.MODEL:
        state = replace(state, revision=replace(state.revision, author=Author.IMPORT))
    merged = Revision(JOINED, Author.IMPORT)
    return {id: State(merged, approved=state.approved) for id in ids} | {ids[0]: state}


def after_rereading(state: State, old: str, new: str, syntax: Syntax) -> State:
    """Keeps a segment's translation, whoever made it, and makes its tags follow the source's.

    Words that are no longer read, such as hidden ones, leave the translation with their tags.
    """
    if new == old:
        return state
    text = _retagged(state.translation.text, old, new, syntax)
    if text is None:
        return after_change(state, old, new)
    if not state.revision or not state.translation.shown or state.corrected_source is not None:
        return state
    translation = replace(state.translation, text=text)
    return replace(state, revision=replace(state.revision, translation=translation))


def _retagged(text: str, old: str, new: str, syntax: Syntax) -> str | None:
    """Fits a translation of `old` to `new`. Gives None if the two have other words."""
    for piece in _markup(new, syntax):
        if piece.span and piece.span.shown and piece.text not in old:
            old, text = (_protected(each, piece, syntax) for each in (old, text))
    wanted = wording(words_of(new, syntax))
    if wording(words_of(old, syntax)) != wanted:
        unread = set(_unread_pairs(pieces_of(old, syntax), wanted))
        old, text = (_without_pairs(each, unread, syntax) for each in (old, text))
        if wording(words_of(old, syntax)) != wanted:
            return None
    lead, found, tail = new.partition(old)
    if found:
        return lead + text + tail
    spellings = _spellings(_markup(old, syntax), _markup(new, syntax))
    # A comment that was once translated is spelled otherwise than the source's.
    gone = {key for (key, _), now in spellings.items() if not now}
    gone -= {_span(piece).key for piece in _markup(new, syntax)}
    pieces = (p for p in pieces_of(text, syntax) if not (p.span and p.span.key in gone))
    return "".join(spellings.get(_identity(piece), piece.text) for piece in pieces)


def _protected(text: str, atom: Piece, syntax: Syntax) -> str:
    """Puts a tag in place of the bare words that it now shows."""
    shown = atom.span.shown if atom.span else ""
    at = words_of(text, syntax).find(shown)
    return text if at < 0 else text[:at] + atom.text + text[at + len(shown) :]


def _unread_pairs(pieces: Sequence[Piece], wanted: str) -> Iterator[str]:
    """Yields the key of each pair whose first words do not go on with the `wanted` wording."""
    read, at = "", 0
    while at < len(pieces):
        span = pieces[at].span
        if not span:
            read += pieces[at].text
        elif span.role is Role.OPEN:
            end = _end_of_pair(pieces, at)
            inside = next((p.text for p in pieces[at:end] if not p.span and wording(p.text)), "")
            if not wanted.startswith(wording(f"{read} {inside}")):
                yield span.key
                at = end
        read += " "
        at += 1


def _without_pairs(text: str, keys: set[str], syntax: Syntax) -> str:
    pieces, kept, at = pieces_of(text, syntax), [], 0
    while at < len(pieces):
        span = pieces[at].span
        if span and span.role is Role.OPEN and span.key in keys:
            at = _end_of_pair(pieces, at)
        else:
            kept.append(pieces[at].text)
        at += 1
    return "".join(kept).replace("  ", " ").strip()


def _end_of_pair(pieces: Sequence[Piece], start: int) -> int:
    depth = 0
    for at in range(start, len(pieces)):
        if span := pieces[at].span:
            depth += {Role.OPEN: 1, Role.CLOSE: -1}.get(span.role, 0)
        if not depth:
            return at
    return len(pieces)


def _spellings(old: Sequence[Piece], new: Sequence[Piece]) -> dict[tuple[str, str], str]:
    """Gives each old tag that has changed its new spelling, which is empty if it is gone."""
    if [_span(piece).role for piece in old] == [_span(piece).role for piece in new]:
        couples = {(_identity(was), now.text) for was, now in zip(old, new, strict=True)}
        if len(spellings := dict(couples)) == len(couples):
            return spellings
    kept = {piece.text for piece in new}
    gone = {_span(piece).key for piece in old if piece.text not in kept}
    return {_identity(piece): "" for piece in old if _span(piece).key in gone}


def _markup(text: str, syntax: Syntax) -> list[Piece]:
    """Lists a text's tags without ruby, which a translation may have even if its source has not."""
    return [piece for piece in pieces_of(text, syntax) if piece.span and piece.span.key != RUBY]


def _span(piece: Piece) -> Span:
    assert piece.span
    return piece.span


def _identity(piece: Piece) -> tuple[str, str]:
    """Tells apart the end tags of two pairs that are spelled alike. Words have no identity."""
    return (piece.span.key, piece.text) if piece.span else ("", "")
