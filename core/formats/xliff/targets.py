"""Makes a unit's targets, and says in each tool's words how far they have come."""

from collections.abc import Mapping
from copy import deepcopy

from diglot.core.base.xmlfile import (
    XML_LANG,
    XML_SPACE,
    Element,
    child,
    children,
    descendants,
    local_name,
)
from diglot.core.formats.xliff.states import TargetState, state_in_trados
from diglot.core.formats.xliff.units import XliffSegment, XliffUnit
from diglot.core.text.languages import Language

_MEMOQ_STATUS = "{MQXliff}status"


def target_of(part: XliffSegment) -> Element:
    """Returns the part's target. One that is missing is made, as a copy of the source."""
    if part.target is not None:
        return part.target
    if local_name(part.source) != "mrk":
        made = child(part.holder, "target")
        return _copied(part.source, part.holder) if made is None else made
    mid, whole = part.source.get("mid"), child(part.holder, "target")
    if whole is None or not any(each.get("mtype") == "seg" for each in descendants(whole, "mrk")):
        cut = next(part.source.iterancestors("{*}seg-source"))
        whole = _copied(cut, part.holder)
    marks = (each for each in descendants(whole, "mrk") if each.get("mtype") == "seg")
    if (mark := next((each for each in marks if each.get("mid") == mid), None)) is None:
        whole.append(mark := deepcopy(part.source))
    return mark


def write_states(unit: XliffUnit, changed: Mapping[int, TargetState], language: Language) -> None:
    """Writes the unit's states. `changed` has the new state of some parts, by their index."""
    names = {TargetState.FINAL: "final", TargetState.TRANSLATED: "translated"}
    if local_name(unit.element) == "unit":
        for index, state in changed.items():
            holder = unit.parts[index].holder
            holder.set("state", names.get(state, "initial"))
            holder.attrib.pop("subState", None)
            _update_language(child(holder, "target"), language)
        return
    states = [changed.get(n, part.state) for n, part in enumerate(unit.parts) if part.translatable]
    overall = min(states, default=TargetState.TRANSLATED)
    if overall >= TargetState.REVIEWED:
        overall = TargetState.FINAL
    elif overall >= TargetState.DRAFT:
        overall = TargetState.TRANSLATED
    if (target := child(unit.element, "target")) is not None:
        target.set("state", names.get(overall, "needs-translation"))
        target.attrib.pop("state-qualifier", None)
        _update_language(target, language)
    if overall is TargetState.FINAL or unit.element.get("approved"):
        unit.element.set("approved", "yes" if overall is TargetState.FINAL else "no")
    _write_tool_states(unit, changed, overall)


def write_language(root: Element, language: Language) -> None:
    if root.get("version", "1").startswith("1"):
        for file in children(root, "file"):
            file.set("target-language", language.tag)
    else:
        root.set("trgLang", language.tag)


def _write_tool_states(
    unit: XliffUnit, changed: Mapping[int, TargetState], overall: TargetState
) -> None:
    """Trados and memoQ go by attributes of their own."""
    by_id = {
        unit.parts[index].source.get("mid", "").replace("_x0020_", " "): state
        for index, state in changed.items()
    }
    for facts in descendants(unit.element, "seg"):
        if state := by_id.get(facts.get("id", "")):
            facts.set("conf", "ApprovedTranslation" if state is TargetState.FINAL else "Draft")
            # With its old percentage, the new target would still pass for a fuzzy match.
            if state_in_trados(dict(facts.items()), state) is TargetState.UNFINISHED:
                facts.set("origin", "mt")
                del facts.attrib["percent"]
    if unit.element.get(_MEMOQ_STATUS):
        status = "Reviewer1Confirmed" if overall is TargetState.FINAL else "PartiallyEdited"
        unit.element.set(_MEMOQ_STATUS, status)


def _update_language(target: Element | None, language: Language) -> None:
    if target is not None and target.get(XML_LANG):
        target.set(XML_LANG, language.tag)


def _copied(source: Element, holder: Element) -> Element:
    """Copies the source into the holder's target, which is made and indented if it is missing."""
    copy = deepcopy(source)
    if (target := child(holder, "target")) is None:
        last = list(children(holder, "source", "seg-source"))[-1]
        name = str(last.tag).removesuffix(local_name(last)) + "target"
        last.addnext(target := holder.makeelement(name, nsmap=holder.nsmap))
        target.tail = last.tail
        last.tail = holder.text if (holder.text or "").isspace() else None
        if spacing := source.get(XML_SPACE):
            target.set(XML_SPACE, spacing)
    target.text, target[:] = copy.text, list(copy)
    return target
