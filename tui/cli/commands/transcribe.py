from pathlib import Path
from typing import Any

import click

from diglot.core.base.errors import Exit
from diglot.core.base.messages import _
from diglot.tui.cli import options
from diglot.tui.cli.output import complain


@click.command("transcribe")
@click.argument("paths", nargs=-1, required=True, type=options.PATH)
@options.setting("from", "speech_model", "style")
@click.option(
    "--track", type=int, metavar="N", help="The number of the audio track, if there are several."
)
@click.option(
    "--glossary",
    type=options.PATH,
    help="A glossary of names that may be spoken, to help with their spelling.",
)
@options.work
def command(paths: tuple[Path, ...], **values: Any) -> Exit:
    """Make subtitles from the speech in audio or video files.

    They are saved next to each file, as NAME.LANGUAGE.srt. In a folder, files that already have
    subtitles are skipped.
    """
    from diglot.core.formats.format import SPEECH
    from diglot.core.session.hearing import unheard_under
    from diglot.tui.cli.hearing import transcribe

    SPEECH.require()
    chosen = options.to_options(values)
    files = []
    for path in paths:
        found = unheard_under(path, chosen.track) if path.is_dir() else [path]
        if not found:
            complain(_("{folder} has no recording or video that lacks subtitles.", folder=path))
        files += found
    outcomes = [transcribe(file, chosen) for file in dict.fromkeys(files)]
    if not all(outcomes):
        return Exit.ERROR
    has_findings = any(outcome and outcome.stretches for outcome in outcomes)
    return Exit.NEEDS_A_PERSON if has_findings else Exit.COMPLETE
