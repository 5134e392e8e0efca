"""Asks a model that only translates, in its own form, and words its answer as a record."""

import json
import re
from collections.abc import AsyncGenerator
from contextlib import aclosing

from jinja2 import StrictUndefined, TemplateError
from jinja2.sandbox import SandboxedEnvironment
from msgspec.structs import replace

from diglot.core.base.messages import message
from diglot.core.providers.base import (
    Event,
    FatalError,
    Progress,
    Provider,
    RejectedError,
    Request,
    Stop,
    Usage,
)
from diglot.core.providers.local.sentences import peel, split_turns
from diglot.core.providers.presets import PlainForm
from diglot.core.text.languages import Language
from diglot.core.text.markup import LINE_BREAK, PLACEHOLDER
from diglot.core.text.tokens import estimate_tokens

_SPECIAL_TOKEN = re.compile(r"<\|\w+\|>")
_ROOM = 60
"""With a few times the source's length, enough for any translation. Such models do not think."""


class PlainProvider(Provider):
    """Takes one record a request, so no answer can stand under another's ID."""

    follows_prompts = False
    takes_hints = True

    def __init__(
        self, server: Provider, form: PlainForm, source: Language, target: Language
    ) -> None:
        self._server, self._languages = server, {"source": source, "target": target}
        jinja = SandboxedEnvironment(
            trim_blocks=True, lstrip_blocks=True, undefined=StrictUndefined
        )
        try:
            self._templates = [jinja.from_string(t) for t in (form.system, form.user, form.options)]
        except TemplateError as error:
            raise _bad_form(error) from None

    def most_usage(self, request: Request) -> Usage:
        return self._server.most_usage(self._worded(request))

    async def prepare(self, progress: Progress) -> None:
        await self._server.prepare(progress)

    async def close(self) -> None:
        await self._server.close()

    async def stream(self, request: Request) -> AsyncGenerator[Event, None]:
        ((id, text),) = request.records
        answer = ""
        async with aclosing(self._server.stream(self._worded(request))) as events:
            async for event in events:
                if event is Stop.COMPLETE and (record := _put_back(answer, text)):
                    yield f"{id}|{record}\n"
                if isinstance(event, Stop | Usage):
                    yield event
                else:
                    answer += event

    def _worded(self, request: Request) -> Request:
        ((_id, text),) = request.records
        words = "\n".join(body for _head, body, _tail in _turns(text))
        hints = request.hints
        values = {"text": words, "terms": hints.terms, "context": hints.context, **self._languages}
        try:
            system, user, body = (template.render(values) for template in self._templates)
            options = dict(json.loads(body))
        except (TemplateError, ValueError, TypeError) as error:
            raise _bad_form(error) from None
        room = 6 * estimate_tokens(words) + _ROOM
        ceiling = min(room, request.ceiling or room)
        return replace(
            request, system=system, user=user, options=options, ceiling=ceiling, cached=False
        )


def _turns(text: str) -> list[tuple[str, str, str]]:
    """Returns the words of each speech, with the marks before and after them, which stay here."""
    turns = [peel(turn) for turn in split_turns(text)]
    has_words = all(PLACEHOLDER.sub("", body).strip() for _head, body, _tail in turns)
    return turns if has_words else [("", text.replace(LINE_BREAK, "\n"), "")]


def _put_back(answer: str, source: str) -> str:
    """Returns the answer with its marks. Extra lines stay apart, which casts doubt on it."""
    lines = list(filter(None, map(str.strip, _SPECIAL_TOKEN.sub("", answer).splitlines())))
    turns = _turns(source)
    if len(lines) == len(turns):
        return "".join(
            head + line + tail for (head, _body, tail), line in zip(turns, lines, strict=True)
        )
    if 0 < len(lines) < len(turns):
        raise RejectedError(
            message("The answer has fewer lines than its source, so one may be missing.")
        )
    sent = sum(body.count("\n") + 1 for _head, body, _tail in turns)
    record = turns[0][0] + LINE_BREAK.join(lines[:sent]) + turns[-1][2]
    return "\n".join([record, *lines[sent:]]) if lines else ""


def _bad_form(error: Exception) -> FatalError:
    return FatalError(
        message(
            "The preset's `plain` form cannot be used ({why}). Fix it in providers.yaml.",
            why=str(error),
        )
    )
