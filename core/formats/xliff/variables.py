"""Software's strings hold variables, choices and HTML as plain text, which must not change."""

import re
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from diglot.core.formats.trees.tags import TagSyntax
from diglot.core.text.markup import Piece, Role, Span
from diglot.core.text.plurals import within_plurals

_PRINTF = (
    r"(?:\d{1,2}\$|\(\w+\)|&lt;\w+>)?[-+#0-9.*]{0,6}(?:hh?|ll?|[zL])?[sdifuxXcegro@]"
    # A number and a word after the sign are a percentage in Turkish.
    r"(?!(?<=\d[a-z])[a-zçğıöşü])"
)
_VARIABLES = (
    # Phrase writes formatting as text: `{1>boat<1}`, or `{b>boat<b}`.
    r"\{(?:\d{1,4}|[biu^_]{1,4})>|(?:<|&lt;)(?:\d{1,4}|[biu^_]{1,4})\}",
    r"\$t\((?:[^()\n]|\([^()\n]*+\)){1,200}\)",
    r"\{\{\{?[^{}\n]{1,80}\}\}\}?",
    r"[$#]\{[^{}\n]{1,80}\}|\$\(\w{1,40}\)|\$[A-Za-z_]\w{0,40}\$|(?<![^\W_])__[A-Za-z]\w{0,40}__",
    r"%?\{ ?(?:[A-Za-z0-9_.$\[\]-]{0,60}|\w{1,40})(?:![rsa])?"
    r"(?:, ?-?\d+)?(?::[^{}\n]{1,30}|, ?(?:number|date|time|spellout|ordinal)\b[^{}\n]{0,40})? ?\}",
    # Templates: Jinja, ERB, Mailchimp and other mailers.
    r"\{%[^{}\n]{1,200}%\}|<%[^<>\n]{1,200}%>|\*\|[\w:]{1,40}\|\*|%%\w{1,40}%%|\[\[[\w.]{1,40}\]\]",
    r"%(?:\d\$)?#@\w{1,40}@",
    rf"(?:(?<!\d)|(?<=%\d))%(?:[A-Za-z_]{{2,40}}%|{_PRINTF}|L?n\b|L\d)",
    r"</?[A-Za-z][^<>\n]{0,200}>|</?\d{1,2} ?/?>",
    r"&(?:amp;)?#?[A-Za-z0-9]{2,8};",
)
# Ordinary text has these shapes too, such as `%5` for five percent in Turkish.
_DOUBTFUL = re.compile(
    r"(?:(?<!\d)|(?<=%\d))%\d(?![.,]?\d|\$)|\$\d(?![.,]?\d)"
    r"|(?<![A-Za-z0-9:/])(?:[:$@]|@(?:\.[a-z]+)?:)[A-Za-z_](?:[A-Za-z0-9_]|\.(?=[a-z]))*+"
    # Swift's `\(name)`, a Windows path, and an escape.
    r"|\\\([\w.]{1,60}\)|(?<![A-Za-z])[A-Z]:(?:\\[A-Za-z0-9_]++)++|\\[nrt]"
)
_NUMBERED_TAG = re.compile(r"<(/?)(\d+)>")
# An ICU choice, such as `{n, plural, one {a boat} other {# boats}}`.
_BRANCH = r"\s*+(?P<branch>[^\s{}<>]{1,80}+)\s*+\{"
_OPENING = re.compile(
    rf"\{{\s*+[\w.]++\s*+,\s*+(?:plural|selectordinal|select)\s*+,(?:\s*+offset:\s*+\d++)?{_BRANCH}"
)
_CLOSING = re.compile(rf"\}}(?:{_BRANCH}|\s*+\}})")
_SIGN = re.compile(r"<[A-Za-z][^<>\n]*+>|''|(?P<literal>'[{}][^']*+'?)|[{}]|(?<![&%])#")
_APOSTROPHE = re.compile(r"(?<!')'(?!')")
_ELISION = re.compile(r"(?<=[^\W\d_])'(?!')")
_ARGUMENT = re.compile(r"\{[^{]")


class VariableSyntax(TagSyntax):
    """The markup of one file. What only may be a variable is one if the file's sources have it."""

    def __init__(self, sources: Iterable[str], *, percent_leads: bool = False) -> None:
        """With `percent_leads`, the sources' language writes five percent as `%5`."""
        super().__init__("|".join([*_VARIABLES, _DOUBTFUL.pattern]), signs="{%<$:_|[\\")
        self._known = {name for source in sources for name in _DOUBTFUL.findall(source)}
        if percent_leads and "%1" not in self._known:
            self._known = {name for name in self._known if not name.startswith("%")}

    def spans(self, text: str) -> Sequence[Span]:
        frame = list(_frame(text))
        # A branch of one word looks like a variable, so the braces are taken out of sight.
        words = text
        for span in frame:
            words = words[: span.start] + " " * (span.end - span.start) + words[span.end :]
        spans = [
            span
            for span in super().spans(words)
            if words[span.start : span.end] == text[span.start : span.end]
            and (span.key in self._known or not _DOUBTFUL.fullmatch(span.key))
        ]
        if frame:
            spans = within_plurals(sorted(frame + spans, key=lambda span: span.start))
        return _with_numbered_pairs(spans)

    def compose(self, pieces: Sequence[Piece]) -> str:
        """Joins the pieces, with curly apostrophes in a string that has variables.

        To ICU and Java, a straight apostrophe starts a quotation in which no variable works.
        """
        keys = [piece.span.key for piece in pieces if piece.span]
        if any(map(_OPENING.match, keys)):
            apostrophe = _APOSTROPHE
        elif any(map(_ARGUMENT.match, keys)):
            apostrophe = _ELISION
        else:
            return super().compose(pieces)
        curled, before = [], " "
        for piece in pieces:
            if not piece.span:
                piece = Piece(_curled(piece.text, apostrophe, before))
            curled.append(piece)
            before = piece.text[-1:]
        return super().compose(curled)


def branches(text: str) -> list[str]:
    """Returns the names of the branches of the text's ICU choices, in order."""
    written = (text[span.start : span.end] for span in _frame(text))
    parts = (_OPENING.match(part) or _CLOSING.match(part) for part in written)
    return [part["branch"] for part in parts if part and part["branch"]]


def _curled(words: str, apostrophe: re.Pattern[str], before: str) -> str:
    def curl(found: re.Match[str]) -> str:
        previous = (before + words)[len(before) + found.start() - 1]
        return "‘" if previous in " ({" else "’"

    return apostrophe.sub(curl, words)


def _frame(text: str) -> Iterator[Span]:
    """Finds all of the text's choices that is not their words. `#` stands for the number."""
    if not _OPENING.search(text):
        return
    in_branch, at = [False], 0
    while sign := _SIGN.search(text, at):
        found = None
        if sign[0] == "{":
            found = _OPENING.match(text, sign.start())
            in_branch.append(bool(found))
        elif sign[0] == "}" and len(in_branch) > 1 and in_branch.pop():
            found = _CLOSING.match(text, sign.start())
            if found and found["branch"]:
                in_branch.append(True)
        elif sign["literal"] or (sign[0] == "#" and in_branch[-1]):
            found = sign
        if found:
            yield Span(*found.span(), Role.ATOM, "".join(found[0].split()))
        at = (found or sign).end()


def _with_numbered_pairs(spans: list[Span]) -> list[Span]:
    """Makes a pair of `<0>` and `</0>`, so that the two keep their order."""
    scopes: list[list[int]] = [[]]
    for index, span in enumerate(spans):
        if span.role is Role.OPEN:
            scopes.append([])
        elif span.role is Role.CLOSE:
            scopes.pop()
        elif tag := _NUMBERED_TAG.fullmatch(span.key):
            unclosed, key = scopes[-1], f"<{tag[2]}>"
            if not tag[1]:
                unclosed.append(index)
            elif unclosed and spans[unclosed[-1]].key == key:
                opening = unclosed.pop()
                spans[opening] = replace(spans[opening], role=Role.OPEN)
                spans[index] = replace(span, role=Role.CLOSE, key=key)
    return spans
