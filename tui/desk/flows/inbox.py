"""Walking through the inbox, opening it, and ruling on its items."""

from functools import partial

from diglot.core.base.errors import DiglotError
from diglot.core.base.messages import N_, _, plural
from diglot.core.commands import commenting, ruling
from diglot.core.commands import inbox as rulings
from diglot.core.commands.corrections import CorrectionCase
from diglot.core.commands.undo import Place
from diglot.core.store.inbox import Item, Topic, title_of
from diglot.core.store.job import Job
from diglot.tui.desk.flows import comments
from diglot.tui.desk.inbox_pane import EVERYTHING
from diglot.tui.desk.view import DeskView, Filter
from diglot.tui.screens.questions import Form, Question
from diglot.tui.screens.terms import offer_term


def open_inbox(desk: DeskView, view: str = EVERYTHING) -> None:
    """Opens one of the inbox's views, or closes it if it is the one that is open."""
    desk.show_inbox(None if desk.inbox_pane.view == view else view)


def walk(desk: DeskView, direction: int) -> None:
    """Goes to the next item, worst first. With no model, blank lines come before the notes."""
    if desk.inbox_pane.view:
        desk.inbox_pane.action_move(direction)
        return
    items = sorted(desk.inbox.items(), key=partial(_rank, desk), reverse=direction < 0)
    ahead = items
    if last := desk.last_visited:
        is_ahead = last.__lt__ if direction > 0 else last.__gt__
        ahead = [item for item in items if is_ahead(_rank(desk, item))]
    if (not ahead or ahead[0].topic.is_note) and (blank := _blank_line(desk, direction)):
        desk.go(blank)
    elif items:
        item = (ahead or items)[0]
        desk.last_visited = _rank(desk, item)
        desk.select(item.first)
    else:
        desk.say(_("The inbox is empty. The checks miss many errors, so read the lines too."))


def select_next(desk: DeskView) -> None:
    if (entries := desk.entries) and (item := desk.item):
        here = next((n for n, entry in enumerate(entries) if entry in item.entries), -1)
        desk.show_inbox(None)
        desk.selected = entries[(here + 1) % len(entries)]


async def fix(desk: DeskView) -> None:
    """Does what the item asks for: a fix, a correction, a repair or an answer."""
    if not (item := desk.item):
        return
    if item.topic in (Topic.COMMENT, Topic.RESOLVED):
        await comments.answer(desk)
    elif item.topic is Topic.UNMATCHED:
        rulings.place(item, *desk.place)
    elif item.topic is Topic.APPEAL and not rulings.can_fix(item):
        reject_appeal(desk, item)
    elif item.topic is Topic.CORRECTION and item.finding:
        case = CorrectionCase.behind(item.first.job, item.finding)
        rulings.fix(item)
        await offer_term(desk, case)
    else:
        rulings.fix(item)
        _say_what_was_fixed(desk, item)


def dismiss(desk: DeskView, *, everywhere: bool = False) -> None:
    """Leaves the item's lines as they are."""
    if item := desk.item:
        rulings.dismiss(item, everywhere=everywhere)
        _say_how_many(desk, item)


def dismiss_in_chunk(desk: DeskView) -> None:
    if (item := desk.item) and (finding := item.finding):
        said = plural(
            "Dismissed {count} finding: {check}.",
            "Dismissed {count} findings: {check}.",
            ruling.dismiss_in_chunk(desk.job, desk.chunk, finding.check),
            check=title_of(finding.check),
        )
        desk.say(said)


async def accept(desk: DeskView) -> None:
    """Says yes to the item. For an appeal, that is to let the text stand."""
    item = desk.item
    if item and item.topic is Topic.RESOLVED:
        commenting.reopen(rulings.thread_of(item.first))
    elif item and item.topic in (Topic.APPEAL, Topic.COMMENT):
        dismiss(desk)
    else:
        await fix(desk)


def reject(desk: DeskView) -> None:
    if (item := desk.item) and item.topic is Topic.APPEAL:
        reject_appeal(desk, item)
    else:
        dismiss(desk)


def accept_everywhere(desk: DeskView) -> None:
    item = desk.item
    if item and not (item.topic is Topic.APPEAL or (item.finding and item.finding.subject)):
        raise DiglotError(_("Only a word or a phrase can be accepted everywhere."))
    dismiss(desk, everywhere=True)


async def reject_with_reason(desk: DeskView) -> None:
    if (item := desk.item) and item.topic is Topic.APPEAL:
        form = Form(_("Reject the appeal"), {"reason": Question("", hint=_("tell the model why"))})
        await desk.ask(form, lambda answers: reject_appeal(desk, item, answers["reason"]))


def reject_appeal(desk: DeskView, item: Item, reason: str = "") -> None:
    rulings.reject_appeals(item, reason)
    _say_how_many(desk, item)


async def show_lines(desk: DeskView) -> None:
    """Closes the inbox at the item. A fault that repeats is listed, to be ruled on line by line."""
    if (item := desk.item) and item.topic is Topic.UNMATCHED:
        await fix(desk)
    desk.show_inbox(None)
    if item and len(item.places) > 1:
        ids: dict[Job, list[int]] = {}
        for job, id in item.places:
            ids.setdefault(job, []).append(id)
        desk.show_only(Filter(N_("lines with this finding"), ids, is_one_item=True))


def _rank(desk: DeskView, item: Item) -> tuple[int, int, int, str]:
    """An item's place in the walk, which holds when other items come and go."""
    entry, finding = item.first, item.finding
    name = f"{finding.check} {finding.wording}" if finding else str(entry.about)
    return entry.topic, desk.session.jobs.index(entry.job), entry.id, name


def _blank_line(desk: DeskView, direction: int) -> Place | None:
    jobs = desk.session.jobs
    if by_hand := {job for job in jobs if desk.session.models.of(job).provider is None}:
        for job, id in desk.round_trip(jobs, direction):
            if job in by_hand and job.state(id).is_missing:
                return job, id
    return None


def _say_how_many(desk: DeskView, item: Item) -> None:
    if (count := len(item.places)) > 1:
        desk.say(_("Done in {count:,} lines. {key} undoes it.", count=count, key=desk.key("undo")))


def _say_what_was_fixed(desk: DeskView, item: Item) -> None:
    """Tells the person of any lines that the fix could not help, as when a cue has no free time."""
    group = item.first.group
    left = [each for each in desk.inbox.items() if group and each.first.group == group]
    if left and len(item.places) > 1:
        count = len(left[0].places)
        desk.say(
            _(
                "Lines that could not be fixed: {count:,} of {all:,}.",
                count=count,
                all=len(item.places),
            )
        )
    else:
        _say_how_many(desk, item)
