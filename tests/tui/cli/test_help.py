import re

import pytest

from diglot.tui.cli.main import cli


@pytest.mark.parametrize("name", ["run", "open"])
def test_the_help_lists_each_option_once_under_a_task(diglot, name):
    help = diglot(name, "--help").out
    everyday, *_between, others = re.split(r"^\w[\w ]+:$", help, flags=re.MULTILINE)[1:]
    assert everyday.split()[0] == "--to"
    assert " ".join(others.split()) == "-h, --help Show this message and exit."
    listed = re.findall(r"^  (?:-o, )?(--[\w-]+)", help, re.MULTILINE)
    assert sorted(listed) == sorted(option.opts[-1] for option in cli.commands[name].params[1:])
