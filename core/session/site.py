"""Makes the translation of a documentation site whole, with the files that are not translated."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import msgspec

from diglot.core.base.errors import DiglotError
from diglot.core.base.files import blame, digest, is_there, read_text
from diglot.core.base.messages import _
from diglot.core.exchange.tree import for_language, record_path, records_folder, save
from diglot.core.formats import format_of, read_content, read_document
from diglot.core.formats.base import SitePage
from diglot.core.text.languages import Language

_NOT_PROSE = frozenset({"robots.txt", "requirements.txt", "security.txt", "ads.txt"})
_PAGES = ("md", "mdx", "html", "xhtml")
_COPIES = ".copies"


class Site:
    """A folder of pages, and the pattern of the folders that its translations go to."""

    def __init__(self, root: Path, pattern: Path) -> None:
        self.root, self._pattern = root, pattern
        self.assets: set[Path] = set()
        """The files to copy as they are: pictures, styles, and pages with no words."""

    def copies_instead(self, path: Path) -> bool:
        """Makes an asset of a page that has no words, such as one that only includes another."""
        if has_no_words(path):
            self.assets.add(path)
        return path in self.assets

    def complete(self, language: Language) -> Iterator[str]:
        """Copies the assets, and says which translations have lost their source."""
        outputs = for_language(self._pattern, language)
        self._copy_assets(outputs, record_path(self._pattern / _COPIES, language))
        for folder, folders, names in os.walk(outputs):
            folders[:] = sorted(name for name in folders if not name.startswith("."))
            for page in filter(is_page, (Path(folder, name) for name in sorted(names))):
                if not is_there(source := self.root / page.relative_to(outputs)):
                    yield orphan_notice(page, source)

    def _copy_assets(self, outputs: Path, record: Path) -> None:
        """Copies a site's assets, but leaves any copy that somebody has replaced."""
        copied: dict[str, str] = {}
        with suppress(OSError, msgspec.DecodeError):  # Without it, no copy is replaced.
            copied = msgspec.json.decode(record.read_bytes(), type=dict[str, str])
        for asset in sorted(self.assets):
            name = asset.relative_to(self.root).as_posix()
            with blame(asset):
                data = asset.read_bytes()
                found = digest((outputs / name).read_bytes()) if is_there(outputs / name) else ""
            if found in ("", copied.get(name), digest(data)):
                save(outputs / name, data)
                copied[name] = digest(data)
        if copied:
            save(record, msgspec.json.format(msgspec.json.encode(copied, order="sorted")) + b"\n")


def is_page(path: Path) -> bool:
    return format_of(path).name in _PAGES


def has_no_words(path: Path) -> bool:
    with suppress(DiglotError):
        content = read_content(path) if is_page(path) else None
        if content is not None:
            return not (content.strip() and read_document(content, path.suffix).segments)
    return False


def is_asset(path: Path) -> bool:
    """Tells whether a site's file is copied, although diglot could read it."""
    return format_of(path).is_media or path.name in _NOT_PROSE


def output_folders(pattern: Path, targets: Sequence[Language]) -> set[Path]:
    """Returns the folders of these languages and of all that were written before."""
    records = records_folder(pattern)
    earlier = (records.parent / each.name for each in records.glob("*/"))
    return {*earlier, *(for_language(pattern, target) for target in targets)}


def links_to_newer(tree: SitePage, since: float) -> bool:
    """Tells whether a written page links to a heading of one that was written since that time."""
    from diglot.core.formats.markdown.site import pages_with_linked_headings

    with suppress(OSError, DiglotError):
        if format_of(tree.page).is_markdown:
            pages = pages_with_linked_headings(tree, read_text(tree.outputs / tree.page))
            outputs = filter(is_there, (tree.outputs / page for page in pages))
            return any(output.stat().st_mtime >= since for output in outputs)
    return False


def orphan_notice(output: Path, source: Path) -> str:
    return _(
        "{output} is the translation of {source}, which is gone. Delete it if the page was "
        "deleted.",
        output=output,
        source=source,
    )
