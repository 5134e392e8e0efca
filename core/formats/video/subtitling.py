"""Writes a copy of a video with subtitles: as one more track, or drawn into the picture."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from diglot.core.base.errors import DiglotError
from diglot.core.base.files import blame
from diglot.core.base.messages import _
from diglot.core.domain.frames import clock_time
from diglot.core.formats import format_of
from diglot.core.formats.base import Layout
from diglot.core.formats.subtitles.ass_file import Script
from diglot.core.formats.subtitles.conversion import convert, cues_in
from diglot.core.formats.subtitles.looks import Look, StyledCue, StyledRun
from diglot.core.formats.subtitles.syntax import ASS_SYNTAX
from diglot.core.formats.subtitles.vtt_file import read_vtt, write_vtt
from diglot.core.formats.trees.scripts import is_right_to_left
from diglot.core.formats.video import fonts
from diglot.core.formats.video.ffmpeg import FfmpegError, Probe, Stream, address_of, ffmpeg, probe
from diglot.core.formats.video.truncation import is_cut_short
from diglot.core.text.markup import words_of


class Container(NamedTuple):
    muxer: str
    text_codec: str
    """What a text track from another kind of container becomes."""
    encoding: tuple[str, ...]
    audio_codec: str


_H264 = ("-c:v", "libx264", "-preset", "veryfast", "-crf", "20")
_VP9 = ("-c:v", "libvpx-vp9", "-cpu-used", "5", "-row-mt", "1", "-crf", "32", "-b:v", "0")
_MATROSKA = Container("matroska", "srt", _H264, "copy")
_WEBM = Container("webm", "webvtt", _VP9, "libopus")
_MP4 = Container("mp4", "mov_text", _H264, "aac")
_CONTAINERS = {
    ".mkv": _MATROSKA,
    ".webm": _WEBM,
    ".mp4": _MP4,
    ".m4v": _MP4,
    ".mov": _MP4._replace(muxer="mov"),
}
_DEMUXERS = {"srt": "srt", "vtt": "webvtt", "ass": "ass"}
_SUBTITLES = "subtitles"
# H.264 needs even sides, and letters need square pixels.
_DRAWING = (
    "scale=trunc(iw*sar/2)*2:trunc(ih/2)*2,setsar=1,"
    f"ass={_SUBTITLES}:fontsdir={fonts.FOLDER},format=yuv420p"
)
_TRIAL_SECONDS = "0.2"


@dataclass
class SubtitledCopy:
    """What is to be made of one video. The video itself is only read."""

    video: Path
    suffix: str
    """The copy's."""
    burn: bool
    probed: Probe
    layout: Layout
    """It names the format that the subtitles go in as, and has the picture's shape."""

    @classmethod
    async def plan(
        cls, video: Path, suffix: str, layout: Layout, *, burn: bool, is_ass: bool
    ) -> "SubtitledCopy":
        """Looks into the video. `is_ass` says that the job's subtitles have styles of their own."""
        with blame(video):
            if format_of(video).is_media and is_cut_short(video):
                raise DiglotError(_("the file is incomplete. Is it still being copied?"))
            probed = await probe(video)
            if not probed.picture or not all(picture := probed.picture.shape):
                raise DiglotError(_("it has no picture to put subtitles on."))
        container = _CONTAINERS[suffix]
        # Only ASS has a font, a smaller source, and tags that leave a line's direction alone.
        is_styled = is_ass or layout.font or layout.bilingual or is_right_to_left(layout.language)
        format = "vtt" if container is _WEBM else "srt"
        if burn or (is_styled and container is _MATROSKA):
            format = "ass"
        return cls(video, suffix, burn, probed, replace(layout, format=format, picture=picture))

    async def check(self) -> None:
        """Raises what `write` would for a line of the language, by a trial of a moment."""
        import langcodes

        name = langcodes.get(self.layout.language.tag).maximize().autonym()
        sample = convert([StyledCue(0, 100, [StyledRun(name, Look())])], self.layout)
        with self._workplace(sample) as folder:
            await self._write(sample, folder, folder / "trial", ["-t", _TRIAL_SECONDS])

    async def write(
        self, subtitles: str, target: Path, on_progress: Callable[[float], None]
    ) -> None:
        """Writes the copy, and reports the share that is done as it goes."""
        first = min((cue.start for cue in cues_in(subtitles, self.layout.format)), default=0)
        if self.probed.ends_before(first):
            problem = _(
                "{path} ends before the first cue starts, at {time}. Move the cues with "
                "`diglot retime --shift`.",
                path=self.video,
                time=clock_time(first),
            )
            raise DiglotError(problem)
        if self.layout.format == "vtt":  # Some releases of ffmpeg read no cue after a style sheet.
            subtitles = write_vtt(replace(read_vtt(subtitles), header="WEBVTT"))
        done = 0.0

        def on_count(name: str, count: int) -> None:
            nonlocal done
            done = max(done, self.probed.share_done(name, count))
            on_progress(done)

        with self._workplace(subtitles) as folder:
            await self._write(subtitles, folder, target, [], on_count)

    @property
    def _container(self) -> Container:
        return _CONTAINERS[self.suffix]

    @property
    def _changes_container(self) -> bool:
        own = _CONTAINERS.get(self.video.suffix.lower())
        return not own or own.text_codec != self._container.text_codec

    def _streams(self, *kinds: str) -> list[Stream]:
        return [each for each in self.probed.streams if each.codec_type in kinds]

    @contextmanager
    def _workplace(self, subtitles: str) -> Iterator[Path]:
        """Gives ffmpeg a folder of its own, so that its filter needs only fixed names."""
        with tempfile.TemporaryDirectory(prefix="diglot-") as folder:
            (Path(folder) / _SUBTITLES).write_text(subtitles, "utf-8")
            try:
                yield Path(folder)
            except FfmpegError as error:
                problem = _(
                    "ffmpeg could not write {path} as {suffix}: {reason}",
                    path=self.video,
                    suffix=self.suffix,
                    reason=error,
                )
                if self._container is not _MATROSKA and self._changes_container and not self.burn:
                    problem += " " + _("Give -o an .mkv file, which can hold any stream.")
                raise DiglotError(problem) from error

    async def _prepare_fonts(self, script: Script, folder: Path) -> None:
        await fonts.unpack_fonts(self.video, self.probed.streams, folder)
        if self.layout.font:
            await fonts.require_family(self.layout.font)
        words = "".join(words_of(cue.body, ASS_SYNTAX) for cue in script.cues)
        await fonts.require_glyphs(words, script.fonts, folder)

    async def _write(
        self,
        subtitles: str,
        folder: Path,
        target: Path,
        limit: list[str],
        on_count: Callable[[str, int], None] = lambda name, count: None,
    ) -> None:
        if self.burn:
            await self._prepare_fonts(Script(subtitles), folder)
        # Subtitles go by the times that a video states, but a broadcast's may start anywhere.
        times = ["-copyts"] if self.video.suffix.lower() in _CONTAINERS else ["-fflags", "+genpts"]
        streams = self._burning() if self.burn else await self._adding(folder)
        output = ["-f", self._container.muxer, address_of(target)]
        if self._container.text_codec == "mov_text":
            output = ["-movflags", "+faststart", *output]
        arguments = [*times, "-i", address_of(self.video), *streams, *limit, *output]
        await ffmpeg(arguments, folder, on_count=on_count)

    def _burning(self) -> list[str]:
        is_same = self._container == _CONTAINERS.get(self.video.suffix.lower())
        audio = "copy" if is_same else self._container.audio_codec
        maps = ["-map", "0:V:0", "-map", "0:a?"]
        return [*maps, "-vf", _DRAWING, *self._container.encoding, "-c:a", audio]

    async def _adding(self, folder: Path) -> list[str]:
        """Returns the arguments that copy every stream, and add the subtitles as the default."""
        import langcodes

        is_matroska = self._container is _MATROSKA
        covers = [each for each in self._streams("video") if each.is_cover and is_matroska]
        kept = [each for each in self._streams("video", "audio", "subtitle") if each not in covers]
        # ffmpeg writes chapters and timecodes anew. Of other data it can copy only a camera's.
        if not self._changes_container:
            kept += (each for each in self._streams("data") if each.codec_tag_string == "gpmd")
        arguments = ["-f", _DEMUXERS[self.layout.format], "-i", _SUBTITLES]
        arguments += (word for each in kept for word in ("-map", f"0:{each.index}"))
        arguments += ["-map", "1:0", "-map", "0:t?", "-c", "copy"]
        for number, track in enumerate(self._streams("subtitle")):
            flags = (name for name, is_set in track.disposition.items() if is_set)
            others = "+".join(name for name in flags if name != "default")
            arguments += [f"-disposition:s:{number}", others or "0"]
            if self._changes_container and (track.codec_name == "mov_text" or not is_matroska):
                arguments += [f"-c:s:{number}", self._container.text_codec]
        new, language = len(kept), langcodes.get(self.layout.language.tag)
        is_mp4 = self._container.text_codec == "mov_text"
        code = language.to_alpha3("T" if is_mp4 else "B")
        arguments += [
            f"-c:{new}",
            "mov_text" if is_mp4 else "copy",
            f"-disposition:{new}",
            "default",
        ]
        title = f"{'handler_name' if is_mp4 else 'title'}={language.autonym()}"
        arguments += [f"-metadata:s:{new}", f"language={code}", f"-metadata:s:{new}", title]
        for number, cover in enumerate(covers, len(self._streams("attachment"))):
            arguments += await self._attaching(cover, number, folder)
        return arguments

    async def _attaching(self, cover: Stream, number: int, folder: Path) -> list[str]:
        """Returns the options that attach a cover, so that it is no second video track."""
        name, kind = f"cover{number}", "jpeg" if cover.codec_name == "mjpeg" else cover.codec_name
        only = ["-map", f"0:{cover.index}", "-c", "copy", "-frames:v", "1", "-f", "image2", name]
        await ffmpeg(["-i", address_of(self.video), *only], folder)
        tags = {"filename": f"cover.{kind}", "mimetype": f"image/{kind}"} | cover.tags
        labels = (f"{key}={value}" for key, value in tags.items())
        return [
            "-attach",
            name,
            *(word for each in labels for word in (f"-metadata:s:t:{number}", each)),
        ]
