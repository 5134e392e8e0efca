"""Whether a video or a recording is shorter than it says it is.

FFmpeg reads such a file as far as it goes, and says nothing if it breaks off between two packets.
"""

from pathlib import Path
from typing import BinaryIO

_MATROSKA_HEADER = b"\x1a\x45\xdf\xa3"
_MATROSKA_SEGMENT = b"\x18\x53\x80\x67"
# Other boxes may be cut unharmed, and some cameras end a file with bytes that are no box at all.
_MP4_CONTENT = frozenset({b"moov", b"moof", b"mdat"})
_RIFF_SLACK = 1024
"""Programs differ over which of a WAV's headers its length counts."""
_RIFF_UNKNOWN = 0x7FFF0000
"""One that was written to a pipe states a length of at least this."""


def is_cut_short(path: Path) -> bool:
    size = path.stat().st_size
    with path.open("rb") as file:
        header = file.read(4)
        if header == _MATROSKA_HEADER:
            return _matroska_end(file) > size
        if header == b"RIFF":
            return size + _RIFF_SLACK < int.from_bytes(file.read(4), "little") < _RIFF_UNKNOWN
        return _mp4_end(file, size) > size


def _matroska_end(file: BinaryIO) -> int:
    """Returns where the file should end. After the header, one segment holds everything."""
    file.seek(_element_size(file), 1)
    if file.read(4) != _MATROSKA_SEGMENT:
        return 0
    return _element_size(file) + file.tell()


def _element_size(file: BinaryIO) -> int:
    """Reads a size, which is 0 where it is unknown, as in a recording of a live stream."""
    first = file.read(1)
    # Each leading zero stands for one more byte. A one follows them, and then the number.
    more = 8 - int.from_bytes(first).bit_length()
    unknown = (1 << 7 * (more + 1)) - 1
    size = int.from_bytes(first + file.read(more)) & unknown
    return 0 if size == unknown else size


def _mp4_end(file: BinaryIO, size: int) -> int:
    """Returns where the file should end. Each box opens with a length, a kind and maybe more."""
    position = end = 0
    while position < size:
        file.seek(position)
        length, kind = int.from_bytes(file.read(4)), file.read(4)
        if length == 1:
            length = int.from_bytes(file.read(8))
        if length < 8:  # It runs to the end of the file, wherever that is.
            break
        position += length
        if kind in _MP4_CONTENT:
            end = position
    return end
