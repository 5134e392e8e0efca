"""An XLIFF file as a source, whose targets are filled in place."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from diglot.core.base.errors import DiglotError
from diglot.core.base.limits import refuse_past_segments
from diglot.core.base.messages import message
from diglot.core.base.xmlfile import Element, local_name, parse_xml, text_of
from diglot.core.domain.check_names import CheckName
from diglot.core.domain.document import Finding, Revision, Segment, Severity, Translation
from diglot.core.formats.base import Document, Layout, Translations
from diglot.core.formats.trees.package import declaring_utf_8, serialized
from diglot.core.formats.trees.tagged_text import TaggedText
from diglot.core.formats.trees.tags import WRITTEN_TAG, unescape
from diglot.core.formats.xliff.states import TargetState
from diglot.core.formats.xliff.strings import is_key, name_of, plural_form
from diglot.core.formats.xliff.targets import target_of, write_language, write_states
from diglot.core.formats.xliff.text import fill, sub_flows, tagged_text_of
from diglot.core.formats.xliff.units import XliffSegment, XliffUnit, read_units
from diglot.core.formats.xliff.variables import VariableSyntax, branches
from diglot.core.text.language_tags import likeness
from diglot.core.text.languages import Language
from diglot.core.text.sentences import has_words

_PERCENT_LEADS = ("tr", "eu", "ku")


class Position(NamedTuple):
    unit: int
    part: int
    flow: str = ""
    """The name of a `sub` inside the part's tags, or empty for the part's own words."""


class FileTarget(NamedTuple):
    """What the file has for a segment."""

    position: Position
    text: str
    language: str
    state: TargetState
    is_locked: bool
    is_keyed: bool = False
    """The unit's source is only a key, so the words to translate are those of its target."""

    def is_in(self, language: Language) -> bool:
        return not self.language or likeness(self.language, language) > 0


class XliffDocument(Document):
    suffix = ""
    shows_approval = True
    is_segmented = True

    def __init__(self, text: str) -> None:
        self._source = declaring_utf_8(text).encode()
        units = list(read_units(parse_xml(self._source)))
        found = [each for number, unit in enumerate(units) for each in _texts(unit, number)]
        languages = Counter(
            existing.language
            if existing.is_keyed
            else units[existing.position.unit].source_language
            for _, existing in found
        )
        self.language = next((tag for tag, _ in languages.most_common() if tag), "")
        self.syntax = VariableSyntax(
            (source for source, _ in found), percent_leads=self.language[:2] in _PERCENT_LEADS
        )
        segments: list[Segment] = []
        self.targets: list[FileTarget] = []
        """There is one for each segment."""
        self._bare_keys: set[Position] = set()
        for source, existing in found:
            if existing.is_keyed and not source:
                self._bare_keys.add(existing.position)
            elif has_words(source, self.syntax.spans(source)):
                refuse_past_segments(id := len(segments) + 1)
                segments.append(_segment(id, source, units[existing.position.unit], existing))
                self.targets.append(existing)
        self.segments = segments
        self.hints = {
            id: existing.text
            for id, existing in enumerate(self.targets, 1)
            if existing.state is TargetState.UNFINISHED
        }
        if places := sorted(self._bare_keys)[:5]:
            keys = ", ".join(text_of(units[at.unit].parts[at.part].source) for at in places)
            self.notices = [
                message(
                    "Some units have a key and no text, so they are not translated: {keys}",
                    keys=keys,
                )
            ]

    def given(self, language: Language) -> Mapping[int, Revision]:
        return {
            segment.id: Revision.given(
                existing.text, settled=existing.is_locked or existing.state >= TargetState.REVIEWED
            )
            for segment, existing in zip(self.segments, self.targets, strict=True)
            if _is_translation(existing, segment.text, language)
        }

    def render(self, translations: Translations, layout: Layout) -> str:
        root = parse_xml(self._source)
        ids: defaultdict[Position, dict[str, int]] = defaultdict(dict)
        for id, existing in enumerate(self.targets, 1):
            ids[existing.position._replace(flow="")][existing.position.flow] = id
        for number, unit in enumerate(list(read_units(root))):
            changed: dict[int, TargetState] = {}
            for index, part in enumerate(unit.parts):
                if (place := Position(number, index)) not in self._bare_keys:
                    state = self._write_part(part, ids[place], translations, layout)
                    if state is not None:
                        changed[index] = state
            if changed:
                write_states(unit, changed, layout.language)
        if not all(
            existing.is_in(layout.language) and existing.language for existing in self.targets
        ):
            write_language(root, layout.language)
        return serialized(root).decode()

    def verify(self, output: str, translations: Translations, layout: Layout) -> list[Finding]:
        try:
            found = dict(_targets(parse_xml(output.encode())))
        except DiglotError as error:
            problem = message("The written file cannot be read back: {error}", error=str(error))
            return [Finding(1, CheckName.STRUCTURE, Severity.HARD, problem)]
        findings = []
        for id, existing in enumerate(self.targets, 1):
            wanted = translations.get(id)
            if not wanted or wanted.drop:
                continue
            if _words(wanted.text) != _words(found.get(existing.position, "")):
                problem = (
                    message(
                        "The file locks this unit, so a change to it cannot be written. Undo it."
                    )
                    if existing.is_locked
                    else message("In the written file, this is not in its place.")
                )
                findings.append(Finding(id, CheckName.STRUCTURE, Severity.HARD, problem))
        return findings

    def blocks(self) -> Sequence[Segment]:
        pairs = zip(self.segments, self.targets, strict=True)
        return [replace(segment, text=existing.text or segment.text) for segment, existing in pairs]

    def frame(self, layout: Layout) -> list[str]:
        """Returns the frame without the states, since a tool changes them with every edit."""
        units = list(read_units(parse_xml(self._source)))
        sources = [tagged_text_of(part.source).text for unit in units for part in unit.parts]
        return [*sources, *(note.text for unit in units for note in unit.notes)]

    def _write_part(
        self, part: XliffSegment, ids: Mapping[str, int], translations: Translations, layout: Layout
    ) -> TargetState | None:
        """Returns the part's new state, or None if that stays. `ids` has its segments, by flow."""
        if not part.translatable:
            return None
        state = None
        if id := ids.get(""):
            state = self._write_words(part, id, translations.get(id), layout)
        elif _is_blank(part.target) and not _is_blank(part.source):
            source = tagged_text_of(part.source)
            fill(target_of(part), source, source.text)  # It has no words, so a copy will do.
            state = TargetState.TRANSLATED
        if ids.keys() - {""} and (state or not _is_blank(part.target)):
            sources = sub_flows(part.source)
            for name, flow in sub_flows(target_of(part)).items():
                if name in ids and (translation := translations.get(ids[name])):
                    fill(flow, tagged_text_of(sources[name]), translation.shown.strip())
        return state

    def _write_words(
        self, part: XliffSegment, id: int, translation: Translation | None, layout: Layout
    ) -> TargetState | None:
        existing = self.targets[id - 1]
        if translation is None or not translation.shown.strip():
            if existing.is_keyed and translation is None:  # Its target is its only text.
                return None if existing.is_in(layout.language) else TargetState.UNFINISHED
            # A segment's target begins as a copy of its source, or may be in another language.
            is_stale = existing.text and (translation or not existing.is_in(layout.language))
            if not is_stale and not (local_name(part.source) == "mrk" and part.target is None):
                return None
            target_of(part).text = None
            del target_of(part)[:]
            return TargetState.UNTRANSLATED
        is_approved = id in layout.approved
        was_translated = _is_translation(existing, self.segments[id - 1].text, layout.language)
        if not was_translated or translation.text != existing.text:
            source = tagged_text_of(target_of(part) if existing.is_keyed else part.source)
            fill(target_of(part), source, translation.text.strip())
        elif is_approved == (existing.state >= TargetState.REVIEWED):
            return None
        return TargetState.FINAL if is_approved else TargetState.TRANSLATED


def _texts(unit: XliffUnit, number: int) -> Iterator[tuple[str, FileTarget]]:
    """Yields each text to translate, with what the file has for it. A bare key's text is empty.

    A locked part is there only if it has a translation, which tells the model of its context.
    """
    for index, part in enumerate(unit.parts):
        source = tagged_text_of(part.source)
        target = _text(part.target, source)
        place, is_locked = Position(number, index), not part.translatable
        existing = FileTarget(place, target, unit.target_language, part.state, is_locked)
        has_target = target not in ("", source.text)
        if is_locked and (not has_target or part.state is TargetState.UNFINISHED):
            continue
        is_reworded = has_target and unit.target_language == unit.source_language != ""
        if is_key(unit.element, source.text, has_own_wording=is_reworded):
            yield target if has_target else "", existing._replace(is_keyed=True)
            continue
        yield source.text, existing
        translated = sub_flows(part.target)
        for name, flow in sub_flows(part.source).items():
            source = tagged_text_of(flow)
            target = _text(translated.get(name), source)
            # Tools copy a tag with its words, so here a copy is no translation in any state.
            if target == source.text and not is_locked:
                target = ""
            yield source.text, existing._replace(position=place._replace(flow=name), text=target)


def _targets(root: Element) -> Iterator[tuple[Position, str]]:
    for number, unit in enumerate(read_units(root)):
        for index, part in enumerate(unit.parts):
            yield Position(number, index), _text(part.target, tagged_text_of(part.source))
            for name, flow in sub_flows(part.target).items():
                yield Position(number, index, name), tagged_text_of(flow).text


def _text(target: Element | None, source: TaggedText) -> str:
    return "" if target is None else tagged_text_of(target, source).text


def _is_translation(existing: FileTarget, source: str, language: Language) -> bool:
    """Tells whether the target is a translation to start from. Many tools begin with a copy."""
    least = (
        TargetState.TRANSLATED
        if existing.text == source and not existing.is_keyed
        else TargetState.DRAFT
    )
    return existing.is_locked or bool(
        existing.text and existing.is_in(language) and existing.state >= least
    )


def _segment(id: int, source: str, unit: XliffUnit, existing: FileTarget) -> Segment:
    key = name_of(unit.element)
    if key and len(unit.parts) > 1:
        key += f"/{existing.position.part + 1}"
    if key and existing.position.flow:
        key += f"/{existing.position.flow}"
    note, form = _note(unit, source, existing), plural_form(unit.element)
    return Segment(id, source, line=id, note=note, key=key, plural_form=form)


def _note(unit: XliffUnit, source: str, existing: FileTarget) -> str:
    notes = [note.text for note in unit.notes if not note.author.startswith("diglot-")]
    if unit.element.get("maxwidth") and unit.element.get("size-unit") == "char":
        notes.append(f"At most {unit.element.get('maxwidth')} characters.")
    if names := branches(source):
        notes.append(f"Its tags part alternatives, so keep their order: {', '.join(names)}.")
    if existing.state is TargetState.UNFINISHED and existing.text not in ("", source):
        earlier = _words(existing.text, " ")
        notes.append(f"An earlier translation, which may be wrong or of another text: {earlier}")
    return " ".join(" ".join(notes).split())


def _words(text: str, gap: str = "") -> str:
    return gap.join(WRITTEN_TAG.sub(" ", unescape(text)).split())


def _is_blank(element: Element | None) -> bool:
    return element is None or not (len(element) or text_of(element).strip())
