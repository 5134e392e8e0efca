"""Turns a file's bytes into text, and refuses text that is garbled."""

import mimetypes
import re

from diglot.core.base.errors import DiglotError, MalformedError
from diglot.core.base.messages import _

# Left to choose among all that it knows, the detector misreads short texts in Latin letters.
_ORDINARY_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("gb18030", "big5", "cp932", "euc-jp", "iso-2022-jp", "cp949", "cp874", "koi8-r", "koi8-u"),
    *(f"cp{page}" for page in range(1250, 1259)),
    *(f"iso-8859-{part}" for part in (1, 2, 5, 7, 9, 15)),
)
_ENOUGH_UTF_8 = 12
"""A line in another encoding never has this many characters of UTF-8 by chance."""
_ENOUGH_DAMAGED_LINES = 3
_LOST_LETTER = re.compile(r"\w\ufffd|\ufffd\w")
_MAYBE_DAMAGED = re.compile(r"[Â-ô][\x80-¿Œ-˜–-™]|\ufffd")
_EXCERPT_LENGTH = 40


def detect_encoding(data: bytes) -> str:
    """Returns the name of a text's encoding. Raises DiglotError if the bytes are no text."""
    import chardet

    found = chardet.detect(
        data, max_bytes=len(data) or 1, include_encodings=_ORDINARY_ENCODINGS, prefer_superset=True
    )
    if found["encoding"]:
        return found["encoding"]
    if (suffix := mimetypes.guess_extension(found["mime_type"] or "")) not in (None, ".bin"):
        raise DiglotError(
            _(
                "not text, but a {suffix} file under another name. Give it its own suffix.",
                suffix=suffix,
            )
        )
    raise DiglotError(_("not a text file. Open it in the program that made it, and save its text."))


def decode(data: bytes, encoding: str | None = None) -> str:
    """Returns the text with `\\n` line ends and no byte order mark.

    With no encoding named, text that comes out garbled raises MalformedError.
    """
    name = encoding or detect_encoding(data)
    try:
        text = data.decode(name)
    except LookupError:
        problem = _("{name} is not an encoding. Try utf-8 or gb18030.", name=repr(name))
        raise DiglotError(problem) from None
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        problem = _("not {name}. Name the encoding with --encoding.", name=name)
        raise MalformedError(line, problem) from None
    text = with_unix_line_ends(text.removeprefix("\ufeff"))
    if not encoding and not text.isascii():
        if name.lower().startswith("utf"):
            _refuse_damaged(text, name)
        else:
            _refuse_misread(data, name)
    return text


def with_unix_line_ends(text: str) -> str:
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _refuse_misread(data: bytes, encoding: str) -> None:
    """One stray byte in a file of UTF-8 makes all of it pass for another encoding.

    ftfy's test also flags some correct lines, such as `Å²`, so the bytes must be UTF-8 as well.
    """
    from ftfy.badness import is_bad

    for number, line in enumerate(data.replace(b"\r\n", b"\n").splitlines(), 1):
        as_utf_8 = line.decode("utf-8", "replace")
        stray = as_utf_8.count("\ufffd")
        sound = len(as_utf_8) - len(as_utf_8.encode("ascii", "ignore")) - stray
        if sound <= stray:
            continue
        text = line.decode(encoding, "replace")
        if sound >= _ENOUGH_UTF_8 * (1 + stray) or (is_bad(text) and not text.isupper()):
            problem = _(
                "garbled when read as {encoding}: {excerpt!r}. The file mixes UTF-8 with another "
                "encoding. Retype line {stray}, which is not UTF-8, or name the right encoding "
                "with --encoding.",
                encoding=encoding,
                excerpt=_excerpt(text),
                stray=_first_line_not_utf_8(data),
            )
            raise MalformedError(number, problem)


def _refuse_damaged(text: str, encoding: str) -> None:
    """Some program misread the file, and saved it so. A text may quote a few such words."""
    if not _MAYBE_DAMAGED.search(text):
        return
    from ftfy.badness import is_bad

    lines = {number: line for number, line in enumerate(text.split("\n"), 1) if not line.isascii()}
    damaged = [
        number
        for number, line in lines.items()
        if "`" not in line and (_LOST_LETTER.search(line) or is_bad(line))
    ]
    if len(damaged) >= _ENOUGH_DAMAGED_LINES and 2 * len(damaged) > len(lines):
        problem = _(
            "the file is {encoding}, but was garbled before it was saved: {excerpt!r}. Get a "
            "clean copy. To take it as it is, give --encoding {encoding}.",
            encoding=encoding,
            excerpt=_excerpt(lines[damaged[0]]),
        )
        raise MalformedError(damaged[0], problem)


def _first_line_not_utf_8(data: bytes) -> int:
    text = with_unix_line_ends(data.decode("utf-8", "replace"))
    return text.count("\n", 0, text.find("\ufffd")) + 1


def _excerpt(line: str) -> str:
    first = next(index for index, character in enumerate(line) if not character.isascii())
    start = max(0, first - _EXCERPT_LENGTH // 2)
    return line[start : start + _EXCERPT_LENGTH]
