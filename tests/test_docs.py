"""The reference pages match the code. `python tests/test_docs.py` writes them again."""

import re
import shlex
from pathlib import Path

import click
import pytest

from diglot.core.config.profiles import Profile
from diglot.core.config.settings import SETTINGS
from diglot.core.config.styles.style import Style
from diglot.core.domain.check_names import CheckName
from diglot.core.formats import source_suffixes
from diglot.core.providers.connection import preset_names
from diglot.core.providers.presets import PlainForm, Preset
from diglot.tui.actions import ACTIONS
from diglot.tui.cli.main import cli
from diglot.tui.cli.option_groups import GroupedCommand, by_task
from diglot.tui.screens.help import GLYPHS

ROOT = Path(__file__).parent.parent
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]
MARK = "<!-- tests/test_docs.py writes the rest of this page. -->\n"


def keys():
    for title, actions in ACTIONS.items():
        yield f"\n## {title}\n\n| Keys | Does | ID |\n|---|---|---|"
        for action in actions:
            shown = " ".join(f"`{key}`" for key in action.keys.split(",") if key)
            yield f"| {shown or 'In the palette'} | {action.help} | `{action.id}` |"
    yield "\n## Glyphs\n\n| Glyph | Means |\n|---|---|"
    yield from (f"| {glyph} | {meaning} |" for glyph, meaning in GLYPHS.items())


def contexts(parent):
    for name, command in parent.command.commands.items():
        context = click.Context(command, parent, name)
        yield context
        if isinstance(command, click.Group):
            yield from contexts(context)


def options_of(context):
    """Each option, by its row in a table."""
    rows = {}
    for option in context.command.params:
        if isinstance(option, click.Option):
            flags, help = (text.replace("|", "\\|") for text in option.get_help_record(context))
            flags = re.sub(r"--\S+ / --no-", "--[no-]", flags)
            rows[f"| `{flags}` | {' '.join(help.split())} |"] = option
    return rows


def commands():
    """The options of `open` and `run` come first, and other commands only name them."""
    every = {c.command_path: c for c in contexts(click.Context(cli, info_name="diglot"))}
    desk, run = options_of(every["diglot open"]), options_of(every["diglot run"])
    shared = desk | run
    rows = {option: row for row, option in shared.items()}
    yield "\n## Options of open and run"
    for title, options in by_task(shared.values()).items():
        yield f"\n| {title} | |\n|---|---|"
        yield from (rows[option] for option in options)
    for path, context in every.items():
        command, own = context.command, options_of(context)
        yield f"\n## {path}\n"
        about = " ".join(command.help.split())
        arguments = " ".join(command.collect_usage_pieces(context)[1:])
        is_plain = isinstance(command, click.Group) or not arguments
        yield about if is_plain else f"`{arguments}`: {about}"
        if isinstance(command, GroupedCommand):
            lacking = flags_of(option for row, option in shared.items() if row not in own)
            yield f"It takes the options above, except {lacking}."
            continue
        if common := flags_of(option for row, option in own.items() if row in shared):
            yield f"As [above](#options-of-open-and-run): {common}."
        if special := [row for row in own if row not in shared]:
            yield "\n| Option | |\n|---|---|"
            yield from special


def flags_of(options):
    return ", ".join(f"`{option.opts[-1]}`" for option in options)


def settings():
    yield "\n| Setting | Default | Meaning | A job keeps it |\n|---|---|---|---|"
    for name, setting in SETTINGS.items():
        about, default = setting.about, setting.default
        shown = f"`{str(default).lower() if isinstance(default, bool) else default}`"
        shown = about.unset or ("none" if default in (None, "", {}) else shown)
        meaning = about.help
        if setting.words:
            meaning += f" One of {', '.join(f'`{word}`' for word in setting.words)}."
        yield f"| `{name}` | {shown} | {meaning} | {'yes' if about.lasting else ''} |"


GENERATED = {"settings.md": settings, "keys.md": keys, "commands.md": commands}


def page(name):
    head = (ROOT / "docs" / name).read_text(encoding="utf-8").partition(MARK)[0]
    return head + MARK + "\n".join(GENERATED[name]()) + "\n"


@pytest.mark.parametrize("name", GENERATED)
def test_a_generated_page_is_current(name):
    assert (ROOT / "docs" / name).read_text(encoding="utf-8") == page(name)


NAMES = {
    "checks.md": list(CheckName),
    "settings.md": list(SETTINGS),
    "configuration.md": [name for name in Profile.__struct_fields__ if name != "description"],
    "styles.md": [name for name in Style.__struct_fields__ if name != "name"],
    "providers.md": [*preset_names(), *Preset.__struct_fields__, *PlainForm.__struct_fields__],
    "formats.md": source_suffixes(),
}


@pytest.mark.parametrize("reference", NAMES)
def test_a_reference_page_leaves_nothing_out(reference):
    text = (ROOT / "docs" / reference).read_text(encoding="utf-8")
    names = NAMES[reference]
    assert [name for name in names if not re.search(f"[` ]{re.escape(name)}`", text)] == []


def commands_shown(file):
    """Returns the arguments of each diglot command in a page's examples."""
    blocks = re.findall("```sh\n(.*?)```", file.read_text(encoding="utf-8"), re.DOTALL)
    lines = re.findall("^diglot ([^>\n]*)", "".join(blocks), re.MULTILINE)
    return [arguments for line in lines if (arguments := shlex.split(line, comments=True))]


def options_in(arguments):
    return [argument for argument in arguments if re.match("--?[a-z]", argument)]


def test_every_example_names_real_options():
    for file in PAGES:
        for arguments in commands_shown(file):
            command = cli.commands.get(arguments[0], cli.commands["open"])
            if isinstance(command, click.Group):
                command = command.commands[arguments[1]]
            known = [name for each in command.params for name in each.opts + each.secondary_opts]
            assert set(options_in(arguments)) <= set(known), f"{file.name}: {arguments}"


@pytest.mark.parametrize("guide", sorted(ROOT.glob("docs/guides/*.md")), ids=lambda file: file.stem)
def test_a_guide_is_listed_and_has_a_chinese_twin(guide):
    twin = guide.parent / "zh-CN" / guide.name
    for readme, file in ("README.md", guide), ("README.zh-CN.md", twin):
        assert file.relative_to(ROOT).as_posix() in (ROOT / readme).read_text(encoding="utf-8")
    assert [options_in(each) for each in commands_shown(twin)] == [
        options_in(each) for each in commands_shown(guide)
    ]


def test_every_link_leads_somewhere():
    for file in PAGES:
        text = re.sub("`[^`]*`", "", file.read_text(encoding="utf-8"))
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
            target = file.parent / path if path else file
            assert target.exists(), f"{file.name}: {path}"
            if anchor:
                headings = re.findall("^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
                anchors = [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
                assert anchor in anchors, f"{file.name}: {anchor}"


def test_ci_runs_the_readmes_test_command():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    (command,) = re.findall("^python3 .*pytest.*$", readme, re.MULTILINE)
    assert command in (ROOT / ".ci" / "run").read_text()


if __name__ == "__main__":
    for name in GENERATED:
        (ROOT / "docs" / name).write_text(page(name), encoding="utf-8")
