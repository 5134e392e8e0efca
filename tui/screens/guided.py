"""A form that explains the field in hand, and offers what it takes."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.suggester import SuggestFromList

from diglot.core.base.messages import N_
from diglot.tui.safe import one_row, safe
from diglot.tui.screens.questions import Form, Question
from diglot.tui.widgets.inputs import Field
from diglot.tui.widgets.prose import Prose


class Guide(NamedTuple):
    help: str
    choices: Sequence[str] = ()


class GuidedForm(Form):
    """An empty field stands for its default, which it shows."""

    BINDINGS = [
        Binding("ctrl+n", "choose(1)", N_("next choice")),
        Binding("ctrl+p", "choose(-1)", show=False),
    ]

    def __init__(
        self,
        heading: str,
        questions: Mapping[str, Question],
        guides: Mapping[str, Guide],
        start: str | None = None,
    ) -> None:
        super().__init__(heading, questions, start=start)
        self._guides = guides

    def compose_body(self) -> ComposeResult:
        *rows, outcome = super().compose_body()
        yield from rows
        yield Prose(id="guide")
        yield outcome

    def on_mount(self) -> None:
        for field in self.query(Field):
            choices = [one_row(choice) for choice in self._guide_of(field).choices]
            field.suggester = SuggestFromList(choices, case_sensitive=False)

    def on_descendant_focus(self) -> None:
        help, choices = self._guide_of(self.focused)
        listed = Text(one_row(" · ".join(choices)), self.ink.muted)
        self.query_one("#guide", Prose).show([Text(safe(help), self.ink.source), listed])

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "choose":
            return bool(self._guide_of(self.focused).choices)
        return super().check_action(action, parameters)

    def action_choose(self, step: int) -> None:
        if isinstance(field := self.focused, Field):
            ring = ["", *self._guide_of(field).choices]
            here = ring.index(field.value) if field.value in ring else 0
            field.value = ring[(here + step) % len(ring)]
            field.select_all()

    def typed(self, *names: str) -> dict[str, str | None]:
        answers = self.answers()
        return {name: answers[name] or None for name in names}

    def show_defaults(self, defaults: Mapping[str, str]) -> None:
        for name, value in defaults.items():
            self.query_one(f"#{name}", Field).placeholder = one_row(value)

    def show_outcome(self, *paragraphs: Text) -> None:
        self.query_one("#error", Prose).show(paragraphs)

    def show_problem(self, problem: object) -> None:
        self.show_outcome(Text(safe(str(problem)), self.ink.bad))

    def _guide_of(self, field: object) -> Guide:
        return self._guides.get(getattr(field, "id", ""), Guide(""))
