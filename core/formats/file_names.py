"""Reads what a file's name says of its language."""

import re
from pathlib import Path

from diglot.core.base.value import Value
from diglot.core.formats import format_of
from diglot.core.text.languages import Language

# Only the usual ones: nearly any short word is some language's code, as in `app.ts.md`.
_SPELLINGS = """
    ar ara arabic, bg bul bulgarian, bn ben bengali, ca cat catalan, cs cze ces czech,
    da dan danish, de ger deu german, el gre ell greek, en eng english, es spa spanish,
    et est estonian, fa per fas persian, fi fin finnish, fr fre fra french, he heb hebrew,
    hi hin hindi, hr hrv croatian, hu hun hungarian, id ind indonesian, it ita italian,
    ja jpn japanese, ko kor korean, lt lit lithuanian, lv lav latvian, ms msa malay,
    nb nob nor no norwegian, nl dut nld dutch, pl pol polish, pt por portuguese,
    ro rum ron romanian, ru rus russian, sk slk slovak, sl slv slovenian, sr srp serbian,
    sv swe swedish, ta tam tamil, th tha thai, tr tur turkish, uk ukr ukrainian,
    vi vie vietnamese, yue cantonese, zh chi zho chs cht chinese
"""
_CODES = {name: row.split()[0] for row in _SPELLINGS.split(",") for name in row.split()}
_TAG = re.compile(r"([A-Za-z]+)(?:[-_](?:[A-Za-z]{2}|[A-Za-z]{4}|\d{3}))*")
_SDH_FLAGS = frozenset({"sdh", "cc", "hi"})
_FLAGS = _SDH_FLAGS | {"forced", "default"}


class Name(Value, frozen=True):
    """The parts of a file name such as `film.en.sdh.srt`."""

    base: str
    tag: str = ""
    """The language, as it is spelled."""
    code: str = ""
    sdh: bool = False
    forced: bool = False


def read_name(path: Path, target: Language | None = None) -> Name:
    """Splits a file's name into its parts. The target's tag is recognised even if it is rare."""
    if format_of(path).is_media:
        return Name(path.stem)
    parts = path.stem.split(".")
    flags: set[str] = set()
    while len(parts) > 1 and parts[-1].lower() in _FLAGS:
        if parts[-1].lower() == "hi" and not (len(parts) > 2 and _code(parts[-2])):
            break  # Hindi, unless it follows a language.
        flags.add(parts.pop().lower())
    code = target.code if target and parts[-1] == target.tag else _code(parts[-1])
    tag = parts.pop() if code and any(parts[:-1]) else ""
    return Name(
        ".".join(parts), tag, code if tag else "", bool(flags & _SDH_FLAGS), "forced" in flags
    )


def _code(part: str) -> str:
    found = _TAG.fullmatch(part)
    if not found or (found[1].istitle() and len(found[1]) <= 3):  # A word, as in `Dr.No.srt`.
        return ""
    return _CODES.get(found[1].lower(), "")
