"""A kind of file: what it is, what it can do, and how its bytes become a document."""

import pkgutil
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

from diglot.core.base.command_line import install_command
from diglot.core.base.decoding import decode
from diglot.core.base.errors import DiglotError, PasswordError
from diglot.core.base.files import Content, blame, read_bytes
from diglot.core.base.limits import MAX_FILE_BYTES, MAX_PACKAGE_BYTES, refuse_past_segments
from diglot.core.base.messages import N_, _
from diglot.core.base.value import Value

if TYPE_CHECKING:  # The command line reads the registry, and must start at once.
    from diglot.core.formats.base import Document


class Extra(Value, frozen=True):
    """Libraries that are installed only on request."""

    name: str
    """As in `diglot[video]`."""
    modules: tuple[str, ...]

    @property
    def is_installed(self) -> bool:
        return all(map(find_spec, self.modules))

    def require(self) -> None:
        """Raises DiglotError, with the command that installs it, if it is missing."""
        if not self.is_installed:
            raise DiglotError(
                _(
                    "this needs diglot's `{extra}` extra. To install it: `{command}`",
                    extra=self.name,
                    command=install_command(self.name),
                )
            )


SPEECH = Extra("speech", ("faster_whisper", "av", "safetensors"))


class Loaded(Value, frozen=True):
    """A source's content, ready for the format that `suffix` names."""

    text: Content
    suffix: str
    origin: str = ""
    """The track or the sidecar that a video's text came from."""


class NoTextError(DiglotError):
    """A video holds no text to extract. A subtitle file beside it may serve instead."""


class Format(Value, frozen=True, kw_only=True):
    """One line of the registry. Its code is named, and is imported only when it is first used."""

    name: str
    """As `--format` takes it."""
    suffixes: tuple[str, ...]
    """In lower case. A new file gets the first."""
    profile: str = "document"
    """The profile that its files get by default."""
    document: str = ""
    """Its `Document` class, as `module:name` within this package."""
    extractor: str = ""
    """For a file that is too large to be content itself, the function behind `extract`."""
    exporter: str = ""
    """For an export, the function behind `export`."""
    opener: str = ""
    """For a file that may need a password, a function that raises PasswordError if it does."""
    page_name: str = N_("page {number}")
    """What a segment's page is called, such as a slide."""
    extra: Extra | None = None
    converts_to: tuple[str, ...] = ()
    """The other formats that its document writes, when `Layout.format` names one."""
    is_binary: bool = False
    """Its content is bytes. Any other format's is text, which is decoded once and kept so."""
    is_prose: bool = False
    """It has no layout to keep, so a profile may lay it out afresh as an article."""
    is_bilingual: bool = False
    """It holds both source and target, so its output is what goes to another tool."""
    is_markdown: bool = False
    """The desk can show its text as it is."""
    is_typeset: bool = False
    """Its output is glyphs on pages, so edits that are made there cannot be taken in."""
    is_sound: bool = False
    """It is a recording with no picture. Its text is the subtitle file beside it."""
    has_cues: bool = False
    has_lines: bool = True
    """A segment's `line` is one that an editor shows. Otherwise it only counts the passages."""

    @property
    def is_media(self) -> bool:
        """Whether its text is extracted from it, as a video's is. The file is never stored."""
        return bool(self.extractor)

    @property
    def is_timed(self) -> bool:
        return self.has_cues or self.is_media

    @property
    def is_source(self) -> bool:
        return bool(self.document or self.extractor)

    @property
    def is_installed(self) -> bool:
        return not self.extra or self.extra.is_installed

    def require_extra(self) -> None:
        """Raises DiglotError, with the way to install it, if the format's extra is missing."""
        if self.extra:
            self.extra.require()

    def is_locked(self, path: Path) -> bool:
        """Tells whether a file needs a password that has not been given."""
        if self.opener and self.is_installed:
            try:
                _import(self.opener)(self.load(path)).close()
            except DiglotError as error:
                return isinstance(error, PasswordError)
        return False

    def load(self, path: Path, encoding: str | None = None) -> Content:
        """Returns a file's content. An error names the file."""
        with blame(path):
            data = read_bytes(path, MAX_PACKAGE_BYTES if self.is_binary else MAX_FILE_BYTES)
            return self.decode(data, encoding)

    def decode(self, data: bytes, encoding: str | None = None) -> Content:
        """Returns the content of a file with these bytes, as it is stored and compared."""
        return data if self.is_binary else decode(data, encoding)

    def read(self, data: Content) -> "Document":
        """Parses a file's bytes, or content that is decoded already."""
        self.require_extra()
        content = self.decode(data) if isinstance(data, bytes) else data
        return parse(self.document, content)

    def extract(
        self, path: Path, track: int | None, language_code: str | None, encoding: str | None
    ) -> Loaded:
        """Returns the text of a media file, or raises NoTextError.

        It reads all of the file, so the result is kept for as long as the file is unchanged.
        """
        with blame(path):
            self.require_extra()
            status = path.stat()
        version = (status.st_size, status.st_mtime_ns)
        return _extract(self.extractor, path.absolute(), version, track, language_code, encoding)

    def export(self, *contents: object) -> Content:
        """Writes a job's lines for a reviewer or another tool. It takes what `to_xliff` takes."""
        content: Content = _import(self.exporter)(*contents)
        return content


def parse(document_class: str, content: Content, **arguments: object) -> "Document":
    """Builds the named kind of document, and refuses one that is empty or too long."""
    if not content.strip():
        raise DiglotError(_("the file is empty."))
    document: Document = _import(document_class)(content, **arguments)
    refuse_past_segments(len(document.segments))
    return document


@lru_cache(maxsize=16)
def _extract(extractor: str, path: Path, version: object, *choices: int | str | None) -> Loaded:
    loaded: Loaded = _import(extractor)(path, *choices)
    return loaded


def _import(name: str) -> Any:
    return pkgutil.resolve_name(f"{__package__}.{name}")
