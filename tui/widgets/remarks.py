"""What is said about a line, as styled text: findings, comments, precedents and limits."""

from collections.abc import Iterable, Iterator, Sequence

from rich.cells import cell_len
from rich.style import Style
from rich.text import Text

from diglot.core.base.messages import _, plural
from diglot.core.domain.comments import Comment
from diglot.core.domain.document import Kind, Segment
from diglot.core.store.job import Job
from diglot.core.style.lines import visible, widths
from diglot.tui.safe import one_row, safe
from diglot.tui.themes import Ink
from diglot.tui.widgets.prose import Paragraph
from diglot.tui.widgets.timing import cues_showing, speed_of


def key_hint(key: str, word: str, ink: Ink) -> Text:
    """Follows a sentence, and is never broken between lines."""
    return Text.assemble("   ", (key, ink.key), (f" {word}".replace(" ", "\xa0"), ink.muted))


def changed_sources(jobs: Sequence[Job]) -> str:
    if len(jobs) == 1:
        return _("{file} has changed since it was opened.", file=jobs[0].path.name)
    return _("{count} sources have changed since they were opened.", count=len(jobs))


def written_to(paths: Sequence[object]) -> str:
    if len(paths) == 1:
        return _("Written: {path}", path=paths[0])
    return _("Written: {count} files. The last is {path}", count=len(paths), path=paths[-1])


def labelled(rows: Iterable[tuple[str, Text]], style: Style) -> list[Paragraph]:
    """With the labels in a column as wide as the widest of them."""
    listed = list(rows)
    width = max((cell_len(label) for label, _text in listed), default=0) + 2
    return [(Text(label + " " * (width - cell_len(label)), style), text) for label, text in listed]


def source_note(segment: Segment, ink: Ink) -> Iterator[Paragraph]:
    """What the file says of a segment, such as that it describes a picture."""
    if segment.note:
        yield Text("※ ", ink.warning), Text(safe(segment.note))


def comment_lines(comment: Comment, ink: Ink) -> Iterator[tuple[Text, Text]]:
    glyph = Text("✓ ", ink.good) if comment.resolved else Text("✉ ", ink.warning)
    said = [(glyph, comment.author, comment.text)]
    said += ((Text("↳ ", ink.muted), each.author, each.text) for each in comment.answers)
    for label, author, text in said:
        yield label, Text.assemble((f"{one_row(author)}  ", ink.muted), safe(text))


def measures(job: Job, id: int, text: str, ink: Ink) -> list[Text]:
    """How long a text is and, in a cue, how it stands against the style's limits.

    A split cue has the lines of each part, and the speed of the fastest.
    """
    style, syntax = job.style, job.document.syntax
    count = len(visible(text, syntax).strip().replace("\n", ""))
    found = [Text(plural("{count} character", "{count} characters", count))]
    if job.segment(id).kind is not Kind.CUE:
        return found

    def judged(words: str, *, over: bool) -> Text:
        return Text(f"{words} !", ink.bad) if over else Text(words)

    cues = cues_showing(job, id, text)
    parts = [widths(cue.text, syntax, job.target_language) for cue in cues]
    lengths = " ✂ ".join("+".join(f"{line:g}" for line in lines) for lines in parts)
    length = _("length {lengths}/{limit}", lengths=lengths, limit=style.line_length)
    found.append(judged(length, over=max(map(max, parts)) > style.line_length))
    if (lines := max(map(len, parts))) > style.max_lines:
        too_many = _("lines {count}/{limit}", count=lines, limit=style.max_lines)
        found.append(judged(too_many, over=True))
    if (speed := speed_of(job, id, text)) is not None:
        pace = _("speed {speed:.1f}/{limit:g}", speed=speed, limit=style.reading_speed)
        found.append(judged(pace, over=speed > style.reading_speed))
    return found
