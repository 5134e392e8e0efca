"""Lists what a session is to translate: each source into each target, in order."""

import re
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from diglot.core.base.errors import SeveralTargetsError, UsageError
from diglot.core.base.files import is_away, real
from diglot.core.base.messages import _
from diglot.core.exchange.tree import LANGUAGE_FIELD, names_language
from diglot.core.library.discovery import Discovery, SourceFile, discover
from diglot.core.library.following import targets_by_file
from diglot.core.session.opening import Options
from diglot.core.session.site import Site, is_asset, is_page, output_folders
from diglot.core.session.window import Window
from diglot.core.store import catalog
from diglot.core.store.library import Library
from diglot.core.text.languages import Language, resolve_language


class Assignment:
    """What a job is opened from."""

    def __init__(self, source: SourceFile, target: Language) -> None:
        self.source, self.target = source, target
        self.size = 1
        """The size of its file, by which it is judged until it is opened."""
        with suppress(OSError):
            self.size += source.path.stat().st_size


class Roster:
    """The list of every source and target of a session, and of those that are not open yet."""

    def __init__(self, paths: Sequence[Path], options: Options, library: Library) -> None:
        settings = options.choices.settings
        targets, own_targets = _targets(paths, options, library)
        if len(targets) > 1:
            _check_for_several_targets(options)
        self.errors: list[str] = []
        self.remarks: list[str] = []
        named = resolve_language(settings.source_language) if settings.source_language else None
        ignored = options.ignored and real(options.ignored)
        by_path: dict[Path, list[Assignment]] = {}
        self.sites: dict[Path | None, Site] = {}
        """These folders of pages get a tree for each language. The key is the root."""
        pattern = Path(options.output or "").absolute() if names_language(options.output) else None
        for target in targets:
            found = discover(
                _with_known_files(paths, target),
                target,
                named,
                library.clues.is_output,
                names_track=options.track is not None,
            )
            if pattern:
                self._find_sites(found, pattern, targets)
            self.errors += [error for error in found.errors if error not in self.errors]
            remarks = found.remarks(used=[options.glossary, options.existing])
            self.remarks += [remark for remark in remarks if remark not in self.remarks]
            for source in found.sources:
                if ignored and real(source.path).is_relative_to(ignored):
                    continue
                if source.root and options.glossary and real(source.path) == real(options.glossary):
                    continue
                own = own_targets.get(real(source.path))
                if own_targets and not own and len(targets) > 1:
                    raise SeveralTargetsError(each.tag for each in targets)
                if not own or target.tag in own:
                    by_path.setdefault(source.path, []).append(Assignment(source, target))
        self.all = [each for same_source in by_path.values() for each in same_source]
        self.waiting = deque(self.all)
        self.paths = list(by_path)
        self.has_several_sources = len(by_path) > 1 or any(each.source.root for each in self.all)
        if options.existing and len(by_path) > 1 and not names_language(options.existing):
            problem = _(
                "--existing needs a single source file, or a folder with {field} in its path.",
                field=LANGUAGE_FIELD,
            )
            raise UsageError(problem)
        if options.previous and len(by_path) > 1 and options.previous.is_file():
            raise UsageError(_("With several files, --previous must name a folder."))
        if len(targets) > 1 and not self.has_several_sources and _is_a_file(options.output):
            raise UsageError(_("With several languages, -o must name a folder."))

    def _find_sites(self, found: Discovery, pattern: Path, targets: Sequence[Language]) -> None:
        """Takes translations and a site's assets out of what was found."""
        outputs = output_folders(pattern, targets)

        def is_output(path: Path, root: Path | None) -> bool:
            folders = (each for each in outputs if root and not root.is_relative_to(each))
            return any(map(path.is_relative_to, folders))

        sources = [each for each in found.sources if not is_output(each.path, each.root)]
        for root in {each.root for each in sources if each.root and is_page(each.path)}:
            site = self.sites.setdefault(root, Site(root, pattern))
            own = {path for path in found.unreadable if path.is_relative_to(root)}
            site.assets |= {path for path in own if not is_output(path, root)}
            site.assets |= {s.path for s in sources if s.root == root and is_asset(s.path)}
            found.unreadable = [path for path in found.unreadable if path not in own]
        copied = {path for site in self.sites.values() for path in site.assets}
        found.sources = [each for each in sources if each.path not in copied]


def resolve_targets(typed: str) -> list[Language]:
    """Reads a list of languages: `de,fr,ja` are three, but `Chinese, Traditional` is one."""
    names = [name.strip() for name in re.split("[,，、]", typed) if name.strip()] or [typed]
    try:
        languages = [resolve_language(name) for name in names]
    except UsageError:
        with suppress(UsageError):
            if len(names) == 2 and len(names[0]) > 3:
                return [resolve_language(typed)]
        raise
    return list({language.tag: language for language in languages}.values())


def _targets(
    paths: Sequence[Path], options: Options, library: Library
) -> tuple[list[Language], dict[Path, set[str]]]:
    """Returns the languages meant and, where the files' own jobs decide that, those by file."""
    choices = options.choices
    given = resolve_targets(choices.settings.to)
    if "to" in choices.named or len(given) > 1:
        return given, {}
    own_targets = targets_by_file(library, paths, given[0])
    if options.previous and not own_targets:  # A new version goes into the old one's language.
        tags = {job.target_tag for job in library.jobs_at([options.previous.absolute()], None)}
        if len(tags) > 1:
            raise SeveralTargetsError(tags)
        return [resolve_language(tag) for tag in tags] or given, {}
    tags = set().union(*own_targets.values())
    has_several = any(len(own) > 1 for own in own_targets.values())
    needs_one = has_several or (len(tags) > 1 and options.window is Window.ALL)
    if needs_one and not options.every_language:
        is_default = any(c.name == "to" and c.origin == "default" for c in choices.explain())
        if is_default or given[0].tag not in tags:  # config.yaml may settle it.
            raise SeveralTargetsError(tags)
        return given, {}
    return [resolve_language(tag) for tag in sorted(tags)] or given, own_targets


def _check_for_several_targets(options: Options) -> None:
    if options.window is Window.ALL:
        raise UsageError(_("Give one language with --to. Only `run` and `export` accept several."))
    if options.existing and not names_language(options.existing):
        raise UsageError(_("--existing needs a single target language."))


def _is_a_file(output: str | None) -> bool:
    if not output or output.endswith("/") or names_language(output):
        return False
    return bool(Path(output).suffix) and not Path(output).is_dir()


def _with_known_files(paths: Sequence[Path], target: Language) -> list[Path]:
    """Replaces a folder whose disk is disconnected with the files of its stored jobs."""
    found: list[Path] = []
    for path in paths:
        known = catalog.under([path], target.tag) if is_away(path) else []
        found += [Path(e.path) for e in known if not e.archived] or [path]
    return found
