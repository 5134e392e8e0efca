"""After any sequence of joins, splits, undoing and changed files, exit 0 means that the output has
each sentence of the source once, in order.

It is the state machine of `test_real_files.py` for prose, whose segments need not be its rows.
The model and the person both translate word by word, so the right output is known.
"""

import asyncio
from contextlib import contextmanager, suppress
from types import SimpleNamespace

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from diglot.core.base.errors import DiglotError
from diglot.core.commands import approving, editing, joining, ordering
from diglot.core.commands.undo import redo, undo
from diglot.core.config.choices import Choices
from diglot.core.domain.state import Order
from diglot.core.session.opening import Options
from diglot.core.session.session import Session
from support.server import to_chinese
from support.world import World

BY_HAND = "亲"
places = st.integers(0, 3)


def letters(text):
    return "".join(filter(str.isalpha, text)).replace(BY_HAND, "")


def translated(source):
    return to_chinese(source).replace(".", "。")


class RealProse(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.world = World()
        self.world.server.script = self.answer
        self.page = SimpleNamespace(path=self.world.files / "page.md")
        self.output = self.page.path.with_suffix(".zh-CN.md")
        self.sentences = [self.world.new_line().source for _ in range(5)]
        self.joined_by_model = 0

    def teardown(self):
        try:
            self.finish()
        finally:
            self.world.close()

    def answer(self, request):
        lines = []
        for at, (id, text) in enumerate(request.records.items()):
            if at == self.joined_by_model and "cont" in request.attributes[id]:
                lines[-1] = f"{lines[-1].rstrip('。')}，{translated(text)}"
                lines.append(f"{id} join|")
            else:
                lines.append(f"{id}|{translated(text)}")
        return "\n".join(lines) + "\n"

    def save(self):
        self.page.path.parent.mkdir(exist_ok=True)
        others = "The harbour office opens at nine.\n\nIt closes at noon on all public holidays.\n"
        self.page.path.write_text(f"{' '.join(self.sentences)}\n\n{others * 3}", "utf-8")

    @contextmanager
    def desk(self):
        session = Session([self.page.path], Options(Choices({"provider": "none"})))
        try:
            with suppress(DiglotError):
                yield session.jobs[0]
        finally:
            asyncio.run(session.close())

    def finish(self):
        """The person mends each flagged row, and then the run must succeed."""
        self.run(0)
        with self.desk() as job:
            flagged = (id for id in job.rows if job.blocking(id) or not job.state(id).revision)
            editing.edit(job, {id: translated(job.segment(id).text) for id in flagged})
        assert self.run(0).code == 0

    @initialize(joined=places)
    def translate_a_page(self, joined):
        self.save()
        assert self.run(joined).code == 0

    @rule(joined=places)
    def run_the_model(self, joined):
        self.run(joined)

    def run(self, joined):
        self.joined_by_model = joined
        outcome = self.world.run_unchecked([self.page], "--overwrite")
        if outcome.code == 0:
            wanted = translated(self.page.path.read_text("utf-8"))
            assert letters(self.output.read_text("utf-8")) == letters(wanted)
        return outcome

    @rule(joined=places, steps=st.integers(20, 120))
    def kill_a_run(self, joined, steps):
        self.joined_by_model = joined
        self.world.run_and_kill([self.page], steps)

    @rule(at=places, command=st.sampled_from([joining.join, joining.join, approving.confirm]))
    def join_or_confirm(self, at, command):
        with self.desk() as job:
            command(job, job.rows[at])

    @rule()
    def part(self):
        with self.desk() as job:
            for id in [id for id in job.rows if len(job.row_of(id)) > 1][:1]:
                joining.part(job, id)

    @rule(at=places)
    def split(self, at):
        with self.desk() as job:
            joining.split_source(job, job.rows[at], job.segment(job.rows[at]).text.rfind(" "))

    @rule(at=places)
    def edit(self, at):
        with self.desk() as job:
            editing.edit(job, {job.rows[at]: BY_HAND + translated(job.segment(job.rows[at]).text)})

    @rule()
    def retry_the_chunk(self):
        with self.desk() as job:
            ordering.retry(job, ordering.unprotected(job, job.progress.chunks[0]), Order())

    @rule(action=st.sampled_from([undo, undo, redo]))
    def undo_or_redo(self, action):
        with self.desk() as job:
            action(job.work)

    @rule(at=places, change=st.sampled_from(["a word", "one more", "one less"]))
    def change_the_source(self, at, change):
        at = min(at, len(self.sentences) - 1)
        if change == "a word":
            self.sentences[at] = self.sentences[at][:-1] + " too."
        elif change == "one more":
            self.sentences.insert(at, self.world.new_line().source)
        elif len(self.sentences) > 2:
            del self.sentences[at]
        self.save()
        with self.desk():
            pass

    @rule()
    def join_two_sentences_in_the_output(self):
        self.output.write_text(self.output.read_text("utf-8").replace("。", "，", 1), "utf-8")
        self.world.diglot("export", self.page.path, "--take-edits")

    @rule(at=places)
    def edit_a_sentence_in_the_output(self, at):
        sentences = self.output.read_text("utf-8").split("。")
        sentences[at] += BY_HAND
        self.output.write_text("。".join(sentences), "utf-8")
        self.world.diglot("export", self.page.path, "--take-edits")


TestRealProse = RealProse.TestCase
TestRealProse.settings = settings(
    max_examples=max(1, settings().max_examples // 10),
    stateful_step_count=12,
    phases=[Phase.generate],
)
