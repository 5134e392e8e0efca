"""Writes tokens as runs, with their language, their direction and a suitable font."""

import re
from collections.abc import Sequence
from copy import deepcopy

from diglot.core.base.xmlfile import XML_SPACE, Element, local_name
from diglot.core.formats.trees.scripts import Latin, is_complex, is_right_to_left, with_latin_apart
from diglot.core.formats.trees.tags import End, Tag, Token
from diglot.core.formats.word.looks import TWINS, Properties, font_of
from diglot.core.formats.word.names import RUN_ORDER, is_on, named, new, rank, renamed
from diglot.core.formats.word.reading import Wrap, holder_of, is_property
from diglot.core.text.languages import Language

# By script: a font that comes with Windows and with Office for Mac, and others that will do.
_EAST_ASIAN_FONTS = {
    "Hans": ("SimSun", r"^Sim|YaHei|DengXian|KaiTi|FangSong|\bSC$|[宋黑楷]体|雅黑|等线|仿宋"),
    "Hant": ("PMingLiU", r"MingLiU|JhengHei|DFKai|\bTC$|體"),
    "Jpan": ("MS Mincho", r"Mincho|^(?:MS P?|Yu )Gothic|Meiryo|\bJP$|明朝|ゴシック|メイリオ"),
    "Kore": ("Malgun Gothic", r"Malgun|Batang|Gulim|Dotum|Nanum|\bKR$|[가-힣]"),
}


class RunWriter:
    def __init__(self, base: Properties, inherited: Sequence[Element], language: Language) -> None:
        self._base, self._language = base, language
        self._inherited = {local_name(each): each for each in inherited}
        self._fonts = [each for each in inherited if local_name(each) == "rFonts"]

    def write(self, paragraph: Element, tokens: Sequence[Token], *, copies: bool = False) -> None:
        """Appends the tokens. What the tags stand for is moved, unless `copies` are wanted."""
        if is_complex(self._language):
            tokens = with_latin_apart(tokens)
        stack = [(paragraph, self._base)]
        used: set[Tag] = set()
        for token in tokens:
            parent, look = stack[-1]
            if isinstance(token, str):
                if token:
                    parent.append(self._run(paragraph, token, look))
            elif isinstance(token, End):
                stack.pop()
                outer, closing = stack[-1][0], token.tag.node.after
                outer.extend(map(deepcopy, closing) if copies else closing)
            else:
                wrap: Wrap = token.node
                parent.extend(
                    map(deepcopy, wrap.before) if copies or token in used else wrap.before
                )
                used.add(token)
                if wrap.text:
                    parent.append(self._run(paragraph, wrap.text, look))
                if wrap.shell is not None:
                    parent.append(shell := deepcopy(wrap.shell) if copies else wrap.shell)
                    empty(parent := holder_of(shell))
                if token.paired:
                    stack.append((parent, look | wrap.look))

    def _run(self, near: Element, text: str, look: Properties) -> Element:
        properties = {name: deepcopy(element) for name, element in look.items()}
        self._set_script(near, properties, is_latin=isinstance(text, Latin))
        run, listed, words = new(near, "r"), new(near, "rPr"), new(near, "t")
        listed.extend(sorted(properties.values(), key=lambda each: rank(each, RUN_ORDER)))
        words.text = text
        words.set(XML_SPACE, "preserve")
        run.extend((listed, words))
        return run

    def _set_script(self, near: Element, properties: Properties, *, is_latin: bool) -> None:
        """Sets the language, font and emphasis, which Word keeps for each of three scripts."""
        language = self._language
        for name in ("rtl", "cs"):
            properties.pop(name, None)
            if is_on(self._inherited.get(name)):
                properties[name] = new(near, name, val="0")
        if "rFonts" in properties:
            properties["rFonts"].attrib.pop(named(near, "hint"), None)
        if is_latin:
            return
        properties["lang"] = stated = new(near, "lang", val=language.tag)
        if language.script in _EAST_ASIAN_FONTS:
            stated.set(named(near, "eastAsia"), language.tag)
            self._set_font(properties.setdefault("rFonts", new(near, "rFonts")))
        elif is_complex(language):
            stated.set(named(near, "bidi"), language.tag)
            switch = "rtl" if is_right_to_left(language) else "cs"
            properties[switch] = new(near, switch)
            for name, twin in TWINS.items():
                if name in properties:
                    properties[twin] = renamed(properties[name], twin)
                else:
                    properties.pop(twin, None)

    def _set_font(self, fonts: Element) -> None:
        usual, suitable = _EAST_ASIAN_FONTS[self._language.script]
        font = font_of([*self._fonts, fonts], "eastAsia")
        fonts.attrib.pop(named(fonts, "eastAsiaTheme"), None)
        fonts.set(named(fonts, "eastAsia"), font if re.search(suitable, font) else usual)
        fonts.set(named(fonts, "hint"), "eastAsia")  # So that quotation marks are full-width.


def empty(holder: Element) -> None:
    """Removes all of an element's content but its properties."""
    for node in [node for node in holder if not is_property(node)]:
        holder.remove(node)
