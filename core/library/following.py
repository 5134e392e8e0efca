"""Takes jobs to where their texts are now, for the commands that look a job up by its path."""

from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path

from diglot.core.base.errors import DiglotError
from diglot.core.base.files import is_there
from diglot.core.config.choices import Choices
from diglot.core.formats import format_of
from diglot.core.library.discovery import Source, discover
from diglot.core.library.identity import Identifier
from diglot.core.library.placing import resident_of
from diglot.core.library.reading import ReadOptions, size_and_time
from diglot.core.session.opening import Opener, Options
from diglot.core.store import catalog
from diglot.core.store.library import Library, StoredJob
from diglot.core.text.languages import resolve_language


def follow_texts(paths: Sequence[Path], target_tag: str | None) -> None:
    """Those that have come to these paths, or have left them for a name beside. No job is made."""
    tags = [target_tag] if target_tag else {entry.target_language for entry in catalog.recent()}
    with closing(Opener()) as opener:
        library = opener.library
        for target in map(resolve_language, sorted(tags)):
            choices = Choices({"to": target.tag, "provider": "none"})
            jobs = library.jobs_at(paths, target.tag)
            folders = {known.path.parent for known in jobs if not _is_untouched(known)}
            beside = (file for folder in folders for file in folder.glob("*") if file.is_file())
            places = [path for path in (*paths, *beside) if is_there(path)]
            for source in discover(places, target, None, library.clues.is_output).sources:
                if _has_come(library, source, target.tag, choices):
                    opener.release(opener.open(source, target, Options(choices, in_passing=True)))


def _has_come(library: Library, source: Source, target_tag: str, choices: Choices) -> bool:
    """Whether it holds the text of a job that was last seen elsewhere."""
    with suppress(DiglotError):  # What cannot be read is no job's text.
        resident, path = resident_of(library, source, target_tag), source.path
        is_video = format_of(path).is_media
        if is_video and not library.clues.follow([size_and_time(path)], target_tag):
            return False  # It would be read from end to end.
        known = Identifier(library).identify(path, target_tag, ReadOptions(choices), resident).known
        return known not in (None, resident)
    return False


def _is_untouched(known: StoredJob) -> bool:
    return known.record.stamp.startswith(f"{size_and_time(known.path)} ")
