"""A text area in which a tag is one thing: the cursor steps over it, and it is deleted whole."""

import re
from collections import Counter

from rich.text import Text
from textual.widgets.text_area import Edit, EditResult, Location, Selection

from diglot.core.text.markup import Role, Syntax, protected_spans
from diglot.core.text.tag_labels import TagLabels
from diglot.tui.themes import ink_of
from diglot.tui.widgets.inputs import Area, editable

_NOTHING = re.compile("(?!)")


class TaggedArea(Area):
    """It shows labels in the place of tags. `typed` has the tags themselves."""

    _markup = _NOTHING

    def __init__(self) -> None:
        super().__init__()
        self.labels = TagLabels(Syntax())
        self._wanted: list[tuple[str, Role]] = []
        """The source's tags, links and code, in order and as they are shown."""

    @property
    def typed(self) -> str:
        return self.labels.expand(self.text)

    @property
    def before_cursor(self) -> str:
        return self.labels.expand(self.get_text_range((0, 0), self.cursor_location))

    def begin_with(self, text: str, source: str, syntax: Syntax) -> None:
        self.labels = TagLabels(syntax, source, text)
        labelled = {start: label for start, _end, label in self.labels.find(source)}
        self._wanted = [
            (labelled.get(span.start) or editable(source[span.start : span.end]), span.role)
            for span in protected_spans(source, syntax)
        ]
        self.begin(self._as_shown(text))

    def insert_tagged(self, text: str) -> None:
        self.insert(self._as_shown(text))

    def replace_all(self, text: str) -> None:
        self.replace(self._as_shown(text), (0, 0), self.document.end)
        self.move_cursor(self.document.end)

    def missing(self) -> list[int]:
        """Returns the places, among the source's markup, of all that the text still lacks."""
        text, seen, places = self.text, Counter[str](), []
        for place, (piece, _role) in enumerate(self._wanted):
            seen[piece] += 1
            if text.count(piece) < seen[piece]:
                places.append(place)
        return places

    def missing_pieces(self) -> list[str]:
        return [self._wanted[place][0] for place in self.missing()]

    def insert_missing(self) -> bool:
        """Inserts the next missing markup, if there is any. A pair goes around selected words."""
        if not (missing := self.missing()):
            return False
        piece, role = self._wanted[missing[0]]
        if self.selected_text and role is Role.OPEN:
            pair = piece + self.selected_text + self._partner(missing[0])
            self.replace(pair, *self.selection, maintain_selection_offset=False)
        else:
            self.insert(piece, maintain_selection_offset=False)
        return True

    def validate_selection(self, selection: Selection) -> Selection:
        """Moves an end that falls inside a tag out of it, the way that the cursor was going."""
        start, end = map(self.clamp_visitable, selection)
        is_forward = end >= self.selection.end
        snapped = self._outside_tags(end, forward=is_forward)
        if start == end:
            return Selection.cursor(snapped)
        return Selection(self._outside_tags(start, forward=start > end), snapped)

    def edit(self, edit: Edit) -> EditResult:
        if edit.top != edit.bottom:
            top, bottom = edit.top, edit.bottom
            edit.from_location = self._outside_tags(top, forward=False)
            edit.to_location = self._outside_tags(bottom, forward=True)
        return super().edit(edit)

    def get_line(self, line_index: int) -> Text:
        line = super().get_line(line_index)
        line.highlight_regex(self._markup, ink_of(self.app).markup)
        return line

    def _as_shown(self, text: str) -> str:
        """Returns the text with labels, and takes note of any that are new."""
        shown = self.labels.shorten(text)
        pieces = {*self.labels.tags, *(piece for piece, _role in self._wanted)}
        longest_first = sorted(pieces, key=len, reverse=True)
        self._markup = re.compile("|".join(map(re.escape, longest_first))) if pieces else _NOTHING
        return shown

    def _partner(self, place: int) -> str:
        depth = 0
        for piece, role in self._wanted[place:]:
            depth += {Role.OPEN: 1, Role.CLOSE: -1}.get(role, 0)
            if not depth:
                return piece
        return ""

    def _outside_tags(self, location: Location, *, forward: bool) -> Location:
        row, column = location
        if row < self.document.line_count:
            for found in self._markup.finditer(self.document.get_line(row)):
                if found.start() < column < found.end():
                    return row, found.end() if forward else found.start()
        return location
