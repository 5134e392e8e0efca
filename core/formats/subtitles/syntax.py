"""The inline markup of subtitles: HTML-like tags, and override blocks in braces."""

import re
from collections import Counter
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from diglot.core.formats.subtitles.overrides import switched
from diglot.core.text.markup import Piece, Role, Span, Syntax

_PAIRED = re.compile(
    r"<\s*(?P<slash>/?)\s*(?P<tag>(?!v)[a-z]+).*|\{\\(?P<switch>[ibus])(?P<on>[01])\}"
)
_DRAWING = r"\{[^{}]*?\\p[1-9][^{}]*+\}(?:[^{]++|\{(?![^{}]*\\p0)[^{}]*+\})*+(?:\{[^{}]*\})?"
_COMMENT = re.compile(r"\{(?!\\)([^{}]*)\}")


class SubtitleSyntax(Syntax):
    def __init__(self, markup: str) -> None:
        self._markup = re.compile(markup, re.IGNORECASE)

    def spans(self, text: str) -> Sequence[Span]:
        if "<" not in text and "{" not in text:
            return ()
        spans: list[Span] = []
        unclosed: list[tuple[str, int]] = []
        depth: Counter[str] = Counter()
        for found in self._markup.finditer(text):
            key = re.sub(r"""[\s"']""", "", found[0].lower())
            if not (paired := _PAIRED.fullmatch(found[0].lower())):
                spans.append(Span(*found.span(), Role.ATOM, key))
                continue
            name = paired["tag"] or paired["switch"]
            span = Span(*found.span(), Role.STRAY, key, emphasis=True)
            if not paired["slash"] and paired["on"] != "0":
                unclosed.append((name, len(spans)))
                depth[name] += 1
            elif depth[name]:
                opened = ""
                while opened != name:  # Tags that cross this pair stay stray.
                    opened, index = unclosed.pop()
                    depth[opened] -= 1
                spans[index] = replace(spans[index], role=Role.OPEN)
                span = replace(span, role=Role.CLOSE, key=spans[index].key)
            spans.append(span)
        return spans

    def rewrite(self, text: str, words: Callable[[str], str], markup: Callable[[str], str]) -> str:
        """Passes each stretch of words through one function, and each span through the other."""
        parts, at = [], 0
        for found in self._markup.finditer(text):
            parts += [words(text[at : found.start()]), markup(found[0])]
            at = found.end()
        return "".join(parts) + words(text[at:])


class AssSyntax(SubtitleSyntax):
    def spans(self, text: str) -> Sequence[Span]:
        """Returns the spans.

        A block that sets a colour or a font pairs with the one that undoes it.
        """
        spans = list(super().spans(text))
        unclosed: list[tuple[int, frozenset[str]]] = []
        for index, span in enumerate(spans):
            if span.role is Role.OPEN:
                unclosed.append((index, frozenset()))
            elif span.role is Role.CLOSE:
                while unclosed.pop()[1]:  # What is set inside a pair cannot be closed outside it.
                    pass
            else:
                on, off = switched(text[span.start : span.end])
                if on and not off:
                    unclosed.append((index, on))
                elif not on and unclosed and unclosed[-1][1] and off in ({"r"}, unclosed[-1][1]):
                    start = unclosed.pop()[0]
                    spans[start] = replace(spans[start], role=Role.OPEN, emphasis=True)
                    spans[index] = replace(
                        spans[start], start=span.start, end=span.end, role=Role.CLOSE
                    )
        return spans

    def compose(self, pieces: Sequence[Piece]) -> str:
        """Joins the pieces.

        Braces around words become full-width, or players would hide the words.
        """
        return "".join(
            piece.text if piece.span else _COMMENT.sub(r"｛\1｝", piece.text) for piece in pieces
        )


SRT_SYNTAX = SubtitleSyntax(r"< ?/? ?(?:[ibus] ?|font\b[^<>\n]*)>|\{(?:\\|[a-z]:)[^{}\n]*\}")
VTT_SYNTAX = SubtitleSyntax(
    r"</?(?:[ibuc]|ruby|rt)(?:\.[^<>\s]*)? ?>|</?(?:v|lang|font)(?:[. \t][^<>\n]*)?>|\{\\[^{}\n]*\}"
)
TTML_SYNTAX = SubtitleSyntax(r"</?[ibu]>|<span(?: [^<>\n]*)?>|</span>")
ASS_SYNTAX = AssSyntax(rf"(?=\{{[^{{}}]*\}}){_DRAWING}|\{{[^{{}}]*\}}")
