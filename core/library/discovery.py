"""Finds the files to translate, tells which belong to one work, and loads their text."""

import os
import re
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from diglot.core.base.command_line import command_line
from diglot.core.base.errors import UsageError, system_problem
from diglot.core.base.files import blame, is_there, real
from diglot.core.base.home import data_folder
from diglot.core.base.messages import N_, _
from diglot.core.base.value import Value
from diglot.core.formats import format_of, is_playable, read_content, source_suffixes
from diglot.core.formats.file_names import Name, read_name
from diglot.core.formats.format import Loaded, NoTextError
from diglot.core.formats.outputs import is_handed_over
from diglot.core.library.outputs import is_named_as_output, made_from_others
from diglot.core.speech.transcripts import sidecar_of, transcripts_of
from diglot.core.store import catalog
from diglot.core.text.languages import Language

_SEASON = re.compile(
    r"(?P<series>.*?)(?:(?<![^\W_])(?:season|series|staffel|saison|temporada|stagione|сезон|s)"
    r"[ ._-]?\d{1,4}(?![^\W_])|^specials$|第[\d一二三四五六七八九十]+季)",
    re.IGNORECASE,
)
_EPISODE = re.compile(
    r"(?P<series>.*?)(?:(?<![^\W_])(?:s\d{1,4}[ ._-]?e\d{1,4}|\d\d?x\d\d(?!\d)|e\d{2,4}(?![^\W_])"
    r"|^e\d|(?:ep|episode|folge|lecture|lesson)[ ._-]?\d)|第[\d一二三四五六七八九十百]+[集话話]"
    r"| - \d{2,3}(?![^\W_])|^\d\d(?![^\W_])(?!.*(?:19|20)\d\d))",
    re.IGNORECASE,
)
_ASIDE = re.compile(r"\[[^\]]*\]|\([^)]*\)|\{[^}]*\}|(?<=.)\b(?:19|20)\d\d\b")
_SUBTITLE_FOLDERS = frozenset({"subs", "subtitles"})
_SYSTEM_PREFIXES = (
    ".",
    "@eaDir",
    "#recycle",
    "$RECYCLE",
    "__MACOSX",
    "node_modules",
    "~$",
    "lost+found",
    "Thumbs.db",
    "desktop.ini",
)
_NAMED_OF_A_KIND = 5
_OWN_FOLDERS = ("works", "index", "locks")
"""In diglot's home, with its reports and its copies of outputs."""


class SourceFile(Value, frozen=True):
    path: Path
    """It is absolute."""
    work: str
    """The work's identity. It follows from the path alone, so it holds while the disk is away."""
    work_title: str
    work_place: Path
    """A series' folder, or else the file itself."""
    root: Path | None = None
    """The folder, among the paths asked for, that it was found under."""

    @classmethod
    def at(cls, path: Path, root: Path | None = None) -> "SourceFile":
        return cls(path, *_work(path), root)

    @property
    def work_folder(self) -> Path:
        return catalog.work_folder(self.work, self.work_title)

    @property
    def stands_alone(self) -> bool:
        return self.work_place == self.path


@dataclass
class Discovery:
    sources: list[SourceFile] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    passed_over: list[Path] = field(default_factory=list)
    """Other languages and other carriers of the same text. diglot's own outputs are not listed."""
    unreadable: list[Path] = field(default_factory=list)
    """Files of kinds that diglot does not read, and recordings that are not transcribed."""
    broken_links: list[Path] = field(default_factory=list)

    def remarks(self, used: Sequence[Path | None] = ()) -> Iterator[str]:
        """Says what was passed over, but for files that the run `used` in another way."""
        others = {Path(os.path.normpath(path.absolute())) for path in used if path}
        unheard = [path for path in self.unreadable if format_of(path).is_sound]
        unknown = [path for path in self.unreadable if not format_of(path).is_sound]
        if unheard:
            folder = Path(os.path.commonpath([path.parent for path in unheard]))
            yield _(
                "Skipped, because these recordings are not transcribed: {names}. To transcribe "
                "the folder: `{command}`",
                names=_listed(unheard),
                command=command_line("transcribe", folder),
            )
        for wording, paths in (
            (N_("Skipped, as another language or another copy: {names}"), self.passed_over),
            (N_("Skipped, because diglot cannot read this type of file: {names}"), unknown),
            (N_("Skipped, because the link is broken or makes a loop: {names}"), self.broken_links),
        ):
            if names := _listed([path for path in paths if path not in others]):
                yield _(wording, names=names)


def _never(path: Path) -> bool:
    return False


def discover(
    paths: Sequence[Path],
    target: Language,
    source_language: Language | None = None,
    is_output: Callable[[Path], bool] = _never,
    *,
    names_track: bool = False,
) -> Discovery:
    """Returns one source for each film, episode or text, however many files carry it.

    With `names_track` the videos themselves are meant, even if their subtitle files have jobs.
    """
    code = source_language.code if source_language else None
    found = Discovery()
    seen: list[Path] = []
    roots: dict[Path, Path | None] = {}
    is_output = cache(is_output)

    def carrier(path: Path) -> Path:
        is_meant = names_track and not format_of(path).is_sound
        return path if is_meant else _in_place_of(path, target, code, is_output)

    for given in paths:
        path = Path(os.path.normpath(given.absolute()))
        if not os.path.isdir(path):  # noqa: PTH112 - `Path.is_dir` raises on a lost share.
            path = carrier(path)
            roots.setdefault(path, None)
            seen.append(path)
            continue
        seen += (files := _without_recordings(_walk(path, found), target, found))
        files = [carrier(f) for f in files if _is_source(read_name(f, target), target, code)]
        if not (files := [f for f in files if not (is_output(f) or is_handed_over(f))]):
            problem = _(
                "{folder}: nothing to translate in this folder. diglot reads {suffixes}.",
                folder=given,
                suffixes=", ".join(source_suffixes()),
            )
            found.errors.append(problem)
        roots |= {file: roots.get(file) or path for file in files}
    made = made_from_others(list(roots), code)
    originals = [path for path in roots if path not in made]
    chosen = dict.fromkeys(_one_each(originals, target, code, is_output))
    found.sources = [SourceFile.at(path, roots[path]) for path in chosen]

    def is_own(path: Path) -> bool:
        is_target = read_name(path, target).tag.lower() == target.tag.lower()
        return is_target or (is_named_as_output(path) and is_output(path))

    found.passed_over = [p for p in dict.fromkeys(seen) if p not in chosen and not is_own(p)]
    found.unreadable = [path for path in dict.fromkeys(found.unreadable) if not is_own(path)]
    return found


def load_source(
    path: Path,
    *,
    language_code: str | None = None,
    track: int | None = None,
    encoding: str | None = None,
    is_output: Callable[[Path], bool] = _never,
) -> Loaded:
    """Returns a file's content. A video's is its own subtitles, or else those beside it."""
    format = format_of(path)
    if not format.is_media:
        if track is not None:
            raise UsageError(
                _("{path} is not a video, so it has no tracks. Leave out --track.", path=path)
            )
        return Loaded(read_content(path, encoding), path.suffix.lower())
    heard = [each.language for each in transcripts_of(path) if each.track == track]
    sidecar = sidecar_of(path, heard[-1]) if heard else _sidecar(path, language_code, is_output)
    if sidecar is None:
        return format.extract(path, track, language_code, encoding)
    may_hold_text = track is not None or (format.is_installed and not format.is_sound)
    if may_hold_text and not heard:
        with suppress(NoTextError):
            return format.extract(path, track, language_code, encoding)
    return Loaded(read_content(sidecar, encoding), sidecar.suffix.lower(), sidecar.name)


def subtitles_beside(video: Path, is_output: Callable[[Path], bool]) -> list[Path]:
    """Returns the subtitle files that bear its name, but for diglot's translations."""
    with blame(video):
        beside = sorted(path for path in video.parent.iterdir() if path.name.startswith(video.stem))
    return [
        path
        for path in beside
        if format_of(path).has_cues
        and video.stem in (path.stem, read_name(path).base)
        and not is_output(path)
    ]


def media_under(folder: Path) -> list[Path]:
    """Returns its videos and recordings, with those that can only be transcribed."""
    found = Discovery()
    readable = _walk(folder, found)
    return list(filter(is_playable, [*readable, *found.unreadable]))


def _listed(paths: Sequence[Path]) -> str:
    """Names a few of each kind, so that a folder of pictures does not hide one subtitle file."""
    by_suffix: defaultdict[str, list[str]] = defaultdict(list)
    for path in paths:
        by_suffix[path.suffix.lower()].append(path.name)
    names = [name for kind in by_suffix.values() for name in kind[:_NAMED_OF_A_KIND]]
    if more := len(paths) - len(names):
        return _("{names} and {count} more", names=", ".join(names), count=more)
    return ", ".join(names)


def _walk(root: Path, found: Discovery) -> list[Path]:
    """Returns the files that can be read, in linked folders too. The others are noted."""
    from natsort import natsorted, ns

    own = {real(data_folder() / name) for name in _OWN_FOLDERS}

    def refuse(error: OSError) -> None:
        found.errors.append(system_problem(error.filename, error))

    def is_wanted(folder: Path) -> bool:
        is_own = folder.name in _OWN_FOLDERS and real(folder) in own
        page = folder.name.removesuffix("_files")  # A browser saves a page's frames there.
        pages = (folder.with_name(page + suffix) for suffix in format_of(".html").suffixes)
        is_of_page = page != folder.name and any(map(os.path.isfile, pages))
        return not (is_own or is_of_page or folder.name.startswith(_SYSTEM_PREFIXES))

    every: list[Path] = []
    walked: set[Path] = set()
    tops = deque([root])  # Links come last, so that a folder goes by its own name if it can.
    while tops:
        for place, folders, names in os.walk(tops.popleft(), onerror=refuse):
            folder = Path(place)
            if real(folder) in walked:
                folders.clear()
                continue
            walked.add(real(folder))
            folders[:] = sorted(name for name in folders if is_wanted(folder / name))
            for link in filter(Path.is_symlink, (folder / name for name in folders)):
                leads_back = any(real(p).is_relative_to(real(link)) for p in (root, folder))
                (found.broken_links if leads_back else tops).append(link)
            for path in (folder / name for name in names if not name.startswith(_SYSTEM_PREFIXES)):
                is_broken = not format_of(path).is_source and not is_there(path)
                (found.broken_links if is_broken else every).append(path)
    found.unreadable += sorted(path for path in every if not _can_be_read(path))
    return natsorted(filter(_can_be_read, every), alg=ns.PATH | ns.IGNORECASE)


def _can_be_read(path: Path) -> bool:
    """Tells whether diglot can read the file. A video needs no extra if subtitles are beside it."""
    format = format_of(path)
    return format.is_source and (format.is_media or format.is_installed)


def _is_source(name: Name, target: Language, code: str | None) -> bool:
    if name.tag.lower() == target.tag.lower():
        return False
    return name.code in ("", code) if code else name.code != target.code


def _one_each(
    paths: Sequence[Path], target: Language, code: str | None, is_output: Callable[[Path], bool]
) -> list[Path]:
    """Keeps the best of the files that would go to one output. A video beats its subtitles."""
    videos = {(path.parent, path.stem) for path in paths if format_of(path).is_media}
    rivals: defaultdict[tuple[Path, str, str, bool], list[Path]] = defaultdict(list)
    for path in paths:
        name, suffix = read_name(path, target), path.suffix.lower()
        base = name.base
        of_video = (path.parent, base) in videos and format_of(path).is_timed
        forced = name.forced and not of_video
        rivals[path.parent, base, "" if of_video else suffix, forced].append(path)

    def rank(path: Path) -> tuple[bool, bool, tuple[bool, int, bool]]:
        name = read_name(path, target)
        is_video = format_of(path).is_media
        is_source = _is_source(name, target, code) and not is_output(path)
        return not is_video, not is_source, _preference(name, code)

    best = {min(group, key=rank) for group in rivals.values()}
    return [path for path in paths if path in best]


def _preference(name: Name, code: str | None) -> tuple[bool, int, bool]:
    codes = [code, ""] if code else ["", "en"]
    return name.forced, codes.index(name.code) if name.code in codes else len(codes), not name.sdh


def _sidecar(video: Path, code: str | None, is_output: Callable[[Path], bool]) -> Path | None:
    """Returns the subtitles in that language or in English, or else those that diglot heard."""
    names = {path: read_name(path) for path in subtitles_beside(video, is_output)}
    fitting = [
        path
        for path, name in names.items()
        if path.stem == video.stem or name.code in ("", code or "en")
    ]
    if fitting:
        return min(fitting, key=lambda path: _preference(names[path], code or "en"))
    tags = (each.language for each in transcripts_of(video))
    return next((sidecar_of(video, t) for t in tags if code in (None, t.partition("-")[0])), None)


def _in_place_of(
    path: Path, target: Language, code: str | None, is_output: Callable[[Path], bool]
) -> Path:
    """Returns the file, or for a video or a recording its subtitles that have the job already."""
    if not format_of(path).is_media or catalog.find(path, target.tag) or not is_there(path):
        return path
    begun = (each for each in subtitles_beside(path, is_output) if catalog.find(each, target.tag))
    return next((each for each in begun if _is_source(read_name(each, target), target, code)), path)


def _without_recordings(files: Sequence[Path], target: Language, found: Discovery) -> list[Path]:
    """Drops a folder's recordings that have no job, and reports those without subtitles."""
    idle = {f for f in files if format_of(f).is_sound and not catalog.find(f, target.tag)}
    subtitled = {(f.parent, read_name(f).base) for f in files if format_of(f).has_cues}
    found.unreadable += sorted(f for f in idle if (f.parent, f.stem) not in subtitled)
    return [file for file in files if file not in idle]


def _work(path: Path) -> tuple[str, str, Path]:
    """Returns the identity, the title and the place of the file's work."""
    base = read_name(path).base
    if not format_of(path).is_timed:
        return str(path), base, path
    folder = path.parent.parent if path.parent.name.lower() in _SUBTITLE_FOLDERS else path.parent
    if named := _SEASON.match(folder.name):
        folder = folder.parent
    elif not (named := _EPISODE.match(base)):
        return str(path), base, path
    series, around = _title(named["series"]), _title(folder.name)
    if f" {series} ".casefold() in f" {around} ".casefold() or not series:
        return str(folder), folder.name, folder
    # One series among others, as in Downloads.
    return f"{folder}#{series.casefold()}", series, folder


def _title(name: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", _ASIDE.sub(" ", name).replace("'", "")))
