"""Makes pages and style sheets suit the target's script. All else stays as it was spelled."""

import re
from collections.abc import Collection, Iterator

from diglot.core.base.xmlfile import Element, descendants, local_name
from diglot.core.formats.html.elements import CODE
from diglot.core.formats.trees.scripts import ScriptChange, joins_letters

_RULE = re.compile(r"(?<![^{}])(?P<selector>[^{}]*+)\{(?P<declarations>[^{}]*+)\}")
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.DOTALL)
_DECLARATION = re.compile(
    r"""/\*.*?(?:\*/|\Z)|(?<![\w-])(?P<name>[\w-]++)(?P<colon>\s*+:\s*+)"""
    r"""(?P<value>(?:"[^"]*+"|'[^']*+'|\([^()]*+\)|[^;!/]|/(?!\*))*+)""",
    re.DOTALL,
)
# These rules are for one direction or language, or for code, which always runs left to right.
_FIXED = re.compile(
    r"\[(?:dir|lang)\b|:(?:dir|lang)\(|\.(?:rtl|ltr)\b|@page|@(?:top|bottom)-"
    r"|(?:\A|,)(?:[^,]*[\s>+~])?\s*(?:pre|code|kbd|samp|math)(?![\w-])[^\s,]*\s*(?:,|\Z)",
    re.IGNORECASE,
)
_SIDE = re.compile(r"\b(?:left|right)\b", re.IGNORECASE)
_NAMES_A_SIDE = re.compile(r"(?:(?:margin|padding|border)-)?(?:left|right)(?:-\w+)?")
_TAKES_A_SIDE = ("text-align", "text-align-last", "float", "clear")
_TAKES_FOUR_SIDES = ("margin", "padding", "border-width", "border-style", "border-color")
# By the start of a list style's name: the scripts whose readers count that way.
_COUNTERS = {
    r"cjk-|(?:simp|trad)-chinese-|japanese-": ("Hans", "Hant", "Jpan"),
    r"hiragana|katakana": ("Jpan",),
    r"korean-|hangul": ("Kore",),
    r"arabic-indic|persian": ("Arab",),
    r"hebrew": ("Hebr",),
    r"devanagari": ("Deva",),
    r"thai": ("Thai",),
}


def restyle_page(
    root: Element, change: ScriptChange, *, hidden: Collection[Element], kept: Collection[Element]
) -> None:
    """Restyles a page. What is `hidden` stays as it is, and what is `kept` keeps its direction."""
    for sheet in descendants(root, "style"):
        if sheet.text and (css := restyled_sheet(sheet.text, change)) != sheet.text:
            sheet.text = css
    for element in _outside(root, hidden, kept):
        name = local_name(element)
        if element in kept or name in CODE:
            if change.is_mirrored:
                _keep_direction(element, change)
            continue
        if style := element.get("style"):
            element.set("style", _restyled(style, change))
        if change.is_mirrored and (side := element.get("align")):
            element.set("align", _other_side(side))


def restyled_sheet(css: str, change: ScriptChange) -> str:
    def restyle(rule: re.Match[str]) -> str:
        selector, declarations = _COMMENT.sub("", rule["selector"]), rule["declarations"]
        if ":first-letter" in selector and joins_letters(change.language):
            declarations = ""  # A drop cap would cut the letter from its word.
        elif not _FIXED.search(selector[-500:]):
            declarations = _restyled(declarations, change)
        return f"{rule['selector']}{{{declarations}}}"

    return _RULE.sub(restyle, css)


def _restyled(declarations: str, change: ScriptChange) -> str:
    """Changes the declarations of one rule, or of a `style` attribute."""
    # One that has the target's direction already was written for such text, sides and all.
    is_ready = re.search(rf"(?i)(?<![\w-])direction\s*:\s*{change.direction}", declarations)

    def restyle(found: re.Match[str]) -> str:
        if not found["name"]:
            return found[0]
        name, value = found["name"], found["value"]
        if name.lower() in ("list-style", "list-style-type"):
            value = _counter(value, change)
        elif change.is_mirrored and not is_ready:
            name, value = _mirrored(name, value, change.direction)
        return name + found["colon"] + value

    return _DECLARATION.sub(restyle, declarations)


def _other_side(text: str) -> str:
    """Swaps the words `left` and `right`."""
    return _SIDE.sub(lambda side: "right" if side[0].lower() == "left" else "left", text)


def _mirrored(name: str, value: str, direction: str) -> tuple[str, str]:
    known = name.lower()
    if known == "direction":
        return name, re.sub("(?i)ltr|rtl", direction, value)
    if known in _TAKES_A_SIDE:
        return name, _other_side(value)
    if _NAMES_A_SIDE.fullmatch(known):
        return _other_side(name), value
    if known in _TAKES_FOUR_SIDES and "(" not in value and len(sides := value.split()) == 4:
        top, right, bottom, left = sides
        return name, value.replace(value.strip(), f"{top} {left} {bottom} {right}")
    return name, value


def _counter(value: str, change: ScriptChange) -> str:
    for start, scripts in _COUNTERS.items():
        if change.language.script not in scripts:
            value = re.sub(rf"(?<!\S)(?:{start})[\w-]*", "decimal", value)
    return value


def _keep_direction(element: Element, change: ScriptChange) -> None:
    """States the direction that an element had. Code runs from the left in any language."""
    name = local_name(element)
    is_code = name in CODE or name == "pre"
    direction = "rtl" if change.was_right_to_left and not is_code else "ltr"
    element.set("dir", element.get("dir", direction))
    if name == "pre" and "text-align" not in (style := element.get("style", "")):
        element.set("style", f"text-align: left; {style}".strip())


def _outside(
    parent: Element, hidden: Collection[Element], kept: Collection[Element]
) -> Iterator[Element]:
    """Yields the elements that are shown, without what stands inside code or a kept block."""
    for element in parent:
        name = local_name(element)
        if not name or name in ("svg", "math") or element in hidden:
            continue
        yield element
        if element not in kept and name not in CODE:
            yield from _outside(element, hidden, kept)
