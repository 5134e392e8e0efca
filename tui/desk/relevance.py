"""Which actions apply here and now. The footer, the help and the palette show no others.

A key that does not apply still works, and says why it can do nothing.
"""

from collections.abc import Callable, Iterator, Sequence

from diglot.core.base.messages import _, shown
from diglot.core.commands import inbox as rulings
from diglot.core.domain.check_names import CheckName
from diglot.core.domain.document import Author, Kind
from diglot.core.domain.speech import HEARD, Stretch
from diglot.core.formats import format_of
from diglot.core.store.inbox import Item, Topic
from diglot.tui.actions import ACTIONS, BY_ID
from diglot.tui.desk.view import DeskView
from diglot.tui.keymap import key_name, keys_of
from diglot.tui.widgets.key_bar import Hint

_EVERYDAY = (
    *("help", "next_flag", "confirm", "edit", "write", "retry", "quit", "approve"),
    *("inbox", "comment", "glossary", "context"),
)
"""A narrow footer keeps the first of these, and the keys that rule on the item."""
_IN_THE_OPEN_INBOX = ("help", "edit", "undo")
_TOO_LONG = (CheckName.LINE_LENGTH, CheckName.READING_SPEED, CheckName.FIT)


def has_cues(desk: DeskView) -> bool:
    return desk.job.segment(desk.at).kind is Kind.CUE


def _can_join(desk: DeskView) -> bool:
    document = desk.job.document
    return has_cues(desk) or document.guesses_paragraphs or document.whole is not document


def _has_model(desk: DeskView) -> bool:
    return desk.session.models.of(desk.job).provider is not None


def _is_imported(desk: DeskView) -> bool:
    revision = desk.job.state(desk.at).revision
    return revision is not None and revision.author is Author.IMPORT and not revision.is_figure


def _waits(topic: Topic) -> Callable[[DeskView], bool]:
    return lambda desk: any(item.topic is topic for item in desk.inbox.items())


def _has_work_for_n(desk: DeskView) -> bool:
    return bool(desk.inbox.items()) or not (_has_model(desk) or desk.job.progress.tally().complete)


_CONDITIONS: dict[str, Callable[[DeskView], object]] = {
    **{action.id: has_cues for action in ACTIONS["Timing subtitles"]},
    **{action.id: _has_model for action in ACTIONS["Asking the model"]},
    "join": _can_join,
    "next_flag": _has_work_for_n,
    "previous_flag": _has_work_for_n,
    "inbox": lambda desk: desk.inbox.items(),
    "appeals": _waits(Topic.APPEAL),
    "corrections": _waits(Topic.CORRECTION),
    "unmatched": _waits(Topic.UNMATCHED),
    "comments": lambda desk: any(s.comments for job in desk.session.jobs for s in job.states),
    "next_chunk": lambda desk: len(desk.job.progress.chunks) > 1,
    "previous_chunk": lambda desk: len(desk.job.progress.chunks) > 1,
    "next_file": lambda desk: len(desk.session.jobs) > 1,
    "previous_file": lambda desk: len(desk.session.jobs) > 1,
    "add_word": lambda desk: desk.doubted_word,
    "marks": lambda desk: desk.job.profile.marks,
    "shift_down": _is_imported,
    "shift_up": _is_imported,
    "introduction": lambda desk: desk.job.document.has_introduction,
    "add_cue": lambda desk: HEARD in desk.job.document.traits,
    "pause": _has_model,
    "track": lambda desk: format_of(desk.job.path).is_media,
}


def applies(desk: DeskView, action: str) -> bool:
    return action not in _CONDITIONS or bool(_CONDITIONS[action](desk))


def footer_hints(desk: DeskView) -> list[Hint]:
    """Returns the keys that rule on the item at the cursor, and then the everyday ones."""
    keymap, item = desk.keymap, desk.item
    labels = {id: (label, 1) for id, label in _urgent_keys(desk, item)}
    if item and len(desk.entries) > 1 and not desk.inbox_pane.view:
        labels["next_finding"] = _("next in this line"), 2 * _EVERYDAY.index("retry")
    everyday = _IN_THE_OPEN_INBOX if desk.inbox_pane.view else _everyday_actions(desk)
    for id in sorted(everyday, key=list(BY_ID).index):
        labels[id] = shown(BY_ID[id].label), 2 * everyday.index(id)
    if "next_flag" in labels and not desk.inbox.items():
        labels["next_flag"] = _("next untranslated"), 1
    return [
        Hint(id, key_name(keys[0]), label, priority)
        for id, (label, priority) in labels.items()
        if (keys := keys_of(id, keymap))
    ]


def _everyday_actions(desk: DeskView) -> Sequence[str]:
    job, state = desk.job, desk.job.state(desk.at)
    is_clear = state.revision is not None and not job.blocking(desk.at)
    is_of_use = {
        "confirm": is_clear and not state.approved,
        "approve": is_clear and not job.progress.tally(desk.chunk).settled,
        "write": state.revision is not None or job.progress.tally().translated > 0,
    }
    ids = [id for id in _EVERYDAY if is_of_use.get(id, True) and applies(desk, id)]
    if job.record.output_is_current:
        ids.sort(key=lambda id: id not in ("help", "quit"))
    return ids


def _urgent_keys(desk: DeskView, item: Item | None) -> Iterator[tuple[str, str]]:
    """The same keys rule on an item whether the inbox is open or not."""
    if desk.session.scheduler.at_brief:
        yield "pause", _("start translating")
    if item and item.topic is Topic.RESOLVED:
        if desk.inbox_pane.view:
            yield "inbox.resolve", _("reopen")
    elif item:
        change, leave = _rulings(desk, item)
        if change:
            yield "fix", change
        if leave:
            yield "dismiss_finding", leave
        yield from _remedies(desk, item)
    if desk.inbox_pane.view:
        yield from _inbox_keys(item)
    elif desk.filter:
        yield "filter", _("show all")
    if desk.is_cut_short:
        yield "history", _("read all")


def _inbox_keys(item: Item | None) -> Iterator[tuple[str, str]]:
    if item and item.topic is Topic.APPEAL:
        yield "inbox.accept_everywhere", _("always keep")
        yield "inbox.reject_with_reason", _("repair, say why")
    elif item and item.places:
        yield "inbox.show", _("go to line") if len(item.places) == 1 else _("list lines")
    yield "inbox.back", _("close")


def _rulings(desk: DeskView, item: Item) -> tuple[str, str]:
    """Returns the words for changing the item's lines, and for leaving them as they are."""
    match item.topic:
        case Topic.CORRECTION | Topic.SUGGESTION:
            return _("accept"), _("reject")
        case Topic.APPEAL:
            change = _("fix") if rulings.can_fix(item) else _("repair")
            return change, _counted(_("keep"), item)
        case Topic.COMMENT:
            return _("answer"), _("resolve")
        case Topic.UNMATCHED:
            return _("add to segment {id}", id=desk.at), _("discard")
    change = _counted(_("fix"), item) if rulings.can_fix(item) else ""
    leave = _("dismiss") if change else _counted(_("dismiss"), item)
    return change, leave if rulings.can_dismiss(item) else ""


def _remedies(desk: DeskView, item: Item) -> Iterator[tuple[str, str]]:
    check = item.finding.check if item.finding else None
    if check == CheckName.ALIGNMENT:
        yield "shift_up", _("shift up")
        yield "shift_down", _("shift down")
    elif check == CheckName.SPELLING and desk.doubted_word:
        yield "add_word", _("add word")
    elif check in _TOO_LONG and _has_model(desk):
        yield "shorter", _("shorter")
    elif item.finding and Stretch.named(item.finding.subject):
        yield "preview", _("play")
        yield "add_cue", _("add a cue")


def _counted(label: str, item: Item) -> str:
    count = len(item.places)
    return _("{action} all {count:,}", action=label, count=count) if count > 1 else label
