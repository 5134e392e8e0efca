"""A job's status, as `diglot status --json` and status.json give it."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from diglot.core.base.messages import N_, Message, _
from diglot.core.base.money import dollars_of, money
from diglot.core.domain.document import Finding
from diglot.core.domain.readers import Sample, readers_of, sample_of
from diglot.core.domain.tally import count
from diglot.core.store.snapshot import Snapshot

Status = dict[str, Any]
Words = Callable[[str | Message], str]
"""How findings are put: `str` gives English, for JSON, and `shown` the person's language."""


def status_of(snapshot: Snapshot, words: Words = str) -> Status:
    record, states = snapshot.record, dict(enumerate(snapshot.states, 1))
    tally = count(states.values(), snapshot.allowed)
    findings = {id: state.open_findings(id, snapshot.allowed) for id, state in states.items()}
    usages = [row.usage for row in snapshot.spending]
    return {
        "source": Path(record.path).name,
        "path": record.path,
        "from": record.source_language,
        "to": record.target_language,
        "profile": record.profile,
        "work": snapshot.folder.parent.parent.name,
        "folder": str(snapshot.folder),
        "output": record.output or None,
        "source_changed": False,
        "written": record.output_is_current,
        "complete": tally.complete,
        "segments": tally.segments,
        "translated": tally.translated,
        "kept": tally.kept,
        "approved": tally.approved,
        "dropped": sum(
            bool(s.translation.drop) and not s.translation.is_joined for s in states.values()
        ),
        "read_by": readers_of(snapshot.states)._asdict(),
        "spot_check": _spot_check_json(sample_of(snapshot.states)),
        "findings": [finding_json(each, words) for found in findings.values() for each in found],
        "appeals": [
            {"segment": id, "check": str(appeal.check), "reason": appeal.reason}
            for id, state in states.items()
            if state.appeals
            for appeal in state.pending_appeals(findings[id])
        ],
        "comments": [
            {"segment": id, "author": comment.author, "text": comment.text}
            for id, state in states.items()
            if state.comments
            for comment in state.open_comments
        ],
        "corrections": [
            {
                "segment": id,
                "author": correction.author,
                "comment": correction.comment,
                "sent": correction.sent.shown,
                "present": state.translation.shown,
                "wanted": correction.wanted.shown,
            }
            for id, state in states.items()
            if state.corrections
            for correction in state.pending_corrections
        ],
        "unmatched": [{"file": u.file, "line": u.line, "text": u.text} for u in record.unmatched],
        "usage": {
            "input_tokens": sum(usage.all_input_tokens for usage in usages),
            "output_tokens": sum(usage.output_tokens for usage in usages),
            "cache_read_tokens": sum(usage.cache_read_tokens for usage in usages),
            "cache_write_tokens": sum(usage.cache_write_tokens for usage in usages),
            "requests": sum(row.requests for row in snapshot.spending),
            "dollars": dollars_of(row.dollars for row in snapshot.spending),
        },
    }


def finding_json(finding: Finding, words: Words) -> dict[str, object]:
    return {
        "segment": finding.segment,
        "check": str(finding.check),
        "blocking": finding.blocking,
        "message": words(finding.wording),
        **({"severity": finding.grade} if finding.grade else {}),
    }


def _spot_check_json(sample: Sample) -> dict[str, object] | None:
    return {**sample._asdict(), "errors_left": list(sample.errors_left)} if sample.drawn else None


def usage_line(status: Status) -> str:
    usage = status["usage"]
    wording = N_("{input_tokens:,} tokens in and {output_tokens:,} out, {price}.")
    return _(wording, **usage, price=money(usage["dollars"]))


def ranges(ids: Iterable[int]) -> str:
    """Returns a list of IDs such as `3, 7-9`."""
    runs: list[list[int]] = []
    for id in ids:
        if runs and runs[-1][1] == id - 1:
            runs[-1][1] = id
        else:
            runs.append([id, id])
    return ", ".join(str(first) if first == last else f"{first}-{last}" for first, last in runs)
