"""What the names and attributes of a unit say about a piece of software's string."""

import re

from diglot.core.base.xmlfile import Element
from diglot.core.text.plurals import FORMS

_FORM = f"({'|'.join(FORMS)})"
# As Xcode, i18next, Rails, Android's converters and XLIFF 2.2 name a form.
_NAMED_FORM = re.compile(
    rf"/{_FORM}:dict/|\bplural\.{_FORM}\b|[^\W_]\]?[_.:#/|\[-]{_FORM}\]?$", re.IGNORECASE
)
_IDENTIFIER = re.compile(r"[A-Za-z][A-Za-z0-9-]*+(?:[._:][A-Za-z0-9-]++)++|[a-z]+(?:[A-Z][a-z]+)+")
_SURE_KEY = re.compile(
    r"[a-z][a-z0-9]*+(?:[._:][a-z][A-Za-z0-9]*+){2,}+|[a-z]++[._:][a-z]++(?:_|[A-Z])\w+"
    r"|[A-Z][A-Z0-9]*+(?:[._][A-Z0-9]++)*_[A-Z0-9]++"
)


def name_of(unit: Element) -> str:
    """Returns the name by which software asks for the unit, or else its ID."""
    return unit.get("resname") or unit.get("name") or unit.get("id", "")


def is_key(unit: Element, source: str, *, has_own_wording: bool) -> bool:
    """Tells whether the source is only the string's name, as in Symfony's files.

    With `has_own_wording`, the unit has a target in the source's own language.
    """
    is_name = source in (unit.get("resname"), unit.get("name"), unit.get("id"))
    is_identifier = bool(_IDENTIFIER.fullmatch(source))
    if has_own_wording:
        return is_name or is_identifier
    return (is_name and is_identifier) or bool(_SURE_KEY.fullmatch(source))


def plural_form(unit: Element) -> str:
    """Names the plural form that the unit is, if it is one of a string's several."""
    group = unit.getparent()
    if group is not None and group.get("restype") == "x-gettext-plurals":
        return f"msgstr[{len(list(unit.itersiblings(str(unit.tag), preceding=True)))}]"
    for name in (name_of(unit), unit.get("id", "")):
        if found := _NAMED_FORM.search(name):
            form = next(filter(None, found.groups()))
            # `step_one` and `gender.other` are no plurals.
            if found.lastindex != 3 or _has_other_forms(unit, name[: found.start(3)], form):
                return form.lower()
    return ""


def _has_other_forms(unit: Element, stem: str, form: str) -> bool:
    """Tells whether the units around this one are its other plural forms, including `other`."""
    forms = {form.lower()}
    for preceding in (True, False):
        for sibling in unit.itersiblings(str(unit.tag), preceding=preceding):
            names = (name_of(sibling), sibling.get("id", ""))
            own = {name.removeprefix(stem).rstrip("]").lower() for name in names} & set(FORMS)
            if not own:
                break
            forms |= own
    return len(forms) > 1 and "other" in forms
