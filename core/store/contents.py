"""The local copies of source files, by digest. Whatever two of them share is stored once."""

import struct
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from itertools import pairwise
from zipfile import BadZipFile, ZipFile

from diglot.core.base.database import Database
from diglot.core.base.files import Content, digest

_LEAST_PIECE = 16 << 10
"""A smaller member of an archive is not worth a row of its own."""
_LOCAL_HEADER = struct.Struct("<26xHH")
"""What a zip archive has before a member's data. It ends in the lengths of two more fields."""


class ContentTable:
    def __init__(self, db: Database) -> None:
        self._db = db

    def get(self, fingerprint: str) -> Content:
        """Returns the content with that digest, or an empty text if there is none."""
        rows = self._db.run(
            """SELECT data FROM files JOIN pieces ON pieces.digest = files.piece
               WHERE fingerprint = ? ORDER BY position""",
            fingerprint,
        )
        pieces: list[Content] = [data for (data,) in rows]
        if len(pieces) > 1:
            return b"".join(piece for piece in pieces if isinstance(piece, bytes))
        return pieces[0] if pieces else ""

    def put(self, content: Content) -> None:
        fingerprint = digest(content)
        if self._db.run("SELECT 1 FROM files WHERE fingerprint = ? LIMIT 1", fingerprint):
            return
        for position, piece in enumerate(_pieces(content)):
            name = digest(piece)
            self._db.run("INSERT OR IGNORE INTO pieces VALUES (?, ?)", name, piece)
            self._db.run("INSERT INTO files VALUES (?, ?, ?)", fingerprint, position, name)

    def delete(self, fingerprint: str) -> None:
        self._db.run("DELETE FROM files WHERE fingerprint = ?", fingerprint)
        self._db.run("DELETE FROM pieces WHERE digest NOT IN (SELECT piece FROM files)")


def _pieces(content: Content) -> list[Content]:
    """Cuts an archive around its large members, which mostly outlast a revision of its text."""
    cuts = {0, len(content)}
    if isinstance(content, bytes):
        with suppress(BadZipFile, struct.error):
            cuts.update(_member_edges(content))
    return [content[start:end] for start, end in pairwise(sorted(cuts))]


def _member_edges(archive: bytes) -> Iterator[int]:
    for member in ZipFile(BytesIO(archive)).infolist():
        if member.compress_size >= _LEAST_PIECE and member.header_offset >= 0:
            lengths = _LOCAL_HEADER.unpack_from(archive, member.header_offset)
            start = member.header_offset + _LOCAL_HEADER.size + sum(lengths)
            yield from (start, start + member.compress_size)
