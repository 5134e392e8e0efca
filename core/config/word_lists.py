"""The person's own words, which the spelling check lets pass. Each language has a plain file."""

import re
import unicodedata
from functools import lru_cache
from pathlib import Path

from diglot.core.base.files import blame, read_text, write_atomically
from diglot.core.base.home import config_folder
from diglot.core.text.languages import Language, split_words

_COMMENT = re.compile("#.*")


def word_list_file(language: Language) -> Path:
    return config_folder() / "words" / f"{language.code}.txt"


def own_words(language: Language) -> frozenset[str]:
    """Returns the list's words, case-folded. The file is read again whenever it has changed."""
    path = word_list_file(language)
    if not path.is_file():
        return frozenset()
    status = path.stat()
    return _words(path, status.st_mtime_ns, status.st_size)


def add_word(language: Language, word: str) -> None:
    """Adds a line to the list, and keeps those that it has."""
    path = word_list_file(language)
    lines = _text(path).splitlines() if path.is_file() else []
    with blame(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, "\n".join([*lines, word, ""]).encode())


def folded_words(text: str) -> set[str]:
    """Returns a text's words as the check compares them. An apostrophe separates two."""
    words = split_words(unicodedata.normalize("NFC", text))
    return {part.casefold() for word in words for part in word.split("'")}


@lru_cache(maxsize=16)
def _words(path: Path, _changed_at: int, _size: int) -> frozenset[str]:
    return frozenset(folded_words(_COMMENT.sub("", _text(path))))


def _text(path: Path) -> str:
    with blame(path):
        return read_text(path)
