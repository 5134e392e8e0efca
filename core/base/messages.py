"""Words for people, in the interface's language. JSON and prompts stay in English."""

import gettext
import locale
import os
import warnings
from collections.abc import Iterable
from itertools import takewhile
from pathlib import Path

from diglot.core.base.value import Value

_CATALOGUES = Path(__file__).with_name("locale")
_LOCALE_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
_SIMPLIFIED_CHINESE = ("zh_cn", "zh_sg", "zh_hans")

_catalogue = gettext.NullTranslations()


class Message(Value, frozen=True):
    """Words that are stored, and so are put into a language only when they are shown."""

    id: str
    """The English wording, with a `{name}` for each value."""
    values: "tuple[tuple[str, str | int | float | Message], ...]" = ()

    def __str__(self) -> str:
        """Returns the words in English."""
        return _filled(self.id, dict(self.values))


def use_language(tag: str | None) -> None:
    """Sets the interface's language, by default the system's. English stands in for most."""
    global _catalogue
    tag = tag or next(filter(None, map(os.environ.get, _LOCALE_VARIABLES)), "")
    wanted = (name.lower().replace("-", "_") for name in (tag or _system_language()).split(":"))
    # English has no catalogue, so gettext would pass over it to the person's second choice.
    languages = [
        "zh_CN" if name.startswith(_SIMPLIFIED_CHINESE) else name
        for name in takewhile(lambda name: not name.startswith("en"), wanted)
    ]
    _catalogue = gettext.translation("diglot", _CATALOGUES, languages, fallback=True)


def _system_language() -> str:
    """Returns the system's language, for Windows, which sets no variables for it."""
    # Python 3.15 takes the deprecation back, since nothing else gives a tag on Windows.
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        return locale.getdefaultlocale(())[0] or ""


def _(text: str, /, **values: object) -> str:
    """Translates words that are shown at once, and fills in their values."""
    return _filled(_catalogue.gettext(text), values)


def plural(one: str, many: str, count: int, /, **values: object) -> str:
    """Translates the wording that suits the count. Both may have `{count}`."""
    return _catalogue.ngettext(one, many, count).format(count=count, **values)


def listed(clauses: Iterable[str]) -> str:
    return _(", ").join(clauses)


def message(text: str, /, **values: "str | int | float | Message") -> Message:
    return Message(text, tuple(values.items()))


def verbatim(text: str) -> Message:
    """Wraps someone's own words as a message. They are never translated."""
    return Message("{text}", (("text", text),))


def N_(text: str, /) -> str:  # noqa: N802 (gettext's name)
    """Marks words in a table for the catalogue. They go through `shown` when they are shown."""
    return text


def shown(words: str | Message) -> str:
    """Puts stored words into the interface's language. Text that the catalogue lacks is kept."""
    if isinstance(words, str):
        return words and _catalogue.gettext(words)
    values = {name: shown(v) if isinstance(v, Message) else v for name, v in words.values}
    return _(words.id, **values)


def in_every_language(text: str) -> set[str]:
    """Returns each translation of the words, for reading back a file written in any language."""
    languages = (folder.name for folder in _CATALOGUES.glob("*/"))
    return {
        text,
        *(gettext.translation("diglot", _CATALOGUES, [n]).gettext(text) for n in languages),
    }


def _filled(text: str, values: dict[str, object]) -> str:
    return text.format_map(values) if values else text
