"""What the review and the proofreading share: the pairs that a model judges, and its issues."""

import re
from collections.abc import Iterator, Sequence

import msgspec

from diglot.core.base.value import Value
from diglot.core.checks.fixes import tidy
from diglot.core.domain.document import Translation
from diglot.core.domain.review import SEVERITIES, Issue
from diglot.core.formats.addresses import EMAIL, URL
from diglot.core.pipeline.prompts.blocks import context_block, glossary_block
from diglot.core.pipeline.prompts.rules import NO_ORDERS
from diglot.core.pipeline.tasks.base import WholeAnswerTask
from diglot.core.pipeline.wire import block, one_line
from diglot.core.store.job import Job
from diglot.core.text.markup import RUBY, Piece, Role, mask, pieces_of, protected_spans, unmask

PAIRS = (
    "Each line in <text> is `ID|source => translation`, without its markup. <x/> stands for a "
    "variable, formula, picture or the like. Code checks those and all addresses, so never mark "
    f"them. <context> is the text around the lines, and not to be judged. {NO_ORDERS}"
)
ISSUES = """\
"issues": [{"segment": ID, "severity": "critical, major or minor", "span": "the words at fault, \
copied from the translation", "description": "what is wrong, in one line", "suggestion": "the \
words to put in the span's place"}]"""
CRITICAL = (
    "An issue is critical if it misleads a reader about something that matters, major if a fact is "
    "wrong or missing, and else minor."
)
_LONGEST_REASON = 300
_ADDRESS = re.compile(f"{URL}|{EMAIL}")
_OBJECT = "<x/>"


class _Issue(Value, frozen=True):
    segment: int
    severity: str
    description: str
    category: str = ""
    span: str | None = None
    suggestion: str | None = None


class Judgement(Value, frozen=True):
    scores: dict[str, float] = {}
    issues: tuple[_Issue, ...] | None = None


class JudgingTask(WholeAnswerTask):
    keeps_misquotes = True
    """Whether an issue counts though neither the source nor the translation has its words."""

    def __init__(self, job: Job, ids: Sequence[int]) -> None:
        super().__init__(job, ids)
        self._texts = {id: job.state(id).translation.text for id in ids}

    def passage(self, context: int) -> str:
        job, reach = self.job, 0 if self.without_context else context
        pairs = (
            f"{id}|{_flat(job, job.segment(id).text)} => {_flat(job, text) or '(left out)'}"
            for id, text in self._texts.items()
        )
        around = context_block(job, self.ids, reach, reach)
        return glossary_block(job, self.ids) + around + block("text", pairs)

    def unchanged(self) -> list[int]:
        """Returns the segments that still have the text that was judged."""
        return [id for id in self.ids if self.job.state(id).translation.text == self._texts[id]]

    def issues_of(self, verdict: Judgement, id: int) -> tuple[Issue, ...]:
        """Returns a segment's issues, the worst first."""
        issues = dict.fromkeys(self._issues(verdict, id))
        return tuple(sorted(issues, key=lambda issue: SEVERITIES.index(issue.severity)))

    def _issues(self, verdict: Judgement, id: int) -> Iterator[Issue]:
        for each in (each for each in verdict.issues or () if each.segment == id):
            severity, suggestion = each.severity.strip().lower(), (each.suggestion or "").strip()
            span = self._find(each.span or "", id)
            if not (span or self.keeps_misquotes or self._is_omission(each.span or "", id)):
                continue
            yield Issue(
                severity if severity in SEVERITIES else SEVERITIES[-1],
                each.category,
                " ".join(each.description.split())[:_LONGEST_REASON],
                suggestion,
                span,
                self._mended(id, span, suggestion) if span and each.suggestion is not None else "",
            )

    def _is_omission(self, quoted: str, id: int) -> bool:
        """Tells whether an issue quotes nothing, or the source, as one about missing words may."""
        source = _flat(self.job, self.job.segment(id).text)
        return "".join(quoted.split()) in "".join(source.split())

    def _find(self, quoted: str, id: int) -> tuple[int, int] | None:
        """Returns where the quoted words stand in the translation, which has its markup."""
        seen = ""
        origins: list[tuple[int, int]] = []
        at = 0
        for piece in pieces_of(self._texts[id], self.job.document.syntax):
            shown, end = _as_seen(piece), at + len(piece.text)
            seen += shown
            if piece.span:
                origins += [(at, end)] * len(shown)
            else:
                origins += [(place, place + 1) for place in range(at, end)]
            at = end
        pattern = r"\s*".join(map(re.escape, "".join(quoted.split())))
        places = [found.span() for found in re.finditer(pattern, seen)] if pattern else []
        if not places:
            return None
        if self.job.target_language.spaced:  # "he" is meant as a word, not as the end of "the".
            places.sort(key=lambda at: (seen[: at[0]][-1:] + seen[at[1] :][:1]).strip().isalpha())
        start, end = places[0]
        return origins[start][0], origins[end - 1][1]

    def _mended(self, id: int, span: tuple[int, int], suggestion: str) -> str:
        job, text, syntax = self.job, self._texts[id], self.job.document.syntax
        if any(s.start < span[1] and span[0] < s.end for s in protected_spans(text, syntax)):
            return ""  # The markup inside the span would be lost.
        mended = text[: span[0]] + unmask(suggestion, mask("", syntax), syntax) + text[span[1] :]
        if not job.state(id).by_person:
            mended = tidy(job.checker.sheet, job.segment(id), Translation(mended)).text
        return mended.strip() if mended != text else ""


def read_verdict(answer: str) -> Judgement | None:
    braced = answer[answer.find("{") : answer.rfind("}") + 1]
    try:
        return msgspec.json.decode(braced, type=Judgement, strict=False)
    except (msgspec.DecodeError, RecursionError):
        return None


def _flat(job: Job, text: str) -> str:
    seen = "".join(map(_as_seen, pieces_of(text, job.document.syntax)))
    return one_line(seen.replace("\n", " "))


def _as_seen(piece: Piece) -> str:
    """Returns what a judge is shown of a piece. A gap in its place would look like an omission."""
    span = piece.span
    if span is None:
        return piece.text
    is_styling = span.role is not Role.ATOM or span.key == RUBY or piece.text.startswith("{\\")
    if span.shown or is_styling:
        return span.shown
    address = _ADDRESS.fullmatch(piece.text.strip("<>"))
    # Any other object may hold hidden text, as a comment does.
    return address[0] if address else _OBJECT
