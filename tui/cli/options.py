"""The options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from diglot.core.config.settings import SETTINGS, Setting
from diglot.core.formats import EXPORTS, conversions

if TYPE_CHECKING:
    from diglot.core.session.opening import Options

Command = TypeVar("Command", bound=Callable[..., Any])

# Unchecked, since a job goes on from its local copy when its file is away.
PATH = click.Path(path_type=Path, readable=False)


def group(*decorators: Callable[[Command], Command]) -> Callable[[Command], Command]:
    def apply(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


def setting(*names: str) -> Callable[[Command], Command]:
    return group(*(_flag(SETTINGS[name]) for name in names))


def _flag(declared: Setting) -> Callable[[Command], Command]:
    flag, about = declared.name.replace("_", "-"), declared.about
    default = about.unset or declared.default
    return click.option(
        f"--{flag}/--no-{flag}" if declared.is_switch else f"--{flag}",
        type=_choice(*declared.words) if declared.words else None,
        default=None,  # So that config.yaml's value holds.
        metavar=about.metavar or None,
        shell_complete=_complete if declared.name in ("provider", "profile", "style") else None,
        help=about.help
        + (f"  [default: {'on' if default is True else default}]" if default else ""),
    )


def _choice(*names: str) -> click.Choice[str]:
    return click.Choice(names, case_sensitive=False)


def _complete(_context: object, parameter: click.Parameter, incomplete: str) -> list[str]:
    from diglot.core.config.profiles import profile_files
    from diglot.core.config.styles import style_files
    from diglot.core.providers.connection import preset_names

    listings = {"provider": preset_names, "profile": profile_files, "style": style_files}
    names = listings[parameter.name or ""]()
    return [name for name in names if name.startswith(incomplete)]


to = setting("to")
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
glossary = group(
    click.option(
        "--glossary", type=PATH, help="A file of confirmed terms. diglot never changes it."
    ),
    setting("advisory"),
)
work = click.option(
    "--work", metavar="NAME", help="The name of a series or project. Its files share one glossary."
)
previous = click.option(
    "--previous",
    type=PATH,
    metavar="OLD",
    help="Reuse the translation of an earlier version. Give its source file or folder.",
)
track = click.option(
    "--track", type=int, metavar="N", help="The number of a video's subtitle or audio track."
)
force = click.option(
    "--force", is_flag=True, help="Write the output even if some lines are untranslated or blocked."
)
take_edits = click.option(
    "--take-edits",
    is_flag=True,
    help="Import the edits that were made in the output file.",
)

reading = setting("to", "from", "profile", "segments", "encoding", "keep_sdh", "semantic_model")
model = setting("provider", "model", "glossary_model", "base_url", "concurrency", "budget")
writing = group(
    click.option(
        "-o",
        "--output",
        type=click.Path(readable=False),
        help="The output file or folder. If the folder's path has {lang}, files keep their "
        "names.  [default: next to the source]",
    ),
    setting("bilingual", "flat_headings", "font"),
    click.option(
        "--overwrite",
        is_flag=True,
        help="Replace the output even if it was edited, or diglot did not write it.",
    ),
)
burn = click.option("--burn", is_flag=True, help="Burn the subtitles into a copy of the video.")
translating = group(
    reading,
    setting("only", "skip"),
    model,
    glossary,
    work,
    setting("memory"),
    click.option(
        "--existing",
        type=PATH,
        help="Start from an existing translation: a file, or a folder with {lang} in its path.",
    ),
    previous,
    track,
    setting("speech_model"),
    setting(
        "style",
        "brief",
        "proofread",
        "proofread_model",
        "quality",
        "domain",
        "instructions",
        "chunk_size",
    ),
    writing,
    click.option(
        "--format", type=_choice(*conversions()), help="Write the output in another format."
    ),
    burn,
    force,
)
appeals = setting("appeals")
formats = click.option(
    "--format",
    type=_choice(*conversions(), *(export.name for export in EXPORTS)),
    help="`table` is a Word table for a reviewer. `report` is a web page of changes and word "
    "counts.  [default: the source's format]",
)


def to_options(values: dict[str, Any]) -> "Options":
    from diglot.core.config.choices import Choices
    from diglot.core.session.opening import Options

    choices = Choices({name: value for name, value in values.items() if name in SETTINGS})
    opening = {name: value for name, value in values.items() if name not in SETTINGS}
    return Options(choices, **opening)
