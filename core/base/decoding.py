"""Turns a file's bytes into text, and refuses text that is garbled."""

import codecs
import mimetypes
import re

from diglot.core.base.errors import DiglotError, MalformedError
from diglot.core.base.messages import _

# Left to choose among all that it knows, the detector misreads short texts in Latin letters.
_ORDINARY_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("gb18030", "big5", "cp932", "euc-jp", "iso-2022-jp", "cp949", "cp874", "koi8-r", "koi8-u"),
    "cp866",
    *(f"cp{page}" for page in range(1250, 1259)),
    *(f"iso-8859-{part}" for part in (1, 2, 5, 6, 7, 8, 9, 15)),
)
_ENOUGH_UTF_8 = 12
"""A line in another encoding never has this many characters of UTF-8 by chance."""
_ENOUGH_DAMAGED_LINES = 3
_LOST_LETTER = re.compile(r"\w\ufffd|\ufffd\w")
_MAYBE_DAMAGED = re.compile(r"[Â-ô][\x80-¿Œ-˜–-™]|\ufffd")
_NO_SPELLING = r"""(?xV1)
    [\x80-\x9f]                                   # A control code.
    | (\p{Ll}{2} | [\p{Ll}--a-z]) [\p{Lu}--A-Z]   # A capital inside a word, as in cafŽ.
    | \p{Ll} [ˆ˜¸¨¯‰†‡ƒ‚„¤¦§¬±¶÷£¥¢¡¿] \p{Ll}     # A sign inside a word, as in F„lle.
"""
_MISSPELLED_SHARE = 0.25
_EXCERPT_LENGTH = 40


def detect_encoding(data: bytes) -> str:
    """Returns the name of a text's encoding. Raises DiglotError if the bytes are no text."""
    import chardet

    if data.startswith(b"{\\rtf"):  # It is ASCII, so the detector takes it for plain text.
        raise _misnamed(".rtf")
    found = chardet.detect(
        data, max_bytes=len(data) or 1, include_encodings=_ORDINARY_ENCODINGS, prefer_superset=True
    )
    if found["encoding"]:
        return found["encoding"]
    suffix = mimetypes.guess_extension(found["mime_type"] or "")
    if suffix and suffix != ".bin":
        raise _misnamed(suffix)
    raise DiglotError(_("not a text file. Open it in the program that made it, and save its text."))


def decode(data: bytes, encoding: str | None = None) -> str:
    """Returns the text with `\\n` line ends and no byte order mark.

    Text that comes out garbled raises MalformedError. A named encoding is trusted, unless the
    whole file is UTF-8: a job remembers its encoding, and its file may be saved again.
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
    if text.isascii():
        return text
    if not codecs.lookup(name).name.startswith("utf"):
        _refuse_misread(data, name, is_named=bool(encoding))
        if not encoding:
            _refuse_wrong_guess(text, name)
    elif not encoding:
        _refuse_damaged(text, name)
    return text


def with_unix_line_ends(text: str) -> str:
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _misnamed(suffix: str) -> DiglotError:
    return DiglotError(
        _(
            "this is a {suffix} file, not text. Rename it with the right extension.",
            suffix=suffix,
        )
    )


def _refuse_misread(data: bytes, encoding: str, *, is_named: bool) -> None:
    """Refuses a UTF-8 file that passes for another encoding, as one stray byte can make it."""
    lines = data.replace(b"\r\r\n", b"\n").splitlines()
    number = next((n for n, line in enumerate(lines, 1) if _is_misread(line, encoding)), 0)
    if not number:
        return
    excerpt = _excerpt(lines[number - 1].decode(encoding, "replace"))
    stray = next((n for n, line in enumerate(lines, 1) if _count_utf_8(line)[1]), 0)
    if not stray:
        problem = _(
            "garbled when read as {encoding}: {excerpt!r}. The file is UTF-8. Give --encoding "
            "utf-8.",
            encoding=encoding,
            excerpt=excerpt,
        )
        raise MalformedError(number, problem)
    if not is_named:
        problem = _(
            "garbled when read as {encoding}: {excerpt!r}. The file mixes UTF-8 with another "
            "encoding. Retype line {stray}, which is not UTF-8. For a source, you can also name "
            "its encoding with --encoding.",
            encoding=encoding,
            excerpt=excerpt,
            stray=stray,
        )
        raise MalformedError(number, problem)


def _refuse_wrong_guess(text: str, encoding: str) -> None:
    """A file in a rare encoding, such as DOS's or the old Mac's, passes for an ordinary one."""
    import regex

    lines = _lines_beyond_ascii(text)
    wrong = [number for number, line in lines.items() if regex.search(_NO_SPELLING, line)]
    if len(wrong) > _MISSPELLED_SHARE * len(lines):
        problem = _(
            "garbled when read as {encoding}: {excerpt!r}. Save the file as UTF-8. For a source, "
            "you can also name its encoding with --encoding, such as mac-roman, cp850 or gb18030.",
            encoding=encoding,
            excerpt=_excerpt(lines[wrong[0]]),
        )
        raise MalformedError(wrong[0], problem)


def _is_misread(line: bytes, encoding: str) -> bool:
    """Tells whether a line is UTF-8 that this encoding garbles.

    ftfy also flags some correct lines, such as `Å²`, so the bytes must be UTF-8 as well.
    """
    sound, stray = _count_utf_8(line)
    if sound <= stray:
        return False
    from ftfy.badness import is_bad

    text = line.decode(encoding, "replace")
    return sound >= _ENOUGH_UTF_8 * (1 + stray) or (is_bad(text) and not text.isupper())


def _count_utf_8(line: bytes) -> tuple[int, int]:
    """Returns how many characters beyond ASCII are sound UTF-8, and how many bytes are not."""
    sound = line.decode("utf-8", "ignore")
    return len(sound) - len(sound.encode("ascii", "ignore")), len(line) - len(sound.encode())


def _refuse_damaged(text: str, encoding: str) -> None:
    """Refuses a text that another program garbled and saved. A few quoted words may pass."""
    if not _MAYBE_DAMAGED.search(text):
        return
    from ftfy.badness import is_bad

    lines = _lines_beyond_ascii(text)
    damaged = [
        number
        for number, line in lines.items()
        if "`" not in line and (_LOST_LETTER.search(line) or is_bad(line))
    ]
    if len(damaged) >= _ENOUGH_DAMAGED_LINES and 2 * len(damaged) > len(lines):
        problem = _(
            "the file is {encoding}, but was garbled before it was saved: {excerpt!r}. Get a "
            "clean copy. To use a source as it is, give --encoding {encoding}.",
            encoding=encoding,
            excerpt=_excerpt(lines[damaged[0]]),
        )
        raise MalformedError(damaged[0], problem)


def _lines_beyond_ascii(text: str) -> dict[int, str]:
    return {number: line for number, line in enumerate(text.split("\n"), 1) if not line.isascii()}


def _excerpt(line: str) -> str:
    first = next((index for index, each in enumerate(line) if not each.isascii()), 0)
    start = max(0, first - _EXCERPT_LENGTH // 2)
    return line[start : start + _EXCERPT_LENGTH]
