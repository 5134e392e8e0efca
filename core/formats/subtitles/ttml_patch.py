"""Writes cues back into the text of their TTML document. All else stays as it was spelled."""

import math
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import count

from diglot.core.base.xmlfile import XML_LANG, Element, child, descendants, local_name
from diglot.core.formats.subtitles.cues import timecode
from diglot.core.formats.subtitles.ttml_file import TtmlCue, TtmlFile, TtmlParagraph
from diglot.core.formats.subtitles.ttml_styles import XML_ID, Properties, id_of, is_vertical
from diglot.core.formats.subtitles.ttml_text import spelled_attributes
from diglot.core.formats.subtitles.ttml_time import (
    TIMING_ATTRIBUTES,
    TtmlClock,
    is_timed,
    milliseconds,
)
from diglot.core.formats.trees.scripts import is_right_to_left, may_be_vertical
from diglot.core.text.languages import Language

Changes = dict[str, str | None]
"""New values of attributes, by their names. None removes one."""

_ATTRIBUTE = re.compile(r"""\s+([^\s=]+)\s*=\s*("[^"]*"|'[^']*')""")
_FRAME_RATE = re.compile(r"\s((?:[\w.-]+:)?)frameRate\s*=")
_UNTIMED: Changes = dict.fromkeys(TIMING_ATTRIBUTES)
_UNPLACED: Changes = dict.fromkeys(("tts:origin", "tts:extent", "tts:position", "tts:displayAlign"))
_TOP = {"tts:origin": "10% 5%", "tts:extent": "80% 40%", "tts:displayAlign": "before"}
_BOTTOM = {"tts:origin": "10% 50%", "tts:extent": "80% 40%", "tts:displayAlign": "after"}
_INHERITED = (
    *("color", "fontFamily", "fontSize", "fontStyle", "fontWeight", "lineHeight", "textAlign"),
    "textOutline",
)


class Patch:
    """One writing of a file."""

    def __init__(
        self,
        file: TtmlFile,
        cues: Sequence[TtmlCue],
        language: Language,
        clock: TtmlClock,
        *,
        bilingual: bool,
    ) -> None:
        self._file, self._language, self._clock = file, language, clock
        # A bilingual cue has lines of both directions, which its unseen marks set.
        self._direction = "rtl" if is_right_to_left(language) and not bilingual else "ltr"
        self._cues: defaultdict[int, list[TtmlCue]] = defaultdict(list)
        for cue in cues:
            self._cues[cue.paragraph].append(cue)
        self._ids = set(map(id_of, file.places))
        self._changes: defaultdict[Element, Changes] = defaultdict(dict)
        self._edits: list[tuple[int, int, str]] = []
        raised = next((cue for cue in cues if cue.is_raised), None)
        self._is_retimed = self._have_times_changed() or bool(raised and file.timed_regions)
        """If so, every cue gets its own times, which count from the start of the film."""
        self._top = self._bottom = ""
        if raised:
            self._provide_regions(file.paragraphs[raised.paragraph].element)

    def text(self) -> str:
        file = self._file
        self._change_containers()
        self._turn_regions()
        for index, paragraph in enumerate(file.paragraphs):
            self._write_paragraph(paragraph, self._cues[index])
        for element, changes in self._changes.items():
            self._edit_tag(element, changes)
        written = "".join(new for _start, _end, new in self._edits)
        language = {"xml:lang": self._language.tag}
        self._edit_tag(file.root, language | self._rates() | file.markup.declarations(written))
        parts, at = [], 0
        for start, end, new in sorted(self._edits):
            parts += [file.text[at:start], new]
            at = end
        return "".join(parts) + file.text[at:]

    def _rates(self) -> dict[str, str]:
        """Returns the root's new parameters, with the prefix that it gives its frame rate."""
        place = self._file.places[self._file.root]
        found = _FRAME_RATE.search(self._file.text, place.start, place.inner)
        prefix = found[1] if found else ""
        return {prefix + name: value for name, value in self._clock.restated.items()}

    def _have_times_changed(self) -> bool:
        """Tells whether any cue's times changed, or would move with those of another."""
        if self._clock.restated:
            return True
        file = self._file
        has_sequence = any(each.get("timeContainer") == "seq" for each in file.containers)
        has_open_end = any(each.shown[-1].end == math.inf for each in file.paragraphs)
        for index, paragraph in enumerate(file.paragraphs):
            cues, element = self._cues[index], paragraph.element
            if _times(cues) != _times(paragraph.cues) and (cues or has_sequence or has_open_end):
                return True
            ends_with_spans = paragraph.has_timed_spans and not {"end", "dur"} & set(element.keys())
            if has_sequence and ends_with_spans and cues != paragraph.cues:
                return True
        return False

    def _change_containers(self) -> None:
        """Updates the containers, which would cut off a cue that has left their time or region."""
        for region in self._file.timed_regions if self._is_retimed else ():
            self._changes[region] |= _UNTIMED
        for container in self._file.containers:
            if container.get(XML_LANG):
                self._changes[container]["xml:lang"] = self._language.tag
            if next(descendants(container, "p"), None) is None:
                continue
            if self._is_retimed and is_timed(container):
                self._changes[container] |= _UNTIMED
            if self._top and container.get("region"):
                self._changes[container]["region"] = None

    def _turn_regions(self) -> None:
        """Columns become rows at the top, for a language that is not set in columns."""
        for region in self._file.styles.regions.values():
            if is_vertical(self._file.styles.of(region)) and not may_be_vertical(self._language):
                self._changes[region] |= _UNPLACED | _TOP | {"tts:writingMode": "lrtb"}

    def _provide_regions(self, model: Element) -> None:
        """Finds or adds a region at the top. Once there is one, every cue has to name a region."""
        styles = self._file.styles
        for id, region in styles.regions.items():
            properties = styles.of(region)
            if styles.is_top(properties) and not is_vertical(properties):
                self._top = id
                return
        own = styles.region_of(model)
        looks = styles.of(own) if own is not None else {"textAlign": "center"}
        kept = {f"tts:{name}": looks[name] for name in _INHERITED if name in looks}
        self._top = self._new_id("top")
        regions = {self._top: kept | _TOP}
        if not styles.regions:
            self._bottom = self._new_id("bottom")
            regions[self._bottom] = kept | _BOTTOM
        self._add_regions(regions)

    def _add_regions(self, regions: Mapping[str, Properties]) -> None:
        file = self._file
        head = child(file.root, "head")
        layout = None if head is None else child(head, "layout")
        parent = next(each for each in (layout, head, file.root) if each is not None)
        prefix, place = _prefix_of(parent), file.places[parent]
        new = "".join(
            self._changed(f"<{prefix}region/>", {"xml:id": id, **attributes})
            for id, attributes in regions.items()
        )
        for name, element in (("layout", layout), ("head", head)):
            if element is None:
                new = f"<{prefix}{name}>{new}</{prefix}{name}>"
        if place.inner == place.end:
            new = f">{new}</{prefix}{local_name(parent)}>"
            self._edits.append((place.end - len("/>"), place.end, new))
        else:
            at = place.inner if head is None else place.inner_end
            self._edits.append((at, at, new))

    def _write_paragraph(self, paragraph: TtmlParagraph, cues: Sequence[TtmlCue]) -> None:
        text, place = self._file.text, self._file.places[paragraph.element]
        start = place.start
        while text[start - 1].isspace():
            start -= 1
        indent = text[start : place.start]
        groups = [[cue] for cue in cues] if self._is_retimed else [cues] if cues else []
        written = (
            indent + self._element(paragraph, group, is_copy=number > 0)
            for number, group in enumerate(groups)
        )
        self._edits.append((start, place.end, "".join(written)))

    def _element(self, paragraph: TtmlParagraph, cues: Sequence[TtmlCue], *, is_copy: bool) -> str:
        file, element = self._file, paragraph.element
        place, prefix = file.places[element], _prefix_of(element)
        tag, inner = file.text[place.start : place.inner], file.text[place.inner : place.inner_end]
        changes = self._placing(element, is_raised=any(cue.is_raised for cue in cues))
        if self._is_retimed and not self._has_own_times(paragraph, cues[0]):
            begin, end = map(self._clock.spelled, (cues[0].start, cues[0].end))
            changes |= _UNTIMED | {"begin": begin, "end": end}
        if is_copy and id_of(element):
            changes["xml:id" if element.get(XML_ID) else "id"] = self._new_id(id_of(element))
        is_reworded = [cue.body for cue in cues] != [cue.body for cue in paragraph.cues]
        if is_reworded:
            changes |= self._in_new_language(element)
        if is_reworded or is_copy or (self._is_retimed and paragraph.has_timed_spans):
            inner = "" if is_copy else self._besides_words(element)
            if paragraph.has_timed_spans and not self._is_retimed:
                changes["timeContainer"] = None
                inner += self._timed_spans(paragraph, cues)
            else:
                inner += file.markup.to_xml(cues[0].body, prefix)
        return self._changed(tag, changes) + inner + file.text[place.inner_end : place.end]

    def _has_own_times(self, paragraph: TtmlParagraph, cue: TtmlCue) -> bool:
        """Tells whether its attributes give these times, with no help from another element."""
        return (
            _times([cue]) == _times(paragraph.cues)
            and not self._clock.restated
            and paragraph.interval.end < math.inf
            and not (paragraph.has_timed_spans or self._file.timed_regions)
            and not any(map(is_timed, paragraph.element.iterancestors()))
        )

    def _timed_spans(self, paragraph: TtmlParagraph, cues: Sequence[TtmlCue]) -> str:
        file, prefix = self._file, _prefix_of(paragraph.element)
        origin = (
            0 if file.clock.is_absolute else milliseconds(file.intervals[paragraph.element].begin)
        )
        spans = []
        for cue, shown in zip(cues, paragraph.shown, strict=True):
            times = {"begin": timecode(cue.start - origin, ".")}
            if shown.end < math.inf:
                times["end"] = timecode(max(0, cue.end - origin), ".")
            words = file.markup.to_xml(cue.body, prefix)
            spans.append(f"<{prefix}span{spelled_attributes(times)}>{words}</{prefix}span>")
        return "".join(spans)

    def _besides_words(self, paragraph: Element) -> str:
        """Returns its comments to a reader of the file and its animations, as they are spelled."""
        places = self._file.places
        kept = (each for each in paragraph if each in places)
        return "".join(
            self._file.text[places[each].start : places[each].end]
            for each in kept
            if local_name(each) not in ("span", "br", "p", "div")
        )

    def _placing(self, paragraph: Element, *, is_raised: bool) -> Changes:
        if is_raised:
            return _UNPLACED | {"region": self._top}
        if not self._top or paragraph.get("region") in self._file.styles.regions:
            return {}
        named = (each.get("region") for each in paragraph.iterancestors())
        region = self._bottom or next(filter(None, named), "")
        return {"region": region} if region else {}

    def _in_new_language(self, paragraph: Element) -> Changes:
        changes: Changes = {"xml:lang": self._language.tag} if paragraph.get(XML_LANG) else {}
        properties = self._file.styles.in_force(paragraph)
        implied = "rtl" if properties.get("writingMode", "").startswith("rl") else "ltr"
        if properties.get("direction", implied) != self._direction:
            changes["tts:direction"] = self._direction
        if properties.get("unicodeBidi") == "bidiOverride":
            changes["tts:unicodeBidi"] = "embed"
        return changes

    def _new_id(self, base: str) -> str:
        names = (f"{base}-{number}" if number > 1 else base for number in count(1))
        id = next(name for name in names if name not in self._ids)
        self._ids.add(id)
        return id

    def _edit_tag(self, element: Element, changes: Mapping[str, str | None]) -> None:
        start, end, *_rest = self._file.places[element]
        self._edits.append((start, end, self._changed(self._file.text[start:end], changes)))

    def _changed(self, tag: str, changes: Mapping[str, str | None]) -> str:
        """Returns a start tag with those attributes changed, and new ones at its end."""
        left = {self._file.markup.name(name): value for name, value in changes.items()}
        # The file may give a style's namespace a second prefix.
        styling = {name.partition(":")[2]: name for name in left if not name.startswith("xml")}

        def change(found: re.Match[str]) -> str:
            prefix, _colon, local = found[1].partition(":")
            name = styling.get(local, found[1]) if local and prefix != "xmlns" else found[1]
            if name not in left:
                return found[0]
            value = left.pop(name)
            return "" if value is None else f"{found[0][: -len(found[2])]}{_quoted(value)}"

        tag = _ATTRIBUTE.sub(change, tag)
        end = len(tag) - len("/>" if tag.endswith("/>") else ">")
        added = {name: value for name, value in left.items() if value is not None}
        return tag[:end] + spelled_attributes(added) + tag[end:]


def _quoted(value: str) -> str:
    return spelled_attributes({"": value}).removeprefix(" =")


def _times(cues: Sequence[TtmlCue]) -> list[tuple[int, int]]:
    return [(cue.start, cue.end) for cue in cues]


def _prefix_of(element: Element) -> str:
    return f"{element.prefix}:" if element.prefix else ""
