"""An Excel file, whose words are changed in place."""

import re
from collections.abc import Iterator, Mapping
from typing import Self

from diglot.core.base.errors import DiglotError
from diglot.core.base.files import Content
from diglot.core.base.messages import Message, _, message
from diglot.core.base.xmlfile import descendants, local_name
from diglot.core.domain.check_names import CheckName
from diglot.core.domain.document import Finding, Severity
from diglot.core.formats.base import Layout, Translations
from diglot.core.formats.excel.contents import WorkbookTree, as_sheet_name, left_as_it_is
from diglot.core.formats.excel.renaming import follow_translations
from diglot.core.formats.excel.sheets import Parts
from diglot.core.formats.office.opening import open_office
from diglot.core.formats.trees.document import TreeDocument
from diglot.core.formats.trees.package import serialized
from diglot.core.formats.trees.scripts import is_right_to_left
from diglot.core.formats.trees.tags import words_between_tags

_WHOLE = ""
_WORD = re.compile(r"[^\W\d_]{3}|[^\0-\u2e7f]")
_MATCHES_OTHERS = re.compile(r"[*?~]|^[<>=]|^[\d\W]*$")
_MACROS = message(
    "Its macros are kept, and diglot never runs them. A macro that looks for a cell's text "
    "may fail."
)
_IS_A_PATTERN = message(
    "A formula looks for this text, and would misread *, ?, ~, <, > or = in it."
)
_IN_FORMULAS = message("Words within formulas and drop-down lists stay as they are.")


class Workbook(TreeDocument[WorkbookTree]):
    def __init__(self, data: bytes) -> None:
        self._package, self._main = open_office(data, "xl/workbook.xml", ".xls")
        if local_name(self._package.parse(self._main)) != "workbook":
            raise DiglotError(_("not an Excel file. Is its extension right?"))
        self._unread: WorkbookTree | None = None
        self._unread = contents = self._open(_WHOLE)
        super().__init__([_WHOLE])
        self._longest, self._distinct = contents.longest, contents.distinct
        if contents.left:
            self._report(left_as_it_is(contents.left))
        if any(map(_WORD.search, contents.dependencies.literals)):
            self._report(_IN_FORMULAS)
        if contents.parts.related(self._main, "vbaProject"):
            self._report(_MACROS)

    def render(self, translations: Translations, layout: Layout) -> bytes:
        contents, is_changed = self._filled(_WHOLE, self._harmless(translations), layout)
        parts = contents.parts
        follow_translations(parts, contents.dependencies)
        if is_changed and self._change(layout).is_mirrored and not layout.bilingual:
            for view in (each for s in parts.sheets for each in s.root.findall("{*}sheetViews/*")):
                view.set("rightToLeft", "1" if is_right_to_left(layout.language) else "0")
        changes = {name: serialized(root) for name, root in parts.roots.items()}
        unchanged = (n for n, data in changes.items() if data == serialized(self._package.parse(n)))
        for name in list(unchanged):
            del changes[name]
        return self._package.repacked(changes)

    def verify(self, output: Content, translations: Translations, layout: Layout) -> list[Finding]:
        problems = [
            Finding(id, CheckName.STRUCTURE, Severity.HARD, problem)
            for ids, problem in self._problems(translations)
            for id in ids[:1]
        ]
        return [*problems, *super().verify(output, self._harmless(translations), layout)]

    def frame(self, layout: Layout) -> list[str]:
        """Adds the formulas, which a person may have changed."""
        roots = (sheet.root for sheet in Parts(self._package, self._main).sheets)
        formulas = (each.text for root in roots for each in descendants(root, "f"))
        return [*super().frame(layout), *filter(None, formulas)]

    def _open(self, part: str) -> WorkbookTree:
        contents, self._unread = self._unread, None
        return contents or WorkbookTree(Parts(self._package, self._main))

    def _reread(self, output: bytes) -> Self:
        return type(self)(output)

    def _harmless(self, translations: Translations) -> Translations:
        """Leaves out the translations that would change a value, or that Excel would refuse."""
        harmful = {id for ids, _problem in self._problems(translations) for id in ids}
        return {id: translation for id, translation in translations.items() if id not in harmful}

    def _problems(self, translations: Translations) -> Iterator[tuple[list[int], Message]]:
        texts: dict[str, tuple[list[int], str]] = {}
        for slot in self.slots:
            if (text := self._text(slot, translations)) is not None:
                ids = [piece for piece in slot.pieces if isinstance(piece, int)]
                texts[slot.place] = ids, "".join(words_between_tags(text))
        for place, (ids, text) in texts.items():
            if len(text) > (longest := self._longest.get(place, len(text))):
                yield ids, message("Excel allows at most {count} characters here.", count=longest)
        for group, places in self._distinct.items():
            yield from _confusions(group, places, texts)


def _confusions(
    group: str, places: Mapping[str, str], texts: Mapping[str, tuple[list[int], str]]
) -> Iterator[tuple[list[int], Message]]:
    """Finds the translations that Excel would take for another text of their group."""
    taken: set[str] = set()
    for old, place in places.items():
        if place not in texts:
            continue
        ids, text = texts[place]
        new = (as_sheet_name(text) if group == "sheets" else text).lower()
        if group == "matched" and _MATCHES_OTHERS.search(new) and not _MATCHES_OTHERS.search(old):
            yield ids, _IS_A_PATTERN
        elif not new or new in taken or (new != old and new in places):
            problem = message(
                "Excel needs this text to differ from another one, but both have the same "
                "translation: {text}. Change one of them.",
                text=text,
            )
            yield ids, problem
        taken.add(new)
