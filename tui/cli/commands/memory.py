from pathlib import Path
from typing import TYPE_CHECKING

import click

from diglot.core.base.errors import DiglotError, UsageError
from diglot.core.base.messages import _, plural
from diglot.tui.cli import options
from diglot.tui.cli.output import complain, say, say_json, say_table
from diglot.tui.safe import one_row

if TYPE_CHECKING:
    from diglot.core.text.languages import Language

_name = click.argument("name")
_file = click.argument("file", type=options.PATH)
_languages = options.group(
    click.option("--from", "source", metavar="LANGUAGE", help="Only this source language."),
    click.option("--to", "target", metavar="LANGUAGE", help="Only this target language."),
)


@click.group("memory")
def command() -> None:
    """Import, search and export shared translation memories.

    To use one in a job, give --memory NAME.
    """


@command.command("list")
def list_memories() -> None:
    """List the memories."""
    from diglot.core.memory.names import memory_names
    from diglot.core.memory.store import MemoryStore

    rows = [[_("Memory"), _("Pairs"), _("Languages")]]
    for name in memory_names():
        with MemoryStore(name) as store:
            languages = ", ".join(" → ".join(tags) for tags in store.languages().values())
            rows.append([name, f"{store.count():,}", languages])
    if len(rows) > 1:
        say_table(rows)
    else:
        say(_("There is no memory yet. --memory and `diglot memory import NAME FILE` make one."))


@command.command("import")
@_name
@_file
@_languages
def import_pairs(name: str, file: Path, source: str | None, target: str | None) -> None:
    """Import a TMX file. Pairs that the memory already has are skipped."""
    from diglot.core.commands.memories import import_tmx

    found, new, skipped = import_tmx(name, file, _language(source), _language(target))
    for problem in skipped:
        complain(one_row(f"{file}: {problem}"))
    for tags, count in found.most_common():
        pair = " → ".join(tags)
        say(one_row(plural("{tags}: {count:,} pair", "{tags}: {count:,} pairs", count, tags=pair)))
    say(plural("{count:,} is new to {name}.", "{count:,} are new to {name}.", new, name=name))


@command.command("export")
@_name
@_file
@_languages
@click.option("--overwrite", is_flag=True, help="Replace the file if it exists.")
def export_pairs(
    name: str, file: Path, source: str | None, target: str | None, overwrite: bool
) -> None:
    """Export a memory as TMX."""
    from diglot.core.base.files import is_there
    from diglot.core.commands.memories import export_tmx

    if file.suffix.lower() not in ("", ".tmx", ".xml"):
        raise click.UsageError(_("{path}: a memory is exported as .tmx.", path=file))
    if is_there(file) and not overwrite:
        raise DiglotError(_("{path} already exists. --overwrite replaces it.", path=file))
    count = export_tmx(name, file, _language(source), _language(target))
    say(
        plural(
            "Wrote {count:,} pair to {path}", "Wrote {count:,} pairs to {path}", count, path=file
        )
    )


@command.command("delete")
@_name
@click.option(
    "--id",
    metavar="ID",
    help="Delete the pairs of removed jobs. Give the ID that `remove` printed.",
)
@click.option(
    "--origin",
    metavar="NAME",
    help="Delete the pairs that came from this file, named as `search` shows it.",
)
def delete_pairs(name: str, id: str | None, origin: str | None) -> None:
    """Delete pairs permanently. A job that still exists adds its own pairs again."""
    from diglot.core.memory.names import must_exist
    from diglot.core.memory.store import MemoryStore

    if not (id or origin):
        raise UsageError(_("Say which pairs to delete, with --id or --origin."))
    must_exist(name)
    with MemoryStore(name) as store:
        count = store.erase([id] if id else [], origin)
    if not count:
        raise DiglotError(_("The memory {name} has no such pairs.", name=name))
    say(plural("Deleted {count:,} pair.", "Deleted {count:,} pairs.", count))


@command.command("search")
@_name
@click.argument("text")
@_languages
@click.option(
    "--limit",
    type=click.IntRange(1),
    default=20,
    show_default=True,
    metavar="N",
    help="Show at most this many pairs.",
)
@options.as_json
def search(
    name: str, text: str, source: str | None, target: str | None, limit: int, as_json: bool
) -> None:
    """Find how a phrase was translated before. Search in either language."""
    from diglot.core.memory.lookup import concordance
    from diglot.core.memory.names import must_exist
    from diglot.core.memory.store import MemoryStore

    must_exist(name)
    # Under an ASCII locale, what was typed arrives as escaped bytes.
    text = text.encode(errors="surrogateescape").decode(errors="replace")
    with MemoryStore(name) as store:
        matches = concordance(store, text, _language(source), _language(target), limit)
    if as_json:
        names = ("from", "to", "source", "translation", "origin", "similarity")
        rows = [dict(zip(names, (*unit[:5], score), strict=True)) for score, unit in matches]
        say_json({"matches": rows})
        return
    for match in matches:
        unit = match.unit
        lines = (
            unit.source,
            unit.translation,
            f"  {unit.source_tag} → {unit.target_tag}  {unit.origin}",
        )
        say("".join(f"{one_row(line)}\n" for line in lines))
    say(plural("{count:,} pair shown.", "{count:,} pairs shown.", len(matches)))


def _language(typed: str | None) -> "Language | None":
    from diglot.core.text.languages import resolve_language

    return resolve_language(typed) if typed else None
