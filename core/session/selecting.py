"""Tells the person what `--only` and `--skip` leave out, and refuses an unknown part."""

from collections.abc import Sequence
from pathlib import Path

from diglot.core.base.errors import UsageError
from diglot.core.base.messages import _, plural
from diglot.core.commands.parts import Selection, outline_in_brief, select
from diglot.core.config.choices import Choices
from diglot.core.domain.records import JobRecord
from diglot.core.domain.state import Scope
from diglot.core.formats.base import Document
from diglot.core.library.reading import SourceText
from diglot.core.store.job import Job


def check_parts(path: Path, text: SourceText, named: Choices) -> None:
    """Raises UsageError for a part that was named just now, before the job can remember it."""
    for setting, name in select(text.document, text.choices.settings).unknown:
        if setting in named.named:
            raise UsageError(_no_such_part(path, text.document, setting, name))


def check_parts_of_all(jobs: Sequence[Job], named: Choices) -> None:
    """Raises UsageError for a part that none of the files has. Some of them may well lack one."""
    if len(jobs) < 2 or not {"only", "skip"} & named.named.keys():
        return
    first, *others = (select(job.document, named.settings).unknown for job in jobs)
    for setting, name in first:
        if setting in named.named and all((setting, name) in other for other in others):
            raise UsageError(_no_such_part(jobs[0].path, jobs[0].document, setting, name))


class Selector:
    """Finds each job's selection. Among many files, a missing part is mentioned once."""

    def __init__(self, notices: list[str]) -> None:
        self._notices = notices
        self._mentioned: set[tuple[str, str]] = set()

    def select(self, job: Job, before: JobRecord | None) -> Selection:
        selection = select(job.document, job.settings)
        for unknown in selection.unknown:
            if unknown not in self._mentioned:
                self._mentioned.add(unknown)
                self._notices.append(_no_such_part(job.path, job.document, *unknown))
        has_lost_a_part = any(setting == "skip" for setting, _name in selection.unknown)
        if has_lost_a_part and before and before.choices.get("skip") == job.settings.skip:
            # Its heading may have been reworded, which must not send what was held back.
            held = (id for id in job.ids if job.state(id).scope is Scope.SKIPPED)
            selection = selection._replace(skipped=selection.skipped.union(held))
        if count := len(selection.outside | selection.skipped):
            options = [f"--only {job.settings.only}"] if selection.outside else []
            options += [f"--skip {job.settings.skip}"] if selection.skipped else []
            notice = plural(
                "{path}: {count:,} segment stays as it is, because of {options}.",
                "{path}: {count:,} segments stay as they are, because of {options}.",
                count,
                path=job.path.name,
                options=" ".join(options),
            )
            self._notices.append(notice)
        return selection


def _no_such_part(path: Path, document: Document, setting: str, name: str) -> str:
    problem = _(
        "--{setting} {name}: {path} has no such part.", setting=setting, name=name, path=path.name
    )
    return f"{problem} {outline_in_brief(document)}"
