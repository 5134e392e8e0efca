"""Chooses among the system's fonts. Typst falls back on any other for what these lack."""

from functools import cache
from typing import NamedTuple

import typst

from diglot.core.base.errors import DiglotError
from diglot.core.base.messages import _
from diglot.core.text.languages import Language


class Families(NamedTuple):
    """Each field lists families in the order of preference, with commas between."""

    serif: str
    sans: str


_LATIN = Families(
    "Times New Roman, Liberation Serif, Tinos, Nimbus Roman, Libertinus Serif",
    "Arial, Helvetica, Liberation Sans, Arimo, Nimbus Sans, Noto Sans, DejaVu Sans",
)
# Ideographs have regional forms, so any font that covers them will not do.
_IDEOGRAPHIC = {
    "Hans": Families(
        "Noto Serif CJK SC, Noto Serif SC, Source Han Serif SC, Songti SC, SimSun",
        "Noto Sans CJK SC, Noto Sans SC, Source Han Sans SC, PingFang SC, Microsoft YaHei",
    ),
    "Hant": Families(
        "Noto Serif CJK TC, Noto Serif TC, Source Han Serif TC, Songti TC, PMingLiU",
        "Noto Sans CJK TC, Noto Sans TC, Source Han Sans TC, PingFang TC, Microsoft JhengHei",
    ),
    "Jpan": Families(
        "Noto Serif CJK JP, Noto Serif JP, Source Han Serif, Hiragino Mincho ProN, Yu Mincho",
        "Noto Sans CJK JP, Noto Sans JP, Source Han Sans, Hiragino Sans, Yu Gothic",
    ),
}
_OTHER = {
    "Kore": Families(
        "Noto Serif CJK KR, Noto Serif KR, AppleMyungjo, Batang",
        "Noto Sans CJK KR, Noto Sans KR, Apple SD Gothic Neo, Malgun Gothic",
    ),
    "Arab": Families("Noto Naskh Arabic, Geeza Pro", "Noto Sans Arabic, Geeza Pro"),
    "Hebr": Families("Noto Serif Hebrew", "Noto Sans Hebrew"),
    "Thai": Families("Noto Serif Thai", "Noto Sans Thai"),
    "Deva": Families("Noto Serif Devanagari", "Noto Sans Devanagari"),
}


@cache
def system_fonts() -> typst.Fonts:
    return typst.Fonts()


def is_ideographic(language: Language) -> bool:
    return language.script in _IDEOGRAPHIC


def font_list(language: Language, named: str, *, serif: bool) -> list[dict[str, str | None]]:
    """Gives the fonts for a language as Typst takes them, starting with any that is `named`."""
    installed = {family.casefold() for family in system_fonts().families()}
    if named and named.casefold() not in installed:
        raise DiglotError(
            _("No font is named {name!r}. Install it, or change the setting `font`.", name=named)
        )

    def best(families: Families) -> list[str]:
        wanted = families if serif else reversed(families)
        names = [name for each in wanted for name in each.split(", ")]
        return [name for name in names if name.casefold() in installed][:1]

    own = best((_IDEOGRAPHIC | _OTHER).get(language.script, _LATIN))
    first: list[tuple[str, str | None]] = [(named, None)] if named else []
    # Latin words in Chinese keep a Latin face, but the quotation marks are the Chinese font's.
    if is_ideographic(language):
        first += [(name, "latin-in-cjk") for name in best(_LATIN)]
    fonts = [*first, *((name, None) for name in (*own, *best(_LATIN)))]
    return [{"name": name, "covers": covers} for name, covers in fonts]
