"""Edits, timing, approvals, term changes, undo, restarts and late answers, in any order."""

import asyncio
import os
import tempfile
from contextlib import suppress
from functools import partial
from pathlib import Path
from unittest.mock import patch

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from diglot.core.base.errors import DiglotError
from diglot.core.commands import approving, corrections, editing, ordering, retiming
from diglot.core.commands.intake import take_in
from diglot.core.commands.terms import TermChangePolicy, set_term
from diglot.core.commands.undo import redo, undo
from diglot.core.config.choices import Choices
from diglot.core.domain.state import Order
from diglot.core.domain.terms import Term
from diglot.core.exchange.delivery import Destination, deliver
from diglot.core.exchange.returns import read_returned
from diglot.core.formats import read_document
from diglot.core.formats.base import Layout
from diglot.core.pipeline.planning import PromptPlanner
from diglot.core.pipeline.tasks.base import AnswerError
from diglot.core.providers.base import Stop
from diglot.core.session.opening import Options
from diglot.core.session.session import Session
from support.jobs import srt
from support.reviewer import Reviewer

LINES = ["We asked Teodor.", "You painted a door.", "They saw Teodor.", "We lost the nets."]
NAMES = ["提奥多", "泰奥多", "西奥多"]
WORDS = "山水风云日月星光海河林花草鸟鱼马"
ids = st.integers(1, len(LINES))
chunks = st.integers(0, 1)


class Desk(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.environment = patch.dict(os.environ, DIGLOT_HOME=self.folder.name)
        self.environment.start()
        self.path = Path(self.folder.name) / "talk.srt"
        self.path.write_text(srt(LINES))
        self.serial = 0
        self.typed = []
        self.with_the_client = []
        self.undoable, self.redoable = [], []
        self.open()
        self.own = self.persons_work()

    def open(self):
        self.session = Session([self.path], Options(Choices({"provider": "none", "chunk_size": 2})))
        (self.job,) = self.session.jobs
        self.flying = {}

    def teardown(self):
        asyncio.run(self.session.close())
        self.environment.stop()
        self.folder.cleanup()

    def fresh_text(self):
        self.serial += 1
        return "".join(WORDS[int(digit, 16)] for digit in f"{self.serial:03x}")

    def persons_work(self):
        states = zip(self.job.ids, self.job.states, strict=True)
        own = ((id, s) for id, s in states if s.approved or s.by_person)
        return {id: (s.translation.text, s.approved) for id, s in own}, self.job.retimed()

    def command(self, action, *arguments):
        """Only a command may change the person's work, and undo must bring back what it changed."""
        store = self.job.work.store
        count = store.run("SELECT count(*) FROM commands WHERE NOT undone")
        with suppress(DiglotError):
            action(*arguments)
        if store.run("SELECT count(*) FROM commands WHERE NOT undone") != count:
            self.undoable.append(self.own)
            self.redoable.clear()
            self.own = self.persons_work()

    @rule(id=ids, name=st.sampled_from(["", *NAMES]))
    def edit(self, id, name):
        self.typed.append((id, text := self.fresh_text() + name))
        self.command(editing.edit, self.job, {id: text})

    @rule(id=ids)
    def join_or_part(self, id):
        is_joined = id + 1 in self.job.joined_with(id)
        self.command(retiming.unjoin if is_joined else retiming.join, self.job, id)

    @rule(id=ids, at=st.integers(0, 6))
    def split(self, id, at):
        text = self.job.state(id).translation.text or self.fresh_text()
        self.command(retiming.split, self.job, id, text, min(at, len(text)))

    @rule(id=ids, edge=st.sampled_from(["start", "end"]), by=st.integers(-6000, 6000))
    def nudge(self, id, edge, by):
        self.command(partial(retiming.nudge, **{edge: by}), self.job, id)

    @rule(id=ids)
    def reset_the_timing(self, id):
        self.command(retiming.reset, self.job, id)

    @rule(id=ids, is_open=st.booleans())
    def open_or_close_an_editor(self, id, is_open):
        editing.keep_unsaved(self.job, id, "写到一半" if is_open else None)

    @rule(number=chunks, action=st.sampled_from([approving.approve, approving.unapprove]))
    def approve(self, number, action):
        self.command(action, self.job, self.job.progress.chunks[number])

    @rule(id=ids)
    def retry(self, id):
        before = self.own
        self.command(ordering.retry, self.job, [id], Order())
        assert self.own == before

    @rule(
        name=st.sampled_from(NAMES),
        remedy=st.sampled_from(
            [TermChangePolicy.REPLACE, TermChangePolicy.FLAG, TermChangePolicy.REPLACE_IN_DRAFTS]
        ),
    )
    def change_the_term(self, name, remedy):
        before = self.own
        self.command(set_term, self.job.glossary, Term("Teodor", name), remedy)
        assert self.own == before or remedy is TermChangePolicy.REPLACE

    @precondition(lambda self: len(self.with_the_client) < 2)
    @rule(id=ids)
    def a_client_corrects_a_table(self, id):
        path = self.path.with_name(f"{self.fresh_text()}.docx")
        asyncio.run(deliver(self.job, Destination(path, "table")))
        client, sent = Reviewer(path), self.job.state(id).translation.text
        client.correct(id, text := self.fresh_text())
        self.with_the_client.append((client.save(path), id, sent, text))

    @precondition(lambda self: self.with_the_client)
    @rule(data=st.data(), accept=st.booleans())
    def import_a_table(self, data, accept):
        path, id, sent, text = data.draw(st.sampled_from(self.with_the_client))
        before = self.job.translations()
        self.command(lambda: take_in(read_returned([self.job], path), accept=accept))
        state = self.job.state(id)
        assert [each.wanted.text for each in state.corrections].count(text) == 1
        if self.job.translations() != before:
            assert accept
            assert self.job.translations() == before | {id: state.translation}
            assert (before[id].text if id in before else "", state.translation.text) == (sent, text)
        assert self.job.blocking(id) or not state.pending_corrections

    @precondition(lambda self: corrections.pending([self.job]))
    @rule(verdict=st.sampled_from([corrections.accept, corrections.reject]))
    def rule_on_a_correction(self, verdict):
        self.command(verdict, corrections.pending([self.job])[0])

    @precondition(lambda self: self.undoable)
    @rule()
    def undo(self):
        assert undo(self.job.work)
        self.redoable.append(self.own)
        self.own = self.undoable.pop()

    @precondition(lambda self: self.redoable)
    @rule()
    def redo(self):
        assert redo(self.job.work)
        self.undoable.append(self.own)
        self.own = self.redoable.pop()

    @rule(number=chunks)
    def send_a_request(self, number):
        if number not in self.flying and (
            task := PromptPlanner(self.job).next_task(self.job.progress.chunks[number])
        ):
            self.flying[number] = (task, list(task.ids))

    @precondition(lambda self: self.flying)
    @rule(data=st.data(), name=st.sampled_from(NAMES), stop=st.sampled_from([..., None, *Stop]))
    def some_of_an_answer_arrives(self, data, name, stop):
        number = data.draw(st.sampled_from(sorted(self.flying)))
        task, waiting = self.flying[number]
        for _ in range(data.draw(st.integers(0, len(waiting)))):
            id = waiting.pop(0)
            task.feed(f"{id}|{self.fresh_text()}{name * ('Teodor' in LINES[id - 1])}\n")
        if stop is not ...:
            del self.flying[number]
            with suppress(AnswerError):
                task.finish(stop)

    @rule()
    def restart(self):
        asyncio.run(self.session.close())
        self.open()

    @invariant()
    def the_persons_work_is_as_they_left_it(self):
        assert self.persons_work() == self.own

    @invariant()
    def the_output_has_every_word_in_cues_that_can_be_played(self):
        job, texts = self.job, self.job.translations()
        layout = Layout(job.target_language, retimed=job.retimed())
        output = job.document.render(texts, layout)
        assert not job.document.verify(output, texts, layout)
        cues = read_document(output, ".srt").segments
        assert all(cue.start < cue.end for cue in cues)
        assert [cue.start for cue in cues] == sorted(cue.start for cue in cues)
        assert set("".join(each.text for each in texts.values())) <= set(output)

    @invariant()
    def the_store_has_what_the_screen_shows_and_all_that_was_typed(self):
        store = self.job.work.store
        assert [row.state for row in store.segments(self.job.record.key)] == list(self.job.states)
        for id, text in self.typed:
            assert text in [r.translation.text for r, _ in store.revisions(self.job.key_of(id))]


TestDesk = Desk.TestCase
TestDesk.settings = settings(stateful_step_count=40)
