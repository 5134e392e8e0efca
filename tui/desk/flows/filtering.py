"""Choosing what the desk takes in: which segments, and of one file or of the whole work."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from rich.text import Text

from diglot.core.base.errors import DiglotError
from diglot.core.base.messages import N_, _, plural, shown
from diglot.core.session.opening import Mode
from diglot.core.store.job import Job
from diglot.core.store.library import StoredJob
from diglot.tui.desk.view import DeskView, Filter
from diglot.tui.screens.questions import Choice, Pick
from diglot.tui.widgets.lines import fitted

_ALL = N_("all")
FILTERS: dict[str, Callable[[Job, int], bool]] = {
    _ALL: lambda job, id: True,
    N_("untranslated"): lambda job, id: job.state(id).is_missing,
    N_("flagged"): lambda job, id: bool(job.blocking(id)),
    N_("with notes"): lambda job, id: bool(job.findings(id)),
    N_("edited"): lambda job, id: job.state(id).by_person,
    N_("unconfirmed"): lambda job, id: not (job.state(id).approved or job.state(id).is_kept),
    N_("left out"): lambda job, id: bool(job.state(id).translation.drop),
    N_("not read by a person"): lambda job, id: job.state(id).is_unread,
    N_("kept as it is"): lambda job, id: job.state(id).is_kept,
    N_("with comments"): lambda job, id: bool(job.state(id).open_comments),
}


async def choose(desk: DeskView) -> None:
    def draw(choice: Filter, *_rest: object) -> Text:
        count = sum(map(len, choice.ids.values()))
        return Text.assemble(" ", fitted(Text(shown(choice.name)), 24), f"{count:>7,}")

    def apply(choice: Filter) -> None:
        if not choice.ids:
            raise DiglotError(_("No segment matches this filter."))
        desk.show_only(None if choice.name == _ALL else choice)

    heading = _("Show, in all files") if desk.diglot.whole_work else _("Show")
    await desk.ask(Pick(heading, [_listed(desk, name) for name in FILTERS], draw), apply)


async def switch_scope(desk: DeskView) -> None:
    if len(desk.session.jobs) == 1:
        await _offer_the_other_files(desk)
        return
    desk.diglot.whole_work = not desk.diglot.whole_work
    if desk.filter and desk.filter.name in FILTERS:
        listed = _listed(desk, desk.filter.name)
        desk.show_only(listed if listed.ids else None)
    keys = {name: desk.key(name) for name in ("approve_clean", "write", "filter")}
    desk.say(
        _("{approve_clean}, {write}, {filter} and the counts now apply to all files.", **keys)
        if desk.diglot.whole_work
        else _(
            "{approve_clean}, {write}, {filter} and the counts now apply only to this file.", **keys
        )
    )


def _listed(desk: DeskView, name: str) -> Filter:
    lists = {job: [id for id in job.rows if FILTERS[name](job, id)] for job in desk.scope}
    return Filter(name, {job: ids for job, ids in lists.items() if ids})


async def _offer_the_other_files(desk: DeskView) -> None:
    job, options = desk.job, desk.session.options
    records = (job.work.store.known_job(key) for key in job.glossary.job_keys)
    entries = filter(None, (StoredJob(job.work, record).entry() for record in records))
    paths = sorted(Path(entry.path) for entry in entries if not entry.archived)
    if not (others := len(set(paths) - {job.path})):
        raise DiglotError(_("This work has no other file. To add a season, open its folder."))
    # What was said about this one file does not hold for the others.
    options = replace(options, track=None, output=None, existing=None, mode=Mode.RESUME)
    options = replace(options, choices=options.choices.amended({"to": job.record.target_language}))
    text = plural(
        "The work has {count} more file. The model will translate its missing lines.",
        "The work has {count} more files. The model will translate their missing lines.",
        others,
    )
    choice = Choice(_("Open the whole work?"), text, {"enter": _("open")})

    def open_all(_key: str) -> None:
        desk.diglot.whole_work = True
        desk.diglot.open(paths, options)

    await desk.ask(choice, open_all)
