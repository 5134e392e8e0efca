"""Words for people, in the interface's language. JSON and prompts stay in English."""

import gettext
import os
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
        """In English."""
        return _filled(self.id, dict(self.values))


def use_language(tag: str | None) -> None:
    """With no tag, the locale's. English stands in for one that has no catalogue."""
    global _catalogue
    locale = next(filter(None, map(os.environ.get, _LOCALE_VARIABLES)), "")
    wanted = (name.lower().replace("-", "_") for name in (tag or locale).split(":"))
    # English has no catalogue, so gettext would pass over it to the person's second choice.
    languages = [
        "zh_CN" if name.startswith(_SIMPLIFIED_CHINESE) else name
        for name in takewhile(lambda name: not name.startswith("en"), wanted)
    ]
    _catalogue = gettext.translation("diglot", _CATALOGUES, languages, fallback=True)


def _(text: str, /, **values: object) -> str:
    """For words that are shown at once."""
    return _filled(_catalogue.gettext(text), values)


def plural(one: str, many: str, count: int, /, **values: object) -> str:
    """Both wordings may have `{count}`."""
    return _catalogue.ngettext(one, many, count).format(count=count, **values)


def listed(clauses: Iterable[str]) -> str:
    return _(", ").join(clauses)


def message(text: str, /, **values: "str | int | float | Message") -> Message:
    return Message(text, tuple(values.items()))


def verbatim(text: str) -> Message:
    """Someone's own words where a message is due. They are never looked up."""
    return Message("{text}", (("text", text),))


def N_(text: str, /) -> str:  # noqa: N802 (gettext's name)
    """Marks words in a table for the catalogue. They go through `shown` when they are shown."""
    return text


def shown(words: str | Message) -> str:
    """Plain text that the catalogue lacks, as release 0.1.0 stored it, is shown as it is."""
    if isinstance(words, str):
        return words and _catalogue.gettext(words)
    values = {name: shown(v) if isinstance(v, Message) else v for name, v in words.values}
    return _(words.id, **values)


def in_every_language(text: str) -> set[str]:
    """For reading a file back that may have been written in another language."""
    languages = (folder.name for folder in _CATALOGUES.glob("*/"))
    return {
        text,
        *(gettext.translation("diglot", _CATALOGUES, [n]).gettext(text) for n in languages),
    }


def _filled(text: str, values: dict[str, object]) -> str:
    return text.format_map(values) if values else text
