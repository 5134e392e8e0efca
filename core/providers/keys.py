"""Takes a key from a person, and keeps it where `find_access` will look."""

import os
from dataclasses import dataclass

from diglot.core.base.errors import DiglotError
from diglot.core.base.files import blame, digest, write_atomically
from diglot.core.base.messages import _
from diglot.core.config.settings import Settings
from diglot.core.providers import keychain
from diglot.core.providers.connection import endpoint_of
from diglot.core.providers.presets import (
    KEYRING_VARIABLE,
    Access,
    NoKeyError,
    Preset,
    find_access,
    key_file,
    read_bindings,
)


@dataclass(frozen=True)
class KeySlot:
    """The place for the key of one endpoint."""

    name: str
    preset: Preset

    @staticmethod
    def of(settings: Settings) -> "KeySlot | None":
        """Returns the place for these settings, or None where the provider takes no key."""
        if (settings.provider or "").lower() in ("none", "offline"):
            return None
        slot = KeySlot(*endpoint_of(settings))
        return slot if slot.preset.key_variables else None

    @property
    def is_empty(self) -> bool:
        try:
            return not find_access(self.name, self.preset).has_key
        except NoKeyError:
            return True

    @property
    def overruled_by(self) -> str | None:
        """The variable whose key wins over one that is kept."""
        return next((v for v in self.preset.key_variables if os.environ.get(v, "").strip()), None)

    def access(self, key: str, url: str = "") -> Access:
        if not (url := url or self.preset.base_url):
            raise DiglotError(_("{name} needs an address.", name=self.name))
        return Access(self.preset.completed(url), key, _("what you typed"))

    async def keep(self, key: str, url: str = "", *, in_keyring: bool) -> bool:
        """Keeps the key, and tells whether it went into the keyring and not the key file."""
        path, preset = key_file(self.name), self.preset
        entry = f"{self.name}-{digest(str(path))[:8]}"  # Each home has its own keys.
        in_keyring = in_keyring and await keychain.write(entry, key)
        values = {KEYRING_VARIABLE: entry} if in_keyring else {preset.key_variables[0]: key}
        if url and preset.base_url_variable:
            values[preset.base_url_variable] = url
        ours = {KEYRING_VARIABLE, *preset.key_variables, preset.base_url_variable or ""}
        others = "".join(b.original.string for b in read_bindings(path) if b.key not in ours)
        lines = [others.strip(), *(f"export {n}={_quoted(value)}" for n, value in values.items())]
        with blame(path):
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_atomically(path, "\n".join(filter(None, lines)) + "\n", private=True)
        return in_keyring


def needs_key(settings: Settings) -> bool:
    """Tells whether a key must be entered. An address of the user's own may do without."""
    slot = KeySlot.of(settings)
    return bool(slot and not settings.base_url and slot.is_empty)


def _quoted(value: str) -> str:
    return "'" + value.replace("\\", "\\\\").replace("'", "\\'") + "'"
