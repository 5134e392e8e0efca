"""What reading XLIFF and reading TMX have in common."""

import re
from collections.abc import Container, Iterable

from diglot.core.base.errors import DiglotError
from diglot.core.base.messages import _
from diglot.core.base.xmlfile import Element
from diglot.core.domain.corrections import REFERENCE
from diglot.core.formats.xliff.inline import Tag, inline
from diglot.core.text.languages import Language


def codes_of(element: Element | None) -> set[str]:
    """The markup that its inline tags hold."""
    pieces = () if element is None or not len(element) else inline(element)
    return {piece.code for piece in pieces if isinstance(piece, Tag)} - {""}


def shared_codes(source: Element, markup: Container[str]) -> set[str]:
    """The source's codes if the text in hand has them all. Else they are some other file's."""
    codes = codes_of(source)
    return codes if all(code in markup for code in codes) else set()


def text_with(element: Element | None, codes: Container[str]) -> str:
    """Its words, with those codes and no others."""
    pieces = () if element is None else inline(element)
    return "".join(
        piece if isinstance(piece, str) else piece.code if piece.code in codes else piece.equivalent
        for piece in pieces
    )


def segment_id(text: str | None) -> int:
    return int(text) if text and text.isdecimal() and len(text) < 10 else 0


def reference_in(text: str) -> str:
    return found[0] if (found := re.search(REFERENCE, text)) else ""


def missing_language(tags: Iterable[str], wanted: Language, option: str) -> DiglotError:
    found = ", ".join(sorted(tags))
    return DiglotError(
        _(
            "it holds {found}, and no {wanted}. Check {option}.",
            found=found,
            wanted=wanted.tag,
            option=option,
        )
    )
