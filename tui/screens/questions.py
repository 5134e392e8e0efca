"""Small dialogs: a form of text fields, a choice of keys, and a list to pick from."""

from collections.abc import Callable, Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.widgets import Label

from diglot.core.base.credentials import without_credentials
from diglot.core.base.errors import DiglotError
from diglot.core.base.messages import N_, _
from diglot.tui.safe import safe
from diglot.tui.screens.base import Dialog
from diglot.tui.themes import Ink
from diglot.tui.widgets.inputs import Field, TickBox
from diglot.tui.widgets.lines import Lines
from diglot.tui.widgets.prose import Paragraph, Prose

T = TypeVar("T")


class Question(NamedTuple):
    label: str
    value: str | bool = ""
    """A bool makes it a box to tick."""
    hint: str = ""
    is_address: bool = False
    """Its password is not shown, and is kept as long as the rest is not changed."""


class Form(Dialog[dict[str, str] | None]):
    """Answers with each field's text. A ticked box is `yes`, and an empty one is empty."""

    BINDINGS = [
        Binding("enter", "submit", N_("ok"), priority=True),
        Binding("ctrl+s", "submit", show=False),
        Binding("tab,down", "next_field", N_("next field")),
        Binding("up", "app.focus_previous", show=False),
        Binding("escape", "back", N_("cancel")),
    ]

    def __init__(
        self,
        heading: str,
        questions: Mapping[str, Question],
        above: Sequence[Paragraph] = (),
        start: str | None = None,
        check: Callable[[dict[str, str]], object] = bool,
    ) -> None:
        """While `check` raises a DiglotError for the answers, the form stays open and shows it."""
        super().__init__()
        self._check_answers = check
        self.heading, self._questions, self._above = heading, questions, above
        self._start = start or next(iter(questions))

    def compose_body(self) -> ComposeResult:
        if self._above:
            yield Prose(self._above)
        for name, (label, value, hint, is_address) in self._questions.items():
            field = (
                TickBox(Text(hint), value, id=name, compact=True)
                if isinstance(value, bool)
                else Field(without_credentials(value) if is_address else value, hint, id=name)
            )
            yield Horizontal(*([Label(label)] if label else []), field, classes="question")
        yield Prose(id="error")

    def on_mount(self) -> None:
        self.set_focus(self.query_one(f"#{self._start}"))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "next_field" or len(self._questions) > 1

    def action_next_field(self) -> None:
        self.focus_next()

    def answers(self) -> dict[str, str]:
        typed = {field.id or "": field.value.strip() for field in self.query(Field)}
        for name, question in self._questions.items():
            if question.is_address and typed[name] == without_credentials(str(question.value)):
                typed[name] = str(question.value)
        return typed | {box.id or "": "yes" if box.value else "" for box in self.query(TickBox)}

    def action_submit(self) -> None:
        answers = self.answers()
        try:
            self._check_answers(answers)
        except DiglotError as error:
            self.query_one("#error", Prose).show([Text(safe(str(error)), self.ink.bad)])
        else:
            self.dismiss(answers)


class Choice(Dialog[str | None]):
    """Answers with the key that was pressed."""

    def __init__(self, heading: str, message: str, choices: Mapping[str, str]) -> None:
        super().__init__()
        self.heading, self._message = heading, message
        for key, label in choices.items():
            self._bindings.bind(key, f"dismiss({key!r})", label)
        self._bindings.bind("escape", "back", _("cancel"))

    def compose_body(self) -> ComposeResult:
        yield Prose([Text(safe(self._message))])


class Pick(Dialog[T | None], Generic[T]):
    BINDINGS = [
        Binding("enter", "pick", N_("choose")),
        Binding("escape,q", "back", N_("back")),
    ]

    def __init__(
        self,
        heading: str,
        items: Sequence[T],
        draw: Callable[[T, int, Ink], Text],
        preview: Callable[[T], Sequence[Paragraph]] | None = None,
        start: int = 0,
    ) -> None:
        super().__init__()
        self.heading, self._items, self._preview, self._start = heading, items, preview, start
        self.lines = Lines(draw, empty=_("Nothing here."))
        self.lines.set_class(preview is not None, "previewed")

    def compose_body(self) -> ComposeResult:
        self._fit()
        yield self.lines
        if self._preview:
            yield Prose(id="preview")

    def on_mount(self) -> None:
        self.lines.show(self._items, self._start)
        self.set_focus(self.lines)
        self.on_lines_moved()

    def on_resize(self) -> None:
        self._fit()

    def _fit(self) -> None:
        """In rows, since a dialog that is as high as its content overlooks a limit in `vh`."""
        self.lines.styles.height = max(1, min(len(self._items), self.app.size.height * 3 // 5))

    def on_lines_moved(self) -> None:
        if self._preview and (item := self.lines.current) is not None:
            self.query_one(Prose).show(self._preview(item))

    def on_lines_clicked(self, event: Lines.Clicked) -> None:
        if event.times > 1:
            self.action_pick()

    def action_pick(self) -> None:
        self.dismiss(self.lines.current)
