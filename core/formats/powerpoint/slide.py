"""The words on a slide, in its notes, or on a layout or a master."""

from collections.abc import Iterable, Iterator, Sequence

from diglot.core.base.xmlfile import Element, attribute, children, descendants, local_name
from diglot.core.domain.document import Kind
from diglot.core.formats.office.drawings import descriptions
from diglot.core.formats.office.paragraphs import BodyParagraph
from diglot.core.formats.powerpoint.room import Room
from diglot.core.formats.powerpoint.shapes import Shape, shapes_in
from diglot.core.formats.trees.document import Tree
from diglot.core.formats.trees.passage import HIDDEN, Passage, Untouched
from diglot.core.formats.trees.scripts import is_right_to_left
from diglot.core.text.languages import Language

_TIGHT = {1.05: "no longer than the source", 1.3: "little longer than the source"}
"""By the growth at which text would overflow, this is what the model is told."""
_BULLETS = ("buChar", "buAutoNum", "buBlip", "buNone")


class Slide(Tree):
    def __init__(
        self, root: Element, templates: Sequence[Element], size: tuple[float, float]
    ) -> None:
        """`templates` are the roots of its layout and its master."""
        self.root = root
        self.rooms: list[tuple[Room, list[Passage]]] = []
        self.hidden_references: set[str] = set()
        """These are the relationships to the charts and diagrams of its hidden shapes."""
        self._templates, self._size = templates, size
        self._kind = local_name(root)
        self._places = {each: str(n) for n, each in enumerate(descendants(root, "p", "cNvPr"))}
        trees = root.findall("{*}cSld/{*}spTree")
        self.passages = [passage for tree in trees for passage in self._group(tree)]

    def skeleton(self) -> Iterable[str]:
        return map(local_name, descendants(self.root, "sp", "pic", "graphicFrame", "tc", "p"))

    def fixtures(self) -> Iterable[str]:
        return {attribute(each, "id") for each in descendants(self.root, "hlinkClick")}

    def mirror(self, language: Language) -> None:
        """Gives the tables, and the paragraphs that stay as they are, the language's direction."""
        for properties in descendants(self.root, "tblPr"):
            properties.set("rtl", "1" if is_right_to_left(language) else "0")
        for passage in self.passages:
            if isinstance(passage, BodyParagraph):
                passage.set_direction(language)

    def _group(self, parent: Element) -> Iterator[Passage]:
        for shape in shapes_in(parent, self._templates):
            if shape.is_hidden:
                inner = (each for each in shape.element.iter() if local_name(each))
                self.hidden_references.update(v for each in inner for v in each.values())
                yield Untouched(reason=HIDDEN)
            elif self._shows(shape):
                yield from self._shape(shape)

    def _shows(self, shape: Shape) -> bool:
        """Tells a slide's text from the prompts in a template, and from a notes page's frame."""
        if self._kind == "notes":
            return shape.role in ("", "body")
        return self._kind == "sld" or not shape.role

    def _shape(self, shape: Shape) -> Iterator[Passage]:
        if local_name(shape.element) == "grpSp":
            yield from self._group(shape.element)
        else:
            paragraphs = [p for p in descendants(shape.element, "p") if p.find("{*}r") is not None]
            passages = [self._paragraph(each, shape) for each in paragraphs]
            if passages and local_name(shape.element) == "sp" and self._kind != "notes":
                self._add_room(Room(shape, self._size), passages)
            yield from passages
        if shape.properties is not None:
            yield from descriptions(shape.properties, self._places[shape.properties])

    def _paragraph(self, element: Element, shape: Shape) -> Passage:
        styles = shape.styles(element)
        alignment = next(filter(None, (style.get("algn") for style in styles)), "l")
        passage = BodyParagraph(element, alignment)
        passage.place = self._places[element]
        around = {local_name(each) for each in element.iterancestors()}
        bullet = next((local_name(b) for style in styles for b in children(style, *_BULLETS)), "")
        if shape.is_title:
            passage.kind, passage.level, passage.note = Kind.HEADING, 1, "A slide's title."
        elif "tc" in around:
            passage.kind = Kind.CELL
        elif self._kind == "notes":
            passage.note = "Speaker's notes."
        elif bullet not in ("", "buNone"):
            passage.kind = Kind.ITEM
        # PowerPoint keeps a shape with a formula twice, and a footer on every slide.
        passage.is_shared = shape.is_footer or "AlternateContent" in around or not self._templates
        return passage

    def _add_room(self, room: Room, passages: list[Passage]) -> None:
        if not room.is_known:
            return
        self.rooms.append((room, passages))
        most = max(1, room.filled())
        if length := next((n for growth, n in _TIGHT.items() if room.filled(growth) > most), ""):
            for passage in passages:
                passage.note = f"{passage.note} Space is tight: keep it {length}.".lstrip()
