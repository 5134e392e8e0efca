import json
from typing import Any

import click

from diglot.core.base.errors import DiglotError, Exit
from diglot.core.base.messages import _, shown, use_language
from diglot.core.config.settings import Settings
from diglot.tui.cli import options
from diglot.tui.cli.output import say, say_json, say_table


@click.command("config")
@options.reading
@options.model
@options.as_json
@click.option("--test", is_flag=True, help="Test the connection with one small request.")
def command(as_json: bool, test: bool, **flags: Any) -> Exit:
    """Show the current settings, and where each one comes from."""
    from diglot.core.base.home import config_file, data_folder
    from diglot.core.config.choices import Choices
    from diglot.tui.keymap import check_keys

    chosen = Choices(flags)
    choices = chosen.explain()
    check_keys(chosen.settings.keys)
    _check_names({name: value for name, value, origin in choices if origin == str(config_file())})
    if test:
        return _test(chosen.settings, as_json=as_json)
    if as_json:
        settings = {
            choice.name: {"value": choice.public, "from": choice.origin} for choice in choices
        }
        say_json({"file": str(config_file()), "data": str(data_folder()), "settings": settings})
        return Exit.COMPLETE
    if config_file().exists():
        say(_("Configuration: {file}", file=config_file()))
    else:
        say(_("Configuration: {file} (not there yet)", file=config_file()))
    say(_("Jobs: {folder}", folder=data_folder()) + "\n")
    rows = ([choice.name, _shown(choice.public), shown(choice.origin)] for choice in choices)
    say_table([[_("Setting"), _("Value"), _("From")], *rows])
    return Exit.COMPLETE


def _test(settings: Settings, *, as_json: bool) -> Exit:
    from msgspec.structs import asdict

    from diglot.core.pipeline.scheduling.trial import try_connection
    from diglot.tui.cli.headless import run_to_end

    if as_json:
        use_language("en")
    trial = run_to_end(try_connection(settings))
    if as_json:
        say_json({"works": not trial.problem, **asdict(trial)})
    else:
        for line in (*trial.working, *trial.advice):
            say(line)
        if trial.problem:
            raise DiglotError(trial.problem)
    return Exit.ERROR if trial.problem else Exit.COMPLETE


def _check_names(from_file: dict[str, object]) -> None:
    from diglot.core.config.choices import place_of
    from diglot.core.config.profiles import profile_files
    from diglot.core.providers.connection import preset_names

    for setting, names in (("provider", preset_names()), ("profile", list(profile_files()))):
        name = str(from_file.get(setting, names[0]))
        if name not in names and name.lower() not in names:
            problem = _(
                "there is no {setting} {name!r}. Choose from: {names}.",
                setting=setting,
                name=name,
                names=", ".join(names),
            )
            raise DiglotError(f"{place_of(setting)}: {problem}")


def _shown(value: object) -> str:
    if value in (None, "", {}):
        return "-"
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
