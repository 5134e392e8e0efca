from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from diglot.core.base.errors import Exit
from diglot.tui.cli import options, timing_options


@click.command("retime")
@click.argument("path", type=options.PATH)
@options.to
@options.work
@click.option(
    "--shift",
    metavar="SECONDS",
    help="Move every cue, in every language: -2.5, +1:03, or -12f for frames.",
)
@click.option(
    "--fps",
    metavar="FROM:TO",
    help="Convert the times from one frame rate to another: 25:23.976.",
)
@click.option("--fix", is_flag=True, help="Move cues so that they follow the style's timing rules.")
@timing_options.film
@click.option("--reset", is_flag=True, help="First go back to the source's original times.")
@click.option("--dry-run", is_flag=True, help="Show what would move, and change nothing.")
def command(
    path: Path,
    shift: str | None,
    fps: str | None,
    fix: bool,
    video: Path | None,
    frame_rate: str | None,
    reset: bool,
    dry_run: bool,
    **values: Any,
) -> Exit:
    """Change the timing of subtitles. With no option, list the timing problems."""
    from diglot.core.domain.frames import FrameRate, read_conversion
    from diglot.core.session.opening import Mode
    from diglot.core.session.retime import RetimeRequest
    from diglot.core.session.window import Window
    from diglot.tui.cli.headless import run_to_end
    from diglot.tui.cli.retiming import retime_all

    rates = timing_options.read_option("--fps", read_conversion, fps)
    rate = timing_options.read_option("--frame-rate", FrameRate.read, frame_rate)
    chosen = options.to_options({**values, "provider": "none"})
    mode = Mode.DRY_RUN if dry_run else Mode.ONE_OFF
    chosen = replace(chosen, mode=mode, window=Window.FEW, every_language=not (fix or reset))
    return run_to_end(
        retime_all(path, chosen, RetimeRequest(reset, rates, rate, video, shift, fix))
    )
