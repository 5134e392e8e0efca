"""Reads TermBase eXchange files, of the 2008 and the 2019 standard."""

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum

from diglot.core.base.errors import DiglotError
from diglot.core.base.messages import _, shown
from diglot.core.base.xmlfile import (
    XML_LANG,
    Element,
    children,
    descendants,
    local_name,
    parse_xml,
    text_of,
)
from diglot.core.domain.terms import Term
from diglot.core.text.language_tags import TagMatch, likeness
from diglot.core.text.languages import Language


class _Status(IntEnum):
    PREFERRED = 0
    UNSTATED = 1
    ADMITTED = 2
    RETIRED = 3


_SECTIONS = ("langSet", "langSec")
_STATUS_CATEGORIES = frozenset(
    {"administrativestatus", "normativeauthorization", "usagestatus", "termstatus", "status"}
)
_STATUSES = {
    **dict.fromkeys(("preferred", "standardized"), _Status.PREFERRED),
    **dict.fromkeys(
        ("deprecated", "superseded", "notrecommended", "obsolete", "forbidden"), _Status.RETIRED
    ),
    "admitted": _Status.ADMITTED,
}


def read_tbx(data: bytes, source: Language, target: Language) -> Iterator[Term]:
    root = parse_xml(data)
    any_found = False
    for entry in descendants(root, "termEntry", "conceptEntry"):
        theirs = _closest(children(entry, *_SECTIONS), target)
        taken = set(theirs)
        ours = _sections_in((s for s in children(entry, *_SECTIONS) if s not in taken), source)
        sources, statuses = list(_terms(ours)), _terms(theirs)
        forbidden = tuple(text for text in statuses if statuses[text] is _Status.RETIRED)
        renderings = [text for text in statuses if statuses[text] is not _Status.RETIRED]
        if sources and renderings:
            any_found = True
            yield Term(
                sources[0],
                renderings[0],
                aliases=tuple(sources[1:]),
                variants=tuple(renderings[1:]),
                forbidden=forbidden,
                note=_note(entry, [*ours, *theirs]),
            )
    if not any_found:
        tags = sorted({section.get(XML_LANG, "") for section in descendants(root, *_SECTIONS)})
        raise DiglotError(
            _(
                "no entry has both {source} and {target}. Its languages are: {tags}.",
                source=shown(source.name),
                target=shown(target.name),
                tags=", ".join(tags) or _("none"),
            )
        )


def _sections_in(sections: Iterable[Element], language: Language) -> list[Element]:
    """Returns the sections in that language, the closest first."""
    found = (section for section in sections if _likeness(section, language))
    return sorted(found, key=lambda section: -_likeness(section, language))


def _closest(sections: Iterable[Element], language: Language) -> list[Element]:
    """Returns the sections nearest to the language. Brazil's own word excludes Portugal's."""
    found = _sections_in(sections, language)
    return [each for each in found if _likeness(each, language) == _likeness(found[0], language)]


def _likeness(section: Element, language: Language) -> TagMatch:
    return likeness(section.get(XML_LANG, ""), language)


def _terms(sections: Sequence[Element]) -> dict[str, _Status]:
    """Returns a section's terms, the preferred one first."""
    statuses: dict[str, _Status] = {}
    for section in sections:
        for group in children(section, "tig", "ntig", "termSec"):
            status = _status(group)
            for text in filter(None, map(_text, descendants(group, "term"))):
                statuses[text] = min(status, statuses.get(text, status))
    return dict(sorted(statuses.items(), key=lambda item: item[1]))


def _status(group: Element) -> _Status:
    for element in group.iter():
        if _category(element) in (*_STATUS_CATEGORIES, "termnote"):
            value = re.sub(r"[^a-z]", "", _text(element).lower())
            status = _STATUSES.get(value.removesuffix("admnsts").removesuffix("term"))
            if status is not None:
                return status
    return _Status.UNSTATED


def _note(entry: Element, sections: Sequence[Element]) -> str:
    """Returns the definition, or else a note, unless it is in a third language."""
    scopes = [*(each for each in entry if local_name(each) not in _SECTIONS), *sections]
    elements = [element for scope in scopes for element in scope.iter()]
    texts = (
        _text(element)
        for category in ("definition", "note", "usagenote")
        for element in elements
        if _category(element) == category
    )
    return next(filter(None, texts), "")


def _category(element: Element) -> str:
    """Returns a data category, which a file names either in `type` or as the element itself."""
    name = local_name(element)
    stated = element.get("type") if name in ("termNote", "descrip", "admin") else None
    return (stated or name).replace(" ", "").lower()


def _text(element: Element) -> str:
    return " ".join(text_of(element).split())
