"""Every setting, as `config/settings.py` declares it. A change is saved at once."""

from typing import get_origin

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding

from diglot.core.base.errors import DiglotError
from diglot.core.base.home import config_file
from diglot.core.base.messages import N_, _, shown
from diglot.core.config.choices import Choices, SettingValue
from diglot.core.config.saving import read_value, save_settings, value_text
from diglot.core.config.settings import SETTINGS, Setting
from diglot.tui.safe import safe
from diglot.tui.screens.base import Dialog
from diglot.tui.screens.guided import GuidedForm
from diglot.tui.screens.key_entry import KeyEntry
from diglot.tui.screens.questions import Question
from diglot.tui.screens.setting_values import check_value, guide_to
from diglot.tui.themes import Ink
from diglot.tui.widgets.lines import Lines, fitted
from diglot.tui.widgets.prose import Prose
from diglot.tui.widgets.texts import row

_NAME_WIDTH = max(map(len, SETTINGS)) + 2
_VALUE_WIDTH = 22


class SettingsScreen(Dialog[None]):
    BINDINGS = [
        Binding("enter,e,space", "change", N_("change")),
        Binding("d,delete", "reset", N_("default")),
        Binding("ctrl+k", "enter_key", N_("enter a key")),
        Binding("escape,q", "back", N_("back")),
    ]

    def __init__(self) -> None:
        super().__init__(classes="wide")
        self.heading = _("Settings")
        self._lines, self._about = Lines(_draw), Prose(id="preview")
        self._lines.items = Choices().explain()  # A broken file is told, and nothing opens.

    def compose_body(self) -> ComposeResult:
        yield self._lines
        yield self._about

    def on_mount(self) -> None:
        self.set_focus(self._lines)
        self.update()

    def update(self) -> None:
        with self.diglot.reporting_errors():
            self._lines.show(Choices().explain())
        self.on_lines_moved()

    def on_lines_moved(self) -> None:
        setting, flags = self._setting, self.diglot.options.choices.named
        where = _("Saved in {path}, for what you open from now on.", path=config_file())
        said = [Text(shown(setting.about.help)), Text(safe(where), self.ink.muted)]
        if setting.name in flags:
            value = value_text(flags[setting.name])
            overruled = _("Until you quit, {value} from the command line is used.", value=value)
            said.insert(1, Text(safe(overruled), self.ink.warning))
        self._about.show(said)

    async def on_lines_clicked(self, event: Lines.Clicked) -> None:
        if event.times > 1:
            await self.app.run_action("change", self)

    async def action_change(self) -> None:
        choice = self._lines.items[self._lines.index]
        if self._setting.is_switch:
            self._save(not choice.value)
        else:
            await self.ask(ValueForm(self._setting, choice))

    def action_reset(self) -> None:
        self._save(None)

    async def action_enter_key(self) -> None:
        await self.ask(KeyEntry(Choices()))

    @property
    def _setting(self) -> Setting:
        return SETTINGS[self._lines.items[self._lines.index].name]

    def _save(self, value: object) -> None:
        save_settings({self._setting.name: value})
        self.diglot.reload_settings()


class ValueForm(GuidedForm):
    def __init__(self, setting: Setting, choice: SettingValue) -> None:
        is_table = get_origin(setting.kind) is dict
        hint = _("name: value, name: value") if is_table else _default(setting)
        self._setting = setting
        self._before = "" if choice.origin == "default" else value_text(choice.public)
        questions = {"value": Question("", self._before, hint)}
        super().__init__(setting.name, questions, {"value": guide_to(setting.name, self.app)})

    def on_mount(self) -> None:
        self._before = self.answers()["value"]

    def action_submit(self) -> None:
        """A text of several lines is on one here, so it is saved only if it was changed."""
        name, text = self._setting.name, self.answers()["value"]
        try:
            if text != self._before:
                if (value := read_value(self._setting, text)) is not None:
                    check_value(name, value, self.app)
                save_settings({name: value})
                self.diglot.reload_settings()
        except DiglotError as error:
            self.show_problem(error)
        else:
            self.dismiss(None)


def _default(setting: Setting) -> str:
    return shown(setting.about.unset) or value_text(setting.default) or "-"


def _draw(choice: SettingValue, width: int, ink: Ink) -> Text:
    setting = SETTINGS[choice.name]
    value = row(value_text(choice.public), ink.term)
    if choice.origin == "default":
        value = row(_default(setting), ink.muted)
    value = fitted(value, _VALUE_WIDTH) if value.cell_len < _VALUE_WIDTH else value
    name = f" {choice.name:<{_NAME_WIDTH}}"
    return Text.assemble(name, value, "  ", row(shown(setting.about.help), ink.muted))
