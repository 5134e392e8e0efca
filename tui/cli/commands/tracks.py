from pathlib import Path

import click

from diglot.core.base.errors import DiglotError
from diglot.core.base.messages import _
from diglot.tui.cli import options
from diglot.tui.cli.output import say, say_json, say_table


@click.command("tracks")
@click.argument("video", type=options.PATH)
@options.as_json
@click.option("--extract", type=int, metavar="N", help="Write this track as a subtitle file.")
@click.option(
    "-o",
    "--output",
    type=options.PATH,
    help="The output file or folder.  [default: next to the video]",
)
@click.option("--overwrite", is_flag=True, help="Replace the file if it exists.")
def command(
    video: Path, as_json: bool, extract: int | None, output: Path | None, overwrite: bool
) -> None:
    """List a video's subtitle tracks, or extract one."""
    import msgspec

    from diglot.core.base.files import blame, write_atomically
    from diglot.core.formats import format_of
    from diglot.core.formats.outputs import check_output_name
    from diglot.core.formats.video.extraction import extract_track
    from diglot.core.formats.video.tracks import choose_track, list_tracks

    tracks = list_tracks(video)
    if extract is not None:
        loaded = extract_track(video, extract)
        language = next(track.language for track in tracks if track.index == extract)
        name = f"{video.stem}.{language}{loaded.suffix}"
        is_file = output and output.suffix and not output.is_dir()
        path = output if output and is_file else (output or video.parent) / name
        check_output_name(video, format_of(loaded.suffix), path.suffix)
        with blame(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            if path.exists() and (not overwrite or path.samefile(video)):
                raise DiglotError(
                    _("it exists. Name another with -o, or replace it with --overwrite.")
                )
            write_atomically(path, loaded.text)
        say_json({"output": str(path)}) if as_json else say(_("Written: {path}", path=path))
    elif as_json:
        say_json({"tracks": msgspec.to_builtins(tracks)})
    elif not tracks:
        say(_("{video} has no subtitle tracks.", video=video))
    else:
        chosen = choose_track(tracks, None)
        rows = [[_("Track"), _("Language"), _("Codec"), _("Flags"), _("Title")]]
        for track in tracks:
            flags = {
                _("forced"): track.forced,
                "SDH": track.sdh,
                _("default"): track.default,
                _("bitmap"): track.is_bitmap,
                _("unreadable"): not (track.text or track.is_bitmap),
                _("default choice"): track == chosen,
            }
            set_flags = ", ".join(name for name, is_set in flags.items() if is_set)
            rows.append([str(track.index), track.language, track.codec, set_flags, track.title])
        say_table(rows)
