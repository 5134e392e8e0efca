"""One round of editing a chunk as a file. The file stays until all of it has been taken in."""

from pathlib import Path

from msgspec.structs import replace

from diglot.core.base.files import blame, read_text, write_atomically
from diglot.core.base.messages import message
from diglot.core.commands import editing
from diglot.core.commands.chunk_file import parse_chunk, render_chunk
from diglot.core.domain.document import Chunk
from diglot.core.store.job import Job

FOLDER = "editing"


class ChunkEdit:
    def __init__(self, job: Job, chunk: Chunk) -> None:
        self._job, self._chunk = job, chunk
        self._ids = [id for id in chunk.ids if not job.is_joined(id)]
        # A file left from another state of the source has other segments under its numbers.
        name = f"segments-{chunk.first}-{chunk.last}.{job.record.fingerprint[:8]}.txt"
        self._file = job.folder / FOLDER / name
        self._base = self._file.with_suffix(".base")
        """The texts that the file started from. Only what differs from them is an edit."""

    @property
    def is_waiting(self) -> bool:
        """Whether an earlier round left edits that were never taken in."""
        if not (self._file.exists() and self._base.exists()):
            return False
        return self._file.read_bytes().strip() not in (b"", self._base.read_bytes().strip())

    def begin(self) -> Path:
        job = self._job
        with blame(self._file):
            if not self.is_waiting:
                rows = [(job.segment(id), job.state(id).translation.text) for id in self._ids]
                self._file.parent.mkdir(parents=True, exist_ok=True)
                for path in (self._base, self._file):
                    write_atomically(path, render_chunk(rows))
        return self._file

    def finish(self) -> tuple[int, list[str]]:
        """Saves the edits, and returns how many segments changed and what could not be read."""
        job, ids = self._job, self._ids
        base = parse_chunk(read_text(self._base, "utf-8"), ids).texts
        edits = parse_chunk(read_text(self._file), ids)
        changed = {id: text for id, text in edits.texts.items() if text != base.get(id)}
        with job.work.command(message("edit chunk {number}", number=self._chunk.number)):
            for id, text in changed.items():
                state = job.state(id)
                if state.by_person and state.translation.text not in (base.get(id), text):
                    # Edited at the desk while this file was waiting.
                    job.change(id).suggest([replace(state.translation, text=text)])
                else:
                    editing.edit(job, {id: text})
        with blame(self._file):
            if edits.problems:
                rows = [(job.segment(id), changed.get(id, base.get(id, ""))) for id in ids]
                write_atomically(self._base, render_chunk(rows))
            else:
                self._file.unlink()
                self._base.unlink()
        return len(changed), edits.problems
