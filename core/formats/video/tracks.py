"""Opens a video, lists its subtitle tracks, and chooses among them."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from diglot.core.base.errors import DiglotError
from diglot.core.base.files import blame
from diglot.core.base.messages import _
from diglot.core.base.value import Value
from diglot.core.formats import format_of
from diglot.core.formats.video.truncation import is_cut_short

if TYPE_CHECKING:
    from av.container import InputContainer
    from av.stream import Stream

SCRIPT_CODECS = frozenset({"ass", "ssa"})
_TEXT_CODECS = SCRIPT_CODECS | {"subrip", "srt", "text", "webvtt", "mov_text"}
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
        details = [self.language, self.title]
        if self.sdh:
            details.append("SDH")
        if self.forced:
            details.append(_("forced"))
        listed = ", ".join(dict.fromkeys(filter(None, details)))
        return _("track {index} ({details})", index=self.index, details=listed)


def list_tracks(path: Path) -> list[Track]:
    with open_video(path) as container:
        return [describe_track(stream) for stream in container.streams.subtitles]


def sound_tracks(path: Path) -> list[Track]:
    with open_video(path) as container:
        return [describe_track(stream) for stream in container.streams.audio]


def choose_track(tracks: Sequence[Track], language_code: str | None) -> Track | None:
    """Returns a full text track in that language (English by default), else one that names none."""
    codes = [language_code or "en", "und"]

    def rank(track: Track) -> tuple[int, bool, bool, bool]:
        commentary = "commentary" in track.title.lower()
        return codes.index(_code(track)), commentary, not track.sdh, not track.default

    full = (track for track in tracks if track.text and not track.forced and _code(track) in codes)
    return min(full, key=rank, default=None)


def why_unusable(track: Track) -> str:
    if track.is_bitmap:
        return _(
            "{track} is {codec}, which has pictures of text. Turn it into SRT with an OCR tool "
            "such as Subtitle Edit, and put that next to the video.",
            track=track.label,
            codec=track.codec,
        )
    return _(
        "{track} is in a format that diglot does not read, such as TTML. Convert it to SRT with a "
        "tool such as Subtitle Edit, and put that next to the video.",
        track=track.label,
    )


@contextmanager
def open_video(path: Path, *, whole: bool = False) -> Iterator["InputContainer"]:
    """Opens a video or a recording. With `whole`, one that lacks a part is refused."""
    with blame(path):
        format_of(".mkv").require_extra()
        import av.logging

        path.stat()  # A missing file is not a damaged one.
        if whole and is_cut_short(path):
            raise DiglotError(_("the file is incomplete. Is it still being copied?"))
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
                _("cannot be read as a video or a recording: {reason}.", reason=error.strerror)
            ) from error
        if whole and is_damaged:
            raise damaged()


def damaged() -> DiglotError:
    return DiglotError(_("a part of the file is missing or damaged. Is it still being downloaded?"))


def _lenient() -> dict[str, Any]:
    """Returns the options that make PyAV before version 19 accept a title that is not UTF-8."""
    import av

    return {"metadata_errors": "replace"} if int(av.__version__.split(".")[0]) < 19 else {}


def describe_track(stream: "Stream") -> Track:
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
