"""The two themes, and the styles of everything that diglot draws itself."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from rich.style import Style
from textual.app import App
from textual.color import Color
from textual.theme import Theme

DARK = Theme(
    "diglot-dark",
    primary="#7aa7d9",
    secondary="#b79fe0",
    accent="#e5b567",
    success="#8cc08a",
    warning="#e5b567",
    error="#ef8080",
    foreground="#dcdfe4",
    background="#15181e",
    surface="#1c2029",
    panel="#262c38",
)
LIGHT = Theme(
    "diglot-light",
    primary="#255f9e",
    secondary="#6c45a8",
    accent="#8f5a00",
    success="#2c7436",
    warning="#8f5a00",
    error="#b8302f",
    foreground="#22262c",
    background="#fbfaf6",
    surface="#f2f0e9",
    panel="#e4e1d7",
    dark=False,
)


@dataclass(frozen=True, eq=False)
class Ink:
    page: Style
    stripe: Style
    cursor: Style
    source: Style
    muted: Style
    rule: Style
    key: Style
    term: Style
    markup: Style
    live: Style
    good: Style
    warning: Style
    bad: Style
    fault: Style
    doubt: Style
    added: Style
    removed: Style


def ink_of(app: App[Any]) -> Ink:
    names = ("background", "foreground", "primary", "secondary", "success", "warning", "error")
    return _mix(*(app.theme_variables[name] for name in names))


@cache
def _mix(*colours: str) -> Ink:
    page, text, primary, secondary, good, warning, bad = map(Color.parse, colours)

    def style(colour: Color, back: Color | None = None, **flags: bool) -> Style:
        behind = back.rich_color if back else None
        return Style(color=colour.rich_color, bgcolor=behind, **flags)  # type: ignore[arg-type]

    return Ink(
        page=style(text, page),
        stripe=style(text, page.blend(text, 0.035)),
        cursor=style(text, page.blend(primary, 0.22)),
        source=style(page.blend(text, 0.76)),
        muted=style(page.blend(text, 0.62)),
        rule=style(page.blend(text, 0.25)),
        key=style(warning, bold=True),
        term=style(secondary, bold=True),
        markup=style(page.blend(text, 0.3).blend(primary, 0.55)),
        live=style(primary),
        good=style(good),
        warning=style(warning),
        bad=style(bad),
        fault=style(bad, underline=True),
        doubt=style(warning, italic=True, underline=True),
        added=style(good, page.blend(good, 0.16)),
        removed=style(bad, page.blend(bad, 0.12), strike=True),
    )
