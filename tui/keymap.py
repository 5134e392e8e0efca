"""Which keys an action has, once the user's own mapping is taken into account."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from difflib import get_close_matches

from textual.binding import Binding
from textual.keys import format_key

from diglot.core.base.errors import DiglotError
from diglot.core.base.messages import _, shown
from diglot.core.config.choices import place_of
from diglot.tui.actions import BY_ID, IN_ONE_VIEW


def keys_of(id: str, remapped: Mapping[str, str]) -> list[str]:
    """A key that the user gave to one action is no other's default on that screen."""
    if id in remapped:
        return _parted(remapped[id])
    action = BY_ID[id]
    taken = {
        key_name(key)
        for other, keys in remapped.items()
        if other in BY_ID and BY_ID[other].screen == action.screen
        for key in _parted(keys)
    }
    return [key for key in _parted(action.keys) if key and key_name(key) not in taken]


def in_view(view: str, remapped: Mapping[str, str]) -> Mapping[str, str]:
    """Returns the user's keys as they hold in the inbox, for appeals, corrections or comments."""
    own = {
        IN_ONE_VIEW[id]: keys
        for id, keys in remapped.items()
        if id.startswith(f"{view}.") and id in IN_ONE_VIEW
    }
    return {**remapped, **own}


def bindings(
    ids: Iterable[str],
    remapped: Mapping[str, str],
    is_in_footer: Callable[[str], bool] = bool,
    *,
    priority: bool,
) -> Iterator[Binding]:
    """Yields the bindings. The desk's and the inbox's run `action_do`, and others a method."""
    for id in ids:
        action = BY_ID[id]
        if keys := keys_of(id, remapped):
            yield Binding(
                ",".join(keys),
                f"do({id!r})" if action.screen in ("desk", "inbox") else id.rpartition(".")[2],
                shown(action.label),
                show=bool(action.label) and is_in_footer(id),
                priority=priority,
                tooltip=shown(action.help),
            )


def action_on(key: str, ids: Iterable[str], remapped: Mapping[str, str]) -> str | None:
    """Returns the first of these actions that has the key."""
    return next((id for id in ids if key_name(key) in map(key_name, keys_of(id, remapped))), None)


def check_keys(remapped: Mapping[str, str], place_of: Callable[[str], str] = place_of) -> None:
    for id, keys in remapped.items():
        if id not in BY_ID and id not in IN_ONE_VIEW:
            said = [_("{place}: there is no action {id!r}.", place=place_of(id), id=id)]
            said += (_("Did you mean {name}?", name=n) for n in get_close_matches(id, BY_ID, 1))
            raise DiglotError(" ".join(said))
        if not all(_parted(keys)):
            raise DiglotError(
                _(
                    "{place}: {id} needs a key. The comma's name is `comma`.",
                    place=place_of(id),
                    id=id,
                )
            )


def _parted(keys: str) -> list[str]:
    return [key.strip() for key in keys.split(",")]


def key_name(key: str) -> str:
    """Returns a key as it is printed on the keyboard, so `?` and `question_mark` have one name."""
    sign = format_key(key)
    return sign if sign.isascii() else key
