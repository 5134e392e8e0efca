"""REPORT.md and status.json, in each job's folder."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence

from diglot.core.base.files import blame, write_atomically
from diglot.core.base.messages import _, shown
from diglot.core.base.money import money
from diglot.core.exchange.signoff import FileState, sign_off
from diglot.core.exchange.status import Status, ranges, status_of, usage_line
from diglot.core.store.snapshot import Snapshot

_MARKDOWN = re.compile(r"[\\`*_\[\]<>|&]")
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def write_reports(snapshot: Snapshot) -> None:
    status = status_of(snapshot)
    with blame(snapshot.folder):
        snapshot.folder.mkdir(parents=True, exist_ok=True)
        compact = json.dumps(status, ensure_ascii=False, separators=(",", ":"))
        write_atomically(snapshot.folder / "status.json", compact + "\n", is_copy=True)
        worded = status_of(snapshot, shown) if status["findings"] else status
        report = "\n".join(_report(snapshot, worded)) + "\n"
        write_atomically(snapshot.folder / "REPORT.md", report, is_copy=True)


def _report(snapshot: Snapshot, status: Status) -> Iterator[str]:
    states = dict(enumerate(snapshot.states, 1))

    def texts(id: int) -> tuple[int, str, str]:
        source = states[id].corrected_source or snapshot.segments[id - 1].text
        return id, source, states[id].translation.text

    pair = {"source": status["from"], "target": status["to"]}
    yield "# " + _("{file}: {source} to {target}", file=_plain(status["source"]), **pair) + "\n"
    yield from (f"- {line}" for line in _standing(snapshot, status))
    yield f"\n## {_('Sign-off')}\n"
    for heading, lines in sign_off([FileState("", snapshot.states, snapshot.allowed)]):
        yield f"- {heading}"
        yield from (f"  - {line}" for line in lines)

    opening = (_("Segment"), _("Source"), _("Translation"), _("Check"))
    for title, blocking in ((_("Blocking findings"), True), (_("Notes"), False)):
        chosen = (f for f in status["findings"] if f["blocking"] is blocking)
        rows = ((*texts(f["segment"]), f["check"], f["message"]) for f in chosen)
        yield from _table(title, (*opening, _("Finding")), rows)
    yield from _table(
        _("Pending appeals"),
        (*opening, _("The model's reason")),
        ((*texts(a["segment"]), a["check"], a["reason"]) for a in status["appeals"]),
    )
    for title, resolved in ((_("Open comments"), False), (_("Resolved comments"), True)):
        yield from _table(
            title,
            (_("Segment"), _("Source"), _("Translation"), _("Author"), _("Comment"), _("Answers")),
            (
                (*texts(id), c.author, c.text, " ".join(f"{a.author}: {a.text}" for a in c.answers))
                for id, state in states.items()
                for c in state.comments
                if c.resolved is resolved
            ),
        )
    yield from _table(
        _("Decisions"),
        (
            _("Segment"),
            _("Text"),
            _("Check"),
            _("Decision"),
            _("The model's reason"),
            _("The reviewer's reason"),
        ),
        (
            (id, ruling.text, ruling.check, shown(ruling.verdict), ruling.plea, ruling.reason)
            for id, state in states.items()
            for ruling in state.rulings
        ),
    )
    yield from _table(
        _("Allowed throughout the work"), (_("Check"), _("Phrase")), sorted(snapshot.allowed)
    )
    yield from _table(
        _("Appeals that were refused"),
        (_("Segment"), _("Check"), _("The model's reason"), _("Refused because")),
        (
            (id, appeal.check, appeal.reason, shown(appeal.refusal))
            for id, state in states.items()
            for appeal in state.appeals
            if appeal.refusal
        ),
    )
    yield from _table(
        _("Left out"),
        (_("Segment"), _("Source"), _("Reason")),
        (
            (*texts(id)[:2], shown(s.translation.drop))
            for id, s in states.items()
            if s.translation.drop and not s.translation.is_joined
        ),
    )
    yield from _table(
        _("Text that matches no segment"),
        (_("File"), _("Line"), _("Text")),
        ((shown(each.file), each.line, each.text) for each in snapshot.record.unmatched),
    )
    yield from _table(
        _("Cost by stage"),
        (
            _("Stage"),
            _("Model"),
            _("Requests"),
            _("Tokens in"),
            _("Of which cached"),
            _("Tokens out"),
            _("Cost"),
        ),
        (
            (
                *(shown(row.stage), row.model, row.requests, row.usage.all_input_tokens),
                *(row.usage.cache_read_tokens, row.usage.output_tokens, money(row.dollars)),
            )
            for row in snapshot.spending
        ),
    )


def _standing(snapshot: Snapshot, status: Status) -> Iterator[str]:
    yield _("{translated:,} of {segments:,} segments translated, {approved:,} approved.", **status)
    if status["output"] and status["written"]:
        yield _("Written to {path}.", path=_plain(status["output"]))
    elif status["output"]:
        yield _("Written to {path}, and out of date.", path=_plain(status["output"]))
    if missing := [id for id, state in enumerate(snapshot.states, 1) if state.is_missing]:
        yield _("Not translated: {ids}.", ids=ranges(missing))
    if kept := [id for id, state in enumerate(snapshot.states, 1) if state.is_kept]:
        yield _("Kept as they are: {ids}.", ids=ranges(kept))
    yield usage_line(status)


def _table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[str]:
    if lines := [f"| {' | '.join(_plain(str(cell)) for cell in row)} |" for row in rows]:
        yield f"\n## {title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}"
        yield from lines


def _plain(text: str) -> str:
    return _CONTROLS.sub(" ", _MARKDOWN.sub(r"\\\g<0>", text))
