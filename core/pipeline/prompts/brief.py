"""What a request is told of the work as a whole: its brief, and the people in its glossary."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from weakref import WeakKeyDictionary

from msgspec.structs import replace

from diglot.core.domain.brief import BriefTopic, Point
from diglot.core.domain.terms import Term, term_key
from diglot.core.glossary.brief_text import point_line, with_renderings
from diglot.core.pipeline.admission import MAX_NOTE_LENGTH
from diglot.core.pipeline.wire import block, one_line
from diglot.core.store.briefing import Briefing
from diglot.core.store.job import Job

_MOST_PEOPLE = 40
_OF_A_PERSON = re.compile(
    r"\b(?:(?:fe)?male|(?:wo)?man|boy|girl|s?he|[mf]|person|character)\b|[男女他她♂♀]|人[名物]",
    re.IGNORECASE,
)
_ADVICE = (
    "<brief> is what is known of the whole work. Follow it in tone, names, genders, relations and "
    "forms of address, also where a line has only a pronoun or no subject. It knows what comes "
    "later: never let a line reveal more than its source does at that point."
)
_counted: WeakKeyDictionary[Job, tuple[Sequence[Term], Counter[str]]] = WeakKeyDictionary()


def brief_section(job: Job) -> str:
    """Returns the end of a system prompt, which is empty when nothing is known."""
    lines = brief_block(known_points(job))
    return f"{_ADVICE}\n{lines.rstrip()}" if lines else ""


def brief_block(points: Sequence[Point]) -> str:
    return block("brief", (one_line(point_line(point)) for point in points))


def known_points(job: Job) -> list[Point]:
    briefing = Briefing(job.glossary)
    brief, reading = briefing.brief, briefing.reading_of(job)
    points = brief.current(reading.number if reading else None)
    # Each episode says what it is about. The first speaks for the series.
    speaking = (0, 1, reading.number if reading else 0)
    about = [p for p in points if p.topic is BriefTopic.ABOUT and p.reading in speaking]
    said = {point.text[:MAX_NOTE_LENGTH] for point in brief.points} | {""}
    people = _people(job, [p for p in points if p.topic is BriefTopic.CAST], said)
    rules = [point for point in points if point.topic is BriefTopic.RULE]
    return [*about, *with_renderings(people, job.glossary.terms), *rules]


def _people(job: Job, cast: Sequence[Point], said: set[str]) -> list[Point]:
    """Adds the glossary's notes on people to the cast, for the lines that do not name them."""
    people = {term_key(point.name): point for point in cast}
    terms = job.glossary.terms.values()
    noted = [term for term in terms if term.confirmed and term.note[:MAX_NOTE_LENGTH] not in said]
    if not noted and len(people) <= _MOST_PEOPLE:
        return list(cast)
    mentions = _mentions(job, [*(Term(point.name, "") for point in cast), *noted])
    for term in noted:
        if known := people.get(term.key):
            people[term.key] = replace(known, text=f"{term.note}; {known.text}".strip("; "))
        elif mentions[term.key] and _may_be_a_person(term):
            people[term.key] = Point(BriefTopic.CAST, term.note, term.source)

    def weight(key: str) -> tuple[bool, int]:
        return bool(_OF_A_PERSON.search(people[key].text)) and mentions[key] > 0, mentions[key]

    chosen = set(sorted(people, key=weight, reverse=True)[:_MOST_PEOPLE])
    return [point for key, point in people.items() if key in chosen]


def _may_be_a_person(term: Term) -> bool:
    cased = [text for text in (term.source, term.rendering) if text.lower() != text.upper()]
    return bool(_OF_A_PERSON.search(term.note)) or all(text[:1].isupper() for text in cased)


def _mentions(job: Job, names: Sequence[Term]) -> Counter[str]:
    if job not in _counted or _counted[job][0] != names:
        _counted[job] = names, Counter(_keys_found(job, names))
    return _counted[job][1]


def _keys_found(job: Job, names: Sequence[Term]) -> Iterator[str]:
    from diglot.core.glossary.matching import Matcher

    matcher = Matcher(names, job.source_language, job.target_language)
    for segment in job.document.segments:
        yield from (hit.term.key for hit in matcher.find(f"{segment.speaker}\n{segment.text}"))
