"""Sets the punctuation and spaces of any text: their width, their form and their neighbours."""

import re

from diglot.core.config.styles import Style
from diglot.core.style.quotes import set_quotes
from diglot.core.style.words import OBJECT, Edit, Words
from diglot.core.text.languages import Language
from diglot.core.text.scripts import IDEOGRAPHIC, pattern

WIDE = "\u3040-\u30ff\u3400-\u9fff"

_FULL_WIDTH = {",": "，", ".": "。", "?": "？", "!": "！", ":": "：", ";": "；"}
# After an ideograph, but not the dot of 文件.txt, an ellipsis, or the colon of an emoticon.
_AFTER_WIDE = (
    rf"(?<=[{WIDE}”」』）》](?: ?{OBJECT})?) *+"
    r"([?!]+|,|[:;](?!/|-?[)(]|-?[DPpO](?![\w.])|3$)|\.(?![.A-Za-z\d]))(?: (?=[^ \n]))?"
)
# After a Latin word or a number, where Chinese goes on or the line ends.
_AFTER_LATIN = (
    r"(?<=[A-Za-z\d%\ufffc])([?!]++|[,:]|(?<!&#?\w{1,32});"
    r"|(?<!\b(?:[A-Z][a-z]{0,2}|etc|vs|[a-z]))(?<!\d(?=\. ?\S))\.)"
    rf"(?: ?(?=[{WIDE}“「《])|(?=\n|$))"
)
_BRACKETS = r"(?<![\\\]:;])\(([^()\n]{1,200})(?<!\\)\)"
_WIDE_SIGNS = "，。！？；：、（）《》「」『』"
_SPACE_BY_SIGN = (
    rf"(?<=[{_WIDE_SIGNS}]) ++(?=[^\n♪♫\-])|(?<=[^ \n♪♫\-]) ++(?=[{_WIDE_SIGNS}])"
    rf"|(?<=[{WIDE}]) (?=“)|(?<=”) (?=[{WIDE}])"
)
_DOTS = r"(?:\.{3,}+|。{3,}+|[…⋯]++\.*+|[・·]{3,}+|\. \. \.)"
_DASH = (
    rf"(?<=[{WIDE}”」）]) ?(?:-{{2,}}+(?![A-Za-z])|[—―─]{{2,}}+|(?<= )[—–](?= )|—(?=$|[\n”」])) ?"
)
_NAME_DOT = r"(?<=\p{Han})[•・‧∙･](?=\p{Han})"
_IDEOGRAPH = r"[\p{Han}\p{Hiragana}\p{Katakana}--\p{P}]"
_LATIN = r"[\p{Latin}0-9]"
_SEAM = rf"(?<={_IDEOGRAPH})<>(?=[$#]?{_LATIN})|(?<={_LATIN}(?:[%#]|\+\+)?)<>(?={_IDEOGRAPH})"
_COUNTED = rf"(?<={_IDEOGRAPH}) (\d[\d.,]*+%?) (?={_IDEOGRAPH})"


def set_type(words: Words, style: Style, language: Language) -> Words:
    wide = language.script in IDEOGRAPHIC
    words = set_quotes(words, style, spaced=language.spaced)
    if style.ellipsis != "keep":
        words = _set_ellipses(words, style.ellipsis, wide=wide)
    if style.dash != "keep":
        words = words.sub(_DASH if wide else r"(?<=\w) ?(?:--|—| – ) ?(?=\w)", style.dash)
    if style.name_dot != "keep":
        words = words.sub(_NAME_DOT, style.name_dot)
    if wide:
        words = widen(words, language, thoroughly=style.full_width)
    if style.latin_spacing == "space":
        words = _spaced(words)
    elif style.latin_spacing == "none":
        # In a text with no commas or full stops, a space may stand for one.
        punctuated = re.search("[，。]", words.text)
        words = unspaced(words) if punctuated else words.sub(_COUNTED, lambda found: found[1])
    if signs := re.escape(style.space_before):
        words = words.sub(rf"(?<=[\p{{L}}\d»)])(?<!&#?\w{{1,32}})(?=[{signs}]++(?:\s|$))", "\xa0")
    return words


def widen(words: Words, language: Language, *, thoroughly: bool = False) -> Words:
    """Gives Chinese and Japanese full-width punctuation, with no space beside it."""
    signs = str.maketrans(_FULL_WIDTH | ({",": "、"} if language.script == "Jpan" else {}))
    if not (thoroughly and has_wide(words.text)):
        return words.sub(_AFTER_WIDE, lambda found: found[1].translate(signs))
    words = _widen_brackets(words)
    for source in (_AFTER_WIDE, _AFTER_LATIN):
        words = words.sub(source, lambda found: found[1].translate(signs))
    return words.sub(_SPACE_BY_SIGN, "")


def _widen_brackets(words: Words) -> Words:
    """Widens the brackets that hold or follow an ideograph, and not those of `f(x)`."""
    edits = []
    for found in pattern(_BRACKETS).finditer(words.text):
        start, end = found.span()
        before = words.text[max(0, start - 2) : start].rstrip()[-1:]
        if has_wide(before + found[1]) and not words.is_guarded(start, start + 1):
            edits += [Edit(start, start + 1, "（"), Edit(end - 1, end, "）")]
    return words.edited(edits)


def _set_ellipses(words: Words, ellipsis: str, *, wide: bool) -> Words:
    if not wide:
        return words.sub(_DOTS, ellipsis)
    # Among Latin letters, as in `1...n`, the dots are not Chinese punctuation.
    near = f"[{WIDE}{_WIDE_SIGNS}“”]"
    return words.sub(
        rf"(?<={near}) ?{_DOTS}(?: (?=\w))?|{_DOTS} ?(?={near})|{_DOTS}(*SKIP)$", ellipsis
    )


def _spaced(words: Words) -> Words:
    # A number in tags of its own is likely a footnote's.
    tagged = {tag.at for tag in words.tags}
    seams = (found.start() for found in pattern(_SEAM.replace("<>", "")).finditer(_spelt(words)))
    return words.edited(
        Edit(at, at, " ")
        for at in seams
        if at not in tagged or not any(map(str.isdigit, words.text[at - 1 : at + 1]))
    )


def _spelt(words: Words) -> str:
    """Returns the text with a Latin letter for each piece of code, which is spaced as a word."""
    letters = list(words.text)
    for tag in words.tags:
        if tag.is_object and tag.span.shown and not has_wide(tag.span.shown):
            letters[tag.at] = "x"
    return "".join(letters)


def unspaced(words: Words) -> Words:
    return words.sub(_SEAM.replace("<>", " "), "")


def has_wide(text: str) -> bool:
    return bool(re.search(f"[{WIDE}]", text))
