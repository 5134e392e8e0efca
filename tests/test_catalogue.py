"""The catalogues match the source. `python tests/test_catalogue.py` brings them up to date.

It adds new messages with no translation, drops those that are gone, and compiles what is there.
"""

import ast
import io
import re
from functools import cache
from pathlib import Path
from string import Formatter
from typing import get_args

import click
import pytest
import yaml
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from diglot.core.config.settings import StageName
from diglot.core.text.languages import resolve_language
from diglot.tui.cli.language import help_and_default, is_a_choice, paragraphs
from diglot.tui.cli.main import cli

ROOT = Path(__file__).parent.parent
CATALOGUES = sorted(ROOT.glob("core/base/locale/*/LC_MESSAGES/diglot.po"))
WORDINGS_TAKEN = {"_": 1, "N_": 1, "message": 1, "plural": 2}
FLAG = re.compile(r"(?<![A-Za-z-])--[a-z][a-z-]*")

each_catalogue = pytest.mark.parametrize("path", CATALOGUES, ids=lambda path: path.parts[-3])


def marked(file):
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Call) and (
            count := WORDINGS_TAKEN.get(getattr(node.func, "id", 0))
        ):
            wordings = node.args[:count]
            assert not any(isinstance(w, ast.JoinedStr) for w in wordings), f"{file}: an f-string"
            if all(isinstance(wording, ast.Constant) for wording in wordings):
                yield (
                    node.lineno,
                    tuple(w.value for w in wordings) if count > 1 else wordings[0].value,
                )


def help_of(command):
    yield from (*paragraphs(command.help), command.epilog)
    for option in command.params:
        if isinstance(option, click.Option):
            help, default = help_and_default(option)
            yield help
            yield "" if is_a_choice(option, default) else default
    for each in getattr(command, "commands", {}).values():
        yield from help_of(each)


def language_names():
    languages = yaml.safe_load((ROOT / "core/text/languages.yaml").read_text(encoding="utf-8"))
    return [*(each["name"] for each in languages.values()), resolve_language("zh-TW").name]


@cache
def messages():
    """Each message, with the first file that has it."""
    found = {}
    for file in sorted((*ROOT.glob("core/**/*.py"), *ROOT.glob("tui/**/*.py"))):
        for _line, id in sorted(marked(file), key=lambda each: each[0]):
            found.setdefault(id, file.relative_to(ROOT).as_posix())
    for id in filter(None, help_of(cli)):
        found.setdefault(id, "tui/cli/commands")
    for stage in get_args(StageName):
        found.setdefault(stage, "core/config/settings.py")
    for name in language_names():
        found.setdefault(name, "core/text/languages.yaml")
    # gettext files a plural under its first wording, which so cannot be a message of its own too.
    singulars = {id[0] for id in found if isinstance(id, tuple)}
    assert not singulars & set(found)
    return found


def read(path):
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def compiled(catalogue):
    write_mo(data := io.BytesIO(), catalogue)
    return data.getvalue()


def forms(words):
    return (words,) if isinstance(words, str) else words


def fixed_parts(text):
    """What a translation must keep: the values with their formats, and the flags."""
    values = {field[1:] for field in Formatter().parse(text) if field[1] is not None}
    return values | set(FLAG.findall(text))


@each_catalogue
def test_every_message_is_translated(path):
    done = {each.id for each in read(path) if all(forms(each.string)) and not each.fuzzy}
    assert [id for id in messages() if id not in done] == []


@each_catalogue
def test_no_message_outlives_its_source(path):
    assert [each.id for each in read(path) if each.id and each.id not in messages()] == []


@each_catalogue
def test_a_translation_keeps_the_values_and_the_flags(path):
    wrong = [
        translation
        for each in read(path)
        for translation in forms(each.string)
        if each.id and translation and fixed_parts(translation) != fixed_parts(forms(each.id)[-1])
    ]
    assert wrong == []


@each_catalogue
def test_the_compiled_catalogue_is_current(path):
    assert path.with_suffix(".mo").read_bytes() == compiled(read(path))


def test_every_guide_has_a_chinese_version():
    guides = ROOT / "docs" / "guides"
    assert [g.name for g in guides.glob("*.md") if not (guides / "zh-CN" / g.name).exists()] == []


def update(path):
    catalogue = read(path)
    known = {each.id: each for each in catalogue if each.id}
    for id in known:
        del catalogue[id]
    for id, file in messages().items():
        old = known.get(id)
        entry = catalogue.add(id, old and old.string, [(file, None)])
        entry.flags = old.flags & {"fuzzy"} if old else set()
        entry.user_comments = old.user_comments if old else []
    with path.open("wb") as file:
        write_po(file, catalogue, width=0)
    path.with_suffix(".mo").write_bytes(compiled(read(path)))
    missing = sum(not all(forms(each.string or "")) for each in catalogue)
    print(f"{path.relative_to(ROOT)}: {len(catalogue)} messages, {missing} to translate")


if __name__ == "__main__":
    for each in CATALOGUES:
        update(each)
