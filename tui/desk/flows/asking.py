"""Asking more of the model, and changing which one is asked."""

from collections.abc import Sequence

from diglot.core.base.errors import DiglotError
from diglot.core.base.messages import _, plural
from diglot.core.base.money import money
from diglot.core.commands import ordering
from diglot.core.commands.introduction import retry_introduction
from diglot.core.config.choices import Choices
from diglot.core.domain.document import Kind
from diglot.core.domain.state import Order
from diglot.core.providers.connection import preset_names
from diglot.tui.desk.view import DeskView
from diglot.tui.screens.introduction import IntroductionScreen
from diglot.tui.screens.questions import Form, Question
from diglot.tui.widgets import texts


async def retry(
    desk: DeskView, ids: Sequence[int], heading: str, *, choose_model: bool = False
) -> None:
    job = desk.job
    _need_model(desk, instructed=choose_model)
    questions = {"instruction": Question(_("Instruction"), hint=_("optional: Enter skips it"))}
    if not desk.session.models.planner(job).takes_instructions:
        questions = {
            "instruction": Question(
                "", hint=_("The offline model takes no instruction. Press Enter.")
            )
        }
    if choose_model:
        questions = {
            "model": Question(_("Model"), hint=_("another of this provider's models")),
            **questions,
        }

    def order(answers: dict[str, str]) -> None:
        ordering.retry(job, ids, Order(answers["instruction"], model=answers.get("model") or None))
        if any(job.state(id).protected for id in ids):
            desk.say(_("This line is edited or approved, so the answer will come as a suggestion."))

    above = texts.sides(job, ids[0], desk.ink) if len(ids) == 1 else []
    await desk.ask(Form(heading, questions, above), order)


async def retry_segment(desk: DeskView) -> None:
    await retry(desk, [desk.at], _("Retry segment {id}", id=desk.at))


async def retry_chunk(desk: DeskView, *, choose_model: bool = False) -> None:
    ids = _open_ids(desk)
    kept = len(desk.chunk.ids) - len(ids)
    heading = _("Retry chunk {number}", number=desk.chunk.number)
    if kept:
        heading = _(
            "Retry chunk {number}, but for {kept} edited or approved",
            number=desk.chunk.number,
            kept=kept,
        )
    await retry(desk, ids, heading, choose_model=choose_model)


def alternatives(desk: DeskView) -> None:
    _need_model(desk, instructed=True)
    ordering.retry(desk.job, [desk.at], Order(alternatives=True))
    select, take = desk.key("next_finding"), desk.key("fix")
    desk.say(
        _(
            "Alternatives show here: {select} selects one, and {take} takes it.",
            select=select,
            take=take,
        )
    )


def shorter(desk: DeskView) -> None:
    _need_model(desk, instructed=True)
    job, id = desk.job, desk.at
    segment, style = job.segment(id), job.style
    most = len(job.state(id).translation.text or segment.text) * 4 // 5
    if segment.kind is Kind.CUE and segment.start is not None and segment.end is not None:
        readable = int((segment.end - segment.start) / 1000 * style.reading_speed)
        most = min(most, readable, style.line_length * style.max_lines)
    instruction = f"Say the same more briefly, in at most {max(most, 2)} characters."
    ordering.retry(job, [id], Order(instruction))


def refine(desk: DeskView) -> None:
    _need_model(desk, instructed=True)
    _open_ids(desk)
    ordering.refine(desk.job, desk.chunk)


async def introduction(desk: DeskView) -> None:
    job = desk.job
    if not job.document.has_introduction:
        raise DiglotError(_("Only an article or a transcript has an introduction."))

    async def ask_how(wants_another: bool) -> None:
        if wants_another:
            _need_model(desk, instructed=True)
            question = Question(_("Instruction"), hint=_("optional: Enter skips it"))
            await desk.ask(Form(_("Retry the introduction"), {"instruction": question}), order)

    def order(answers: dict[str, str]) -> None:
        retry_introduction(job, answers["instruction"])
        desk.session.scheduler.reconsider(job)

    await desk.ask(IntroductionScreen(job), ask_how)


def proofread(desk: DeskView, ids: Sequence[int]) -> None:
    _need_model(desk, instructed=True)
    if count := ordering.proofread(desk.job, ids):
        said = plural(
            "Proofreading {count} line. {key} goes to what is marked.",
            "Proofreading {count:,} lines. {key} goes to what is marked, worst first.",
            count,
            key=desk.key("next_flag"),
        )
        desk.say(said)
    else:
        desk.say(_("All that is translated here has been proofread."))


async def switch_model(desk: DeskView) -> None:
    connection = desk.session.models.of(desk.job)
    names = preset_names()
    provider = connection.name if connection.name in names and connection.provider else ""
    questions = {
        "provider": Question(_("Provider"), provider, "anthropic"),
        "model": Question(_("Model"), hint=_("empty for the provider's own")),
        "base_url": Question(
            _("Base URL"),
            desk.job.settings.base_url or "",
            _("empty for the provider's own"),
            is_address=True,
        ),
    }

    def switch(answers: dict[str, str]) -> None:
        desk.session.switch_model({name: value or None for name, value in answers.items()})
        now = desk.session.models.of(desk.job)
        desk.say(
            now.advice
            or (_("Now using {model}.", model=now.model) if now.provider else _("Working by hand."))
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
    else:
        scheduler.pause()
        desk.say(
            _("Paused. Answers on their way still arrive. {key} goes on.", key=desk.key("pause"))
        )


def _open_ids(desk: DeskView) -> list[int]:
    if not (ids := ordering.unprotected(desk.job, desk.chunk)):
        key = desk.key("unapprove")
        raise DiglotError(
            _("All of this chunk is edited or approved. {key} takes an approval back.", key=key)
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
