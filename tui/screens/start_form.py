"""Between picking a file and translating it: the few choices that matter, and the price."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from rich.text import Text
from textual.binding import Binding

from diglot.core.base.errors import DiglotError, UsageError
from diglot.core.base.messages import N_, _
from diglot.core.base.threads import abandonable
from diglot.core.config.saving import save_as_defaults
from diglot.core.formats.video.tracks import Track
from diglot.core.session.forecast import Forecast, forecast
from diglot.core.session.opening import Options
from diglot.tui.safe import safe
from diglot.tui.screens.guided import GuidedForm
from diglot.tui.screens.key_entry import CONNECTION, KeyEntry
from diglot.tui.screens.questions import Question
from diglot.tui.screens.setting_values import guide_to
from diglot.tui.screens.tracks import track_picker
from diglot.tui.widgets.inputs import Field

_PAUSE_SECONDS = 0.4
"""In the typing, after which the price is worked out again."""


class StartForm(GuidedForm):
    BINDINGS = [
        Binding("enter", "submit", N_("start"), priority=True),
        Binding("ctrl+k", "enter_key", N_("key"), priority=True),
    ]

    def __init__(self, path: Path, options: Options) -> None:
        labels = {
            "from": _("From"),
            "to": _("To"),
            "profile": _("Profile"),
            "style": _("Style"),
            "provider": _("Provider"),
            "model": _("Model"),
        }
        named = options.choices.named
        questions = {name: Question(label, named.get(name, "")) for name, label in labels.items()}
        questions["save"] = Question("", False, _("Save what I typed as my defaults"))
        guides = {name: guide_to(name, self.app) for name in labels}
        super().__init__(_("Translate {file}", file=path.name), questions, guides, start="to")
        self._path, self._options, self._names = path, options, tuple(labels)
        self._latest: tuple[object, Forecast] | None = None
        """With the choices that it is for."""

    def on_mount(self) -> None:
        self.show_defaults({"to": self._options.choices.settings.to})
        self._pause = self.set_interval(_PAUSE_SECONDS, self._look, pause=True)
        self._look()

    def on_input_changed(self) -> None:
        self._pause.reset()

    def action_submit(self) -> None:
        self._pause.pause()
        self.run_worker(self._begin(), exclusive=True)

    async def action_enter_key(self) -> None:
        await self.ask(KeyEntry(self._chosen().choices), self._take_connection)

    def _chosen(self) -> Options:
        choices = self._options.choices.amended(self.typed(*self._names))
        return replace(self._options, choices=choices)

    def _look(self) -> None:
        self._pause.pause()
        self.run_worker(self._foresee(), exclusive=True)

    async def _foresee(self) -> Forecast | None:
        self.show_outcome(Text(_("Reading the file to estimate the price…"), self.ink.muted))
        try:
            options = self._chosen()
            found = await abandonable(partial(forecast, [self._path], options))
        except DiglotError as error:
            self.show_problem(error)
            self.show_defaults({"model": ""})  # It may be the last provider's.
            if not isinstance(error, UsageError) and self._options.track is None:
                await self._offer_tracks()
            return None
        self._latest = options.choices.named, found
        self.show_defaults(found.settings)
        said = [] if found.estimate.is_empty else [Text(str(found.estimate), "bold")]
        if found.needs_key:
            offer = _(
                "{name} has no key yet, so Enter asks for one. With the provider `none`, you "
                "translate by hand.",
                name=found.settings["provider"],
            )
            said.append(Text(safe(offer), self.ink.warning))
        said += (Text(safe(remark), self.ink.warning) for remark in found.remarks)
        self.show_outcome(*said or [Text(_("Nothing will be sent to a model."))])
        return found

    async def _offer_tracks(self) -> None:
        def take(track: Track) -> None:
            self._options = replace(self._options, track=track.index)
            self._look()

        # Not awaited here: a quick Enter would cancel this worker, and the choice with it.
        if picker := await track_picker(self._path):
            await self.ask(picker, take)

    async def _begin(self) -> None:
        named, found = self._latest or (None, None)
        before = self._chosen().choices.named
        if not (found := found if named == before else await self._foresee()):
            return
        with self.diglot.reporting_errors():
            if not found.needs_key:
                self._open()
            elif connection := await self.app.push_screen_wait(KeyEntry(self._chosen().choices)):
                self._take_connection(connection)
                if self._chosen().choices.named == before:  # Or else the price is another.
                    self._open()

    def _take_connection(self, connection: dict[str, str]) -> None:
        named = {name: connection[name] or None for name in CONNECTION}
        self._options = replace(self._options, choices=self._options.choices.amended(named))
        for name in ("provider", "model"):
            self.query_one(f"#{name}", Field).value = connection[name]
        self._latest = None
        self._pause.reset()

    def _open(self) -> None:
        options = self._chosen()
        if self.answers()["save"]:
            named = options.choices.named
            save_as_defaults({name: named.get(name) for name in (*self._names, "base_url")})
            self.diglot.reload_settings()
        self.diglot.open([self._path], options)
