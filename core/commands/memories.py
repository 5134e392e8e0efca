"""Moves a shared memory's pairs in from TMX, and out to it."""

import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import msgspec

from diglot.core.base.errors import DiglotError, UsageError
from diglot.core.base.files import blame, replacing
from diglot.core.base.messages import _
from diglot.core.formats.exports import TmxPair, read_tmx_pairs, tmx_lines
from diglot.core.memory.lookup import is_between
from diglot.core.memory.names import NO_MEMORY, memory_name, must_exist
from diglot.core.memory.store import MemoryStore, MemoryUnit
from diglot.core.memory.words import NO_NEIGHBOUR, fingerprint
from diglot.core.text.languages import Language
from diglot.core.text.tagged_pairs import without_tags


class Imported(NamedTuple):
    found: Counter[tuple[str, str]]
    """The number of pairs, by the two languages' tags."""
    new: int
    skipped: list[str]
    """A message for each unit that could not be read."""


def import_tmx(name: str, path: Path, source: Language | None, target: Language | None) -> Imported:
    """Adds the file's pairs in every language, unless one is named.

    A damaged unit is skipped. A file with any other fault adds nothing.
    """
    if memory_name(name) == NO_MEMORY:
        raise UsageError(_("`none` means no memory. Choose another name."))
    found, passed_over = Counter[tuple[str, str]](), set[str]()
    skipped: list[str] = []
    origin = path.name.encode(errors="replace").decode()
    # The file is read to its end before the memory is touched, and may be too big to hold.
    with tempfile.TemporaryFile() as spool:
        with blame(path), path.open("rb") as file:
            for unit in _in_context(read_tmx_pairs(file, source, skipped.append), origin):
                if is_between(unit[:2], source, target):
                    found[unit[:2]] += 1
                    spool.write(msgspec.json.encode(unit) + b"\n")
                else:
                    passed_over.update(unit[:2])
            if not found:
                raise _nothing_found(passed_over)
        spool.seek(0)
        with MemoryStore(name) as store:
            new = store.add(map(msgspec.json.Decoder(MemoryUnit).decode, spool))
    return Imported(found, new, skipped)


def export_tmx(name: str, path: Path, source: Language | None, target: Language | None) -> int:
    """Writes the memory as TMX, and returns the number of pairs."""
    must_exist(name)
    count = 0
    with MemoryStore(name) as store:
        tags = [each for each in store.languages().values() if is_between(each, source, target)]

        def is_wanted(unit: MemoryUnit) -> bool:
            nonlocal count
            count += (wanted := unit[:2] in tags)
            return wanted

        units = filter(is_wanted, store.distinct_units())
        pairs = (TmxPair(*unit[:4], unit.tags) for unit in units)
        with blame(path), replacing(path) as file:
            file.writelines(map(str.encode, tmx_lines(pairs, {each[0] for each in tags})))
    return count


def _in_context(pairs: Iterable[TmxPair], origin: str) -> Iterator[MemoryUnit]:
    """Gives each pair the ones before and after it in its languages as its context.

    Tools keep contexts in ways of their own, but all write their units in the order of the text.
    """
    waiting: dict[tuple[str, str], tuple[TmxPair, int, int]] = {}
    for pair in pairs:
        own = fingerprint(without_tags(pair.tags.source) if pair.tags else pair.source)
        neighbour = NO_NEIGHBOUR
        if pair[:2] in waiting:
            last, before, neighbour = waiting[pair[:2]]
            yield MemoryUnit(*last[:4], origin, last.tags, ((before, own),))
        waiting[pair[:2]] = pair, neighbour, own
    for last, before, _own in waiting.values():
        yield MemoryUnit(*last[:4], origin, last.tags, ((before, NO_NEIGHBOUR),))


def _nothing_found(tags: set[str]) -> DiglotError:
    if not tags:
        return DiglotError(_("it has no translated text."))
    found = ", ".join(sorted(tags))
    return DiglotError(_("it only has {found}. Check --from and --to.", found=found))
