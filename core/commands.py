"""What a person does to segments: edit, approve, retry, and rule on findings and appeals."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from diglot.core.document import Author, Chunk, Finding, Kind, Revision, Severity, Translation
from diglot.core.errors import DiglotError
from diglot.core.job import Job
from diglot.core.state import MAX_REPAIRS, TYPED, Appeal, Order, Refining, Ruling, Verdict

# Editing


def keep_unsaved(job: Job, id: int, text: str | None) -> None:
    """Remember what an open editor holds, or with None that it was closed without saving."""
    with job.work.transaction():
        job.update(id, unsaved=text)
        adopt_suggestion(job, id)
        job.check([id])


def discard_unsaved(job: Job, id: int, text: str) -> None:
    """Esc also cancels an input method, so a slip of it must not cost what was typed."""
    with job.work.transaction():
        if text.strip() not in ("", job.state(id).translation.text.strip()):
            typed = replace(job.state(id).translation, text=text, drop="")
            revision = Revision(typed, Author.PERSON, "cancelled")
            job.work.store.add_revisions([(job.key_of(id), revision)])
        keep_unsaved(job, id, None)


def adopt_suggestion(job: Job, id: int) -> None:
    """An answer that was held back only for the person's sake need not be paid for again."""
    state = job.state(id)
    if state.revision is None and state.unsaved is None and state.suggestions:
        first, *others = state.suggestions
        job.update(id, revision=Revision(first, Author.MODEL, "draft"), suggestions=tuple(others))


def edit(job: Job, texts: Mapping[int, str]) -> None:
    """Set the words and keep the marks. Saving unchanged words vouches for them."""
    with job.work.command(f"edit {_named(list(texts))}"):
        for id, text in texts.items():
            old = job.state(id).translation
            translation = replace(old, text=text, drop="" if text.strip() else old.drop)
            revise(job, id, translation, TYPED)
            job.update(id, unsaved=None)


def revise(job: Job, id: int, translation: Translation, cause: str) -> None:
    """Make a translation the person's own."""
    with job.work.command(f"{cause} segment {id}"):
        vouched = cause == TYPED or translation.text != job.state(id).translation.text
        job.update(
            id,
            revision=Revision(translation, Author.PERSON, cause),
            doubt=None if vouched else job.state(id).doubt,
            order=None,
            suggestions=(),
            fallback=None,
            failure="",
        )


def toggle_drop(job: Job, id: int) -> None:
    translation = job.state(id).translation
    if not translation.drop:
        revise(job, id, replace(translation, drop="by hand"), "drop")
    elif translation.text:
        revise(job, id, replace(translation, drop=""), "restore")
    else:
        with job.work.command(f"restore segment {id}"):
            instruction = "Translate all of this record. Do not drop it or leave anything out."
            job.update(id, revision=None, approved=False, order=Order(instruction), repairs=0)
            # Else the checks would have the model take the restored sound out again.
            rulings = (Ruling(check, "", "", Verdict.RESTORED) for check in ("sound", "speaker"))
            job.update(id, rulings=(*job.state(id).rulings, *rulings))


def correct_source(job: Job, id: int, text: str) -> None:
    """Mend the source in the job, not in its file, and have the line translated again."""
    if not text.strip():
        raise DiglotError("A source cannot be empty. To leave the line out, drop it.")
    with job.work.command(f"correct the source of segment {id}"):
        as_filed = text == job.document.segments[id - 1].text
        job.update(id, corrected_source=None if as_filed else text)
        retry(job, [id], Order())


def rename_speaker(job: Job, old: str, new: str) -> int:
    """Gives how many segments changed."""
    ids = [id for id in job.translated_ids() if speaker_of(job, id) == old]
    with job.work.command(f"rename {old}"):
        for id in ids:
            revise(job, id, replace(job.state(id).translation, speaker=new), "rename")
    return len(ids)


def speaker_of(job: Job, id: int) -> str:
    return job.state(id).translation.speaker or job.segment(id).speaker


# Approving


def approve(job: Job, chunk: Chunk) -> None:
    with job.work.command(f"approve chunk {chunk.number}"):
        job.check()
        tally = job.tally(chunk)
        if tally.appeals:
            raise DiglotError("An appeal is pending in this chunk. Rule on it first.")
        if tally.flagged:
            raise DiglotError("A finding blocks this chunk. Fix it or dismiss it first.")
        if not tally.complete:
            raise DiglotError("Some of this chunk is not translated yet.")
        for id in filter(job.is_wanted, chunk.ids):
            job.update(id, approved=True, order=None, fallback=None, suggestions=())


def approve_clean(job: Job) -> int:
    """Gives how many chunks it approved. One that the model is still at is left alone."""
    with job.work.command("approve every clean chunk"):
        job.check()
        clean = [
            chunk
            for chunk in job.chunks
            if job.tally(chunk).complete
            and not job.tally(chunk).settled
            and chunk.number not in job.running
        ]
        for chunk in clean:
            approve(job, chunk)
    return len(clean)


def unapprove(job: Job, chunk: Chunk) -> None:
    with job.work.command(f"take back the approval of chunk {chunk.number}"):
        for id in chunk.ids:
            job.update(id, approved=False)


# Asking the model


def retry(job: Job, ids: Sequence[int], order: Order) -> None:
    with job.work.command(f"retry {_named(ids)}"):
        for id in ids:
            job.update(id, order=order, repairs=0, failure="")


def unprotected(job: Job, chunk: Chunk) -> list[int]:
    return [id for id in chunk.ids if not job.state(id).protected]


def refine(job: Job, chunk: Chunk) -> None:
    with job.work.command(f"refine chunk {chunk.number}"):
        for id in unprotected(job, chunk):
            if job.segment(id).kind is not Kind.INTRODUCTION:
                stage = Refining.REVIEW if job.state(id).revision else Refining.TERMS
                job.update(id, refining=stage, review=None, failure="")


# Ruling


def apply_fix(job: Job, finding: Finding) -> None:
    if finding.fix is None:
        raise DiglotError("This finding has no ready fix. Edit the line or retry it.")
    revise(job, finding.segment, finding.fix, "fix")


def dismiss(job: Job, finding: Finding) -> None:
    id = finding.segment
    if finding.severity is Severity.HARD:
        raise DiglotError(f"{finding.check} cannot be dismissed. Edit the line or retry it.")
    with job.work.command(f"dismiss {finding.check} on segment {id}"):
        if finding.check == "suggestion":
            others = (each for each in job.state(id).suggestions if each != finding.fix)
            job.update(id, suggestions=tuple(others))
        else:
            _rule(job, id, [finding], Verdict.DISMISSED)


def dismiss_in_chunk(job: Job, chunk: Chunk, check: str) -> int:
    """Gives how many findings it dismissed."""
    findings = [f for id in chunk.ids for f in job.findings(id) if f.check == check]
    with job.work.command(f"dismiss {check} in chunk {chunk.number}"):
        for finding in findings:
            dismiss(job, finding)
    return len(findings)


def accept_appeal(job: Job, id: int, appeal: Appeal, *, everywhere: bool = False) -> None:
    """`everywhere` lets the same phrase pass this check throughout the work."""
    with job.work.command(f"accept the appeal on segment {id}"):
        findings = contested(job, id, appeal)
        _rule(job, id, findings, Verdict.UPHELD, appeal)
        if everywhere:
            phrases = {(finding.check, finding.subject) for finding in findings if finding.subject}
            job.glossary.allow(job.glossary.allowed | phrases)


def reject_appeal(job: Job, id: int, appeal: Appeal, reason: str = "") -> None:
    with job.work.command(f"reject the appeal on segment {id}"):
        _rule(job, id, contested(job, id, appeal), Verdict.REJECTED, appeal, reason)
        job.update(id, repairs=MAX_REPAIRS - 1, failure="")


def contested(job: Job, id: int, appeal: Appeal) -> list[Finding]:
    return [finding for finding in job.blocking(id) if finding.check == appeal.check]


def pending_appeals(jobs: Iterable[Job]) -> list[tuple[Job, int, Appeal]]:
    return [
        (job, id, appeal)
        for job in jobs
        for chunk in job.chunks
        if job.tally(chunk).appeals
        for id in chunk.ids
        for appeal in job.appeals(id)
    ]


def _rule(
    job: Job,
    id: int,
    findings: Iterable[Finding],
    verdict: Verdict,
    appeal: Appeal | None = None,
    reason: str = "",
) -> None:
    state = job.state(id)
    plea = appeal.reason if appeal else ""
    rulings = (
        Ruling(f.check, f.subject, state.translation.text, verdict, plea, reason) for f in findings
    )
    appeals = (other for other in state.appeals if other != appeal)
    job.update(id, rulings=(*state.rulings, *rulings), appeals=tuple(appeals))


def _named(ids: Sequence[int]) -> str:
    return f"segment {ids[0]}" if len(ids) == 1 else f"{len(ids)} segments"
