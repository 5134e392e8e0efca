"""Web and mail addresses that stand bare in running text."""

# Letters beyond Latin belong to an address only after a separator: Chinese puts no space after it.
_CHARACTER = r"(?:[A-Za-z0-9À-ɏ#$%&+,./:;=?@_~!'-]|(?<=[/=#_])[^\W\x00-\u024f]++)"
URL = (
    r"(?<![A-Za-z0-9])(?:https?://|www\.)"
    rf"(?:{_CHARACTER}|\({_CHARACTER}*+\))+(?<![.,:;!?'_~])"
)
EMAIL = r"(?<![A-Za-z0-9._+-])[A-Za-z0-9._+-]++@[A-Za-z0-9-]++(?:\.[A-Za-z0-9-]++)+"
