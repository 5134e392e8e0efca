"""Writes reflowed text as one Markdown file, with its pictures inside it."""

import re
from base64 import b64encode
from collections.abc import Sequence
from itertools import groupby
from urllib.parse import quote

from diglot.core.formats.pdf.reflow.parts import Code, FormattedWords, Part, Picture, Table, Text

_SIGNS = re.compile(r"[\\`*_\[\]<>|#~&$]|^[-+=]|(?<=^\d)[.)]|(?<=^\d\d)[.)]")


def as_markdown(parts: Sequence[Part]) -> str:
    blocks: list[str] = []
    pictures: list[str] = []
    for part in parts:
        match part:
            case Text(words, level, is_bulleted):
                opening = "#" * level + " " if level else "- " if is_bulleted else ""
                blocks.append(opening + _inline(words))
            case Code(lines):
                fence = _fence("\n".join(lines), least=3)
                blocks.append("\n".join((fence, *lines, fence)))
            case Table(rows):
                lines = [f"| {' | '.join(map(_inline, row))} |" for row in rows]
                blocks.append("\n".join((lines[0], "|" + "---|" * len(rows[0]), *lines[1:])))
            case Picture(png, _width):
                label = f"[picture-{len(pictures) + 1}]"
                blocks.append(f"![]{label}")
                pictures.append(f"{label}: data:image/png;base64,{b64encode(png).decode()}")
    return "\n\n".join((*blocks, *pictures)) + "\n"


def _inline(words: Sequence[FormattedWords]) -> str:
    alike = groupby(words, lambda each: each._replace(text=""))
    return "".join(_styled("".join(w.text for w in group), style) for style, group in alike).strip()


def _styled(text: str, style: FormattedWords) -> str:
    text = text.replace("\n", " ")
    if style.is_code:
        fence = _fence(text, least=1)
        return f"{fence} {text} {fence}" if "`" in text else fence + text + fence
    text = _SIGNS.sub(r"\\\g<0>", text)
    # Asterisks do not work beside punctuation in Chinese, and tags always do.
    is_plain = text[:1].isalnum() and text[-1:].isalnum()
    for is_set, sign, tag in ((style.italic, "*", "em"), (style.bold, "**", "strong")):
        if is_set:
            text = sign + text + sign if is_plain else f"<{tag}>{text}</{tag}>"
    if style.script:
        text = f"<{style.script}>{text}</{style.script}>"
    return f"[{text}]({quote(style.address, safe=':/?#&=%@+')})" if style.address else text


def _fence(code: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", code))])
