"""Asking more of the model, and changing which one is asked."""

from collections.abc import Sequence

from diglot.core.base.errors import DiglotError
from diglot.core.base.messages import N_, _, plural, shown
from diglot.core.base.money import money
from diglot.core.commands import ordering
from diglot.core.commands.introduction import retry_introduction
from diglot.core.config.choices import Choices
from diglot.core.domain.document import Kind
from diglot.core.domain.state import Order
from diglot.core.providers.connection import preset_names
from diglot.core.store.job import Job
from diglot.tui.actions import ACTIONS
from diglot.tui.desk.view import DeskView
from diglot.tui.keymap import keys_of
from diglot.tui.screens.ask_menu import AskMenu, MenuRequest
from diglot.tui.screens.introduction import IntroductionScreen
from diglot.tui.screens.questions import Form, Question
from diglot.tui.widgets import texts

_MENU = {
    "retry": N_("Translate this segment again"),
    **{action.id: action.help for action in ACTIONS["Asking the model"] if action.id != "retry"},
}
ASKED_AT_ONCE = [id for id in _MENU if id not in ("retry", "retry_chunk")]
"""Their keys skip the menu. The other two open it, so that an instruction can be typed."""
_TAKE_NO_INSTRUCTION = ("refine", "proofread_chunk", "proofread_job")
_FOR_ANY_MODEL = ("retry", "retry_chunk")
"""The offline model can do only these, and takes no instruction."""


async def open_menu(desk: DeskView, start: str = "retry") -> None:
    _need_model(desk, instructed=False)
    is_instructed = desk.session.models.planner(desk.job).takes_instructions
    requests = [
        MenuRequest(
            id,
            shown(label),
            "" if id == "retry" else " ".join(keys_of(id, desk.keymap)),
            is_instructed and id not in _TAKE_NO_INSTRUCTION,
        )
        for id, label in _MENU.items()
        if is_instructed or id in _FOR_ANY_MODEL
    ]
    heading = _("Ask the model: segment {id}, chunk {number}", id=desk.at, number=desk.chunk.number)
    menu = AskMenu(heading, requests, texts.sides(*desk.place, desk.ink), start)
    await desk.ask(menu, lambda chosen: ask(desk, *chosen))


async def ask(desk: DeskView, action: str, instruction: str = "") -> None:
    """Gives the model one of the menu's requests."""
    _need_model(desk, instructed=action not in _FOR_ANY_MODEL)
    job, id = desk.place
    match action:
        case "retry":
            _retry(desk, [id], Order(instruction))
        case "shorter":
            _retry(desk, [id], Order(f"{_how_short(job, id)} {instruction}".strip()))
        case "alternatives":
            ordering.retry(job, [id], Order(instruction, alternatives=True))
            said = _(
                "Suggestions will appear here. {select} selects one, and {take} accepts it.",
                select=desk.key("next_finding"),
                take=desk.key("fix"),
            )
            desk.say(said)
        case "retry_chunk":
            _retry_chunk(desk, Order(instruction))
        case "retry_stronger":
            await _retry_with_another_model(desk, instruction)
        case "refine":
            _open_ids(desk)
            ordering.refine(job, desk.chunk)
        case "proofread_chunk":
            proofread(desk, desk.chunk.ids)
        case "proofread_job":
            proofread(desk, job.ids)


def _retry(desk: DeskView, ids: Sequence[int], order: Order) -> None:
    ordering.retry(desk.job, ids, order)
    if any(desk.job.state(id).protected for id in ids):
        desk.say(_("This line is edited or approved, so the answer will come as a suggestion."))


def _retry_chunk(desk: DeskView, order: Order) -> None:
    ids = _open_ids(desk)
    _retry(desk, ids, order)
    if len(ids) < len(desk.chunk.ids):
        desk.say(_("The lines that you edited or confirmed stay as they are."))


async def _retry_with_another_model(desk: DeskView, instruction: str) -> None:
    _open_ids(desk)
    questions = {
        "model": Question(_("Model"), hint=_("another of this provider's models")),
        "instruction": Question(_("Instruction"), instruction, _("optional")),
    }

    def order(answers: dict[str, str]) -> None:
        _retry_chunk(desk, Order(answers["instruction"], model=answers["model"] or None))

    await desk.ask(Form(_("Translate the chunk with another model"), questions), order)


def _how_short(job: Job, id: int) -> str:
    segment, style = job.segment(id), job.style
    most = len(job.state(id).translation.text or segment.text) * 4 // 5
    if segment.kind is Kind.CUE and segment.start is not None and segment.end is not None:
        readable = int((segment.end - segment.start) / 1000 * style.reading_speed)
        most = min(most, readable, style.line_length * style.max_lines)
    return f"Say the same more briefly, in at most {max(most, 2)} characters."


async def introduction(desk: DeskView) -> None:
    job = desk.job
    if not job.document.has_introduction:
        raise DiglotError(_("Only an article or a transcript has an introduction."))

    async def ask_how(wants_another: bool) -> None:
        if wants_another:
            _need_model(desk, instructed=True)
            question = Question(_("Instruction"), hint=_("optional"))
            await desk.ask(
                Form(_("Ask for another introduction"), {"instruction": question}), order
            )

    def order(answers: dict[str, str]) -> None:
        retry_introduction(job, answers["instruction"])
        desk.session.scheduler.reconsider(job)

    await desk.ask(IntroductionScreen(job), ask_how)


def proofread(desk: DeskView, ids: Sequence[int]) -> None:
    if count := ordering.proofread(desk.job, ids):
        said = plural(
            "Proofreading {count} line. {key} goes to the findings.",
            "Proofreading {count:,} lines. {key} goes to the findings, worst first.",
            count,
            key=desk.key("next_flag"),
        )
        desk.say(said)
    else:
        desk.say(_("Every translated line here is already proofread."))


async def switch_model(desk: DeskView) -> None:
    connection = desk.session.models.of(desk.job)
    names = preset_names()
    provider = connection.name if connection.name in names and connection.provider else ""
    questions = {
        "provider": Question(_("Provider"), provider, "anthropic"),
        "model": Question(_("Model"), hint=_("leave empty for the default")),
        "base_url": Question(
            _("Base URL"),
            desk.job.settings.base_url or "",
            _("leave empty for the default"),
            is_address=True,
        ),
    }

    def switch(answers: dict[str, str]) -> None:
        desk.session.switch_model({name: value or None for name, value in answers.items()})
        now = desk.session.models.of(desk.job)
        desk.say(
            now.advice
            or (
                _("Now using {model}.", model=now.model)
                if now.provider
                else _("No model is connected. You translate by hand.")
            )
        )

    now = _(
        "Now: {model}. Providers: {names}.",
        model=connection.model or _("by hand"),
        names=", ".join(names),
    )
    await desk.ask(Form(_("Switch model"), questions, [texts.paragraph(now)], check=switch))


async def pause(desk: DeskView) -> None:
    scheduler = desk.session.scheduler

    def raise_budget(answers: dict[str, str]) -> None:
        typed = answers["budget"]
        scheduler.budget.limit = Choices({"budget": typed}).settings.budget if typed else None
        scheduler.resume()

    if scheduler.halt and scheduler.halt.over_budget:
        heading = _("New budget. Spent so far: {money}", money=money(scheduler.budget.spent))
        question = Question(_("Dollars"), hint=_("empty for no limit"))
        await desk.ask(Form(heading, {"budget": question}, check=raise_budget))
    elif scheduler.paused or scheduler.halt:
        scheduler.resume()
    elif scheduler.at_brief:
        scheduler.start_drafting()
    else:
        scheduler.pause()
        desk.say(
            _(
                "Paused. Requests that were sent will still finish. Press {key} to resume.",
                key=desk.key("pause"),
            )
        )


def _open_ids(desk: DeskView) -> list[int]:
    if not (ids := ordering.unprotected(desk.job, desk.chunk)):
        key = desk.key("unapprove")
        raise DiglotError(
            _(
                "Every line of this chunk is edited or approved. {key} removes the approval.",
                key=key,
            )
        )
    return ids


def _need_model(desk: DeskView, *, instructed: bool) -> None:
    connection = desk.session.models.of(desk.job)
    key = desk.key("switch_model")
    if not connection.provider:
        raise DiglotError(_("No model is connected. Press {key} to connect one.", key=key))
    if instructed and not desk.session.models.planner(desk.job).takes_instructions:
        raise DiglotError(
            _("The offline model cannot do this. Press {key} to connect a language model.", key=key)
        )
