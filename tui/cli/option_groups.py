"""Lists a command's options in its help by task, with the everyday ones first."""

from collections.abc import Iterable

import click

from diglot.core.base.messages import N_, shown

_GROUPS = {
    N_("Everyday options"): "to from output glossary work instructions bilingual budget dry-run",
    N_("What to translate"): "only skip profile segments encoding keep-sdh track speech-model",
    N_("Reusing translations"): "memory previous existing take-edits restart",
    N_("Quality"): "quality domain style brief pause-at-brief proofread advisory appeals",
    N_("The output"): "format burn font flat-headings force overwrite archive",
    N_("Models"): (
        "provider model base-url batch concurrency chunk-size "
        "proofread-model glossary-model semantic-model"
    ),
}
_OTHERS = N_("Other options")


def by_task(options: Iterable[click.Parameter]) -> dict[str, list[click.Parameter]]:
    """Returns the options under their groups' English titles. Empty groups are left out."""
    by_flag = {option.opts[-1].removeprefix("--"): option for option in options}
    groups = {
        title: [by_flag.pop(flag) for flag in flags.split() if flag in by_flag]
        for title, flags in _GROUPS.items()
    }
    groups[_OTHERS] = list(by_flag.values())
    return {title: members for title, members in groups.items() if members}


class GroupedCommand(click.Command):
    """A command with too many options for one list."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        options = (each for each in self.get_params(ctx) if isinstance(each, click.Option))
        for title, members in by_task(options).items():
            with formatter.section(shown(title)):
                formatter.write_dl([row for each in members if (row := each.get_help_record(ctx))])
