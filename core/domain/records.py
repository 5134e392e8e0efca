"""What is stored about a job as a whole."""

from typing import Any

from msgspec import field

from diglot.core.base.value import Value
from diglot.core.domain.introduction import Introduction

Cut = tuple[int, int]
"""Where a person split the source: the checksum of a segment's text, and an offset in it."""


class Unmatched(Value, frozen=True):
    """Text that belongs to no segment: imported, or the person's, from a line that has gone."""

    file: str
    line: int
    text: str


class MemoryLink(Value, frozen=True):
    """A job's part in a shared memory."""

    name: str
    owner: str
    """Marks its pairs there. It stays when the file moves, and a new job never has the same."""


class JobRecord(Value, frozen=True):
    """The record says which source, languages and choices a job has, and where it was written."""

    key: str
    """The name of the job's folder."""
    path: str
    suffix: str
    source_language: str
    target_language: str
    profile: str
    fingerprint: str
    """SHA-256 of the normalised source."""
    source: str = ""
    """The key of its source, which the text's other languages have too."""
    origin: str = ""
    """The track or sidecar that a video's text came from."""
    track: int | None = None
    """The person's choice among a video's tracks."""
    stamp: str = ""
    """The source's size and time, and how it was read. A video is read again when it differs."""
    choices: dict[str, Any] = field(default_factory=dict, name="flags")
    """The settings that it was last opened with."""
    sounds_excused: bool = field(default=False, name="unprompted")
    """Its last model could not be told to clean sounds out, so they are no fault."""
    destination: str = ""
    """What `-o` made of the output's path, when it was last opened."""
    output: str = ""
    """Where it was last written."""
    output_is_current: bool = False
    """Whether the output has been written since the last change to a translation."""
    unmatched: tuple[Unmatched, ...] = ()
    style: dict[str, Any] = {}
    """A copy of its house style, so that it opens without the file."""
    memory: MemoryLink | None = None
    keeps_sdh: bool = False
    """Whether it was last opened to keep labels and sounds, by a flag or by config.yaml."""
    joined: bool = False
    """Whether the person named its work, which it then stays in wherever its file goes."""
    terms_checked: int = 0
    """The store's version when the job was last checked against the glossary."""
    introduction: Introduction = Introduction()
    sentences: bool = False
    """Whether its prose is cut into sentences. Otherwise a segment is a paragraph."""
    cuts: tuple[Cut, ...] = ()
    expects_proofreading: bool = False
    """Whether the desk may proofread it unasked. A job that an earlier release finished may not."""

    @property
    def pair(self) -> str:
        return language_pair(self.source_language, self.target_language)


def language_pair(source_tag: str, target_tag: str) -> str:
    """Names a glossary and a memory. British and American sources share theirs."""
    return f"{source_tag.partition('-')[0]}.{target_tag}"
