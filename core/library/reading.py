"""Reads a source the way that its job does."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from diglot.core.base.errors import DiglotError, UsageError
from diglot.core.base.files import blame, digest
from diglot.core.base.messages import _, shown
from diglot.core.config.choices import Choices
from diglot.core.config.profiles import load_profile
from diglot.core.config.settings import Settings
from diglot.core.domain.records import JobRecord
from diglot.core.formats import format_of, read_document
from diglot.core.formats.base import Document
from diglot.core.formats.detect import detect_profile
from diglot.core.formats.format import Loaded
from diglot.core.formats.sentences import cut, cut_for, is_prose
from diglot.core.library.discovery import load_source
from diglot.core.speech.transcripts import annotate
from diglot.core.store.clues import is_output
from diglot.core.store.job import stored_source
from diglot.core.store.library import StoredJob
from diglot.core.text.languages import Language, detect_language, resolve_language
from diglot.core.text.markup import words_of

_SAMPLED_SEGMENTS = 400


class ReadOptions(NamedTuple):
    """What was named this time. It stands over what a job remembers."""

    choices: Choices
    track: int | None = None
    as_before: bool = False
    loaded: Loaded | None = None
    """The file as these options alone load it, if that is done already."""


class SourceText(NamedTuple):
    loaded: Loaded
    fingerprint: str
    document: Document
    profile: str
    choices: Choices
    track: int | None
    stamp: str
    """Empty when the file cannot be reached, and the job's own copy was read."""


def read_source(path: Path, options: ReadOptions, job: StoredJob | None) -> SourceText:
    remembered = _remembered(Choices(job.record.choices if job else {}), options)
    choices = remembered.amended(options.choices.named)
    settings = choices.settings
    track = job.record.track if job and options.track is None else options.track
    stamp = _stamp(path, track, settings)
    if job and _needs_no_reading(path, stamp, job.record):
        record = job.record
        loaded = Loaded(stored_source(job.work, record.key), record.suffix, record.origin)
    elif options.loaded and not job:
        loaded = options.loaded
    else:
        loaded = load(path, settings, track)
    with blame(path):
        # Another profile cuts the text otherwise, so only the user's word changes a job's.
        if job and "profile" not in choices.named:
            profile = job.record.profile
        else:
            profile = settings.profile or detect_profile(loaded.text, loaded.suffix)
        reader = load_profile(profile).reader
        document = read_document(loaded.text, loaded.suffix, reader, path.stem)
        if not document.segments:
            reasons = map(shown, document.notices)
            raise DiglotError(" ".join([_("it has no words to translate."), *reasons]))
        annotate(document, path, loaded)
        document = cut_for(document, job.record) if job else cut_as_new(document, profile, settings)
    return SourceText(loaded, digest(loaded.text), document, profile, choices, track, stamp)


def _remembered(last: Choices, options: ReadOptions) -> Choices:
    """Returns what a job keeps of its last choices.

    A text may be confidential, so it stays with the provider that was named until another is.
    """
    if options.as_before:
        return last
    if last.names_provider and not options.choices.names_provider:
        return last.lasting().amended(last.connection().named)
    return last.lasting()


def has_changed(record: JobRecord, settings: Settings) -> bool:
    """Says whether the job's file has another text than at its opening. It can run in a thread."""
    path = Path(record.path)
    if _needs_no_reading(path, _stamp(path, record.track, settings), record):
        return False
    try:
        is_video = format_of(path).is_media
        if not is_video and digest(path.read_bytes()) == record.fingerprint:
            return False  # As most are: UTF-8, with nothing to decode.
        return digest(load(path, settings, record.track).text) != record.fingerprint
    except (DiglotError, OSError):
        return True


def size_and_time(path: Path) -> str:
    """Returns the start of the file's stamp, which a rename leaves as it is."""
    with suppress(OSError):
        status = path.stat()
        return f"{status.st_size} {status.st_mtime_ns}"
    return ""


def _stamp(path: Path, track: int | None, settings: Settings) -> str:
    return (found := size_and_time(path)) and f"{found} {track} {settings.source_language}"


def _needs_no_reading(path: Path, stamp: str, record: JobRecord) -> bool:
    """Says whether the file is away, or is an unchanged video, which is slow to read."""
    if not stamp:
        return True
    is_video = format_of(path).is_media
    from_sidecar = path.with_name(Path(record.origin).name or path.name).is_file()
    return is_video and not from_sidecar and stamp == record.stamp


def load(path: Path, settings: Settings, track: int | None) -> Loaded:
    code = resolve_language(settings.source_language).code if settings.source_language else None
    return load_source(
        path, language_code=code, track=track, encoding=settings.encoding, is_output=is_output
    )


def wants_sentences(profile: str, settings: Settings) -> bool:
    return (settings.segments or load_profile(profile).segments) == "sentences"


def cut_as_new(document: Document, profile: str, settings: Settings) -> Document:
    """Returns the document with the segments that a new job would have."""
    if not (is_prose(document) and wants_sentences(profile, settings)):
        return document
    named = settings.source_language
    return cut(document, (resolve_language(named) if named else language_of(document)).code)


def language_of(document: Document) -> Language:
    """Returns the stated or detected language. A few plain Latin words count as English."""
    with suppress(UsageError):
        if document.language and (stated := resolve_language(document.language)).tag != "und":
            return stated
    segments = document.whole.segments
    sample = segments[:: 1 + len(segments) // _SAMPLED_SEGMENTS]
    words = "\n".join(words_of(segment.text, document.syntax) for segment in sample)
    language = detect_language(words)
    unsure = language.tag == "und" and all(c.isascii() for c in words if c.isalpha())
    return resolve_language("en") if unsure else language
