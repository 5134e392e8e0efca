"""Turns a video's subtitle track into the text of a subtitle file."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from diglot.core.base.command_line import command_line, install_command
from diglot.core.base.decoding import decode, with_unix_line_ends
from diglot.core.base.errors import DiglotError
from diglot.core.base.messages import _
from diglot.core.formats.format import SPEECH, Loaded, NoTextError
from diglot.core.formats.subtitles.ass_file import EVENTS_HEADER, script_time
from diglot.core.formats.subtitles.cues import Cue, tidy
from diglot.core.formats.subtitles.srt_file import write_srt
from diglot.core.formats.subtitles.vtt_file import VttFile, write_vtt
from diglot.core.formats.video.tracks import (
    SCRIPT_CODECS,
    choose_track,
    damaged,
    describe_track,
    list_tracks,
    open_video,
    sound_tracks,
    why_unusable,
)

if TYPE_CHECKING:
    from av.container import InputContainer
    from av.subtitles.stream import SubtitleStream


def extract(
    path: Path, track: int | None, language_code: str | None, encoding: str | None
) -> Loaded:
    """Returns the numbered track, or else the best one in that language."""
    sounds = [each.index for each in sound_tracks(path)]
    if track in sounds:
        problem = _(
            "{path}: track {index} is an audio track. To transcribe it: `{command}`",
            path=path,
            index=track,
            command=command_line("transcribe", path, track=track),
        )
        # With several, a subtitle file beside it may be of another.
        raise NoTextError(problem) if len(sounds) == 1 else DiglotError(problem)
    if track is not None:
        return extract_track(path, track, encoding)
    tracks = list_tracks(path)
    if chosen := choose_track(tracks, language_code):
        return extract_track(path, chosen.index, encoding)
    if labels := [each.label for each in tracks if each.text]:
        problem = _(
            "{path}: no full text track in {language}. Choose one with --track: {tracks}.",
            path=path,
            language=language_code or "en",
            tracks=", ".join(labels),
        )
    elif tracks:
        problem = f"{path}: {why_unusable(tracks[0])}"
    else:
        problem = _(
            "{path}: it has no subtitles. Put them next to it, as {name}.srt.",
            path=path,
            name=path.stem,
        )
    if sounds:
        command = command_line("transcribe", path)
        advice = _("To make subtitles from its speech: `{command}`", command=command)
        if not SPEECH.is_installed:
            advice = _(
                "To make subtitles from its speech, install the `speech` extra: `{command}`",
                command=install_command(SPEECH.name),
            )
        problem = f"{problem} {advice}"
    elif not tracks:
        problem = _("{problem} It has no audio to transcribe.", problem=problem)
    raise NoTextError(problem)


def extract_track(path: Path, index: int, encoding: str | None = None) -> Loaded:
    """Returns the track as the text of a subtitle file."""
    with open_video(path, whole=True) as container:
        streams = {stream.index: stream for stream in container.streams.subtitles}
        if index not in streams:
            numbers = ", ".join(map(str, streams)) or _("none")
            raise DiglotError(
                _(
                    "there is no subtitle track {index}. Its tracks are: {numbers}.",
                    index=index,
                    numbers=numbers,
                )
            )
        track = describe_track(streams[index])
        if not track.text:
            raise DiglotError(why_unusable(track))
        cues = list(_cues(container, streams[index], track.codec))
        if not cues:
            raise DiglotError(
                _("{track} has no cues. Choose another with --track.", track=track.label)
            )
        if track.codec in SCRIPT_CODECS:
            header = _undecoded(streams[index].codec_context.extradata or b"")
            text, suffix = _script(header, cues), ".ass"
        elif track.codec == "webvtt":
            text, suffix = _web_vtt(cues), ".vtt"
        else:
            text, suffix = write_srt(cues, renumber=True), ".srt"
        # A track may be muxed in any encoding, and one cue is too short to tell which.
        return Loaded(decode(text.encode(errors="surrogateescape"), encoding), suffix, track.label)


def _undecoded(data: bytes) -> str:
    """Returns the bytes as a text from which they can be had back, to be decoded together."""
    return with_unix_line_ends(data.decode(errors="surrogateescape").removeprefix("\ufeff"))


def _cues(container: "InputContainer", stream: "SubtitleStream", codec: str) -> Iterator[Cue]:
    for packet in container.demux(stream):
        data = bytes(packet)
        if codec == "mov_text":  # A length, the text, then styling.
            # A pause is two zeros. More are a hole, which an unfinished download leaves.
            if len(data) > 2 and not any(data):
                raise damaged()
            data = data[2 : 2 + int.from_bytes(data[:2])]
        if not data.strip(b"\0 \r\n") or packet.pts is None:
            continue
        start, end = (
            max(0, round(ticks * packet.time_base * 1000))
            for ticks in (packet.pts, packet.pts + (packet.duration or 0))
        )
        settings = (
            bytes(packet.get_sidedata("webvtt_settings"))
            if packet.has_sidedata("webvtt_settings")
            else b""
        )
        yield Cue(start, end, _undecoded(data), head=settings.decode(errors="replace"))


def _web_vtt(cues: Sequence[Cue]) -> str:
    blocks = [
        Cue(
            cue.start,
            cue.end,
            tidy(cue.body).replace("-->", "--&gt;"),
            head="".join(f" {setting}" for setting in cue.head.split()),
        )
        for cue in cues
    ]
    return write_vtt(VttFile("WEBVTT", blocks, "", []))


def _script(header: str, cues: Sequence[Cue]) -> str:
    """Rebuilds a script from Matroska's events, which hold order, layer and other fields."""
    events = []
    for cue in cues:
        order, _comma, fields = cue.body.replace("\n", r"\N").partition(",")
        layer, _comma, rest = fields.partition(",")
        line = f"Dialogue: {layer or 0},{script_time(cue.start)},{script_time(cue.end)},{rest}\n"
        events.append((int(order) if order.isdecimal() else 0, line))
    header = re.split(r"(?im)^\[events\]", header)[0].rstrip("\0\n")
    events.sort(key=lambda event: event[0])
    return f"{header}\n\n{EVENTS_HEADER}{''.join(line for _order, line in events)}"
