"""A `World`'s jobs put aside, brought back, lent to another home, and removed."""

import os
import re
import shlex
import shutil
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, replace
from unittest.mock import patch

from diglot.core.commands import editing
from support.world import Line


@dataclass
class Earlier:
    lines: dict[Line, Line]
    """Each line, and a copy of how it stood."""
    translated: list[str]
    """The sources that are paid for."""
    shift: int = 0


def restart(world, text):
    """Nothing of the person's is left, and every line may be paid for once more."""
    earlier = _as_it_stands(world, text)
    if not _is_begun(earlier):
        return
    text.earlier.append(earlier)
    _start_from(world, text, Earlier({}, []))
    outcome = world.run([text], "--restart")
    assert "`diglot restore " in outcome.err
    assert outcome.code != 0 or "亲手" not in text.output.read_text("utf-8")


def restore(world, text):
    """All is back, and is carried over to the source as that is now."""
    if not text.earlier:
        return
    present, earlier = _as_it_stands(world, text), text.earlier[-1]
    now = {line: line.source for line in text.lines}
    then = {line: was.source for line, was in earlier.lines.items()}
    changes = sum(now.get(line) != then.get(line) for line in now | then)
    if changes > 2:
        return  # It would rightly pass for another text.
    outcome = world.diglot("restore", text.path)
    assert outcome.code == 0, outcome.err
    text.earlier[-1:] = [present] * _is_begun(present)
    _start_from(world, text, earlier)
    text.shift = max(present.shift, earlier.shift)  # Shifts only grow, and the later one holds.
    for line in text.lines:
        line.seen_as = then.get(line, "")
    text.changes, text.cut = changes, [earlier.lines[line] for line in then if line not in now]
    world.open([text])


def hand_over(world):
    """In another home and folder, every job is as it is here."""
    world.open([text for text in world.texts if text.changes or not text.lines[0].seen_as])
    with _away(world, world.files) as away:
        world.open([replace(t, path=away / t.path.relative_to(world.files)) for t in world.texts])


@contextmanager
def lent(world, text, at, *, overtaken):
    """A colleague edits a line. Their pack replaces the job unasked only if that is untouched."""
    theirs, back = _as_it_stands(world, text), world.root / "back.diglot"
    with _away(world, text.path) as away:
        there = replace(text, path=away / text.path.name, lines=list(theirs.lines.values()))
        with world.desk(there) as job:
            there.lines[at].own = world.new_words(there.lines[at])
            editing.edit(job, {job.ids[at]: there.lines[at].own.text})
        assert world.diglot("pack", there.path, back).code == 0
    yield
    ours, unpack = _as_it_stands(world, text), ("unpack", back, "-o", text.path.parent)
    if overtaken:
        assert "--overwrite" in world.diglot(*unpack).err
        world.open([text])
    outcome = world.diglot(*unpack, *["--overwrite"] * overtaken)
    assert outcome.code == 0, outcome.err
    text.earlier += [ours] * _is_begun(ours)
    _start_from(world, text, theirs)
    world.open([text])


def start_a_version(world, text, change, at, *, drafted_first):
    """A changed copy gets all of the job for the price of one line, and takes nothing from it."""
    world.run([text])
    with world.desk(text) as job:
        before = job.states
    lines = [copy(line) for line in text.lines]
    lines[at].source = change(lines[at].source)
    new = replace(text, path=world.root / "next" / "v2.srt", lines=lines, wordings=set())
    new.save()
    if drafted_first:
        assert world.run_unchecked([new]).code == 0
        world.server.requests.clear()
    world.run_unchecked([new], "--previous", text.path, "--memory", "none")
    asked = {each for request in world.server.requests for each in request.records.values()}
    rows = list(zip(text.lines, before, strict=True))
    unsettled = {line.source for line, was in rows if was.outdated or not was.revision}
    assert asked <= {lines[at].source, *unsettled}
    world.server.requests.clear()
    with world.opened(new.path) as job:
        for (old, was), line, state in zip(rows, lines, job.states, strict=True):
            if line.source == old.source not in unsettled:
                assert (state.translation, state.approved) == (was.translation, was.approved)
    assert world.diglot("remove", new.path, "--yes").code == 0
    shutil.rmtree(new.path.parent)
    with world.desk(text) as job:
        assert job.states == before


def remove(world, text):
    """Its job, and then its files. The others lose nothing, whatever names they had before."""
    world.open([text] * (not text.lines[0].seen_as))
    outcome = world.diglot("remove", text.path, "--yes")
    assert outcome.code == 0
    for command in re.findall("`diglot (memory delete .*)`", outcome.err):
        assert world.diglot(*shlex.split(command)).code == 0
    stored = b"".join(path.read_bytes() for path in world.home.rglob("*") if path.is_file())
    lines = [*text.lines, *(line for each in text.earlier for line in each.lines.values())]
    texts = (each for line in lines for each in (line.source, *line.words(), *line.ruled))
    assert not [each for each in texts if each.encode() in stored]
    world.texts.remove(text)
    text.path.unlink()
    if text.output.exists() and "亲手" not in text.output.read_text("utf-8"):
        text.output.unlink()
    world.open(world.texts)


@contextmanager
def _away(world, path):
    away, pack = world.root / f"away {next(world.serial)}", world.root / "work.diglot"
    assert world.diglot("pack", path, pack).code == 0
    with patch.dict(os.environ, DIGLOT_HOME=str(away / "home")):
        assert world.diglot("unpack", pack, "-o", away).code == 0
        yield away
    shutil.rmtree(away)


def _as_it_stands(world, text):
    with world.desk(text) as job:
        translated = [job.segment(id).text for id in job.translated_ids()]
    return Earlier({line: copy(line) for line in text.lines}, translated, text.shift)


def _is_begun(earlier):
    return bool(earlier.translated) or any(line.words() for line in earlier.lines.values())


def _start_from(world, text, earlier):
    for line in text.lines:
        was = earlier.lines.get(line, Line(""))
        line.own, line.lingers = was.own, was.lingers
        line.pending, line.ruled = was.pending, was.ruled
    world.forget_payments(text)
    world.paid.update(earlier.translated)
