"""The zip archive around an EPUB or a Word file. It is read in memory, and never unpacked."""

import posixpath
import re
import shutil
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from io import BytesIO
from urllib.parse import unquote
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from lxml import etree

from diglot.core.base.errors import DiglotError
from diglot.core.base.limits import MAX_PART_BYTES, MAX_PARTS, MAX_UNPACKED_BYTES
from diglot.core.base.messages import _
from diglot.core.base.xmlfile import Element, parse_xml

_ESCAPING = re.compile(r"^[/\\]|^[A-Za-z]:|(?:^|[/\\])\.\.(?:$|[/\\])")
_DECLARED_ENCODING = re.compile(r"""\A(\s*<\?xml[^>]*encoding\s*=\s*["'])(?!(?i:utf-8))[\w.:-]+""")
_ENCRYPTED, _NAMED_IN_UTF_8 = 0x1, 0x800
# A zip module that meets damage raises whatever the damaged field leads to.
_DAMAGE = (BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OverflowError)


class Package:
    """An archive's parts. Building one refuses what is damaged, encrypted or past the limits."""

    def __init__(self, data: bytes) -> None:
        with _undamaged():
            self._archive = ZipFile(BytesIO(data))
        entries = self._archive.infolist()
        _refuse_unsafe(entries)
        self._entries = {_name(entry): entry for entry in entries}
        self._by_lower_case = {name.lower(): name for name in self._entries}
        with _undamaged():
            if self._archive.testzip():
                raise BadZipFile

    def find(self, name: str) -> str | None:
        """Gives the part's name as the archive spells it. Links often have its case wrong."""
        return name if name in self._entries else self._by_lower_case.get(name.lower())

    def locate(self, link: str, base: str = "") -> str | None:
        """Finds the part that a link in the part `base` leads to."""
        if not (path := link.partition("#")[0]):
            return base
        for spelling in (unquote(path), path):
            name = posixpath.normpath(posixpath.join(posixpath.dirname(base), spelling))
            if found := self.find(name.lstrip("/")):
                return found
        return None

    def anchor(self, link: str, base: str) -> str | None:
        """Gives one name for the place that a link leads to, however the link is spelled."""
        part, name = self.locate(link, base), unquote(link.partition("#")[2])
        return f"{part}#{name}" if part and name else part

    def checksums(self) -> dict[str, int]:
        return {name: entry.CRC for name, entry in self._entries.items() if not entry.is_dir()}

    def read(self, name: str) -> bytes:
        if not (found := self.find(name)):
            raise DiglotError(
                _("it is damaged: {part} is missing. Get a complete copy.", part=name)
            )
        if self._entries[found].file_size > MAX_PART_BYTES:
            raise DiglotError(
                _(
                    "{part} is larger than the limit of {limit} MB. Split it.",
                    part=name,
                    limit=MAX_PART_BYTES >> 20,
                )
            )
        return self._archive.read(self._entries[found])

    def parse(self, name: str) -> Element:
        data = self.read(name)
        with in_part(name):
            return parse_xml(data)

    def repacked(self, changes: Mapping[str, bytes], first: str = "") -> bytes:
        """Writes the archive with those parts changed. The part `first` leads, uncompressed."""
        output = BytesIO()
        with ZipFile(output, "w") as archive:
            for name in sorted({**self._entries, **changes}, key=lambda name: name != first):
                old = self._entries.get(name)
                entry = ZipInfo(name, old.date_time) if old else ZipInfo(name)
                is_stored = name == first or (old and old.compress_type == ZIP_STORED)
                entry.compress_type = ZIP_STORED if is_stored else ZIP_DEFLATED
                if name in changes or not old or old.is_dir():
                    archive.writestr(entry, changes.get(name, b""))
                    continue
                with self._archive.open(old) as source, archive.open(entry, "w") as copy:
                    shutil.copyfileobj(source, copy)
        return output.getvalue()


@contextmanager
def in_part(name: str) -> Iterator[None]:
    """Puts the part's name before whatever is wrong with it."""
    try:
        yield
    except DiglotError as error:
        raise DiglotError(f"{name}: {error}") from error


def serialized(root: Element) -> bytes:
    """Writes XML in UTF-8, with the comments and the document type that stood around it."""
    tree = root.getroottree()
    standalone = ' standalone="yes"' if tree.docinfo.standalone else ""
    doctype = tree.docinfo.doctype or None
    tree.docinfo.clear()  # Told of XHTML 1.0, libxml2 would add elements and attributes.
    body = etree.tostring(tree, encoding="unicode", doctype=doctype)
    return f'<?xml version="1.0" encoding="UTF-8"{standalone}?>\n{body}\n'.encode()


def declaring_utf_8(xml: str) -> str:
    """Corrects the declared encoding of XML that has been decoded already."""
    return _DECLARED_ENCODING.sub(r"\1UTF-8", xml)


def _refuse_unsafe(entries: list[ZipInfo]) -> None:
    if len(entries) > MAX_PARTS:
        raise DiglotError(
            _("it has more than the limit of {limit:,} parts. Split it.", limit=MAX_PARTS)
        )
    if sum(entry.file_size for entry in entries) > MAX_UNPACKED_BYTES:
        limit = MAX_UNPACKED_BYTES >> 20
        raise DiglotError(
            _("unpacked, it is larger than the limit of {limit} MB. Split it.", limit=limit)
        )
    for entry in entries:
        if entry.flag_bits & _ENCRYPTED:
            raise DiglotError(_("it is encrypted with a password. Save a copy without one."))
        if _ESCAPING.search(entry.filename):
            raise DiglotError(
                _(
                    "its part {part!r} has a path that points outside the file, so it is not read.",
                    part=entry.filename,
                )
            )
        if not entry.filename or entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise _damaged()


def _name(entry: ZipInfo) -> str:
    """Reads a part's name as UTF-8, which it is, though many zip programs do not say so."""
    name = entry.filename.replace("\\", "/")
    if not entry.flag_bits & _NAMED_IN_UTF_8:
        with suppress(UnicodeError):
            return name.encode("cp437").decode()
    return name


@contextmanager
def _undamaged() -> Iterator[None]:
    try:
        yield
    except _DAMAGE:
        raise _damaged() from None


def _damaged() -> DiglotError:
    return DiglotError(_("it is damaged, or its extension is wrong. Get a complete copy."))
