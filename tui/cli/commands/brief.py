from pathlib import Path

import click

from diglot.core.base.errors import DiglotError
from diglot.core.base.messages import _, plural
from diglot.tui.cli import options
from diglot.tui.cli.output import complain, say, say_json


@click.command("brief")
@click.argument("path", type=options.PATH)
@options.to
@click.option("--set", "file", type=options.PATH, help="Replace the brief with this file's text.")
@click.option("--encoding", metavar="NAME", help="The file's encoding.  [default: detected]")
@click.option("--redo", is_flag=True, help="Translate the unapproved drafts again on the next run.")
@options.as_json
def command(
    path: Path, to: str | None, file: Path | None, encoding: str | None, redo: bool, as_json: bool
) -> None:
    """Show or set the brief. It tells the model about tone, characters and rules."""
    from diglot.core.base.files import blame, read_text
    from diglot.core.commands import briefing
    from diglot.core.session.glossary_access import opened_glossary

    text = read_text(file, encoding) if file else ""
    if file and not text.strip():  # A failed command leaves such a file, and there is no undo here.
        problem = _("{file} is empty, so the brief stays. A file with {{}} clears it.", file=file)
        raise DiglotError(problem)
    with opened_glossary(path, to) as glossary:
        changed = False
        if file:
            with blame(file):
                changed = briefing.set_brief(glossary, text)
        points = briefing.points_of(glossary)
        if as_json:
            say_json(briefing.as_json(points))
        elif points:
            say(briefing.as_text(points).rstrip())
        else:
            complain(_("There is no brief. The model writes one when it starts on a long text."))
        if redo:
            count = briefing.redo_drafts(glossary)
            complain(
                plural(
                    "The next run redoes {count} draft.",
                    "The next run redoes {count:,} drafts.",
                    count,
                )
            )
        elif changed and briefing.redoable_drafts(glossary):
            complain(
                _("The existing drafts were made without this brief. --redo translates them again.")
            )
