"""What a person does to the brief."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec
from msgspec.structs import replace

from diglot.core.base.errors import DiglotError, MalformedError
from diglot.core.base.messages import _, message
from diglot.core.base.value import Value
from diglot.core.commands.terms import TermChangePolicy, set_term
from diglot.core.domain.brief import BriefTopic, Point
from diglot.core.domain.document import Author
from diglot.core.domain.state import Order
from diglot.core.domain.terms import Term
from diglot.core.glossary.brief_text import parse_point, parse_term, point_line, with_renderings
from diglot.core.store.briefing import Briefing, share_note
from diglot.core.store.glossary import Glossary
from diglot.core.store.job import Job, jobs_using

MAX_BRIEF_CHARACTERS = 40_000
"""It stands in every request."""
_FENCE = re.compile(r"^[ \t]*```.*$", re.MULTILINE)
_JSON = re.compile(r'\A\s*\{|^[ \t{]*"(?:about|cast|rules)" ?:', re.MULTILINE)
_REDO = Order("The brief has changed. Keep to it, and keep the draft where it does already.")


class _Person(Value, frozen=True, omit_defaults=False):
    name: str
    rendering: str = ""
    note: str = ""


class _AsJson(Value, frozen=True, omit_defaults=False, forbid_unknown_fields=True):
    about: str = ""
    cast: tuple[_Person, ...] = ()
    rules: tuple[str, ...] = ()


def points_of(glossary: Glossary) -> list[Point]:
    return with_renderings(Briefing(glossary).brief.current(), glossary.terms)


def as_text(points: Iterable[Point]) -> str:
    return "".join(f"{point_line(point)}\n" for point in points)


def as_json(points: list[Point]) -> Any:
    about, cast, rules = ([p for p in points if p.topic is topic] for topic in BriefTopic)
    people = tuple(_Person(point.name, point.rendering, point.text) for point in cast)
    whole = _AsJson("\n".join(p.text for p in about), people, tuple(p.text for p in rules))
    return json.loads(msgspec.json.encode(whole))


def set_brief(glossary: Glossary, text: str, shown: list[Point] | None = None) -> bool:
    """Gives whether it changed. What the model has added since `shown` was read is kept."""
    if len(text) > MAX_BRIEF_CHARACTERS:
        limit = MAX_BRIEF_CHARACTERS
        raise DiglotError(_("A brief can have at most {limit:,} characters.", limit=limit))
    points, terms = _read(text)
    briefing = Briefing(glossary)
    with glossary.work.command(message("edit the brief")):
        before = points_of(glossary)
        seen = before if shown is None else shown
        lines, keys = set(map(point_line, seen)), {point.key for point in seen}
        now = {point.key: point for point in before}
        added = [point for point in before if point.key not in keys]
        kept = [now.get(p.key, p) if point_line(p) in lines else p for p in points]
        briefing.put(briefing.brief.rewritten([*added, *kept]))
        terms = [_with_its_note(term, glossary) for term in terms]
        recast = [point for point in points if point.name and point_line(point) not in lines]
        for point in recast:
            if point.text and (point.key not in now or now[point.key].text != point.text):
                share_note(glossary, point)
        terms += (Term(point.name, point.rendering, note=point.text) for point in recast)
        for term in terms:
            _settle(glossary, term)
    return bool(terms) or points_of(glossary) != before


def redoable_drafts(glossary: Glossary) -> list[tuple[Job, int]]:
    return [
        (job, id)
        for job in jobs_using(glossary)
        for id, state in enumerate(job.states, 1)
        if state.revision and state.revision.author is Author.MODEL
        if not (state.approved or state.is_excluded)
    ]


def redo_drafts(glossary: Glossary) -> int:
    with glossary.work.command(message("redo the drafts")):
        drafts = redoable_drafts(glossary)
        for job, id in drafts:
            job.change(id).order(_REDO).allow_tries()
    return len(drafts)


def _with_its_note(term: Term, glossary: Glossary) -> Term:
    """Gives the term its stored note if it has none, since the brief does not show notes."""
    old = glossary.terms.get(term.key)
    return replace(term, note=old.note) if old and not term.note else term


def _settle(glossary: Glossary, term: Term) -> None:
    """Puts a character of the brief into the glossary."""
    if old := glossary.terms.get(term.key):
        term = replace(old, target=term.target or old.target, note=term.note)
    if term.target and term.key:
        set_term(glossary, term, TermChangePolicy.REPLACE_IN_DRAFTS)


def _read(text: str) -> tuple[list[Point], list[Term]]:
    """Parses a brief into points and terms. A line with no label says what the work is about."""
    text = _FENCE.sub("", text)
    if _JSON.search(text):
        return list(_from_json(text)), []
    points, terms = [], []
    for number, line in enumerate(text.splitlines(), 1):
        label, *fields = (field.strip() for field in line.replace("｜", "|").split("|", 3))
        if term := parse_term(line):
            terms.append(term)
        elif point := parse_point(line):
            points.append(point)
        elif any(fields):
            problem = _("a line with `|` must start with about, cast, rule or term.")
            raise MalformedError(number, problem)
        elif any(map(str.isalnum, label)) and not fields:
            points.append(Point(BriefTopic.ABOUT, " ".join(label.split())))
    return points, terms


def _from_json(text: str) -> Iterator[Point]:
    try:
        whole = msgspec.json.decode(text, type=_AsJson)
    except msgspec.DecodeError as error:
        raise DiglotError(_("not a brief as --json prints it: {error}.", error=error)) from None
    points = (
        *(Point(BriefTopic.ABOUT, line) for line in whole.about.splitlines()),
        *(Point(BriefTopic.CAST, each.note, each.name, each.rendering) for each in whole.cast),
        *(Point(BriefTopic.RULE, rule) for rule in whole.rules),
    )
    # As if each had been typed as a line, which is what the model is shown.
    yield from filter(None, (parse_point(" ".join(point_line(p).split())) for p in points))
