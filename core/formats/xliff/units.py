"""Finds the units of an XLIFF file, with their segments, states, languages and notes."""

from collections.abc import Iterator, Mapping, Sequence

from diglot.core.base.errors import DiglotError
from diglot.core.base.limits import refuse_past_segments
from diglot.core.base.messages import _
from diglot.core.base.value import Value
from diglot.core.base.xmlfile import (
    XML_LANG,
    Element,
    attribute,
    child,
    children,
    descendants,
    local_name,
    text_of,
)
from diglot.core.domain.comments import Note
from diglot.core.formats.xliff.inline import is_deleted
from diglot.core.formats.xliff.states import (
    TargetState,
    state_in_trados,
    state_of_segment,
    state_of_unit,
)


class XliffSegment(Value, frozen=True):
    """A segment of a unit, or the whole of a unit that is not cut into segments."""

    source: Element
    target: Element | None
    holder: Element
    """The `trans-unit`, `segment` or `ignorable` around it."""
    state: TargetState
    translatable: bool
    """This is false for a part that is locked, ignorable, or under `translate="no"`."""
    order: int
    """The part's place in the translation, from 1."""


class XliffUnit(Value, frozen=True):
    element: Element
    source_language: str
    target_language: str
    """Both languages are tags as the file spells them, and either may be empty."""
    parts: Sequence[XliffSegment]
    notes: Sequence[Note]

    @property
    def state(self) -> TargetState:
        """A unit has the state of its least advanced part."""
        parts = [part for part in self.parts if local_name(part.holder) != "ignorable"]
        return min((part.state for part in parts), default=TargetState.DRAFT)


def read_units(root: Element) -> Iterator[XliffUnit]:
    if local_name(root) != "xliff":
        raise DiglotError(_("not an XLIFF file. Is its extension right?"))
    comments = {each.get("id", ""): each for each in descendants(root, "cmt-def")}
    count = 0
    for file in children(root, "file"):
        source = file.get("source-language") or root.get("srcLang", "")
        target = file.get("target-language") or root.get("trgLang", "")
        for element in descendants(file, "trans-unit", "unit"):
            is_old = local_name(element) == "trans-unit"
            parts = list(_parts_of_version_1(element) if is_old else _parts_of_version_2(element))
            refuse_past_segments(count := count + 1)
            own = child(element, "target")
            language = target if own is None else own.get(XML_LANG, target)
            yield XliffUnit(element, source, language, parts, list(_notes(element, comments)))


def _parts_of_version_1(unit: Element) -> Iterator[XliffSegment]:
    source, target = child(unit, "source"), child(unit, "target")
    sources, targets = _marked_segments(child(unit, "seg-source")), _marked_segments(target)
    is_open = _is_translatable(unit)
    state = state_of_unit(unit, target)
    # A tool that knows no segments may have written the target in one piece.
    if not sources or (not targets and target is not None and text_of(target).strip()):
        if source is not None:
            yield XliffSegment(source, target, unit, state, is_open, 1)
        return
    places = {id: place for place, id in enumerate(targets, 1)}
    trados = {each.get("id", ""): dict(each.items()) for each in descendants(unit, "seg")}
    for place, (id, mark) in enumerate(sources.items(), 1):
        facts = trados.get(id.replace("_x0020_", " "), {})
        own = state_in_trados(facts, state)
        unlocked = is_open and facts.get("locked") != "true"
        yield XliffSegment(mark, targets.get(id), unit, own, unlocked, places.get(id, place))


def _parts_of_version_2(unit: Element) -> Iterator[XliffSegment]:
    is_open = _is_translatable(unit)
    for place, holder in enumerate(children(unit, "segment", "ignorable"), 1):
        source, target = child(holder, "source"), child(holder, "target")
        order = "" if target is None else target.get("order", "")
        if source is not None:
            yield XliffSegment(
                source,
                target,
                holder,
                state_of_segment(holder),
                is_open and local_name(holder) == "segment",
                int(order[:9]) if order.isdecimal() else place,
            )


def _marked_segments(element: Element | None) -> dict[str, Element]:
    marks = () if element is None else descendants(element, "mrk")
    return {
        mark.get("mid", ""): mark
        for mark in marks
        if mark.get("mtype") == "seg" and not any(map(is_deleted, mark.iterancestors()))
    }


def _is_translatable(unit: Element) -> bool:
    nearest = (each.get("translate") for each in (unit, *unit.iterancestors()))
    is_locked = attribute(unit, "locked") in ("locked", "true")
    return next(filter(None, nearest), "yes") != "no" and not is_locked


def _notes(unit: Element, comments: Mapping[str, Element]) -> Iterator[Note]:
    """Trados keeps its comments at the top of the file, and points at them from the text."""
    own = [*children(unit, "note"), *unit.iterfind("{*}notes/{*}note")]
    yield from (Note(note.get("from", ""), text_of(note)) for note in own)
    for comment in unit.iterfind("{*}comments/{*}comment"):
        if comment.get("deleted") != "true":
            yield Note(comment.get("creatoruser", ""), text_of(comment))
    marks = list(descendants(unit, "mrk", "sm"))
    for mark in marks:
        if mark.get("type") == "comment" and (text := mark.get("value")):
            yield Note("", text)
    for id in dict.fromkeys(attribute(mark, "cid") for mark in marks):
        for comment in descendants(comments[id], "Comment") if id in comments else ():
            yield Note(comment.get("user", ""), text_of(comment))
