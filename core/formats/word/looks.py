"""How runs look. Word cuts a sentence into runs for many reasons that nobody can see."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from diglot.core.base.xmlfile import Element, local_name
from diglot.core.formats.trees.tags import opening
from diglot.core.formats.word.names import first, is_on, renamed, value

Properties = dict[str, Element]
"""A run's properties, by name."""
Look = frozenset[tuple[str, str]]
"""The properties that can be seen, with their values."""

SIMPLE_TAGS = {
    "<b>": ("b", "on"),
    "<i>": ("i", "on"),
    "<u>": ("u", "single"),
    "<s>": ("strike", "on"),
    "<sup>": ("vertAlign", "superscript"),
    "<sub>": ("vertAlign", "subscript"),
}
TWINS = {"b": "bCs", "i": "iCs", "sz": "szCs"}
"""For each property, the one that Word obeys in Arabic, Hebrew, Thai and other complex scripts."""

_EAST_ASIAN = re.compile("[\u2e80-\ud7af]")
_SWITCHES = frozenset(
    {"b", "i", "caps", "smallCaps", "strike", "dstrike", "outline", "emboss", "imprint"}
)
_UNSEEN = frozenset(
    {*TWINS.values(), "lang", "noProof", "kern", "snapToGrid", "webHidden", "rtl", "cs", "vanish"}
    | {"ligatures", "cntxtAlts", "numForm", "numSpacing", "specVanish"}
)
_AS_IF_ABSENT = {
    "color": ("auto", "000000"),
    "u": ("none",),
    "highlight": ("none",),
    "vertAlign": ("baseline",),
    "position": ("0",),
    "em": ("none",),
    "effect": ("none",),
    "bdr": ("none", "nil"),
}
# Files made from PDFs adjust these a little for almost every letter.
_SLIGHT = {"spacing": range(-15, 16), "w": range(85, 116)}


def properties_of(run: Element) -> Properties:
    listed = first(run, "rPr")
    return {} if listed is None else {local_name(each): each for each in listed if local_name(each)}


def seen_properties(run: Element) -> Properties:
    """Gives a run's properties, with a complex script's bold and italics under the usual names."""
    properties = properties_of(run)
    if _is_complex(properties):
        for name in ("b", "i"):
            if name not in properties and is_on(twin := properties.get(TWINS[name])):
                assert twin is not None
                properties[name] = renamed(twin, name)
    return properties


class Looks:
    """The looks of one paragraph's runs."""

    def __init__(
        self, inherited: Sequence[Element], runs: Sequence[tuple[Properties, str]]
    ) -> None:
        """`runs` has each one's properties and text."""
        self._is_east_asian = any(
            _EAST_ASIAN.search(text) for own, text in runs if not text.isascii()
        )
        self._fonts = [each for each in inherited if local_name(each) == "rFonts"]
        self._inherited = {local_name(each): self._value(each) for each in inherited}
        worded = [(own, dict(self._visible(own)), len(text)) for own, text in runs if text.strip()]
        self._common = dict(_common([(look, size) for own, look, size in worded]))
        self.base: Properties = {}
        """The properties of the words that stand in no tag."""
        for own, look, _ in sorted(worded, key=lambda run: run[2]):
            kept = (
                name for name in own if look.get(_leader(name)) == self._common.get(_leader(name))
            )
            self.base |= {name: own[name] for name in kept}
            if _is_complex(own) and "szCs" in self.base:
                self.base["sz"] = renamed(self.base["szCs"], "sz")

    def of(self, properties: Properties) -> Look:
        """Says where a run differs from the rest of the paragraph."""
        return frozenset(self._visible(properties)) - self._common.items()

    def _visible(self, properties: Properties) -> Iterable[tuple[str, str]]:
        for name, element in properties.items():
            if name in _UNSEEN:
                continue
            if (own := self._value(element)) != self._inherited.get(name, ""):
                yield name, own

    def _value(self, element: Element) -> str:
        """Gives a property's value, or an empty one if it changes nothing that can be seen."""
        name, stated = local_name(element), value(element)
        if name in _SWITCHES:
            return "on" if is_on(element) else ""
        if name == "rFonts":
            kinds = ("ascii", "eastAsia") if self._is_east_asian else ("ascii",)
            return "/".join(font_of([*self._fonts, element], kind) for kind in kinds).strip("/")
        if name == "u" and not stated:  # It only names a colour for a line that is not drawn.
            return ""
        if name == "shd":
            fill = value(element, "fill")
            is_blank = stated in ("clear", "nil") and fill.upper() in ("", "AUTO", "FFFFFF")
            return "" if is_blank else fill or stated
        if name in _SLIGHT and re.fullmatch(r"-?\d{1,6}", stated) and int(stated) in _SLIGHT[name]:
            return ""
        if stated in _AS_IF_ABSENT.get(name, ()):
            return ""
        return stated or " ".join(element.values()) or "on"


def font_of(fonts: Sequence[Element], kind: str) -> str:
    """Gives the font of that kind which the last of these `rFonts` to name one names."""
    names = (value(each, f"{kind}Theme") or value(each, kind) for each in reversed(fonts))
    return next(filter(None, names), "")


def written(look: Look) -> str:
    """Writes a look as a tag."""
    for tag, only in SIMPLE_TAGS.items():
        if look == {only}:
            return tag
    # A translation gets another East Asian font, and has to read the same.
    values = ((name, stated.partition("/")[0]) for name, stated in sorted(look))
    return opening("span", {"style": " ".join(n if v == "on" else f"{n}:{v}" for n, v in values)})


def overlay(look: Look, properties: Properties) -> Properties:
    """Picks those of a run's properties that make up its look."""
    names = dict(look)
    return {name: element for name, element in properties.items() if _leader(name) in names}


def _is_complex(properties: Properties) -> bool:
    return is_on(properties.get("rtl")) or is_on(properties.get("cs"))


def _leader(name: str) -> str:
    return name.removesuffix("Cs")


def _common(looks: Sequence[tuple[Mapping[str, str], int]]) -> Iterable[tuple[str, str]]:
    """Yields each property that every run states, with the value that most of the text has."""
    for name in looks[0][0] if looks else ():
        if all(name in look for look, size in looks):
            sizes: Counter[str] = Counter()
            for look, size in looks:
                sizes[look[name]] += size
            yield name, sizes.most_common(1)[0][0]
