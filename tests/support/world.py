"""Real files, a real home and a scripted model, beside a plain record of what the person did.

`World.run` and `World.desk` hold diglot to that record, so a rule only has to act and take note.
"""

import asyncio
import gc
import io
import os
import tempfile
from collections import Counter
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout, suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from unittest.mock import patch

from diglot.core.base.database import Database
from diglot.core.base.errors import DiglotError
from diglot.core.config.choices import Choices
from diglot.core.domain.timing import times_of
from diglot.core.formats import read_document
from diglot.core.session.opening import Options
from diglot.core.session.session import Session
from diglot.core.text.wording import same_words, wording
from diglot.tui.cli.main import main
from support.jobs import Outcome, cues, is_translation, sentences, srt
from support.server import ScriptedServer, to_chinese

NAME = "Teodor"
RENDERINGS = ["提奥多", "泰奥多", "西奥多"]
_UNDONE = ("own", "pending", "ruled")
_DIGITS = "甲乙丙丁戊己庚辛壬癸"


@dataclass(eq=False)
class Line:
    source: str
    own: "Words | None" = None
    """What the person wrote for it."""
    seen_as: str = ""
    """Its source when diglot last opened the file."""
    lingers: int = 0
    """How much later the person made it end."""
    pending: "frozenset[Wish]" = frozenset()
    ruled: frozenset[str] = frozenset()
    """The corrections that were accepted or rejected."""

    def words(self):
        """All that must be shown to the person if the line is cut."""
        return {wish.text for wish in self.pending} | ({self.own.text} if self.own else set())


@dataclass(frozen=True)
class Words:
    text: str
    source: str
    """What the line said when they were written, or last looked at."""


@dataclass(frozen=True)
class Wish:
    """A client's correction."""

    text: str
    source: str = field(compare=False)
    sent: str = field(compare=False)


@dataclass(eq=False)
class Text:
    path: Path
    lines: list[Line]
    changes: int = 0
    """To the source, since diglot last opened it."""
    shift: int = 0
    """How much later the person made all its cues."""
    cut: list[Line] = field(default_factory=list)
    written: list[tuple[Line, str, str]] = field(default_factory=list)
    """Each line of the last output, with its source and its cue."""
    in_output: dict[Line, Words] = field(default_factory=dict)
    """Edits to an output that are not taken in yet."""
    wordings: set[str] = field(default_factory=set)
    blurs: int = 0
    """How often it could not be told which line became which."""
    sent: list = field(default_factory=list)
    """The files that are with the client."""
    earlier: list = field(default_factory=list)
    """The jobs that were put aside."""

    @property
    def output(self):
        return self.path.with_suffix(".zh-CN.srt")

    def save(self):
        self.wordings.update(line.source for line in self.lines)
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self.path.write_text(srt([line.source for line in self.lines]), "utf-8")


class Killed(BaseException):
    """Nothing catches it, and it lets go of locks on its way out, as the system would."""


class World:
    def __init__(self):
        self._held = ExitStack()
        self.root = Path(self._held.enter_context(tempfile.TemporaryDirectory())).resolve()
        self.home, self.files = self.root / "home", self.root / "files"
        self._held.enter_context(patch.dict(os.environ, DIGLOT_HOME=str(self.home)))
        self.server = self._held.enter_context(ScriptedServer(_answer))
        self.texts = []
        self._sentences, self.serial = iter(sentences(1000)), count()
        self.paid = Counter()
        self._before = {}
        """By a command's label: what it replaced, by line and field."""
        self._blurred = set()

    def close(self):
        self._held.close()

    def new_line(self, *, named=False):
        sentence = next(self._sentences)
        return Line(f"{NAME} said {sentence.lower()}" if named else sentence)

    def new_text(self, path):
        self.texts.append(Text(path, [self.new_line(named=n == 1) for n in range(7)]))
        self.texts[-1].save()

    def new_words(self, line):
        """Unlike any others, and never part of a model's answer."""
        serial = "".join(_DIGITS[int(digit)] for digit in f"{next(self.serial):03}")
        return Words(f"我亲手改的{serial}句", line.source)

    def diglot(self, *arguments):
        with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
            code = main([str(argument) for argument in arguments])
        return Outcome(code, out.getvalue(), err.getvalue())

    def run(self, texts, *options):
        outcome = self.run_unchecked(texts, *options)
        revised = set()
        for text in texts:
            with self.desk(text) as job:
                revised.update(job.segment(id).text for id in job.ids if job.state(id).outdated)
                if "--take-edits" in options and outcome.code == 0:
                    self._check_edits_were_taken(text)
                if outcome.code == 0:
                    self._check_output(text, job)
                if f"Written: {text.output}" in outcome.out:
                    rows = zip(text.lines, cues(text.output), strict=True)
                    text.written = [(line, line.source, cue) for line, cue in rows]
        self._charge(revised)
        if outcome.code == 1:  # Only a file that somebody edited may stand in the way.
            assert "--overwrite" in outcome.err, outcome.err
            assert any("亲手" in t.output.read_text("utf-8") for t in texts if t.output.exists())
        return outcome

    def run_and_kill(self, texts, steps):
        """After so many statements, nothing more reaches a store and no file is replaced."""
        left = count(steps, -1)

        def mortal(function):
            def call(*arguments):
                if next(left) <= 0:
                    raise Killed
                return function(*arguments)

            return call

        with ExitStack() as dying, suppress(Killed):
            dying.enter_context(patch.object(Database, "run", mortal(Database.run)))
            dying.enter_context(patch.object(Path, "replace", mortal(Path.replace)))
            self.run_unchecked(texts)
        gc.collect()  # A process's death closes a connection that it was just opening, too.
        self.server.requests.clear()  # An answer that was on its way is lost.

    @contextmanager
    def opened(self, path):
        """A file's job, open with no model."""
        session = Session([path], Options(Choices({"provider": "none"})))
        try:
            assert not session.errors, session.errors
            (job,) = session.jobs
            yield job
        finally:
            asyncio.run(session.close())

    @contextmanager
    def desk(self, text, *, checked=True):
        """Its job, open with no model, and checked after. `checked` is for before."""
        with self.opened(text.path) as job:
            if checked:
                self._follow(text, job)
                self._check(text, job)
            yield job
            self._check(text, job)

    @contextmanager
    def command(self, text):
        """One command at the desk, which may be refused. Undo must bring back what it replaced."""
        label = f"command {next(self.serial)}"
        with (
            self.desk(text) as job,
            self.undoable(text, label),
            suppress(DiglotError),
            job.work.command(label),
        ):
            yield job

    @contextmanager
    def undoable(self, text, label):
        before = {(line, name): getattr(line, name) for line in text.lines for name in _UNDONE}
        yield
        self._before[label] = {at: was for at, was in before.items() if was != getattr(*at)}

    def swap(self, text, undo_or_redo):
        with self.desk(text) as job, suppress(DiglotError):
            label, _ = undo_or_redo(job.work) or ("", None)
            replaced = self._before.get(label, {})
            for (line, name), was in replaced.items():
                is_import = label.startswith("import") and "the edits to" not in label
                assert is_import or line in text.lines, "it was out of sight"
                replaced[line, name] = getattr(line, name)
                setattr(line, name, was)
            if label.startswith("import the edits"):
                self.read_back(text, job)
            elif text.blurs:
                self.read_back(text, job, [line for line in text.lines if line in self._blurred])
            if label.startswith("retime"):
                text.shift = round(job.timeline.sync.shift)
            _note_timing(text, job)

    def retime(self, text, *options):
        self.open([text])
        outcome = self.diglot("retime", text.path, *options)
        assert outcome.code == 0, outcome.err
        return outcome

    def fix_timing(self, text):
        """No fault of timing is left, and so a second fix has nothing to do."""
        self.retime(text, "--fix")
        with self.desk(text, checked=False) as job:
            assert not job.checker.timing()
            _note_timing(text, job)
        assert "Cues moved: 0." in self.retime(text, "--fix").out

    def check_outputs_keep_their_edits(self):
        """Until it is taken in, an edit is in some output or in a copy of one."""
        everything = "".join(path.read_text("utf-8") for path in self.root.rglob("*.zh-CN*.srt"))
        for text in self.texts:
            assert all(words.text in everything for words in text.in_output.values())

    def open(self, texts):
        for text in texts:
            with self.desk(text):
                pass

    def run_unchecked(self, texts, *options):
        paths = dict.fromkeys(text.path for text in texts)
        model = ("--base-url", self.server.url, "--model", "test-model", "--no-brief")
        return self.diglot("run", *paths, *model, *options)

    def forget_payments(self, text):
        """For every wording that its lines have had."""
        for source in text.wordings:
            self.paid.pop(source, None)

    def _charge(self, revised):
        """Revising a person's line for a changed source is no second draft of that source."""
        for request in filter(is_translation, self.server.requests):
            drafts = (t for id, t in request.records.items() if not request.attributes[id])
            self.paid.update(text for text in drafts if text not in revised)
        self.server.requests.clear()
        assert [source for source, times in self.paid.items() if times > 1] == []

    def _follow(self, text, job):
        """Note what diglot may rightly do when it opens a file."""
        for line in text.cut:
            assert line.words() <= shown_in(job)
        taken = {
            line: text.in_output.pop(line)
            for line, found in zip(text.lines, _texts(job), strict=True)
            if line in text.in_output and text.in_output[line].text == found
        }
        for line, words in taken.items():
            line.own = words  # Their later edit, in the output, replaces their earlier one.
        # Of several changes side by side, it cannot be told which line became which.
        if text.changes > 1 and any(line.seen_as != line.source for line in text.lines):
            for line in text.lines:
                assert line.words() <= shown_in(job)
            changed = [line for line in text.lines if line.seen_as != line.source]
            self.read_back(text, job, changed)
            self._blurred.update(changed)
            text.blurs += 1
            _note_timing(text, job)
        for line in text.lines:
            line.own = taken.get(line, line.own)
            if line.seen_as not in ("", line.source) and text.changes > 1:
                self.paid.pop(line.seen_as, None)
            line.seen_as = line.source
        text.changes, text.cut = 0, []

    def read_back(self, text, job, lines=None):
        """Take diglot's word for these lines."""
        for line, state in zip(text.lines, job.states, strict=True):
            if lines is None or line in lines:
                source = state.outdated.source if state.outdated else line.source
                line.own = Words(state.translation.text, source) if state.by_person else None
                line.pending = _pending(state)
                line.ruled = frozenset(
                    each.wanted.text for each in state.corrections if each.accepted is not None
                )
                for replaced in self._before.values() if lines else ():
                    for name in _UNDONE:
                        replaced.pop((line, name), None)

    def _check(self, text, job):
        assert [job.segment(id).text for id in job.ids] == [line.source for line in text.lines]
        for id, line in enumerate(text.lines, 1):
            state, flagged = job.state(id), any(f.check == "changed" for f in job.blocking(id))
            assert _lingers(job, id) == line.lingers
            assert job.segment(id).start == job.document.segments[id - 1].start + text.shift
            assert _pending(state) == line.pending
            assert any(f.check == "correction" for f in job.blocking(id)) == bool(line.pending)
            if line.own:
                assert state.translation.text == line.own.text
                assert flagged != same_words(line.own.source, line.source)
            else:
                assert not state.by_person

    def _check_edits_were_taken(self, text):
        kept = "".join(path.read_text("utf-8") for path in self.home.rglob("kept/*.srt"))
        beside = "".join(path.read_text("utf-8") for path in self.files.rglob("*.zh-CN.srt"))
        for line, words in text.in_output.items():
            assert words.text in kept + beside
            assert line not in text.lines or words.text not in text.output.read_text("utf-8")

    def _check_output(self, text, job):
        written = read_document(text.output.read_text("utf-8"), ".srt").segments
        assert list(map(times_of, written)) == [times_of(job.segment(id)) for id in job.ids]
        rows = zip(text.lines, job.states, strict=True)
        wanted = [line.source if state.is_kept else state.translation.text for line, state in rows]
        assert cues(text.output) == wanted
        assert not any(line.pending for line in text.lines)
        for line, state in zip(text.lines, job.states, strict=True):
            is_special = state.approved or state.former or state.is_kept
            if not (line.own or is_special or NAME in line.source):
                assert wording(state.translation.text) == wording(to_chinese(line.source))


def shown_in(job):
    """Every text that the person can see in it."""
    pending = (wish.text for state in job.states for wish in _pending(state))
    return {*_texts(job), *pending, *(each.text for each in job.record.unmatched)}


def _pending(state):
    waiting = state.pending_corrections
    return frozenset(Wish(each.wanted.text, each.source, each.sent.text) for each in waiting)


def _lingers(job, id):
    return job.segment(id).end - job.filed(id).end


def _note_timing(text, job):
    for id, line in enumerate(text.lines, 1):
        line.lingers = _lingers(job, id)


def _texts(job):
    return [state.translation.text for state in job.states]


def _answer(request):
    """It keeps to the glossary."""
    name = next((each for each in RENDERINGS if f"{NAME}|{each}" in request.user), RENDERINGS[0])
    rows = request.records.items() if is_translation(request) else ()
    return "".join(f"{id}|{to_chinese(text.replace(NAME, name))}\n" for id, text in rows)
