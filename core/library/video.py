"""Lists and extracts a video's subtitle tracks. The video is only ever read."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

from diglot.core.base.errors import DiglotError
from diglot.core.base.files import blame, decode
from diglot.core.base.messages import _
from diglot.core.base.value import Value
from diglot.core.library.truncation import is_cut_short

if TYPE_CHECKING:
    from av.container import InputContainer
    from av.subtitles.stream import SubtitleStream

    from diglot.core.formats.subtitles.cues import Cue

VIDEO_SUFFIXES = frozenset({".mkv", ".mp4", ".m4v", ".mov", ".webm"})

_SCRIPT_CODECS = frozenset({"ass", "ssa"})
_TEXT_CODECS = _SCRIPT_CODECS | {"subrip", "srt", "text", "webvtt", "mov_text"}
_BITMAP_CODECS = frozenset({"hdmv_pgs_subtitle", "dvd_subtitle", "dvb_subtitle", "xsub"})
# Many releases say these only in the track's title.
_SDH_TITLE = re.compile(r"(?<!non-)\b(?:sdh|cc|hearing|closed captions?)\b", re.IGNORECASE)
_FORCED_TITLE = re.compile(r"(?<!non-)\b(?:forced|signs)\b", re.IGNORECASE)
_FULL_TITLE = re.compile(r"\b(?:full|dialogue)\b", re.IGNORECASE)


class Track(Value, frozen=True, omit_defaults=False):
    index: int
    """The stream's number in the file, as ffmpeg counts."""
    language: str
    """BCP 47, or `und`."""
    codec: str
    title: str = ""
    forced: bool = False
    sdh: bool = False
    default: bool = False
    text: bool = True
    """Whether it is text that diglot reads."""

    @property
    def is_bitmap(self) -> bool:
        return self.codec in _BITMAP_CODECS

    @property
    def label(self) -> str:
        details = [self.language, self.title, "SDH" * self.sdh, _("forced") * self.forced]
        listed = ", ".join(dict.fromkeys(filter(None, details)))
        return _("track {index} ({details})", index=self.index, details=listed)


def can_read_videos() -> bool:
    return find_spec("av") is not None


def list_tracks(path: Path) -> list[Track]:
    with _opened(path) as container:
        return [_track(stream) for stream in container.streams.subtitles]


def choose_track(tracks: Sequence[Track], language_code: str | None) -> Track | None:
    """A full text track in that language (English by default), else one that names none."""
    codes = [language_code or "en", "und"]

    def rank(track: Track) -> tuple[int, bool, bool, bool]:
        commentary = "commentary" in track.title.lower()
        return codes.index(_code(track)), commentary, not track.sdh, not track.default

    full = (track for track in tracks if track.text and not track.forced and _code(track) in codes)
    return min(full, key=rank, default=None)


def extract_track(path: Path, index: int) -> tuple[str, str]:
    """The track as the text of a subtitle file, and that file's suffix."""
    from diglot.core.formats.subtitles.srt_file import write_srt

    with _opened(path, whole=True) as container:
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
        track = _track(streams[index])
        if not track.text:
            raise DiglotError(why_unusable(track))
        cues = list(_cues(container, streams[index], track.codec))
        if not cues:
            raise DiglotError(
                _("{track} has no cues. Choose another with --track.", track=track.label)
            )
        if track.codec in _SCRIPT_CODECS:
            return _script(
                decode(streams[index].codec_context.extradata or b"", "utf-8"), cues
            ), ".ass"
        if track.codec == "webvtt":
            return _web_vtt(cues), ".vtt"
        return write_srt(cues, renumber=True), ".srt"


def why_unusable(track: Track) -> str:
    if track.is_bitmap:
        return _(
            "{track} is {codec}, which holds pictures of text and not text. Turn it into SRT with "
            "an OCR tool such as Subtitle Edit, and put that beside the video.",
            track=track.label,
            codec=track.codec,
        )
    return _(
        "{track} is in a format that diglot does not read, such as TTML. Convert it to SRT with "
        "Subtitle Edit or the like, and put that beside the video.",
        track=track.label,
    )


@contextmanager
def _opened(path: Path, *, whole: bool = False) -> Iterator["InputContainer"]:
    """With `whole`, a video that lacks a part is refused, since cues would be lost unseen."""
    with blame(path):
        if not can_read_videos():
            raise DiglotError(
                _("reading a video needs PyAV. Install diglot with its `video` extra.")
            )
        import av.logging

        path.stat()  # A missing file is not a damaged one.
        if whole and is_cut_short(path):
            raise DiglotError(_("the video breaks off before its end. Is it still being copied?"))
        # FFmpeg skips what it cannot read, and says so only in its log.
        av.logging.set_level(av.logging.ERROR)
        av.logging.set_skip_repeated(False)  # Or a second damaged video would pass.
        name = str(path.absolute())  # FFmpeg takes `name:` at the start for a protocol.
        try:
            with av.logging.Capture() as log, av.open(name, **_lenient()) as container:
                yield container
                is_damaged = any(who == container.format.name for _level, who, _said in log)
        except av.FFmpegError as error:
            raise DiglotError(
                _("cannot be read as a video: {reason}.", reason=error.strerror)
            ) from error
        if whole and is_damaged:
            raise DiglotError(
                _("a part of the video is missing or damaged. Is it still being downloaded?")
            )


def _lenient() -> dict[str, Any]:
    """Before version 19, PyAV refuses a title that is not UTF-8 unless it is told otherwise."""
    import av

    return {"metadata_errors": "replace"} if int(av.__version__.split(".")[0]) < 19 else {}


def _track(stream: "SubtitleStream") -> Track:
    import langcodes
    from av.stream import Disposition

    codec = stream.codec_context.codec.canonical_name if stream.codec_context else "unknown"
    title = stream.metadata.get("title") or stream.metadata.get("name", "")
    language = stream.language or "und"
    partial = bool(_FORCED_TITLE.search(title)) and not _FULL_TITLE.search(title)
    return Track(
        stream.index,
        langcodes.standardize_tag(language) if langcodes.tag_is_valid(language) else "und",
        codec,
        title,
        forced=Disposition.forced in stream.disposition or partial,
        sdh=Disposition.hearing_impaired in stream.disposition or bool(_SDH_TITLE.search(title)),
        default=Disposition.default in stream.disposition,
        text=codec in _TEXT_CODECS,
    )


def _code(track: Track) -> str:
    return track.language.partition("-")[0]


def _cues(container: "InputContainer", stream: "SubtitleStream", codec: str) -> Iterator["Cue"]:
    from diglot.core.formats.subtitles.cues import Cue

    for packet in container.demux(stream):
        data = bytes(packet)
        if codec == "mov_text":  # A length, the text, then styling.
            data = data[2 : 2 + int.from_bytes(data[:2])]
        if not data.strip(b"\0 \r\n") or packet.pts is None:
            continue
        start, end = (
            max(0, round(ticks * packet.time_base * 1000))
            for ticks in (packet.pts, packet.pts + (packet.duration or 0))
        )
        try:
            body = decode(data, "utf-8")
        except DiglotError:  # Muxed without being converted.
            body = decode(data)
        settings = (
            bytes(packet.get_sidedata("webvtt_settings"))
            if packet.has_sidedata("webvtt_settings")
            else b""
        )
        yield Cue(start, end, body, head=settings.decode(errors="replace"))


def _web_vtt(cues: Sequence["Cue"]) -> str:
    from diglot.core.formats.subtitles.cues import Cue, tidy
    from diglot.core.formats.subtitles.vtt_file import VttFile, write_vtt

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


def _script(header: str, cues: Sequence["Cue"]) -> str:
    """Matroska stores an event as its place in the script, its layer and its fields after End."""
    from diglot.core.formats.subtitles.ass_file import EVENTS_HEADER, script_time

    events = []
    for cue in cues:
        order, _comma, fields = cue.body.replace("\n", r"\N").partition(",")
        layer, _comma, rest = fields.partition(",")
        line = f"Dialogue: {layer or 0},{script_time(cue.start)},{script_time(cue.end)},{rest}\n"
        events.append((int(order) if order.isdecimal() else 0, line))
    header = re.split(r"(?im)^\[events\]", header)[0].rstrip("\0\n")
    events.sort(key=lambda event: event[0])
    return f"{header}\n\n{EVENTS_HEADER}{''.join(line for _order, line in events)}"
