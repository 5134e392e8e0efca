"""The words among an Office file's properties."""

import re

from diglot.core.base.xmlfile import Element
from diglot.core.formats.trees.document import Tree
from diglot.core.formats.trees.passage import PlainText

_TITLE = "{http://purl.org/dc/elements/1.1/}title"
_FILE_NAME = re.compile(r"_|\.[A-Za-z]{3,4}$")


class FileProperties(Tree):
    """The title, which heads a PDF and which fields repeat. A file's name there is left alone."""

    def __init__(self, root: Element) -> None:
        self.root = root
        titles = (each for each in root.iter(_TITLE) if not _FILE_NAME.search(each.text or ""))
        self.passages = [PlainText(title, place=f"title {n}") for n, title in enumerate(titles)]
        for passage in self.passages:
            passage.label_of, passage.note = "", "The document's title, in its properties."
