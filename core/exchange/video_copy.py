"""Finds the video that a job's subtitles go into, and names its copy."""

from pathlib import Path

from diglot.core.base.errors import DiglotError
from diglot.core.base.messages import _
from diglot.core.exchange.naming import output_path
from diglot.core.exchange.player import find_video
from diglot.core.formats import format_of
from diglot.core.formats.base import Layout
from diglot.core.formats.outputs import VIDEO
from diglot.core.formats.video.ffmpeg import require_programs
from diglot.core.formats.video.subtitling import SubtitledCopy
from diglot.core.store.clues import is_output
from diglot.core.store.job import Job


def video_and_copy(
    job: Job, named: Path | None, *, into_folder: bool, root: Path | None
) -> tuple[Path, Path]:
    """Returns the job's video, and where its copy goes. `named` is what `-o` gave."""
    video = find_video(job.path)
    if not video or format_of(video).is_sound or (video != job.path and is_output(video)):
        raise DiglotError(
            _(
                "{path} has no video. Put a video with the same name next to it.",
                path=job.path,
            )
        )
    require_programs()
    suffix = video.suffix if format_of(video).name == VIDEO else ".mkv"  # It holds any stream.
    root = root if root and video.is_relative_to(root) else None
    return video, output_path(
        video, job.target_language, suffix, destination=named, into_folder=into_folder, root=root
    )


async def plan_copy(job: Job, video: Path, copy: Path, *, burn: bool) -> SubtitledCopy:
    layout = Layout(job.target_language, job.settings.bilingual, font=job.settings.font or "")
    is_ass = format_of(job.record.suffix).name == "ass"
    return await SubtitledCopy.plan(video, copy.suffix.lower(), layout, burn=burn, is_ass=is_ass)
