"""Reads what a server says went wrong, and decides what kind of failure that is.

Vendors disagree about statuses, so their words are read first.
"""

import json
import math
import re
import time
from collections.abc import Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any

from diglot.core.base.messages import N_, Message, message
from diglot.core.providers.base import (
    BusyError,
    ContextFullError,
    FatalError,
    FilteredError,
    NotFoundError,
    ProviderError,
    RejectedError,
    UnreachableError,
)
from diglot.core.providers.presets import Access

_Verdict = tuple[type[ProviderError], str]

_BAD_KEY = FatalError, N_("{host} refused the key ({said}). Check {origin}.")
_NO_KEY = FatalError, N_("{host} wants a key ({said}). Check {origin}.")
_NO_MONEY = (
    FatalError,
    N_("The account at {host} has run out ({said}). Add credit, and run again."),
)
_CAPPED = (
    FatalError,
    N_("The account at {host} is at its limit ({said}). Raise it, or run again once it resets."),
)
_QUOTA_USED = (
    FatalError,
    N_("The quota at {host} is used up ({said}). Run again once it resets, or change the plan."),
)
_NO_WORKSPACE = (
    FatalError,
    N_(
        "{host} needs the ID of this key's workspace ({said}). Copy it from the Console, and set "
        "`workspace_id` in config.yaml."
    ),
)
_SUSPENDED = FatalError, N_("The account at {host} is suspended ({said}). Ask the vendor.")
_WRONG_REGION = (
    FatalError,
    N_("{host} does not serve this region ({said}). Choose another provider."),
)
_NO_MODEL = (
    NotFoundError,
    N_("{host} has no such model or path ({said}). Check --model and the base URL."),
)
_REDIRECT = (
    FatalError,
    N_(
        "{host} redirects to another address, and diglot does not send keys there. Check the "
        "base URL."
    ),
)
_FILTERED = FilteredError, N_("The content filter at {host} blocked the request ({said}).")
_CONTEXT_FULL = (
    ContextFullError,
    N_("The context at {host} is full ({said}). Make it larger, or lower --chunk-size."),
)
_BUSY = BusyError, N_("{host} is busy ({said}).")
_NO_GATEWAY = UnreachableError, N_("The gateway at {host} cannot reach the model ({said}).")
_REJECTED = RejectedError, N_("{host} rejected the request ({said}).")
_FAILED = ProviderError, N_("{host} failed with status {status} ({said}).")

# The first that matches decides.
_BY_WORDS: tuple[tuple[str, _Verdict], ...] = (
    (
        r"content[ _]?(?:filter|policy|management)|ResponsibleAIPolicy|input was flagged"
        r"|flagged as potentially|data_?inspection_?failed|inappropriate content|BlockedReason"
        r"|PROHIBITED_CONTENT|prompt[ _](?:was )?blocked|blocked(?: by|:) ?(?:prompt|candidate"
        r"|safety|gemini)|Content Exists Risk|considered high risk|new_sensitive"
        r"|sensitive[ _]?(?:content|words)|敏感",
        _FILTERED,
    ),
    (r"API_KEY_INVALID|API key (?:not valid|expired)|pass a valid API key", _BAD_KEY),
    (r"enforced_spend_limit|(?:specified|your) (?:\w+ )?API usage limits", _CAPPED),
    (r"quotaId\W+\w+PerDay|free-models-per-day|Free allocated quota|FreeTierOnly", _QUOTA_USED),
    (
        r"\b(?:daily|weekly|monthly|(?:\d+|five)[ -](?:hour|day))\b[^.]{0,30}\b(?:limit|quota)"
        r"|usage[ _]limit[ _](?:has been )?(?:reached|exceeded)|reached your .{0,30}usage limit"
        r"|per day \([TR]PD\)|Plan package has expired|使用上限|今日调用次数限额|套餐已到期"
        r"|code=(?:1304|1308|1309|1310)\b",  # As GLM numbers them.
        _QUOTA_USED,
    ),
    (r"anthropic-workspace-id|not scoped to a workspace", _NO_WORKSPACE),
    # DashScope's `insufficient_quota` is a limit of tokens a minute.
    (r"Allocated quota exceeded|#token-limit|in_flight_budget", _BUSY),
    (
        r"credit balance|insufficient[ _](?:user_)?(?:balance|quota|credit|funds)|Arrearage"
        r"|bill is overdue|余额不足|欠费",
        _NO_MONEY,
    ),
    (r"organization_on_hold|organization has been disabled|account_deactivated", _SUSPENDED),
    (
        r"location is not supported|unsupported[_ ](?:countr|region)|territory not supported"
        r"|not (?:available|supported) in your (?:region|country|location)|^Request not allowed",
        _WRONG_REGION,
    ),
    (
        r"(?:unknown|invalid|unsupported) model|model_not_found|not a valid model|模型不存在"
        r"|\bmodel\b(?: \S+)? (?:does not exist|not exist|not found)|No models loaded",
        _NO_MODEL,
    ),
    (r"exceed_context_size|Context size has been exceeded", _CONTEXT_FULL),
)
_BY_STATUS: dict[int, _Verdict] = {
    **dict.fromkeys(range(300, 400), _REDIRECT),
    **dict.fromkeys((400, 413, 416, 422), _REJECTED),
    **dict.fromkeys((401, 403), _BAD_KEY),
    402: _NO_MONEY,
    **dict.fromkeys((404, 405), _NO_MODEL),
    **dict.fromkeys((429, 503, 529), _BUSY),
    451: _FILTERED,
    502: _NO_GATEWAY,
}
# An error inside a stream has a type, and no status of its own.
_STATUS_OF_TYPE = {
    "invalid_request_error": 400,
    "authentication_error": 401,
    "billing_error": 402,
    "permission_error": 403,
    "not_found_error": 404,
    "request_too_large": 413,
    "rate_limit_error": 429,
    "overloaded_error": 529,
}
_LONGEST_QUOTE = 300
_SHORTEST_KEY = 6
_WEB_PAGE = re.compile(r"\s*<[!?a-z]", re.IGNORECASE)
_THROTTLED = re.compile(r"\brate\b|too many|\bIP\b|quota|temporar", re.IGNORECASE)
_RETRY_DELAY = re.compile(r"retry(?:Delay\W+| in )(\d{1,6}(?:\.\d+)?)s")


def failure(
    access: Access, body: object, status: int | None = None, headers: Mapping[str, str] = {}
) -> ProviderError:
    """Returns the error to raise. `body` is the server's JSON, or the text in its place."""
    fields = _fields(body)
    code = str(fields.get("code"))
    status = status or _STATUS_OF_TYPE.get(str(fields.get("type")))
    status = status or (int(code) if code.isdecimal() else 500)
    metadata = fields["metadata"] if isinstance(fields.get("metadata"), dict) else {}
    # OpenRouter keeps the vendor's own words in `raw`, and the user's text beside it.
    words = metadata.get("raw") or fields.get("message") or fields.get("msg")
    said = quote(access, words or (json.dumps(fields, ensure_ascii=False) if body else status))
    names = ("type", "code", "status", "details", "innererror")
    codes = " ".join(f"{name}={fields.get(name)}" for name in names)
    clues = f"{said} {codes} {metadata.get('limit_source')}"
    verdict = _FILTERED if metadata.get("reasons") else _verdict(status, clues)
    kind, wording = _NO_KEY if verdict is _BAD_KEY and not access.key else verdict
    origin = access.origin or message("the preset")
    text = message(wording, host=access.host, said=said, origin=origin, status=status)
    return BusyError(text, _retry_after(headers, clues)) if kind is BusyError else kind(text)


def quote(access: Access, said: object) -> str | Message:
    """Returns someone else's words on one short line, with no key or password in them."""
    text = str(said)
    for secret in access.secrets:
        # A value such as `1` is blanked only where it stands alone, so that a status survives.
        edge = r"\b" if len(secret) < _SHORTEST_KEY else ""
        text = re.sub(edge + re.escape(secret) + edge, "[key]", text)
    if _WEB_PAGE.match(text):
        return message("a web page")
    text = "".join(filter(str.isprintable, " ".join(text.split())))
    return text[:_LONGEST_QUOTE].rstrip(".")


def _fields(body: object) -> dict[str, Any]:
    if isinstance(body, list) and body:  # As Gemini has it.
        return _fields(body[0])
    if not isinstance(body, dict):
        return {"message": body}
    if isinstance(inner := body.get("error"), dict):
        return _fields(inner)
    return {"message": inner} | body


def _verdict(status: int, clues: str) -> _Verdict:
    for pattern, verdict in _BY_WORDS:
        if re.search(pattern, clues, re.IGNORECASE):
            return verdict
    if status == 429 and "blocked" in clues.lower() and not _THROTTLED.search(clues):
        return _FILTERED
    return _BY_STATUS.get(status, _FAILED)


def _retry_after(headers: Mapping[str, str], clues: str) -> float | None:
    delay = _RETRY_DELAY.search(clues)
    value = headers.get("retry-after", delay[1] if delay else "")
    seconds = math.nan
    with suppress(ValueError):
        seconds = parsedate_to_datetime(value).timestamp() - time.time()
    with suppress(ValueError):
        seconds = float(value)
    return max(0, seconds) if math.isfinite(seconds) else None
