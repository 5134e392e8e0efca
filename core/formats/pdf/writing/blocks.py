"""Shares a paragraph's translation among its frames, as blocks that the typesetter takes."""

import re
from collections.abc import Sequence
from itertools import accumulate

from msgspec.structs import replace

from diglot.core.formats.pdf.model import Frame, Paragraph, Run
from diglot.core.formats.pdf.tokens import PdfPiece
from diglot.core.formats.pdf.writing.fitting import FrameText
from diglot.core.formats.pdf.writing.fonts import is_ideographic
from diglot.core.formats.pdf.writing.typesetter import TextBlock, Typesetter, TypeSpan
from diglot.core.text.scripts import pattern

_LENGTH_OF_A_FORMULA = 4
# A paragraph goes on in the next column at one of these places. The earlier kinds are better.
_BREAKS = (
    re.compile(r"[.!?؟।]\s|[。！？]"),
    re.compile(r"[,;:،]\s|[，；：、]"),
    re.compile(r"\s|(?<=[\u3040-\u9fff])(?=[\u3040-\u9fff])"),
)
_NEAR_ENOUGH = 0.08
"""A better kind of break may lie this share of the frame's text from the ideal place."""
_UNBREAKABLE = r"[^\s/\-\p{Han}\p{Kana}\p{Hira}\p{Hang}\p{Thai}\p{Laoo}\p{Khmr}\p{Mymr}\p{Tibt}]+"


def settings_for(
    paragraph: Paragraph,
    pieces: Sequence[PdfPiece],
    typesetter: Typesetter,
    targets: list[PdfPiece],
) -> list[FrameText]:
    """Gives a setting for each frame. Adds the pieces whose places will be needed to `targets`."""
    settings = []
    for frame, share in zip(paragraph.frames, _shares(pieces, paragraph.frames), strict=True):
        spans = [_span(piece, frame, typesetter, targets) for piece in share]
        settings.append(_setting(frame, spans, is_right_to_left=typesetter.is_right_to_left))
    return settings


def _span(
    piece: PdfPiece, frame: Frame, typesetter: Typesetter, targets: list[PdfPiece]
) -> TypeSpan:
    content, emphasis, style = piece.content, piece.emphasis, frame.lines[0].style
    target = None
    if isinstance(content, Run) or emphasis.link:
        target = str(len(targets))
        targets.append(piece)
    if isinstance(content, Run):
        return TypeSpan(None, content.box.width / content.style.size, target=target)
    # Ideographs have no italics, and are stressed by a change of face.
    is_other_face = emphasis.italic and is_ideographic(typesetter.language)
    return TypeSpan(
        content,
        serif=style.serif and not is_other_face,
        bold=emphasis.bold,
        italic=emphasis.italic,
        underlined=emphasis.underlined,
        struck=emphasis.struck,
        colour=emphasis.colour or style.colour,
        target=target,
    )


def _setting(frame: Frame, spans: Sequence[TypeSpan], *, is_right_to_left: bool) -> FrameText:
    room, first = frame.room, frame.lines[0]
    start, indent = room.left, 0.0
    if frame.alignment in ("left", "justify"):
        rest = min((line.box.left for line in frame.lines[1:]), default=first.text_left)
        start, indent = min(rest, first.text_left), first.text_left - rest
    block = TextBlock(
        spans,
        _longest_word(spans),
        frame.size,
        width=room.right - start + 0.1,
        indent=indent if abs(indent) > 0.3 * frame.size else 0,
        alignment=frame.alignment,
        hyphenate=frame.alignment == "justify",
        has_leader=frame.lines[-1].has_leader,
    )
    return FrameText(frame, block, room.left if is_right_to_left else start)


def _longest_word(spans: Sequence[TypeSpan]) -> TypeSpan:
    words = [
        replace(span, text=max(pattern(_UNBREAKABLE).findall(span.text), key=len, default=""))
        if span.text
        else span
        for span in spans
    ]
    longest = max(
        words, key=lambda word: len(word.text or "") / 2 + word.width, default=TypeSpan("")
    )
    return replace(longest, target=None)


def _shares(pieces: Sequence[PdfPiece], frames: Sequence[Frame]) -> list[list[PdfPiece]]:
    """Cuts a translation so that each frame has about the share that it had of the source."""
    if len(frames) == 1:
        return [list(pieces)]
    texts = [
        p.content if isinstance(p.content, str) else "x" * _LENGTH_OF_A_FORMULA for p in pieces
    ]
    text = "".join(texts)
    widths = [sum(line.box.width for line in frame.lines) or 1 for frame in frames]
    cuts = [0]
    for filled, width in zip(accumulate(widths[:-1]), widths, strict=False):
        ideal, length = (round(len(text) * each / sum(widths)) for each in (filled, width))
        cuts.append(max(cuts[-1], _cut_near(text, ideal, _NEAR_ENOUGH * length)))
    starts = list(accumulate(map(len, texts), initial=0))
    shares = []
    for first, last in zip(cuts, [*cuts[1:], len(text)], strict=True):
        share = []
        for piece, start in zip(pieces, starts, strict=False):
            if isinstance(piece.content, str):
                part = piece.content[max(first - start, 0) : max(last - start, 0)]
                share += [piece._replace(content=part)] if part else []
            elif first <= start < last:
                share.append(piece)
        shares.append(share)
    return shares


def _cut_near(text: str, ideal: int, reach: float) -> int:
    nearest = len(text)
    for kind in _BREAKS:
        places = [0, *(found.end() for found in kind.finditer(text)), len(text)]
        nearest = min(places, key=lambda place: abs(place - ideal))
        if abs(nearest - ideal) <= reach:
            break
    return nearest
