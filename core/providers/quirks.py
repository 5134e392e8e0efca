"""How a model wants to be asked, as far as its name, its preset and its refusals tell."""

import re
from math import ceil

from msgspec.structs import replace

from diglot.core.providers.base import Request
from diglot.core.providers.presets import Preset
from diglot.core.text.tokens import estimate_tokens

LEAST_OUTPUT = 500
"""No limit is set lower. A smaller number in a refusal is a status or a lower bound."""
_OPTIONS = {
    "effort": re.compile("effort|output_config"),
    "temperature": re.compile("temperature"),
    "stream_options": re.compile("stream_options"),
    "system": re.compile(r"system (?:role|message)|role\W+system|developer instruction", re.I),
}
_UNKNOWN = re.compile(r"unsupported|not supported|unrecognized|unknown|not permitted", re.I)
_OUTPUT_LIMIT = re.compile(r"max[_ ]?(?:completion|new|output)?[_ ]?tokens", re.I)
_CONTEXT_LIMIT = re.compile(
    r"context (?:length|limit)(?: is| of|: \d+ \+ \d+ >) (?:only )?(\d+)"
    r"|`max_new_tokens` must be <= (\d+)|\(TPM\): Limit (\d+)"
)
_OPENAI_REASONER = re.compile(r"(?:^|/)(?:gpt-[5-9]|o\d)", re.I)
_FINER_TOKENIZER = re.compile(r"claude-(?:opus-4[.-][7-9]|[a-z]+-[5-9])(?!\d)", re.I)
_REPEATING = re.compile("qwen-mt-(?:plus|turbo)", re.I)


class Quirks:
    """Adapts each request to one model, and learns from what the model's server refuses."""

    def __init__(self, preset: Preset, model: str) -> None:
        is_reasoner = _OPENAI_REASONER.search(model)
        self.limit_name = "max_completion_tokens" if is_reasoner else preset.limit_name
        self._default_effort = "low" if is_reasoner and preset.api == "openai" else None
        self.refused = set() if preset.takes_temperature else {"temperature"}
        self.repeats_itself = bool(_REPEATING.match(model))
        """Each piece of its stream holds all the text so far."""
        self.thinks_untagged = False
        """Its reasoning has a closing tag only."""
        self._thinking_tokens = preset.thinking_tokens
        self._most_output = preset.max_output_tokens
        self._preset_context = preset.context_tokens
        self._context: int | None = None

    def adapt(self, request: Request) -> Request:
        """Returns the request as it is sent, with room for thinking in `max_tokens`."""
        if "system" in self.refused and request.system:
            request = replace(request, system="", user=f"{request.system}\n\n{request.user}")
        limits = [self._most_output, request.ceiling, self._room_in_context(request)]
        if (room := self.room_for_output(request)) is not None:
            limits.append(max(LEAST_OUTPUT, room))
        wanted = request.max_tokens + self._thinking_tokens
        return replace(
            request,
            max_tokens=min(limit for limit in (wanted, *limits) if limit),
            effort=None if "effort" in self.refused else request.effort or self._default_effort,
            temperature=None if "temperature" in self.refused else request.temperature,
        )

    def room_for_output(self, request: Request) -> int | None:
        """Returns the tokens that the prompt leaves of the preset's context, if it has one."""
        if self._preset_context is None:
            return None
        # Open models' tokenizers and chat templates take up to a quarter more than the estimate.
        return self._preset_context - ceil(1.25 * estimate_tokens(request.system + request.user))

    def form_of(self, request: Request) -> object:
        """Returns a value that differs once something has been learnt that changes this request."""
        return self.adapt(request), self.limit_name, "stream_options" in self.refused

    def learn(self, refusal: str, sent: Request) -> None:
        self.refused |= {name for name, mention in _OPTIONS.items() if mention.search(refusal)}
        refusal = re.sub(r"(?<=\d),(?=\d{3}\b)", "", refusal)
        if context := _CONTEXT_LIMIT.search(refusal):
            self._context = int(next(filter(None, context.groups())))
        elif _UNKNOWN.search(refusal) and "max_completion_tokens" in refusal:
            self.limit_name = "max_completion_tokens" if "max_tokens" in refusal else "max_tokens"
        elif _OUTPUT_LIMIT.search(refusal):
            numbers = (int(digits) for digits in re.findall(r"\b\d{3,7}\b", refusal))
            bounds = [n - ("exclusive" in refusal) for n in numbers if n != sent.max_tokens]
            lower = [bound for bound in bounds if LEAST_OUTPUT < bound < sent.max_tokens]
            if (limit := max(lower, default=sent.max_tokens // 2)) > LEAST_OUTPUT:
                self._most_output = min(limit, self._most_output or limit)

    def _room_in_context(self, request: Request) -> int | None:
        """Returns the limit for a server that refuses any request that could overflow."""
        if self._context is None:
            return None
        return max(LEAST_OUTPUT, self._context - most_input_tokens(request))


def token_scale(model: str) -> float:
    """Returns how many of the model's tokens there are to one that diglot estimates.

    Since Opus 4.7, a token of Claude's is 2.5 characters of English, where the estimate has 4.
    """
    return 1.6 if _FINER_TOKENIZER.search(model) else 1


def most_input_tokens(request: Request) -> int:
    """Returns twice the estimate, since tokenizers differ, and some for the roles."""
    return 2 * estimate_tokens(request.system + request.user) + 20
