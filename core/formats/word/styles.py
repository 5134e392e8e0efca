"""What paragraphs and runs have from their styles."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property

from diglot.core.base.limits import MAX_NESTING
from diglot.core.base.xmlfile import Element, child, children, descendants, local_name
from diglot.core.formats.trees.scripts import ScriptChange, is_complex
from diglot.core.formats.word.looks import TWINS, properties_of
from diglot.core.formats.word.names import (
    RUN_ORDER,
    is_on,
    named,
    put,
    renamed,
    setting,
    value,
)
from diglot.core.formats.word.tables import regions_of

_HEADING = re.compile(r"heading ([1-9])", re.IGNORECASE)


class WordStyles:
    def __init__(self, root: Element | None) -> None:
        styles = [] if root is None else list(children(root, "style"))
        self._by_id = {value(style, "styleId"): style for style in styles}
        self._defaults = {
            value(style, "type"): value(style, "styleId")
            for style in reversed(styles)
            if value(style, "default") in ("1", "true", "on")
        }
        self._root = root
        self._base = None if root is None else root.find("{*}docDefaults/{*}rPrDefault")
        self._settings: dict[tuple[str, str], Element | None] = {}
        self._runs: dict[str, list[Element]] = {}

    def setting(self, paragraph: Element, name: str) -> Element | None:
        """Finds one of a paragraph's properties, whether it is its own or its style's."""
        if (own := setting(paragraph, name)) is not None:
            return own
        if (key := (value(setting(paragraph, "pStyle")), name)) not in self._settings:
            found = (setting(style, name) for style in self._paragraph_styles(paragraph))
            self._settings[key] = next((each for each in found if each is not None), None)
        return self._settings[key]

    def run_properties(self, paragraph: Element) -> list[Element]:
        """Lists the properties that a paragraph's runs inherit, the strongest last."""
        if (id := value(setting(paragraph, "pStyle"))) not in self._runs:
            holders = [self._base, *reversed(list(self._paragraph_styles(paragraph)))]
            lists = (properties_of(holder) for holder in holders if holder is not None)
            self._runs[id] = [each for found in lists for each in found.values()]
        return self._runs[id]

    def level(self, paragraph: Element) -> int:
        """Gives a heading's depth, or else 0."""
        outline = value(self.setting(paragraph, "outlineLvl"))
        if len(outline) == 1 and outline.isdecimal():
            return 0 if outline == "9" else int(outline) + 1  # 9 is body text.
        name = self._name(paragraph)
        if found := _HEADING.fullmatch(name):
            return int(found[1])
        return 1 if name == "title" else 0

    @cached_property
    def may_hide(self) -> bool:
        return self._root is not None and any(map(is_on, descendants(self._root, "vanish")))

    def hides(self, run: Element) -> bool:
        """Tells whether a run is hidden, by its own properties, by a style or by default."""
        own = properties_of(run)
        paragraph = next(run.iterancestors(named(run, "p")), None)
        if "vanish" in own or paragraph is None or not self.may_hide:
            return is_on(own.get("vanish"))
        kinds = (
            self._chain(value(own.get("rStyle")), "character"),
            self._paragraph_styles(paragraph),
            self._table_styles(paragraph),
        )
        stated = [each for each in map(_vanish, kinds) if each is not None]
        if not stated:
            return self._base is not None and is_on(_vanish([self._base]))
        # It is a toggle: a hidden character style in a hidden paragraph shows its text.
        return sum(map(is_on, stated)) % 2 == 1

    def _name(self, paragraph: Element) -> str:
        """Gives its style's name. Built-in styles have English names in every edition of Word."""
        names = (value(child(style, "name")) for style in self._paragraph_styles(paragraph))
        return next(names, re.sub(r"(?=\d$)", " ", value(setting(paragraph, "pStyle")))).lower()

    def _paragraph_styles(self, paragraph: Element) -> Iterator[Element]:
        return self._chain(value(setting(paragraph, "pStyle")), "paragraph")

    def _table_styles(self, paragraph: Element) -> Iterator[Element]:
        """Yields the parts of its table's style that reach its cell, the strongest first."""
        cell = next(paragraph.iterancestors("{*}tc"), None)
        table = None if cell is None else next(cell.iterancestors("{*}tbl"), None)
        if cell is None or table is None:
            return
        styles = list(self._chain(value(table.find("{*}tblPr/{*}tblStyle")), "table"))
        parts = [part for style in styles for part in children(style, "tblStylePr")]
        if _vanish(parts) is not None:
            for region in regions_of(cell, table):
                yield from (part for part in parts if value(part, "type") == region)
        yield from styles

    def _chain(self, id: str, kind: str) -> Iterator[Element]:
        """Yields a style, or else the default one of that kind, and those that it is based on."""
        if id not in self._by_id:
            id = self._defaults.get(kind, "")
        for _ in range(MAX_NESTING):  # Styles may be based on each other in a circle.
            if (style := self._by_id.get(id)) is None:
                return
            yield style
            id = value(child(style, "basedOn"))


def carry_looks_over(root: Element, change: ScriptChange) -> bool:
    """Makes the bold, italics and size that styles give the source's script reach the target's.

    Gives False if they do already, since both scripts are complex or neither is.
    """
    if change.was_complex == is_complex(change.language):
        return False
    for holder in list(descendants(root, "rPr")):
        properties = {local_name(each): each for each in holder}
        for ordinary, twin in TWINS.items():
            was, now = (twin, ordinary) if change.was_complex else (ordinary, twin)
            if was in properties:
                put(holder, renamed(properties[was], now), RUN_ORDER)
            elif now in properties and not change.was_complex:
                holder.remove(properties[now])  # Nobody saw it in the source.
    return True


def _vanish(holders: Iterable[Element]) -> Element | None:
    """Finds the first `vanish` among the run properties of these styles."""
    found = (properties_of(holder).get("vanish") for holder in holders)
    return next((each for each in found if each is not None), None)
