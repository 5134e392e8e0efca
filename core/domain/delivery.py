"""What went out of diglot, kept so that it can be compared with what comes back."""

from collections.abc import Container, Mapping
from enum import StrEnum
from zlib import crc32

from msgspec.structs import replace

from diglot.core.base.value import Value
from diglot.core.domain.document import Kind, Translation

INTRODUCTION_KEY = -(2**62)
"""Stands for an article's introduction among an output's lines. No segment ever has it."""


class Purpose(StrEnum):
    OUTPUT = "output"
    """The translation itself."""
    REVIEW = "review"
    """A table or an XLIFF file, which has each source beside its translation."""
    EXPORT = "export"
    """A file that is not expected back, such as a report."""


class SentLine(Value, frozen=True):
    """A segment as it went out."""

    key: int
    """The segment's lasting key. It is not positive if the job has no such segment any more."""
    source: str
    translation: Translation = Translation()


class BlockPart(Value, frozen=True):
    """The part of a translation that stands in one block of an output."""

    key: int
    text: str = ""
    """Empty if it is the same as the block's whole text."""
    field: str = "text"
    """The field of the translation that it comes from."""
    split: int | None = None
    """Which part it is, of a cue that a person split."""


class OutputBlock(Value, frozen=True):
    """A paragraph or a cue of an output, as it reads in the file."""

    text: str
    kind: Kind = Kind.PARAGRAPH
    start: int | None = None
    end: int | None = None
    pieces: tuple[BlockPart, ...] = ()
    withheld: int | None = None
    """The checksum of a text that was left out of a pack."""


class OutputChecksums(Value, frozen=True):
    """Checksums of all that an output holds besides its words, such as times and code."""

    whole: int = 0
    items: tuple[tuple[int, int], ...] = ()
    """Each item's checksum, and how often the item occurs."""
    text: int = 0
    """Of a text file's every character but spacing, since a format may not read them all."""


class Delivery(Value, frozen=True):
    """One file that a job wrote. The file itself is not stored."""

    purpose: Purpose
    path: str
    """Empty if the job has no claim to the place where it was written."""
    suffix: str
    digest: str
    reference: str = ""
    """The name that stands in the file, by which it is known under any file name."""
    lines: tuple[SentLine, ...] = ()
    blocks: tuple[OutputBlock, ...] = ()
    frame: OutputChecksums = OutputChecksums()
    superseded: bool = False
    """Another file was written at its path later."""
    moved: bool = False
    """The source has moved since, so the file at its path may be another job's."""

    def rekeyed(self, keys: Mapping[int, int]) -> "Delivery":
        """Returns it for a copy of its job, given each segment's new key by its old one."""

        def new(key: int) -> int:
            return keys.get(key, -abs(key))

        lines = (replace(line, key=new(line.key)) for line in self.lines)
        blocks = (
            replace(block, pieces=tuple(replace(p, key=new(p.key)) for p in block.pieces))
            for block in self.blocks
        )
        return replace(self, lines=tuple(lines), blocks=tuple(blocks))

    def without_cut_text(self, sources: Container[tuple[int, str]]) -> "Delivery":
        """Returns it with no words of a line whose key and source are not among `sources`."""
        cut = {line.key for line in self.lines if (line.key, line.source) not in sources}
        if cut <= {INTRODUCTION_KEY}:  # It has no source, but may tell of a line that was cut.
            return self
        lines = (SentLine(0, "") if line.key in cut else line for line in self.lines)
        # A block with no pieces may repeat a cut line, as a table of contents does.
        blocks = (
            block
            if block.pieces and cut.isdisjoint(p.key for p in block.pieces)
            else _withheld(block)
            for block in self.blocks
        )
        return replace(self, lines=tuple(lines), blocks=tuple(blocks))


def checksum(text: str) -> int:
    return crc32(text.encode(errors="surrogatepass"))


def _withheld(block: OutputBlock) -> OutputBlock:
    if block.withheld is not None:
        return block
    return replace(block, text="", pieces=(), withheld=checksum(block.text))
