"""Takes a key unseen, tries it, and keeps it."""

import os
from contextlib import suppress

from rich.text import Text
from textual.widgets import Input

from diglot.core.base.credentials import without_credentials
from diglot.core.base.errors import DiglotError
from diglot.core.base.messages import _
from diglot.core.config.choices import Choices
from diglot.core.config.saving import save_as_defaults
from diglot.core.config.settings import Settings
from diglot.core.pipeline.scheduling.trial import try_connection
from diglot.core.providers.connection import DEFAULT_PROVIDER
from diglot.core.providers.keys import KeySlot, needs_key
from diglot.core.providers.presets import key_file, load_presets
from diglot.tui.safe import safe
from diglot.tui.screens.guided import Guide, GuidedForm
from diglot.tui.screens.questions import Question
from diglot.tui.widgets.inputs import Field

CONNECTION = ("provider", "model", "base_url")


class KeyEntry(GuidedForm):
    """Answers with the `CONNECTION` settings that the key works for, and never with the key."""

    def __init__(self, choices: Choices) -> None:
        if not KeySlot.of(choices.settings):
            choices = choices.amended({**dict.fromkeys(CONNECTION), "provider": DEFAULT_PROVIDER})
        named = {name: choices.named.get(name, "") for name in CONNECTION}
        is_first = needs_key(Choices().settings)
        questions = {
            "provider": Question(_("Provider"), named["provider"]),
            "model": Question(_("Model"), named["model"]),
            "base_url": Question(_("Address"), named["base_url"], is_address=True),
            "key": Question(_("Key"), hint=_("paste it here, where it is not shown")),
            "keyring": Question("", True, _("Save it in the system's keyring, if there is one")),
            "default": Question("", is_first, _("Use this provider from now on")),
        }
        keyed = [name for name, preset in load_presets().items() if preset.key_variables]
        guides = {
            "provider": Guide(_("The service that gave you the key."), keyed),
            "model": Guide(_("The model to test the key with.")),
            "base_url": Guide(_("The key is sent to this address, and to no other.")),
            "key": Guide(_("Enter tests it with one small request, and saves it if it works.")),
            "keyring": Guide(_("Otherwise it goes into a file that only you can read.")),
            "default": Guide(_("It is saved in config.yaml, for `diglot run` too.")),
        }
        super().__init__(_("Enter a key"), questions, guides, start="key")
        self._choices, self._is_busy = choices, False

    def on_mount(self) -> None:
        self.query_one("#key", Field).password = True
        self._follow()

    def on_input_changed(self, event: Input.Changed) -> None:
        if event.input.id in CONNECTION:
            self._follow()

    def action_submit(self) -> None:
        if not self._is_busy:
            self._is_busy = True
            self.run_worker(self._submit(self.answers()))

    def _settings(self) -> Settings:
        return self._choices.amended(self.typed(*CONNECTION)).settings

    def _follow(self) -> None:
        defaults = dict.fromkeys(CONNECTION, "")
        with suppress(DiglotError):  # It may be half typed.
            if slot := KeySlot.of(settings := self._settings()):
                address = without_credentials(_moved_address(slot) or slot.preset.base_url)
                defaults = {
                    "provider": settings.provider or DEFAULT_PROVIDER,
                    "model": settings.model or slot.preset.model or _("needed"),
                    "base_url": address or _("needed"),
                }
        self.show_defaults(defaults)

    async def _submit(self, answers: dict[str, str]) -> None:
        try:
            await self._try_and_keep(answers)
        except DiglotError as error:
            self.show_problem(error)
            self.query_one("#key", Field).select_all()  # The next paste replaces it.
        else:
            self.dismiss({name: answers[name] for name in CONNECTION})
        finally:
            self._is_busy = False

    async def _try_and_keep(self, answers: dict[str, str]) -> None:
        settings, named, key = self._settings(), self.typed(*CONNECTION), answers["key"]
        if not (slot := KeySlot.of(settings)):
            raise DiglotError(_("{name} needs no key.", name=settings.provider))
        if not key:
            raise DiglotError(_("Paste the key first."))
        url = _moved_address(slot)
        access = slot.access(key, url)
        self._say(_("Testing it at {host}…", host=access.host))
        trial = await try_connection(settings, access=access)
        if not trial.answered:
            raise DiglotError(trial.problem)
        self._say(_("It works. Saving it…"))
        if await slot.keep(key, url, in_keyring=bool(answers["keyring"])):
            said = [_("The key works, and is saved in the system's keyring.")]
        else:
            said = [_("The key works. Only you can read it, in {path}", path=key_file(slot.name))]
        if variable := slot.overruled_by:
            said.append(_("Until you unset {variable}, its key is used.", variable=variable))
        self.tell("\n".join(filter(None, (*said, trial.problem))), seconds=10)
        if answers["default"]:
            save_as_defaults(named)
            self.diglot.reload_settings()

    def _say(self, words: str) -> None:
        self.show_outcome(Text(safe(words), self.ink.live))


def _moved_address(slot: KeySlot) -> str:
    """Such as ANTHROPIC_BASE_URL. The form shows it, and it is kept beside the key."""
    return os.environ.get(slot.preset.base_url_variable or "", "").strip()
