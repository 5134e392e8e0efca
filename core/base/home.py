"""Where diglot keeps its state and its configuration."""

import os
import stat
from contextlib import suppress
from functools import cache
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    return _override() or platformdirs.user_data_path("diglot", appauthor=False)


def make_private_folder(folder: Path) -> None:
    """Makes a folder. If it is in the data folder, that is closed to other users of the machine.

    The subfolder that holds it is closed too, in case the data folder is not the user's to close.
    """
    folder.mkdir(parents=True, exist_ok=True)
    home = data_folder()
    if folder.is_relative_to(home):
        _close_to_others(home)
        _close_to_others(home.joinpath(*folder.relative_to(home).parts[:1]))


def config_folder() -> Path:
    return _override() or platformdirs.user_config_path("diglot", appauthor=False)


def config_file() -> Path:
    return config_folder() / "config.yaml"


def _close_to_others(folder: Path) -> None:
    mode = stat.S_IMODE(folder.stat().st_mode)
    is_for_all_users = mode & stat.S_ISVTX  # As /tmp is.
    if mode & 0o077 and not is_for_all_users:
        with suppress(OSError):  # It may be another user's, or on a disk that has no modes.
            folder.chmod(mode & ~0o077)


def _override() -> Path | None:
    home = os.environ.get("DIGLOT_HOME")
    return _absolute(home) if home else None


@cache
def _absolute(folder: str) -> Path:
    return Path(folder).expanduser().absolute()
