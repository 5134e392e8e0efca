"""Hears one sound track from end to end, and writes its cues beside the file."""

import os
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from diglot.core.base.errors import DiglotError
from diglot.core.base.files import blame, write_atomically
from diglot.core.base.messages import _, shown
from diglot.core.config.choices import Choices
from diglot.core.config.styles import choose_style
from diglot.core.domain.speech import HeardPassage, Stretch, Transcript, Word, clock
from diglot.core.formats.format import SPEECH
from diglot.core.formats.subtitles.cues import Cue
from diglot.core.formats.subtitles.srt_file import write_srt
from diglot.core.formats.video.tracks import sound_tracks
from diglot.core.providers.base import Progress
from diglot.core.speech import chinese, listening
from diglot.core.speech.cues import CueMaker
from diglot.core.speech.journal import Journal
from diglot.core.speech.sound import Sound, choose_sound
from diglot.core.speech.transcripts import save_transcript, sidecar_of, transcripts_of
from diglot.core.text.languages import Language, resolve_language
from diglot.core.text.scripts import pattern

if TYPE_CHECKING:
    from diglot.core.providers.local.recogniser import Recogniser
    from diglot.core.speech.windows import AudioWindow

_SURE_OF_A_LANGUAGE = 0.6
_WORDS_OF_CONTEXT = 40
_KEPT_STARTS = 50


class TranscriptionResult(NamedTuple):
    sidecar: Path
    cues: int | None = None
    """None if the file was there already."""
    stretches: Sequence[Stretch] = ()


class Transcription:
    def __init__(
        self,
        path: Path,
        track: int | None,
        choices: Choices,
        names: Callable[[Language], Sequence[str]] = lambda language: (),
    ) -> None:
        """Checks the file, and downloads no weights. `names` gives those that may be spoken."""
        self.path, self._settings, self._names = path, choices.settings, cache(names)
        named = self._settings.source_language
        self.language = resolve_language(named) if named else None
        with blame(path):
            SPEECH.require()
            tracks, code = sound_tracks(path), self.language.code if self.language else None
            self.track = choose_sound(tracks, track, code).index
        from diglot.core.providers.local.speech_model import SpeechModel

        self._is_only_track = len(tracks) == 1
        self._journal = Journal(path, self.track)
        # Another model would start again, so only the command itself may ask for one.
        earlier = "" if "speech_model" in choices.named else self._journal.earlier_model()
        self.model = SpeechModel(earlier or self._settings.speech_model)
        self._heard: list[Cue] = []
        self.outcome = self._earlier_outcome()
        """It is set once there is nothing more to hear."""
        self.progress: Progress = lambda label, fraction: None
        self.notify: Callable[[str], None] = lambda notice: None

    @property
    def cues(self) -> list[Cue]:
        """The cues that are final so far, with the person's corrections."""
        return self._journal.corrected(self._heard)

    def doubts_in(self, cues: Sequence[Cue]) -> list[list[str]]:
        """Returns each cue's doubtful words."""
        doubts: list[list[str]] = [[] for _cue in cues]
        for word in self._doubts():
            if count := bisect_right(cues, word.start, key=lambda cue: cue.start):
                doubts[count - 1].append(word.text)
        return doubts

    def correct(self, index: int, text: str) -> None:
        self._journal.correct(self._heard[index], text)

    def announcement(self) -> str:
        """Says how much there is to hear and to download. It asks the hub, if it must."""
        said = _(
            "Transcribing {file}, which is {length} long, with {model}.",
            file=self.path.name,
            length=clock(self._sound.duration),
            model=self.model.name,
        )
        if size := self.model.bytes_to_download():
            download = _("This needs a one-time download of {size:,} MB.", size=round(size / 1e6))
            return f"{said} {download}"
        return said

    def run(self) -> TranscriptionResult:
        for _passage in () if self.outcome else self.hear():
            pass
        return self.finish()

    def hear(self) -> Iterator[None]:
        """Yields whenever a passage is saved. Whoever stops there loses nothing."""
        from diglot.core.providers.local.recogniser import RATE, voice_in
        from diglot.core.speech.windows import windows

        if not os.access(self.path.parent, os.W_OK):
            problem = _(
                "{path}: its folder is not writable, and the subtitles are saved there. Copy or "
                "link the file into another folder.",
                path=self.path,
            )
            raise DiglotError(problem)
        journal = self._journal
        with journal.opened(self.model.name, self._tag):
            if journal.language:
                self.language = resolve_language(journal.language)
            for passage in journal.passages:
                self._take(passage)
            if start := max((passage.end for passage in journal.passages), default=0):
                self.notify(_("Continuing from {time}, where it was stopped.", time=clock(start)))
            yield
            for window in windows(self._sound.samples(RATE), start, voice_in):
                if window.is_voice.any() and not self.language:
                    self._detect_language(window)
                    if outcome := self._earlier_outcome():
                        self.outcome = outcome
                        return
                passage = self._passage(window)
                journal.add(passage, self.model.name, self._tag)
                self._take(passage)
                yield
            if self.language:
                self._heard += self._cue_maker.finish()

    def finish(self) -> TranscriptionResult:
        """Writes the subtitle file, once `hear` has come to its end."""
        if outcome := self.outcome or self._earlier_outcome():
            return outcome
        passages, cues = self._journal.passages, self.cues
        stretches = listening.stretches(passages)
        if not cues:
            self._journal.delete()
            problem = _("{path}: no speech was found in it.", path=self.path)
            raise DiglotError(" ".join([problem, *(shown(each.wording) for each in stretches)]))
        starts = tuple(cue.start for cue in cues[:_KEPT_STARTS])
        doubts = tuple(self._doubts())
        tag = self._tag
        save_transcript(self.path, Transcript(self.track, tag, starts, doubts, tuple(stretches)))
        with blame(sidecar := sidecar_of(self.path, tag)):
            write_atomically(sidecar, write_srt(cues, renumber=True))
        self._journal.delete()
        self.outcome = TranscriptionResult(sidecar, len(cues), stretches)
        return self.outcome

    @property
    def _tag(self) -> str:
        """The language's tag, which is empty until that is known."""
        return self.language.tag if self.language else ""

    @cached_property
    def _sound(self) -> Sound:
        return Sound(self.path, self.track)

    @cached_property
    def _recogniser(self) -> "Recogniser":
        from diglot.core.providers.local.recogniser import load_recogniser

        recogniser = load_recogniser(self.model.folder(self.progress))
        recogniser.notify = self.notify
        return recogniser

    @cached_property
    def _cue_maker(self) -> CueMaker:
        assert self.language
        style = choose_style(self.language, "subtitles", preferred=self._settings.style)
        return CueMaker(self.language, style)

    def _doubts(self) -> list[Word]:
        code = self.language.code if self.language else ""
        return listening.doubtful_words(self._journal.passages, code)

    def _earlier_outcome(self) -> TranscriptionResult | None:
        """Returns the file that is there already, which is never replaced."""
        for transcript in transcripts_of(self.path):
            if transcript.track == self.track and self._tag in ("", transcript.language):
                return TranscriptionResult(sidecar_of(self.path, transcript.language))
        sidecar = self.language and sidecar_of(self.path, self.language.tag)
        if not (sidecar and os.path.lexists(sidecar)):
            return None
        if self._is_only_track:
            return TranscriptionResult(sidecar)
        problem = _(
            "{path} already exists, and was not made from track {index}. Move it away first.",
            path=sidecar,
            index=self.track,
        )
        raise DiglotError(problem)

    def _detect_language(self, window: "AudioWindow") -> None:
        code, chance = self._recogniser.language_of(window.speech)
        self.language = resolve_language(code)
        if chance < _SURE_OF_A_LANGUAGE:
            notice = _(
                "{file} seems to be in {language}. If it is not, name its language with --from.",
                file=self.path.name,
                language=shown(self.language.name),
            )
            self.notify(notice)

    def _passage(self, window: "AudioWindow") -> HeardPassage:
        words = self._words(window) if window.is_voice.any() else []
        damage = [time for time in self._sound.damage if window.start <= time < window.end]
        levels = tuple(window.levels())
        return HeardPassage(window.end, tuple(words), window.voices(), levels, tuple(damage))

    def _words(self, window: "AudioWindow") -> list[Word]:
        language = self.language
        assert language
        if not self._recogniser.knows(language):
            problem = _(
                "{model} does not support {language}. Choose another with --speech-model.",
                model=self.model.name,
                language=shown(language.name),
            )
            raise DiglotError(problem)
        names, context = self._names(language), self._context()
        heard = self._recogniser.hear(window.speech, window.last_voice, language, names, context)
        phrases = [
            window.placed(phrase)
            for phrase in heard
            if window.has_voice(phrase[0].start, phrase[-1].end)  # Whisper fills a silence.
        ]
        if chinese.is_chinese(language):
            return chinese.tidied(phrases, language)
        return [word for phrase in phrases for word in phrase]

    def _context(self) -> str:
        """Returns the last words, unless Whisper would go on with a fault of theirs."""
        words = [word for each in self._journal.passages[-3:] for word in each.words]
        words = words[-_WORDS_OF_CONTEXT:]
        text = "".join(word.text for word in words)
        is_punctuated = pattern(r"\p{Terminal_Punctuation}").search(text)
        return text if is_punctuated and not listening.has_loop(words) else ""

    def _take(self, passage: HeardPassage) -> None:
        if passage.words:
            self._heard += self._cue_maker.add(passage.words)
        fraction = min(1, passage.end / max(1, self._sound.duration))
        self.progress(_("Transcribing {file}", file=self.path.name), fraction)
