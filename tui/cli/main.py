"""The `diglot` command. Each subcommand imports the engine only when it runs."""

import atexit
import codecs
import gc
import io
import json
import os
import sys
from contextlib import suppress

import click
from click.shell_completion import CompletionItem

from diglot.core.base.errors import DiglotError, Exit, UsageError, system_problem
from diglot.core.base.home import config_file
from diglot.core.base.messages import _, use_language
from diglot.tui.cli.commands import (
    brief,
    check,
    config,
    desk,
    export,
    glossary,
    memory,
    quote,
    retime,
    returned,
    run,
    speakers,
    status,
    stored_jobs,
    tracks,
    transcribe,
)
from diglot.tui.cli.language import speak_through_catalogue
from diglot.tui.cli.output import complain
from diglot.tui.cli.passwords import ask_for_passwords


class _DeskByDefault(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        own = {*self.commands, "-h", "--help", "--version"}
        if (args and args[0] not in own) or not (args or ctx.resilient_parsing):
            args = [desk.command.name or "", *args]
        return super().parse_args(ctx, args)

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[CompletionItem]:
        if incomplete.startswith("-"):
            return desk.command.shell_complete(click.Context(desk.command), incomplete)
        return super().shell_complete(ctx, incomplete) or [CompletionItem(incomplete, type="file")]


@click.group(
    cls=_DeskByDefault,
    commands=[
        *(
            module.command
            for module in (desk, run, quote, status, export, returned, check, glossary)
        ),
        *(
            module.command
            for module in (brief, memory, retime, tracks, transcribe, speakers, config)
        ),
        *(stored_jobs.pack, stored_jobs.unpack, stored_jobs.restore, stored_jobs.remove),
    ],
    subcommand_metavar="[PATH]... | COMMAND [ARGS]...",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="Exit codes: 0 complete, 1 error, 2 wrong options, 3 needs your review, 130 "
    "interrupted.",
)
@click.version_option(package_name="diglot")
def cli() -> None:
    """A desk for supervised translation: a model drafts, code checks, and you decide.

    `diglot PATH` opens the desk, and `diglot open --help` lists its options. To resume a job, run
    the same command again.
    """


def main(arguments: list[str] | None = None) -> int:
    # Under the kitty keyboard protocol, an input method's longer commits arrive as junk.
    os.environ.setdefault("TEXTUAL_DISABLE_KITTY_KEY", "1")
    os.environ.setdefault("TEXTUAL_FPS", "500")  # A key's effect waits for the next frame.
    _allow_many_files()
    _never_fail_to_print()
    use_language(_configured_language())
    speak_through_catalogue(cli)
    # An SDK and a long job are a million lasting objects. Sweeping them again and again, and once
    # more at exit, would cost a second and make the screen stutter.
    gc.set_threshold(50_000, 20, 100)
    atexit.register(gc.freeze)
    try:
        ask_for_passwords(sys.argv[1:] if arguments is None else arguments)
        return int(cli.main(arguments, "diglot", standalone_mode=False) or Exit.COMPLETE)
    except click.ClickException as error:
        error.show(words := io.StringIO())  # They may quote a file's name.
        complain(words.getvalue().rstrip())
        return error.exit_code
    except click.Abort:
        complain(
            _("Interrupted. Everything that arrived is saved: run the same command to continue.")
        )
        return Exit.INTERRUPTED
    except OSError as error:
        complain(_("Error: {problem}", problem=system_problem(error.filename or "diglot", error)))
        return Exit.ERROR
    except DiglotError as error:
        complain(_("Error: {problem}", problem=error))
        return Exit.USAGE if isinstance(error, UsageError) else Exit.ERROR


def _never_fail_to_print() -> None:
    """Makes a console that lacks a character print an escape, which is right in JSON too."""
    codecs.register_error("diglot", _escaped)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="diglot")


def _escaped(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return json.dumps(error.object[error.start : error.end])[1:-1], error.end


def _configured_language() -> str | None:
    """Returns `ui_language`. A fault in config.yaml is left for the command to report."""
    with suppress(OSError, DiglotError):
        if config_file().exists():  # Otherwise `--help` need not wait for the imports.
            from diglot.core.config.choices import Choices

            return Choices().settings.ui_language
    return None


def _allow_many_files() -> None:
    """Raises the limit on open files, since each article needs several and macOS allows 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 10_240)), hard))
