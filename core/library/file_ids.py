"""Recognises a file after a rename or an edit, by its ID in the file system."""

import ctypes
import os
import struct
import sys
from collections import defaultdict, deque
from contextlib import suppress
from functools import cache
from pathlib import Path

_LEVELS_UP = 2
_MOST_ENTRIES = 5000
"""A search for a moved file gives up after so many names."""


def file_id(path: Path) -> str:
    """Returns the file's inode and birth time, or nothing where either is unknown.

    The inode alone will not do, since a new file often gets that of one just deleted.
    """
    with suppress(OSError):
        status = path.stat()
        if birth := _birth_time(path, status):
            return f"{status.st_ino} {birth}"
    return ""


def file_state(path: Path) -> str:
    """Returns a text that differs as soon as the file is changed or replaced."""
    with suppress(OSError):
        status = path.stat()
        return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} {status.st_ino}"
    return ""


class MovedFileFinder:
    """Looks for files in the folders around their old paths. Each folder is searched once."""

    def __init__(self) -> None:
        self._files_around = cache(_files_around)

    def has_moved(self, old_path: Path, id: str) -> bool:
        """Says whether that file now stands nearby, under another name of the same kind."""
        inode = id.partition(" ")[0]
        found = self._files_around(old_path.parent).get(inode, ()) if id else ()
        # An editor's backup, such as `a.md~`, is the old file too, but nobody has moved that.
        return any(
            path != old_path and path.suffix == old_path.suffix and file_id(path) == id
            for path in found
        )


def _files_around(folder: Path) -> dict[str, list[Path]]:
    """Returns the files by inode, from the nearest folders. The user's home is not searched."""
    home = Path(os.path.expanduser("~"))  # noqa: PTH111 - `Path.home` raises where there is none.
    above = [each for each in folder.parents[:_LEVELS_UP] if not home.is_relative_to(each)]
    found, seen, count = defaultdict(list), set(), 0
    for top in (folder, *above):
        waiting = deque([top])
        while waiting and count < _MOST_ENTRIES:
            if (next_folder := waiting.popleft()) in seen:
                continue
            seen.add(next_folder)
            with suppress(OSError), os.scandir(next_folder) as entries:
                for entry in entries:
                    count += 1
                    if not entry.is_dir(follow_symlinks=False):
                        found[str(entry.inode())].append(Path(entry.path))
                    elif not entry.name.startswith("."):
                        waiting.append(Path(entry.path))
    return found


if sys.platform == "linux":
    # Python's `stat` has no birth time on Linux. These are from statx(2).
    _AT_FDCWD, _STATX_BTIME, _STATX_SIZE, _BTIME_OFFSET = -100, 0x800, 256, 80
    _statx = getattr(ctypes.CDLL(None), "statx", None)

    def _birth_time(path: Path, status: os.stat_result) -> str:
        result = ctypes.create_string_buffer(_STATX_SIZE)
        if not _statx or _statx(_AT_FDCWD, os.fsencode(path), 0, _STATX_BTIME, result):
            return ""
        (known_fields,) = struct.unpack_from("I", result)
        seconds, nanoseconds = struct.unpack_from("qI", result, _BTIME_OFFSET)
        return f"{seconds}.{nanoseconds:09}" if known_fields & _STATX_BTIME else ""

else:

    def _birth_time(path: Path, status: os.stat_result) -> str:
        return str(getattr(status, "st_birthtime", ""))
