"""The shapes of Anthropic's Messages API that a stream and a batch share."""

from msgspec import Struct

from diglot.core.providers.base import Request, Stop, Usage

_STOPS = {
    "end_turn": Stop.COMPLETE,
    "stop_sequence": Stop.COMPLETE,
    "refusal": Stop.REFUSED,
    "sensitive": Stop.REFUSED,
}


class Counts(Struct):
    input_tokens: int | None = None
    output_tokens: int | None = None
    cache_read_input_tokens: int | None = None
    cache_creation_input_tokens: int | None = None


class ContentBlock(Struct):
    type: str | None = None
    text: str | None = None
    thinking: str | None = None


def stop_of(reason: str) -> Stop:
    return _STOPS.get(reason, Stop.TRUNCATED)


def body_of(request: Request) -> dict[str, object]:
    body: dict[str, object] = {
        "model": request.model,
        "max_tokens": request.max_tokens,
        "messages": [{"role": "user", "content": request.user}],
    }
    if request.system:
        mark = {"cache_control": {"type": "ephemeral"}} if request.cached else {}
        body["system"] = [{"type": "text", "text": request.system, **mark}]
    if request.effort:
        body["output_config"] = {"effort": request.effort}
    if request.temperature is not None:
        body["temperature"] = request.temperature
    return body | request.options


def counted(usage: Usage, counts: Counts) -> Usage:
    return Usage(
        counts.input_tokens or usage.input_tokens,
        counts.output_tokens or usage.output_tokens,
        counts.cache_read_input_tokens or usage.cache_read_tokens,
        counts.cache_creation_input_tokens or usage.cache_write_tokens,
    )
