import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from diglot.core.base.errors import DiglotError, Exit
from diglot.core.base.messages import _, plural, shown
from diglot.tui.cli import options
from diglot.tui.cli.output import complain, say, say_json, say_table
from diglot.tui.safe import one_row

if TYPE_CHECKING:
    from diglot.core.commands.terms import AffectedLine

_whose = options.group(click.argument("work", type=options.PATH), options.to)


@click.group("glossary")
def command() -> None:
    """Show and change the glossary. This works during a run, too.

    WORK is a series or project: give its name, its folder or one of its files.
    """


@command.command("list")
@_whose
@options.as_json
def list_terms(work: Path, to: str | None, as_json: bool) -> None:
    """List the terms."""
    from msgspec.structs import asdict

    from diglot.core.glossary.columns import status_of
    from diglot.core.session.glossary_access import opened_glossary

    with opened_glossary(work, to) as glossary:
        terms = list(glossary.terms.values())
        if as_json:
            say_json({"file": str(glossary.file), "terms": [asdict(term) for term in terms]})
            return
        rows = [[_("Source"), _("Rendering"), _("Status"), _("Note")]]
        for term in terms:
            others = ", ".join(filter(None, (*term.rivals, term.suggestion)))
            standing = shown(status_of(term))
            if others:
                standing = _("{status}, or {others}", status=standing, others=others)
            names = " / ".join((term.source, *term.aliases))
            rows.append([names, term.target, standing, term.note])
        say_table(rows)
        say(
            "\n"
            + plural(
                "{count:,} term, in {file}",
                "{count:,} terms, in {file}",
                len(terms),
                file=glossary.file,
            )
        )


@command.command("set")
@_whose
@click.argument("source")
@click.argument("rendering")
@click.option("--note", help="A note for the model, such as a gender or a role.")
@click.option("--alias", "aliases", multiple=True, help="Another spelling in the source.")
@click.option("--variant", "variants", multiple=True, help="Another translation that is allowed.")
@click.option("--forbid", "forbidden", multiple=True, help="A translation that is not allowed.")
@click.option(
    "--lines",
    type=click.Choice(["replace", "retranslate", "flag"], case_sensitive=False),
    help="What to do with lines that translate the term differently, including edited and "
    "approved ones.  [default: ask; in a script, replace in the model's drafts and flag the "
    "rest]",
)
def set_term(
    work: Path,
    to: str | None,
    source: str,
    rendering: str,
    note: str | None,
    lines: str | None,
    **lists: tuple[str, ...],
) -> None:
    """Add or change a term, and confirm it. Give `=` to keep the term untranslated."""
    from msgspec.structs import replace

    from diglot.core.commands import terms as term_commands
    from diglot.core.domain.terms import Term
    from diglot.core.session.glossary_access import opened_glossary

    with opened_glossary(work, to) as glossary:
        term = Term(source.strip(), rendering.strip())
        old = glossary.terms.get(term.key)
        base = old or term
        merged = {
            name: tuple(dict.fromkeys((*getattr(base, name), *new))) for name, new in lists.items()
        }
        term = replace(base, target=term.target, note=base.note if note is None else note, **merged)
        effects = term_commands.effects(glossary, term, old)
        for effect in effects:
            say(_shown(effect))
        if effects and not lines and sys.stdin.isatty():
            choices = click.Choice(["replace", "retranslate", "flag"])
            lines = click.prompt(
                plural(
                    "What to do with this line", "What to do with these {count} lines", len(effects)
                ),
                "replace",
                type=choices,
            )
        remedy = (
            term_commands.TermChangePolicy(lines)
            if lines
            else term_commands.TermChangePolicy.REPLACE_IN_DRAFTS
        )
        term_commands.set_term(glossary, term, remedy)
        changed = sum(job.state(id).translation != before for job, id, before, _after in effects)
        say(
            _(
                "{term} is {rendering}. Lines changed: {changed} of {count}.",
                term=term.source,
                rendering=term.rendering,
                changed=changed,
                count=len(effects),
            )
        )
        if effects:
            say(_("Run or export the work again to update its outputs."))


@command.command("import")
@_whose
@click.argument("file", type=options.PATH)
@click.option("--overwrite", is_flag=True, help="Let the file replace confirmed terms.")
@click.option(
    "--advisory",
    is_flag=True,
    help="Treat the terms as advice, so that they never block the output.",
)
@click.option("--encoding", metavar="NAME", help="The file's encoding.  [default: detected]")
def import_terms(
    work: Path, to: str | None, file: Path, overwrite: bool, advisory: bool, encoding: str | None
) -> Exit:
    """Import confirmed terms from CSV, TSV, a Markdown table, YAML or TBX."""
    from diglot.core.commands import terms as term_commands
    from diglot.core.glossary.files import read_glossary
    from diglot.core.session.glossary_access import opened_glossary

    with opened_glossary(work, to) as glossary:
        languages = glossary.source_language, glossary.target_language
        terms = read_glossary(file, *languages, encoding, advisory=advisory)
        clashes = term_commands.import_terms(glossary, terms, overwrite=overwrite)
        say(
            plural(
                "{count:,} term imported.", "{count:,} terms imported.", len(terms) - len(clashes)
            )
        )
        for term in clashes:
            complain(
                _(
                    "{term}: kept {kept}, not {offered}.",
                    term=term.source,
                    kept=glossary.terms[term.key].rendering,
                    offered=term.rendering,
                )
            )
        if clashes:
            complain(_("Those are confirmed. --overwrite uses the file's translations instead."))
    return Exit.NEEDS_A_PERSON if clashes else Exit.COMPLETE


@command.command("export")
@_whose
@click.argument("file", type=options.PATH)
@click.option("--overwrite", is_flag=True, help="Replace the file if it exists.")
def export_terms(work: Path, to: str | None, file: Path, overwrite: bool) -> None:
    """Export the terms as CSV or TSV, depending on FILE's extension."""
    from diglot.core.glossary.files import export_glossary
    from diglot.core.session.glossary_access import opened_glossary

    if file.exists() and not overwrite:
        raise DiglotError(
            _("{file} exists. Name another file, or replace it with --overwrite.", file=file)
        )
    with opened_glossary(work, to) as glossary:
        export_glossary(list(glossary.terms.values()), file)
        say(
            plural(
                "{count:,} term written to {file}",
                "{count:,} terms written to {file}",
                len(glossary.terms),
                file=file,
            )
        )


@command.command("curate")
@_whose
@options.model
def curate(work: Path, to: str | None, **flags: Any) -> None:
    """Have a model clean up the proposed terms."""
    from diglot.core.config.choices import Choices
    from diglot.core.pipeline.scheduling.scheduler import run_tasks
    from diglot.core.pipeline.tasks.curator import CuratorTask
    from diglot.core.session.glossary_access import opened_glossary
    from diglot.core.store.job import jobs_using
    from diglot.tui.cli.headless import run_to_end

    with opened_glossary(work, to) as glossary:
        job = jobs_using(glossary)[0]
        job.choices, before = Choices(flags), dict(glossary.terms)
        run_to_end(run_tasks(job, [partial(CuratorTask, job, undoable=True)]))
        changed = sum(glossary.terms.get(key) != term for key, term in before.items())
        say(
            _(
                "Terms that the model changed or removed: {changed} of {count}.",
                changed=changed,
                count=len(before),
            )
        )


def _shown(effect: "AffectedLine") -> str:
    job, id, before, after = effect
    change = (
        f"{before.text}  →  {after.text}"
        if after != before
        else _("{text}  (no safe replacement)", text=before.text)
    )
    return one_row(f"{job.path.name} {id}: {change}")
