"""Merges a streaming answer by ID, and works out which of its lines can be trusted."""

import re
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from diglot.core.base.messages import N_, message
from diglot.core.checks.debris import without_debris
from diglot.core.checks.drift import shifted_among
from diglot.core.checks.marks import is_chatter
from diglot.core.domain.check_names import CheckName
from diglot.core.domain.document import Kind, Severity, Translation
from diglot.core.domain.state import Doubt
from diglot.core.domain.terms import Term
from diglot.core.pipeline.tasks.base import AnswerError, stop_reason
from diglot.core.pipeline.tasks.segment_writer import SegmentRequest, SegmentWriter, keep_best
from diglot.core.pipeline.tasks.terms import propose
from diglot.core.pipeline.wire import (
    JOIN,
    AppealLine,
    Fence,
    Line,
    Reader,
    Record,
    StrayLine,
    parse_line,
)
from diglot.core.providers.base import Stop
from diglot.core.sheet.sounds import is_only_sound
from diglot.core.store.job import Job
from diglot.core.text.markup import PLACEHOLDER, Masked, unmask

MERGED = Doubt(
    CheckName.ID, N_("The answer skipped the next segment, which may have been merged into this.")
)
DOUBLED = Doubt(CheckName.ID, N_("The answer had two different lines for this segment."))
RUN_ON = Doubt(
    CheckName.ID, N_("A stray line followed this one in the answer, and may be the rest of it.")
)
SHORT = Doubt(
    CheckName.ID,
    message("The answer ended before its last ID, so its lines may be under wrong IDs."),
)
SHIFTED = Doubt(
    CheckName.DRIFT, N_("This seems to translate another line of its request."), Severity.APPEALABLE
)

_ROLE = re.compile(r"(?:speaker|host|guest|interviewe[er]|narrator|[a-z])[\s\d_]*", re.IGNORECASE)
_CHECK_EVERY = 20
_PLAUSIBLE_MERGES = 3


class AnswerMerger:
    def __init__(self, job: Job, asked: Mapping[int, SegmentRequest], *, may_join: bool) -> None:
        self._job = job
        self._writers = {id: SegmentWriter(job, id, each) for id, each in asked.items()}
        self._order = list(asked)
        # To pass over a cue that is only sound is to drop it, and casts no doubt on its neighbour.
        self._sounds = {id for id in asked if self._is_droppable(id)}
        self._spoken = [id for id in asked if id not in self._sounds]
        self._before = dict(zip(self._spoken[1:], self._spoken, strict=False))
        self._joinable = {
            self._before[id] for id in self._before if may_join and asked[id].continues
        }
        """The records that may hold the words of the next one too."""
        self._reader = Reader()
        self._answers: dict[int, Record] = {}
        self._marks: dict[int, dict[str, str]] = {}
        self._doubts: dict[int, Doubt] = {}
        self._appeals: list[AppealLine] = []
        self._proposals: list[Term] = []
        self._last: int | None = None
        """The latest record, which a stray line would be the rest of."""
        self._fenced = self._strayed = False
        self._showing: int | None = None
        self.made_progress = False

    def feed(self, text: str) -> None:
        if lines := self._reader.feed(text):
            with self._job.work.transaction():
                self._take(lines)
        self._show(self._reader.unfinished)

    def finish(self, stop: Stop | None) -> None:
        self._show("")
        with self._job.work.transaction():
            if stop is Stop.COMPLETE:
                self._take(self._reader.end())
                self._drop_unanswered_sounds()
            # An appeal alone answers a record only if it is one that can be heard.
            heard = {
                appeal.id
                for appeal in self._appeals
                if not self._writers[appeal.id].refusal(appeal)
            }
            answered = {*self._answers, *heard}
            short = stop is Stop.COMPLETE and self._ends_short(answered)
            self.made_progress = bool(answered) and not short
            for id, writer in self._writers.items():
                if short:
                    writer.distrust(SHORT)
                elif id in heard:
                    writer.keep()
                elif id not in answered and stop is Stop.COMPLETE and (answered or self._appeals):
                    self._miss(id, answered)
            if not short:
                self._look_for_shift()
            for appeal in self._appeals:
                self._writers[appeal.id].appeal(appeal)
            if self._proposals and not short:
                propose(self._job, self._proposals, list(self._answers))
            self._job.checker.check(self._order)
            keep_best(self._job, self._order)
        if short:
            raise AnswerError(SHORT.message)
        if stop and not answered and not self._appeals:
            raise AnswerError(stop_reason(stop))

    def _take(self, lines: Sequence[Line]) -> None:
        for line in lines:
            if line is None:
                continue
            if isinstance(line, Fence):
                self._fenced = True
            elif isinstance(line, StrayLine):
                # It is closing chatter only if it reads so, and no more records follow.
                self._strayed = True
                if not self._fenced and not is_chatter(self._job.checker.sheet, line.text):
                    self._suspect(self._last, RUN_ON)
            elif isinstance(line, Term):
                self._proposals.append(line)
                self._last = None
            elif line.id not in self._writers:
                self._suspect(self._last, RUN_ON)
            else:
                if self._strayed:
                    self._suspect(self._last, RUN_ON)
                self._last, self._fenced, self._strayed = line.id, False, False
                self._take_record(line)

    def _take_record(self, record: Record | AppealLine) -> None:
        id = record.id
        if isinstance(record, AppealLine):
            self._appeals.append(record)
            self._lift_doubt(self._before.get(id))
            self._last = None
        elif not record.is_answer:
            if self._takes(id, record.mark):
                self._marks.setdefault(id, {})[record.mark] = record.text
                self._write(id)
        elif record.mark == "drop" and "drop" not in self._job.profile.marks:
            return
        elif id not in self._answers:
            if not (answer := self._as_meant(record)):
                return
            self._note_gap(id)
            self._answers[id] = answer
            self._write(self._job.row_of(id).start if answer.mark == JOIN else id)
            if id in self._joinable:  # Until the next line says whether it does.
                self._suspect(id, MERGED)
            if len(self._answers) % _CHECK_EVERY == 0:
                self._job.checker.check(self._order)
        elif record != self._answers[id]:
            self._suspect(id, DOUBLED)

    def _as_meant(self, record: Record) -> Record | None:
        """Makes the join that a record asks for. Returns None if the record counts as skipped."""
        writer = self._writers[record.id]
        before = self._before.get(record.id)
        if record.mark != JOIN:  # An empty answer may be a join that does not say so.
            return record if record.text or record.mark or before not in self._joinable else None
        first = self._job.row_of(record.id - 1).start if before in self._joinable else 0
        if record.text and not (
            first in self._answers and record.text in self._answers[first].text
        ):
            return replace(record, mark="")  # It has words of its own.
        is_joined = first in self._answers and writer.join_to(self._writers[first])
        return record if is_joined else None

    def _takes(self, id: int, mark: str) -> bool:
        """Tells whether to take a mark. A speaker whom the source names is not overruled."""
        segment = self._job.segment(id)
        named = segment.speaker and not _ROLE.fullmatch(segment.speaker)
        settled = segment.kind is Kind.TITLE or segment.continues or (mark == "speaker" and named)
        return mark in self._job.profile.marks and not settled

    def _is_droppable(self, id: int) -> bool:
        job = self._job
        wanted = job.state(id).order or job.state(id).rulings
        return (
            "drop" in job.profile.marks
            and not wanted
            and is_only_sound(job.checker.sheet, job.checker.sheet[id])
        )

    def _drop_unanswered_sounds(self) -> None:
        if self._answers or not self._spoken:
            for id in self._sounds - set(self._answers):
                self._take_record(Record(id, "sound", "drop"))

    def _note_gap(self, id: int) -> None:
        """Doubts the record before a skipped ID at once, in case the answer never ends."""
        appealed = {appeal.id for appeal in self._appeals}
        before = self._before.get(id)
        self._lift_doubt(before)
        if before not in self._answers and before not in appealed:
            while before is not None and before not in self._answers:
                before = self._before.get(before)
            self._suspect(before, MERGED)

    def _lift_doubt(self, id: int | None) -> None:
        """Withdraws the doubt that a record was merged, since the next one has come after all."""
        first = id and self._job.row_of(id).start
        if first and self._doubts.get(first) is MERGED:
            del self._doubts[first]
            self._writers[first].doubt(None)

    def _miss(self, id: int, answered: set[int]) -> None:
        self._writers[id].miss()
        if (before := self._before.get(id)) in answered:
            self._suspect(before, MERGED)

    def _ends_short(self, answered: set[int]) -> bool:
        """Tells whether just a few last IDs are missing, as when two records were merged."""
        missing = next((n for n, id in enumerate(reversed(self._spoken)) if id in answered), 0)
        spoken_for = any(appeal.id == self._order[-1] for appeal in self._appeals)
        return not spoken_for and 0 < missing <= max(_PLAUSIBLE_MERGES, len(self._order) // 5)

    def _look_for_shift(self) -> None:
        """Seeks a shift among scattered records, which the `drift` check cannot see."""
        has_written = [id for id, writer in self._writers.items() if writer.has_written]
        if has_written and has_written[-1] - has_written[0] >= len(has_written) > 1:
            for id in shifted_among(self._job.checker.sheet, has_written):
                self._suspect(id, SHIFTED)

    def _suspect(self, id: int | None, doubt: Doubt) -> None:
        id = id and self._job.row_of(id).start
        if id in self._answers and self._doubts.get(id) in (None, MERGED):
            self._doubts[id] = doubt
            self._writers[id].doubt(doubt)

    def _write(self, id: int) -> None:
        if not (record := self._answers.get(id)) or record.mark == JOIN:
            return
        writer, marks = self._writers[id], self._marks.get(id, {})
        words = {name: _plain(text) for name, text in marks.items() if name != "para"}
        translation = Translation(**words, para="para" in marks)  # type: ignore[arg-type]
        if record.mark == "drop":
            translation = replace(translation, drop=_plain(record.text) or N_("no reason given"))
        else:
            source = self._masked(self._job.row_of(id))
            answer = without_debris(self._job.checker.sheet, record.text, source.text, id)
            if not source.markup.keys() >= set(PLACEHOLDER.findall(answer)):
                source = self._masked(self._job.paragraph_of(id))  # Markup moves with its words.
            text = unmask(answer, source, self._job.document.syntax)
            top = record.mark == "top" and "top" in self._job.profile.marks
            translation = replace(translation, text=text, top=top)
        if translation.text.strip() or translation.drop or not writer.asked.state.translation.text:
            writer.put(translation)
        else:
            writer.miss()  # Nothing is no better than what is there.

    def _masked(self, ids: range) -> Masked:
        """Returns the records among these as one source."""
        sources = [self._writers[id].asked.masked for id in ids if id in self._writers]
        markup = {name: piece for each in sources for name, piece in each.markup.items()}
        return Masked(" ".join(each.text for each in sources), markup)

    def _show(self, unfinished: str) -> None:
        live = self._job.activity.arriving
        live.pop(self._showing or 0, None)
        line = parse_line(unfinished) if "|" in unfinished else None
        if isinstance(line, Record) and line.id in self._writers and line.mark in ("", "top"):
            live[line.id], self._showing = line.text, line.id


def _plain(text: str) -> str:
    return " ".join(PLACEHOLDER.sub("", text).replace("<br>", " ").split())
