"""A PowerPoint file, read slide by slide."""

from collections.abc import Iterator
from typing import NamedTuple, Self

from diglot.core.base.errors import DiglotError
from diglot.core.base.files import Content
from diglot.core.base.messages import _, message
from diglot.core.base.xmlfile import Element, child, descendants, local_name
from diglot.core.domain.check_names import CheckName
from diglot.core.domain.document import Finding, Severity
from diglot.core.formats.base import Layout, Translations
from diglot.core.formats.office.drawings import DRAWING_KINDS, Drawing, drawings_of
from diglot.core.formats.office.opening import open_office
from diglot.core.formats.office.properties import FileProperties
from diglot.core.formats.office.relationships import referred_to, relationships
from diglot.core.formats.powerpoint.room import ems
from diglot.core.formats.powerpoint.shapes import number_in
from diglot.core.formats.powerpoint.slide import Slide
from diglot.core.formats.trees.document import Tree, TreeDocument
from diglot.core.formats.trees.package import serialized
from diglot.core.formats.trees.passage import PlainText
from diglot.core.formats.trees.tags import seen

_OFF = ("0", "false")
_OVERFLOW = 1.05
_HIDDEN_SLIDES = message("Hidden slides stay as they are, and are not sent to the model.")
_COMMENTS = message("Its comments stay as they are, and are not sent to the model.")
_EMBEDDED = message("It contains another file, such as a spreadsheet, which is not translated.")
_CHART_DATA = message(
    "A chart's labels are translated, but not the spreadsheet behind it. PowerPoint puts the old "
    "labels back if you edit the chart's data."
)


class _Part(NamedTuple):
    kind: str
    slide: int
    """This is the number of the first slide that shows it."""


class Sections(Tree):
    """The names under which slides are grouped."""

    def __init__(self, root: Element) -> None:
        self.root = root
        sections = enumerate(descendants(root, "section"))
        self.passages = [PlainText(each, "name", str(number)) for number, each in sections]


class Presentation(TreeDocument[Tree]):
    def __init__(self, data: bytes) -> None:
        self._package, self._main = open_office(data, "ppt/presentation.xml", ".ppt")
        root = self._package.parse(self._main)
        if local_name(root) != "presentation":
            raise DiglotError(_("not a PowerPoint file. Is its extension right?"))
        size = child(root, "sldSz")
        self._size = (
            (0.0, 0.0) if size is None else (number_in(size.get("cx")), number_in(size.get("cy")))
        )
        self._parts: dict[str, _Part] = {}
        self._templates: dict[str, Element] = {}
        self._hidden_references: dict[str, set[str]] = {}
        self._has_hidden_slides = False
        super().__init__(self._parts_with_words(root))
        self._report_other_text()

    def render(self, translations: Translations, layout: Layout) -> bytes:
        is_mirrored = self._change(layout).is_mirrored and not layout.bilingual
        changes = {}
        for name in self.skeletons:
            part, is_changed = self._filled(name, translations, layout)
            if is_changed and is_mirrored and isinstance(part, Slide):
                part.mirror(layout.language)
            if is_changed:
                changes[name] = serialized(part.root)
        return self._package.repacked(changes)

    def verify(self, output: Content, translations: Translations, layout: Layout) -> list[Finding]:
        findings = super().verify(output, translations, layout)
        if findings or layout.bilingual:
            return findings
        return [
            each for name in self.skeletons for each in self._overflows(name, translations, layout)
        ]

    def frame(self, layout: Layout) -> list[str]:
        """Adds the pictures and where each shape stands, which a person may have changed."""
        checksums = self._package.checksums()
        pictures = (str(checksum) for name, checksum in checksums.items() if "/media/" in name)
        slides = (self._package.parse(n) for n, part in self._parts.items() if part.kind == "slide")
        places = (" ".join(e.values()) for root in slides for e in descendants(root, "off", "ext"))
        return [*super().frame(layout), *pictures, *places]

    def _open(self, part: str) -> Tree:
        root, (kind, slide) = self._package.parse(part), self._parts[part]
        tree: Tree
        if kind == "core-properties":
            tree = FileProperties(root)
        elif kind == "presentation":
            tree = Sections(root)
        elif kind in DRAWING_KINDS:
            tree = Drawing(root, in_order=True)
        else:
            tree = Slide(root, self._templates_of(part) if kind == "slide" else (), self._size)
            self._hidden_references[part] = tree.hidden_references
        for passage in tree.passages:
            passage.page = slide
        for passage in tree.passages[:1]:
            passage.scene = kind == "slide"
        return tree

    def _reread(self, output: bytes) -> Self:
        return type(self)(output)

    def _parts_with_words(self, root: Element) -> Iterator[str]:
        """Yields each slide before the parts that it shows, since reading it tells which do."""
        targets = {each.id: each.target for each in relationships(self._package, self._main)}
        slides = [
            targets.get(referred_to(each), "") for each in root.findall("{*}sldIdLst/{*}sldId")
        ]
        for number, slide in enumerate(filter(None, slides), 1):
            own = self._package.parse(slide)
            if own.get("show") in _OFF:
                self._has_hidden_slides = True
                continue
            yield from self._new(slide, "slide", number)
            for kind, part in drawings_of(self._package, slide, self._hidden_references[slide]):
                yield from self._new(part, kind, number)
            for part in self._related(slide, "notesSlide"):
                yield from self._new(part, "notesSlide", number)
            for part in self._template_names(slide):
                if own.get("showMasterSp") not in _OFF:
                    yield from self._new(part, "template", number)
                    own = self._template(part)
        yield from self._new(self._main, "presentation", len(slides))
        for part in self._related("", "core-properties"):
            yield from self._new(part, "core-properties", len(slides))

    def _new(self, part: str, kind: str, slide: int) -> Iterator[str]:
        if part not in self._parts:
            self._parts[part] = _Part(kind, slide)
            yield part

    def _related(self, owner: str, *kinds: str) -> list[str]:
        related = relationships(self._package, owner)
        return [
            each.target
            for each in related
            if each.kind in kinds and self._package.find(each.target)
        ]

    def _template_names(self, slide: str) -> list[str]:
        layouts = self._related(slide, "slideLayout")[:1]
        return [*layouts, *(m for each in layouts for m in self._related(each, "slideMaster")[:1])]

    def _templates_of(self, slide: str) -> list[Element]:
        return [self._template(name) for name in self._template_names(slide)]

    def _template(self, name: str) -> Element:
        if name not in self._templates:
            self._templates[name] = self._package.parse(name)
        return self._templates[name]

    def _overflows(
        self, name: str, translations: Translations, layout: Layout
    ) -> Iterator[Finding]:
        """Notes each shape that its translation overflows, at the paragraph that grew the most."""
        before = self._open(name)
        if not (isinstance(before, Slide) and before.rooms):
            return
        after = self._filled(name, translations, layout)[0]
        assert isinstance(after, Slide)
        slots = {slot.place: slot for slot in self._slots_by_part[name]}
        for (old, passages), (new, _passages) in zip(before.rooms, after.rooms, strict=True):
            ids = [id for each in passages if each.place in slots for id in slots[each.place].own]
            ids = [id for id in ids if id in translations]
            if ids and new.filled() > _OVERFLOW * max(1, old.filled()):
                id = max(
                    ids,
                    key=lambda id: (
                        _width(translations[id].text) - _width(self.segments[id - 1].text)
                    ),
                )
                problem = message(
                    "On slide {slide}, this will probably overflow its shape. Shorten it.",
                    slide=self._parts[name].slide,
                )
                yield Finding(id, CheckName.FIT, Severity.NOTE, problem)

    def _report_other_text(self) -> None:
        slides = [name for name, part in self._parts.items() if part.kind == "slide"]
        charts = [name for name, part in self._parts.items() if part.kind in DRAWING_KINDS]
        if self._has_hidden_slides:
            self._report(_HIDDEN_SLIDES)
        if any(self._related(slide, "comments") for slide in slides):
            self._report(_COMMENTS)
        if any(self._related(slide, "package", "oleObject") for slide in slides):
            self._report(_EMBEDDED)
        if any(self._related(chart, "package", "oleObject") for chart in charts):
            self._report(_CHART_DATA)


def _width(text: str) -> float:
    return ems(" ".join(seen(text).split()))
