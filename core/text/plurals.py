"""The plural forms of ICU messages, of which each language needs its own.

A format gives a choice's frame as spans, with such keys as `{n,plural,one{`, `}other{` and `}}`.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from msgspec.structs import replace

from diglot.core.text.languages import Language
from diglot.core.text.markup import Span

FORMS = ("zero", "one", "two", "few", "many", "other")

_OPENING = re.compile(r"\{[\w.]+,(plural|selectordinal|select),(?:offset:\d+)?([^{}]+)\{")
_BRANCH = re.compile(r"\}([^{}]+)\{")
_CLOSING = "}}"
_EVERYDAY_NUMBERS = range(200)
"""These leave out the form that French and Spanish have for whole millions."""


def within_plurals(spans: Sequence[Span]) -> list[Span]:
    """Marks the spans inside a plural choice, of which there are more with each form."""
    kinds: list[str] = []
    marked = []
    for span in spans:
        if span.key == _CLOSING and kinds:
            kinds.pop()
        is_inside = any(kind != "select" for kind in kinds)
        marked.append(replace(span, per_form=True) if is_inside else span)
        if opening := _OPENING.fullmatch(span.key):
            kinds.append(opening[1])
    return marked


def opens_optional_form(span: Span) -> bool:
    """Tells whether the span opens a form that some languages have and others lack."""
    branch = _BRANCH.fullmatch(span.key) if span.per_form else None
    return branch is not None and branch[1] in FORMS and branch[1] != "other"


def missing_forms(spans: Sequence[Span], language: Language) -> str:
    """Names the forms that the language needs and a choice lacks, as in `few (2, 3, 4, 22)`."""
    missing: dict[str, str] = {}
    for kind, branches in _plural_choices(spans):
        for form, numbers in _numbers_by_form(language.code, kind).items():
            if form not in branches and any(f"={number}" not in branches for number in numbers):
                missing[form] = examples_of(form, language, kind)
    return ", ".join(missing.values())


def examples_of(form: str, language: Language, kind: str = "plural") -> str:
    """Returns the form's name with a few of the numbers that take it."""
    by_form = _numbers_by_form(language.code, kind)
    # gettext numbers a language's forms in the order in which CLDR names them.
    by_index = {f"msgstr[{index}]": numbers for index, numbers in enumerate(by_form.values())}
    numbers = by_form.get(form) or by_index.get(form)
    return f"{form} ({', '.join(map(str, numbers[:4]))})" if numbers else form


def repeated_form(spans: Sequence[Span]) -> str:
    """Names a form that one choice has twice, which ICU refuses."""
    choices = (branches for _, branches in _plural_choices(spans))
    return next((form for own in choices for form in own if own.count(form) > 1), "")


def _plural_choices(spans: Sequence[Span]) -> Iterator[tuple[str, list[str]]]:
    unclosed: list[tuple[str, list[str]]] = []
    for span in spans:
        if opening := _OPENING.fullmatch(span.key):
            unclosed.append((opening[1], [opening[2]]))
        elif unclosed and (branch := _BRANCH.fullmatch(span.key)):
            unclosed[-1][1].append(branch[1])
        elif unclosed and span.key == _CLOSING:
            kind, branches = unclosed.pop()
            if kind != "select":
                yield kind, branches


@cache
def _numbers_by_form(code: str, kind: str) -> Mapping[str, Sequence[int]]:
    from babel import Locale, UnknownLocaleError

    try:
        locale = Locale.parse(code)
    except (UnknownLocaleError, ValueError):
        return {}
    form_of = locale.plural_form if kind == "plural" else locale.ordinal_form
    numbers = defaultdict(list)
    for number in _EVERYDAY_NUMBERS:
        numbers[form_of(number)].append(number)
    return {form: numbers[form] for form in FORMS if form in numbers}
