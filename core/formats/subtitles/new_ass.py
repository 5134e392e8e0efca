"""Makes an ASS script of cues from another format, in a style that suits their script."""

from collections.abc import Sequence
from io import StringIO

from pysubs2 import Color, SSAEvent, SSAFile, SSAStyle
from pysubs2.formats.substation import SubstationFormat

from diglot.core.formats.base import Layout
from diglot.core.formats.subtitles.ass_file import escaped, script_tags, script_time
from diglot.core.formats.subtitles.direction import EMBED
from diglot.core.formats.subtitles.looks import SOURCE_SIZE, StyledCue, StyledRun, nested
from diglot.core.formats.subtitles.overrides import WHOLE_LINE_LAYOUT
from diglot.core.text.scripts import pattern

_SHORT_SIDE = 1080
# A size in ASS is the height of a whole line, so a font with tall lines needs a larger one.
_USUAL_FONT = ("Arial", 62)
_FONTS = {
    "Hans": ("Noto Sans CJK SC", 84),
    "Hant": ("Noto Sans CJK TC", 84),
    "Jpan": ("Noto Sans CJK JP", 84),
    "Kore": ("Noto Sans CJK KR", 80),
    # Noto's fonts for these lack Latin letters and brackets, which would come out far too large.
    "Arab": ("Arial", 70),
    "Thai": ("Arial", 76),
    "Deva": ("Arial", 76),
}
_TELLING = (("Jpan", r"\p{Hiragana}"), ("Kore", r"\p{Hangul}"), ("Hans", r"\p{Han}"))
_SIZE_OF_A_CHOSEN_FONT = 72


class _Writer(SubstationFormat):
    """pysubs2 stops the clock at ten hours, which is where a broadcaster's timecode starts."""

    @staticmethod
    def ms_to_timestamp(requested_ms: int) -> str:
        return script_time(requested_ms)


def to_ass(cues: Sequence[StyledCue], layout: Layout) -> str:
    script = SSAFile()
    width, height = (round(side * _SHORT_SIDE / min(layout.picture)) for side in layout.picture)
    script.info |= {
        "PlayResX": str(width),
        "PlayResY": str(height),
        "YCbCr Matrix": "None",
        "Language": layout.language.tag,
    }
    font, size = _FONTS.get(layout.language.script, _USUAL_FONT)
    if layout.font and layout.font != font:
        font, size = _field(layout.font), _SIZE_OF_A_CHOSEN_FONT
    script.styles = {"Default": _style(font, size)}
    if source := "".join(run.text for cue in cues for run in cue.source):
        scripts = (name for name, letters in _TELLING if pattern(letters).search(source))
        font, size = _FONTS.get(next(scripts, ""), _USUAL_FONT)
        script.styles["Source"] = _style(font, round(size * SOURCE_SIZE))
    script.events = list(map(_event, cues))
    written = StringIO()
    _Writer.to_file(script, written, "ass", header_notice="")
    return written.getvalue()


def _style(font: str, size: int) -> SSAStyle:
    """Makes a style of white letters with a black outline, which can be read on any picture."""
    return SSAStyle(
        fontname=font,
        fontsize=size,
        backcolor=Color(0, 0, 0, 128),
        outline=3,
        shadow=1,
        marginl=60,
        marginr=60,
        marginv=50,
    )


def _event(cue: StyledCue) -> SSAEvent:
    text = _text(cue.runs)
    if cue.source:
        text += r"\N{\rSource}" + _text(cue.source)
    # libass goes by the last such tag, and a change of style undoes it.
    if EMBED in text and "{" in text:
        before, style, after = text.rpartition(r"{\rSource}")
        text = before + style + WHOLE_LINE_LAYOUT + after
    return SSAEvent(
        start=cue.start, end=cue.end, text=cue.alignment_tag + text, name=_field(cue.speaker)
    )


def _text(runs: Sequence[StyledRun]) -> str:
    tagged = nested((escaped(run.text).replace(r"\N", "\n"), script_tags(run.look)) for run in runs)
    return tagged.replace("\n", r"\N")


def _field(text: str) -> str:
    """Makes text safe for a field, which a comma would end."""
    return " ".join(text.replace(",", ";").split())
