"""Writes any format's cues as SRT, WebVTT, ASS or TTML, with all that the format can say."""

import html
from collections.abc import Callable, Sequence

from diglot.core.formats.base import Layout
from diglot.core.formats.subtitles.ass_file import Script
from diglot.core.formats.subtitles.cues import Cue, defuse_timing
from diglot.core.formats.subtitles.looks import Look, StyledCue, TagPair, nested, switch_tags
from diglot.core.formats.subtitles.srt_file import read_srt, write_srt
from diglot.core.formats.subtitles.vtt_file import COLOURS, VttFile, read_vtt, write_vtt

_CLASSES = {colour: name for name, colour in COLOURS.items()}
_SIDE_SETTINGS = {"": "", "left": " position:5% align:left", "right": " position:95% align:right"}


def convert(cues: Sequence[StyledCue], layout: Layout) -> str:
    """Returns a file of `layout.format`."""
    if layout.format == "ass":
        from diglot.core.formats.subtitles.new_ass import to_ass

        return to_ass(cues, layout)
    if layout.format == "ttml":
        from diglot.core.formats.subtitles.new_ttml import to_ttml

        return to_ttml(cues, layout)
    return _to_vtt(cues) if layout.format == "vtt" else _to_srt(cues)


def cues_in(output: str, format: str) -> Sequence[Cue]:
    """Reads back what `convert` wrote."""
    if format == "ttml":
        from diglot.core.formats.subtitles.ttml_file import TtmlFile

        return TtmlFile(output).cues
    if format == "ass":
        return Script(output).cues
    return read_vtt(output).cues if format == "vtt" else read_srt(output)[0]


def srt_tags(look: Look) -> list[TagPair]:
    colour = [(f'<font color="{look.colour}">', "</font>")] if look.colour else []
    return colour + switch_tags(look)


def vtt_tags(look: Look) -> list[TagPair]:
    colour = [(f"<c.{_class_of(look.colour)}>", "</c>")] if look.colour else []
    return colour + switch_tags(look)


def _class_of(colour: str) -> str:
    return _CLASSES.get(colour) or f"color{colour[1:]}"


def _body(
    cue: StyledCue, tags: Callable[[Look], list[TagPair]], escape: Callable[[str], str]
) -> str:
    return nested((escape(run.text), tags(run.look)) for run in cue.all_runs)


def _to_srt(cues: Sequence[StyledCue]) -> str:
    written = [
        Cue(cue.start, cue.end, cue.alignment_tag + _body(cue, srt_tags, str)) for cue in cues
    ]
    return write_srt(written, renumber=True)


def _to_vtt(cues: Sequence[StyledCue]) -> str:
    def escape(text: str) -> str:
        return html.escape(text, quote=False)

    written = []
    for cue in cues:
        voice = f"<v {escape(' '.join(cue.speaker.split()))}>" if cue.speaker else ""
        lines = (voice + _body(cue, vtt_tags, escape)).split("\n")
        body = "\n".join(map(defuse_timing, lines))
        row = " line:0" if cue.top else " line:50%" if cue.middle else ""
        written.append(Cue(cue.start, cue.end, body, head=row + _SIDE_SETTINGS[cue.side]))
    # Browsers know no colour's class until a style sheet names it.
    colours = sorted({run.look.colour for cue in cues for run in cue.all_runs} - {""})
    rules = "".join(f"\n::cue(.{_class_of(each)}) {{ color: {each}; }}" for each in colours)
    return write_vtt(VttFile(f"WEBVTT\n\nSTYLE{rules}" if rules else "WEBVTT", written, "", []))
