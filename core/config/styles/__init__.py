"""House styles: how a house punctuates and lays out a language, as data."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from diglot.core.base.errors import DiglotError, UsageError
from diglot.core.base.home import config_folder
from diglot.core.base.messages import _, shown
from diglot.core.base.yamlfile import fields_of, load_yaml, yaml_files
from diglot.core.config.styles.style import Style, TextKind
from diglot.core.text.languages import Language, resolve_language

__all__ = ["Style", "choose_style", "load_style", "style_files", "suits"]


_BUILT_IN = Path(__file__).parent
_SUFFIXES = (".yaml", ".yml")
# In a file every field defaults to None, so that a default typed out still overrides.
_FIELDS = [(name, kind | None, None) for name, kind in fields_of(Style).items() if name != "name"]
_Part: Any = msgspec.defstruct("Part", _FIELDS, omit_defaults=True)
_File = msgspec.defstruct(
    "File",
    [("extends", str, ""), ("by_language", dict[str, _Part], {})],
    bases=(_Part,),
    omit_defaults=True,
)


def style_files() -> dict[str, Path]:
    """Returns the styles' files by name. A user's file hides a built-in one."""
    return _built_in_files() | _files_in(config_folder() / "styles")


def choose_style(
    language: Language, kind: TextKind, *, named: str | None = None, preferred: str | None = None
) -> Style:
    """Returns the named style, which must suit the text, or a suitable preferred or default one."""
    if wanted := named or preferred:
        style = load_style(wanted, language)
        if suits(style, language, kind):
            return style
        if named:
            problem = _(
                "The style {style} is not for {kind} in {language}. Choose another, or none.",
                style=named,
                language=shown(language.name),
                kind=_("subtitles") if kind == "subtitles" else _("prose"),
            )
            raise UsageError(problem)
    files = style_files()
    names = (f"{tag}-{kind}" for tag in _tags(language))
    return load_style(next((name for name in names if name in files), kind), language)


def load_style(name: str, language: Language) -> Style:
    """Loads a style by name or path. The limits that it does not state are the language's."""
    path = _find(name, Path())
    values: dict[str, Any] = {
        "name": str(path) if _is_path(name) else path.stem.lower(),
        "line_length": language.line_length,
        "max_lines": language.max_lines,
        "reading_speed": language.reading_speed,
    }
    for file in reversed(list(_lineage(path))):
        parts = file.pop("by_language")
        for part in (file, *(parts[tag] for tag in reversed(_tags(language)) if tag in parts)):
            values |= part | {"rules": (*values.get("rules", ()), *part.get("rules", ()))}
    style = msgspec.convert(values, Style)
    if 0 < style.max_duration < style.min_duration:
        raise DiglotError(_("{path}: `max_duration` is less than `min_duration`.", path=path))
    return style


def _lineage(path: Path) -> Iterator[dict[str, Any]]:
    """Yields the file's values, then those of the file that it extends, and so on."""
    seen = set()
    while True:
        seen.add(path)
        file = msgspec.to_builtins(load_yaml(path, _File))
        parent = file.pop("extends", "")
        try:
            if "languages" in file:
                file["languages"] = [_tag(name, path) for name in file["languages"]]
            parts = file.get("by_language", {}).items()
            file["by_language"] = {_tag(name, path).lower(): part for name, part in parts}
            above = _find(parent, path.parent) if parent else None
        except UsageError as error:
            raise DiglotError(f"{path}: {error}") from None
        yield file
        if above is None:
            return
        if above == path:  # A user's file may extend the built-in one that it hides.
            above = _built_in_files().get(path.stem.lower(), path)
        if above in seen:
            problem = _(
                "{path}: `extends` leads back to {style}. Remove the loop.",
                path=path,
                style=parent,
            )
            raise DiglotError(problem)
        path = above


def _tag(language: str, path: Path) -> str:
    """Returns a language's tag. Built-in styles have tags already, which saves a slow look-up."""
    return language if path.parent == _BUILT_IN else resolve_language(language).tag


def _find(name: str, folder: Path) -> Path:
    if _is_path(name):
        return (folder / Path(name).expanduser()).resolve()
    files = style_files()
    if path := files.get(name.strip().lower()):
        return path
    problem = _(
        "There is no style {name!r}. Give a YAML file, or choose from: {names}.",
        name=name,
        names=", ".join(sorted(files)),
    )
    raise UsageError(problem)


def _is_path(name: str) -> bool:
    return name.lower().endswith(_SUFFIXES)


@cache
def _built_in_files() -> dict[str, Path]:
    return _files_in(_BUILT_IN)


def _files_in(folder: Path) -> dict[str, Path]:
    return {stem.lower(): path for stem, path in yaml_files(folder, _SUFFIXES).items()}


def suits(style: Style, language: Language, kind: TextKind) -> bool:
    spoken = not style.languages or any(tag.lower() in _tags(language) for tag in style.languages)
    return spoken and style.kind in (None, kind)


def _tags(language: Language) -> list[str]:
    """Returns the tags that cover a language, the narrowest first."""
    tags = (language.tag, f"{language.code}-{language.script}", language.code)
    return list(dict.fromkeys(tag.lower() for tag in tags))
