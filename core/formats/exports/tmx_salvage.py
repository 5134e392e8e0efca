"""Reads the sound units of a TMX file that is not well-formed, and names the others."""

import mmap
import os
import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from io import BytesIO
from itertools import islice, pairwise
from typing import BinaryIO

from diglot.core.base.errors import DiglotError, MalformedError
from diglot.core.base.messages import _
from diglot.core.base.xmlfile import (
    Element,
    descendants,
    local_name,
    parse_xml,
    root_of,
    stream_xml,
)

_AT_ONCE = 100
_QUOTED_LENGTH = 50
_TAG_OR_CONTROL = re.compile(r"<[^<>]*>|[\0-\x1f]")


def tmx_elements(file: BinaryIO, skip: Callable[[str], None]) -> Iterator[Element]:
    """Yields the header and the units. `skip` is told of each unit that cannot be read.

    A fault outside the units, such as a file that is cut off, raises MalformedError.
    """
    count = 0
    try:
        if local_name(root_of(file)) != "tmx":
            raise DiglotError(_("not a TMX file. Is its extension right?"))
        for element in stream_xml(file, "header", "tu"):
            count += 1
            yield element
    except MalformedError as error:
        if not file.seek(0, os.SEEK_END):
            raise
        with _contents(file) as data:
            yield from islice(_salvaged(data, skip, error), count, None)


def _contents(file: BinaryIO) -> AbstractContextManager[bytes | mmap.mmap]:
    """Gives a file's bytes. A file on disk is mapped, since it may be too big to hold."""
    if isinstance(file, BytesIO):
        return nullcontext(file.getvalue())
    return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)


def _salvaged(
    data: bytes | mmap.mmap, skip: Callable[[str], None], error: MalformedError
) -> Iterator[Element]:
    """Parses a few units at a time, between the file's own opening and ending."""
    start = data[:2]
    codec = "utf-8"  # Any other encoding spells the tags as this one does.
    if start in (b"\xff\xfe", b"<\0", b"\xfe\xff", b"\0<"):
        codec = "utf-16-le" if start in (b"\xff\xfe", b"<\0") else "utf-16-be"
    opening = b"%b(?!%b)" % ("<tu".encode(codec), "v".encode(codec))
    edges = [found.start() for found in re.finditer(opening, data)]
    end = data.rfind("</body>".encode(codec))
    if not edges or end < edges[-1]:
        raise error
    head, tail = data[: edges[0]], data[end:]
    yield from descendants(parse_xml(head + tail), "header")
    edges.append(end)
    newline, line, counted, sound = "\n".encode(codec), 1, 0, 0
    for first in range(0, len(edges) - 1, _AT_ONCE):
        some = edges[first : first + _AT_ONCE + 1]
        together = _units(head + data[some[0] : some[-1]] + tail)
        sound += len(together)
        yield from together
        for number, (left, right) in enumerate(() if together else pairwise(some), first + 1):
            if alone := _units(head + data[left:right] + tail):
                sound += 1
                yield from alone
            else:
                line, counted = line + data[counted:left].count(newline), left
                skip(_describe(data[left:right].decode(codec, "replace"), number, line))
    if not sound:
        raise error


def _units(document: bytes) -> list[Element]:
    try:
        return list(descendants(parse_xml(document), "tu"))
    except MalformedError:
        return []


def _describe(unit: str, number: int, line: int) -> str:
    id = re.match(r"""<tu\s[^<>]*?\btuid=["']([^"']*)""", unit)
    source = unit.partition("<seg>")[2].partition("</seg>")[0]
    name, text = id[1] if id else number, _TAG_OR_CONTROL.sub("", source)[:_QUOTED_LENGTH]
    if "\N{REPLACEMENT CHARACTER}" in unit:
        return _(
            "line {line}: unit {name} is not in the file's encoding, so it is left out: “{text}”. "
            "Save the file as UTF-8.",
            line=line,
            name=name,
            text=text,
        )
    return _(
        "line {line}: unit {name} has a character or a tag that XML does not allow, so it is left "
        "out: “{text}”",
        line=line,
        name=name,
        text=text,
    )
