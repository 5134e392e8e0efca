"""Makes click speak the interface's language: its own words, and the help of every command.

Help is declared in English when the commands are imported, and is translated when it is asked for.
"""

import re
from copy import copy
from inspect import cleandoc
from unicodedata import east_asian_width

import click
from click import core, decorators, exceptions, formatting, parser, termui, types

from diglot.core.base.messages import N_, _, shown

_CLICKS_OWN = (
    N_("Usage:"),
    N_("Options"),
    N_("Commands"),
    N_("Show this message and exit."),
    N_("default: {default}"),
    N_("required"),
    N_("%(prog)s, version %(version)s"),
    N_("Error: {message}"),
    N_("Try '{command} {option}' for help."),
    N_("Missing command."),
    N_("Missing argument"),
    N_("Missing option"),
    N_("No such command {name!r}."),
    N_("No such option {name!r}."),
    N_("Did you mean {possibility}?"),
    N_("(Did you mean one of: {possibilities}?)"),
    N_("Got unexpected extra argument ({args})"),
    N_("Got unexpected extra arguments ({args})"),
    N_("Option {name!r} does not take a value."),
    N_("Option {name!r} requires an argument."),
    N_("Invalid value for {param_hint}: {message}"),
    N_("{value!r} is not {choice}."),
    N_("{value!r} is not one of {choices}."),
    N_("{value!r} is not a valid {number_type}."),
    N_("{value} is not in the range {range}."),
)
"""Those of click's messages that these commands can bring up, listed for the catalogue."""

_WITH_DEFAULT = re.compile(r"(.*?) *(?:\[default: (.*)\])?", re.DOTALL)
_FIRST_SENTENCE = re.compile(r"[^。]*。")
_SECOND_CELL = "\0"


def speak_through_catalogue(command: click.Command) -> None:
    # Left to itself, click asks gettext, which follows the environment and not `ui_language`.
    for module in (core, decorators, exceptions, formatting, parser, termui, types):
        vars(module).update(_=shown, ngettext=lambda one, many, n: shown(one if n == 1 else many))
    _use_context(command)


def paragraphs(help: str | None) -> list[str]:
    """Splits a command's help into paragraphs. Each is one message."""
    return [" ".join(each.split()) for each in cleandoc(help or "").split("\n\n") if each]


def help_and_default(option: click.Option) -> tuple[str, str]:
    """Splits an option's help from its default. Each is a message, unless `is_a_choice`."""
    found = _WITH_DEFAULT.fullmatch(option.help or "")
    return (found[1], found[2] or "") if found else ("", "")


def is_a_choice(option: click.Option, default: str) -> bool:
    return isinstance(option.type, click.Choice) and default in option.type.choices


class _Context(click.Context):
    def get_help(self) -> str:
        command = _translated(self.command)
        # click keeps its own help option in the language of its first use.
        command.add_help_option = False
        click.help_option(*self.help_option_names)(command)
        return command.get_help(self).replace(_SECOND_CELL, "")


def _use_context(command: click.Command) -> None:
    command.context_class = _Context
    for each in getattr(command, "commands", {}).values():
        _use_context(each)


def _translated(command: click.Command) -> click.Command:
    command = copy(command)
    command.help = _padded("\n\n".join(map(shown, paragraphs(command.help))))
    command.epilog = _padded(shown(command.epilog or ""))
    if sentence := _FIRST_SENTENCE.match(command.help):  # click knows only the Latin full stop.
        command.short_help = sentence[0]
    command.params = list(map(_translated_parameter, command.params))
    if isinstance(command, click.Group):
        command.commands = {name: _translated(each) for name, each in command.commands.items()}
    return command


def _translated_parameter(parameter: click.Parameter) -> click.Parameter:
    if not isinstance(option := copy(parameter), click.Option):
        return parameter
    help, default = help_and_default(option)
    default = default if is_a_choice(option, default) else shown(default)
    parts = shown(help), default and f"[{_('default: {default}', default=default)}]"
    option.help = _padded("  ".join(filter(None, parts)))
    return option


def _padded(text: str) -> str:
    """Pads each wide character, since click wraps by counting characters and not cells."""
    return "".join(c + _SECOND_CELL if east_asian_width(c) in "WF" else c for c in text)
