"""Under the table: the brief as it arrives, until the person goes to work."""

from collections.abc import Iterator

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from diglot.core.base.messages import N_, _, shown
from diglot.core.commands import briefing
from diglot.core.domain.brief import BriefTopic, Point
from diglot.core.glossary.brief_text import parse_point
from diglot.core.pipeline.scheduling.budget import estimate
from diglot.core.pipeline.tasks.brief import why_no_brief
from diglot.core.store.job import Job
from diglot.tui.desk.view import DeskView
from diglot.tui.safe import one_row
from diglot.tui.widgets.prose import Paragraph, Prose
from diglot.tui.widgets.remarks import key_hint

_REPAINT_SECONDS = 0.1
_TOPICS = {
    BriefTopic.ABOUT: N_("about"),
    BriefTopic.CAST: N_("person"),
    BriefTopic.RULE: N_("decision"),
}


def why_empty(desk: DeskView) -> str:
    """Explains why the job at the cursor has no brief."""
    job, models = desk.job, desk.session.models
    if models.of(job).provider is None:
        return _("There is no brief, because no model is connected.")
    if not models.planner(job).takes_instructions:
        return _("There is no brief, because this model only translates, and cannot use one.")
    return why_no_brief(job)


class BriefPane(Prose):
    """It stays while the drafts wait for the person, and otherwise until the cursor moves."""

    def __init__(self, desk: DeskView) -> None:
        super().__init__()
        self._desk, self.display = desk, False
        self._place = desk.place
        """Where the cursor was when the pane last had a reason to be there."""
        self._drawn: object = None

    def on_mount(self) -> None:
        self.set_interval(_REPAINT_SECONDS, self.follow)

    def reread(self) -> None:
        """Shows the brief as it was just edited. A repaint does not read the store by itself."""
        self._drawn = None

    def follow(self) -> None:
        desk = self._desk
        job, is_waiting = desk.job, bool(desk.session.scheduler.at_brief)
        is_arriving = job.activity.stages.get(0) == "brief"
        if is_waiting or is_arriving or not job.activity.brief:
            self._place = desk.place
        elif desk.place != self._place or desk.inbox_pane.view:
            job.activity.brief = ""
        self.display = is_waiting or bool(job.activity.brief)
        if not self.display:
            return
        to_draft = is_waiting and desk.session.tally().untranslated
        drawn = job, job.activity.brief, to_draft, is_arriving, job.glossary.edition, desk.ink
        if drawn != self._drawn:
            self._drawn = drawn
            self.border_title = f" {_('The brief is arriving') if is_arriving else _('Brief')} "
            self.show(self._paragraphs_of(job, is_arriving=is_arriving, is_waiting=is_waiting))

    def _paragraphs_of(
        self, job: Job, *, is_arriving: bool, is_waiting: bool
    ) -> Iterator[Paragraph]:
        desk, ink = self._desk, self._desk.ink
        if is_arriving:
            # The newest lines stay in sight, and one that is only begun is no point yet.
            points = list(filter(None, map(parse_point, job.activity.brief.splitlines())))
            points = points[-max(1, self.app.size.height // 4) :]
        else:
            points = briefing.points_of(job.glossary)
            said = _("Check the brief first.") if is_waiting else _("The model follows this brief.")
            go_on = key_hint(desk.key("pause"), _("start translating"), ink) if is_waiting else ""
            edit = key_hint(desk.key("brief"), _("read all and edit"), ink)
            yield Text.assemble((said, ink.warning if is_waiting else ink.muted), go_on, edit)
            if is_waiting:
                yield Text(str(estimate(desk.session.jobs, desk.session.models)), ink.live)
            if not points:
                yield Text(one_row(why_empty(desk)))
        width = max(cell_len(shown(name)) for name in _TOPICS.values()) + 2
        for point in points:
            yield Text(set_cell_size(shown(_TOPICS[point.topic]), width), ink.muted), _text(point)


def _text(point: Point) -> Text:
    name = " → ".join(filter(None, (point.name, point.rendering)))
    return Text.assemble((one_row(name), "bold"), "  " if name else "", one_row(point.text))
