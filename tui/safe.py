"""Makes any text harmless to a terminal."""

_PICTURES = {code: 0x2400 + code for code in range(0x20) if code != 0x0A} | {
    0x09: 0x20,
    0x7F: 0x2421,
}
# C1 controls, line separators, overrides of the writing direction, and undecodable file names.
_OTHERS = (
    *range(0x80, 0xA0),
    *range(0x2028, 0x202F),
    *range(0x2066, 0x206A),
    *range(0xD800, 0xE000),
)
_HARMLESS = _PICTURES | dict.fromkeys(_OTHERS, 0xFFFD)


def safe(text: str) -> str:
    """One character for one, so that offsets into the text still hold."""
    return text if text.isprintable() else text.translate(_HARMLESS)


def one_row(text: str) -> str:
    return safe(text).replace("\n", "↵")
