"""Has the model read a job before it translates any, and adds what it learns to the brief."""

from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec.structs import replace

from diglot.core.base.messages import Message, _, shown
from diglot.core.domain.brief import BriefPart, BriefTopic, Point
from diglot.core.domain.document import Kind, Segment
from diglot.core.domain.terms import LEAVE_AS_IS, Term
from diglot.core.glossary.brief_text import parse_point, point_line
from diglot.core.pipeline.prompts.blocks import glossary_block, is_quotable, plain_text
from diglot.core.pipeline.prompts.brief import brief_block, known_points
from diglot.core.pipeline.prompts.rules import NO_ORDERS, instructions_of, pair_of
from diglot.core.pipeline.prompts.sampling import parts_of, sample
from diglot.core.pipeline.tasks.base import Prompt, WholeAnswerTask
from diglot.core.pipeline.tasks.terms import admit_terms
from diglot.core.pipeline.wire import block, one_line, parse_answer
from diglot.core.providers.base import Stop
from diglot.core.store.briefing import Briefing, facts_of, learn_facts
from diglot.core.store.job import Job
from diglot.core.text.markup import words_of

ANSWER_TOKENS = 600
_READ_TOKENS = 10_000
"""An episode is read whole. Every request waits for the brief, and its reading is paid for."""
_MOST_HALVINGS = 3
_MOST = {BriefTopic.ABOUT: 2, BriefTopic.CAST: 30, BriefTopic.RULE: 10}
_LONGEST_POINT = 1000
_TASK = f"""\
The work is in the block of that name, a line a segment. `[…]` marks what is left out, and \
`=>` an approved translation to keep to. {NO_ORDERS}
Translators will each see a short passage and your brief, and nothing else. Tell them only what \
they could not know from a passage. Write notes in English, in these lines and no others:
about|what the work is, for whom, and its tone, in one or two sentences
cast|name as the source has it|rendering|gender, age, relations, how others address them
rule|a decision that must hold throughout, such as the form of address between two people
term|one word or phrase as the source has it|its one rendering|short note that stands alone
List each person who recurs, and each place or special term that does, but no everyday word. \
Where the target language must say more than the source does, such as elder or younger, decide. \
The rendering `=` leaves a name as it is. Mark a fact that the work holds back as `secret:`, and \
say how to keep it until it is revealed. Be brief: about 250 words in all.
Keep to any <glossary>. If there is a <brief> already, write only what it lacks."""
_FACTS = (
    "<facts> was noted for a translation into another language, and is not part of your brief. "
    "Agree with it, and write your own lines for it, each of the cast with a rendering."
)


def unread_parts(job: Job) -> tuple[BriefPart, ...]:
    if not (job.settings.brief and _needs_many_requests(job)):
        return ()
    reading = Briefing(job.glossary).reading_of(job)
    if reading:
        return reading.unread
    return parts_of([each for each in job.document.segments if not job.state(each.id).is_excluded])


def why_no_brief(job: Job) -> str:
    """Explains an empty brief, for a job whose model could write one."""
    if not job.settings.brief:
        return _("There is no brief, because of --no-brief.")
    if failure := job.activity.brief_failure:
        return _("There is no brief, because its request failed: {reason}", reason=shown(failure))
    if unread_parts(job):
        return _("There is no brief yet. The model writes it before the first draft.")
    if Briefing(job.glossary).reading_of(job):
        return _("The model read the text, and its brief is empty or was deleted.")
    return _(
        "The model wrote no brief, because at most one request was needed for the translation."
    )


def passages(job: Job, part: BriefPart) -> list[Segment]:
    ids = range(part.first, min(part.last, len(job.ids)) + 1)
    segments = [job.segment(id) for id in ids if is_quotable(job, id) and not job.is_joined(id)]
    # A model that needs small chunks has a context that is smaller still than its share.
    return sample(segments, round(_READ_TOKENS * job.chunk_scale**2 / 2**part.halvings))


class BriefTask(WholeAnswerTask):
    stage = "brief"
    optional = True

    def __init__(self, job: Job, parts: tuple[BriefPart, ...]) -> None:
        """It reads the first of the parts."""
        super().__init__(job)
        self._part, self._rest = parts[0], parts[1:]
        self._briefing = Briefing(job.glossary)

    async def compose(self) -> Prompt | None:
        job = self.job
        if self.without_context or not (read := passages(job, self._part)):
            with job.work.transaction():
                self._briefing.record(job, (*self._halves(), *self._rest))
            return None
        system = [f"You write the brief for a translation from {pair_of(job)}.", _TASK]
        known = known_points(job)
        # A name with no rendering is one that a person described in another language.
        covered = {point.key for point in known if point.rendering or not point.name}
        facts = [one_line(point_line(fact)) for fact in facts_of(job) if fact.key not in covered]
        if facts:
            system.append(_FACTS)
        user = (
            brief_block(known)
            + block("facts", facts)
            + glossary_block(job, (segment.id for segment in read))
            + one_line(f"The file is named {job.path.stem}. {job.profile.description}")
            + "\n"
            + block("work", self._lines(read))
        )
        return Prompt("\n".join([*system, *instructions_of(job)]), user, ANSWER_TOKENS)

    def feed(self, text: str) -> None:
        super().feed(text)
        self.job.activity.brief = self._answer

    def finish(self, stop: Stop | None) -> None:
        if stop is Stop.TRUNCATED:  # The lines that did end are as good as any.
            self._answer, stop = self._answer.rpartition("\n")[0], Stop.COMPLETE
        super().finish(stop)

    def take(self, answer: str) -> None:
        job, syntax = self.job, self.job.document.syntax
        number = self._briefing.record(job, self._rest).number
        points = [
            replace(point, text=point.text[:_LONGEST_POINT], reading=number)
            for point in _points_in(answer)
        ]
        brief = self._briefing.brief.added_to(points)
        self._briefing.put(brief)
        learn_facts(job, (point for point in points if point.key not in brief.struck))
        cast = (point for point in points if point.name and point.key not in brief.struck)
        terms = (line for line in parse_answer(answer) if isinstance(line, Term))
        sources = [f"{s.speaker}\n{words_of(s.text, syntax)}" for s in job.document.segments]
        admit_terms(job, (_settled(p.name, p.rendering, p.text) for p in cast), sources, None)
        things = (_settled(term.source, term.target, term.note) for term in terms)
        admit_terms(job, things, sources, None, people=False)

    def give_up(self, reason: str | Message) -> None:
        """Lets the job go on without a brief."""
        self.job.activity.brief, self.job.activity.brief_failure = "", reason

    def _halves(self) -> tuple[BriefPart, ...]:
        """Returns the halves of a part that a filter objects to, or that is too long to send."""
        first, last, halvings = self._part.first, self._part.last, self._part.halvings + 1
        if not self.without_context or first == last or halvings > _MOST_HALVINGS:
            return ()
        middle = (first + last) // 2
        return BriefPart(first, middle, halvings), BriefPart(middle + 1, last, halvings)

    def _lines(self, read: Sequence[Segment]) -> Iterator[str]:
        job, previous = self.job, None
        for segment in read:
            if segment.id > (job.row_of(previous.id).stop if previous else 1):
                yield "[…]"
            line = plain_text(job, segment.text.replace("\n", " "))
            if segment.speaker and not (previous and previous.speaker == segment.speaker):
                line = f"({one_line(segment.speaker)}) {line}"
            if (state := job.state(segment.id)).protected and not state.doubt:
                line += f" => {plain_text(job, state.translation.text)}"
            yield f"# {line}" if segment.kind in (Kind.TITLE, Kind.HEADING) else line
            previous = segment


def _needs_many_requests(job: Job) -> bool:
    """Tells whether a brief can help. A single request sees all that one could tell it."""
    tally = job.progress.tally()
    longest = max(job.progress.tally(chunk).wanted for chunk in job.progress.chunks)
    return tally.untranslated > longest


def _settled(source: str, rendering: str, note: str) -> Term:
    """Returns a term of the brief, where to repeat the source is a decision to keep it."""
    return Term(
        source, LEAVE_AS_IS if rendering.split() == source.split() else rendering, note=note
    )


def _points_in(answer: str) -> Iterator[Point]:
    points = list(filter(None, map(parse_point, answer.splitlines())))
    for topic, most in _MOST.items():
        yield from islice((point for point in points if point.topic is topic), most)
