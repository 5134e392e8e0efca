"""After any sequence of commands and mishaps with real files:

- every text that the person or their client wrote is in its place, or is shown to them;
- nothing is paid for twice;
- exit 0 means that the output matches the source and the store.

`support/world.py` holds diglot to that. `world_client.py` and `world_keeping.py` beside it know
what each command of theirs must do. A new command is one rule here.
"""

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from diglot.core.commands import approving, editing, retiming, ruling, scope, spot_checking
from diglot.core.commands.terms import TermChangePolicy, set_term
from diglot.core.commands.undo import redo, undo
from diglot.core.domain.terms import Term
from diglot.core.formats import read_document
from diglot.core.formats.subtitles.cues import timecode
from support import world_client as client
from support import world_keeping as keeping
from support.world import NAME, RENDERINGS, Words, World

NAMES = ["e01.srt", "e02.srt", "e03.srt", "e04.srt", "film.srt"]
FOLDERS = ["show", "disk/show", "other"]
CHANGES = {
    "a mark": lambda source: source[:-1] + ("!" if source.endswith(".") else "."),
    "a word": lambda source: source.removeprefix("So ") if "So " in source else f"So {source}",
}
texts = st.runner().flatmap(lambda self: st.integers(0, len(self.world.texts) - 1))
places = st.sampled_from([2, 1, 0, -1])
paths = st.builds("{}/{}".format, st.sampled_from(FOLDERS), st.sampled_from(NAMES))
changes = st.sampled_from([*CHANGES, "a line more", "a line less"])
flags = st.sampled_from(
    [
        *((), ("--take-edits",), ("--overwrite",), ("--work", "Course"), ("--memory", "acme")),
        *(("--skip", "1"), ("--skip", "none"), ("--only", "1")),
    ]
)
formats = st.sampled_from(["table", "xliff", "output"])
mishaps = st.sampled_from(
    [
        *("nothing", "an edit", "a word", "a line more", "a line less"),
        *("a move", "a restart", "a colleague"),
    ]
)


class RealFiles(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.world = World()
        self.texts = self.world.texts

    def teardown(self):
        self.world.close()

    @initialize()
    def translate_two_episodes_and_edit_them(self):
        for name in NAMES[:2]:
            self.world.new_text(self.world.files / FOLDERS[0] / name)
        assert self.world.run(self.texts).code == 0
        for text in (0, 1):
            self.edit(text, 2)
            self.nudge(text, 1)
        self.shift(0)

    # Commands

    @rule(text=st.none() | texts, flags=flags)
    def run(self, text, flags):
        self.world.run(self.texts if text is None else [self.texts[text]], *flags)

    @rule(steps=st.integers(1, 250))
    def kill_a_run(self, steps):
        self.world.run_and_kill(self.texts, steps)
        for text in self.texts:
            with self.world.desk(text):
                pass

    @rule(text=texts, at=places)
    def edit(self, text, at):
        line = self.texts[text].lines[at]
        with self.world.command(self.texts[text]) as job:
            line.own = self.world.new_words(line)
            editing.edit(job, {job.ids[at]: line.own.text})

    @rule(text=texts, at=places)
    def nudge(self, text, at):
        with self.world.command(self.texts[text]) as job:
            retiming.nudge(job, job.ids[at], end=100)
            self.texts[text].lines[at].lingers += 100

    @rule(text=texts)
    def shift(self, text):
        self.world.retime(self.texts[text], "--shift", "0.7")
        self.texts[text].shift += 700

    @rule(text=texts, at=places)
    def overlap_and_fix(self, text, at):
        with self.world.command(self.texts[text]) as job:
            retiming.nudge(job, job.ids[at], end=1200)
            self.texts[text].lines[at].lingers += 1200
        self.world.fix_timing(self.texts[text])

    @rule(text=texts, at=places)
    def move_a_cue_in_the_output(self, text, at):
        text = self.texts[text]
        if text.in_output or self.world.run([text]).code != 0:
            return
        content = text.output.read_text("utf-8")
        end = read_document(content, ".srt").segments[at].end
        moved = content.replace(f"--> {timecode(end)}", f"--> {timecode(end - 30)}")
        text.output.write_text(moved, "utf-8")
        text.lines[at].lingers -= 30
        assert self.world.run([text], "--take-edits").code == 0

    @rule(text=texts)
    def approve(self, text):
        with self.world.command(self.texts[text]) as job:
            approving.approve(job, job.progress.chunks[0])

    @rule(text=texts, at=places)
    def keep_as_it_is_or_translate(self, text, at):
        line = self.texts[text].lines[at]
        with self.world.command(self.texts[text]) as job:
            id, was = job.ids[at], job.state(job.ids[at])
            if was.is_kept:
                scope.include(job, [id])
                assert job.state(id).revision == was.aside
                self.world.read_back(self.texts[text], job, [line])
            else:
                scope.keep(job, [id])
                assert job.state(id).is_kept
                assert not line.own or job.state(id).aside.translation.text == line.own.text
                line.own = None

    @rule(text=texts, is_wrong=st.booleans())
    def spot_check(self, text, is_wrong):
        with self.world.command(self.texts[text]) as job:
            if id := spot_checking.draw(job):
                line = self.texts[text].lines[id - 1]
                if is_wrong:
                    line.own = self.world.new_words(line)
                    editing.edit(job, {id: line.own.text})
                spot_checking.judge(job, id, is_wrong=is_wrong)

    @rule(text=texts)
    def look_at_what_changed(self, text):
        with self.world.command(self.texts[text]) as job:
            ruling.dismiss_in_chunk(job, job.progress.chunks[0], "changed")
            for id, line in enumerate(self.texts[text].lines, 1):
                if line.own and job.state(id).former:
                    line.own = Words(line.own.text, line.source)

    @rule(text=texts, rendering=st.sampled_from(RENDERINGS))
    def change_the_term(self, text, rendering):
        with self.world.command(self.texts[text]) as job:
            set_term(job.glossary, Term(NAME, rendering), TermChangePolicy.REPLACE)

    @rule(text=texts, action=st.sampled_from([undo, undo, redo]))
    def undo_or_redo(self, text, action):
        self.world.swap(self.texts[text], action)

    # The round with a client

    @rule(text=texts, at=places, format=formats)
    def send_out(self, text, at, format):
        client.send_out(self.world, self.texts[text], format, at)

    @rule(text=texts, which=st.sampled_from([-1, 0]), accept=st.booleans())
    def take_back(self, text, which, accept):
        if sent := self.texts[text].sent:
            client.take_back(self.world, self.texts[text], sent[which], accept=accept)

    @rule(text=texts, accept=st.booleans())
    def rule_on_a_correction(self, text, accept):
        client.rule_on_one(self.world, self.texts[text], accept=accept)

    # Keeping

    @rule(text=texts)
    def restart(self, text):
        keeping.restart(self.world, self.texts[text])

    @rule(text=texts)
    def restore(self, text):
        keeping.restore(self.world, self.texts[text])

    @rule()
    def pack_and_unpack(self):
        keeping.hand_over(self.world)

    @rule(text=texts, at=places, meanwhile=st.none() | places)
    def lend_to_a_colleague(self, text, at, meanwhile):
        with keeping.lent(self.world, self.texts[text], at, overtaken=meanwhile is not None):
            if meanwhile is not None:
                self.edit(text, meanwhile)

    @rule(text=texts, at=places, how=st.sampled_from(list(CHANGES)), drafted_first=st.booleans())
    def start_a_version(self, text, at, how, drafted_first):
        text, change = self.texts[text], CHANGES[how]
        keeping.start_a_version(self.world, text, change, at, drafted_first=drafted_first)

    @rule(text=texts)
    def remove(self, text):
        if len(self.texts) > 1:
            keeping.remove(self.world, self.texts[text])

    # Files

    @rule(text=texts, path=paths, with_output=st.booleans())
    def rename_or_swap(self, text, path, with_output):
        one, path = self.texts[text], self.world.files / path
        other = next((each for each in self.texts if each.path == path), None)
        _exchange(one.path, path)
        if with_output:
            _exchange(one.output, path.with_suffix(".zh-CN.srt"))
        if other:
            other.path = one.path
        one.path = path

    @rule(text=texts, folder=st.sampled_from(FOLDERS))
    def move_a_folder(self, text, folder):
        old, new = self.texts[text].path.parent, self.world.files / folder
        _exchange(old, new)
        for each in self.texts:
            moved = {old: new, new: old}.get(each.path.parent, each.path.parent)
            each.path = moved / each.path.name

    @rule(path=paths)
    def add_a_text(self, path):
        if not (self.world.files / path).exists():
            self.world.new_text(self.world.files / path)

    @rule(text=texts, at=places, how=changes)
    def change_the_source(self, text, at, how):
        text = self.texts[text]
        if text.changes >= 2 or len(text.lines) < 6:
            return  # Much more, and under a new name it would rightly pass for another text.
        if how in CHANGES:
            text.lines[at].source = CHANGES[how](text.lines[at].source)
        elif how == "a line more":
            text.lines.insert(at, self.world.new_line())
        else:
            text.cut.append(text.lines.pop(at))
        text.changes += 1
        text.save()

    @rule(text=texts, at=places)
    def edit_the_output(self, text, at):
        text = self.texts[text]
        if text.written and text.output.exists():
            line, source, cue = text.written[at]
            content = text.output.read_text("utf-8")
            if f"\n{cue}\n" in content and line not in text.in_output:
                text.in_output[line] = words = Words(self.world.new_words(line).text, source)
                text.output.write_text(content.replace(f"\n{cue}\n", f"\n{words.text}\n"), "utf-8")

    # Sequences that chance alone makes too seldom

    @rule(text=texts, at=places, how=st.sampled_from(list(CHANGES)))
    def change_a_line_and_change_it_back(self, text, at, how):
        for _ in range(2):
            self.change_the_source(text, at, how)
            self.run(text, ())

    @rule(text=texts, at=places, path=st.none() | paths, with_output=st.booleans(), flags=flags)
    def edit_the_output_and_run(self, text, at, path, with_output, flags):
        self.edit_the_output(text, at)
        if path:
            self.rename_or_swap(text, path, with_output)
        self.run(None, flags)

    @rule(text=texts, at=places, format=formats, meanwhile=mishaps, accept=st.booleans())
    def go_round_with_the_client(self, text, at, format, meanwhile, accept):
        self.send_out(text, at, format)
        self.have(meanwhile, text, at)
        self.take_back(text, -1, accept)

    @rule(text=texts, at=places, meanwhile=mishaps)
    def restart_and_restore(self, text, at, meanwhile):
        self.restart(text)
        self.have(meanwhile, text, at)
        self.restore(text)

    def have(self, mishap, text, at):
        {
            "nothing": lambda: None,
            "an edit": lambda: self.edit(text, at),
            "a word": lambda: self.change_the_source(text, at, "a word"),
            "a line more": lambda: self.change_the_source(text, at, "a line more"),
            "a line less": lambda: self.change_the_source(text, at, "a line less"),
            "a move": lambda: self.rename_or_swap(text, "other/film.srt", with_output=True),
            "a restart": lambda: self.restart_and_restore(text, at, "nothing"),
            "a colleague": lambda: self.lend_to_a_colleague(text, at - 1, None),
        }[mishap]()

    @invariant()
    def no_edit_to_an_output_is_destroyed(self):
        self.world.check_outputs_keep_their_edits()


def _exchange(one, other):
    """Either may be missing."""
    aside = one.with_name("aside")
    other.parent.mkdir(parents=True, exist_ok=True)
    for old, new in ((one, aside), (other, one), (aside, other)):
        if old.exists():
            old.rename(new)


TestRealFiles = RealFiles.TestCase
TestRealFiles.settings = settings(
    max_examples=settings().max_examples // 8,
    stateful_step_count=20,
    phases=[Phase.generate],  # Shrinking would take hours.
)
