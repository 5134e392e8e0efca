"""Merges a streaming answer by ID, and works out which of its lines can be trusted."""

import re
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from diglot.core.base.messages import N_, message
from diglot.core.checks.debris import without_debris
from diglot.core.checks.drift import shifted_among
from diglot.core.checks.marks import is_chatter
from diglot.core.checks.sdh import is_only_sound
from diglot.core.domain.document import Kind, Severity, Translation
from diglot.core.domain.state import Doubt
from diglot.core.domain.terms import Term
from diglot.core.pipeline.tasks.base import AnswerError, stop_reason
from diglot.core.pipeline.tasks.landing import Asked, Landing, keep_best
from diglot.core.pipeline.tasks.terms import propose
from diglot.core.pipeline.wire import (
    Fence,
    Line,
    Plea,
    Reader,
    Record,
    Stray,
    parse_line,
)
from diglot.core.providers.base import Stop
from diglot.core.store.job import Job
from diglot.core.text.markup import PLACEHOLDER, unmask

MERGED = Doubt(
    "id", N_("The answer skipped the next segment, which may have been merged into this.")
)
DOUBLED = Doubt("id", N_("The answer had two different lines for this segment."))
RUN_ON = Doubt("id", N_("A stray line followed this one in the answer, and may be the rest of it."))
SHORT = Doubt(
    "id", message("The answer ended short of its last ID, so its lines may be under wrong IDs.")
)
SHIFTED = Doubt(
    "drift", N_("This seems to translate another line of its request."), Severity.APPEALABLE
)

_ROLE = re.compile(r"(?:speaker|host|guest|interviewe[er]|narrator|[a-z])[\s\d_]*", re.IGNORECASE)
_CHECK_EVERY = 20
_PLAUSIBLE_MERGES = 3


class Intake:
    def __init__(self, job: Job, asked: Mapping[int, Asked]) -> None:
        self._job = job
        self._landings = {id: Landing(job, id, each) for id, each in asked.items()}
        self._order = list(asked)
        # To pass over a cue that is only sound is to drop it, and casts no doubt on its neighbour.
        self._sounds = {id for id in asked if self._is_droppable(id)}
        self._spoken = [id for id in asked if id not in self._sounds]
        self._before = dict(zip(self._spoken[1:], self._spoken, strict=False))
        self._reader = Reader()
        self._answers: dict[int, Record] = {}
        self._marks: dict[int, dict[str, str]] = {}
        self._doubts: dict[int, Doubt] = {}
        self._pleas: list[Plea] = []
        self._proposals: list[Term] = []
        self._last: int | None = None
        """The latest record, which a stray line would be the rest of."""
        self._fenced = self._strayed = False
        self._showing: int | None = None
        self.advanced = False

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
            heard = {plea.id for plea in self._pleas if not self._landings[plea.id].refusal(plea)}
            answered = {*self._answers, *heard}
            short = stop is Stop.COMPLETE and self._ends_short(answered)
            self.advanced = bool(answered) and not short
            for id, landing in self._landings.items():
                if short:
                    landing.distrust(SHORT)
                elif id in heard:
                    landing.keep()
                elif id not in answered and stop is Stop.COMPLETE and (answered or self._pleas):
                    self._miss(id, answered)
            if not short:
                self._look_for_shift()
            for plea in self._pleas:
                self._landings[plea.id].appeal(plea)
            if self._proposals and not short:
                propose(self._job, self._proposals, list(self._answers))
            self._job.checker.check(self._order)
            keep_best(self._job, self._order)
        if short:
            raise AnswerError(SHORT.message)
        if stop and not answered and not self._pleas:
            raise AnswerError(stop_reason(stop))

    def _take(self, lines: Sequence[Line]) -> None:
        for line in lines:
            if line is None:
                continue
            if isinstance(line, Fence):
                self._fenced = True
            elif isinstance(line, Stray):
                # It is closing chatter only if it reads so, and no more records follow.
                self._strayed = True
                if not self._fenced and not is_chatter(self._job.checker.sheet, line.text):
                    self._suspect(self._last, RUN_ON)
            elif isinstance(line, Term):
                self._proposals.append(line)
                self._last = None
            elif line.id not in self._landings:
                self._suspect(self._last, RUN_ON)
            else:
                if self._strayed:
                    self._suspect(self._last, RUN_ON)
                self._last, self._fenced, self._strayed = line.id, False, False
                self._take_record(line)

    def _take_record(self, record: Record | Plea) -> None:
        id = record.id
        if isinstance(record, Plea):
            self._pleas.append(record)
            self._last = None
        elif not record.is_answer:
            if self._takes(id, record.mark):
                self._marks.setdefault(id, {})[record.mark] = record.text
                self._land(id)
        elif record.mark == "drop" and "drop" not in self._job.profile.marks:
            return
        elif id not in self._answers:
            self._note_gap(id)
            self._answers[id] = record
            self._land(id)
            if len(self._answers) % _CHECK_EVERY == 0:
                self._job.checker.check(self._order)
        elif record != self._answers[id]:
            self._suspect(id, DOUBLED)

    def _takes(self, id: int, mark: str) -> bool:
        """The source knows best who speaks, unless all that it gives is a role or a number."""
        segment = self._job.segment(id)
        named = segment.speaker and not _ROLE.fullmatch(segment.speaker)
        settled = segment.kind is Kind.TITLE or (mark == "speaker" and named)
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
        """Said at once, and not at the answer's end, in case the end never comes."""
        appealed = {plea.id for plea in self._pleas}
        before = self._before.get(id)
        if before is not None and self._doubts.get(before) is MERGED:
            del self._doubts[before]  # It was late, not skipped.
            self._landings[before].doubt(None)
        elif before not in self._answers and before not in appealed:
            while before is not None and before not in self._answers:
                before = self._before.get(before)
            self._suspect(before, MERGED)

    def _miss(self, id: int, answered: set[int]) -> None:
        self._landings[id].miss()
        if (before := self._before.get(id)) in answered:
            self._suspect(before, MERGED)

    def _ends_short(self, answered: set[int]) -> bool:
        """Merging two records and numbering on leaves just this trace. Stopping early is honest."""
        missing = next((n for n, id in enumerate(reversed(self._spoken)) if id in answered), 0)
        spoken_for = any(plea.id == self._order[-1] for plea in self._pleas)
        return not spoken_for and 0 < missing <= max(_PLAUSIBLE_MERGES, len(self._order) // 5)

    def _look_for_shift(self) -> None:
        """The `drift` check compares neighbours, so it cannot see one among scattered records."""
        landed = [id for id, landing in self._landings.items() if landing.landed]
        if landed and landed[-1] - landed[0] >= len(landed) > 1:
            for id in shifted_among(self._job.checker.sheet, landed):
                self._suspect(id, SHIFTED)

    def _suspect(self, id: int | None, doubt: Doubt) -> None:
        if id in self._answers and self._doubts.get(id) in (None, MERGED):
            self._doubts[id] = doubt
            self._landings[id].doubt(doubt)

    def _land(self, id: int) -> None:
        if not (record := self._answers.get(id)):
            return
        landing, marks = self._landings[id], self._marks.get(id, {})
        words = {name: _plain(text) for name, text in marks.items() if name != "para"}
        translation = Translation(**words, para="para" in marks)  # type: ignore[arg-type]
        if record.mark == "drop":
            translation = replace(translation, drop=_plain(record.text) or N_("no reason given"))
        else:
            source = landing.asked.masked
            answer = without_debris(self._job.checker.sheet, record.text, source.text, id)
            text = unmask(answer, source, self._job.document.syntax)
            top = record.mark == "top" and "top" in self._job.profile.marks
            translation = replace(translation, text=text, top=top)
        if translation.text.strip() or translation.drop or not landing.asked.state.translation.text:
            landing.put(translation)
        else:
            landing.miss()  # Nothing is no better than what is there.

    def _show(self, unfinished: str) -> None:
        live = self._job.live
        live.pop(self._showing or 0, None)
        line = parse_line(unfinished) if "|" in unfinished else None
        if isinstance(line, Record) and line.id in self._landings and line.mark in ("", "top"):
            live[line.id], self._showing = line.text, line.id


def _plain(text: str) -> str:
    return " ".join(PLACEHOLDER.sub("", text).replace("<br>", " ").split())
