"""Tries a connection with one tiny request, and says what works and what to change."""

from contextlib import aclosing
from time import monotonic

from diglot.core.base.errors import DiglotError
from diglot.core.base.messages import _, shown
from diglot.core.base.value import Value
from diglot.core.config.settings import Settings
from diglot.core.pipeline.wire import Record, block, parse_answer, record_line
from diglot.core.providers.base import Progress, Provider, Request, Stop, Usage
from diglot.core.providers.connection import Connection, connect
from diglot.core.providers.presets import Access
from diglot.core.providers.prices import price_of
from diglot.core.text.languages import Language, resolve_language

_SAMPLES = {
    "en": "Good morning, my friend.",
    "ja": "おはようございます。",
    "zh": "早上好，我的朋友。",
}
_ANSWER_TOKENS = 60
_MOST_TOKENS = 800
"""Thinking included."""


class ConnectionTest(Value, frozen=True):
    working: tuple[str, ...] = ()
    """Each thing that was found to work, as a sentence."""
    problem: str = ""
    """What stops a translation, and what to change."""
    advice: tuple[str, ...] = ()
    """What is off with this model, though it can be used."""
    answered: bool = False
    """The server took the key, whatever the model then said."""


class _NoTranslationError(DiglotError):
    pass


async def try_connection(
    settings: Settings, progress: Progress = lambda *ignored: None, access: Access | None = None
) -> ConnectionTest:
    """Needs no job and stores nothing. Whatever goes wrong is in the result."""
    working: list[str] = []
    try:
        source, target = _languages(settings)
        connection = connect(settings, source, target, access)
        if not connection.provider:
            raise DiglotError(
                connection.advice or _("The provider is `none`. Choose another with --provider.")
            )
        working += _described(connection)
        try:
            await connection.provider.prepare(progress)
            await _translate(connection, connection.provider, source, target, working)
        finally:
            await connection.provider.close()
    except DiglotError as error:
        return ConnectionTest(
            tuple(working), str(error), answered=isinstance(error, _NoTranslationError)
        )
    return ConnectionTest(
        tuple(working), advice=tuple(filter(None, _advice(connection, settings))), answered=True
    )


def _languages(settings: Settings) -> tuple[Language, Language]:
    target = resolve_language(settings.to)
    named = resolve_language(settings.source_language or "en").code
    code = next(code for code in (named, *_SAMPLES) if code in _SAMPLES and code != target.code)
    return resolve_language(code), target


def _described(connection: Connection) -> list[str]:
    lines = [_("Provider {name}, model {model}.", name=connection.name, model=connection.model)]
    if connection.access and connection.access.has_key:
        lines.append(_("The key is from {origin}.", origin=shown(connection.access.origin)))
    return lines


async def _translate(
    connection: Connection,
    provider: Provider,
    source: Language,
    target: Language,
    working: list[str],
) -> None:
    text, started = _SAMPLES[source.code], monotonic()
    request = Request(
        f"You translate from {source.name} into {target.name}. Each line in <translate> is "
        "`ID|text`. Answer it as `ID|translation`, and write nothing else.",
        block("translate", [record_line(1, text)]),
        connection.model,
        _ANSWER_TOKENS,
        connection.effort,
        records=((1, text),),
        ceiling=_MOST_TOKENS,
        cached=False,
    )
    async with aclosing(provider.stream(request)) as stream:
        events = [event async for event in stream]
    working.append(_("The model answered in {seconds:.1f} s.", seconds=monotonic() - started))
    answer = "".join(event for event in events if not isinstance(event, Stop | Usage))
    records = (line for line in parse_answer(answer) if isinstance(line, Record) and line.id == 1)
    translation = next((record.text for record in records), "")
    if events[-1] is Stop.TRUNCATED and not answer:
        working.append(
            _("It was still thinking when the test ended. A real run allows it more tokens.")
        )
        return
    if translation in ("", text) or events[-1] is not Stop.COMPLETE:
        raise _NoTranslationError(
            _(
                "It did not translate as asked, and said: {answer!r}. Try a larger model. One that "
                "only translates needs a preset with a `plain` form.",
                answer=answer.strip()[:100],
            )
        )
    working.append(
        _("It translated {text!r} as {translation!r}.", text=text, translation=translation)
    )


def _advice(connection: Connection, settings: Settings) -> list[str]:
    if connection.name == "offline" or price_of(connection.model, settings):
        return [connection.advice]
    unpriced = _(
        "The price of {model} is not known. To see costs or use a budget, add it under `prices` "
        "in config.yaml.",
        model=connection.model,
    )
    return [connection.advice, unpriced]
