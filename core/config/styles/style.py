"""What a house style can say. docs/styles.md explains it to those who write one."""

from typing import Annotated, Literal

from msgspec import Meta

from diglot.core.base.messages import N_
from diglot.core.config.settings import Positive, YamlSection

TextKind = Literal["subtitles", "prose"]
Keep = Literal["keep"]
Marks = Annotated[
    str,
    Meta(
        pattern=r"\A(keep|[^\w\n\r<>{}\\]{0,4})\Z",
        description=N_("a few punctuation marks, or `keep`"),
    ),
]
MarkSet = Annotated[
    str, Meta(pattern=r"\A[^\w\s]*\Z", description=N_("punctuation marks with no spaces"))
]
Seconds = Annotated[float, Meta(ge=0, le=60)]


class Style(YamlSection, frozen=True, omit_defaults=False):
    """A style as it holds for one language. Jobs store it, so never rename a field."""

    name: str
    """What `--style` takes: a name, or a file's full path."""
    description: str = ""
    kind: TextKind | None = None
    """The only kind of text that it suits."""
    languages: tuple[str, ...] = ()
    """The only languages that it suits."""
    rules: tuple[str, ...] = ()
    """Sentences for the prompt, on what code cannot put right."""

    line_length: Positive = 42
    max_lines: Positive = 2
    reading_speed: Annotated[float, Meta(ge=1)] = 20
    """Characters a second."""

    # Typography, in any text. `keep` leaves the model's own.
    full_width: bool = False
    """In Chinese and Japanese: brackets too, and marks beside Latin letters."""
    quotes: tuple[Marks, Marks] | Keep = "keep"
    inner_quotes: tuple[Marks, Marks] | Keep = "keep"
    ellipsis: Marks = "keep"
    dash: Marks = "keep"
    name_dot: Marks = "keep"
    """Between the parts of a foreign name."""
    latin_spacing: Literal["space", "none", "keep"] = "keep"
    space_before: MarkSet = ""
    """The marks that take a space before them."""

    # Cues only.
    pauses: dict[Annotated[str, Meta(pattern=r"\A\W\Z", description="one mark")], Marks] = {}
    """What each mark becomes inside a line."""
    drop_at_line_end: MarkSet = ""
    interruption: Marks = "keep"
    """What ends a line that is cut off."""
    run_on_ellipsis: Literal["drop", "dramatic", "keep"] = "keep"
    """With `dramatic`, the model says which of the source's ellipses mark suspense or a pause."""
    italics: Literal["drop", "keep"] = "keep"
    speaker_dash: Marks = "keep"
    first_speaker_dash: bool = True
    join_lines: bool = False
    """One line, unless that is too long."""
    lyrics_on_top: bool = False
    clean_sdh: bool = False
    """Remove the labels, dashes and music signs that are left when sounds are taken out."""
    bilingual_source: Literal["one-line", "keep"] = "keep"
    pun_notes: bool = True
    """Whether a lost pun may be explained in a cue of its own."""

    # Timing. A rule that is 0 does not hold.
    min_duration: Seconds = 0
    max_duration: Seconds = 0
    min_gap: Annotated[int, Meta(ge=0, le=60)] = 0
    """Frames between two cues."""
    close_gaps_under: Seconds = 0
    """A gap that is shorter than this should be the least one."""
    shot_distance: Seconds = 0
    """A cue starts and ends at a cut, or at least this far from it."""
