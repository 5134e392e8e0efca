from pathlib import Path
from typing import Any

import click

from diglot.core.base.errors import Exit
from diglot.core.base.messages import N_, _, shown
from diglot.tui.cli import options, timing_options
from diglot.tui.cli.output import complain, say, say_json
from diglot.tui.safe import one_row


@click.command("check")
@click.argument("source", type=options.PATH)
@click.argument("translation", type=options.PATH)
@options.reading
@options.setting("style", "domain", "proofread", "proofread_model")
@options.model
@options.glossary
@timing_options.film
@click.option("--strict", is_flag=True, help="Exit with code 3 if there are notes, too.")
@options.as_json
def command(
    source: Path,
    translation: Path,
    glossary: Path | None,
    video: Path | None,
    frame_rate: str | None,
    strict: bool,
    as_json: bool,
    **flags: Any,
) -> Exit:
    """Check any translation against its source. Only --proofread needs a model."""
    from diglot.core.config.choices import Choices
    from diglot.core.session.file_pair import check_pair

    words = str if as_json else shown
    timeline = timing_options.timeline_of(video, frame_rate)
    status = check_pair(source, translation, glossary, Choices(flags), complain, words, timeline)
    blocking = sum(finding["blocking"] for finding in status["findings"])
    if as_json:
        say_json({"jobs": [status]})
    else:
        for f in status["findings"]:
            level = _("error") if f["blocking"] else _("note")
            finding = _("{check}: {message} [segment {segment}]", **f)
            say(one_row(f"{source}:{f['line']}: {level}: {finding}"))
        for each in status["unmatched"]:
            note = _("note: matched no segment: {text}", text=each["text"])
            say(one_row(f"{translation}:{each['line']}: {note}"))
        notes = len(status["findings"]) - blocking
        wording = N_(
            "{translated:,}/{segments:,} translated, {blocking:,} blocking, {notes:,} notes."
        )
        say(_(wording, **status, blocking=blocking, notes=notes))
    has_notes = status["findings"] or status["unmatched"]
    return Exit.NEEDS_A_PERSON if blocking or (strict and has_notes) else Exit.COMPLETE
