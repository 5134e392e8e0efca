"""Moves a shared memory's pairs in from TMX, and out to it."""

import tempfile
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import msgspec

from diglot.core.base.errors import DiglotError, UsageError
from diglot.core.base.files import blame, replacing
from diglot.core.base.messages import _
from diglot.core.formats.exports import read_tmx_pairs, tmx_lines
from diglot.core.memory.lookup import is_between
from diglot.core.memory.names import NO_MEMORY, memory_name, must_exist
from diglot.core.memory.store import MemoryStore, Unit
from diglot.core.text.languages import Language


class Imported(NamedTuple):
    found: Counter[tuple[str, str]]
    """By the two languages' tags."""
    new: int


def import_tmx(name: str, path: Path, source: Language | None, target: Language | None) -> Imported:
    """Every pair of languages, unless one is named. A file with a fault in it adds nothing."""
    if memory_name(name) == NO_MEMORY:
        raise UsageError(_("`none` stands for no memory. Choose another name."))
    found, passed_over = Counter[tuple[str, str]](), set[str]()
    origin = path.name.encode(errors="replace").decode()
    # The file is read to its end before the memory is touched, and may be too big to hold.
    with tempfile.TemporaryFile() as spool:
        with blame(path), path.open("rb") as file:
            for pair in read_tmx_pairs(file, source):
                if is_between(pair[:2], source, target):
                    found[pair[:2]] += 1
                    spool.write(msgspec.json.encode((*pair, origin)) + b"\n")
                else:
                    passed_over.update(pair[:2])
            if not found:
                raise _nothing_found(passed_over)
        spool.seek(0)
        with MemoryStore(name) as store:
            return Imported(found, store.add(map(msgspec.json.Decoder(Unit).decode, spool)))


def export_tmx(name: str, path: Path, source: Language | None, target: Language | None) -> int:
    """Gives how many pairs it wrote."""
    must_exist(name)
    count = 0
    with MemoryStore(name) as store:
        tags = [each for each in store.languages().values() if is_between(each, source, target)]

        def is_wanted(unit: Unit) -> bool:
            nonlocal count
            count += (wanted := unit[:2] in tags)
            return wanted

        pairs = (unit[:4] for unit in filter(is_wanted, store.distinct_units()))
        with blame(path), replacing(path) as file:
            file.writelines(map(str.encode, tmx_lines(pairs, {each[0] for each in tags})))
    return count


def _nothing_found(tags: set[str]) -> DiglotError:
    if not tags:
        return DiglotError(_("it holds no text with a translation."))
    found = ", ".join(sorted(tags))
    return DiglotError(_("it holds {found}. Check --from and --to.", found=found))
