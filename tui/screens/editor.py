"""Edits a segment with its source in sight, and goes on to the next without closing."""

from collections.abc import Callable, Iterator
from itertools import chain
from typing import NamedTuple

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.worker import Worker

from diglot.core.base.messages import _, message, shown
from diglot.core.commands import approving, editing, retiming
from diglot.core.commands.undo import Place
from diglot.core.domain.document import Finding, Kind
from diglot.core.domain.terms import Term
from diglot.core.session.precedents import Precedents
from diglot.core.store.inbox import Topic, entries_at
from diglot.core.text.markup import Syntax, protected_spans, words_of
from diglot.core.text.tag_labels import TagLabels, kind_of
from diglot.tui.safe import one_row
from diglot.tui.screens.base import Dialog
from diglot.tui.screens.repeats import offer_repeats
from diglot.tui.themes import Ink
from diglot.tui.widgets import texts
from diglot.tui.widgets.details import facts
from diglot.tui.widgets.inputs import editable
from diglot.tui.widgets.items import entry_lines
from diglot.tui.widgets.prose import Paragraph, Prose
from diglot.tui.widgets.remarks import comment_lines, measures, source_note
from diglot.tui.widgets.tagged_area import TaggedArea

_FRAME_WIDTH = 6
_FRAME_HEIGHT = 3
"""The border and the footer."""
_LEAST_TO_TYPE_IN = 3


class _Offer(NamedTuple):
    """A text that one key puts into the editor."""

    label: str
    text: str
    source: str = ""
    """What it translates, if that may differ from this segment's source."""


class Editor(Dialog[None]):
    KEYS = "editor"

    def __init__(
        self,
        place: Place,
        precedents: Precedents,
        go: Callable[[Place], None],
        go_to_unconfirmed: Callable[[], Place | None],
    ) -> None:
        """The last two move the desk behind it."""
        self._job, self._at = place
        self._offers: list[_Offer] = []
        super().__init__()
        self._precedents, self._go, self._go_to_unconfirmed = precedents, go, go_to_unconfirmed
        self._area, self._gauge, self._aids = TaggedArea(), Prose(id="gauge"), Prose(id="aids")
        self._search: Worker[None] | None = None
        self._left_behind: list[Paragraph] = []
        """What the checks say of the segment that was saved just before."""

    def compose_body(self) -> ComposeResult:
        with VerticalScroll(id="source", can_focus=False):
            yield Prose()
        yield from (self._area, self._gauge, self._aids)

    def on_mount(self) -> None:
        self.set_focus(self._area)
        with self.diglot.reporting_errors():
            self._begin((self._job, self._at))

    def on_text_area_changed(self) -> None:
        if self._job.state(self._at).unsaved is not None:
            with self.diglot.reporting_errors():
                editing.keep_unsaved(self._job, self._at, self._area.typed)
        self._show_aids()

    def on_text_area_selection_changed(self) -> None:
        """Of a long source, the part in sight is the one that the cursor has reached."""
        area, source = self._area, self.query_one("#source")
        row, column = area.cursor_location
        done = column + sum(len(line) + 1 for line in area.document.lines[:row])
        job, id = self._job, self._at
        expected = 0 if job.state(id).revision else len(job.segment(id).text) // 3
        whole = max(len(area.text), expected, 1)
        source.scroll_to(y=source.max_scroll_y * done / whole, animate=False)

    async def action_save(self) -> None:
        await self._go_on(lambda: None, changed=self._save())

    async def action_save_next(self) -> None:
        await self._go_on(self._go_to_untranslated, changed=self._save())

    async def action_confirm(self) -> None:
        """What a check still blocks is saved, and stays open."""
        job, id = self._job, self._at
        # Saving a blank editor lets in an answer that was held back, which nobody has read.
        seen = bool(self._area.typed.strip() or job.state(id).revision)
        with job.work.command(message("confirm segment {id}", id=id)):
            changed = self._save(vouch=False)
            job.checker.check()
            if confirmed := seen and not job.blocking(id):
                approving.confirm(job, id)
        if confirmed:
            await self._go_on(self._go_to_unconfirmed, changed=changed)
            return
        self._left_behind = []
        self._begin((job, id))
        if not seen:
            self.tell(_("There was no translation to confirm."))
        else:
            self.tell(_("Saved, but not confirmed: it has a blocking finding."))

    def action_cancel(self) -> None:
        editing.discard_unsaved(self._job, self._at, self._area.typed)
        self.dismiss()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "split" or self._job.segment(self._at).kind is Kind.CUE

    def is_in_footer(self, action: str) -> bool:
        job, id = self._job, self._at
        match action:
            case "editor.span":
                return bool(protected_spans(job.segment(id).text, job.document.syntax))
            case "editor.term":
                return bool(texts.terms_in(job, id))
            case "editor.save_next":
                return job.progress.tally().untranslated > 0
            case "editor.match":
                return bool(self._offers)
            case "editor.copy_source":
                return not self._offers
        return True

    def action_split(self) -> None:
        """It is saved, and stays open, with a blank line between the parts."""
        retiming.split(self._job, self._at, self._area.typed, len(self._area.before_cursor))
        self._begin((self._job, self._at))

    def action_copy_source(self) -> None:
        self._area.insert_tagged(self._job.segment(self._at).text)

    def action_term(self) -> None:
        if terms := self._missing_terms() or texts.terms_in(self._job, self._at):
            self._area.insert(min((term.rendering for term in terms), key=self._area.typed.count))
        else:
            self.tell(_("This line has no glossary terms."))

    def action_span(self) -> None:
        if not self._area.insert_missing():
            self.tell(_("No tag, link or code is missing."))

    async def action_match(self) -> None:
        if self._search:
            await self._search.wait()
        if not (offered := [editable(offer.text) for offer in self._offers]):
            self.tell(_("There is no fuzzy match or suggestion for this line."))
            return
        taken = offered.index(self._area.typed) if self._area.typed in offered else -1
        self._area.replace_all(offered[(taken + 1) % len(offered)])

    def _begin(self, place: Place) -> None:
        self._job, self._at = job, id = place
        state = job.state(id)
        text = state.translation.text if state.unsaved is None else state.unsaved
        self._area.begin_with(text, job.segment(id).text, job.document.syntax)
        self._offers = [
            _Offer(_("suggested"), each.text) for each in state.suggestions if each.text
        ]
        self._offers += (
            [_Offer(_("was"), state.former.translation.text, state.former.source)]
            if state.former
            else []
        )
        self._search = self.run_worker(self._offer_matches(), exclusive=True)
        self.retitle(facts(job, id))
        self.query_one("#source Prose", Prose).show([texts.source_text(job, id, self.ink)])
        self._show_aids()
        self.bind_keys()
        editing.keep_unsaved(job, id, self._area.typed)

    async def _offer_matches(self) -> None:
        present = self._job.state(self._at).translation.text
        with self.diglot.reporting_errors():
            job, id = self._job, self._at
            for found in await self._precedents.find(job, id):
                if found.confirmed and found.translation != present:
                    label = _("{similarity}% match", similarity=found.similarity)
                    self._offers.append(_Offer(label, found.translation, found.source))
            self._show_aids()
            if self._offers:
                self.bind_keys()

    def _save(self, *, vouch: bool = True) -> bool:
        """Whether the words changed. To vouch for them makes even the same words the person's."""
        text, old = self._area.typed.strip(), self._job.state(self._at).translation.text
        if text == editable(old).strip():
            text = old
        if text != old or (old and vouch):
            editing.edit(self._job, {self._at: text})
        else:
            editing.keep_unsaved(self._job, self._at, None)
        return text != old

    async def _go_on(self, move: Callable[[], Place | None], *, changed: bool) -> None:
        job, id = self._job, self._at

        def leave() -> None:
            if following := move():
                self._left_behind = list(_findings((job, id), self.ink, f"{id}: "))
                self._begin(following)
            else:
                self.dismiss()

        if not (changed and await offer_repeats(self, (job, id), leave)):
            leave()

    def _go_to_untranslated(self) -> Place | None:
        job = self._job
        for id in chain(job.ids[self._at :], job.ids[: self._at - 1]):
            if job.state(id).is_missing:
                self._go((job, id))
                return job, id
        return None

    def _missing_terms(self) -> list[Term]:
        job = self._job
        typed, matcher = words_of(self._area.typed, job.document.syntax), job.glossary.matcher
        return [t for t in texts.terms_in(job, self._at) if not matcher.renderings(t, typed)]

    def _show_aids(self) -> None:
        job, id, ink, typed = self._job, self._at, self.ink, self._area.typed
        gauge = measures(job, id, typed, ink)
        if missing := self._missing_terms():
            terms = ", ".join(f"{term.source} {term.rendering}" for term in missing)
            gauge.append(Text(one_row(_("missing: {terms}", terms=terms)), ink.warning))
        if lacking := self._area.missing_pieces():
            tags = _("tags to insert: {tags}", tags=" ".join(lacking))
            gauge.append(Text(one_row(tags), ink.warning))
        self._gauge.show([Text(" · ").join(gauge)])
        aids = [*self._left_behind, *_findings((job, id), ink)]
        for offer in self._offers:
            aids += _offer_lines((job, id), offer, typed, ink)
        if legend := _legend(self._area.labels):
            aids.append(Text(legend, ink.muted))
        aids += source_note(job.segment(id), ink)
        for comment in job.state(id).open_comments:
            aids += comment_lines(comment, ink)
        self._aids.show(aids)
        self._share_room()

    def on_resize(self) -> None:
        self.call_after_refresh(self._share_room)

    def _share_room(self) -> None:
        """Gives each part the lines that it needs. Those that need too many share the rest."""
        source, width = self.query_one("#source"), self.app.size.width - _FRAME_WIDTH
        needs = {
            source: source.query_one(Prose).height_at(width),
            self._area: max(_LEAST_TO_TYPE_IN, self._area.wrapped_document.height),
            self._aids: self._aids.height_at(width),
        }
        room = self.app.size.height - _FRAME_HEIGHT - min(2, self._gauge.height_at(width))
        for left, part in zip((3, 2, 1), sorted(needs, key=needs.__getitem__), strict=True):
            share = max(0, room // left)
            part.styles.max_height = share
            room -= min(share, needs[part])


def _offer_lines(place: Place, offer: _Offer, typed: str, ink: Ink) -> Iterator[Paragraph]:
    """Yields how the offer's source differs from this one, and then what taking it would change."""
    job, id = place
    label, source = Text(f"{offer.label}  ", ink.muted), job.segment(id).text
    outdated = job.state(id).outdated
    is_said_above = outdated is not None and outdated.source == offer.source
    if offer.source and offer.source != source and not is_said_above:
        yield label, texts.change(job, id, offer.source, source, ink)
        label = Text(" " * label.cell_len)
    yield label, texts.change(job, id, typed or offer.text, offer.text, ink)


def _legend(labels: TagLabels) -> str:
    """Says what each numbered tag is."""
    numbered = (label for label in labels.tags if label[1].isdigit() and ":" not in label)
    return "  ".join(f"{label} {shown(kind_of(labels.tags[label]))}" for label in numbered)


def _findings(place: Place, ink: Ink, whose: str = "") -> Iterator[Paragraph]:
    for entry in entries_at(*place):
        if isinstance(entry.about, Finding) and entry.topic is not Topic.SUGGESTION:
            label, text = next(entry_lines(entry, ink))
            yield Text.assemble((whose, ink.muted), label), text


class SourceEditor(Dialog[str | int | None]):
    """Gives the corrected text, or the offset at which to split the source."""

    KEYS = "editor"

    def __init__(self, text: str, syntax: Syntax, *, may_split: bool) -> None:
        super().__init__()
        self._may_split = may_split
        self.heading = (
            _("Correct the source, or split it at the cursor. The file stays as it is.")
            if may_split
            else _("Correct the source. The file stays as it is.")
        )
        self._area, self._text, self._syntax = TaggedArea(), text, syntax

    def compose_body(self) -> ComposeResult:
        yield self._area

    def on_mount(self) -> None:
        self._area.begin_with(self._text, self._text, self._syntax)
        self.set_focus(self._area)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action in ("save", "cancel") or (action == "split" and self._may_split)

    def action_split(self) -> None:
        if self._area.typed == editable(self._text):
            self.dismiss(len(self._area.before_cursor))
        else:
            self.tell(_("To split the source, leave its words as they are."))

    def action_save(self) -> None:
        typed = self._area.typed
        self.dismiss(typed.strip() if typed != editable(self._text) else None)

    def action_cancel(self) -> None:
        self.dismiss(None)
