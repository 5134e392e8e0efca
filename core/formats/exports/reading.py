"""What reading XLIFF and reading TMX have in common."""

from collections.abc import Container, Iterable

from diglot.core.base.errors import DiglotError
from diglot.core.base.messages import _
from diglot.core.base.xmlfile import Element
from diglot.core.formats.xliff.inline import InlineCode, inline
from diglot.core.text.languages import Language
from diglot.core.text.markup import Syntax, pieces_of


def codes_of(element: Element | None) -> set[str]:
    """Returns the markup that an element's inline tags hold."""
    pieces = () if element is None or not len(element) else inline(element)
    return {piece.code for piece in pieces if isinstance(piece, InlineCode)} - {""}


def shared_codes(source: Element, markup: Container[str]) -> set[str]:
    """Returns the source's codes if the job's text has them all. Else they are another file's."""
    codes = codes_of(source)
    return codes if all(code in markup for code in codes) else set()


def text_with(element: Element | None, codes: Container[str]) -> str:
    """Returns an element's words, with those codes and no others."""
    pieces = () if element is None else inline(element)
    return "".join(
        piece if isinstance(piece, str) else piece.code if piece.code in codes else piece.equivalent
        for piece in pieces
    )


def segment_id(text: str | None) -> int:
    return int(text) if text and text.isdecimal() and len(text) < 10 else 0


def markup_in(texts: Iterable[str], syntax: Syntax) -> set[str]:
    return {piece.text for text in texts for piece in pieces_of(text, syntax) if piece.span}


def missing_language(tags: Iterable[str], wanted: Language, option: str) -> DiglotError:
    found = ", ".join(sorted(tags))
    return DiglotError(
        _(
            "it has {found}, but no {wanted}. Check {option}.",
            found=found,
            wanted=wanted.tag,
            option=option,
        )
    )
