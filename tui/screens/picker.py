"""Where diglot starts without a path: recent works, and a file picker."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from rich.style import Style
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import DirectoryTree, Label
from textual.widgets.directory_tree import DirEntry
from textual.widgets.tree import TreeNode

from diglot.core.base.messages import N_, _
from diglot.core.base.threads import abandonable
from diglot.core.exchange.recent import recent_works
from diglot.core.formats import format_of
from diglot.tui.safe import one_row
from diglot.tui.screens.base import Page
from diglot.tui.screens.password import PasswordForm
from diglot.tui.widgets.key_bar import Footer
from diglot.tui.widgets.recent import RecentWorks


class FileTree(DirectoryTree):
    ICON_NODE, ICON_NODE_EXPANDED, ICON_FILE = "▸ ", "▾ ", "  "
    BINDINGS = [Binding("j", "cursor_down", show=False), Binding("k", "cursor_up", show=False)]

    def filter_paths(self, paths: Iterable[Path]) -> Iterable[Path]:
        visible = (path for path in paths if not path.name.startswith("."))
        return [path for path in visible if format_of(path).is_source or path.is_dir()]

    def process_label(self, label: Text | str) -> Text:
        return Text(one_row(str(label)))

    def render_label(self, node: TreeNode[DirEntry], base_style: Style, style: Style) -> Text:
        label = super().render_label(node, base_style, style)
        label.plain = one_row(label.plain)
        return label


class Picker(Page[None]):
    BINDINGS = [
        Binding("enter", "open_recent", N_("open")),
        Binding("tab", "app.focus_next", N_("other list")),
        Binding("o", "open_folder", N_("whole folder")),
        Binding("backspace", "parent", N_("up")),
        Binding("comma", "settings", N_("settings")),
        Binding("escape", "dismiss", N_("back")),
        Binding("q", "app.quit", N_("quit")),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._recent, self._tree = RecentWorks(), FileTree(Path.cwd())

    def compose(self) -> ComposeResult:
        motto = _("a model drafts, code checks, you decide")
        yield Label(Content.assemble(("diglot", "bold"), "  ", motto))
        self._recent.border_title, self._tree.border_title = _("Recent works"), _("Files")
        yield self._recent
        yield self._tree
        yield Footer()

    def on_mount(self) -> None:
        self.set_focus(self._recent)
        self.run_worker(self._list_recent())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "dismiss" or self.diglot.session is not None

    def on_lines_clicked(self) -> None:
        self.action_open_recent()

    async def on_directory_tree_file_selected(self, event: DirectoryTree.FileSelected) -> None:
        with self.diglot.reporting_errors():
            await self._prepare(event.path)

    def action_open_recent(self) -> None:
        if row := self._recent.current:
            self.diglot.reopen(row.standing.entries)

    async def action_open_folder(self) -> None:
        if (node := self._tree.cursor_node) and node.data:
            await self._prepare(node.data.path if node.allow_expand else node.data.path.parent)

    def action_parent(self) -> None:
        self._tree.path = Path(self._tree.path).parent

    async def action_settings(self) -> None:
        from diglot.tui.screens.settings import SettingsScreen

        language = self.diglot.settings.ui_language

        def follow_language(_answer: None) -> None:
            if self.diglot.settings.ui_language != language:
                self.app.call_later(self.app.switch_screen, Picker())

        await self.app.push_screen(SettingsScreen(), follow_language)

    async def _prepare(self, path: Path) -> None:
        from diglot.tui.screens.start_form import StartForm

        async def start(_answers: object = None) -> None:
            await self.ask(StartForm(path, self.diglot.options))

        if await abandonable(partial(format_of(path).is_locked, path)):
            await self.ask(PasswordForm(path), start)
        else:
            await start()

    async def _list_recent(self) -> None:
        self._recent.list_works(await abandonable(recent_works))
        if not self._recent.items:
            self.set_focus(self._tree)
