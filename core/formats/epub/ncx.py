"""The NCX, which is the table of contents of EPUB 2."""

from collections.abc import Iterable

from diglot.core.base.xmlfile import XML_LANG, attribute, descendants, local_name
from diglot.core.domain.document import Kind
from diglot.core.formats.base import Layout
from diglot.core.formats.epub.publication import parse_part
from diglot.core.formats.trees.document import Tree
from diglot.core.formats.trees.package import Package
from diglot.core.formats.trees.passage import Passage, PlainText


class Ncx(Tree):
    def __init__(self, package: Package, name: str) -> None:
        self.root = parse_part(package, name)
        self.passages = passages = list[Passage]()
        for number, text in enumerate(descendants(self.root, "text")):
            holder, owner = [*text.iterancestors(), text][:2]
            if local_name(holder) == "docAuthor" or local_name(owner) == "pageTarget":
                continue
            passages.append(label := PlainText(text, place=str(number)))
            content = owner.find("{*}content")
            link = "" if content is None else content.get("src", "")
            label.kind, label.label_of = Kind.ITEM, (link and package.anchor(link, name)) or ""

    def skeleton(self) -> Iterable[str]:
        return (each.get("src", "") for each in descendants(self.root, "content"))

    def adapt(self, layout: Layout, identifier: str) -> None:
        for element in self.root.iter("{*}ncx", "{*}navLabel", "{*}docTitle"):
            if attribute(element, "lang") and not layout.bilingual:
                element.set(XML_LANG, layout.language.tag)
        for meta in descendants(self.root, "meta"):
            if meta.get("name") == "dtb:uid":
                meta.set("content", identifier)
