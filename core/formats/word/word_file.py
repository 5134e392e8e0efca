"""A Word file, in which only the words change."""

import re
from collections.abc import Iterator
from typing import Self

from diglot.core.base.errors import DiglotError
from diglot.core.base.limits import refuse_past_segments
from diglot.core.base.messages import _, message
from diglot.core.base.xmlfile import descendants, local_name
from diglot.core.formats.base import Layout, Translations
from diglot.core.formats.office.drawings import DRAWING_KINDS, Drawing, drawings_of
from diglot.core.formats.office.opening import open_office
from diglot.core.formats.office.properties import FileProperties
from diglot.core.formats.office.relationships import relationships
from diglot.core.formats.trees.document import Tree, TreeDocument
from diglot.core.formats.trees.package import Package, serialized
from diglot.core.formats.trees.scripts import ScriptChange
from diglot.core.formats.word.numbering import Numbering, set_numerals
from diglot.core.formats.word.story import Story, cited_bookmarks
from diglot.core.formats.word.styles import WordStyles, carry_looks_over

STORY_KINDS = ("footnotes", "endnotes", "header", "footer")
"""The kinds of part that hold paragraphs, besides the body."""

_LIST = re.compile(rb'numId \w+:val="(\d+)"')
_EMBEDDED = message("It contains another file, such as a spreadsheet, which is not translated.")
_CHART_DATA = message(
    "A chart's labels are translated, but not the spreadsheet behind it. Word puts the old labels "
    "back if you edit the chart's data."
)
_COMMENTS = message("Its comments stay as they are, and are not sent to the model.")


def open_word(data: bytes) -> tuple[Package, str]:
    """Gives the package, and the name of the part that holds the body."""
    return open_office(data, "word/document.xml", ".doc")


class WordDocument(TreeDocument[Tree]):
    def __init__(self, data: bytes) -> None:
        self._package, self._body = open_word(data)
        self._kinds: dict[str, str] = {}
        self._add_related("")
        self._add_related(self._body)
        styles = self._parts("styles")
        self._styles = WordStyles(self._package.parse(styles[0]) if styles else None)
        self._stories = [self._body, *self._parts(*STORY_KINDS)]
        self._cited: set[str] = set()
        self._lists: set[str] = set()
        for xml in map(self._package.read, (*self._stories, *styles)):
            refuse_past_segments(xml.count(b"</w:p>"))
            self._cited |= cited_bookmarks(xml)
            self._lists.update(id.decode() for id in _LIST.findall(xml))
        self._hidden_references: dict[str, set[str]] = {}
        """By story: the notes and drawings to which only its hidden text leads."""
        self._drawings: list[str] = []
        super().__init__(self._parts_with_words())
        self._report_other_text()

    def render(self, translations: Translations, layout: Layout) -> bytes:
        change = self._change(layout)
        changes = {}
        for name in self.skeletons:
            part, is_changed = self._filled(name, translations, layout)
            if isinstance(part, Story) and (is_changed or change.is_mirrored):
                part.adapt(change, bilingual=layout.bilingual)
                is_changed = True
            if isinstance(part, Numbering) and not layout.bilingual:
                is_changed |= part.adapt(change)
            if is_changed:
                changes[name] = serialized(part.root)
        changes.update(self._adapted_settings(change, bilingual=layout.bilingual))
        return self._package.repacked(changes)

    def frame(self, layout: Layout) -> list[str]:
        # Word writes every part anew when it saves, so only what a person would change counts.
        checksums = self._package.checksums()
        pictures = (str(checksum) for name, checksum in checksums.items() if "/media/" in name)
        return [*super().frame(layout), *pictures, *self._comments()]

    def _open(self, part: str) -> Tree:
        root, kind = self._package.parse(part), self._kinds.get(part)
        if kind == "numbering":
            return Numbering(root, self._lists)
        if kind == "core-properties":
            return FileProperties(root)
        if kind in DRAWING_KINDS:
            return Drawing(root)
        if part == self._body and local_name(root) != "document":
            raise DiglotError(_("not a Word file. Is its extension right?"))
        links = {each.id: each.target for each in relationships(self._package, part)}
        hidden_notes = self._hidden_references.get(self._body, set())
        story = Story(root, self._styles, links, self._cited, hidden_notes)
        self._hidden_references[part] = story.hidden_references
        return story

    def _is_annex(self, part: str) -> bool:
        return part != self._body

    def _reread(self, output: bytes) -> Self:
        return type(self)(output)

    def _parts_with_words(self) -> Iterator[str]:
        """Yields the stories first, since reading them shows which drawings are hidden."""
        yield from dict.fromkeys(self._stories)
        yield from self._parts("numbering")
        for story in self._stories:
            self._add_drawings(story)
        yield from self._drawings
        yield from self._parts("core-properties")

    def _add_related(self, owner: str) -> None:
        for each in relationships(self._package, owner):
            if self._package.find(each.target):
                self._kinds[each.target] = each.kind

    def _add_drawings(self, story: str) -> None:
        """Adds a story's charts and diagrams, and the text boxes that lie on them."""
        for kind, part in drawings_of(self._package, story, self._hidden_references[story]):
            if part not in self._drawings:
                self._kinds[part] = kind
                self._drawings.append(part)

    def _adapted_settings(
        self, change: ScriptChange, *, bilingual: bool
    ) -> Iterator[tuple[str, bytes]]:
        """Yields the parts with no words that have to change: the styles and the settings."""
        for name in self._parts("styles"):
            if carry_looks_over(root := self._package.parse(name), change):
                yield name, serialized(root)
        for name in [] if bilingual else self._parts("settings"):
            if set_numerals(root := self._package.parse(name), change.language):
                yield name, serialized(root)

    def _report_other_text(self) -> None:
        if self._parts("aFChunk", "package", "oleObject"):
            self._report(_EMBEDDED)
        related = (each for part in self._drawings for each in relationships(self._package, part))
        if any(each.kind in ("package", "oleObject") for each in related):
            self._report(_CHART_DATA)
        if any(self._comments()):
            self._report(_COMMENTS)

    def _comments(self) -> Iterator[str]:
        roots = map(self._package.parse, self._parts("comments"))
        return (text.text or "" for root in roots for text in descendants(root, "t"))

    def _parts(self, *kinds: str) -> list[str]:
        return [part for kind in kinds for part in sorted(self._kinds) if self._kinds[part] == kind]
