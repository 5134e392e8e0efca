"""Decides which files are transcribed before they are opened, and with which names in mind."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from diglot.core.base.errors import DiglotError
from diglot.core.base.files import is_there
from diglot.core.domain.terms import Term
from diglot.core.exchange.tree import names_language
from diglot.core.formats import format_of
from diglot.core.formats.format import SPEECH
from diglot.core.formats.video.tracks import list_tracks, sound_tracks
from diglot.core.library.discovery import SourceFile, media_under, subtitles_beside
from diglot.core.library.placing import last_job_at, work_for_new_job
from diglot.core.session.opening import Options, open_library
from diglot.core.session.roster import resolve_targets
from diglot.core.speech.transcripts import transcripts_of
from diglot.core.store import catalog
from diglot.core.store.clues import is_output
from diglot.core.store.glossary import Glossary
from diglot.core.text.languages import Language

if TYPE_CHECKING:
    from diglot.core.speech.transcription import Transcription


def to_transcribe(paths: Sequence[Path], options: Options) -> list[Path]:
    """Returns the files that have only their sound to go by.

    Hearing takes long. So a folder's files, and a file that has a job already, are heard only if
    the command names a speech model.
    """
    is_asked_for = "speech_model" in options.choices.named
    files: list[Path] = []
    for path in paths:
        if format_of(path).is_media and is_there(path) and SPEECH.is_installed:
            is_new = is_asked_for or not _has_job(path.absolute(), options)
            if is_new and _has_only_sound(path, options.track):
                files.append(path)
        # A site's recordings are copied as they are.
        elif is_asked_for and path.is_dir() and not names_language(options.output):
            SPEECH.require()
            files += unheard_under(path, options.track)
    return list(dict.fromkeys(files))


def unheard_under(folder: Path, track: int | None) -> list[Path]:
    return [path for path in media_under(folder) if _has_only_sound(path, track)]


def _has_only_sound(path: Path, track: int | None) -> bool:
    """Tells whether a file has sound and no subtitles, or the track is sound that is not heard."""
    with suppress(DiglotError):  # Opening it will say why.
        sounds = [each.index for each in sound_tracks(path)]
        if track is None or [track] == sounds:
            if subtitles_beside(path, is_output) or transcripts_of(path):
                return False
            return bool(sounds) and (track is not None or not list_tracks(path))
        return track in sounds and all(each.track != track for each in transcripts_of(path))
    return False


def transcription_of(path: Path, options: Options) -> "Transcription":
    from diglot.core.speech.transcription import Transcription

    names = partial(_names, path, options)
    return Transcription(path, options.track, options.choices, names)


def _has_job(path: Path, options: Options) -> bool:
    """Tells whether a job can go on from its own copy of the text.

    Another track needs a new one.
    """
    return options.track is None and all(
        catalog.find(path, target.tag) for target in resolve_targets(options.choices.settings.to)
    )


def _names(path: Path, options: Options, language: Language) -> list[str]:
    """Returns the glossaries' names, the confirmed ones first. Whisper spells other words well."""
    terms = sorted(_terms(path, options, language), key=lambda term: not term.confirmed)
    return list(dict.fromkeys(term.source for term in terms if not term.source.islower()))


def _terms(path: Path, options: Options, language: Language) -> Iterator[Term]:
    target = resolve_targets(options.choices.settings.to)[0]
    if options.glossary:
        from diglot.core.glossary.files import read_glossary

        yield from read_glossary(options.glossary, language, target)
    source = SourceFile.at(Path(os.path.normpath(path.absolute())))
    with open_library(scratch=True) as library:
        if options.work:
            folder = catalog.named_work_folder(options.work)
        elif job := last_job_at(library, source, target.tag):
            folder = job.work.folder
        else:
            folder = work_for_new_job(library, source, target.tag)
        if library.has(folder):
            work = library.work(folder)
            for pair in dict.fromkeys(record.pair for record in work.store.jobs()):
                glossary = Glossary.load(work, pair)
                if glossary.source_language.code == language.code:
                    library.sync_glossary(glossary)
                    yield from glossary.terms.values()
