"""What a screen may ask of the app."""

import traceback
from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from rich.text import Text
from textual.widgets import Input
from textual.worker import Worker

from diglot.core.base.errors import DiglotError
from diglot.core.domain.document import Segment
from diglot.core.session.opening import Options
from diglot.core.session.session import Session
from diglot.core.store import catalog
from diglot.tui.safe import safe
from diglot.tui.typeahead import OrderlyApp


class Shell(OrderlyApp[str | DiglotError]):
    """Ends with something to say, or with the error that kept it from opening anything."""

    def __init__(self, options: Options, *, force: bool, overwrite: bool) -> None:
        super().__init__()
        self.options, self.force, self.overwrite = options, force, overwrite
        self.settings = options.choices.settings
        self.session: Session | None = None
        self.whole_work = False
        """Whether the desk takes in every open file, or only the one in view."""
        self.arrive_at: tuple[Path, Callable[[Segment], bool]] | None = None
        """The next desk opens in this file, at the last segment that passes the test."""
        self.writing: list[Worker[None]] = []
        """Outputs on their way to the disk, which quitting waits for."""

    @abstractmethod
    def open(self, paths: Sequence[Path], options: Options | None = None) -> None: ...

    @abstractmethod
    def reopen(self, entries: Sequence[catalog.CatalogEntry]) -> None: ...

    @abstractmethod
    def open_again(self, changed: Mapping[str, str]) -> None:
        """What was opened last, with these settings. An empty one is no longer named."""

    @abstractmethod
    def reload_settings(self) -> None:
        """After a change to config.yaml."""

    @abstractmethod
    async def pick(self) -> None: ...

    @abstractmethod
    def start_translating(self) -> None: ...

    @contextmanager
    def reporting_errors(self) -> Iterator[None]:
        try:
            yield
        except DiglotError as error:
            self.notify(safe(str(error)), severity="error", markup=False, timeout=8)

    def _fatal_error(self) -> None:
        """Textual's own report prints every local, a key too, and people paste it into issues."""
        report = traceback.format_exc()
        for screen in self.screen_stack:
            for field in screen.query(Input):
                if field.password and (key := field.value.strip()):
                    report = report.replace(key, "[key]")
        self.panic(Text(safe(report)))
